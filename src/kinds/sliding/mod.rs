//! Pieces that slide in a tray: the 15-puzzle, Rush Hour and Klotski.

mod blocks;
mod canvas;
mod check;
mod deepening;
mod drawing;
mod forms;
mod frame;
mod layers;
mod notation;
mod packing;
mod presentation;
mod problem;
mod puzzle;
mod rearrange;
mod refutation;
mod rows;
mod rules;
mod solutions;
mod solver;
mod survey;
#[cfg(test)]
mod tests;
mod tiles;

pub use frame::MAX_SQUARES;

use super::{Check, Kind};
use crate::model::difficulty::{Difficulty, rate_path};
use crate::model::rearrange::Rearrange;
use crate::model::scene::Scene;
use crate::model::schema::{Guide, Keywords};
use crate::model::survey::Survey;
use crate::model::{Estimate, Illegal, Model, Notation, Played, PuzzleRules, Solver};
use crate::runtime::{Meter, Stop};
use crate::search::Cost;
use crate::syntax::Text;
use crate::text::prose::{listed, quoted};
use problem::PlainSliding;
use puzzle::Sliding;

pub static KIND: Kind = Kind {
    keyword: "sliding",
    guide: GUIDE,
    forms: forms::Keyword::FORMS,
    claims: &[],
    check: Check::SelfContained(check::check),
    canvas: Some(canvas::read),
    #[cfg(test)]
    samples: &[crate::testing::sliding],
};

const GUIDE: Guide = Guide {
    doc: "Pieces that slide into empty squares, as in the 15-puzzle, Rush Hour and Klotski.",
    example: "\
sliding NAME {
    board {
        4 1 3
        7 2 5
        . 8 6
    }
}",
};

impl Model for Sliding {
    fn solver(&self) -> Solver<'_> {
        Solver::Path(self)
    }

    fn difficulty(&self, solution: &[Text], meter: &mut Meter) -> Result<Difficulty, Stop> {
        let problem = &PlainSliding::new(self, Estimate::Manhattan);
        rate_path(&problem, problem, solution, |state| problem.apparent_distance(state), meter)
    }

    fn rearranging(&self) -> Result<&dyn Rearrange, &'static str> {
        if self.refute_placement().is_some() {
            Err("a piece cannot reach its place in the goal")
        } else {
            Ok(self)
        }
    }

    fn surveying(&self) -> Option<&dyn Survey> {
        Some(self)
    }
}

impl PuzzleRules for Sliding {
    fn replay(&self, steps: &[Text]) -> Result<Played, Illegal> {
        let end = self.after(&self.follow(steps)?);
        let astray = Vec::from_iter(
            self.rules.misplaced(&end).map(|(piece, _)| quoted(&self.rules.pieces[piece].name)),
        );
        let shortfall = match astray.len() {
            0 => None,
            1 => Some(format!("{} is not in its place", astray[0])),
            _ => Some(format!("{} are not in their places", listed(astray, "and"))),
        };
        Ok(Played::new(Cost::whole(steps.len() as u128), shortfall))
    }

    fn shorthand_readings(&self, typed: &str) -> Vec<Vec<Text>> {
        self.read_shorthand(typed).into_iter().collect()
    }

    fn next_steps(&self, steps: &[Text]) -> Vec<Text> {
        let position = self.after(&self.follow(steps).unwrap_or_default());
        self.rules.slides(&position).iter().map(|slide| self.rules.written(slide)).collect()
    }

    fn draw(&self, steps: &[Text]) -> Scene<'_> {
        let slides = self.follow(steps).unwrap_or_default();
        Scene::Grid(self.grid(&self.after(&slides), slides.last().map(|slide| slide.piece)))
    }

    fn draw_each<'a>(&'a self, steps: &'a [Text]) -> Box<dyn Iterator<Item = Scene<'a>> + 'a> {
        let later =
            self.follow(steps).unwrap_or_default().into_iter().scan(self.start.clone(), |position, slide| {
                *position = slide.after(position);
                Some(self.grid(position, Some(slide.piece)))
            });
        Box::new([self.grid(&self.start, None)].into_iter().chain(later).map(Scene::Grid))
    }

    fn notation(&self) -> Notation {
        self.step_notation()
    }

    fn standard_steps(&self, steps: &[Text]) -> Vec<Text> {
        self.follow(steps).unwrap_or_default().iter().map(|slide| self.rules.written(slide)).collect()
    }
}
