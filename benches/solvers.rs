//! Parsing and each solver through the library, and whole runs of the command. See docs/performance.md.

mod boards;

use std::io::Write;
use std::process::{Command, Stdio};

use divan::Bencher;
use divan::counter::BytesCount;
use fastrand::Rng;

fn main() {
    divan::main();
}

/// Times the solving of `text` on one thread. Each sample builds its tables anew.
fn solve(bencher: Bencher, text: String) {
    let (file, mut options) = (puz::check("bench.puz", text), puz::Options::default());
    assert_eq!(file.diagnostics(), []);
    options.threads = Some(1);
    bencher.bench_local(|| file.solve(&options).unwrap());
}

/// Times a whole run of the command, with `input` as its standard input.
fn run(bencher: Bencher, arguments: &[&str], input: String) {
    bencher.bench_local(|| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_puz"));
        let mut child = command
            .args(arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        assert!(child.wait().unwrap().success());
    });
}

#[divan::bench(args = [1000, 100_000], sample_count = 5)]
fn parse_boards(bencher: Bencher, count: usize) {
    let text = boards::drawn(count);
    bencher.counter(BytesCount::of_str(&text)).bench_local(|| puz::check("bench.puz", text.as_str()));
}

#[divan::bench(args = [1, 300, 100_000], sample_count = 5)]
fn solve_boards(bencher: Bencher, count: usize) {
    solve(bencher, boards::drawn(count));
}

#[divan::bench(args = [300, 1_000_000], sample_count = 5)]
fn judge_boards(bencher: Bencher, count: usize) {
    let line = |tiles: Vec<char>| tiles.into_iter().flat_map(|tile| [tile, ' ']).take(47).chain(['\n']);
    run(bencher, &["judge", "rotation"], boards::tiles(count).flat_map(line).collect());
}

#[divan::bench(args = ["auto", "ida"], sample_count = 3)]
fn thirty_boards_by(bencher: Bencher, algorithm: &str) {
    run(bencher, &["solve", "-", "--jobs", "1", "--algorithm", algorithm], boards::drawn(30));
}

#[divan::bench(args = ["1", "2", "3"], sample_count = 5)]
fn generate_twenty_of_cost_12(bencher: Bencher, seed: &str) {
    run(bencher, &["generate", "-", "--cost", "12", "--number", "20", "--seed", seed], boards::drawn(1));
}

#[divan::bench(sample_count = 5)]
fn generate_the_farthest_classic_boards(bencher: Bencher) {
    let order = "generate --layout classic --cost max --distinct --number 5 --seed 1";
    run(bencher, &Vec::from_iter(order.split(' ')), String::new());
}

#[divan::bench(sample_count = 5)]
fn generate_twenty_sequences_of_cost_17_to_20(bencher: Bencher) {
    let model = format!("sequence s {{ strands {{ {} }} }}", "ACGTA ".repeat(8));
    run(bencher, &["generate", "-", "--cost", "17..20", "--each", "5", "--seed", "1"], model);
}

#[divan::bench(sample_count = 10)]
fn hundred_sequences_of_8_by_5(bencher: Bencher) {
    let mut rng = Rng::with_seed(1);
    let mut strands = || {
        (1..48)
            .map(|place| if place % 6 == 0 { ' ' } else { ['A', 'C', 'G', 'T'][rng.usize(..4)] })
            .collect::<String>()
    };
    solve(
        bencher,
        (0..100).map(|number| format!("sequence s{number} {{ strands {{ {} }} }}\n", strands())).collect(),
    );
}

#[divan::bench(sample_count = 10)]
fn crossing_of_26_by_26(bencher: Bencher) {
    let mut rng = Rng::with_seed(1);
    let mut row =
        || (0..26).map(|_| if rng.u8(..4) == 0 { 'b' } else { '.' }).chain(['\n']).collect::<String>();
    solve(
        bencher,
        format!(
            "checkers c {{ board {{\n{}{}\n}} }}",
            (0..25).map(|_| row()).collect::<String>(),
            "w".repeat(26)
        ),
    );
}

/// Compares `puz` with the `pathfinding` crate on one random graph. The edge to the target is so long that both must
/// settle every other reachable node first.
mod million_edges {
    use super::{Bencher, Rng};

    const NODES: usize = 200_000;

    fn edges() -> Vec<Vec<(usize, u64)>> {
        let mut rng = Rng::with_seed(1);
        let mut edges: Vec<Vec<_>> =
            (0..NODES).map(|_| (0..5).map(|_| (rng.usize(..NODES), rng.u64(1..1000))).collect()).collect();
        edges[0].push((NODES, 1_000_000));
        edges.push(Vec::new());
        edges
    }

    #[divan::bench(sample_count = 10)]
    fn puz(bencher: Bencher) {
        let lines = |(from, edges): (usize, Vec<(usize, u64)>)| {
            edges.into_iter().map(move |(to, cost)| format!("{from} -> {to}: {cost}\n"))
        };
        let edges: String = edges().into_iter().enumerate().flat_map(lines).collect();
        super::solve(bencher, format!("graph g {{ edges {{\n{edges}}}\nfrom 0\nto {NODES}\n}}"));
    }

    #[divan::bench(sample_count = 10)]
    fn pathfinding(bencher: Bencher) {
        let edges = edges();
        bencher.bench_local(|| {
            ::pathfinding::prelude::dijkstra(&0, |&node| edges[node].iter().copied(), |&node| node == NODES)
                .unwrap()
        });
    }
}

/// Times whole runs on a maze of 1,000 by 1,000 squares with walls and costs, written as a `maze` or as `edges`.
#[divan::bench(args = ["maze", "edges"], sample_count = 5)]
fn million_squares_as(bencher: Bencher, form: &str) {
    const SIDE: usize = 1000;
    let mut rng = Rng::with_seed(1);
    let mut squares = Vec::from_iter((0..SIDE * SIDE).map(|_| b"......XX2359"[rng.usize(..12)] as char));
    (squares[0], squares[SIDE * SIDE - 1]) = ('S', 'G');
    let name = |square: usize| format!("r{}c{}", square / SIDE + 1, square % SIDE + 1);
    let edge = |(from, to): (usize, usize)| {
        format!("{} -> {}: {}\n", name(from), name(to), squares[to].to_digit(10).unwrap_or(1))
    };
    let statements = if form == "maze" {
        format!(
            "maze {{\n{}}}",
            squares.chunks(SIDE).flat_map(|row| row.iter().chain(&['\n'])).collect::<String>()
        )
    } else {
        let across = (0..SIDE * SIDE).filter(|square| square % SIDE > 0).map(|square| (square - 1, square));
        let pairs = across.chain((SIDE..SIDE * SIDE).map(|square| (square - SIDE, square)));
        let open = pairs.filter(|&(a, b)| squares[a] != 'X' && squares[b] != 'X');
        let edges: String = open.flat_map(|(a, b)| [(a, b), (b, a)]).map(edge).collect();
        format!("edges {{\n{edges}}}\nfrom r1c1\nto {}", name(SIDE * SIDE - 1))
    };
    run(bencher, &["solve", "-"], format!("graph g {{\n{statements}\n}}"));
}

/// Random 15-puzzles, of which about half have the wrong parity.
#[divan::bench(sample_count = 3)]
fn two_hundred_fifteen_puzzles(bencher: Bencher) {
    let (mut rng, mut tiles) = (Rng::with_seed(1), Vec::from_iter((0..16).map(|tile: u8| tile.to_string())));
    let puzzle = |number| {
        rng.shuffle(&mut tiles);
        let rows = Vec::from_iter(tiles.chunks(4).map(|row| row.join(" ")));
        format!("sliding p{number} {{ board {{ {} }} }}\n", rows.join("; "))
    };
    solve(bencher, (0..200).map(puzzle).collect());
}

#[divan::bench(args = ["farthest", "klotski"])]
fn one_sliding_puzzle(bencher: Bencher, name: &str) {
    run(
        bencher,
        &["solve", "-", "--jobs", "1", "--only", name],
        include_str!("../puzzles/sliding.puz").into(),
    );
}

#[divan::bench(sample_count = 3, sample_size = 1)]
fn generate_forty_rush_hour_levels(bencher: Bencher) {
    let order = ["generate", "-", "--number", "40", "--cost", "5..30", "--distinct", "--seed", "1"];
    run(bencher, &order, include_str!("../src/generate/starter/rush-hour.puz").into());
}
