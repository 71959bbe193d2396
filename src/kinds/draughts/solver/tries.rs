//! Judges a reader's moves, and answers them, on a small allowance of nodes. What it cannot prove it does not say.

use super::analyst::{Analyst, Step, end_of};
use crate::kinds::draughts::goal::{Aim, Goal};
use crate::kinds::draughts::rules::Position;
use crate::kinds::draughts::tables::Distance;
use crate::model::GameOutcome;
use crate::model::play::Ending;

/// For all the tries of one puzzle, beside as many as its proof took.
const ALLOWANCE: u64 = 8_000_000;
/// For the outcome after one try, which may be beyond any search.
const ALLOWANCE_OF_AN_OUTCOME: u64 = 100_000;
/// A refutation goes on through forced captures, up to so many steps.
const REFUTATION_STEPS: usize = 5;

pub enum Judgement {
    /// The other side then loses within so many moves, if that is known.
    Right(Option<u16>),
    /// It keeps a win, but perhaps only by coming back to the same position.
    Aside,
    /// With the reason, and the moves that show it.
    Wrong(Ending, Vec<Step>),
}

impl Judgement {
    /// Of a try about which nothing is known.
    pub fn unproved() -> Self {
        Self::Wrong(Ending::Unproved, Vec::new())
    }
}

/// What the solver has to beat in one position.
#[derive(Clone, Copy)]
pub struct Par {
    /// The length of the quickest win.
    pub quickest: Option<u16>,
    /// A win of this length is good enough.
    pub allowed: Option<u16>,
}

pub struct Referee<'s, 'a> {
    pub analyst: &'s mut Analyst<'a>,
    pub aim: Aim,
    is_study: bool,
    last_node: u64,
}

impl<'s, 'a> Referee<'s, 'a> {
    pub fn new(analyst: &'s mut Analyst<'a>, start: &Position, goal: Goal) -> Self {
        let last_node = 2 * analyst.engine.nodes() + ALLOWANCE;
        analyst.engine.stop_at(last_node);
        Self { analyst, aim: goal.aim(start), is_study: goal.is_study(), last_node }
    }

    /// The length of the solver's quickest win, where there is one within `most` moves or a table has it.
    pub fn quickest(&mut self, position: &Position, most: Option<u16>) -> Option<u16> {
        let engine = &mut self.analyst.engine;
        if let (Some(Distance::Win(moves)), Aim::Win(_)) = (engine.distance(position), self.aim) {
            return Some(moves);
        }
        let mut moves = most?;
        while engine.wins_within(position, moves - 1).ok()? {
            moves -= 1;
        }
        Some(moves)
    }

    /// The length of win that `step` is held to, and whether it has one so short; if that can be told.
    fn held_to(&mut self, step: &Step, par: Par) -> Option<(u16, bool)> {
        let mut wins_in =
            |moves: u16| Some((moves, self.analyst.engine.loses_within(&step.next, moves - 1).ok()?));
        let strictly @ (quickest, is_met) = wins_in(par.quickest?)?;
        par.allowed.filter(|&allowed| !is_met && allowed > quickest).and_then(wins_in).or(Some(strictly))
    }

    /// The line's own move is right, whatever can be proved of it.
    pub fn accept(&mut self, step: &Step, par: Par) -> Judgement {
        Judgement::Right(self.held_to(step, par).and_then(|(moves, is_met)| is_met.then(|| moves - 1)))
    }

    pub fn judge(&mut self, step: &Step, par: Par) -> Judgement {
        let missed = match self.held_to(step, par) {
            Some((moves, true)) => return Judgement::Right(Some(moves - 1)),
            missed => missed.map(|(moves, _)| moves),
        };
        match (self.keeps_the_aim(&step.next), missed) {
            (Some(true), _) if matches!(self.aim, Aim::Hold(_)) => Judgement::Right(None),
            (Some(true), None) => Judgement::Aside,
            (Some(true), Some(_)) => Judgement::Wrong(Ending::Slower, Vec::new()),
            (Some(false), _) => {
                let reply = self.analyst.known_step(&step.next);
                Judgement::Wrong(
                    self.spoilt_outcome(&step.next),
                    self.with_forced_captures(&step.next, reply),
                )
            }
            (None, Some(moves)) if !self.is_study => {
                let reply = self.longest_defence(&step.next, moves - 1);
                Judgement::Wrong(Ending::DoesNotWinIn(moves), self.with_forced_captures(&step.next, reply))
            }
            (None, _) => Judgement::unproved(),
        }
    }

    /// The other side's best move, where it loses within `most` moves if that is known.
    pub fn defence(&mut self, position: &Position, most: Option<u16>) -> Option<Step> {
        let longest =
            most.and_then(|most| (0..most).rev().find_map(|moves| self.longest_defence(position, moves)));
        longest.or_else(|| self.analyst.known_step(position))
    }

    /// A move after which the solver has no win within `moves`.
    fn longest_defence(&mut self, position: &Position, moves: u16) -> Option<Step> {
        let steps = self.analyst.steps(position);
        steps.into_iter().find(|step| self.analyst.engine.wins_within(&step.next, moves) == Ok(false))
    }

    /// Only a study is worth a search, since a problem's tries are judged by their length.
    fn keeps_the_aim(&mut self, position: &Position) -> Option<bool> {
        let more = if self.is_study { ALLOWANCE_OF_AN_OUTCOME } else { 0 };
        self.analyst.engine.stop_at(self.last_node.min(self.analyst.engine.nodes() + more));
        let is_kept = self.analyst.achieves(self.aim, position).ok();
        self.analyst.engine.stop_at(self.last_node);
        is_kept
    }

    fn spoilt_outcome(&mut self, position: &Position) -> Ending {
        match (self.analyst.known_outcome(position), self.aim) {
            (Some(GameOutcome::Draw), _) => Ending::OnlyDraws,
            (None, Aim::Win(_)) => Ending::DoesNotWin,
            _ => Ending::Loses,
        }
    }

    fn with_forced_captures(&self, start: &Position, reply: Option<Step>) -> Vec<Step> {
        let mut line = Vec::from_iter(reply);
        while line.len() < REFUTATION_STEPS
            && let [only] = &self.analyst.steps(&end_of(start, &line))[..]
            && only.played.victims != 0
        {
            line.push(only.clone());
        }
        line
    }
}
