//! The orders in which best-first searches take nodes.

use std::fmt;
use std::str::FromStr;

use super::cost::Cost;
use super::problem::{Problem, cost_of};

const MILLION: u128 = 1_000_000;

/// The value `f` of a node. The node with the least is taken next, and of equals the newest, except with `Depth`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Priority {
    /// Breadth-first search: the number of steps. Of equal nodes, the oldest is taken first.
    Depth,
    /// Uniform-cost search: `g`.
    Cost,
    /// Greedy search: `h`.
    Estimate,
    /// A*: `g + h`.
    CostPlusEstimate,
    /// Weighted A*: `g + W × h`, in millionths of the problem's unit so that it is exact.
    Weighted(Weight),
}

impl Priority {
    /// Whether `f` never falls along a path, and equals the cost at a goal. The first goal taken is then a cheapest one.
    pub fn is_optimal_for(self, problem: &impl Problem) -> bool {
        self == Self::Cost || self == Self::CostPlusEstimate && problem.has_consistent_estimate()
    }

    pub(super) fn uses_estimate(self) -> bool {
        !matches!(self, Self::Depth | Self::Cost)
    }

    /// The `f` of a node at `depth`. The estimate `h` is worked out only if it is needed.
    #[inline(always)]
    pub(super) fn f(self, depth: u128, g: u128, h: impl FnOnce() -> u64) -> u128 {
        match self {
            Self::Depth => depth,
            Self::Cost => g,
            Self::Estimate => h().into(),
            Self::CostPlusEstimate => g + u128::from(h()),
            Self::Weighted(Weight(millionths)) => g * MILLION + u128::from(h()) * u128::from(millionths),
        }
    }

    /// `f` as a user is shown it.
    pub(super) fn shown<P: Problem>(self, f: u128) -> Cost {
        match self {
            Self::Depth => Cost::whole(f),
            Self::Weighted(_) => Cost::from_millionths(f * P::COST_UNIT.millionths() / MILLION),
            _ => cost_of::<P>(f),
        }
    }
}

/// The factor by which weighted A* multiplies the estimate, in millionths.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "web", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub struct Weight(u32);

impl Weight {
    const MAX: Cost = Cost::whole(1000);

    pub fn as_cost(self) -> Cost {
        Cost::from_millionths(self.0.into())
    }
}

impl FromStr for Weight {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let weight = Cost::parse(text)
            .ok()
            .filter(|&weight| weight <= Self::MAX)
            .map(|weight| Self(weight.millionths() as u32));
        weight.ok_or_else(|| format!("expected a number from 0 to {}, such as 1.5", Self::MAX))
    }
}

impl fmt::Display for Weight {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.as_cost().fmt(out)
    }
}
