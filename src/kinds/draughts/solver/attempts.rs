//! Finds mistakes among the solver's moves in a given line, which is the author's or a student's attempt.

use super::analyst::{Analyst, Step, end_of, names};
use super::turns::allowances;
use crate::kinds::draughts::goal::{Aim, Goal};
use crate::kinds::draughts::rules::Position;
use crate::model::GameQuery;
use crate::model::soundness::{Flaw, Judgement, Mistake};
use crate::runtime::Stop;

impl Analyst<'_> {
    /// Judges the query's attempts at a `goal` that has been proved. `quickest` is the length of the quickest win, if
    /// the goal asks for one.
    ///
    /// The attempts share one time limit, and take turns so that a hard attempt cannot use up the time of the easy
    /// ones.
    pub(crate) fn judge_attempts(
        &mut self,
        start: &Position,
        goal: Goal,
        quickest: Option<u16>,
        query: &GameQuery,
    ) -> Vec<Judgement> {
        let attempts = &query.checks.attempts;
        let mut judgements = vec![Judgement::default(); attempts.len()];
        let mut open = Vec::from_iter(attempts.iter().zip(&mut judgements));
        for allowance in allowances() {
            open.retain_mut(|(attempt, Judgement { mistake, stop })| {
                let turn = self.take_turn(allowance, |analyst| {
                    let line = analyst.read_line(start, attempt);
                    analyst.judge(start, goal, quickest, &line, mistake)
                });
                *stop = turn.err();
                turn == Ok(None)
            });
            if open.is_empty() {
                break;
            }
        }
        judgements
    }

    /// Puts the worst mistake of `line` in `worst`. A slow move is stored as soon as it is found, so that it is still
    /// reported if the harder question, whether the line wins at all, is never settled.
    fn judge(
        &mut self,
        start: &Position,
        goal: Goal,
        quickest: Option<u16>,
        line: &[Step],
        worst: &mut Option<Mistake>,
    ) -> Result<(), Stop> {
        if let Some(moves) = quickest {
            if worst.is_none() {
                *worst = self.first_slow_move(start, moves, line)?;
            }
            if worst.is_none() {
                return Ok(());
            }
        }
        let spoiling = match goal.limit() {
            Some(limit) => self.first_move_past(limit, line)?,
            None => self.first_spoiling_move(start, goal.aim(start), line)?,
        };
        *worst = spoiling.or(worst.take());
        Ok(())
    }

    /// The first of the winner's moves after which there is no win within `limit` moves of the start.
    fn first_move_past(&mut self, limit: u16, line: &[Step]) -> Result<Option<Mistake>, Stop> {
        for (step, left) in (0..line.len()).step_by(2).zip((0..limit).rev()) {
            if !self.engine.loses_within(&line[step].next, left)? {
                return Ok(Some(Flaw::MissesLimit(limit).at(step)));
            }
        }
        Ok(None)
    }

    /// The first of the solver's moves in `line` that does not keep the outcome.
    pub(crate) fn first_spoiling_move(
        &mut self,
        start: &Position,
        aim: Aim,
        line: &[Step],
    ) -> Result<Option<Mistake>, Stop> {
        let (mut spoiled, mut open) = (None, Vec::new());
        for step in (aim.first_step(start)..line.len()).step_by(2) {
            match self.is_known_to_achieve(aim, &line[step].next) {
                Some(true) => {}
                Some(false) => {
                    spoiled = Some(step);
                    break;
                }
                // A forced move spoils nothing.
                None if self.steps(&end_of(start, &line[..step])).len() == 1 => {}
                None => open.push(step),
            }
        }
        // The moves are proved from last to first, so that each proof can reuse those of the later positions.
        for step in open.into_iter().rev() {
            if !self.achieves(aim, &line[step].next)? {
                spoiled = Some(step);
            }
        }
        let Some(step) = spoiled else { return Ok(None) };
        let after = &line[step].next;
        let flaw = Flaw::Spoils {
            refutation: names(&self.example_line(after, aim.opposite())?),
            outcome: self.known_outcome(after),
            better: self.known_step(&end_of(start, &line[..step])).map(|better| better.name),
        };
        Ok(Some(flaw.at(step)))
    }
}
