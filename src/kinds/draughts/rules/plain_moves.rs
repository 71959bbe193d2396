//! A naive move generator that follows the rules square by square, as a book states them. Tests check the bitboard
//! generator against it.

use std::collections::HashSet;

use super::board::{Board, Piece, Square};
use super::game::Game;
use super::priority::Criterion;
use crate::model::Side;

const DIAGONALS: [(i8, i8); 4] = [(1, 1), (1, -1), (-1, 1), (-1, -1)];

/// A move in progress: the piece, where it now stands, and what it has captured so far.
#[derive(Clone)]
struct PartialMove {
    piece: Piece,
    at: Square,
    victims: Vec<Square>,
}

/// The board without the piece that moves.
struct OtherPieces {
    game: Game,
    board: Board,
}

/// The board after each legal move.
pub(crate) fn boards_after(game: Game, board: &Board, side: Side) -> HashSet<Board> {
    let (mut steps, mut captures) = (HashSet::new(), Vec::new());
    for from in board.squares_of(side) {
        let (piece, mut others) = (board.at(from).unwrap(), OtherPieces { game, board: board.clone() });
        others.board.put(from, None);
        let start = PartialMove { piece, at: from, victims: Vec::new() };
        for diagonal in DIAGONALS.into_iter().filter(|&(_, ranks)| piece.king || ranks == side.forward()) {
            let reached = others.free_run(from, diagonal, piece);
            steps.extend(reached.into_iter().map(|at| others.after(&PartialMove { at, ..start.clone() })));
        }
        for partial in others.finish(start).into_iter().filter(|partial| !partial.victims.is_empty()) {
            let kings =
                Vec::from_iter(partial.victims.iter().map(|&at| usize::from(board.at(at).unwrap().king)));
            let measure = |criterion: &Criterion| match criterion {
                Criterion::MostPieces => vec![kings.len()],
                Criterion::ByKing => vec![piece.king.into()],
                Criterion::MostKings => vec![kings.iter().sum()],
                Criterion::EarliestKing => kings.clone(),
            };
            captures
                .push((Vec::from_iter(game.rules().priority.iter().map(measure)), others.after(&partial)));
        }
    }
    let Some(best) = captures.iter().map(|(rank, _)| rank.clone()).max() else { return steps };
    captures.into_iter().filter(|(rank, _)| *rank == best).map(|(_, after)| after).collect()
}

impl OtherPieces {
    fn flies(&self, piece: Piece) -> bool {
        piece.king && self.game.rules().kings_fly
    }

    /// The free squares that `piece` can reach from `from` along one diagonal.
    fn free_run(&self, from: Square, (files, ranks): (i8, i8), piece: Piece) -> Vec<Square> {
        let run = (1..).map(|far| from.shifted(far * files, far * ranks));
        run.take_while(|&at| self.board.is_free(at))
            .take(if self.flies(piece) { usize::MAX } else { 1 })
            .collect()
    }

    /// Every way to complete the capture `partial`.
    fn finish(&self, partial: PartialMove) -> Vec<PartialMove> {
        let (rules, PartialMove { piece, at, .. }, mut found) =
            (self.game.rules(), partial.clone(), Vec::new());
        for diagonal @ (files, ranks) in DIAGONALS {
            let run_up = self.free_run(at, diagonal, piece).pop().filter(|_| self.flies(piece));
            let victim = run_up.unwrap_or(at).shifted(files, ranks);
            let is_capturable = |target: Piece| {
                target.side != piece.side && (piece.king || !target.king || rules.men_capture_kings)
            };
            let may_go = piece.king || rules.men_capture_backward || ranks == piece.side.forward();
            if !may_go
                || !self.board.at(victim).is_some_and(is_capturable)
                || partial.victims.contains(&victim)
            {
                continue;
            }
            let victims = [&partial.victims[..], &[victim]].concat();
            let land = |at: Square| {
                let king =
                    piece.king || rules.crowns_in_passing && at.rank == self.board.far_rank(piece.side);
                self.finish(PartialMove { piece: Piece { king, ..piece }, at, victims: victims.clone() })
            };
            let mut ends = Vec::from_iter(self.free_run(victim, diagonal, piece).into_iter().flat_map(land));
            if ends.iter().any(|end| end.victims != victims) {
                ends.retain(|end| end.victims != victims);
            }
            found.extend(ends);
        }
        if found.is_empty() { vec![partial] } else { found }
    }

    fn after(&self, PartialMove { piece, at, victims }: &PartialMove) -> Board {
        let mut board = self.board.clone();
        victims.iter().for_each(|&victim| board.put(victim, None));
        board.put(*at, Some(Piece { king: piece.king || at.rank == board.far_rank(piece.side), ..*piece }));
        board
    }
}
