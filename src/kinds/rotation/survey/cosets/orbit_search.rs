//! Breadth-first search backward from the goal boards of one orbit, with a bit for each board.

use rayon::prelude::*;

use super::coset_table::CosetTable;
use super::renumberings::MAX_BLOCK;
use crate::kinds::rotation::survey::layers::Boards;
use crate::runtime::{Budget, Lease, Pages, Stop};
use crate::search::{ones, size};

pub(super) struct OrbitSearch<'a> {
    pub table: CosetTable<'a>,
    /// The block and number of each goal board.
    goals: Vec<(usize, usize)>,
    /// The cost of `layer`. It never passes the last layer that has boards.
    pub cost: usize,
    is_exhausted: bool,
    /// For each block, a bit for each board that is in no layer yet.
    unseen: Pages,
    layer: Layer,
    next: Layer,
    /// The number of words in a bit set over one block.
    words: usize,
    budget: Budget<'a>,
}

struct Layer {
    /// For each block, the bit set of its boards in this layer and then, if they are wanted, the bit set of
    /// those with a unique solution.
    bits: Pages,
    /// The number of words that `bits` has for each block.
    stride: usize,
    /// How many boards each block has in this layer.
    sizes: Vec<u16>,
    _memory_for_sizes: Lease,
}

impl Layer {
    fn new(blocks: usize, stride: usize, budget: Budget) -> Result<Self, Stop> {
        let lease = Lease::new(budget.memory(), blocks * size_of::<u16>())?;
        let bits = Pages::new(blocks * stride * size_of::<u64>(), budget.memory())?;
        Ok(Self { bits, stride, sizes: vec![0; blocks], _memory_for_sizes: lease })
    }

    fn block(&self, block: usize) -> &[u64] {
        &self.bits.view()[block * self.stride..][..self.stride]
    }
}

impl<'a> OrbitSearch<'a> {
    pub(super) fn new(
        table: CosetTable<'a>,
        goals: Vec<(usize, usize)>,
        wanted: Boards,
        budget: Budget<'a>,
    ) -> Result<Self, Stop> {
        let (blocks, words) = (table.block_count(), table.block_size().div_ceil(64));
        let layer = || Layer::new(blocks, if wanted == Boards::Unique { 2 * words } else { words }, budget);
        let (layer, next) = (layer()?, layer()?);
        let unseen = Pages::new(blocks * words * size_of::<u64>(), budget.memory())?;
        let mut search =
            Self { table, goals, cost: 0, is_exhausted: false, unseen, layer, next, words, budget };
        search.start();
        Ok(search)
    }

    fn start(&mut self) {
        let (unseen, bits) = (self.unseen.view_mut::<u64>(), self.layer.bits.view_mut::<u64>());
        for block in unseen.chunks_exact_mut(self.words) {
            block.fill(u64::MAX);
            block[self.words - 1] >>= 64 * self.words - self.table.block_size();
        }
        bits.fill(0);
        self.layer.sizes.fill(0);
        for &(block, number) in &self.goals {
            let (word, bit) = (number / 64, 1 << (number % 64));
            unseen[block * self.words + word] &= !bit;
            let sets = bits[block * self.layer.stride..][..self.layer.stride].chunks_mut(self.words);
            sets.for_each(|set| set[word] |= bit);
            self.layer.sizes[block] += 1;
        }
        (self.cost, self.is_exhausted) = (0, false);
    }

    /// Goes to the layer of this cost, or to the last layer if no board has that cost.
    pub(super) fn seek(&mut self, cost: usize) -> Result<(), Stop> {
        if cost < self.cost {
            self.start();
        }
        while self.cost < cost && !self.is_exhausted {
            self.advance()?;
        }
        Ok(())
    }

    /// The bit set of a block's boards in the current layer.
    pub(super) fn set(&self, block: usize, boards: Boards) -> &[u64] {
        let (all, unique) = self.layer.block(block).split_at(self.words);
        if boards == Boards::All { all } else { unique }
    }

    fn advance(&mut self) -> Result<(), Stop> {
        let Self { table, layer, next, budget, .. } = self;
        let step = Step { table, layer };
        let blocks = next
            .bits
            .view_mut()
            .par_chunks_mut(layer.stride)
            .zip(self.unseen.view_mut().par_chunks_mut(self.words));
        blocks.zip(&mut next.sizes).enumerate().try_for_each(|(block, ((sets, unseen), size))| {
            *size = step.fill(block, sets, unseen) as u16;
            if block.is_multiple_of(256) { budget.check() } else { Ok(()) }
        })?;
        self.is_exhausted = next.sizes.iter().all(|&size| size == 0);
        if !self.is_exhausted {
            std::mem::swap(layer, next);
            self.cost += 1;
        }
        Ok(())
    }
}

/// Computes the layer after `layer`. Each of its blocks reads only `layer` and writes only itself, so threads
/// need no locks.
struct Step<'a> {
    table: &'a CosetTable<'a>,
    layer: &'a Layer,
}

impl Step<'_> {
    /// Writes one block of the next layer to `sets`, removes its boards from `unseen`, and returns how many
    /// they are.
    fn fill(&self, block: usize, sets: &mut [u64], unseen: &mut [u64]) -> usize {
        let words = unseen.len();
        sets.fill(0);
        let (reached, unique) = sets.split_at_mut(words);
        let mut scratch = [[0; MAX_BLOCK / 64]; 2];
        let [open, hits] = scratch.each_mut().map(|set| &mut set[..words]);
        // A board is open while another move could still reach it, or show that its solution is not unique.
        open.copy_from_slice(unseen);
        let mut open_count = size(open);
        for &edge in self.table.edges(block) {
            let nearer_count = usize::from(self.layer.sizes[edge.block as usize]);
            if open_count == 0 || nearer_count == 0 {
                continue;
            }
            let (nearer, nearer_unique) = self.layer.block(edge.block as usize).split_at(words);
            let forward = self.table.renumberings.forward(edge.renumbering);
            // Loop over whichever side has fewer boards.
            if nearer_count < open_count {
                hits.fill(0);
                let backward = self.table.renumberings.backward(edge.renumbering);
                for (word, &bits) in nearer.iter().enumerate() {
                    for number in ones(bits).map(|bit| usize::from(backward[64 * word + bit])) {
                        hits[number / 64] |= 1 << (number % 64);
                    }
                }
            } else {
                (0..words)
                    .for_each(|word| hits[word] = leading_into(nearer, open[word], &forward[64 * word..]));
            }
            for word in 0..words {
                let hit = hits[word] & open[word];
                let mut settled = hit;
                if let Some(unique) = unique.get_mut(word) {
                    let first_hit = leading_into(nearer_unique, hit & !reached[word], &forward[64 * word..]);
                    *unique = *unique & !hit | first_hit;
                    settled &= !first_hit;
                }
                reached[word] |= hit;
                open[word] &= !settled;
                open_count -= settled.count_ones() as usize;
            }
        }
        unseen.iter_mut().zip(&*reached).for_each(|(unseen, reached)| *unseen &= !reached);
        size(reached)
    }
}

/// Given one word of a bit set, keeps the `boards` whose `images` are in `set`.
#[inline]
fn leading_into(set: &[u64], boards: u64, images: &[u16]) -> u64 {
    ones(boards).fold(0, |found, bit| {
        let image = usize::from(images[bit]);
        found | (set[image / 64] >> (image % 64) & 1) << bit
    })
}
