//! Move pruning by a finite-state automaton, which bars every sequence that has a shorter or a
//! dictionary-earlier equivalent.
//!
//! Every part of a dictionary-first shortest solution is itself the first shortest way to its
//! permutation. The automaton's states are such sequences, up to some length.

use foldhash::{HashSet, HashSetExt};

use crate::layout::moves::{Cells, Moves, composed, identity};

const BARRED: u16 = u16::MAX;
const MAX_STATES: usize = 4096;

/// A state of the automaton, which stands for the last few moves made. [`MoveAutomaton::START`] stands for none.
pub type History = u16;

pub struct MoveAutomaton {
    move_count: usize,
    /// For each state and move, the next state or `BARRED`.
    next: Vec<History>,
    /// For each state, its moves that are not barred, in order.
    allowed: Vec<Vec<(u8, History)>>,
    /// How many sequences there are of each length, until the number grows steadily.
    sequences: Vec<f64>,
}

impl MoveAutomaton {
    pub const START: History = 0;

    /// Breadth-first search over permutations, as deep as `effort` allows. That counts the cells permuted.
    pub fn new(moves: &Moves, effort: usize) -> Self {
        let move_count = moves.len();
        let mut seen = HashSet::new();
        seen.insert(identity(moves.cell_count));
        // The states of one length: each sequence's permutation, and the state it has without its first move.
        let mut level: Vec<(Cells, History)> = vec![(identity(moves.cell_count), Self::START)];
        let mut next: Vec<History> = Vec::new();
        while !level.is_empty() {
            let (first, states) = (next.len(), next.len() / move_count + level.len());
            let mut longer = Vec::new();
            for (sends, shorter) in &level {
                for (number, step) in moves.sends.iter().enumerate() {
                    let suffix = if first == 0 {
                        Self::START
                    } else {
                        next[usize::from(*shorter) * move_count + number]
                    };
                    let extended = (suffix != BARRED).then(|| composed(sends, step));
                    match extended.filter(|extended| seen.insert(extended.clone())) {
                        Some(extended) => {
                            longer.push((extended, suffix));
                            next.push(suffix);
                        }
                        None => next.push(BARRED),
                    }
                }
            }
            let total = states + longer.len();
            if total > MAX_STATES || total * move_count * moves.cell_count.max(32) > effort {
                break;
            }
            // There is room for one more length, so these moves lead to states of their own, not to their suffixes.
            let open = next[first..].iter_mut().filter(|state| **state != BARRED);
            open.zip(states as History..).for_each(|(state, own)| *state = own);
            level = longer;
        }
        let open = |row: &[History]| {
            row.iter()
                .enumerate()
                .filter(|entry| *entry.1 != BARRED)
                .map(|(number, &state)| (number as u8, state))
                .collect()
        };
        let allowed: Vec<Vec<_>> = next.chunks(move_count).map(open).collect();
        Self { move_count, next, sequences: count_sequences(&allowed), allowed }
    }

    pub fn bytes(&self) -> usize {
        let rows =
            self.allowed.iter().map(|row| size_of_val(row) + row.capacity() * size_of::<(u8, History)>());
        self.next.capacity() * size_of::<History>() + rows.sum::<usize>()
    }

    #[inline]
    pub fn allowed(&self, history: History) -> &[(u8, History)] {
        &self.allowed[usize::from(history)]
    }

    #[inline]
    pub fn after(&self, history: History, number: usize) -> Option<History> {
        Some(self.next[usize::from(history) * self.move_count + number]).filter(|&next| next != BARRED)
    }

    /// The moves that may come just before `number`; with `None`, those that may come at all.
    pub fn allowed_before(&self, number: Option<usize>) -> Vec<u8> {
        let fits = |&&(_, history): &&(u8, History)| {
            number.is_none_or(|number| self.after(history, number).is_some())
        };
        self.allowed(Self::START).iter().filter(fits).map(|&(earlier, _)| earlier).collect()
    }

    /// Roughly how many sequences of this length are left.
    pub fn sequences(&self, length: usize) -> f64 {
        match (self.sequences.get(length), &self.sequences[..]) {
            (Some(&known), _) => known,
            (None, [.., before, last]) if *last > 0.0 => {
                last * (last / before).powi((length + 1 - self.sequences.len()) as i32)
            }
            _ => 0.0,
        }
    }

    /// The shortest length with so many sequences, but at most `limit`.
    pub fn length_with(&self, sequences: f64, limit: usize) -> usize {
        (0..limit).find(|&length| self.sequences(length) >= sequences).unwrap_or(limit)
    }
}

fn count_sequences(allowed: &[Vec<(u8, History)>]) -> Vec<f64> {
    let (mut ways, mut totals) = (vec![0.0; allowed.len()], vec![1.0]);
    ways[0] = 1.0;
    while totals.len() < 32 && totals[totals.len() - 1] < 1e7 {
        let mut longer = vec![0.0; allowed.len()];
        for (moves, ways) in allowed.iter().zip(ways) {
            moves.iter().for_each(|&(_, next)| longer[usize::from(next)] += ways);
        }
        totals.push(longer.iter().sum());
        ways = longer;
    }
    totals
}
