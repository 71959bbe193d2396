//! `puz explore` on one thread, beside a plain loop. See docs/performance.md.

use std::io::Write;
use std::process::{Command, Stdio};

use divan::Bencher;

fn main() {
    divan::main();
}

fn puz(arguments: &[&str], input: &[u8]) -> Vec<u8> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_puz"));
    let mut child = command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success());
    output.stdout
}

#[divan::bench(args = ["classic", "cube", "rings"], sample_count = 5)]
fn explore(bencher: Bencher, family: &str) {
    let file = puz(&["new", family], b"");
    bencher.bench_local(|| puz(&["explore", "-", "--jobs", "1", "--format", "json"], &file));
}

/// For each set of eight cells of the classic board, as a bit mask: the fewest moves that bring its tiles
/// to the centre.
fn one_colours_costs() -> Vec<u8> {
    const LINES: [[u32; 7]; 4] = [
        [0, 2, 6, 11, 15, 20, 22],
        [1, 3, 8, 12, 17, 21, 23],
        [4, 5, 6, 7, 8, 9, 10],
        [13, 14, 15, 16, 17, 18, 19],
    ];
    let goal: u32 = [6, 7, 8, 11, 12, 15, 16, 17].iter().map(|cell| 1 << cell).sum();
    let (mut costs, mut waiting) = (vec![u8::MAX; 1 << 24], std::collections::VecDeque::from([goal]));
    costs[goal as usize] = 0;
    while let Some(set) = waiting.pop_front() {
        for (line, shift) in LINES.iter().flat_map(|line| [(line, 1), (line, 6)]) {
            let pulled = (0..7).fold(set, |next, at| {
                next & !(1 << line[at]) | (set >> line[(at + shift) % 7] & 1) << line[at]
            });
            if costs[pulled as usize] == u8::MAX {
                costs[pulled as usize] = costs[set as usize] + 1;
                waiting.push_back(pulled);
            }
        }
    }
    costs
}

/// Counts the classic boards by cost. It visits one of each six boards that differ only by swapping colours.
#[divan::bench(sample_count = 3)]
fn classic_by_a_plain_loop() {
    let (costs, mut by_cost) = (one_colours_costs(), [0u64; 16]);
    let with_first_cell =
        |cells: u32| (0..1usize << cells).filter(|set| set.count_ones() == 8 && set & 1 == 1);
    let halves: Vec<usize> = with_first_cell(16).collect();
    for first in with_first_cell(24) {
        let free: Vec<usize> = (0..24).map(|cell| 1 << cell).filter(|cell| first & cell == 0).collect();
        let [low, high] = [&free[..8], &free[8..]].map(|cells| {
            let mut sets = [0; 256];
            (1..256usize).for_each(|bits| {
                sets[bits] = sets[bits & (bits - 1)] | cells[bits.trailing_zeros() as usize]
            });
            sets
        });
        for half in &halves {
            let second = low[half & 255] | high[half >> 8];
            by_cost[usize::from(costs[first].min(costs[second]).min(costs[0xFF_FFFF ^ first ^ second]))] += 6;
        }
    }
    assert_eq!((by_cost[9], by_cost[13]), (3_172_593_156, 192));
}
