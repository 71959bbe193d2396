//! IDA* with costs. Its frontier is a stack.

use foldhash::HashSet;

use super::{End, Fate, Iteration, Log, NODES_WITH_CHILDREN, Node, Space, Taken};
use crate::runtime::Stop;
use crate::search::Label;
use crate::search::cost::Cost;

struct Waiting<State> {
    state: State,
    g: Cost,
    from: Option<(usize, Label)>,
    depth: usize,
}

impl<State> Waiting<State> {
    fn node(&self, space: &impl Space<State = State>) -> Node {
        let h = space.estimate(&self.state);
        Node { from: self.from, g: self.g, h, f: self.g.plus(h) }
    }
}

enum Ending {
    Goal(Cost, Vec<Label>),
    /// With the least `f` that was cut off, if any was.
    NoGoal(Option<Cost>),
}

/// It stops at `most_nodes`, since it may never end by itself where there is no solution.
pub fn deepening<S: Space>(space: &mut S, most_nodes: u64, log: &mut Log) -> End {
    let (mut next, mut reserved) = (Some(space.estimate(&space.start())), 0);
    while let Some(bound) = next {
        log.meter.spend_entry(size_of::<Iteration>())?;
        let before = log.effort.taken;
        let ending = descend(space, bound, most_nodes, &mut reserved, log);
        log.iterations.push(Iteration { bound, taken: log.effort.taken - before });
        match ending? {
            Ending::Goal(cost, path) => return Ok(Some((cost, path))),
            Ending::NoGoal(least) => next = least,
        }
    }
    Ok(None)
}

/// Memory is `reserved` for so many nodes, on the path and waiting.
fn descend<S: Space>(
    space: &mut S,
    bound: Cost,
    most_nodes: u64,
    reserved: &mut usize,
    log: &mut Log,
) -> Result<Ending, Stop> {
    let mut stack = vec![Waiting { state: space.start(), g: Cost::default(), from: None, depth: 0 }];
    let (mut path, mut on_path) = (Vec::<Waiting<S::State>>::new(), HashSet::default());
    let (mut least_cut, first_place) = (None::<Cost>, log.effort.taken as usize);
    log.generate(1);
    while let Some(taken) = stack.pop() {
        if log.effort.taken == most_nodes {
            return Err(Stop::Depth);
        }
        let (place, Waiting { g, depth, .. }) = (log.take()?, &taken);
        for left in path.drain(*depth..).filter(|_| S::FORBIDS_CYCLES) {
            on_path.remove(&left.state);
        }
        let (node, first_child) = (taken.node(space), stack.len());
        let fate = if node.f > bound {
            least_cut = Some(least_cut.map_or(node.f, |least| least.min(node.f)));
            Fate::CutOff
        } else if space.is_goal(&taken.state) {
            Fate::Goal
        } else {
            let parent = path.last().map(|parent| &parent.state);
            space.steps(&taken.state, |label, state, cost| {
                if !(Some(&state) == parent || S::FORBIDS_CYCLES && on_path.contains(&state)) {
                    stack.push(Waiting {
                        state,
                        g: g.plus(cost),
                        from: Some((place, label)),
                        depth: depth + 1,
                    });
                    log.generate(stack.len());
                }
            });
            stack[first_child..].reverse();
            Fate::Expanded
        };
        log.trace(|| {
            let children = stack[first_child..].iter().filter(|_| place - first_place < NODES_WITH_CHILDREN);
            let children = children.map(|child| child.node(space)).collect();
            Taken { node, fate, frontier: Vec::new(), frontier_size: stack.len(), children }
        })?;
        match fate {
            Fate::CutOff => continue,
            Fate::Goal => {
                let steps = path.iter().chain([&taken]).filter_map(|step| Some(step.from?.1));
                return Ok(Ending::Goal(node.g, steps.collect()));
            }
            Fate::Expanded => on_path.extend(S::FORBIDS_CYCLES.then(|| taken.state.clone())),
        }
        path.push(taken);
        while *reserved < path.len() + stack.len() {
            log.meter.spend_entry(size_of::<Waiting<()>>() + space.state_bytes())?;
            *reserved += 1;
        }
    }
    Ok(Ending::NoGoal(least_cut))
}
