//! What is said of a plain search and its nodes, in a trace and in pictures.

use super::algorithm::Algorithm;
use super::answer::Verdict;
use super::run::Run;
use crate::runtime::Stop;
use crate::search::{Fate, Node, Taken};
use crate::syntax::spell_all;
use crate::text::prose::{capitalized, grouped};

/// Depth-first search may find a solution of thousands of steps. Only this many are written out.
const MAX_STEPS_WRITTEN: usize = 200;

impl Run {
    /// The name of the search with its weight and its estimate, to start a sentence.
    pub fn title(&self) -> String {
        let mut title = capitalized(self.algorithm.in_words());
        title.extend(self.algorithm.weight().map(|weight| format!(" (W={weight})")));
        title.extend(self.estimate.map(|estimate| format!(" with {}", estimate.in_words())));
        title
    }

    /// The values of `node` that matter to this search.
    pub fn values(&self, Node { g, h, f, .. }: &Node) -> String {
        match self.algorithm {
            Algorithm::Bfs | Algorithm::Dfs | Algorithm::Ids => format!("depth {f}, cost {g}"),
            Algorithm::Ucs | Algorithm::Bidirectional => format!("cost {g}"),
            _ => format!("g={g}, h={h}, f={f}"),
        }
    }

    /// Like [`Self::values`], but short enough for a box in a tree.
    pub fn brief_values(&self, Node { g, h, f, goal, .. }: &Node) -> String {
        match self.algorithm {
            _ if goal.is_some() => format!("back, g={g}"),
            Algorithm::Astar | Algorithm::Ida => format!("{g}+{h}={f}"),
            Algorithm::WeightedAstar(weight) => format!("{g}+{weight}×{h}={f}"),
            Algorithm::Greedy => format!("h={h}"),
            _ => format!("g={g}"),
        }
    }

    /// The node as a list of the frontier has it, with the value by which it is ordered.
    pub fn frontier_entry(&self, node: &Node) -> String {
        format!("{} ({}{})", self.spelt_name(node), node.f, node.goal.map_or("", |_| ", backward"))
    }

    /// Says which node is taken, and whatever becomes of it but being expanded.
    pub fn account_of(&self, taken @ Taken { node, fate, .. }: &Taken) -> String {
        let (side, root) = if node.goal.is_some() { (" backward", "the goal") } else { ("", "the start") };
        let parent =
            self.parent(node).map_or(root.into(), |parent| format!("from {}", self.spelt_name(parent)));
        let fate = match (fate, taken.generated_goal()) {
            (_, Some(goal)) => format!("; its child {} is the goal", self.spelt_name(goal)),
            (Fate::Cycle, _) => "; a cycle".into(),
            (Fate::CutOff, _) => "; cut off".into(),
            _ => String::new(),
        };
        format!("take {}{side}: {}, {parent}{fate}", self.spelt_name(node), self.values(node))
    }

    /// Whether the search found a cheapest solution. It is `None` if it found none, or if the proof gave up with a
    /// lower bound below its cost.
    pub fn is_cheapest(&self, proved: &Verdict) -> Option<bool> {
        let cost = self.cost()?;
        proved.cost().map(|least| least == cost).or_else(|| (proved.bound()?.cost == cost).then_some(true))
    }

    /// Says how the search ended, and how that compares with what is `proved`.
    pub fn ending(&self, proved: &Verdict) -> String {
        let search = self.algorithm.in_words();
        match &self.end {
            Ok(Some((cost, steps))) => {
                let remark = match self.is_cheapest(proved) {
                    Some(true) => "is the cheapest",
                    Some(false) => "is not the cheapest",
                    None => "is not proved cheapest",
                };
                let route = match steps.len() {
                    0 => "the goal".into(),
                    1..=MAX_STEPS_WRITTEN => spell_all(steps),
                    length => format!("a solution of {} steps", grouped(length)),
                };
                format!("{search} found {route} at cost {cost}, which {remark}")
            }
            Ok(None) => format!("{search} found no solution"),
            Err(Stop::Depth) if matches!(proved, Verdict::Unsolvable(_)) => {
                format!("{search} was stopped, since it cannot tell that there is no solution")
            }
            Err(Stop::Depth) => format!("{search} was stopped after {} nodes", grouped(self.effort.taken)),
            Err(stop) => format!("{search} gave up: {}", stop.remedy()),
        }
    }
}
