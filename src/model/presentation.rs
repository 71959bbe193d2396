//! What readers and other programs are told about a puzzle.

use super::answer::Outcome;
use super::game_data::GameData;
use super::play::{Play, Site};
use super::scene::Grid;
use crate::syntax::Text;
use crate::text::sorting::SharedSort;
use crate::text::words::Words;

/// How a puzzle is handed to readers, to the published page and to other programs.
pub trait Presentation {
    fn instructions(&self, words: &Words) -> Instructions;

    /// The puzzle's rules as data, for the page to play. A game takes its defence from the `outcome` of its search.
    /// Returns `None` if there are too many moves to list, or the defence is not known.
    fn play(&self, outcome: Option<&Outcome>) -> Option<Play<'_>>;

    fn game_data(&self) -> GameData<'_>;
}

#[derive(Default)]
pub struct Instructions {
    /// What is asked, in a sentence.
    pub task: String,
    /// A neutral question to show in place of a `task` that promises an outcome, if that promise turns out to be false.
    pub question: Option<String>,
    /// The name of the game whose rules readers are assumed to know.
    pub game: Option<String>,
    /// The side to move is the one that moves second in this game, so its first move is numbered `1…`.
    pub starts_second: bool,
    /// The rules that all puzzles of this sort share, in words.
    pub rules: String,
    /// The entry of [`Words`] for what the cost counts, such as `count-moves`, if each step costs 1.
    pub unit: Option<&'static str>,
    /// The goals to draw separately, because the marks on the board do not show them in full.
    pub goals: Vec<Grid>,
    /// The moves that are legal in every position.
    pub moves: Vec<ShownMove>,
    /// The moves of the layout that this puzzle forbids.
    pub locked: Vec<ShownMove>,
    /// The last position shows the whole solution, so the earlier ones need not be drawn.
    pub last_position_shows_solution: bool,
}

impl Instructions {
    pub fn game_and_task(&self) -> String {
        self.game.as_ref().map_or(String::new(), |game| format!("{game}. ")) + &self.task
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct ShownMove {
    pub name: Text,
    /// For each tile that the move shifts, in reading order: the site that it comes from and the site that it goes to.
    pub sends: Vec<(Site, Site)>,
}

pub fn sort_by_name(moves: &mut [ShownMove]) {
    moves.sort_on(|turn| natural_key(&turn.name));
}

/// A key that sorts names in natural order, so that `F2` comes before `F10`.
pub fn natural_key(name: &str) -> impl Ord + use<> {
    let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
    Vec::from_iter(
        runs.map(|run| (if run[0].is_ascii_digit() { b'0' } else { run[0] }, run.len(), run.to_vec())),
    )
}
