//! How a page is divided among its puzzles.

use std::iter::Peekable;

use crate::picture::figure::Point;

/// What a page has for its puzzles, in the units of a picture.
const PAGE: Point = (690, 780);
/// A picture that would be shrunk to fewer percent gets the whole width, and twice the height.
const LEGIBLE: i32 = 40;

#[derive(Clone, Copy)]
pub struct Spaces {
    count: usize,
    pub columns: usize,
    pub rows: usize,
}

impl Spaces {
    /// Each is nearly square.
    pub fn new(count: usize) -> Self {
        let columns = (count as f64 * 0.73).sqrt().round().max(1.0) as usize;
        Self { count, columns, rows: count.div_ceil(columns) }
    }

    /// The rows that a picture takes for itself alone, if one space is too small.
    pub fn rows_for(self, (width, height): Point) -> Option<usize> {
        let fits = |length: i32, room: i32, parts: usize| length * LEGIBLE / 100 <= room / parts as i32;
        let is_legible = fits(width, PAGE.0, self.columns) && fits(height, PAGE.1, self.rows);
        (!is_legible).then(|| self.rows.min(2))
    }

    /// Takes as many `entries` as fit on a page, and at least one. `None` if there are no more.
    pub fn next_page<T>(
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
