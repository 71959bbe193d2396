//! All the goals of a board: the written ones, and their images under the moves of `up to`.

use std::hash::{Hash, Hasher};
use std::ops::Deref;

use foldhash::HashSet;

use super::goal::Goal;
use super::moves::Moves;
use crate::syntax::Text;

/// A board is solved if it meets any one of the goals. Two `Goals` are equal if they have the same goals in
/// the same order, however those were written.
pub struct Goals {
    /// The written goals, followed by their images.
    all: Vec<Goal>,
    /// How many of `all` were written.
    written: usize,
    /// The names of the moves of `up to`, in dictionary order.
    pub up_to: Vec<Text>,
}

impl Goals {
    /// How many goals `up to` may add.
    pub(crate) const MAX_TURNED: usize = 5040;

    /// Closes the written goals, `all`, under those of `moves` that `up_to` names. Returns `None` if that
    /// adds more than [`Self::MAX_TURNED`] goals.
    pub fn new(mut all: Vec<Goal>, up_to: Vec<Text>, moves: &Moves) -> Option<Self> {
        let (written, mut next) = (all.len(), 0);
        let turns: Vec<usize> = up_to.iter().filter_map(|name| moves.number(name)).collect();
        let mut seen: HashSet<Goal> = all.iter().filter(|_| !turns.is_empty()).cloned().collect();
        while next < all.len() {
            for &turn in &turns {
                let turned = all[next].turned(&moves.sends[turn]);
                if seen.insert(turned.clone()) {
                    all.push(turned);
                }
            }
            if all.len() > written + Self::MAX_TURNED {
                return None;
            }
            next += 1;
        }
        Some(Self { all, written, up_to })
    }

    pub fn written(&self) -> &[Goal] {
        &self.all[..self.written]
    }
}

impl Deref for Goals {
    type Target = [Goal];

    fn deref(&self) -> &[Goal] {
        &self.all
    }
}

impl PartialEq for Goals {
    fn eq(&self, other: &Self) -> bool {
        self.all == other.all
    }
}

impl Eq for Goals {}

impl Hash for Goals {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.all.len(), self.all.first()).hash(state);
    }
}
