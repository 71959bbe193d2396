//! One position alone: small for a list of puzzles, or in full for an analysis board.

use super::figure::Point;
use super::graph::GraphPicture;
use super::grid::{GridPicture, Legend, check_size};
use super::maze::MazePicture;
use super::palette::Palette;
use super::position::with_goals;
use crate::model::Model;
use crate::model::scene::{Grid, Scene};
use crate::syntax::Text;
use crate::text::words::Words;

const MARGIN: i32 = 8;
const THUMBNAIL_ROOM: Point = (320, 320);
const BOARD_ROOM: Point = (560, 560);

/// An `svg` element that can stand alone, with a white background. `None` if the puzzle is too large to draw.
pub fn thumbnail(model: &dyn Model, palette: &Palette) -> Option<String> {
    let figure = match model.draw(&[]) {
        Scene::Grid(grid) => {
            let (moves, grid) =
                (model.instructions(Words::english()).moves, painted(grid, palette)?.without_names());
            GridPicture::new(&grid).with_tracks(&Legend::new(&moves, &grid)).figure()
        }
        Scene::Graph(map) => GraphPicture::new(&map).ok()?.figure(),
        Scene::Maze(maze, route) => MazePicture::new(maze, &route, THUMBNAIL_ROOM).ok()?.without_numbers(),
    };
    Some(figure.svg("The starting position", MARGIN).0)
}

/// Like [`thumbnail`], for the position after the legal `steps`, with its goals and all that its moves are named by.
pub fn analysis_board(model: &dyn Model, steps: &[Text], palette: &Palette) -> Option<String> {
    let figure = match model.draw(steps) {
        Scene::Grid(grid) => {
            let (instructions, grid) = (model.instructions(Words::english()), painted(grid, palette)?);
            let grid = if grid.is_numbered() { grid.without_names() } else { grid };
            let goals = instructions
                .goals
                .into_iter()
                .map(|goal| painted(goal, palette))
                .collect::<Option<Vec<_>>>()?;
            let legend = Legend::new(&instructions.moves, &grid);
            with_goals(
                GridPicture::new(&grid).with_moves(&legend).figure(),
                &goals,
                &legend,
                BOARD_ROOM,
                Words::english(),
            )
        }
        Scene::Graph(map) => GraphPicture::new(&map).ok()?.figure(),
        Scene::Maze(maze, route) => MazePicture::new(maze, &route, BOARD_ROOM).ok()?.figure(),
    };
    Some(figure.svg("The position", MARGIN).0)
}

fn painted(mut grid: Grid, palette: &Palette) -> Option<Grid> {
    check_size(&grid).ok()?;
    palette.paint(&mut grid);
    Some(grid)
}
