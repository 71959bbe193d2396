//! How long an author waits, in a file of 1,000 puzzles. See docs/performance.md.

mod boards;

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use divan::Bencher;

fn main() {
    divan::main();
}

/// From the write to the `idle` record, each time with one board that has not been seen before.
#[divan::bench(sample_count = 100)]
fn save_to_answer(bencher: Bencher) {
    let folder = tempfile::tempdir().unwrap();
    let (path, others) = (folder.path().join("a.puz"), boards::drawn(999));
    let mut fresh = boards::tiles(2000).skip(1000);
    let mut save = || {
        std::fs::write(
            &path,
            format!("{others}rotation new {{ board {{ {} }} }}", String::from_iter(fresh.next().unwrap())),
        )
        .unwrap()
    };
    save();
    let mut watch = Command::new(env!("CARGO_BIN_EXE_puz"))
        .args(["watch", "--format", "json"])
        .arg(&path)
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut lines = BufReader::new(watch.stdout.take().unwrap()).lines();
    let mut wait = || {
        assert_eq!(lines.by_ref().take_while(|line| !line.as_ref().unwrap().contains("idle")).count(), 1000)
    };
    wait();
    bencher.bench_local(|| {
        save();
        wait();
    });
    watch.kill().and_then(|()| watch.wait()).unwrap();
}
