//! What a reader must be told besides the position, and a puzzle's rules as data that a page can play.

use serde::Serialize;

use crate::scene::{Grid, Place};
use crate::syntax::Text;

#[derive(Default)]
pub struct Brief {
    /// What is asked, in a sentence.
    pub task: String,
    /// Those that the marks on the board do not show in full.
    pub goals: Vec<Grid>,
    /// The moves that are open in every position.
    pub moves: Vec<Move>,
    /// The last position shows the whole solution.
    pub last_tells_all: bool,
}

/// Play starts in the first state.
#[derive(Serialize)]
pub struct Play {
    pub states: Vec<State>,
    /// The puzzle is also solved once the tiles of any one of these stand in their places.
    pub patterns: Vec<Vec<(Place, Text)>>,
}

#[derive(Serialize)]
pub struct State {
    pub moves: Vec<Move>,
    pub solved: bool,
}

#[derive(Serialize)]
pub struct Move {
    pub name: Text,
    /// Where each thing that it moves comes from, and where it goes.
    pub sends: Vec<(Place, Place)>,
    /// The state that it leads to.
    pub next: usize,
}
