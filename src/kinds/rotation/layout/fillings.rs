//! The ways of choosing a tile for each group of a `goal same`.

use super::moves::Cells;
use crate::text::sorting::SharedSort;

/// A backtracking search that yields a tile for each group, in every way that the board has enough tiles for. It can run
/// into very many dead ends, so it yields `None` at each of them, which gives the caller a chance to stop.
pub(crate) struct Fillings {
    /// For each group, how many of its cells lie in each region.
    needs: Vec<Vec<(usize, u8)>>,
    /// For each tile and region, how many copies of the tile no group has taken yet.
    spare: Vec<Cells>,
    chosen: Cells,
    /// The tile to try for the next group.
    next: usize,
}

impl Fillings {
    /// The `regions` partition the board, and a tile can be used only within the region where it stands.
    pub(crate) fn new(groups: &[Vec<u8>], board: &[u8], regions: &[Vec<u8>]) -> Self {
        let tiles = board.iter().max().map_or(0, |&last| usize::from(last) + 1);
        let (mut spare, mut region_of) = (vec![Cells::from_elem(0, regions.len()); tiles], [0; 256]);
        for (region, cells) in regions.iter().enumerate() {
            for &cell in cells {
                spare[usize::from(board[usize::from(cell)])][region] += 1;
                region_of[usize::from(cell)] = region as u8;
            }
        }
        let need = |group: &Vec<u8>| {
            let mut regions: Cells = group.iter().map(|&cell| region_of[usize::from(cell)]).collect();
            regions.sort_ascending();
            regions.chunk_by(|a, b| a == b).map(|same| (usize::from(same[0]), same.len() as u8)).collect()
        };
        Self { needs: groups.iter().map(need).collect(), spare, chosen: Cells::new(), next: 0 }
    }

    fn take_back(&mut self) -> Option<()> {
        let tile = usize::from(self.chosen.pop()?);
        self.needs[self.chosen.len()].iter().for_each(|&(region, need)| self.spare[tile][region] += need);
        self.next = tile + 1;
        Some(())
    }
}

impl Iterator for Fillings {
    type Item = Option<Cells>;

    fn next(&mut self) -> Option<Option<Cells>> {
        while let Some(needs) = self.needs.get(self.chosen.len()) {
            let suffices =
                |&tile: &usize| needs.iter().all(|&(region, need)| self.spare[tile][region] >= need);
            let Some(tile) = (self.next..self.spare.len()).find(suffices) else {
                return self.take_back().map(|()| None);
            };
            needs.iter().for_each(|&(region, need)| self.spare[tile][region] -= need);
            self.chosen.push(tile as u8);
            self.next = 0;
        }
        let filling = self.chosen.clone();
        self.take_back().map(|()| Some(filling))
    }
}
