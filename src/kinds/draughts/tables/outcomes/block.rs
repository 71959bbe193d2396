//! Solved blocks, as the analysis reads them. A *block* is the positions that combine the placings of two strips,
//! with a given side to move.
//!
//! A table's file leaves out the positions in which a capture is compulsory. So a block that is not in the cache is
//! made whole again by resolving its captures, which reads blocks with fewer pieces in turn.

use std::collections::hash_map::Entry;
use std::sync::Arc;

use fearless_simd::{Level, dispatch};
use foldhash::HashMap;

use super::captures::{AreaCapture, Captures};
use super::lanes::{Aims, BLANK, HOLDS, Lanes, Plane, WINS, WORDS, toggle_transposed, transposed};
use super::runs::Runs;
use super::strip::Strip;
use crate::kinds::draughts::rules::bits;
use crate::kinds::draughts::tables::failure::BuildError;
use crate::kinds::draughts::tables::placings::{StripId, WIDTH};
use crate::kinds::draughts::tables::tablebase::Tablebase;
use crate::runtime::{Budget, Lease, Stop};

/// What is known of a block before its kings' steps are analysed. The rows are the mover's placings.
pub(super) struct Start {
    /// The positions in which no two pieces share a square, and the mover has no capture.
    pub quiet: Plane,
    /// The positions in which the mover has a capture.
    pub captures: Plane,
    /// What the mover achieves by the moves that have been examined.
    pub achieved: Aims,
}

/// Access to everything that is already solved, for the threads that build a table.
pub(super) struct Solved<'a> {
    pub tablebase: &'a Tablebase,
    pub budget: Budget<'a>,
    pub level: Level,
    /// The most bytes that the tablebase's cache may hold. Strips and whole blocks are kept there.
    capacity: usize,
}

/// A position's row, with the number of the mover's placing after a capture and the lanes in which that is legal.
type Capturer = (usize, usize, Lanes);

impl Start {
    /// Joins the positions with a capture to the `stored` ones, for the side that has just moved.
    #[inline(always)]
    fn completed(&mut self, stored: &Runs) -> Aims {
        let (mut aims, quiet) = (stored.expand(), transposed(self.quiet));
        for (aim, failed) in self.achieved.iter_mut().enumerate() {
            for row in 0..WIDTH {
                failed[row] = self.captures[row] & !failed[row];
                aims[1 - aim][row] &= quiet[row];
            }
            toggle_transposed(failed, &mut aims[1 - aim]);
        }
        aims
    }
}

impl<'a> Solved<'a> {
    pub(super) fn new(tablebase: &'a Tablebase, budget: Budget<'a>, capacity: usize) -> Self {
        Self { tablebase, budget, level: Level::new(), capacity }
    }

    /// Reserves memory, if need be at the cost of the cache.
    pub(super) fn lease(&self, bytes: usize) -> Result<Lease, Stop> {
        loop {
            match Lease::new(self.budget.memory(), bytes) {
                Err(_) if self.tablebase.cache.shrink(bytes) => {}
                result => return result,
            }
        }
    }

    pub(super) fn strip(&self, id: StripId) -> Arc<Strip> {
        self.tablebase.cache.get(id.key()).unwrap_or_else(|| {
            let strip = Arc::new(dispatch!(self.level, _ => Strip::new(self.tablebase, id)));
            self.tablebase.cache.put(
                id.key(),
                strip.clone(),
                strip.bytes(),
                self.capacity,
                self.budget.memory(),
            );
            strip
        })
    }

    pub(super) fn keep(&self, moved: StripId, moving: StripId, aims: Arc<Aims>) {
        self.tablebase.cache.put(
            moving.key_with(moved),
            aims,
            size_of::<Aims>(),
            self.capacity,
            self.budget.memory(),
        );
    }

    /// What the side that has just `moved` achieves in the block in which the other side is `moving`.
    pub(super) fn after_move(&self, moved: StripId, moving: StripId) -> Result<Arc<Aims>, BuildError> {
        if let Some(aims) = self.tablebase.cache.get(moving.key_with(moved)) {
            return Ok(aims);
        }
        let stored = Runs::read(self.tablebase, moved, moving, self.budget.memory())?;
        let mut start = self.start(&self.strip(moving), &self.strip(moved))?;
        let aims = dispatch!(self.level, _ => Arc::new(start.completed(&stored)));
        self.keep(moved, moving, aims.clone());
        Ok(aims)
    }

    /// Tells the quiet positions of a block from those with a capture, and solves the latter.
    pub(super) fn start(&self, moving: &Strip, waiting: &Strip) -> Result<Box<Start>, BuildError> {
        self.budget.check()?;
        let mut start = Box::new(Start { quiet: BLANK, captures: BLANK, achieved: [BLANK; 2] });
        dispatch!(self.level, _ => self.resolve_captures(moving, waiting, &mut start))?;
        Ok(start)
    }

    #[inline(always)]
    fn resolve_captures(&self, moving: &Strip, waiting: &Strip, start: &mut Start) -> Result<(), BuildError> {
        let (rules, mut rows) = (self.tablebase.game.rules(), Lanes::NONE);
        for (row, placing) in moving.placings.iter().enumerate() {
            let vacant = |square: u64| waiting.vacant[square.trailing_zeros() as usize % 64];
            let squares = bits(rules.geometry.turned(placing.squares()));
            start.quiet[row] = squares.fold(Lanes::ALL, |lanes, square| lanes & vacant(square));
            if !start.quiet[row].is_empty() {
                rows.toggle(row);
            }
        }
        let Captures { found, continuations } = Captures::find(rules, moving, waiting, rows);
        // There are only a few ranks, and the greatest comes first.
        let ranks = || found.iter().map(|capture| capture.rank);
        let mut next_rank = ranks().max();
        let (placings, mut continued) = (self.tablebase.layout.placings(moving.id.pieces), Box::new(BLANK));
        let (mut capturers, mut blocks) = (Vec::with_capacity(WIDTH), HashMap::default());
        while let Some(rank) = next_rank {
            next_rank = ranks().filter(|&lower| lower < rank).max();
            for capture in found.iter().filter(|capture| capture.rank == rank) {
                for area in &continuations[capture.continued.clone()] {
                    for row in (area.rows & capture.area.rows).members() {
                        continued[row] |= area.lanes;
                    }
                }
                capturers.clear();
                for row in capture.area.rows.members() {
                    let possible = capture.area.lanes & start.quiet[row];
                    start.captures[row] |= possible;
                    let legal = possible & !std::mem::replace(&mut continued[row], Lanes::NONE);
                    if !(legal & !start.achieved[WINS][row]).is_empty() {
                        let after = moving.placings[row].toggled(capture.change);
                        capturers.push((row, placings.number(self.tablebase.index(), after) as usize, legal));
                    }
                }
                self.play(capture, &capturers, moving.id, waiting, &mut blocks, &mut start.achieved)?;
            }
            for (quiet, &captures) in start.quiet.iter_mut().zip(&start.captures) {
                *quiet &= !captures;
            }
        }
        Ok(())
    }

    /// Adds what `capture` achieves to `achieved`. `blocks` has the blocks that earlier captures have led to.
    #[inline(always)]
    fn play(
        &self,
        capture: &AreaCapture,
        capturers: &[Capturer],
        moving: StripId,
        waiting: &Strip,
        blocks: &mut HashMap<u64, Arc<Aims>>,
        achieved: &mut Aims,
    ) -> Result<(), BuildError> {
        let pieces = waiting.id.pieces - capture.victims.squares().count_ones() as u8;
        if pieces == 0 || capturers.is_empty() {
            for &(row, _, legal) in capturers {
                achieved.iter_mut().for_each(|plane| plane[row] |= legal);
            }
            return Ok(());
        }
        let shifts = &waiting.removals[&capture.victims.turned(self.tablebase.index().geometry)];
        for shifts in shifts.chunk_by(|one, other| one.source_strip == other.source_strip) {
            for capturers in capturers.chunk_by(|one, other| one.1 / WIDTH == other.1 / WIDTH) {
                let moved = StripId { strip: (capturers[0].1 / WIDTH) as u32, ..moving };
                let remaining = StripId { pieces, strip: shifts[0].source_strip };
                let after: &Aims = match blocks.entry(remaining.key_with(moved)) {
                    Entry::Occupied(entry) => entry.into_mut(),
                    Entry::Vacant(entry) => entry.insert(self.after_move(moved, remaining)?),
                };
                for shift in shifts {
                    let (word, source_word) =
                        (usize::from(shift.word) % WORDS, usize::from(shift.source_word) % WORDS);
                    for (row, number, legal) in capturers {
                        for aim in [WINS, HOLDS] {
                            let source = after[aim][number % WIDTH].0[source_word];
                            achieved[aim][row % WIDTH].0[word] |=
                                source.rotate_left(shift.rotation.into()) & shift.mask & legal.0[word];
                        }
                    }
                }
            }
        }
        Ok(())
    }
}
