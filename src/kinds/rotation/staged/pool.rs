//! Many different boards or permutations, each with a way to make it, shortest first.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

/// A sequence of moves: nothing, one move by its number, or two of [`Recipes`] in a row.
pub type Recipe = u32;
pub const NO_MOVES: Recipe = u8::MAX as Recipe;

/// Sequences share their parts, so each takes the same room however long it is.
#[derive(Default)]
pub struct Recipes(Vec<[Recipe; 2]>);

impl Recipes {
    pub fn joined(&mut self, first: Recipe, second: Recipe) -> Recipe {
        self.0.push([first, second]);
        NO_MOVES + self.0.len() as Recipe
    }

    /// A copy of some `words` whose recipes are `others`, with recipes that are these.
    pub fn adopt(&mut self, words: &Pool, others: &Recipes) -> Pool {
        let offset = self.0.len() as Recipe;
        let own = |recipe: Recipe| if recipe > NO_MOVES { recipe + offset } else { recipe };
        self.0.extend(others.0.iter().map(|parts| parts.map(own)));
        let mut words = words.clone();
        words.recipes.iter_mut().for_each(|recipe| *recipe = own(*recipe));
        words
    }

    pub fn bytes(&self) -> usize {
        self.0.capacity() * size_of::<[Recipe; 2]>()
    }

    pub fn moves(&self, recipe: Recipe) -> Vec<u8> {
        let (mut moves, mut waiting) = (Vec::new(), vec![recipe]);
        while let Some(recipe) = waiting.pop() {
            match recipe {
                NO_MOVES => {}
                ..NO_MOVES => moves.push(recipe as u8),
                _ => waiting.extend(self.0[(recipe - NO_MOVES - 1) as usize].iter().rev()),
            }
        }
        moves
    }
}

/// A *word* is a sequence of moves, kept as the cell from which it fills each cell. A board holds each cell's label.
/// So for both, `first` and then the word `second` has `first[second[cell]]` on each cell.
#[derive(Clone)]
pub struct Pool {
    cell_count: usize,
    cells: Vec<u8>,
    pub lengths: Vec<u32>,
    pub recipes: Vec<Recipe>,
}

/// A board or a word of one pool, and then a word of another, by their places.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pair {
    pub length: u32,
    pub first: u32,
    pub second: u32,
}

impl Pool {
    pub fn new(cell_count: usize, size: usize) -> Self {
        let (cells, lengths, recipes) =
            (Vec::with_capacity(size * cell_count), Vec::with_capacity(size), Vec::with_capacity(size));
        Self { cell_count, cells, lengths, recipes }
    }

    /// It must be no shorter than the last.
    #[inline]
    pub fn push(&mut self, cells: &[u8], length: u32, recipe: Recipe) {
        self.cells.extend_from_slice(cells);
        self.lengths.push(length);
        self.recipes.push(recipe);
    }

    /// It may then have some twice.
    pub fn merge(&mut self, other: &Pool) {
        self.cells.extend(&other.cells);
        self.lengths.extend(&other.lengths);
        self.recipes.extend(&other.recipes);
        if !self.lengths.is_sorted() {
            let mut order = Vec::from_iter(0..self.len());
            order.sort_by_key(|&index| self.lengths[index]);
            *self = self.subset(order);
        }
    }

    pub fn subset(&self, indices: impl IntoIterator<Item = usize>) -> Self {
        let indices = indices.into_iter();
        let mut subset = Self::new(self.cell_count, indices.size_hint().0);
        indices.for_each(|index| subset.push(self.cells(index), self.lengths[index], self.recipes[index]));
        subset
    }

    /// So many of the shortest.
    pub fn first(&self, count: usize) -> Self {
        self.subset(0..self.len().min(count))
    }

    /// About so many, of all lengths.
    pub fn sample(&self, count: usize) -> Self {
        self.subset((0..self.len()).step_by(self.len() / count + 1))
    }

    /// The words that leave these cells alone.
    pub fn fixing(&self, cells: &[u8]) -> Self {
        self.subset(
            (0..self.len())
                .filter(|&index| cells.iter().all(|&cell| self.cells(index)[usize::from(cell)] == cell)),
        )
    }

    pub fn len(&self) -> usize {
        self.lengths.len()
    }

    #[inline]
    pub fn cells(&self, index: usize) -> &[u8] {
        &self.cells[index * self.cell_count..][..self.cell_count]
    }
}

#[inline]
pub fn then(first: &[u8], second: &[u8], both: &mut [u8]) {
    both.iter_mut().zip(second).for_each(|(cell, &from)| *cell = first[usize::from(from)]);
}

/// Fills a pool, in order of length.
pub struct Filling {
    pub pool: Pool,
    index: HashTable<u32>,
}

impl Filling {
    pub fn new(cell_count: usize, size: usize) -> Self {
        Self { pool: Pool::new(cell_count, size), index: HashTable::with_capacity(size) }
    }

    /// Does nothing if it has these cells already.
    #[inline]
    pub fn add(&mut self, cells: &[u8], length: u32, recipe: impl FnOnce() -> Recipe) {
        let (pool, hash) = (&mut self.pool, |cells: &[u8]| FixedState::default().hash_one(cells));
        let entry = self.index.entry(
            hash(cells),
            |&at| pool.cells(at as usize) == cells,
            |&at| hash(pool.cells(at as usize)),
        );
        if let Entry::Vacant(entry) = entry {
            entry.insert(pool.len() as u32);
            pool.push(cells, length, recipe());
        }
    }
}
