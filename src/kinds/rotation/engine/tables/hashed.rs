//! The perimeter's states in a sharded hash table, found layer by layer by breadth-first search backward.

use std::ops::Range;

use hashbrown::HashTable;

use super::packing::{Packing, State, hash};
use super::perimeter::StateTable;
use super::to_goal::{MAX_RADIUS, ToGoal};
use crate::kinds::rotation::engine::parallel;
use crate::kinds::rotation::engine::tree::MoveAutomaton;
use crate::runtime::{Budget, Lease, Stop};

/// How many parts the table is split into. Shards keep insertion within the CPU's cache, let threads insert
/// without locks, and make rehashing cheap.
const SHARDS: usize = 64;
/// The most memory that new states take while they wait, grouped by shard, for the next round of insertion.
const ROUND_BYTES: usize = 4 << 20;
/// Fewer new states than this are not worth a second thread.
const PARALLEL_WORK: usize = 20_000;

/// A state of some layer. Aligning to 4 bytes saves the padding after its last field.
#[derive(Clone, Copy)]
#[repr(C, packed(4))]
struct LayerState<const N: usize> {
    state: State<N>,
    to_goal: ToGoal,
}

/// New states, sorted by shard.
type Pending<const N: usize> = Vec<Vec<LayerState<N>>>;

#[derive(Default)]
struct Shard<const N: usize> {
    /// The states, in order of distance.
    entries: Vec<LayerState<N>>,
    index: HashTable<u32>,
    /// The entries of the outermost whole layer. Any after them belong to a layer left unfinished.
    frontier: Range<usize>,
}

fn shard_of(hash: u64) -> usize {
    (hash >> 40) as usize % SHARDS
}

impl<const N: usize> Shard<N> {
    #[inline]
    fn insert(&mut self, entry: LayerState<N>) {
        let (state, entries) = (entry.state, &mut self.entries);
        let key = hash(&state);
        match self.index.find(key, |&at| { entries[at as usize].state } == state) {
            Some(&at) => entries[at as usize].to_goal = entry.to_goal.min(entries[at as usize].to_goal),
            None => {
                self.index
                    .insert_unique(key, entries.len() as u32, |&at| hash(&{ entries[at as usize].state }));
                entries.push(entry);
            }
        }
    }

    /// The capacity of `entries` once there is room for `extra` more.
    fn capacity_for(&self, extra: usize) -> usize {
        let (length, capacity) = (self.entries.len(), self.entries.capacity());
        if length + extra <= capacity { capacity } else { length + extra.max(length / 8) }
    }

    /// The shard's size once there is room for `extra` more states.
    fn bytes_for(&self, extra: usize) -> usize {
        let slots = ((self.entries.len() + extra) * 8 / 7 + 1).next_power_of_two();
        let entries = self.capacity_for(extra).saturating_mul(size_of::<LayerState<N>>());
        entries.saturating_add(self.index.allocation_size().max(slots * 5))
    }

    fn make_room(&mut self, extra: usize) {
        self.entries.reserve_exact(self.capacity_for(extra) - self.entries.len());
        let entries = &self.entries;
        self.index.reserve(extra, |&at| hash(&{ entries[at as usize].state }));
    }
}

/// How far the breadth-first search has come.
#[derive(Clone, Copy)]
pub(crate) struct Extent {
    pub radius: usize,
    /// The number of states in all the layers.
    pub size: usize,
    /// The number of states in the outermost layer. If it is 0, every state that can reach the goal is
    /// stored.
    pub frontier: usize,
    /// The size of the outermost layer divided by that of the layer before it.
    pub growth: f64,
}

/// A run of states of the outermost layer, within one shard.
#[derive(Clone)]
pub(crate) struct FrontierChunk {
    shard: usize,
    pub entries: Range<usize>,
}

/// The bytes that a state of `words` words takes in a table of average load.
pub(crate) fn bytes_per_state(words: usize) -> usize {
    8 * words + size_of::<ToGoal>() + 10
}

pub(crate) struct HashedLayers<const N: usize> {
    shards: Vec<Shard<N>>,
    pub extent: Extent,
    lease: Lease,
}

impl<const N: usize> StateTable<N> for HashedLayers<N> {
    #[inline]
    fn get(&self, state: &State<N>) -> Option<ToGoal> {
        let key = hash(state);
        let shard = &self.shards[shard_of(key)];
        let at = shard.index.find(key, |&at| { shard.entries[at as usize].state } == *state)?;
        Some(shard.entries[*at as usize].to_goal).filter(|to_goal| to_goal.distance() <= self.extent.radius)
    }
}

impl<const N: usize> HashedLayers<N> {
    /// Creates a table that holds only the goal states, at radius 0.
    pub(crate) fn new(
        goals: impl Iterator<Item = State<N>>,
        move_count: usize,
        budget: Budget,
    ) -> Result<Self, Stop> {
        let shards = (0..SHARDS).map(|_| Shard::default()).collect();
        let extent = Extent { radius: 0, size: 0, frontier: 0, growth: 0.0 };
        let mut layers = Self { shards, extent, lease: Lease::default() };
        let (mut goals, mut pending) = (goals.peekable(), [vec![Vec::new(); SHARDS]]);
        while goals.peek().is_some() {
            for state in goals.by_ref().take(PARALLEL_WORK) {
                pending[0][shard_of(hash(&state))].push(LayerState { state, to_goal: ToGoal::GOAL });
            }
            layers.insert_all(&mut pending, 0, budget)?;
        }
        layers.close_layer();
        layers.extent.growth = move_count as f64;
        Ok(layers)
    }

    pub(crate) fn bytes(&self) -> usize {
        self.lease.bytes()
    }

    /// The outermost layer, in chunks of at most `length` states.
    pub(crate) fn frontier(&self, length: usize) -> Vec<FrontierChunk> {
        let mut chunks = Vec::new();
        for (shard, Shard { frontier, .. }) in self.shards.iter().enumerate() {
            let chunk =
                |start: usize| FrontierChunk { shard, entries: start..frontier.end.min(start + length) };
            chunks.extend(frontier.clone().step_by(length).map(chunk));
        }
        chunks
    }

    pub(crate) fn states(
        &self,
        chunk: &FrontierChunk,
    ) -> impl Iterator<Item = (State<N>, ToGoal)> + use<'_, N> {
        self.shards[chunk.shard].entries[chunk.entries.clone()]
            .iter()
            .map(|entry| (entry.state, entry.to_goal))
    }

    /// Adds a layer. If the budget stops it early, the radius is unchanged and `get` ignores the unfinished
    /// layer.
    pub(crate) fn grow(
        &mut self,
        packing: &Packing<N>,
        backward: &MoveAutomaton,
        budget: Budget,
    ) -> Result<(), Stop> {
        let (Extent { radius, frontier, growth, .. }, move_count) = (self.extent, packing.move_count);
        // For each first move of a solution, the moves that may precede it. Any other move leads to a state
        // that has a shorter or a dictionary-earlier solution.
        let before =
            Vec::from_iter((0..=move_count).map(|first| backward.allowed(backward.after_only(first))));
        let threads = if frontier.saturating_mul(move_count) < PARALLEL_WORK {
            1
        } else {
            rayon::current_num_threads().min(16)
        };
        let chunk = (ROUND_BYTES / size_of::<LayerState<N>>() / move_count / threads / 8).max(1);
        let chunks = self.frontier(chunk);
        let mut all_pending = vec![vec![Vec::new(); SHARDS]; threads];
        let mut expected = (frontier as f64 * growth) as usize / SHARDS;
        let mut rest = &chunks[..];
        while !rest.is_empty() {
            let mut room = chunk * threads * 8;
            let fitting = rest
                .iter()
                .take_while(|chunk| room.checked_sub(chunk.entries.len()).map(|left| room = left).is_some());
            let round;
            (round, rest) = rest.split_at(fitting.count());
            let expand = |thread: usize, pending: &mut Pending<N>| {
                let chunks = round.chunks(round.len().div_ceil(threads)).nth(thread).unwrap_or_default();
                for (state, to_goal) in chunks.iter().flat_map(|chunk| self.states(chunk)) {
                    for edge in before[usize::from(to_goal.first_move()).min(move_count)] {
                        let state = packing.backward.apply(edge.number(), &state);
                        let to_goal = ToGoal::new(radius + 1, edge.number() as u8);
                        pending[shard_of(hash(&state))].push(LayerState { state, to_goal });
                    }
                }
            };
            parallel::for_each_mut(&mut all_pending, expand);
            self.insert_all(&mut all_pending, std::mem::take(&mut expected), budget)?;
        }
        self.extent.radius += 1;
        debug_assert!(radius < MAX_RADIUS);
        self.close_layer();
        Ok(())
    }

    /// Inserts the pending states, after making room in each shard for its share of them, or for `expected`
    /// states if that is more.
    fn insert_all(
        &mut self,
        all_pending: &mut [Pending<N>],
        expected: usize,
        budget: Budget,
    ) -> Result<(), Stop> {
        budget.check()?;
        let extra = |number: usize| {
            all_pending.iter().map(|pending| pending[number].len()).sum::<usize>().max(expected)
        };
        let sizes = self.shards.iter().enumerate().map(|(number, shard)| shard.bytes_for(extra(number)));
        let bytes = sizes.fold(0, usize::saturating_add);
        // While a shard is reallocated its old copy exists too, and each thread may be reallocating one.
        self.lease.resize(budget.memory(), bytes.saturating_add(bytes / SHARDS * all_pending.len()))?;
        let insert = |number: usize, shard: &mut Shard<N>| {
            if extra(number) > 0 && budget.check().is_ok() {
                shard.make_room(extra(number));
                all_pending
                    .iter()
                    .flat_map(|pending| &pending[number])
                    .for_each(|&entry| shard.insert(entry));
            }
        };
        match all_pending.len() {
            1 => self.shards.iter_mut().enumerate().for_each(|(number, shard)| insert(number, shard)),
            _ => parallel::for_each_mut(&mut self.shards, insert),
        }
        all_pending.iter_mut().flatten().for_each(Vec::clear);
        self.lease.resize(budget.memory(), bytes)?;
        budget.check()
    }

    /// Makes the states added since the last call the new frontier.
    fn close_layer(&mut self) {
        for shard in &mut self.shards {
            shard.frontier = shard.frontier.end..shard.entries.len();
        }
        let frontier = self.shards.iter().map(|shard| shard.frontier.len()).sum();
        let growth = frontier as f64 / self.extent.frontier.max(1) as f64;
        self.extent = Extent { size: self.extent.size + frontier, frontier, growth, ..self.extent };
    }
}
