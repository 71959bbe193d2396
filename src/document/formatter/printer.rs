//! The formatter's output: indented lines, with the comments and blank lines of the source woven in.

use crate::text::source::{Source, Span};

pub(super) const INDENT: &str = "    ";

/// Whether a blank line goes before the next line.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum BlankLine {
    Never,
    /// One blank line if the source has any.
    AsWritten,
    Always,
}

pub(super) struct Printer<'a> {
    source: &'a Source,
    /// The comments that are not yet written.
    comments: &'a [Span],
    /// The output so far. Its last line has no line ending yet, because a trailing comment may still be added.
    text: String,
    line_end: &'static str,
    depth: usize,
    last_line_has_comment: bool,
    pub blank_line: BlankLine,
}

impl<'a> Printer<'a> {
    pub(super) fn new(source: &'a Source, comments: &'a [Span]) -> Self {
        let (text, line_end) = (String::with_capacity(source.text.len()), source.line_end());
        Self {
            source,
            comments,
            text,
            line_end,
            depth: 0,
            last_line_has_comment: false,
            blank_line: BlankLine::Never,
        }
    }

    pub(crate) fn has_comment_within(&self, Span { start, end }: Span) -> bool {
        let next = self.comments.partition_point(|comment| comment.start < start);
        self.comments.get(next).is_some_and(|comment| comment.start < end)
    }

    /// Writes `text` as a line, after any comments that come before the offset `at` in the source.
    pub(super) fn line(&mut self, at: u32, text: &str) {
        self.comments_before(at);
        self.push(at, text);
    }

    pub(super) fn open(&mut self, at: u32, head: &str) {
        self.line(at, &format!("{head} {{"));
        self.depth += 1;
        self.blank_line = BlankLine::Never;
    }

    pub(super) fn close(&mut self, at: u32) {
        self.comments_before(at);
        self.depth -= 1;
        self.blank_line = BlankLine::Never;
        self.push(at, "}");
    }

    pub(super) fn finish(mut self) -> String {
        self.blank_line = BlankLine::Always;
        self.comments_before(u32::MAX);
        if self.text.is_empty() { self.text } else { self.text + self.line_end }
    }

    fn comments_before(&mut self, at: u32) {
        while let Some((&comment, rest)) =
            self.comments.split_first().filter(|(comment, _)| comment.start < at)
        {
            self.comments = rest;
            let text = self.source.slice(comment);
            if self.line_ends_before(comment.start) == 0
                && !self.last_line_has_comment
                && !self.text.is_empty()
            {
                self.text += "  ";
                self.text += text;
            } else {
                self.push(comment.start, text);
            }
            self.last_line_has_comment = true;
        }
    }

    /// How many line endings separate the offset `at` from the last text before it in the source.
    fn line_ends_before(&self, at: u32) -> u32 {
        let previous = self.source.text[..at as usize].trim_end().len() as u32;
        self.source.line_of(at) - self.source.line_of(previous)
    }

    fn push(&mut self, at: u32, text: &str) {
        if !self.text.is_empty() {
            let blank = self.blank_line == BlankLine::Always
                || (self.blank_line == BlankLine::AsWritten && self.line_ends_before(at) > 1);
            self.text += &self.line_end.repeat(1 + usize::from(blank));
        }
        self.text += &INDENT.repeat(self.depth);
        self.text += text;
        (self.blank_line, self.last_line_has_comment) = (BlankLine::AsWritten, false);
    }
}
