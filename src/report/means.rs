//! The mean work of each search over the puzzles that `puz compare` has compared: over all of them, and over those of
//! each cost.

use std::collections::BTreeMap;
use std::fmt::Write;

use serde::Serialize;

use super::paint::{Paint, STRONG};
use super::search_record::{Method, to_three_places};
use super::{json, table};
use crate::model::{Exact, Run, Verdict};
use crate::search::Cost;
use crate::text::prose::grouped;

const HEADINGS: [&str; 8] =
    ["search", "puzzles", "cheapest", "taken", "generated", "largest frontier", "children", "b*"];

/// Only the puzzles that are proved to have a solution of at least one step count.
#[derive(Default)]
pub struct Means {
    /// The searches, in the order in which they were first run.
    methods: Vec<Method>,
    all: Group,
    by_cost: BTreeMap<Cost, Group>,
}

#[derive(Default)]
struct Group {
    puzzles: usize,
    /// The totals of each search, by its index in [`Means::methods`].
    totals: BTreeMap<usize, Totals>,
}

#[derive(Default)]
struct Totals {
    puzzles: usize,
    finished: usize,
    cheapest: usize,
    /// The sums of the nodes taken, the nodes generated, the largest frontiers, the children and the branching factors.
    sums: [f64; 5],
}

impl Totals {
    /// The mean of each sum. They are unknown if a search did not finish, since leaving it out would flatter them.
    fn means(&self) -> [Option<f64>; 5] {
        self.sums.map(|sum| (self.finished == self.puzzles).then(|| sum / self.puzzles as f64))
    }

    /// The means as cells of a table.
    fn cells(&self) -> [String; 5] {
        let [counts @ .., factor] = self.means();
        let [taken, generated, frontier, children] =
            counts.map(|mean| mean.map_or("?".into(), |mean| grouped(mean.round())));
        [taken, generated, frontier, children, factor.map_or("?".into(), |factor| format!("{factor:.2}"))]
    }
}

#[derive(Serialize)]
#[serde(tag = "type", rename = "mean")]
struct Record {
    cost: Option<Exact>,
    #[serde(flatten)]
    method: Method,
    puzzles: usize,
    finished: usize,
    cheapest: usize,
    taken: Option<f64>,
    generated: Option<f64>,
    children: Option<f64>,
    largest_frontier: Option<f64>,
    branching_factor: Option<f64>,
}

impl Means {
    /// Adds the `runs` on one puzzle.
    pub fn add(&mut self, proved: &Verdict, runs: &[Run]) {
        let has_steps = runs.iter().any(|run| run.effort.children > 0);
        let Some(cost) = proved.cost().filter(|_| has_steps) else { return };
        for group in [&mut self.all, self.by_cost.entry(cost).or_default()] {
            group.puzzles += 1;
            for run @ Run { effort, .. } in runs {
                let (method, known) = (Method::of(run), self.methods.len());
                let index = self.methods.iter().position(|&other| other == method).unwrap_or(known);
                self.methods.extend((index == known).then_some(method));
                let totals = group.totals.entry(index).or_default();
                totals.puzzles += 1;
                totals.finished += usize::from(run.end.is_ok());
                totals.cheapest += usize::from(run.cost() == Some(cost));
                let counts =
                    [effort.taken, effort.generated, effort.largest_frontier as u64, effort.children];
                let figures = counts.into_iter().map(|count| count as f64).chain(run.branching_factor());
                totals.sums.iter_mut().zip(figures).for_each(|(sum, figure)| *sum += figure);
            }
        }
    }

    pub fn as_json(&self, out: &mut String) {
        let by_cost = self.by_cost.iter().map(|(&cost, group)| (Some(Exact(cost)), group));
        for (cost, group) in [(None, &self.all)].into_iter().chain(by_cost).filter(|_| self.all.puzzles > 1) {
            for (&index, totals @ &Totals { puzzles, finished, cheapest, .. }) in &group.totals {
                let [taken, generated, largest_frontier, children, branching_factor] =
                    totals.means().map(|mean| mean.map(to_three_places));
                let method = self.methods[index];
                let record = Record {
                    cost,
                    method,
                    puzzles,
                    finished,
                    cheapest,
                    taken,
                    generated,
                    children,
                    largest_frontier,
                    branching_factor,
                };
                json::line(&record, out);
            }
        }
    }

    pub fn as_text(&self, paint: Paint, out: &mut String) {
        let mut write = |heading: &str, rows: Vec<Vec<String>>| {
            let _ = writeln!(out, "{}", paint.with(STRONG, heading));
            table::lines(&rows, paint).for_each(|line| _ = writeln!(out, "{line}"));
        };
        if self.all.puzzles > 1 {
            write(&format!("means over {} puzzles", grouped(self.all.puzzles)), self.by_search());
        }
        // With fewer puzzles than this, the table would mostly repeat those above it.
        if self.by_cost.len() > 1 && self.all.puzzles >= 2 * self.by_cost.len() {
            write("mean children and b*, by the cheapest cost", self.by_cost());
        }
    }

    fn by_search(&self) -> Vec<Vec<String>> {
        let row = |(&index, totals): (&usize, &Totals)| {
            let counts = [totals.puzzles, totals.cheapest].map(grouped);
            [self.methods[index].to_string()].into_iter().chain(counts).chain(totals.cells()).collect()
        };
        [HEADINGS.map(String::from).into()].into_iter().chain(self.all.totals.iter().map(row)).collect()
    }

    fn by_cost(&self) -> Vec<Vec<String>> {
        let headings =
            ["cost".into(), "puzzles".into()].into_iter().chain(self.methods.iter().map(Method::to_string));
        let row = |(cost, group): (&Cost, &Group)| {
            let cell = |index: usize| match group.totals.get(&index).map(Totals::cells) {
                Some([.., children, factor]) => format!("{children} ({factor})"),
                None => "-".into(),
            };
            [cost.to_string(), grouped(group.puzzles)]
                .into_iter()
                .chain((0..self.methods.len()).map(cell))
                .collect()
        };
        [headings.collect()].into_iter().chain(self.by_cost.iter().map(row)).collect()
    }
}
