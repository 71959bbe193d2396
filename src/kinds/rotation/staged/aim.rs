//! One target, with its tiles labelled as finely as they can be told apart.

use std::cmp::Reverse;

use crate::kinds::rotation::Rotation;
use crate::kinds::rotation::group::{Pieces, Reach, StabiliserChain};
use crate::kinds::rotation::layout::moves::{Cells, Moves, identity, permuted};
use crate::kinds::rotation::target::{self, ANY, Target};
use crate::runtime::{Budget, Stop};

/// Of a puzzle's targets, so many are looked at, and so many of the nearest are aimed at in turn.
const MAX_TARGETS: usize = 1000;
const MAX_AIMS: usize = 8;

/// A *label* stands for cells whose tiles could change places, and is the first of them.
pub struct Aim {
    pub target: Target,
    /// In the target's classes.
    pub board: Cells,
    /// For each cell its label, and the label of its tile.
    pub goal: Cells,
    pub start: Cells,
    /// The cells of which the goal asks something.
    pub wanted: Cells,
}

impl Aim {
    pub fn all(rotation: &Rotation, budget: Budget) -> Result<Vec<Self>, Stop> {
        let (moves, mut aims) = (&*rotation.layout.moves, Vec::new());
        let (pieces, mut targets) =
            (Pieces::of(moves), Vec::from_iter(target::reduce(rotation).take(MAX_TARGETS)));
        targets.sort_by_cached_key(|(target, board)| Reverse(target.cells_right(board)));
        for (target, board) in targets {
            let chain = pieces.are_joined().then(|| StabiliserChain::new(moves, &target, &pieces, budget));
            let reach = chain.transpose()?.map_or(Reach::Unknown, |chain| chain.reach(&board));
            let mut labellings = Vec::new();
            if let Reach::By(sources) = &reach {
                labellings.push(by_pieces(moves, &target, &pieces, sources));
            }
            // Labelling by pieces settles which tiles are left over, and others may be nearer.
            if reach == Reach::Unknown || reach != Reach::Never && target.goal_count(moves) > 1.0 {
                labellings.push(by_classes(moves, &target, &board));
            }
            for (goal, start) in labellings {
                let wanted =
                    identity(board.len()).into_iter().filter(|&cell| target.wanted[usize::from(cell)] != ANY);
                aims.push(Self {
                    wanted: wanted.collect(),
                    target: target.clone(),
                    board: board.clone(),
                    goal,
                    start,
                });
            }
            if aims.len() >= MAX_AIMS {
                break;
            }
        }
        Ok(aims)
    }

    pub fn has_like_tiles(&self) -> bool {
        self.goal != identity(self.goal.len())
    }

    /// The cells of `filled` that have the labels of its `newest`, if they take every tile with those labels.
    pub fn whole_sets(&self, filled: &[u8], newest: &[u8]) -> Option<Cells> {
        let label = |cell: &u8| self.goal[usize::from(*cell)];
        let is_new = |own: &u8| newest.iter().any(|cell| label(cell) == *own);
        let cells = Cells::from_iter(filled.iter().copied().filter(|cell| is_new(&label(cell))));
        (cells.len() == self.start.iter().filter(|own| is_new(own)).count()).then_some(cells)
    }
}

/// The labels of the goal and of the start.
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

/// A sticker belongs only on a piece with the same others. Each cell can get the tile of one of `sources`.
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
