//! All that is known about one target. The tables start empty, and [`upgrade`] says how they grow.

pub mod automaton;
mod bloom;
pub mod dense;
pub mod layers;
pub mod packing;
mod pattern_database;
mod pattern_set;
pub mod perimeter;
pub mod pinned;
pub mod stabiliser_chain;
pub mod to_goal;
pub mod upgrade;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use automaton::MoveAutomaton;
use packing::{Packing, State};
use pattern_set::PatternSet;
use perimeter::Perimeter;
use pinned::PinnedTiles;
use stabiliser_chain::StabiliserChain;
use upgrade::Upgrade;

use crate::kinds::rotation::target::Target;
use crate::layout::moves::Moves;
use crate::search::{Lease, Memory, Stop};

/// Little enough to take microseconds, since even the easiest puzzle waits for it.
const FIRST_AUTOMATON_EFFORT: usize = 30_000;

/// `N` is the number of words in a state.
pub struct Tables<const N: usize> {
    pub moves: Arc<Moves>,
    target: Target,
    pub packing: Packing<N>,
    pub automaton: MoveAutomaton,
    pub perimeter: Perimeter<N>,
    pub pinned: PinnedTiles,
    pub chain: Option<StabiliserChain>,
    pub patterns: PatternSet,
    /// Work that searches have done, less the costs of the upgrades made.
    work: AtomicU64,
    /// Upgrades that can be made only once, and have been.
    finished: Vec<Upgrade>,
    /// Upgrades for which there was no memory.
    refused: Vec<Upgrade>,
    /// For the parts that have no lease of their own.
    pub lease: Lease,
}

impl<const N: usize> Tables<N> {
    pub fn new(moves: Arc<Moves>, target: Target, memory: &Memory) -> Result<Self, Stop> {
        let mut tables = Self {
            packing: Packing::new(&moves, &target),
            automaton: MoveAutomaton::new(&moves, FIRST_AUTOMATON_EFFORT),
            perimeter: Perimeter::GoalOnly,
            pinned: PinnedTiles::new(&moves, &target),
            chain: None,
            patterns: PatternSet::new(&moves, &target),
            work: AtomicU64::new(0),
            finished: Vec::new(),
            refused: Vec::new(),
            lease: Lease::default(),
            moves,
            target,
        };
        // These take 3 MiB at the most, so they can be measured first. It is many targets that add up.
        let bytes = tables.packing.bytes() + tables.automaton.bytes() + tables.patterns.base_bytes();
        tables.lease.resize(memory, size_of::<Self>() + bytes)?;
        Ok(tables)
    }

    /// Adds work that a search has done, and gives the total that is not yet spent on upgrades.
    pub fn add_work(&self, work: u64) -> u64 {
        self.work.fetch_add(work, Relaxed) + work
    }

    /// Whether a pattern database shows that the state needs more than `left` moves.
    #[inline]
    pub fn is_cut_off(&self, state: &State<N>, left: usize, work: &mut u64) -> bool {
        left < self.patterns.horizon
            && self.patterns.is_probed_at(left)
            && self.probe_patterns(state, left, work)
    }

    #[inline(never)]
    fn probe_patterns(&self, state: &State<N>, left: usize, work: &mut u64) -> bool {
        let board = &mut [0; 256][..self.packing.cell_count];
        self.packing.unpack(state, board);
        self.patterns.rule_out(board, left, work)
    }
}
