//! One puzzle as an SVG file to print.

use super::figure::{FAINT_INK, Figure, INK};
use super::graph::GraphPicture;
use super::grid::{GridPicture, check_size};
use super::maze::MazePicture;
use super::moves::Legend;
use super::{Subject, TooLarge};
use crate::model::presentation::Instructions;
use crate::scene::{Grid, Scene};
use crate::syntax::spell_all;

/// Fits within the margins of A4 and of US Letter.
const WIDTH: i32 = 640;
const MARGIN: i32 = 20;
const GAP: i32 = 18;

pub fn sheet(subject: Subject) -> Result<String, TooLarge> {
    let (instructions, credits) = (subject.model.presentation().instructions(), subject.puzzle.credits());
    let text = |text: &str, size, colour| Figure::paragraph(text, size, colour, WIDTH);
    let mut heading = vec![text(subject.title(), 22, INK).bold()];
    heading.extend(credits.author.iter().map(|author| text(author, 14, FAINT_INK)));
    heading.push(text(subject.task(&instructions), 15, INK));
    heading.extend(credits.notes.iter().map(|note| text(note, 14, FAINT_INK)));

    let (position, strip) = match subject.model.draw(subject.steps()) {
        Scene::Graph(map) => {
            let graph = GraphPicture::new(&map)?.figure(|_, markup| markup);
            let percent = (WIDTH * 100 / graph.width).clamp(60, 100);
            (graph.scaled(percent), Figure::default())
        }
        Scene::Maze(maze, route) => {
            (MazePicture::new(maze, &route, (WIDTH, WIDTH))?.figure(|_, markup| markup), Figure::default())
        }
        Scene::Grid(last) => boards(subject, &instructions, last)?,
    };
    let mut parts = vec![Figure::column(heading, 4), position];
    if let Some(conclusion) = subject.conclusion() {
        let steps = (!subject.steps().is_empty()).then(|| text(&spell_all(subject.steps()), 15, INK).bold());
        parts.extend([Figure::column([text(&conclusion, 15, INK)].into_iter().chain(steps), 2), strip]);
    }
    Ok(Figure::column(parts, GAP).file(subject.title(), MARGIN))
}

/// The start with its goals and moves, and then the solution.
fn boards(subject: Subject, instructions: &Instructions, last: Grid) -> Result<(Figure, Figure), TooLarge> {
    check_size(&last)?;
    let start = Grid { trail: last.trail.clone(), ..subject.grid(0) };
    let legend = Legend::new(&instructions.moves, &start);
    let plain = |grid: &Grid| GridPicture::new(grid, &[]).figure();

    let board = GridPicture::new(&start, &legend.slides).figure();
    let goals = instructions.goals.iter().map(|goal| plain(goal).scaled(70).captioned("goal"));
    let boards = [if instructions.goals.is_empty() { board } else { board.captioned("start") }]
        .into_iter()
        .chain(goals);
    let diagrams =
        legend.others.iter().map(|turn| Some(legend.diagram(turn, &start)?.captioned(&turn.name).framed()));
    let moves = match diagrams.collect::<Option<Vec<Figure>>>() {
        Some(diagrams) => Figure::flow(diagrams, WIDTH, GAP / 2),
        None => {
            let names: Vec<_> = legend.others.iter().map(|turn| turn.name.clone()).collect();
            Figure::paragraph(&format!("Moves: {}", spell_all(&names)), 14, FAINT_INK, WIDTH)
        }
    };
    let position = Figure::column([Figure::flow(boards, WIDTH, 2 * GAP), moves], GAP);

    let steps = subject.steps();
    let strip = if steps.is_empty() || !last.trail.is_empty() {
        Figure::default()
    } else if instructions.last_tells_all {
        let alignment = plain(&last);
        let percent = (WIDTH * 100 / alignment.width).clamp(40, 100);
        alignment.scaled(percent)
    } else {
        let frame = |done: usize| {
            let figure = plain(&subject.grid(done));
            // Three to a row, if they can still be read.
            let percent = ((WIDTH / 3 - GAP) * 100 / figure.width).clamp(42, 65);
            figure.scaled(percent).captioned(&subject.caption(done)).framed()
        };
        Figure::flow(subject.frames(&last).map(frame), WIDTH, GAP / 2)
    };
    Ok((position, strip))
}
