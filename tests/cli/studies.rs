//! Draughts studies. A test expects an exact line only where the moves are forced, because otherwise the line may
//! depend on which endgame tables are installed.

use serde_json::{Value, json};

use crate::sandbox::{PROJECT, Run, Sandbox};

/// White wins, by 16-19 alone. After 26-22, both 19-15 and 19-23 do.
pub const THE_MOVE: &str = "W:WK16:BK26";
/// White draws, by 14-18 alone.
pub const BREECHES: &str = "W:WK14:BK15,K22";
/// Black has two moves, and loses.
pub const CORNERED: &str = "B:WK19,K23:BK32";
/// Five moves win, of which 19-24 is the quickest.
const TWO_KINGS: &str = "W:WK19,K23:BK32";
/// White wins by 23-18. 19-24 keeps the win, but Black can then force this position again.
const WAITING: &str = "W:WK19,K23:BK11,20";

/// A puzzle `p` under English rules. `rest` is its goal, and any statements after that.
pub fn study(fen: &str, rest: &str) -> String {
    format!("checkers p {{ rules english; fen \"{fen}\"; goal {rest} }}\n")
}

fn international(fen: &str, rest: &str) -> String {
    study(fen, rest).replace("english", "international")
}

fn solve(text: &str, options: &str) -> Run {
    Sandbox::of(text).run(&format!("solve --format json {options}"))
}

fn result(text: &str, options: &str) -> Value {
    solve(text, options).exits(0).records("result").remove(0)
}

/// Solves a puzzle that has exactly one error, and returns "code: message" and the help.
#[track_caller]
fn error(text: &str) -> (String, String) {
    let run = solve(text, "").exits(1);
    let [codes, messages, helps] = ["code", "message", "help"].map(|field| run.fields("diagnostic", field));
    assert_eq!(codes.len(), 1, "{}", run.stdout);
    (format!("{}: {}", codes[0], messages[0]), helps[0].clone())
}

#[test]
fn a_study_is_solved_if_its_goal_is_the_outcome() {
    for (fen, outcome, truth) in [
        (THE_MOVE, "white", "White wins"),
        (BREECHES, "draw", "it is a draw"),
        (CORNERED, "white", "White wins"),
        ("W:W29:BK22", "black", "Black wins"),
    ] {
        for goal in ["white wins", "black wins", "draw"] {
            let run = solve(&study(fen, goal), "").exits(0);
            let (result, is_true) = (&run.records("result")[0], goal.starts_with(outcome));
            assert_eq!(result["status"], if is_true { "solved" } else { "unsolvable" }, "{fen} {goal}");
            assert_eq!(result["outcome"], outcome);
            assert_eq!((result.get("cost"), result.get("solution").is_some()), (None, is_true));
            let warnings = run.fields("diagnostic", "message");
            assert_eq!(warnings.len(), usize::from(!is_true));
            assert!(warnings.iter().all(|warning| warning.contains(truth)), "{warnings:?}");
        }
    }
}

#[test]
fn a_problem_has_an_outcome_too() {
    assert_eq!(result(&study(THE_MOVE, "win"), "")["outcome"], "white");
    assert_eq!(result(&study("W:W29:BK22", "win; expect unsolvable"), "")["outcome"], "black");
}

#[test]
fn a_study_that_gives_up_has_no_bound() {
    let run = Sandbox::of(study("B:W21-32:B1-12", "draw"))
        .run_simulated("solve --format json --timeout 0.3")
        .exits(3);
    let result = &run.records("result")[0];
    assert_eq!((&result["status"], &result["limit"]), (&json!("gave-up"), &json!("timeout")));
    assert!(["cost", "lower_bound", "outcome"].iter().all(|field| result.get(field).is_none()), "{result}");
    assert!(run.fields("diagnostic", "message")[0].ends_with("the outcome is not known"), "{}", run.stdout);
}

#[test]
fn the_first_moves_that_keep_the_outcome_are_counted_and_listed() {
    for (fen, goal, keys) in [
        (THE_MOVE, "white wins", "16-19"),
        (TWO_KINGS, "white wins", "19-15 19-16 19-24 23-18 23-26"),
        ("W:WK23:BK32", "draw", "23-18 23-19"),
        (CORNERED, "white wins", "32-27 32-28"),
    ] {
        let result = result(&study(fen, goal), "--all");
        let lines = result["solutions"].as_array().unwrap();
        let mut listed = Vec::from_iter(lines.iter().map(|line| line[0].as_str().unwrap()));
        listed.sort();
        assert_eq!((listed.join(" "), &result["count"]), (keys.into(), &json!(listed.len())));
        assert_eq!(lines[0], result["solution"]);
    }
    let (message, help) = error(&study(TWO_KINGS, "white wins; expect solution 23-26; expect unique"));
    assert_eq!(message, "wrong-count: 5 first moves keep the outcome, not 1");
    assert!(help.starts_with("besides the key, `23-26`, there is `"), "{help}");
}

#[test]
fn a_game_that_is_over_has_one_solution_of_no_steps() {
    let result = result(&study("W:W29:B22,25", "black wins; expect solution { }; expect unique"), "");
    assert_eq!((&result["solution"], &result["count"]), (&json!([]), &json!(1)));
}

#[test]
fn the_authors_line_need_only_keep_the_outcome() {
    for (fen, goal, line) in [
        (TWO_KINGS, "white wins", "19-15 32-28 15-19 28-32"),
        (CORNERED, "white wins", "32-27 23x32"),
        // The other side may err.
        ("W:WK23:BK32", "draw", "23-19 32-28 19-15 28-24 15-10 24-19"),
    ] {
        solve(&study(fen, &format!("{goal}; expect solution {line}")), "--deny-warnings").exits(0);
    }
    let (message, _) = error(&study(TWO_KINGS, "win; expect solution 19-15"));
    assert!(message.starts_with("not-cheapest"), "{message}");
}

#[test]
fn the_move_that_spoils_a_line_is_shown_with_its_refutation() {
    for (fen, rest, spoiled, refutation) in [
        (THE_MOVE, "white wins; expect solution 16-11", "step 1, `16-11`, spoils the win", "26-"),
        (THE_MOVE, "white wins; expect solution 16-19 26-22 19-16 22-18 16-12", "step 3, `19-16`,", "22-"),
        (CORNERED, "white wins; expect solution 32-28 19-24", "step 2, `19-24`, spoils the win", "28x"),
        (
            BREECHES,
            "draw; expect solution 14-17",
            "step 1, `14-17`, spoils the draw: after it, Black wins",
            "22x13`",
        ),
    ] {
        let (message, help) = error(&study(fen, rest));
        assert!(message.starts_with(&format!("spoiled-solution: {spoiled}")), "{message}");
        assert!(help.starts_with(&format!("the refutation is `{refutation}")), "{help}");
    }
}

#[test]
fn a_false_claim_answers_the_authors_key() {
    let (message, _) = error(&study(CORNERED, "draw; expect solution 32-27"));
    assert_eq!(
        message,
        "no-solution: this puzzle is unsolvable: White wins, and `32-27` is answered by `23x32`"
    );
    solve(&study(CORNERED, "draw; expect unsolvable"), "--deny-warnings").exits(0);
    let (message, _) = error(&study(BREECHES, "draw; expect unsolvable"));
    assert_eq!(message, "solvable: this study is correct: it is a draw");
}

#[test]
fn the_authors_first_move_is_the_key_and_the_other_the_cook() {
    let fork = "W:WK19:BK22";
    for (key, cook) in [("19-15", "19-23"), ("19-23", "19-15")] {
        for (goal, limit, what, length) in [
            ("white wins", "", "study", ""),
            ("white wins", " in 9", "study", ", in 4 moves"),
            ("win", "", "problem", ""),
            ("win", " in 9", "problem", ", in 4 moves"),
        ] {
            let (message, help) =
                error(&study(fork, &format!("{goal}; expect solution {key}; expect no-cook{limit}")));
            assert_eq!(
                message,
                format!("cooked: this {what} is cooked: besides `{key}`, `{cook}` wins too{length}")
            );
            assert!(help.starts_with(&format!("its line is `{cook} ")), "{help}");
        }
    }
    solve(&study(fork, "white wins; expect solution 19-15; expect no-cook in 3"), "").exits(0);
    let (message, _) = error(&study("W:WK23:BK32", "draw; expect solution 23-19; expect no-cook"));
    assert_eq!(message, "cooked: this study is cooked: besides `23-19`, `23-18` draws too");
}

#[test]
fn a_dual_is_sought_along_the_authors_line_or_else_the_main_line() {
    for (rest, intended, other) in [
        ("white wins; expect no-dual", "19-15", "19-23"),
        ("white wins; expect solution 16-19 26-22 19-23; expect no-dual", "19-23", "19-15"),
        ("win; expect solution 16-19 26-22 19-23; expect no-dual", "19-23", "19-15"),
        ("win; expect no-dual in 4", "19-15", "19-23"),
    ] {
        let (message, help) = error(&study(THE_MOVE, &format!("{rest}; expect no-cook")));
        let wanted = format!(
            "dual: there is a dual at step 3, after `16-19 26-22`: besides `{intended}`, `{other}` wins too"
        );
        assert!(message.starts_with(&wanted), "{message}");
        assert!(help.starts_with(&format!("its line from there is `{other} ")), "{help}");
    }
    for rest in ["win; expect no-dual in 3", "white wins; expect solution 16-19 26-22; expect no-dual"] {
        solve(&study(THE_MOVE, rest), "").exits(0);
    }
}

#[test]
fn a_loss_of_time_is_counted_but_is_no_fault() {
    for limit in ["", " in 20"] {
        let rest = format!("white wins; expect solution 23-18; expect count 2; expect no-cook{limit}");
        solve(&study(WAITING, &rest), "").exits(0);
    }
    let rest = "white wins; expect solution 27-23 8-11 23-18; expect no-cook; expect no-dual";
    solve(&study("W:WK19,K27:BK8,20", rest), "").exits(0);
}

#[test]
fn only_the_last_capture_may_land_elsewhere() {
    for goal in ["white wins", "win"] {
        let rest = format!("{goal}; expect solution 46x19; expect count 5; expect no-cook");
        solve(&international("W:WK46:B28", &rest), "").exits(0);
    }
    let rest = "white wins; expect solution 46x14 15-20 14x25; expect no-cook";
    let (message, _) = error(&international("W:WK46:B15,28", rest));
    assert!(message.starts_with("cooked: this study is cooked: besides `46x14`, `46x"), "{message}");
}

#[test]
fn a_misstated_study_is_explained() {
    let goals = [
        "white win",
        "draws",
        "whte wins",
        "white",
        "white draws",
        "red wins",
        "white wins in 5",
        "draw; expect cost 3",
        "draw; expect no-cook in 3",
        "draw; expect solution { }",
        "draw; piece a1",
    ];
    let named = |(number, goal)| study(BREECHES, goal).replace(" p ", &format!(" p{number} "));
    let others = "checkers c { board { ..; w. }; goal draw }\nsequence s { strands { A }; expect no-dual }\n";
    let text: String = (1..).zip(goals).map(named).collect();
    let run = Sandbox::of(text + others).run("validate --format json").exits(1);
    let said = run.fields("diagnostic", "message").into_iter().zip(run.fields("diagnostic", "help"));
    insta::assert_snapshot!(String::from_iter(
        said.map(|(message, help)| format!("{message}\n    {help}\n"))
    ));
}

#[test]
fn text_shows_the_outcome_and_draws_the_line() {
    let text = study("W:W23:B12", "WHITE   Wins");
    let sandbox = Sandbox::of(&text);
    insta::assert_snapshot!(sandbox.run("solve --count --steps").transcript());
    assert!(sandbox.feed("fmt -", &text).exits(0).stdout.contains("\n    goal white wins\n"));
}

#[test]
fn a_snapshot_holds_the_outcome_and_never_the_line() {
    let sandbox = Sandbox::of(study(THE_MOVE, "white wins; expect unique"));
    let stored = || {
        sandbox.run("test --update").exits(0);
        sandbox.read("snapshots/a.puz.snap").split_once("\n---\n").unwrap().1.to_string()
    };
    assert_eq!(stored(), "p\n    status: solved\n    outcome: white\n    count: 1\n");
    sandbox.run("test --count").exits(0);
    for (text, change, record) in [
        (study(BREECHES, "draw"), "is now a correct study: it is a draw", "solved\n    outcome: draw"),
        (study(BREECHES, "white wins; expect unsolvable"), "is now unsolvable", "unsolvable"),
    ] {
        sandbox.write("a.puz", text);
        let run = sandbox.run("test").exits(1);
        assert!(run.stderr.contains(change), "{}", run.stderr);
        assert_eq!(stored(), format!("p\n    status: {record}\n"));
    }
}

#[test]
fn a_caption_promises_only_what_is_claimed() {
    for (fen, rest, options, caption) in [
        (THE_MOVE, "white wins", "", "White to play and win."),
        (BREECHES, "draw", "", "White to play and draw."),
        (CORNERED, "white wins", "", "Black to play; White wins."),
        (BREECHES, "win; expect unsolvable", "", "White to play. Can White win?"),
        (CORNERED, "draw", "--steps", "Black to play. Is it a draw?"),
    ] {
        let sandbox = Sandbox::of(study(fen, rest));
        sandbox.run_simulated(&format!("render a.puz --out . {options}")).exits(0);
        let sheet = sandbox.read("a/p.svg");
        assert!(sheet.contains(&format!(">English draughts. {caption}<")), "{rest}: {sheet}");
    }
    let sandbox = Sandbox::of(study(BREECHES, "draw"));
    sandbox.run("render a.puz --out . --format html").exits(0);
    let page = sandbox.read("index.html");
    assert!(page.contains("White to play and draw.") && page.contains(r#""says":"A draw."#), "{page}");
}

#[test]
fn the_shipped_endings_come_back_from_pdn() {
    let sandbox = Sandbox::new();
    let exported = sandbox.run(&format!("export pdn {PROJECT}/puzzles/endings.puz")).exits(0).stdout;
    let imported = sandbox.feed("import pdn - --deny-warnings", &exported).exits(0).stdout;
    let goals =
        |text: &str| Vec::from_iter(text.lines().filter(|line| line.contains(" goal ")).map(String::from));
    let shipped = std::fs::read_to_string(format!("{PROJECT}/puzzles/endings.puz")).unwrap();
    assert_eq!(goals(&imported), goals(&shipped));
    assert_eq!(sandbox.feed("export pdn -", imported).exits(0).stdout, exported);
}

#[test]
fn the_library_gives_an_outcome_and_no_cost() {
    use puz::{GameOutcome, Status};
    for (goal, status, has_cost) in [
        ("white wins", Status::Solved, false),
        ("draw", Status::Unsolvable, false),
        ("win", Status::Solved, true),
    ] {
        let mut options = puz::Options::default();
        options.count = true;
        let report = puz::check("a.puz", study("W:WK14:B15,18", goal)).solve(&options).unwrap();
        let result = &report.results[0];
        assert_eq!((result.status, result.outcome), (status, Some(GameOutcome::White)));
        assert_eq!((result.cost.is_some(), result.lower_bound), (has_cost, None));
        assert_eq!(result.count, (status == Status::Solved).then_some(1));
    }
}

/// The problem is by Pennings. No search can decide in time who wins after the first moves that come earliest in
/// dictionary order.
#[test]
fn a_short_cook_is_found_behind_moves_that_cannot_be_decided() {
    let text = r#"checkers p { rules international; fen "W:W11,18,22,27,28,29,36,45,46:B6,9,13,17,20,24,26,38,39"; goal white wins
        expect solution 45-40 24x33 40-34 39x30 28x39 17x28 39-34 13x31 34x3 6x17 3x43; expect no-cook }"#;
    let (message, _) = error(text);
    assert!(message.contains("besides `45-40`, `28-23` wins too"), "{message}");
}

#[test]
fn an_exercise_sheet_claims_only_what_is_not_disproved_and_the_rest_is_reported() {
    let opening = r#"checkers hard { rules english; fen "B:W21-32:B1-12"; goal win }"#;
    let sandbox = Sandbox::of(study(BREECHES, "white wins"))
        .with("b.puz", opening)
        .with("c.puz", study(BREECHES, "draw"));
    let run = sandbox.run("render a.puz c.puz --out . --timeout 60").exits(0);
    assert!(
        run.stderr.contains("is unsolvable: it is a draw") && run.stderr.ends_with("; 1 warning\n"),
        "{}",
        run.stderr
    );
    let [false_claim, true_claim] = [0, 1].map(|line| sandbox.read(run.stdout.lines().nth(line).unwrap()));
    assert!(
        false_claim.contains("Can White win?")
            && !false_claim.contains("and win")
            && !false_claim.contains("draw.")
    );
    assert!(true_claim.contains("White to play and draw.") && !true_claim.contains("14-18"));
    assert!(
        sandbox.run_simulated("render b.puz --out .").exits(0).stderr.contains("warning[unchecked-claim]")
    );
}
