//! A rotation as readers see it: its board, its goals and its moves.

use super::Rotation;
use crate::layout::goal::Goal;
use crate::layout::moves::Cells;
use crate::model::presentation::{Instructions, Play, PlayState, Presentation, ShownMove};
use crate::prose::listed;
use crate::scene::{Colour, Content, Grid, Mark, Spot};
use crate::syntax::Text;

/// Readers tell no more colours apart. With more tiles, a colour stands for a row of the goal.
const COLOURS: usize = 8;

impl Rotation {
    fn tile(&self, text: &Text) -> Content {
        Content::Tile { text: text.clone(), colour: self.colour_of(text) }
    }

    pub fn colour_of(&self, text: &Text) -> Colour {
        let home_row = || match &self.layout.goals[0] {
            Goal::Tiles(wanted) if self.tiles.len() > COLOURS => {
                let cell = wanted.iter().position(|tile| tile.as_ref() == Some(text))?;
                self.layout.shape.places().nth(cell).map(|(row, _)| row)
            }
            _ => None,
        };
        let number = || home_row().or(self.tile_number(text).map(usize::from)).unwrap_or(self.tiles.len());
        self.layout.colour_of(text).map_or_else(|| Colour::Numbered(number()), Colour::Chosen)
    }

    pub fn grid(&self, board: &[u8], last_move: Option<usize>) -> Grid {
        self.layout.shape.grid(|cell| Spot {
            moved: last_move.is_some_and(|last| self.layout.moves.turns(last, cell)),
            mark: if let [goal] = &self.layout.goals[..] { mark(goal, cell) } else { None },
            ..self.tile(&self.tiles[usize::from(board[cell])]).into()
        })
    }

    fn goal_grid(&self, goal: &Goal) -> Grid {
        self.layout.shape.grid(|cell| {
            let content = match goal {
                Goal::Tiles(wanted) => wanted[cell].as_ref().map_or(Content::Empty, |tile| self.tile(tile)),
                Goal::Same(_) => Content::Empty,
            };
            Spot { mark: mark(goal, cell), number: group_number(goal, cell), ..content.into() }
        })
    }

    fn move_list(&self) -> Vec<ShownMove> {
        let (moves, places) = (&self.layout.moves, Vec::from_iter(self.layout.shape.places()));
        let describe = |(name, sends): (&Text, &Cells)| {
            let sends = places.iter().zip(sends).map(|(&from, &to)| (from, places[usize::from(to)]));
            ShownMove { name: name.clone(), sends: sends.filter(|(from, to)| from != to).collect(), next: 0 }
        };
        moves.names.iter().zip(&moves.sends).map(describe).collect()
    }
}

impl Presentation for Rotation {
    fn instructions(&self) -> Instructions {
        let (goals, up_to) = (self.layout.goals.written(), &self.layout.goals.up_to);
        let (task, shown) = match goals {
            [goal] if goal.only_group().is_some() => (
                "Bring one and the same tile to all the shaded cells",
                if self.layout.goals.len() == 1 { &[] } else { goals },
            ),
            [Goal::Same(_)] => {
                ("Bring like tiles to all the cells that have the same number in the goal", goals)
            }
            [_] => ("Make the board look like the goal", goals),
            _ if goals.iter().all(|goal| matches!(goal, Goal::Tiles(_))) => {
                ("Make the board look like any one of the goals", goals)
            }
            _ if goals.iter().all(|goal| matches!(goal, Goal::Tiles(_)) || goal.only_group().is_some()) => {
                ("Reach any one of the goals, whose blank shaded cells need one and the same tile", goals)
            }
            _ => (
                "Reach any one of the goals, whose blank shaded cells need like tiles, number by number",
                goals,
            ),
        };
        let turned = match self.layout.goals.len() > goals.len() {
            true => format!(
                " The goal also counts when turned by {}.",
                listed(up_to.iter().map(Text::to_string), "or")
            ),
            false => String::new(),
        };
        Instructions {
            task: format!("{task}, in as few moves as you can.{turned}"),
            goals: shown.iter().map(|goal| self.goal_grid(goal)).collect(),
            moves: self.move_list(),
            ..Instructions::default()
        }
    }

    fn play(&self) -> Option<Play> {
        let places = Vec::from_iter(self.layout.shape.places());
        let named = |(cell, tile): (usize, u8)| (places[cell], self.tiles[usize::from(tile)].clone());
        Some(Play {
            states: vec![PlayState { moves: self.move_list(), solved: false }],
            patterns: self
                .goal_cells()
                .into_iter()
                .map(|cells| cells.into_iter().map(named).collect())
                .collect(),
        })
    }
}

/// A goal that names every cell singles out none.
fn mark(goal: &Goal, cell: usize) -> Option<Mark> {
    let matters = match goal {
        Goal::Same(groups) => groups.iter().any(|group| group.contains(&(cell as u8))),
        Goal::Tiles(wanted) => wanted[cell].is_some() && wanted.contains(&None),
    };
    matters.then_some(Mark::Goal)
}

/// Counted from 1, where a goal has several groups.
fn group_number(goal: &Goal, cell: usize) -> Option<u32> {
    match goal {
        Goal::Same(groups) if groups.len() > 1 => {
            (1..).zip(groups).find(|(_, group)| group.contains(&(cell as u8))).map(|(number, _)| number)
        }
        _ => None,
    }
}
