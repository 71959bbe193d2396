//! The DAG of every shortest solution of one board, for counting and listing.
//!
//! Solutions that the move automaton rejects must be counted too, but searching without the automaton would
//! cost many times more. That is not needed, since every board on such a solution is also reached by some
//! sequence that the automaton allows. The DAG is therefore built from boards, in three steps:
//!
//! - One iteration finds all the solutions' boards on the *rim*, which is the outermost distance that the
//!   tables reach.
//! - From the rim to the goal, the tables tell which moves lead closer.
//! - From the rim back to the start, ever shallower iterations find which predecessors of each level the
//!   start can reach.

use parking_lot::Mutex;

use foldhash::{HashMap, HashSet};

use super::iteration::{Interruption, Iteration, IterationLimits, LeafTest};
use crate::kinds::rotation::engine::tables::{BloomFilter, MoveNumbers, Tables};
use crate::kinds::rotation::engine::tree::{BoardBatch, MoveAutomaton};
use crate::kinds::rotation::layout::moves::{Cells, inverse, permuted};
use crate::runtime::{Meter, Stop};
use crate::search::{Edges, Label, Routes};

/// The boards of the DAG that are equally far from the goal, each with its node.
type Level = HashMap<Cells, u32>;

/// Builds the DAG of the solutions of `distance` moves, or returns `None` if there are none. `distance` must
/// be a lower bound on the distance of `start`.
pub(crate) fn routes(
    tables: &Tables,
    start: &[u8],
    distance: usize,
    limits: IterationLimits,
    meter: &mut Meter,
) -> Result<Option<Routes>, Interruption> {
    tables.moves_outside_perimeter(distance)?;
    let mut dag = SolutionDag { tables, start, distance, limits, meter, routes: Routes::default() };
    let reach = tables.reach(distance);
    let rim = dag.reached(reach, None, &|board| is_at(tables, board, reach, limits))?;
    let mut level = dag.add_level(rim, &Level::default())?;
    if level.is_empty() {
        return Ok(None);
    }
    dag.add_inner_levels(&level, reach)?;
    for left in reach + 1..=distance {
        let boards = dag.reached_predecessors(&level, left)?;
        level = dag.add_level(boards, &level)?;
    }
    Ok(Some(Routes { start: level[start], ..dag.routes }))
}

/// Whether `board` is exactly `left` moves from the goal. It must be known to be no nearer, and `left` must
/// be within the tables' reach.
fn is_at(tables: &Tables, board: &[u8], left: usize, limits: IterationLimits) -> Result<bool, Stop> {
    if left <= tables.radius() {
        return Ok(tables.perimeter().get(board).is_some_and(|to_goal| to_goal.distance() == left));
    }
    match tables.search(
        board,
        left,
        IterationLimits { threads: 1, work_limit: f64::INFINITY, ..limits },
        &mut 0,
    ) {
        Err(Interruption::Stopped(stop)) => Err(stop),
        searched => Ok(matches!(searched, Ok(Some(_)))),
    }
}

/// The memory that a board takes in a set.
fn bytes(board: &[u8]) -> usize {
    size_of::<(Cells, u32)>() + if board.len() > Cells::new().inline_size() { board.len() } else { 0 }
}

struct SolutionDag<'a, 'm> {
    tables: &'a Tables,
    start: &'a [u8],
    distance: usize,
    limits: IterationLimits<'a>,
    meter: &'a mut Meter<'m>,
    routes: Routes,
}

impl SolutionDag<'_, '_> {
    /// The boards that pass `is_wanted`, among those that the start reaches with `left` moves remaining.
    fn reached(
        &mut self,
        left: usize,
        filter: Option<&BloomFilter>,
        is_wanted: &(dyn Fn(&[u8]) -> Result<bool, Stop> + Sync),
    ) -> Result<HashSet<Cells>, Interruption> {
        if left == self.distance {
            return Ok(HashSet::from_iter(is_wanted(self.start)?.then(|| self.start.into())));
        }
        let found = Mutex::new((HashSet::default(), Meter::new(self.limits.budget)));
        let is_reached = &|board: &[u8]| {
            if is_wanted(board)? {
                let (boards, meter) = &mut *found.lock();
                if boards.insert(Cells::from_slice(board)) {
                    meter.spend_entry(bytes(board))?;
                }
            }
            Ok(false)
        };
        let leaf_test = LeafTest { left, filter, is_reached };
        Iteration::run(
            self.tables,
            self.start,
            self.distance,
            leaf_test,
            self.limits,
            &mut self.meter.nodes,
        )?;
        Ok(found.into_inner().0)
    }

    /// The boards one move before those of `level` that the start reaches with `left` moves remaining.
    fn reached_predecessors(&mut self, level: &Level, left: usize) -> Result<HashSet<Cells>, Interruption> {
        let (moves, meter) = (&self.tables.moves, &mut Meter::new(self.limits.budget));
        let mut filter = BloomFilter::new(4 * level.len() * moves.len(), meter.budget.memory())?;
        let (mut earlier, mut batch) = (HashSet::<Cells>::default(), BoardBatch::new(moves.cell_count));
        let backward = Vec::from_iter(moves.sends.iter().map(|sends| inverse(sends)));
        for board in level.keys() {
            meter.tick()?;
            batch.clear();
            for board in backward.iter().map(|back| permuted(back, board)) {
                batch.push(&board, MoveAutomaton::START);
                if earlier.insert(board) {
                    meter.spend_entry(bytes(self.start))?;
                }
            }
            filter.add(&mut batch);
        }
        self.reached(left, Some(&filter), &|board| Ok(earlier.contains(board)))
    }

    /// Gives each board a node, with its edges into the `next` level.
    fn add_level(&mut self, boards: HashSet<Cells>, next: &Level) -> Result<Level, Stop> {
        let (moves, mut level) = (&self.tables.moves, Level::default());
        for board in boards {
            let edge = |number: usize| Some((number as Label, *next.get(&moves.apply(number, &board))?));
            let edges =
                if next.is_empty() { Edges::new() } else { (0..moves.len()).filter_map(edge).collect() };
            let node = self.add_node(edges)?;
            level.insert(board, node);
        }
        Ok(level)
    }

    fn add_node(&mut self, edges: Edges) -> Result<u32, Stop> {
        self.meter.tick()?;
        self.meter.spend(bytes(self.start))?;
        self.routes.add(edges, self.meter)
    }

    /// Adds the nodes and edges between the `rim`, which is `reach` moves from the goal, and the goal.
    fn add_inner_levels(&mut self, rim: &Level, reach: usize) -> Result<(), Stop> {
        let (mut level, mut next) = (rim.clone(), Level::default());
        for left in (0..reach).rev() {
            for (board, node) in level.drain() {
                for number in self.moves_to(&board, left)? {
                    let board = self.tables.moves.apply(number.into(), &board);
                    let to = next.get(&board).map_or_else(|| self.add_node(Edges::new()), |&to| Ok(to))?;
                    next.insert(board, to);
                    self.meter.spend(2 * size_of::<(Label, u32)>())?;
                    self.routes.edges[node as usize].push((number.into(), to));
                }
            }
            std::mem::swap(&mut level, &mut next);
        }
        Ok(())
    }

    /// The moves after which `board` is exactly `left` moves from the goal.
    fn moves_to(&self, board: &[u8], left: usize) -> Result<MoveNumbers, Stop> {
        if left < self.tables.radius() {
            return Ok(self.tables.perimeter().moves_to(board, left));
        }
        let mut numbers = MoveNumbers::new();
        for number in 0..self.tables.moves.len() {
            let arrives = is_at(self.tables, &self.tables.moves.apply(number, board), left, self.limits)?;
            numbers.extend(arrives.then_some(number as u8));
        }
        Ok(numbers)
    }
}
