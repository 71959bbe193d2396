//! Chooses moves by following the proofs that the transposition table still holds.
//!
//! The table overwrites parts of a proof, and a part that is proved again may come out longer. So in a won position
//! both sides keep to moves that shorten the proof, which rules out a repetition. Among those they prefer the moves
//! after which the proof can be followed to its end.

use foldhash::HashSet;

use super::OutcomeProver;
use crate::kinds::draughts::engine::score::{Score, before, fails, succeeds};
use crate::kinds::draughts::rules::{Move, Position};
use crate::model::Side;
use crate::text::sorting::SharedSort;

impl OutcomeProver<'_> {
    /// The best move according to the proofs so far. In a won position, that is the move with the shortest proof for
    /// the winner, or the longest for the loser. Otherwise it is a move that is proved to hold.
    pub(crate) fn proof_move(&mut self, position: &Position) -> Option<Move> {
        let Some(winner) = Side::ALL.into_iter().find(|&side| self.proved(position, side) == Some(true))
        else {
            let &(score, played) = self.proved_moves(position, Side::of(!position.white_to_move)).first()?;
            return succeeds(score).then_some(played);
        };
        let (moves, mut dead_ends) = (self.shortening_moves(position, winner), HashSet::default());
        let followed =
            moves.iter().find(|&&played| self.leads_to_end(position.after(played), winner, &mut dead_ends));
        followed.or(moves.first()).copied()
    }

    /// The moves that are proved to succeed or to fail, with their scores, the best first.
    fn proved_moves(&mut self, position: &Position, attacker: Side) -> Vec<(Score, Move)> {
        let mut moves = Vec::from_iter(
            self.rules
                .legal_moves(position)
                .into_iter()
                .filter_map(|played| Some((before(self.proof(&position.after(played), attacker)?), played))),
        );
        moves.sort_on(|&(score, _)| -score);
        moves
    }

    /// The moves that keep the win of `winner` and leave a shorter proof of it, the best for the mover first.
    fn shortening_moves(&mut self, position: &Position, winner: Side) -> Vec<Move> {
        let Some(own) = self.proof(position, winner) else { return Vec::new() };
        let mut moves = self.proved_moves(position, winner);
        moves.retain(|&(score, played)| {
            fails(score) == fails(own) && (score.abs() >= own.abs() || self.is_end(&position.after(played)))
        });
        moves.into_iter().map(|(_, played)| played).collect()
    }

    /// Whether shortening moves lead from `start` to the end of the proof. `dead_ends` holds the positions from which
    /// they are known not to, and gains those that this search visits.
    fn leads_to_end(&mut self, start: Position, winner: Side, dead_ends: &mut HashSet<Position>) -> bool {
        let mut stack = vec![start];
        while let Some(position) = stack.pop() {
            if self.is_end(&position) {
                return true;
            } else if dead_ends.insert(position) {
                let moves = self.shortening_moves(&position, winner);
                stack.extend(moves.into_iter().map(|played| position.after(played)));
            }
        }
        false
    }

    /// Whether a proof ends in `position`, because the game is over or an outcome table has it.
    fn is_end(&mut self, position: &Position) -> bool {
        !self.rules.can_move(position) || self.workers[0].endgames.outcome(position).is_some()
    }
}
