//! The search for wins in draughts. See docs/performance.md.

use std::process::Command;

use divan::Bencher;
use divan::counter::ItemsCount;

fn main() {
    divan::main();
}

/// Times the proof that a position with kings has no short win. Throughput is in nodes.
#[divan::bench(sample_count = 3)]
fn search(bencher: Bencher) {
    let cache = tempfile::tempdir().unwrap();
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(
        &file,
        "checkers p { rules english; fen \"W:WK14,22,27,30,32:B1,3,6,12,K20\"; goal win in 11 }",
    )
    .unwrap();
    let nodes = || {
        let output = Command::new(env!("CARGO_BIN_EXE_puz"))
            .env("PUZ_CACHE", cache.path())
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
