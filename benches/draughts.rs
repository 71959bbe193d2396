//! The draughts move generator, and the search for wins. See docs/performance.md.

// The library exports neither, and they stand alone.
#[path = "../src/kinds/checkers/draughts/perft.rs"]
mod perft;
#[path = "../src/kinds/checkers/draughts/rules.rs"]
#[expect(dead_code, reason = "only the generator is measured")]
mod rules;

use std::process::Command;

use divan::Bencher;
use divan::counter::ItemsCount;

fn main() {
    divan::main();
}

/// Each case at its greatest known depth. The items are leaves, counted in bulk.
#[divan::bench(args = [0, 1, 2, 3], sample_count = 3)]
fn perft_case(bencher: Bencher, number: usize) {
    let case = &perft::cases()[number];
    let (depth, leaves) = (case.counts.len(), case.counts[case.counts.len() - 1]);
    bencher
        .counter(ItemsCount::new(leaves))
        .bench_local(|| assert_eq!(perft::perft(case.game, &case.position, depth, &mut Vec::new()), leaves));
}

/// Proving that a position with kings has no short win. The items are nodes.
#[divan::bench(sample_count = 3)]
fn search(bencher: Bencher) {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(
        &file,
        "checkers p { rules english; fen \"W:WK14,22,27,30,32:B1,3,6,12,K20\"; goal win in 11 }",
    )
    .unwrap();
    let nodes = || {
        let output = Command::new(env!("CARGO_BIN_EXE_puz"))
            .args(["solve", "--stats", "--format", "json"])
            .arg(file.path())
            .output()
            .unwrap();
        let result = serde_json::Deserializer::from_slice(&output.stdout)
            .into_iter::<serde_json::Value>()
            .last()
            .unwrap()
            .unwrap();
        result["stats"]["nodes"].as_u64().unwrap()
    };
    bencher.counter(ItemsCount::new(nodes())).bench_local(nodes);
}
