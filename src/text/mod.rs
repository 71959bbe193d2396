//! Text on its way in and out: sources with their spans, diagnostics, English that is safe to print, and the words
//! for readers. The shared sort is here too, since every other part uses it.

pub mod diagnostic;
pub mod inert;
pub mod prose;
pub mod sorting;
pub mod source;
pub mod words;
