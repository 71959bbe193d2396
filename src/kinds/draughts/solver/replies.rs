//! Finds the defence's replies to a wrong try, and the outcome that they lead to.
//!
//! A reply keeps whatever is proved: it wins if the try loses, holds if the try does not win, and is the longest
//! defence if the try still wins. Where the proofs leave a choice, the evaluation makes it.

use super::analyst::{Analyst, Step};
use crate::kinds::draughts::goal::mover;
use crate::kinds::draughts::rules::Position;

/// The most plies in a refutation. The number is odd, so that the defence has the last word.
const MAX_REFUTATION_PLIES: usize = 9;

/// What is proved about a position in which the defence is to move. `None` means that nothing is.
#[derive(Clone, Copy)]
pub(super) struct Proved {
    pub solver_wins: Option<bool>,
    pub defence_wins: Option<bool>,
}

impl Analyst<'_> {
    /// Works out the outcome of `start`, the position after a try, and the line that shows it, in about `nodes` nodes.
    /// If the solver is proved not to win within `survives` more moves, the line keeps that true as well.
    ///
    /// After the first reply, the line goes on for as long as the solver has one legal move, a capture, and the defence
    /// answers by capturing or by forcing the next capture.
    pub(super) fn refute(
        &mut self,
        start: &Position,
        survives: Option<u16>,
        nodes: u64,
    ) -> (Proved, Vec<Step>) {
        let reply = self.reply(start, survives, nodes);
        let (proved, mut line) = (self.proved(start), Vec::from_iter(reply));
        while line.len() < MAX_REFUTATION_PLIES
            && let Some(capture) = line.last().and_then(|reply| self.forced_capture(&reply.next))
        {
            let made = line.len().div_ceil(2) as u16;
            let survives = survives.and_then(|moves| moves.checked_sub(made));
            let is_forcing = |analyst: &Self, step: &Step| {
                step.played.victims != 0 || analyst.forced_capture(&step.next).is_some()
            };
            let reply = match &self.steps(&capture.next)[..] {
                steps if !steps.iter().any(|step| is_forcing(self, step)) => None,
                [only] => Some(only.clone()),
                _ => self.reply(&capture.next, survives, nodes / 2).filter(|reply| is_forcing(self, reply)),
            };
            line.push(capture);
            let Some(reply) = reply else { break };
            line.push(reply);
        }
        (proved, line)
    }

    /// The only legal move, if it is a capture.
    fn forced_capture(&self, position: &Position) -> Option<Step> {
        let rules = self.game.rules();
        let is_forced = rules.capturers(position) != 0 && rules.legal_moves(position).len() == 1;
        is_forced.then(|| self.steps(position).remove(0))
    }

    fn proved(&mut self, position: &Position) -> Proved {
        let defence = mover(position);
        Proved {
            solver_wins: self.engine.proved(position, defence.other()),
            defence_wins: self.engine.proved(position, defence),
        }
    }

    /// The defence's best move, or `None` if it has none. See [`Self::refute`] for the arguments.
    fn reply(&mut self, position: &Position, survives: Option<u16>, nodes: u64) -> Option<Step> {
        if self.engine.distance(position).is_some() {
            return self.known_step(position);
        }
        let mut steps = self.steps(position);
        let mut best = self.examine(position, &steps, nodes)?;
        let (proved, solver) = (self.proved(position), mover(position).other());
        if proved.solver_wins == Some(true) {
            self.engine.allow(nodes / 2);
            return self.longest_known_defence(position, survives.unwrap_or(0));
        } else if proved.defence_wins == Some(true) {
            return self.known_step(position).or_else(|| Some(steps.swap_remove(best)));
        } else if proved.solver_wins == Some(false) {
            // The move of the proof may only draw where the evaluation's move wins.
            let step = steps.swap_remove(best);
            let holds = self.engine.try_to_prove(&step.next, solver, nodes / 4) == Some(false);
            return self.known_step(position).filter(|_| !holds).or(Some(step));
        }
        loop {
            let step = steps.remove(best);
            self.engine.allow(nodes);
            let is_worse = self.engine.proved(&step.next, solver) == Some(true)
                || survives.is_some_and(|moves| self.engine.wins_within(&step.next, moves) == Ok(true));
            if !is_worse || steps.is_empty() {
                return Some(step);
            }
            best = self.best_of(position, &steps, nodes / 4)?.0;
        }
    }

    /// Tries to prove the outcome of `position`, first for the side that seems to be ahead. Returns the index of the
    /// best of the `steps` by the evaluation.
    fn examine(&mut self, position: &Position, steps: &[Step], nodes: u64) -> Option<usize> {
        let (defence, solver) = (mover(position), mover(position).other());
        let (best, estimate) = self.best_of(position, steps, nodes / 3)?;
        let leader = if estimate.lead < 0 { solver } else { defence };
        let leader_wins = self.engine.try_to_prove(position, leader, nodes / 2);
        if leader_wins == Some(false) || leader == defence {
            self.engine.try_to_prove(position, leader.other(), nodes / 4);
        }
        Some(best)
    }

    /// The longest defence in a lost position, where some move is known to last for `survives` of the winner's moves.
    /// If the engine's allowance runs out, it is the longest so far, starting with the move of the proof.
    pub(super) fn longest_known_defence(&mut self, position: &Position, mut survives: u16) -> Option<Step> {
        let mut longest = None;
        for step in self.known_step(position).into_iter().chain(self.steps(position)) {
            loop {
                match self.engine.wins_within(&step.next, survives) {
                    Ok(true) => break,
                    Ok(false) => (longest, survives) = (Some(step.clone()), survives + 1),
                    Err(_) => return longest.or(Some(step)),
                }
            }
        }
        longest
    }
}
