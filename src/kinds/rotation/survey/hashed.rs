//! Breadth-first search backward from the goal, which keeps every board in a hash table. It works on any
//! space, until memory runs out.

use std::ops::Range;

use super::board_set::BoardSet;
use super::layers::{Boards, CostLayers, Numbering};
use super::space::Space;
use crate::kinds::rotation::layout::moves::{Cells, inverse, permuted};
use crate::runtime::{Budget, Meter, Stop};

pub(super) struct Hashed<'a> {
    space: &'a Space<'a>,
    boards: BoardSet<'a>,
    /// For each board, whether it has exactly one shortest solution.
    is_unique: Vec<bool>,
    /// The numbers of each finished layer's boards. Only the last may be empty.
    layers: Vec<Range<usize>>,
    /// The cost of the current layer.
    cost: usize,
    /// What interrupted the building of the next layer, which cannot be resumed.
    stop: Option<Stop>,
    meter: Meter<'a>,
}

impl<'a> Hashed<'a> {
    pub(super) fn new(space: &'a Space, limit: usize, budget: Budget<'a>) -> Self {
        let (boards, meter) = (BoardSet::new(space.cell_count(), limit, budget), Meter::new(budget));
        Self { space, boards, is_unique: Vec::new(), layers: Vec::new(), cost: 0, stop: None, meter }
    }

    fn grow(&mut self) -> Result<(), Stop> {
        let Self { space, boards, is_unique, meter, .. } = self;
        let start = boards.len();
        let Some(last) = self.layers.last().cloned() else {
            space.each_goal_board(meter, |board| boards.insert(board).map(drop))?;
            meter.spend(2 * boards.len())?;
            is_unique.resize(boards.len(), true);
            self.layers.push(0..boards.len());
            return Ok(());
        };
        let backward: Vec<Cells> = space.moves.sends.iter().map(|sends| inverse(sends)).collect();
        for nearer in last {
            for sends in &backward {
                let (farther, is_new) = boards.insert(&permuted(sends, boards.get(nearer)))?;
                if is_new {
                    meter.spend(2)?;
                    is_unique.push(is_unique[nearer]);
                } else if farther >= start {
                    is_unique[farther] = false;
                }
            }
        }
        self.layers.push(start..boards.len());
        Ok(())
    }

    fn has(&self, number: usize, boards: Boards) -> bool {
        boards == Boards::All || self.is_unique[number]
    }
}

impl CostLayers for Hashed<'_> {
    fn seek(&mut self, cost: usize) -> Result<bool, Stop> {
        while self.layers.len() <= cost && !self.layers.last().is_some_and(Range::is_empty) {
            let stop = self.stop;
            self.stop = stop.or_else(|| self.grow().err());
            self.stop.map_or(Ok(()), Err)?;
        }
        self.cost = cost;
        Ok(self.layers.get(cost).is_some_and(|layer| !layer.is_empty()))
    }

    fn count(&self, boards: Boards) -> Result<u64, Stop> {
        Ok(self.layers[self.cost].clone().filter(|&number| self.has(number, boards)).count() as u64)
    }

    fn numbering(&self, boards: Boards) -> Result<Numbering<'_>, Stop> {
        let layer = &self.layers[self.cost];
        let board = move |place: u64| {
            let number = layer.start + place as usize;
            self.has(number, boards).then(|| self.boards.get(number).into())
        };
        Ok(Numbering { length: layer.len() as u64, board: Box::new(board) })
    }
}
