//! A rotation's starting board as a canvas, whether it is written as a `board`, as a `scramble` or not yet at all.

use std::collections::BTreeSet;

use super::check::{find_layout, read_scramble, solved_board};
use super::layout::{self, Goal, Layouts};
use super::looks::Looks;
use super::{Keyword, Rotation};
use crate::model::PuzzleRules;
use crate::model::canvas::{Brush, Canvas, Item, Paint, Rewrite, Site};
use crate::model::presentation::natural_key;
use crate::model::scene::Scene;
use crate::model::schema::{Checked, Context, Keywords, Statements};
use crate::syntax::{Text, spell};
use crate::text::sorting::SharedSort;
use crate::text::source::Span;

const GAP: Text = Text::const_new(".");

struct WrittenBoard {
    rotation: Rotation,
    /// The items of the `board`, gaps included. There are none if it has yet to be written.
    rows: Vec<Vec<Item>>,
    board: Option<Span>,
    scramble: Option<Span>,
}

pub(super) fn read(
    statements: &Statements,
    layouts: &Layouts,
    cx: &mut Context,
) -> Checked<Option<Box<dyn Canvas>>> {
    let declared = find_layout(statements, layouts, cx)?;
    let (board, scramble) = (statements.optional(Keyword::Board)?, statements.optional(Keyword::Scramble)?);
    let (tiles, rows) = match board.filter(|board| !board.rows().is_empty()) {
        Some(board) => (
            layout::read_board(board, &declared.cells, cx)?,
            layout::board_items(board, &declared.cells, cx)?,
        ),
        None => Default::default(),
    };
    let variant = declared.variant(statements, Ok(&tiles), cx);
    let layout = variant.clone().unwrap_or_else(|_| declared.layout.clone());
    let tiles = match scramble {
        _ if !tiles.is_empty() => tiles,
        Some(scramble) => solved_board(&*variant?, scramble, cx)?,
        None => Rotation::specimen(&layout).tiles_on_cells().cloned().collect(),
    };
    let mut rotation = Rotation::new(declared.layout.clone(), layout, &tiles);
    if let Some(scramble) = scramble {
        rotation.board = declared.layout.moves.play(read_scramble(scramble, declared, cx)?, &rotation.board);
    }
    let [board, scramble] = [board, scramble].map(|statement| statement.map(|statement| statement.span));
    Ok(Some(Box::new(WrittenBoard { rotation, rows, board, scramble })))
}

impl Canvas for WrittenBoard {
    fn scene(&self) -> Scene<'_> {
        self.rotation.draw(&[])
    }

    fn sites(&self) -> Vec<Site> {
        let shape = &self.rotation.layout.shape;
        let cells = shape.places().zip(&shape.names).zip(self.rotation.tiles_on_cells());
        cells.map(|((place, name), tile)| Site { place, label: name.clone(), brush: tile.clone() }).collect()
    }

    fn brushes(&self) -> Vec<Brush> {
        let wanted = self.rotation.layout.goals.written().iter().flat_map(Goal::tiles);
        let mut tiles = Vec::from_iter(BTreeSet::from_iter(self.rotation.tiles.iter().chain(wanted)));
        tiles.sort_on(|tile| natural_key(tile));
        let looks = Looks::of(&self.rotation);
        let brush = |tile: &Text| Brush {
            name: tile.clone(),
            label: format!("Tile {tile}"),
            paint: Paint::Content(looks.tile(tile)),
        };
        tiles.into_iter().map(brush).collect()
    }

    /// The sites show the board after its scramble, so the scramble gives way to the new board.
    fn write(&self, held: &[Text]) -> Vec<Rewrite> {
        let spelt = |cell: usize| Text::from(spell(&held[cell]));
        let board = if self.rows.is_empty() {
            let rows = self.rotation.layout.shape.arranged(GAP, spelt);
            Rewrite::Statement {
                old: self.board.or(self.scramble),
                head: Keyword::Board.form().keyword.into(),
                rows,
            }
        } else {
            let mut tiles = (0..held.len()).map(spelt);
            let new = |(old, _): &Item| if *old == GAP { Some(GAP) } else { tiles.next() };
            Rewrite::Items {
                old: self.rows.clone(),
                new: self.rows.iter().flatten().filter_map(new).collect(),
            }
        };
        [board].into_iter().chain(self.board.and(self.scramble).map(Rewrite::Removal)).collect()
    }
}
