//! Lines that show how an aim is achieved.

use super::analyst::{Analyst, Step, end_of};
use crate::kinds::draughts::goal::{Aim, mover};
use crate::kinds::draughts::rules::Position;
use crate::kinds::draughts::tables::Distance;
use crate::model::soundness::MAX_WIN_LENGTH;
use crate::runtime::Stop;

/// A drawn game never ends, so its line stops after so many steps.
const DRAWN_STEPS: usize = 12;
/// A proof may dawdle, and no reader follows it further.
const WON_STEPS: usize = 1000;

impl Analyst<'_> {
    /// A line where `aim` is proved. It is empty only if the game is over.
    pub fn example_line(&mut self, start: &Position, aim: Aim) -> Result<Vec<Step>, Stop> {
        // The tables of so few pieces take a moment, so best play is cheap.
        let is_small = (start.own | start.enemy).count_ones() < self.game.pieces_on_demand().into();
        let best = is_small.then(|| self.if_finished(|analyst| analyst.best_play(start, aim))).flatten();
        best.map_or_else(|| self.line_at_hand(start, aim), Ok)
    }

    fn best_play(&mut self, start: &Position, aim: Aim) -> Result<Vec<Step>, Stop> {
        let is_won = self.engine.wins(start, aim.side())?;
        self.exact_line(start, if is_won { Aim::Win(aim.side()) } else { aim })
    }

    /// By the tables and proofs that there are.
    fn line_at_hand(&mut self, start: &Position, aim: Aim) -> Result<Vec<Step>, Stop> {
        let is_won = matches!(aim, Aim::Win(_)) || self.engine.proved(start, aim.side()) == Some(true);
        self.line_by(start, if is_won { WON_STEPS } else { DRAWN_STEPS }, |analyst, position| {
            match analyst.known_step(position) {
                None if position == start => analyst.first_step_that_keeps(aim, position),
                step => Ok(step),
            }
        })
    }

    /// `first`, which keeps `aim`, and an example of what follows.
    pub fn example_after(&mut self, first: Step, aim: Aim) -> Result<Vec<Step>, Stop> {
        let rest = self.example_line(&first.next, aim)?;
        Ok([first].into_iter().chain(rest).collect())
    }

    /// The one line that no table and no proof changes, which may take far longer to find than an example: the main
    /// line of a win, or in a drawn position each side's first move that does not lose.
    pub fn exact_line(&mut self, start: &Position, aim: Aim) -> Result<Vec<Step>, Stop> {
        let Aim::Win(winner) = aim else {
            return self.line_by(start, DRAWN_STEPS, |analyst, position| {
                analyst.first_step_that_keeps(Aim::Hold(mover(position)), position)
            });
        };
        for moves in 0..=MAX_WIN_LENGTH {
            if winner == mover(start) && self.engine.wins_within(start, moves)? {
                return self.quickest_win(start, moves);
            } else if winner != mover(start) && self.engine.loses_within(start, moves)? {
                return self.longest_defence(start, moves);
            }
        }
        Err(Stop::Depth)
    }

    /// Stops at a repetition, or after `most` steps.
    fn line_by(
        &mut self,
        start: &Position,
        most: usize,
        mut choose: impl FnMut(&mut Self, &Position) -> Result<Option<Step>, Stop>,
    ) -> Result<Vec<Step>, Stop> {
        let mut line: Vec<Step> = Vec::new();
        while line.len() < most
            && let Some(step) = choose(self, &end_of(start, &line))?
        {
            let repeats = step.next == *start || line.iter().any(|earlier| earlier.next == step.next);
            line.push(step);
            if repeats {
                break;
            }
        }
        Ok(line)
    }

    /// The first best move by the tables, or else the move of a proof.
    pub fn known_step(&mut self, position: &Position) -> Option<Step> {
        let steps = self.steps(position);
        let wanted = self.engine.distance(position).map(|distance| match distance {
            Distance::Win(moves) => Distance::Loss(moves - 1),
            Distance::Draw => Distance::Draw,
            Distance::Loss(moves) => Distance::Win(moves),
        });
        let best = steps.iter().find(|step| wanted.is_some() && self.engine.distance(&step.next) == wanted);
        best.cloned().or_else(|| {
            let played = self.engine.proof_move(position)?;
            steps.into_iter().find(|step| step.played == played)
        })
    }

    /// `aim` must be achieved in `position`, so that the last move needs no proof.
    fn first_step_that_keeps(&mut self, aim: Aim, position: &Position) -> Result<Option<Step>, Stop> {
        let mut steps = self.steps(position);
        let last = steps.pop();
        for step in steps {
            if aim.side() != mover(position) || self.achieves(aim, &step.next)? {
                return Ok(Some(step));
            }
        }
        Ok(last)
    }
}
