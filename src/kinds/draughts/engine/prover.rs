//! The bounded search, which decides whether a side can force a win within a given number of its own moves. It is a
//! depth-limited AND/OR search with a transposition table: [`Prover::wins`] handles the OR nodes, where the attacker
//! is to move, and [`Prover::loses`] the AND nodes.
//!
//! Material and mobility only order the moves. No move is pruned by an estimate, so every result is a proof.

use std::ops::Range;

use super::endgames::Endgames;
use super::transposition::{TranspositionTable, WinBounds};
use crate::kinds::draughts::rules::{Move, Position, Rules, Target};
use crate::kinds::draughts::tables::{Distance, Wdl};
use crate::runtime::{Budget, Meter, Stop};

/// How many nodes the first round has. That round does not probe the endgame tables below the root, so that a short
/// combination is solved without opening them.
const FIRST_ROUND_NODES: u64 = 20_000;
/// The tables are probed only when at least this many moves remain. A shallower search is as quick as a probe.
const MIN_MOVES_TO_PROBE: u16 = 3;

/// Why the search returned without an answer.
pub(super) enum Halt {
    Stop(Stop),
    /// The round's nodes are used up. The caller may do other work, call [`Prover::resume`] and ask again. The
    /// results so far are kept in the transposition table.
    Pause,
}

impl From<Stop> for Halt {
    fn from(stop: Stop) -> Self {
        Halt::Stop(stop)
    }
}

pub(super) struct Prover<'a> {
    pub rules: &'static Rules,
    /// The lead in material by which the attacker also wins, if there is one.
    pub target: Option<Target>,
    table: TranspositionTable,
    pub endgames: Endgames<'a>,
    pub meter: Meter<'a>,
    /// The node counts at which the current round started and at which it will pause.
    round: Range<u64>,
    /// A scratch stack for generating moves.
    moves: Vec<Move>,
    /// A stack that holds the children of every position on the current search path.
    children: Vec<Child>,
}

#[derive(Clone, Copy)]
struct Child {
    position: Position,
    /// The key for move ordering: the child with the lowest is searched first.
    order: i32,
    /// The index, among the legal moves, of the move that leads here.
    move_index: u16,
}

#[inline]
fn sort_by_order(children: &mut [Child]) {
    children.sort_by_key(|child| child.order);
}

impl<'a> Prover<'a> {
    pub(super) fn new(
        rules: &'static Rules,
        target: Option<Target>,
        endgames: Endgames<'a>,
        budget: Budget<'a>,
    ) -> Result<Self, Stop> {
        Ok(Self {
            rules,
            target,
            table: TranspositionTable::new(budget)?,
            endgames,
            meter: Meter::new(budget),
            round: 0..FIRST_ROUND_NODES,
            moves: Vec::new(),
            children: Vec::new(),
        })
    }

    pub(super) fn table_bytes(&self) -> usize {
        self.table.bytes()
    }

    /// Starts a new round of `nodes` nodes after a pause, and returns how many nodes the previous round took.
    pub(super) fn resume(&mut self, nodes: u64) -> u64 {
        self.moves.clear();
        self.children.clear();
        self.meter.nodes
            - std::mem::replace(&mut self.round, self.meter.nodes..self.meter.nodes + nodes).start
    }

    /// Makes the current round end after `nodes` more nodes.
    pub(super) fn pause_after(&mut self, nodes: u64) {
        self.round.end = self.meter.nodes + nodes;
    }

    /// Probes the endgame tables, if that is worthwhile with `moves` moves left. The avoided position is always
    /// recognised as a draw, and so is a position that does not have the `wanted` outcome, which is as bad.
    #[inline(always)]
    fn distance(&mut self, position: &Position, wanted: Wdl, moves: u16) -> Option<Distance> {
        if moves >= MIN_MOVES_TO_PROBE && self.round.start > 0 {
            if self.endgames.rules_out(position, wanted) {
                Some(Distance::Draw)
            } else {
                self.endgames.distance(position)
            }
        } else {
            self.endgames.is_avoided(position).then_some(Distance::Draw)
        }
    }

    /// Whether the side to move can force a win in at most `moves` of its own moves.
    pub(super) fn wins(&mut self, position: &Position, moves: u16) -> Result<bool, Halt> {
        self.meter.tick()?;
        if let Some(distance) = self.distance(position, Wdl::Win, moves) {
            return Ok(distance.wins_within(moves));
        } else if moves <= 1 {
            return Ok(moves == 1 && self.wins_at_once(position));
        }
        let mut bounds = self.table.get(position);
        if bounds.at_least > moves || bounds.at_most <= moves {
            return Ok(bounds.at_most <= moves);
        } else if self.meter.nodes >= self.round.end {
            return Err(Halt::Pause);
        }
        let children =
            self.expand(position, (bounds.at_most != WinBounds::NEVER).then_some(bounds.best_move));
        let mut won = false;
        for index in children.clone() {
            let child = self.children[index];
            if self.loses(&child.position, moves - 1)? {
                (won, bounds.at_most, bounds.best_move) = (true, moves, child.move_index);
                break;
            }
        }
        self.children.truncate(children.start);
        if !won {
            bounds.at_least = if children.is_empty() { WinBounds::NEVER } else { moves + 1 };
        }
        self.table.put(position, bounds, self.meter.budget)?;
        Ok(won)
    }

    /// Whether the opponent of the side to move can force a win in at most `moves` of its own moves.
    pub(super) fn loses(&mut self, position: &Position, moves: u16) -> Result<bool, Halt> {
        self.meter.tick()?;
        if let Some(distance) = self.distance(position, Wdl::Loss, moves) {
            return Ok(distance.loses_within(moves));
        } else if self.target.is_some_and(|target| target.is_reached(self.rules, position)) {
            return Ok(true);
        } else if moves == 0 {
            return Ok(!self.rules.can_move(position));
        }
        if moves == 1 {
            let first = self.moves.len();
            self.rules.moves(position, &mut self.moves);
            let lost = (first..self.moves.len()).all(|index| {
                let next = position.after(self.moves[index]);
                self.wins_at_once(&next) && !self.endgames.is_avoided(&next)
            });
            self.moves.truncate(first);
            return Ok(lost);
        }
        let children = self.expand(position, None);
        // Enhanced transposition cutoff: if the table already shows that some defence survives `moves` moves, nothing
        // needs to be searched. Otherwise the defences that are known to survive longest are tried first.
        let mut lost = true;
        if children.len() > 1 && moves > 2 {
            self.children[children.clone()].iter().for_each(|child| self.table.prefetch(&child.position));
            for child in &mut self.children[children.clone()] {
                let bounds = self.table.get(&child.position);
                lost &= bounds.at_least <= moves;
                child.order -= 4 * i32::from(bounds.at_least.min(moves));
            }
            sort_by_order(&mut self.children[children.clone()]);
        }
        for index in children.clone() {
            let child = self.children[index].position;
            lost = lost && self.wins(&child, moves)?;
        }
        self.children.truncate(children.start);
        Ok(lost)
    }

    /// Whether some move reaches the target, or leaves the opponent without a legal move.
    fn wins_at_once(&mut self, position: &Position) -> bool {
        let (rules, target) = (self.rules, self.target);
        // A move that captures nothing blocks only one square, so it cannot win if the opponent has two to step to.
        if rules.step_targets(&position.passed()).count_ones() > 1
            && rules.capturers(position) == 0
            && target.is_none_or(|target| target.needs_a_capture(rules, position))
        {
            return false;
        }
        let first = self.moves.len();
        rules.moves(position, &mut self.moves);
        let won = self.moves[first..].iter().any(|&played| rules.is_lost(&position.after(played), target));
        self.moves.truncate(first);
        won
    }

    /// Pushes the position after each legal move onto `children`, most promising first, and returns their range in
    /// that stack. `hash_move`, the best move according to the transposition table, comes first of all.
    fn expand(&mut self, position: &Position, hash_move: Option<u16>) -> Range<usize> {
        let (rules, first_move, first) = (self.rules, self.moves.len(), self.children.len());
        rules.moves(position, &mut self.moves);
        for (move_index, &played) in (0..).zip(&self.moves[first_move..]) {
            let next = position.after(played);
            let order = if hash_move == Some(move_index) {
                i32::MIN
            } else {
                2 * mobility(rules, &next) - 4 * material_gain(position, played)
            };
            self.children.push(Child { position: next, order, move_index });
        }
        self.moves.truncate(first_move);
        sort_by_order(&mut self.children[first..]);
        first..self.children.len()
    }
}

/// How many squares the side to move can step to, or 0 if it must capture.
///
/// Both sides first try the moves that leave the opponent the least mobility. For the attacker such a move is the
/// likeliest to win, and for the defender a sacrifice is the cheapest way to hold out.
#[inline(always)]
fn mobility(rules: &Rules, position: &Position) -> i32 {
    if rules.capturers(position) != 0 { 0 } else { rules.step_targets(position).count_ones() as i32 }
}

/// The material that a move gains by capturing and crowning, where a man counts 1 and a king 2.
#[inline(always)]
fn material_gain(position: &Position, played: Move) -> i32 {
    let taken = match played.victims {
        0 => 0,
        victims => victims.count_ones() + (victims & position.kings).count_ones(),
    };
    taken as i32 + i32::from(played.crowns)
}
