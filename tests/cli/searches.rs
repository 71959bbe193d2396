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
        ["bfs", 450, false, 11],
        ["ucs", 418, true, 13],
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
    assert_eq!(run.fields("run", "algorithm"), ["bfs", "ucs"]);
    let run = Sandbox::of(endless()).run_simulated("compare --format json --timeout 0.3").exits(3);
    assert_eq!(run.fields("run", "status"), ["gave-up"; 5]);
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
        "graph g {{ from s; to a; edges {{ s -> a: 1; {edges} }}; estimates {{ s: 1 }} }}"
    ));
    for algorithm in ["bfs", "ucs", "greedy", "astar", "ida"] {
        sandbox.run(&format!("render --out . --trace --algorithm {algorithm}")).exits(0);
        let slide = sandbox.read("a/g.tree.svg");
        assert!((2..30).all(|node| slide.contains(&format!(">n{node}<"))), "{algorithm}");
    }
}
