//! The options of `puz generate`, and their translation into a [`Specification`].

use std::path::PathBuf;

use clap::builder::PossibleValue;
use clap::{Args, ValueEnum, ValueHint};

use crate::cli::options::{Resources, plain_algorithm, positive, weighted};
use crate::cli::status::Run;
use crate::generate::{Costs, Difficulties, NodeCounts, Quantity, Sort, Specification, Uniqueness, Workload};
use crate::model::{Algorithm, Estimate};
use crate::search::Weight;
use crate::syntax::{Text, normalized};

/// Print new puzzles of a chosen cost and difficulty, made by rearranging one
#[derive(Args)]
#[command(
    mut_arg("timeout", |timeout| timeout.help("Time for making all the puzzles")),
    after_help = "\
Examples:
  puz generate ring.puz --number 10 --cost 6..9 --unique > levels.puz
  puz generate ring.puz --layout ring --each 4 --cost 1..max --distinct --name level
  puz generate ring.puz --number 20 --cost 4..9 --difficulty 3..6 --sort difficulty
  puz generate map.puz --number 60 --cost 10..20 --algorithm astar --nodes 6..7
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
    /// The cost of the puzzles, or a range that includes both ends; `max` is the greatest possible cost of a
    /// rotation or a sequence. For a won study, the length of the quickest win [default: the model's cost]
    #[arg(long, value_name = "N|A..B")]
    cost: Option<Costs>,
    /// Only puzzles whose difficulty is in this range, of which either end may be left out. It is the figure in bits
    /// that `export json --solve` gives; the page's second to fifth dots start at 1.5, 3, 5 and 7
    #[arg(long, value_name = "A..B")]
    difficulty: Option<Difficulties>,
    /// Only puzzles on which the search of --algorithm takes this many nodes
    #[arg(long, value_name = "N|A..B", requires = "algorithm")]
    nodes: Option<NodeCounts>,
    /// The search whose nodes are counted
    #[arg(long, value_parser = plain_algorithm(), requires = "nodes")]
    algorithm: Option<Algorithm>,
    /// The weight of that search's estimate, if it is A*
    #[arg(long, value_name = "W", requires = "nodes")]
    weight: Option<Weight>,
    /// That search's estimate for a sliding puzzle [default: manhattan]
    #[arg(long, requires = "nodes")]
    estimate: Option<Estimate>,
    /// What the puzzles are sorted by, from the least
    #[arg(long, value_name = "KEY", default_value = "cost")]
    sort: Sort,
    /// Only puzzles with exactly one cheapest solution
    #[arg(long, value_name = "HOW", num_args = 0..=1, require_equals = true, default_missing_value = "strict")]
    unique: Option<Uniqueness>,
    /// Make no rotation or sliding puzzle that is a mirror image, turn or renaming of another, or of a puzzle in the file
    #[arg(long)]
    distinct: bool,
    /// Call the puzzles PREFIX-1, PREFIX-2, … [default: the model's name]
    #[arg(long, value_name = "PREFIX", value_parser = prefix)]
    name: Option<Text>,
    /// The same seed gives the same puzzles [default: random]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    #[command(flatten)]
    pub resources: Resources,
}

impl Arguments {
    pub(crate) fn specification(&self, seed: u64) -> Run<Specification> {
        let algorithm = weighted(self.algorithm.unwrap_or_default(), self.weight)?;
        Ok(Specification {
            workload: self.nodes.clone().map(|nodes| Workload { algorithm, estimate: self.estimate, nodes }),
            quantity: self.each.map_or(Quantity::InAll(self.number), Quantity::OfEachCost),
            costs: self.cost.clone(),
            difficulties: self.difficulty,
            uniqueness: self.unique,
            sort: self.sort,
            is_distinct: self.distinct,
            prefix: self.name.clone(),
            seed,
        })
    }
}

fn prefix(text: &str) -> Result<Text, &'static str> {
    match text.is_empty() || text.contains(char::is_control) {
        true => Err("expected the start of a name, such as `level`"),
        false => Ok(normalized(text)),
    }
}

impl ValueEnum for Sort {
    fn value_variants<'a>() -> &'a [Self] {
        &[Sort::Cost, Sort::Difficulty]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(match self {
            Sort::Cost => "cost",
            Sort::Difficulty => "difficulty",
        }))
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
