//! All that is known about one target, and the choice of what to learn next.
//!
//! Tables grow by work counted, never by the clock: a step is taken once the search has spent as much as
//! the step will cost. The unit is one leaf of the forward search.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::ball::{Ball, MAX_RADIUS, Stepper};
use super::dense::Dense;
use super::filter::{self, Filter};
use super::group::{Group, Pins};
use super::near::Near;
use super::packing::{Packing, State};
use super::patterns::Patterns;
use super::pruner::Pruner;
use crate::kinds::rotation::target::Target;
use crate::layout::moves::Moves;
use crate::search::{Budget, Stop};

/// The work of storing one state exactly.
const INSERT_COST: f64 = 8.0;
/// The work that a dense table saves each puzzle, even once a ball is large.
const PUZZLE_COST: f64 = 1000.0;
const FIRST_PRUNER_EFFORT: usize = 30_000;
const FULL_PRUNER_EFFORT: usize = 4_000_000;
const FULL_PRUNER_COST: f64 = 500_000.0;
/// Pattern databases wait until the ball has had this much work, since it is nearly always the better buy.
const BALL_FIRST: f64 = 1.5e8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Pruner,
    Group,
    Ball,
    Dense,
    Patterns,
}

pub struct Tables<const N: usize> {
    pub moves: Arc<Moves>,
    target: Target,
    pub packing: Packing<N>,
    pub pruner: Pruner,
    pub near: Near<N>,
    pub pins: Pins,
    pub group: Option<Group>,
    pub patterns: Patterns,
    /// Work searched and not yet spent on a step.
    credit: AtomicU64,
    /// Steps that are done with, and steps for which there was no memory.
    finished: Vec<Step>,
    refused: Vec<Step>,
}

impl<const N: usize> Tables<N> {
    pub fn new(moves: Arc<Moves>, target: Target) -> Self {
        Self {
            packing: Packing::new(&moves, &target),
            pruner: Pruner::new(&moves, FIRST_PRUNER_EFFORT),
            near: Near::Nothing,
            pins: Pins::new(&moves, &target),
            group: None,
            patterns: Patterns::new(&moves, &target),
            credit: AtomicU64::new(0),
            finished: Vec::new(),
            refused: Vec::new(),
            moves,
            target,
        }
    }

    /// Adds work searched, and gives the total to the tables' credit.
    pub fn credit(&self, work: u64) -> u64 {
        self.credit.fetch_add(work, Relaxed) + work
    }

    pub fn forget_refusals(&mut self) {
        self.refused.clear();
    }

    /// Whether a pattern database shows that the state needs more than `left` moves.
    #[inline]
    pub fn is_hopeless(&self, state: &State<N>, left: usize, work: &mut u64) -> bool {
        left < self.patterns.horizon
            && self.patterns.is_probed_at(left)
            && self.is_ruled_out(state, left, work)
    }

    #[inline(never)]
    fn is_ruled_out(&self, state: &State<N>, left: usize, work: &mut u64) -> bool {
        let board = &mut [0; 256][..self.packing.cell_count];
        self.packing.unpack(state, board);
        self.patterns.rule_out(board, left, work)
    }

    /// The cheapest step that is left and its cost, when `crowd` searches share the tables.
    pub fn next_step(&self, crowd: usize, available: usize) -> Option<(Step, f64)> {
        if self.near.is_complete() {
            return None;
        }
        let open = |step| !self.finished.contains(&step) && !self.refused.contains(&step);
        let ball = self.ball_cost(available).filter(|_| open(Step::Ball));
        let dense = Dense::size(&self.target).filter(|_| open(Step::Dense)).map(|states| {
            let cost = 1e5 + states * self.moves.len() as f64 * 0.7;
            (cost - crowd as f64 * PUZZLE_COST).max(0.0) / 2.0
        });
        let patterns = (open(Step::Patterns) && ball.is_none_or(|cost| cost > BALL_FIRST))
            .then(|| self.patterns.next_cost(&self.moves, available));
        let costs = [
            (Step::Dense, dense),
            (Step::Ball, ball),
            (Step::Pruner, open(Step::Pruner).then_some(FULL_PRUNER_COST)),
            (Step::Group, (open(Step::Group) && self.pins.are_telling()).then(|| Group::cost(&self.moves))),
            (Step::Patterns, patterns.flatten()),
        ];
        costs.into_iter().filter_map(|(step, cost)| Some((step, cost?))).min_by(|a, b| a.1.total_cmp(&b.1))
    }

    fn ball_cost(&self, available: usize) -> Option<f64> {
        let (layer, growth, freed) = match &self.near {
            Near::Ball(ball, None) => {
                return Some(ball.next_layer_size()).filter(|_| ball.radius < MAX_RADIUS);
            }
            Near::Ball(ball, Some(filter)) => (ball.next_layer_size(), ball.layer_growth(), filter.bytes()),
            _ => (self.target.goal_count(&self.moves), self.moves.len() as f64, 0),
        };
        // A layer is worth its memory only with at least a coarse filter around it.
        let bytes = layer * (Ball::<N>::BYTES_PER_STATE as f64 + growth * filter::BYTES_PER_STATE / 3.0);
        (bytes <= (available + freed) as f64).then_some(layer * (INSERT_COST + growth))
    }

    pub fn take(&mut self, step: Step, cost: f64, budget: Budget) -> Result<(), Stop> {
        let taken = match step {
            Step::Pruner => {
                self.pruner = Pruner::new(&self.moves, FULL_PRUNER_EFFORT);
                self.finished.push(step);
                Ok(())
            }
            Step::Group => Group::new(&self.moves, &self.pins, budget).map(|group| {
                self.group = Some(group);
                self.finished.push(step);
            }),
            Step::Ball => self.grow_ball(budget),
            Step::Dense => Dense::new(&self.moves, &self.target, &self.packing, budget)
                .map(|dense| self.near = Near::Dense(dense)),
            Step::Patterns => self.patterns.add_tier(&self.moves, budget),
        };
        self.patterns.tune(&self.pruner, self.near.reach());
        let credit = self.credit.get_mut();
        *credit = credit.saturating_sub(cost as u64);
        if taken == Err(Stop::Memory) {
            self.refused.push(step);
            return Ok(());
        }
        taken
    }

    fn grow_ball(&mut self, budget: Budget) -> Result<(), Stop> {
        if let Near::Nothing = self.near {
            let goals = self.target.goal_boards(&self.moves).map(|board| self.packing.pack(&board));
            self.near = Near::Ball(Ball::new(goals, self.moves.len(), budget)?, None);
        }
        let Near::Ball(ball, filter) = &mut self.near else { return Ok(()) };
        let stepper = Stepper::new(&self.packing, &self.pruner);
        let mut grown = Ok(());
        if filter.take().is_some() {
            // Thin layers come several at a time, so that each step is worth a new filter.
            let enough = ball.size + ball.size / 4;
            while grown.is_ok() && ball.size <= enough && !ball.is_complete() && ball.radius < MAX_RADIUS {
                grown = ball.grow(&stepper, budget);
            }
        }
        if !ball.is_complete() && matches!(grown, Ok(()) | Err(Stop::Memory)) {
            let wanted = ball.next_layer_size() * filter::BYTES_PER_STATE + 64.0;
            let bytes = wanted.min(budget.memory.available() as f64 * 0.85);
            if bytes < wanted / 4.0 {
                return Err(Stop::Memory);
            }
            *filter = Some(Filter::new(ball, &stepper, bytes as usize, budget)?);
        }
        if ball.radius == MAX_RADIUS { Err(Stop::Memory) } else { grown }
    }
}
