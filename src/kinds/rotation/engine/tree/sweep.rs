//! Walks the tree depth first and in dictionary order, a batch at a time.

use super::Tree;
use super::automaton::History;
use super::batch::Batch;
use crate::search::Label;

pub struct Sweep<'a> {
    tree: &'a Tree,
    height: usize,
    /// One for each depth that has been reached, with the first of its boards that is not yet expanded.
    levels: Vec<(Batch, usize)>,
    /// Of the batch given out last; `None` until the roots have been.
    depth: Option<usize>,
}

impl<'a> Sweep<'a> {
    /// Its leaves are `height` moves from its roots.
    pub fn new(tree: &'a Tree, height: usize) -> Self {
        Self { tree, height, levels: vec![(Batch::new(tree.shuffles.cell_count), 0)], depth: None }
    }

    /// Begins again, from the boards that are then put into this batch.
    pub fn new_roots(&mut self) -> &mut Batch {
        let (roots, unexpanded) = &mut self.levels[0];
        (self.depth, *unexpanded) = (None, 0);
        roots.clear();
        roots
    }

    pub fn start_at(&mut self, board: &[u8], history: History) {
        self.new_roots().push(board, history);
    }

    /// The next batch, with its depth. Boards that the caller drops from it are not expanded.
    pub fn next_batch(&mut self) -> Option<(usize, &mut Batch)> {
        let depth = match self.depth {
            None => 0,
            Some(last) => {
                let is_open = |&depth: &usize| self.levels[depth].1 < self.levels[depth].0.len();
                let parent = (0..self.height.min(last + 1)).rfind(is_open)?;
                if self.levels.len() == parent + 1 {
                    self.levels.push((Batch::new(self.tree.shuffles.cell_count), 0));
                }
                let (above, below) = self.levels.split_at_mut(parent + 1);
                let ((parents, unexpanded), children) = (&mut above[parent], &mut below[0]);
                (*unexpanded, children.1) = (children.0.expand(self.tree, parents, *unexpanded), 0);
                parent + 1
            }
        };
        self.depth = Some(depth);
        Some((depth, &mut self.levels[depth].0))
    }

    /// The batch given out last.
    pub fn batch(&self) -> &Batch {
        &self.levels[self.depth.unwrap_or(0)].0
    }

    /// The moves from a root to a board of that batch.
    pub fn path(&self, mut index: usize) -> Vec<Label> {
        let mut path = vec![0; self.depth.unwrap_or(0)];
        for (step, (batch, _)) in path.iter_mut().zip(&self.levels[1..]).rev() {
            let edge = batch.edge(index);
            (*step, index) = (edge.number() as Label, edge.parent());
        }
        path
    }
}
