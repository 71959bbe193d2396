//! A puzzle's rules: which steps are legal, where they lead, and how they are written.

use super::notation::Notation;
use super::scene::Scene;
use crate::search::Cost;
use crate::syntax::Text;

/// What can be said of a puzzle without a search.
pub trait PuzzleRules {
    /// Plays `steps` from the start, and fails at the first illegal one.
    fn replay(&self, steps: &[Text]) -> Result<Played, Illegal>;

    /// The legal steps after `steps`, which must be legal.
    fn next_steps(&self, steps: &[Text]) -> Vec<Text>;

    /// The position after `steps`, which must be legal. Whatever the last step moved is marked.
    fn draw(&self, steps: &[Text]) -> Scene<'_>;

    /// The position at the start and after each of `steps`. This default replays them for each position, which takes
    /// quadratic time, so a kind with long solutions should override it.
    fn draw_each<'a>(&'a self, steps: &'a [Text]) -> Box<dyn Iterator<Item = Scene<'a>> + 'a> {
        Box::new((0..=steps.len()).map(|done| self.draw(&steps[..done])))
    }

    fn notation(&self) -> Notation;

    /// The step with which every solution begins, though it is no move. A route names its start first.
    fn opening_step(&self) -> Option<Text> {
        None
    }

    /// The names that the author has given to steps. They may contain spaces.
    fn step_names(&self) -> &[Text] {
        &[]
    }

    /// Reads an attempt that is typed in some way that a `.puz` file does not allow. It has no reading if it is in no
    /// such form, and two if it is ambiguous.
    fn shorthand_readings(&self, _typed: &str) -> Vec<Vec<Text>> {
        Vec::new()
    }

    /// Legal `steps` as [`Self::next_steps`] spells them, for a kind that accepts several spellings of a step.
    fn standard_steps(&self, steps: &[Text]) -> Vec<Text> {
        steps.into()
    }
}

/// The result of playing legal steps from the start.
pub struct Played {
    pub cost: Cost,
    /// What still keeps the position from being a goal, as a clause, or `None` if it is a goal.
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
    /// The steps have moves of both sides, though the puzzle has one player. The mistake is then more likely in the
    /// puzzle's goal than in the steps.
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
