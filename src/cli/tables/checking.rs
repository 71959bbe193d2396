//! Checks stored tables on all threads, for `puz tables build` and `verify`.

use std::sync::Arc;

use rayon::prelude::*;

use crate::cli::progress;
use crate::kinds::draughts::tables::{Table, Tablebase, verify};
use crate::runtime::Budget;

/// Those of `tables` that are missing or damaged, or that there was no time to check. `verb` labels the progress bar.
pub(super) fn unsound(
    verb: &'static str,
    tablebase: &Arc<Tablebase>,
    tables: &[Table],
    budget: Budget,
) -> Vec<Table> {
    progress::track(verb, tables.len(), |bar| {
        let is_unsound = |&table: &Table| {
            bar.tick();
            budget.check().is_err() || !verify(tablebase, table, budget.memory())
        };
        budget.runtime.workers.run(|| tables.par_iter().copied().filter(is_unsound).collect())
    })
}
