//! What an author asks the generator for, and its translation into an [`Order`] that suits the model.

use std::ops::RangeInclusive;
use std::str::FromStr;

use super::difficulties::Difficulties;
use super::order::{MAX_COST, Order, Quantity, Sort, Uniqueness};
use super::range::parse_range;
use super::workload::Workload;
use crate::kinds::rotation::Rotation;
use crate::model::{Algorithm, Model};
use crate::syntax::Text;

pub struct Specification {
    pub quantity: Quantity,
    /// The default is the model's own cost.
    pub costs: Option<Costs>,
    pub difficulties: Option<Difficulties>,
    pub workload: Option<Workload>,
    pub uniqueness: Option<Uniqueness>,
    pub sort: Sort,
    /// No puzzle may be symmetric to another.
    pub is_distinct: bool,
    /// The start of the puzzles' names. The default is the model's name.
    pub prefix: Option<Text>,
    pub seed: u64,
}

/// A range of costs, which is written as `5`, `6..9` or `1..max`.
#[derive(Clone)]
pub struct Costs {
    range: RangeInclusive<u32>,
    is_up_to_greatest: bool,
}

impl Specification {
    /// Builds the order that this describes, or says why the model cannot meet it. Without `costs`, the
    /// order covers all the costs that the model allows, and the caller narrows it.
    pub(super) fn order(&self, model: &dyn Model) -> Result<Order, String> {
        let rearrange = model.rearranging()?;
        rearrange.objection().map_or(Ok(()), Err)?;
        let (floor, limit) = rearrange.costs().into_inner();
        let mut order = Order {
            quantity: self.quantity,
            costs: floor..=limit,
            is_up_to_greatest: false,
            difficulties: self.difficulties,
            workload: self.workload.clone(),
            uniqueness: self.uniqueness,
            sort: self.sort,
            is_distinct: self.is_distinct,
            seed: self.seed,
        };
        if self.uniqueness == Some(Uniqueness::UpToOrder)
            && !model.solver().path().is_some_and(|solver| solver.has_commuting_steps())
        {
            return Err("only a `rotation` has moves that can change places; write `--unique`".into());
        }
        // New graphs have estimates even if their model has none.
        let lacks_only_estimates =
            |algorithm: Algorithm| algorithm.needs_an_estimate() && model.solver().path().is_some();
        if let Some(Workload { algorithm, .. }) = self.workload
            && let Some(why) =
                model.solver().objection_to(algorithm).filter(|_| !lacks_only_estimates(algorithm))
        {
            return Err(format!("the nodes of {} cannot be counted: {why}", algorithm.in_words()));
        }
        let Some(Costs { range, is_up_to_greatest }) = self.costs.clone() else { return Ok(order) };
        if limit == 0 {
            return Err("a draw has no length to ask for; leave out `--cost`".into());
        }
        (order.costs, order.is_up_to_greatest) = (range, is_up_to_greatest);
        if is_up_to_greatest && model.downcast::<Rotation>().is_none() {
            order.end_at(
                rearrange.greatest_cost().ok_or("only a `rotation` or a `sequence` has a `--cost max`")?,
            );
        }
        let (least, most) = order.costs.into_inner();
        let (cheapest_needed, dearest_needed) =
            if matches!(self.quantity, Quantity::OfEachCost(_)) { (least, most) } else { (most, least) };
        if cheapest_needed < floor {
            return Err(format!("its goal takes a cost of at least {floor}"));
        }
        if dearest_needed > limit {
            return Err(format!("its goal allows a cost of at most {limit}"));
        }
        Ok(Order { costs: least.max(floor)..=most.min(limit), ..order })
    }
}

impl FromStr for Costs {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let cost = |text: &str, _| {
            if text == "max" { Some(MAX_COST) } else { text.parse().ok().filter(|&cost| cost <= MAX_COST) }
        };
        let expected = format!("a whole number up to {MAX_COST}, `max`, or a range such as 6..9");
        Ok(Costs { range: parse_range(text, &expected, cost)?, is_up_to_greatest: text.ends_with("max") })
    }
}
