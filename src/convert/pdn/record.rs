//! Splits a PDN file into records. It knows no rules.

use pest::Parser;

use crate::source::{Source, Span};

#[derive(pest_derive::Parser)]
#[grammar = "grammar/pdn.pest"]
struct Grammar;

#[derive(Default)]
pub struct Record {
    /// The comments between the last record and this one.
    pub remarks: Vec<Span>,
    /// Its first token; `None` if there are only remarks.
    pub start: Option<Span>,
    pub tags: Vec<Tag>,
    pub broken_tags: Vec<Span>,
    /// The comments before its first move.
    pub preface: Vec<Span>,
    /// The main line.
    pub moves: Vec<Span>,
    /// Everything from its first move to its result.
    pub move_text: Option<Span>,
    /// The move text holds more than the main line.
    pub is_annotated: bool,
    /// The first thing in the move text that could not be read, and why.
    pub fault: Option<(Span, &'static str)>,
    pub result: Option<Span>,
    open_variations: Vec<Span>,
}

pub struct Tag {
    pub name: Span,
    /// Without its quotes.
    pub value: Span,
}

impl Tag {
    pub fn is(&self, name: &str, source: &Source) -> bool {
        source.slice(self.name).eq_ignore_ascii_case(name)
    }

    pub fn text(&self, source: &Source) -> String {
        let parts = source.slice(self.value).split("\\\\").map(|part| part.replace("\\\"", "\""));
        parts.collect::<Vec<_>>().join("\\")
    }
}

struct Token {
    rule: Rule,
    span: Span,
    tag: Option<Tag>,
    after_blank_line: bool,
}

/// One parse for each token, so that pest never holds more than one.
fn tokens(source: &Source, from: u32) -> impl Iterator<Item = Token> {
    let mut rest = Span::new(from as usize, source.text.len());
    std::iter::from_fn(move || {
        let pair = Grammar::parse(Rule::token, source.slice(rest)).ok()?.next()?;
        let place = |found: pest::Span| rest.slice(found.start()..found.end());
        let (rule, span) = (pair.as_rule(), place(pair.as_span()));
        let mut parts = pair.into_inner().map(|part| place(part.as_span()));
        let tag = parts.next().zip(parts.next()).map(|(name, value)| Tag { name, value });
        let space = source.slice(Span { start: rest.start, end: span.start });
        let after_blank_line = ['\n', '\r'].iter().any(|&end| space.matches(end).count() > 1);
        rest.start = span.end;
        (rule != Rule::EOI).then_some(Token { rule, span, tag, after_blank_line })
    })
}

/// Whether the tags from `first` to the next blank line include a FEN.
fn leads_to_fen(first: &Token, source: &Source) -> bool {
    let paragraph = tokens(source, first.span.start).take_while(|token| !token.after_blank_line);
    paragraph.map_while(|token| token.tag).any(|tag| tag.is("FEN", source))
}

pub fn records(source: &Source) -> impl Iterator<Item = Record> {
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
        Some(record)
    })
}

impl Record {
    pub fn tag(&self, name: &str, source: &Source) -> Option<&Tag> {
        self.tags.iter().find(|tag| tag.is(name, source))
    }

    fn ends_before(&self, token: &Token, source: &Source) -> bool {
        // Records with neither moves nor a result are told apart by a tag that comes again. If that is the
        // FEN, the tags just above it go with it.
        let comes_again = |tag: &Tag| {
            let Some(first) = self.tags.first() else { return false };
            let brings_fen = tag.is("FEN", source) || (token.after_blank_line && leads_to_fen(token, source));
            first.is(source.slice(tag.name), source) || (brings_fen && self.tag("FEN", source).is_some())
        };
        let starts_line = source.text[..token.span.start as usize].ends_with(['\n', '\r']);
        let is_tag = token.rule == Rule::tag || (token.rule == Rule::broken_tag && starts_line);
        self.result.is_some()
            || (is_tag && self.move_text.is_some())
            || token.tag.as_ref().is_some_and(comes_again)
    }

    fn add(&mut self, Token { rule, span, tag, .. }: Token, source: &Source) {
        let (in_moves, in_variation) = (self.move_text.is_some(), !self.open_variations.is_empty());
        let is_unclosed = rule == Rule::comment && !source.slice(span).ends_with('}');
        match rule {
            Rule::comment | Rule::line_comment if !in_moves && !is_unclosed => {
                let inside = Span { start: span.start + 1, end: span.end - u32::from(rule == Rule::comment) };
                return if self.start.is_some() { &mut self.preface } else { &mut self.remarks }.push(inside);
            }
            Rule::result if !in_variation => return self.result = Some(span),
            Rule::tag => self.tags.extend(tag),
            Rule::broken_tag if !in_moves => self.broken_tags.push(span),
            _ => self.add_to_moves(rule, span, is_unclosed),
        }
        self.start.get_or_insert(span);
    }

    fn add_to_moves(&mut self, rule: Rule, span: Span, is_unclosed: bool) {
        self.move_text = Some(self.move_text.unwrap_or(span).to(span));
        self.is_annotated |= !matches!(rule, Rule::play | Rule::ornament);
        let mut spoil = |span, reason| self.fault = self.fault.or(Some((span, reason)));
        match rule {
            Rule::play if self.open_variations.is_empty() => self.moves.push(span),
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
