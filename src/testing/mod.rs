//! Support for the unit tests.

pub mod permutations;
pub mod samples;

use std::time::{Duration, Instant};

use proptest::test_runner::{Config, RngSeed};

use crate::search::{Budget, Cancel, Memory};

/// Property tests draw the same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(2286), failure_persistence: None, ..Config::default() }
}

/// Runs `work` with more time and memory than any test needs.
pub fn with_budget<T>(work: impl FnOnce(Budget) -> T) -> T {
    work(Budget {
        deadline: Instant::now() + Duration::from_secs(600),
        cancel: &Cancel::default(),
        memory: &Memory::new(1 << 30),
    })
}

/// Every string of up to `longest` of these characters.
pub fn all_strings(alphabet: &str, longest: usize) -> Vec<String> {
    let (mut strings, mut extended) = (vec![String::new()], 0);
    while strings[extended].chars().count() < longest {
        let start = strings[extended].clone();
        strings.extend(alphabet.chars().map(|next| format!("{start}{next}")));
        extended += 1;
    }
    strings
}
