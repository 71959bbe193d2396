//! Checks a `layout` block and builds its layout.

mod cells;
mod colours;
mod design;
pub mod forms;
mod goals;
mod move_names;
mod moves;
mod scope;
mod tiles;
mod variant;

use std::sync::{Arc, LazyLock};

use cells::DeclaredCells;
use colours::read_colours;
use design::{Parts, read_design};
use move_names::MoveNames;
use moves::read_moves;
pub use scope::{Declaration, Declarations, Layouts};
pub(crate) use tiles::{board_items, read_board};
use variant::Variants;

use super::Layout;
use super::goal::Goal;
use super::goals::Goals;
use crate::model::schema::{Checked, Context, Form, Guide, Keywords, Statements, keywords};
use crate::syntax::{self, Rule, Text};
use crate::text::source::{Source, Span};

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
            Rule::move_line,
            "move NAME/BACK (CELL CELL…)",
            "Sends each cell's tile to the next cell of its cycle; `move Z = A B` does A, then B. `/BACK` also declares the inverse move, and a last word `powers` every repetition, such as `U2`.",
        )
        .repeats(),
        GoalSame => forms::GOAL_SAME,
        GoalTiles => forms::GOAL_TILES,
        UpTo => forms::UP_TO,
        Colours => forms::COLOURS,
        Circle => forms::CIRCLE,
        Oval => forms::OVAL,
        Grid => forms::GRID,
        Places => forms::PLACES,
        Tiles => forms::TILES,
        Labels => forms::LABELS,
    }
}

/// A layout with its source positions, which diagnostics point at. A model keeps only the layout.
pub struct DeclaredLayout {
    pub layout: Arc<Layout>,
    pub cells: DeclaredCells,
    pub move_names: MoveNames,
    variants: Variants,
    block: Span,
}

impl DeclaredLayout {
    /// The text of the whole `layout` block, comments included.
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
        let mut move_names = MoveNames::default();
        let moves = read_moves(&statements, &cells, &mut move_names, cx);
        let written = goals::read_written(&statements, &cells, cx);
        let colours = read_colours(&statements, cx);
        let parts =
            Parts { cells: &cells, move_names: &move_names, moves: moves.as_ref().map_err(|&error| error) };
        let design = read_design(&statements, &parts, cx);
        statements.offer_moves(move_names.0.keys(), cx);
        statements.offer(Keyword::UpTo, move_names.0.keys(), cx);
        statements.offer(Keyword::Colours, written.iter().flatten().flat_map(Goal::tiles), cx);
        let moves = Arc::new(has_moves.and(moves)?);
        let up_to = move_names.read(&statements, Keyword::UpTo.into(), cx);
        let goals =
            Goals::new(written?, up_to?, &moves).ok_or_else(|| goals::too_many_turned(&statements, cx))?;
        let colours = Arc::new(colours?.into_iter().map(|entry| (entry.tile, entry.colour)).collect());
        let (shape, goals, design) = (cells.shape.clone(), Arc::new(goals), Arc::new(design?));
        let layout = Arc::new(Layout { name, shape, moves, goals, colours, design });
        Ok(DeclaredLayout { layout, cells, move_names, variants: Variants::default(), block: block.span() })
    })
}
