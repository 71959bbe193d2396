//! Vectors and square matrices of bits. The operations have no branches and a fixed size, so the compiler turns them
//! into vector instructions wherever they are inlined. WebAssembly needs no inlining for that, and is spared the
//! largest copies.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not};

use crate::kinds::draughts::tables::placings::WIDTH;
use crate::kinds::draughts::tables::value::Wdl;

pub(super) const WORDS: usize = WIDTH / 64;

/// One bit for each placing of a strip.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(32))]
pub(super) struct Lanes(pub [u64; WORDS]);

/// One bit for each position of a block: a row for each placing of one strip, and a lane for each of another.
pub(super) type Plane = [Lanes; WIDTH];

pub(super) const BLANK: Plane = [Lanes::NONE; WIDTH];

/// The index of the plane that says where a side wins.
pub(super) const WINS: usize = 0;
/// The index of the plane that says where a side *holds*: it wins or draws.
pub(super) const HOLDS: usize = 1;

/// Where one side wins, and where it holds. Its own placings are the rows. Both planes are clear where two pieces
/// share a square, so a step onto an enemy piece achieves nothing, and needs no test.
pub(super) type Aims = [Plane; 2];

/// The outcome for the side to move, if its opponent achieves these aims.
#[inline(always)]
pub(super) fn outcome_against(aims: [bool; 2]) -> Wdl {
    match (aims[WINS], aims[HOLDS]) {
        (true, _) => Wdl::Loss,
        (false, true) => Wdl::Draw,
        (false, false) => Wdl::Win,
    }
}

impl Lanes {
    pub(super) const NONE: Lanes = Lanes([0; WORDS]);
    pub(super) const ALL: Lanes = Lanes([!0; WORDS]);

    #[inline(always)]
    pub(super) fn is_empty(self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }

    pub(super) fn has(self, lane: usize) -> bool {
        self.0[lane / 64] >> (lane % 64) & 1 != 0
    }

    pub(super) fn set(&mut self, lane: usize, is_set: bool) {
        if self.has(lane) != is_set {
            self.toggle(lane);
        }
    }

    #[inline(always)]
    pub(super) fn toggle(&mut self, lane: usize) {
        self.0[lane / 64 % WORDS] ^= 1 << (lane % 64);
    }

    #[inline(always)]
    pub(super) fn count(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    /// The lanes that are set, from the lowest.
    #[inline(always)]
    pub(super) fn members(self) -> impl Iterator<Item = usize> {
        let (mut index, mut word) = (0, self.0[0]);
        std::iter::from_fn(move || {
            while word == 0 {
                index += 1;
                word = *self.0.get(index)?;
            }
            let lane = index * 64 + word.trailing_zeros() as usize;
            word &= word - 1;
            Some(lane % WIDTH)
        })
    }

    #[inline(always)]
    fn map(mut self, change: impl Fn(u64) -> u64) -> Lanes {
        for word in &mut self.0 {
            *word = change(*word);
        }
        self
    }
}

impl Not for Lanes {
    type Output = Lanes;

    #[inline(always)]
    fn not(self) -> Lanes {
        self.map(|word| !word)
    }
}

macro_rules! lanewise {
    ($Operator:ident $operate:ident, $Assignment:ident $assign:ident) => {
        impl $Assignment for Lanes {
            #[inline(always)]
            fn $assign(&mut self, other: Lanes) {
                for word in 0..WORDS {
                    self.0[word].$assign(other.0[word]);
                }
            }
        }

        impl $Operator for Lanes {
            type Output = Lanes;

            #[inline(always)]
            fn $operate(mut self, other: Lanes) -> Lanes {
                self.$assign(other);
                self
            }
        }
    };
}

lanewise!(BitAnd bitand, BitAndAssign bitand_assign);
lanewise!(BitOr bitor, BitOrAssign bitor_assign);
lanewise!(BitXor bitxor, BitXorAssign bitxor_assign);

#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(super) fn transposed(mut plane: Plane) -> Plane {
    let mut transposed = BLANK;
    toggle_transposed(&mut plane, &mut transposed);
    transposed
}

/// Toggles the bits of `to` that are set in the transpose of `from`, and leaves `from` scrambled.
///
/// Each square of 64 by 64 bits is transposed by swapping ever smaller quarters across its diagonal. The squares that
/// lie side by side are done together, and then the squares themselves change places.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(super) fn toggle_transposed(from: &mut Plane, to: &mut Plane) {
    for square in from.as_chunks_mut::<64>().0 {
        for first in 0..8 {
            swap_quarters::<8>(square, first);
        }
        for first in 0..8 {
            swap_quarters::<1>(square, first * 8);
        }
    }
    for row in 0..64 {
        for word in 0..WORDS {
            to[word * 64 + row] ^= Lanes(std::array::from_fn(|square| from[square * 64 + row].0[word]));
        }
    }
}

/// Swaps the quarters of 4, 2 and 1 times `STRIDE` bits among eight rows, which are `STRIDE` apart and fit in
/// registers.
#[inline(always)]
fn swap_quarters<const STRIDE: usize>(square: &mut [Lanes; 64], first: usize) {
    let mut rows: [Lanes; 8] = std::array::from_fn(|row| square[first + row * STRIDE]);
    for (apart, uppers) in [(4, [0, 1, 2, 3]), (2, [0, 1, 4, 5]), (1, [0, 2, 4, 6])] {
        let size = apart * STRIDE;
        let low_halves = u64::MAX / ((1 << size) + 1);
        for upper in uppers {
            let difference =
                (rows[upper].map(|word| word >> size) ^ rows[upper + apart]) & Lanes([low_halves; WORDS]);
            rows[upper] ^= difference.map(|word| word << size);
            rows[upper + apart] ^= difference;
        }
    }
    for (row, lanes) in rows.into_iter().enumerate() {
        square[first + row * STRIDE] = lanes;
    }
}
