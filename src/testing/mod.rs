//! Support for the unit tests.

mod permutations;
pub(crate) mod samples;

pub(crate) use permutations::{Permutations, of_cycles};
pub(crate) use samples::{
    classic, crossing, first_rotation, gain, graph, map, maze, rotation, sequence, sliding, win,
};

use std::sync::Arc;
use std::time::Duration;

use proptest::test_runner::{Config, RngSeed};

use crate::runtime::{Budget, Cancel, Clock, Embedded, Native, Runtime};
use crate::session::{Background, Limits};

/// Settings for a property test that draws the same `cases` cases on every run.
pub(crate) fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(2286), failure_persistence: None, ..Config::default() }
}

/// A host with threads and the real clock, which stores no table.
pub(crate) fn host() -> Arc<Native> {
    Arc::new(Native { clock: Clock::SYSTEM, cache: None })
}

pub(crate) fn runtime(memory_bytes: usize, threads: usize) -> Runtime {
    Runtime::new(host(), memory_bytes, Some(threads)).unwrap()
}

/// A runtime that works on the calling thread, with a clock that the test controls.
pub(crate) fn embedded(clock: Clock) -> Runtime {
    Runtime::new(Arc::new(Embedded { clock, tables: None }), 1 << 30, None).unwrap()
}

/// Searches that start only when a test asks them to, with a clock that the test controls.
pub(crate) fn threadless(clock: Clock) -> Background {
    Background::new(Arc::new(Embedded { clock, tables: None }), Limits::default(), || {}).unwrap()
}

/// Runs `work` with more time and memory than any test needs.
pub(crate) fn with_budget<T>(work: impl FnOnce(Budget) -> T) -> T {
    work(runtime(1 << 30, 2).budget(Duration::from_secs(600), &Cancel::default()))
}

/// Every string of at most `longest` characters from `alphabet`.
pub(crate) fn all_strings(alphabet: &str, longest: usize) -> Vec<String> {
    let (mut strings, mut extended) = (vec![String::new()], 0);
    while strings[extended].chars().count() < longest {
        let start = strings[extended].clone();
        strings.extend(alphabet.chars().map(|next| format!("{start}{next}")));
        extended += 1;
    }
    strings
}
