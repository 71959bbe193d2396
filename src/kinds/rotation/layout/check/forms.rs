//! The statements with which a rotation changes its layout. All of them but `without` may also stand in a
//! `layout` block.

use crate::model::schema::{Form, Rows, Slot};
use crate::syntax::Rule;

pub(crate) const GOAL_SAME: Form = Form::new(
    "goal same",
    Rule::cell_groups,
    "goal same CELL…",
    "These cells must hold one and the same tile, whichever. With groups, as in `(a b) (c d)`, each holds one.",
)
.slot(Slot::GOAL)
.repeats();

pub(crate) const GOAL_TILES: Form = Form::grid(
    "goal",
    "goal { ROWS }",
    "The board must look so; `?` is any tile. Of several goals, any one will do.",
)
.slot(Slot::GOAL)
.repeats();

pub(crate) const UP_TO: Form = Form::new(
    "up to",
    Rule::name_list,
    "up to MOVE…",
    "The goal also counts when it is turned by these moves, as often and in whatever order.",
)
.repeats();

pub const COLOURS: Form = Form::new(
    "colours",
    Rule::nothing,
    "colours { TILE: COLOUR }",
    "What pictures paint each tile: a name such as `red`, or a code in quotes such as \"#3366cc\".",
)
.rows(Rows::Required, Rule::colour_row);

pub(crate) const WITHOUT: Form =
    Form::new("without", Rule::name_list, "without MOVE…", "These moves are locked in this puzzle.")
        .repeats();
