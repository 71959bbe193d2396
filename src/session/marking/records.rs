//! Splits a table into rows and cells, whether a spreadsheet has saved it or a person has typed it.

use std::io::Cursor;

use csv::{Position, ReaderBuilder, StringRecord, Terminator};

pub(crate) const TAB: u8 = b'\t';

/// A row that is not empty.
pub struct Record {
    /// The offset at which the row starts in the text.
    pub offset: u32,
    /// The row's cells, without the spaces around them.
    pub cells: Vec<String>,
}

impl Record {
    /// The text of the cell in `column`, which is empty beyond the end of the row.
    pub(super) fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    /// Joins the cells of `columns` into one attempt.
    pub(super) fn joined(&self, columns: std::ops::Range<usize>) -> String {
        let cells = self.cells.iter().take(columns.end).skip(columns.start);
        Vec::from_iter(cells.map(String::as_str).filter(|cell| !cell.is_empty())).join(", ")
    }
}

/// The rows of `text` from the offset `start` on.
pub fn records(text: &str, start: usize, delimiter: u8) -> impl Iterator<Item = Record> {
    let mut builder = ReaderBuilder::new();
    builder.delimiter(delimiter).terminator(Terminator::CRLF).has_headers(false).flexible(true);
    let (mut reader, mut fields) = (builder.from_reader(Cursor::new(text)), StringRecord::new());
    let mut next = start;
    let all = std::iter::from_fn(move || {
        let rest = text[next..].trim_start_matches(['\r', '\n']);
        let offset = text.len() - rest.len();
        if reader.position().byte() != next as u64 || next == 0 {
            let mut position = Position::new();
            position.set_byte(offset as u64);
            reader.seek(position).ok()?;
        }
        reader.read_record(&mut fields).ok().filter(|&has_read| has_read)?;
        next = reader.position().byte() as usize;
        let cells = if is_quoted_as_a_spreadsheet_does(&fields, rest, delimiter) {
            fields.iter().map(|cell| cell.trim().into()).collect()
        } else {
            // The line was typed by a person, whose quotation marks belong to the names of steps and never span lines.
            let line = &rest[..rest.find(['\r', '\n']).unwrap_or(rest.len())];
            next = offset + line.len();
            line.split(char::from(delimiter)).map(|cell| cell.trim().into()).collect()
        };
        Some(Record { offset: offset as u32, cells })
    });
    all.filter(|record| record.cells.iter().any(|cell| !cell.is_empty()))
}

/// Whether `text` starts with these `fields`, each of them either bare or quoted as a whole.
fn is_quoted_as_a_spreadsheet_does(fields: &StringRecord, mut text: &str, delimiter: u8) -> bool {
    fields.iter().all(|field| {
        let written =
            if text.starts_with('"') { format!("\"{}\"", field.replace('"', "\"\"")) } else { field.into() };
        // Two stray quotation marks on different lines would otherwise swallow the attempts between them.
        let spans_rows = field.contains('\t') && field.contains(['\r', '\n']);
        let rest = text.strip_prefix(&written).filter(|_| !spans_rows);
        text = rest.map_or("", |rest| rest.strip_prefix(char::from(delimiter)).unwrap_or(rest));
        rest.is_some()
    })
}
