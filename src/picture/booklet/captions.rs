//! A puzzle's source and its other notes, and where each is printed. All the boards of a page shrink to make room for
//! its captions, so a long text is printed elsewhere. It is never cut.

use maud::{Markup, html};

use super::page_grid::PageGrid;
use super::typesetting::{lines, unbroken};
use crate::convert::pdn::{PLAYER_TAGS, SOURCE_TAGS};
use crate::picture::subject::Subject;
use crate::text::words::{Words, say};

/// A source that needs more lines than this under its picture is printed with the solution, if that is printed.
const MAX_SOURCE_LINES: usize = 2;
/// Notes that need more lines than this under their picture are printed at the foot of the page. Readers may need them
/// to solve the puzzle, so they never go with the solution.
const MAX_NOTE_LINES: usize = 4;
/// About how many characters a line at the foot of a page has.
const FOOTNOTE_WIDTH: usize = 110;

pub(super) struct Captions<'a> {
    /// Where and when the puzzle appeared. It is empty if no note says so.
    source: String,
    is_source_long: bool,
    notes: Vec<&'a str>,
    are_notes_long: bool,
    words: &'a Words,
}

impl<'a> Captions<'a> {
    pub(super) fn of(subject: Subject<'a>, page_grid: PageGrid) -> Self {
        let mut notes = Vec::from_iter(subject.notes());
        let (source, width) = (take_source(&mut notes), page_grid.characters_in_a_caption());
        Self {
            is_source_long: lines(&source, width) > MAX_SOURCE_LINES && !subject.is_exercise(),
            are_notes_long: notes.iter().map(|note| lines(note, width)).sum::<usize>() > MAX_NOTE_LINES,
            source,
            notes,
            words: subject.words,
        }
    }

    pub(super) fn under_the_picture(&self) -> Markup {
        html! {
            @if self.are_notes_long {
                p.remark { (say!(self.words, "booklet-see-note")) }
            } @else {
                @for note in &self.notes { p.remark { (unbroken(note)) } }
            }
            @if self.is_source_long {
                p.source { (say!(self.words, "booklet-see-source")) }
            } @else if !self.source.is_empty() {
                p.source { (unbroken(&self.source)) }
            }
        }
    }

    /// `number` is that of the puzzle.
    pub(super) fn at_the_foot(&self, number: usize) -> Markup {
        html! {
            @for (index, note) in self.notes.iter().enumerate().filter(|_| self.are_notes_long) {
                p.footnote { @if index == 0 { span.number { (number) } " " } (unbroken(note)) }
            }
        }
    }

    /// Estimates the height of what is printed [at the foot](Self::at_the_foot), in millimetres.
    pub(super) fn footnote_height(&self) -> usize {
        let footnotes = self.notes.iter().filter(|_| self.are_notes_long);
        footnotes.map(|note| 4 * lines(note, FOOTNOTE_WIDTH) + 1).sum()
    }

    pub(super) fn at_the_back(&self) -> Markup {
        html! { @if self.is_source_long { p.source { (say!(self.words, "booklet-source")) " " (unbroken(&self.source)) } } }
    }
}

/// Removes the notes such as `Site: Paris` and `Date: 1950.??.??`, and words them as a magazine does: `Paris, 1950`.
/// The players of a game come first, if both are known.
fn take_source(notes: &mut Vec<&str>) -> String {
    let mut parts = Vec::new();
    if let [Some(white), Some(black)] =
        PLAYER_TAGS.map(|tag| notes.iter().find_map(|note| value_of(tag, note)))
    {
        notes.retain(|note| {
            PLAYER_TAGS.iter().zip([white, black]).all(|(tag, name)| value_of(tag, note) != Some(name))
        });
        parts.push(format!("{white} – {black}"));
    }
    for tag in SOURCE_TAGS {
        let taken = notes.extract_if(.., |note| value_of(tag, note).is_some());
        for value in taken.filter_map(|note| value_of(tag, note)) {
            let known = if tag.ends_with("Date") {
                value.trim_end_matches(".??").trim_end_matches('.')
            } else {
                value
            };
            if !parts.iter().any(|part| part == known) {
                parts.push(known.into());
            }
        }
    }
    parts.join(", ")
}

/// What `note` says after `tag` and a colon, if it starts with them.
fn value_of<'a>(tag: &str, note: &'a str) -> Option<&'a str> {
    note.split_once(": ").filter(|(name, _)| name.eq_ignore_ascii_case(tag)).map(|(_, value)| value.trim())
}
