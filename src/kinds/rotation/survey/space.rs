//! The space of a survey: every arrangement of a rotation's tiles on its cells.

use num_bigint::BigUint;

use crate::kinds::rotation::Rotation;
use crate::kinds::rotation::layout::Goal;
use crate::kinds::rotation::layout::moves::{Cells, Moves, identity};
use crate::kinds::rotation::target::{ANY, next_arrangement};
use crate::runtime::{Meter, Stop};
use crate::text::sorting::SharedSort;

/// A survey's boards hold *classes* in place of tiles. Each tile that can meet a goal is a class of its own,
/// and all the other tiles are *merged* into one class.
pub struct Space<'a> {
    pub rotation: &'a Rotation,
    pub moves: &'a Moves,
    /// The classes, in order of their number of tiles.
    pub classes: Vec<Class>,
}

pub struct Class {
    /// The class's tiles in rising order, each repeated as often as the board has it.
    pub tiles: Cells,
    pub meets_a_goal: bool,
}

impl<'a> Space<'a> {
    pub fn new(rotation: &'a Rotation) -> Self {
        let mut tiles = rotation.board.clone();
        tiles.sort_unstable();
        let (mut classes, mut others) = (Vec::new(), Cells::new());
        for alike in tiles.chunk_by(|a, b| a == b) {
            let meets = |goal: &Goal| match goal {
                Goal::Same(groups) => groups.iter().any(|group| group.len() <= alike.len()),
                Goal::Tiles(_) => goal.tiles().any(|tile| *tile == rotation.tiles[usize::from(alike[0])]),
            };
            match rotation.layout.goals.written().iter().any(meets) {
                true => classes.push(Class { tiles: alike.into(), meets_a_goal: true }),
                false => others.extend_from_slice(alike),
            }
        }
        classes.extend((!others.is_empty()).then_some(Class { tiles: others, meets_a_goal: false }));
        classes.sort_on(|class| class.tiles.len());
        Self { rotation, moves: &rotation.layout.moves, classes }
    }

    pub(crate) fn cell_count(&self) -> usize {
        self.moves.cell_count
    }

    /// How many boards of classes there are, solvable or not.
    pub fn size(&self) -> BigUint {
        arrangements(&self.rotation.board) / arrangements(self.merged_tiles())
    }

    /// The tiles that no goal tells apart.
    pub(crate) fn merged_tiles(&self) -> &[u8] {
        self.classes.iter().find(|class| !class.meets_a_goal).map_or(&[], |class| &class.tiles)
    }

    /// Converts a board of classes to a board of tiles. The merged class's cells take their tiles from the
    /// end of `merged`.
    pub(crate) fn in_tiles(&self, board: &[u8], mut merged: Cells) -> Cells {
        let tile = |&class: &u8| match &self.classes[usize::from(class)] {
            Class { tiles, meets_a_goal: true } => tiles[0],
            _ => merged.pop().expect("there is a merged tile for each of their cells"),
        };
        board.iter().map(tile).collect()
    }

    /// Visits every board that meets a goal, once for each goal that it meets.
    pub(crate) fn each_goal_board(
        &self,
        meter: &mut Meter,
        mut visit: impl FnMut(&[u8]) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        for pattern in self.rotation.patterns(&[identity(self.cell_count()).to_vec()]) {
            meter.tick()?;
            let Some((mut board, free)) = pattern.and_then(|pattern| self.first_board(&pattern)) else {
                continue;
            };
            visit(&board)?;
            while next_arrangement(&mut board, &free) {
                meter.tick()?;
                visit(&board)?;
            }
        }
        Ok(())
    }

    /// Returns the first board that fits a pattern of tiles, and the cells that the pattern leaves free.
    /// Returns `None` if there are not enough tiles.
    fn first_board(&self, pattern: &[u8]) -> Option<(Cells, Vec<usize>)> {
        let mut spare: Vec<usize> = self.classes.iter().map(|class| class.tiles.len()).collect();
        let (mut board, mut free) = (Cells::from_slice(pattern), Vec::new());
        for (cell, &tile) in pattern.iter().enumerate() {
            if tile == ANY {
                free.push(cell);
                continue;
            }
            let class = self.classes.iter().position(|class| class.tiles[0] == tile)?;
            spare[class] = spare[class].checked_sub(1)?;
            board[cell] = class as u8;
        }
        let left =
            spare.iter().enumerate().flat_map(|(class, &count)| std::iter::repeat_n(class as u8, count));
        free.iter().zip(left).for_each(|(&cell, class)| board[cell] = class);
        Some((board, free))
    }
}

/// The number of distinct orders of `tiles`, which is a multinomial coefficient.
pub(super) fn arrangements(tiles: &[u8]) -> BigUint {
    let mut seen = [0u32; 256];
    tiles.iter().zip(1u32..).fold(BigUint::from(1u32), |orders, (&tile, count)| {
        seen[usize::from(tile)] += 1;
        orders * count / seen[usize::from(tile)]
    })
}
