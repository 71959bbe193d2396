//! IDA* with a transposition table, for boards on which the pieces have too much room for breadth-first search.

use std::cmp::min;

use foldhash::HashMap;

use super::packing::{Key, Packing};
use super::puzzle::Sliding;
use super::solutions::{Solutions, Steps};
use crate::model::{Exhausted, Outcome, Verdict};
use crate::runtime::{Budget, Meter, Stop};
use crate::search::{Bound, Cost, Wanted};

/// The search is abandoned once it has expanded each position this often, on average. Its iterations are then growing
/// too slowly to pay for their repetition, as they do if there is no solution.
const MAX_EXPANSIONS: u64 = 8;

/// What is known of the number of steps from a position to a goal.
#[derive(Clone, Copy)]
struct Distance {
    least: u32,
    is_exact: bool,
}

/// A position on the path that is being searched.
struct Visit {
    key: Key,
    /// Where the keys of its untried neighbours start on the stack of keys.
    untried: usize,
    /// The least distance that any neighbour that has been tried may have.
    nearest: u32,
}

struct Deepening<'a> {
    packing: &'a Packing,
    distances: HashMap<Key, Distance>,
    meter: Meter<'a>,
    places: Vec<u16>,
}

/// If the search is abandoned, or runs out of memory, it fails with the cost that it has proved to be the least.
pub(super) fn solve(puzzle: &Sliding, wanted: Wanted, budget: Budget) -> Result<Outcome, Cost> {
    let packing = &Packing::new(puzzle);
    let mut search =
        Deepening { packing, distances: HashMap::default(), meter: Meter::new(budget), places: Vec::new() };
    let (start, steps) = (packing.pack(&puzzle.start), Steps::default());
    let searched = loop {
        let least = search.distance(&start).least;
        if least == u32::MAX {
            // No piece can move.
            break Ok(None);
        }
        let cost = Cost::whole(least.into());
        match search.is_within(&start, least) {
            Ok(false) if search.meter.nodes <= MAX_EXPANSIONS * search.distances.len() as u64 => {}
            Ok(false) | Err(Stop::Memory) => return Err(cost),
            Err(stop) => break Err(Bound::at_least(cost, stop)),
            Ok(true) => {
                search.meter.note_solution();
                let is_cheapest =
                    |_: &_, _: &_, next: &_, left: usize| search.is_within(&packing.pack(next), left as u32);
                let found = Solutions::new(puzzle, least as usize, is_cheapest, budget).find(wanted, &steps);
                break found.map(Some).map_err(|stop| Bound { cost, is_reached: true, stop });
            }
        }
    };
    let verdict = Verdict::of(searched, Exhausted, None, |label| steps.written(&puzzle.rules, label));
    Ok(Outcome { nodes: search.meter.reported_nodes(), table_bytes: search.meter.bytes, ..verdict.into() })
}

impl Deepening<'_> {
    fn distance(&mut self, key: &[u64]) -> Distance {
        self.distances.get(key).copied().unwrap_or_else(|| Distance {
            least: self.packing.estimate(key, &mut self.places),
            is_exact: self.packing.is_goal(key),
        })
    }

    fn record(&mut self, key: Key, distance: Distance) -> Result<(), Stop> {
        let bytes = size_of::<(Key, Distance)>() + usize::from(key.spilled()) * size_of_val(&*key);
        if !self.distances.contains_key(&key) {
            self.meter.spend_entry(bytes)?;
        }
        self.distances.insert(key, distance);
        Ok(())
    }

    /// Whether a goal is `steps` from `start`. None may be nearer. It follows that no position on the path is nearer to
    /// a goal than the steps that are left there, and recording this keeps the search out of cycles.
    fn is_within(&mut self, start: &[u64], steps: u32) -> Result<bool, Stop> {
        let (mut path, mut keys) = (Vec::<Visit>::new(), start.to_vec());
        loop {
            let left = steps - path.len() as u32;
            let least = match path.pop_if(|visit| visit.untried == keys.len()) {
                Some(Visit { key, nearest, .. }) => {
                    let least = nearest.saturating_add(1);
                    self.record(key, Distance { least, is_exact: false })?;
                    least
                }
                None => {
                    let key = Key::from_iter(keys.drain(keys.len() - start.len()..));
                    let Distance { least, is_exact } = self.distance(&key);
                    if least <= left && is_exact {
                        for (Visit { key, .. }, least) in path.into_iter().zip((0..=steps).rev()) {
                            self.record(key, Distance { least, is_exact })?;
                        }
                        return Ok(true);
                    } else if least <= left {
                        self.meter.tick()?;
                        self.record(key.clone(), Distance { least: left, is_exact })?;
                        let untried = keys.len();
                        self.packing.add_neighbours(&key, &mut self.places, &mut keys);
                        path.push(Visit { key, untried, nearest: u32::MAX });
                        continue;
                    }
                    least
                }
            };
            let Some(parent) = path.last_mut() else { return Ok(false) };
            parent.nearest = min(parent.nearest, least);
        }
    }
}
