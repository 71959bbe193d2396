//! Checks mazes against the same graphs written as edges, and the plain searches against the proved answers.

use fastrand::Rng;
use proptest::prelude::*;

use crate::document::{Document, Request};
use crate::model::{Algorithm, Outcome, Plan, Run};
use crate::search::Cost;
use crate::session::{Limits, Session};
use crate::testing::{self, samples, with_budget};
use crate::text::diagnostic::Code;

fn solve(document: Document, request: Request) -> std::sync::Arc<Outcome> {
    let (documents, session) = ([document], Session::new(testing::host(), Limits::default()).unwrap());
    let files = session.solve_documents(&documents, &|_| true, &request, &|| {});
    files[0].entries[0].outcome.clone().unwrap()
}

fn run(document: &Document, algorithm: Algorithm) -> Run {
    let searchable = document.puzzles[0].model.as_deref().unwrap().solver().path().unwrap();
    with_budget(|budget| {
        searchable.run(Plan { algorithm, estimate: None, traced: Some(1000), max_taken: u64::MAX }, budget)
    })
}

/// Writes a maze as a graph of edges. Every open square gets a loop, so that even an isolated one is a node.
fn as_edges(maze: &str) -> String {
    let rows = Vec::from_iter(maze.lines().filter(|line| line.starts_with("        ")));
    let rows = Vec::from_iter(rows.iter().map(|row| Vec::from_iter(row.split_whitespace())));
    let squares =
        (1..).zip(&rows).flat_map(|(r, row)| (1..).zip(row).map(move |(c, &square)| (r, c, square)));
    let open: Vec<(i32, i32, &str)> = squares.filter(|square| square.2 != "X").collect();
    let mut edges = String::new();
    for (from, to) in open.iter().flat_map(|from| open.iter().map(move |to| (from, to))) {
        if (from.0 - to.0).abs() + (from.1 - to.1).abs() <= 1 {
            edges +=
                &format!("r{}c{} -> r{}c{}: {}\n", from.0, from.1, to.0, to.1, to.2.parse().unwrap_or(1));
        }
    }
    let named = |letter: &str| -> String {
        open.iter().filter(|square| square.2 == letter).map(|(r, c, _)| format!(" r{r}c{c}")).collect()
    };
    format!("graph p {{\nedges {{\n{edges}}}\nfrom{}\nto{}\n}}", named("S"), named("G"))
}

proptest! {
    #![proptest_config(crate::testing::seeded(300))]

    #[test]
    fn a_maze_has_the_answers_of_its_edges(seed: u64) {
        let maze = samples::maze(&mut Rng::with_seed(seed));
        let [drawn, listed] = [&maze, &as_edges(&maze)].map(|text| {
            solve(samples::document(text), Request { all: Some(50), ..Request::default() }).verdict.answer().cloned()
        });
        prop_assert_eq!(drawn, listed, "{}", maze);
    }

    #[test]
    fn a_textbook_search_is_wrong_only_where_the_textbook_allows(seed: u64) {
        let text = [samples::map, samples::maze][seed as usize % 2](&mut Rng::with_seed(seed));
        let document = samples::document(&text);
        let warns = |code| document.diagnostics.iter().any(|diagnostic| diagnostic.code == code);
        let cheapest = solve(samples::document(&text), Request::default()).verdict.cost();
        for algorithm in Algorithm::PLAIN {
            let run = run(&document, algorithm);
            let found = run.end.as_ref().unwrap().as_ref();
            let replayed = found.map(|(_, steps)| document.puzzles[0].model.as_ref().unwrap().replay(steps).ok().unwrap());
            prop_assert_eq!(replayed.map(|played| (played.cost, played.shortfall)), run.cost().map(|cost| (cost, None)));
            let is_optimal = match algorithm {
                Algorithm::Astar | Algorithm::Ida => !warns(Code::EstimateTooHigh),
                other => matches!(other, Algorithm::Ucs | Algorithm::Bidirectional),
            };
            prop_assert!(run.cost().is_some() == cheapest.is_some() && run.cost() >= cheapest);
            prop_assert!(!is_optimal || run.cost() == cheapest, "{:?}\n{}", algorithm, text);
            if algorithm == Algorithm::Astar && document.diagnostics.is_empty() {
                prop_assert!(run.traced.iter().map(|taken| taken.node.f).is_sorted(), "{}", text);
            }
            let asked = solve(samples::document(&text), Request { algorithm, ..Request::default() });
            prop_assert_eq!(asked.verdict.cost(), cheapest);
        }
    }

    #[test]
    fn nodes_are_the_same_whether_counted_or_traced(seed: u64, count: bool) {
        let rng = &mut Rng::with_seed(seed);
        let text = [samples::map, samples::maze, samples::crossing, samples::sequence, samples::classic][rng.usize(..5)](rng);
        let document = samples::document(&text);
        let cost = solve(samples::document(&text), Request::default()).verdict.cost();
        let is_quick = |&algorithm: &Algorithm| {
            algorithm != Algorithm::Dfs && document.puzzles[0].solver().unwrap().suits(algorithm) && cost.is_some_and(|cost| cost <= Cost::whole(4))
        };
        for algorithm in Algorithm::PLAIN.into_iter().filter(is_quick) {
            let counted = solve(samples::document(&text), Request { algorithm, count, ..Request::default() });
            let run = run(&document, algorithm);
            prop_assert_eq!(counted.nodes, run.effort.taken, "{:?}\n{}", algorithm, text);
            prop_assert_eq!(run.traced.len() as u64, run.effort.taken.min(1000));
        }
    }

    /// A best-first trace reads the frontier from a binary heap, which must agree with the search's radix heap.
    #[test]
    fn the_first_node_of_a_traced_frontier_is_taken_next(seed: u64) {
        let text = [samples::graph, samples::map, samples::maze][seed as usize % 3](&mut Rng::with_seed(seed));
        for algorithm in Algorithm::PLAIN {
            for pair in run(&samples::document(&text), algorithm).traced.windows(2) {
                prop_assert_eq!(pair[0].frontier.first().and_then(|first| first.from), pair[1].node.from, "{:?}\n{}", algorithm, text);
            }
        }
    }
}

#[test]
fn ida_follows_a_path_of_any_length() {
    let corridor = samples::document(&format!("graph p {{ maze {{ S{}G }} }}", ".".repeat(99_999)));
    assert_eq!(run(&corridor, Algorithm::Ida).cost(), Some(Cost::whole(100_000)));
}
