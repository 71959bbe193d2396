//! The statements of a `sliding` block.

use crate::model::play::Metric;
use crate::model::schema::{Form, keywords};
use crate::syntax::Rule;

keywords! {
    pub(super) enum Keyword {
        Board => Form::grid(
            "board",
            "board { ROWS }",
            "The pieces at the start. Squares with the same name are one piece, and `.`, `_` and `0` are empty.",
        ),
        Goal => Form::grid(
            "goal",
            "goal { ROWS }",
            "The pieces that it draws must stand there; `?` and an empty square mean anything. Without it, tiles numbered from 1 go in order.",
        ),
        Fixed => Form::new("fixed", Rule::name_list, "fixed NAME…", "These pieces never move, and need not be connected: they are walls."),
        Cars => Form::new("cars", Rule::nothing, "cars", "Each piece moves only along its length, as in Rush Hour."),
        Metric => Form::new(
            "metric",
            Rule::one_name,
            "metric steps|slides|routes",
            "What costs 1: a move by one square, which is the default; any distance in a straight line; or any way round corners.",
        )
        .values(&Metric::NAMES),
    }
}
