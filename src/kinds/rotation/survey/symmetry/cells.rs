//! Finds the automorphisms of a layout's moves, by backtracking: the permutations of the cells under which
//! each move is conjugate to some move.

use crate::kinds::rotation::layout::moves::{Cells, identity, inverse};
use crate::kinds::rotation::layout::{Goal, Layout};
use crate::runtime::{Meter, Stop};
use crate::text::sorting::SharedSort;

/// A set of moves, by their numbers.
type MoveSet = [u64; 4];

pub(super) struct AutomorphismSearch<'a> {
    layout: &'a Layout,
    backward: Vec<Cells>,
    /// The order in which cells get their images. Each is linked by moves to earlier ones where possible, so
    /// that it has few candidates.
    order: Vec<usize>,
    /// For each two cells, the moves that send the first to the second.
    sending: Vec<Vec<MoveSet>>,
    /// For each two cells, three counts that a symmetry must preserve: the moves that turn both, the goals
    /// that want the same tile on both, and the moves that send the first to the second.
    invariants: Vec<Vec<[u32; 3]>>,
    /// The permutation so far, which is meaningful where `has_image` is true.
    sends: Cells,
    has_image: Vec<bool>,
    is_image: Vec<bool>,
}

impl<'a> AutomorphismSearch<'a> {
    /// A search that permutes only `cells`, and leaves every other cell in place.
    pub(super) fn new(layout: &'a Layout, cells: &[usize], meter: &mut Meter) -> Result<Self, Stop> {
        let (moves, count) = (&layout.moves, layout.moves.cell_count);
        let (mut sending, mut invariants) =
            (vec![vec![MoveSet::default(); count]; count], vec![vec![[0; 3]; count]; count]);
        let mut count_pairs = |together: &[usize], which: usize| {
            together.iter().for_each(|&a| together.iter().for_each(|&b| invariants[a][b][which] += 1));
        };
        for number in 0..moves.len() {
            count_pairs(&Vec::from_iter((0..count).filter(|&cell| moves.turns(number, cell))), 0);
        }
        for goal in layout.goals.iter() {
            meter.budget.check()?;
            like_cells(goal).iter().for_each(|group| count_pairs(group, 1));
        }
        for (number, sends) in moves.sends.iter().enumerate() {
            for (from, &to) in sends.iter().enumerate() {
                sending[from][usize::from(to)][number / 64] |= 1 << (number % 64);
                invariants[from][usize::from(to)][2] += 1;
            }
        }
        let (mut order, mut left) = (Vec::new(), cells.to_vec());
        while let Some(place) = (0..left.len()).max_by_key(|&place| {
            let links =
                |&earlier: &usize| invariants[earlier][left[place]][2] + invariants[left[place]][earlier][2];
            (order.iter().map(links).sum::<u32>(), invariants[left[place]][left[place]][0])
        }) {
            order.push(left.swap_remove(place));
        }
        let (backward, none) = (moves.sends.iter().map(|sends| inverse(sends)).collect(), vec![false; count]);
        Ok(Self {
            layout,
            backward,
            order,
            sending,
            invariants,
            sends: identity(count),
            has_image: none.clone(),
            is_image: none,
        })
    }

    /// Calls `found` with each automorphism, and `step` for each image that is tried. An error from either
    /// ends the search.
    pub(super) fn run(
        &mut self,
        step: &impl Fn() -> Result<(), Stop>,
        found: &mut impl FnMut(&[u8]) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        self.extend(0, &vec![[u64::MAX; 4]; self.layout.moves.len()], step, found)
    }

    /// Tries each image for the next cell, given those of the first `done` cells of `order`. `images` holds,
    /// for each move, the moves that it could still be conjugated to.
    fn extend(
        &mut self,
        done: usize,
        images: &[MoveSet],
        step: &impl Fn() -> Result<(), Stop>,
        found: &mut impl FnMut(&[u8]) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let Some(&cell) = self.order.get(done) else { return found(&self.sends) };
        self.has_image[cell] = true;
        for place in 0..self.order.len() {
            let image = self.order[place];
            if self.is_image[image] {
                continue;
            }
            step()?;
            self.sends[cell] = image as u8;
            if self.order[..=done].iter().rev().all(|&other| self.keeps_invariants(cell, other))
                && let Some(images) = self.narrowed(images, cell)
            {
                self.is_image[image] = true;
                self.extend(done + 1, &images, step, found)?;
                self.is_image[image] = false;
            }
        }
        self.has_image[cell] = false;
        Ok(())
    }

    fn image(&self, cell: usize) -> usize {
        self.sends[cell].into()
    }

    fn keeps_invariants(&self, a: usize, b: usize) -> bool {
        let (invariants, c, d) = (&self.invariants, self.image(a), self.image(b));
        invariants[a][b] == invariants[c][d] && invariants[b][a] == invariants[d][c]
    }

    /// Returns `images` without the moves that the image just given to `cell` rules out, or `None` if that
    /// leaves some move with no candidate.
    fn narrowed(&self, images: &[MoveSet], cell: usize) -> Option<Vec<MoveSet>> {
        let narrow = |(number, &(mut set)): (usize, &MoveSet)| {
            let (before, after) = (self.backward[number][cell], self.layout.moves.sends[number][cell]);
            for (from, to) in [(usize::from(before), cell), (cell, usize::from(after))] {
                if self.has_image[from] && self.has_image[to] {
                    let sending = &self.sending[self.image(from)][self.image(to)];
                    set.iter_mut().zip(sending).for_each(|(word, allowed)| *word &= allowed);
                }
            }
            (set != MoveSet::default()).then_some(set)
        };
        images.iter().enumerate().map(narrow).collect()
    }
}

/// The sets of cells on which a goal wants equal tiles.
fn like_cells(goal: &Goal) -> Vec<Vec<usize>> {
    match goal {
        Goal::Same(groups) => {
            groups.iter().map(|group| group.iter().map(|&cell| cell.into()).collect()).collect()
        }
        Goal::Tiles(wanted) => {
            let mut cells = Vec::from_iter((0..wanted.len()).filter(|&cell| wanted[cell].is_some()));
            cells.sort_on(|&cell| &wanted[cell]);
            cells.chunk_by(|&a, &b| wanted[a] == wanted[b]).map(Vec::from).collect()
        }
    }
}
