//! The back of a booklet: the solutions, and a key to the numbers of the squares that they name.

use std::collections::BTreeSet;
use std::io::{self, Write};

use maud::{Markup, html};

use super::captions::Captions;
use super::page_grid::PageGrid;
use super::section::Section;
use super::typesetting::unbroken;
use crate::model::scene::{Content, Grid, Spot};
use crate::picture::diagram::diagram;
use crate::picture::figure::UserText;
use crate::picture::html::map_in_batches;
use crate::picture::subject::Subject;
use crate::text::words::{Words, say};

pub(super) fn write(
    sections: &[Section],
    subjects: &[Subject],
    page_grid: PageGrid,
    words: &Words,
    out: &mut dyn Write,
) -> io::Result<()> {
    let keys = html! { @for key in Key::all(subjects) { (key.markup(words)) } };
    let heading = html! { h2 { (say!(words, "booklet-solutions")) } };
    write!(out, r#"<section class="answers">{}<div class="columns">{}"#, heading.0, keys.0)?;
    for section @ Section { title, puzzles, .. } in sections {
        write!(out, "{}<ol>", html! { @if let Some(title) = title { h3 { (UserText(title)) } } }.0)?;
        map_in_batches(&subjects[puzzles.clone()], |index, &subject| {
            answer(puzzles.start + index, subject, section, page_grid)
        })
        .try_for_each(|answer| writeln!(out, "{}", answer.0))?;
        write!(out, "</ol>")?;
    }
    write!(out, "</div></section>")
}

fn answer(index: usize, subject: Subject, section: &Section, page_grid: PageGrid) -> Markup {
    let instructions = subject.instructions();
    // The conclusion would repeat the least cost, if the puzzle's own entry has given it.
    let is_best = !section.has_impossible
        && !subject.steps().is_empty()
        && instructions.unit.is_some()
        && subject.least_cost().is_some_and(|least| subject.cost() == Some(least));
    let remark = if is_best { subject.other_solutions() } else { subject.conclusion(&instructions) };
    html! {
        li {
            span.number { (index + 1) } " "
            (unbroken(&subject.written_solution(&instructions))) " "
            @if let Some(remark) = remark { span.remark { (unbroken(&remark)) } }
            (Captions::of(subject, page_grid).at_the_back())
        }
    }
}

/// An empty board that shows one numbering of the squares.
struct Key {
    board: Grid,
    /// The games that number their squares in this way.
    games: BTreeSet<String>,
}

impl Key {
    /// One key for each numbering that the solutions use, in the order of first use.
    fn all(subjects: &[Subject]) -> Vec<Self> {
        let mut keys: Vec<Self> = Vec::new();
        for subject in
            subjects.iter().filter(|subject| subject.has_two_sides() && !subject.steps().is_empty())
        {
            let (board, Some(game)) = (subject.grid(0), subject.instructions().game) else { continue };
            match keys.iter_mut().find(|key| numbers(&key.board).eq(numbers(&board))) {
                Some(key) => key.games.extend([game]),
                None if board.is_numbered() => {
                    keys.push(Self { board: without_pieces(board), games: [game].into() })
                }
                None => {}
            }
        }
        keys
    }

    fn markup(&self, words: &Words) -> Markup {
        html! {
            figure.key {
                (diagram(&self.board, true).svg(&say!(words, "spoken-numbering"), 0))
                figcaption { (say!(words, "booklet-numbering", games = words.listed(&self.games, "list-and"))) }
            }
        }
    }
}

fn numbers(board: &Grid) -> impl Iterator<Item = Option<u32>> {
    board.spots().map(|(_, spot)| spot.number)
}

fn without_pieces(mut board: Grid) -> Grid {
    for spot in board.rows.iter_mut().flatten() {
        *spot = Spot { number: spot.number, ..Content::Empty.into() };
    }
    board
}
