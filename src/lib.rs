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
mod cost;
mod diagnostic;
mod document;
mod facade;
mod formatter;
mod generate;
mod inert;
mod kinds;
mod layout;
mod lsp;
mod model;
mod picture;
mod prose;
mod report;
mod scene;
mod schema;
mod search;
mod session;
mod snapshot;
mod source;
mod syntax;
#[cfg(test)]
mod testing;
mod workspace;

pub use cost::Cost;
pub use diagnostic::Severity;
pub use facade::{Diagnostic, File, Options, PuzzleResult, Report, Status, check};
/// For this crate's own benchmark, and no part of its promised interface.
#[cfg(feature = "bench")]
#[doc(hidden)]
pub use kinds::checkers::perft;

/// Runs the `puz` command on this process's arguments. It is meant to be all that a `main` does.
pub fn run_command() -> std::process::ExitCode {
    cli::run()
}
