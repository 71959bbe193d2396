//! Finds a position in the outcome tables: its table, its block, and its place in that block.

use std::sync::OnceLock;

use super::index::{Index, MAX_SET};
use super::pairing::Pairing;
use super::placings::{Place, Placing, Placings, StripId, WIDTH};
use crate::kinds::draughts::rules::{Geometry, Position};

pub(super) struct Layout {
    pub index: Index,
    /// The numbering of one side's placings for each number of pieces, made on first use.
    placings: [OnceLock<Box<Placings>>; MAX_SET + 1],
}

impl Layout {
    pub(super) fn new(geometry: &'static Geometry) -> Self {
        Self { index: Index::new(geometry), placings: Default::default() }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn placings(&self, pieces: u8) -> &Placings {
        self.placings[usize::from(pieces)].get_or_init(|| Box::new(Placings::new(&self.index, pieces)))
    }

    /// The pairing whose table has `position`.
    #[inline]
    pub(super) fn pairing(&self, position: &Position) -> Pairing {
        let [moving, waiting] = Placing::of(position, self.index.geometry);
        Pairing::new(moving.stage(&self.index), waiting.stage(&self.index))
    }

    /// The places of the side to move and of the waiting side, in that order.
    #[inline]
    pub(super) fn places(&self, position: &Position) -> [Place; 2] {
        Placing::of(position, self.index.geometry).map(|placing| {
            let pieces = placing.squares().count_ones() as u8;
            let number = self.placings(pieces).number(&self.index, placing);
            Place { id: StripId { pieces, strip: number / WIDTH as u32 }, lane: number as usize % WIDTH }
        })
    }

    /// How many blocks the table of `pairing` has. Between equal stages, only one side's turn is stored.
    pub(super) fn blocks(&self, pairing: Pairing) -> usize {
        let stages @ [one, other] = pairing.stages();
        let [rows, columns] = stages.map(|stage| self.placings(stage.pieces).strips(stage).len());
        rows * columns * if one == other { 1 } else { 2 }
    }

    /// The pairing that has the block of these strips, and the block's index in its table. The blocks in which the
    /// lesser stage is to move come first.
    pub(super) fn locate(&self, moving: StripId, waiting: StripId) -> (Pairing, usize) {
        let [(mover, row, rows), (opponent, column, columns)] = [moving, waiting].map(|id| {
            let stage = self.placings(id.pieces).stage(id.strip);
            let strips = self.placings(id.pieces).strips(stage);
            (stage, (id.strip - strips.start) as usize, strips.len())
        });
        let half = usize::from(mover > opponent);
        (Pairing::new(mover, opponent), (half * rows + row) * columns + column)
    }
}
