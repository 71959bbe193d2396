//! The permutations of a layout's cells that turn its moves into its moves, found by backtracking.

use crate::kinds::rotation::layout::moves::{Cells, identity, inverse};
use crate::kinds::rotation::layout::{Goal, Layout};
use crate::runtime::{Meter, Stop};

/// A set of moves, by their numbers.
type MoveSet = [u64; 4];

pub struct Search<'a> {
    layout: &'a Layout,
    backward: Vec<Cells>,
    /// The cells in the order in which they get their images: each next to earlier ones, so that it has few choices.
    order: Vec<usize>,
    /// For two cells, the moves that send the first to the second.
    sending: Vec<Vec<MoveSet>>,
    /// For two cells, counts that a symmetry must keep.
    bonds: Vec<Vec<[u32; 3]>>,
    sends: Cells,
    has_image: Vec<bool>,
    is_image: Vec<bool>,
}

impl<'a> Search<'a> {
    /// Any cell but these `cells` stays in place.
    pub fn new(layout: &'a Layout, cells: &[usize], meter: &mut Meter) -> Result<Self, Stop> {
        let (moves, count) = (&layout.moves, layout.moves.cell_count);
        let (mut sending, mut bonds) =
            (vec![vec![MoveSet::default(); count]; count], vec![vec![[0; 3]; count]; count]);
        let mut bind = |together: &[usize], bond: usize| {
            together.iter().for_each(|&a| together.iter().for_each(|&b| bonds[a][b][bond] += 1));
        };
        for number in 0..moves.len() {
            bind(&Vec::from_iter((0..count).filter(|&cell| moves.turns(number, cell))), 0);
        }
        for goal in layout.goals.iter() {
            meter.budget.check()?;
            like_cells(goal).iter().for_each(|group| bind(group, 1));
        }
        for (number, sends) in moves.sends.iter().enumerate() {
            for (from, &to) in sends.iter().enumerate() {
                sending[from][usize::from(to)][number / 64] |= 1 << (number % 64);
                bonds[from][usize::from(to)][2] += 1;
            }
        }
        let (mut order, mut left) = (Vec::new(), cells.to_vec());
        while let Some(place) = (0..left.len()).max_by_key(|&place| {
            let links = |&earlier: &usize| bonds[earlier][left[place]][2] + bonds[left[place]][earlier][2];
            (order.iter().map(links).sum::<u32>(), bonds[left[place]][left[place]][0])
        }) {
            order.push(left.swap_remove(place));
        }
        let (backward, none) = (moves.sends.iter().map(|sends| inverse(sends)).collect(), vec![false; count]);
        Ok(Self {
            layout,
            backward,
            order,
            sending,
            bonds,
            sends: identity(count),
            has_image: none.clone(),
            is_image: none,
        })
    }

    /// `step` is called for each cell that is tried, and `found` for each permutation.
    pub fn run(
        &mut self,
        step: &impl Fn() -> Result<(), Stop>,
        found: &mut impl FnMut(&[u8]) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        self.extend(0, &vec![[u64::MAX; 4]; self.layout.moves.len()], step, found)
    }

    /// `images` holds what each move could still become.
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
            if self.order[..=done].iter().rev().all(|&other| self.keeps_bonds(cell, other))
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

    fn keeps_bonds(&self, a: usize, b: usize) -> bool {
        let (bonds, c, d) = (&self.bonds, self.image(a), self.image(b));
        bonds[a][b] == bonds[c][d] && bonds[b][a] == bonds[d][c]
    }

    /// `None` if the image just given to `cell` leaves some move nothing to become.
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

/// The sets of cells on which a goal wants one tile.
fn like_cells(goal: &Goal) -> Vec<Vec<usize>> {
    match goal {
        Goal::Same(groups) => {
            groups.iter().map(|group| group.iter().map(|&cell| cell.into()).collect()).collect()
        }
        Goal::Tiles(wanted) => {
            let mut cells = Vec::from_iter((0..wanted.len()).filter(|&cell| wanted[cell].is_some()));
            cells.sort_by_key(|&cell| &wanted[cell]);
            cells.chunk_by(|&a, &b| wanted[a] == wanted[b]).map(Vec::from).collect()
        }
    }
}
