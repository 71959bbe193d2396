//! Brief searches, which take a given number of nodes and may end without an answer. They run on one thread, so that
//! how far they get does not depend on the machine.

use std::time::Duration;

use super::estimator::{Estimate, Estimator};
use super::outcome::ProofTask;
use super::{Engine, MIN_ROUND_NODES};
use crate::kinds::draughts::rules::{Move, Position};
use crate::model::Side;
use crate::runtime::{Budget, Stop};

/// How long brief searches may go on after the deadline. Their allowances of nodes end them long before.
const OVERTIME: Duration = Duration::from_secs(3600);

impl Engine<'_> {
    /// Makes later bounded questions fail with [`Stop::Depth`] once they have taken `nodes` nodes in all.
    pub(crate) fn allow(&mut self, nodes: u64) {
        self.stop_at(self.nodes() + nodes);
        self.prover.pause_after(nodes);
    }

    /// Whether `side` wins, if `nodes` nodes are enough to prove that either way.
    pub(crate) fn try_to_prove(&mut self, position: &Position, side: Side, nodes: u64) -> Option<bool> {
        let mut task = ProofTask::new(*position, side);
        while self.knows_outcomes() && self.proved(position, side).is_none() && task.nodes < nodes {
            let round = MIN_ROUND_NODES.min(nodes - task.nodes);
            self.advance(&mut task, round, true).ok()?;
        }
        self.proved(position, side)
    }

    /// Estimates which of the `candidates` is best, and what it leads to. They are at least one of the legal moves.
    pub(crate) fn estimate(
        &mut self,
        position: &Position,
        candidates: &[Move],
        nodes: u64,
    ) -> Result<Estimate, Stop> {
        let Self { prover, estimator, .. } = self;
        let estimator = match estimator {
            Some(estimator) => estimator,
            none => {
                none.insert(Estimator::new(prover.rules, prover.endgames.fork(), prover.meter.budget)?.into())
            }
        };
        let estimate = estimator.estimate(position, candidates, nodes);
        estimator.endgames.release_tables();
        Ok(estimate)
    }

    /// Lets the searches go on although the deadline has passed. They can still be cancelled, and build no tables.
    pub(crate) fn work_overtime(&mut self) {
        let budget = Budget { deadline: self.budget.deadline + OVERTIME, ..self.budget };
        self.prover.meter.budget = budget;
        self.outcomes.iter_mut().for_each(|outcomes| outcomes.budget = budget);
        self.estimator.iter_mut().for_each(|estimator| estimator.budget = budget);
        self.progress.iter_mut().for_each(|progress| progress.meter.budget = budget);
        self.demand.close();
    }

    /// Keeps later searches from building tables, unless those so far have been long enough to earn some. A short
    /// combination then writes no file, and cannot change what the puzzles that are solved beside it find.
    pub(crate) fn build_no_first_table(&mut self) {
        if !self.demand.has_earned_tables() {
            self.demand.close();
        }
    }
}
