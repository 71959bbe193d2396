//! No input may make an importer panic, and whatever is imported must be a valid `.puz` file that `fmt` leaves
//! unchanged.

use std::sync::Arc;

use fastrand::Rng;
use proptest::prelude::*;

use super::{Imported, dimacs, hdu, ksolve, pdn, poj};
use crate::document::{Document, Library, formatter};
use crate::kinds::draughts::Game;
use crate::report::{Output, Reporter};
use crate::testing::samples;
use crate::text::diagnostic::Code;
use crate::text::source::Source;

const BOARDS: &str =
    "1 1 1 1 3 2 3 2 3 1 3 2 2 3 1 2 2 2 3 1 2 1 3 3\n1 1 1 1 1 1 1 1 2 2 2 2\n2 2 2 2 3 3 3 3 3 3 3 3\n0\n";
const STRANDS: &str = "2\n2\nACGT\nATGC\n1\nCGTT\n";
const ROADS: &str = "c three towns\np sp 4 3\na 1 2 10\nc a ferry\na 2 3 2.5\na 2 3 7\n";
const PIECES: &str =
    "Name T\nSet A 3 2\nSet B 2 1\nSolved\nA\n1 1 2\n0 0 ?\nEnd\nMove R\nA\n2 3 1\n1 1 0\nEnd
MoveSequence Z x R2\nMoveTransformation x\nB\n1 0\nEnd\n";
const SCRAMBLES: &str = "ScrambleAlg a\nR Z'\nEnd\nScrambleAlg a\nx\nEnd\nScramble b\nA\n2 1 1\n? 1 0\nEnd\n";
const PROBLEMS: &str = r#"% two problems
[Event "One \"two\""] [Site "é"]
[FEN "W:W24,25,32:B9,18,20."]
{first [%cal G2521]} 1. 25-21! (1. 24-19 {no} (1. 32-28) or /FEN "B:W18:B1"/ 1-5*) 20x27 $1 2. 32x23x14x5 0-1
[Event "One two"]
[GameType "20"]
/FEN "?:WK28:B1-3:H0:F1"/
1. ... 1- 6 1/2-1/2"#;

fn source(text: &str) -> Arc<Source> {
    Arc::new(Source::new("test", None, text))
}

fn import_pdn(source: &Arc<Source>) -> Imported {
    pdn::import(source, pdn::Reading { rules: Some(Game::English), wins: pdn::Wins::AsStipulated, at: None })
        .unwrap()
}

fn export_pdn(document: &Document) -> String {
    let record = |puzzle| pdn::export(document, puzzle, None, &mut pdn::Omissions::default()).unwrap();
    pdn::file_of(&document.puzzles.iter().map(record).collect::<Vec<_>>())
}

proptest! {
    #![proptest_config(crate::testing::seeded(6000))]

    #[test]
    fn a_mangled_file_is_refused_or_imported_whole(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let which = rng.usize(..8).min(5);
        let source = source(&samples::mangled([BOARDS, STRANDS, ROADS, PIECES, SCRAMBLES, PROBLEMS][which], rng));
        let imported = match which {
            0 => poj::import(&source),
            1 => hdu::import(&source),
            2 => dimacs::import(&source, dimacs::Ends::default()).unwrap(),
            3 => ksolve::import(&source).0,
            4 => ksolve::import_scrambles(&ksolve::import(&self::source(PIECES)).1.unwrap(), &source),
            _ => import_pdn(&source),
        };
        let mut output = Output::default();
        Reporter::default().diagnostics(&source, &imported.diagnostics, &mut output);
        prop_assert!(!output.messages.contains('\x1b') && !imported.draft.text.contains('\x1b'));
        if !imported.has_failed() {
            let library = Library::without_files();
            let document = Document::annotated(self::source(&imported.draft.text), &library);
            // A ksolve definition may itself have one move under two names.
            let is_sound = document.diagnostics.iter().all(|found| matches!(which, 3 | 4) && found.code == Code::SameMove);
            prop_assert!(is_sound, "{}{:?}", imported.draft.text, document.diagnostics);
            prop_assert_eq!(document.puzzles.len(), imported.puzzles);
            prop_assert_eq!(formatter::format(&document, &library).unwrap(), imported.draft.text);
            if which == 5 {
                let exported = export_pdn(&document);
                let again = import_pdn(&self::source(&exported));
                prop_assert!(again.diagnostics.iter().all(|found| found.code == Code::TooManyPieces), "{exported}");
                let again = samples::document(&again.draft.text);
                prop_assert_eq!(again.puzzles.len(), document.puzzles.len());
                for (new, old) in again.puzzles.iter().zip(&document.puzzles) {
                    // A draw or a loss whose moves have a misprint gets no solution at first. Export writes the moves
                    // before the misprint, and those come back as its solution.
                    let may_gain_a_line = old.expected_steps().is_none() && old.model.as_ref().unwrap().solver().is_study();
                    prop_assert!(may_gain_a_line || new.expected_steps() == old.expected_steps(), "{}", exported);
                }
            }
        }
    }
}

proptest! {
    #![proptest_config(crate::testing::seeded(300))]

    #[test]
    fn a_win_or_a_study_and_its_line_come_back_from_pdn(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let text = if rng.bool() { samples::win(rng) } else { samples::study(rng) };
        let model = samples::document(&text).puzzles[0].model.clone().unwrap();
        let mut line = Vec::new();
        while let Some(step) = rng.choice(model.next_steps(&line)).filter(|_| line.len() < 30) {
            line.push(step);
        }
        prop_assume!(!line.is_empty());
        let before = samples::document(&text.replace("\n}", &format!("\nexpect solution {}\n}}", line.join(" "))));
        let exported = export_pdn(&before);
        let after = samples::document(&import_pdn(&source(&exported)).draft.text);
        prop_assert!(after.puzzles[0].model == Some(model));
        prop_assert_eq!(after.puzzles[0].expected_steps(), Some(&line[..]));
    }
}
