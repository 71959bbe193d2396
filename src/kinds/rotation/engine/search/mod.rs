//! Searches from one board. The tables do not change during a search.

mod classic;
mod iteration;
mod queries;
mod solution_dag;

pub use classic::ClassicTable;
pub(crate) use iteration::{Interruption, IterationLimits};
pub(super) use solution_dag::routes;
