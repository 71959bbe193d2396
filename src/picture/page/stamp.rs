//! The number under which a browser keeps a reader's score. It is stored data: a puzzle must have the same stamp in every
//! release, or its scores are lost.

use foldhash::HashSet;
use serde::Serialize;
use zlib_rs::crc32::crc32;

use super::game::GameRecord;
use super::json::json;
use super::stage::Stage;
use crate::model::play::{Play, Site};
use crate::model::presentation::ShownMove;
use crate::model::scene::{Grid, Place};
use crate::picture::subject::Subject;
use crate::text::words::Words;

/// The CRC-32 of a puzzle's moves and goals as JSON, followed by its starting `items` and the names of their looks.
/// For a puzzle that has two sides or cannot be played, the task in English stands in for the moves and goals.
pub(super) fn stamp(
    subject: Subject,
    moves: &[ShownMove],
    game: Option<&GameRecord>,
    stage: Option<&Stage>,
    items: &[usize],
) -> u32 {
    let mut crc = 0;
    let mut add = |text: &str| crc = crc32(crc, text.as_bytes());
    // The tree of a two-player puzzle may vary with the tables at hand, so it is left out. The task names the game
    // and the goal.
    match (game.filter(|_| !subject.has_two_sides()), stage) {
        // The goals are hashed as the boards that meet them, so that it makes no difference how they are written.
        (Some(GameRecord::Turns { .. }), Some(stage)) => {
            let Some(Play::Turns { solved_boards, .. }) = subject.model.play(None) else {
                unreachable!("the game was made from this play")
            };
            add(&format!(
                r#"{{"type":"turns","moves":{},"patterns":["#,
                json(&stamped_moves(moves, &subject.grid(0)))
            ));
            for (index, board) in solved_boards.enumerate() {
                add(if index == 0 { "" } else { "," });
                add(&json(&Vec::from_iter(
                    board.into_iter().map(|(site, tile)| (site, stage.look_of(tile))),
                )));
            }
            add("]}");
        }
        (Some(game), _) => add(&json(game)),
        (None, _) => add(&Subject { words: Words::english(), ..subject }.instructions().game_and_task()),
    }
    add(&json(&(items, stage.map(Stage::look_names).unwrap_or_default())));
    crc
}

/// A move as a stamp has it. It depends on the rows in which the cells are written, and not on the layout's design.
#[derive(Serialize)]
struct StampedMove<'a> {
    name: &'a str,
    sends: &'a [(Site, Site)],
    /// The direction in which the move slides a row or a column off the grid, unless an earlier move does so there.
    #[serde(skip_serializing_if = "Option::is_none")]
    slide: Option<(isize, isize)>,
}

fn stamped_moves<'a>(moves: &'a [ShownMove], grid: &Grid) -> Vec<StampedMove<'a>> {
    let (places, mut exits) = (Vec::from_iter(grid.sites().map(|(place, _)| place)), HashSet::default());
    let shift = |&(from, to): &(Site, Site)| {
        (places[to].1 as isize - places[from].1 as isize, places[to].0 as isize - places[from].0 as isize)
    };
    let is_edge = |(row, column): Place, (right, down): (isize, isize)| {
        !(0..grid.width() as isize).contains(&(column as isize + right))
            || !(0..grid.rows.len() as isize).contains(&(row as isize + down))
    };
    let stamped = |ShownMove { name, sends }: &'a ShownMove| {
        let length = sends.len() as isize - 1;
        let slide = [(1, 0), (0, 1), (-1, 0), (0, -1)].into_iter().find(|&direction| {
            let exceptions = Vec::from_iter(sends.iter().filter(|send| shift(send) != direction));
            let [back] = exceptions[..] else { return false };
            let wraps = length > 1 && shift(back) == (-direction.0 * length, -direction.1 * length);
            wraps && is_edge(places[back.0], direction) && exits.insert((back.0, direction))
        });
        StampedMove { name, sends, slide }
    };
    moves.iter().map(stamped).collect()
}
