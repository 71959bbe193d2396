//! Judges the moves that a reader may try on a published page. The searches have a small [`Allowance`] of nodes, and a
//! judgement says no more than they have proved.

use super::allowance::Allowance;
use super::analyst::{Analyst, Step};
use super::replies::Proved;
use crate::kinds::draughts::goal::{Aim, Goal};
use crate::kinds::draughts::rules::Position;
use crate::kinds::draughts::tables::Distance;
use crate::model::play::Ending;
use crate::model::soundness::MAX_WIN_LENGTH;

pub(super) enum TryJudgement {
    /// The try is right. The number, if known, is how many more moves the solver needs at most.
    Right(Option<u16>),
    /// The try is not accepted, for this reason, and these moves answer it.
    Wrong(Ending, Vec<Step>),
}

/// The lengths of win against which the solver's moves in one position are judged.
#[derive(Clone, Copy)]
pub(super) struct WinLengths {
    /// The length of the quickest win, if it is known.
    pub quickest: Option<u16>,
    /// The length of the slowest win that is still accepted, if the goal or the author's line allows one.
    pub allowed: Option<u16>,
}

/// How a move compares with the [`WinLengths`]. Each number of moves includes the move itself.
#[derive(Clone, Copy, Default)]
struct Pace {
    /// The least of the lengths within which the move is proved to win.
    meets: Option<u16>,
    /// The greatest of the lengths within which the move is proved not to win.
    misses: Option<u16>,
}

/// Judges the tries of one puzzle.
pub(super) struct Referee<'s, 'a> {
    pub analyst: &'s mut Analyst<'a>,
    pub aim: Aim,
    goal: Goal,
    allowance: Allowance,
}

impl<'s, 'a> Referee<'s, 'a> {
    pub(super) fn new(analyst: &'s mut Analyst<'a>, start: &Position, goal: Goal) -> Self {
        let allowance = Allowance::new(&mut analyst.engine, goal.is_study());
        Self { analyst, aim: goal.aim(start), goal, allowance }
    }

    /// Gives the next bounded questions their share of the allowance, as the first of `searches` searches.
    fn allow_share(&mut self, searches: usize) {
        let nodes = self.allowance.share(&mut self.analyst.engine, searches as u64);
        self.analyst.engine.allow(nodes);
    }

    /// Gives the next bounded questions as many nodes as an outcome, since they too may be beyond any search.
    fn allow_a_look(&mut self) {
        let nodes = self.allowance.for_outcome(&mut self.analyst.engine, 1);
        self.analyst.engine.allow(nodes);
    }

    /// The length of the solver's quickest win. Without a table, the search goes down from `upper_bound`, a length
    /// within which the solver is known to win, or else up from 1. Returns `None` if the allowance runs out.
    pub(super) fn quickest(&mut self, position: &Position, upper_bound: Option<u16>) -> Option<u16> {
        let Aim::Win(_) = self.aim else { return None };
        if let Some(Distance::Win(moves)) = self.analyst.engine.distance(position) {
            return Some(moves);
        }
        let Some(mut moves) = upper_bound else {
            self.allow_a_look();
            for moves in 1..=MAX_WIN_LENGTH {
                if self.analyst.engine.wins_within(position, moves).ok()? {
                    return Some(moves);
                }
            }
            return None;
        };
        self.allow_share(2);
        while self.analyst.engine.wins_within(position, moves - 1).ok()? {
            moves -= 1;
        }
        Some(moves)
    }

    /// A number of moves that the win by `step` is proved to need. It is exact if a table has it, or if the search up
    /// from `quickest` ends within the allowance.
    pub(super) fn least_length(&mut self, step: &Step, quickest: Option<u16>) -> Option<u16> {
        if let Some(Distance::Loss(moves)) = self.analyst.engine.distance(&step.next) {
            return Some(moves + 1);
        }
        let mut lengths = quickest?..=MAX_WIN_LENGTH;
        self.allow_a_look();
        lengths.find(|moves| self.analyst.engine.loses_within(&step.next, moves - 1) != Ok(false))
    }

    /// Compares each of a position's `steps` with the `lengths`. The steps share the allowance, and those for which
    /// their share was too small then share what the others have left.
    fn paces(&mut self, steps: &[Step], lengths: WinLengths) -> Vec<Pace> {
        let mut paces = vec![Pace::default(); steps.len()];
        let mut open = Vec::from_iter(steps.iter().zip(&mut paces));
        for _ in 0..2 {
            let searches = 2 * open.len();
            open.retain_mut(|(step, pace)| {
                self.allow_share(searches);
                self.measure(step, lengths, pace).is_none()
            });
        }
        paces
    }

    /// Tests `step` against the quickest length, and then against the allowed one, and notes the results in `pace`.
    /// Returns `None` if the engine's allowance runs out.
    fn measure(&mut self, step: &Step, lengths: WinLengths, pace: &mut Pace) -> Option<()> {
        for moves in [lengths.quickest, lengths.allowed].into_iter().flatten() {
            if moves > 0 && self.analyst.engine.loses_within(&step.next, moves - 1).ok()? {
                pace.meets = Some(moves);
                break;
            }
            pace.misses = pace.misses.max(Some(moves));
        }
        Some(())
    }

    /// Those of the first moves, `steps`, that are as quick as the `quickest` win. In a study, they also include the
    /// moves that keep the aim and are not proved to be slower.
    pub(super) fn keys(&mut self, steps: Vec<Step>, quickest: Option<u16>) -> Vec<Step> {
        let (paces, tries) = (self.paces(&steps, WinLengths { quickest, allowed: None }), steps.len());
        let mut is_key = |step: &Step, pace: Pace| {
            pace.meets.is_some()
                || self.goal.is_study()
                    && pace.misses.is_none()
                    && self.keeps_the_aim(&step.next, tries)
                    // Once time has run out, a move that is only slower may not have been found out.
                    && (self.goal == Goal::Draw || self.analyst.engine.check_budget().is_ok())
        };
        steps
            .into_iter()
            .zip(paces)
            .filter(|(step, pace)| is_key(step, *pace))
            .map(|(step, _)| step)
            .collect()
    }

    /// Judges all the legal `steps` of a position. The lines' `intended` moves are right whether or not that can be
    /// proved. No other is, unless `may_accept` is set.
    pub(super) fn judge(
        &mut self,
        steps: &[Step],
        intended: &[&Step],
        lengths: WinLengths,
        may_accept: bool,
    ) -> Vec<TryJudgement> {
        let (paces, is_draw) = (self.paces(steps, lengths), self.goal == Goal::Draw);
        let judge = |(step, pace): (&Step, Pace)| {
            let right = TryJudgement::Right(pace.meets.map(|moves| moves - 1));
            if intended.iter().any(|intended| intended.played == step.played)
                || may_accept
                    && (pace.meets.is_some() || is_draw && self.keeps_the_aim(&step.next, steps.len()))
            {
                return right;
            }
            let nodes = self.allowance.for_outcome(&mut self.analyst.engine, steps.len());
            let survives = pace.misses.and_then(|moves| moves.checked_sub(1));
            match self.analyst.refute(&step.next, survives, nodes) {
                // The search for a refutation may prove that there is none.
                (proved, _) if may_accept && is_draw && proved.defence_wins == Some(false) => right,
                (proved, line) => TryJudgement::Wrong(self.ending(proved, pace, lengths), line),
            }
        };
        steps.iter().zip(paces).map(judge).collect()
    }

    /// Whether the solver is proved to achieve its aim from `position`. `tries` is the number of moves that share
    /// the allowance.
    fn keeps_the_aim(&mut self, position: &Position, tries: usize) -> bool {
        let nodes = self.allowance.for_outcome(&mut self.analyst.engine, tries);
        self.analyst.is_soon_found_to_achieve(self.aim, position, nodes) == Some(true)
    }

    /// What the page may say of a wrong try. The only number that it names is the limit of the goal.
    fn ending(&self, proved: Proved, pace: Pace, lengths: WinLengths) -> Ending {
        let missed_limit = self.goal.limit().filter(|_| pace.misses >= lengths.allowed);
        match (proved.solver_wins, proved.defence_wins) {
            _ if !self.analyst.engine.knows_outcomes() => {
                missed_limit.map_or(Ending::Unproved, Ending::DoesNotGainIn)
            }
            (_, Some(true)) => Ending::Loses,
            _ if self.goal == Goal::Draw => Ending::Unproved,
            (Some(false), Some(false)) => Ending::OnlyDraws,
            (Some(false), None) => Ending::DoesNotWin,
            (Some(true), _) if pace.misses.is_none() => Ending::Detour,
            (Some(true), _) => missed_limit.map_or(Ending::Slower, Ending::WinsTooLate),
            (None, _) if pace.misses.is_none() => Ending::Unproved,
            (None, _) => missed_limit.map_or(Ending::NotQuickest, Ending::DoesNotWinIn),
        }
    }

    /// The defender's answer to a right move: the longest defence if the solver is known to win within `upper_bound`
    /// moves, and otherwise the move from a table or a proof.
    pub(super) fn defence(&mut self, position: &Position, upper_bound: Option<u16>) -> Option<Step> {
        self.allow_share(2);
        match upper_bound {
            Some(_) => self.analyst.longest_known_defence(position, 0),
            None => self.analyst.known_step(position),
        }
    }
}
