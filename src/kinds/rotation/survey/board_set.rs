//! Numbers rows of bytes, all of one width, in the order in which they are first seen.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use hashbrown::HashTable;

use crate::runtime::{Budget, Meter, Stop};

/// Stored in pieces of so many, so that growing copies none.
const PIECE: usize = 1024;

pub struct BoardSet<'a> {
    width: usize,
    pieces: Vec<Vec<u8>>,
    /// Each board's number and hash, so that neither growing nor a miss has to read boards.
    numbers: HashTable<(u32, u32)>,
    limit: usize,
    meter: Meter<'a>,
}

impl<'a> BoardSet<'a> {
    /// Past `limit` boards it is out of memory.
    pub fn new(width: usize, limit: usize, budget: Budget<'a>) -> Self {
        let limit = limit.min(u32::MAX as usize);
        Self { width, pieces: Vec::new(), numbers: HashTable::new(), limit, meter: Meter::new(budget) }
    }

    pub fn len(&self) -> usize {
        self.numbers.len()
    }

    pub fn get(&self, number: usize) -> &[u8] {
        &self.pieces[number / PIECE][number % PIECE * self.width..][..self.width]
    }

    pub fn number(&self, board: &[u8]) -> Option<usize> {
        self.find(board, hash(board))
    }

    /// The board's number, and whether it is new.
    pub fn insert(&mut self, board: &[u8]) -> Result<(usize, bool), Stop> {
        self.meter.tick()?;
        let (hash, number) = (hash(board), self.len());
        if let Some(known) = self.find(board, hash) {
            return Ok((known, false));
        }
        if number == self.limit {
            return Err(Stop::Memory);
        }
        self.meter.spend_entry(size_of::<(u32, u32)>())?;
        if number.is_multiple_of(PIECE) {
            self.meter.spend(PIECE * self.width)?;
            self.pieces.push(Vec::with_capacity(PIECE * self.width));
        }
        self.pieces[number / PIECE].extend_from_slice(board);
        self.numbers.insert_unique(widened(hash), (number as u32, hash), |&(_, hash)| widened(hash));
        Ok((number, true))
    }

    fn find(&self, board: &[u8], hash: u32) -> Option<usize> {
        let is_it = |&(number, other): &(u32, u32)| other == hash && self.get(number as usize) == board;
        self.numbers.find(widened(hash), is_it).map(|&(number, _)| number as usize)
    }
}

fn hash(board: &[u8]) -> u32 {
    FixedState::default().hash_one(board) as u32
}

/// The table reads both ends of a hash.
fn widened(hash: u32) -> u64 {
    u64::from(hash).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}
