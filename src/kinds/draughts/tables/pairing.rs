//! Divides the positions among the outcome tables. Each side is at a *stage*, and each *pairing* of two stages has
//! its own table.

use std::fmt;
use std::hash::{Hash, Hasher};

use super::sides::{Material, pairs};
use crate::kinds::draughts::rules::Rules;
use crate::text::sorting::SharedSort;

/// A side with at most this many pieces has so few placings that they all belong to one stage.
const MAX_UNDIVIDED: u8 = 2;

/// How many pieces one side has, and how far its men still have to go. A man's step, whether or not it crowns, leads
/// to the stage with one step fewer, and a king's step stays in its stage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Stage {
    pub pieces: u8,
    /// The steps that it takes to crown all the men, or 0 if the side has only one stage.
    pub steps: u8,
}

/// The stages of the two sides, the lesser first. Either side may be White, and either may be to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pairing([Stage; 2]);

impl Stage {
    #[inline(always)]
    pub(super) fn new(pieces: u8, steps: u8) -> Self {
        Stage { pieces, steps: if pieces <= MAX_UNDIVIDED { 0 } else { steps } }
    }

    /// Whether a side with this many pieces has no other stage.
    pub(super) fn is_undivided(self) -> bool {
        self.pieces <= MAX_UNDIVIDED
    }

    /// The stage that a man's step leads to, if that is another one.
    pub(super) fn next(self) -> Option<Stage> {
        Some(Stage { steps: self.steps.checked_sub(1)?, ..self })
    }
}

impl Material for Stage {
    fn pieces(self) -> u8 {
        self.pieces
    }

    /// In the last stage, the pieces are all men, and fill the back rows.
    fn all(rules: &Rules, pieces: u8) -> impl Iterator<Item = Stage> {
        let side = rules.geometry.side as u8;
        let last = Stage::new(pieces, (0..pieces).map(|man| side - 1 - man / (side / 2)).sum());
        (0..=last.steps).map(move |steps| Stage { pieces, steps })
    }

    fn leads_to(self, later: Stage, retreat: u8) -> bool {
        later.pieces <= self.pieces && later.steps <= self.steps + retreat
    }
}

impl Pairing {
    #[inline(always)]
    pub fn new(one: Stage, other: Stage) -> Self {
        Pairing([one.min(other), one.max(other)])
    }

    pub(crate) fn stages(self) -> [Stage; 2] {
        self.0
    }

    /// Every pairing with at most `max_pieces` pieces, in build order: each comes after all the pairings that play
    /// can reach from it.
    pub fn all(rules: &Rules, max_pieces: u8) -> Vec<Pairing> {
        let mut pairings: Vec<Pairing> = pairs(rules, max_pieces).into_iter().map(Pairing).collect();
        pairings.sort_on(|&Pairing([lesser, greater])| (lesser.pieces + greater.pieces, greater, lesser));
        pairings
    }
}

/// A pairing is hashed as one word, since every probe looks one up.
impl Hash for Pairing {
    #[inline(always)]
    fn hash<H: Hasher>(&self, state: &mut H) {
        let Pairing([one, other]) = self;
        state.write_u32(u32::from_le_bytes([one.pieces, one.steps, other.pieces, other.steps]));
    }
}

/// The name of the pairing's file. `2p-3p9` is two pieces against three, whose men need nine steps in all to be
/// crowned.
impl fmt::Display for Pairing {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        for (stage, separator) in self.0.into_iter().zip(["-", ""]) {
            write!(out, "{}p", stage.pieces)?;
            if !stage.is_undivided() {
                write!(out, "{}", stage.steps)?;
            }
            out.write_str(separator)?;
        }
        Ok(())
    }
}
