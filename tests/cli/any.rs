//! `--any`: an unproved solution is shown, but no expectation is checked or updated by it.

use serde_json::Value;

use crate::sandbox::{Sandbox, hard_loopover};

/// The hard Loopover puzzle, with `lines` added to its block.
fn hard(lines: &str) -> String {
    let text = hard_loopover();
    text.replace("layout torus\nboard", &format!("layout torus\n{lines}\nboard"))
}

fn best(record: &Value) -> Vec<&str> {
    record["best"]["solution"].as_array().unwrap().iter().map(|step| step.as_str().unwrap()).collect()
}

#[test]
fn a_rotation_that_gives_up_shows_a_solution_that_works() {
    let records = Sandbox::of(hard(""))
        .run_simulated("solve --any --timeout 3 --format json")
        .exits(3)
        .records("result");
    let (record, steps) = (&records[0], best(&records[0]));
    assert_eq!((&record["status"], &record["limit"]), (&"gave-up".into(), &"timeout".into()));
    assert_eq!(record["best"]["cost"], steps.len());
    assert!(record["lower_bound"].as_u64().unwrap() < steps.len() as u64);
    assert!(record.get("cost").is_none() && record.get("solution").is_none());

    let played = Sandbox::of(hard(&format!("scramble {}", steps.join(" ")))).run("solve --format json");
    assert_eq!(played.exits(0).costs(), [0]);
}

#[test]
fn an_unproved_solution_is_printed_and_drawn() {
    let sandbox = Sandbox::of(hard(""));
    let shown = sandbox.run_simulated("solve --any --timeout 3 --steps").exits(3).stdout;
    let lines: Vec<&str> = shown.lines().collect();
    let moves = lines[2].split_whitespace().count();
    assert!(lines[1].contains(&format!("has {moves} moves; none has fewer than ")), "{shown}");
    assert!(shown.contains(&format!("{moves}. ")), "{shown}");

    sandbox.run_simulated("render --any --timeout 3 --out out").exits(3);
    assert!(sandbox.read("out/a/p.svg").contains("This is the best solution found."));
}

#[test]
fn no_expectation_rests_on_an_unproved_solution() {
    let text = hard("expect cost 1000");
    let sandbox = Sandbox::of(&text);
    let run = sandbox.run_simulated("solve --any --fix --timeout 3 --format json").exits(3);
    assert!(best(&run.records("result")[0]).len() < 1000);
    assert_eq!((run.fields("diagnostic", "code"), sandbox.read("a.puz")), (vec!["gave-up".into()], text));
    sandbox.run("test --any").exits(2);
}

#[test]
fn a_plain_search_that_runs_out_of_memory_still_gets_a_solution() {
    let run = Sandbox::of(hard(""))
        .run_simulated("solve --any --algorithm ucs --memory 8 --timeout 12 --format json");
    let record = &run.exits(3).records("result")[0];
    assert!(record["limit"] == "memory" && !best(record).is_empty(), "{record}");
}

#[test]
fn the_option_changes_no_answer_that_can_be_proved() {
    let text = "rotation r { board { 111132323132231222312133 } }\nsequence s { strands { AB BA } }";
    let [with, without] =
        ["solve --count --any", "solve --count"].map(|line| Sandbox::of(text).run(line).exits(0));
    assert_eq!(with.transcript(), without.transcript());
}
