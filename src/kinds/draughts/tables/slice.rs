//! A slice is the set of positions with the same material, and the same row for each side's rearmost man. Each slice
//! has its own distance table.

use std::fmt;

use super::sides::{Material, pairs};
use crate::kinds::draughts::rules::Rules;
use crate::text::sorting::SharedSort;

/// One side's material, and how far its men have advanced.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Force {
    pub men: u8,
    pub kings: u8,
    /// How many steps the rearmost man needs to be crowned, or 0 if there are no men.
    pub rear: u8,
}

/// The two forces of a slice, the lesser first. Either force may be White, and either may be to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Slice([Force; 2]);

impl Material for Force {
    fn pieces(self) -> u8 {
        self.men + self.kings
    }

    fn all(rules: &Rules, pieces: u8) -> impl Iterator<Item = Force> {
        let side = rules.geometry.side as u8;
        (0..=pieces).flat_map(move |men| {
            let rows = if men == 0 { 0..1 } else { men.div_ceil(side / 2)..side };
            rows.map(move |rear| Force { men, kings: pieces - men, rear })
        })
    }

    fn leads_to(self, later: Force, retreat: u8) -> bool {
        later.men <= self.men && later.pieces() <= self.pieces() && later.rear <= self.rear + retreat
    }
}

impl Slice {
    pub fn new(one: Force, other: Force) -> Self {
        Slice([one.min(other), one.max(other)])
    }

    pub(crate) fn forces(self) -> [Force; 2] {
        self.0
    }

    pub fn pieces(self) -> u8 {
        self.0[0].pieces() + self.0[1].pieces()
    }

    /// Every slice with at most `max_pieces` pieces, in build order: each comes after all the slices that play can
    /// reach from it.
    pub fn all(rules: &Rules, max_pieces: u8) -> Vec<Slice> {
        let mut slices: Vec<Slice> = pairs(rules, max_pieces).into_iter().map(Slice).collect();
        slices.sort_on(|&slice @ Slice([a, b])| (slice.pieces(), a.men + b.men, a.rear + b.rear, slice));
        slices
    }
}

/// The name of the slice's file. `2k-1k2m5` is two kings against a king and two men, of which the rearmost is five
/// steps from being crowned.
impl fmt::Display for Slice {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        for (Force { men, kings, rear }, separator) in self.0.into_iter().zip(["-", ""]) {
            if kings > 0 {
                write!(out, "{kings}k")?;
            }
            if men > 0 {
                write!(out, "{men}m{rear}")?;
            }
            out.write_str(separator)?;
        }
        Ok(())
    }
}
