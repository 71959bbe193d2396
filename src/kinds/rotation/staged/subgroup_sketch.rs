//! A cheap approximation to the subgroup that some words generate, which serves to discard redundant
//! generators.
//!
//! It records the subgroup's orbits on ordered pairs of cells, and the parities of the words. A word that it
//! rejects may in fact enlarge the subgroup.

use foldhash::HashSet;

use crate::kinds::rotation::layout::moves::{Moves, is_odd};

/// On how many of the layout's orbits of cells a word's parity is tracked, one in each bit of a byte.
const MAX_ORBITS: usize = 8;

pub(super) struct SubgroupSketch<'a> {
    moves: &'a Moves,
    /// A union-find forest over ordered pairs of cells.
    parents: Vec<u16>,
    /// The parities of the words so far, each with a bit for each orbit on which the word is odd.
    parities: HashSet<u8>,
    /// Each cell `c` that a word moves is tested in the pairs `(c, c)` and `(c, c + gap)`, modulo the number of cells.
    /// The gap grows by one with each word, so that different pairs are tested.
    gap: usize,
}

impl<'a> SubgroupSketch<'a> {
    pub(super) fn new(moves: &'a Moves) -> Self {
        let parents = (0..moves.cell_count.pow(2) as u16).collect();
        Self { moves, parents, parities: HashSet::default(), gap: 0 }
    }

    /// Adds a word if it has new parities or joins two orbits of pairs, and returns whether it did. Only two
    /// pairs are tested for each cell that the word moves.
    pub(super) fn add(&mut self, word: &[u8]) -> bool {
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

    /// Unites a pair of cells with its image under `word`, and returns whether they were in different sets.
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
