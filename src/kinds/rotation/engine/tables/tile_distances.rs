//! A lower bound like the Manhattan distance: the sum of each tile's distance from a goal cell, divided by
//! the most that one move can reduce that sum.

use std::ops::Range;

use super::probing::worthwhile_depths;
use crate::kinds::rotation::engine::tree::MoveAutomaton;
use crate::kinds::rotation::layout::moves::{Cells, Moves, inverse};
use crate::kinds::rotation::target::{ANY, Target};

/// Looking up this many cells is about the work of one node.
const CELLS_PER_NODE: usize = 8;

pub(super) struct TileDistances {
    /// For each cell and class, the fewest moves that take such a tile from there to a cell where it may stay.
    distances: Vec<[u8; 256]>,
    /// The most by which one move can reduce the sum.
    max_reduction: usize,
    /// The estimated relative frequency of each value of the bound among random boards.
    histogram: Vec<f64>,
    /// The numbers of remaining moves at which the bound is worth computing.
    pub probed: Range<usize>,
}

impl TileDistances {
    /// The work of building the table.
    pub(super) fn cost(moves: &Moves) -> f64 {
        (moves.cell_count * moves.cell_count * (moves.len() + 16)) as f64 / 2.0
    }

    pub(super) fn bytes(moves: &Moves) -> usize {
        moves.cell_count * 256
    }

    pub(super) fn new(moves: &Moves, target: &Target) -> Self {
        let backward: Vec<Cells> = moves.sends.iter().map(|sends| inverse(sends)).collect();
        let mut distances = vec![[0; 256]; moves.cell_count];
        let (mut reductions, mut mean, mut variance, mut greatest) = (vec![0; moves.len()], 0.0, 0.0, 0);
        for orbit in &moves.orbits {
            let cells = || orbit.iter().map(|&cell| usize::from(cell));
            let classes = 0..=cells().map(|cell| target.first[cell]).max().unwrap_or(0);
            for class in classes.clone() {
                let is_spare = cells().any(|cell| (target.wanted[cell], target.first[cell]) == (ANY, class));
                let may_stay =
                    |&cell: &usize| target.wanted[cell] == class || is_spare && target.wanted[cell] == ANY;
                for (cell, distance) in cell_distances(cells().filter(may_stay), &backward) {
                    distances[cell][usize::from(class)] = distance;
                }
            }
            for cell in cells() {
                let row = &distances[cell];
                for (reduction, sends) in reductions.iter_mut().zip(&moves.sends) {
                    let after = &distances[usize::from(sends[cell])];
                    *reduction += usize::from(
                        classes.clone().any(|class| after[usize::from(class)] < row[usize::from(class)]),
                    );
                }
                let of_each_tile = || cells().map(|other| row[usize::from(target.first[other])]);
                let moment = |power| {
                    of_each_tile().map(|distance| f64::from(distance).powi(power)).sum::<f64>()
                        / orbit.len() as f64
                };
                mean += moment(1);
                variance += moment(2) - moment(1).powi(2);
                greatest += usize::from(of_each_tile().max().unwrap_or(0));
            }
        }
        let max_reduction = reductions.into_iter().fold(1, usize::max);
        // The sum has many terms, so it is about normally distributed.
        let mut histogram = vec![0.0; greatest.div_ceil(max_reduction) + 1];
        for sum in 0..=greatest {
            histogram[sum.div_ceil(max_reduction)] +=
                (-(sum as f64 - mean).powi(2) / (2.0 * variance + 0.1)).exp();
        }
        Self { distances, max_reduction, histogram, probed: 0..0 }
    }

    pub(crate) fn probe_cost(&self) -> u64 {
        (self.distances.len() / CELLS_PER_NODE + 1) as u64
    }

    pub(crate) fn choose_probe_depths(&mut self, automaton: &MoveAutomaton, radius: usize) {
        self.probed = worthwhile_depths(&self.histogram, self.probe_cost(), automaton, radius);
    }

    #[inline]
    fn sum(&self, board: &[u8]) -> usize {
        self.distances.iter().zip(board).map(|(row, &class)| usize::from(row[usize::from(class)])).sum()
    }

    pub(super) fn estimate(&self, board: &[u8]) -> usize {
        self.sum(board).div_ceil(self.max_reduction)
    }

    /// Whether `board` may be within `left` moves of the goal.
    #[inline]
    pub(super) fn allows(&self, board: &[u8], left: usize) -> bool {
        let is_allowed = self.sum(board) <= left * self.max_reduction;
        #[cfg(test)]
        if !is_allowed {
            cov_mark::hit!(cut_off_by_the_tiles_distances);
        }
        is_allowed
    }
}

/// Breadth-first search over cells from `homes`. Returns each cell that is reached, with its distance.
fn cell_distances(homes: impl Iterator<Item = usize>, moves: &[Cells]) -> Vec<(usize, u8)> {
    let (mut reached, mut is_reached) = (Vec::from_iter(homes.map(|cell| (cell, 0))), [false; 256]);
    reached.iter().for_each(|&(cell, _)| is_reached[cell] = true);
    let mut done = 0;
    while let Some(&(cell, distance)) = reached.get(done) {
        for next in moves.iter().map(|sends| usize::from(sends[cell])) {
            if !std::mem::replace(&mut is_reached[next], true) {
                reached.push((next, distance + 1));
            }
        }
        done += 1;
    }
    reached
}
