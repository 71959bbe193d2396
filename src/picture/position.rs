//! Lays out a board with its goals, and its moves, for the sheets and the booklet.

use super::figure::{CAPTION_HEIGHT, FAINT_INK, Figure, Point, percent_to_fit};
use super::gallery::Gallery;
use super::grid::{GridPicture, Legend};
use crate::model::scene::Grid;
use crate::text::words::{Words, say};

const GAP: i32 = 20;

/// Fits a board and its goals into `room`. The goals stand beside the board if they all fit there and the board is
/// not wide and low. Otherwise they stand below it.
pub(crate) fn with_goals(
    board: Figure,
    goals: &[Grid],
    legend: &Legend,
    room: Point,
    words: &Words,
) -> Figure {
    let caption = say!(words, "picture-goal");
    let pictures =
        || goals.iter().map(|goal| (GridPicture::new(goal).with_tracks(legend).figure(), &caption));
    let Some((sample, _)) = pictures().next() else { return board.within(room, 25) };
    let large = board.clone().within((room.0 * 2 / 3, room.1), 25);
    let beside = Gallery::new(
        &sample,
        goals.len(),
        (room.0 - large.width - GAP, large.height.max(room.1 / 2)),
        35..=70,
    );
    let is_flat = board.width > room.0 * 3 / 5 && board.height <= room.1 / 2;
    if beside.count == goals.len() && !is_flat {
        return Figure::flow([large, beside.arrange(pictures())], i32::MAX / 2, GAP);
    }
    // A goal is never drawn larger than the board.
    let most = percent_to_fit((room.0, room.1 / 2), (board.width, board.height)).max(25);
    let board = board.within((room.0, room.1 / 2), 25);
    // The puzzle cannot be solved without its goals, so all are drawn even if they overflow the room.
    let all = |percent: i32| {
        Figure::flow(pictures().map(|(goal, _)| goal.scaled(percent.min(most))), room.0 - GAP, GAP * 2 / 3)
    };
    let height = room.1 - board.height - GAP - CAPTION_HEIGHT;
    let below =
        [70, 60, 50, 40].into_iter().map(all).find(|all| all.height <= height).unwrap_or_else(|| all(32));
    Figure::stack(
        vec![
            board,
            below
                .captioned(&say!(words, if goals.len() == 1 { "picture-goal" } else { "picture-goals" }))
                .framed(),
        ],
        GAP / 2,
    )
}

/// Shows the moves that have no arrow beside the board: as diagrams if they all fit in `room`, and otherwise as a
/// list of names.
pub(crate) fn other_moves(legend: &Legend, grid: &Grid, room: Point, words: &Words) -> Figure {
    let Some(sample) = legend.diagrams(grid, words).next() else { return names(legend, room.0, words) };
    let gallery = Gallery::new(&sample.0, legend.others.len(), room, 45..=100);
    if gallery.count == legend.others.len() {
        gallery.arrange(legend.diagrams(grid, words))
    } else {
        names(legend, room.0, words)
    }
}

fn names(legend: &Legend, width: i32, words: &Words) -> Figure {
    match Vec::from_iter(legend.others.iter().map(|turn| turn.caption(words))).join(", ") {
        none if none.is_empty() => Figure::default(),
        moves => Figure::paragraph(&say!(words, "picture-moves", moves), 14, FAINT_INK, width),
    }
}
