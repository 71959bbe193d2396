//! Judges the moves that a reader may try on a published page, and finds the replies to them. The searches have a
//! small allowance of nodes, and a try is reported as unproved if that is not enough.

use super::analyst::{Analyst, Step, end_of};
use crate::kinds::draughts::goal::{Aim, Goal};
use crate::kinds::draughts::rules::Position;
use crate::kinds::draughts::tables::Distance;
use crate::model::GameOutcome;
use crate::model::play::Ending;

/// How many nodes all the tries of one puzzle may take, in addition to as many as the engine has already spent on the
/// puzzle.
const ALLOWANCE: u64 = 8_000_000;
/// How many nodes may go to proving the outcome after a single try, which may be too hard for any search.
const ALLOWANCE_PER_OUTCOME: u64 = 100_000;
/// The most plies in a refutation, which continues after its first reply only with forced captures.
const MAX_REFUTATION_PLIES: usize = 5;

pub(super) enum TryJudgement {
    /// The try is right. The number, if known, is how many more moves the solver needs at most.
    Right(Option<u16>),
    /// The try keeps the win, but perhaps only by coming back to the same position.
    Detour,
    /// The try is not accepted, for this reason, and these moves refute it.
    Wrong(Ending, Vec<Step>),
}

impl TryJudgement {
    /// The judgement of a try about which nothing could be proved.
    pub(crate) fn unproved() -> Self {
        Self::Wrong(Ending::Unproved, Vec::new())
    }
}

/// The lengths of win against which the solver's moves in one position are judged.
#[derive(Clone, Copy)]
pub(super) struct WinLengths {
    /// The length of the quickest win, if it is known.
    pub quickest: Option<u16>,
    /// The length of the slowest win that is still accepted, if the goal or the author's line allows one.
    pub allowed: Option<u16>,
}

/// Judges the tries of one puzzle.
pub(super) struct Referee<'s, 'a> {
    pub analyst: &'s mut Analyst<'a>,
    pub aim: Aim,
    is_study: bool,
    /// The engine's node count at which the allowance is used up.
    last_node: u64,
}

impl<'s, 'a> Referee<'s, 'a> {
    pub(super) fn new(analyst: &'s mut Analyst<'a>, start: &Position, goal: Goal) -> Self {
        let last_node = 2 * analyst.engine.nodes() + ALLOWANCE;
        analyst.engine.stop_at(last_node);
        Self { analyst, aim: goal.aim(start), is_study: goal.is_study(), last_node }
    }

    /// The length of the solver's quickest win, from the tables or by searching down from `upper_bound`, a length
    /// within which the solver is known to win. Returns `None` if neither is available, or the allowance runs out.
    pub(super) fn quickest(&mut self, position: &Position, upper_bound: Option<u16>) -> Option<u16> {
        let engine = &mut self.analyst.engine;
        if let (Some(Distance::Win(moves)), Aim::Win(_)) = (engine.distance(position), self.aim) {
            return Some(moves);
        }
        let mut moves = upper_bound?;
        while engine.wins_within(position, moves - 1).ok()? {
            moves -= 1;
        }
        Some(moves)
    }

    /// Returns the length of win that is required of `step`, and whether it wins within that length. The quickest
    /// length is tested first, then the allowed one. Returns `None` if the quickest length is unknown or could not be
    /// tested.
    fn required_length(&mut self, step: &Step, lengths: WinLengths) -> Option<(u16, bool)> {
        let mut wins_in =
            |moves: u16| Some((moves, self.analyst.engine.loses_within(&step.next, moves - 1).ok()?));
        let strictly @ (quickest, is_met) = wins_in(lengths.quickest?)?;
        lengths.allowed.filter(|&allowed| !is_met && allowed > quickest).and_then(wins_in).or(Some(strictly))
    }

    /// Judges the line's own move, which counts as right whether or not that can be proved.
    pub(super) fn accept(&mut self, step: &Step, lengths: WinLengths) -> TryJudgement {
        TryJudgement::Right(
            self.required_length(step, lengths).and_then(|(moves, is_met)| is_met.then(|| moves - 1)),
        )
    }

    pub(super) fn judge(&mut self, step: &Step, lengths: WinLengths) -> TryJudgement {
        let missed = match self.required_length(step, lengths) {
            Some((moves, true)) => return TryJudgement::Right(Some(moves - 1)),
            missed => missed.map(|(moves, _)| moves),
        };
        match (self.keeps_the_aim(&step.next), missed) {
            (Some(true), _) if matches!(self.aim, Aim::Hold(_)) => TryJudgement::Right(None),
            (Some(true), None) => TryJudgement::Detour,
            (Some(true), Some(_)) => TryJudgement::Wrong(Ending::Slower, Vec::new()),
            (Some(false), _) => {
                let reply = self.analyst.known_step(&step.next);
                TryJudgement::Wrong(
                    self.spoilt_outcome(&step.next),
                    self.with_forced_captures(&step.next, reply),
                )
            }
            (None, Some(moves)) if !self.is_study => {
                let reply = self.longest_defence(&step.next, moves - 1);
                TryJudgement::Wrong(Ending::DoesNotWinIn(moves), self.with_forced_captures(&step.next, reply))
            }
            (None, _) => TryJudgement::unproved(),
        }
    }

    /// The defender's best move: the longest defence if the solver is known to win within `upper_bound` moves, and
    /// otherwise the move from a table or a proof.
    pub(super) fn defence(&mut self, position: &Position, upper_bound: Option<u16>) -> Option<Step> {
        let longest = upper_bound.and_then(|upper_bound| {
            (0..upper_bound).rev().find_map(|moves| self.longest_defence(position, moves))
        });
        longest.or_else(|| self.analyst.known_step(position))
    }

    /// The first of the defender's moves after which the solver has no win within `moves` moves.
    fn longest_defence(&mut self, position: &Position, moves: u16) -> Option<Step> {
        let steps = self.analyst.steps(position);
        steps.into_iter().find(|step| self.analyst.engine.wins_within(&step.next, moves) == Ok(false))
    }

    /// Whether the solver still achieves its aim from `position`, if that can be proved. Only a study spends nodes on
    /// this, since a problem's tries are judged by the length of the win.
    fn keeps_the_aim(&mut self, position: &Position) -> Option<bool> {
        let more = if self.is_study { ALLOWANCE_PER_OUTCOME } else { 0 };
        self.analyst.engine.stop_at(self.last_node.min(self.analyst.engine.nodes() + more));
        let is_kept = self.analyst.achieves(self.aim, position).ok();
        self.analyst.engine.stop_at(self.last_node);
        is_kept
    }

    /// The ending that describes `position`, in which the solver is proved to miss its aim.
    fn spoilt_outcome(&mut self, position: &Position) -> Ending {
        match (self.analyst.known_outcome(position), self.aim) {
            (Some(GameOutcome::Draw), _) => Ending::OnlyDraws,
            (None, Aim::Win(_)) => Ending::DoesNotWin,
            _ => Ending::Loses,
        }
    }

    /// Returns `reply`, followed by the captures that are the only legal move, up to [`MAX_REFUTATION_PLIES`] in all.
    fn with_forced_captures(&self, start: &Position, reply: Option<Step>) -> Vec<Step> {
        let mut line = Vec::from_iter(reply);
        while line.len() < MAX_REFUTATION_PLIES
            && let [only] = &self.analyst.steps(&end_of(start, &line))[..]
            && only.played.victims != 0
        {
            line.push(only.clone());
        }
        line
    }
}
