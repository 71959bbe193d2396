//! `puz generate`

use std::hash::{BuildHasher, RandomState};
use std::io::IsTerminal;
use std::ops::{ControlFlow, RangeInclusive};
use std::path::PathBuf;
use std::sync::Arc;

use clap::{Args, ValueHint};

use super::console::Console;
use super::options::{Resources, Selection, positive};
use super::progress;
use super::status::{Failure, Run, Status};
use crate::document::{Document, Library, Puzzle};
use crate::generate::{Generated, Generator, Order, Pack};
use crate::model::{Model, Verdict};
use crate::prose::{counted, listed, quoted};
use crate::report::Format;
use crate::search::{Cancel, Meter};
use crate::syntax::normalized;
use crate::workspace;

/// For a model that has no cost of its own to copy.
const DEFAULT_COSTS: RangeInclusive<u32> = 1..=8;
const MAX_COST: u32 = 1_000_000;

/// Print new puzzles of a chosen cost, made by rearranging one
#[derive(Args)]
#[command(
    mut_arg("timeout", |timeout| timeout.help("Time for the whole order")),
    after_help = "\
Examples:
  puz generate ring.puz --number 10 --cost 6..9 --unique > levels.puz
  puz generate puzzles/rotation-game.puz --only two-pulls --cost 12 --seed 7"
)]
pub struct Arguments {
    /// The file that holds the model, or - for standard input
    #[arg(value_hint = ValueHint::FilePath)]
    file: PathBuf,
    /// The model, if the file has several puzzles
    #[arg(long, value_name = "NAME")]
    only: Option<String>,
    /// How many puzzles to make
    #[arg(long, value_name = "N", default_value = "1", value_parser = positive)]
    number: usize,
    /// Their cost, or a range with both its ends; for a won study, the length of the quickest win [default: the model's]
    #[arg(long, value_name = "N|A..B", value_parser = costs)]
    cost: Option<RangeInclusive<u32>>,
    /// Only puzzles with exactly one cheapest solution
    #[arg(long)]
    unique: bool,
    /// The same seed gives the same puzzles [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    resources: Resources,
}

fn costs(text: &str) -> Result<RangeInclusive<u32>, String> {
    let (least, most) = text.split_once("..").unwrap_or((text, text));
    match (least.parse(), most.trim_start_matches('=').parse()) {
        (Ok(least), Ok(most)) if least > most => {
            Err(format!("the range runs backward; write {most}..{least}"))
        }
        (Ok(least), Ok(most)) if most <= MAX_COST => Ok(least..=most),
        _ => Err(format!("expected a whole number up to {MAX_COST}, or a range such as 6..9")),
    }
}

pub fn run(arguments: &Arguments, console: &Console) -> Run {
    let (session, cancel) = (&arguments.resources.session()?, &Cancel::default());
    let document =
        Document::new(Arc::new(workspace::read(&arguments.file)?), &Library::new(&workspace::read_used));
    let chosen = choose(&document, arguments.only.as_deref());
    let Ok((puzzle, Some(model))) = chosen.as_ref().map(|puzzle| (puzzle, &puzzle.model)) else {
        let tally = console.diagnose(Format::Text, &document.source, &document.diagnostics)?;
        return if tally.errors > 0 { Ok(Status::Failed) } else { chosen.map(|_| Status::Failed) };
    };
    let refuse = |reason: &str| Failure(format!("cannot generate from {}: {reason}", quoted(&puzzle.name)));
    let (floor, limit) = model.rearranging().map_err(refuse)?.costs().into_inner();
    let has_costs = limit > 0;
    if arguments.cost.is_some() && !has_costs {
        return Err(refuse("a draw has no length to ask for; leave out `--cost`"));
    }
    if arguments.cost.as_ref().is_some_and(|costs| *costs.end() < floor) {
        return Err(refuse(&format!("its goal takes a cost of at least {floor}")));
    }
    if arguments.cost.as_ref().is_some_and(|costs| *costs.start() > limit) {
        return Err(refuse(&format!("its goal allows a cost of at most {limit}")));
    }
    let seed = arguments.seed.unwrap_or_else(|| RandomState::new().hash_one(0) % 1_000_000_000);
    if arguments.seed.is_none() {
        console.tell(format!("seed {seed}\n"));
    }
    let generator = Generator { model, session, cancel };
    let invalid = |_| refuse("the result is no valid .puz file");
    let (mut pack, mut printed) = (Pack::new(puzzle, &document, seed), Ok(()));
    let print = |pack: &mut Pack| console.print_file(&pack.take_piece().map_err(invalid)?);
    let (order, generated) = progress::track("generating", arguments.number, |bar| {
        cancel.after(arguments.resources.limits().timeout, || {
            let own_cost = || generator.model_cost().filter(|&cost| cost > 0).map(|cost| cost..=cost);
            let (least, most) =
                arguments.cost.clone().or_else(own_cost).unwrap_or(DEFAULT_COSTS).into_inner();
            let order = Order {
                number: arguments.number,
                costs: least.clamp(floor, limit)..=most.min(limit),
                unique: arguments.unique,
                seed,
            };
            let known = document.puzzles.iter().filter_map(|puzzle| puzzle.model.as_deref());
            let deliver = |made: &dyn Model, verdict: &Verdict| {
                pack.add(made, verdict);
                bar.tick();
                if pack.has_a_piece() {
                    if std::io::stdout().is_terminal() {
                        bar.hide();
                    }
                    printed = print(&mut pack);
                }
                if printed.is_err() || console.is_closed() {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            };
            let generated = session.install(|| {
                session.with_budget(cancel, |budget| {
                    generator.fill(&order, known, &mut Meter::new(budget), deliver)
                })
            });
            (order, generated)
        })
    });
    printed.and_then(|()| print(&mut pack))?;
    console.tell(summary(&order, &generated, has_costs));
    Ok(if generated.found < order.number && !console.is_closed() { Status::GaveUp } else { Status::Fine })
}

fn choose<'a>(document: &'a Document, name: Option<&str>) -> Run<&'a Puzzle> {
    let selection = Selection { only: name.map(normalized).into_iter().collect() };
    selection.check([document])?;
    let chosen: Vec<&Puzzle> = document.puzzles.iter().filter(|puzzle| selection.has(puzzle)).collect();
    let file = &document.source.name;
    match chosen[..] {
        [] => Err(Failure(format!("{file} has no puzzle to serve as a model"))),
        [_, _, ..] if name.is_none() => {
            let names = listed(chosen.iter().map(|puzzle| quoted(&puzzle.name)), "or");
            Err(Failure(format!("{file} has several puzzles; pick the model with `--only`: {names}")))
        }
        [first, ..] => Ok(first),
    }
}

fn summary(order: &Order, generated: &Generated, has_costs: bool) -> String {
    let (least, most, found) = (order.costs.start(), order.costs.end(), generated.found);
    let costs = if least == most { least.to_string() } else { format!("{least} to {most}") };
    let puzzles = counted(order.number, if order.unique { "unique puzzle" } else { "puzzle" });
    let wanted = if has_costs { format!("{puzzles} of cost {costs}") } else { puzzles };
    if found == order.number {
        return format!("made {wanted}, in {} tries\n", generated.costs_seen.values().sum::<u64>());
    }
    let seen = generated.costs_seen.iter().map(|(cost, times)| match cost {
        Some(_) if !has_costs => format!("a draw (×{times})"),
        Some(cost) => format!("{cost} (×{times})"),
        None => format!("unsolvable (×{times})"),
    });
    let limits = if generated.lacked_memory { "`--memory` or `--timeout`" } else { "`--timeout`" };
    match seen.collect::<Vec<_>>().join(", ") {
        none if none.is_empty() => {
            let lower = if has_costs { "ask for a lower `--cost`, or " } else { "" };
            format!("gave up: no search ended; {lower}raise {limits}\n")
        }
        seen => format!(
            "gave up: found {found} of {wanted}; ask for less, or raise {limits}\ncosts seen: {seen}\n"
        ),
    }
}
