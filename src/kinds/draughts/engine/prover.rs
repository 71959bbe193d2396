//! Decides exactly whether the side to move wins within so many of its moves: a depth-limited AND/OR search with
//! a transposition table.
//!
//! Material only orders the moves. Nothing is ever cut off by an estimate, so every result is a proof.

use std::ops::Range;

use super::endgames::Endgames;
use super::transposition::{Bounds, TranspositionTable};
use crate::kinds::draughts::rules::{Move, Position, Rules};
use crate::kinds::draughts::tables::Distance;
use crate::runtime::{Budget, Meter, Stop};

/// Until its first pause, after so many nodes, it looks up only the positions that it is asked about. So a short
/// combination opens no table.
const FIRST_PAUSE: u64 = 20_000;
/// Fewer moves are searched as quickly as they are looked up.
const FEWEST_MOVES_LOOKED_UP: u16 = 3;

/// Why a question is not answered.
pub enum Halt {
    Stop(Stop),
    /// The caller may do something else, and then ask again. What was found meanwhile is in the transposition table.
    Pause,
}

impl From<Stop> for Halt {
    fn from(stop: Stop) -> Self {
        Halt::Stop(stop)
    }
}

pub struct Prover<'a> {
    rules: &'static Rules,
    table: TranspositionTable,
    pub endgames: Endgames<'a>,
    pub meter: Meter<'a>,
    /// The nodes between the last pause and the next.
    round: Range<u64>,
    /// The moves of every position on the current line, and beside them the positions that they lead to.
    moves: Vec<Move>,
    children: Vec<Child>,
}

#[derive(Clone, Copy)]
struct Child {
    position: Position,
    /// Lower is tried first.
    order: i32,
    /// Its move's place among the legal ones.
    move_index: u16,
}

impl<'a> Prover<'a> {
    pub fn new(rules: &'static Rules, endgames: Endgames<'a>, budget: Budget<'a>) -> Result<Self, Stop> {
        Ok(Self {
            rules,
            table: TranspositionTable::new(budget)?,
            endgames,
            meter: Meter::new(budget),
            round: 0..FIRST_PAUSE,
            moves: Vec::new(),
            children: Vec::new(),
        })
    }

    pub fn table_bytes(&self) -> usize {
        self.table.bytes()
    }

    /// Goes on for so many `nodes` after a pause, and tells how many there were before it.
    pub fn resume(&mut self, nodes: u64) -> u64 {
        self.moves.clear();
        self.children.clear();
        self.meter.nodes
            - std::mem::replace(&mut self.round, self.meter.nodes..self.meter.nodes + nodes).start
    }

    #[inline(always)]
    fn distance(&mut self, position: &Position, moves: u16) -> Option<Distance> {
        if moves >= FEWEST_MOVES_LOOKED_UP && self.round.start > 0 {
            self.endgames.distance(position)
        } else {
            self.endgames.is_avoided(position).then_some(Distance::Draw)
        }
    }

    /// Whether the side to move wins with at most `moves` moves.
    pub fn wins(&mut self, position: &Position, moves: u16) -> Result<bool, Halt> {
        self.meter.tick()?;
        if let Some(distance) = self.distance(position, moves) {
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
        let children = self.expand(position, (bounds.at_most != Bounds::NEVER).then_some(bounds.best_move));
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
            bounds.at_least = if children.is_empty() { Bounds::NEVER } else { moves + 1 };
        }
        self.table.put(position, bounds, self.meter.budget)?;
        Ok(won)
    }

    /// Whether the side to move is left without a move after at most `moves` more of the other's.
    pub fn loses(&mut self, position: &Position, moves: u16) -> Result<bool, Halt> {
        self.meter.tick()?;
        if let Some(distance) = self.distance(position, moves) {
            return Ok(distance.loses_within(moves));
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
        // Enhanced transposition cutoff: a defence that the table knows to hold ends the search at once. Of the
        // others, those known to hold longest are tried first.
        let mut lost = true;
        if children.len() > 1 && moves > 2 {
            self.children[children.clone()].iter().for_each(|child| self.table.prefetch(&child.position));
            for child in &mut self.children[children.clone()] {
                let bounds = self.table.get(&child.position);
                lost &= bounds.at_least <= moves;
                child.order -= 4 * i32::from(bounds.at_least.min(moves));
            }
            self.children[children.clone()].sort_by_key(|child| child.order);
        }
        for index in children.clone() {
            let child = self.children[index].position;
            lost = lost && self.wins(&child, moves)?;
        }
        self.children.truncate(children.start);
        Ok(lost)
    }

    fn wins_at_once(&mut self, position: &Position) -> bool {
        let rules = self.rules;
        // A move that captures nothing can block only one square.
        if rules.step_targets(&position.passed()).count_ones() > 1 && rules.capturers(position) == 0 {
            return false;
        }
        let first = self.moves.len();
        rules.moves(position, &mut self.moves);
        let won = self.moves[first..].iter().any(|&played| !rules.can_move(&position.after(played)));
        self.moves.truncate(first);
        won
    }

    /// Adds the positions after each move to `children`, likeliest first, and gives their places there.
    fn expand(&mut self, position: &Position, hash_move: Option<u16>) -> Range<usize> {
        let (rules, first_move, first) = (self.rules, self.moves.len(), self.children.len());
        rules.moves(position, &mut self.moves);
        for (move_index, &played) in (0..).zip(&self.moves[first_move..]) {
            let next = position.after(played);
            let order = if hash_move == Some(move_index) {
                i32::MIN
            } else {
                2 * mobility(rules, &next) - 4 * gain(position, played)
            };
            self.children.push(Child { position: next, order, move_index });
        }
        self.moves.truncate(first_move);
        self.children[first..].sort_by_key(|child| child.order);
        first..self.children.len()
    }
}

/// Both sides try first what leaves the other least choice: for the attacker such a move is the likeliest to win, and
/// for the defender a sacrifice is the cheapest way to last.
#[inline(always)]
fn mobility(rules: &Rules, position: &Position) -> i32 {
    if rules.capturers(position) != 0 { 0 } else { rules.step_targets(position).count_ones() as i32 }
}

/// In men, of which a king is worth two.
#[inline(always)]
fn gain(position: &Position, played: Move) -> i32 {
    let taken = match played.victims {
        0 => 0,
        victims => victims.count_ones() + (victims & position.kings).count_ones(),
    };
    taken as i32 + i32::from(played.crowns)
}
