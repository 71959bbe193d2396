//! A layer's boards in a random order.

use super::layers::{Boards, CostLayers, Numbering};
use super::shuffled::shuffled;
use super::space::Space;
use crate::kinds::rotation::Rotation;
use crate::kinds::rotation::layout::moves::Cells;
use crate::kinds::rotation::target::next_arrangement;
use crate::model::rearrange::SeededRng;
use crate::runtime::{Budget, Meter, Stop};

/// After this many unused numbers in a row, the layer is counted, so that a round can end as soon as it has
/// given every board.
const MISSES_BEFORE_COUNTING: u64 = 1 << 22;

/// Gives each board of a layer once. A *round* goes through all the boards of classes, and there is one round
/// for each order of the tiles that no goal tells apart.
pub struct Sample<'a> {
    space: &'a Space<'a>,
    layers: &'a dyn CostLayers,
    boards: Boards,
    numbering: Numbering<'a>,
    seed: u64,
    /// The numbers that this round has not yet tried.
    numbers: Box<dyn Iterator<Item = u64>>,
    /// This round's order of the tiles that no goal tells apart.
    merged_tiles: Cells,
    found_in_round: u64,
    /// How many boards a round gives, once that is known.
    count: Option<u64>,
    is_last_round: bool,
    meter: Meter<'a>,
}

impl<'a> Sample<'a> {
    pub(super) fn new(
        space: &'a Space,
        layers: &'a dyn CostLayers,
        boards: Boards,
        rng: &mut SeededRng,
        budget: Budget<'a>,
    ) -> Result<Self, Stop> {
        let (numbering, seed) = (layers.numbering(boards)?, rng.below(1 << 30) as u64);
        Ok(Self {
            space,
            layers,
            boards,
            numbers: Box::new(shuffled(numbering.length, &mut SeededRng::new(seed))),
            numbering,
            seed,
            merged_tiles: space.merged_tiles().into(),
            found_in_round: 0,
            count: None,
            is_last_round: false,
            meter: Meter::new(budget),
        })
    }

    /// Allows the sample to leave out boards that are only recolourings of earlier ones.
    pub fn up_to_recolouring(self) -> Self {
        Self { is_last_round: self.merged_tiles.windows(2).all(|pair| pair[0] != pair[1]), ..self }
    }

    pub fn next(&mut self) -> Result<Option<Rotation>, Stop> {
        loop {
            if let Some((number, board)) = self.next_in_round()? {
                let mut merged = self.merged_tiles.clone();
                SeededRng::new(self.seed ^ number).shuffle(&mut merged);
                return Ok(Some(Rotation {
                    board: self.space.in_tiles(&board, merged),
                    ..self.space.rotation.clone()
                }));
            }
            self.count = Some(self.found_in_round);
            let places = Vec::from_iter(0..self.merged_tiles.len());
            self.is_last_round |=
                self.found_in_round == 0 || !next_arrangement(&mut self.merged_tiles, &places);
            if self.is_last_round {
                return Ok(None);
            }
            self.numbers = Box::new(shuffled(self.numbering.length, &mut SeededRng::new(self.seed)));
            self.found_in_round = 0;
        }
    }

    fn next_in_round(&mut self) -> Result<Option<(u64, Cells)>, Stop> {
        for (misses, number) in (0..).zip(&mut self.numbers) {
            self.meter.tick()?;
            if misses == MISSES_BEFORE_COUNTING && self.count.is_none() {
                self.count = Some(self.layers.count(self.boards)?);
            }
            if self.count == Some(self.found_in_round) {
                break;
            }
            if let Some(board) = (self.numbering.board)(number) {
                self.found_in_round += 1;
                return Ok(Some((number, board)));
            }
        }
        Ok(None)
    }
}
