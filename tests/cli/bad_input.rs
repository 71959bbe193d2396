//! Files that are not what they should be.

use crate::sandbox::Sandbox;

const PUZZLE: &str = "sequence é {\n    strands { AB BA }\n    expect cost 3\n}\n";

fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(unit).collect()
}

#[test]
fn every_supported_way_of_saving_gives_the_same_answer() {
    let marked = format!("\u{feff}{PUZZLE}");
    let expected = Sandbox::of(PUZZLE).run("solve").exits(0).stdout;
    for bytes in [
        marked.clone().into_bytes(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        PUZZLE.replace('\n', "\r\n").into(),
        PUZZLE.replace('\n', "\r").into(),
        PUZZLE.replace(' ', "\u{a0}").into(),
        PUZZLE.trim_end().replace(' ', "\t").into(),
    ] {
        assert_eq!(Sandbox::of(bytes).run("solve").stdout, expected);
    }
}

#[test]
fn other_encodings_get_one_diagnostic_that_names_the_cause() {
    let utf32: Vec<u8> = PUZZLE.chars().flat_map(|c| (c as u32).to_le_bytes()).collect();
    let junk: Vec<u8> = std::iter::repeat_with({
        let mut rng = fastrand::Rng::with_seed(1);
        move || rng.u8(..)
    })
    .take(100_000)
    .collect();
    for (bytes, cause) in [
        (&b"# one\n# caf\xe9\n"[..], "a.puz:2:6: error[bad-encoding]: this file is not UTF-8"),
        (&utf16(PUZZLE, u16::to_le_bytes), "UTF-16 without a byte-order mark"),
        (&utf32, "UTF-32"),
        (&junk, "binary data"),
        (b"\x12\x34ACROSS&DOWN\0", "crossword"),
    ] {
        let run = Sandbox::of(bytes).run("validate --format short").exits(1);
        assert!(run.stderr.contains(cause) && run.stderr.ends_with(": 1 error\n"), "{}", run.stderr);
    }
}

#[test]
fn monstrous_files_get_a_short_report() {
    let unclosed: String = (0..20_000).map(|number| format!("graph g{number} {{\n")).collect();
    for (text, wanted) in [
        ("{".repeat(1_000_000), "more than 8 deep"),
        (unclosed, "and 19900 more diagnostics"),
        (format!("sequence s {{ strands {{ {} }} }}", "A".repeat(4 << 20)), "the most is 255"),
        (format!("sequence s {{ {} }}", "oops; ".repeat(100_000)), "more diagnostics"),
        (format!("sequence s {{ strands {{ A }}; expect cost {} }}", "9".repeat(400)), "too large"),
    ] {
        let run = Sandbox::of(text).run("validate").exits(1);
        assert!(run.stderr.contains(wanted), "{wanted}");
        assert!(
            run.stderr.lines().count() < 1000 && run.stderr.lines().all(|line| line.len() < 400),
            "{wanted}"
        );
    }
}

#[test]
fn escapes_in_a_file_never_reach_the_terminal() {
    let text =
        "graph \"\u{1b}[2J\u{9b}\" { edges { \"\u{1b}]0;\" -> b }; from \"\u{1b}]0;\"; to b; expect cost 2 }";
    for format in ["text", "short", "json", "github"] {
        let run = Sandbox::of(text).run(&format!("solve --steps --all --trace --format {format}")).exits(1);
        assert!(run.transcript().contains("[2J"), "{format} does not show the name at all");
        assert!(!run.transcript().contains(['\u{1b}', '\u{9b}']), "{format}");
    }
}
