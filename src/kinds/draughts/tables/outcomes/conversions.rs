//! Distances within one tile: how many moves the winner needs to force play out of it. Each pass of the analysis
//! finds the positions that are lost one move later, so the distance is the number of the pass.

use super::block::Solved;
use super::lanes::{BLANK, Plane, WINS};
use super::local::LocalTile;
use crate::kinds::draughts::rules::Position;
use crate::kinds::draughts::tables::tablebase::Tablebase;
use crate::runtime::{Budget, Lease};

pub(crate) struct Conversions {
    /// The winner is the first side.
    local: LocalTile,
    /// A counter for each position with the loser to move, with one matrix for each bit. It counts in Gray code, so
    /// that a pass changes only one matrix: it is the code of the last pass, XOR that of the position's distance.
    counters: Vec<(Vec<Plane>, Lease)>,
    passes: u32,
}

impl Conversions {
    /// Works out the distances for the side to move in `position`, if the `avoided` position is a draw. Returns `None`
    /// for lack of time, memory or a table.
    pub(crate) fn new(
        position: &Position,
        avoided: Option<&Position>,
        tablebase: &Tablebase,
        budget: Budget,
    ) -> Option<Self> {
        let solved = Solved::new(tablebase, budget, tablebase.capacity(budget.memory()));
        let mut local = LocalTile::start(position, avoided, &solved)?;
        let (mut counters, mut passes) = (Vec::new(), 0u32);
        loop {
            passes += 1;
            let (lost, bit) = (local.tile.after(0, WINS), passes.trailing_zeros() as usize);
            if bit == counters.len() {
                let lease = solved.lease(size_of_val(lost)).ok()?;
                counters.push((vec![BLANK; lost.len()], lease));
            }
            for (counter, &lost) in counters[bit].0.as_flattened_mut().iter_mut().zip(lost.as_flattened()) {
                *counter ^= lost;
            }
            if !local.tile.pass(0, &solved).ok()? {
                return Some(Self { local, counters, passes });
            }
        }
    }

    /// Whether these are the distances for the side to move in `position`.
    pub(crate) fn are_for(&self, position: &Position, tablebase: &Tablebase) -> bool {
        self.local.entry(position, tablebase).is_some_and(|entry| entry.side == 0)
    }

    /// The distance of a position in which the loser is to move. It is 0 outside the tile.
    pub(crate) fn distance(&self, position: &Position, tablebase: &Tablebase) -> u32 {
        let entry = (position.own != 0).then(|| self.local.entry(position, tablebase)).flatten();
        entry.map_or(0, |entry| {
            let bits = self.counters.iter().rev().map(|(planes, _)| entry.is_set_in(planes));
            let gray =
                bits.fold(0, |code, is_set| code << 1 | u32::from(is_set)) ^ self.passes ^ self.passes >> 1;
            (0..u32::BITS).fold(0, |number, shift| number ^ gray >> shift) + 1
        })
    }
}
