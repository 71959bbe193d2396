//! The index function of the outcome tables, which numbers the *placings* of one side: the ways to put its men and
//! kings on an empty board. Each side is seen as if it were White.
//!
//! Placings are ordered by stage, then by their men, and then by their kings. They are grouped in two ways:
//!
//! - A *strip* is [`WIDTH`] consecutive numbers, as many as one vector has bits.
//! - A *band* is a run of strips that holds all the placings of some sets of men, so that no step leads from one band
//!   to another of the same stage. The last numbers of a band are unused.

use std::ops::Range;

use super::index::{Index, MAX_SET, choose, sets, terms};
use super::pairing::Stage;
use crate::kinds::draughts::rules::{Geometry, Position, bits};
use crate::text::sorting::SharedSort;

/// How many numbers a strip has.
pub(super) const WIDTH: usize = 256;

/// Some pieces of one side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Placing {
    pub men: u64,
    pub kings: u64,
}

/// A strip of the placings of a given number of pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct StripId {
    pub pieces: u8,
    pub strip: u32,
}

/// Where one side's placing is: its strip, and its lane in that strip.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub id: StripId,
    pub lane: usize,
}

/// The numbering of all placings of a given number of pieces.
pub(super) struct Placings {
    geometry: &'static Geometry,
    pieces: u8,
    /// `king_terms[free][lower]` is what a king adds to the number of a placing if, below it, there are `lower` kings
    /// and `free` squares without a man.
    king_terms: [[u32; MAX_SET + 1]; 64],
    /// The number of the first placing that has a given set of men, indexed by the set's size and its rank.
    firsts: Vec<Vec<u32>>,
    /// Each set of men with the number of its first placing, in order of those numbers.
    men: Vec<(u32, u64)>,
    /// For each strip, its stage and the strips of its band.
    strips: Vec<(Stage, Range<u32>)>,
}

impl Placing {
    /// The pieces of the side to move, and those of the waiting side, in that order.
    #[inline(always)]
    pub(super) fn of(position: &Position, geometry: &Geometry) -> [Placing; 2] {
        let [own, enemy] = [position.own, position.enemy]
            .map(|pieces| Placing { men: pieces & !position.kings, kings: pieces & position.kings });
        if position.white_to_move { [own, enemy.turned(geometry)] } else { [own.turned(geometry), enemy] }
    }

    /// The same pieces as the other side sees them.
    #[inline(always)]
    pub(super) fn turned(self, geometry: &Geometry) -> Placing {
        Placing { men: geometry.turned(self.men), kings: geometry.turned(self.kings) }
    }

    #[inline(always)]
    pub(super) fn squares(self) -> u64 {
        self.men | self.kings
    }

    /// What a move changes in its side's placing: the piece on `from` before it, and the piece on `to` after it.
    #[inline(always)]
    pub(super) fn change(from: u64, was_king: bool, to: u64, is_king: bool) -> Placing {
        let kings = if was_king { from } else { 0 } ^ if is_king { to } else { 0 };
        Placing { men: from ^ to ^ kings, kings }
    }

    /// Adds the pieces of `change` that this placing lacks, and removes those that it has.
    #[inline(always)]
    pub(super) fn toggled(self, change: Placing) -> Placing {
        Placing { men: self.men ^ change.men, kings: self.kings ^ change.kings }
    }

    #[inline(always)]
    pub(super) fn stage(self, index: &Index) -> Stage {
        Stage::new(self.squares().count_ones() as u8, index.steps_to_crown(self.men))
    }
}

impl StripId {
    /// The strip's key in a cache.
    #[inline(always)]
    pub(super) fn key(self) -> u64 {
        u64::from(self.strip) << 8 | u64::from(self.pieces)
    }

    /// The key in a cache of the whole block in which this strip's side is to move against `waiting`.
    #[inline(always)]
    pub(super) fn key_with(self, waiting: StripId) -> u64 {
        self.key() << 32 | waiting.key()
    }

    /// The key of the same block as it is stored. It sets bit 7, which no count of pieces reaches.
    #[inline(always)]
    pub(super) fn stored_key_with(self, waiting: StripId) -> u64 {
        self.key_with(waiting) | 1 << 7
    }
}

impl Placings {
    pub(super) fn new(index: &Index, pieces: u8) -> Self {
        let geometry = index.geometry;
        let squares: Vec<u64> = bits(geometry.squares & !geometry.crowning_row(true)).collect();
        let by_size: Vec<Vec<u64>> = (0..=pieces).map(|size| sets(&squares, size)).collect();
        let stage = |men: u64| Stage::new(pieces, index.steps_to_crown(men));
        let mut all = by_size.concat();
        all.sort_on(|&men| (stage(men), men.count_ones(), men));
        let mut placings = Self {
            geometry,
            pieces,
            king_terms: std::array::from_fn(|free| terms(free as u32)),
            firsts: by_size.iter().map(|sets| vec![0; sets.len()]).collect(),
            men: Vec::new(),
            strips: Vec::new(),
        };
        let mut rest = &all[..];
        while let Some(&first) = rest.first() {
            let same_stage = rest.partition_point(|&men| stage(men) == stage(first));
            rest = &rest[placings.add_band(index, stage(first), &rest[..same_stage])..];
        }
        placings
    }

    /// Adds a band for the first of these sets of men, and for as many more as fit in its strips. Returns how many
    /// sets it took. An undivided stage is one band, because its men's steps stay in it.
    fn add_band(&mut self, index: &Index, stage: Stage, sets_of_men: &[u64]) -> usize {
        let (first_strip, before) = (self.strips.len() as u32, self.men.len());
        let mut next = first_strip * WIDTH as u32;
        for &men in sets_of_men {
            let end = next + self.king_sets(men);
            let needs_a_strip = end > next.next_multiple_of(WIDTH as u32);
            if needs_a_strip && self.men.len() > before && !stage.is_undivided() {
                break;
            }
            let (rank, size) = index.rank_of_men(men);
            self.firsts[usize::from(size)][rank as usize] = next;
            self.men.push((next, men));
            next = end;
        }
        let band = first_strip..next.div_ceil(WIDTH as u32);
        self.strips.resize(band.end as usize, (stage, band));
        self.men.len() - before
    }

    /// How many placings have these `men`.
    fn king_sets(&self, men: u64) -> u32 {
        let men = men.count_ones();
        choose(self.geometry.square_count() - men, u32::from(self.pieces) - men) as u32
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn number(&self, index: &Index, Placing { men, kings }: Placing) -> u32 {
        let (rank, size) = index.rank_of_men(men);
        let (mut number, free) = (self.firsts[usize::from(size)][rank as usize], self.geometry.squares ^ men);
        for (lower, king) in bits(kings).enumerate() {
            number += self.king_terms[(free & (king - 1)).count_ones() as usize % 64][lower & MAX_SET];
        }
        number
    }

    /// The placing that has this `number`, unless the number is unused.
    pub(super) fn placing(&self, number: u32) -> Option<Placing> {
        let (first, men) = self.men[self.men.partition_point(|&(first, _)| first <= number) - 1];
        let mut rank = Some(number - first).filter(|&rank| rank < self.king_sets(men))?;
        let mut placing = Placing { men, kings: 0 };
        for lower in (0..usize::from(self.pieces) - men.count_ones() as usize).rev() {
            let terms = &self.king_terms[..self.geometry.square_count() as usize];
            let free = terms.partition_point(|terms| terms[lower] <= rank) - 1;
            rank -= terms[free][lower];
            placing.kings |= bits(self.geometry.squares ^ men).nth(free)?;
        }
        Some(placing)
    }

    pub(super) fn stage(&self, strip: u32) -> Stage {
        self.strips[strip as usize].0
    }

    /// The strips of the band that `strip` belongs to.
    pub(super) fn band(&self, strip: u32) -> Range<u32> {
        self.strips[strip as usize].1.clone()
    }

    pub(super) fn strips(&self, stage: Stage) -> Range<u32> {
        let start = self.strips.partition_point(|strip| strip.0 < stage);
        start as u32..self.strips.partition_point(|strip| strip.0 <= stage) as u32
    }

    /// The bands of `stage`, of which the first is the largest.
    pub(super) fn bands(&self, stage: Stage) -> impl Iterator<Item = Range<u32>> {
        self.strips(stage).filter_map(|strip| Some(self.band(strip)).filter(|band| band.start == strip))
    }
}
