//! The formatter keeps comments and meaning, and is idempotent.

use std::sync::Arc;

use fastrand::Rng;
use proptest::prelude::*;

use super::Refusal;
use crate::document::Document;
use crate::document::library::Library;
use crate::testing::samples;
use crate::text::source::Source;

fn format(text: &str) -> Result<String, Refusal> {
    let library = Library::without_files();
    super::format(&Document::annotated(Arc::new(Source::new("test.puz", None, text)), &library), &library)
}

/// Rewrites `text` with careless spacing and random comments. Also returns how many comments were put in.
fn untidy(text: &str, rng: &mut Rng) -> (String, usize) {
    let (mut untidy, mut comments) = (String::new(), 0);
    for character in text.replace(" p {\n", " p {\n    expect solution {\n}\n").chars() {
        let spellings: &[&str] = match character {
            '\n' => &["\n", "\n", ";", "\n\n\n", " # C\n", "\n# C\n", "\n\n  # C\n\n"],
            '{' => &["{", "{", "\n{", "{ # C\n", " # C\n # C\n{"],
            '}' => &["}", "\n}", " # C\n}"],
            // Uneven spaces in a maze may be meant as its floor, so they are refused.
            ' ' if !text.contains("maze") => &[" ", " ", "  ", "\t"],
            _ => &[&character.to_string()],
        };
        let spelling = spellings[rng.usize(..spellings.len())];
        for (index, part) in spelling.split("# C").enumerate() {
            if index > 0 {
                untidy += &format!("# note {comments} {{\"");
                comments += 1;
            }
            untidy += part;
        }
    }
    (untidy, comments)
}

proptest! {
    #![proptest_config(crate::testing::seeded(500))]

    #[test]
    fn formatting_keeps_comments_and_models_and_is_idempotent(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let (text, comments) = untidy(&if rng.u8(..8) == 0 { samples::study(rng) } else { samples::any(rng) }, rng);
        let formatted = format(&text).unwrap_or_else(|errors| panic!("{errors:?} in\n{text}"));
        let kept: Vec<_> = formatted.lines().filter_map(|line| Some(line.split_once("# note ")?.1.to_string())).collect();
        prop_assert_eq!(kept, (0..comments).map(|number| format!("{number} {{\"")).collect::<Vec<_>>());
        // Equal models have equal answers.
        let [before, after] = [&text, &formatted].map(|text| samples::document(text).puzzles.remove(0).model);
        prop_assert!(before.is_some() && before == after);
        prop_assert_eq!(&format(&formatted).unwrap(), &formatted, "{}", text);
    }

    #[test]
    fn a_mangled_file_is_formatted_or_refused_for_its_syntax(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let text = samples::mangled(&samples::any(rng), rng);
        match format(&text) {
            Ok(formatted) => prop_assert_eq!(&format(&formatted).unwrap(), &formatted, "{}", text),
            Err(refusal) => prop_assert!(matches!(refusal, Refusal::Syntax(_)), "{}", text),
        }
    }
}
