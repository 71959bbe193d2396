//! Cooks and duals: other moves that would do as well as the solver's.

use super::alternatives::{Candidate, Question, Sieve};
use super::analyst::{Analyst, Step, end_of};
use crate::kinds::draughts::goal::{Aim, Goal, mover};
use crate::kinds::draughts::rules::{Move, Position};
use crate::model::GameQuery;
use crate::model::soundness::{Horizon, Mistake, Soundness};
use crate::runtime::{Asked, Stop};

impl Analyst<'_> {
    /// Answers `expect no-cook` and `expect no-dual` of a goal that is achieved. `mistake` is the author's first.
    pub fn soundness(
        &mut self,
        start: &Position,
        goal: Goal,
        query: &GameQuery,
        authors: &[Step],
        mistake: Asked<Option<Mistake>>,
    ) -> Soundness {
        let (aim, cooks, duals) = (goal.aim(start), query.checks.cooks, query.checks.duals);
        let sound = match &mistake {
            Some(Err(stop)) => Err(*stop),
            Some(Ok(Some(mistake))) => Ok(&authors[..mistake.step]),
            Some(Ok(None)) | None => Ok(authors),
        };
        let first = aim.first_step(start);
        let cook = cooks.map(|horizon| {
            let line = match (sound?, authors.first()) {
                // A key that is merely slow is still the key.
                ([], Some(key)) if !goal.is_study() && self.wins_after(key, horizon)? => authors.to_vec(),
                (sound, _) => self.solvers_line(start, aim, sound, !goal.is_study())?,
            };
            Ok(self.question(start, line, first..=first, horizon))
        });
        let dual = duals.map(|horizon| {
            let line = self.solvers_line(start, aim, sound?, true)?;
            let places = (first + 2..line.len()).step_by(2);
            Ok(self.question(start, line, places, horizon))
        });
        let ([cook, dual], open_moves) = Sieve::answer(self, aim, [cook, dual]);
        let key = sound.ok().and_then(<[Step]>::first).filter(|_| first == 0).map(|key| key.name.clone());
        Soundness { mistake, key, cook, dual, open_moves, ..Soundness::default() }
    }

    /// The `sound` part of the author's line; if that has no move of the solver's, with the main line after it.
    fn solvers_line(
        &mut self,
        start: &Position,
        aim: Aim,
        sound: &[Step],
        must_be_exact: bool,
    ) -> Result<Vec<Step>, Stop> {
        if sound.len() > aim.first_step(start) {
            return Ok(sound.to_vec());
        }
        // An example depends on the tables, so it serves only where any key would give the same verdict.
        let end = end_of(start, sound);
        let steps = self.steps(&end);
        let has_other_landing =
            |step: &Step| steps.iter().any(|other| only_lands_elsewhere(other.played, step.played));
        let rest = match must_be_exact || mover(&end) != aim.side() || steps.iter().any(has_other_landing) {
            true => self.exact_line(&end, aim)?,
            false => self.example_line(&end, aim)?,
        };
        Ok([sound, &rest].concat())
    }

    fn wins_after(&mut self, step: &Step, horizon: Horizon) -> Result<bool, Stop> {
        let Horizon::Moves(most) = horizon else {
            return self.engine.wins(&step.next, mover(&step.next).other());
        };
        for moves in 0..most {
            if self.engine.loses_within(&step.next, moves)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Asks for an alternative to one of the moves at these `places` in `line`.
    fn question(
        &self,
        start: &Position,
        line: Vec<Step>,
        places: impl IntoIterator<Item = usize>,
        horizon: Horizon,
    ) -> Question {
        let (mut candidates, last_capture) =
            (Vec::new(), line.iter().rposition(|step| step.played.victims != 0));
        for place in places.into_iter().filter(|&place| place < line.len()) {
            let (position, intended) = (end_of(start, &line[..place]), &line[place]);
            let others = self.steps(&position).into_iter().filter(|other| {
                let is_forgiven = only_lands_elsewhere(other.played, intended.played)
                    && (last_capture == Some(place) || !self.game.rules().can_move(&other.next));
                other.played != intended.played && !is_forgiven
            });
            candidates.extend(others.map(|step| Candidate::new(place, position, step)));
        }
        Question::new(line, horizon, candidates)
    }
}

/// Whether the same piece takes the same victims, and ends on another square.
fn only_lands_elsewhere(a: Move, b: Move) -> bool {
    a.victims != 0 && (a.from, a.victims) == (b.from, b.victims) && a.to != b.to
}
