//! No text, however mangled, may make a report panic or act on a terminal.

use fastrand::Rng;
use proptest::prelude::*;

use super::{Format, Output, Reporter};
use crate::testing::samples;

proptest! {
    #![proptest_config(crate::testing::seeded(3000))]

    #[test]
    fn every_diagnostic_is_shown_inert(seed: u64) {
        let document = samples::document(&samples::mangled_pair(&mut Rng::with_seed(seed)));
        let mut output = Output::default();
        for format in [Format::Text, Format::Json, Format::Github] {
            Reporter { format, ..Reporter::default() }.diagnostics(&document.source, &document.diagnostics, &mut output);
        }
        prop_assert!(!output.messages.contains(['\x1b', '\r']));
    }
}
