//! Builds lines of play that show how an aim is achieved. An *example* line is cheap, but depends on the tables and
//! proofs that are available. An *exact* line is always the same.

use super::analyst::{Analyst, Step, end_of};
use crate::kinds::draughts::goal::{Aim, mover};
use crate::kinds::draughts::rules::Position;
use crate::kinds::draughts::tables::{Distance, Kind};
use crate::runtime::Stop;

/// The most plies in the line of a drawn game, which could otherwise go on for ever.
pub(super) const MAX_DRAWN_PLIES: usize = 12;
/// The most plies in the example line of a win. A proof may be far longer than the quickest win, and no reader would
/// follow it further.
const MAX_WON_PLIES: usize = 1000;

/// Whether the last move of a line from `start` returns to an earlier position.
fn ends_in_repetition(start: &Position, line: &[Step]) -> bool {
    line.split_last().is_some_and(|(last, earlier)| {
        last.next == *start || earlier.iter().any(|step| step.next == last.next)
    })
}

impl Analyst<'_> {
    /// An example line from `start`, where `aim` must already be proved. The line is empty only if the game is over.
    pub(crate) fn example_line(&mut self, start: &Position, aim: Aim) -> Result<Vec<Step>, Stop> {
        // With this few pieces the tables are built in a moment, so an exact line is cheap.
        let is_small = start.pieces() < self.game.limits(Kind::Distances).on_demand.into();
        let best = is_small.then(|| self.if_finished(|analyst| analyst.best_play(start, aim))).flatten();
        best.map_or_else(|| self.known_line(start, aim), Ok)
    }

    /// The exact line of the best outcome for the aim's side, which may be a win even if it only has to hold.
    fn best_play(&mut self, start: &Position, aim: Aim) -> Result<Vec<Step>, Stop> {
        let is_won = self.engine.wins(start, aim.side())?;
        self.exact_line(start, if is_won { Aim::Win(aim.side()) } else { aim })
    }

    /// An example line that follows the existing tables and proofs, and stops short of a repetition. Only its first
    /// move is searched for if they give none.
    fn known_line(&mut self, start: &Position, aim: Aim) -> Result<Vec<Step>, Stop> {
        let is_won = matches!(aim, Aim::Win(_)) || self.engine.proved(start, aim.side()) == Some(true);
        let max_plies = if is_won { MAX_WON_PLIES } else { MAX_DRAWN_PLIES };
        let mut line =
            self.line_by(start, max_plies, |analyst, position| match analyst.known_step(position) {
                None if position == start => analyst.first_step_that_keeps(aim, position),
                step => Ok(step),
            })?;
        if ends_in_repetition(start, &line) {
            line.pop();
        }
        Ok(line)
    }

    /// Returns `first`, a move that must keep `aim`, followed by an example line.
    pub(crate) fn example_after(&mut self, first: Step, aim: Aim) -> Result<Vec<Step>, Stop> {
        let rest = self.example_line(&first.next, aim)?;
        Ok([first].into_iter().chain(rest).collect())
    }

    /// The line that does not depend on any table or proof, which may take far longer to find than an example. For a
    /// win it is the main line. In a drawn position, each side plays its first move in dictionary order that does not
    /// lose.
    pub(super) fn exact_line(&mut self, start: &Position, aim: Aim) -> Result<Vec<Step>, Stop> {
        let Aim::Win(winner) = aim else {
            return self.line_by(start, MAX_DRAWN_PLIES, |analyst, position| {
                analyst.first_step_that_keeps(Aim::Hold(mover(position)), position)
            });
        };
        let moves = self.quickest_length(start, winner)?;
        if winner == mover(start) {
            self.quickest_win(start, moves)
        } else {
            self.longest_defence(start, moves)
        }
    }

    /// Builds a line by calling `choose` for each move, until it returns `None`, a position repeats, or the line has
    /// `max_plies` plies.
    fn line_by(
        &mut self,
        start: &Position,
        max_plies: usize,
        mut choose: impl FnMut(&mut Self, &Position) -> Result<Option<Step>, Stop>,
    ) -> Result<Vec<Step>, Stop> {
        let mut line: Vec<Step> = Vec::new();
        while line.len() < max_plies
            && !ends_in_repetition(start, &line)
            && let Some(step) = choose(self, &end_of(start, &line))?
        {
            line.push(step);
        }
        Ok(line)
    }

    /// A best move that needs no further proof: the first optimal move according to the distance tables, or else the
    /// engine's move from the outcome tables or from a proof.
    pub(crate) fn known_step(&mut self, position: &Position) -> Option<Step> {
        let steps = self.steps(position);
        let wanted = self.engine.distance(position).map(|distance| match distance {
            Distance::Win(moves) => Distance::Loss(moves - 1),
            Distance::Draw => Distance::Draw,
            Distance::Loss(moves) => Distance::Win(moves),
        });
        let best = steps.iter().find(|step| wanted.is_some() && self.engine.distance(&step.next) == wanted);
        best.cloned().or_else(|| {
            let played = self.engine.known_move(position)?;
            steps.into_iter().find(|step| step.played == played)
        })
    }

    /// The first move in dictionary order that keeps `aim`. The aim must be achieved in `position`, so the last move
    /// needs no proof if all the others fail.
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
