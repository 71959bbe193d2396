//! What an editor offers for `.puz` files: diagnostics, answers, completion, renaming and the rest.
//!
//! The features take byte offsets and return spans and plain types. They know no protocol and open no file, so the
//! language server and a page in a browser can both be built on them.
//!
//! A host makes an [`Analysis`] of each version of each open file, and describes the files around it with a
//! [`Workspace`]. The two together are an [`OpenFile`], which most features take. Searches run in a
//! [`Background`](crate::session::Background), and each feature shows the answers that have arrived so far.

mod actions;
mod analysis;
mod completion;
mod cursor;
mod diagnostics;
mod edits;
mod file_rename;
mod formatting;
mod hints;
mod hover;
mod names;
mod open_file;
mod outline;
mod preview;
mod steps;
#[cfg(test)]
mod tests;
mod tokens;
mod workspace;
mod writing;

pub use actions::{Action, ActionKind, actions};
pub use analysis::Analysis;
pub use completion::{Completion, CompletionKind, Completions, completions};
pub use diagnostics::diagnostics;
pub use edits::{Edit, FileEdits};
pub use file_rename::rename_files;
pub use formatting::format;
pub use hints::{Hint, hints};
pub use hover::{Hover, hover};
pub use names::{Definition, References, definition, prepare_rename, references, rename};
pub use open_file::OpenFile;
pub use outline::{Fold, Symbol, SymbolKind, folds, symbols};
pub use preview::{Change, Preview, Previewer, edit_picture};
pub use tokens::{Token, TokenKind, tokens};
pub use workspace::{Mismatch, Workspace};
