//! Turns pest's errors into diagnostics that tell an author why a line does not match its rule.

use pest::error::{Error, ErrorVariant, InputLocation};

use super::Rule;
use super::token::Token;
use super::word::{is_space, is_word_character};
use crate::text::diagnostic::{Code, Diagnostic};
use crate::text::prose::{listed, quoted};
use crate::text::sorting::SharedSort;
use crate::text::source::Span;

pub(super) fn explain(error: &Error<Rule>, text: &str, span: Span) -> Diagnostic {
    let line = &text[span.range()];
    let (InputLocation::Pos(at) | InputLocation::Span((at, _))) = error.location;
    let rest = line[at..].trim_start_matches(is_space);
    let at = line.len() - rest.len();
    let is_wordlike = |c: char| is_word_character(c) || c == '.';
    let word = rest.len() - rest.trim_start_matches(is_wordlike).len();

    if rest[word..].starts_with('#') {
        let hash = span.slice(at + word..at + word + 1);
        return Diagnostic::new(Code::TouchingComment, hash, "this `#` touches a word")
            .help("put a space before it to start a comment, or put the whole word in quotes");
    }
    let mut width = if word > 0 { word } else { rest.chars().next().map_or(0, char::len_utf8) };
    if rest.starts_with('"') {
        match scan_string(text, span.slice(at..line.len())) {
            Ok(length) => width = length,
            Err(diagnostic) => return diagnostic,
        }
    }

    let mut wanted: Vec<String> = Vec::new();
    if let ErrorVariant::ParsingError { positives, .. } = &error.variant {
        let any_name = positives.iter().any(|rule| matches!(rule, Rule::word | Rule::run | Rule::step));
        let rules = positives.iter().rev().filter(|&&rule| !(any_name && rule == Rule::string));
        wanted.extend(rules.filter_map(|&rule| describe(rule)).map(String::from));
        wanted.sort_on(|text| (text.starts_with("the end"), text.clone()));
    }
    let wanted = if wanted.is_empty() { "something else".into() } else { listed(wanted, "or") };
    let found = &rest[..width];
    let shown = match found.chars().next() {
        None => "the end of the line".into(),
        Some(c) if word == 0 && !c.is_ascii_graphic() => format!("{} (U+{:04X})", quoted(found), c as u32),
        Some(_) => quoted(found),
    };
    let place = span.slice(at..at + width);
    let diagnostic =
        Diagnostic::new(Code::UnexpectedText, place, format!("expected {wanted}, found {shown}"));
    match found {
        "“" | "”" | "„" | "«" | "»" => diagnostic.help("strings stand in straight quotes: \"…\""),
        "’" | "′" => diagnostic.suggest(Some("'")),
        "→" if wanted.contains("->") => diagnostic.suggest(Some("->")),
        "–" | "—" | "↔" if wanted.contains("--") => diagnostic.suggest(Some("--")),
        _ if wanted == "text in quotes" && !rest.is_empty() && !rest.contains(['"', '\\']) => diagnostic
            .help("put the text in quotes")
            .fix("Add quotes", span.slice(at..line.len()), format!("\"{rest}\"")),
        _ => diagnostic,
    }
}

fn describe(rule: Rule) -> Option<&'static str> {
    Some(match rule {
        Rule::word => "a name",
        Rule::run => "a word",
        Rule::step => "a step",
        Rule::string => "text in quotes",
        Rule::number | Rule::coordinate => "a number",
        Rule::one_way => "`->`",
        Rule::two_way => "`--`",
        Rule::colon => "`:`",
        Rule::slash => "`/`",
        Rule::equals => "`=`",
        Rule::powers => "`powers`",
        Rule::up_to_order => "`up to order`",
        Rule::cycle_open => "`(`",
        Rule::cycle_close => "`)`",
        Rule::in_word => "`in`",
        Rule::fen_side => "`W` or `B`",
        Rule::fen_square => "a square",
        Rule::EOI => "the end of the line",
        _ => return None,
    })
}

/// Returns the length of the quoted string at the start of `span`. Fails if it is unclosed or has a bad escape.
fn scan_string(text: &str, span: Span) -> Result<usize, Diagnostic> {
    let (length, bad_escape) = scan_to_closing_quote(text, span)?;
    bad_escape.map_or(Ok(length), Err)
}

/// Returns the length of the quoted string at the start of `span`, and the diagnostic for its first bad escape, if any.
/// Fails only if the string is never closed.
fn scan_to_closing_quote(text: &str, span: Span) -> Result<(usize, Option<Diagnostic>), Diagnostic> {
    let mut characters = text[span.range()].char_indices().skip(1);
    let mut bad_escape = None;
    while let Some((at, character)) = characters.next() {
        if character == '"' {
            return Ok((at + 1, bad_escape));
        }
        if character == '\\'
            && let Some((_, escaped)) = characters.next()
            && !matches!(escaped, '"' | '\\' | 'n')
        {
            let place = span.slice(at..at + 1 + escaped.len_utf8());
            bad_escape.get_or_insert_with(|| {
                Diagnostic::new(Code::BadEscape, place, format!("`\\{escaped}` is not an escape"))
                    .help("the escapes are `\\\"`, `\\\\` and `\\n`")
                    .fix("Double the backslash", place.slice(0..1), "\\\\")
            });
        }
    }
    Err(Diagnostic::new(Code::UnclosedString, span, "this string is never closed")
        .help("a string ends with `\"` on its own line; write `\\n` for a line break in it"))
}

/// Reports a string that `line` opens and does not close, if there is one.
pub(crate) fn open_string(text: &str, mut line: Span) -> Option<Diagnostic> {
    loop {
        line.start += text[line.range()].find('"')? as u32;
        match scan_to_closing_quote(text, line) {
            Ok((length, _)) => line.start += length as u32,
            Err(unclosed) => return Some(unclosed),
        }
    }
}

/// Reports a negative number, or a number with a comma. The grammar accepts these only so that they get a clear
/// message.
pub(crate) fn refused_number(token: Token, text: &str) -> Option<Diagnostic> {
    let written = &text[token.span.range()];
    match token.rule {
        Rule::negative_number => Some(
            Diagnostic::new(Code::NegativeNumber, token.span, "a cost or count cannot be negative")
                .help("the search proves a route cheapest because going on never lowers its cost"),
        ),
        Rule::comma_number => {
            let diagnostic = Diagnostic::new(Code::DecimalComma, token.span, "a number cannot hold a comma");
            let (pointed, joined) = (written.replace(',', "."), written.replace(',', ""));
            let marks = written.matches([',', '.']).count();
            let may_be_thousands = written.rsplit(',').next().is_some_and(|digits| digits.len() == 3);
            Some(match (marks, may_be_thousands) {
                (1, false) => diagnostic.suggest(Some(pointed)),
                (1, true) => diagnostic.help(format!("write {} or {}", quoted(&pointed), quoted(&joined))),
                _ => diagnostic.help("write digits alone, with at most one decimal point, as in `1234.5`"),
            })
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use pest::Parser;

    use super::*;
    use crate::syntax::Grammar;
    use crate::testing::all_strings;

    #[test]
    fn a_string_is_scanned_as_the_grammar_reads_it() {
        let mut faults = Vec::new();
        for text in all_strings("\"\\né", 6).iter().map(|rest| format!("\"{rest}")) {
            let length = |rule, text: &str| Some(Grammar::parse(rule, text).ok()?.next()?.as_str().len());
            let scanned = scan_string(&text, Span::new(0, text.len())).map_err(|fault| fault.code);
            assert_eq!(scanned.ok(), length(Rule::string, &text), "{text}");
            // The outline lets an open string run on over a `}`, and ends the line there after a closed one.
            let takes_a_brace = length(Rule::text, &format!("{text} }}")) == Some(text.len() + 2);
            let is_open = open_string(&text, Span::new(0, text.len())).is_some();
            assert_eq!(is_open, takes_a_brace, "{text}");
            faults.extend(scanned.err());
        }
        assert!(faults.contains(&Code::BadEscape) && faults.contains(&Code::UnclosedString));
    }
}
