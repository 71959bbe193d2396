//! Writes a line and its annotations as the move text of PDN 3.0.

use std::sync::Arc;

use super::annotations::Annotations;
use super::comment::braced;
use super::token::{Rule, Token};
use crate::kinds::checkers;
use crate::kinds::draughts::{Composition, Game};
use crate::model::Side;
use crate::model::schema::Context;
use crate::syntax::Text;
use crate::text::source::{Source, Span};

const LINE_WIDTH: usize = 79;
/// The numeric annotation glyph for a forced move.
const FORCED: &str = "$7";

/// Writes `line` from the position of `problem`, with any `annotations`, whose main line must be a prefix of `line`.
pub(super) fn write(problem: &Composition, line: &[Text], annotations: Option<&Annotations>) -> String {
    let main = Line { now: Some(NumberedPosition::start(problem.clone())), ..Line::default() };
    let mut writer = Writer {
        game: problem.game,
        words: Vec::new(),
        line: main,
        outer: Vec::new(),
        opens: 0,
        needs_number: true,
    };
    if let Some(Annotations { source, tokens, .. }) = annotations {
        writer.annotated(tokens, source);
    }
    line[writer.line.moves..].iter().for_each(|step| writer.play(step));
    writer.push("*".into());
    // An opening comment has a line to itself, as a note has.
    let (opening, rest) =
        writer.words.split_at(writer.words.iter().take_while(|word| word.starts_with('{')).count());
    String::from_iter(opening.iter().map(|comment| format!("{comment}\n"))) + &wrapped(rest)
}

#[derive(Clone)]
struct NumberedPosition {
    problem: Composition,
    /// The number of the next ply. White's are even and Black's odd, because in PDN 3.0 three dots mark a move of
    /// Black's in every game.
    ply: usize,
}

impl NumberedPosition {
    fn start(problem: Composition) -> Self {
        Self { ply: usize::from(problem.side() == Side::Black), problem }
    }
}

/// The state of the main line or of a variation. Its positions are `None` once its moves cannot be followed.
#[derive(Default)]
struct Line {
    /// The position before the line's last move, from which a variation starts.
    before: Option<NumberedPosition>,
    now: Option<NumberedPosition>,
    /// Another position in which a variation's first move may be played, since old books also put a continuation in
    /// parentheses.
    or_else: Option<NumberedPosition>,
    moves: usize,
    /// The index in [`Writer::words`] of the line's last move, until a mark of strength such as `!` is added to it.
    unmarked: Option<usize>,
}

struct Writer {
    game: Game,
    /// The output so far, in pieces that no line break may split.
    words: Vec<String>,
    line: Line,
    /// The lines that enclose the current variation, outermost first.
    outer: Vec<Line>,
    /// How many variations open with the next word.
    opens: usize,
    needs_number: bool,
}

impl Writer {
    fn annotated(&mut self, tokens: &[Token], source: &Arc<Source>) {
        let is_prose = |token: &Token| matches!(token.rule, Rule::junk | Rule::broken_tag | Rule::result);
        let mut tokens = tokens.iter().peekable();
        while let Some(token) = tokens.next() {
            let text = source.slice(token.span);
            match token.rule {
                Rule::number => {}
                Rule::play => {
                    self.play(text.trim_end_matches('*'));
                    if text.ends_with('*') {
                        self.push(FORCED.into());
                    }
                }
                Rule::strength => match self.line.unmarked.take() {
                    Some(word) => self.words[word] += text,
                    None => self.comment(text),
                },
                Rule::nag => self.push(text.into()),
                Rule::comment | Rule::line_comment => self.comment(source.slice(token.inside())),
                Rule::open => self.open(),
                Rule::close => self.close(),
                // A set-up in the main line can only be the puzzle's own position, so it is not repeated.
                Rule::setup if self.outer.is_empty() => {}
                Rule::setup => token.fen.into_iter().for_each(|fen| self.set_up(fen, source)),
                _ => {
                    // Text that is not PDN becomes one comment. A number within it is included, unless a move follows
                    // the number.
                    let mut words = token.span;
                    while let Some(next) = tokens.next_if(|next| is_prose(next) || next.rule == Rule::number)
                    {
                        if is_prose(next) || tokens.peek().is_none_or(|after| after.rule != Rule::play) {
                            words = words.to(next.span);
                        }
                    }
                    self.comment(source.slice(words));
                }
            }
        }
        while !self.outer.is_empty() {
            self.close();
        }
    }

    fn push(&mut self, word: String) {
        self.words.push("(".repeat(std::mem::take(&mut self.opens)) + &word);
    }

    fn comment(&mut self, text: &str) {
        self.push(braced(text));
        self.needs_number = true;
    }

    fn play(&mut self, step: &str) {
        let played =
            [self.line.now.take(), self.line.or_else.take()].into_iter().flatten().find_map(|before| {
                let mut problem = before.problem.clone();
                Some((
                    problem.make_move(step, 0).ok()?,
                    NumberedPosition { problem, ply: before.ply + 1 },
                    before,
                ))
            });
        self.line.moves += 1;
        let word = match played {
            Some((name, now, before)) => {
                let word = match (before.ply / 2 + 1, before.ply % 2) {
                    (number, 0) => format!("{number}. {name}"),
                    (number, _) if self.needs_number => format!("{number}... {name}"),
                    _ => name.into(),
                };
                (self.line.before, self.line.now) = (Some(before), Some(now));
                word
            }
            None => {
                self.line.before = None;
                let Some(word) = self.game.respell(step) else {
                    self.line.unmarked = None;
                    return self.comment(step);
                };
                word.into()
            }
        };
        (self.line.unmarked, self.needs_number) = (Some(self.words.len()), false);
        self.push(word);
    }

    fn open(&mut self) {
        let variation =
            Line { now: self.line.before.clone(), or_else: self.line.now.clone(), ..Line::default() };
        self.outer.push(std::mem::replace(&mut self.line, variation));
        self.opens += 1;
        self.needs_number = true;
    }

    fn close(&mut self) {
        let Some(outer) = self.outer.pop() else { return };
        (self.line, self.needs_number) = (outer, true);
        match self.words.last_mut() {
            Some(word) if self.opens == 0 => word.push(')'),
            // A variation may not be empty.
            _ => self.opens -= 1,
        }
    }

    fn set_up(&mut self, fen: Span, source: &Arc<Source>) {
        let problems =
            checkers::read_compositions(fen, self.game, &mut Context::new(source)).unwrap_or_default();
        let (written, now) = match &problems[..] {
            [problem] => (problem.fen(), Some(NumberedPosition::start(problem.clone()))),
            _ => (source.slice(fen).replace(|c: char| !c.is_ascii_graphic(), ""), None),
        };
        self.push(format!("/FEN \"{written}\"/"));
        (self.line, self.needs_number) = (Line { now, ..Line::default() }, true);
    }
}

/// Joins `words` into lines of at most [`LINE_WIDTH`] columns. A comment is never split, even if it is longer, since
/// one of its lines might then look like a tag or start with `%`.
fn wrapped(words: &[String]) -> String {
    let (mut text, mut column) = (String::new(), 0);
    for word in words {
        let width = word.chars().count();
        if column > 0 {
            let fits = column + 1 + width <= LINE_WIDTH;
            text.push(if fits { ' ' } else { '\n' });
            column = if fits { column + 1 } else { 0 };
        }
        text += word;
        column += width;
    }
    text
}
