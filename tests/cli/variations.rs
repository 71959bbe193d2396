//! A composer's variations and tries, and a judge's checks.

use crate::sandbox::Sandbox;

const BREECHES: &str = r#"rules english; fen "W:WK14:BK15,K22"; goal draw"#;
const EITHER_WAY: &str = r#"rules russian; fen "W:Wc5,e3,g5:Ba7,c3,d4,g7"; goal win in 3"#;
const ANNOTATED: &str = "1. c5-b6! (1. g5-h6? d4:f2 (1... d4:b6)) 1... a7:c5 (1... d4:f2 2. g5-h6) 2. g5-h6";

fn puzzle(position: &str, expectations: &str) -> Sandbox {
    Sandbox::of(format!("checkers p {{ {position}; {expectations} }}\n"))
}

/// The code and the message of each diagnostic.
fn faults(position: &str, expectations: &str) -> String {
    let run = puzzle(position, expectations).run("solve --format json");
    let faults = run.fields("diagnostic", "code").into_iter().zip(run.fields("diagnostic", "message"));
    faults.map(|(code, message)| format!("{code}: {message}")).collect()
}

#[test]
fn each_line_is_checked_as_the_main_line_is() {
    let report = [
        "c5-b6 a7:c5 (d4:f2 g5-f6)",
        "c5-b6 a7:c5 (d4:f2 g5-g6)",
        "c5-b6 (g5-h6 d4:f2)",
        "c5-b6 (g5-h6? d4:f2) a7:c5 g5-h6?",
        "c5-b6 a7:c5 (d4:f2 g5-h6?)",
        "(c5-b6)",
        "c5-b6 a7:c5)",
        "c5-b6 (g5-h6?",
    ]
    .map(|line| format!("{line}\n    {}\n", faults(EITHER_WAY, &format!("expect solution {line}"))));
    insta::assert_snapshot!(report.concat());
}

#[test]
fn variations_survive_formatting_and_pdn_and_are_printed() {
    let sandbox = puzzle(EITHER_WAY, &format!("expect solution {ANNOTATED}"));
    sandbox.run("fmt").exits(0);
    assert!(sandbox.read("a.puz").contains(ANNOTATED));
    let pdn = sandbox.run("export pdn").exits(0).stdout;
    assert!(
        sandbox.feed("import pdn -", pdn).exits(0).stdout.contains(&format!("expect solution {ANNOTATED}\n"))
    );
    sandbox.run("render --out . --format booklet").exits(0);
    let booklet = sandbox.read("booklet.html").replace(r#"<span class="whole">"#, "").replace("</span>", "");
    assert!(booklet.contains(&ANNOTATED.replace("...", "…")));
}

#[test]
fn arrival_squares_stand_for_moves() {
    let position = r#"rules english; fen "W:W24,25,32:B9,18,20"; goal win"#;
    for line in ["21 27 5", "21 (27) 5", "21, 5", "21 (27) 5.", "21 5. 0-1", "1. 21! 2. 5"] {
        let run = puzzle(position, &format!("expect solution {line}")).run("solve --format json").exits(0);
        assert_eq!(run.fields("result", "authors_line"), ["1. 25-21! 20x27 2. 32x5"], "{line}");
    }
    let two_can_arrive = r#"rules english; fen "W:W25,26:B1"; goal white wins"#;
    assert!(faults(two_can_arrive, "expect solution 22").starts_with("illegal-step"));
}

#[test]
fn no_dual_covers_the_variations() {
    let position =
        r#"rules russian; fen "W:Wb2,d4,e3,e5,g3:Bc3,f4,g5,g7"; goal win in 5; expect no-dual in 6"#;
    assert_eq!(faults(position, "expect solution g3-h4 c3:a1 h4:h8 f4:d6 d4-c5"), "");
    let found = faults(position, "expect solution g3-h4 c3:a1 (f4:d2 h4:h8 c3:a1 d4-c5) h4:h8 f4:d6 d4-c5");
    assert!(found.starts_with("dual: there is a dual at step 5, after `g3-h4 f4:d2"), "{found}");
}

#[test]
fn a_dual_that_only_reorders_the_moves_is_an_inversion() {
    let position = r#"rules russian; fen "W:W14,15,17,18,24,27,32:B6,13,19"; goal win in 3"#;
    assert_eq!(
        faults(position, "expect solution c5-d6 a5:c3 d4:b2 f4:h2 d6:b8; expect no-dual in 6"),
        "dual: there is a dual at step 3, after `c5-d6 a5:c3`, which is an inversion of the author's moves: \
         besides `d4:b2`, `d6:b8` wins too, in 3 moves"
    );
}

#[test]
fn a_reply_in_brackets_is_told_from_a_variation() {
    let run = puzzle(EITHER_WAY, "expect solution c5-b6 (a7:c5)").run("validate").exits(1);
    assert!(run.stderr.contains("write this reply without brackets"), "{}", run.stderr);
}

#[test]
fn a_piece_is_idle_only_if_no_line_needs_it() {
    assert_eq!(faults(EITHER_WAY, "expect no-idle; expect last-move"), "");
    assert_eq!(faults(BREECHES, "expect solution 14-18 15-10 (22-26 18x11) 18x25; expect no-idle"), "");
    assert_eq!(
        faults(&EITHER_WAY.replace("g5:", "g5,h2:"), "expect no-idle"),
        "idle-piece: White's man on h2 is idle: the solution is sound without it"
    );
}

#[test]
fn a_last_move_must_not_have_passed_over_a_capture() {
    let has_one = |fen: &str| {
        puzzle(&format!(r#"rules english; fen "{fen}"; goal draw"#), "expect last-move")
            .run("validate")
            .status
            == 0
    };
    // The man on 5 can only have come from 1, where it would have had to take the man on 6.
    assert_eq!([has_one("W:W10:B5"), has_one("W:W6:B5")], [true, false]);
}
