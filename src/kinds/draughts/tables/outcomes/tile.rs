//! Retrograde analysis of one *tile*: all positions that combine the placings of two bands, with either side to move.
//!
//! A capture, or a step to the next stage, leads to a block that is already solved. The other steps stay in the tile.
//! A step changes only the mover's placing, so it leads from one row of a bit matrix to another, and one OR of vectors
//! plays it against a whole strip of the opponent's placings. What one side has newly settled is transposed for the
//! other, until nothing changes. The positions that are never settled are draws.

use std::sync::Arc;

use fearless_simd::dispatch;

use super::block::{Solved, Start};
use super::lanes::{BLANK, HOLDS, Lanes, Plane, WINS, outcome_against, toggle_transposed, transposed};
use super::runs::encode;
use super::strip::{NO_SQUARE, Strip};
use crate::kinds::draughts::tables::failure::BuildError;
use crate::kinds::draughts::tables::placings::{Place, StripId, WIDTH};
use crate::kinds::draughts::tables::value::Wdl;
use crate::runtime::Budget;

/// The planes that a tile has for each block: the fields of [`Half`].
const PLANES_PER_BLOCK: usize = 5;
/// The memory that a strip usually stays within.
const STRIP_BYTES: usize = 100 << 10;
/// The memory for the compressor, and for the blocks that one block's captures lead to.
const SCRATCH_BYTES: usize = 1 << 20;
/// If at most this many rows of a block have changed, their bits are moved one by one rather than transposed.
const FEW_ROWS: u32 = 16;

/// The matrices whose rows are one side's placings. Each is a list of planes: first all those of the opponent's first
/// strip, so that the rows which steps connect are contiguous.
#[derive(Default)]
struct Half {
    strips: Vec<Arc<Strip>>,
    /// With this side to move, the positions in which it has no capture.
    quiet: Vec<Plane>,
    /// For each aim, the quiet positions in which it is not yet settled whether this side achieves it.
    open: [Vec<Plane>; 2],
    /// For each aim, the positions with the opponent to move in which this side achieves it. A position counts as a
    /// draw until it is settled.
    after: [Vec<Plane>; 2],
    /// For each aim and each of the opponent's strips, the lanes of `after` that have changed since the last sweep.
    changed: [Vec<Lanes>; 2],
}

/// A tile's storage, which is reused for the next one.
#[derive(Default)]
pub(super) struct Tile {
    /// If both sides have the same band, the two halves would be equal, and there is only one.
    halves: Vec<Half>,
}

/// Where a tile has one position.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    /// The side to move.
    pub side: usize,
    /// The index of the block in the mover's matrices, and in its opponent's.
    blocks: [usize; 2],
    /// The mover's lane in its strip, and its opponent's.
    lanes: [usize; 2],
}

impl Entry {
    /// The position's bit in a matrix whose rows are the placings of the mover's opponent.
    pub(super) fn is_set_in(self, planes: &[Plane]) -> bool {
        planes[self.blocks[1]][self.lanes[1]].has(self.lanes[0])
    }
}

impl Tile {
    /// The bytes that it takes to solve a tile. `strips` has the number of strips in each of its one or two bands.
    pub(super) fn bytes(strips: &[usize]) -> usize {
        let blocks = strips.len() * strips[0] * strips[strips.len() - 1];
        blocks * PLANES_PER_BLOCK * size_of::<Plane>()
            + strips.iter().sum::<usize>() * STRIP_BYTES
            + SCRATCH_BYTES
    }

    fn opponent(&self, side: usize) -> usize {
        (side + 1) % self.halves.len()
    }

    /// Starts on the tile of these `bands`, of which there are one or two, by examining the moves that leave it.
    pub(super) fn start(&mut self, bands: &[Vec<StripId>], solved: &Solved) -> Result<(), BuildError> {
        self.halves.resize_with(bands.len(), Half::default);
        for (side, half) in self.halves.iter_mut().enumerate() {
            let (own, opponents) = (&bands[side], bands[(side + 1) % bands.len()].len());
            half.strips = own.iter().map(|&id| solved.strip(id)).collect();
            half.changed = [(); 2].map(|()| vec![Lanes::ALL; opponents]);
            // The other matrices are overwritten.
            half.after.iter_mut().for_each(Vec::clear);
            for planes in half.open.iter_mut().chain(&mut half.after).chain([&mut half.quiet]) {
                planes.reserve_exact((own.len() * opponents).saturating_sub(planes.len()));
                planes.resize(own.len() * opponents, BLANK);
            }
        }
        for (side, moving, waiting) in self.blocks() {
            dispatch!(solved.level, _ => self.leave(side, moving, waiting, solved))?;
        }
        Ok(())
    }

    /// Analyses the steps that stay in the tile, which solves it.
    pub(super) fn settle(&mut self, solved: &Solved) -> Result<(), BuildError> {
        for attacker in 0..self.halves.len() {
            while self.pass(attacker, solved)? {}
        }
        Ok(())
    }

    /// Finds the positions in which the side `attacker` wins by one more step. Returns whether any could be left.
    pub(super) fn pass(&mut self, attacker: usize, solved: &Solved) -> Result<bool, BuildError> {
        let sweeps = [(attacker, WINS), (self.opponent(attacker), HOLDS)];
        let is_stale = sweeps
            .iter()
            .any(|&(side, aim)| self.halves[side].changed[aim].iter().any(|lanes| !lanes.is_empty()));
        sweeps.into_iter().try_for_each(|(side, aim)| self.sweep(side, aim, solved)).map(|()| is_stale)
    }

    /// The positions with the opponent to move in which `side` achieves `aim`, as far as that is settled.
    pub(super) fn after(&self, side: usize, aim: usize) -> &[Plane] {
        &self.halves[side].after[aim]
    }

    /// Each block, as the side to move, the index of its strip and the index of the opponent's.
    fn blocks(&self) -> Vec<(usize, usize, usize)> {
        let mut blocks = Vec::new();
        for (side, half) in self.halves.iter().enumerate() {
            for waiting in 0..self.halves[self.opponent(side)].strips.len() {
                blocks.extend((0..half.strips.len()).map(|moving| (side, moving, waiting)));
            }
        }
        blocks
    }

    /// The index of a block in the matrices of `side`, whose strip has the index `own`.
    fn index(&self, side: usize, own: usize, opponents: usize) -> usize {
        opponents * self.halves[side].strips.len() + own
    }

    /// The entry of the position in which `side` is to move, and the mover and its opponent have these places.
    pub(super) fn entry(&self, side: usize, [moving, waiting]: [Place; 2]) -> Option<Entry> {
        let other = self.opponent(side);
        let find = |side: usize, place: Place| {
            self.halves[side].strips.iter().position(|strip| strip.id == place.id)
        };
        let (own, opponents) = (find(side, moving)?, find(other, waiting)?);
        let blocks = [self.index(side, own, opponents), self.index(other, opponents, own)];
        Some(Entry { side, blocks, lanes: [moving.lane, waiting.lane] })
    }

    /// Settles a position as a draw, whatever its moves.
    pub(super) fn make_a_draw(&mut self, Entry { side, blocks, lanes: [moving, waiting] }: Entry) {
        let other = self.opponent(side);
        for aim in [WINS, HOLDS] {
            self.halves[side].open[aim][blocks[0]][moving].set(waiting, false);
            self.halves[other].after[aim][blocks[1]][waiting].set(moving, aim == HOLDS);
        }
    }

    pub(super) fn outcome(&self, entry: Entry) -> Wdl {
        outcome_against([WINS, HOLDS].map(|aim| entry.is_set_in(self.after(self.opponent(entry.side), aim))))
    }

    /// Examines the moves that leave the tile from one block.
    #[inline(always)]
    fn leave(
        &mut self,
        side: usize,
        moving: usize,
        waiting: usize,
        solved: &Solved,
    ) -> Result<(), BuildError> {
        let other = self.opponent(side);
        let (rows, lanes) = (&self.halves[side].strips[moving], &self.halves[other].strips[waiting]);
        let mut start = solved.start(rows, lanes)?;
        let Start { quiet, captures, achieved } = &mut *start;
        for exits in rows.exits.chunk_by(|one, other| one.0 / WIDTH as u32 == other.0 / WIDTH as u32) {
            let after =
                solved.after_move(StripId { strip: exits[0].0 / WIDTH as u32, ..rows.id }, lanes.id)?;
            for &(number, row) in exits {
                for aim in [WINS, HOLDS] {
                    let row = usize::from(row);
                    achieved[aim][row] |= after[aim][number as usize % WIDTH] & quiet[row];
                }
            }
        }
        let (own, opponents) = (self.index(side, moving, waiting), self.index(other, waiting, moving));
        self.halves[side].quiet[own] = *quiet;
        for (aim, failed) in achieved.iter_mut().enumerate() {
            for (row, open) in self.halves[side].open[aim][own].iter_mut().enumerate() {
                *open = quiet[row] & !failed[row];
                // An open position counts as a draw, in which the mover holds but does not win.
                failed[row] = captures[row] & !failed[row] | if aim == WINS { *open } else { Lanes::NONE };
            }
            toggle_transposed(failed, &mut self.halves[other].after[1 - aim][opponents]);
        }
        Ok(())
    }

    fn sweep(&mut self, side: usize, aim: usize, solved: &Solved) -> Result<(), BuildError> {
        if solved.tablebase.game.rules().kings_fly {
            dispatch!(solved.level, _ => self.sweep_with::<true>(side, aim, solved.budget))
        } else {
            dispatch!(solved.level, _ => self.sweep_with::<false>(side, aim, solved.budget))
        }
    }

    /// Settles the open positions of `side` in which some step now wins, or no step holds any longer, as `aim` says.
    /// `FLY` says whether kings fly.
    #[inline(always)]
    fn sweep_with<const FLY: bool>(
        &mut self,
        side: usize,
        aim: usize,
        budget: Budget,
    ) -> Result<(), BuildError> {
        let (other, mut settled) = (self.opponent(side), BLANK);
        let (count, inversion) =
            (self.halves[side].strips.len(), if aim == WINS { Lanes::NONE } else { Lanes::ALL });
        for waiting in 0..self.halves[other].strips.len() {
            let changed = std::mem::replace(&mut self.halves[side].changed[aim][waiting], Lanes::NONE);
            if changed.is_empty() {
                continue;
            }
            budget.check()?;
            let opponent = self.halves[other].strips[waiting].clone();
            for moving in 0..count {
                let Half { strips, open, after, .. } = &mut self.halves[side];
                let (strip, open) = (&*strips[moving], &mut open[aim][waiting * count + moving]);
                let after = after[aim][waiting * count..][..count].as_flattened();
                let (mut stale, mut rows) = (Lanes::NONE, Lanes::NONE);
                for (row, &open) in open.iter().enumerate() {
                    stale.0[row / 64] |= u64::from(!(open & changed).is_empty()) << (row % 64);
                }
                for row in stale.members() {
                    let (mut reached, mut unblocked) = (Lanes::NONE, Lanes::ALL);
                    for step in strip.steps(row).as_flattened() {
                        if FLY {
                            let restart = Lanes([u64::from(step.over == NO_SQUARE).wrapping_neg(); _]);
                            unblocked = unblocked & opponent.vacant[usize::from(step.over) % 64] | restart;
                        }
                        reached |= after[step.to as usize] & unblocked;
                    }
                    settled[row] = open[row] & (reached ^ inversion);
                    open[row] ^= settled[row];
                    rows.0[row / 64] |= u64::from(!settled[row].is_empty()) << (row % 64);
                }
                let opponents = self.index(other, waiting, moving);
                let Half { after, changed, .. } = &mut self.halves[other];
                let after = &mut after[1 - aim][opponents];
                changed[1 - aim][moving] |= rows;
                if rows.count() <= FEW_ROWS {
                    for row in rows.members() {
                        for lane in std::mem::replace(&mut settled[row], Lanes::NONE).members() {
                            after[lane].toggle(row);
                        }
                    }
                } else {
                    toggle_transposed(&mut settled, after);
                    settled = BLANK;
                }
            }
        }
        Ok(())
    }

    /// Encodes each block of the solved tile, and passes it to `store` with the strips of the mover and of the waiting
    /// side. The blocks that the next stage will read are also cached.
    pub(super) fn finish(
        &self,
        solved: &Solved,
        mut store: impl FnMut(StripId, StripId, &[u8]) -> Result<(), BuildError>,
    ) -> Result<(), BuildError> {
        let mut code = Vec::new();
        for (side, moving, waiting) in self.blocks() {
            let other = self.opponent(side);
            let (own, opponents) = (self.index(side, moving, waiting), self.index(other, waiting, moving));
            let (half, opponent) = (&self.halves[side], &self.halves[other]);
            let (moving, waiting) = (half.strips[moving].id, opponent.strips[waiting].id);
            let aims = opponent.after.each_ref().map(|planes| &planes[opponents]);
            dispatch!(solved.level, _ => encode(aims, &transposed(half.quiet[own]), &mut code));
            store(moving, waiting, &code)?;
            if !solved.tablebase.layout.placings(waiting.pieces).stage(waiting.strip).is_undivided() {
                solved.keep(waiting, moving, Arc::new([*aims[WINS], *aims[HOLDS]]));
            }
        }
        Ok(())
    }
}
