//! A puzzle's picture in pieces, which the script puts together when the puzzle is shown.
//!
//! The *ground* is the background, which never moves. A *site* is a cell, a square or a node. An *item* is a tile or
//! a piece that stands on a site, and its *look* is how it is drawn. Looks are numbered from 1.

use maud::{PreEscaped, html};
use serde::Serialize;

use super::description;
use crate::model::name_at;
use crate::model::play::Site;
use crate::model::presentation::Instructions;
use crate::model::scene::{Content, Grid, Scene};
use crate::picture::TooLarge;
use crate::picture::figure::{
    ACCENT, FAINT_INK, Figure, INK, PAPER, Point, RULE, START_COLOUR, TARGET_COLOUR, TINT, TRACK_COLOUR,
    WALL_COLOUR,
};
use crate::picture::graph::GraphPicture;
use crate::picture::grid::{GridPicture, Legend, check_size};
use crate::picture::maze::MazePicture;
use crate::picture::subject::Subject;
use crate::syntax::Text;
use crate::text::sorting::SharedSort;
use crate::text::words::{Words, say};

pub(super) const MAZE_ROOM: Point = (640, 640);
/// A tap counts for the nearest node within this distance.
const NODE_REACH: i32 = 70;
/// The colours of the ground that follow the theme, each with the name of its variable in `style/base.css`.
const THEMED: [(&str, &str); 10] = [
    (INK, "ink"),
    (FAINT_INK, "faint"),
    (PAPER, "paper"),
    (RULE, "rule"),
    (ACCENT, "accent"),
    (TINT, "tint"),
    (TRACK_COLOUR, "track"),
    (START_COLOUR, "start"),
    (TARGET_COLOUR, "target"),
    (WALL_COLOUR, "wall"),
];

#[derive(Clone, Default, Serialize)]
pub(super) struct Stage {
    size: Point,
    /// The SVG markup of everything that does not move.
    ground: String,
    /// The SVG markup of the moves' handles, which lie over the items.
    #[serde(skip_serializing_if = "String::is_empty")]
    handles: String,
    /// The centre of each site.
    sites: Vec<Point>,
    /// How far a tap may be from the centre of a site, along either axis, and still hit it.
    reach: i32,
    /// How far a tap may be to the side of a site, if that differs from `reach`.
    #[serde(skip_serializing_if = "Option::is_none")]
    wide: Option<i32>,
    /// How many sites each row has as it is written. It is empty if the picture shows the sites in those rows.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    rows: Vec<usize>,
    /// The name of each site; or empty, if moves do not name sites.
    names: Vec<Text>,
    looks: Vec<Look>,
    /// The pictures of the goals, each a whole `svg` element.
    goals: Vec<String>,
    /// The diagrams of the moves that have no arrow, each a whole `svg` element.
    diagrams: Vec<String>,
    /// For a puzzle that cannot be played, the picture with its solution drawn in, which covers the board when the
    /// solution is shown.
    #[serde(skip_serializing_if = "Option::is_none")]
    solved: Option<String>,
    /// The ground and the goals in words, for a screen reader.
    about: String,
    #[serde(skip)]
    items: Vec<usize>,
}

/// How a tile or a piece is drawn.
#[derive(Clone, Serialize)]
struct Look {
    /// The name in English, which is part of the stamp.
    #[serde(skip)]
    id: Text,
    name: Text,
    svg: String,
}

impl Stage {
    pub(super) fn new(
        start: &Scene,
        instructions: &Instructions,
        legend: &Legend,
        words: &Words,
    ) -> Result<Self, TooLarge> {
        let (ground, stage) = match start {
            Scene::Graph(map) => {
                let picture = GraphPicture::new(map)?;
                (
                    picture.figure(),
                    Self {
                        sites: picture.centres(),
                        reach: NODE_REACH,
                        names: map.nodes.into(),
                        ..Self::default()
                    },
                )
            }
            Scene::Maze(maze, route) => {
                let picture = MazePicture::new(maze, route, MAZE_ROOM)?.zoomable();
                let names = (0..maze.squares.len() as u32).map(|square| maze.name(square)).collect();
                (
                    picture.figure(),
                    Self {
                        sites: picture.centres(),
                        reach: (picture.pitch + 1) / 2,
                        names,
                        ..Self::default()
                    },
                )
            }
            Scene::Grid(grid) => {
                check_size(grid).map(|()| Self::of_grid(grid, instructions, legend, words))?
            }
        };
        let (size, about) = ((ground.width, ground.height), description::of(start, instructions, words));
        Ok(Self { size, ground: themed(ground.markup.0), about, ..stage })
    }

    fn of_grid(grid: &Grid, instructions: &Instructions, legend: &Legend, words: &Words) -> (Figure, Self) {
        let name = |(row, column): (usize, usize)| match (
            grid.rows[row][column].number,
            grid.column_names.get(column),
        ) {
            (None, Some(file)) => format!("{file}{}", grid.row_names[row]).into(),
            (number, _) => number.map_or(Text::default(), |number| number.to_string().into()),
        };
        let name = |(place, _)| if grid.is_tray { name_at(place) } else { name(place) };
        let names = grid.sites().filter(|_| grid.is_chequered || grid.is_tray).map(name).collect();
        let picture = GridPicture::new(grid).with_moves(legend);
        let contents = contents(grid);
        let look = |content: &Content| Look {
            id: description::name(content, Words::english()),
            name: description::name(content, words),
            svg: picture.item(&content.clone().into()).unwrap_or_default().0,
        };
        let number = |content: &Content| {
            contents.iter().position(|other| other == content).map_or(0, |place| place + 1)
        };
        let diagram =
            |(figure, name): (Figure, String)| themed(figure.captioned(&name).framed().svg(&name, 0).0);
        let ((wide, reach), rows) = (picture.reach(), Vec::from_iter(grid.sites().map(|((row, _), _)| row)));
        let is_in_rows = grid.design.centres.is_empty();
        let stage = Self {
            handles: themed(picture.handles().0),
            sites: picture.centres(),
            reach,
            wide: (wide != reach).then_some(wide),
            rows: if is_in_rows { Vec::new() } else { rows.chunk_by(usize::eq).map(<[_]>::len).collect() },
            names,
            looks: contents.iter().map(look).collect(),
            goals: instructions
                .goals
                .iter()
                .map(|goal| {
                    themed_figure(&GridPicture::new(goal).with_tracks(legend))
                        .svg(&say!(words, "spoken-goal"), 0)
                        .0
                })
                .collect(),
            diagrams: legend.diagrams(grid, words).map(diagram).collect(),
            items: grid.sites().map(|(_, spot)| number(&spot.content)).collect(),
            ..Self::default()
        };
        (picture.ground(), stage)
    }

    /// Adapts the stage to a puzzle that cannot be played: adds the `solved` picture if the solution is a route, and
    /// drops the sites if no item stands on them.
    pub(crate) fn make_unplayable(&mut self, subject: Subject) {
        let solved = match subject.scene(subject.steps().len()) {
            _ if subject.steps().is_empty() => None,
            Scene::Graph(map) => GraphPicture::new(&map).ok().map(|picture| picture.figure()),
            Scene::Maze(maze, route) => {
                MazePicture::new(maze, &route, MAZE_ROOM).ok().map(|picture| picture.figure())
            }
            Scene::Grid(last) if last.trail.is_empty() => None,
            Scene::Grid(last) => {
                Some(GridPicture::new(&Grid { trail: last.trail, ..subject.grid(0) }).figure())
            }
        };
        self.solved =
            solved.map(|figure| html! { rect width="100%" height="100%" fill=(PAPER) {} (figure.markup) }.0);
        if self.items.is_empty() {
            (self.sites, self.names) = Default::default();
        }
    }

    /// Takes out the number of the look on each site. These differ from puzzle to puzzle, so they are stored apart
    /// from the stage, which many puzzles can then share.
    pub(crate) fn take_items(&mut self) -> Vec<usize> {
        std::mem::take(&mut self.items)
    }

    pub(crate) fn look_names(&self) -> Vec<&Text> {
        self.looks.iter().map(|look| &look.id).collect()
    }

    /// The number of the look of `tile`, counted from 1; or 0 if the board has no such tile.
    pub(crate) fn look_of(&self, tile: &str) -> usize {
        self.looks.iter().position(|look| look.id == tile).map_or(0, |place| place + 1)
    }

    /// The sites of each row.
    pub(super) fn rows(&self) -> Vec<Vec<Site>> {
        let sites = Vec::from_iter(0..self.sites.len());
        sites.chunk_by(|&a, &b| self.sites[a].1 == self.sites[b].1).map(Vec::from).collect()
    }
}

/// The distinct tiles or pieces that can stand on `grid`, in the order of their looks. Each man is followed by its
/// king, since the script crowns a piece by adding 1 to its look.
fn contents(grid: &Grid) -> Vec<Content> {
    if grid.is_chequered {
        return [true, false].map(|white| [false, true].map(|king| Content::Piece { white, king })).concat();
    }
    let mut tiles = Vec::from_iter(grid.sites().map(|(_, spot)| spot.content.clone()));
    tiles.retain(|content| !grid.is_tray || matches!(content, Content::Block { is_first: true, .. }));
    tiles.sort_on(|tile| description::name(tile, Words::english()));
    tiles.dedup();
    tiles
}

/// Replaces the [`THEMED`] colours in the attributes of `svg` by CSS variables. Users' text cannot match, since its
/// quotation marks are escaped.
pub(super) fn themed(svg: String) -> String {
    THEMED.iter().fold(svg, |svg, (colour, name)| {
        svg.replace(&format!("=\"{colour}\""), &format!("=\"var(--{name})\""))
    })
}

/// Draws a board whose ground follows the theme. Its items do not, since a white piece must stay white.
pub(super) fn themed_figure(picture: &GridPicture) -> Figure {
    let ground = picture.ground();
    Figure { markup: PreEscaped(themed(ground.markup.0) + &picture.items().0), ..ground }
}
