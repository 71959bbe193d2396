//! The binary, driven as a user drives it.

mod architecture;
mod bad_input;
mod collection;
mod convert;
mod diagnostics;
mod finding;
mod fmt;
mod games;
mod generate;
mod judge;
mod layouts;
mod limits;
mod lsp;
mod manual;
mod pdn;
mod played;
mod render;
mod sandbox;
mod solve;
mod statements;
mod studies;
mod tables;
mod watch;
mod wins;
mod workflows;
mod writing;
