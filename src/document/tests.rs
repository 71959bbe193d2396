//! No text, however mangled, may make the analysis panic.

use fastrand::Rng;
use proptest::prelude::*;

use crate::diagnostic::Code;
use crate::kinds::KINDS;
use crate::testing::samples;

proptest! {
    #![proptest_config(crate::testing::seeded(3000))]

    #[test]
    fn no_edit_makes_the_analysis_panic(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let document = samples::document(&samples::mangled_pair(rng));
        for diagnostic in &document.diagnostics {
            let spans = [diagnostic.span].into_iter().chain(diagnostic.fix.as_ref().map(|fix| fix.span));
            prop_assert!(spans.into_iter().all(|span| document.source.text.get(span.range()).is_some()));
            prop_assert!(diagnostic.code != Code::OverLimit || !diagnostic.message.contains("no room"));
        }
    }
}

#[test]
fn the_grammar_knows_every_kind_of_the_registry() {
    for kind in KINDS {
        let document = samples::document(&format!("sequence open {{\n{} next {{ }}", kind.keyword));
        assert_eq!(document.puzzles.len(), 2, "{}", kind.keyword);
    }
}

#[test]
fn every_code_is_explained() {
    for code in Code::ALL {
        assert!(
            code.explanation().contains("\nWrong") && code.explanation().contains("\nRight"),
            "{}",
            code.name()
        );
    }
}
