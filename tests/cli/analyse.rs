//! `puz analyse`, and the estimates of `solve --any`.

use serde_json::json;

use crate::sandbox::{Sandbox, hard_loopover};

const SACRIFICE: &str = r#"checkers p { rules english; fen "W:W24,25,32:B9,18,20"; goal win in 2 }"#;
const OPENING: &str = r#"checkers p { rules english; fen "B:W21-32:B1-12"; goal win }"#;
const ROADS: &str = "graph g { edges { a -- b: 1; a -- c: 5; b -- c: 1.5; c -- d; a -> e }; from a; to d }";

#[test]
fn each_move_is_listed_with_its_cost_and_its_line() {
    let sandbox = Sandbox::of(ROADS);
    insta::assert_snapshot!(sandbox.run("analyse").exits(0).transcript());
    let run = sandbox.run("analyse --after a,b --format json").exits(0);
    let only = json!({
        "type": "move", "file": "a.puz", "name": "g", "step": "c", "status": "solved", "cost": 2.5, "solution": ["c", "d"]
    });
    assert_eq!(run.records("move"), [only]);
}

#[test]
fn a_draughts_move_is_judged_by_the_moves_that_the_goal_has_left() {
    let sandbox = Sandbox::of(SACRIFICE);
    let run = sandbox.run("analyse --format json").exits(0);
    assert_eq!(
        run.fields("move", "status"),
        ["solved", "unsolvable", "unsolvable", "unsolvable", "unsolvable"]
    );
    assert_eq!(run.records("move")[0]["solution"], json!(["25-21", "20x27", "32x5"]));
    let reply = &sandbox.run("analyse --after 21 --format json").exits(0).records("move")[0];
    assert_eq!(
        [&reply["step"], &reply["cost"], &reply["outcome"]],
        [&json!("20x27"), &json!(1), &json!("white")]
    );
    assert!(sandbox.run("analyse --after 21,27,5").exits(0).stdout.contains("Black has no move left."));
}

#[test]
fn steps_that_do_not_fit_are_refused() {
    let run = Sandbox::of(SACRIFICE).run("analyse --after 25-20").exits(2);
    assert!(run.stdout.is_empty() && run.stderr.contains("`--after` does not fit `p`"), "{}", run.stderr);
}

#[test]
fn a_move_that_is_not_settled_has_a_bound_or_an_estimate() {
    let run = Sandbox::of(hard_loopover()).run_simulated("analyse --timeout 2 --format json").exits(3);
    assert!(run.records("move").iter().all(|found| found["status"] == "gave-up" && found["cost"].is_null()));
    assert!(run.records("move").iter().all(|found| found["lower_bound"].as_u64() > Some(1)));

    let run = Sandbox::of(OPENING).run_simulated("analyse --timeout 0.2 --format json").exits(3);
    assert_eq!(run.fields("move", "status"), ["gave-up"; 7]);
    for found in run.records("move") {
        let estimate = &found["estimate"];
        assert_eq!(estimate["line"][0], found["step"]);
        assert!(estimate["men"].as_f64().unwrap().abs() < 1.0 && found["outcome"].is_null(), "{found}");
    }
}

#[test]
fn an_estimate_is_labelled_and_changes_no_verdict() {
    let sandbox = Sandbox::of(OPENING);
    let text = sandbox.run_simulated("solve --any --timeout 0.2").exits(3).stdout;
    assert!(text.contains("\n      unproved: ") && text.contains("still open: "), "{text}");
    let result =
        &sandbox.run_simulated("solve --any --timeout 0.2 --format json").exits(3).records("result")[0];
    assert_eq!([&result["status"], &result["solution"]], [&json!("gave-up"), &json!(null)]);
    assert_eq!(result["key"], result["estimate"]["line"][0]);
    assert!(!result["defences"].as_array().unwrap().is_empty());
}

#[test]
fn an_illegal_step_is_numbered_as_it_was_typed() {
    let sandbox = Sandbox::of("graph g { edges { a -> b; b -> c; c -> d }; from a; to d }");
    for (steps, place) in [("a,b,d", "step 3, `d`"), ("b,d", "step 2, `d`"), ("c", "step 1, `c`")] {
        let run = sandbox.run(&format!("analyse --after {steps}")).exits(2);
        assert!(run.stderr.contains(place), "{}", run.stderr);
    }
}
