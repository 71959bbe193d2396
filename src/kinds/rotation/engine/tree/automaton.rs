//! Move pruning by a finite-state automaton, which rejects sequences that have a shorter or a
//! dictionary-earlier equivalent.
//!
//! Call a sequence *canonical* if it is the dictionary-first of the shortest sequences that make its
//! permutation. Every run of moves within a dictionary-first shortest solution is canonical, so a search
//! loses nothing by rejecting the other runs. The automaton's states are the canonical sequences up to some
//! length, and it remembers the longest of them that ends the moves made so far.

use foldhash::{HashMap, HashMapExt, HashSet, HashSetExt};

use super::Direction;
use crate::kinds::rotation::layout::moves::{Cells, Moves, composed, identity};

/// In a transition table, marks a move that is rejected.
const BARRED: History = History::MAX;
/// Edges are copied in blocks of this many, so that most states need no loop.
pub(crate) const EDGES_AT_ONCE: usize = 4;
/// Sequences are counted exactly for at most this many lengths. By then their number grows at a steady rate,
/// and can be extrapolated.
const COUNTED_LENGTHS: usize = 48;

/// A state of the automaton, which stands for the last few moves made. [`MoveAutomaton::START`] stands for no
/// moves.
pub(super) type History = u32;

/// A move in the tree. It is packed into one word, so that several can be copied at once.
///
/// ```text
/// bits 63..32   the automaton's state after the move
/// bits 31..16   the index of the parent board in its batch
/// bits  7..0    the move's number
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Edge(u64);

impl Edge {
    pub(crate) fn new(number: u8, history: History) -> Self {
        Self(u64::from(history) << 32 | u64::from(number))
    }

    /// Sets the parent's index, which must still be 0.
    #[inline(always)]
    pub(crate) fn from(self, parent: usize) -> Self {
        Self(self.0 | (parent as u64) << 16)
    }

    #[inline(always)]
    pub(crate) fn history(self) -> History {
        (self.0 >> 32) as History
    }

    #[inline(always)]
    pub(crate) fn parent(self) -> usize {
        usize::from((self.0 >> 16) as u16)
    }

    #[inline(always)]
    pub(crate) fn number(self) -> usize {
        usize::from(self.0 as u8)
    }
}

pub(crate) struct MoveAutomaton {
    pub move_count: usize,
    /// The allowed moves of each state in turn, in dictionary order, followed by one block of padding.
    edges: Vec<Edge>,
    /// For each state, the index of its first edge and its number of edges.
    rows: Vec<(u32, u32)>,
    /// How many sequences of each length the automaton allows.
    sequences: Vec<f64>,
}

impl MoveAutomaton {
    pub(crate) const START: History = 0;

    /// Builds the automaton by breadth-first search over permutations. `effort` limits the depth of that
    /// search: it bounds the product of the numbers of states, moves and cells.
    pub(crate) fn new(moves: &Moves, direction: Direction, effort: usize) -> Self {
        let move_count = moves.len();
        let (mut edges, mut rows) = (Vec::new(), Vec::new());
        for row in minimised(transitions(moves, direction, effort), move_count).chunks(move_count) {
            let open = (0..=u8::MAX).zip(row).filter(|&(_, &next)| next != BARRED);
            let first = edges.len();
            edges.extend(open.map(|(number, &next)| Edge::new(number, next)));
            rows.push((first as u32, (edges.len() - first) as u32));
        }
        edges.extend([Edge::default(); EDGES_AT_ONCE]);
        let mut automaton = Self { move_count, edges, rows, sequences: Vec::new() };
        automaton.sequences = automaton.count_sequences();
        automaton
    }

    pub(crate) fn bytes(&self) -> usize {
        self.edges.capacity() * size_of::<Edge>() + self.rows.capacity() * size_of::<(u32, u32)>()
    }

    pub(crate) fn allowed(&self, history: History) -> &[Edge] {
        let (first, count) = self.rows[history as usize];
        &self.edges[first as usize..][..count as usize]
    }

    /// Writes the [`Self::allowed`] edges to `out`, with `parent` set, and returns their number. Up to
    /// [`EDGES_AT_ONCE`] further entries of `out` may be overwritten.
    #[inline(always)]
    pub(crate) fn write_edges(&self, history: History, parent: usize, out: &mut [Edge]) -> usize {
        let (first, count) = self.rows[history as usize];
        let mut done = 0;
        loop {
            let block = &self.edges[first as usize + done..][..EDGES_AT_ONCE];
            let block: [Edge; EDGES_AT_ONCE] = std::array::from_fn(|place| block[place].from(parent));
            out[done..][..EDGES_AT_ONCE].copy_from_slice(&block);
            done += EDGES_AT_ONCE;
            if done >= count as usize {
                return count as usize;
            }
        }
    }

    /// The state after the single move `number`. It is [`Self::START`] if there is no such move, or if that
    /// move is rejected even as a first move.
    pub(crate) fn after_only(&self, number: usize) -> History {
        let edge = self.allowed(Self::START).iter().find(|edge| edge.number() == number);
        edge.map_or(Self::START, |edge| edge.history())
    }

    /// How many sequences of this length the automaton allows. For great lengths it is an extrapolation.
    pub(crate) fn sequences(&self, length: usize) -> f64 {
        let last = self.sequences.len() - 1;
        match length.checked_sub(last) {
            Some(more @ 1..) => self.sequences[last] * self.branching().powi(more as i32),
            _ => self.sequences[length],
        }
    }

    /// The number of nodes in a tree of this height: the allowed sequences of at most `height` moves.
    pub(crate) fn nodes(&self, height: usize) -> f64 {
        (0..=height).map(|length| self.sequences(length)).sum()
    }

    /// The asymptotic branching factor.
    pub(crate) fn branching(&self) -> f64 {
        match self.sequences[..] {
            [.., before, _, last] if last > 0.0 => (last / before).sqrt(),
            _ => 0.0,
        }
    }

    /// The least length that has at least `sequences` allowed sequences, or `limit` if that is less.
    pub(crate) fn length_with(&self, sequences: f64, limit: usize) -> usize {
        (0..limit).find(|&length| self.sequences(length) >= sequences).unwrap_or(limit)
    }

    fn count_sequences(&self) -> Vec<f64> {
        let (mut ways, mut totals) = (vec![0.0; self.rows.len()], vec![1.0]);
        ways[0] = 1.0;
        while totals.len() < COUNTED_LENGTHS && totals[totals.len() - 1] < 1e9 {
            let mut longer = vec![0.0; self.rows.len()];
            for (history, ways) in (0..).zip(ways) {
                self.allowed(history).iter().for_each(|edge| longer[edge.history() as usize] += ways);
            }
            totals.push(longer.iter().sum());
            ways = longer;
        }
        totals
    }
}

/// The transition table: for each state and move, the next state or `BARRED`.
fn transitions(moves: &Moves, direction: Direction, effort: usize) -> Vec<History> {
    let move_count = moves.len();
    let mut seen = HashSet::new();
    seen.insert(identity(moves.cell_count));
    // The states of one length, in dictionary order. Each has its sequence's permutation, and the state of
    // that sequence without the move that was read first (its failure link, as in Aho–Corasick).
    let mut level: Vec<(Cells, History)> = vec![(identity(moves.cell_count), MoveAutomaton::START)];
    let mut next: Vec<History> = Vec::new();
    while !level.is_empty() {
        let first = next.len();
        next.resize(first + level.len() * move_count, BARRED);
        let (mut longer, mut slots) = (Vec::new(), Vec::new());
        for pair in 0..level.len() * move_count {
            let (state, number) = match direction {
                Direction::Forward => (pair / move_count, pair % move_count),
                Direction::Backward => (pair % level.len(), pair / level.len()),
            };
            let ((sends, shorter), step) = (&level[state], &moves.sends[number]);
            let rest =
                if first == 0 { MoveAutomaton::START } else { next[*shorter as usize * move_count + number] };
            if rest == BARRED {
                continue;
            }
            let extended =
                if direction == Direction::Forward { composed(sends, step) } else { composed(step, sends) };
            if seen.insert(extended.clone()) {
                let slot = first + state * move_count + number;
                next[slot] = rest;
                longer.push((extended, rest));
                slots.push(slot);
            }
        }
        let states = next.len() / move_count;
        if (states + longer.len()) * move_count * moves.cell_count.max(32) > effort {
            break;
        }
        // The effort allows one more length, so these sequences become states of their own.
        slots.into_iter().zip(states as History..).for_each(|(slot, own)| next[slot] = own);
        level = longer;
    }
    next
}

/// Merges the states that allow the same sequences, by Moore's algorithm, so that the automaton stays in the cache.
fn minimised(next: Vec<History>, move_count: usize) -> Vec<History> {
    let (mut classes, mut count) = (vec![0; next.len() / move_count], 1);
    // Each round separates the states that differ one move later. Along one long cycle that could take very
    // many rounds, so after a fixed number the automaton is left as it is.
    for _ in 0..COUNTED_LENGTHS {
        let class = |&state: &History| if state == BARRED { BARRED } else { classes[state as usize] };
        let rows: Vec<History> = next.iter().map(class).collect();
        let (mut numbers, mut merged) = (HashMap::with_capacity(2 * count), Vec::new());
        for (class, row) in classes.iter_mut().zip(rows.chunks(move_count)) {
            let fresh = numbers.len() as History;
            *class = *numbers.entry(row).or_insert_with(|| {
                merged.extend_from_slice(row);
                fresh
            });
        }
        if std::mem::replace(&mut count, numbers.len()) == count {
            return merged;
        }
    }
    next
}
