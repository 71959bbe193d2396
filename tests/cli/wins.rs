//! Composed draughts problems.

use serde_json::json;

use crate::sandbox::{PROJECT, Sandbox};

fn problem(rules: &str, fen: &str, rest: &str) -> String {
    format!("checkers p {{ rules {rules}; fen \"{fen}\"; goal win{rest} }}\n")
}

#[test]
fn a_fen_is_read_however_it_is_written() {
    for fen in [
        "W:W24,25,32:B9,18,20",
        "W:B9,18,20:W24-25,32.",
        " w : W 24, 25, 32 : B 09, 18, 20 ",
        "W:Wg3,b2,g1:Bb6,d4,h4",
    ] {
        let run = Sandbox::of(problem("english", fen, "")).run("solve --format json").exits(0);
        assert_eq!(run.records("result")[0]["solution"], json!(["25-21", "20x27", "32x5"]), "{fen}");
    }
}

#[test]
fn mistakes_in_a_position_are_pointed_at() {
    let fens = ["W:W33,5:B1-99999999999", "W:W20-24,22:B9", "W:W2:B9", "W:W20:B", "W:W20;B9", "W:W20:W9"];
    let mirrored = "checkers m { rules english; goal win; board { b.......; ........; ........; ........; ........; ........; ........; .w...... } }\n";
    let text: String = (0..)
        .zip(fens)
        .map(|(number, fen)| problem("english", fen, "").replace(" p ", &format!(" p{number} ")))
        .collect();
    insta::assert_snapshot!(Sandbox::of(text + mirrored).run("validate").stderr);
}

#[test]
fn an_illegal_step_names_its_rule() {
    for (rules, fen, step, reason) in [
        ("international", "W:W28,45:B23", "45-40", "a capture is compulsory: 28x19"),
        (
            "international",
            "W:W28,45:B23,14,40",
            "45x34",
            "the capture of most pieces, here 2, is compulsory: 28x10",
        ),
        ("english", "W:W22:B18,11", "22x15", "a capture must be finished: 22x8"),
        ("english", "W:W22:B1", "22-26", "a man moves only forward"),
        ("english", "W:WK22:B1", "22-15", "a king moves one square at a time"),
        ("english", "W:W22:B1", "1-5", "White has no piece on 1"),
        ("english", "W:W22:B18", "22x15 18-23", "the game is over"),
        ("english", "W:W31:B26,27,18,19", "31x15", "ambiguous, and could be 31x22x15 or 31x24x15"),
    ] {
        let all = Sandbox::of(problem(rules, fen, &format!("; expect solution {step}")))
            .run("validate --format short")
            .exits(1)
            .stderr;
        assert!(all.contains(reason), "{all}");
    }
}

#[test]
fn an_expected_line_may_stop_early_but_not_dawdle() {
    let with = |line: &str| {
        Sandbox::of(problem("english", "W:W16,18,26,27:B1,7,11,15", &format!("; expect solution {line}")))
            .run("solve --format json --deny-warnings")
    };
    for line in ["26-22", "1.26-22 1... 11:20 2. 18x11x2", "d2-c3 f6xh4"] {
        with(line).exits(0);
    }
    assert_eq!(
        with("26-22 11x20 18x2 1-5 22-18").exits(1).fields("diagnostic", "message")[0],
        "step 5, `22-18`, is not a quickest win: `2-6` wins in 3 moves"
    );
}

#[test]
fn a_cook_is_shown_with_its_line() {
    let shipped = std::fs::read_to_string(format!("{PROJECT}/puzzles/wins.puz")).unwrap();
    let sandbox = Sandbox::of(shipped.replace("expect count 2", "expect unique\n    expect no-cook in 4"));
    insta::assert_snapshot!(
        sandbox.run("solve --only cooked --only give-one-take-three --all --steps").transcript()
    );
}

#[test]
fn what_is_not_won_is_unsolvable_only_with_a_proof() {
    for (fen, rest, status, words) in [
        ("W:WK32:BK1", " in 4", 0, "unsolvable: there is no win within 4 moves"),
        ("W:W29:BK22", "", 0, "unsolvable: the side to move loses by force"),
        ("W:W29:BK18", "", 0, "unsolvable: it is a draw"),
        ("B:W21-32:B1-12", "", 3, "gave up: no win within"),
    ] {
        let command = if status == 3 { "solve --timeout 0.5" } else { "solve" };
        let run = Sandbox::of(problem("english", fen, rest)).run_simulated(command).exits(status);
        assert!(run.stdout.contains(words), "{}", run.stdout);
    }
}
