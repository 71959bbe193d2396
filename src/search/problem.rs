//! The one interface through which the plain searches see a puzzle.

use std::cmp::Ordering;
use std::hash::Hash;

use super::Label;
use super::cost::Cost;
use super::numbering::Numbering;
use crate::runtime::{Meter, Stop};

/// A weighted state space, with a start, goals and a heuristic.
pub trait Problem {
    type State: Clone + Eq + Hash;

    /// How a best-first search numbers the states: `Hashed`, or `Dense` if they are small numbers already.
    type Numbering: Numbering<Self::State>;

    /// The costs of steps and the estimates are whole multiples of this unit, and less than 2^63 of it.
    const COST_UNIT: Cost = Cost::whole(1);

    fn start(&self) -> Self::State;

    fn is_goal(&self, state: &Self::State) -> bool;

    /// The steps from `state`, in the order in which they join the frontier. IDA* finds the first solution in
    /// dictionary order only if they come in that order.
    fn successors(&self, state: &Self::State) -> impl Iterator<Item = Step<Self::State>>;

    /// The heuristic: an estimate of the cost from `state` to a goal. IDA* proves a solution cheapest only if the
    /// estimate is never too high.
    fn estimate(&self, state: &Self::State) -> u64;

    /// Whether the estimate is known to be 0 at every goal, and never to fall by more than the cost of a step.
    fn has_consistent_estimate(&self) -> bool {
        false
    }

    /// The dictionary order of steps.
    fn compare(&self, a: Label, b: Label) -> Ordering {
        a.cmp(&b)
    }

    /// Whether two steps have the same effect in either order, in every state.
    fn commute(&self, _first: Label, _second: Label) -> bool {
        false
    }

    /// The bytes of one stored state, including any that it holds on the heap.
    fn state_bytes(&self) -> usize {
        size_of::<Self::State>()
    }

    /// How to search from the goals toward the start, if that can be done.
    fn backward(&self) -> Option<Backward<'_, Self::State>> {
        None
    }

    fn pruning(&self) -> Pruning {
        Pruning::Parent
    }

    /// IDA* calls this after each iteration that fails. It may do work in proportion to the nodes that `meter` has
    /// counted, to improve the estimate or to prove that no goal can be reached. It returns `true` for such a proof.
    fn after_iteration(&mut self, _meter: &Meter) -> Result<bool, Stop> {
        Ok(false)
    }
}

/// A step, with the state that it leads to.
pub struct Step<State> {
    pub label: Label,
    pub state: State,
    /// The cost of the step, in the problem's [`Problem::COST_UNIT`].
    pub cost: u64,
}

/// A problem as it is seen from its goals.
pub struct Backward<'a, State> {
    /// Every goal, as a step of cost 0.
    pub goals: Vec<Step<State>>,
    pub predecessors: Predecessors<'a, State>,
}

/// Gives the states that have a step to a state, each with the cost of that step.
type Predecessors<'a, State> = Box<dyn Fn(&State) -> Vec<Step<State>> + 'a>;

/// Which repeated states IDA* avoids.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pruning {
    /// It never undoes its last step.
    Parent,
    /// It never returns to a state on the current path.
    Path,
    /// It keeps a transposition table of the states from which it has failed, while memory lasts. This is sound only
    /// in a space without cycles.
    Transpositions,
}

/// Converts a number of a problem's cost units to a cost.
pub(super) fn cost_of<P: Problem>(units: u128) -> Cost {
    Cost::from_millionths(units * P::COST_UNIT.millionths())
}

/// Makes room in `stack` for `more` items, by at least doubling it if it must grow. Each new slot is charged for what
/// its state holds on the heap or in a set of the states on the path, and half as much again for the old copy of
/// the stack.
#[inline(always)]
pub(super) fn make_room<T>(
    stack: &mut Vec<T>,
    more: usize,
    problem: &impl Problem,
    meter: &mut Meter,
) -> Result<(), Stop> {
    if stack.capacity() - stack.len() < more {
        let slots = stack.capacity().max(more).max(16);
        let bytes = slots.saturating_mul(size_of::<T>() + 2 * problem.state_bytes());
        meter.spend(bytes.saturating_add(bytes / 2))?;
        stack.reserve_exact(stack.capacity() + slots - stack.len());
    }
    Ok(())
}
