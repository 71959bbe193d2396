//! The binary, driven as a user drives it.

mod bad_input;
mod diagnostics;
mod judge;
mod layouts;
mod manual;
mod sandbox;
mod solve;
