//! `puz mark`

use crate::sandbox::{Sandbox, hard_loopover};

const MAP: &str = "graph g { edges { a -> b; b -> c; a -> c: 3 }; from a; to c }\n";
const ANSWERS: &str = "Ana\ta -> b -> c\nBo\ta, c\n\na b\nCy\x1b\ta d\n";

#[test]
fn each_attempt_gets_its_verdict_and_none_fails_the_run() {
    insta::assert_snapshot!(Sandbox::of(MAP).feed("mark a.puz", ANSWERS).exits(0).transcript());
}

#[test]
fn a_spreadsheets_unicode_text_is_read_too() {
    let saved = format!("\u{feff}{}", ANSWERS.replace('\n', "\r\n"));
    let sandbox =
        Sandbox::of(MAP).with("b.txt", Vec::from_iter(saved.encode_utf16().flat_map(u16::to_le_bytes)));
    let run = sandbox.run("mark a.puz b.txt --format json").exits(0);
    assert_eq!(run.fields("mark", "verdict"), ["cheapest", "dearer", "unfinished", "illegal"]);
    assert!(run.records("mark")[1]["label"] == "Bo" && run.records("mark")[2]["label"].is_null());
}

#[test]
fn marking_needs_one_sound_puzzle_and_an_attempt() {
    let sandbox = Sandbox::of(format!("{MAP}sequence s {{ strands {{ AB BA }} }}"));
    assert!(sandbox.feed("mark a.puz", "ABA").exits(2).stderr.contains("`g` or `s`"));
    assert!(sandbox.feed("mark a.puz --only s", "ABA").exits(0).stdout.contains("cheapest"));
    sandbox.feed("mark a.puz --only s", "\n").exits(2);
    sandbox.feed("mark -", MAP).exits(2);
    Sandbox::of("graph g { }").feed("mark a.puz", "a").exits(1);
}

#[test]
fn a_solution_that_no_search_can_judge_is_undecided() {
    let sandbox = Sandbox::of(hard_loopover());
    let found =
        sandbox.run_simulated("solve --any --timeout 2 --format json").exits(3).records("result").remove(0);
    sandbox.write("attempts", format!("{}\nR0\n", found["best"]["solution"]));
    let run = sandbox.run_simulated("mark a.puz attempts --timeout 0.2 --format json").exits(3);
    assert_eq!(run.fields("mark", "verdict"), ["undecided", "unfinished"]);
}

#[test]
fn a_forms_export_is_marked_by_its_columns_in_any_encoding() {
    let form = "Timestamp;Name;Q1;Q2\r\n9:14;Zoë;\"a; b; c\";a b c\r\n9:15;Bo;a c;a\r\n";
    let sandbox = Sandbox::of(MAP).with("form.csv", encoding_rs::WINDOWS_1252.encode(form).0);
    let run = sandbox.run("mark a.puz form.csv").exits(1);
    assert!(run.stderr.contains("form.csv:2:8") && run.stderr.contains("--encoding"), "{}", run.stderr);
    let run = sandbox.run("mark a.puz form.csv --encoding latin1").exits(2);
    assert!(run.stdout.is_empty() && run.stderr.contains("3 (`Q1`) or 4 (`Q2`)"), "{}", run.stderr);
    insta::assert_snapshot!(
        sandbox.run("mark a.puz form.csv --encoding latin1 --answer-column q1").exits(0).transcript()
    );
}

/// No search can decide in time who wins after any of the first three attempts.
#[test]
fn hard_attempts_at_a_game_do_not_keep_an_easy_one_from_its_mark() {
    let sandbox = Sandbox::of(
        r#"checkers p { rules international; fen "W:W11,18,22,27,28,29,36,45,46:B6,9,13,17,20,24,26,38,39"; goal win }"#,
    );
    let key = sandbox.run("solve --format json").records("result")[0]["solution"][0].clone();
    sandbox.write("attempts", format!("18-12\n11-7\n29-23\n{key}\n"));
    let run = sandbox.run_simulated("mark a.puz attempts --timeout 3 --format json").exits(3);
    let verdicts = run.fields("mark", "verdict");
    assert!(verdicts[3] == "cheapest" && !verdicts.contains(&"dearer".into()), "{}", run.stdout);
}
