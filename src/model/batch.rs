//! Many puzzles solved at once, so that they can share tables.

use std::time::Duration;

use super::Model;
use super::answer::Outcome;
use super::query::Query;
use crate::runtime::{Cancel, Runtime};

/// It is given only models of the type that named it.
pub type BatchSolver = fn(&Batch);

#[derive(Clone, Copy)]
pub struct Task<'a> {
    pub model: &'a dyn Model,
    pub query: &'a Query,
    pub cancel: &'a Cancel,
}

pub struct Batch<'a> {
    pub tasks: &'a [Task<'a>],
    /// For each task.
    pub timeout: Duration,
    pub runtime: &'a Runtime,
    /// Called once for each task, with its index, from any thread.
    pub done: &'a (dyn Fn(usize, Outcome) + Sync),
}
