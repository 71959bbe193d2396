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
//! `default-features = false` the rest of this interface stays, without the crates for terminals and watching.

#![warn(unreachable_pub)]
#![allow(rustdoc::private_intra_doc_links, reason = "the hidden parts are documented for contributors only")]
// Only the modules that say so may touch files, streams, threads or the clock. The list is in clippy.toml.
#![deny(clippy::disallowed_methods, clippy::disallowed_types, clippy::disallowed_macros)]

// The parts, in the order of docs/architecture.md: each uses only those above it. They are public so that another
// host, such as a browser, can be built on them. They are hidden because only the exports below are promised to last.
#[doc(hidden)]
pub mod text;

#[doc(hidden)]
pub mod syntax;

#[doc(hidden)]
pub mod runtime;

#[doc(hidden)]
pub mod search;

#[doc(hidden)]
pub mod model;

#[doc(hidden)]
pub mod kinds;

#[doc(hidden)]
pub mod document;

#[doc(hidden)]
pub mod session;

#[doc(hidden)]
pub mod report;

#[doc(hidden)]
pub mod convert;

#[doc(hidden)]
pub mod picture;

#[doc(hidden)]
pub mod generate;

#[doc(hidden)]
pub mod editor;

#[cfg(any(feature = "cli", feature = "web"))]
#[doc(hidden)]
pub mod lsp;

#[cfg(feature = "web")]
#[doc(hidden)]
pub mod web;

#[cfg(feature = "cli")]
#[expect(clippy::disallowed_methods, clippy::disallowed_types, reason = "it is the command")]
mod cli;

mod facade;
#[cfg(test)]
mod testing;

pub use facade::{Diagnostic, File, Options, PuzzleResult, Report, check};
pub use model::GameOutcome;
pub use search::Cost;
pub use session::Status;
pub use text::diagnostic::Severity;

/// Runs the `puz` command on this process's arguments. It is meant to be all that a `main` does.
#[cfg(feature = "cli")]
pub fn run_command() -> std::process::ExitCode {
    cli::run()
}
