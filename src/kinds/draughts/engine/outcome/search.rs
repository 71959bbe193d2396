//! Principal variation search, as a prover. Guesses decide how deep each move is searched, but no move is dropped, so a
//! score that is a proof can only have come up from the tables or the end of a game.

use std::ops::ControlFlow;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use super::crowd::Crowd;
use super::evaluation::Evaluation;
use super::score::{BEST, PROVED, Score, before, fails, is_proof, of_distance, succeeds};
use super::selectivity::{Candidate, FUTILE_DEPTH, REPETITION, extends_defence, futility_margin, reduction};
use super::table::{Bound, Entry, Key, Shared};
use crate::kinds::draughts::engine::endgames::Endgames;
use crate::kinds::draughts::rules::{Move, Position, Rules};
use crate::kinds::draughts::tables::Distance;
use crate::runtime::Budget;

pub const MAX_PLIES: usize = 200;
/// From this depth on, the transposition table is asked about every move before any is searched.
const LOOK_AHEAD_DEPTH: i32 = 2;
/// From this depth on, a thread keeps out of the others' way.
const SHARED_DEPTH: i32 = 8;

/// The search was ended: by its quota, by the limits, or by another thread's proof.
pub struct Interrupted;

/// What one thread keeps from round to round.
pub struct Worker<'a> {
    pub endgames: Endgames<'a>,
    pub nodes: u64,
    /// How well each move has done, by its side and its two squares.
    history: Box<[[[i32; 64]; 64]; 2]>,
    /// The moves of every position on the current line, each with its rank and its place among the legal ones.
    moves: Vec<Move>,
    order: Vec<(i32, usize)>,
    path: Vec<Position>,
    /// How much of the path came before the search's root.
    root_ply: usize,
    /// The place of the root's best move, after a search that ends within its window.
    pub best_move: usize,
}

/// What the threads of a round share.
#[derive(Clone, Copy)]
pub struct Round<'r> {
    pub rules: &'static Rules,
    pub evaluation: &'r Evaluation,
    pub table: Shared<'r>,
    pub crowd: &'r Crowd,
    pub budget: Budget<'r>,
    pub white_attacks: bool,
    /// The author's line, from the root on.
    pub line: &'r [Position],
    pub is_over: &'r AtomicBool,
}

pub struct Search<'r, 'a> {
    pub round: Round<'r>,
    pub worker: &'r mut Worker<'a>,
    /// It stops when the worker has searched so many nodes.
    pub last_node: u64,
}

impl<'a> Worker<'a> {
    pub const BYTES: usize = 128 << 10;

    pub fn new(endgames: Endgames<'a>) -> Self {
        let history = Box::new([[[0; 64]; 64]; 2]);
        Self {
            endgames,
            nodes: 0,
            history,
            moves: Vec::new(),
            order: Vec::new(),
            path: Vec::new(),
            root_ply: 0,
            best_move: 0,
        }
    }

    #[inline(always)]
    fn history(&mut self, position: &Position, played: Move) -> &mut i32 {
        let (from, to) = (played.from.trailing_zeros() as usize, played.to.trailing_zeros() as usize);
        &mut self.history[usize::from(position.white_to_move)][from % 64][to % 64]
    }

    /// Raises the history of the move that was tried in this `turn`, and lowers that of those before it.
    #[inline(always)]
    fn reward(&mut self, position: &Position, first: usize, turn: usize, depth: i32) {
        let bonus = (depth * depth).min(400);
        for earlier in 0..=turn {
            let history = self.history(position, self.moves[first + self.order[first + earlier].1]);
            *history += if earlier == turn { bonus } else { -bonus } * 16 - *history * bonus / 1024;
        }
    }
}

impl Search<'_, '_> {
    #[inline(always)]
    pub fn attacks(&self, position: &Position) -> bool {
        position.white_to_move == self.round.white_attacks
    }

    #[inline(always)]
    pub fn key(&self, position: &Position) -> Key {
        Key::new(position, self.attacks(position))
    }

    #[inline(always)]
    pub fn tick(&mut self) -> Result<(), Interrupted> {
        self.worker.nodes += 1;
        let must_stop = self.worker.nodes.is_multiple_of(256)
            && (self.worker.nodes >= self.last_node
                || self.round.is_over.load(Relaxed)
                || self.round.budget.check().is_err());
        if must_stop { Err(Interrupted) } else { Ok(()) }
    }

    pub fn score(
        &mut self,
        position: &Position,
        depth: i32,
        window: [Score; 2],
    ) -> Result<Score, Interrupted> {
        self.score_after([], position, depth, window)
    }

    /// The same, where to come back to one of the `earlier` positions is a repetition.
    pub fn score_after(
        &mut self,
        earlier: impl IntoIterator<Item = Position>,
        position: &Position,
        depth: i32,
        [alpha, beta]: [Score; 2],
    ) -> Result<Score, Interrupted> {
        let Worker { moves, order, path, root_ply, .. } = self.worker;
        moves.clear();
        order.clear();
        path.clear();
        path.extend(earlier);
        *root_ply = path.len();
        self.search(position, depth, alpha, beta)
    }

    /// Stores a proof.
    pub fn record(&self, position: &Position, score: Score, depth: i32) {
        self.round.table.put(self.key(position), Entry::proof(score, depth));
    }

    fn search(
        &mut self,
        position: &Position,
        depth: i32,
        alpha: Score,
        beta: Score,
    ) -> Result<Score, Interrupted> {
        self.tick()?;
        let (rules, attacks) = (self.round.rules, self.attacks(position));
        let captures = rules.capturers(position) != 0;
        let endgames = &mut self.worker.endgames;
        if let Some(distance) =
            if depth > 0 { endgames.distance(position) } else { endgames.distance_if_cheap(position) }
        {
            return Ok(of_distance(distance, attacks));
        } else if !captures && rules.step_targets(position) == 0 {
            return Ok(of_distance(Distance::Loss(0), attacks));
        }
        let is_quiet = !captures && (depth < -1 || rules.capturers(&position.passed()) == 0);
        if depth <= 0 && is_quiet || self.worker.path.len() >= MAX_PLIES {
            return Ok(self.round.evaluation.score(position, attacks));
        }
        let known = if depth > 0 { self.round.table.get(self.key(position)) } else { None };
        if let Some(Entry { score, .. }) = known.filter(|entry| is_proof(entry.score)) {
            return Ok(score);
        } else if self.repeats(position) {
            let sign = if attacks { 1 } else { -1 };
            return Ok(sign * ((sign * self.round.evaluation.score(position, attacks)).min(0) - REPETITION));
        } else if let Some(Entry { score, bound, .. }) =
            known.filter(|entry| entry.depth >= depth && self.worker.path.len() > self.worker.root_ply)
            && (bound != Bound::AtMost && score >= beta
                || bound != Bound::AtLeast && score <= alpha
                || bound == Bound::Exact)
        {
            return Ok(score);
        }
        let mut depth = depth;
        if beta - alpha == 1 && depth > 0 && is_quiet && !attacks {
            let guess = self.round.evaluation.score(position, attacks);
            if guess - futility_margin(depth) >= beta {
                if depth <= FUTILE_DEPTH {
                    return Ok(guess);
                }
                depth -= 1;
            }
        }
        let first = self.worker.moves.len();
        self.expand(position, known.map(|entry| entry.best_move));
        self.worker.path.push(*position);
        let (score, best_move) = self.search_moves(position, first, depth, alpha, beta)?;
        self.worker.path.pop();
        self.worker.best_move = best_move;
        self.worker.moves.truncate(first);
        self.worker.order.truncate(first);
        if depth > 0 || is_proof(score) {
            let bound = if score >= beta {
                Bound::AtLeast
            } else if score <= alpha {
                Bound::AtMost
            } else {
                Bound::Exact
            };
            let best_move =
                known.filter(|_| bound == Bound::AtMost).map_or(best_move, |entry| entry.best_move);
            self.round.table.put(self.key(position), Entry { score, bound, depth, best_move });
        }
        Ok(score)
    }

    /// A repetition is only a guess at a draw, since it depends on the path.
    #[inline(always)]
    fn repeats(&self, position: &Position) -> bool {
        let men = |position: &Position| (position.own | position.enemy) & !position.kings;
        let earlier = self.worker.path.iter().rev().skip(1).step_by(2);
        earlier.take_while(|earlier| men(earlier) == men(position)).any(|earlier| earlier == position)
    }

    /// Lists the moves, likeliest first.
    #[inline(always)]
    fn expand(&mut self, position: &Position, best_move: Option<usize>) {
        let (first, worker) = (self.worker.moves.len(), &mut *self.worker);
        self.round.rules.moves(position, &mut worker.moves);
        for place in 0..worker.moves.len() - first {
            let played = worker.moves[first + place];
            let rank = if best_move == Some(place) { i32::MIN } else { -*worker.history(position, played) };
            worker.order.push((rank, place));
        }
        worker.order[first..].sort_unstable_by_key(|&(rank, _)| rank);
    }

    /// Enhanced transposition cutoff: breaks with the score and place of a move that the table knows to be good enough.
    /// Otherwise it counts the moves that are not proved to fail.
    #[inline(always)]
    fn look_ahead(
        &self,
        position: &Position,
        first: usize,
        depth: i32,
        beta: Score,
    ) -> ControlFlow<(Score, usize), usize> {
        for &played in &self.worker.moves[first..] {
            self.round.table.prefetch(self.key(&position.after(played)));
        }
        let mut choices = 0;
        for (place, &played) in self.worker.moves[first..].iter().enumerate() {
            let Some(entry) = self.round.table.get(self.key(&position.after(played))) else {
                choices += 1;
                continue;
            };
            let score = before(entry.score);
            let is_deep_enough =
                entry.depth >= depth - 1 && self.worker.path.len() > self.worker.root_ply + 1;
            if succeeds(score) || score >= beta && entry.bound != Bound::AtLeast && is_deep_enough {
                return ControlFlow::Break((score, place));
            }
            choices += usize::from(!fails(score));
        }
        ControlFlow::Continue(choices)
    }

    /// Whether another thread is searching the move of this `turn`.
    #[inline(always)]
    fn is_crowded(&self, position: &Position, first: usize, turn: usize) -> bool {
        let played = self.worker.moves[first + self.worker.order[first + turn].1];
        self.round.crowd.is_at(self.key(&position.after(played)))
    }

    /// The best score, and the place of its move.
    #[inline(always)]
    fn search_moves(
        &mut self,
        position: &Position,
        first: usize,
        depth: i32,
        mut alpha: Score,
        beta: Score,
    ) -> Result<(Score, usize), Interrupted> {
        let (count, attacks) = (self.worker.moves.len() - first, self.attacks(position));
        let ply = self.worker.path.len();
        let mut choices = count;
        if depth >= LOOK_AHEAD_DEPTH && count > 1 {
            match self.look_ahead(position, first, depth, beta) {
                ControlFlow::Break(best) => return Ok(best),
                ControlFlow::Continue(open) => choices = open,
            }
        }
        let is_extended = count == 1 || !attacks && extends_defence(choices, ply);
        let authors = self.round.line.get(ply).filter(|_| self.round.line[ply - 1] == *position);
        if let Some(turn) = authors.and_then(|next| {
            self.worker.order[first..]
                .iter()
                .position(|&(_, place)| position.after(self.worker.moves[first + place]) == *next)
        }) {
            self.worker.order[first..=first + turn].rotate_right(1);
        }
        let (mut best, mut best_move, mut open) = (-BEST - 1, 0, 0);
        let (is_shared, mut first_deferred) = (depth >= SHARED_DEPTH, count);
        for turn in 0..count {
            while is_shared && open > 0 && turn + 1 < first_deferred && self.is_crowded(position, first, turn)
            {
                self.worker.order[first + turn..].rotate_left(1);
                first_deferred -= 1;
            }
            let place = self.worker.order[first + turn].1;
            let played = self.worker.moves[first + place];
            let next = position.after(played);
            let full = if is_extended || authors == Some(&next) { depth } else { depth - 1 };
            if is_shared {
                self.round.crowd.enter(self.key(&next));
            }
            let mut score;
            if open == 0 {
                score = before(self.search(&next, full, -beta, -alpha)?);
            } else {
                let candidate = Candidate {
                    is_attack: attacks,
                    captures: played.victims != 0,
                    forces: self.round.rules.capturers(&next) != 0,
                    moves_a_man: played.from & position.kings == 0,
                    rivals: open,
                };
                let reduction = reduction(candidate, depth);
                score =
                    before(self.search(&next, (full - reduction).max(full.min(1)), -alpha - 1, -alpha)?);
                if score > alpha && !succeeds(score) && (reduction > 0 || score < beta) {
                    score = before(self.search(&next, full, -beta, -alpha)?);
                }
            }
            if is_shared {
                self.round.crowd.leave(self.key(&next));
            }
            open += i32::from(!fails(score));
            if score > best {
                (best, best_move, alpha) = (score, place, alpha.max(score));
            }
            if best >= beta || succeeds(best) {
                if depth > 0 {
                    self.worker.reward(position, first, turn, depth);
                }
                break;
            }
        }
        debug_assert!(alpha >= -PROVED);
        Ok((best, best_move))
    }
}
