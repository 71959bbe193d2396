//! A rotation board's cells, moves and goals, which puzzles share. Only `check` knows where they are written.

mod check;
pub mod goal;
pub mod moves;
mod shape;

use std::sync::Arc;

pub use check::{
    CLASSIC, Declaration, Declarations, DeclaredLayout, FORMS, GUIDE, KEYWORD, Layouts, check, classic,
    goals, read_board,
};
use goal::Goal;
use moves::Moves;
pub use shape::Shape;

use crate::syntax::Text;

pub struct Layout {
    pub name: Text,
    pub shape: Arc<Shape>,
    pub moves: Arc<Moves>,
    pub goals: Arc<[Goal]>,
}
