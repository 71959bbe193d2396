//! What readers and other programs are told about a puzzle.

use super::answer::Outcome;
use super::game_data::GameData;
use super::play::Play;
use super::scene::{Grid, Place};
use crate::syntax::Text;

/// How a puzzle is handed to readers, to the published page and to other programs.
pub trait Presentation {
    fn instructions(&self) -> Instructions;

    /// Its rules as data, for the page to play. A game takes its defence from the `outcome` of its search. `None` if
    /// there are too many moves to list, or the defence is not known.
    fn play(&self, outcome: Option<&Outcome>) -> Option<Play<'_>>;

    fn game_data(&self) -> GameData<'_>;
}

#[derive(Default)]
pub struct Instructions {
    /// What is asked, in a sentence.
    pub task: String,
    /// Stands in for a `task` that promises an outcome, where the promise is false.
    pub question: Option<String>,
    /// The game whose rules readers are taken to know.
    pub game: Option<String>,
    /// The side to move is one that moves second, so its first move is numbered `1…`.
    pub starts_second: bool,
    /// What all puzzles of its sort have in common.
    pub rules: &'static str,
    /// What its cost counts, if each step costs 1.
    pub unit: Option<&'static str>,
    /// Those that the marks on the board do not show in full.
    pub goals: Vec<Grid>,
    /// The moves that are open in every position.
    pub moves: Vec<ShownMove>,
    /// The other moves of its layout.
    pub locked: Vec<ShownMove>,
    /// The last position shows the whole solution.
    pub last_tells_all: bool,
}

impl Instructions {
    pub fn game_and_task(&self) -> String {
        self.game.as_ref().map_or(String::new(), |game| format!("{game}. ")) + &self.task
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct ShownMove {
    pub name: Text,
    /// Where each thing that it moves comes from, and where it goes.
    pub sends: Vec<(Place, Place)>,
}

/// As a reader expects them: `F2` before `F10`.
pub fn sort_by_name(moves: &mut [ShownMove]) {
    moves.sort_by_cached_key(|turn| {
        let runs = turn.name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
        Vec::from_iter(
            runs.map(|run| (if run[0].is_ascii_digit() { b'0' } else { run[0] }, run.len(), run.to_vec())),
        )
    });
}
