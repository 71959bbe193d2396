//! Iterative deepening that follows a likely success down the game tree.
//!
//! Once the side that presses seems to succeed, the descent plays the best move and goes on deepening from the new
//! position. When that position is proved, the proof is stored and the descent returns to the parent. When it stops
//! looking like a success, the descent backs up halfway to the root. In this way many small searches finish the
//! variations one at a time, where a single deep search would go through the unfinished ones again in every
//! iteration.
//!
//! A move that was chosen by a small search may lead to a needlessly large proof. So the more the proof below a move
//! of the pressing side has cost, the more deeply that move is *reviewed*.

use super::search::{Interrupted, MAX_PLIES, Search};
use crate::kinds::draughts::engine::score::{PROVED, Score, is_proof};
use crate::kinds::draughts::rules::Position;

/// An attacker whose score is this far above the evaluation's baseline is more likely to win than not.
const WINNING_LEAD: Score = 50;
/// A defender that presses is more likely to hold than not if its score is at least this far above the baseline.
const HOLDING_LEAD: Score = -40;
/// Half the width of the first aspiration window.
const INITIAL_MARGIN: Score = 23;
/// How many nodes the first thread initially spends on a position before it plays a move. The number grows by a fifth
/// whenever the descent has to back up without a proof.
const INITIAL_EFFORT: u64 = 1_000;
/// After a move is played or taken back, iterative deepening restarts this many plies shallower, which keeps the
/// searches small.
const DEPTH_DROP: i32 = 6;
/// A move is reviewed when the proof below it has taken this many times the nodes that went into choosing it.
const REVIEW_FACTOR: u64 = 25;

/// A position on the descent's line, with the depth and score of its latest search.
#[derive(Clone, Copy)]
struct LineNode {
    position: Position,
    depth: i32,
    score: Score,
    /// How many nodes the descent had searched when it came to this position.
    arrival: u64,
    /// How many nodes the searches of this position itself have taken.
    nodes: u64,
}

/// The state of one thread's descent, which is kept between rounds.
pub(super) struct Descent {
    /// The positions from the root to the one that is being searched.
    line: Vec<LineNode>,
    /// How many nodes to spend on a position before playing a move or backing up.
    effort: u64,
    /// How many nodes have been spent on the last position of `line` since the descent arrived there.
    spent: u64,
    /// How many nodes all the finished searches have taken.
    nodes: u64,
    /// Whether the side that presses seemed to succeed in the latest search of the root.
    pub is_promising: bool,
}

impl Descent {
    /// Threads get 1, 4, 16 or 64 times the initial effort, so that they do not all make the same searches.
    pub(super) fn new(root: Position, thread: usize) -> Self {
        let line = vec![LineNode { position: root, depth: 0, score: 0, arrival: 0, nodes: 0 }];
        Self { line, effort: INITIAL_EFFORT << (thread % 4 * 2), spent: 0, nodes: 0, is_promising: true }
    }

    /// Searches until the root is proved either way, and returns its score. After an interruption, the next call
    /// resumes from the same line.
    pub(crate) fn prove(&mut self, search: &mut Search) -> Result<Score, Interrupted> {
        loop {
            let ply = self.due_for_review(search).unwrap_or(self.line.len() - 1);
            let best = self.deepen(ply, search)?;
            let LineNode { position, depth, score, .. } = self.line[ply];
            if is_proof(score) {
                if ply == 0 {
                    return Ok(score);
                }
                search.record(&position, score, MAX_PLIES as i32);
                self.go_back_to(ply - 1);
                continue;
            }
            let pressing_score = if search.presses(&position) { score } else { -score };
            let needed = if search.presses(&position) == search.attacks(&position) {
                WINNING_LEAD
            } else {
                HOLDING_LEAD
            };
            let is_promising = pressing_score + search.round.evaluation.baseline(&position) >= needed;
            if ply == 0 {
                self.is_promising = is_promising;
            }
            let next = position.after(search.round.rules.legal_moves(&position)[best]);
            let keeps_line = match self.line.get(ply + 1) {
                Some(played) => is_promising && played.position == next,
                None => self.spent < self.effort,
            };
            if keeps_line {
                continue;
            }
            self.line.truncate(ply + 1);
            if is_promising && ply < MAX_PLIES / 2 && self.line.iter().all(|node| node.position != next) {
                let depth = (depth - DEPTH_DROP).max(0);
                self.line.push(LineNode {
                    position: next,
                    depth,
                    score: -score,
                    arrival: self.nodes,
                    nodes: 0,
                });
                self.spent = 0;
            } else if ply > 0 {
                self.go_back_to((ply - 1) / 2);
                self.effort += self.effort / 5;
            }
        }
    }

    /// The first ply at which the pressing side has made a choice that is due for review.
    fn due_for_review(&self, search: &Search) -> Option<usize> {
        self.line[..self.line.len() - 1].iter().position(|node| {
            self.nodes - node.arrival > REVIEW_FACTOR * node.nodes.max(self.effort)
                && search.presses(&node.position)
                && search.round.rules.legal_moves(&node.position).len() > 1
        })
    }

    fn go_back_to(&mut self, ply: usize) {
        self.line.truncate(ply + 1);
        self.line[ply].depth = (self.line[ply].depth - DEPTH_DROP).max(0);
        self.spent = 0;
    }

    /// Searches the position at `ply` two plies deeper than before, with aspiration windows. Returns the index of
    /// its best move, which means nothing if the score is a proof.
    fn deepen(&mut self, ply: usize, search: &mut Search) -> Result<usize, Interrupted> {
        let (is_last, first_node) = (ply + 1 == self.line.len(), search.worker.nodes);
        let (node, earlier) = self.line[..=ply].split_last_mut().expect("the root stays");
        let (depth, mut margin) = ((node.depth + 2).min(MAX_PLIES as i32), INITIAL_MARGIN);
        let mut window = [node.score - margin, node.score + margin];
        loop {
            let (path, clamped) =
                (earlier.iter().map(|node| node.position), window.map(|end| end.clamp(-PROVED, PROVED)));
            let score = search.score_after(path, &node.position, depth, clamped)?;
            margin *= 3;
            if is_proof(score) || window[0] < score && score < window[1] {
                let nodes = search.worker.nodes - first_node;
                *node = LineNode { depth, score, nodes: node.nodes + nodes, ..*node };
                self.nodes += nodes;
                self.spent += if is_last { nodes } else { 0 };
                return Ok(search.worker.best_move);
            } else if score <= window[0] {
                window[0] = score - margin;
            } else {
                window[1] = score + margin;
            }
        }
    }
}
