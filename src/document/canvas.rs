//! What a picture beside the text needs of a block: a puzzle's canvas, or a board on which to try out a layout.

use std::sync::Arc;

use super::Document;
use super::forms::puzzle_forms;
use super::puzzle::Puzzle;
use crate::kinds::rotation::{self, Rotation, layout};
use crate::model::canvas::Canvas;
use crate::model::schema::{Context, Statements};
use crate::syntax::{Block, Rule, first_word, read_line};

impl Document {
    /// The puzzle's board as it can be edited, which it can in spite of most errors. If it cannot, returns a sentence
    /// that says why.
    pub fn canvas(&self, puzzle: &Puzzle) -> Result<Box<dyn Canvas>, String> {
        let lacks_board = || format!("This `{}` has no board to edit.", puzzle.kind.keyword);
        let (block, read) = (self.block_of(puzzle), puzzle.kind.canvas.ok_or_else(lacks_board)?);
        if block.damaged || block.body.is_none() {
            return Err("The board cannot be edited until the puzzle's braces match.".into());
        }
        let cx = &mut Context::new(&self.source);
        let statements = Statements::read(block, puzzle.kind.keyword, puzzle_forms(puzzle.kind), cx);
        let canvas = read(&statements, &self.layouts, cx).map_err(|_| {
            let cause = cx.diagnostics.iter().rfind(|found| found.is_error());
            let cause = cause.or_else(|| self.diagnostics.iter().find(|found| found.is_error()));
            let cause = cause.map_or("it cannot be read", |error| &error.message);
            format!("The board cannot be edited until this is mended: {cause}.")
        })?;
        canvas.ok_or_else(lacks_board)
    }

    /// If `block` is a layout, returns a puzzle of the same name that starts at the layout's goal. It has no model if
    /// the layout has errors.
    pub fn specimen(&self, block: &Block) -> Option<Puzzle> {
        let (text, (keyword, rest)) = (&self.source.text, first_word(&self.source.text, block.head));
        if block.body.is_none() || !text[keyword.range()].eq_ignore_ascii_case(layout::KEYWORD) {
            return None;
        }
        let (name, name_span) = match read_line(Rule::one_name, text, rest) {
            Ok(tokens) => (tokens[0].value(text), tokens[0].span),
            Err(_) => (text[rest.range()].trim().into(), keyword),
        };
        let model =
            self.layouts.get(&name).map(|declared| Arc::new(Rotation::specimen(&declared.layout)) as _);
        let mut puzzle = Puzzle::unchecked(&rotation::KIND, name, name_span, block);
        puzzle.model = model;
        Some(puzzle)
    }
}
