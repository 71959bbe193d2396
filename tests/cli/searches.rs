//! Showing a search: `compare`, traces and their slides.

use serde_json::json;

use crate::sandbox::{PROJECT, Sandbox, endless};

fn shipped(file: &str) -> Sandbox {
    Sandbox::of(std::fs::read(format!("{PROJECT}/puzzles/{file}.puz")).unwrap())
}

#[test]
fn compare_stats_and_traces_count_the_textbooks_nodes() {
    let sandbox = shipped("romania");
    let runs = sandbox.run("compare --format json").exits(0).records("run");
    let figures =
        runs.iter().map(|run| json!([run["algorithm"], run["cost"], run["cheapest"], run["taken"]]));
    let textbook = json!([
        ["bfs", 450, false, 7],
        ["dfs", 762, false, 24],
        ["ids", 450, false, 25],
        ["ucs", 418, true, 13],
        ["bidirectional", 418, true, 11],
        ["greedy", 450, false, 4],
        ["astar", 418, true, 6],
        ["ida", 418, true, 51]
    ]);
    assert_eq!(json!(Vec::from_iter(figures)), textbook);
    for run in runs {
        let solve = format!("solve --format json --stats --algorithm {}", run["algorithm"].as_str().unwrap());
        let [counted, traced] = ["", "--trace"]
            .map(|more| sandbox.run(&format!("{solve} {more}")).exits(0).records("result").remove(0));
        let events = json!(traced["events"].as_array().unwrap().len());
        assert_eq!([&counted["stats"]["nodes"], &traced["stats"]["nodes"], &events], [&run["taken"]; 3]);
        assert_eq!([&counted["cost"], &traced["cost"]], [418; 2]);
    }
}

#[test]
fn compare_runs_only_what_suits_and_says_what_gave_up() {
    let run = Sandbox::of("graph g { edges { a -> b }; from a; to b }").run("compare --format json").exits(0);
    assert_eq!(run.fields("run", "algorithm"), ["bfs", "dfs", "ids", "ucs", "bidirectional"]);
    let run = Sandbox::of(endless()).run_simulated("compare --format json --timeout 0.3").exits(3);
    assert_eq!(run.fields("run", "status"), ["gave-up"; 7]);
}

#[test]
fn ida_shows_its_tree_as_far_as_it_is_asked_to() {
    insta::assert_snapshot!(shipped("romania").run("solve --algorithm ida --trace=11").exits(0).stdout);
}

#[test]
fn events_name_a_board_by_its_path_and_point_to_their_parents() {
    let run = shipped("rotation-game").run("solve --only two-pulls --trace --format json").exits(0);
    let last = json!({ "node": "A C", "parent": 1, "g": 2, "h": 0, "f": 2, "fate": "goal", "bound": 2, "frontier_size": 11 });
    assert_eq!(run.records("result")[0]["events"].as_array().unwrap().last(), Some(&last));
}

#[test]
fn slides_show_the_tree_and_the_order() {
    let sandbox = shipped("romania");
    let run = sandbox.run("render --out . --trace --algorithm greedy").exits(0);
    assert_eq!(run.stdout, "a/romania.svg\na/romania.tree.svg\na/romania.order.svg\n");
    for slide in ["tree", "order"].map(|slide| sandbox.read(&format!("a/romania.{slide}.svg"))) {
        assert!(slide.contains("Greedy search takes 4 nodes, and finds cost 450; the cheapest is 418."));
        assert!(
            slide.contains("viewBox=\"0 0 1280 720\"") && slide.contains(">4<") && !slide.contains(">5<")
        );
    }
    sandbox.run("render --out . --trace --format html").exits(2);
}

#[test]
fn a_tree_shows_every_child_of_the_nodes_that_it_expands() {
    let edges = String::from_iter((2..30).map(|node| format!("s -> n{node}: {node};")));
    let sandbox = Sandbox::of(format!(
        "graph g {{ from s; to a; edges {{ {edges} s -> a: 1 }}; estimates {{ s: 1 }} }}"
    ));
    for algorithm in ["bfs", "dfs", "ids", "ucs", "greedy", "astar", "ida"] {
        sandbox.run(&format!("render --out . --trace --algorithm {algorithm}")).exits(0);
        let slide = sandbox.read("a/g.tree.svg");
        assert!((2..30).all(|node| slide.contains(&format!(">n{node}<"))), "{algorithm}");
    }
}

/// Greedy search reaches `c` from the start at cost 9, and then from `b` at cost 2.
const DETOUR: &str = "graph g {
    edges { a -- b: 1; a -- c: 9; b -- c: 1; c -- d: 1; a -- e: 20; e -- d: 20 }
    from a; to d
    estimates { a: 2; b: 1; c: 1.5; e: 3 }
}";

/// The orders are those of aima-python's `search4e`.
#[test]
fn each_search_takes_the_nodes_that_the_textbooks_code_takes() {
    for (options, order, cost) in [
        ("bfs", "a b c", 10),
        ("dfs", "a b a c a b d", 3),
        ("ids", "a e c b a e d", 40),
        ("ucs", "a b c d", 3),
        ("bidirectional", "d a c b", 3),
        ("greedy", "a b c d", 3),
        ("astar --weight 2.5", "a b c d", 3),
    ] {
        let run = Sandbox::of(DETOUR).run(&format!("solve --format json --trace --algorithm {options}"));
        let result = run.exits(0).records("result").remove(0);
        let taken = result["events"].as_array().unwrap().iter().map(|event| event["node"].as_str().unwrap());
        assert_eq!(
            (Vec::from_iter(taken).join(" "), &result["search"]["cost"]),
            (order.into(), &json!(cost)),
            "{options}"
        );
    }
}

#[test]
fn solve_says_what_a_search_found_even_without_a_trace() {
    let sandbox = shipped("romania");
    for (options, search) in [("--algorithm greedy", "greedy search"), ("--weight 2", "weighted A*")] {
        let found =
            format!("{search} found Arad Sibiu Fagaras Bucharest at cost 450, which is not the cheapest");
        assert!(sandbox.run(&format!("solve {options}")).exits(0).stdout.contains(&found));
    }
    let result = sandbox.run("solve --algorithm greedy --format json").records("result").remove(0);
    assert!(result["cost"] == 418 && result["search"]["cost"] == 450 && result["events"].is_null());
    assert!(sandbox.run("solve --algorithm ucs --weight 2").exits(2).stderr.contains("is for `astar`"));
    sandbox.run("solve --weight 1,5").exits(2);
}

#[test]
fn a_board_is_searched_backward_only_from_a_goal_that_places_every_piece() {
    let run = shipped("sliding").run("solve --only textbook --algorithm bidirectional --trace=2").exits(0);
    assert!(
        run.stdout.contains("take goal backward") && run.stdout.contains("at cost 26, which is the cheapest")
    );
    let run = shipped("rotation-game").run("solve --only two-pulls --algorithm bidirectional").exits(0);
    assert!(run.stderr.contains("can be searched backward"), "{}", run.stderr);
}

/// A full binary tree of depth 2 has the branching factor 2, and a chain has 1.
#[test]
fn compare_gives_branching_factors_and_their_means() {
    let tree = "edges { s -> a; s -> b; a -> c; a -> d; b -> e; b -> z }; from s; to z";
    let chain = |edges| format!("edges {{ {edges} }}; from s; to z");
    let bodies =
        [tree.into(), chain("s -> a; a -> z"), chain("s -> z"), chain("s -> z; s -> a"), chain("z -> s")];
    let sandbox = Sandbox::of(String::from_iter(
        (1..).zip(bodies).map(|(n, body)| format!("graph p{n} {{ {body} }}\n")),
    ));
    let run = sandbox.run("compare --algorithm bfs --format json").exits(0);
    assert_eq!(
        json!(Vec::from_iter(run.records("run").iter().map(|run| &run["branching_factor"]))),
        json!([2.0, 1.0, 1.0, 1.0, null])
    );
    let means =
        run.records("mean").into_iter().map(|mean| json!([mean["cost"], mean["puzzles"], mean["children"]]));
    assert_eq!(json!(Vec::from_iter(means)), json!([[null, 4, 2.5], [1, 2, 1.0], [2, 2, 4.0]]));
    insta::assert_snapshot!(sandbox.run("compare --algorithm bfs,ucs").exits(0).stdout);
}
