//! Checks the content of an outcome table against the move generator, which the analysis does not use.

use oorandom::Rand32;

use super::reader::Reader;
use crate::kinds::draughts::rules::Position;
use crate::kinds::draughts::tables::failure::Miss;
use crate::kinds::draughts::tables::pairing::{Pairing, Stage};
use crate::kinds::draughts::tables::placings::{Placing, WIDTH};
use crate::kinds::draughts::tables::tablebase::Tablebase;

/// Draws this many times for a position of `pairing`, and returns the draws that are positions, with White to move.
pub(crate) fn sample(
    tablebase: &Tablebase,
    pairing: Pairing,
    draws: usize,
    rng: &mut Rand32,
) -> Vec<Position> {
    let mut placing = |stage: Stage| -> Option<Placing> {
        let (placings, width) = (tablebase.layout.placings(stage.pieces), WIDTH as u32);
        let strips = placings.strips(stage);
        placings.placing(rng.rand_range(strips.start * width..strips.end * width))
    };
    let position = |draw: usize| {
        let own = placing(pairing.stages()[draw % 2])?;
        let enemy = placing(pairing.stages()[1 - draw % 2])?.turned(tablebase.index().geometry);
        let (own, enemy, kings) = (own.squares(), enemy.squares(), own.kings | enemy.kings);
        (own & enemy == 0).then_some(Position { own, enemy, kings, white_to_move: true })
    };
    (0..draws).filter_map(position).collect()
}

impl Reader<'_> {
    /// Whether the outcome of `position` is that of its best move.
    pub(crate) fn is_consistent(&mut self, position: &Position) -> Result<bool, Miss> {
        Ok(self.outcome(position)? == self.best_move(position)?)
    }
}
