//! A diagnostic with its source lines, drawn by codespan-reporting.
//!
//! The library is shown only an excerpt of each file: the labelled lines, clipped and made inert.

use std::ops::Range;

use codespan_reporting::diagnostic as drawn;
use codespan_reporting::diagnostic::{Label, LabelStyle};
use codespan_reporting::files::{Error, Files};
use codespan_reporting::term::termcolor::Buffer;
use codespan_reporting::term::{self, Chars, Config};

use super::paint::Paint;
use crate::text::diagnostic::Diagnostic;
use crate::text::inert::{inert, inert_character};
use crate::text::sorting::SharedSort;
use crate::text::source::{Source, Span, Unit};

/// A line longer than this many bytes keeps only `MARGIN` bytes around each end of a label.
const LONG_LINE: usize = 200;
const MARGIN: usize = 40;

pub(super) fn write(source: &Source, diagnostic: &Diagnostic, paint: Paint, out: &mut String) {
    let others = diagnostic
        .related
        .iter()
        .map(|other| (other.source.as_deref().unwrap_or(source), other.span, &other.label));
    let places: Vec<_> = [(source, diagnostic.span, &diagnostic.label)].into_iter().chain(others).collect();
    let is_about_the_file = diagnostic.span == Span::default();
    let file_note = is_about_the_file.then(|| format!("in {}", inert(&source.name)));
    let (mut excerpts, mut labels) = (Excerpts(Vec::new()), Vec::new());
    for (index, &(file, span, text)) in places.iter().enumerate() {
        let known = excerpts.0.iter().position(|excerpt| std::ptr::eq(excerpt.source, file));
        let id = known.unwrap_or_else(|| {
            let spans = places
                .iter()
                .filter(|place| std::ptr::eq(place.0, file))
                .map(|place| first_line(file, place.1));
            excerpts.0.push(Excerpt::new(file, spans.collect()));
            excerpts.0.len() - 1
        });
        let style = if index == 0 { LabelStyle::Primary } else { LabelStyle::Secondary };
        if index > 0 || !is_about_the_file {
            labels.push(
                Label::new(style, id, excerpts.0[id].range(first_line(file, span))).with_message(inert(text)),
            );
        }
    }
    let severity = if diagnostic.is_error() { drawn::Severity::Error } else { drawn::Severity::Warning };
    let rendered = drawn::Diagnostic::new(severity)
        .with_code(diagnostic.code.name())
        .with_message(inert(&diagnostic.message))
        .with_labels(labels)
        .with_notes(
            file_note
                .into_iter()
                .chain(diagnostic.help.iter().map(|help| format!("help: {}", inert(help))))
                .collect(),
        );
    let mut buffer = if paint.0 { Buffer::ansi() } else { Buffer::no_color() };
    let config = Config { chars: Chars::ascii(), ..Config::default() };
    match term::emit_to_write_style(&mut buffer, &config, &excerpts, &rendered) {
        Ok(()) => *out += &String::from_utf8_lossy(buffer.as_slice()),
        Err(_) => super::lines::short(source, diagnostic, paint, out),
    }
    if let Some((old, new)) = &diagnostic.diff {
        super::diff::write_lines(old, new, paint, out);
        out.push('\n');
    }
}

/// The part of `span` that is on its first line.
fn first_line(source: &Source, span: Span) -> Span {
    let end = source.line_span(source.line_of(span.start)).end;
    Span { start: span.start.min(end), end: span.end.min(end) }
}

/// The lines of one file that a diagnostic shows, copied into a text of their own.
struct Excerpt<'a> {
    source: &'a Source,
    text: String,
    /// Each line's range in `text`, and its line number in the file.
    lines: Vec<(Range<usize>, u32)>,
    /// For each copied character and each line's end, its offset in the file and its offset in `text`.
    anchors: Vec<(u32, usize)>,
}

impl<'a> Excerpt<'a> {
    fn new(source: &'a Source, spans: Vec<Span>) -> Self {
        let mut excerpt = Self { source, text: String::new(), lines: Vec::new(), anchors: Vec::new() };
        let ends: Vec<u32> = spans.iter().flat_map(|span| [span.start, span.end]).collect();
        // The library shows a single line between two labels, and a break for a longer gap. Copying two lines after
        // each label lets it tell the cases apart.
        let mut numbers: Vec<u32> =
            spans.iter().map(|span| source.line_of(span.start)).flat_map(|line| line..line + 3).collect();
        numbers.sort_ascending();
        numbers.dedup();
        for number in numbers {
            excerpt.add_line(number, &ends);
        }
        excerpt
    }

    fn add_line(&mut self, number: u32, ends: &[u32]) {
        let (line, start) = (self.source.line_span(number), self.text.len());
        let text = self.source.slice(line);
        let mut ends: Vec<usize> = ends
            .iter()
            .filter(|end| (line.start..=line.end).contains(end))
            .map(|end| (end - line.start) as usize)
            .collect();
        ends.sort_ascending();
        let margin = if text.len() > LONG_LINE { MARGIN } else { LONG_LINE };
        let mut copied = 0;
        for &end in if ends.is_empty() { &[0][..] } else { &ends } {
            let from = text.floor_char_boundary(end.saturating_sub(margin)).max(copied);
            if from > copied {
                self.text.push('…');
            }
            copied = text.ceil_char_boundary(end + margin);
            for (at, character) in text[from..copied].char_indices() {
                self.anchors.push((line.start + (from + at) as u32, self.text.len()));
                self.text.push(inert_character(character));
            }
        }
        if copied < text.len() {
            self.text.push('…');
        }
        self.anchors.push((line.end, self.text.len()));
        self.text.push('\n');
        self.lines.push((start..self.text.len(), number));
    }

    fn range(&self, span: Span) -> Range<usize> {
        let moved =
            |offset: u32| self.anchors.iter().find(|anchor| anchor.0 >= offset).map_or(0, |anchor| anchor.1);
        moved(span.start)..moved(span.end)
    }
}

struct Excerpts<'a>(Vec<Excerpt<'a>>);

impl<'a> Files<'a> for Excerpts<'a> {
    type FileId = usize;
    type Name = std::borrow::Cow<'a, str>;
    type Source = &'a str;

    fn name(&'a self, id: usize) -> Result<Self::Name, Error> {
        Ok(inert(&self.0[id].source.name))
    }

    fn source(&'a self, id: usize) -> Result<&'a str, Error> {
        Ok(&self.0[id].text)
    }

    fn line_index(&'a self, id: usize, offset: usize) -> Result<usize, Error> {
        Ok(self.0[id].lines.iter().rposition(|(range, _)| range.start <= offset).unwrap_or(0))
    }

    fn line_range(&'a self, id: usize, line: usize) -> Result<Range<usize>, Error> {
        let lines = &self.0[id].lines;
        lines
            .get(line)
            .map(|(range, _)| range.clone())
            .ok_or(Error::LineTooLarge { given: line, max: lines.len() })
    }

    fn line_number(&'a self, id: usize, line: usize) -> Result<usize, Error> {
        Ok(self.0[id].lines.get(line).map_or(0, |&(_, number)| number as usize + 1))
    }

    fn column_number(&'a self, id: usize, _: usize, offset: usize) -> Result<usize, Error> {
        let Excerpt { source, anchors, .. } = &self.0[id];
        let original = anchors.iter().find(|anchor| anchor.1 >= offset).map_or(0, |anchor| anchor.0);
        Ok(source.position(original, Unit::Character).column as usize + 1)
    }
}
