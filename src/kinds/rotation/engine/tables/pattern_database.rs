//! A pattern database: for every placement of a few tiles, the moves needed to bring just those tiles home.
//!
//! A *place* is a cell's index within its orbit.

use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::Relaxed;

use rayon::prelude::*;
use smallvec::SmallVec;

use crate::kinds::rotation::layout::moves::{Cells, Moves, inverse};
use crate::runtime::{Budget, Pages, Stop};

/// Entries hold a distance plus one, so that fresh memory means "unseen".
const UNSEEN: u8 = 0;
/// The greatest value of an entry.
const DEEPEST: u8 = u8::MAX;
/// How many entries a thread scans at a time.
const CHUNK: usize = 1 << 13;

/// Some or all of the tiles of one class in one orbit. A database's pattern is a list of these.
#[derive(Clone)]
pub(super) struct Part {
    pub orbit: usize,
    /// Where the class's tiles begin in the `places` that [`PatternDatabase::estimate`] takes.
    pub first_place: usize,
    /// How many of the class's tiles are in the pattern.
    pub tiles: usize,
    /// For each cell of the orbit, whether the goal wants this class there, and whether it accepts any class
    /// there.
    pub cells: Vec<(bool, bool)>,
    /// How many tiles of the class end on cells that accept any class.
    pub spare: usize,
}

impl Part {
    pub(crate) fn placements(&self) -> f64 {
        (0..self.tiles)
            .map(|taken| (self.cells.len() - taken) as f64 / (taken + 1) as f64)
            .product::<f64>()
            .round()
    }
}

/// Numbers a part's placements by the combinatorial number system: places p1 < p2 < … have the rank C(p1, 1)
/// + C(p2, 2) + ….
struct Ranking {
    part: Part,
    placements: usize,
    /// What this part's rank is multiplied by in an entry's index.
    stride: usize,
    /// `choose[k][n]` is n choose k + 1.
    choose: Vec<Vec<usize>>,
}

impl Ranking {
    fn new(part: Part, stride: usize) -> Self {
        let mut choose: Vec<Vec<usize>> = vec![(0..part.cells.len()).collect()];
        for taken in 1..part.tiles {
            let sums = choose[taken - 1]
                .iter()
                .scan(0usize, |sum, &ways| Some(std::mem::replace(sum, sum.saturating_add(ways))));
            choose.push(sums.collect());
        }
        Self { placements: part.placements() as usize, part, stride, choose }
    }

    #[inline]
    fn rank(&self, rising: &[u8]) -> usize {
        debug_assert!(rising[..self.part.tiles].is_sorted_by(|a, b| a < b));
        rising.iter().zip(&self.choose).map(|(&place, choose)| choose[usize::from(place)]).sum()
    }

    fn unrank(&self, mut rank: usize) -> Cells {
        let mut places: Cells = smallvec::smallvec![0; self.part.tiles];
        for (taken, choose) in self.choose.iter().enumerate().rev() {
            let place = if taken == 0 { rank } else { choose.partition_point(|&ways| ways <= rank) - 1 };
            rank -= choose[place];
            places[taken] = place as u8;
        }
        places
    }

    /// Whether the placement with this rank occurs on some board that meets the goal.
    fn is_home(&self, rank: usize) -> bool {
        let cells = self.unrank(rank).into_iter().map(|place| self.part.cells[usize::from(place)]);
        let strays =
            cells.filter(|&(wanted, _)| !wanted).try_fold(0, |strays, (_, free)| free.then_some(strays + 1));
        strays.is_some_and(|strays| strays <= self.part.spare)
    }
}

pub(super) struct PatternDatabase {
    /// An entry's index has each part's rank as one digit, in mixed radix.
    rankings: Vec<Ranking>,
    distances: Pages,
    /// How many entries there are at each distance.
    pub histogram: Vec<f64>,
    /// The bound for an unseen entry: `usize::MAX` if the breadth-first search ran out of entries, and
    /// otherwise the first distance that is too great to store.
    beyond: usize,
}

impl PatternDatabase {
    pub(super) fn new(parts: &[Part], moves: &Moves, budget: Budget) -> Result<Self, Stop> {
        let (mut rankings, mut entries) = (Vec::new(), 1);
        for part in parts {
            rankings.push(Ranking::new(part.clone(), entries));
            entries *= part.placements() as usize;
        }
        let mut distances = Pages::new(entries, budget.memory())?;
        let table = &distances.view_mut::<AtomicU8>()[..entries];
        let mut histogram = vec![mark_homes(&rankings, table, budget)? as f64];
        let backward: Vec<Vec<Cells>> =
            rankings.iter().map(|ranking| within_orbit(moves, ranking.part.orbit)).collect();
        let mut beyond = usize::from(DEEPEST);
        for mark in 1..DEEPEST {
            let expand = |(chunk, marks): (usize, &[AtomicU8])| {
                budget.check()?;
                let frontier = (chunk * CHUNK..).zip(marks).filter(|(_, seen)| seen.load(Relaxed) == mark);
                let mut earlier = vec![0; moves.len()];
                let mut added = 0u32;
                for (index, _) in frontier {
                    predecessors(index, &rankings, &backward, &mut earlier);
                    for entry in earlier
                        .iter()
                        .map(|&index| &table[index])
                        .filter(|entry| entry.load(Relaxed) == UNSEEN)
                    {
                        entry.store(mark + 1, Relaxed);
                        added += 1;
                    }
                }
                Ok(added)
            };
            // Two threads may both count one entry. That does no harm: the histogram only guides where to probe.
            match table.par_chunks(CHUNK).enumerate().map(expand).try_reduce(|| 0, |a, b| Ok(a + b))? {
                0 => {
                    beyond = usize::MAX;
                    break;
                }
                added => histogram.push(f64::from(added)),
            }
        }
        Ok(Self { rankings, distances, histogram, beyond })
    }

    pub(super) fn bytes(&self) -> usize {
        self.distances.bytes()
    }

    /// A lower bound on the distance, or `usize::MAX` if the goal cannot be reached. `places` holds each
    /// tile's place in its orbit, sorted by orbit, class and place.
    #[inline]
    pub(super) fn estimate(&self, places: &[u8]) -> usize {
        let index = |ranking: &Ranking| ranking.rank(&places[ranking.part.first_place..]) * ranking.stride;
        match self.distances.view::<u8>()[self.rankings.iter().map(index).sum::<usize>()] {
            UNSEEN => self.beyond,
            mark => usize::from(mark - 1),
        }
    }
}

/// Marks the goal entries with distance 0, and returns how many there are.
fn mark_homes(rankings: &[Ranking], table: &[AtomicU8], budget: Budget) -> Result<usize, Stop> {
    // An entry is a goal if every part is home. The entries for the parts so far fill the first `stride`; they
    // are copied to each rank of the next part that is home. Rank 0 is their own place, so it comes last.
    table[0].store(1, Relaxed);
    for ranking in rankings {
        for rank in (0..ranking.placements).rev() {
            let home = ranking.is_home(rank);
            for index in (0..ranking.stride).filter(|_| home || rank == 0) {
                let mark = if home { table[index].load(Relaxed) } else { UNSEEN };
                table[rank * ranking.stride + index].store(mark, Relaxed);
            }
            if home || rank % 1024 == 0 {
                budget.check()?;
            }
        }
    }
    Ok(table.iter().filter(|mark| mark.load(Relaxed) != UNSEEN).count())
}

/// The inverse of each move, as a permutation of the places of one orbit.
fn within_orbit(moves: &Moves, orbit: usize) -> Vec<Cells> {
    let cells = &moves.orbits[orbit];
    let place = |cell: u8| cells.partition_point(|&other| other < cell) as u8;
    let local = |sends: &Cells| cells.iter().map(|&cell| place(sends[usize::from(cell)])).collect::<Cells>();
    moves.sends.iter().map(|sends| inverse(&local(sends))).collect()
}

/// Writes to `earlier`, for each move, the index of the entry from which that move leads to `index`.
fn predecessors(index: usize, rankings: &[Ranking], backward: &[Vec<Cells>], earlier: &mut [usize]) {
    earlier.fill(0);
    for (ranking, backward) in rankings.iter().zip(backward) {
        let rank = index / ranking.stride % ranking.placements;
        if ranking.part.tiles == 1 {
            earlier
                .iter_mut()
                .zip(backward)
                .for_each(|(index, back)| *index += usize::from(back[rank]) * ranking.stride);
            continue;
        }
        let places = ranking.unrank(rank);
        for (index, back) in earlier.iter_mut().zip(backward) {
            let mut moved: SmallVec<[u8; 32]> =
                places.iter().map(|&place| back[usize::from(place)]).collect();
            moved.sort_unstable();
            *index += ranking.rank(&moved) * ranking.stride;
        }
    }
}
