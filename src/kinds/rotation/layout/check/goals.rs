//! Reads the `goal` and `up to` statements.

use super::cells::{DeclaredCells, bracketed};
use super::forms::{GOAL_SAME, UP_TO};
use super::tiles::read_tiles;
use crate::kinds::rotation::layout::goal::Goal;
use crate::kinds::rotation::layout::goals::Goals;
use crate::model::schema::items::Item;
use crate::model::schema::{Checked, Context, Reported, Slot, Statement, Statements};
use crate::syntax::Rule;
use crate::text::diagnostic::{Code, Diagnostic};

pub(crate) fn read_written(
    statements: &Statements,
    cells: &DeclaredCells,
    cx: &mut Context,
) -> Checked<Vec<Goal>> {
    statements.offer(Slot::GOAL, &cells.shape.names, cx);
    let goals = cx.each(statements.all(Slot::GOAL), |cx, statement| read_one(statement, cells, cx));
    statements.intact(Slot::GOAL).and(goals)
}

fn read_one(statement: &Statement, cells: &DeclaredCells, cx: &mut Context) -> Checked<Goal> {
    if statement.form.keyword == GOAL_SAME.keyword {
        return read_groups(statement, cells, cx).map(Goal::same);
    }
    let wanted = |(item, _)| if let Item::Word(tile) = item { Some(tile) } else { None };
    Ok(Goal::Tiles(read_tiles(statement, cells, cx)?.into_iter().map(wanted).collect()))
}

fn read_groups(statement: &Statement, cells: &DeclaredCells, cx: &mut Context) -> Checked<Vec<Vec<u8>>> {
    let tokens = &statement.arguments[..];
    let empty =
        tokens.windows(2).find(|pair| [pair[0].rule, pair[1].rule] == [Rule::cycle_open, Rule::cycle_close]);
    if let Some(pair) = empty {
        return cx.fail(Diagnostic::new(
            Code::EmptyList,
            pair[0].span.to(pair[1].span),
            "this group has no cells",
        ));
    }
    let groups = if tokens[0].rule == Rule::cycle_open { bracketed(tokens) } else { vec![tokens] };
    cells.distinct_groups(&groups, "goal", cx)
}

/// Reports that `up to` makes too many goals, after [`Goals::new`] has refused them.
pub(crate) fn too_many_turned(statements: &Statements, cx: &mut Context) -> Reported {
    let cause = statements.all(UP_TO.slot).chain(statements.all(Slot::GOAL)).next();
    let message = format!("`up to` turns the goal into more than {} others", Goals::MAX_TURNED);
    cx.report(
        Diagnostic::new(Code::OverLimit, cause.map_or(statements.header, |cause| cause.keyword), message)
            .help("name only moves that turn the whole board, or a part of it, into place"),
    )
}
