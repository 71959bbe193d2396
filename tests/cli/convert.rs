//! `puz import` and `puz export`

use crate::sandbox::{PROJECT, Sandbox};

const BOARDS: &str =
    "1 1 1 1 3 2 3 2 3 1 3 2 2 3 1 2 2 2 3 1 2 1 3 3\n1 1 1 1 1 1 1 1 2 2 2 2 2 2 2 2 3 3 3 3 3 3 3 3\n0\n";

const PROBLEMS: &str = r#"[Event "Café à deux"]
[Author "A \"quoted\" name"]
[Date "????.??.??"]
[Site "C:\games\"]
[Setup "1"]
[FEN "W:W32,25,24:B20,18,9."]
{Give one.} 1. 25-21! (1. 24-19 {too slow} (1. 32-28 1-0)) 20-27
2. 32:23:14:05 0-1[Event "Café à deux"]
[Result "1-0"]
[SetUp "1"]
[FEN "B:W18:B1,K32"]
1. ... 1- 6 18-14 1-0

[Event "A draw"]
[FEN "W:WK32:BK1"]
1. 32-27 1/2-1/2

[Event "A loss"] [Result "1-0"] [FEN "W:W29:BK22"]
[Event "A whole game"]
1. 11-15 23-19 *

[Event "Upside down"]
[FEN "W:W2:B9"] *

[Event "A misprint"]
[FEN "W:W24,25,32:B9,18,20"]
1. 25-21 9-13 *

[FEN "W:W24:B9"]
1. 24-19 {never closed
[GameType "30"]
[FEN "W:W24:B9"] *

[Event "Ten by ten"]
[GameType "20,W,10,10,N2,0"]
[FEN "W:W28:B23"]
1. 28x19 1-0
"#;

/// Imports, and checks that the result is valid and formatted.
pub fn import(sandbox: &Sandbox, arguments: &str) -> crate::sandbox::Run {
    let run = sandbox.run(&format!("import {arguments}")).exits(0);
    sandbox.write("a.puz", &run.stdout);
    sandbox.run("validate a.puz --deny-warnings").exits(0);
    sandbox.run("fmt --check a.puz").exits(0);
    run
}

#[test]
fn a_judges_input_goes_there_and_back() {
    for (format, input) in [("judge-rotation", BOARDS), ("judge-sequence", "2\n2\nACGT\nATGC\n1\nC\n")] {
        let sandbox = Sandbox::new().with("in", input);
        import(&sandbox, &format!("{format} in"));
        assert_eq!(sandbox.run(&format!("export {format} a.puz")).exits(0).stdout, input);
    }
}

#[test]
fn every_format_is_read_in_the_encoding_that_is_named() {
    let record = "[Event \"Задача\"]\n[FEN \"W:W25:B22\"]";
    for (format, text) in [
        ("pdn --rules english", record),
        ("dimacs", "c Задача\na 1 2 3"),
        ("judge-rotation", BOARDS),
        ("judge-sequence", "1\n1\nA\n"),
    ] {
        let expected = import(&Sandbox::new().with("in", text), &format!("{format} in")).transcript();
        for (label, bytes) in [
            ("cp1251", encoding_rs::WINDOWS_1251.encode(text).0.into_owned()),
            ("KOI8-R", encoding_rs::KOI8_R.encode(text).0.into_owned()),
            ("utf-16be", text.encode_utf16().flat_map(u16::to_be_bytes).collect()),
            ("koi8-r", format!("\u{feff}{text}").into_bytes()),
        ] {
            let run = Sandbox::new().with("in", bytes).run(&format!("import {format} in --encoding {label}"));
            assert_eq!(run.transcript(), expected, "{label}");
        }
    }
}

#[test]
fn no_encoding_is_guessed() {
    for (bytes, place) in [
        (&b"a 1 2 3\nc caf\xe9"[..], "<stdin>:2:6"),
        (b"c \xc3\xa9 \xff\na 1 2 3", "<stdin>:1:5"),
        (b"\xef\xbb\xbfc \xc3\xa9 \xff\na 1 2 3", "<stdin>:1:5"),
    ] {
        for format in ["dimacs", "pdn", "ksolve", "judge-rotation", "judge-sequence"] {
            let run = Sandbox::new().feed(&format!("import {format} -"), bytes).exits(1);
            assert!(
                run.stdout.is_empty() && run.stderr.contains(place) && run.stderr.contains("--encoding"),
                "{}",
                run.stderr
            );
        }
    }
}

#[test]
fn a_named_encoding_must_exist_and_fit() {
    for (label, bytes, status, message) in [
        ("klingon", &b"a 1 2 3"[..], 2, "unknown encoding"),
        ("iso-2022-kr", b"a 1 2 3", 2, "unknown encoding"),
        ("utf-8", b"a 1 2 3\nc \xef\xbf\xbd\xe9", 1, ":2:4: error[bad-encoding]: this file is not UTF-8"),
        ("shift_jis", b"c \x82\xa0\x82\na 1 2 3", 1, ":1:4: error[bad-encoding]: this file is not Shift_JIS"),
        ("utf-16le", b"c\0 \0\x3d\xd8a\0", 1, ":1:3: error[bad-encoding]: this UTF-16 file has half"),
    ] {
        let command = format!("import dimacs - --format short --encoding {label}");
        let run = Sandbox::new().feed(&command, bytes).exits(status);
        assert!(run.stdout.is_empty() && run.stderr.contains(message), "{}", run.stderr);
    }
}

#[test]
fn a_malformed_case_imports_nothing() {
    let run = Sandbox::new().feed("import judge-rotation -", BOARDS.replace("3 3 3\n", "3\n")).exits(1);
    assert!(run.stdout.is_empty() && run.stderr.contains("<stdin>:2:1"), "{}", run.stderr);
}

#[test]
fn export_keeps_the_judges_rules() {
    let board =
        |name: &str, tiles: &str, rest: &str| format!("rotation {name} {{ board {{ {tiles} }}; {rest} }}\n");
    let rotations = [
        board("fair", "111111112222222233333333", ""),
        board("unfair", "111111111222222233333333", ""),
        board("letters", "aaaaaaaa2222222233333333", ""),
        board("own-goal", "111111112222222233333333", "goal same 1 2"),
    ];
    let sequences = "sequence long { strands { ACGTAC } }\nsequence many { strands { A A A A A A A A A } }\n\
                     sequence rna { strands { ACGU } }\nsequence blank { strands { \"\" } }\n";
    let sandbox = Sandbox::of(rotations.concat()).with("b.puz", sequences);
    let refusals = ["judge-rotation a.puz", "judge-sequence b.puz", "pdn a.puz --only fair"]
        .map(|arguments| sandbox.run(&format!("export {arguments} --format short")).transcript());
    insta::assert_snapshot!(refusals.join("\n\n"));
    sandbox.run("export judge-rotation a.puz --only fair").exits(0);
    let reordered = board("p", "111111112222222233333333", "goal same 7 8 9 13 18 17 16 12");
    sandbox.feed("export judge-rotation -", reordered).exits(0);
}

#[test]
fn pdn_is_read_as_real_files_have_it() {
    let latin_1: Vec<u8> = PROBLEMS.replace('\n', "\r\n").chars().map(|character| character as u8).collect();
    let sandbox = Sandbox::new().with("old.pdn", latin_1).with("new.pdn", PROBLEMS);
    let run = import(&sandbox, "pdn old.pdn --encoding latin1 --rules english --within 9 --format short");
    insta::assert_snapshot!(run.transcript());
    assert_eq!(import(&sandbox, "pdn new.pdn --rules english --within 9").stdout, run.stdout);
    sandbox.run("import pdn new.pdn --rules english --deny-warnings").exits(1);
}

#[test]
fn a_record_without_moves_takes_none_of_the_next_ones_tags() {
    let text =
        "[FEN \"W:W25:B22\"]\n\n[Site \"One\"]\n\n[Event \"Two\"]\n[GameType \"20\"]\n[FEN \"W:W32:B28\"]\n";
    for line_end in ["\n", "\r\n", "\r"] {
        let sandbox = Sandbox::new().with("in", text.replace('\n', line_end));
        let puzzles = import(&sandbox, "pdn in --rules english").stdout;
        let (first, second) = puzzles.split_once("checkers two").unwrap();
        assert!(first.contains("Site: One") && first.contains("rules english"), "{puzzles}");
        assert!(second.contains("rules international") && second.contains("W32"), "{puzzles}");
    }
}

#[test]
fn an_unclear_result_is_not_taken_for_a_win() {
    for (tag, ending, kept) in [("0-1", "1/2-1/2", "1/2-1/2"), ("Draw", "*", "Draw"), ("*", "0-0", "0-0")] {
        let record = format!("[FEN \"W:W25:B22\"]\n[Result \"{tag}\"]\n1. 25x18 {ending}\n");
        let run = import(&Sandbox::new().with("in", record), "pdn in --rules english");
        assert!(run.stderr.contains("warning[skipped-input]"), "{}", run.stderr);
        assert!(run.stdout.contains(kept) && !run.stdout.contains("expect"), "{}", run.stdout);
    }
}

#[test]
fn a_stipulation_that_within_overrides_stays_as_a_comment() {
    let sandbox = Sandbox::new().with("in", "[FEN \"W:W25:B22\"]\n[Stipulation \"Win in 2\"]\n*");
    let puzzle = import(&sandbox, "pdn in --rules english --within 8").stdout;
    assert!(puzzle.contains("goal win in 8") && puzzle.contains("# [Stipulation \"Win in 2\"]"), "{puzzle}");
}

#[test]
fn pdn_needs_its_rules() {
    let run = Sandbox::new().feed("import pdn -", "[FEN \"W:W24:B9\"]").exits(2);
    assert!(run.stderr.contains("--rules english"), "{}", run.stderr);
}

#[test]
fn pdn_is_written_with_full_paths_and_read_back() {
    let problem = r#"checkers two-ways {
    title "Two \"ways\""
    author "Anonymous"
    note "Site: Here"
    note "Both {captures} end on 18."
    rules english
    fen "B:W6,7,14,15:B2"
    goal win in 9
    expect solution 2x11x18
}
"#;
    let sandbox = Sandbox::of(problem);
    let exported = sandbox.run("export pdn a.puz").exits(0).stdout;
    insta::assert_snapshot!(exported);
    sandbox.write("a.pdn", exported);
    // Nothing tells a note from an opening comment that gives the key away.
    let without_note = problem.replace("    note \"Both {captures} end on 18.\"\n", "");
    let with_comment = without_note.replace("    expect", "    # {Both (captures) end on 18.}\n    expect");
    assert_eq!(import(&sandbox, "pdn a.pdn").stdout, with_comment);
}

#[test]
fn export_searches_only_when_asked() {
    let sandbox = Sandbox::of("checkers p { rules english; fen \"W:W24,25,32:B9,18,20\"; goal win }");
    assert!(sandbox.run("export pdn").exits(0).stdout.ends_with("\n\n*\n"));
    assert!(sandbox.run("export pdn --solve").exits(0).stdout.ends_with("1. 25-21 20x27 2. 32x5 *\n"));
    sandbox.run(&format!("export pdn {PROJECT}/puzzles/wins.puz --solve")).exits(0);
}

#[test]
fn dimacs_becomes_a_graph() {
    let arcs = "c A ferry.\r\na 1 2 7\na 1 2 5\n\na 2 03 1\na 3 1 1";
    let sandbox = Sandbox::new().with("bare.gr", arcs).with("full.gr", format!("p sp 4 4\n{arcs}"));
    for (arguments, answer) in [
        ("bare.gr", "bare  cost 6  1 2 3"),
        ("full.gr --from 2 --to 1", "full  cost 2  2 3 1"),
        ("full.gr", "full  unsolvable"),
    ] {
        assert!(import(&sandbox, &format!("dimacs {arguments}")).stdout.starts_with("# A ferry.\n"));
        let solved = sandbox.run("solve a.puz").stdout;
        assert!(solved.contains(answer), "{solved}");
    }
    sandbox.run("import dimacs full.gr --to 5").exits(2);
}

#[test]
fn every_bad_line_of_dimacs_is_named() {
    let text =
        "p sp 3 9\na 1 2\na 1 4 1\na 1 2 -5\na 1 2 1,5\na x 2 1\ne 1 2\np sp 3 9\na 1 2 9999999999999\n";
    insta::assert_snapshot!(Sandbox::new().feed("import dimacs - --format short", text).transcript());
}

#[test]
fn hostile_files_end_in_a_diagnostic() {
    let fen = "[FEN \"W:W24:B9\"]\n";
    let floods = ["(", "{", "[A \"", "1-", "9", "{\n[", "[A \"\"]", "{\n[A \"\"]", "/FEN \"", "{[%"]
        .map(|piece| fen.to_string() + &piece.repeat(100_000));
    for text in floods.into_iter().chain(["\0\u{1}".into(), String::new()]) {
        let sandbox = Sandbox::new().with("in", &text);
        for format in ["pdn --rules english", "dimacs", "judge-rotation", "judge-sequence"] {
            let run = sandbox.run(&format!("import {format} in"));
            let is_read = format.starts_with("pdn") && text.starts_with(fen);
            assert_eq!(run.status, i32::from(!is_read), "{format}: {}", run.stderr);
        }
    }
}
