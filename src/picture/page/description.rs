//! Describes the parts of a picture that do not move, for a screen reader. The script adds where the tiles and pieces
//! are.

use crate::model::presentation::Instructions;
use crate::model::scene::{Content, Grid, Mark, Scene, Spot};
use crate::model::{Side, Terrain, name_at};
use crate::syntax::Text;
use crate::text::sorting::SharedSort;
use crate::text::words::{Words, say};

/// A maze with more squares than this is described only by its size, since nobody would listen to them all.
const MAX_DESCRIBED_SQUARES: usize = 2500;

/// What a screen reader calls a tile, or the pieces of one sort. The English names are part of a puzzle's stamp.
pub(super) fn name(content: &Content, words: &Words) -> Text {
    match *content {
        Content::Piece { white, king } => {
            let side = if white { Side::White } else { Side::Black }.for_readers(words);
            say!(words, if king { "spoken-kings" } else { "spoken-men" }, side).into()
        }
        _ => content.text().cloned().unwrap_or_else(|| say!(words, "spoken-any").into()),
    }
}

pub(super) fn of(scene: &Scene, instructions: &Instructions, words: &Words) -> String {
    match scene {
        Scene::Graph(map) => {
            let edge = |(from, to, cost): (usize, usize, _)| {
                say!(words, "spoken-way", from = map.nodes[from], to = map.nodes[to], cost)
            };
            format!(
                "{} {}.",
                say!(words, "spoken-ways"),
                Vec::from_iter((map.arcs)().into_iter().map(edge)).join("; ")
            )
        }
        Scene::Maze(maze, _) => {
            let square = |terrain: &Terrain| match terrain {
                Terrain::Wall => say!(words, "spoken-wall"),
                Terrain::Floor => say!(words, "spoken-floor"),
                other => other.written().into(),
            };
            let described = maze.rows().filter(|_| maze.squares.len() <= MAX_DESCRIBED_SQUARES);
            let rows = rows_in_words(described.map(|row| row.iter().map(square).collect()), words);
            format!("{} {rows}", size("spoken-maze", maze.height(), maze.width, words))
        }
        Scene::Grid(grid) if grid.is_chequered => {
            say!(words, "spoken-board", width = grid.width(), height = grid.rows.len())
        }
        Scene::Grid(grid) => {
            let mut sentences =
                Vec::from_iter(instructions.goals.iter().map(|goal| {
                    format!("{} {}", say!(words, "spoken-goal-rows"), goal_in_words(goal, words))
                }));
            if sentences.is_empty() && grid.spots().any(|(_, spot)| spot.mark == Some(Mark::Goal)) {
                let shade = |spot: &Spot| say!(words, spot.mark.map_or("spoken-plain", |_| "spoken-shaded"));
                sentences.extend([say!(words, "spoken-shaded-rows"), rows_of(grid, shade, words)]);
            }
            sentences.splice(..0, grid.is_tray.then(|| tray_in_words(grid, words)));
            sentences.join(" ")
        }
    }
}

/// The size of a tray, its walls, and the shapes of its larger blocks. The script gives the first square of each block.
fn tray_in_words(grid: &Grid, words: &Words) -> String {
    let part = |(place, spot): (_, &Spot)| match &spot.content {
        Content::Wall(_) => Some(say!(words, "spoken-wall-at", square = name_at(place))),
        Content::Block { block, is_first: true } if block.squares.len() > 1 => {
            let (rows, mut columns): (Vec<_>, Vec<_>) = block.squares.iter().copied().unzip();
            columns.sort_ascending();
            let (width, height) = (columns[columns.len() - 1] - columns[0] + 1, rows[rows.len() - 1] + 1);
            let key = if rows.len() as i32 == width * height { "spoken-block" } else { "spoken-bent-block" };
            Some(say!(words, key, piece = block.text, width, height))
        }
        _ => None,
    };
    let size = size("spoken-tray", grid.rows.len(), grid.width(), words);
    Vec::from_iter([size].into_iter().chain(grid.spots().filter_map(part))).join(" ")
}

fn size(key: &str, rows: usize, columns: usize, words: &Words) -> String {
    say!(
        words,
        key,
        rows = words.counted(rows, "spoken-rows"),
        columns = words.counted(columns, "spoken-columns")
    )
}

fn goal_in_words(goal: &Grid, words: &Words) -> String {
    let word = |spot: &Spot| match (spot.number, &spot.content, spot.mark) {
        (Some(n), ..) => say!(words, "spoken-group", n),
        (None, Content::Empty, Some(_)) => say!(words, "spoken-shaded"),
        (None, content, _) => name(content, words).into(),
    };
    rows_of(goal, word, words)
}

fn rows_of(grid: &Grid, word: impl Fn(&Spot) -> String, words: &Words) -> String {
    let rows = grid
        .rows
        .iter()
        .map(|row| Vec::from_iter(row.iter().filter(|spot| spot.content != Content::Gap).map(&word)));
    rows_in_words(rows.filter(|row| !row.is_empty()), words)
}

fn rows_in_words(rows: impl Iterator<Item = Vec<String>>, words: &Words) -> String {
    let sentence = |(n, row): (usize, Vec<String>)| {
        format!("{}: {}.", say!(words, "play-spoken-row", n), row.join(", "))
    };
    Vec::from_iter((1..).zip(rows).map(sentence)).join(" ")
}
