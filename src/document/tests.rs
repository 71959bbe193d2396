//! The registries agree with the grammar and the manual.

use crate::kinds::KINDS;
use crate::testing::samples;
use crate::text::diagnostic::Code;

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
