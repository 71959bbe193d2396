//! Goes through a space's layers by the cheapest method that reaches them.

use num_bigint::BigUint;

use super::cosets::Cosets;
use super::hashed::Hashed;
use super::layers::{Boards, Layers};
use super::partitions::Partitions;
use super::sample::Sample;
use super::space::{Space, arrangements};
use crate::model::rearrange::Dice;
use crate::runtime::{Budget, Stop};

/// So many boards take no time, whatever the space.
const FEW_BOARDS: usize = 50_000;

/// How many boards a survey may visit, if memory allows.
#[derive(Clone, Copy)]
pub struct Effort {
    hashed: usize,
    numbered: u64,
}

impl Effort {
    pub const ANY: Self = Self { hashed: usize::MAX, numbered: u64::MAX };
    /// A fraction of a second's worth.
    pub const SLIGHT: Self = Self { hashed: 300_000, numbered: 1 << 24 };
    /// Some seconds' worth, and hardly any if the survey cannot be complete.
    pub const MODEST: Self = Self { numbered: 1 << 29, ..Self::SLIGHT };
}

#[derive(Clone, Copy, Debug)]
pub enum Method {
    Hashed(usize),
    Partitions,
    Cosets(u64),
}

#[derive(Clone, Copy)]
pub struct Reach {
    /// Each cost below this has boards, and can be sought.
    pub layers: usize,
    /// No other cost has.
    pub is_whole: bool,
}

pub struct Surveyor<'a> {
    pub space: &'a Space<'a>,
    wanted: Boards,
    layers: Option<Box<dyn Layers + 'a>>,
    untried: std::vec::IntoIter<Method>,
    cost: usize,
    budget: Budget<'a>,
}

impl<'a> Surveyor<'a> {
    /// It can be asked for unique boards only if they are `wanted`.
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

    pub fn by(methods: &[Method], space: &'a Space, wanted: Boards, budget: Budget<'a>) -> Self {
        Self { space, wanted, layers: None, untried: Vec::from(methods).into_iter(), cost: 0, budget }
    }

    /// Goes to the layer of this cost, or says that no board costs so much.
    pub fn seek(&mut self, cost: usize) -> Result<bool, Stop> {
        self.cost = cost;
        self.at_layer(|_| Ok(())).map(|found| found.is_some())
    }

    /// How far the boards that cost at most `limit` go.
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

    /// How many boards of tiles the layer has.
    pub fn count(&mut self, boards: Boards) -> Result<BigUint, Stop> {
        let count = self.at_layer(|layers| layers.count(boards))?;
        Ok(arrangements(self.space.merged_tiles()) * count.unwrap_or(0))
    }

    /// Only after a seek that has found its layer.
    pub fn sample(&self, boards: Boards, dice: &mut Dice) -> Result<Sample<'_>, Stop> {
        Sample::new(self.space, self.layers.as_deref().ok_or(Stop::Memory)?, boards, dice, self.budget)
    }

    /// `None` if there is no such layer. A method that runs out of memory makes way for the next.
    fn at_layer<T>(&mut self, ask: impl Fn(&dyn Layers) -> Result<T, Stop>) -> Result<Option<T>, Stop> {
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

    fn start(&self, method: Method) -> Result<Box<dyn Layers + 'a>, Stop> {
        let Self { space, wanted, budget, .. } = *self;
        Ok(match method {
            Method::Hashed(limit) => Box::new(Hashed::new(space, limit, budget)),
            Method::Partitions => Box::new(Partitions::new(space, budget)?),
            Method::Cosets(limit) => Box::new(Cosets::new(space, wanted, limit, budget)?),
        })
    }
}
