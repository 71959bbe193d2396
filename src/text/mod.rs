//! Text on its way in and out: sources with their spans, diagnostics, and English that is safe to print.

pub mod diagnostic;
pub mod inert;
pub mod prose;
pub mod source;
