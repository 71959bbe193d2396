//! Generates new crossings and compositions by rearranging the pieces of an existing one, the *model*.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::crossing::Crossing;
use crate::kinds::draughts::{Board, Composition, Goal, Square};
use crate::model::rearrange::{Aim, Fidelity, Rearrange, SeededRng, with_rows};
use crate::model::{Model, Side};
use crate::syntax::in_quotes;

/// How many positions are sampled in search of one with no compulsory capture, before any position is accepted.
const QUIET_TRIES: usize = 100;

/// Moves the piece on `from` to a random free square that is `allowed`, and returns that square. If there is none,
/// the piece stays where it is.
fn relocate(
    board: &mut Board,
    from: Square,
    allowed: impl Fn(Square) -> bool,
    rng: &mut SeededRng,
) -> Square {
    let free: Vec<Square> = board.squares().filter(|&to| board.is_free(to) && allowed(to)).collect();
    let (piece, to) = (board.at(from), *rng.pick(&free).unwrap_or(&from));
    board.put(from, None);
    board.put(to, piece);
    to
}

fn occupied(board: &Board) -> Vec<Square> {
    board.squares().filter(|&square| !board.is_free(square)).collect()
}

fn within(reach: i8, a: Square, b: Square) -> bool {
    (a.file - b.file).abs() <= reach && (a.rank - b.rank).abs() <= reach
}

impl Crossing {
    /// Moves the piece on `from` to a random square. In a faithful rearrangement every piece keeps its colour of
    /// square, and a piece that may cross keeps its row, since starting nearer to the goal makes a duller puzzle.
    fn relocate(&mut self, from: Square, fidelity: Fidelity, rng: &mut SeededRng) {
        let (is_mover, far_rank) =
            (self.candidates(self.piece).contains(&from), self.board.far_rank(self.side));
        let allowed = |to: Square| match fidelity {
            Fidelity::Faithful => to.is_dark() == from.is_dark() && (!is_mover || to.rank == from.rank),
            Fidelity::Free => !is_mover || to.rank != far_rank,
        };
        let to = relocate(&mut self.board, from, allowed, rng);
        self.piece = self.piece.map(|piece| if piece == from { to } else { piece });
    }
}

impl Rearrange for Crossing {
    fn random_start(&self, Aim { fidelity, .. }: Aim, rng: &mut SeededRng) -> Arc<dyn Model> {
        let mut crossing = self.clone();
        occupied(&self.board).into_iter().for_each(|from| crossing.relocate(from, fidelity, rng));
        Arc::new(crossing)
    }

    fn neighbour(&self, Aim { fidelity, .. }: Aim, rng: &mut SeededRng) -> Arc<dyn Model> {
        let mut crossing = self.clone();
        if let Some(&from) = rng.pick(&occupied(&self.board)) {
            crossing.relocate(from, fidelity, rng);
        }
        Arc::new(crossing)
    }

    fn statements(&self) -> Vec<String> {
        let mover = match self.piece {
            Some(square) => Some(format!("piece {square}")),
            None => (self.side == Side::Black).then(|| "turn black".into()),
        };
        with_rows("board", self.board.written_rows()).chain(mover).collect()
    }
}

impl Composition {
    /// Returns this composition with a board drawn from `sample`. A compulsory capture leaves the solver nothing to
    /// find, so a faithful rearrangement avoids starting with one, unless its model does.
    fn resampled(&self, fidelity: Fidelity, mut sample: impl FnMut() -> Board) -> Arc<dyn Model> {
        let is_quiet = |made: &Self| self.game.rules().capturers(&made.position) == 0;
        let mut make = || Self { position: self.game.position(&sample(), self.side()), ..*self };
        let wants_quiet = fidelity == Fidelity::Faithful && is_quiet(self);
        Arc::new(
            (0..QUIET_TRIES).map(|_| make()).find(|made| !wants_quiet || is_quiet(made)).unwrap_or_else(make),
        )
    }

    /// Moves all the pieces to random squares. Pieces that are far apart make no combination, so each is put within
    /// three squares of one that is already placed.
    fn scattered(&self, rng: &mut SeededRng) -> Board {
        let model = self.game.board(&self.position);
        let (mut board, mut waiting, mut placed) = (model.clone(), occupied(&model), Vec::new());
        rng.shuffle(&mut waiting);
        for from in waiting {
            let neighbour = rng.pick(&placed).copied();
            let allowed =
                |to| self.may_stand(from, to, &model) && neighbour.is_none_or(|other| within(3, to, other));
            placed.push(relocate(&mut board, from, allowed, rng));
        }
        board
    }

    /// Moves one or two random pieces a short way.
    fn nudged(&self, rng: &mut SeededRng) -> Board {
        let mut board = self.game.board(&self.position);
        // To make a win one move longer, each side often has to take a step back.
        for _ in 0..1 + rng.below(2) {
            let (before, reach) = (board.clone(), [1, 1, 2, 4][rng.below(4)]);
            let Some(&from) = rng.pick(&occupied(&before)) else { break };
            relocate(
                &mut board,
                from,
                |to| self.may_stand(from, to, &before) && within(reach, to, from),
                rng,
            );
        }
        board
    }

    /// Whether the piece on `from` may stand on `to`.
    fn may_stand(&self, from: Square, to: Square, board: &Board) -> bool {
        self.game.is_dark(to)
            && board.at(from).is_some_and(|piece| piece.king || to.rank != board.far_rank(piece.side))
    }
}

impl Rearrange for Composition {
    fn random_start(&self, Aim { fidelity, .. }: Aim, rng: &mut SeededRng) -> Arc<dyn Model> {
        self.resampled(fidelity, || self.scattered(rng))
    }

    fn neighbour(&self, Aim { fidelity, .. }: Aim, rng: &mut SeededRng) -> Arc<dyn Model> {
        self.resampled(fidelity, || self.nudged(rng))
    }

    fn is_rarely_solvable(&self) -> bool {
        true
    }

    fn costs(&self) -> RangeInclusive<u32> {
        match self.goal {
            Goal::Draw => 0..=0,
            goal => 1..=goal.limit().map_or(u32::MAX, u32::from),
        }
    }

    fn statements(&self) -> Vec<String> {
        vec![
            format!("rules {}", self.game.rules().name),
            format!("fen {}", in_quotes(&self.fen())),
            self.goal.statement(),
        ]
    }
}
