//! Draws a traced search as slides: its tree, and the order in which it takes the nodes of a graph or a maze.

mod tree;

use std::ops::Range;

use maud::html;

use super::figure::{FAINT_INK, Figure, INK, Point, percent_to_fit, translation};
use super::graph::GraphPicture;
use super::grid::GridPicture;
use super::maze::MazePicture;
use super::subject::Subject;
use super::{TooLarge, Turns};
use crate::model::Run;
use crate::model::scene::Scene;
use crate::search::Node;
use crate::text::prose::counted;

const MARGIN: i32 = 40;
/// The size of a slide of 1280 by 720, less its margins.
const SLIDE: Point = (1200, 640);
/// The size of the area for the figure, below the two lines of the heading and above the key.
const ROOM: Point = (1200, 520);
/// The most room for the board in a node of the search tree.
const BOARD_ROOM: Point = (88, 88);
/// The largest scale of a figure.
const MAX_PERCENT: i32 = 170;

/// The part of a run that is drawn.
struct Shown<'a> {
    run: &'a Run,
    /// The range of the run's traced nodes that is shown.
    nodes: Range<usize>,
    /// How many nodes the search, or this iteration of it, took in all.
    taken: u64,
    heading: String,
}

impl<'a> Shown<'a> {
    /// All the traced nodes of a search. If that has iterations, it is the last iteration that is traced completely, or
    /// else the first iteration.
    fn of(subject: Subject<'a>) -> Option<Self> {
        let run = subject.outcome?.run.as_deref().filter(|run| !run.traced.is_empty())?;
        let mut heading = run.title();
        let starts = run.iteration_starts().enumerate();
        let traced = starts.take_while(|(_, (first, iteration))| {
            *first == 0 || first + iteration.taken as usize <= run.traced.len()
        });
        let Some((index, (first, iteration))) = traced.last() else {
            return Some(Self { run, nodes: 0..run.traced.len(), taken: run.effort.taken, heading });
        };
        heading += &format!(
            ", iteration {} of {}, with the {} {}",
            index + 1,
            run.iterations.len(),
            run.algorithm.name_of_bound(),
            iteration.bound
        );
        let nodes = first..run.traced.len().min(first + iteration.taken as usize);
        Some(Self { run, nodes, taken: iteration.taken, heading })
    }

    /// The sentence under the title, which says how the search ended. `drawn` is how many taken nodes the slide shows.
    fn summary(&self, subject: Subject, drawn: usize) -> String {
        let is_last = (self.nodes.start + drawn) as u64 == self.run.effort.taken;
        let end =
            match (self.run.cost().filter(|_| is_last), subject.answer().and_then(|answer| answer.cost())) {
                (Some(cost), Some(least)) if cost != least => {
                    format!(", and finds cost {cost}; the cheapest is {least}")
                }
                (Some(cost), _) => format!(", and finds cost {cost}"),
                (None, _) if (drawn as u64) < self.taken => format!("; these are the first {drawn}"),
                (None, _) => ", and finds no goal".into(),
            };
        let comma = if self.run.algorithm.is_iterative() { "," } else { "" };
        format!("{}{comma} takes {}{end}.", self.heading, counted(self.taken, "node"))
    }
}

/// The slide of the search tree, or `None` if no search was traced.
pub fn tree(subject: Subject) -> Option<Result<String, TooLarge>> {
    let shown = Shown::of(subject)?;
    let key = tree::key(shown.run.algorithm);
    // The boards of a tray are small enough to show in the nodes.
    let board = |node: &Node| match shown.run.steps_to(node).map(|steps| subject.model.draw(&steps)) {
        Some(Scene::Grid(grid)) => GridPicture::new(&grid).figure().within(BOARD_ROOM, 1),
        _ => Figure::default(),
    };
    let start = if subject.grid(0).is_tray { board(&Node::default()) } else { Figure::default() };
    let boxes = tree::Boxes {
        run: shown.run,
        board_size: (start.width, start.height),
        board: &|node| board(node).markup,
    };
    let drawn = tree::draw(boxes, shown.nodes.clone(), ROOM);
    Some(drawn.map(|(figure, count)| slide(subject, &shown.summary(subject, count), figure, &key)))
}

/// The slide that shows on a graph or a maze the order in which its nodes were taken. It is `None` if no search was
/// traced, or if the puzzle is drawn as a board.
pub fn order(subject: Subject) -> Option<Result<String, TooLarge>> {
    let shown = Shown::of(subject)?;
    let steps = shown.run.steps().filter(|_| shown.nodes.end as u64 == shown.run.effort.taken);
    let turns = |start: u32| {
        let mut turns = Turns::new();
        for (turn, taken) in (1..).zip(&shown.run.traced[shown.nodes.clone()]) {
            turns.entry(taken.node.label().unwrap_or(start)).or_default().push(turn);
        }
        turns
    };
    let (figure, key) = match subject.model.draw(steps.unwrap_or_default()) {
        Scene::Grid(_) => return None,
        Scene::Graph(map) => {
            let picture = GraphPicture::new(&map);
            (
                picture.map(|picture| picture.taken(turns(map.start)).figure()),
                "The numbers give the order of taking.",
            )
        }
        Scene::Maze(maze, route) => {
            let picture = MazePicture::new(maze, &route, ROOM);
            (
                picture.map(|picture| picture.taken(turns(maze.start())).figure()),
                "Darker squares were taken later.",
            )
        }
    };
    let key = format!("{key}{}", steps.map_or("", |_| " The blue line is the route that it found."));
    Some(figure.map(|figure| slide(subject, &shown.summary(subject, shown.nodes.len()), figure, &key)))
}

/// The scale at which a figure of this `size` fills the `room`, up to [`MAX_PERCENT`].
fn percent_to_fill(room: Point, size: Point) -> i32 {
    percent_to_fit(room, size).clamp(1, MAX_PERCENT)
}

fn slide(subject: Subject, summary: &str, figure: Figure, key: &str) -> String {
    let percent = percent_to_fill(ROOM, (figure.width, figure.height));
    let figure = figure.scaled(percent);
    let text = |text: &str, size, colour| Figure::paragraph(text, size, colour, 2 * SLIDE.0).markup;
    let title = textwrap::wrap(subject.title(), 60).first().map(ToString::to_string).unwrap_or_default();
    let markup = html! {
        g font-weight="bold" { (text(&title, 30, INK)) }
        g transform=(translation((0, 42))) { (text(summary, 21, INK)) }
        g transform=(translation(((ROOM.0 - figure.width) / 2, 88 + (ROOM.1 - figure.height) / 2))) { (figure.markup) }
        g transform=(translation((0, SLIDE.1 - 18))) { (text(key, 17, FAINT_INK)) }
    };
    Figure { width: SLIDE.0, height: SLIDE.1, markup }
        .file(&format!("{}: {summary}", subject.title()), MARGIN)
}
