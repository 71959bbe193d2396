//! Numbers the boards that moves lead to from one board, so that a move is two look-ups.
//!
//! Boards whose first few classes stand alike are a *block*: a coset of the permutations that leave those classes in
//! place. A block's *frame* is a permutation that leads to it from the first block, and lends it that block's numbers. So
//! a move takes a whole block to another, and renumbers its boards in one of a few ways, its *twist*.

use crate::layout::moves::{Cells, composed, identity, inverse, permuted};
use crate::search::{Budget, Meter, Stop};
use crate::survey::board_set::BoardSet;
use crate::survey::space::Space;

pub const MAX_BLOCK: usize = 4096;
const MAX_TWISTS: usize = 1 << 17;
const MAX_TWIST_ENTRIES: usize = 1 << 24;

pub struct Atlas<'a> {
    blocks: Blocks<'a>,
    /// The boards of the first block, on its free cells.
    members: BoardSet<'a>,
    /// For each twist and board, the board's number after it, and the number of the board that gets this one.
    forward: Vec<u16>,
    backward: Vec<u16>,
}

struct Blocks<'a> {
    /// The first class that does not count in telling blocks apart. It stands in their keys for all later ones.
    free_class: u8,
    /// Those of the first block that hold such a class.
    free_cells: Vec<usize>,
    keys: BoardSet<'a>,
    frames: Vec<u8>,
    /// For each block and move.
    edges: Vec<Edge>,
    move_count: usize,
    meter: Meter<'a>,
}

#[derive(Clone, Copy)]
enum Framing {
    /// The moves that first came to the block. No number is then spent on a board that moves cannot reach, which suits cubes.
    ByMoves,
    /// Like cells keep their order. That makes few twists, which suits boards of a few colours.
    ByOrder,
}

#[derive(Clone, Copy)]
pub struct Edge {
    pub block: u32,
    twist: u32,
}

impl<'a> Atlas<'a> {
    /// With the largest blocks that will do. Past `max_blocks` it is out of memory.
    pub fn new(space: &Space, root: &[u8], max_blocks: usize, budget: Budget<'a>) -> Result<Self, Stop> {
        for free_class in 0..space.classes.len() as u8 {
            for framing in [Framing::ByMoves, Framing::ByOrder] {
                if let Some((blocks, twists)) =
                    Blocks::new(space, root, free_class, framing, max_blocks, budget)?
                    && let Some(atlas) = Self::with_blocks(blocks, &twists, root)?
                {
                    return Ok(atlas);
                }
            }
        }
        Err(Stop::Memory)
    }

    /// `None` if the blocks are too large.
    fn with_blocks(mut blocks: Blocks<'a>, twists: &BoardSet, root: &[u8]) -> Result<Option<Self>, Stop> {
        let mut members = BoardSet::new(blocks.free_cells.len(), usize::MAX, blocks.meter.budget);
        members.insert(&blocks.on_free_cells(root))?;
        let (mut images, mut done, meter) = (Vec::new(), 0, &mut Meter::new(blocks.meter.budget));
        while done < members.len() {
            meter.spend(2 * size_of::<u16>() * twists.len())?;
            for twist in 0..twists.len() {
                images.push(members.insert(&permuted(twists.get(twist), members.get(done)))?.0 as u16);
                if members.len() > MAX_BLOCK || members.len() * twists.len() > MAX_TWIST_ENTRIES {
                    return Ok(None);
                }
            }
            done += 1;
        }
        blocks.meter.spend(2 * size_of_val(&images[..]))?;
        let (mut forward, mut backward) = (vec![0; images.len()], vec![0; images.len()]);
        for twist in 0..twists.len() {
            let row = twist * members.len();
            for (member, &image) in images[twist..].iter().step_by(twists.len()).enumerate() {
                forward[row + member] = image;
                backward[row + usize::from(image)] = member as u16;
            }
        }
        Ok(Some(Self { blocks, members, forward, backward }))
    }

    pub fn block_count(&self) -> usize {
        self.blocks.keys.len()
    }

    pub fn block_size(&self) -> usize {
        self.members.len()
    }

    pub fn edges(&self, block: usize) -> &[Edge] {
        &self.blocks.edges[block * self.blocks.move_count..][..self.blocks.move_count]
    }

    pub fn forward(&self, edge: Edge) -> &[u16] {
        &self.forward[edge.twist as usize * self.block_size()..][..self.block_size()]
    }

    pub fn backward(&self, edge: Edge) -> &[u16] {
        &self.backward[edge.twist as usize * self.block_size()..][..self.block_size()]
    }

    /// A board's block and its number there, if it has them.
    pub fn locate(&self, board: &[u8]) -> Option<(usize, usize)> {
        let blocks = &self.blocks;
        let block = blocks.keys.number(&key(board, blocks.free_class))?;
        let in_first_block = permuted(&inverse(blocks.frame(block)), board);
        Some((block, self.members.number(&blocks.on_free_cells(&in_first_block))?))
    }

    pub fn board(&self, block: usize, number: usize) -> Cells {
        let mut board = Cells::from_slice(self.blocks.keys.get(0));
        self.blocks
            .free_cells
            .iter()
            .zip(self.members.get(number))
            .for_each(|(&cell, &class)| board[cell] = class);
        permuted(self.blocks.frame(block), &board)
    }
}

impl<'a> Blocks<'a> {
    /// With their twists, as permutations of the free cells. `None` if those are too many.
    fn new(
        space: &Space,
        root: &[u8],
        free_class: u8,
        framing: Framing,
        max_blocks: usize,
        budget: Budget<'a>,
    ) -> Result<Option<(Self, BoardSet<'a>)>, Stop> {
        let (cell_count, move_count) = (root.len(), space.moves.len());
        let mut blocks = Self {
            free_class,
            free_cells: (0..cell_count).filter(|&cell| root[cell] >= free_class).collect(),
            keys: BoardSet::new(cell_count, max_blocks, budget),
            frames: identity(cell_count).to_vec(),
            edges: Vec::new(),
            move_count,
            meter: Meter::new(budget),
        };
        blocks.keys.insert(&key(root, free_class))?;
        let root_places = inverse(&in_order(space, blocks.keys.get(0)));
        let (mut twists, mut done) = (BoardSet::new(blocks.free_cells.len(), usize::MAX, budget), 0);
        while done < blocks.keys.len() {
            blocks.meter.spend(2 * (cell_count + move_count * size_of::<Edge>()))?;
            for sends in &space.moves.sends {
                let frame = composed(blocks.frame(done), sends);
                let (block, is_new) = blocks.keys.insert(&permuted(sends, blocks.keys.get(done)))?;
                match framing {
                    _ if !is_new => {}
                    Framing::ByMoves => blocks.frames.extend_from_slice(&frame),
                    Framing::ByOrder => {
                        blocks.frames.extend(composed(&root_places, &in_order(space, blocks.keys.get(block))))
                    }
                }
                let (twist, _) = twists.insert(&blocks.twist(&frame, blocks.frame(block)))?;
                blocks.edges.push(Edge { block: block as u32, twist: twist as u32 });
            }
            if twists.len() > MAX_TWISTS {
                return Ok(None);
            }
            done += 1;
        }
        Ok(Some((blocks, twists)))
    }

    fn frame(&self, block: usize) -> &[u8] {
        let cell_count = self.keys.get(0).len();
        &self.frames[block * cell_count..][..cell_count]
    }

    /// What arriving in a block by way of `arrival` does, as seen through its own `frame`.
    fn twist(&self, arrival: &[u8], frame: &[u8]) -> Cells {
        let mut place_of = [0; 256];
        for (place, &cell) in self.free_cells.iter().enumerate() {
            place_of[usize::from(frame[cell])] = place as u8;
        }
        let mut twist = self.on_free_cells(arrival);
        twist.iter_mut().for_each(|cell| *cell = place_of[usize::from(*cell)]);
        twist
    }

    fn on_free_cells(&self, board: &[u8]) -> Cells {
        self.free_cells.iter().map(|&cell| board[cell]).collect()
    }
}

/// The cells by their orbits and then by their classes.
fn in_order(space: &Space, key: &[u8]) -> Cells {
    let mut cells = Cells::new();
    for orbit in &space.moves.orbits {
        let start = cells.len();
        cells.extend_from_slice(orbit);
        cells[start..].sort_by_key(|&cell| key[usize::from(cell)]);
    }
    cells
}

fn key(board: &[u8], free_class: u8) -> Cells {
    board.iter().map(|&class| class.min(free_class)).collect()
}
