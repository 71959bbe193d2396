//! A puzzle's pictures on the page, and the data by which the script moves them.
//!
//! A puzzle that can be played has one board, whose items move. Any other has layers, each shown from one
//! step of the solution until another.

use maud::{Markup, html};
use serde::Serialize;

use crate::model::presentation::{Instructions, Play};
use crate::picture::figure::{Figure, Point, Words};
use crate::picture::graph::GraphPicture;
use crate::picture::grid::{GridPicture, Lattice, check_size};
use crate::picture::maze::MazePicture;
use crate::picture::moves::Legend;
use crate::picture::{Subject, TooLarge};
use crate::scene::{Content, Grid, Place, Scene};
use crate::syntax::Text;

const MAZE_ROOM: Point = (640, 640);

#[derive(Default)]
pub struct Stage {
    pub pictures: Markup,
    /// For the moves that are open in every position. The script makes any others.
    pub buttons: Markup,
    pub playable: Option<Playable>,
}

#[derive(Serialize)]
pub struct Playable {
    #[serde(flatten)]
    play: Play,
    #[serde(flatten)]
    lattice: Lattice,
    tiles: Vec<(Place, Text)>,
}

impl Stage {
    pub fn saying(message: &str) -> Self {
        Self { pictures: html! { p.notice { (message) } }, ..Self::default() }
    }

    pub fn new(subject: Subject, instructions: &Instructions) -> Result<Self, TooLarge> {
        let mut stage = Self::default();
        let main = match subject.model.draw(subject.steps()) {
            Scene::Graph(map) => GraphPicture::new(&map)?.figure(|step, markup| layer(step, None, markup)),
            Scene::Maze(maze, route) => {
                MazePicture::new(maze, &route, MAZE_ROOM)?.figure(|step, markup| layer(step, None, markup))
            }
            Scene::Grid(last) => match check_size(&last).map(|()| subject.model.presentation().play())? {
                Some(play) => stage.playable(&subject.grid(0), instructions, play),
                None => layers(subject, &last),
            },
        };
        stage.pictures = html! {
            div.pictures {
                div.board style=(format!("--width:{}px", main.width)) { (main.svg("The puzzle", 0)) }
                @for goal in &instructions.goals {
                    figure { figcaption.faint { "goal" } (GridPicture::new(goal, &[]).figure().scaled(60).svg("The goal", 0)) }
                }
            }
        };
        Ok(stage)
    }

    fn playable(&mut self, start: &Grid, instructions: &Instructions, play: Play) -> Figure {
        let legend = Legend::new(&instructions.moves, start);
        let board = GridPicture::new(start, &legend.slides);
        self.buttons = html! {
            @for turn in &instructions.moves {
                button {
                    (Words(&turn.name))
                    @if let Some(diagram) = legend.diagram(turn, start) { span aria-hidden="true" { (diagram.scaled(70).svg("", 0)) } }
                }
            }
        };
        let tiles = start.spots().filter_map(|(place, spot)| match &spot.content {
            Content::Tile { text, .. } => Some((place, text.clone())),
            _ => None,
        });
        self.playable = Some(Playable { play, lattice: board.lattice, tiles: tiles.collect() });
        board.figure()
    }
}

fn layer(from: usize, until: Option<usize>, markup: Markup) -> Markup {
    html! { g data-from=(from) data-until=[until] display=[(from > 0).then_some("none")] { (markup) } }
}

fn layers(subject: Subject, last: &Grid) -> Figure {
    let (mut whole, mut frames) = (Figure::default(), [0].into_iter().chain(subject.frames(last)).peekable());
    while let Some(done) = frames.next() {
        let frame = GridPicture::new(&subject.grid(done), &[]).figure();
        (whole.width, whole.height) = (whole.width.max(frame.width), whole.height.max(frame.height));
        whole.markup.0 += &layer(done, frames.peek().copied(), frame.markup).0;
    }
    whole
}
