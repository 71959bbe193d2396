//! The quickest win against the longest defence. Only bounded questions are asked, so no table changes a line.

use super::analyst::{Analyst, Step, names};
use crate::kinds::draughts::rules::Position;
use crate::model::soundness::{Dual, Flaw, Mistake};
use crate::runtime::Stop;

impl Analyst<'_> {
    /// The first `most` moves that win within `moves`.
    pub fn winning_moves(&mut self, position: &Position, moves: u16, most: usize) -> Result<Vec<Step>, Stop> {
        let mut found = Vec::new();
        for step in self.steps(position) {
            if found.len() < most && self.engine.loses_within(&step.next, moves - 1)? {
                found.push(step);
            }
        }
        Ok(found)
    }

    /// The main line of a position that is won in exactly `moves`.
    pub fn quickest_win(&mut self, position: &Position, moves: u16) -> Result<Vec<Step>, Stop> {
        let key = self.winning_moves(position, moves, 1)?.remove(0);
        self.main_line(key, moves)
    }

    /// The line that starts with a move which wins in exactly `moves`.
    pub fn main_line(&mut self, first: Step, moves: u16) -> Result<Vec<Step>, Stop> {
        let rest = self.longest_defence(&first.next, moves - 1)?;
        Ok([first].into_iter().chain(rest).collect())
    }

    /// The main line of a position that is lost in exactly `moves`.
    pub fn longest_defence(&mut self, start: &Position, moves: u16) -> Result<Vec<Step>, Stop> {
        let (mut line, mut position) = (Vec::new(), *start);
        for left in (1..=moves).rev() {
            for defence in self.steps(&position) {
                if !self.engine.wins_within(&defence.next, left - 1)? {
                    position = defence.next;
                    line.push(defence);
                    break;
                }
            }
            let step = self.winning_moves(&position, left, 1)?.remove(0);
            position = step.next;
            line.push(step);
        }
        Ok(line)
    }

    /// The later places in a main line where other moves win as quickly.
    pub fn equally_quick_moves(&mut self, line: &[Step]) -> Result<Vec<Dual>, Stop> {
        let mut duals = Vec::new();
        for step in (2..line.len()).step_by(2) {
            let left = (line.len() - step).div_ceil(2) as u16;
            let quickest = self.winning_moves(&line[step - 1].next, left, usize::MAX)?;
            if quickest.len() > 1 {
                duals.push(Dual { step, moves: names(&quickest[1..]) });
            }
        }
        Ok(duals)
    }

    /// The first of the winner's moves in `line` that is not a quickest win. `start` is won in `left`.
    pub fn first_slow_move(
        &mut self,
        start: &Position,
        mut left: u16,
        line: &[Step],
    ) -> Result<Option<Mistake>, Stop> {
        for step in (0..line.len()).step_by(2) {
            let position = if step == 0 { start } else { &line[step - 1].next };
            // A weak defence shortens the win.
            while self.engine.wins_within(position, left - 1)? {
                left -= 1;
            }
            if !self.engine.loses_within(&line[step].next, left - 1)? {
                let better = names(&self.quickest_win(position, left)?);
                return Ok(Some(Mistake { step, flaw: Flaw::Slower { better } }));
            }
            left -= 1;
        }
        Ok(None)
    }
}
