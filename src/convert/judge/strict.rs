//! Checks that a test's input keeps exactly to the limits and the format in its problem's statement.

use crate::convert::fields::fields;
use crate::convert::{hdu, poj};
use crate::text::diagnostic::{Code, Diagnostic, sort_in_file_order};
use crate::text::prose::{counted, quoted};
use crate::text::source::{Encoding, Source, Span};

const MAX_FAULTS: usize = 1000;

fn breach(span: Span, message: impl Into<String>) -> Diagnostic {
    Diagnostic::new(Code::BreaksStatement, span, message)
}

/// The breaches of the statement of POJ 2286, in input that [`poj::read`] accepts.
pub fn rotation(source: &Source) -> Vec<Diagnostic> {
    let (mut cases, mut is_closed) = (0, false);
    let mut faults = each_line(source, |line, numbers| match numbers {
        _ if is_closed => Some(breach(line, "the input goes on after its closing 0")),
        [.., last] if source.slice(*last) == "0" => {
            is_closed = true;
            (numbers.len() > 1).then(|| breach(*last, "the closing 0 needs a line of its own"))
        }
        _ if numbers.len() != poj::CELLS => {
            let message =
                format!("a case is one line of {} numbers, but this has {}", poj::CELLS, numbers.len());
            Some(breach(line, message))
        }
        _ => {
            cases += 1;
            let message = || format!("this is case {cases}, and the judge allows {}", poj::JUDGED_CASES);
            (cases == poj::JUDGED_CASES + 1).then(|| breach(line, message()))
        }
    });
    if !is_closed && faults.len() < MAX_FAULTS {
        let end = source.text.trim_end().len();
        faults.push(
            breach(Span::new(end, end), "the input has no closing 0")
                .help("end it with a line that is just `0`"),
        );
    }
    faults
}

/// The breaches of the statement of HDU 1560, in input that [`hdu::read`] accepts.
pub fn sequence(source: &Source) -> Vec<Diagnostic> {
    let mut lines = 0;
    let mut faults = each_line(source, |line, fields| {
        lines += 1;
        let &[field] = fields else {
            let message = format!(
                "each number and strand needs a line of its own, but this has {}",
                counted(fields.len(), "field")
            );
            return Some(breach(line, message));
        };
        let text = source.slice(field);
        let reason = match text.parse::<usize>() {
            Ok(number) if number.to_string() != text => Some(format!("{} is written {number}", quoted(text))),
            Ok(_) if lines == 1 => None,
            Ok(strands) => hdu::strand_count_fault(strands).map(|excess| format!("this case has {excess}")),
            Err(_) => hdu::strand_fault(text),
        };
        reason.map(|reason| breach(field, reason))
    });
    if lines == 0 {
        faults.push(breach(Span::default(), "the input is empty").help("it starts with the number of cases"));
    }
    faults
}

/// Finds the faults of white space and encoding that both statements forbid, and those that `check` finds when it is
/// given each line and its fields.
fn each_line(source: &Source, mut check: impl FnMut(Span, &[Span]) -> Option<Diagnostic>) -> Vec<Diagnostic> {
    let lines =
        (0..).map(|line| source.line_span(line)).take_while(|line| line.range().start < source.text.len());
    let faults_of = |line: Span| match &Vec::from_iter(fields(source, line))[..] {
        [] => [Some(breach(line, "the statement allows no blank line")), None],
        fields => [check(line, fields), stray_space(source, line, fields)],
    };
    let mut faults = Vec::from_iter(
        file_format_faults(source).chain(lines.flat_map(faults_of).flatten()).take(MAX_FAULTS),
    );
    sort_in_file_order(&mut faults);
    faults
}

fn stray_space(source: &Source, line: Span, fields: &[Span]) -> Option<Diagnostic> {
    let starts = [line.start].into_iter().chain(fields.iter().map(|field| field.end));
    let ends = fields.iter().map(|field| field.start).chain([line.end]);
    starts.zip(ends).map(|(start, end)| Span { start, end }).find_map(|gap| {
        let (wanted, message) = match (gap.start == line.start, gap.end == line.end) {
            (true, _) => ("", "this line starts with white space"),
            (_, true) => ("", "this line ends with white space"),
            _ => (" ", "fields are set apart by one space"),
        };
        (source.slice(gap) != wanted).then(|| breach(gap, message))
    })
}

/// The faults that an editor may cause when it saves a test: a byte-order mark, carriage returns, or no final line
/// end.
fn file_format_faults(source: &Source) -> impl Iterator<Item = Diagnostic> {
    let at = |offset: usize, message| breach(Span::new(offset, offset), message);
    let mark = (source.encoding != Encoding::Utf8)
        .then(|| at(0, "this file starts with a byte-order mark").help("save it as plain ASCII"));
    let returns = source.text.find('\r').map(|offset| {
        at(offset, "this line ends with a carriage return").help("save the file with Unix line ends (LF)")
    });
    let is_open = !source.text.is_empty() && !source.text.ends_with(['\n', '\r']);
    [mark, returns, is_open.then(|| at(source.text.len(), "the last line has no line end"))]
        .into_iter()
        .flatten()
}
