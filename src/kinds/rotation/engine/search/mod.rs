//! Searches from one board. The tables do not change during a search.

mod classic;
mod iteration;
mod queries;
mod solution_dag;

pub use classic::ClassicTable;
pub use iteration::{Interruption, IterationLimits};
pub use solution_dag::routes;
