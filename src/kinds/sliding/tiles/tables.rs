//! The pattern databases and the automaton for one board and goal, which all the puzzles on that board share.
//!
//! They come in *tiers* of growing size. A tier is built once the searches have together spent about as long as its
//! building will take, so an easy puzzle never waits for tables that it does not need.

use std::sync::OnceLock;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed};
use std::sync::atomic::{AtomicU64, AtomicUsize};
use std::time::Duration;

use parking_lot::Mutex;

use super::automaton::Automaton;
use super::board::Board;
use super::partition::partition;
use super::pattern_database::{MAX_MEMBERS, PatternDatabase};
use crate::kinds::sliding::frame::{Frame, Squares};
use crate::runtime::{Budget, Pages, Stop};

/// For each tier, the most tiles in a group and the length of the walks that the automaton compares.
const TIERS: [(usize, usize); 5] = [(1, 2), (3, 2), (5, 6), (6, 8), (MAX_MEMBERS, 10)];
/// About how many regions the other squares form round a group.
const REGIONS: f64 = 2.4;
/// How long it takes to fill an entry, to find a move of a shape and to compare a walk, in expansions of a node.
const NODES_PER_ENTRY: f64 = 0.06;
const NODES_PER_TRANSITION: f64 = 1.0;
const NODES_PER_WALK: f64 = 10.0;
/// How often a search that waits for another's table checks its own budget.
const WAIT: Duration = Duration::from_millis(2);

/// A table that the first search to need it builds.
struct Slot<T> {
    table: OnceLock<T>,
    builder: Mutex<()>,
}

impl<T> Slot<T> {
    fn new() -> Self {
        Self { table: OnceLock::new(), builder: Mutex::new(()) }
    }

    /// Builds the table, unless it is built or another thread is building it. That thread is waited for a little if
    /// this one `waits`. Returns whether the table is there.
    fn fill(&self, waits: bool, build: impl FnOnce() -> Result<T, Stop>) -> Result<bool, Stop> {
        // Only a lock that another thread holds is waited for, since waiting reads a clock that a browser lacks.
        let builder =
            self.builder.try_lock().or_else(|| waits.then(|| self.builder.try_lock_for(WAIT)).flatten());
        if builder.is_some() && self.table.get().is_none() {
            _ = self.table.set(build()?);
        }
        Ok(self.table.get().is_some())
    }
}

struct Tier {
    group_size: usize,
    walk_length: usize,
    /// How many nodes must have been searched, and how much memory must be free, before it is built.
    price: u64,
    bytes: f64,
    groups: OnceLock<Vec<(Squares, Slot<PatternDatabase>)>>,
    automaton: Slot<Automaton>,
}

impl Tier {
    fn new((group_size, walk_length): (usize, usize), squares: usize, tiles: usize) -> Self {
        let (mut price, mut bytes) =
            (squares as f64 * 2.13_f64.powi(walk_length as i32) * NODES_PER_WALK, 0.0);
        for size in (0..tiles).step_by(group_size).map(|done| group_size.min(tiles - done)) {
            let orders: f64 = (1..=size).map(|factor| factor as f64).product();
            let shapes = REGIONS * (0..size).map(|taken| (squares - taken) as f64).product::<f64>() / orders;
            price += shapes * (orders * NODES_PER_ENTRY + size as f64 * NODES_PER_TRANSITION);
            // While a database is built, it has two more bits for each entry, and its shapes are held several times.
            bytes += shapes * (orders * 1.25 + 500.0);
        }
        Self {
            group_size,
            walk_length,
            price: price as u64,
            bytes,
            groups: OnceLock::new(),
            automaton: Slot::new(),
        }
    }

    fn databases(&self) -> impl Iterator<Item = &PatternDatabase> {
        self.groups.get().into_iter().flatten().filter_map(|(_, slot)| slot.table.get())
    }
}

pub(super) struct Tables {
    frame: Frame,
    homes: Squares,
    tiers: Vec<Tier>,
    /// How many tiers are built.
    built: AtomicUsize,
    nodes: AtomicU64,
}

impl Tables {
    /// What the table cache knows the tables of `board` by.
    pub(super) fn key(board: &Board) -> Vec<u8> {
        let Frame { width, height, floor, .. } = board.frame;
        [&b"sliding"[..], &[width, height], &floor.to_le_bytes(), &board.goal_squares().to_le_bytes()]
            .concat()
    }

    pub(super) fn new(board: &Board) -> Self {
        let (frame, homes) = (board.frame, board.goal_squares());
        let (squares, tiles) = (frame.floor.count_ones() as usize, homes.count_ones() as usize);
        let useful = 1 + TIERS.iter().take_while(|(size, _)| *size < tiles).count();
        let tiers = TIERS.into_iter().take(useful).map(|sizes| Tier::new(sizes, squares, tiles)).collect();
        Self { frame, homes, tiers, built: AtomicUsize::new(0), nodes: AtomicU64::new(0) }
    }

    pub(super) fn bytes(&self) -> usize {
        let automata = self.tiers.iter().filter_map(|tier| tier.automaton.table.get()).map(Automaton::bytes);
        self.tiers.iter().flat_map(Tier::databases).map(PatternDatabase::bytes).chain(automata).sum()
    }

    /// Records the work of a search that uses the tier `rank`, and returns whether it should move on to a better one.
    pub(super) fn pay(&self, nodes: u64, rank: usize, budget: Budget) -> bool {
        self.nodes.fetch_add(nodes, Relaxed);
        self.built.load(Relaxed) > rank + 1 || self.is_due(rank + 1, budget)
    }

    fn is_due(&self, rank: usize, budget: Budget) -> bool {
        self.tiers.get(rank).is_some_and(|tier| {
            let room = || budget.memory().available().min(Pages::MAX_BYTES) as f64;
            let is_begun = tier.groups.get().is_some();
            self.nodes.load(Relaxed) >= tier.price && (is_begun || tier.bytes < room())
        })
    }

    /// The rank, the databases and the automaton of the best tier that is paid for. It builds what is missing.
    pub(super) fn best(&self, budget: Budget) -> Result<(usize, Vec<&PatternDatabase>, &Automaton), Stop> {
        let next = self.built.load(Relaxed);
        if next == 0 || self.is_due(next, budget) {
            match self.build(&self.tiers[next], budget) {
                Ok(()) => _ = self.built.fetch_max(next + 1, AcqRel),
                // The searches go on with what they have, and pay for the tier again.
                Err(Stop::Memory) if next > 0 => self.nodes.store(0, Relaxed),
                Err(stop) => return Err(stop),
            }
        }
        let rank = self.built.load(Acquire) - 1;
        let tier = &self.tiers[rank];
        Ok((rank, tier.databases().collect(), tier.automaton.table.get().expect("the tier is built")))
    }

    /// Every thread that needs the tier builds those of its tables that no other is building. Idle workers help.
    fn build(&self, tier: &Tier, budget: Budget) -> Result<(), Stop> {
        let Self { frame, homes, .. } = self;
        let slots = || {
            partition(frame, *homes, tier.group_size).into_iter().map(|group| (group, Slot::new())).collect()
        };
        let groups = tier.groups.get_or_init(slots);
        let fill_all = |waits| {
            let mut is_whole = true;
            for (group, slot) in groups {
                is_whole &=
                    slot.fill(waits, || PatternDatabase::new(frame, *group, frame.floor & !homes, budget))?;
            }
            Ok::<_, Stop>(
                is_whole & tier.automaton.fill(waits, || Automaton::new(frame, tier.walk_length, budget))?,
            )
        };
        // A failure here recurs below.
        let job = || _ = fill_all(false);
        let helpers = budget.runtime.workers.recruit(if tier.group_size > 3 { groups.len() - 1 } else { 0 });
        helpers.run(std::iter::repeat_n(job, helpers.count()), job);
        while !fill_all(true)? {
            budget.check()?;
        }
        Ok(())
    }
}
