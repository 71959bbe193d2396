//! Numbers the boards that moves lead to from one board, so that a move is two look-ups.
//!
//! Boards whose first few classes stand alike are a *block*: a coset of the permutations that leave those classes in
//! place. A block's *frame* is a permutation that leads to it from the first block, and lends it that block's numbers. So
//! a move takes a whole block to another, and renumbers its boards in one of a few ways, its *twist*.

use super::twists::TwistTables;
use crate::kinds::rotation::layout::moves::{Cells, composed, identity, inverse, permuted};
use crate::kinds::rotation::survey::board_set::BoardSet;
use crate::kinds::rotation::survey::space::Space;
use crate::runtime::{Budget, Meter, Stop};

const MAX_TWISTS: usize = 1 << 17;

pub struct Atlas<'a> {
    blocks: Blocks<'a>,
    /// Their members are the boards of the first block, on its free cells.
    pub twists: TwistTables<'a>,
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
    pub twist: u32,
}

impl<'a> Atlas<'a> {
    /// With the largest blocks that will do. Past `max_blocks` it is out of memory.
    pub fn new(space: &Space, root: &[u8], max_blocks: usize, budget: Budget<'a>) -> Result<Self, Stop> {
        for free_class in 0..space.classes.len() as u8 {
            for framing in [Framing::ByMoves, Framing::ByOrder] {
                if let Some((blocks, twists)) =
                    Blocks::new(space, root, free_class, framing, max_blocks, budget)?
                    && let Some(twists) = TwistTables::new(&twists, &blocks.on_free_cells(root), budget)?
                {
                    return Ok(Self { blocks, twists });
                }
            }
        }
        Err(Stop::Memory)
    }

    pub fn block_count(&self) -> usize {
        self.blocks.keys.len()
    }

    pub fn block_size(&self) -> usize {
        self.twists.members.len()
    }

    pub fn edges(&self, block: usize) -> &[Edge] {
        &self.blocks.edges[block * self.blocks.move_count..][..self.blocks.move_count]
    }

    /// A board's block and its number there, if it has them.
    pub fn locate(&self, board: &[u8]) -> Option<(usize, usize)> {
        let blocks = &self.blocks;
        let block = blocks.keys.number(&key(board, blocks.free_class))?;
        let in_first_block = permuted(&inverse(blocks.frame(block)), board);
        Some((block, self.twists.members.number(&blocks.on_free_cells(&in_first_block))?))
    }

    pub fn board(&self, block: usize, number: usize) -> Cells {
        let mut board = Cells::from_slice(self.blocks.keys.get(0));
        self.blocks
            .free_cells
            .iter()
            .zip(self.twists.members.get(number))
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
