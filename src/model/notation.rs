//! How the steps of a solution are written.

use crate::syntax::{Text, Token, characters};
use crate::text::source::Span;

/// The hyphen, and what word processors and typesetters put in its place.
pub const DASHES: [char; 7] = ['-', '‐', '‑', '‒', '–', '—', '−'];
/// The marks that may separate the squares of a capture. Russian texts often have the Cyrillic letter that looks like
/// `x`.
pub const CAPTURE_MARKS: [char; 6] = ['x', 'X', '×', ':', 'х', 'Х'];
/// The game results that may end a line of draughts, as [`standard_result`] writes them.
const RESULTS: [&str; 8] = ["1-0", "0-1", "2-0", "0-2", "1-1", "0-0", "1/2-1/2", "½-½"];

/// Whether `mark` may stand between two squares of a move.
pub fn is_joint(mark: char) -> bool {
    DASHES.contains(&mark) || CAPTURE_MARKS.contains(&mark)
}

/// A game's result with a hyphen in place of its dash or colon.
pub fn standard_result(written: &str) -> String {
    written.replace(DASHES, "-").replace(':', "-")
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    /// Each step is a word.
    Words,
    /// Each step is one character, so the spaces may be left out.
    Characters,
    /// Each step is a word with a dash in it. If the board has one gap, a word such as `ULLD` is split into its moves.
    Slides { splits_paths: bool },
    /// Two sides take turns, and each pair of moves may have its number before it.
    NumberedMoves,
}

impl Notation {
    /// The notation for a one-player puzzle whose steps have these `names`.
    pub fn of<'a>(names: impl IntoIterator<Item = &'a Text>) -> Self {
        match names.into_iter().map(|name| name.chars().count() == 1).min() {
            Some(true) => Notation::Characters,
            _ => Notation::Words,
        }
    }

    /// Whether `word` has only the letters of the four directions, as a path of a sliding board's gap does.
    pub fn is_path_of_gap(word: &str) -> bool {
        !word.is_empty() && word.chars().all(|letter| "UDLRudlr".contains(letter))
    }

    /// Whether each character of `word` is a step.
    pub fn splits(self, word: &str) -> bool {
        self == Notation::Characters
            || self == (Notation::Slides { splits_paths: true }) && Self::is_path_of_gap(word)
    }

    /// Whether the dashes in `word` may stand between steps, and not within one.
    pub fn has_dashes_between_steps(self, word: &str) -> bool {
        match self {
            Notation::Words | Notation::Characters => true,
            Notation::Slides { .. } => {
                word.split('-').all(|part| self.splits(part))
                    || !word.split('-').skip(1).any(Self::is_path_of_gap)
            }
            Notation::NumberedMoves => false,
        }
    }

    /// Whether a line has the moves of two sides, which take turns.
    pub fn has_two_sides(self) -> bool {
        self == Notation::NumberedMoves
    }

    /// The steps that the tokens of a solution stand for, with their spans in `text`. A bracket is kept as a step.
    pub fn steps_in(self, tokens: impl Iterator<Item = Token>, text: &str) -> Vec<WrittenStep> {
        let word = |token: Token| (token.value(text), token.span);
        let steps = |token: Token| match word(token) {
            (word, span) if !self.splits(&word) => vec![WrittenStep::new(word, span)],
            _ => characters(token, text)
                .into_iter()
                .map(|(letter, span)| WrittenStep::new(Text::from_iter([letter]), span))
                .collect(),
        };
        if self.has_two_sides() { moves_in(tokens.map(word)) } else { tokens.flat_map(steps).collect() }
    }

    /// Writes `step` with its move number. `place` is its position in the solution, counted from 1. In a game, each
    /// pair of steps shares a number.
    pub fn numbered(self, place: usize, step: &str) -> String {
        match self {
            Notation::Words | Notation::Characters | Notation::Slides { .. } => format!("{place}. {step}"),
            Notation::NumberedMoves if place % 2 == 1 => format!("{}. {step}", place.div_ceil(2)),
            Notation::NumberedMoves => format!("{}… {step}", place / 2),
        }
    }
}

/// A step as it stands in a solution, or a bracket of a variation.
pub struct WrittenStep {
    pub text: Text,
    pub span: Span,
    /// The marks of strength that follow a move of a game, such as `!` or `?!`.
    pub mark: Text,
    /// Whether the number of the move stands before it.
    pub is_numbered: bool,
}

impl WrittenStep {
    fn new(text: Text, span: Span) -> Self {
        Self { text, span, mark: Text::default(), is_numbered: false }
    }

    pub fn is_bracket(&self) -> bool {
        matches!(&*self.text, "(" | ")")
    }
}

/// Extracts the moves and the brackets from the words of a line as books print it. Move numbers and a closing result
/// are left out. A move with spaces round its dash is joined into one.
pub fn moves_in(words: impl Iterator<Item = (Text, Span)>) -> Vec<WrittenStep> {
    let (mut moves, mut is_numbered, mut words) = (Vec::<WrittenStep>::new(), false, words.peekable());
    let is_number = |text: &str| text.parse::<u8>().is_ok();
    let mut follows_a_square = false;
    while let Some((word, span)) = words.next() {
        // At the end of a line of arrival squares, `36.` is a square with a full stop, and not a move number.
        let is_square = follows_a_square
            && word.strip_suffix('.').is_some_and(is_number)
            && words.peek().is_none_or(|(next, _)| next == ")" || RESULTS.contains(&&*standard_result(next)));
        let rest = if is_square { &word } else { without_move_number(&word) };
        let (start, step) = (word.len() - rest.len(), rest.trim_end_matches(['!', '?', '*', '+', '.']));
        // The value of a quoted word is shorter than its span, so offsets in the one do not apply to the other.
        let span =
            if word.len() == span.range().len() { span.slice(start..start + step.len()) } else { span };
        is_numbered |= start > 0;
        let written = WrittenStep::new(step.into(), span);
        match moves.last_mut().filter(|last| !last.is_bracket() && !written.is_bracket()) {
            _ if step.is_empty() => {}
            Some(last) if last.text.ends_with(is_joint) || step.starts_with(is_joint) => {
                last.text.push_str(step);
                last.span = last.span.to(span);
            }
            _ => moves.push(WrittenStep { is_numbered: std::mem::take(&mut is_numbered), ..written }),
        }
        // PDN may put a mark in brackets of its own.
        if let Some(last) = moves.iter_mut().rev().take(2).find(|last| !last.is_bracket()) {
            follows_a_square = is_number(&last.text);
            last.mark.extend(rest[step.len()..].chars().filter(|mark| matches!(mark, '!' | '?')));
        }
    }
    moves.pop_if(|last| RESULTS.contains(&&*standard_result(&last.text)));
    moves
}

/// Strips a leading move number such as `12.`, `12...` or `12…` from `word`, if it has one.
fn without_move_number(word: &str) -> &str {
    let after_digits = word.trim_start_matches(|c: char| c.is_ascii_digit());
    if after_digits.starts_with(['.', '…']) { after_digits.trim_start_matches(['.', '…']) } else { word }
}
