//! `puz generate`

mod arguments;
mod summary;
mod template;

use std::hash::{BuildHasher, RandomState};
use std::io::IsTerminal;
use std::ops::RangeInclusive;
use std::sync::Arc;

pub(super) use arguments::Arguments;
use template::Template;

use super::console::Console;
use super::progress::{self, Bar};
use super::status::{Failure, Run, Status};
use super::workspace;
use crate::document::formatter::Refusal;
use crate::document::{Document, Library};
use crate::generate::{self, Generated, Generator, NewPuzzle, Order, Pack};
use crate::kinds::rotation::Rotation;
use crate::kinds::rotation::layout::DeclaredLayout;
use crate::kinds::rotation::survey::{MAX_SYMMETRIES, Symmetries};
use crate::report::Format;
use crate::runtime::{Budget, Cancel, Lease, Stop};
use crate::session::Session;
use crate::syntax::{Names, spell};
use crate::text::prose::grouped;

/// The costs to generate without `--cost`, if the model costs 0 or has no cost.
const DEFAULT_COSTS: RangeInclusive<u32> = 1..=8;

pub(super) fn run(arguments: &Arguments, console: &Console) -> Run {
    let session = &arguments.resources.session()?;
    let source = arguments.file.as_deref().map(workspace::read).transpose()?;
    let document = source.map(|source| Document::new(Arc::new(source), &Library::on_disk()));
    let document = document.as_ref();
    let chosen = match (&arguments.layout, document) {
        (None, Some(document)) => Template::of_puzzle(document, arguments.only.as_deref()),
        (layout, _) => Template::of_layout(document, layout.as_deref().unwrap_or_default()),
    };
    let Ok(Some(template)) = &chosen else {
        let diagnose =
            |document: &Document| console.diagnose(Format::Text, &document.source, &document.diagnostics);
        let has_errors = document.map(diagnose).transpose()?.is_some_and(|tally| tally.errors > 0);
        return if has_errors { Ok(Status::Failed) } else { chosen.map(|_| Status::Failed) };
    };
    let seed = arguments.seed.unwrap_or_else(|| RandomState::new().hash_one(0) % 1_000_000_000);
    let order = arguments.order(&*template.model, seed).map_err(|reason| template.refuse(&reason))?;
    let has_costs = arguments.cost.is_some() || *order.costs.end() > 0;
    if arguments.seed.is_none() {
        console.tell(format!("seed {seed}\n"));
    }
    let job = Job { arguments, document, template, session, console };
    let (order, generated) = progress::track("generating", arguments.number, |bar| {
        let cancel = &Cancel::at(session.runtime.clock.now() + session.timeout);
        session.install(|| job.run(order, bar, session.budget(cancel)))
    })?;
    console.tell(summary::summary(&order, &generated, has_costs));
    Ok(if generated.found < order.number() && !console.is_closed() { Status::GaveUp } else { Status::Fine })
}

struct Job<'a> {
    arguments: &'a Arguments,
    document: Option<&'a Document>,
    template: &'a Template<'a>,
    session: &'a Session,
    console: &'a Console,
}

impl Job<'_> {
    /// Generates and prints the puzzles. Returns the order, with its range of costs now settled, and what was found.
    fn run(&self, order: Order, bar: &Bar, budget: Budget) -> Run<(Order, Generated)> {
        let symmetries = self.arguments.distinct.then(|| self.symmetries(budget)).transpose()?;
        let (mut pack, mut lease, mut printed) = (self.pack(order.seed)?, Lease::default(), Ok(()));
        let mut deliver = |made: NewPuzzle| {
            pack.add(&made);
            bar.tick_toward(made.order.number());
            if pack.has_a_piece() {
                // The output is sorted by cost, so only puzzles of the lowest cost can be printed before the end.
                printed = self.print(&mut pack, *made.order.costs.start(), bar);
                lease.resize(budget.memory(), pack.bytes_held())?;
            }
            if printed.is_err() || self.console.is_closed() { Err(Stop::Cancelled) } else { Ok(()) }
        };
        let mut shop = Generator::new(
            &self.template.model,
            order,
            symmetries.as_ref(),
            (self.session, budget),
            &mut deliver,
        );
        if self.arguments.cost.is_none() {
            let (floor, limit) = shop.order.costs.clone().into_inner();
            let own_cost = generate::model_cost(&shop).filter(|&cost| cost > 0).map(|cost| cost..=cost);
            let (least, most) = own_cost.unwrap_or(DEFAULT_COSTS).into_inner();
            shop.order.costs = least.clamp(floor, limit)..=most.clamp(floor, limit);
        }
        let puzzles = self.document.into_iter().flat_map(|document| &document.puzzles);
        generate::fill(&mut shop, puzzles.filter_map(|puzzle| puzzle.model.as_deref()));
        let (order, generated) = (shop.order.clone(), std::mem::take(&mut shop.generated));
        printed.and_then(|()| self.print(&mut pack, u32::MAX, bar))?;
        Ok((order, generated))
    }

    fn symmetries(&self, budget: Budget) -> Run<Symmetries> {
        let refuse = |reason: &str| self.template.refuse(&format!("`--distinct` needs {reason}"));
        let rotation: &Rotation = self.template.model.downcast().ok_or_else(|| refuse("a `rotation`"))?;
        let found = Symmetries::of(&rotation.layout, budget);
        let found = found.map_err(|stop| refuse(&format!("its symmetries, but {}", stop.remedy())))?;
        found.ok_or_else(|| {
            refuse(&format!("its symmetries, but there may be more than {}", grouped(MAX_SYMMETRIES)))
        })
    }

    fn pack(&self, seed: u64) -> Run<Pack<'_>> {
        let (Template { keyword, name, is_a_layout, model }, mut taken) = (self.template, Names::default());
        for puzzle in self.document.iter().flat_map(|document| &document.puzzles) {
            taken.reserve(&puzzle.name);
        }
        let origin = if *is_a_layout { "Made on the layout" } else { "Rearranged from" };
        let comment = format!("{origin} {}, with the seed {seed}.", spell(name));
        let layout =
            model.rearranging().ok().and_then(|model| self.document?.layouts.get(model.declared_layout()?));
        let prefix = self.arguments.name.as_ref().unwrap_or(name);
        Pack::new(keyword, prefix, taken, &comment, layout.map_or("", DeclaredLayout::text))
            .map_err(|refusal| self.invalid(refusal))
    }

    fn print(&self, pack: &mut Pack, up_to_cost: u32, bar: &Bar) -> Run<()> {
        while !self.console.is_closed()
            && let Some(piece) = pack.take_piece(up_to_cost).map_err(|refusal| self.invalid(refusal))?
        {
            if std::io::stdout().is_terminal() {
                bar.hide();
            }
            self.console.print_file(&piece)?;
        }
        Ok(())
    }

    fn invalid(&self, _: Refusal) -> Failure {
        self.template.refuse("the result is no valid .puz file")
    }
}
