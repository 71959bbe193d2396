//! The number under which a browser keeps a reader's score. It is stored data: a puzzle must have the same stamp in every
//! release, or its scores are lost.

use zlib_rs::crc32::crc32;

use super::game::GameRecord;
use super::json::json;
use super::stage::Stage;
use crate::model::play::Play;
use crate::picture::subject::Subject;

/// The CRC-32 of a puzzle's moves and goals as JSON, followed by its starting `items` and the names of their looks.
/// For a puzzle that has two sides or cannot be played, the `task` stands in for the moves and goals.
pub(super) fn stamp(
    subject: Subject,
    task: &str,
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
        (Some(GameRecord::Turns { moves, .. }), Some(stage)) => {
            let Some(Play::Turns { solved_boards, .. }) = subject.model.play(None) else {
                unreachable!("the game was made from this play")
            };
            add(&format!(r#"{{"type":"turns","moves":{},"patterns":["#, json(moves)));
            for (index, board) in solved_boards.enumerate() {
                add(if index == 0 { "" } else { "," });
                add(&json(&Vec::from_iter(
                    board.into_iter().map(|(site, tile)| (site, stage.look_of(tile))),
                )));
            }
            add("]}");
        }
        (Some(game), _) => add(&json(game)),
        (None, _) => add(task),
    }
    add(&json(&(items, stage.map(Stage::look_names).unwrap_or_default())));
    crc
}
