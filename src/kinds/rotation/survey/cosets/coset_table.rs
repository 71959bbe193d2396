//! Numbers the boards of one orbit, so that a move takes two table look-ups.
//!
//! A board holds a *class*, or kind of tile, on each cell; see [`Space`]. Boards that have each of the first few
//! classes on the same cells form a *block*, which corresponds to a coset of the subgroup that keeps those classes
//! on their cells. Each block has a *representative*: a permutation that maps the first block
//! onto it, and so carries over the first block's numbering. A move takes a whole block to another block, and
//! changes the numbers of its boards by one of relatively few *renumberings*. These play the part of Schreier
//! generators.

use super::renumberings::RenumberingTables;
use crate::kinds::rotation::layout::moves::{Cells, composed, identity, inverse, permuted};
use crate::kinds::rotation::survey::board_set::BoardSet;
use crate::kinds::rotation::survey::space::Space;
use crate::runtime::{Budget, Meter, Stop};

const MAX_RENUMBERINGS: usize = 1 << 17;

pub(super) struct CosetTable<'a> {
    blocks: Blocks<'a>,
    /// The boards of the first block, restricted to its free cells, and how each renumbering permutes them.
    pub renumberings: RenumberingTables<'a>,
}

struct Blocks<'a> {
    /// The first *free* class. It and all later classes are ignored in telling blocks apart.
    free_class: u8,
    /// The cells that hold a free class in the first block.
    free_cells: Vec<usize>,
    /// For each block, any of its boards with every free class replaced by `free_class`.
    keys: BoardSet<'a>,
    /// The representative of each block, one after another.
    representatives: Vec<u8>,
    /// For each block and move, where the move leads.
    edges: Vec<BlockEdge>,
    move_count: usize,
    meter: Meter<'a>,
}

/// How each block's representative is chosen.
#[derive(Clone, Copy)]
enum Transversal {
    /// It is the product of the moves that first reached the block. No number is then spent on a board that
    /// moves cannot reach, which suits cubes.
    ByMoves,
    /// Within each orbit of cells, it takes the nth cell of a class in the first block to the nth cell of that class
    /// in this block, with the free classes as one. That makes few renumberings, which suits boards of a few colours.
    ByOrder,
}

/// The block that a move leads to, and the renumbering that it makes.
#[derive(Clone, Copy)]
pub(super) struct BlockEdge {
    pub block: u32,
    pub renumbering: u32,
}

impl<'a> CosetTable<'a> {
    /// Numbers the orbit of `root`, using the largest blocks whose tables fit. Fails with [`Stop::Memory`] if
    /// that takes more than `max_blocks` blocks.
    pub(super) fn new(
        space: &Space,
        root: &[u8],
        max_blocks: usize,
        budget: Budget<'a>,
    ) -> Result<Self, Stop> {
        for free_class in 0..space.classes.len() as u8 {
            for transversal in [Transversal::ByMoves, Transversal::ByOrder] {
                if let Some((blocks, renumberings)) =
                    Blocks::new(space, root, free_class, transversal, max_blocks, budget)?
                    && let Some(renumberings) =
                        RenumberingTables::new(&renumberings, &blocks.on_free_cells(root), budget)?
                {
                    return Ok(Self { blocks, renumberings });
                }
            }
        }
        Err(Stop::Memory)
    }

    pub(crate) fn block_count(&self) -> usize {
        self.blocks.keys.len()
    }

    pub(crate) fn block_size(&self) -> usize {
        self.renumberings.members.len()
    }

    pub(super) fn edges(&self, block: usize) -> &[BlockEdge] {
        &self.blocks.edges[block * self.blocks.move_count..][..self.blocks.move_count]
    }

    /// A board's block and its number in that block, or `None` if the table does not have the board.
    pub(crate) fn locate(&self, board: &[u8]) -> Option<(usize, usize)> {
        let blocks = &self.blocks;
        let block = blocks.keys.number(&key(board, blocks.free_class))?;
        let in_first_block = permuted(&inverse(blocks.representative(block)), board);
        Some((block, self.renumberings.members.number(&blocks.on_free_cells(&in_first_block))?))
    }

    pub(super) fn board(&self, block: usize, number: usize) -> Cells {
        let mut board = Cells::from_slice(self.blocks.keys.get(0));
        self.blocks
            .free_cells
            .iter()
            .zip(self.renumberings.members.get(number))
            .for_each(|(&cell, &class)| board[cell] = class);
        permuted(self.blocks.representative(block), &board)
    }
}

impl<'a> Blocks<'a> {
    /// Finds the blocks by breadth-first search, and returns them with their renumberings, as permutations of
    /// the free cells. Returns `None` if there are too many renumberings.
    fn new(
        space: &Space,
        root: &[u8],
        free_class: u8,
        transversal: Transversal,
        max_blocks: usize,
        budget: Budget<'a>,
    ) -> Result<Option<(Self, BoardSet<'a>)>, Stop> {
        let (cell_count, move_count) = (root.len(), space.moves.len());
        let mut blocks = Self {
            free_class,
            free_cells: (0..cell_count).filter(|&cell| root[cell] >= free_class).collect(),
            keys: BoardSet::new(cell_count, max_blocks, budget),
            representatives: identity(cell_count).to_vec(),
            edges: Vec::new(),
            move_count,
            meter: Meter::new(budget),
        };
        blocks.keys.insert(&key(root, free_class))?;
        let root_places = inverse(&in_order(space, blocks.keys.get(0)));
        let (mut renumberings, mut done) = (BoardSet::new(blocks.free_cells.len(), usize::MAX, budget), 0);
        while done < blocks.keys.len() {
            blocks.meter.spend(2 * (cell_count + move_count * size_of::<BlockEdge>()))?;
            for sends in &space.moves.sends {
                let representative = composed(blocks.representative(done), sends);
                let (block, is_new) = blocks.keys.insert(&permuted(sends, blocks.keys.get(done)))?;
                match transversal {
                    _ if !is_new => {}
                    Transversal::ByMoves => blocks.representatives.extend_from_slice(&representative),
                    Transversal::ByOrder => blocks
                        .representatives
                        .extend(composed(&root_places, &in_order(space, blocks.keys.get(block)))),
                }
                let (renumbering, _) = renumberings
                    .insert(&blocks.renumbering(&representative, blocks.representative(block)))?;
                blocks.edges.push(BlockEdge { block: block as u32, renumbering: renumbering as u32 });
            }
            if renumberings.len() > MAX_RENUMBERINGS {
                return Ok(None);
            }
            done += 1;
        }
        Ok(Some((blocks, renumberings)))
    }

    fn representative(&self, block: usize) -> &[u8] {
        let cell_count = self.keys.get(0).len();
        &self.representatives[block * cell_count..][..cell_count]
    }

    /// The permutation of the free cells that results from entering a block by `arrival` and returning to the
    /// first block by the inverse of `representative`.
    fn renumbering(&self, arrival: &[u8], representative: &[u8]) -> Cells {
        let mut place_of = [0; 256];
        for (place, &cell) in self.free_cells.iter().enumerate() {
            place_of[usize::from(representative[cell])] = place as u8;
        }
        let mut renumbering = self.on_free_cells(arrival);
        renumbering.iter_mut().for_each(|cell| *cell = place_of[usize::from(*cell)]);
        renumbering
    }

    fn on_free_cells(&self, board: &[u8]) -> Cells {
        self.free_cells.iter().map(|&cell| board[cell]).collect()
    }
}

/// The cells, sorted by orbit and then by their class in `key`.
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
