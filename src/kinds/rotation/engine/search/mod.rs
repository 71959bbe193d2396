//! The searches of one board, over tables that stand still meanwhile.

mod classic;
mod iteration;
mod solution_dag;
mod solver;

pub use classic::ClassicTable;
pub use iteration::{Interruption, IterationLimits};
pub use solution_dag::routes;
