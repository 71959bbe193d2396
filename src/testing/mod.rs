//! Support for the unit tests.

pub mod samples;

use proptest::test_runner::{Config, RngSeed};

/// Property tests draw the same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(2286), failure_persistence: None, ..Config::default() }
}
