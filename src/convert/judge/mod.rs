//! A setter's checks of a judge's files.

pub mod output;
pub mod strict;

pub use output::Comparison;
