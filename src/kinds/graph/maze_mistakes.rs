//! Refuses the ways of drawing a maze that would otherwise be misread: `#` for a wall, spaces or empty cells for the
//! floor, and commas within a number.

use crate::model::Terrain;
use crate::model::schema::{Checked, Context, commonest_width};
use crate::text::diagnostic::{Code, Diagnostic};
use crate::text::source::Span;

/// How the characters of one row are spaced.
struct Spacing {
    /// The number of characters that are not spaces.
    letters: usize,
    /// The number of characters from its first letter to its last.
    drawn: usize,
    /// The first run of spaces between two letters.
    gap: Option<Span>,
    /// Whether two letters stand side by side, other than two digits.
    has_touching_letters: bool,
    /// Whether two spaces stand side by side.
    has_wide_gap: bool,
}

impl Spacing {
    fn of(row: Span, text: &str) -> Self {
        let text = text[row.range()].trim_end();
        let gap = text
            .find(char::is_whitespace)
            .map(|start| row.slice(start..text.len() - text[start..].trim_start().len()));
        let pairs = || text.chars().zip(text.chars().skip(1));
        Self {
            letters: text.chars().filter(|letter| !letter.is_whitespace()).count(),
            drawn: text.chars().count(),
            gap,
            has_touching_letters: pairs().any(|(a, b)| {
                !(a.is_whitespace() || b.is_whitespace() || a.is_ascii_digit() && b.is_ascii_digit())
            }),
            has_wide_gap: pairs().any(|(a, b)| a.is_whitespace() && b.is_whitespace()),
        }
    }
}

/// Refuses a maze whose floor seems to be drawn with spaces. Spaces mean nothing in a row, so such a floor would shift
/// the squares after it.
pub(crate) fn refuse_spaces_as_floor(rows: &[Span], cx: &mut Context) -> Checked<()> {
    let text = cx.text;
    let letters = || rows.iter().flat_map(|row| text[row.range()].chars());
    if letters().any(|letter| !letter.is_whitespace() && Terrain::of(letter).is_none()) {
        return Ok(());
    }
    let spacings = Vec::from_iter(rows.iter().map(|&row| Spacing::of(row, text)));
    let all_agree =
        |measure: fn(&Spacing) -> usize| spacings.windows(2).all(|two| measure(&two[0]) == measure(&two[1]));
    let is_mixed = |row: &Spacing| row.gap.is_some() && row.has_touching_letters;
    let spaces_of = |row: &Span| text[row.range()].trim_end().chars().map(char::is_whitespace);
    let is_drawn_with_spaces = if letters().any(|letter| letter == '.' || letter.is_ascii_digit()) {
        // The maze has other floor squares. So its spaces are taken for floor only if the rows make a rectangle when the
        // spaces are counted, and the spacing is too irregular merely to separate squares.
        let has_shifting_gaps = rows.windows(2).any(|two| !spaces_of(&two[0]).eq(spaces_of(&two[1])));
        let has_numbers = rows
            .iter()
            .any(|row| text[row.range()].as_bytes().windows(2).any(|two| two.iter().all(u8::is_ascii_digit)));
        all_agree(|row| row.drawn)
            && (spacings.iter().any(|row| is_mixed(row) && (has_shifting_gaps || row.has_wide_gap))
                || (!has_numbers && !all_agree(|row| row.letters)))
    } else {
        // The maze has no other floor squares, so any irregular spacing is taken for floor.
        !all_agree(|row| row.letters) || spacings.iter().any(|row| is_mixed(row) || row.has_wide_gap)
    };
    if !is_drawn_with_spaces {
        return Ok(());
    }
    let place = spacings.iter().find_map(|row| row.gap).unwrap_or(rows[0]);
    let message = "this maze seems to have spaces for its floor, but a space is no square";
    cx.fail(
        Diagnostic::new(Code::SpacesAsFloor, place, message)
            .help("write `.` for each square of the floor, or convert the maze with `puz import grid`"),
    )
}

/// Refuses a comma after an empty cell or inside a number. A comma only separates squares, so an empty cell of a
/// spreadsheet would vanish, and `1,200` would be two squares.
pub(crate) fn refuse_misleading_commas(row: Span, cx: &mut Context) -> Checked<()> {
    let text = cx.text[row.range()].trim_end();
    let is_spaced = text.split(',').any(|cell| cell.trim().contains(char::is_whitespace));
    for (at, _) in text.match_indices(',') {
        let (before, after) = (&text[..at], &text[at + 1..]);
        let (message, help) = if before.trim_end().is_empty() || before.trim_end().ends_with(',') {
            ("the cell before this comma is empty", "write `.` for each square of the floor")
        } else if is_spaced
            && before.ends_with(|c: char| c.is_ascii_digit())
            && after.starts_with(|c: char| c.is_ascii_digit())
        {
            ("this comma stands within a number", "write a cost as a whole number, with digits only")
        } else {
            continue;
        };
        return cx.fail(Diagnostic::new(Code::UnexpectedText, row.slice(at..at + 1), message).help(help));
    }
    Ok(())
}

/// Refuses `#` as a wall. Many mazes are drawn that way, but here it would start a comment and silently hide the rest of
/// its row. A comment is taken for squares if that gives its row the commonest width, unless it is only a row number.
pub(crate) fn refuse_hashes_as_walls(statement: Span, cx: &mut Context) -> Checked<()> {
    let text = &cx.text[statement.range()];
    if !text.contains('#') {
        return Ok(());
    }
    let width = |row: &str| row.chars().filter(|&letter| !letter.is_whitespace() && letter != ',').count();
    let (mut widths, mut hashes, mut start) = (Vec::new(), Vec::new(), 0);
    for line in text.split_inclusive(['\n', '\r']) {
        let (code, comment) = line.split_at(line.find('#').unwrap_or(line.len()));
        let is_square =
            |letter: char| letter == '#' || letter.is_whitespace() || Terrain::of(letter).is_some();
        let is_number = comment.get(1..).is_some_and(|rest| rest.trim().parse::<u32>().is_ok());
        let is_row = !comment.is_empty() && !is_number && comment.chars().all(is_square);
        let before = width(code.rsplit(['{', ';', '}']).next().unwrap_or(code));
        let row = (
            before + if is_row { width(comment) } else { 0 },
            statement.slice(start + code.len()..start + line.len()),
        );
        widths.extend((row.0 > 0).then_some(row));
        hashes.extend(is_row.then_some(row));
        start += line.len();
    }
    let usual = commonest_width(&widths).map(|(width, _)| width);
    let Some(&(_, comment)) = hashes.iter().find(|(width, _)| Some(*width) == usual) else { return Ok(()) };
    let diagnostic =
        Diagnostic::new(Code::BadMaze, comment.slice(0..1), "this `#` starts a comment, not a wall");
    cx.fail(diagnostic.help("write `X` for a wall, or convert the maze with `puz import grid`; if this is meant as a comment, add a word to it"))
}
