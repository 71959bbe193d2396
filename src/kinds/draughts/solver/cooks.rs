//! Decides which moves have to be tested as possible cooks and duals, and against which line.

use super::alternatives::{AlternativeQuestion, AlternativeSearch, Candidate};
use super::analyst::{Analyst, Step, end_of};
use super::variations::{AuthorsLine, main_line};
use crate::kinds::draughts::goal::{Aim, Goal, mover};
use crate::kinds::draughts::rules::{Move, Position};
use crate::model::GameQuery;
use crate::model::soundness::{Horizon, Mistake, Soundness};
use crate::runtime::{Asked, Stop};

impl Analyst<'_> {
    /// Answers `expect no-cook` and `expect no-dual` for a goal that has been proved. `mistake` is the first mistake
    /// in the author's `lines`, and only what comes before it is used.
    pub(super) fn soundness(
        &mut self,
        start: &Position,
        goal: Goal,
        query: &GameQuery,
        lines: &[AuthorsLine],
        mistake: Asked<Option<Mistake>>,
    ) -> Soundness {
        let (aim, authors_line) = (goal.aim(start), main_line(lines));
        let sound = match &mistake {
            Some(Err(stop)) => Err(*stop),
            Some(Ok(Some(Mistake { line: 0, step, .. }))) => Ok((&authors_line[..*step], &[][..])),
            Some(Ok(Some(mistake))) => Ok((authors_line, &lines[1..mistake.line])),
            Some(Ok(None)) | None => Ok((authors_line, lines.get(1..).unwrap_or_default())),
        };
        let first = aim.first_step(start);
        let cook = query.checks.cooks.map(|horizon| {
            let line = match (sound?.0, authors_line.first()) {
                // In a problem, an author's key that wins, though not most quickly, still counts as the key.
                ([], Some(key))
                    if !goal.is_study() && self.wins_after(key, horizon_at(0, horizon, goal))? =>
                {
                    authors_line.to_vec()
                }
                (sound, _) => self.solvers_line(start, aim, sound, !goal.is_study())?,
            };
            Ok(self.question(start, goal, horizon, vec![(line, vec![first])]))
        });
        let dual = query.checks.duals.map(|horizon| {
            let line = self.solvers_line(start, aim, sound?.0, true)?;
            let places = (first + 2..line.len()).step_by(2).collect();
            // Another key in a variation is a cook, but the solver's answer to another first defence is not the key.
            let variation = |line: &AuthorsLine| {
                (
                    line.solution().to_vec(),
                    line.own_places(first)
                        .filter(|&place| place > first || line.written.fork < first)
                        .collect(),
                )
            };
            let lines = [(line, places)].into_iter().chain(sound?.1.iter().map(variation));
            Ok(self.question(start, goal, horizon, lines.collect()))
        });
        let [(cook, open_cooks), (dual, open_duals)] = AlternativeSearch::answer(self, aim, [cook, dual]);
        let key =
            sound.ok().and_then(|(line, _)| line.first()).filter(|_| first == 0).map(|key| key.name.clone());
        Soundness { mistake, key, cook, dual, open_cooks, open_duals, ..Soundness::default() }
    }

    /// The line to which alternatives are sought. It is `sound`, the correct part of the author's line, if that has a
    /// move of the solver's. Otherwise a computed line is appended to it, which with `must_be_exact` does not depend
    /// on the tables.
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
        // An example line depends on which tables are installed, so it is used only where every key would give the
        // same verdict.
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

    /// Whether `step` wins within the `horizon`.
    fn wins_after(&mut self, step: &Step, horizon: Horizon) -> Result<bool, Stop> {
        let Horizon::Moves(limit) = horizon else {
            return self.engine.wins(&step.next, mover(&step.next).other());
        };
        for moves in 0..limit {
            if self.engine.loses_within(&step.next, moves)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Builds the question whether any of the `lines` has an alternative to a move at the indices that come with it.
    /// Another landing square for the same capture is not a candidate if that capture is its line's last, or if it ends
    /// the game.
    fn question(
        &self,
        start: &Position,
        goal: Goal,
        horizon: Horizon,
        lines: Vec<(Vec<Step>, Vec<usize>)>,
    ) -> AlternativeQuestion {
        let mut candidates = Vec::new();
        for (index, (line, places)) in lines.iter().enumerate() {
            let last_capture = line.iter().rposition(|step| step.played.victims != 0);
            for &place in places.iter().filter(|&&place| place < line.len()) {
                let (position, intended) = (end_of(start, &line[..place]), &line[place]);
                let others = self.steps(&position).into_iter().filter(|other| {
                    let is_forgiven = only_lands_elsewhere(other.played, intended.played)
                        && (last_capture == Some(place) || !self.game.rules().can_move(&other.next));
                    other.played != intended.played && !is_forgiven
                });
                let horizon = horizon_at(place, horizon, goal);
                candidates.extend(others.map(|step| Candidate::new((index, place), position, step, horizon)));
            }
        }
        AlternativeQuestion::new(lines.into_iter().map(|(line, _)| line).collect(), candidates)
    }
}

/// The horizon for an alternative to the step at index `place`. A gain is never sought without a limit, so where the
/// claim has none, the moves that the goal has left are used.
fn horizon_at(place: usize, claimed: Horizon, goal: Goal) -> Horizon {
    match (claimed, goal) {
        (Horizon::Unlimited, Goal::Gain { within, .. }) => {
            Horizon::Moves(within.saturating_sub((place / 2) as u16))
        }
        _ => claimed,
    }
}

/// Whether two captures differ only in their final square.
fn only_lands_elsewhere(a: Move, b: Move) -> bool {
    a.victims != 0 && (a.from, a.victims) == (b.from, b.victims) && a.to != b.to
}
