//! Describes the parts of a picture that do not move, for a screen reader. The script adds where the tiles and pieces
//! are.

use crate::model::presentation::Instructions;
use crate::model::scene::{Content, Grid, Mark, Scene, Spot};
use crate::model::{Terrain, name_at};
use crate::syntax::Text;
use crate::text::prose::counted;

/// A maze with more squares than this is described only by its size, since nobody would listen to them all.
const MAX_DESCRIBED_SQUARES: usize = 2500;

/// What a screen reader calls a tile, or the pieces of one sort. These names are part of a puzzle's stamp.
pub(super) fn name(content: &Content) -> Text {
    match *content {
        Content::Piece { white, king } => {
            format!("{} {}", if white { "White" } else { "Black" }, if king { "kings" } else { "men" }).into()
        }
        _ => content.text().cloned().unwrap_or("any".into()),
    }
}

pub(super) fn of(scene: &Scene, instructions: &Instructions) -> String {
    match scene {
        Scene::Graph(map) => {
            let edge = |(from, to, cost): (usize, usize, _)| {
                format!("{} to {}: {cost}", map.nodes[from], map.nodes[to])
            };
            format!(
                "The ways, with their costs. {}.",
                Vec::from_iter((map.arcs)().into_iter().map(edge)).join("; ")
            )
        }
        Scene::Maze(maze, _) => {
            let square = |terrain: &Terrain| match terrain {
                Terrain::Wall => "wall".into(),
                Terrain::Floor => "open".into(),
                other => other.written().into(),
            };
            let described = maze.rows().filter(|_| maze.squares.len() <= MAX_DESCRIBED_SQUARES);
            let rows = rows_in_words(described.map(|row| row.iter().map(square).collect()));
            format!(
                "A maze of {} and {}. {rows}",
                counted(maze.height(), "row"),
                counted(maze.width, "column")
            )
        }
        Scene::Grid(grid) if grid.is_chequered => {
            format!("A board of {} by {}.", grid.width(), grid.rows.len())
        }
        Scene::Grid(grid) => {
            let mut sentences = Vec::from_iter(
                instructions.goals.iter().map(|goal| format!("Goal. {}", goal_in_words(goal))),
            );
            if sentences.is_empty() && grid.spots().any(|(_, spot)| spot.mark == Some(Mark::Goal)) {
                sentences.push(format!(
                    "The shaded cells. {}",
                    rows_of(grid, |spot| spot.mark.map_or("plain", |_| "shaded").into())
                ));
            }
            sentences.splice(..0, grid.is_tray.then(|| tray_in_words(grid)));
            sentences.join(" ")
        }
    }
}

/// The size of a tray, its walls, and the shapes of its larger blocks. The script gives the first square of each block.
fn tray_in_words(grid: &Grid) -> String {
    let part = |(place, spot): (_, &Spot)| match &spot.content {
        Content::Wall(_) => Some(format!(" {} is a wall.", name_at(place))),
        Content::Block { block, is_first: true } if block.squares.len() > 1 => {
            let (rows, mut columns): (Vec<_>, Vec<_>) = block.squares.iter().copied().unzip();
            columns.sort_unstable();
            let (width, height) = (columns[columns.len() - 1] - columns[0] + 1, rows[rows.len() - 1] + 1);
            let bent = if rows.len() as i32 == width * height { "" } else { ", and bent" };
            Some(format!(" {} is {width} wide and {height} high{bent}.", block.text))
        }
        _ => None,
    };
    let size =
        format!("A tray of {} and {}.", counted(grid.rows.len(), "row"), counted(grid.width(), "column"));
    [size].into_iter().chain(grid.spots().filter_map(part)).collect()
}

fn goal_in_words(goal: &Grid) -> String {
    rows_of(goal, |spot| match (spot.number, &spot.content, spot.mark) {
        (Some(group), ..) => format!("group {group}"),
        (None, Content::Empty, Some(_)) => "shaded".into(),
        (None, content, _) => name(content).into(),
    })
}

fn rows_of(grid: &Grid, word: impl Fn(&Spot) -> String) -> String {
    let rows = grid
        .rows
        .iter()
        .map(|row| Vec::from_iter(row.iter().filter(|spot| spot.content != Content::Gap).map(&word)));
    rows_in_words(rows.filter(|row| !row.is_empty()))
}

fn rows_in_words(rows: impl Iterator<Item = Vec<String>>) -> String {
    Vec::from_iter((1..).zip(rows).map(|(number, row)| format!("Row {number}: {}.", row.join(", "))))
        .join(" ")
}
