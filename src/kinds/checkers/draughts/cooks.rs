//! Cooks and duals: other moves that would do as well as the solver's.

use super::analyst::{Analyst, Step, end_of, names};
use super::engine::Distance;
use super::goal::{Aim, Goal, mover};
use super::position::{Move, Position};
use crate::model::Query;
use crate::model::soundness::{Alternative, Horizon, Mistake, Soundness};
use crate::search::{Asked, Stop};

/// A win that comes back to a position is longer than the quickest by at least so many moves: one away, and one back.
const DETOUR: u16 = 2;

impl Analyst<'_> {
    /// Answers `expect no-cook` and `expect no-dual` of a goal that is achieved. `mistake` is the author's first.
    pub fn soundness(
        &mut self,
        start: &Position,
        goal: Goal,
        query: &Query,
        authors: &[Step],
        mistake: Asked<Option<Mistake>>,
    ) -> Soundness {
        let (aim, checks) = (goal.aim(start), query.checks.as_deref());
        let [cooks, duals] = checks.map_or([None; 2], |checks| [checks.cooks, checks.duals]);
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
            self.first_alternative(start, aim, &line, [first], horizon)
        });
        let dual = duals.map(|horizon| {
            let line = self.solvers_line(start, aim, sound?, true)?;
            self.first_alternative(start, aim, &line, (first + 2..line.len()).step_by(2), horizon)
        });
        let key = sound.ok().and_then(<[Step]>::first).filter(|_| first == 0).map(|key| key.name.clone());
        Soundness { duals: None, mistake, key, cook, dual }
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

    /// At the first of these `places` in `line` that has one.
    fn first_alternative(
        &mut self,
        start: &Position,
        aim: Aim,
        line: &[Step],
        places: impl IntoIterator<Item = usize>,
        horizon: Horizon,
    ) -> Result<Option<Alternative>, Stop> {
        for step in places.into_iter().filter(|&step| step < line.len()) {
            let (position, intended) = (end_of(start, &line[..step]), &line[step]);
            let is_last_capture = line[step + 1..].iter().all(|later| later.played.victims == 0);
            let mut others = self.steps(&position);
            others.retain(|other| {
                let is_forgiven = only_lands_elsewhere(other.played, intended.played)
                    && (is_last_capture || !self.game.rules().can_move(&other.next));
                other.played != intended.played && !is_forgiven
            });
            let mut fork = Fork { analyst: self, position, aim, no_return: None };
            let found = match horizon {
                Horizon::Moves(most) => fork.quickest_of(others, most),
                Horizon::Unlimited => fork.first_of(others),
            };
            if let Some(found) = found? {
                return Ok(Some(Alternative { step, intended: intended.name.clone(), line: names(&found) }));
            }
        }
        Ok(None)
    }
}

/// Whether the same piece takes the same victims, and ends on another square.
fn only_lands_elsewhere(a: Move, b: Move) -> bool {
    a.victims != 0 && (a.from, a.victims) == (b.from, b.victims) && a.to != b.to
}

/// A position in which the solver has a choice.
struct Fork<'s, 'a> {
    analyst: &'s mut Analyst<'a>,
    position: Position,
    aim: Aim,
    /// For it, to come back to `position` is a draw. A move that wins, but not there, is a mere loss of time.
    no_return: Option<Analyst<'a>>,
}

impl<'a> Fork<'_, 'a> {
    /// The line of the first of `steps` that achieves the aim.
    fn first_of(&mut self, steps: Vec<Step>) -> Result<Option<Vec<Step>>, Stop> {
        let aim = self.aim;
        for step in steps {
            if !self.analyst.achieves(aim, &step.next)? {
                continue;
            }
            let engine = &mut self.analyst.engine;
            let has_no_detour = matches!(
                (engine.distance(&self.position), engine.distance(&step.next)),
                (Some(Distance::Win(quickest)), Some(Distance::Loss(left))) if left + 1 < quickest + DETOUR
            );
            if has_no_detour || !self.may_lose_time(&step) {
                return self.analyst.example_after(step, aim).map(Some);
            }
            let no_return = self.no_return()?;
            if no_return.achieves(aim, &step.next)? {
                return no_return.example_after(step, aim).map(Some);
            }
        }
        Ok(None)
    }

    /// The main line of the quickest of `steps` that wins within `most` moves.
    fn quickest_of(&mut self, mut steps: Vec<Step>, most: u16) -> Result<Option<Vec<Step>>, Stop> {
        for moves in 1..=most {
            steps.retain(|step| self.analyst.is_known_to_achieve(self.aim, &step.next) != Some(false));
            for step in &steps {
                if !self.analyst.engine.loses_within(&step.next, moves - 1)? {
                    continue;
                }
                if !self.may_lose_time(step)
                    || !self.analyst.engine.wins_within(&self.position, moves.saturating_sub(DETOUR))?
                {
                    return self.analyst.main_line(step.clone(), moves).map(Some);
                }
                let no_return = self.no_return()?;
                if no_return.engine.loses_within(&step.next, moves - 1)? {
                    return no_return.main_line(step.clone(), moves).map(Some);
                }
            }
        }
        Ok(None)
    }

    /// Only kings can come back, so both sides need one; and a repetition is as good a draw as any.
    fn may_lose_time(&self, step: &Step) -> bool {
        let Position { enemy, kings, .. } = self.position;
        let is_reversible = step.played.from & kings != 0 && step.played.victims == 0;
        matches!(self.aim, Aim::Win(_)) && is_reversible && enemy & kings != 0
    }

    fn no_return(&mut self) -> Result<&mut Analyst<'a>, Stop> {
        let analyst = self.no_return.take().map_or_else(|| self.analyst.avoiding(&self.position), Ok)?;
        Ok(self.no_return.insert(analyst))
    }
}
