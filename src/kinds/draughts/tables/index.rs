//! Where a position lies in its table.
//!
//! Each side's pieces are seen from its own edge of the board, where White's are, so one table serves both colours.
//! A set of men, or of kings, is numbered by its rank in colexicographic order. Men that move forward get a lower
//! rank, and sets whose rearmost man is in the same row have consecutive ones.

use std::ops::Range;

use super::slice::{Force, Slice};
use crate::kinds::draughts::rules::{Geometry, Position, bits};

/// The most men, or kings, that one side may have.
const MAX_SET: usize = 7;

pub struct Index {
    pub geometry: &'static Geometry,
    /// What a bit adds to a rank, by how many lower bits the set has. Men never stand where they are crowned.
    man_terms: [[u32; MAX_SET + 1]; 64],
    king_terms: [[u32; MAX_SET + 1]; 64],
    /// The row of a set's highest bit, by its leading zeros.
    rears: [u8; 65],
}

/// One side's pieces, by their ranks.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Place {
    pub force: Force,
    pub men: u32,
    pub kings: u32,
}

/// The entries in which one force of a slice is to move. Those with the same men lie together, as a cell.
#[derive(Clone, Copy)]
pub struct Layout {
    start: usize,
    first_men: [u32; 2],
    waiting_men: usize,
    /// In a cell: the sets of the waiting side's kings.
    pub columns: usize,
    cell: usize,
}

pub fn choose(all: u32, some: u32) -> u64 {
    (0..some).fold(1, |ways, taken| ways * u64::from(all.saturating_sub(taken)) / u64::from(taken + 1))
}

impl Index {
    pub fn new(geometry: &'static Geometry) -> Self {
        let terms = [[0; MAX_SET + 1]; 64];
        let mut index = Self { geometry, man_terms: terms, king_terms: terms, rears: [0; 65] };
        let row = geometry.side / 2;
        for (bit, square) in bits(geometry.squares).zip(0u32..) {
            let terms = |square| std::array::from_fn(|lower| choose(square, lower as u32 + 1) as u32);
            index.king_terms[bit.trailing_zeros() as usize] = terms(square);
            index.man_terms[bit.trailing_zeros() as usize] = terms(square.saturating_sub(row));
            index.rears[bit.leading_zeros() as usize] = (square / row) as u8;
        }
        index
    }

    pub fn slice(&self, position: &Position) -> Slice {
        let [moving, waiting] = self.places(position);
        Slice::new(moving.force, waiting.force)
    }

    /// The places of the side to move, and of the side that waits.
    #[inline(always)]
    pub fn places(&self, position: &Position) -> [Place; 2] {
        let Position { own, enemy, kings, white_to_move } = *position;
        let (white, black) = if white_to_move { (own, enemy) } else { (enemy, own) };
        let white = self.place(white & !kings, white & kings);
        let black = self.place(self.geometry.turned(black & !kings), self.geometry.turned(black & kings));
        if white_to_move { [white, black] } else { [black, white] }
    }

    #[inline(always)]
    pub fn place(&self, men: u64, kings: u64) -> Place {
        let rear = self.rears[men.leading_zeros() as usize];
        let ((men, man_count), (kings, king_count)) =
            (rank(men, &self.man_terms), rank(kings, &self.king_terms));
        Place { force: Force { men: man_count, kings: king_count, rear }, men, kings }
    }

    /// In the order of their ranks.
    pub fn sets_of_men(&self, force: Force) -> Vec<u64> {
        let squares = bits(self.geometry.squares & !self.geometry.crowning_row(true));
        let (squares, ranks) = (squares.collect::<Vec<_>>(), self.ranks_of_men(force));
        sets(&squares[..self.squares_of_rows(force.rear) as usize], force.men).split_off(ranks.start as usize)
    }

    /// In the order of their ranks.
    pub fn sets_of_kings(&self, force: Force) -> Vec<u64> {
        sets(&bits(self.geometry.squares).collect::<Vec<_>>(), force.kings)
    }

    fn squares_of_rows(&self, rows: u8) -> u32 {
        u32::from(rows) * self.geometry.side / 2
    }

    fn ranks_of_men(&self, force: Force) -> Range<u32> {
        let within = |rows| choose(self.squares_of_rows(rows), force.men.into()) as u32;
        if force.men == 0 { 0..1 } else { within(force.rear - 1)..within(force.rear) }
    }

    pub fn king_sets(&self, force: Force) -> usize {
        choose(self.geometry.square_count(), force.kings.into()) as usize
    }

    /// The entries in which one of the two forces is to move.
    fn half(&self, forces: [Force; 2]) -> usize {
        forces.map(|force| self.ranks_of_men(force).len() * self.king_sets(force)).iter().product()
    }

    pub fn entries(&self, slice: Slice) -> usize {
        let forces @ [one, other] = slice.forces();
        self.half(forces) * if one == other { 1 } else { 2 }
    }

    pub fn layout(&self, forces @ [moving, waiting]: [Force; 2]) -> Layout {
        Layout {
            start: if moving > waiting { self.half(forces) } else { 0 },
            first_men: forces.map(|force| self.ranks_of_men(force).start),
            waiting_men: self.ranks_of_men(waiting).len(),
            columns: self.king_sets(waiting),
            cell: self.king_sets(moving) * self.king_sets(waiting),
        }
    }
}

impl Layout {
    /// The entries with the men of these places: a row for each set of the mover's kings.
    #[inline(always)]
    pub fn cell(&self, [moving, waiting]: [Place; 2]) -> Range<usize> {
        let (row, column) = (moving.men - self.first_men[0], waiting.men - self.first_men[1]);
        let start = self.start + (row as usize * self.waiting_men + column as usize) * self.cell;
        start..start + self.cell
    }

    #[inline(always)]
    pub fn entry(&self, places @ [moving, waiting]: [Place; 2]) -> usize {
        self.cell(places).start + moving.kings as usize * self.columns + waiting.kings as usize
    }
}

/// A set's rank, and its size.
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
fn sets(squares: &[u64], size: u8) -> Vec<u64> {
    (0..size).fold(vec![0], |smaller, _| {
        let below = |highest: u64| smaller.iter().take_while(move |&&set| set < highest);
        squares.iter().flat_map(|&highest| below(highest).map(move |set| set | highest)).collect()
    })
}
