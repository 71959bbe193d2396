//! The DAG of every cheapest solution from one state, for counting and listing.
//!
//! Solutions that the move automaton bars must be counted too, but searching them would cost many times more.
//! A barred move leads to a state that an earlier sequence has already reached at the same depth or sooner. So
//! that state is in the DAG by now if it ever will be, and is looked up instead of searched.

use foldhash::{HashMap, HashMapExt};
use smallvec::SmallVec;

use crate::kinds::rotation::engine::tables::Tables;
use crate::kinds::rotation::engine::tables::automaton::{History, MoveAutomaton};
use crate::kinds::rotation::engine::tables::packing::State;
use crate::search::{Label, Meter, Routes, Stop};

/// `distance` must be a lower bound. `None` if no solution is that short.
pub fn routes<const N: usize>(
    tables: &Tables<N>,
    start: State<N>,
    distance: usize,
    meter: &mut Meter,
) -> Result<Option<Routes>, Stop> {
    let mut dag = SolutionDag {
        tables,
        meter,
        routes: Routes::default(),
        nodes: HashMap::new(),
        unexpanded: Vec::new(),
    };
    let Some(start) = dag.visit(&start, MoveAutomaton::START, distance)? else { return Ok(None) };
    while let Some((node, state, left)) = dag.unexpanded.pop() {
        dag.routes.edges[node as usize] = dag.edges(&state, None, left)?;
    }
    dag.routes.start = start;
    Ok(Some(dag.routes))
}

struct SolutionDag<'a, 'm, const N: usize> {
    tables: &'a Tables<N>,
    meter: &'a mut Meter<'m>,
    routes: Routes,
    /// The states on a cheapest solution: their node, and their distance from the goal.
    nodes: HashMap<State<N>, (u32, usize)>,
    /// Nodes in the perimeter, which need no search and so no recursion.
    unexpanded: Vec<(u32, State<N>, usize)>,
}

impl<const N: usize> SolutionDag<'_, '_, N> {
    fn visit(&mut self, state: &State<N>, history: History, left: usize) -> Result<Option<u32>, Stop> {
        self.meter.tick()?;
        let Tables { perimeter, packing, .. } = self.tables;
        let is_in_perimeter = left <= perimeter.radius();
        let edges = if is_in_perimeter {
            if perimeter.get(packing, state).is_none_or(|to_goal| to_goal.distance() != left) {
                return Ok(None);
            }
            SmallVec::new()
        } else if self.tables.is_cut_off(state, left, &mut 0) {
            return Ok(None);
        } else {
            self.edges(state, Some(history), left)?
        };
        if edges.is_empty() && !is_in_perimeter {
            return Ok(None);
        }
        self.meter.spend_entry(2 * size_of::<(u32, State<N>, usize)>())?;
        let node = self.routes.add(edges, self.meter)?;
        self.nodes.insert(*state, (node, left));
        if is_in_perimeter && left > 0 {
            self.unexpanded.push((node, *state, left));
        }
        Ok(Some(node))
    }

    /// With no `history`, no move is barred.
    fn edges(
        &mut self,
        state: &State<N>,
        history: Option<History>,
        left: usize,
    ) -> Result<SmallVec<[(Label, u32); 2]>, Stop> {
        let Tables { packing, automaton, .. } = self.tables;
        let mut edges = SmallVec::new();
        for number in 0..packing.move_count {
            let next = packing.forward.apply(number, state);
            let onward =
                history.map_or(Some(MoveAutomaton::START), |history| automaton.after(history, number));
            let node = match (self.nodes.get(&next), onward) {
                (Some(&(node, distance)), _) => {
                    #[cfg(test)]
                    if onward.is_none() && distance == left - 1 {
                        cov_mark::hit!(barred_move_looked_up);
                    }
                    (distance == left - 1).then_some(node)
                }
                (None, Some(history)) => self.visit(&next, history, left - 1)?,
                (None, None) => None,
            };
            edges.extend(node.map(|node| (number as Label, node)));
        }
        self.meter.spend(size_of_val(&edges[..]) * 2)?;
        Ok(edges)
    }
}
