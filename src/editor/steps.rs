//! The steps of an `expect solution` that lead up to a place in it.

use crate::document::Document;
use crate::model::{Model, WrittenLines};
use crate::syntax::{Block, Rule, Statement, Text, read_line};
use crate::text::source::Span;

/// The model of `block`, and the line that has been played by the end of `typed`, which starts after the keyword of
/// `statement`. Variations that are closed by then are left out. `None` if the line is not legal.
pub(super) fn steps_up_to<'a>(
    document: &'a Document,
    block: &Block,
    statement: &Statement,
    typed: Span,
) -> Option<(&'a dyn Model, Vec<Text>)> {
    let (model, text) = (&**document.notes.models.get(&block.head.start)?, &document.source.text);
    let head = Span { start: typed.start, end: statement.head.end };
    let mut tokens = Vec::new();
    for line in [head].iter().chain(statement.children()).filter(|line| line.start < typed.end) {
        tokens.extend(
            read_line(Rule::solution_line, text, Span { end: line.end.min(typed.end), ..*line }).ok()?,
        );
    }
    let written = model.notation().steps_in(tokens.into_iter(), text);
    let steps = match model.solver().game() {
        Some(game) => {
            let line = game.written_in_full(WrittenLines::read(&written).ok()?.current_line());
            line.into_iter().map(|(_, step)| step).collect()
        }
        None => Vec::from_iter(written.into_iter().map(|step| step.text)),
    };
    model.replay(&steps).is_ok().then_some((model, steps))
}
