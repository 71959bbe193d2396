//! Boards of one depth of the tree, stored contiguously, so that each step is a tight loop over all of them
//! and their cache misses overlap.

use super::Tree;
use super::automaton::{EDGES_AT_ONCE, Edge, History, MoveAutomaton};
use super::shuffles::width;
use crate::search::hashing::fold;

/// A batch takes the children of no more parents once it has this many boards, so that it stays in the CPU's
/// cache.
const FULL_LEN: usize = 512;

pub(crate) struct BoardBatch {
    cell_count: usize,
    /// The number of boards. The vectors below may be longer, since they are reused and never shrink.
    len: usize,
    /// For each board, the edge that led to it.
    edges: Vec<Edge>,
    boards: Vec<u8>,
    keys: Vec<u64>,
}

impl BoardBatch {
    pub(crate) fn new(cell_count: usize) -> Self {
        Self { cell_count, len: 0, edges: Vec::new(), boards: Vec::new(), keys: Vec::new() }
    }

    /// The greatest number of parents whose children are sure to fit in one batch.
    pub(crate) fn most_parents(move_count: usize) -> usize {
        FULL_LEN.div_ceil(move_count)
    }

    pub(crate) fn len(&self) -> usize {
        self.len
    }

    pub(crate) fn is_full(&self) -> bool {
        self.len >= FULL_LEN
    }

    pub(crate) fn clear(&mut self) {
        self.len = 0;
    }

    #[inline]
    pub(crate) fn board(&self, index: usize) -> &[u8] {
        &self.boards[index * width(self.cell_count)..][..self.cell_count]
    }

    #[inline]
    pub(crate) fn edge(&self, index: usize) -> Edge {
        self.edges[index]
    }

    pub(crate) fn push(&mut self, board: &[u8], history: History) {
        let (index, width) = (self.len, width(self.cell_count));
        self.len += 1;
        make_room(&mut self.edges, self.len);
        make_room(&mut self.boards, self.len * width);
        self.edges[index] = Edge::new(0, history);
        self.boards[index * width..][..board.len()].copy_from_slice(board);
    }

    /// Replaces this batch with the children of as many `parents` as fit, from the index `first` on. Returns
    /// the index of the first parent that did not fit.
    pub(crate) fn expand(&mut self, tree: &Tree, parents: &BoardBatch, first: usize) -> usize {
        let automaton: &MoveAutomaton = &tree.automaton;
        let most = ((parents.len - first) * automaton.move_count).min(FULL_LEN + automaton.move_count);
        make_room(&mut self.edges, most + EDGES_AT_ONCE);
        let (edges, mut parent, mut len) = (&mut self.edges[..], first, 0);
        while parent < parents.len && len < FULL_LEN {
            len += automaton.write_edges(parents.edges[parent].history(), parent, &mut edges[len..]);
            parent += 1;
        }
        self.len = len;
        make_room(&mut self.boards, len * width(self.cell_count));
        tree.shuffles.follow(&self.edges[..len], &parents.boards, &mut self.boards);
        parent
    }

    /// Keeps the boards at the indices for which `is_kept` holds.
    #[inline]
    pub(crate) fn retain(&mut self, mut is_kept: impl FnMut(&Self, usize) -> bool) {
        let mut kept = 0;
        for index in 0..self.len {
            if is_kept(self, index) {
                self.move_down(index, kept);
                kept += 1;
            }
        }
        self.len = kept;
    }

    /// Hashes each board, and stores and returns the keys that `key` computes from the hashes.
    #[inline]
    pub(crate) fn key_each(&mut self, key: impl Fn(u64) -> u64) -> &[u64] {
        make_room(&mut self.keys, self.len);
        let keys = &mut self.keys[..self.len];
        match width(self.cell_count) {
            16 => key_all::<16>(&self.boards, keys, key),
            32 => key_all::<32>(&self.boards, keys, key),
            64 => key_all::<64>(&self.boards, keys, key),
            128 => key_all::<128>(&self.boards, keys, key),
            _ => key_all::<256>(&self.boards, keys, key),
        }
        keys
    }

    /// Keeps the boards whose keys, from [`Self::key_each`], pass `is_kept`. It is fastest when few do.
    #[inline]
    pub(crate) fn retain_by_key(&mut self, is_kept: impl Fn(u64) -> bool) {
        let (mut index, mut kept) = (0, 0);
        while let Some(skipped) = self.keys[index..self.len].iter().position(|&key| is_kept(key)) {
            self.move_down(index + skipped, kept);
            (index, kept) = (index + skipped + 1, kept + 1);
        }
        self.len = kept;
    }

    #[inline]
    fn move_down(&mut self, from: usize, to: usize) {
        let width = width(self.cell_count);
        self.edges[to] = self.edges[from];
        self.boards.copy_within(from * width..(from + 1) * width, to * width);
    }
}

#[inline]
fn make_room<T: Clone + Default>(items: &mut Vec<T>, len: usize) {
    if items.len() < len {
        items.resize(len, T::default());
    }
}

#[inline(always)]
fn key_all<const WIDTH: usize>(boards: &[u8], keys: &mut [u64], key: impl Fn(u64) -> u64) {
    for (own, board) in keys.iter_mut().zip(boards.as_chunks::<WIDTH>().0) {
        // Each pair of words is multiplied independently, so that no multiplication waits for another.
        let (words, mut mixed, mut salt) = (board.as_chunks::<8>().0, 0, 0x243F_6A88_85A3_08D3u64);
        for pair in 0..WIDTH / 16 {
            let [low, high] = [words[2 * pair], words[2 * pair + 1]].map(u64::from_le_bytes);
            mixed ^= fold(low ^ salt, high ^ salt.rotate_left(29));
            salt = salt.wrapping_mul(0x9E37_79B9_7F4A_7C15);
        }
        *own = key(fold(mixed, 0xD6E8_FEB8_6659_FD93));
    }
}
