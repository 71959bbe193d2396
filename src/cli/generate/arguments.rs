//! The options of `puz generate`, and their translation into an [`Order`].

use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::builder::PossibleValue;
use clap::{Args, ValueEnum, ValueHint};

use crate::cli::options::{Resources, positive};
use crate::generate::{MAX_COST, Order, Quantity, Uniqueness};
use crate::kinds::rotation::Rotation;
use crate::model::Model;
use crate::syntax::{Text, normalized};

/// Print new puzzles of a chosen cost, made by rearranging one
#[derive(Args)]
#[command(
    mut_arg("timeout", |timeout| timeout.help("Time for making all the puzzles")),
    after_help = "\
Examples:
  puz generate ring.puz --number 10 --cost 6..9 --unique > levels.puz
  puz generate ring.puz --layout ring --each 4 --cost 1..max --distinct --name level
  puz generate puzzles/rotation-game.puz --only two-pulls --cost 12 --seed 7"
)]
pub(crate) struct Arguments {
    /// The file with the model, which is the puzzle to rearrange; - is standard input
    #[arg(value_hint = ValueHint::FilePath, required_unless_present = "layout")]
    pub file: Option<PathBuf>,
    /// The name of the model, if the file has several puzzles
    #[arg(long, value_name = "NAME")]
    pub only: Option<String>,
    /// Start from this layout and the tiles of its goal, in place of a model; `classic` needs no file
    #[arg(long, value_name = "NAME", conflicts_with = "only")]
    pub layout: Option<String>,
    /// How many puzzles to make
    #[arg(long, value_name = "N", default_value = "1", value_parser = positive)]
    pub number: usize,
    /// Make K puzzles of every cost in the range
    #[arg(long, value_name = "K", value_parser = positive, conflicts_with = "number")]
    each: Option<usize>,
    /// The cost of the puzzles, or a range that includes both ends; `max` is the greatest possible cost. For a won
    /// study, the length of the quickest win [default: the model's cost]
    #[arg(long, value_name = "N|A..B", value_parser = costs)]
    pub cost: Option<Costs>,
    /// Only puzzles with exactly one cheapest solution
    #[arg(long, value_name = "HOW", num_args = 0..=1, require_equals = true, default_missing_value = "strict")]
    unique: Option<Uniqueness>,
    /// Make no rotation that is a mirror image, turn or recolouring of another, or of a puzzle in the file
    #[arg(long)]
    pub distinct: bool,
    /// Call the puzzles PREFIX-1, PREFIX-2, … [default: the model's name]
    #[arg(long, value_name = "PREFIX", value_parser = prefix)]
    pub name: Option<Text>,
    /// The same seed gives the same puzzles [default: random]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    #[command(flatten)]
    pub resources: Resources,
}

#[derive(Clone)]
pub(crate) struct Costs {
    range: RangeInclusive<u32>,
    is_up_to_greatest: bool,
}

impl Arguments {
    /// Builds the order that these options describe, or says why the model cannot meet them. Without `--cost`, the
    /// order covers all the costs that the model allows, and the caller narrows it.
    pub(crate) fn order(&self, model: &dyn Model, seed: u64) -> Result<Order, String> {
        let rearrange = model.rearranging()?;
        let (floor, limit) = rearrange.costs().into_inner();
        let mut order = Order {
            quantity: self.each.map_or(Quantity::InAll(self.number), Quantity::OfEachCost),
            costs: floor..=limit,
            is_up_to_greatest: false,
            uniqueness: self.unique,
            seed,
        };
        if self.unique == Some(Uniqueness::UpToOrder)
            && !model.solver().path().is_some_and(|solver| solver.has_commuting_steps())
        {
            return Err("only a `rotation` has moves that can change places; write `--unique`".into());
        }
        let Some(Costs { range, is_up_to_greatest }) = self.cost.clone() else { return Ok(order) };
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
            if self.each.is_some() { (least, most) } else { (most, least) };
        if cheapest_needed < floor {
            return Err(format!("its goal takes a cost of at least {floor}"));
        }
        if dearest_needed > limit {
            return Err(format!("its goal allows a cost of at most {limit}"));
        }
        Ok(Order { costs: least.max(floor)..=most.min(limit), ..order })
    }
}

fn costs(text: &str) -> Result<Costs, String> {
    let (first, last) =
        text.split_once("..").map_or((text, text), |(first, last)| (first, last.trim_start_matches('=')));
    let cost = |text: &str| if text == "max" { Some(MAX_COST) } else { text.parse().ok() };
    match (cost(first), cost(last)) {
        (Some(least), Some(most)) if least > most => {
            Err(format!("the range runs backward; write {last}..{first}"))
        }
        (Some(least), Some(most)) if most <= MAX_COST => {
            Ok(Costs { range: least..=most, is_up_to_greatest: last == "max" })
        }
        _ => Err(format!("expected a whole number up to {MAX_COST}, `max`, or a range such as 6..9")),
    }
}

fn prefix(text: &str) -> Result<Text, &'static str> {
    match text.is_empty() || text.contains(char::is_control) {
        true => Err("expected the start of a name, such as `level`"),
        false => Ok(normalized(text)),
    }
}

impl ValueEnum for Uniqueness {
    fn value_variants<'a>() -> &'a [Self] {
        &[Uniqueness::Strict, Uniqueness::UpToOrder]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(match self {
            Uniqueness::Strict => PossibleValue::new("strict").help("What `--unique` alone means"),
            Uniqueness::UpToOrder => {
                PossibleValue::new("up-to-order").help("Moves that commute may change places")
            }
        })
    }
}
