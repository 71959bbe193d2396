//! The index function of the distance tables, which maps a position to its entry in a table.
//!
//! Black's pieces are turned by 180°, so that both sides are indexed as if they were White and one table serves both
//! colours. A set of men, or of kings, is numbered by its rank in colexicographic order (the combinatorial number
//! system). This order has two useful properties: moving a man forward lowers the rank of its set, and the sets whose
//! rearmost man is in the same row have consecutive ranks.

use std::ops::Range;

use super::slice::{Force, Slice};
use crate::kinds::draughts::rules::{Geometry, Position, bits};

/// The most men, or kings, that one side may have.
pub(super) const MAX_SET: usize = 7;

/// Lookup tables for ranking sets of pieces on one size of board.
pub(crate) struct Index {
    pub geometry: &'static Geometry,
    /// `man_terms[bit][lower]` is the binomial coefficient that a man on `bit` adds to the rank of a set with `lower`
    /// men on lower bits. The crowning row is not counted, since no man stands there.
    man_terms: [[u32; MAX_SET + 1]; 64],
    /// The corresponding coefficients for kings, which may stand on any square.
    king_terms: [[u32; MAX_SET + 1]; 64],
    /// The row of the rearmost man in a set, indexed by the set's number of leading zeros.
    rears: [u8; 65],
}

/// One side's material, with the ranks of its set of men and its set of kings.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct SideRanks {
    pub force: Force,
    pub men: u32,
    pub kings: u32,
}

/// The offsets and strides of one half of a table: the entries in which a given force is to move.
///
/// The entries with the same men are contiguous, and form a cell. A cell is a matrix, with a row for each set of the
/// mover's kings and a column for each set of the waiting side's kings.
#[derive(Clone, Copy)]
pub(crate) struct HalfIndex {
    /// The half's first entry in the table.
    start: usize,
    /// The lowest rank that a set of men has in this slice, for the mover and for the waiting side.
    first_men: [u32; 2],
    /// How many sets of men the waiting side has in this slice.
    waiting_men: usize,
    /// How many columns a cell has.
    pub columns: usize,
    /// How many entries a cell has.
    cell_size: usize,
}

/// The binomial coefficient: the number of ways to choose `some` things out of `all`.
pub(super) fn choose(all: u32, some: u32) -> u64 {
    (0..some).fold(1, |ways, taken| ways * u64::from(all.saturating_sub(taken)) / u64::from(taken + 1))
}

/// What a piece adds to the rank of its set if it has `squares` squares below it, for each number of lower pieces.
pub(super) fn terms(squares: u32) -> [u32; MAX_SET + 1] {
    std::array::from_fn(|lower| choose(squares, lower as u32 + 1) as u32)
}

impl Index {
    pub(super) fn new(geometry: &'static Geometry) -> Self {
        let zeros = [[0; MAX_SET + 1]; 64];
        let mut index = Self { geometry, man_terms: zeros, king_terms: zeros, rears: [0; 65] };
        let row = geometry.side / 2;
        for (bit, square) in bits(geometry.squares).zip(0u32..) {
            index.king_terms[bit.trailing_zeros() as usize] = terms(square);
            index.man_terms[bit.trailing_zeros() as usize] = terms(square.saturating_sub(row));
            index.rears[bit.leading_zeros() as usize] = (square / row) as u8;
        }
        index
    }

    pub(super) fn slice(&self, position: &Position) -> Slice {
        let [moving, waiting] = self.ranks(position);
        Slice::new(moving.force, waiting.force)
    }

    /// Ranks the pieces of the side to move, and those of the waiting side, in that order.
    #[inline(always)]
    pub(super) fn ranks(&self, position: &Position) -> [SideRanks; 2] {
        let Position { own, enemy, kings, white_to_move } = *position;
        let (white, black) = if white_to_move { (own, enemy) } else { (enemy, own) };
        let white = self.side_ranks(white & !kings, white & kings);
        let black =
            self.side_ranks(self.geometry.turned(black & !kings), self.geometry.turned(black & kings));
        if white_to_move { [white, black] } else { [black, white] }
    }

    /// Ranks one side's pieces, which must be given as if that side were White.
    #[inline(always)]
    pub(crate) fn side_ranks(&self, men: u64, kings: u64) -> SideRanks {
        let rear = self.rears[men.leading_zeros() as usize];
        let ((men, man_count), (kings, king_count)) = (self.rank_of_men(men), rank(kings, &self.king_terms));
        SideRanks { force: Force { men: man_count, kings: king_count, rear }, men, kings }
    }

    /// The rank of a set of men, given as if they were White, and their number.
    #[inline(always)]
    pub(super) fn rank_of_men(&self, men: u64) -> (u32, u8) {
        rank(men, &self.man_terms)
    }

    /// How many steps it takes to crown all these men, which are given as if they were White.
    #[inline(always)]
    pub(super) fn steps_to_crown(&self, men: u64) -> u8 {
        bits(men).map(|man| self.rears[man.leading_zeros() as usize]).sum()
    }

    /// Every set of men that `force` can have, in order of rank.
    pub(crate) fn sets_of_men(&self, force: Force) -> Vec<u64> {
        let squares = bits(self.geometry.squares & !self.geometry.crowning_row(true));
        let (squares, ranks) = (squares.collect::<Vec<_>>(), self.ranks_of_men(force));
        sets(&squares[..self.squares_of_rows(force.rear) as usize], force.men).split_off(ranks.start as usize)
    }

    /// Every set of kings that `force` can have, in order of rank.
    pub(crate) fn sets_of_kings(&self, force: Force) -> Vec<u64> {
        sets(&bits(self.geometry.squares).collect::<Vec<_>>(), force.kings)
    }

    fn squares_of_rows(&self, rows: u8) -> u32 {
        u32::from(rows) * self.geometry.side / 2
    }

    /// The ranks of the sets of men whose rearmost man is in the row `force.rear`.
    fn ranks_of_men(&self, force: Force) -> Range<u32> {
        let within = |rows| choose(self.squares_of_rows(rows), force.men.into()) as u32;
        if force.men == 0 { 0..1 } else { within(force.rear - 1)..within(force.rear) }
    }

    /// How many sets of kings `force` can have, including those that overlap other pieces.
    pub(crate) fn king_sets(&self, force: Force) -> usize {
        choose(self.geometry.square_count(), force.kings.into()) as usize
    }

    /// How many entries one half of the table has.
    fn half_size(&self, forces: [Force; 2]) -> usize {
        forces.map(|force| self.ranks_of_men(force).len() * self.king_sets(force)).iter().product()
    }

    /// How many entries the table of `slice` has. Between equal forces the two halves are the same, so only one is
    /// stored.
    pub(super) fn entries(&self, slice: Slice) -> usize {
        let forces @ [one, other] = slice.forces();
        self.half_size(forces) * if one == other { 1 } else { 2 }
    }

    /// The index of the half in which the first of `forces` is to move.
    pub(crate) fn half_index(&self, forces @ [moving, waiting]: [Force; 2]) -> HalfIndex {
        HalfIndex {
            start: if moving > waiting { self.half_size(forces) } else { 0 },
            first_men: forces.map(|force| self.ranks_of_men(force).start),
            waiting_men: self.ranks_of_men(waiting).len(),
            columns: self.king_sets(waiting),
            cell_size: self.king_sets(moving) * self.king_sets(waiting),
        }
    }
}

impl HalfIndex {
    /// The range of entries in the cell that has these men. The ranks of the kings are ignored.
    #[inline(always)]
    pub(crate) fn cell(&self, [moving, waiting]: [SideRanks; 2]) -> Range<usize> {
        let (row, column) = (moving.men - self.first_men[0], waiting.men - self.first_men[1]);
        let start = self.start + (row as usize * self.waiting_men + column as usize) * self.cell_size;
        start..start + self.cell_size
    }

    #[inline(always)]
    pub(crate) fn entry(&self, ranks @ [moving, waiting]: [SideRanks; 2]) -> usize {
        self.cell(ranks).start + moving.kings as usize * self.columns + waiting.kings as usize
    }
}

/// Returns the colexicographic rank of `set`, and its number of pieces.
#[inline(always)]
fn rank(mut set: u64, terms: &[[u32; MAX_SET + 1]; 64]) -> (u32, u8) {
    let (mut rank, mut size) = (0, 0);
    while set != 0 {
        rank += terms[set.trailing_zeros() as usize][size & MAX_SET];
        (set, size) = (set & (set - 1), size + 1);
    }
    (rank, size as u8)
}

/// Every set of `size` squares, in colexicographic order.
pub(super) fn sets(squares: &[u64], size: u8) -> Vec<u64> {
    (0..size).fold(vec![0], |smaller, _| {
        let below = |highest: u64| smaller.iter().take_while(move |&&set| set < highest);
        squares.iter().flat_map(|&highest| below(highest).map(move |set| set | highest)).collect()
    })
}
