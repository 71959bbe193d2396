//! The kinds of puzzle, and the one registry of them.

pub mod checkers;
pub mod graph;
pub mod rotation;
pub mod sequence;

use crate::schema::Kind;

pub static KINDS: [&Kind; 4] = [&rotation::KIND, &checkers::KIND, &graph::KIND, &sequence::KIND];
