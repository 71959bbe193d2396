//! New boards from a model's tiles. They are scrambled backward from a goal, so each can be solved and its
//! cost is bounded in advance.

use std::sync::Arc;

use super::Rotation;
use super::target::{self, arrangements};
use crate::layout;
use crate::layout::goal::Goal;
use crate::layout::moves::Cells;
use crate::model::Model;
use crate::model::rearrange::{Dice, Fidelity, Rearrange, with_rows};
use crate::syntax::{Text, spell, spell_all};

/// Up to this many states, any board is quickly solved or refuted, so tiles may be swapped freely.
const SMALL_SPACE: f64 = 2e6;
/// A higher cost than this is left to the hill climbing, so that no scramble takes long.
const LONGEST_SCRAMBLE: u32 = 1000;

impl Rotation {
    /// For each way of meeting a goal with this board's tiles, the cells that matter and their tiles.
    pub(super) fn patterns(&self) -> Vec<Vec<(usize, u8)>> {
        let supply = |tile: u8| self.board.iter().filter(|&&other| other == tile).count();
        let patterns = |goal: &Goal| match goal {
            Goal::Same(cells) => (0..self.tiles.len() as u8)
                .filter(|&tile| supply(tile) >= cells.len())
                .map(|tile| cells.iter().map(|&cell| (usize::from(cell), tile)).collect())
                .collect(),
            Goal::Tiles(wanted) => {
                let number =
                    |(cell, tile): (usize, &Option<Text>)| Some((cell, self.tile_number(tile.as_ref()?)?));
                vec![wanted.iter().enumerate().filter_map(number).collect()]
            }
        };
        self.goals
            .iter()
            .filter(|goal| goal.lack(&self.board, &self.tiles).is_none())
            .flat_map(patterns)
            .collect()
    }

    fn goal_board(&self, dice: &mut Dice) -> Cells {
        let (mut board, mut is_settled) = (self.board.clone(), vec![false; self.board.len()]);
        dice.shuffle(&mut board);
        for &(cell, tile) in dice.pick(&self.patterns()).into_iter().flatten() {
            let spare: Vec<usize> =
                (0..board.len()).filter(|&at| board[at] == tile && !is_settled[at]).collect();
            board.swap(cell, *dice.pick(&spare).unwrap_or(&cell));
            is_settled[cell] = true;
        }
        board
    }

    /// A board from which `length` moves lead to `board`.
    fn scrambled(&self, mut board: Cells, length: u32, dice: &mut Dice) -> Arc<dyn Model> {
        let (sends, mut previous) = (&self.layout.moves.sends, board.clone());
        for _ in 0..length {
            let mut unmove = || -> Cells {
                sends[dice.below(sends.len())].iter().map(|&to| board[usize::from(to)]).collect()
            };
            let onward = (0..4).map(|_| unmove()).find(|next| *next != previous && *next != board);
            let next = onward.unwrap_or_else(unmove);
            previous = std::mem::replace(&mut board, next);
        }
        Arc::new(Self { board, ..self.clone() })
    }

    fn has_small_space(&self) -> bool {
        let size = |board: &Cells| -> f64 {
            let orbits = self.layout.moves.orbits.iter();
            orbits.map(|orbit| arrangements(orbit.iter().map(|&cell| board[usize::from(cell)]))).product()
        };
        target::reduce(self).all(|(_, board)| size(&board) <= SMALL_SPACE)
    }
}

impl Rearrange for Rotation {
    fn random_start(&self, target_cost: u32, _: Fidelity, dice: &mut Dice) -> Arc<dyn Model> {
        self.scrambled(self.goal_board(dice), target_cost.min(LONGEST_SCRAMBLE), dice)
    }

    fn neighbour(&self, room: u32, _: Fidelity, dice: &mut Dice) -> Arc<dyn Model> {
        let mut board = self.board.clone();
        if dice.one_in(3) || !self.has_small_space() {
            let length = 1 + dice.below(room.clamp(1, 4) as usize) as u32;
            return self.scrambled(board, length, dice);
        }
        let first = dice.below(board.len());
        let unlike: Vec<usize> = (0..board.len()).filter(|&cell| board[cell] != board[first]).collect();
        board.swap(first, *dice.pick(&unlike).unwrap_or(&first));
        Arc::new(Self { board, ..self.clone() })
    }

    fn declared_layout(&self) -> Option<&str> {
        (!Arc::ptr_eq(&self.layout, &layout::classic().layout)).then_some(&self.layout.name)
    }

    fn statements(&self) -> Vec<String> {
        let layout = &self.layout;
        let mut lines = Vec::from_iter(self.declared_layout().map(|name| format!("layout {}", spell(name))));
        lines.extend(with_rows("board", self.board_rows()));
        for goal in self.goals.iter().filter(|_| self.goals != layout.goals) {
            match goal {
                Goal::Same(cells) => {
                    let names: Vec<Text> =
                        cells.iter().map(|&cell| layout.shape.names[usize::from(cell)].clone()).collect();
                    lines.push(format!("goal same {}", spell_all(&names)));
                }
                Goal::Tiles(wanted) => {
                    lines.extend(with_rows("goal", layout.shape.written_rows(|cell| wanted[cell].as_ref())))
                }
            }
        }
        lines
    }
}
