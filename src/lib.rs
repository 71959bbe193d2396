//! Checks and optimally solves puzzles written in the `.puz` format.
//!
//! ```
//! let file = puz::check("dna.puz", "sequence pair { strands { AB BA }; expect unique }");
//! assert!(file.diagnostics().is_empty());
//!
//! let report = file.solve(&puz::Options::default())?;
//! let result = &report.results[0];
//! assert_eq!(result.status, puz::Status::Solved);
//! assert_eq!(result.solution, ["A", "B", "A"]);
//! assert_eq!(result.count, Some(2));
//! assert_eq!(report.diagnostics[0].code, "wrong-count");
//! # Ok::<(), std::io::Error>(())
//! ```

mod cli;
mod convert;
mod diagnostic;
mod document;
mod facade;
mod format;
mod generate;
mod kind;
mod kinds;
mod lsp;
mod picture;
mod report;
#[cfg(test)]
mod samples;
mod search;
mod session;
mod snapshot;
mod source;
mod syntax;
mod workspace;

pub use diagnostic::Severity;
pub use facade::{Diagnostic, File, Options, PuzzleResult, Report, Status, check};
pub use kind::Cost;

/// Runs the `puz` command on this process's arguments. It is meant to be all that a `main` does.
pub fn run_command() -> std::process::ExitCode {
    cli::run()
}

/// Property tests draw the same cases on every run.
#[cfg(test)]
fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(2286);
    proptest::test_runner::Config { cases, rng_seed, failure_persistence: None, ..Default::default() }
}
