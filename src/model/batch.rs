//! Many puzzles solved at once, so that they can share tables.

use std::time::Duration;

use super::Model;
use super::answer::Outcome;
use super::query::Query;
use crate::runtime::{Cancel, Runtime};

/// A function that solves a batch. Every model in the batch has the type of the model that supplied the function.
pub type BatchSolver = fn(&Batch);

#[derive(Clone, Copy)]
pub struct Task<'a> {
    pub model: &'a dyn Model,
    pub query: &'a Query,
    pub cancel: &'a Cancel,
}

pub struct Batch<'a> {
    pub tasks: &'a [Task<'a>],
    /// The time allowed for each task.
    pub timeout: Duration,
    pub runtime: &'a Runtime,
    /// The solver calls this once for each task, from any thread, with the task's index and its outcome.
    pub done: &'a (dyn Fn(usize, Outcome) + Sync),
}
