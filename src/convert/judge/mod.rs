//! Checks for the setter of a contest problem: of a test's input, and of a contestant's output.

pub mod output;
pub mod strict;

pub use output::Comparison;
