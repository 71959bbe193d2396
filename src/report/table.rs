//! Aligns the cells of a table of figures.

use std::fmt::Write;

use anstyle::Style;

use super::paint::{DOUBTFUL, FAINT, GOOD, Paint};

/// The lines of a table whose first row has the headings. The first column is aligned left, and the others right.
pub(super) fn lines(rows: &[Vec<String>], paint: Paint) -> impl Iterator<Item = String> {
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let widths = Vec::from_iter((0..rows[0].len()).map(width));
    rows.iter().enumerate().map(move |(index, row)| {
        let mut line = String::from("  ");
        for (column, (cell, &width)) in row.iter().zip(&widths).enumerate() {
            let style = match cell.as_str() {
                _ if index == 0 => FAINT,
                "yes" => GOOD,
                "no" => DOUBTFUL,
                _ => Style::new(),
            };
            let cell = if column == 0 { format!("{cell:width$}") } else { format!("{cell:>width$}") };
            let _ = write!(line, "  {}", paint.with(style, cell));
        }
        line
    })
}
