//! No text, however mangled, may make the analysis or a report panic, or act on a terminal.

use fastrand::Rng;
use proptest::prelude::*;

use super::{Format, Output, Reporter};
use crate::testing::samples;
use crate::text::diagnostic::Code;

proptest! {
    #![proptest_config(crate::testing::seeded(3000))]

    #[test]
    fn every_diagnostic_has_a_place_and_is_shown_inert(seed: u64) {
        let document = samples::document(&samples::mangled_pair(&mut Rng::with_seed(seed)));
        for diagnostic in &document.diagnostics {
            let spans = [diagnostic.span].into_iter().chain(diagnostic.fix.as_ref().map(|fix| fix.span));
            prop_assert!(spans.into_iter().all(|span| document.source.text.get(span.range()).is_some()));
            prop_assert!(diagnostic.code != Code::OverLimit || !diagnostic.message.contains("no room"));
        }
        let mut output = Output::default();
        for format in [Format::Text, Format::Json, Format::Github] {
            Reporter { format, ..Reporter::default() }.diagnostics(&document.source, &document.diagnostics, &mut output);
        }
        prop_assert!(!output.messages.contains(['\x1b', '\r']));
    }
}
