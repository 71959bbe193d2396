//! One puzzle as an SVG file that prints on one page.

use super::TooLarge;
use super::figure::{FAINT_INK, Figure, INK, percent_to_fit};
use super::gallery::Gallery;
use super::graph::GraphPicture;
use super::grid::{GridPicture, Legend, check_size};
use super::maze::MazePicture;
use super::position::{other_moves, with_goals};
use super::subject::Subject;
use crate::model::presentation::Instructions;
use crate::model::scene::{Grid, Scene};
use crate::text::words::say;

/// A sheet of this width and height fits within the margins of A4 and of US Letter.
const WIDTH: i32 = 640;
const HEIGHT: i32 = 900;
/// The height that the pictures get at least, however long the text is.
const MIN_PICTURE_HEIGHT: i32 = 400;
/// A sheet that is still too large is shrunk as a whole, but not below this percentage, so that it can be read.
const MIN_PERCENT: i32 = 70;
const MARGIN: i32 = 20;
const GAP: i32 = 18;

/// The contents of the puzzle's SVG file.
pub fn sheet(subject: Subject) -> Result<String, TooLarge> {
    let instructions = subject.instructions();
    let text = |text: &str, size, colour| Figure::paragraph(text, size, colour, WIDTH);
    let mut heading = vec![text(subject.title(), 22, INK).bold()];
    heading.extend(subject.author().map(|author| text(author, 14, FAINT_INK)));
    heading.push(text(&instructions.game_and_task(), 15, INK));
    let legend = Legend::new(&instructions.moves, &subject.grid(0));
    let rules = legend.rules(&instructions, subject.words);
    heading.extend((!rules.is_empty()).then(|| text(&rules, 15, INK)));
    heading.extend(subject.notes().map(|note| text(note, 14, FAINT_INK)));
    let written = subject.written_solution(&instructions);
    let sizes = [15, 12, 10].map(|size| text(&written, size, INK).bold());
    let steps =
        sizes.into_iter().reduce(|large, small| if large.height <= HEIGHT / 6 { large } else { small });
    let steps = steps.filter(|_| !written.is_empty());
    let answer = subject.conclusion(&instructions).map(|conclusion| text(&conclusion, 15, INK));
    let (heading, answer) = (Figure::column(heading, 4), Figure::column(answer.into_iter().chain(steps), 2));

    let room = (HEIGHT - heading.height - answer.height - 3 * GAP).max(MIN_PICTURE_HEIGHT);
    let (position, strip) = match subject.scene(subject.steps().len()) {
        Scene::Graph(map) => (GraphPicture::new(&map)?.figure().within((WIDTH, room), 10), Figure::default()),
        Scene::Maze(maze, route) => {
            (MazePicture::new(maze, &route, (WIDTH, room))?.figure(), Figure::default())
        }
        Scene::Grid(last) => boards(subject, &instructions, &legend, last, room)?,
    };
    // Boards of very many tiles shrink further by themselves, which keeps the text readable and the sheet one page.
    let size = (position.width.max(strip.width), position.height + strip.height);
    let percent = percent_to_fit((WIDTH * 100 / MIN_PERCENT, room * 100 / MIN_PERCENT), size).max(1);
    let [position, strip] =
        [position, strip].map(|figure| if percent < 100 { figure.scaled(percent) } else { figure });
    let whole = Figure::column([heading, position, answer, strip], GAP);
    Ok(whole.within((WIDTH, HEIGHT), MIN_PERCENT).file(subject.title(), MARGIN))
}

/// Draws two figures that share a height of `room`: the starting board with its goals and moves, and the strip of
/// boards along the solution. `last` is the board at the end of the solution.
fn boards(
    subject: Subject,
    instructions: &Instructions,
    legend: &Legend,
    last: Grid,
    room: i32,
) -> Result<(Figure, Figure), TooLarge> {
    check_size(&last)?;
    let start = Grid { trail: last.trail.clone(), ..subject.grid(0) };
    let has_strip = !subject.steps().is_empty() && last.trail.is_empty();

    let share = match (has_strip, legend.others.is_empty()) {
        (false, true) => room,
        (true, false) => room * 2 / 5,
        _ => room / 2,
    };
    let board = with_goals(
        GridPicture::new(&start).with_moves(legend).figure(),
        &instructions.goals,
        legend,
        (WIDTH, share),
        subject.words,
    );
    let moves = other_moves(
        legend,
        &start,
        (WIDTH, (room - board.height - GAP) / (1 + i32::from(has_strip))),
        subject.words,
    );
    let position = Figure::column([board, moves], GAP);

    let room = (WIDTH, room - position.height);
    let strip = match (has_strip, instructions.last_position_shows_solution) {
        (false, _) => Figure::default(),
        (true, true) => GridPicture::new(&last).figure().within(room, 25),
        (true, false) => {
            let steps = subject.steps();
            let sample = GridPicture::new(&subject.grid(0).without_names()).with_tracks(legend).figure();
            let gallery = Gallery::new(
                &sample,
                steps.len(),
                (room.0, room.1 - GAP),
                if start.is_chequered { 30 } else { 38 }..=65,
            );
            let frame = |done: usize| {
                let figure =
                    GridPicture::new(&subject.grid(done).without_names()).with_tracks(legend).figure();
                (figure, subject.caption(done, instructions))
            };
            // If not all the boards fit, those shown are evenly spaced and end with the last.
            let frames =
                gallery.arrange((1..=gallery.count).map(|place| frame(place * steps.len() / gallery.count)));
            let remark = (gallery.count < steps.len())
                .then(|| Figure::paragraph(&say!(subject.words, "picture-some-moves"), 12, FAINT_INK, WIDTH));
            Figure::column(remark.into_iter().chain([frames]), 2)
        }
    };
    Ok((position, strip))
}
