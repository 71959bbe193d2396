//! One puzzle's progress, kept while its tables grow.

use std::time::{Duration, Instant};

use smallvec::SmallVec;

use super::forward::Halt;
use super::space::{Means, Space};
use crate::kinds::rotation::textbook::Textbook;
use crate::kinds::rotation::{EXHAUSTED, Rotation};
use crate::layout::moves::Cells;
use crate::model::{Outcome, Query};
use crate::search::{
    Budget, Cancel, Found, GaveUp, Label, Memory, Meter, Routes, Searched, Stop, Wanted, is_sealed_off,
};

/// A round with more leaves than this gets every thread to itself.
const HEAVY: f64 = 300_000.0;
/// Rounds end early at a solution, so only this part of one is counted in advance.
const FORESIGHT: f64 = 0.25;
/// Counting goes through a whole round, and without batches.
const COUNTING_WEIGHT: f64 = 4.0;

/// One way to a goal.
pub struct Aim {
    /// Its place among the party's spaces.
    pub space: usize,
    pub board: Cells,
    /// No solution of this aim is shorter.
    pub bound: usize,
}

pub enum Progress {
    Done(Searched, &'static str),
    /// Only a round that is worth several threads is next.
    Heavy,
    /// The tables of this space should grow first.
    Outgrown(usize),
}

/// What attempts share while the tables stand still.
pub struct Conditions<'a> {
    pub spaces: &'a [Box<dyn Space>],
    /// For each space, the cost of its next step.
    pub due: &'a [f64],
    pub crowd: usize,
    /// `None` while attempts run side by side.
    pub threads: Option<usize>,
    pub memory: &'a Memory,
}

pub struct Attempt<'a> {
    pub index: usize,
    rotation: &'a Rotation,
    query: &'a Query,
    cancel: &'a Cancel,
    pub aims: SmallVec<[Aim; 3]>,
    /// The cost, once it is proved and the count is still to come.
    cost: Option<usize>,
    pub time_left: Duration,
    time: Duration,
    nodes: u64,
}

impl<'a> Attempt<'a> {
    pub fn new(
        index: usize,
        rotation: &'a Rotation,
        query: &'a Query,
        cancel: &'a Cancel,
        time_left: Duration,
    ) -> Self {
        Self {
            index,
            rotation,
            query,
            cancel,
            aims: SmallVec::new(),
            cost: None,
            time_left,
            time: Duration::ZERO,
            nodes: 0,
        }
    }

    pub fn budget<'m>(&self, memory: &'m Memory, now: Instant) -> Budget<'m>
    where
        'a: 'm,
    {
        Budget { deadline: now + self.time_left, cancel: self.cancel, memory }
    }

    pub fn charge(&mut self, time: Duration) {
        self.time_left = self.time_left.saturating_sub(time);
        self.time += time;
    }

    pub fn outcome(&self, searched: Searched, proof: &'static str, table_bytes: usize) -> Outcome {
        Outcome {
            nodes: self.nodes,
            table_bytes,
            time: self.time,
            ..self.rotation.verdict(searched, proof).into()
        }
    }

    pub fn advance(&mut self, conditions: &Conditions) -> Progress {
        let started = Instant::now();
        let progress = self.deepen(conditions, self.budget(conditions.memory, started));
        self.charge(started.elapsed());
        progress.unwrap_or_else(|stop| {
            Progress::Done(Err(GaveUp { bound: self.bound() as u128, stop }), EXHAUSTED)
        })
    }

    fn bound(&self) -> usize {
        self.cost.or(self.aims.iter().map(|aim| aim.bound).min()).unwrap_or(0)
    }

    fn deepen(&mut self, conditions: &Conditions, budget: Budget) -> Result<Progress, Stop> {
        loop {
            let mut proof = super::LACKS_TILES;
            self.aims.retain(|aim| {
                let bound = conditions.spaces[aim.space].bound(&aim.board, aim.bound);
                bound.map(|bound| aim.bound = bound).map_err(|reason| proof = reason).is_ok()
            });
            if self.aims.is_empty() {
                return Ok(Progress::Done(Ok(None), proof));
            }
            let distance = self.bound();
            let size = self
                .nearest()
                .map(|aim| conditions.spaces[aim.space].round_size(distance))
                .fold(0.0, f64::max);
            if size > 0.0 {
                budget.check()?;
                if let Some(aim) = self.nearest().find(|aim| self.outgrows(aim, conditions)) {
                    return Ok(Progress::Outgrown(aim.space));
                }
            }
            if self.cost.is_some() {
                return Ok(Progress::Done(Ok(Some(self.count(conditions, budget)?)), proof));
            }
            if size > HEAVY && conditions.threads.is_none() {
                return Ok(Progress::Heavy);
            }
            let threads = conditions.threads.filter(|_| size > HEAVY).unwrap_or(1);
            match self.round(conditions, threads, budget) {
                Ok(Some(path)) if self.query.wanted == Wanted::FIRST => {
                    return Ok(Progress::Done(
                        Ok(Some(Found { cost: distance as u128, paths: vec![path], count: None })),
                        proof,
                    ));
                }
                Ok(Some(_)) => self.cost = Some(distance),
                Ok(None) if self.is_sealed_off(conditions, budget)? => {
                    return Ok(Progress::Done(Ok(None), EXHAUSTED));
                }
                Ok(None) => {}
                Err((_, Halt::Stopped(stop))) => return Err(stop),
                Err((space, _)) => return Ok(Progress::Outgrown(space)),
            }
        }
    }

    /// The aims that may have a solution at the least distance not yet ruled out.
    fn nearest(&self) -> impl Iterator<Item = &Aim> {
        let distance = self.bound();
        self.aims.iter().filter(move |aim| aim.bound == distance)
    }

    fn outgrows(&self, aim: &Aim, conditions: &Conditions) -> bool {
        let space = &conditions.spaces[aim.space];
        let size = space.round_size(aim.bound);
        let weight = if self.cost.is_some() { COUNTING_WEIGHT } else { FORESIGHT };
        let foreseen = if space.is_predictable() { size * weight * conditions.crowd as f64 } else { 0.0 };
        let due = conditions.due[aim.space];
        size > 0.0 && due.is_finite() && space.credit(0) as f64 + foreseen >= due
    }

    /// The first solution at the least distance. A halt comes with the space that it happened in.
    fn round(
        &mut self,
        conditions: &Conditions,
        threads: usize,
        budget: Budget,
    ) -> Result<Option<Vec<Label>>, (usize, Halt)> {
        let distance = self.bound();
        let mut first: Option<Vec<Label>> = None;
        for aim in self.aims.iter_mut().filter(|aim| aim.bound == distance) {
            let means = Means { threads, due: conditions.due[aim.space], budget };
            let found = conditions.spaces[aim.space].search(&aim.board, distance, means, &mut self.nodes);
            match found.map_err(|halt| (aim.space, halt))? {
                Some(path) => first = first.into_iter().chain([path]).min(),
                None => aim.bound += 1,
            }
        }
        Ok(first)
    }

    /// A goal that too many boards meet has no ball, so only the start's side can be exhausted.
    fn is_sealed_off(&self, conditions: &Conditions, budget: Budget) -> Result<bool, Stop> {
        if self.nodes < 2000 || self.aims.iter().all(|aim| conditions.spaces[aim.space].has_ball()) {
            return Ok(false);
        }
        is_sealed_off(&Textbook::new(self.rotation), self.nodes as usize / 64, budget)
    }

    fn count(&mut self, conditions: &Conditions, budget: Budget) -> Result<Found, Stop> {
        let (mut meter, distance) = (Meter::new(budget), self.bound());
        let mut parts = Vec::new();
        for aim in self.nearest() {
            let (space, before) = (&conditions.spaces[aim.space], meter.nodes);
            parts.extend(space.routes(&aim.board, distance, &mut meter)?);
            space.credit(meter.nodes - before);
        }
        self.nodes += meter.nodes;
        Routes::union(parts, &mut meter)?.summarize(distance as u128, self.query.wanted, &mut meter)
    }
}
