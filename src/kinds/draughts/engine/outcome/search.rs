//! Principal variation search (alpha-beta with null windows), used as a prover.
//!
//! Heuristics decide how deeply each move is searched, but a search that is cut short returns only a heuristic score.
//! A proved score starts from an endgame table, the end of the game or an earlier proof. It reaches the parent only
//! if one move is proved to succeed, or all moves are proved to fail. The *attacker* succeeds by winning, and the
//! *defender* by drawing or winning.
//!
//! The heuristics play for one side, which is said to *press*: it seeks exchanges, must not repeat, and is searched
//! until it has a proof, while its opponent is content to seem safe. Either the attacker or the defender may press.

use std::ops::ControlFlow;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use super::busy::BusyPositions;
use super::selectivity::{
    MAX_FUTILITY_DEPTH, MoveFeatures, REPETITION_PENALTY, extends_reply, futility_margin, futility_reduction,
    reduction,
};
use crate::kinds::draughts::engine::endgames::Endgames;
use crate::kinds::draughts::engine::evaluation::Evaluation;
use crate::kinds::draughts::engine::score::{
    BEST, PROVED, Score, before, fails, is_proof, of_outcome, succeeds,
};
use crate::kinds::draughts::engine::shared_table::{Entry, Key, ScoreBound, TableView};
use crate::kinds::draughts::rules::{Move, Position, Rules};
use crate::runtime::Budget;

/// The longest search path. A position at this ply is evaluated and not searched.
pub(crate) const MAX_PLIES: usize = 200;
/// The least remaining depth at which every child is looked up in the transposition table before any is searched.
const MIN_TRANSPOSITION_CUTOFF_DEPTH: i32 = 2;
/// The least remaining depth at which a thread announces the children that it searches, and defers those that other
/// threads are searching.
const MIN_DEFERRAL_DEPTH: i32 = 8;

/// The search stopped early: it used up its nodes or its budget, or another thread finished the proof.
pub(super) struct Interrupted;

/// The search state that one thread keeps from round to round. A *round* is a stretch of search with an allowance of
/// nodes, after which the engine may build endgame tables.
pub(super) struct Worker<'a> {
    pub endgames: Endgames<'a>,
    pub nodes: u64,
    /// The history heuristic: how well each move has done at causing cutoffs, indexed by side, origin and
    /// destination.
    history: Box<[[[i32; 64]; 64]; 2]>,
    /// A stack that holds the legal moves of every position on the current path.
    moves: Vec<Move>,
    /// A stack parallel to `moves`, which lists each position's moves in search order. An item is a sort key and the
    /// move's index among the legal moves.
    order: Vec<(i32, usize)>,
    /// The positions that lead to the current node, for detecting repetitions.
    path: Vec<Position>,
    /// How many positions of `path` come before the root of the search.
    root_ply: usize,
    /// The index of the root's best move among its legal moves. It is valid after a search whose score lies inside
    /// its window.
    pub best_move: usize,
}

/// What the threads of a round share.
#[derive(Clone, Copy)]
pub(super) struct Round<'r> {
    pub rules: &'static Rules,
    pub evaluation: &'r Evaluation,
    pub table: TableView<'r>,
    pub busy: &'r BusyPositions,
    pub budget: Budget<'r>,
    pub white_attacks: bool,
    pub white_presses: bool,
    /// The positions of the puzzle's `expect solution`, starting with the one that is being proved, or none. The moves
    /// between them are tried first, and use up no depth.
    pub line: &'r [Position],
    /// Set when a thread has finished the proof, so that the others stop.
    pub is_over: &'r AtomicBool,
}

/// One thread's search during one round.
pub(super) struct Search<'r, 'a> {
    pub round: Round<'r>,
    pub worker: &'r mut Worker<'a>,
    /// The search is interrupted once the worker's node count reaches this number.
    pub last_node: u64,
}

impl<'a> Worker<'a> {
    /// The memory that is reserved for each worker.
    pub(crate) const BYTES: usize = 128 << 10;

    pub(super) fn new(endgames: Endgames<'a>) -> Self {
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

    /// Updates the history heuristic after a cutoff: rewards the move at index `turn` of the search order, and
    /// penalises the moves tried before it. The position's moves start at index `first` of the stack.
    #[inline(always)]
    fn update_history(&mut self, position: &Position, first: usize, turn: usize, depth: i32) {
        let bonus = (depth * depth).min(400);
        for earlier in 0..=turn {
            let history = self.history(position, self.moves[first + self.order[first + earlier].1]);
            *history += if earlier == turn { bonus } else { -bonus } * 16 - *history * bonus / 1024;
        }
    }
}

impl Search<'_, '_> {
    /// Whether the attacker is to move.
    #[inline(always)]
    pub(crate) fn attacks(&self, position: &Position) -> bool {
        position.white_to_move == self.round.white_attacks
    }

    /// Whether the side that presses is to move.
    #[inline(always)]
    pub(super) fn presses(&self, position: &Position) -> bool {
        position.white_to_move == self.round.white_presses
    }

    /// The key under which a `score` of `position` is stored. A proof holds whoever presses, but an estimate does not.
    #[inline(always)]
    fn key_for(&self, position: &Position, score: Score) -> Key {
        let is_usual = is_proof(score) || self.round.white_presses == self.round.white_attacks;
        if is_usual { self.key(position) } else { self.key(position).alternate() }
    }

    /// What the transposition table knows of `position`.
    #[inline(always)]
    fn known(&self, position: &Position) -> Option<Entry> {
        let usual = self.round.table.get(self.key(position));
        if self.round.white_presses == self.round.white_attacks {
            return usual;
        }
        usual
            .filter(|entry| is_proof(entry.score))
            .or_else(|| self.round.table.get(self.key(position).alternate()))
    }

    #[inline(always)]
    pub(super) fn key(&self, position: &Position) -> Key {
        Key::new(position, self.attacks(position))
    }

    /// Counts one node, and at every 256th checks whether the search must stop.
    #[inline(always)]
    pub(super) fn tick(&mut self) -> Result<(), Interrupted> {
        self.worker.nodes += 1;
        let must_stop = self.worker.nodes.is_multiple_of(256)
            && (self.worker.nodes >= self.last_node
                || self.round.is_over.load(Relaxed)
                || self.round.budget.check().is_err());
        if must_stop { Err(Interrupted) } else { Ok(()) }
    }

    /// Searches `position` to `depth` plies, with `window` as alpha and beta.
    pub(super) fn score(
        &mut self,
        position: &Position,
        depth: i32,
        window: [Score; 2],
    ) -> Result<Score, Interrupted> {
        self.score_after([], position, depth, window)
    }

    /// Searches as [`Self::score`] does, but treats a return to one of the `earlier` positions as a repetition.
    pub(crate) fn score_after(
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

    /// Stores a proved `score` in the transposition table. The greater `depth` is, the less readily it is replaced.
    pub(super) fn record(&self, position: &Position, score: Score, depth: i32) {
        self.round.table.put(self.key(position), Entry::proof(score, depth));
    }

    /// The recursive, fail-soft search. At a `depth` of 0 or less it is a quiescence search, which goes on only while
    /// a capture is compulsory.
    fn search(
        &mut self,
        position: &Position,
        depth: i32,
        alpha: Score,
        beta: Score,
    ) -> Result<Score, Interrupted> {
        self.tick()?;
        let (rules, presses) = (self.round.rules, self.presses(position));
        let captures = rules.capturers(position) != 0;
        if !captures && rules.step_targets(position) == 0 {
            return Ok(-BEST);
        } else if let Some(outcome) = self.worker.endgames.outcome(position) {
            return Ok(of_outcome(outcome, self.attacks(position)));
        }
        if depth <= 0 && !captures || self.worker.path.len() >= MAX_PLIES {
            return Ok(self.round.evaluation.score(position, presses));
        }
        let known = if depth > 0 { self.known(position) } else { None };
        if let Some(Entry { score, .. }) = known.filter(|entry| is_proof(entry.score)) {
            return Ok(score);
        } else if position.repeats(&self.worker.path) {
            // A repetition depends on the path, so it gets only a heuristic score, and never proves a draw.
            let sign = if presses { 1 } else { -1 };
            let pressing_score = sign * self.round.evaluation.score(position, presses);
            return Ok(sign * (pressing_score.min(0) - REPETITION_PENALTY));
        } else if let Some(entry) =
            known.filter(|entry| entry.depth >= depth && self.worker.path.len() > self.worker.root_ply)
            && entry.decides(alpha, beta)
        {
            return Ok(entry.score);
        }
        let mut depth = depth;
        // Reverse futility pruning, only for a side that is pressed and seems to be safe.
        if beta - alpha == 1 && !presses && !captures && rules.capturers(&position.passed()) == 0 {
            let static_score = self.round.evaluation.score(position, presses);
            let surplus = static_score - futility_margin(depth) - beta;
            if surplus >= 0 {
                if depth <= MAX_FUTILITY_DEPTH {
                    return Ok(static_score);
                }
                depth = (depth - futility_reduction(surplus)).max(1);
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
            let bound = ScoreBound::of(score, alpha, beta);
            let best_move =
                known.filter(|_| bound == ScoreBound::Upper).map_or(best_move, |entry| entry.best_move);
            self.round.table.put(self.key_for(position, score), Entry { score, bound, depth, best_move });
        }
        Ok(score)
    }

    /// Pushes the legal moves onto the worker's stacks. The transposition table's `best_move` is ordered first, and
    /// the rest by the history heuristic.
    #[inline(always)]
    fn expand(&mut self, position: &Position, best_move: Option<usize>) {
        let (first, worker) = (self.worker.moves.len(), &mut *self.worker);
        self.round.rules.moves(position, &mut worker.moves);
        for move_index in 0..worker.moves.len() - first {
            let played = worker.moves[first + move_index];
            let rank =
                if best_move == Some(move_index) { i32::MIN } else { -*worker.history(position, played) };
            worker.order.push((rank, move_index));
        }
        worker.order[first..].sort_unstable_by_key(|&(rank, _)| rank);
    }

    /// Enhanced transposition cutoff: looks up every child in the transposition table. Returns `Break` with the score
    /// and index of a move that is already known to cause a cutoff, or else `Continue` with the number of moves that
    /// are not proved to fail.
    #[inline(always)]
    fn transposition_cutoff(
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
        for (move_index, &played) in self.worker.moves[first..].iter().enumerate() {
            let Some(entry) = self.known(&position.after(played)) else {
                choices += 1;
                continue;
            };
            let score = before(entry.score);
            let is_deep_enough =
                entry.depth >= depth - 1 && self.worker.path.len() > self.worker.root_ply + 1;
            if succeeds(score) || score >= beta && entry.bound != ScoreBound::Lower && is_deep_enough {
                return ControlFlow::Break((score, move_index));
            }
            choices += usize::from(!fails(score));
        }
        ControlFlow::Continue(choices)
    }

    /// Whether another thread is searching the position after the move at index `turn` of the search order.
    #[inline(always)]
    fn is_busy(&self, position: &Position, first: usize, turn: usize) -> bool {
        let played = self.worker.moves[first + self.worker.order[first + turn].1];
        self.round.busy.contains(self.key(&position.after(played)))
    }

    /// Searches the moves that start at index `first` of the worker's stacks. Returns the best score, and the index
    /// of its move among the legal moves.
    #[inline(always)]
    fn search_moves(
        &mut self,
        position: &Position,
        first: usize,
        depth: i32,
        mut alpha: Score,
        beta: Score,
    ) -> Result<(Score, usize), Interrupted> {
        let (count, presses) = (self.worker.moves.len() - first, self.presses(position));
        let ply = self.worker.path.len();
        let mut choices = count;
        if depth >= MIN_TRANSPOSITION_CUTOFF_DEPTH && count > 1 {
            match self.transposition_cutoff(position, first, depth, beta) {
                ControlFlow::Break(best) => return Ok(best),
                ControlFlow::Continue(open) => choices = open,
            }
        }
        let is_extended = count == 1 || !presses && extends_reply(choices, ply);
        let authors_next = self.round.line.get(ply).filter(|_| self.round.line[ply - 1] == *position);
        if let Some(turn) = authors_next.and_then(|next| {
            self.worker.order[first..]
                .iter()
                .position(|&(_, move_index)| position.after(self.worker.moves[first + move_index]) == *next)
        }) {
            self.worker.order[first..=first + turn].rotate_right(1);
        }
        // `open` counts the searched moves that are not proved to fail. Until there is one, each move gets the full
        // window and depth. Later moves get a null window and a reduced depth, and are searched again if they beat
        // alpha.
        let (mut best, mut best_move, mut open) = (-BEST - 1, 0, 0);
        let (may_defer, mut first_deferred) = (depth >= MIN_DEFERRAL_DEPTH, count);
        for turn in 0..count {
            while may_defer && open > 0 && turn + 1 < first_deferred && self.is_busy(position, first, turn) {
                self.worker.order[first + turn..].rotate_left(1);
                first_deferred -= 1;
            }
            let move_index = self.worker.order[first + turn].1;
            let played = self.worker.moves[first + move_index];
            let next = position.after(played);
            let full_depth = if is_extended || authors_next == Some(&next) { depth } else { depth - 1 };
            if may_defer {
                self.round.busy.enter(self.key(&next));
            }
            let mut score;
            if open == 0 {
                score = before(self.search(&next, full_depth, -beta, -alpha)?);
            } else {
                let features = MoveFeatures {
                    presses,
                    captures: played.victims != 0,
                    forces: self.round.rules.capturers(&next) != 0,
                    moves_a_man: played.from & position.kings == 0,
                    earlier_moves: open,
                };
                let reduction = reduction(features, depth);
                let reduced_depth = (full_depth - reduction).max(full_depth.min(1));
                score = before(self.search(&next, reduced_depth, -alpha - 1, -alpha)?);
                if score > alpha && !succeeds(score) && (reduction > 0 || score < beta) {
                    score = before(self.search(&next, full_depth, -beta, -alpha)?);
                }
            }
            if may_defer {
                self.round.busy.leave(self.key(&next));
            }
            open += i32::from(!fails(score));
            if score > best {
                (best, best_move, alpha) = (score, move_index, alpha.max(score));
            }
            if best >= beta || succeeds(best) {
                if depth > 0 {
                    self.worker.update_history(position, first, turn, depth);
                }
                break;
            }
        }
        debug_assert!(alpha >= -PROVED);
        Ok((best, best_move))
    }
}
