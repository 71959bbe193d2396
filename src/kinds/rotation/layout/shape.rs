//! A layout's cells: their names, and where they lie.

use std::borrow::Cow;

use crate::model::scene::{Grid, Place, Spot};
use crate::syntax::{Text, spell};

pub struct Shape {
    /// The cells' names, in reading order.
    pub names: Vec<Text>,
    pub rows: Vec<Row>,
}

pub struct Row {
    /// The column of each cell in the row.
    pub columns: Vec<usize>,
    /// The number of columns, gaps included.
    pub width: usize,
}

impl Shape {
    pub(crate) fn len(&self) -> usize {
        self.names.len()
    }

    /// The rows of a `board` or `goal` statement. `tile` gives each cell's tile, or `None` for a `?`.
    pub(crate) fn written_rows<'a>(&self, tile: impl Fn(usize) -> Option<&'a Text>) -> Vec<String> {
        let rows = self.arranged(Cow::from("."), |cell| tile(cell).map_or("?".into(), |tile| spell(tile)));
        rows.iter().map(|row| row.join(" ")).collect()
    }

    /// The row and column of each cell.
    pub fn places(&self) -> impl Iterator<Item = Place> {
        self.rows
            .iter()
            .enumerate()
            .flat_map(|(number, row)| row.columns.iter().map(move |&column| (number, column)))
    }

    pub fn grid(&self, spot: impl FnMut(usize) -> Spot) -> Grid {
        Grid { rows: self.arranged(Spot::default(), spot), ..Grid::default() }
    }

    /// The layout's rows, with `spot` on each cell and `gap` everywhere else.
    pub(crate) fn arranged<T: Clone>(&self, gap: T, mut spot: impl FnMut(usize) -> T) -> Vec<Vec<T>> {
        let mut cells = 0..;
        let row = |row: &Row| {
            let mut spots = vec![gap.clone(); row.width];
            for (&column, cell) in row.columns.iter().zip(&mut cells) {
                spots[column] = spot(cell);
            }
            spots
        };
        self.rows.iter().map(row).collect()
    }
}
