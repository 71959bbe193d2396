//! The rules as a book states them, square by square. Tests hold the move generator to it.

use std::collections::HashSet;

use super::board::{Board, Piece, Square};
use super::game::Game;
use super::priority::Criterion;
use crate::model::Side;

const DIAGONALS: [(i8, i8); 4] = [(1, 1), (1, -1), (-1, 1), (-1, -1)];

/// A capture as far as it has come.
#[derive(Clone)]
struct Walk {
    piece: Piece,
    at: Square,
    victims: Vec<Square>,
}

/// The board without the piece that moves.
struct Rest {
    game: Game,
    board: Board,
}

/// The board after each legal move.
pub fn boards_after(game: Game, board: &Board, side: Side) -> HashSet<Board> {
    let (mut steps, mut captures) = (HashSet::new(), Vec::new());
    for from in board.squares_of(side) {
        let (piece, mut rest) = (board.at(from).unwrap(), Rest { game, board: board.clone() });
        rest.board.put(from, None);
        let start = Walk { piece, at: from, victims: Vec::new() };
        for diagonal in DIAGONALS.into_iter().filter(|&(_, ranks)| piece.king || ranks == side.forward()) {
            let reached = rest.free_run(from, diagonal, piece);
            steps.extend(reached.into_iter().map(|at| rest.after(&Walk { at, ..start.clone() })));
        }
        for walk in rest.finish(start).into_iter().filter(|walk| !walk.victims.is_empty()) {
            let kings =
                Vec::from_iter(walk.victims.iter().map(|&at| usize::from(board.at(at).unwrap().king)));
            let measure = |criterion: &Criterion| match criterion {
                Criterion::MostPieces => vec![kings.len()],
                Criterion::ByKing => vec![piece.king.into()],
                Criterion::MostKings => vec![kings.iter().sum()],
                Criterion::EarliestKing => kings.clone(),
            };
            captures.push((Vec::from_iter(game.rules().priority.iter().map(measure)), rest.after(&walk)));
        }
    }
    let Some(best) = captures.iter().map(|(rank, _)| rank.clone()).max() else { return steps };
    captures.into_iter().filter(|(rank, _)| *rank == best).map(|(_, after)| after).collect()
}

impl Rest {
    fn flies(&self, piece: Piece) -> bool {
        piece.king && self.game.rules().kings_fly
    }

    fn free_run(&self, from: Square, (files, ranks): (i8, i8), piece: Piece) -> Vec<Square> {
        let run = (1..).map(|far| from.shifted(far * files, far * ranks));
        run.take_while(|&at| self.board.is_free(at))
            .take(if self.flies(piece) { usize::MAX } else { 1 })
            .collect()
    }

    /// Every way to carry it to its end.
    fn finish(&self, walk: Walk) -> Vec<Walk> {
        let (rules, Walk { piece, at, .. }, mut found) = (self.game.rules(), walk.clone(), Vec::new());
        for diagonal @ (files, ranks) in DIAGONALS {
            let run_up = self.free_run(at, diagonal, piece).pop().filter(|_| self.flies(piece));
            let victim = run_up.unwrap_or(at).shifted(files, ranks);
            let is_prey = |prey: Piece| {
                prey.side != piece.side && (piece.king || !prey.king || rules.men_capture_kings)
            };
            let may_go = piece.king || rules.men_capture_backward || ranks == piece.side.forward();
            if !may_go || !self.board.at(victim).is_some_and(is_prey) || walk.victims.contains(&victim) {
                continue;
            }
            let victims = [&walk.victims[..], &[victim]].concat();
            let land = |at: Square| {
                let king =
                    piece.king || rules.crowns_in_passing && at.rank == self.board.far_rank(piece.side);
                self.finish(Walk { piece: Piece { king, ..piece }, at, victims: victims.clone() })
            };
            let mut ends = Vec::from_iter(self.free_run(victim, diagonal, piece).into_iter().flat_map(land));
            if ends.iter().any(|end| end.victims != victims) {
                ends.retain(|end| end.victims != victims);
            }
            found.extend(ends);
        }
        if found.is_empty() { vec![walk] } else { found }
    }

    fn after(&self, Walk { piece, at, victims }: &Walk) -> Board {
        let mut board = self.board.clone();
        victims.iter().for_each(|&victim| board.put(victim, None));
        board.put(*at, Some(Piece { king: piece.king || at.rank == board.far_rank(piece.side), ..*piece }));
        board
    }
}
