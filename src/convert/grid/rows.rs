//! Cuts a grid into rows of one character for each square, whether it is drawn as text, saved by a spreadsheet, or
//! written as a list in a programming language.

use crate::convert::lines;
use crate::text::diagnostic::{Code, Diagnostic};
use crate::text::prose::{counted, quoted};
use crate::text::source::{MAX_FILE_BYTES, Source, Span};

const SEPARATORS: [char; 3] = [',', ';', '\t'];
const QUOTES: [char; 2] = ['"', '\''];

pub(super) struct Row {
    /// The line on which it is written.
    pub span: Span,
    pub squares: Vec<char>,
}

pub(super) fn fault(span: Span, message: impl Into<String>) -> Diagnostic {
    Diagnostic::new(Code::BadGrid, span, message)
}

/// The rows of a grid, all of the same width. There are none if the file is blank.
pub(super) fn read(source: &Source) -> Result<Vec<Row>, Diagnostic> {
    let text = &source.text;
    // A drawing may be a string in triple quotes.
    let string = ["\"\"\"", "'''"].into_iter().find_map(|quotes| {
        let start = text.find(quotes)? + quotes.len();
        Some(start..start + text[start..].find(quotes)?)
    });
    if string.is_none()
        && (text.contains(['[', '{']) || text.lines().any(|line| line.trim_start().starts_with(QUOTES)))
    {
        let (code, mut rows) = (&without_comments(text), Vec::new());
        for piece in pieces_of_a_list(source, code) {
            rows.extend(listed_rows(&code[piece.range()], piece)?);
        }
        return rectangle(rows);
    }
    let within = string.unwrap_or(0..text.len());
    let clipped = |line: Span| {
        Some(line.range().start.max(within.start)..line.range().end.min(within.end))
            .filter(|part| part.start <= part.end)
    };
    let lines = lines(source).filter_map(clipped).map(|part| Span::new(part.start, part.end));
    let mut lines = Vec::from_iter(lines.skip_while(|&line| matches!(source.slice(line), "" | "\\")));
    while lines.pop_if(|line| source.slice(*line).is_empty()).is_some() {}
    if starts_with_its_size(source, &lines) {
        lines.remove(0);
    }
    if lines.iter().any(|&line| source.slice(line).trim().contains(SEPARATORS)) {
        let filled = lines.into_iter().filter(|&line| !source.slice(line).trim_matches(' ').is_empty());
        return rectangle(filled.map(|line| cells(source.slice(line), line)).collect::<Result<_, _>>()?);
    }
    drawn(
        lines
            .into_iter()
            .map(|span| Row { span, squares: source.slice(span).chars().map(plain).collect() })
            .collect(),
    )
}

/// Any sort of space as a plain one.
fn plain(character: char) -> char {
    if character.is_whitespace() { ' ' } else { character }
}

/// Whether the first line is two numbers of which one counts the other lines, as in the input of a contest.
fn starts_with_its_size(source: &Source, lines: &[Span]) -> bool {
    let numbers = |line: &Span| {
        source.slice(*line).split_whitespace().map(str::parse).collect::<Result<Vec<usize>, _>>()
    };
    matches!(lines.first().map(numbers), Some(Ok(size)) if size.len() == 2 && size.contains(&(lines.len() - 1)) && size != [1, 1] && !size.contains(&0))
}

/// The `text` of a program with spaces in place of its comments, which may hold rows that are no longer meant.
fn without_comments(text: &str) -> String {
    let (mut code, mut quote, mut is_comment) = (String::new(), None, false);
    for (at, character) in text.char_indices() {
        let rest = &text[at..];
        match character {
            '\n' | '\r' => (quote, is_comment) = (None, false),
            '"' | '\'' if quote.is_none() => quote = Some(character),
            _ if quote == Some(character) => quote = None,
            // In `[#, ., #]`, a `#` is a wall.
            '#' if quote.is_none() => is_comment |= !rest[1..].starts_with([',', ']']),
            _ => is_comment |= quote.is_none() && rest.starts_with("//"),
        }
        if is_comment {
            code.extend(std::iter::repeat_n(' ', character.len_utf8()))
        } else {
            code.push(character)
        }
    }
    code
}

/// The parts of a list that hold squares: its innermost brackets, or each line if it has no brackets.
fn pieces_of_a_list(source: &Source, code: &str) -> Vec<Span> {
    let (mut pieces, mut opened) = (Vec::new(), None);
    // In `int maze[3][3] = {…}`, the brackets before the `=` hold no squares.
    let value = code.find('=').unwrap_or(0);
    for (at, bracket) in code.match_indices(['[', ']', '{', '}']).filter(|&(at, _)| at >= value) {
        let start = std::mem::replace(&mut opened, matches!(bracket, "[" | "{").then_some(at + 1));
        pieces.extend(start.filter(|_| opened.is_none()).map(|start| Span::new(start, at)));
    }
    if pieces.is_empty() { lines(source).collect() } else { pieces }
}

/// The rows in the `text` of one `piece` of a list. That is one row of numbers or of quoted characters, or else a row
/// for each string.
fn listed_rows(text: &str, piece: Span) -> Result<Vec<Row>, Diagnostic> {
    if text.trim().is_empty() {
        return Ok(Vec::new());
    } else if !text.contains(QUOTES) {
        return Ok(vec![cells(text, piece)?]);
    }
    let quotes = Vec::from_iter(text.match_indices(QUOTES).map(|(at, _)| at));
    let strings = quotes.chunks_exact(2).map(|pair| pair[0] + 1..pair[1]);
    let rows = Vec::from_iter(strings.map(|string| Row {
        span: piece.slice(string.clone()),
        squares: text[string].chars().map(plain).collect(),
    }));
    if rows.iter().any(|row| row.squares.len() > 1) {
        return Ok(rows);
    }
    Ok(vec![Row {
        span: piece,
        squares: rows.iter().map(|row| row.squares.first().copied().unwrap_or(' ')).collect(),
    }])
}

/// A row whose squares are set apart by separators, or else by spaces. An empty cell is floor.
fn cells(text: &str, span: Span) -> Result<Row, Diagnostic> {
    let cells: Vec<&str> = if text.contains(SEPARATORS) {
        text.split(SEPARATORS).map(str::trim).collect()
    } else {
        text.split_whitespace().collect()
    };
    // NumPy prints 1 as `1.`.
    let square = |cell: &str| match cell
        .strip_suffix(".0")
        .or(cell.strip_suffix('.'))
        .filter(|digit| digit.len() == 1)
        .unwrap_or(cell)
    {
        "" => Ok(' '),
        cell => cell.parse().map_err(|_| {
            fault(
                span,
                format!(
                    "tabs, commas or brackets make this a row of cells, but {} is more than one square",
                    quoted(cell)
                ),
            )
        }),
    };
    Ok(Row { span, squares: cells.into_iter().map(square).collect::<Result<_, _>>()? })
}

/// Fails unless all `rows` are equally wide. A separator at the end of a row of digits adds no square.
fn rectangle(mut rows: Vec<Row>) -> Result<Vec<Row>, Diagnostic> {
    for row in rows.iter_mut().filter(|row| row.squares.iter().any(char::is_ascii_digit)) {
        row.squares.pop_if(|last| *last == ' ');
    }
    match rows.iter().find(|row| row.squares.len() != rows[0].squares.len()) {
        None => Ok(rows),
        Some(row) => Err(fault(row.span, format!("this row has {}", counted(row.squares.len(), "square")))
            .related(rows[0].span, format!("the first has {}", rows[0].squares.len()))),
    }
}

/// The rows of a drawing, without its margins or any spaces that only set its squares apart. If spaces are its floor,
/// short rows are filled up, since editors drop the spaces at the end of a line.
fn drawn(mut rows: Vec<Row>) -> Result<Vec<Row>, Diagnostic> {
    let end = |row: &Row| row.squares.iter().rposition(|&square| square != ' ').map_or(0, |last| last + 1);
    let start = |row: &Row| row.squares.iter().position(|&square| square != ' ');
    let Some(mut left) = rows.iter().filter_map(start).min() else { return Ok(Vec::new()) };
    let mut right = rows.iter().map(end).max().unwrap_or(0);
    let is_blank = |row: &Row| end(row) == 0 && row.squares.len() < right;
    rows.drain(..rows.iter().take_while(|row| is_blank(row)).count());
    while rows.pop_if(|row| is_blank(row)).is_some() {}
    if let Some(blank) = rows.iter().find(|row| is_blank(row)) {
        return Err(fault(blank.span, "this empty line could be a row of floor, or the end of the maze")
            .help("keep one maze in the file, and write `.` for each square of an empty row"));
    }
    let is_spaced =
        rows.iter().all(|row| row.squares.iter().skip(left + 1).step_by(2).all(|&square| square == ' '));
    let pitch = 1 + usize::from(is_spaced);
    let has_gap =
        |row: &Row| row.squares.iter().take(end(row)).skip(left).step_by(pitch).any(|&square| square == ' ');
    let spaces_are_floor = rows.iter().any(has_gap)
        || !rows.iter().flat_map(|row| &row.squares).any(|square| ".01".contains(*square));
    // Spaces outside a column that is drawn all the way down are a margin. Any others may be floor.
    let is_drawn =
        |column: usize| rows.iter().all(|row| row.squares.get(column).is_some_and(|&square| square != ' '));
    if spaces_are_floor && !is_drawn(right - 1) {
        right = rows.iter().map(|row| row.squares.len()).min().unwrap_or(0).max(right);
    }
    if spaces_are_floor && !is_drawn(left) && !is_spaced {
        left = 0;
    }
    if rows.len().saturating_mul(right - left) > MAX_FILE_BYTES {
        return Err(fault(
            rows[0].span,
            format!("a maze of {} rows and {right} columns is too large", rows.len()),
        ));
    }
    for row in &mut rows {
        row.squares.resize(if spaces_are_floor { right } else { end(row) }, ' ');
        row.squares = row.squares.iter().copied().skip(left).step_by(pitch).collect();
    }
    rectangle(rows)
}
