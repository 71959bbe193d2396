//! Describes the parts of a picture that do not move, for a screen reader. The script adds where the tiles and pieces
//! are.

use crate::model::Terrain;
use crate::model::presentation::Instructions;
use crate::model::scene::{Content, Grid, Mark, Scene, Spot};
use crate::syntax::Text;
use crate::text::prose::counted;

/// A maze with more squares than this is described only by its size, since nobody would listen to them all.
const MAX_DESCRIBED_SQUARES: usize = 2500;

/// What a screen reader calls a tile, or the pieces of one sort. These names are part of a puzzle's stamp.
pub(super) fn name(content: &Content) -> Text {
    match *content {
        Content::Tile { ref text, .. } => text.clone(),
        Content::Piece { white, king } => {
            format!("{} {}", if white { "White" } else { "Black" }, if king { "kings" } else { "men" }).into()
        }
        Content::Gap | Content::Empty => "any".into(),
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
            sentences.join(" ")
        }
    }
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
