//! A cheap stand-in for the group that some words generate: where they can take two tiles at once, and their parities.

use foldhash::HashSet;

use crate::kinds::rotation::layout::moves::{Moves, is_odd};

/// Their parities make up to 2 to this power combinations.
const MAX_ORBITS: usize = 8;

pub struct Span<'a> {
    moves: &'a Moves,
    /// A union-find forest over pairs of cells.
    parents: Vec<u16>,
    /// For each word, a bit for each orbit on which it is odd.
    parities: HashSet<u8>,
    /// How far apart the cells are in the pairs that the next word is tested on.
    gap: usize,
}

impl<'a> Span<'a> {
    pub fn new(moves: &'a Moves) -> Self {
        let parents = (0..moves.cell_count.pow(2) as u16).collect();
        Self { moves, parents, parities: HashSet::default(), gap: 0 }
    }

    /// Whether the word is seen to do anything new. Of the pairs, only two for each cell are looked at.
    pub fn add(&mut self, word: &[u8]) -> bool {
        let count = word.len();
        self.gap = (self.gap + 1) % count;
        let orbits = self.moves.orbits.iter().filter(|orbit| orbit.len() > 1).take(MAX_ORBITS);
        let parities = orbits.fold(0, |bits, orbit| bits << 1 | u8::from(is_odd(word, orbit)));
        let mut moved =
            (0..count).zip((self.gap..count).chain(0..)).filter(|&(cell, _)| usize::from(word[cell]) != cell);
        let is_new = self.parities.insert(parities)
            || moved.any(|(cell, other)| self.join(word, cell, cell) || self.join(word, cell, other));
        if is_new {
            (0..count * count).for_each(|pair| _ = self.join(word, pair / count, pair % count));
        }
        is_new
    }

    /// Whether a pair and its image were apart until now.
    fn join(&mut self, word: &[u8], first: usize, second: usize) -> bool {
        let [own, image] = [(first, second), (word[first].into(), word[second].into())]
            .map(|(first, second)| self.root(first * word.len() + second));
        self.parents[own.max(image)] = own.min(image) as u16;
        own != image
    }

    fn root(&mut self, mut pair: usize) -> usize {
        while usize::from(self.parents[pair]) != pair {
            self.parents[pair] = self.parents[usize::from(self.parents[pair])];
            pair = self.parents[pair].into();
        }
        pair
    }
}
