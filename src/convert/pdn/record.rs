//! Splits a PDN file into records, without knowing the rules of any game.

use super::token::{Rule, Tag, Token, tokens};
use crate::text::source::{Source, Span};

#[derive(Default)]
pub(crate) struct Record {
    /// The comments between the previous record and this one.
    pub remarks: Vec<Span>,
    /// The record's first token, or `None` if there are only remarks.
    pub start: Option<Span>,
    pub tags: Vec<Tag>,
    pub broken_tags: Vec<Span>,
    /// The comments after the record's first token and before its move text.
    pub preface: Vec<Span>,
    /// The FEN of the last set-up (`/FEN "…"/`) before the first move.
    setup: Option<Span>,
    /// The first set-up that comes after a move of the main line.
    pub late_setup: Option<Span>,
    /// The moves of the main line.
    pub moves: Vec<Span>,
    /// Everything from the first move up to the result.
    pub move_text: Option<Span>,
    /// Whether the move text holds more than the main line and its move numbers.
    pub is_annotated: bool,
    /// The first thing in the move text that could not be read, and why.
    pub fault: Option<(Span, &'static str)>,
    pub result: Option<Span>,
    open_variations: Vec<Span>,
}

/// Whether the tags from `first` to the next blank line include a FEN.
fn leads_to_fen(first: &Token, source: &Source) -> bool {
    let paragraph = tokens(source, first.span.start).take_while(|token| !token.after_blank_line);
    paragraph.map_while(|token| token.tag).any(|tag| tag.is("FEN", source))
}

pub(super) fn records(source: &Source) -> impl Iterator<Item = Record> {
    let mut tokens = tokens(source, 0).peekable();
    std::iter::from_fn(move || {
        tokens.peek()?;
        let mut record = Record::default();
        while let Some(token) = tokens.next_if(|token| !record.ends_before(token, source)) {
            record.add(token, source);
        }
        if let Some(&open) = record.open_variations.first() {
            record.fault.get_or_insert((open, "this variation is never closed"));
        }
        record.read_stars(source);
        Some(record)
    })
}

impl Record {
    pub(crate) fn tag(&self, name: &str, source: &Source) -> Option<&Tag> {
        self.tags.iter().find(|tag| tag.is(name, source))
    }

    /// The FEN of the position from which the moves are played. `None` if there is none, or it is blank or `?`.
    pub(crate) fn fen(&self, source: &Source) -> Option<Span> {
        let tag = || self.tag("FEN", source).map(|tag| tag.value);
        self.setup.or_else(tag).filter(|&fen| !matches!(source.slice(fen).trim(), "" | "?"))
    }

    /// Decides what a `*` directly after a move means. It marks the move as forced, unless it ends a record that has
    /// no other result: then it is the result "unknown".
    fn read_stars(&mut self, source: &Source) {
        let is_starred = |play: &Span| source.slice(*play).ends_with('*');
        if let (Some(last), Some(text), None) = (self.moves.last_mut(), &mut self.move_text, self.result)
            && is_starred(last)
            && last.end == text.end
        {
            last.end -= 1;
            text.end -= 1;
        }
        self.is_annotated |= self.moves.iter().any(is_starred);
    }

    /// Whether `token` belongs to the next record.
    fn ends_before(&self, token: &Token, source: &Source) -> bool {
        // Records with neither moves nor a result are told apart by a repeated tag: the record's first tag, or a
        // second FEN. The tags between a blank line and a second FEN go with that FEN.
        let comes_again = |tag: &Tag| {
            let Some(first) = self.tags.first() else { return false };
            let brings_fen = tag.is("FEN", source) || (token.after_blank_line && leads_to_fen(token, source));
            first.is(source.slice(tag.name), source) || (brings_fen && self.tag("FEN", source).is_some())
        };
        let starts_line = source.text[..token.span.start as usize].ends_with(['\n', '\r']);
        let is_tag = token.rule == Rule::tag || (token.rule == Rule::broken_tag && starts_line);
        self.result.is_some()
            || (is_tag && (self.move_text.is_some() || self.setup.is_some()))
            || token.tag.as_ref().is_some_and(comes_again)
    }

    fn add(&mut self, token: Token, source: &Source) {
        let Token { rule, span, tag, fen, .. } = token;
        let (in_moves, in_variation) = (self.move_text.is_some(), !self.open_variations.is_empty());
        let is_unclosed = token.is_unclosed_comment(source);
        match rule {
            Rule::comment | Rule::line_comment if !in_moves && !is_unclosed => {
                let comments = if self.start.is_some() { &mut self.preface } else { &mut self.remarks };
                return comments.push(token.inside());
            }
            Rule::setup if self.moves.is_empty() && !in_variation => self.setup = fen,
            Rule::result if !in_variation => return self.result = Some(span),
            Rule::tag => self.tags.extend(tag),
            Rule::broken_tag if !in_moves => self.broken_tags.push(span),
            _ => self.add_to_moves(rule, span, is_unclosed),
        }
        self.start.get_or_insert(span);
    }

    fn add_to_moves(&mut self, rule: Rule, span: Span, is_unclosed: bool) {
        self.move_text = Some(self.move_text.unwrap_or(span).to(span));
        self.is_annotated |= !matches!(rule, Rule::play | Rule::number);
        let mut spoil = |span, reason| self.fault = self.fault.or(Some((span, reason)));
        match rule {
            Rule::play if self.open_variations.is_empty() => self.moves.push(span),
            Rule::setup if self.open_variations.is_empty() => {
                self.late_setup.get_or_insert(span);
                spoil(span, "its main line goes on from another position")
            }
            Rule::open => self.open_variations.push(span),
            Rule::close if self.open_variations.pop().is_none() => spoil(span, "this closes no variation"),
            Rule::comment if is_unclosed => spoil(span.slice(0..1), "this comment is never closed"),
            Rule::junk | Rule::broken_tag if self.open_variations.is_empty() => {
                spoil(span, "this is not a move")
            }
            _ => {}
        }
    }
}
