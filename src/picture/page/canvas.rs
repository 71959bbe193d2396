//! Draws a board that can be edited, in the style and the theme of the page.

use std::sync::Arc;

use foldhash::HashMap;
use serde::Serialize;

use super::preview::MAX_SQUARES;
use super::stage::{MAZE_ROOM, themed, themed_figure};
use crate::model::Maze;
use crate::model::canvas::{Brush, Canvas, Choice, Paint};
use crate::model::design::{Design, TileShape};
use crate::model::scene::{Content, Grid, Place, Route, Scene};
use crate::picture::TooLarge;
use crate::picture::figure::{Figure, Point};
use crate::picture::grid::{GridPicture, check_size};
use crate::picture::maze::MazePicture;
use crate::picture::palette::Palette;
use crate::syntax::Text;

/// A [`Canvas`] as an editor's panel shows it.
#[derive(Serialize)]
pub struct CanvasPicture {
    size: Point,
    /// The SVG markup of the whole board, with its pieces or tiles.
    svg: String,
    sites: Vec<SitePicture>,
    /// How far a pointer may be from the centre of a site, along either axis, and still hit it.
    reach: i32,
    /// How far a pointer may be to the side of a site, if that differs from `reach`.
    #[serde(skip_serializing_if = "Option::is_none")]
    wide: Option<i32>,
    brushes: Vec<BrushPicture>,
    eraser: Option<Text>,
    choices: Vec<Choice>,
}

#[derive(Serialize)]
struct SitePicture {
    centre: Point,
    label: Text,
    brush: Text,
}

#[derive(Serialize)]
struct BrushPicture {
    name: Text,
    label: String,
    /// A whole `svg` element.
    svg: String,
}

impl CanvasPicture {
    /// `None` if the board is too large to draw.
    pub fn new(canvas: &dyn Canvas, palette: &Palette) -> Option<Self> {
        let sites = |centre: &dyn Fn(Place) -> Point| {
            let sites = canvas.sites().into_iter();
            sites
                .map(|site| SitePicture { centre: centre(site.place), label: site.label, brush: site.brush })
                .collect()
        };
        let (figure, sites, (wide, reach), design, is_chequered) = match canvas.scene() {
            Scene::Grid(mut grid) => {
                check_size(&grid).ok()?;
                palette.paint(&mut grid);
                let grid = if grid.is_numbered() { grid.without_names() } else { grid };
                let picture = GridPicture::new(&grid);
                let centres: HashMap<_, _> =
                    grid.sites().map(|(place, _)| place).zip(picture.centres()).collect();
                (
                    themed_figure(&picture),
                    sites(&|place| centres[&place]),
                    picture.reach(),
                    grid.design.clone(),
                    grid.is_chequered,
                )
            }
            Scene::Maze(maze, route) => {
                TooLarge::if_over(maze.squares.len(), "squares", MAX_SQUARES).ok()?;
                let picture = MazePicture::new(maze, &route, MAZE_ROOM).ok()?;
                let centres = picture.centres();
                let sites = sites(&|(row, column)| centres[row * maze.width + column]);
                (
                    in_theme(picture.figure()),
                    sites,
                    ((picture.pitch + 1) / 2, (picture.pitch + 1) / 2),
                    Arc::default(),
                    false,
                )
            }
            Scene::Graph(_) => return None,
        };
        let brushes = canvas.brushes();
        Some(Self {
            size: (figure.width, figure.height),
            svg: figure.markup.0,
            sites,
            reach,
            wide: (wide != reach).then_some(wide),
            eraser: brushes.iter().find(|brush| brush.is_eraser()).map(|brush| brush.name.clone()),
            brushes: brushes
                .into_iter()
                .map(|brush| brush_picture(brush, &design, is_chequered, palette))
                .collect::<Option<_>>()?,
            choices: canvas.choices(),
        })
    }
}

/// A brush is shown as a board of one square.
fn brush_picture(
    Brush { name, label, paint }: Brush,
    design: &Design,
    is_chequered: bool,
    palette: &Palette,
) -> Option<BrushPicture> {
    let figure = match paint {
        Paint::Content(content) => {
            let is_tray = matches!(content, Content::Wall(_));
            // A bar would be too wide for a button.
            let tiles = if design.tiles == TileShape::Bars { TileShape::Square } else { design.tiles };
            let design = Design {
                tiles,
                hides_labels: design.hides_labels && tiles == design.tiles,
                ..Design::default()
            }
            .into();
            let mut grid =
                Grid { rows: vec![vec![content.into()]], is_chequered, is_tray, design, ..Grid::default() };
            palette.paint(&mut grid);
            themed_figure(&GridPicture::new(&grid))
        }
        Paint::Terrain(terrain) => {
            let maze = Maze { width: 1, squares: vec![terrain], diagonals: None };
            in_theme(MazePicture::new(&maze, &Route::new(), MAZE_ROOM).ok()?.without_numbers())
        }
    };
    Some(BrushPicture { svg: figure.svg(&label, 0).0, name, label })
}

fn in_theme(mut figure: Figure) -> Figure {
    figure.markup.0 = themed(figure.markup.0);
    figure
}
