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
//!
//! A draughts study has an outcome in place of a cost:
//!
//! ```
//! let text = r#"checkers shot { rules english; fen "W:W24,25,32:B9,18,20"; goal white wins }"#;
//! let report = puz::check("shot.puz", text).solve(&puz::Options::default())?;
//! let result = &report.results[0];
//! assert_eq!(result.status, puz::Status::Solved);
//! assert_eq!((result.outcome, result.cost), (Some(puz::GameOutcome::White), None));
//! # Ok::<(), std::io::Error>(())
//! ```
//!
//! The default feature, `cli`, adds the command with its language server and watcher. With
//! `default-features = false` the rest of this interface stays, on far fewer dependencies.

// Only the modules that say so below may touch files or streams. The list is in clippy.toml.
#![deny(clippy::disallowed_methods, clippy::disallowed_types, clippy::disallowed_macros)]
#![cfg_attr(
    not(feature = "cli"),
    allow(dead_code, unused_imports, reason = "much of the core serves the command")
)]

// The core. docs/architecture.md has the order in which the modules use one another.
mod colour;
mod cost;
mod diagnostic;
mod document;
mod facade;
mod inert;
mod kinds;
mod layout;
mod maze;
mod model;
mod prose;
mod scene;
mod schema;
mod search;
mod session;
mod source;
mod syntax;
#[cfg(test)]
mod testing;

// The core that only the command uses.
#[cfg(feature = "cli")]
mod convert;
#[cfg(feature = "cli")]
mod formatter;
#[cfg(feature = "cli")]
mod generate;
#[cfg(feature = "cli")]
mod marking;
#[cfg(feature = "cli")]
mod picture;
#[cfg(feature = "cli")]
mod report;
#[cfg(feature = "cli")]
mod snapshot;
#[cfg(feature = "cli")]
mod starter;
#[cfg(feature = "cli")]
mod survey;

// Input and output.
#[cfg(feature = "cli")]
#[expect(clippy::disallowed_methods, reason = "it is the command")]
mod cli;
#[cfg(feature = "cli")]
#[expect(clippy::disallowed_methods, reason = "it talks on standard input and output")]
mod lsp;
#[expect(clippy::disallowed_methods, clippy::disallowed_types, reason = "it is the way to the files")]
mod workspace;

pub use cost::Cost;
pub use diagnostic::Severity;
pub use facade::{Diagnostic, File, Options, PuzzleResult, Report, Status, check};
/// For this crate's own benchmark, and no part of its promised interface.
#[cfg(feature = "bench")]
#[doc(hidden)]
pub use kinds::checkers::perft;
pub use model::GameOutcome;

/// Runs the `puz` command on this process's arguments. It is meant to be all that a `main` does.
#[cfg(feature = "cli")]
pub fn run_command() -> std::process::ExitCode {
    cli::run()
}
