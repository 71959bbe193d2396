//! Shares the engine among several questions in round-robin fashion, so that a hard question cannot keep an easy one
//! from being answered.

use super::analyst::Analyst;
use crate::runtime::Stop;

/// How many nodes each question gets in the first round.
const FIRST_ALLOWANCE: u64 = 10_000;

/// The endless sequence of allowances: how many nodes each question gets in each round. It grows by half every round.
pub(crate) fn allowances() -> impl Iterator<Item = u64> {
    std::iter::successors(Some(FIRST_ALLOWANCE), |nodes| Some(nodes.saturating_add(nodes / 2)))
}

impl Analyst<'_> {
    /// Runs `search` with an allowance of about `nodes` nodes, and returns `None` if that was not enough. The engine
    /// keeps what it has found, so the same search gets further the next time.
    pub(super) fn take_turn<T>(
        &mut self,
        nodes: u64,
        search: impl FnOnce(&mut Self) -> Result<T, Stop>,
    ) -> Result<Option<T>, Stop> {
        self.engine.check_budget()?;
        let limit = self.engine.nodes().saturating_add(nodes);
        self.engine.stop_at(limit);
        let result = search(self);
        self.engine.stop_at(u64::MAX);
        match result {
            Err(Stop::Depth) if self.engine.nodes() >= limit => Ok(None),
            result => result.map(Some),
        }
    }
}
