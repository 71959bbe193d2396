//! `goal gain`, and `import pdn --shots`, which makes such puzzles from games.

use crate::sandbox::Sandbox;

/// The Haarlem shot, missed in the first game and played in the second, against a weaker defence. The third has no
/// shot.
const GAMES: &str = r#"[White "A"] [Black "B"] [Event "Club night"] [GameType "20"]
1. 32-28 18-23 2. 37-32 12-18 1-1

[GameType "20"]
1. 32-28 18-23 2. 37-32 23-29 3. 34x23 17-22 4. 28x17 19x26 0-2

[GameType "20"]
1. 31-26 20-25 *
"#;

#[test]
fn a_shot_appears_once_and_its_puzzle_holds() {
    let sandbox = Sandbox::new();
    let run = sandbox.feed("import pdn --shots -", GAMES).exits(0);
    insta::assert_snapshot!(run.transcript());
    sandbox.write("a.puz", &run.stdout);
    sandbox.run("solve --deny-warnings").exits(0);
    sandbox.run("fmt --check").exits(0);
    let pdn = sandbox.run("export pdn").exits(0).stdout;
    assert!(sandbox.feed("import pdn -", pdn).exits(0).stdout.contains("goal gain 1 in 4"));
}

#[test]
fn a_shot_that_is_too_long_is_not_found() {
    let first_game = GAMES.split("\n\n").next().unwrap();
    let run = Sandbox::new().feed("import pdn --shots --within 3 -", first_game);
    insta::assert_snapshot!(run.transcript());
}

#[test]
fn a_gain_counts_kings_and_waits_for_the_last_capture() {
    let cost = |rules: &str, fen: &str, goal: &str| {
        let text = format!(r#"checkers p {{ rules {rules}; fen "{fen}"; goal gain {goal} }}"#);
        Sandbox::of(text).run("solve --format json").exits(0).records("result")[0]["cost"].as_u64()
    };
    assert_eq!(cost("english", "W:W5:B4", "1 in 1"), Some(1));
    assert_eq!(cost("english", "W:W5:B4", "2 in 1"), None);
    assert_eq!(cost("russian", "W:W5:B4", "2 in 1"), Some(1));
    // 22x15 takes a man, but 10x19 takes one back.
    assert_eq!(cost("english", "W:W22,32:B6,8,10,11,18", "1 in 1"), None);
}
