//! A sequence as a search problem. A state says how many letters of each strand are matched.

use smallvec::{SmallVec, smallvec};

use super::Sequence;
use super::estimate::{LetterCounts, PatternDatabase};
use crate::runtime::{Meter, Stop};
use crate::search::{Hashed, Label, Problem, Pruning, Step};
use crate::text::sorting::SharedSort;

/// The most entries in each of the first pattern databases, which are small enough to build in microseconds.
const FIRST_TABLE_SIZE: usize = 1 << 11;
/// The most entries in any pattern database.
const MAX_TABLE_SIZE: usize = 1 << 26;

pub(super) struct Supersequence<'a> {
    strands: Vec<&'a [Label]>,
    counts: LetterCounts,
    tables: Vec<PatternDatabase>,
    /// The most entries in each of the next pattern databases, or `None` if no more are to be built.
    next_size: Option<usize>,
    pruning: Pruning,
}

impl<'a> Supersequence<'a> {
    /// The problem for the plain searches, whose estimate only counts letters.
    pub(super) fn plain(sequence: &'a Sequence) -> Self {
        Self::new(sequence.strands.iter().map(Vec::as_slice).collect())
    }

    /// The problem for the fast solver. It leaves out the strands that are subsequences of others, and uses a
    /// transposition table and pattern databases that grow as the search does.
    pub(crate) fn with_tables(sequence: &'a Sequence) -> Self {
        let mut longest_first: Vec<&[Label]> = sequence.strands.iter().map(Vec::as_slice).collect();
        longest_first.sort_on(|strand| std::cmp::Reverse(strand.len()));
        let mut strands: Vec<&[Label]> = Vec::new();
        for strand in longest_first {
            if !strands.iter().any(|kept| contains(kept, strand)) {
                strands.push(strand);
            }
        }
        Self { next_size: Some(FIRST_TABLE_SIZE), pruning: Pruning::Transpositions, ..Self::new(strands) }
    }

    fn new(strands: Vec<&'a [Label]>) -> Self {
        Self {
            counts: LetterCounts::new(&strands),
            strands,
            tables: Vec::new(),
            next_size: None,
            pruning: Pruning::Parent,
        }
    }
}

/// Whether `part` is a subsequence of `whole`.
fn contains(whole: &[Label], part: &[Label]) -> bool {
    let mut letters = whole.iter();
    part.iter().all(|wanted| letters.any(|letter| letter == wanted))
}

impl Problem for Supersequence<'_> {
    type State = SmallVec<[u8; 16]>;
    type Numbering = Hashed<Self::State>;

    fn start(&self) -> Self::State {
        smallvec![0; self.strands.len()]
    }

    fn is_goal(&self, state: &Self::State) -> bool {
        self.strands.iter().zip(state).all(|(strand, &done)| strand.len() == usize::from(done))
    }

    fn successors(&self, state: &Self::State) -> impl Iterator<Item = Step<Self::State>> {
        let waiting = move || {
            self.strands.iter().zip(state).map(|(strand, &done)| strand.get(usize::from(done)).copied())
        };
        let mut letters: SmallVec<[Label; 16]> = waiting().flatten().collect();
        letters.sort_unstable();
        letters.dedup();
        letters.into_iter().map(move |label| {
            let advanced = waiting().zip(state).map(|(next, done)| done + u8::from(next == Some(label)));
            Step { label, state: advanced.collect(), cost: 1 }
        })
    }

    fn estimate(&self, state: &Self::State) -> u64 {
        self.tables
            .iter()
            .map(|table| table.estimate(state))
            .fold(self.counts.estimate(state), u32::max)
            .into()
    }

    fn state_bytes(&self) -> usize {
        size_of::<Self::State>() + if self.strands.len() > 16 { self.strands.len() } else { 0 }
    }

    fn pruning(&self) -> Pruning {
        self.pruning
    }

    /// Builds larger pattern databases, once the search has done as much work as one of them will take.
    fn after_iteration(&mut self, meter: &Meter) -> Result<bool, Stop> {
        // An entry takes about a quarter of the time of a node. The first databases are built at once, since without
        // them there may be hundreds of iterations.
        let is_due = |size: &usize| *size as u64 <= (meter.nodes * 4).max(FIRST_TABLE_SIZE as u64);
        let Some(size) = self.next_size.filter(is_due) else { return Ok(false) };
        self.next_size = Some(size * 8).filter(|&size| size <= MAX_TABLE_SIZE);
        match PatternDatabase::cover(&self.strands, size, meter.budget) {
            Ok(tables) => {
                if tables.first().is_some_and(|table| table.strand_count() == self.strands.len()) {
                    self.next_size = None;
                }
                self.tables = tables;
            }
            Err(Stop::Memory) => self.next_size = None,
            Err(stop) => return Err(stop),
        }
        Ok(false)
    }
}
