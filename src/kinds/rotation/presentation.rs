//! A rotation as readers see it: its board, its goals and its moves.

use std::borrow::Cow;

use super::layout::Goal;
use super::layout::moves::{Cells, Moves};
use super::looks::{Looks, MAX_COLOURS};
use super::{Rotation, game_data};
use crate::model::play::{Pattern, Play};
use crate::model::presentation::{Instructions, Presentation, ShownMove, sort_by_name};
use crate::model::scene::{Content, Grid, Mark, Spot};
use crate::model::{GameData, Outcome};
use crate::syntax::Text;
use crate::text::words::{Words, say};

impl Rotation {
    pub fn grid(&self, board: &[u8], last_move: Option<usize>) -> Grid {
        let (looks, is_shown_by_example) = (Looks::of(self), self.example_goal().is_some());
        self.layout.grid(|cell| Spot {
            moved: last_move.is_some_and(|last| self.layout.moves.turns(last, cell)),
            mark: match &self.layout.goals[..] {
                [goal] if !is_shown_by_example => mark(goal, cell),
                _ => None,
            },
            ..looks.tile(&self.tiles[usize::from(board[cell])]).into()
        })
    }

    fn goal_grid(&self, goal: &Goal) -> Grid {
        let looks = Looks::of(self);
        self.layout.grid(|cell| {
            let content = match goal {
                Goal::Tiles(wanted) => wanted[cell].as_ref().map_or(Content::Empty, |tile| looks.tile(tile)),
                Goal::Same(_) => Content::Empty,
            };
            Spot { mark: mark(goal, cell), number: group_number(goal, cell), ..content.into() }
        })
    }

    /// A solved board, if the only goal is to sort all the tiles into groups, one kind to each. Which kind fills which
    /// group is chosen by their numbers alone, so it tells nothing of the solution.
    fn example_goal(&self) -> Option<Goal> {
        let [Goal::Same(groups)] = self.layout.goals.written() else { return None };
        if groups.len() == 1 || groups.len() != self.tiles.len() {
            return None;
        }
        let supply = |tile: usize| self.board.iter().filter(|&&other| usize::from(other) == tile).count();
        let (mut spare, mut wanted) = (Vec::from_iter(0..self.tiles.len()), vec![None; self.board.len()]);
        for group in groups {
            let tile = spare.remove(spare.iter().position(|&tile| supply(tile) == group.len())?);
            group.iter().for_each(|&cell| wanted[usize::from(cell)] = Some(self.tiles[tile].clone()));
        }
        Some(Goal::Tiles(wanted))
    }

    /// The entry for what a player would call the thing that a tile shows.
    fn face(&self) -> &'static str {
        let all = |is: &dyn Fn(&Text) -> bool| self.tiles.iter().all(is);
        if self.layout.design.hides_labels && self.tiles.len() <= MAX_COLOURS {
            "face-colour"
        } else if all(&|tile| tile.chars().all(|digit| digit.is_ascii_digit())) {
            "face-number"
        } else if all(&|tile| tile.parse().is_ok_and(char::is_alphabetic)) {
            "face-letter"
        } else if self.tiles.len() <= MAX_COLOURS {
            "face-colour"
        } else {
            "face-label"
        }
    }

    /// Returns the sentence that states the task, and the goals that must be drawn beside the board.
    fn task(&self, words: &Words) -> (String, Cow<'_, [Goal]>) {
        let (goals, face) = (self.layout.goals.written(), say!(words, self.face()));
        if let Some(example) = self.example_goal() {
            return (say!(words, "task-sort", face), vec![example].into());
        }
        let is_drawn = |goal: &Goal| matches!(goal, Goal::Tiles(_));
        let key = match goals {
            [Goal::Same(groups)] if groups.len() == 1 => {
                let n = groups[0].len();
                let task = say!(words, "task-same", n, word = say!(words, "numeral", n), face);
                return (task, if self.layout.goals.len() == 1 { Cow::default() } else { goals.into() });
            }
            [Goal::Same(_)] => "task-same-in-groups",
            [_] => "task-goal",
            _ if goals.iter().all(is_drawn) => "task-any-goal",
            _ if goals.iter().all(|goal| is_drawn(goal) || goal.only_group().is_some()) => {
                "task-any-goal-same"
            }
            _ => "task-any-goal-groups",
        };
        (say!(words, key, face), goals.into())
    }
}

impl Presentation for Rotation {
    fn instructions(&self, words: &Words) -> Instructions {
        let ((task, shown), goals) = (self.task(words), &self.layout.goals);
        let mut task = say!(words, "task-fewest-moves", task);
        if goals.len() > goals.written().len() {
            task += &format!(
                " {}",
                say!(words, "task-turned-goal", moves = words.listed(&goals.up_to, "list-or"))
            );
        }
        let mut locked = shown_moves(&self.declared.moves);
        locked.retain(|turn| self.layout.moves.number(&turn.name).is_none());
        Instructions {
            task,
            unit: Some("count-moves"),
            goals: shown.iter().map(|goal| self.goal_grid(goal)).collect(),
            moves: shown_moves(&self.layout.moves),
            locked,
            ..Instructions::default()
        }
    }

    fn play(&self, _: Option<&Outcome>) -> Option<Play<'_>> {
        let (goals, moves) = (&self.layout.goals, &self.declared.moves);
        let sites = |cells: &[u8]| cells.iter().map(|&cell| cell.into()).collect();
        let pattern = |goal: &Goal| match goal {
            Goal::Same(groups) => {
                Pattern { groups: groups.iter().map(|group| sites(group)).collect(), ..Pattern::default() }
            }
            Goal::Tiles(wanted) => {
                let tiles = wanted.iter().enumerate().filter_map(|(site, tile)| Some((site, tile.clone()?)));
                Pattern { tiles: tiles.collect(), ..Pattern::default() }
            }
        };
        let turns = goals.up_to.iter().filter_map(|name| moves.number(name));
        let named = |(cell, tile): (usize, u8)| (cell, &self.tiles[usize::from(tile)]);
        Some(Play::Turns {
            goals: goals.written().iter().map(pattern).collect(),
            up_to: turns.map(|turn| sites(&moves.sends[turn])).collect(),
            solved_boards: Box::new(
                self.goal_cells().map(move |cells| cells.into_iter().map(named).collect()),
            ),
        })
    }

    fn game_data(&self) -> GameData<'_> {
        game_data::of(self)
    }
}

fn shown_moves(moves: &Moves) -> Vec<ShownMove> {
    let describe = |(name, sends): (&Text, &Cells)| {
        let sends = sends.iter().map(|&to| usize::from(to)).enumerate();
        ShownMove { name: name.clone(), sends: sends.filter(|(from, to)| from != to).collect() }
    };
    let mut shown = Vec::from_iter(moves.names.iter().zip(&moves.sends).map(describe));
    sort_by_name(&mut shown);
    shown
}

/// Marks the cells that a goal cares about. A goal that names a tile for every cell marks none.
fn mark(goal: &Goal, cell: usize) -> Option<Mark> {
    let matters = match goal {
        Goal::Same(groups) => groups.iter().any(|group| group.contains(&(cell as u8))),
        Goal::Tiles(wanted) => wanted[cell].is_some() && wanted.contains(&None),
    };
    matters.then_some(Mark::Goal)
}

/// The number, from 1, of the group that has `cell`, if the goal has several groups.
fn group_number(goal: &Goal, cell: usize) -> Option<u32> {
    match goal {
        Goal::Same(groups) if groups.len() > 1 => {
            (1..).zip(groups).find(|(_, group)| group.contains(&(cell as u8))).map(|(number, _)| number)
        }
        _ => None,
    }
}
