//! Finds each layer of a space by the cheapest method that can reach it.

use num_bigint::BigUint;

use super::cosets::Cosets;
use super::hashed::Hashed;
use super::layers::{Boards, CostLayers};
use super::partitions::Partitions;
use super::sample::Sample;
use super::space::{Space, arrangements};
use crate::model::rearrange::SeededRng;
use crate::runtime::{Budget, Stop};

/// How many boards the hashed search may visit before another method is tried. That takes hardly any time,
/// whatever the space.
const FEW_BOARDS: usize = 50_000;

/// How many boards a survey may visit, if memory allows.
#[derive(Clone, Copy)]
pub struct Effort {
    /// The limit for [`Hashed`].
    hashed: usize,
    /// The limit for [`Cosets`].
    numbered: u64,
}

impl Effort {
    pub const ANY: Self = Self { hashed: usize::MAX, numbered: u64::MAX };
    /// Takes a fraction of a second.
    pub const SLIGHT: Self = Self { hashed: 300_000, numbered: 1 << 24 };
    /// Takes some seconds, but hardly any time on a space that is too large to survey completely.
    pub const MODEST: Self = Self { numbered: 1 << 29, ..Self::SLIGHT };
}

/// A method of surveying, with the most boards that it may visit.
#[derive(Clone, Copy, Debug)]
pub enum Method {
    Hashed(usize),
    Partitions,
    Cosets(u64),
}

/// Which costs have boards.
#[derive(Clone, Copy)]
pub struct Reach {
    /// Every cost below this has boards, and [`Surveyor::seek`] can find them.
    pub layers: usize,
    /// Whether the higher costs, up to the limit that was asked for, are known to have no boards.
    pub is_whole: bool,
}

pub struct Surveyor<'a> {
    pub space: &'a Space<'a>,
    wanted: Boards,
    layers: Option<Box<dyn CostLayers + 'a>>,
    untried: std::vec::IntoIter<Method>,
    cost: usize,
    budget: Budget<'a>,
}

impl<'a> Surveyor<'a> {
    /// Later calls may ask for [`Boards::Unique`] only if that is what is `wanted`.
    pub fn new(space: &'a Space, wanted: Boards, effort: Effort, budget: Budget<'a>) -> Self {
        let Effort { hashed, numbered } = effort;
        let methods = [
            Method::Hashed(FEW_BOARDS),
            Method::Partitions,
            Method::Cosets(numbered),
            Method::Hashed(hashed),
        ];
        Self::by(&methods, space, wanted, budget)
    }

    /// A surveyor that tries only `methods`, in order.
    pub fn by(methods: &[Method], space: &'a Space, wanted: Boards, budget: Budget<'a>) -> Self {
        Self { space, wanted, layers: None, untried: Vec::from(methods).into_iter(), cost: 0, budget }
    }

    /// Makes the layer of this cost the current one. Returns `false` if no board has that cost.
    pub fn seek(&mut self, cost: usize) -> Result<bool, Stop> {
        self.cost = cost;
        self.at_layer(|_| Ok(())).map(|found| found.is_some())
    }

    /// Finds the greatest cost, up to `limit`, that has boards and can be surveyed.
    pub fn reach(&mut self, limit: usize) -> Result<Reach, Stop> {
        let mut is_whole = true;
        for cost in (0..=limit).rev() {
            match self.seek(cost) {
                Ok(true) => return Ok(Reach { layers: cost + 1, is_whole }),
                Ok(false) => {}
                Err(Stop::Memory) => is_whole = false,
                Err(stop) => return Err(stop),
            }
        }
        Ok(Reach { layers: 0, is_whole })
    }

    /// Counts the boards of the current layer, with every arrangement of the tiles that no goal tells apart.
    pub fn count(&mut self, boards: Boards) -> Result<BigUint, Stop> {
        let count = self.at_layer(|layers| layers.count(boards))?;
        Ok(arrangements(self.space.merged_tiles()) * count.unwrap_or(0))
    }

    /// The boards of the current layer in a random order. The last [`Self::seek`] must have returned `true`.
    pub fn sample(&self, boards: Boards, rng: &mut SeededRng) -> Result<Sample<'_>, Stop> {
        Sample::new(self.space, self.layers.as_deref().ok_or(Stop::Memory)?, boards, rng, self.budget)
    }

    /// Calls `ask` on the current layer, or returns `None` if that has no boards. Whenever a method runs out
    /// of memory, the next one is tried.
    fn at_layer<T>(&mut self, ask: impl Fn(&dyn CostLayers) -> Result<T, Stop>) -> Result<Option<T>, Stop> {
        loop {
            if let Some(layers) = &mut self.layers {
                match layers.seek(self.cost).and_then(|is_found| is_found.then(|| ask(&**layers)).transpose())
                {
                    Err(Stop::Memory) => {}
                    answer => return answer,
                }
            }
            let method = self.untried.next().ok_or(Stop::Memory)?;
            self.layers = None;
            self.layers = match self.start(method) {
                Err(Stop::Memory) => None,
                started => Some(started?),
            };
        }
    }

    fn start(&self, method: Method) -> Result<Box<dyn CostLayers + 'a>, Stop> {
        let Self { space, wanted, budget, .. } = *self;
        Ok(match method {
            Method::Hashed(limit) => Box::new(Hashed::new(space, limit, budget)),
            Method::Partitions => Box::new(Partitions::new(space, budget)?),
            Method::Cosets(limit) => Box::new(Cosets::new(space, wanted, limit, budget)?),
        })
    }
}
