//! Finds main lines: the quickest win against the longest defence. Only bounded questions are asked, and ties go to
//! the first move in dictionary order, so a line never depends on which tables are installed.

use super::analyst::{Analyst, Step, names};
use crate::kinds::draughts::goal::mover;
use crate::kinds::draughts::rules::Position;
use crate::model::Side;
use crate::model::soundness::{Dual, Flaw, MAX_WIN_LENGTH, Mistake};
use crate::runtime::Stop;

impl Analyst<'_> {
    /// Whether `side` can force a win in at most `moves` of its own moves, whoever is to move.
    pub(super) fn side_wins_within(
        &mut self,
        position: &Position,
        side: Side,
        moves: u16,
    ) -> Result<bool, Stop> {
        match side == mover(position) {
            true => self.engine.wins_within(position, moves),
            false => self.engine.loses_within(position, moves),
        }
    }

    /// The length of the quickest win of `winner`, who must have one.
    pub(super) fn quickest_length(&mut self, position: &Position, winner: Side) -> Result<u16, Stop> {
        for moves in 0..=MAX_WIN_LENGTH {
            if self.side_wins_within(position, winner, moves)? {
                return Ok(moves);
            }
        }
        Err(Stop::Depth)
    }

    /// The first `max_count` moves, in dictionary order, that win within `moves` moves.
    pub(crate) fn winning_moves(
        &mut self,
        position: &Position,
        moves: u16,
        max_count: usize,
    ) -> Result<Vec<Step>, Stop> {
        let mut found = Vec::new();
        for step in self.steps(position) {
            if found.len() < max_count && self.engine.loses_within(&step.next, moves - 1)? {
                found.push(step);
            }
        }
        Ok(found)
    }

    /// The main line of a position that is won in exactly `moves` moves.
    pub(crate) fn quickest_win(&mut self, position: &Position, moves: u16) -> Result<Vec<Step>, Stop> {
        let key = self.winning_moves(position, moves, 1)?.remove(0);
        self.main_line(key, moves)
    }

    /// The main line that starts with `first`, a move that wins in exactly `moves` moves.
    pub(super) fn main_line(&mut self, first: Step, moves: u16) -> Result<Vec<Step>, Stop> {
        let rest = self.longest_defence(&first.next, moves - 1)?;
        Ok([first].into_iter().chain(rest).collect())
    }

    /// The main line of a position that is lost in exactly `moves` moves.
    pub(crate) fn longest_defence(&mut self, start: &Position, moves: u16) -> Result<Vec<Step>, Stop> {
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

    /// Finds the winner's turns in a main line, after the first, at which other moves win just as quickly.
    pub(crate) fn equally_quick_moves(&mut self, line: &[Step]) -> Result<Vec<Dual>, Stop> {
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

    /// Finds the first of the winner's moves in `line` that does not keep the quickest win. `start` must be won in
    /// `left` moves.
    pub(crate) fn first_slow_move(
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
                return Ok(Some(Flaw::Slower { better }.at(step)));
            }
            left -= 1;
        }
        Ok(None)
    }
}
