//! A sequence as a search: the state is how much of each strand is matched.

use smallvec::{SmallVec, smallvec};

use super::Sequence;
use super::estimate::{GroupTable, LetterCounts};
use crate::runtime::{Meter, Stop};
use crate::search::{Hashed, Label, Problem, Pruning, Step};

/// The most entries in a first table; few enough to build in microseconds.
const FIRST_TABLE: usize = 1 << 11;
const LAST_TABLE: usize = 1 << 26;

pub struct Supersequence<'a> {
    strands: Vec<&'a [Label]>,
    counts: LetterCounts,
    tables: Vec<GroupTable>,
    /// The most entries in each of the next tables, if any are to come.
    next_size: Option<usize>,
    pruning: Pruning,
}

impl<'a> Supersequence<'a> {
    /// With the textbook estimate alone.
    pub fn plain(sequence: &'a Sequence) -> Self {
        Self::new(sequence.strands.iter().map(Vec::as_slice).collect())
    }

    /// Without the strands that others contain, and with pattern databases that grow as the search does.
    pub fn with_tables(sequence: &'a Sequence) -> Self {
        let mut longest_first: Vec<&[Label]> = sequence.strands.iter().map(Vec::as_slice).collect();
        longest_first.sort_by_key(|strand| std::cmp::Reverse(strand.len()));
        let mut strands: Vec<&[Label]> = Vec::new();
        for strand in longest_first {
            if !strands.iter().any(|kept| contains(kept, strand)) {
                strands.push(strand);
            }
        }
        Self { next_size: Some(FIRST_TABLE), pruning: Pruning::Transpositions, ..Self::new(strands) }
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

    fn after_iteration(&mut self, meter: &Meter) -> Result<bool, Stop> {
        // An entry costs about a quarter of a node. The first tables are free, since without them there may be
        // hundreds of bounds to go through.
        let paid = |size: &usize| *size as u64 <= (meter.nodes * 4).max(FIRST_TABLE as u64);
        let Some(size) = self.next_size.filter(paid) else { return Ok(false) };
        self.next_size = Some(size * 8).filter(|&size| size <= LAST_TABLE);
        match GroupTable::cover(&self.strands, size, meter.budget) {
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
