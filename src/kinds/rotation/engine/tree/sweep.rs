//! Walks the tree depth first and in dictionary order, a batch at a time.

use super::Tree;
use super::automaton::History;
use super::batch::BoardBatch;
use crate::search::Label;

pub(crate) struct Sweep<'a> {
    tree: &'a Tree,
    height: usize,
    /// For each depth reached so far, the current batch and the index of its first board that is not yet
    /// expanded.
    levels: Vec<(BoardBatch, usize)>,
    /// The depth of the batch that was returned last, or `None` if the roots have not been returned yet.
    depth: Option<usize>,
}

impl<'a> Sweep<'a> {
    /// A walk whose leaves are `height` moves from its roots.
    pub(crate) fn new(tree: &'a Tree, height: usize) -> Self {
        Self { tree, height, levels: vec![(BoardBatch::new(tree.shuffles.cell_count), 0)], depth: None }
    }

    /// Restarts the walk, and returns an empty batch for the caller to fill with the new roots.
    pub(crate) fn new_roots(&mut self) -> &mut BoardBatch {
        let (roots, unexpanded) = &mut self.levels[0];
        (self.depth, *unexpanded) = (None, 0);
        roots.clear();
        roots
    }

    pub(crate) fn start_at(&mut self, board: &[u8], history: History) {
        self.new_roots().push(board, history);
    }

    /// Returns the next batch and its depth. Boards that the caller drops from the batch are not expanded.
    pub(crate) fn next_batch(&mut self) -> Option<(usize, &mut BoardBatch)> {
        let depth = match self.depth {
            None => 0,
            Some(last) => {
                let is_open = |&depth: &usize| self.levels[depth].1 < self.levels[depth].0.len();
                let parent = (0..self.height.min(last + 1)).rfind(is_open)?;
                if self.levels.len() == parent + 1 {
                    self.levels.push((BoardBatch::new(self.tree.shuffles.cell_count), 0));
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

    /// The batch that [`Self::next_batch`] returned last.
    pub(crate) fn batch(&self) -> &BoardBatch {
        &self.levels[self.depth.unwrap_or(0)].0
    }

    /// The moves from a root to the board at `index` in [`Self::batch`].
    pub(crate) fn path(&self, mut index: usize) -> Vec<Label> {
        let mut path = vec![0; self.depth.unwrap_or(0)];
        for (step, (batch, _)) in path.iter_mut().zip(&self.levels[1..]).rev() {
            let edge = batch.edge(index);
            (*step, index) = (edge.number() as Label, edge.parent());
        }
        path
    }
}
