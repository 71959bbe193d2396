//! Compares a contestant's output with the right one, case by case, and says why an answer is wrong.

use std::fmt;
use std::iter::Peekable;

use crate::convert::lines;
use crate::convert::poj::{self, JudgeBoard};
use crate::document::Attempt;
use crate::syntax::Text;
use crate::text::diagnostic::{Code, Diagnostic};
use crate::text::inert::inert;
use crate::text::prose::{counted, quoted};
use crate::text::source::{Encoding, Source, Span};

/// An answer with more moves than this is called wrong without being replayed.
const MAX_MOVES: usize = 100_000;

#[derive(Default)]
pub struct Comparison {
    pub cases: usize,
    /// How many cases are answered correctly.
    pub right: usize,
    pub differences: Vec<Difference>,
}

pub struct Difference {
    /// Names the case, and says what is wrong with it.
    headline: String,
    detail: Option<String>,
}

impl fmt::Display for Difference {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(out, "{}", inert(&self.headline))?;
        self.detail.iter().try_for_each(|detail| writeln!(out, "  {}", inert(detail)))
    }
}

/// A line that is not blank: its text without the spaces around it, and its number.
type Line<'a> = (&'a str, u32);
type Lines<'a> = Peekable<Box<dyn Iterator<Item = Line<'a>> + 'a>>;
/// The reason why a case is wrong, the expected line, and the contestant's line if there is one.
type Wrong<'a> = (String, &'a str, Option<Line<'a>>);

/// An error if `output` is in an encoding that a judge, which compares bytes, would not accept.
pub fn encoding_fault(output: &Source) -> Option<Diagnostic> {
    let message = match (output.flaw, output.encoding) {
        (Some(flaw), _) => return Some(Diagnostic::of_flaw(output, flaw)),
        (None, Encoding::Utf8) => return None,
        (None, Encoding::Utf8WithMark) => "this output starts with a byte-order mark",
        (None, Encoding::Utf16Little | Encoding::Utf16Big) => "this output is in UTF-16",
    };
    Some(
        Diagnostic::new(Code::BadEncoding, Span::default(), message).help("a judge accepts only plain ASCII"),
    )
}

/// Compares `output` with the `right` output for POJ 2286.
pub fn rotation(boards: &[JudgeBoard], right: &str, output: &Source) -> Comparison {
    let is_number = |line: &Line| line.0.bytes().all(|byte| byte.is_ascii_digit());
    let (right, mut boards) = (Vec::from_iter(right.lines()), boards.iter());
    compare(right.chunks(2), output, |right, given| {
        // The two lines are told apart by their form, so that a missing line spoils only its own case.
        let (moves, tile) = (given.next_if(|line| !is_number(line)), given.next_if(is_number));
        let board = boards.next()?;
        Some(match (moves, tile) {
            (None, _) => ("the line of moves is missing or blank".into(), right[0], None),
            (Some((text, _)), _) if text != right[0] => {
                (why_moves_are_wrong(board, text, right[0]), right[0], moves)
            }
            (_, None) => ("the line with the centre's tile is missing".into(), right[1], None),
            (_, Some((text, _))) if text != right[1] => {
                ("the right moves, but the wrong tile".into(), right[1], tile)
            }
            _ => return None,
        })
    })
}

/// Says why the `given` line of moves is wrong, where it differs from the `right` one.
fn why_moves_are_wrong(board: &JudgeBoard, given: &str, right: &str) -> String {
    let says_none = given.trim_end_matches('.').eq_ignore_ascii_case(poj::NO_MOVES);
    if right == poj::NO_MOVES {
        return if says_none { "the right answer, but misspelt" } else { "dearer: the board needs no move" }
            .into();
    }
    if says_none {
        return "the board is not solved at the start".into();
    } else if given.len() > MAX_MOVES {
        return format!("dearer, or illegal: it has more than {MAX_MOVES} moves");
    }
    let steps = given.chars().map(|step| Text::from_iter([step]));
    match Attempt::new(steps.collect(), &board.rotation()) {
        Err(fault) => fault.message.clone(),
        Ok(_) if given.len() == right.len() => "cheapest, but not the first in dictionary order".into(),
        Ok(_) => {
            format!("dearer: {}, but the cheapest solution has {}", counted(given.len(), "move"), right.len())
        }
    }
}

/// Compares `output` with the `right` output for HDU 1560.
pub fn sequence(right: &str, output: &Source) -> Comparison {
    compare(right.lines(), output, |right, given| {
        let line = given.next().filter(|line| line.0 != right)?;
        let reason = match (line.0.parse::<u64>(), right.parse::<u64>()) {
            (Ok(given), Ok(right)) if given < right => {
                format!("too short: no sequence of {} holds every strand", counted(given, "letter"))
            }
            (Ok(given), Ok(right)) if given > right => {
                "too long: a shorter sequence holds every strand".into()
            }
            (Ok(_), _) => "the right length, but misspelt".into(),
            _ => "this is not a length".into(),
        };
        Some((reason, right, Some(line)))
    })
}

/// Compares case by case. `judge` gets a case's right answer and the remaining lines of `output`, of which there is
/// at least one. It consumes that case's lines, and returns what is wrong with them, if anything.
fn compare<'a, Right>(
    right: impl Iterator<Item = Right> + Clone,
    output: &'a Source,
    mut judge: impl FnMut(Right, &mut Lines<'a>) -> Option<Wrong<'a>>,
) -> Comparison {
    // A judge ignores only ASCII white space, so only that is trimmed.
    let line = |span: Span| (output.slice(span).trim_ascii(), output.line_of(span.start) + 1);
    let given: Box<dyn Iterator<Item = Line>> =
        Box::new(lines(output).map(line).filter(|line| !line.0.is_empty()));
    let (mut given, cases) = (given.peekable(), right.clone().count());
    let mut comparison = Comparison { cases, ..Comparison::default() };
    for (case, right) in (1..).zip(right) {
        if given.peek().is_none() {
            let rest = if case < cases { format!(", nor for any up to case {cases}") } else { String::new() };
            let headline = format!("case {case}: the output ends with no answer for it{rest}");
            comparison.differences.push(Difference { headline, detail: None });
            break;
        }
        let Some((reason, expected, found)) = judge(right, &mut given) else {
            comparison.right += 1;
            continue;
        };
        let foreign = found.and_then(|(text, _)| text.chars().find(|c| !c.is_ascii() || c.is_control()));
        let reason = foreign.filter(|&c| c != '\t').map_or(reason, |c| {
            format!("the line has the character U+{:04X}, which a judge does not accept", u32::from(c))
        });
        let found =
            found.map_or(String::new(), |(text, line)| format!(", found {} at line {line}", quoted(text)));
        let detail = Some(format!("expected {}{found}", quoted(expected)));
        comparison.differences.push(Difference { headline: format!("case {case}: {reason}"), detail });
    }
    comparison.differences.extend(given.next().map(|(text, line)| Difference {
        headline: "the output goes on after the last case".into(),
        detail: Some(format!("found {} at line {line}", quoted(text))),
    }));
    comparison
}
