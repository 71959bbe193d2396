//! IDA*: depth-first searches under a rising bound on the steps taken plus the estimate.

use foldhash::{HashMap, HashMapExt};

use super::cost::Cost;
use super::routes::{Edges, Routes};
use super::{Bound, Found, Label, Problem, Searched, Wanted};
use crate::runtime::{Meter, Stop};

/// The search recurses, so its depth must fit a solver thread's stack.
const MAX_DEPTH: u32 = 50_000;
const UNREACHABLE: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Recall {
    /// The textbook search, which only avoids undoing its last step.
    Nothing,
    /// Remembers failed states while memory lasts. Only for spaces without cycles.
    Failures,
}

pub fn search<P: Problem>(problem: &mut P, recall: Recall, wanted: Wanted, meter: &mut Meter) -> Searched {
    let start = problem.start();
    let mut bound = problem.estimate(&start);
    let mut failures = Failures { needs: HashMap::new(), meter: Meter::new(meter.budget), recall };
    while bound != UNREACHABLE {
        if bound > MAX_DEPTH {
            return Err(Bound::at_least(Cost::whole(bound.into()), Stop::Depth));
        }
        let mut descent = Descent {
            problem: &*problem,
            meter,
            failures: &mut failures,
            every_route: wanted != Wanted::FIRST,
            routes: Routes::default(),
            on_route: HashMap::new(),
            spare: Vec::new(),
            path: vec![0; bound as usize],
            first: None,
        };
        let reached = descent.visit(&start, None, bound);
        let Descent { routes, first, .. } = descent;
        match (reached, first) {
            (Ok(Reached::Needs(steps)), _) => bound = steps,
            (Ok(Reached::Goal(start)), Some(first)) => {
                let found = Found::among(
                    &Routes { start, ..routes },
                    Cost::whole(bound.into()),
                    wanted,
                    &|a, b| problem.commute(a, b),
                    meter,
                );
                return Ok(Some(
                    found.unwrap_or_else(|stop| {
                        Found::stopped(Cost::whole(bound.into()), first, wanted, stop)
                    }),
                ));
            }
            (Err(stop), Some(first)) => {
                return Ok(Some(Found::stopped(Cost::whole(bound.into()), first, wanted, stop)));
            }
            (Err(stop), None) => return Err(Bound::at_least(Cost::whole(bound.into()), stop)),
            (Ok(Reached::Goal(_)), None) => unreachable!("the first path to a goal is kept"),
        }
        if problem.reconsider(meter).map_err(|stop| Bound::at_least(Cost::whole(bound.into()), stop))? {
            break;
        }
        bound = bound.max(problem.estimate(&start));
    }
    Ok(None)
}

enum Reached {
    /// The state's node in the routes.
    Goal(u32),
    /// No goal within the bound: at least this many steps are needed from the state.
    Needs(u32),
}

struct Failures<'a, State> {
    needs: HashMap<State, u32>,
    meter: Meter<'a>,
    recall: Recall,
}

struct Descent<'a, 'm, P: Problem> {
    problem: &'a P,
    meter: &'a mut Meter<'m>,
    failures: &'a mut Failures<'m, P::State>,
    every_route: bool,
    routes: Routes,
    /// States known to lie on a cheapest solution: their node, and their distance from the goal.
    on_route: HashMap<P::State, (u32, u32)>,
    /// Lists of successors, kept for their capacity.
    spare: Vec<Vec<(Label, P::State)>>,
    /// The steps taken, by how many were left after each.
    path: Vec<Label>,
    /// The first solution, which stands even if the search for the others is stopped.
    first: Option<Vec<Label>>,
}

impl<P: Problem> Descent<'_, '_, P> {
    fn visit(&mut self, state: &P::State, parent: Option<&P::State>, left: u32) -> Result<Reached, Stop> {
        self.meter.tick()?;
        let estimate = self.problem.estimate(state);
        if estimate > left {
            return Ok(Reached::Needs(estimate));
        }
        if let Some(&needs) = self.failures.needs.get(state).filter(|&&needs| needs > left) {
            return Ok(Reached::Needs(needs));
        }
        if let Some(&(node, distance)) = self.on_route.get(state) {
            return Ok(if distance == left { Reached::Goal(node) } else { Reached::Needs(distance) });
        }
        let mut edges = Edges::new();
        if !self.problem.is_goal(state) {
            let needs = if left == 0 { 1 } else { self.expand(state, parent, left, &mut edges)? };
            if edges.is_empty() {
                self.remember(state, needs);
                return Ok(Reached::Needs(needs));
            }
        }
        self.meter.note_solution();
        self.first.get_or_insert_with(|| self.path[left as usize..].iter().rev().copied().collect());
        let node = self.routes.add(edges, self.meter)?;
        if self.every_route {
            self.meter.spend_entry(self.problem.state_bytes() + 8)?;
            self.on_route.insert(state.clone(), (node, left));
        }
        Ok(Reached::Goal(node))
    }

    /// Collects the steps that reach a goal. If there is none, the result is the next bound to try.
    fn expand(
        &mut self,
        state: &P::State,
        parent: Option<&P::State>,
        left: u32,
        edges: &mut Edges,
    ) -> Result<u32, Stop> {
        let mut successors = self.spare.pop().unwrap_or_default();
        self.problem.successors(state, &mut successors);
        let mut needs = UNREACHABLE;
        for (label, next) in successors.iter().filter(|(_, next)| Some(next) != parent) {
            self.path[left as usize - 1] = *label;
            match self.visit(next, Some(state), left - 1)? {
                Reached::Needs(steps) => needs = needs.min(steps.saturating_add(1)),
                Reached::Goal(node) => {
                    edges.push((*label, node));
                    if !self.every_route {
                        break;
                    }
                }
            }
        }
        successors.clear();
        self.spare.push(successors);
        Ok(needs)
    }

    fn remember(&mut self, state: &P::State, needs: u32) {
        let failures = &mut *self.failures;
        if let Some(known) = failures.needs.get_mut(state) {
            *known = needs;
        } else if failures.recall == Recall::Failures {
            // This table takes at most as much memory as it leaves free, so that the routes still fit.
            let crowded = failures.needs.len().is_multiple_of(4096)
                && failures.meter.bytes > failures.meter.budget.memory().available();
            if crowded || failures.meter.spend_entry(self.problem.state_bytes() + 4).is_err() {
                failures.recall = Recall::Nothing;
            } else {
                failures.needs.insert(state.clone(), needs);
            }
        }
    }
}
