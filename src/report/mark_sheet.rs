//! The marks as CSV, for a spreadsheet: the table of attempts, with the marks in further columns.

use crate::session::marking::{Mark, Row, Table};
use crate::text::inert::on_one_line;

const HEADINGS: [&str; 3] = ["verdict", "cost", "reason"];
/// A spreadsheet takes a cell that starts with one of these for a formula.
const FORMULA_STARTS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

/// Writes the header. `text` is that of the whole table: if it is not ASCII, Excel needs a byte-order mark to read it.
pub fn header(table: &Table, text: &str, out: &mut String) {
    out.extend((!text.is_ascii()).then_some('\u{feff}'));
    let usual =
        ["label"].into_iter().chain(table.puzzle.map(|_| "puzzle")).chain(["answer"]).map(String::from);
    let own = table.headings.clone().unwrap_or_else(|| usual.collect());
    // A table may have been marked before, for another question.
    let round = 1 + own.iter().filter(|heading| heading.starts_with(HEADINGS[0])).count();
    let added = HEADINGS.map(|heading| if round > 1 { format!("{heading} {round}") } else { heading.into() });
    write(table, own.into_iter().chain(added), out);
}

pub fn row(table: &Table, row: &Row, mark: &Mark, out: &mut String) {
    let own = match &table.headings {
        // Any cells that have no heading are joined to the last that has one, so that the marks stay in their columns.
        Some(headings) => {
            let mut cells = row.cells.clone();
            let rest = cells.split_off(cells.len().min(headings.len() - 1));
            cells.resize(headings.len() - 1, String::new());
            cells.push(rest.join(", ").trim_end_matches([',', ' ']).into());
            cells
        }
        None => [row.label.clone().unwrap_or_default()]
            .into_iter()
            .chain(row.puzzle.clone())
            .chain([row.attempt.clone()])
            .collect(),
    };
    let cost = mark.cost.map_or(String::new(), |cost| cost.to_string());
    let cost = if table.delimiter == b';' { cost.replace('.', ",") } else { cost };
    write(
        table,
        own.into_iter().chain([mark.grade.name().into(), cost, mark.reason.clone().unwrap_or_default()]),
        out,
    );
}

/// Writes one row. A table that came with semicolons is written with them, since its spreadsheet expects that.
fn write(table: &Table, cells: impl Iterator<Item = String>, out: &mut String) {
    let delimiter = if table.delimiter == b';' { b';' } else { b',' };
    let mut writer =
        csv::WriterBuilder::new().delimiter(delimiter).buffer_capacity(256).from_writer(Vec::new());
    writer.write_record(cells.map(|cell| as_text(&cell))).expect("writing to memory cannot fail");
    out.push_str(
        str::from_utf8(&writer.into_inner().expect("writing to memory cannot fail"))
            .expect("the cells are text"),
    );
}

/// `cell` on one line, with an apostrophe before whatever could start a formula. A spreadsheet that expects another
/// delimiter starts a new cell after each comma or semicolon, so those places are guarded too.
fn as_text(cell: &str) -> String {
    let guard =
        |part: &str| if part.trim_start_matches([' ', '"']).starts_with(FORMULA_STARTS) { "'" } else { "" };
    on_one_line(cell).split_inclusive([',', ';']).flat_map(|part| [guard(part), part]).collect()
}
