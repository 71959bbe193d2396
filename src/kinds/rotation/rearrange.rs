//! Makes new boards from a puzzle's tiles. They are scrambled backward from a goal, so each can be solved and
//! its cost is bounded in advance. Only where the state space is small are tiles also swapped.

use std::sync::Arc;

use super::Rotation;
use super::check::has_too_many_fillings;
use super::layout::moves::{Cells, identity};
use super::layout::{self, Goal, Layout};
use super::target::{self, ANY, arrangements};
use crate::model::Model;
use crate::model::rearrange::{Aim, Rearrange, SeededRng, with_rows};
use crate::syntax::{Text, spell};

/// Up to this many states, any board is quickly solved or refuted, so tiles may be swapped freely.
const SMALL_SPACE: f64 = 2e6;
/// The most moves of a scramble, so that none takes long. Higher costs are left to hill climbing.
const LONGEST_SCRAMBLE: u32 = 1000;

impl Rotation {
    /// A solved board with the tiles of a layout's first goal, or why there is none.
    pub fn solved(layout: &Arc<Layout>) -> Result<Self, &'static str> {
        let tiles: Vec<Text> = match layout.goals.first().ok_or("it has no goal")? {
            Goal::Tiles(wanted) => wanted.iter().map(|tile| tile.clone().unwrap_or("_".into())).collect(),
            Goal::Same(groups) => {
                let (largest, mut others) = (groups.iter().map(Vec::len).fold(1, usize::max), 0..);
                let mut number = |cell: u8| {
                    let group = groups.iter().position(|group| group.contains(&cell));
                    group.or_else(|| Some(groups.len() + others.next()? / largest)).unwrap_or(0) + 1
                };
                identity(layout.shape.len()).into_iter().map(|cell| number(cell).to_string().into()).collect()
            }
        };
        let rotation = Self::new(layout.clone(), layout.clone(), &tiles);
        match has_too_many_fillings(&rotation) {
            true => Err("there are too many ways to choose a tile for each group of its goal"),
            false => Ok(rotation),
        }
    }

    /// A board that shows a layout: a solved one if there is any, and otherwise one whose tiles are named after the
    /// cells.
    pub fn specimen(layout: &Arc<Layout>) -> Self {
        Self::solved(layout)
            .unwrap_or_else(|_| Self::new(layout.clone(), layout.clone(), &layout.shape.names))
    }

    /// For each way of meeting a goal with this board's tiles, the cells that matter and their tiles.
    pub(super) fn goal_cells(&self) -> impl Iterator<Item = Vec<(usize, u8)>> {
        // The choices of tiles for several groups are known to be few only when tiles keep to their orbits.
        let has_groups =
            self.layout.goals.iter().any(|goal| matches!(goal, Goal::Same(groups) if groups.len() > 1));
        let regions = if has_groups {
            self.layout.moves.orbits.clone()
        } else {
            vec![identity(self.board.len()).to_vec()]
        };
        let supply = |tiles: &[u8], tile: u8| tiles.iter().filter(|&&other| other == tile).count();
        let is_supplied = move |pattern: &Cells| {
            (0..self.tiles.len() as u8).all(|tile| supply(pattern, tile) <= supply(&self.board, tile))
        };
        self.patterns(regions)
            .flatten()
            .filter(is_supplied)
            .map(|pattern| pattern.into_iter().enumerate().filter(|&(_, tile)| tile != ANY).collect())
    }

    /// A random board that meets a goal.
    fn goal_board(&self, rng: &mut SeededRng) -> Cells {
        let (mut board, mut is_settled) = (self.board.clone(), vec![false; self.board.len()]);
        rng.shuffle(&mut board);
        for &(cell, tile) in rng.pick(&Vec::from_iter(self.goal_cells())).into_iter().flatten() {
            let spare: Vec<usize> =
                (0..board.len()).filter(|&at| board[at] == tile && !is_settled[at]).collect();
            board.swap(cell, *rng.pick(&spare).unwrap_or(&cell));
            is_settled[cell] = true;
        }
        board
    }

    /// A puzzle from whose board `length` random moves lead to `board`.
    fn scrambled(&self, mut board: Cells, length: u32, rng: &mut SeededRng) -> Arc<dyn Model> {
        let (sends, mut previous) = (&self.layout.moves.sends, board.clone());
        for _ in (0..length).filter(|_| !sends.is_empty()) {
            let mut unmove = || -> Cells {
                sends[rng.below(sends.len())].iter().map(|&to| board[usize::from(to)]).collect()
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
    fn random_start(&self, aim: Aim, rng: &mut SeededRng) -> Arc<dyn Model> {
        self.scrambled(self.goal_board(rng), aim.cost.min(LONGEST_SCRAMBLE), rng)
    }

    fn neighbour(&self, aim: Aim, rng: &mut SeededRng) -> Arc<dyn Model> {
        let mut board = self.board.clone();
        if rng.one_in(3) || !self.has_small_space() {
            let length = 1 + rng.below(aim.room.clamp(1, 4) as usize) as u32;
            return self.scrambled(board, length, rng);
        }
        let first = rng.below(board.len());
        let unlike: Vec<usize> = (0..board.len()).filter(|&cell| board[cell] != board[first]).collect();
        board.swap(first, *rng.pick(&unlike).unwrap_or(&first));
        Arc::new(Self { board, ..self.clone() })
    }

    fn declared_layout(&self) -> Option<&str> {
        (!Arc::ptr_eq(&self.declared, &layout::classic().layout)).then_some(&self.layout.name)
    }

    fn statements(&self) -> Vec<String> {
        let (layout, declared) = (&self.layout, &self.declared);
        let mut lines = Vec::from_iter(self.declared_layout().map(|name| format!("layout {}", spell(name))));
        let list = |keyword: &str, names: Vec<&Text>| {
            (!names.is_empty()).then(|| format!("{keyword} {}", spelt(names)))
        };
        lines.extend(list("without", self.locked_moves().collect()));
        lines.extend(with_rows("board", self.board_rows()));
        for goal in
            layout.goals.written().iter().filter(|_| layout.goals.written() != declared.goals.written())
        {
            let cells =
                |group: &Vec<u8>| spelt(group.iter().map(|&cell| &layout.shape.names[usize::from(cell)]));
            match goal {
                Goal::Same(groups) if groups.len() == 1 => {
                    lines.push(format!("goal same {}", cells(&groups[0])))
                }
                Goal::Same(groups) => {
                    lines.push(format!(
                        "goal same ({})",
                        Vec::from_iter(groups.iter().map(cells)).join(") (")
                    ));
                }
                Goal::Tiles(wanted) => {
                    lines.extend(with_rows("goal", layout.shape.written_rows(|cell| wanted[cell].as_ref())))
                }
            }
        }
        lines.extend(list(
            "up to",
            layout.goals.up_to.iter().filter(|name| !declared.goals.up_to.contains(name)).collect(),
        ));
        let own = layout.colours.iter().filter(|&(tile, colour)| declared.colours.get(tile) != Some(colour));
        let colours: Vec<String> =
            own.map(|(tile, colour)| format!("{}: {}", spell(tile), spell(&colour.text))).collect();
        if !colours.is_empty() {
            lines.extend(with_rows("colours", colours));
        }
        lines
    }
}

fn spelt<'a>(names: impl IntoIterator<Item = &'a Text>) -> String {
    Vec::from_iter(names.into_iter().map(|name| spell(name))).join(" ")
}
