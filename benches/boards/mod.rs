//! Random classic boards, the same on every run.

use fastrand::Rng;

pub fn tiles(count: usize) -> impl Iterator<Item = Vec<char>> {
    let (mut rng, mut tiles) = (Rng::with_seed(1), "123".repeat(8).chars().collect::<Vec<_>>());
    (0..count).map(move |_| {
        rng.shuffle(&mut tiles);
        tiles.clone()
    })
}

/// A file of `count` puzzles, each with its board drawn in the shape of a `#`.
pub fn drawn(count: usize) -> String {
    let [arm, bar] = ["        . . # . # . .\n", "        # # # # # # #\n"];
    let drawing = [arm, arm, bar, arm, bar, arm, arm].concat();
    let board = |(number, mut tiles): (usize, Vec<char>)| {
        let rows: String = drawing.chars().map(|c| if c == '#' { tiles.remove(0) } else { c }).collect();
        format!("rotation b{number} {{\n    board {{\n{rows}    }}\n}}\n\n")
    };
    tiles(count).enumerate().map(board).collect()
}
