use fastrand::Rng;
use proptest::prelude::*;

use super::{Grade, Mark, Marker, rows};
use crate::document::Request;
use crate::session::{Limits, Session};
use crate::syntax::spell_all;
use crate::testing::samples;

fn mark(text: &str, attempt: &str) -> Mark {
    let (document, session) = (samples::document(text), Session::new(Limits::default(), None).unwrap());
    Marker::new(document.puzzles[0].model.as_deref().unwrap(), &session).mark(attempt)
}

#[test]
fn a_route_is_read_as_students_write_it() {
    let map = r#"graph g { edges { Arad -- "Rimnicu Vilcea", "Rimnicu Vilcea" -- Cluj-Napoca }; from Arad; to Cluj-Napoca }"#;
    for attempt in [
        "Arad Rimnicu Vilcea Cluj-Napoca",
        "Arad \"Rimnicu Vilcea\" Cluj-Napoca",
        "Arad, Rimnicu  Vilcea,Cluj-Napoca.",
        "Arad->Rimnicu Vilcea --> Cluj-Napoca",
        "Arad → Rimnicu\u{a0}Vilcea ⇒ Cluj-Napoca",
        "Arad > “Rimnicu Vilcea” > Cluj-Napoca",
        "Arad - Rimnicu Vilcea – Cluj-Napoca",
        "['Arad', 'Rimnicu Vilcea', 'Cluj-Napoca']",
    ] {
        assert_eq!(mark(map, attempt).grade, Grade::Cheapest, "{attempt}");
    }
}

#[test]
fn words_that_spell_two_routes_are_not_guessed_at() {
    let map = r#"graph g { edges { a -> New, New -> York, York -> z, a -> "New York", "New York" -> z }; from a; to z }"#;
    let reason = mark(map, "a New York z").reason.unwrap();
    assert!(reason.starts_with("step 2 is ambiguous"), "{reason}");
    assert_eq!(mark(map, "a, New York, z").grade, Grade::Cheapest);
    assert_eq!(mark(map, "a, New, York, z").grade, Grade::Dearer);
    // Only one of the two is a route here.
    assert_eq!(mark(&map.replace("New -> York, ", ""), "a New York z").grade, Grade::Cheapest);
}

#[test]
fn a_label_that_has_no_tab_after_it_is_pointed_out() {
    let map = "graph g { edges { a -> b }; from a; to b }";
    for (attempt, has_label) in
        [("Ana,\"a, b\"", true), ("Ana Bo: a b", true), ("a, c", false), ("c, b", false)]
    {
        let help = mark(map, attempt).help.unwrap_or_default();
        assert_eq!(help.contains("put a tab"), has_label, "{attempt}");
    }
}

#[test]
fn a_draughts_line_may_have_its_numbers_and_its_praise() {
    let shot = r#"checkers c { rules english; fen "W:W24,25,32:B9,18,20"; goal win }"#;
    assert_eq!(mark(shot, "1. 25-21! 20×27 2.32x5").grade, Grade::Cheapest);
    assert_eq!(mark(shot, "25-21, 20x27").grade, Grade::Cheapest);
    assert_eq!(mark(shot, "25-18").grade, Grade::Illegal);
    assert_ne!(mark(shot, "32-28").grade, Grade::Cheapest);
}

#[test]
fn rows_are_read_as_a_spreadsheet_copies_them() {
    let text = "a b\r\n\nAna\t\"\"\"a\"\" b\"\nBo\ta\t\tb\t\n\"Cy\nDee\"\t\n\t\n\tc";
    let read =
        Vec::from_iter(rows(text).map(|row| format!("{}={}", row.label.unwrap_or_default(), row.attempt)));
    assert_eq!(read, ["=a b", "Ana=\"a\" b", "Bo=a, b", "Cy\nDee=", "=c"]);
}

proptest! {
    #![proptest_config(crate::testing::seeded(200))]

    #[test]
    fn a_mark_gives_the_reason_that_expect_solution_gives(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let text = samples::any(rng);
        let (model, mut steps) = (samples::document(&text).puzzles[0].model.clone().unwrap(), Vec::new());
        for _ in 0..rng.usize(1..8) {
            steps.extend(rng.choice(model.next_steps(&steps)));
        }
        steps.extend((rng.u8(..5) == 0).then(|| "Z".into()));
        let expecting = text.replace(" p {", &format!(" p {{ expect solution {{ {} }};", spell_all(&steps)));
        let (documents, session) = ([samples::document(&expecting)], Session::new(Limits::default(), None).unwrap());
        let files = session.solve_documents(&documents, &|_| true, &Request::default(), &|| {});
        let fault = files[0].diagnostics.iter().find(|diagnostic| diagnostic.is_error());
        let marked = mark(&text, &steps.join([" ", ", ", " -> "][rng.usize(..3)]));
        prop_assert_eq!(marked.reason.as_ref(), fault.map(|fault| &fault.message), "{}", expecting);
    }

    #[test]
    fn any_text_gets_a_mark(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let map = r#"graph g { edges { a -> "b c", "b c" -> ">" }; from a; to ">" }"#;
        let text = samples::mangled("Ana\ta -> \"b c\", >\n\"Bo\"\ta b c >\n", rng);
        for row in rows(&text) {
            let marked = mark(map, &row.attempt);
            prop_assert_eq!(marked.grade == Grade::Cheapest, marked.reason.is_none());
        }
    }
}
