//! The registries agree with the grammar and the manual.

use super::{Document, Library};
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

/// Only an annotated document reads every board in the general way.
#[test]
fn the_fast_path_for_plain_boards_changes_no_model_and_no_diagnostic() {
    cov_mark::check!(plain_board);
    let boards = [
        "layout l { cells { . a .; b c d; e }; move R (a b); goal same a c }\nrotation p { layout l; board { . 1 .; 2 1 xy; 2 } }",
        "layout l { cells { a; b; c }; move R (a b); goal same a c }\nrotation p { layout l; board { 11; 2; 11 } }",
    ];
    for seed in 0..1000 {
        let rng = &mut fastrand::Rng::with_seed(seed);
        let (layout, puzzle) = boards[rng.usize(..2)].split_once("board").unwrap();
        let plain = samples::document(&format!("{layout}board{}", samples::mangled(puzzle, rng)));
        let annotated = Document::annotated(plain.source.clone(), &Library::without_files());
        let models =
            |document: &Document| Vec::from_iter(document.puzzles.iter().map(|puzzle| puzzle.model.clone()));
        assert!(models(&plain) == models(&annotated), "{}", plain.source.text);
        assert_eq!(format!("{:?}", plain.diagnostics), format!("{:?}", annotated.diagnostics));
    }
}
