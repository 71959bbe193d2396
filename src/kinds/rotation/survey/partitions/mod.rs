//! Surveys a space whose goal any one colour can meet, as on the classic board, without visiting its boards.
//!
//! A board is a partition of the cells among the colours, and its cost is that of its cheapest colour. One
//! table gives the cost of every set of cells that a colour could occupy. A *layer*, which is all the boards
//! of one cost, is then counted as the partitions whose cheapest set has that cost.

mod sets;

use std::cell::RefCell;
use std::cmp::Ordering;
use std::collections::BTreeMap;

use rayon::prelude::*;
use sets::{SetMove, binomial, chosen, subsets, sum_over_subsets};

use super::layers::{Boards, CostLayers, Numbering};
use super::shuffled::shuffled;
use super::space::{Class, Space};
use crate::kinds::rotation::layout::moves::{Cells, inverse};
use crate::model::rearrange::SeededRng;
use crate::runtime::{Budget, Meter, Pages, Stop};
use crate::text::sorting::SharedSort;

/// The most cells that a layout may have, since the table has an entry for every set of cells.
const MAX_CELLS: usize = 26;
/// With at most this many classes, any count of boards fits in 64 bits.
const MAX_CLASSES: usize = 6;
const UNSOLVED: u8 = u8::MAX;
/// The limit on costs in the table. An entry is twice the cost, plus 0 or 1, and must stay below [`UNSOLVED`].
const MAX_COST: u8 = 125;
/// How many random numbers are tried to show that a layer has boards, which is far quicker than counting
/// them.
const RANDOM_TRIES: usize = 1 << 16;

pub(super) struct Partitions<'a> {
    space: &'a Space<'a>,
    /// For each set of cells, twice the cost of a colour that occupies it, plus 1 if that has several
    /// shortest solutions.
    entries: Pages,
    /// The cost of the current layer.
    cost: usize,
    /// Every cost below this is known to have boards.
    layers_found: usize,
    /// One more than the greatest cost in the table. No solvable board costs this much.
    max_layers: usize,
    /// For each cost counted so far, how many boards cost at least that much or cannot be solved.
    at_least: RefCell<BTreeMap<usize, u64>>,
    budget: Budget<'a>,
}

/// A condition on the set of cells that one class occupies: its size, and the range of its entry in the
/// table.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Constraint {
    size: usize,
    least_entry: u8,
    greatest_entry: u8,
}

impl<'a> Partitions<'a> {
    /// Builds the table by breadth-first search. Fails with [`Stop::Memory`] if this method does not suit the
    /// space, so that the next method is tried.
    pub(super) fn new(space: &'a Space, budget: Budget<'a>) -> Result<Self, Stop> {
        let cell_count = space.cell_count();
        let group = match &space.rotation.layout.goals[..] {
            [goal] if cell_count <= MAX_CELLS && space.classes.len() <= MAX_CLASSES => goal.only_group(),
            _ => None,
        };
        let goal: u32 = group.ok_or(Stop::Memory)?.iter().map(|&cell| 1 << cell).sum();
        let (mut pages, meter) = (Pages::new(1 << cell_count, budget.memory())?, &mut Meter::new(budget));
        let entries: &mut [u8] = pages.view_mut();
        entries.fill(UNSOLVED);
        let mut sizes: Vec<usize> =
            space.classes.iter().filter(|class| class.meets_a_goal).map(|class| class.tiles.len()).collect();
        sizes.dedup();
        meter.spend(sizes.iter().map(|&size| 2 * size_of::<u32>() * binomial(cell_count, size)).sum())?;
        let sets = sizes.iter().flat_map(|&size| subsets(cell_count, size));
        let mut layer: Vec<u32> = sets.filter(|set| set & goal == goal).collect();
        layer.iter().for_each(|&set| entries[set as usize] = 0);
        let backward: Vec<SetMove> =
            space.moves.sends.iter().map(|sends| SetMove::new(&inverse(sends))).collect();
        let mut cost = 0;
        while !layer.is_empty() {
            if cost == MAX_COST {
                return Err(Stop::Memory);
            }
            cost += 1;
            for nearer in std::mem::take(&mut layer) {
                meter.tick()?;
                let reached = 2 * cost + entries[nearer as usize] % 2;
                for farther in backward.iter().map(|back| back.apply(nearer)) {
                    let entry = &mut entries[farther as usize];
                    if *entry == UNSOLVED {
                        *entry = reached;
                        layer.push(farther);
                    } else if *entry == 2 * cost {
                        *entry += 1;
                    }
                }
            }
        }
        let at_least = RefCell::default();
        Ok(Self {
            space,
            entries: pages,
            cost: 0,
            layers_found: 0,
            max_layers: cost.into(),
            at_least,
            budget,
        })
    }

    /// Returns a constraint for each class. `range` gives the least and greatest entry of a class that can
    /// meet the goal. The colours that have too few tiles for the goal share one class, which may have any entry.
    fn constraints(&self, range: impl Fn(usize) -> (usize, usize)) -> Vec<Constraint> {
        let constraint = |(number, class): (usize, &Class)| {
            let (least, greatest) = if class.meets_a_goal { range(number) } else { (0, UNSOLVED.into()) };
            Constraint { size: class.tiles.len(), least_entry: least as u8, greatest_entry: greatest as u8 }
        };
        self.space.classes.iter().enumerate().map(constraint).collect()
    }

    /// Splits the current layer into disjoint parts, by which class is the first to have the layer's cost.
    /// Each part is a constraint for every class.
    fn parts(&self, boards: Boards) -> Vec<Vec<Constraint>> {
        let (equal, costlier) = (2 * self.cost, 2 * self.cost + 2);
        let part = |first: usize| {
            self.constraints(|class| match (class.cmp(&first), boards) {
                (Ordering::Equal, Boards::All) => (equal, equal + 1),
                (Ordering::Equal, Boards::Unique) => (equal, equal),
                (Ordering::Greater, Boards::All) => (equal, UNSOLVED.into()),
                _ => (costlier, UNSOLVED.into()),
            })
        };
        let classes = &self.space.classes;
        (0..classes.len()).filter(|&class| classes[class].meets_a_goal).map(part).collect()
    }

    fn meets(&self, set: u32, constraint: Constraint) -> bool {
        (constraint.least_entry..=constraint.greatest_entry)
            .contains(&self.entries.view::<u8>()[set as usize])
    }

    fn sets(&self, constraint: Constraint) -> impl Iterator<Item = u32> {
        subsets(self.space.cell_count(), constraint.size).filter(move |&set| self.meets(set, constraint))
    }

    /// Counts the boards that meet `constraints`.
    ///
    /// The sets' sizes add up to the number of cells, so any sets that cover the board are a partition.
    /// Covers are counted by inclusion–exclusion, from each class's zeta transform. The arithmetic wraps,
    /// which is exact because the result fits in 64 bits.
    fn count_meeting(&self, mut constraints: Vec<Constraint>) -> Result<u64, Stop> {
        const CHUNK: usize = 1024;
        constraints.sort_ascending();
        let set_count = 1 << self.space.cell_count();
        let mut sums = Vec::new();
        for alike in constraints.chunk_by(|a, b| a == b) {
            self.budget.check()?;
            let mut pages = Pages::new(set_count * size_of::<u32>(), self.budget.memory())?;
            let within: &mut [u32] = &mut pages.view_mut()[..set_count];
            self.sets(alike[0]).for_each(|set| within[set as usize] = 1);
            sum_over_subsets(within);
            sums.push((pages, alike.len()));
        }
        let sign = |set: usize| if set.count_ones().is_multiple_of(2) { 1 } else { u64::MAX };
        let signs: Vec<u64> = (0..CHUNK.min(set_count)).map(sign).collect();
        let chunk_sum = |start: usize| {
            let mut terms = signs.clone();
            for (pages, classes) in &sums {
                for _ in 0..*classes {
                    let pairs = terms.iter_mut().zip(&pages.view::<u32>()[start..]);
                    pairs.for_each(|(term, &sets)| *term = term.wrapping_mul(sets.into()));
                }
            }
            terms.into_iter().fold(0, u64::wrapping_add).wrapping_mul(sign(start ^ (set_count - 1)))
        };
        Ok((0..set_count).into_par_iter().step_by(CHUNK).map(chunk_sum).reduce(|| 0, u64::wrapping_add))
    }

    /// How many boards cost at least `cost` or cannot be solved.
    fn at_least(&self, cost: usize) -> Result<u64, Stop> {
        if let Some(&known) = self.at_least.borrow().get(&cost) {
            return Ok(known);
        }
        let count = self.count_meeting(self.constraints(|_| (2 * cost, UNSOLVED.into())))?;
        self.at_least.borrow_mut().insert(cost, count);
        Ok(count)
    }

    fn has_boards(&self) -> Result<bool, Stop> {
        // Counting the previous layer leaves this cost in `at_least`. A caller that counted that layer is likely to
        // count this one too, and then random tries would save nothing.
        if !self.at_least.borrow().contains_key(&self.cost) {
            let Numbering { length, board } = self.numbering(Boards::All)?;
            let is_found = shuffled(length, &mut SeededRng::new(0))
                .take(RANDOM_TRIES)
                .any(|number| board(number).is_some());
            if is_found || length <= RANDOM_TRIES as u64 {
                return Ok(is_found);
            }
        }
        Ok(self.count(Boards::All)? > 0)
    }

    /// Lists the candidate sets of each class, starting with the class that has the fewest. A class lists
    /// either the sets that meet its constraint or the sets among the cells still free, whichever are fewer.
    fn choices(&self, constraints: Vec<Constraint>, meter: &mut Meter) -> Result<Vec<Choice>, Stop> {
        let mut listed: Vec<_> = (0..)
            .zip(constraints)
            .map(|(class, constraint)| (self.sets(constraint).count(), class, constraint))
            .collect();
        listed.sort_unstable();
        let mut free = self.space.cell_count();
        let choice = |(count, class, constraint): (usize, u8, Constraint)| {
            let among_free = binomial(free, constraint.size);
            meter.budget.check().and_then(|()| meter.spend(2 * size_of::<u32>() * count.min(among_free)))?;
            let is_among_free = among_free < count;
            let sets = if is_among_free {
                subsets(free, constraint.size).collect()
            } else {
                self.sets(constraint).collect()
            };
            free -= constraint.size;
            Ok(Choice { class, constraint, sets, is_among_free })
        };
        listed.into_iter().map(choice).collect()
    }

    /// Decodes `number` in mixed radix, with a digit for each choice. Returns `None` if the sets overlap or
    /// break a constraint.
    fn board(&self, choices: &[Choice], mut number: u64) -> Option<Cells> {
        let (mut free, mut sets) = ((1 << self.space.cell_count()) - 1, [0; MAX_CLASSES]);
        for choice in choices {
            let length = choice.sets.len() as u64;
            let listed = choice.sets[(number % length) as usize];
            let set = if choice.is_among_free { chosen(listed, free) } else { listed };
            if set & !free != 0 || !self.meets(set, choice.constraint) {
                return None;
            }
            (sets[usize::from(choice.class)], free, number) = (set, free & !set, number / length);
        }
        let class_on = |cell| sets.iter().position(|set| set >> cell & 1 == 1).map(|class| class as u8);
        (0..self.space.cell_count()).map(class_on).collect()
    }
}

/// The candidate sets of one class, among which one digit of a board's number chooses.
struct Choice {
    class: u8,
    constraint: Constraint,
    sets: Vec<u32>,
    /// If true, `sets` are relative to the cells that earlier classes left free, and may break the
    /// constraint.
    is_among_free: bool,
}

impl CostLayers for Partitions<'_> {
    fn seek(&mut self, cost: usize) -> Result<bool, Stop> {
        self.cost = cost;
        if cost < self.layers_found || cost >= self.max_layers {
            return Ok(cost < self.layers_found);
        }
        let is_found = self.has_boards()?;
        self.layers_found = if is_found { cost + 1 } else { self.layers_found };
        Ok(is_found)
    }

    fn count(&self, boards: Boards) -> Result<u64, Stop> {
        if boards == Boards::All {
            return Ok(self.at_least(self.cost)? - self.at_least(self.cost + 1)?);
        }
        // Classes with equally many tiles give parts with equally many boards, so one is counted and multiplied.
        let mut parts = self.parts(boards);
        parts.iter_mut().for_each(|part| part.sort_unstable());
        parts
            .chunk_by(|a, b| a == b)
            .map(|equal| Ok(equal.len() as u64 * self.count_meeting(equal[0].clone())?))
            .sum()
    }

    fn numbering(&self, boards: Boards) -> Result<Numbering<'_>, Stop> {
        let (mut meter, mut length, mut parts) = (Meter::new(self.budget), 0, Vec::new());
        for constraints in self.parts(boards) {
            let choices = self.choices(constraints, &mut meter)?;
            let start = length;
            length += choices.iter().map(|choice| choice.sets.len() as u64).product::<u64>();
            parts.push((start, choices));
        }
        let board = move |number: u64| {
            let _memory_for_the_lists = &meter;
            let (start, choices) = parts.iter().rfind(|(start, _)| *start <= number)?;
            self.board(choices, number - start)
        };
        Ok(Numbering { length, board: Box::new(board) })
    }
}
