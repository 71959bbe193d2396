//! The draughts move generator. See docs/performance.md.

use divan::Bencher;
use divan::counter::ItemsCount;

use puz::kinds::draughts::perft;

fn main() {
    divan::main();
}

/// Times each case at its greatest known depth. Throughput is in leaves, which are counted in bulk.
#[divan::bench(args = 0..perft::cases().len(), sample_count = 3)]
fn perft_case(bencher: Bencher, number: usize) {
    let case = &perft::cases()[number];
    let (depth, leaves) = (case.depth, case.counts[case.counts.len() - 1]);
    bencher.counter(ItemsCount::new(leaves)).bench_local(|| assert_eq!(case.perft(depth), leaves));
}
