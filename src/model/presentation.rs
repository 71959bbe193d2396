//! What readers are told of a puzzle besides its position.

use super::play::{Play, Site};
use super::scene::{Grid, Place};
use crate::search::Cost;
use crate::syntax::Text;

pub trait Presentation {
    fn instructions(&self) -> Instructions;

    /// Its rules as data, if they need no search and are few enough to list. A graph's are in its scene.
    fn play(&self) -> Option<Play> {
        None
    }

    /// For [`Play::Turns`], every way of meeting a goal with the board's tiles: the sites that matter, and their tiles.
    fn solved_boards(&self) -> Box<dyn Iterator<Item = Vec<(Site, &Text)>> + '_> {
        Box::new(std::iter::empty())
    }

    /// Legal `steps` as [`super::Model::next_steps`] spells them.
    fn standard_steps(&self, steps: &[Text]) -> Vec<Text> {
        steps.into()
    }

    /// Whether a reader can follow its proof that there is no solution.
    fn has_plain_refutations(&self) -> bool {
        true
    }

    /// What a search that gave up at this lower bound has proved.
    fn bound_in_words(&self, bound: Cost) -> String {
        format!("no solution costs less than {bound}")
    }

    /// What its author can do when a search has gone as deep as it can, if anything.
    fn depth_remedy(&self) -> Option<&'static str> {
        None
    }
}

/// What an answer is wanted for, where it is for readers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Publication {
    Print,
    Play,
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
