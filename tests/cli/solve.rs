//! `puz solve`: its outputs, options and exit statuses.

use std::time::{Duration, Instant};

use insta::assert_snapshot;
use serde_json::json;

use crate::sandbox::{PROJECT, Sandbox, endless};

const EVERY_KIND: &str = "\
rotation two-pulls { board { 1 1 1 1 3 2 3 2 3 1 3 2 2 3 1 2 2 2 3 1 2 1 3 3 } }
checkers hop { board { ....; ....; .b..; w... } }
graph \"by road\" { edges { a -> b: 0.1; b -> \"São Paulo\": 0.2; a -> \"São Paulo\": 0.3 }; from a; to \"São Paulo\" }
sequence 序列 { strands { AB BA } }
graph cut-off { edges { a -> b }; from b; to a; expect unsolvable }
";

#[test]
fn text_has_one_line_a_puzzle() {
    assert_snapshot!(Sandbox::of(EVERY_KIND).run("solve").transcript());
}

#[test]
fn steps_draw_what_moved() {
    assert_snapshot!(Sandbox::of(EVERY_KIND).run("solve --steps --all=1").stdout);
}

#[test]
fn json_has_one_record_a_puzzle() {
    assert_snapshot!(Sandbox::of(EVERY_KIND).run("solve --all --format json").transcript());
}

#[test]
fn traces_show_the_plain_searches() {
    let text =
        "graph g { edges { 1 -> 2: 2; 1 -> 3; 1 -> 6: 5; 2 -> 4: 3; 3 -> 5; 5 -> 6: 2 }; from 1; to 6 }
                rotation r { board { 111111112222222233333333 } }";
    assert_snapshot!(Sandbox::of(text).run("solve --trace").stdout);
}

#[test]
fn diagnostics_come_short_or_as_annotations() {
    let sandbox =
        Sandbox::new().with("a,b.puz", "graph g { edges { \"50%\\n::x\" -> b }; from \"50%\\n::y\"; to b }");
    assert_snapshot!(
        sandbox.run("validate --format short").stderr + &sandbox.run("validate --format github").stderr
    );
}

#[test]
fn the_shipped_collection_gives_the_same_output_on_any_number_of_threads() {
    let run = |jobs| Sandbox::new().command(jobs).current_dir(PROJECT).output().unwrap();
    let (one, many) =
        (run("solve puzzles --all=3 --deny-warnings --jobs 1"), run("solve puzzles --all=3 --jobs 5"));
    assert!(one.status.success(), "{}", String::from_utf8_lossy(&one.stderr));
    assert_eq!(one, many);
}

#[test]
fn costs_are_exact_beyond_64_bits() {
    let edges: String =
        (0..20).map(|node| format!("{node} -> {}: 999999999999.999999\n", node + 1)).collect();
    let run =
        Sandbox::of(format!("graph g {{ edges {{\n{edges}}}\nfrom 0; to 20 }}")).run("solve --format json");
    assert!(run.stdout.contains("\"cost\":19999999999999.99998,"), "{}", run.stdout);
}

#[test]
fn counts_stop_at_the_largest_exact_number() {
    let edges: String =
        (0..60).map(|n| format!("{n} -> a{n}; {n} -> b{n}; a{n} -> {0}; b{n} -> {0}\n", n + 1)).collect();
    let run = Sandbox::of(format!("graph g {{ edges {{\n{edges}}}\nfrom 0; to 60 }}"))
        .run("solve --count --format json");
    assert_eq!(run.records("result")[0]["count"], json!((1u64 << 53) - 1));
}

#[test]
fn a_search_that_gives_up_reports_its_bound_and_its_limit() {
    let sandbox = Sandbox::of(endless());
    for (options, limit) in [
        ("--timeout 0.2", "timeout"),
        // The check that the board is solvable comes first, and reads the clock some 12,000 times.
        ("--timeout 20 --algorithm ida", "timeout"),
        ("--memory 1 --algorithm ucs", "memory"),
    ] {
        let run = sandbox.run_simulated(&format!("solve --format json --deny-warnings {options}")).exits(3);
        let result = &run.records("result")[0];
        assert_eq!((&result["status"], &result["limit"]), (&json!("gave-up"), &json!(limit)));
        assert!(result["lower_bound"].as_u64() >= Some(1), "{result}");
    }
}

/// The only run here that times out by the real clock. A busy machine cannot fail it, since the search can never
/// finish and the time has no upper limit.
#[test]
fn a_timeout_counts_real_seconds_and_stops_every_thread() {
    let (sandbox, start) = (Sandbox::of(endless()), Instant::now());
    let run = sandbox.run("solve --format json --timeout 0.3 --jobs 3").exits(3);
    assert!(start.elapsed() >= Duration::from_millis(300));
    assert_eq!(run.fields("result", "limit"), ["timeout"]);
}

#[test]
fn the_simulated_clock_stops_a_search_at_the_same_node_on_every_run() {
    let nodes = |timeout| {
        let run = Sandbox::of(r#"checkers opening { rules english; fen "B:W21-32:B1-12"; goal win }"#)
            .run_simulated(&format!("solve --format json --stats --timeout {timeout}"));
        run.exits(3).records("result")[0]["stats"]["nodes"].as_u64().unwrap()
    };
    let [first, again, longer] = [0.1, 0.1, 0.3].map(nodes);
    assert!(first == again && first < longer, "{first} {again} {longer}");
}

#[test]
fn exit_statuses_tell_the_worst_that_happened() {
    let sandbox = Sandbox::of("graph g { edges { a -> b }; from b; to a }").with("empty/notes.txt", "");
    for (arguments, status) in [
        ("solve", 0),
        ("solve --deny-warnings", 1),
        ("validate --deny-warnings", 0),
        ("solve a.puz missing.puz", 2),
        ("solve empty", 2),
        ("solve --only nobody", 2),
        ("solve --jobs 0", 2),
        ("explain nothing", 2),
        ("completions bash", 0),
    ] {
        assert_eq!(sandbox.run(arguments).status, status, "{arguments}");
    }
}

#[test]
fn only_leaves_out_the_faults_of_other_puzzles() {
    let run = Sandbox::of("sequence a { strands { A } }\nsequence b { }")
        .run("solve --only a --format json")
        .exits(0);
    assert_eq!(run.fields("result", "name"), ["a"]);
}

#[test]
fn folders_are_searched_in_path_order_honouring_gitignore() {
    let puzzle = "sequence s { strands { A } }";
    let sandbox = ["b/z.puz", "B.PUZ", "a.puz", "out/x.puz", ".hidden.puz"]
        .iter()
        .fold(Sandbox::new(), |all, name| all.with(name, puzzle));
    let run = sandbox.with(".gitignore", "out/").feed("solve . a.puz - --format json", puzzle);
    assert_eq!(run.fields("result", "file"), ["<stdin>", "B.PUZ", "a.puz", "b/z.puz"]);
}

#[test]
fn colour_comes_only_when_asked_for_in_a_pipe() {
    let sandbox = Sandbox::of(EVERY_KIND);
    assert!(sandbox.run("solve --color always").stdout.contains("\u{1b}[32mcost"));
    assert!(!sandbox.run("solve").stdout.contains('\u{1b}'));
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let sandbox = Sandbox::of(EVERY_KIND);
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = sandbox.command("solve").stdout(writer).output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}
