//! Iterative deepening that follows a win down the board. Once the attacker seems to be winning, it makes the best move
//! and goes on from there, and comes back when that position is proved. Many small searches finish the lines one by
//! one, where a single deep search would go through the unfinished ones again and again.

use super::score::{PROVED, Score, is_proof};
use super::search::{Interrupted, MAX_PLIES, Search};
use crate::kinds::draughts::rules::Position;

/// An attacker that seems so far above par is likelier to win than not.
const PROMISING_LEAD: Score = 60;
/// Half the width of the first aspiration window.
const FIRST_MARGIN: Score = 15;
/// The nodes spent on a position before a move is made. They grow by a fifth with each move that is regretted.
const FIRST_EFFORT: u64 = 6_000;
/// After a move is made or taken back, deepening starts again from so much less, which keeps the searches small.
const SETBACK: i32 = 8;

/// A position on the line, with its last search.
#[derive(Clone, Copy)]
struct Stage {
    position: Position,
    depth: i32,
    guess: Score,
}

/// One thread's way through a proof.
pub struct Descent {
    /// From the root on.
    line: Vec<Stage>,
    effort: u64,
    /// On the last position.
    spent: u64,
    /// Of the root.
    pub is_promising: bool,
}

impl Descent {
    /// Threads differ in their effort, so that they do not all do the same.
    pub fn new(root: Position, thread: usize) -> Self {
        let line = vec![Stage { position: root, depth: 0, guess: 0 }];
        Self { line, effort: FIRST_EFFORT << (thread % 4 * 2), spent: 0, is_promising: true }
    }

    /// Goes on until the root's score is proved.
    pub fn prove(&mut self, search: &mut Search) -> Result<Score, Interrupted> {
        loop {
            let (ply, first_node) = (self.line.len() - 1, search.worker.nodes);
            let searched = self.deepen(search);
            self.spent += search.worker.nodes - first_node;
            let (best, Stage { position, depth, guess }) = (searched?, self.line[ply]);
            if is_proof(guess) {
                if ply == 0 {
                    return Ok(guess);
                }
                search.record(&position, guess, MAX_PLIES as i32);
                self.go_back_to(ply - 1);
                continue;
            }
            let attackers = if search.attacks(&position) { guess } else { -guess };
            let is_promising = attackers + search.round.evaluation.par(&position) >= PROMISING_LEAD;
            if ply == 0 {
                self.is_promising = is_promising;
            }
            if self.spent < self.effort {
                continue;
            }
            let next = position.after(search.round.rules.legal_moves(&position)[best]);
            if is_promising && ply < MAX_PLIES / 2 && self.line.iter().all(|stage| stage.position != next) {
                self.line.push(Stage { position: next, depth: (depth - SETBACK).max(0), guess: -guess });
                self.spent = 0;
            } else if ply > 0 {
                self.go_back_to((ply - 1) / 2);
                self.effort += self.effort / 5;
            }
        }
    }

    fn go_back_to(&mut self, ply: usize) {
        self.line.truncate(ply + 1);
        self.line[ply].depth = (self.line[ply].depth - SETBACK).max(0);
        self.spent = 0;
    }

    /// Searches the last position a move deeper, and gives the place of its best move unless that ends in a proof.
    fn deepen(&mut self, search: &mut Search) -> Result<usize, Interrupted> {
        let (stage, earlier) = self.line.split_last_mut().expect("the root stays");
        let (depth, mut margin) = ((stage.depth + 2).min(MAX_PLIES as i32), FIRST_MARGIN);
        let mut window = [stage.guess - margin, stage.guess + margin];
        loop {
            let (path, clamped) =
                (earlier.iter().map(|stage| stage.position), window.map(|end| end.clamp(-PROVED, PROVED)));
            let score = search.score_after(path, &stage.position, depth, clamped)?;
            margin *= 3;
            if is_proof(score) || window[0] < score && score < window[1] {
                (stage.depth, stage.guess) = (depth, score);
                return Ok(search.worker.best_move);
            } else if score <= window[0] {
                window[0] = score - margin;
            } else {
                window[1] = score + margin;
            }
        }
    }
}
