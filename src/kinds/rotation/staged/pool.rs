//! Pools of boards or words, and the move sequences that produce their entries.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

use crate::text::sorting::SharedSort;

/// Identifies a sequence of moves. A value below [`NO_MOVES`] is a single move's number, and a value above it
/// is a concatenation in a [`SequenceStore`].
pub(super) type SequenceId = u32;
/// The empty sequence.
pub(super) const NO_MOVES: SequenceId = u8::MAX as SequenceId;

/// A straight-line program: each sequence is stored as the concatenation of two earlier ones, so it takes the
/// same memory however long it is.
#[derive(Default)]
pub(super) struct SequenceStore(Vec<[SequenceId; 2]>);

impl SequenceStore {
    pub(crate) fn concatenate(&mut self, first: SequenceId, second: SequenceId) -> SequenceId {
        self.0.push([first, second]);
        NO_MOVES + self.0.len() as SequenceId
    }

    /// Copies all the sequences of `others` into this store, and returns a copy of `words`, whose sequences
    /// are in `others`, that refers to the copies.
    pub(crate) fn adopt(&mut self, words: &Pool, others: &SequenceStore) -> Pool {
        let offset = self.0.len() as SequenceId;
        let own = |sequence: SequenceId| if sequence > NO_MOVES { sequence + offset } else { sequence };
        self.0.extend(others.0.iter().map(|parts| parts.map(own)));
        let mut words = words.clone();
        words.sequences.iter_mut().for_each(|sequence| *sequence = own(*sequence));
        words
    }

    pub(super) fn bytes(&self) -> usize {
        self.0.capacity() * size_of::<[SequenceId; 2]>()
    }

    /// Expands a sequence into the numbers of its moves.
    pub(super) fn moves(&self, sequence: SequenceId) -> Vec<u8> {
        let (mut moves, mut waiting) = (Vec::new(), vec![sequence]);
        while let Some(sequence) = waiting.pop() {
            match sequence {
                NO_MOVES => {}
                ..NO_MOVES => moves.push(sequence as u8),
                _ => waiting.extend(self.0[(sequence - NO_MOVES - 1) as usize].iter().rev()),
            }
        }
        moves
    }
}

/// Boards or words in order of length, each with the move sequence that produces it.
///
/// Both take a byte for each cell. A board holds the label of the cell's tile, and a word holds the cell that
/// the tile comes from. So [`compose_into`] both applies a word to a board and multiplies two words.
#[derive(Clone)]
pub(super) struct Pool {
    cell_count: usize,
    cells: Vec<u8>,
    pub lengths: Vec<u32>,
    pub sequences: Vec<SequenceId>,
}

/// A board or word of one pool followed by a word of another, given by their indices and their total length.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Pair {
    pub length: u32,
    pub first: u32,
    pub second: u32,
}

impl Pool {
    pub(super) fn new(cell_count: usize, size: usize) -> Self {
        let (cells, lengths, sequences) =
            (Vec::with_capacity(size * cell_count), Vec::with_capacity(size), Vec::with_capacity(size));
        Self { cell_count, cells, lengths, sequences }
    }

    /// Appends an entry, which must be no shorter than the last one.
    #[inline]
    pub(super) fn push(&mut self, cells: &[u8], length: u32, sequence: SequenceId) {
        self.cells.extend_from_slice(cells);
        self.lengths.push(length);
        self.sequences.push(sequence);
    }

    /// Adds the entries of `other`, keeping the order by length. Duplicates are not removed.
    pub(super) fn merge(&mut self, other: &Pool) {
        self.cells.extend(&other.cells);
        self.lengths.extend(&other.lengths);
        self.sequences.extend(&other.sequences);
        if !self.lengths.is_sorted() {
            let mut order = Vec::from_iter(0..self.len());
            order.sort_on(|&index| self.lengths[index]);
            *self = self.subset(order);
        }
    }

    pub(crate) fn subset(&self, indices: impl IntoIterator<Item = usize>) -> Self {
        let indices = indices.into_iter();
        let mut subset = Self::new(self.cell_count, indices.size_hint().0);
        indices.for_each(|index| subset.push(self.cells(index), self.lengths[index], self.sequences[index]));
        subset
    }

    /// The `count` shortest entries.
    pub(super) fn first(&self, count: usize) -> Self {
        self.subset(0..self.len().min(count))
    }

    /// At most `count` entries, evenly spaced through the pool, so that they span its lengths.
    pub(super) fn sample(&self, count: usize) -> Self {
        self.subset((0..self.len()).step_by(self.len() / count + 1))
    }

    /// The words that fix each of `cells`.
    pub(crate) fn fixing(&self, cells: &[u8]) -> Self {
        self.subset(
            (0..self.len())
                .filter(|&index| cells.iter().all(|&cell| self.cells(index)[usize::from(cell)] == cell)),
        )
    }

    pub(super) fn len(&self) -> usize {
        self.lengths.len()
    }

    #[inline]
    pub(super) fn cells(&self, index: usize) -> &[u8] {
        &self.cells[index * self.cell_count..][..self.cell_count]
    }
}

/// Writes to `both` the board or word `first` followed by the word `second`.
#[inline]
pub(crate) fn compose_into(first: &[u8], second: &[u8], both: &mut [u8]) {
    both.iter_mut().zip(second).for_each(|(cell, &from)| *cell = first[usize::from(from)]);
}

/// A pool under construction, with a hash index that keeps duplicates out.
pub(super) struct DistinctPool {
    pub pool: Pool,
    index: HashTable<u32>,
}

impl DistinctPool {
    pub(super) fn new(cell_count: usize, size: usize) -> Self {
        Self { pool: Pool::new(cell_count, size), index: HashTable::with_capacity(size) }
    }

    /// Appends an entry, unless an equal board or word is already there. Entries must come in order of
    /// length.
    #[inline]
    pub(super) fn add(&mut self, cells: &[u8], length: u32, sequence: impl FnOnce() -> SequenceId) {
        let (pool, hash) = (&mut self.pool, |cells: &[u8]| FixedState::default().hash_one(cells));
        let entry = self.index.entry(
            hash(cells),
            |&at| pool.cells(at as usize) == cells,
            |&at| hash(pool.cells(at as usize)),
        );
        if let Entry::Vacant(entry) = entry {
            entry.insert(pool.len() as u32);
            pool.push(cells, length, sequence());
        }
    }
}
