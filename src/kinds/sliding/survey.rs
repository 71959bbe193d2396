//! Counts all the boards that a puzzle's pieces can make, by their cost, in a breadth-first search from every goal. Like
//! pieces are not told apart, and cars keep to their lanes.

use std::sync::Arc;

use num_bigint::BigUint;
use smallvec::smallvec;

use super::frame::Squares;
use super::layers::Layers;
use super::packing::{Class, Key, Packing, toggle};
use super::puzzle::Sliding;
use crate::model::DynEq;
use crate::model::survey::{FARTHEST_EXAMINED, FARTHEST_SHOWN, Findings, Survey, SymmetriesFound};
use crate::runtime::{Budget, Meter, Stop};
use crate::text::sorting::SharedSort;

impl Survey for Sliding {
    fn space(&self) -> Box<dyn DynEq> {
        let lanes =
            Vec::from_iter((0..self.start.len()).map(|piece| self.rules.corners(&self.start, piece).next()));
        Box::new((self.rules.clone(), lanes))
    }

    fn survey(&self, counts_unique: bool, budget: Budget, show: fn(&Findings)) -> Findings {
        let mut findings = Findings {
            unique_by_cost: counts_unique.then(Vec::new),
            symmetries: Some(SymmetriesFound { count: self.symmetries().count(), names: Vec::new() }),
            ..Findings::default()
        };
        findings.stop = self.count_boards(&mut findings, budget, show).err();
        findings
    }
}

impl Sliding {
    fn count_boards(&self, findings: &mut Findings, budget: Budget, show: fn(&Findings)) -> Result<(), Stop> {
        let packing = &Packing::new(self);
        findings.arrangements = self.arrangements(packing, budget)?;
        let (mut layers, mut is_unique) = (Layers::new(packing, budget), Vec::new());
        self.for_each_goal(packing, budget, |key| layers.add(key))?;
        let mut has_layer = layers.len() > 0;
        while has_layer {
            let (depth, layer) = (layers.depth(), layers.layer(layers.depth()));
            if let Some(unique_by_cost) = &mut findings.unique_by_cost {
                layers.meter.spend(2 * layer.len())?;
                for number in layer.clone() {
                    let mut ways = u32::from(depth == 0);
                    layers.for_each_parent(number, depth, |parent| {
                        ways += if is_unique[parent] { 1 } else { 2 }
                    })?;
                    is_unique.push(ways == 1);
                }
                unique_by_cost.push(is_unique[layer.clone()].iter().filter(|&&is| is).count().into());
            }
            findings.by_cost.push(layer.len().into());
            show(findings);
            has_layer = layers.grow()?;
        }
        let mut outlines = Vec::new();
        for number in layers.layer(layers.depth()).take(FARTHEST_EXAMINED) {
            let board = self.with_start(packing.unpack(layers.key(number)));
            if outlines.len() < FARTHEST_SHOWN && !outlines.contains(&board.outline()) {
                outlines.push(board.outline());
                findings.farthest.push(Arc::new(board));
            }
        }
        Ok(())
    }

    /// The number of ways to place the pieces. Only those of several squares are tried: the rest is a multinomial.
    fn arrangements(&self, packing: &Packing, budget: Budget) -> Result<BigUint, Stop> {
        let is_tile = |class: &&Class| self.rules.pieces[class.pieces[0]].shape.is_tile();
        let (tiles, larger): (Vec<_>, Vec<_>) = packing.classes.iter().partition(is_tile);
        let mut count = 0_u64;
        let mut filler = Filler::new(packing, budget, |_| {
            count += 1;
            Ok(())
        });
        filler.place(&larger, 0, 0, 0)?;
        let tile_count: usize = tiles.iter().map(|class| class.pieces.len()).sum();
        let mut free = self.rules.empty_squares(&self.start).count_ones() as usize + tile_count;
        let mut count = BigUint::from(count);
        for alike in tiles.iter().flat_map(|class| 1..=class.pieces.len()) {
            count = count * free / alike;
            free -= 1;
        }
        Ok(count)
    }

    /// Calls `visit` with the key of every position that is a goal.
    fn for_each_goal(
        &self,
        packing: &Packing,
        budget: Budget,
        visit: impl FnMut(&[u64]) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let (mut filler, mut others, mut covered) = (Filler::new(packing, budget, visit), Vec::new(), 0);
        for class in &packing.classes {
            let Some(home) = self.rules.pieces[class.pieces[0]].home else {
                others.push(class);
                continue;
            };
            let Some(place) = packing.places[class.places.clone()].iter().find(|place| place.corner == home)
            else {
                return Ok(());
            };
            toggle(&mut filler.key, place);
            covered |= place.squares;
        }
        // Single tiles come last, since they fit wherever the others have left room.
        others.sort_on(|class| self.rules.pieces[class.pieces[0]].shape.is_tile());
        filler.place(&others, 0, 0, covered)
    }
}

/// Tries every way to place some classes of pieces, by backtracking.
struct Filler<'a, F> {
    packing: &'a Packing,
    key: Key,
    visit: F,
    meter: Meter<'a>,
}

impl<'a, F: FnMut(&[u64]) -> Result<(), Stop>> Filler<'a, F> {
    fn new(packing: &'a Packing, budget: Budget<'a>, visit: F) -> Self {
        Self { packing, key: smallvec![0; packing.words], visit, meter: Meter::new(budget) }
    }

    /// Of the first of `classes`, `placed` pieces stand already, all on places before `next`.
    fn place(
        &mut self,
        classes: &[&Class],
        placed: usize,
        next: usize,
        covered: Squares,
    ) -> Result<(), Stop> {
        self.meter.tick()?;
        let Some((class, rest)) = classes.split_first() else { return (self.visit)(&self.key) };
        if placed == class.pieces.len() {
            return self.place(rest, 0, 0, covered);
        }
        // Enough places are left for the pieces that are still to come.
        for index in next.max(class.places.start)..class.places.end + placed + 1 - class.pieces.len() {
            let place = &self.packing.places[index];
            if place.squares & covered == 0 {
                toggle(&mut self.key, place);
                self.place(classes, placed + 1, index + 1, covered | place.squares)?;
                toggle(&mut self.key, place);
            }
        }
        Ok(())
    }
}
