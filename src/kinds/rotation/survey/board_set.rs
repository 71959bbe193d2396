//! A set of byte strings of one length, usually boards, numbered in the order of their first insertion.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use hashbrown::HashTable;

use crate::runtime::{Budget, Meter, Stop};

/// How many boards are stored in each allocation. Growing adds an allocation, and so copies no boards.
const CHUNK: usize = 1024;

pub(super) struct BoardSet<'a> {
    width: usize,
    chunks: Vec<Vec<u8>>,
    /// Each board's number and hash, so that neither growing nor a miss has to read boards.
    numbers: HashTable<(u32, u32)>,
    limit: usize,
    meter: Meter<'a>,
}

impl<'a> BoardSet<'a> {
    /// Inserting more than `limit` boards fails with [`Stop::Memory`].
    pub(super) fn new(width: usize, limit: usize, budget: Budget<'a>) -> Self {
        let limit = limit.min(u32::MAX as usize);
        Self { width, chunks: Vec::new(), numbers: HashTable::new(), limit, meter: Meter::new(budget) }
    }

    pub(super) fn len(&self) -> usize {
        self.numbers.len()
    }

    pub(super) fn get(&self, number: usize) -> &[u8] {
        &self.chunks[number / CHUNK][number % CHUNK * self.width..][..self.width]
    }

    pub(super) fn number(&self, board: &[u8]) -> Option<usize> {
        self.find(board, hash(board))
    }

    /// Returns the board's number, and whether the board is new.
    pub(super) fn insert(&mut self, board: &[u8]) -> Result<(usize, bool), Stop> {
        self.meter.tick()?;
        let (hash, number) = (hash(board), self.len());
        if let Some(known) = self.find(board, hash) {
            return Ok((known, false));
        }
        if number == self.limit {
            return Err(Stop::Memory);
        }
        self.meter.spend_entry(size_of::<(u32, u32)>())?;
        if number.is_multiple_of(CHUNK) {
            self.meter.spend(CHUNK * self.width)?;
            self.chunks.push(Vec::with_capacity(CHUNK * self.width));
        }
        self.chunks[number / CHUNK].extend_from_slice(board);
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

/// Spreads a hash over 64 bits, since the table uses both its lowest and its highest bits.
fn widened(hash: u32) -> u64 {
    u64::from(hash).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}
