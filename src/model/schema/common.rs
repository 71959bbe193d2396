//! The statements that every puzzle may have, whatever its kind.

use super::form::{Form, Rows, Slot};
use super::keywords;
use crate::syntax::Rule;

keywords! {
    pub enum Credit {
        Title => Form::new("title", Rule::one_string, "title \"TEXT\"", "What readers see the puzzle called."),
        Author => Form::new("author", Rule::one_string, "author \"TEXT\"", "Who made the puzzle."),
        Note => Form::new("note", Rule::one_string, "note \"TEXT\"", "A remark for readers. There may be several.")
            .repeats(),
    }
}

keywords! {
    pub enum Expect {
        Cost => Form::new("expect cost", Rule::one_number, "expect cost N", "The cheapest solution costs exactly this."),
        Solution => Form::new(
            "expect solution",
            Rule::solution_line,
            "expect solution STEP…",
            "These steps are legal and reach the goal, and nothing is cheaper. In a study, each of the solver's keeps the outcome. In draughts, variations stand in brackets, and `?` marks a try.",
        )
        .rows(Rows::Optional, Rule::solution_line),
        Count => Form::new(
            "expect count",
            Rule::count_line,
            "expect count N",
            "There are exactly this many cheapest solutions; in a study, first moves that keep the outcome. With `up to order`, a rotation's solutions are one if they differ only in the order of moves that commute.",
        )
        .slot(Slot::COUNT),
        Unique => Form::new("expect unique", Rule::unique_line, "expect unique", "There is exactly one cheapest solution; with `up to order`, but for the order of a rotation's moves that commute. In a study, one first move keeps the outcome.")
            .slot(Slot::COUNT),
        Unsolvable => Form::new(
            "expect unsolvable",
            Rule::nothing,
            "expect unsolvable",
            "It is proved that there is no solution.",
        ),
    }
}
