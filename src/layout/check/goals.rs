//! The `goal` statements, which a layout and a rotation both have.

use std::sync::Arc;

use super::cells::DeclaredCells;
use super::items::Item;
use super::tiles::read_tiles;
use crate::layout::goal::Goal;
use crate::schema::{Checked, Context, Form, Slot, Statement, Statements};
use crate::syntax::Rule;

pub const SAME: Form = Form::new(
    "goal same",
    Rule::name_list,
    "goal same CELL…",
    "These cells must hold one and the same tile, whichever.",
)
.slot(Slot::GOAL)
.repeats();

pub const TILES: Form = Form::grid(
    "goal",
    "goal { ROWS }",
    "The board must look so; `?` is any tile. Of several goals, any one will do.",
)
.slot(Slot::GOAL)
.repeats();

pub fn read(statements: &Statements, cells: &DeclaredCells, cx: &mut Context) -> Checked<Arc<[Goal]>> {
    let goals = cx.each(statements.all(Slot::GOAL), |cx, statement| read_one(statement, cells, cx));
    statements.intact(Slot::GOAL).and(goals).map(Arc::from)
}

fn read_one(statement: &Statement, cells: &DeclaredCells, cx: &mut Context) -> Checked<Goal> {
    if statement.form.keyword == SAME.keyword {
        let mut same = cells.distinct_cells(statement.arguments.iter().copied(), "goal", cx)?;
        // Their order means nothing, so it must not make two goals differ.
        same.sort_unstable();
        return Ok(Goal::Same(same));
    }
    let wanted = |(item, _)| if let Item::Word(tile) = item { Some(tile) } else { None };
    Ok(Goal::Tiles(read_tiles(statement, cells, cx)?.into_iter().map(wanted).collect()))
}
