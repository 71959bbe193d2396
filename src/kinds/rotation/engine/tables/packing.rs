//! Boards packed into `N` words, and moves compiled to masks and rotations.

use std::collections::BTreeMap;

use crate::kinds::rotation::layout::moves::{Cells, Moves, inverse};
use crate::kinds::rotation::target::Target;
use crate::runtime::{Lease, Memory, Stop};
use crate::search::hashing::fold;

/// A packed board. Each cell's class takes `bits` bits. Cells fill a word from its low end, and none
/// straddles two words. With 3 bits:
///
/// ```text
/// word 0:  unused (1 bit) | cell 20 | … | cell 1  | cell 0
/// word 1:  unused (1 bit) | cell 41 | … | cell 22 | cell 21
/// ```
pub(crate) type State<const N: usize> = [u64; N];

/// All the cells that a move shifts by the same number of bits, from the word `from` to the word `to`.
#[derive(Clone, Copy, Default)]
struct Term {
    mask: u64,
    rotation: u32,
    from: u8,
    to: u8,
}

/// All the moves, or all their inverses, each as a union of terms.
pub(crate) struct Shifts<const N: usize> {
    /// For each move, the bits of the cells that it leaves in place.
    still: Vec<State<N>>,
    terms: Vec<Vec<Term>>,
}

impl<const N: usize> Shifts<N> {
    #[inline(always)]
    pub(crate) fn apply(&self, number: usize, state: &State<N>) -> State<N> {
        let still = &self.still[number];
        let mut next: State<N> = std::array::from_fn(|word| state[word] & still[word]);
        let mut add = |term: &Term| {
            next[usize::from(term.to) % N] |=
                (state[usize::from(term.from) % N] & term.mask).rotate_left(term.rotation);
        };
        // Most moves have two terms, and a loop would cost more than they do.
        match &self.terms[number][..] {
            [first, second] => [first, second].into_iter().for_each(add),
            terms => terms.iter().for_each(&mut add),
        }
        next
    }
}

pub(crate) struct Packing<const N: usize> {
    bits: usize,
    pub cell_count: usize,
    pub move_count: usize,
    pub forward: Shifts<N>,
    pub backward: Shifts<N>,
    lease: Lease,
}

pub(crate) fn words_needed(target: &Target) -> usize {
    target.first.len().div_ceil(64 / target.bits_per_cell())
}

/// The word that holds `cell`, and the cell's lowest bit in that word.
fn place(cell: usize, bits: usize) -> (usize, usize) {
    (cell / (64 / bits), cell % (64 / bits) * bits)
}

impl<const N: usize> Packing<N> {
    pub(crate) fn new(moves: &Moves, target: &Target, memory: &Memory) -> Result<Self, Stop> {
        debug_assert!(words_needed(target) <= N);
        let bits = target.bits_per_cell();
        let forward = compile(moves.sends.iter().cloned(), bits);
        let backward = compile(moves.sends.iter().map(|sends| inverse(sends)), bits);
        // The compiled moves take at most 3 MiB, so they can be built before their memory is reserved.
        let bytes =
            |terms: &Vec<Term>| size_of::<(State<N>, Vec<Term>)>() + terms.capacity() * size_of::<Term>();
        let lease = Lease::new(memory, forward.terms.iter().chain(&backward.terms).map(bytes).sum())?;
        Ok(Self { bits, cell_count: moves.cell_count, move_count: moves.len(), forward, backward, lease })
    }

    pub(crate) fn bytes(&self) -> usize {
        self.lease.bytes()
    }

    pub(crate) fn pack(&self, board: &[u8]) -> State<N> {
        debug_assert!(
            board.len() == self.cell_count && board.iter().all(|&class| usize::from(class) >> self.bits == 0)
        );
        let mut state = [0; N];
        for (word, cells) in state.iter_mut().zip(board.chunks(64 / self.bits)) {
            *word = cells.iter().rev().fold(0, |word, &class| word << self.bits | u64::from(class));
        }
        state
    }

    pub(crate) fn unpack(&self, state: &State<N>, board: &mut [u8]) {
        for (&word, cells) in state.iter().zip(board.chunks_mut(64 / self.bits)) {
            for (place, class) in cells.iter_mut().enumerate() {
                *class = (word >> (place * self.bits) & ((1 << self.bits) - 1)) as u8;
            }
        }
    }
}

fn compile<const N: usize>(moves: impl Iterator<Item = Cells>, bits: usize) -> Shifts<N> {
    let mut shifts = Shifts { still: Vec::new(), terms: Vec::new() };
    for sends in moves {
        let (mut still, mut masks) = ([0; N], BTreeMap::<_, u64>::new());
        for (cell, &next) in sends.iter().enumerate() {
            let ((from, low), (to, next_low)) = (place(cell, bits), place(next.into(), bits));
            let mask = match usize::from(next) == cell {
                true => &mut still[from],
                false => masks.entry((from as u8, to as u8, (64 + next_low - low) as u32 % 64)).or_default(),
            };
            *mask |= ((1 << bits) - 1) << low;
        }
        shifts.still.push(still);
        shifts.terms.push(
            masks.into_iter().map(|((from, to, rotation), mask)| Term { mask, rotation, from, to }).collect(),
        );
    }
    // If every move has few terms, pad them to one length, so that the branch in `apply` is always predicted.
    let longest = shifts.terms.iter().map(|terms| terms.len()).max().filter(|&longest| longest <= 5);
    for terms in &mut shifts.terms {
        terms.resize(longest.unwrap_or(terms.len()), Term::default());
    }
    shifts
}

#[inline(always)]
pub(super) fn hash<const N: usize>(state: &State<N>) -> u64 {
    let mixed =
        state.iter().fold(0x243F_6A88_85A3_08D3, |mixed, word| fold(mixed ^ word, 0x9E37_79B9_7F4A_7C15));
    fold(mixed, 0xD6E8_FEB8_6659_FD93)
}
