//! Finds cheapest solutions besides a given one, by a beam search. Finding them all can take far longer than solving.

use std::collections::BTreeMap;
use std::hash::Hash;

use foldhash::{HashMap, HashSet};
use smallvec::SmallVec;

use crate::runtime::{Meter, Stop};
use crate::search::{Problem, Step};
use crate::text::sorting::SharedSort;

/// How many states of each cost are kept for their looks, besides those that are one step from the given solution.
const BEAM_WIDTH: usize = 16;
/// Once the search has made this many steps, it follows only the given solution.
const MAX_STEPS: usize = 250_000;

/// Where a state lies in the search.
#[derive(Clone, Copy)]
pub(super) struct Place {
    /// The cost of reaching the state.
    pub cost: u128,
    /// The number of the state's layer. It rises along every solution, even where steps cost nothing.
    pub layer: usize,
    /// The fewest steps to a goal, on the solutions that are found. It is `usize::MAX` until one is known.
    pub steps_left: usize,
}

struct Node<State> {
    state: State,
    /// The indices of the kept nodes that lead here.
    parents: SmallVec<[usize; 2]>,
}

/// The states that lie on the cheapest solutions that are found, layer by layer. `line` has the steps of one cheapest
/// solution, and `distance` says how far from a goal a state looks.
pub(super) fn states_on_solutions<P: Problem>(
    problem: &P,
    line: &[Step<P::State>],
    distance: impl Fn(&P::State) -> u64,
    meter: &mut Meter,
) -> Result<Vec<(P::State, Place)>, Stop> {
    // A state that waits is held again when its layer is merged. One that is kept is also in `seen`.
    let waiting_bytes = 3 * (problem.state_bytes() + size_of::<Option<usize>>());
    let kept_bytes = 2 * problem.state_bytes() + size_of::<(Node<()>, Place)>();
    meter.spend_entry(line.len() * size_of::<&P::State>())?;
    let start = problem.start();
    let on_line: HashSet<&P::State> = line.iter().map(|step| &step.state).chain([&start]).collect();
    let least_cost: u128 = line.iter().map(|step| u128::from(step.cost)).sum();
    let mut waiting = BTreeMap::from([(0, vec![(start.clone(), None)])]);
    let (mut kept, mut seen, mut steps_made) = (Vec::<(Node<_>, Place)>::new(), HashSet::default(), 0);
    let mut is_on_line = Vec::new();
    meter.spend(waiting_bytes)?;
    for layer in 0.. {
        let Some((cost, arrivals)) = waiting.pop_first() else { break };
        let layer_bytes = arrivals.len() * waiting_bytes;
        let mut nodes = merged(arrivals.into_iter().filter(|(state, _)| !seen.contains(state)));
        if steps_made >= MAX_STEPS {
            nodes.retain(|node| on_line.contains(&node.state));
        } else if nodes.len() > BEAM_WIDTH {
            let is_near = |node: &Node<_>| node.parents.iter().any(|&parent| is_on_line[parent]);
            let ranked = nodes
                .into_iter()
                .map(|node| meter.tick().map(|()| ((!is_near(&node)).then(|| distance(&node.state)), node)));
            let mut ranked: Vec<_> = ranked.collect::<Result<_, _>>()?;
            ranked.sort_on(|&(rank, _)| rank);
            ranked.truncate(ranked.partition_point(|(rank, _)| rank.is_none()) + BEAM_WIDTH);
            nodes = ranked.into_iter().map(|(_, node)| node).collect();
        }
        for node in nodes {
            meter.tick()?;
            meter.spend_entry(kept_bytes)?;
            let is_goal = problem.is_goal(&node.state);
            if !is_goal {
                for step in problem.successors(&node.state) {
                    meter.tick()?;
                    steps_made += 1;
                    let cost = cost + u128::from(step.cost);
                    if cost <= least_cost {
                        meter.spend(waiting_bytes)?;
                        waiting.entry(cost).or_default().push((step.state, Some(kept.len())));
                    }
                }
            }
            seen.insert(node.state.clone());
            is_on_line.push(on_line.contains(&node.state));
            kept.push((node, Place { cost, layer, steps_left: if is_goal { 0 } else { usize::MAX } }));
        }
        meter.refund(layer_bytes);
    }
    Ok(leading_to_a_goal(kept))
}

/// Makes one node of all the `arrivals` at each state, in the order of the first arrivals.
fn merged<State: Clone + Eq + Hash>(
    arrivals: impl Iterator<Item = (State, Option<usize>)>,
) -> Vec<Node<State>> {
    let (mut nodes, mut indices) = (Vec::new(), HashMap::default());
    indices.reserve(arrivals.size_hint().1.unwrap_or(0));
    for (state, parent) in arrivals {
        let index = *indices.entry(state).or_insert_with_key(|state: &State| {
            nodes.push(Node { state: state.clone(), parents: SmallVec::new() });
            nodes.len() - 1
        });
        nodes[index].parents.extend(parent);
    }
    nodes
}

fn leading_to_a_goal<State>(mut kept: Vec<(Node<State>, Place)>) -> Vec<(State, Place)> {
    let mut found = Vec::new();
    while let Some((node, place)) = kept.pop() {
        if place.steps_left < usize::MAX {
            for parent in node.parents {
                let steps_left = &mut kept[parent].1.steps_left;
                *steps_left = (place.steps_left + 1).min(*steps_left);
            }
            found.push((node.state, place));
        }
    }
    found.reverse();
    found
}
