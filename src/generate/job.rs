//! One run of the generator, from a template to the text of a new file.

use std::ops::RangeInclusive;

use super::filling::{fill, model_cost};
use super::generator::{Generator, NewPuzzle};
use super::order::{Order, SortKey};
use super::pack::Pack;
use super::specification::Specification;
use super::summary::summary;
use super::template::Template;
use crate::document::Document;
use crate::document::formatter::Refusal;
use crate::kinds::rotation::Rotation;
use crate::kinds::rotation::layout::DeclaredLayout;
use crate::kinds::rotation::survey::{MAX_SYMMETRIES, Symmetries};
use crate::runtime::{Budget, Cancel, Lease, Stop};
use crate::session::Session;
use crate::syntax::{Names, spell};
use crate::text::prose::grouped;

/// The costs to generate if none are specified, and the model costs 0 or has no cost.
const DEFAULT_COSTS: RangeInclusive<u32> = 1..=8;

/// Where the new file goes.
pub trait Output: Send {
    /// Takes note that one more puzzle is made, of `total`.
    fn count(&mut self, total: usize);

    /// Takes the next piece of the file's text.
    fn write(&mut self, piece: &str);

    /// Whether the rest is no longer wanted, which ends the run.
    fn is_closed(&self) -> bool;
}

pub struct Report {
    /// Lines that say how much was made, and why not all.
    pub summary: String,
    pub is_filled: bool,
}

pub struct Job<'a> {
    specification: Specification,
    order: Order,
    template: &'a Template<'a>,
    /// The template's file, whose puzzles are not made again.
    document: Option<&'a Document>,
}

impl<'a> Job<'a> {
    /// Fails with the reason if the template cannot meet the specification.
    pub fn new(
        specification: Specification,
        template: &'a Template<'a>,
        document: Option<&'a Document>,
    ) -> Result<Self, String> {
        let order = specification.order(&*template.model).map_err(|reason| template.refuse(&reason))?;
        Ok(Self { specification, order, template, document })
    }

    /// Generates the puzzles, all within the session's timeout.
    pub fn run(&self, session: &Session, output: &mut dyn Output) -> Result<Report, String> {
        let cancel = &Cancel::at(session.runtime.clock.now() + session.timeout);
        session.install(|| self.generate(session, session.budget(cancel), output))
    }

    fn generate(&self, session: &Session, budget: Budget, output: &mut dyn Output) -> Result<Report, String> {
        let has_classes =
            self.template.model.rearranging().is_ok_and(|model| model.symmetry_class().is_some());
        let symmetries =
            (self.order.is_distinct && !has_classes).then(|| self.symmetries(budget)).transpose()?;
        let (mut pack, mut lease, mut written) = (self.pack()?, Lease::default(), Ok(()));
        let mut deliver = |made: NewPuzzle| {
            pack.add(&made);
            output.count(made.order.number());
            if pack.has_a_piece() {
                // The file is sorted, so only the puzzles that no other can precede are written before the end.
                written = self.write(&mut pack, Some(made.order.first_sort_key()), output);
                lease.resize(budget.memory(), pack.bytes_held())?;
            }
            if written.is_err() || output.is_closed() { Err(Stop::Cancelled) } else { Ok(()) }
        };
        let (model, order) = (&self.template.model, self.order.clone());
        let mut generator =
            Generator::new(model, order, symmetries.as_ref(), (session, budget), &mut deliver);
        if self.specification.costs.is_none() {
            let (floor, limit) = self.order.costs.clone().into_inner();
            let own_cost = model_cost(&generator).filter(|&cost| cost > 0).map(|cost| cost..=cost);
            let (least, most) = own_cost.unwrap_or(DEFAULT_COSTS).into_inner();
            generator.order.costs = least.clamp(floor, limit)..=most.clamp(floor, limit);
        }
        let puzzles = self.document.into_iter().flat_map(|document| &document.puzzles);
        fill(&mut generator, puzzles.filter_map(|puzzle| puzzle.model.as_deref()));
        let (order, generated) = (generator.order.clone(), std::mem::take(&mut generator.generated));
        written.and_then(|()| self.write(&mut pack, None, output))?;
        let has_costs = self.specification.costs.is_some() || *self.order.costs.end() > 0;
        Ok(Report {
            summary: summary(&order, &generated, has_costs),
            is_filled: generated.found >= order.number(),
        })
    }

    fn symmetries(&self, budget: Budget) -> Result<Symmetries, String> {
        let refuse = |reason: &str| self.template.refuse(&format!("`--distinct` needs {reason}"));
        let rotation: &Rotation =
            self.template.model.downcast().ok_or_else(|| refuse("a `rotation` or a `sliding` puzzle"))?;
        let found = Symmetries::of(&rotation.layout, budget);
        let found = found.map_err(|stop| refuse(&format!("its symmetries, but {}", stop.remedy())))?;
        found.ok_or_else(|| {
            refuse(&format!("its symmetries, but there may be more than {}", grouped(MAX_SYMMETRIES)))
        })
    }

    fn pack(&self) -> Result<Pack<'_>, String> {
        let (Template { keyword, name, is_a_layout, model }, mut taken) = (self.template, Names::default());
        for puzzle in self.document.iter().flat_map(|document| &document.puzzles) {
            taken.reserve(&puzzle.name);
        }
        let origin = if *is_a_layout { "Made on the layout" } else { "Rearranged from" };
        let comment = format!("{origin} {}, with the seed {}.", spell(name), self.order.seed);
        let layout =
            model.rearranging().ok().and_then(|model| self.document?.layouts.get(model.declared_layout()?));
        let prefix = self.specification.prefix.as_ref().unwrap_or(name);
        Pack::new(keyword, prefix, taken, &comment, layout.map_or("", DeclaredLayout::text))
            .map_err(|refusal| self.invalid(refusal))
    }

    fn write(&self, pack: &mut Pack, last: Option<SortKey>, output: &mut dyn Output) -> Result<(), String> {
        while !output.is_closed()
            && let Some(piece) = pack.take_piece(last).map_err(|refusal| self.invalid(refusal))?
        {
            output.write(&piece);
        }
        Ok(())
    }

    fn invalid(&self, _: Refusal) -> String {
        self.template.refuse("the result is no valid .puz file")
    }
}
