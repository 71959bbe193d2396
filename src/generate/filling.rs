//! Fills an order: from a survey where that is feasible, and otherwise by hill climbing.

use super::climbing::climb;
use super::generator::Generator;
use super::order::cost_of;
use super::sampling::sample_survey;
use crate::kinds::rotation::Rotation;
use crate::kinds::rotation::survey::Effort;
use crate::model::Model;
use crate::runtime::Stop;
use crate::search::Wanted;

/// Hill climbing is quick to find common boards. After this many rounds without a find, a longer survey is worth its
/// time.
const ROUNDS_BEFORE_A_LONGER_SURVEY: usize = 200;

/// The model's own cost, if it has one.
pub(super) fn model_cost(generator: &Generator) -> Option<u32> {
    cost_of(&generator.solve([&**generator.model], Wanted::FIRST)[0])
}

/// Makes the puzzles of the generator's order. None of them repeats a puzzle in `known`.
pub(super) fn fill<'m>(generator: &mut Generator, mut known: impl Iterator<Item = &'m dyn Model>) {
    let ended =
        known.try_for_each(|puzzle| generator.mark_seen(puzzle).map(drop)).and_then(|()| make(generator));
    generator.generated.lacked_memory |= ended == Err(Stop::Memory);
}

fn make(generator: &mut Generator) -> Result<(), Stop> {
    let Some(rotation) = generator.model.downcast::<Rotation>() else {
        return climb(generator, *generator.order.costs.start(), usize::MAX);
    };
    let first = if generator.order.is_up_to_greatest { Effort::ANY } else { Effort::SLIGHT };
    for (effort, max_idle_rounds) in [(first, ROUNDS_BEFORE_A_LONGER_SURVEY), (Effort::MODEST, usize::MAX)] {
        let Some(unreached) = sample_survey(generator, rotation, effort)? else { break };
        climb(generator, unreached, max_idle_rounds)?;
        if generator.missing() == 0 {
            break;
        }
    }
    Ok(())
}
