//! The front of a booklet, which explains each distinct set of moves once for all the puzzles that use it.

use foldhash::HashMap;
use maud::{Markup, html};

use crate::model::presentation::sort_by_name;
use crate::model::scene::{Content, Grid, Spot};
use crate::picture::figure::{Figure, Point, UserText};
use crate::picture::grid::{GridPicture, Legend, check_size};
use crate::picture::position::other_moves;
use crate::picture::subject::Subject;
use crate::text::words::{Words, say};

const BOARD_ROOM: Point = (260, 260);
const DIAGRAM_ROOM: Point = (680, 700);

pub(super) struct Rules {
    explanations: Vec<Explanation>,
    /// For each puzzle, the index of its explanation, if it has one.
    places: Vec<Option<usize>>,
}

struct Explanation {
    text: String,
    picture: Figure,
    /// The task, if all the puzzles that use this explanation have the same one.
    task: Option<String>,
    /// The numbers of the puzzles that use this explanation, counted from 1.
    puzzles: Vec<usize>,
}

impl Rules {
    pub(super) fn of(subjects: &[Subject]) -> Self {
        let (mut rules, mut known) =
            (Self { explanations: Vec::new(), places: Vec::new() }, HashMap::default());
        for (number, subject) in (1..).zip(subjects) {
            let instructions = subject.instructions();
            let mut moves = [&instructions.moves[..], &instructions.locked].concat();
            sort_by_name(&mut moves);
            let board = if moves.is_empty() { Grid::default() } else { blank(subject.grid(0)) };
            let legend = Legend::new(&moves, &board);
            let text = legend.rules(&instructions, subject.words);
            if text.is_empty() || check_size(&board).is_err() {
                rules.places.push(None);
                continue;
            }
            let key = (text.clone(), moves.clone(), GridPicture::new(&board).centres());
            let place = *known.entry(key).or_insert_with(|| {
                let arrows = legend
                    .has_handles()
                    .then(|| GridPicture::new(&board).with_moves(&legend).figure().within(BOARD_ROOM, 10));
                let picture = Figure::flow(
                    arrows.into_iter().chain([other_moves(&legend, &board, DIAGRAM_ROOM, subject.words)]),
                    DIAGRAM_ROOM.0,
                    20,
                );
                rules.explanations.push(Explanation {
                    text,
                    picture,
                    task: Some(instructions.task.clone()),
                    puzzles: Vec::new(),
                });
                rules.explanations.len() - 1
            });
            rules.explanations[place].puzzles.push(number);
            rules.explanations[place].task.take_if(|task| *task != instructions.task);
            rules.places.push(Some(place));
        }
        rules
    }

    pub(super) fn is_empty(&self) -> bool {
        self.explanations.is_empty()
    }

    /// Whether the explanation for the puzzle at this index states its task, so that the puzzle need not.
    pub(crate) fn include_task_of(&self, puzzle: usize) -> bool {
        self.places[puzzle].is_some_and(|place| self.explanations[place].task.is_some())
    }

    /// The remark, such as "Rules B.", that sends a reader to the explanation for the puzzle at this index. `None` if
    /// it has none, or if all puzzles have the same.
    pub(crate) fn reference(&self, puzzle: usize, words: &Words) -> Option<String> {
        self.places[puzzle]
            .filter(|_| !self.are_for_all())
            .map(|place| say!(words, "booklet-rules", letter = letters(place)))
    }

    fn are_for_all(&self) -> bool {
        self.explanations[0].puzzles.len() == self.places.len()
    }

    pub(super) fn markup(&self, words: &Words) -> Markup {
        html! {
            @for (place, Explanation { text, picture, task, puzzles }) in self.explanations.iter().enumerate() {
                div.rules {
                    @let (letter, n, numbers) = (letters(place), puzzles.len(), ranges(puzzles, words));
                    @let key = if self.are_for_all() { "booklet-how-to-play" } else { "booklet-rules-for" };
                    h2 { (say!(words, key, letter, n, numbers)) }
                    p { @if let Some(task) = task { (UserText(task)) " " } (text) }
                    @if picture.height > 0 { (picture.svg(&say!(words, "spoken-moves"), 0)) }
                }
            }
        }
    }
}

/// The grid with all its cells emptied.
fn blank(mut grid: Grid) -> Grid {
    let cells = grid.rows.iter_mut().flatten().filter(|spot| spot.content != Content::Gap);
    cells.for_each(|spot| *spot = Spot::from(Content::Empty));
    grid
}

/// The label of the explanation at index `place`: A to Z, and then AA. Numbers would be mistaken for those of
/// puzzles.
fn letters(place: usize) -> String {
    let before = if place < 26 { String::new() } else { letters(place / 26 - 1) };
    format!("{before}{}", char::from(b'A' + (place % 26) as u8))
}

/// Words ascending puzzle numbers as in "1–4 and 7".
fn ranges(numbers: &[usize], words: &Words) -> String {
    let written = numbers.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
        [first, .., last] => format!("{first}–{last}"),
        _ => run[0].to_string(),
    });
    words.listed(written, "list-and")
}
