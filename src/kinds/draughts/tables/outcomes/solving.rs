//! Computes one outcome table. Its tiles do not depend on each other, so every idle thread helps.

use std::ops::Range;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use parking_lot::Mutex;

use super::block::Solved;
use super::tile::Tile;
use crate::kinds::draughts::tables::failure::BuildError;
use crate::kinds::draughts::tables::file::{self, Packer};
use crate::kinds::draughts::tables::pairing::{Pairing, Stage};
use crate::kinds::draughts::tables::placings::StripId;
use crate::kinds::draughts::tables::table::Table;
use crate::kinds::draughts::tables::tablebase::Tablebase;
use crate::runtime::{Budget, Lease, Stop};

/// The memory that is reserved for each block of the file, which is held twice while it is assembled. An average
/// block has at most about half this size.
const FILE_BYTES_PER_BLOCK: usize = 4 << 10;

/// The state that the threads share.
struct Work<'a> {
    solved: Solved<'a>,
    stages: [Stage; 2],
    /// Each tile, as the strips of its band in each stage.
    tiles: Mutex<Vec<[Range<u32>; 2]>>,
    /// The compressed blocks, in the order of the file.
    blocks: Mutex<Vec<Box<[u8]>>>,
    error: Mutex<Option<BuildError>>,
}

fn tile_bytes([one, other]: &[Range<u32>; 2], is_symmetric: bool) -> usize {
    Tile::bytes(&[one.len(), other.len()][..if is_symmetric && one == other { 1 } else { 2 }])
}

/// The least memory in which the table of `pairing` can be built: that of its largest tile and of its file.
pub(crate) fn working_bytes(tablebase: &Tablebase, pairing: Pairing) -> usize {
    let stages = pairing.stages();
    let largest =
        stages.map(|stage| tablebase.layout.placings(stage.pieces).bands(stage).next().unwrap_or(0..0));
    tile_bytes(&largest, stages[0] == stages[1])
        + tablebase.blocks(Table::Outcomes(pairing)) * FILE_BYTES_PER_BLOCK
}

/// Returns the file of the table of `pairing`. The blocks that this table and later ones read are kept in the
/// tablebase's cache, up to `capacity` bytes.
pub(crate) fn solve(
    tablebase: &Tablebase,
    pairing: Pairing,
    capacity: usize,
    budget: Budget,
) -> Result<Vec<u8>, BuildError> {
    let (stages, table) = (pairing.stages(), Table::Outcomes(pairing));
    let solved = Solved::new(tablebase, budget, capacity);
    let _lease = solved.lease(tablebase.blocks(table) * FILE_BYTES_PER_BLOCK)?;
    let bands = |stage: Stage| tablebase.layout.placings(stage.pieces).bands(stage);
    let pairs = bands(stages[1]).flat_map(|other| bands(stages[0]).map(move |one| [one, other.clone()]));
    // Between equal stages, the tile with the two bands swapped is the same tile.
    let mut tiles: Vec<_> =
        pairs.filter(|[one, other]| stages[0] != stages[1] || one.start <= other.start).collect();
    tiles.reverse();
    let helpers = budget.runtime.workers.recruit(tiles.len() - 1);
    let blocks = Mutex::new(vec![Box::default(); tablebase.blocks(table)]);
    let work = Work { solved, stages, tiles: Mutex::new(tiles), blocks, error: Mutex::new(None) };
    let threads = AtomicUsize::new(helpers.count() + 1);
    let run = || work.run(&threads);
    helpers.run(std::iter::repeat_n(run, helpers.count()), run);
    if let Some(error) = work.error.lock().take() {
        return Err(error);
    }
    work.forget_exits();
    Ok(file::assemble(&tablebase.name(table), work.blocks.into_inner()))
}

impl Work<'_> {
    /// One thread's loop: solves tiles until none is left or some thread has failed. A thread that finds no memory for
    /// a tile leaves it to the others, of which `threads` counts those that are still working.
    fn run(&self, threads: &AtomicUsize) {
        let (mut tile, mut packer) = (Tile::default(), Packer::new());
        let mut lease = Lease::default();
        loop {
            let mut tiles = self.tiles.lock();
            let bytes = tiles.last().map_or(0, |bands| tile_bytes(bands, self.stages[0] == self.stages[1]));
            if bytes > lease.bytes() {
                tile = Tile::default();
                drop(lease);
                lease = self.solved.lease(bytes).unwrap_or_default();
            }
            let Some(bands) = tiles.pop_if(|_| bytes <= lease.bytes()) else {
                if threads.fetch_sub(1, Relaxed) == 1 && !tiles.is_empty() {
                    self.error.lock().get_or_insert(Stop::Memory.into());
                }
                return;
            };
            drop(tiles);
            if let Err(error) = self.solve(&mut tile, bands, &mut packer) {
                self.tiles.lock().clear();
                self.error.lock().get_or_insert(error);
            }
        }
    }

    fn solve(&self, tile: &mut Tile, bands: [Range<u32>; 2], packer: &mut Packer) -> Result<(), BuildError> {
        let ids = |(band, Stage { pieces, .. }): (Range<u32>, Stage)| {
            band.map(|strip| StripId { pieces, strip }).collect()
        };
        let mut bands: Vec<Vec<StripId>> = bands.into_iter().zip(self.stages).map(ids).collect();
        bands.dedup();
        tile.start(&bands, &self.solved)?;
        tile.settle(&self.solved)?;
        tile.finish(&self.solved, |moving, waiting, runs| {
            let (packed, (_, block)) =
                (packer.pack(runs), self.solved.tablebase.layout.locate(moving, waiting));
            self.blocks.lock()[block] = packed;
            Ok(self.solved.budget.check()?)
        })
    }

    /// Removes from the cache the blocks that this table's men step to. No other table's men do.
    fn forget_exits(&self) {
        let strips = |stage @ Stage { pieces, .. }| {
            self.solved
                .tablebase
                .layout
                .placings(pieces)
                .strips(stage)
                .map(move |strip| StripId { pieces, strip })
        };
        let [one, other] = self.stages;
        for (mover, opponent) in [(one, other), (other, one)] {
            for moved in mover.next().into_iter().flat_map(strips) {
                strips(opponent)
                    .for_each(|moving| self.solved.tablebase.cache.remove(moving.key_with(moved)));
            }
        }
    }
}
