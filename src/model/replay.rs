//! What comes of playing an author's steps.

use crate::search::Cost;
use crate::syntax::Text;

/// Where legal steps have led.
pub struct Played {
    pub cost: Cost,
    /// What still keeps the position from the goal, if anything.
    pub shortfall: Option<String>,
    /// The cost does not tell whether the steps are best, so a search must judge each of them.
    pub needs_search: bool,
    /// The defender moves first, and the steps end before the solver's first move.
    pub lacks_solvers_move: bool,
}

impl Played {
    pub fn new(cost: Cost, shortfall: Option<String>) -> Self {
        Self { cost, shortfall, needs_search: false, lacks_solvers_move: false }
    }
}

/// The first step that cannot be made.
pub struct Illegal {
    pub index: usize,
    pub reason: String,
    pub help: Option<String>,
    /// The step that was probably meant.
    pub suggestion: Option<Text>,
    /// The steps have moves of two sides, though the puzzle has one player. Its goal is then the likelier mistake.
    pub is_line_of_a_game: bool,
}

impl Illegal {
    pub fn new(index: usize, reason: impl Into<String>) -> Self {
        Self { index, reason: reason.into(), help: None, suggestion: None, is_line_of_a_game: false }
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    pub fn suggest(self, step: Option<&str>) -> Self {
        Self { suggestion: step.map(Text::from), ..self }
    }
}
