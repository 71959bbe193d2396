//! Text on its way in and out: sources with their spans, diagnostics, English that is safe to print, and the words
//! for readers.

pub mod diagnostic;
pub mod inert;
pub mod prose;
pub mod source;
pub mod words;
