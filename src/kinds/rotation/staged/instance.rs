//! Prepares a puzzle's targets for the staged solver, by labelling their tiles as finely as they can be told
//! apart.

use std::cmp::Reverse;

use crate::kinds::rotation::Rotation;
use crate::kinds::rotation::group::{Reachability, StabiliserChain};
use crate::kinds::rotation::layout::moves::{Cells, Moves, identity, permuted};
use crate::kinds::rotation::layout::pieces::Pieces;
use crate::kinds::rotation::target::{self, ANY, Target};
use crate::runtime::{Budget, Stop};
use crate::text::sorting::SharedSort;

/// How many of a puzzle's targets are considered.
const MAX_TARGETS: usize = 1000;
/// No more targets are taken once there are this many instances.
const MAX_INSTANCES: usize = 8;

/// One target with a labelling of its tiles. Cells whose tiles are interchangeable in the goal share a
/// *label*, which is the number of the first such cell.
pub(super) struct Instance {
    pub target: Target,
    /// The start board, in the target's classes.
    pub board: Cells,
    /// The label of each cell.
    pub goal: Cells,
    /// The label of the tile that starts on each cell.
    pub start: Cells,
    /// The cells for which the goal names a tile.
    pub wanted: Cells,
}

impl Instance {
    /// Returns instances for the targets that already have the most cells right, leaving out those that the
    /// stabiliser chain refutes.
    pub(super) fn all(rotation: &Rotation, budget: Budget) -> Result<Vec<Self>, Stop> {
        let (moves, mut instances) = (&*rotation.layout.moves, Vec::new());
        let (pieces, mut targets) =
            (Pieces::of(moves), Vec::from_iter(target::reduce(rotation).take(MAX_TARGETS)));
        targets.sort_on(|(target, board)| Reverse(target.cells_right(board)));
        for (target, board) in targets {
            let chain = pieces.are_joined().then(|| StabiliserChain::new(moves, &target, &pieces, budget));
            let reach = chain.transpose()?.map_or(Reachability::Unknown, |chain| chain.reach(&board));
            let mut labellings = Vec::new();
            if let Reachability::By(sources) = &reach {
                labellings.push(by_pieces(moves, &target, &pieces, sources));
            }
            // Labelling by pieces settles which tiles end on the cells that the goal leaves free, and another
            // choice may have a shorter solution.
            if reach == Reachability::Unknown || reach != Reachability::Never && target.wanted.contains(&ANY)
            {
                labellings.push(by_classes(moves, &target, &board));
            }
            for (goal, start) in labellings {
                let wanted =
                    identity(board.len()).into_iter().filter(|&cell| target.wanted[usize::from(cell)] != ANY);
                instances.push(Self {
                    wanted: wanted.collect(),
                    target: target.clone(),
                    board: board.clone(),
                    goal,
                    start,
                });
            }
            if instances.len() >= MAX_INSTANCES {
                break;
            }
        }
        Ok(instances)
    }

    pub(crate) fn has_like_tiles(&self) -> bool {
        self.goal != identity(self.goal.len())
    }

    /// Returns the `filled` cells that share a label with one of `newest`, provided that they take every tile
    /// with those labels. A join can then find the boards that fill them.
    pub(crate) fn complete_label_cells(&self, filled: &[u8], newest: &[u8]) -> Option<Cells> {
        let label = |cell: &u8| self.goal[usize::from(*cell)];
        let is_new = |own: &u8| newest.iter().any(|cell| label(cell) == *own);
        let cells = Cells::from_iter(filled.iter().copied().filter(|cell| is_new(&label(cell))));
        (cells.len() == self.start.iter().filter(|own| is_new(own)).count()).then_some(cells)
    }
}

/// Gives one label to each class of each orbit. Returns the labels of the goal and of the start.
fn by_classes(moves: &Moves, target: &Target, board: &[u8]) -> (Cells, Cells) {
    let (mut goal, mut start) = (identity(board.len()), identity(board.len()));
    for orbit in &moves.orbits {
        let label = |class: u8| orbit.iter().copied().find(|&cell| target.first[usize::from(cell)] == class);
        for cell in orbit.iter().map(|&cell| usize::from(cell)) {
            [goal[cell], start[cell]] =
                [target.first[cell], board[cell]].map(|class| label(class).expect("it has the same tiles"));
        }
    }
    (goal, start)
}

/// Gives two cells one label only if their whole pieces are alike too. Returns the labels of the goal and of
/// the start. `sources` is a permutation in the group that solves the board: for each cell, where its tile
/// starts.
fn by_pieces(moves: &Moves, target: &Target, pieces: &Pieces, sources: &[u8]) -> (Cells, Cells) {
    let colourings = pieces.colourings(moves, target);
    let likeness = |cell: &u8| {
        let piece = pieces.0.iter().position(|piece| piece.contains(cell));
        (moves.orbit_of(*cell), target.wanted[usize::from(*cell)], piece.map(|piece| &colourings[piece]))
    };
    let likenesses = Vec::from_iter(identity(sources.len()).iter().map(likeness));
    let label = |own| likenesses.iter().position(|other| other == own).unwrap_or(0) as u8;
    let goal = Cells::from_iter(likenesses.iter().map(label));
    let start = permuted(sources, &goal);
    (goal, start)
}
