//! Building endgame tables, and looking a position up. See docs/performance.md.

use std::path::Path;
use std::process::Command;

use divan::Bencher;
use divan::counter::ItemsCount;

/// The number of positions with up to five pieces in English draughts.
const POSITIONS: u64 = 145_859_644;

fn main() {
    divan::main();
}

fn puz(cache: &Path, arguments: &[&str]) {
    let output =
        Command::new(env!("CARGO_BIN_EXE_puz")).env("PUZ_CACHE", cache).args(arguments).output().unwrap();
    assert!(output.status.success(), "{output:?}");
}

/// Times the build of all English tables of up to five pieces, with `options`.
fn build(bencher: Bencher, options: &[&str]) {
    let arguments = [&["tables", "build", "english", "--pieces", "5"], options].concat();
    bencher
        .counter(ItemsCount::new(POSITIONS))
        .with_inputs(|| tempfile::tempdir().unwrap())
        .bench_local_refs(|cache| puz(cache.path(), &arguments));
}

#[divan::bench(args = ["1", "2"], sample_count = 3)]
fn outcomes_on_threads(bencher: Bencher, threads: &str) {
    build(bencher, &["--outcomes", "--jobs", threads]);
}

#[divan::bench(args = ["1", "2"], sample_count = 3)]
fn both_kinds_on_threads(bencher: Bencher, threads: &str) {
    build(bencher, &["--jobs", threads]);
}

/// Times a whole run on a long win whose tables are already built, and for comparison on one classic board.
#[divan::bench(args = ["ending", "board"], sample_count = 51)]
fn solve(bencher: Bencher, name: &str) {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("a.puz");
    let text = "checkers ending { rules english; fen \"W:WK19,K23:B12,K28\"; goal win }
        rotation board { board { 1 1 1 1 3 2 3 2 3 1 3 2 2 3 1 2 2 2 3 1 2 1 3 3 } }";
    std::fs::write(&file, text).unwrap();
    let solve = || puz(folder.path(), &["solve", file.to_str().unwrap(), "--only", name]);
    solve();
    bencher.bench_local(solve);
}
