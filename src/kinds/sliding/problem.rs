//! A sliding puzzle as the plain searches see it.

use std::hash::{Hash, Hasher};

use super::packing::{Key, Packing};
use super::puzzle::Sliding;
use super::rules::Position;
use super::solutions::Steps;
use crate::model::{Estimate, Naming};
use crate::search::{Backward, Hashed, Label, Problem, Step};
use crate::syntax::Text;

pub(super) struct PlainSliding<'a> {
    puzzle: &'a Sliding,
    packing: Packing,
    estimate: Estimate,
    steps: Steps,
}

/// Two states are equal if they differ only in the names of like pieces.
#[derive(Clone)]
pub(super) struct State {
    key: Key,
    position: Position,
}

impl PartialEq for State {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

impl Eq for State {}

impl Hash for State {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.key.hash(state);
    }
}

impl<'a> PlainSliding<'a> {
    pub(super) fn new(puzzle: &'a Sliding, estimate: Estimate) -> Self {
        Self { puzzle, packing: Packing::new(puzzle), estimate, steps: Steps::default() }
    }

    fn state(&self, position: Position) -> State {
        State { key: self.packing.pack(&position), position }
    }

    /// How far from a goal a state looks to a person: the squares that the misplaced pieces have to travel, and one more
    /// for each square of their places that another piece covers.
    pub(super) fn apparent_distance(&self, state: &State) -> u64 {
        let (rules, position) = (&self.puzzle.rules, &state.position);
        let free = |piece| rules.empty_squares(position) | rules.squares(position, piece);
        let covered =
            |(piece, home): (usize, _)| (rules.pieces[piece].shape.at(home) & !free(piece)).count_ones();
        let in_the_way = if rules.is_of_tiles() { 0 } else { rules.misplaced(position).map(covered).sum() };
        let distances =
            rules.misplaced(position).map(|(piece, home)| rules.frame.distance(position[piece], home));
        distances.map(u64::from).sum::<u64>() + u64::from(in_the_way)
    }
}

impl Problem for &PlainSliding<'_> {
    type State = State;
    type Numbering = Hashed<State>;

    fn start(&self) -> State {
        self.state(self.puzzle.start.clone())
    }

    fn is_goal(&self, state: &State) -> bool {
        self.packing.is_goal(&state.key)
    }

    fn successors(&self, State { position, .. }: &State) -> impl Iterator<Item = Step<State>> {
        let slides = self.puzzle.rules.slides(position).into_iter();
        slides.map(|slide| Step {
            label: self.steps.label(&slide),
            state: self.state(slide.after(position)),
            cost: 1,
        })
    }

    fn estimate(&self, State { key, position }: &State) -> u64 {
        match self.estimate {
            Estimate::Misplaced => self.puzzle.rules.misplaced(position).count() as u64,
            Estimate::Manhattan => self.packing.estimate(key, &mut Vec::with_capacity(position.len())).into(),
        }
    }

    fn has_consistent_estimate(&self) -> bool {
        true
    }

    /// Every step can be undone, so a state's predecessors are its successors.
    fn backward(&self) -> Option<Backward<'_, State>> {
        let goal = Step { label: 0, state: self.state(self.puzzle.rules.only_goal()?), cost: 0 };
        Some(Backward { goals: vec![goal], predecessors: Box::new(|state| self.successors(state).collect()) })
    }

    fn state_bytes(&self) -> usize {
        size_of::<State>() + 8 * self.packing.words + self.puzzle.start.len()
    }
}

impl Naming for PlainSliding<'_> {
    fn step(&self, label: Label) -> Text {
        self.steps.written(&self.puzzle.rules, label)
    }
}
