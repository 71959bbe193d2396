//! Bitboards: sets of dark squares, stored as the bits of a 64-bit word.

/// A diagonal direction, given as the number of bits by which a step rotates a bitboard to the left.
pub(super) type Direction = u32;

/// The mapping from a board's squares to bits. Squares are in reading order, with one unused bit (`_`) after every
/// two rows. On 8×8 the bits are:
///
/// ```text
///     0   1   2   3         squares 1 to 4, where White crowns
///   4   5   6   7   _
///     9  10  11  12
///  13  14  15  16   _
///    18  19  20  21
///  22  23  24  25   _
///    27  28  29  30
///  31  32  33  34           squares 29 to 32
/// ```
///
/// So a step in one direction is the same rotation from every square, here by 4 or 5, and a step off the board
/// lands on an unused bit.
pub struct Geometry {
    /// The number of rows, which is also the number of columns.
    pub side: u32,
    /// The set of all dark squares.
    pub squares: u64,
    /// The row in which Black's men are crowned, then the row for White's.
    crowning_rows: [u64; 2],
    directions: [[Direction; 4]; 2],
}

impl Geometry {
    pub const fn new(side: u32) -> Self {
        let (short, long) = (side / 2, side / 2 + 1);
        let (down, up) = ([short, long], [64 - short, 64 - long]);
        let directions = [[down[0], down[1], up[0], up[1]], [up[0], up[1], down[0], down[1]]];
        let mut geometry = Self { side, squares: 0, crowning_rows: [0; 2], directions };
        let mut number = 1;
        while number <= geometry.square_count() {
            geometry.squares |= geometry.bit(number);
            number += 1;
        }
        assert!(geometry.squares.leading_zeros() >= long, "a step off the top must land on an unused bit");
        let top_row = (1 << short) - 1;
        geometry.crowning_rows = [top_row * geometry.bit(geometry.square_count() - short + 1), top_row];
        geometry
    }

    pub(crate) const fn square_count(&self) -> u32 {
        self.side * self.side / 2
    }

    /// The bit of a square, by its number from 1.
    pub const fn bit(&self, number: u32) -> u64 {
        1 << (number - 1 + (number - 1) / self.side)
    }

    pub fn number(&self, bit: u64) -> u32 {
        debug_assert!(bit.is_power_of_two() && bit & self.squares != 0);
        bit.trailing_zeros() - bit.trailing_zeros() / (self.side + 1) + 1
    }

    /// Turns a set by 180°, which gives the set as the other side sees it.
    #[inline(always)]
    pub fn turned(&self, set: u64) -> u64 {
        set.reverse_bits() >> self.squares.leading_zeros()
    }

    #[inline(always)]
    pub(crate) fn crowning_row(&self, white: bool) -> u64 {
        self.crowning_rows[usize::from(white)]
    }

    /// The two forward directions, then the two backward.
    #[inline(always)]
    pub fn directions(&self, white: bool) -> &[Direction; 4] {
        &self.directions[usize::from(white)]
    }
}

/// Iterates over the members of a set as one-bit masks, from the lowest.
pub(crate) fn bits(mut set: u64) -> impl Iterator<Item = u64> {
    std::iter::from_fn(move || {
        let lowest = set & set.wrapping_neg();
        set ^= lowest;
        (lowest != 0).then_some(lowest)
    })
}
