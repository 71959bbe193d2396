//! Divides a page of the booklet into a grid, with one cell for each puzzle.

use std::iter::Peekable;

use crate::picture::figure::Point;

/// The width and height that a page has for its puzzles, in the units of a picture.
const PAGE: Point = (690, 780);
/// A picture that would be shrunk below this percentage to fit a cell gets the page's whole width, and two rows.
const MIN_LEGIBLE_PERCENT: i32 = 40;

#[derive(Clone, Copy)]
pub(super) struct PageGrid {
    /// The most puzzles on a page.
    count: usize,
    pub columns: usize,
    pub rows: usize,
}

impl PageGrid {
    /// Chooses rows and columns for `count` cells, so that each cell is nearly square.
    pub(super) fn new(count: usize) -> Self {
        let columns = (count as f64 * 0.73).sqrt().round().max(1.0) as usize;
        Self { count, columns, rows: count.div_ceil(columns) }
    }

    /// How many whole rows a picture of this size takes for itself. `None` if it is legible in one cell.
    pub(crate) fn rows_for(self, (width, height): Point) -> Option<usize> {
        let fits =
            |length: i32, room: i32, parts: usize| length * MIN_LEGIBLE_PERCENT / 100 <= room / parts as i32;
        let is_legible = fits(width, PAGE.0, self.columns) && fits(height, PAGE.1, self.rows);
        (!is_legible).then(|| self.rows.min(2))
    }

    /// Takes as many `entries` as fit on a page, and at least one. `None` if there are no more.
    pub(crate) fn next_page<T>(
        self,
        entries: &mut Peekable<impl Iterator<Item = T>>,
        rows_for: impl Fn(&T) -> Option<usize>,
    ) -> Option<Vec<T>> {
        let (mut page, mut taken) = (Vec::new(), 0_usize);
        while let Some(entry) = entries.peek() {
            taken = rows_for(entry)
                .map_or(taken + 1, |rows| (taken.div_ceil(self.columns) + rows) * self.columns);
            if taken > self.count && !page.is_empty() {
                break;
            }
            page.extend(entries.next());
        }
        (!page.is_empty()).then_some(page)
    }
}
