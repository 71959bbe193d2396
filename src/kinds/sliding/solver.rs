//! Chooses the solver for a sliding puzzle.

use foldhash::HashMap;

use super::frame::Square;
use super::layers::Layers;
use super::problem::PlainSliding;
use super::puzzle::Sliding;
use super::rules::{Position, Slide};
use super::solutions::{Solutions, Steps};
use super::tiles::{self, TileSolver};
use super::{blocks, deepening};
use crate::model::{
    Algorithm, Approximate, Estimate, Exhausted, Outcome, PathQuery, PathSolver, Plan, Run, Searchable,
    Verdict,
};
use crate::runtime::Budget;
use crate::search::{Bound, Cost, Wanted};
use crate::syntax::Text;

/// Tiles with at most this many arrangements are searched breadth first, unless IDA* is sure to be quicker.
const FEW_ARRANGEMENTS: f64 = 2e6;
/// Walls or blocks may leave so little room that there is no solution, which IDA* cannot prove. So this many positions
/// of such a board are first searched breadth first.
const CRAMPED_POSITIONS: usize = 100_000;

impl Sliding {
    /// The steps by which the gap goes from `position` to each of `squares` in turn, each with the position before it.
    fn slides_along(
        &self,
        mut position: Position,
        squares: Vec<Square>,
    ) -> impl Iterator<Item = (Position, Slide)> {
        let mut board = self.tiles(&position);
        squares.into_iter().map(move |square| {
            let (to, piece) = (board.gap, usize::from(board.slide(square)));
            let route = board.frame.direction(square, to).into_iter().collect();
            let slide = Slide { piece, route, to };
            let next = slide.after(&position);
            (std::mem::replace(&mut position, next), slide)
        })
    }

    /// How many positions of a board of tiles are searched breadth first before IDA* takes over.
    fn breadth_first_limit(&self) -> usize {
        let (rules, frame) = (&*self.rules, self.rules.frame);
        let (squares, named) = (frame.floor.count_ones(), rules.homes().count() as u32);
        let arrangements: f64 = (squares - named..=squares).map(f64::from).product();
        let is_cramped = frame.has_walls() || frame.width.min(frame.height) == 1 || frame.len() == 4;
        // Pattern databases do not count the moves of the tiles that the goal leaves out.
        let has_weak_estimate = 2 * named < squares;
        if (is_cramped || has_weak_estimate) && arrangements <= FEW_ARRANGEMENTS {
            usize::MAX
        } else if is_cramped {
            CRAMPED_POSITIONS
        } else {
            0
        }
    }

    /// Searches breadth first. If that grows large while it is not yet twice as deep as the start's estimate, then the
    /// pieces have much room, and IDA* is tried. If the estimate proves too weak for that, the first search starts again.
    fn solve_blocks(&self, wanted: Wanted, budget: Budget) -> Outcome {
        let has_much_room = |layers: &Layers| {
            let estimate = || layers.packing.estimate(layers.key(0), &mut Vec::new()) as usize;
            layers.len() > CRAMPED_POSITIONS && layers.depth() < 2 * estimate()
        };
        let by_breadth = blocks::solve(self, wanted, &has_much_room, budget);
        by_breadth.map_or_else(|| deepening::solve(self, wanted, budget), Ok).unwrap_or_else(|least| {
            let mut outcome = blocks::solve(self, wanted, &|_| false, budget).expect("it is never abandoned");
            if let Verdict::GaveUp(bound) = &mut outcome.verdict {
                bound.cost = bound.cost.max(least);
            }
            outcome
        })
    }

    fn solve_tiles(&self, wanted: Wanted, budget: Budget) -> Outcome {
        let (start, steps) = (self.tiles(&self.start), Steps::default());
        let mut solver = TileSolver::new(&start, budget);
        let first = solver.solve(&start, None);
        let nodes = solver.nodes;
        let searched = first.and_then(|first| {
            let Some(first) = first else { return Ok(None) };
            let cost = first.len();
            // The first step of the dictionary-first cheapest solution from each position where that is known.
            let mut first_steps = HashMap::from_iter(self.slides_along(self.start.clone(), first));
            let is_cheapest = |position: &Position, slide: &Slide, next: &Position, left: usize| {
                if let Some(first) = first_steps.get(position).filter(|&first| slide <= first) {
                    return Ok(slide == first);
                }
                let rest = solver.solve(&self.tiles(next), Some(left as u32)).map_err(|bound| bound.stop)?;
                Ok(rest.map(|rest| first_steps.extend(self.slides_along(next.clone(), rest))).is_some())
            };
            let found = Solutions::new(self, cost, is_cheapest, budget).find(wanted, &steps);
            found.map(Some).map_err(|stop| Bound { cost: Cost::whole(cost as u128), is_reached: true, stop })
        });
        let verdict = Verdict::of(searched, Exhausted, None, |label| steps.written(&self.rules, label));
        Outcome { nodes, table_bytes: solver.table_bytes(), ..verdict.into() }
    }
}

impl PathSolver for Sliding {
    fn solve(&self, query: &PathQuery, budget: Budget) -> Outcome {
        if let Some(proof) = self.refute(budget) {
            return Verdict::unsolvable(proof).into();
        } else if !self.rules.is_of_tiles() {
            return self.solve_blocks(query.wanted, budget);
        }
        let limit = Some(self.breadth_first_limit()).filter(|&limit| limit > 0);
        let by_breadth =
            limit.and_then(|limit| blocks::solve(self, query.wanted, &|layers| layers.len() > limit, budget));
        by_breadth.unwrap_or_else(|| self.solve_tiles(query.wanted, budget))
    }

    fn solve_after(&self, steps: &[Text], budget: Budget) -> Verdict {
        let start = self.after(&self.follow(steps).unwrap_or_default());
        self.with_start(start).solve(&PathQuery::FIRST, budget).verdict
    }

    fn approximating(&self) -> Option<&dyn Approximate> {
        self.rules.is_of_tiles().then_some(self)
    }

    fn has_long_solutions(&self) -> bool {
        true
    }
}

impl Approximate for Sliding {
    fn any_solution(&self, bound: usize, budget: Budget) -> Option<Vec<Text>> {
        let squares = tiles::any_solution(&self.tiles(&self.start), bound, budget)?;
        // A goal that leaves tiles out may be met on the way.
        let slides = self
            .slides_along(self.start.clone(), squares)
            .take_while(|(before, _)| !self.rules.is_goal(before));
        Some(slides.map(|(_, slide)| self.rules.written(&slide)).collect())
    }
}

impl Searchable for Sliding {
    fn default_algorithm(&self) -> Algorithm {
        Algorithm::Astar
    }

    fn can_search_backward(&self) -> bool {
        self.rules.only_goal().is_some()
    }

    fn estimates(&self) -> &'static [Estimate] {
        &Estimate::ALL
    }

    fn solves_by(&self, _: Algorithm) -> bool {
        false
    }

    fn run(&self, plan: Plan, budget: Budget) -> Run {
        let problem = &PlainSliding::new(self, plan.estimate.unwrap_or(Estimate::Manhattan));
        Run::new(problem, problem, plan, budget)
    }
}
