//! From a `layout` block to its layout.

mod cells;
pub mod goals;
mod items;
mod moves;
mod scope;
mod tiles;

use std::sync::{Arc, LazyLock};

use cells::DeclaredCells;
use foldhash::{HashMap, HashMapExt};
use moves::read_moves;
pub use scope::{Declaration, Declarations, Layouts};
pub use tiles::read_board;

use super::Layout;
use crate::schema::notes::Home;
use crate::schema::{Checked, Context, Form, Guide, Keywords, Slot, Statements, keywords};
use crate::source::{Source, Span};
use crate::syntax::{self, Rule, Text};

pub const KEYWORD: &str = "layout";
pub const CLASSIC: &str = "classic";

pub static GUIDE: Guide = Guide {
    doc: "A board's cells, moves and goal, for `rotation` puzzles to share.",
    example: "\
layout NAME {
    cells {
        a b c
        d e f
    }
    move L/L' (a b e d)
    move R/R' (b c f e)
    goal {
        x x x
        o o o
    }
}",
};

pub const FORMS: &[Form] = Keyword::FORMS;

keywords! {
    enum Keyword {
        Cells => Form::grid("cells", "cells { ROWS }", "Names the cells and draws where they lie; `.` is a gap."),
        Move => Form::new(
            "move",
            Rule::move_cycles,
            "move NAME/BACK (CELL CELL…)",
            "Sends each cell's tile to the next cell of its cycle. `/BACK` also declares the inverse move.",
        )
        .repeats(),
        GoalSame => goals::SAME,
        GoalTiles => goals::TILES,
    }
}

/// A layout, with the places where it is written. Checks point at those; a model keeps only the layout.
pub struct DeclaredLayout {
    pub layout: Arc<Layout>,
    pub cells: DeclaredCells,
    pub move_homes: HashMap<Text, Home>,
    block: Span,
}

impl DeclaredLayout {
    /// Its whole block, comments included.
    pub fn text(&self) -> &str {
        self.cells.source.slice(self.block)
    }
}

/// The Rotation Game, read like any author's layout.
pub fn classic() -> &'static DeclaredLayout {
    static CLASSIC_LAYOUT: LazyLock<DeclaredLayout> = LazyLock::new(|| {
        let source = Arc::new(Source::new("<built-in>", None, include_str!("classic.puz")));
        let (tree, _) = syntax::parse(&source);
        check(&tree.blocks[0], CLASSIC.into(), &mut Context::new(&source))
            .expect("the built-in layout is valid")
    });
    &CLASSIC_LAYOUT
}

pub fn check(block: &syntax::Block, name: Text, cx: &mut Context) -> Checked<DeclaredLayout> {
    cx.strictly(|cx| {
        let statements = Statements::read(block, KEYWORD, FORMS, cx);
        let cells = statements.required(Keyword::Cells, cx).and_then(|cells| DeclaredCells::read(cells, cx));
        let has_moves = statements.required(Keyword::Move, cx).map(drop);
        let cells = cells?;
        statements.offer(Keyword::Move, &cells.shape.names, cx);
        statements.offer(Slot::GOAL, &cells.shape.names, cx);
        let mut move_homes = HashMap::new();
        let moves = read_moves(&statements, &cells, &mut move_homes, cx);
        let goals = goals::read(&statements, &cells, cx);
        has_moves?;
        let layout = Layout { name, shape: cells.shape.clone(), moves: Arc::new(moves?), goals: goals? };
        Ok(DeclaredLayout { layout: Arc::new(layout), cells, move_homes, block: block.span() })
    })
}
