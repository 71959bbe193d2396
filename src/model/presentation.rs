//! What readers are told of a puzzle besides its position, and its rules as data that a page can play.

use serde::Serialize;

use super::Answer;
use crate::cost::Cost;
use crate::scene::{Grid, Place};
use crate::syntax::Text;

pub trait Presentation {
    fn instructions(&self) -> Instructions;

    /// Every move of every position, if a reader can play it alone and they are few enough to list.
    fn play(&self) -> Option<Play> {
        None
    }

    /// The sentence that stands above a solution.
    fn answer_in_words(&self, answer: &Answer) -> String {
        match answer.cost().filter(|_| !answer.steps().is_empty()) {
            Some(cost) => format!("The cheapest solution costs {cost}."),
            None => "No moves are needed.".into(),
        }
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

#[derive(Default)]
pub struct Instructions {
    /// What is asked, in a sentence.
    pub task: String,
    /// Stands in for a `task` that promises an outcome, where the promise is false.
    pub question: Option<String>,
    /// Those that the marks on the board do not show in full.
    pub goals: Vec<Grid>,
    /// The moves that are open in every position.
    pub moves: Vec<ShownMove>,
    /// The last position shows the whole solution.
    pub last_tells_all: bool,
}

/// Play starts in the first state.
#[derive(Serialize)]
pub struct Play {
    pub states: Vec<PlayState>,
    /// The puzzle is also solved once the tiles of any one of these stand in their places.
    pub patterns: Vec<Vec<(Place, Text)>>,
}

#[derive(Serialize)]
pub struct PlayState {
    pub moves: Vec<ShownMove>,
    pub solved: bool,
}

#[derive(Serialize)]
pub struct ShownMove {
    pub name: Text,
    /// Where each thing that it moves comes from, and where it goes.
    pub sends: Vec<(Place, Place)>,
    /// The state that it leads to.
    pub next: usize,
}
