//! The starter file for numbered tiles that slide.

use crate::document::formatter::{Draft, format_new};
use crate::model::rearrange::SeededRng;

/// How many moves scramble the board. A board of any size is then quick to solve.
const SCRAMBLE: usize = 24;

pub(super) fn numbered((width, height): (usize, usize)) -> String {
    let (mut tiles, rng) = (Vec::from_iter(1..=width * height), &mut SeededRng::new(0));
    let (mut gap, mut previous) = (tiles.len() - 1, tiles.len());
    // On a board of 2×2 the gap can only go round, and every twelfth move would solve it.
    for _ in 0..if tiles.len() == 4 { 5 } else { SCRAMBLE } {
        let is_beside =
            |&at: &usize| (at / width).abs_diff(gap / width) + (at % width).abs_diff(gap % width) == 1;
        let beside = Vec::from_iter((0..tiles.len()).filter(is_beside).filter(|&at| at != previous));
        (previous, gap) = (gap, beside[rng.below(beside.len())]);
        tiles.swap(previous, gap);
    }
    let mut draft = Draft::default();
    draft.comment(
        "Numbered tiles slide into the one empty square, until they are in order from the top left.",
    );
    draft.comment(
        "`puz solve` solves this, `puz generate` makes more, and `puz compare` runs the textbook searches.",
    );
    draft.line("");
    draft.block("sliding first", |draft| {
        draft.comment("A `.` is the empty square. A `goal { … }` would draw another order.");
        let written = |at: usize| if at == gap { ".".into() } else { tiles[at].to_string() };
        draft.block("board", |draft| {
            (0..height).for_each(|row| {
                draft.line(Vec::from_iter((row * width..(row + 1) * width).map(written)).join(" "))
            });
        });
    });
    format_new(draft.text).expect("a starter is valid at every size")
}
