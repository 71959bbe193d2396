//! A pattern database: the fewest moves of one group of tiles that bring them all home, if the other tiles move for
//! nothing. The databases of disjoint groups can therefore be added up.
//!
//! An entry is a *shape* and an *order*. The shape is the set of squares that the group covers, with the region of the
//! other squares that has the gap. The order says which member stands in each *slot*, that is, on the first of those
//! squares, on the second, and so on. A move along a row keeps the order, and a move along a column takes one member
//! from one slot to another. So the breadth-first search that fills the table moves all the orders of a shape at once.

use foldhash::HashMap;

use crate::kinds::sliding::frame::{Direction, Frame, Square, Squares, each, first, only};
use crate::runtime::{Budget, Lease, Meter, Pages, Stop};
use crate::search::members;

/// The most tiles in a group. A database of eight would have 1.4 billion entries on a board of 4×4.
pub(super) const MAX_MEMBERS: usize = 7;
/// The cost of an entry from which the group cannot get home. Every other cost is less.
pub(super) const UNREACHABLE: u8 = u8::MAX;

/// Where a group stands: its shape in the high 32 bits, its order in the next 16, and its cost in the lowest 8.
#[derive(Clone, Copy, Default)]
pub(super) struct Entry(u64);

impl Entry {
    fn new(shape: u32, order: u16) -> Self {
        Self(u64::from(shape) << 32 | u64::from(order) << 16)
    }

    fn shape_and_order(self) -> (usize, usize) {
        ((self.0 >> 32) as usize, usize::from((self.0 >> 16) as u16))
    }

    pub(super) fn cost(self) -> u8 {
        self.0 as u8
    }
}

/// The squares that a group covers, and the first square of the region that has the gap.
type Shape = (Squares, Square);

/// A move of one tile: the number of the shape that it leads to, times 8, plus the slot in which the tile arrives.
type Transition = u32;
const BLOCKED: Transition = u32::MAX;

pub(super) struct PatternDatabase {
    /// The squares on which the goal has the group. The members are numbered in their reading order.
    pub homes: Squares,
    shapes: HashMap<Shape, u32>,
    /// The transition for each shape, slot and direction.
    transitions: Pages,
    orders: Orders,
    /// The cost for each shape and order, with its bits inverted so that zeroed memory means [`UNREACHABLE`].
    costs: Pages,
    lease: Lease,
}

impl PatternDatabase {
    /// `last_gaps` has the squares on which the gap may be in a goal.
    pub(super) fn new(
        frame: &Frame,
        homes: Squares,
        last_gaps: Squares,
        budget: Budget,
    ) -> Result<Self, Stop> {
        let mut meter = Meter::new(budget);
        let graph = ShapeGraph::new(frame, homes, last_gaps, &mut meter)?;
        let orders = Orders::new(homes.count_ones() as usize);
        let costs = fill(&graph, &orders, budget)?;
        let mut transitions = Pages::new(size_of_val(&graph.transitions[..]), budget.memory())?;
        transitions.view_mut()[..graph.transitions.len()].copy_from_slice(&graph.transitions);
        let bytes = graph.numbers.capacity() * size_of::<(Shape, u32)>() + size_of_val(&orders.after[..]);
        let lease = Lease::new(budget.memory(), bytes)?;
        Ok(Self { homes, shapes: graph.numbers, transitions, orders, costs, lease })
    }

    pub(super) fn bytes(&self) -> usize {
        self.transitions.bytes() + self.costs.bytes() + self.lease.bytes()
    }

    /// The entry for the members on `squares`, in the order of their numbers.
    pub(super) fn entry(&self, frame: &Frame, squares: &[Square], gap: Square) -> Entry {
        let covered: Squares = squares.iter().copied().map(only).sum();
        let Some(&shape) = self.shapes.get(&(covered, first(frame.region(gap, frame.floor & !covered))))
        else {
            return Entry(UNREACHABLE.into());
        };
        let mut order = Vec::from_iter(0..squares.len() as u8);
        order.sort_unstable_by_key(|&member| squares[usize::from(member)]);
        self.probe().with_cost(Entry::new(shape, rank(&order)))
    }

    pub(super) fn probe(&self) -> Probe<'_> {
        let Orders { size, count, slots, after } = &self.orders;
        Probe {
            size: *size,
            count: *count,
            slots,
            after,
            transitions: self.transitions.view(),
            costs: self.costs.view(),
        }
    }
}

/// The parts of a database that a search reads at every move.
#[derive(Clone, Copy)]
pub(super) struct Probe<'a> {
    size: usize,
    count: usize,
    slots: &'a [[u8; 8]],
    after: &'a [u16],
    transitions: &'a [Transition],
    costs: &'a [u8],
}

impl Probe<'_> {
    /// The database of the tiles that the goal does not name. Its only entry is the default one, which costs nothing.
    pub(super) const FREE: Self =
        Self { size: 1, count: 1, slots: &[[0; 8]], after: &[0], transitions: &[0; 4], costs: &[!0] };

    /// Starts to fetch the transition by which `member` moves into the gap, which lies in `direction` from it.
    #[inline(always)]
    pub(super) fn begin_move(&self, entry: Entry, member: u8, direction: Direction) -> Pending {
        let (shape, order) = entry.shape_and_order();
        let from = usize::from(self.slots[order][usize::from(member % 8)]);
        let transition = (shape * self.size + from) * 4 + direction as usize;
        prefetch(self.transitions, transition);
        Pending { transition: transition as u32, after: (from * self.size * self.count + order) as u32 }
    }

    /// The entry after the move, without its cost, which it starts to fetch.
    #[inline(always)]
    pub(super) fn end_move(&self, pending: Pending) -> Entry {
        let transition = self.transitions[pending.transition as usize];
        let order = self.after[pending.after as usize + transition as usize % 8 * self.count];
        prefetch(self.costs, transition as usize / 8 * self.count + usize::from(order));
        Entry::new(transition / 8, order)
    }

    #[inline(always)]
    pub(super) fn with_cost(&self, entry: Entry) -> Entry {
        let (shape, order) = entry.shape_and_order();
        Entry(entry.0 | u64::from(!self.costs[shape * self.count + order]))
    }
}

/// A move that has been begun: the indices of its transition, and of its order if it arrives in the first slot.
#[derive(Clone, Copy, Default)]
pub(super) struct Pending {
    transition: u32,
    after: u32,
}

#[inline(always)]
fn prefetch<T>(table: &[T], index: usize) {
    branches::prefetch_read_data::<_, 0>(table.as_ptr().wrapping_add(index));
}

/// The permutations of a group's members, numbered in dictionary order.
struct Orders {
    size: usize,
    count: usize,
    /// For each order, the slot of each member.
    slots: Vec<[u8; 8]>,
    /// For each slot that a member leaves, each slot in which it arrives, and each order: the order that results.
    after: Vec<u16>,
}

impl Orders {
    fn new(size: usize) -> Self {
        let count = (1..=size).product();
        let (mut slots, mut after) = (vec![[0; 8]; count], vec![0; size * size * count]);
        for number in 0..count {
            let order = unrank(number, size);
            (0..).zip(&order).for_each(|(slot, &member)| slots[number][usize::from(member)] = slot);
            for (from, to) in (0..size * size).map(|pair| (pair / size, pair % size)) {
                let mut moved = order.clone();
                let member = moved.remove(from);
                moved.insert(to, member);
                after[(from * size + to) * count + number] = rank(&moved);
            }
        }
        Self { size, count, slots, after }
    }
}

type Order = smallvec::SmallVec<[u8; 8]>;

fn rank(order: &[u8]) -> u16 {
    (0..order.len()).fold(0, |rank, slot| {
        let lesser = order[slot..].iter().filter(|&&later| later < order[slot]).count();
        rank * (order.len() - slot) as u16 + lesser as u16
    })
}

fn unrank(rank: usize, size: usize) -> Order {
    let mut left = Order::from_iter(0..size as u8);
    (0..size).rev().map(|later| left.remove(rank / (1..=later).product::<usize>() % (later + 1))).collect()
}

/// The shapes that a group can take, numbered breadth first from those of the goal.
struct ShapeGraph {
    numbers: HashMap<Shape, u32>,
    transitions: Vec<[Transition; 4]>,
    goal_shapes: usize,
    /// The shapes that are an even number of moves from the goal, and the others. Every move changes sides.
    sides: [Vec<u32>; 2],
}

impl ShapeGraph {
    fn new(frame: &Frame, homes: Squares, last_gaps: Squares, meter: &mut Meter) -> Result<Self, Stop> {
        let mut graph =
            Self { numbers: <_>::default(), transitions: Vec::new(), goal_shapes: 0, sides: <_>::default() };
        let mut shapes = Vec::new();
        let mut number = |covered: Squares, gap: Square, side: usize, shapes: &mut Vec<_>| {
            let region = frame.region(gap, frame.floor & !covered);
            *graph.numbers.entry((covered, first(region))).or_insert_with(|| {
                graph.sides[side].push(shapes.len() as u32);
                shapes.push((covered, region, side));
                shapes.len() as u32 - 1
            })
        };
        each(last_gaps).for_each(|gap| _ = number(homes, gap, 0, &mut shapes));
        graph.goal_shapes = shapes.len();
        let size = homes.count_ones() as usize;
        while let Some(&(covered, region, side)) = shapes.get(graph.transitions.len() / size) {
            meter.tick()?;
            meter.spend_entry(size * size_of::<[Transition; 4]>() + 3 * size_of::<Shape>())?;
            for from in each(covered) {
                graph.transitions.push(Direction::ALL.map(|direction| {
                    let to = frame.shifted(only(from), direction) & region;
                    if to == 0 {
                        return BLOCKED;
                    }
                    let moved = covered ^ only(from) ^ to;
                    number(moved, from, 1 - side, &mut shapes) * 8 + (moved & (to - 1)).count_ones()
                }));
            }
        }
        Ok(graph)
    }
}

/// Finds the cost of every entry, by a breadth-first search over sets of orders.
fn fill(graph: &ShapeGraph, orders: &Orders, budget: Budget) -> Result<Pages, Stop> {
    let (shapes, words) = (graph.numbers.len(), orders.count.div_ceil(64));
    let pages = |bytes_per_shape: usize| Pages::new(shapes.saturating_mul(bytes_per_shape), budget.memory());
    let (mut table, mut reached, mut expanded) = (pages(orders.count)?, pages(8 * words)?, pages(8 * words)?);
    let (costs, reached, expanded) =
        (table.view_mut::<u8>(), reached.view_mut::<u64>(), expanded.view_mut::<u64>());
    (0..graph.goal_shapes).for_each(|shape| reached[shape * words] = 1);
    let (mut fresh, mut listed, mut meter) = (vec![0; words], Vec::new(), Meter::new(budget));
    for depth in 0.. {
        let (cost, mut is_over) = (depth.min(usize::from(UNREACHABLE - 1)) as u8, true);
        for shape in graph.sides[depth % 2].iter().map(|&shape| shape as usize) {
            let (seen, done) = (&reached[shape * words..][..words], &mut expanded[shape * words..][..words]);
            if seen == done {
                continue;
            }
            meter.tick()?;
            is_over = false;
            for ((fresh, seen), done) in fresh.iter_mut().zip(seen).zip(done) {
                (*fresh, *done) = (seen & !*done, *seen);
            }
            listed.clear();
            members(&fresh).for_each(|order| listed.push(order));
            let row = &mut costs[shape * orders.count..][..orders.count];
            listed.iter().for_each(|&order| row[order] = !cost);
            for (from, transitions) in
                graph.transitions[shape * orders.size..][..orders.size].iter().enumerate()
            {
                for transition in transitions.iter().filter(|&&transition| transition != BLOCKED) {
                    let (next, to) = (*transition as usize / 8, *transition as usize % 8);
                    let next = &mut reached[next * words..][..words];
                    if from == to {
                        next.iter_mut().zip(&fresh).for_each(|(next, fresh)| *next |= fresh);
                        continue;
                    }
                    let after = &orders.after[(from * orders.size + to) * orders.count..][..orders.count];
                    for &order in &listed {
                        next[usize::from(after[order] / 64)] |= 1 << (after[order] % 64);
                    }
                }
            }
        }
        if is_over {
            break;
        }
    }
    Ok(table)
}
