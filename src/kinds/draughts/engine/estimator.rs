//! Estimates a position as a playing program does, by iterative deepening of a principal variation search. It proves
//! nothing, and shares nothing with the provers but the endgame tables.

use std::cmp::Reverse;

use super::endgames::Endgames;
use super::evaluation::Evaluation;
use super::score::{PROVED, Score, TABLED_WIN_PLIES};
use super::shared_table::{Entry, Key, NODES_PER_ENTRY, ScoreBound, SharedTable};
use crate::kinds::draughts::rules::{Move, Position, Rules};
use crate::kinds::draughts::tables::Wdl;
use crate::runtime::{Budget, Stop};

/// The iterations up to this depth are finished however little time and however few nodes are allowed.
const MIN_DEPTH: i32 = 2;
const MAX_DEPTH: i32 = 60;
/// The longest search path. A position at this ply is evaluated and not searched.
const MAX_PLIES: usize = 120;
/// The score of a side whose opponent has no move. It falls by one for each ply before that.
const WON: Score = PROVED - 1;
/// No lead in material is as large as this score.
const LEAST_WIN: Score = WON - 1000;
/// From this place in the order of moves on, a quiet move is first searched one ply less deeply.
const FIRST_REDUCED_MOVE: usize = 3;

#[derive(Clone)]
pub(in crate::kinds::draughts) struct Estimate {
    /// By how many hundredths of a man the side to move is ahead at the end of `line`.
    pub lead: Score,
    /// How many plies the last whole iteration looked ahead, not counting forced moves and closing captures.
    pub depth: u16,
    /// The best play that was found. It has at least one move.
    pub line: Vec<Move>,
}

/// The search has used up its nodes or its budget.
struct Interrupted;

pub(super) struct Estimator<'a> {
    rules: &'static Rules,
    evaluation: Evaluation,
    table: SharedTable,
    pub endgames: Endgames<'a>,
    pub budget: Budget<'a>,
    pub nodes: u64,
    /// The node count at which the search is interrupted, or `None` while it must go on.
    last_node: Option<u64>,
    /// The history heuristic: how often a move has caused a cutoff, indexed by side and destination.
    history: [[u32; 64]; 2],
    /// A stack that holds the legal moves of every position on the current path, each with its index among them.
    moves: Vec<(usize, Move)>,
    generated: Vec<Move>,
    path: Vec<Position>,
}

impl<'a> Estimator<'a> {
    pub(super) fn new(
        rules: &'static Rules,
        endgames: Endgames<'a>,
        budget: Budget<'a>,
    ) -> Result<Self, Stop> {
        Ok(Self {
            rules,
            evaluation: Evaluation::new(rules),
            table: SharedTable::new(budget)?,
            endgames,
            budget,
            nodes: 0,
            last_node: None,
            history: [[0; 64]; 2],
            moves: Vec::new(),
            generated: Vec::new(),
            path: Vec::new(),
        })
    }

    /// Searches about `nodes` nodes for the best of the `candidates`, which are at least one of the legal moves.
    pub(super) fn estimate(&mut self, position: &Position, candidates: &[Move], nodes: u64) -> Estimate {
        let (mut order, last_node) = (candidates.to_vec(), self.nodes.saturating_add(nodes));
        let mut estimate = Estimate { lead: 0, depth: 0, line: Vec::new() };
        for depth in 1..=MAX_DEPTH {
            // Growing fails only if the search must stop, which the search itself then finds.
            _ = self.table.make_room(2 * self.nodes / NODES_PER_ENTRY, self.budget);
            self.last_node = (depth > MIN_DEPTH).then_some(last_node);
            let Ok(lead) = self.search_root(position, &mut order, depth) else { break };
            estimate = Estimate { lead, depth: depth as u16, line: self.line(position, order[0], depth) };
            if lead.abs() >= LEAST_WIN {
                break;
            }
        }
        estimate
    }

    /// Moves the best of `order` to its front, and returns its score.
    fn search_root(
        &mut self,
        position: &Position,
        order: &mut [Move],
        depth: i32,
    ) -> Result<Score, Interrupted> {
        self.moves.clear();
        self.path = vec![*position];
        let mut best = -PROVED;
        for turn in 0..order.len() {
            let score = self.search_move(&position.after(order[turn]), turn, depth - 1, [best, PROVED])?;
            if score > best {
                best = score;
                order[..=turn].rotate_right(1);
            }
        }
        Ok(best)
    }

    /// The score of the move to `next`, which has the place `turn` in the order of moves.
    fn search_move(
        &mut self,
        next: &Position,
        turn: usize,
        depth: i32,
        [alpha, beta]: [Score; 2],
    ) -> Result<Score, Interrupted> {
        if turn > 0 {
            let is_reduced = turn >= FIRST_REDUCED_MOVE && depth > 2 && self.rules.capturers(next) == 0;
            let score = -self.search(next, depth - i32::from(is_reduced), [-alpha - 1, -alpha])?;
            if score <= alpha || (score >= beta && !is_reduced) {
                return Ok(score);
            }
        }
        Ok(-self.search(next, depth, [-beta, -alpha])?)
    }

    /// At a `depth` of 0 or less the search goes on only while a capture is compulsory or, for one ply, threatened.
    fn search(&mut self, position: &Position, depth: i32, window: [Score; 2]) -> Result<Score, Interrupted> {
        self.tick()?;
        if let Some(score) = self.score_without_search(position, depth) {
            return Ok(score);
        }
        let ([alpha, beta], key) = (window, Key::new(position, false));
        let known = self.table.view().get(key);
        // A win's score depends on its distance from the root, so it is not taken from the table.
        if let Some(entry) = known.filter(|entry| entry.depth >= depth && entry.score.abs() < LEAST_WIN)
            && beta - alpha == 1
            && entry.decides(alpha, beta)
        {
            return Ok(entry.score);
        }
        let first = self.expand(position, known.map(|entry| entry.best_move));
        let count = self.moves.len() - first;
        let (mut score, mut best_move) = (-PROVED, 0);
        self.path.push(*position);
        for turn in 0..count {
            let (index, played) = self.moves[first + turn];
            let next_depth = depth - i32::from(count > 1);
            let found =
                self.search_move(&position.after(played), turn, next_depth, [alpha.max(score), beta])?;
            if found > score {
                (score, best_move) = (found, index);
            }
            if score >= beta {
                let history = self.history(position, played);
                *history = history.saturating_add(depth.max(0).pow(2) as u32);
                break;
            }
        }
        self.path.pop();
        self.moves.truncate(first);
        self.table
            .view()
            .put(key, Entry { score, bound: ScoreBound::of(score, alpha, beta), depth, best_move });
        Ok(score)
    }

    fn tick(&mut self) -> Result<(), Interrupted> {
        self.nodes += 1;
        let must_stop = self.nodes.is_multiple_of(256)
            && self.last_node.is_some_and(|last| self.nodes >= last || self.budget.check().is_err());
        if must_stop { Err(Interrupted) } else { Ok(()) }
    }

    /// The score of a position that is in a table, ends the game, repeats, or is quiet at the end of the search.
    fn score_without_search(&mut self, position: &Position, depth: i32) -> Option<Score> {
        let (rules, ply) = (self.rules, self.path.len() as Score);
        if !rules.can_move(position) {
            return Some(ply - WON);
        }
        let is_quiet =
            || rules.capturers(position) == 0 && (depth < 0 || rules.capturers(&position.passed()) == 0);
        match self.endgames.outcome(position) {
            Some(Wdl::Win) => Some(WON - ply - TABLED_WIN_PLIES),
            Some(Wdl::Loss) => Some(ply + TABLED_WIN_PLIES - WON),
            Some(Wdl::Draw) => Some(0),
            None if position.repeats(&self.path) => Some(0),
            None => (depth <= 0 && is_quiet() || self.path.len() >= MAX_PLIES)
                .then(|| self.evaluation.lead(position)),
        }
    }

    fn history(&mut self, position: &Position, played: Move) -> &mut u32 {
        &mut self.history[usize::from(position.white_to_move)][played.to.trailing_zeros() as usize]
    }

    /// Pushes the legal moves onto the stack, the most promising first, and returns the index of the first.
    fn expand(&mut self, position: &Position, best_move: Option<usize>) -> usize {
        let (first, history) = (self.moves.len(), &self.history[usize::from(position.white_to_move)]);
        self.rules.moves(position, &mut self.generated);
        self.moves.extend(self.generated.drain(..).enumerate());
        self.moves[first..].sort_by_key(|&(index, played)| {
            let history = history[played.to.trailing_zeros() as usize];
            Reverse((best_move == Some(index), played.victims.count_ones(), history))
        });
        first
    }

    /// Follows the best moves in the table after `first`, for `depth` plies and then to the end of any exchange.
    fn line(&mut self, start: &Position, first: Move, depth: i32) -> Vec<Move> {
        let (mut line, mut path, mut position) = (vec![first], vec![*start], start.after(first));
        while (line.len() < depth as usize || self.rules.capturers(&position) != 0)
            && !position.repeats(&path)
            && let Some(entry) = self.table.view().get(Key::new(&position, false))
            && let Some(&played) = self.rules.legal_moves(&position).get(entry.best_move)
        {
            line.push(played);
            path.push(position);
            position = position.after(played);
        }
        line
    }
}
