//! The binary, driven as a user drives it.

mod bad_input;
mod collection;
mod diagnostics;
mod fmt;
mod judge;
mod layouts;
mod lsp;
mod manual;
mod sandbox;
mod solve;
mod watch;
mod wins;
