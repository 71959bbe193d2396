//! Finds the first of the cheapest solutions, and counts and lists them, once a solver has proved their cost.
//!
//! The solvers do not tell like pieces apart, but the dictionary order of steps depends on their names. So the solutions
//! are followed here with names, and the solver only says whether a step stays on one.

use std::cell::RefCell;

use foldhash::HashMap;

use super::packing::Packing;
use super::puzzle::Sliding;
use super::rules::{Position, Route, Rules, Slide};
use crate::runtime::{Budget, Meter, Stop};
use crate::search::{Cost, Count, Edges, Found, Label, Listing, MAX_COUNT, Routes, Wanted};
use crate::syntax::Text;

/// Gives each step a label when it is first met. There are too many routes to number them all in advance.
#[derive(Default)]
pub(super) struct Steps {
    labels: RefCell<HashMap<(usize, Route), Label>>,
    slides: RefCell<Vec<Slide>>,
}

impl Steps {
    pub(super) fn label(&self, slide: &Slide) -> Label {
        *self.labels.borrow_mut().entry((slide.piece, slide.route.clone())).or_insert_with(|| {
            let mut slides = self.slides.borrow_mut();
            slides.push(slide.clone());
            slides.len() as Label - 1
        })
    }

    pub(super) fn written(&self, rules: &Rules, label: Label) -> Text {
        rules.written(&self.slides.borrow()[label as usize])
    }
}

pub(super) struct Solutions<'a, F> {
    puzzle: &'a Sliding,
    cost: usize,
    is_cheapest: F,
    meter: Meter<'a>,
}

impl<'a, F: FnMut(&Position, &Slide, &Position, usize) -> Result<bool, Stop>> Solutions<'a, F> {
    /// `is_cheapest` is given a position on a cheapest solution, a step, the position after it and the number of steps
    /// that are then left. It says whether those suffice.
    pub(super) fn new(puzzle: &'a Sliding, cost: usize, is_cheapest: F, budget: Budget<'a>) -> Self {
        Self { puzzle, cost, is_cheapest, meter: Meter::new(budget) }
    }

    /// Fails only if even the first solution is not found.
    pub(super) fn find(&mut self, wanted: Wanted, steps: &Steps) -> Result<Found, Stop> {
        let (mut trie, mut listed) = (Routes::default(), 0);
        let stop = self.list(wanted.listed, steps, &mut trie, &mut listed).err();
        if let (0, Some(stop)) = (listed, stop) {
            return Err(stop);
        }
        let path = trie.edges[..self.cost].iter().map(|edges| edges[0].0).collect();
        let mut found = Found::first(Cost::whole(self.cost as u128), path);
        found.listing = (wanted.listed > 1).then(|| {
            let mut listing = Listing::new(&trie, listed, self.meter.budget);
            listing.stop = listing.stop.or(stop);
            listing
        });
        let is_whole = stop.is_none() && listed < wanted.listed;
        found.count =
            wanted.count.then(|| if is_whole { Ok(listed as u64) } else { self.count() }.map(Count::Known));
        Ok(found)
    }

    /// Adds the first `limit` solutions to `trie`, depth first, and counts in `listed` those that are complete.
    fn list(
        &mut self,
        limit: usize,
        steps: &Steps,
        trie: &mut Routes,
        listed: &mut usize,
    ) -> Result<(), Stop> {
        let (rules, start) = (&*self.puzzle.rules, self.puzzle.start.clone());
        self.meter.spend(self.cost.saturating_mul(8 * size_of::<Slide>()))?;
        let mut path =
            vec![(trie.add(Edges::new(), &mut self.meter)?, rules.slides(&start).into_iter(), start)];
        *listed = usize::from(self.cost == 0);
        while *listed < limit && self.cost > 0 && !path.is_empty() {
            let left = self.cost - path.len();
            let Some((node, untried, position)) = path.last_mut() else { break };
            let Some(slide) = untried.next() else {
                path.pop();
                continue;
            };
            self.meter.tick()?;
            let next = slide.after(position);
            if (self.is_cheapest)(position, &slide, &next, left)? {
                let child = trie.add(Edges::new(), &mut self.meter)?;
                trie.edges[*node as usize].push((steps.label(&slide), child));
                match left {
                    0 => *listed += 1,
                    _ => path.push((child, rules.slides(&next).into_iter(), next)),
                }
            }
        }
        Ok(())
    }

    /// Counts the ways to each position, one layer after another. Positions that differ only in the names of like pieces
    /// have equally many ways on, so one stands for them all.
    fn count(&mut self) -> Result<u64, Stop> {
        let (Sliding { rules, start }, packing) = (self.puzzle, Packing::new(self.puzzle));
        let entry_bytes = 4 * (size_of::<[Position; 3]>() + start.len() + 8 * packing.words);
        let mut layer = vec![(start.clone(), 1)];
        for left in (0..self.cost).rev() {
            // Each position that is one step on is judged once. It has no ways if it is on no cheapest solution.
            let mut reached = HashMap::default();
            for (position, ways) in &layer {
                for slide in rules.slides(position) {
                    self.meter.tick()?;
                    let next = slide.after(position);
                    let key = packing.pack(&next);
                    if !reached.contains_key(&key) {
                        self.meter.spend(entry_bytes)?;
                        let is_kept = (self.is_cheapest)(position, &slide, &next, left)?;
                        reached.insert(key.clone(), is_kept.then_some((next, 0)));
                    }
                    if let Some(Some((_, sum))) = reached.get_mut(&key) {
                        *sum = MAX_COUNT.min(*sum + ways);
                    }
                }
            }
            self.meter.refund(reached.len() * entry_bytes);
            layer = reached.into_values().flatten().collect();
        }
        Ok(layer.iter().fold(0, |sum, (_, ways)| MAX_COUNT.min(sum + ways)))
    }
}
