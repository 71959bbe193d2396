//! Chooses moves in a position of which the tables know only the outcome. A move that keeps a win may lead
//! nowhere, so the winner heads for a *conversion*: a capture or a man's move, which can never be undone. Each move
//! brings the best conversion in reach one move nearer, so play cannot repeat a position, and ends in the win.
//!
//! A near conversion that costs no material is found by a depth-limited AND/OR search, which the tables confine to
//! moves that keep the win. Failing that, the winner takes the shortest way to any conversion, by [`Conversions`].

use foldhash::HashMap;

use super::endgames::Endgames;
use super::evaluation::Evaluation;
use crate::kinds::draughts::rules::{Move, Position, Rules};
use crate::kinds::draughts::tables::Wdl;
use crate::kinds::draughts::tables::outcomes::Conversions;
use crate::runtime::{Budget, Meter, Stop};
use crate::text::sorting::SharedSort;

/// No conversion is sought that takes more of the winner's moves than this.
const MAX_MOVES: u8 = 30;
/// The loser compares its moves with this fraction of the nodes that the winner has for a move.
const LOSERS_DIVISOR: u64 = 4;

/// What the winner heads for, from the most to the least convincing. The end of the game counts as each of them.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
enum Conversion {
    /// Captures that do not lessen the winner's lead in pieces.
    Exchange,
    /// Such captures, or a man's move.
    Advance,
    /// Any conversion, even a sacrifice. It is not searched for, but worked out.
    Any,
}

/// How many nodes the search for each conversion may take.
const NODES: u64 = 4_000;
/// The winner's searches may take this many times as long if it is at least two pieces ahead.
const SPARE_PIECES_FACTOR: u64 = 25;

/// What is known of the moves that the winner, who is to move, needs for a conversion.
#[derive(Clone, Copy, Default)]
struct Bounds {
    /// A number of moves that is known to be too few.
    too_few: u8,
    /// The fewest moves that are known to be enough, and the index of the first among the legal moves.
    enough: Option<(u8, u8)>,
}

pub(super) struct ProgressSearch<'a> {
    rules: &'static Rules,
    evaluation: Evaluation,
    endgames: Endgames<'a>,
    pub meter: Meter<'a>,
    known: HashMap<(Position, Conversion), Bounds>,
    /// The distances in the tile in which they were last needed.
    conversions: Option<Conversions>,
}

/// A search for one conversion from `root`, in which the winner is to move.
#[derive(Clone, Copy)]
struct Question {
    root: Position,
    conversion: Conversion,
    /// The search gives up at this count of nodes.
    last_node: u64,
}

/// By how many pieces the side to move is ahead.
fn lead(position: &Position) -> i32 {
    position.own.count_ones() as i32 - position.enemy.count_ones() as i32
}

impl Question {
    /// Whether the conversion has begun. It is complete once no capture is pending.
    fn is_converted(&self, position: &Position) -> bool {
        match self.conversion {
            Conversion::Exchange => position.pieces() < self.root.pieces(),
            _ => !position.has_the_men_of(&self.root),
        }
    }

    /// Whether a complete conversion has cost no material.
    fn accepts(&self, position: &Position) -> bool {
        let sign = if position.white_to_move == self.root.white_to_move { 1 } else { -1 };
        sign * lead(position) >= lead(&self.root)
    }
}

impl<'a> ProgressSearch<'a> {
    pub(super) fn new(rules: &'static Rules, endgames: Endgames<'a>, budget: Budget<'a>) -> Self {
        let (evaluation, meter) = (Evaluation::new(rules), Meter::new(budget));
        Self { rules, evaluation, endgames, meter, known: HashMap::default(), conversions: None }
    }

    /// The winner's next move, unless there is no time or memory to find one that makes progress.
    pub(super) fn winning_move(&mut self, position: &Position) -> Option<Move> {
        // With pieces to spare, the nearest conversion is to give one away, so a better one is sought for longer.
        let nodes = if lead(position) > 1 { NODES * SPARE_PIECES_FACTOR } else { NODES };
        let (_, index) =
            self.plan(position, nodes).map(|(_, way)| way).or_else(|| self.shortest_way(position))?;
        Some(self.rules.legal_moves(position)[usize::from(index)])
    }

    /// The move that seems best among those that keep a draw.
    pub(super) fn drawing_move(&mut self, position: &Position) -> Option<Move> {
        let mut children = self.children(position, true).into_iter();
        let (index, _) = children.find(|(_, next)| self.endgames.outcome(next) == Some(Wdl::Draw))?;
        Some(self.rules.legal_moves(position)[usize::from(index)])
    }

    /// The loser's next move: the one that leaves the winner with the poorest and most distant conversion.
    pub(super) fn defence(&mut self, position: &Position) -> Option<Move> {
        self.rules.legal_moves(position).into_iter().max_by_key(|&played| {
            let next = position.after(played);
            let planned =
                self.plan(&next, NODES / LOSERS_DIVISOR).map(|(conversion, (moves, _))| (conversion, moves));
            planned.unwrap_or_else(|| {
                let way = next.has_the_men_of(position).then(|| self.shortest_way(&next)).flatten();
                (Conversion::Any, way.map_or(u8::MAX, |(moves, _)| moves))
            })
        })
    }

    /// The best conversion that is found within `nodes` nodes for each sort, with the fewest moves known to reach it
    /// and the index of the first. What earlier searches have found is never lost, so the plan never gets worse.
    fn plan(&mut self, root: &Position, nodes: u64) -> Option<(Conversion, (u8, u8))> {
        [Conversion::Exchange, Conversion::Advance].into_iter().find_map(|conversion| {
            let question = Question { root: *root, conversion, last_node: self.meter.nodes + nodes };
            (1..=MAX_MOVES).find(|&moves| self.converts(&question, root, moves) != Ok(false));
            Some((conversion, self.known.get(&(*root, conversion))?.enough?))
        })
    }

    /// The fewest moves in which the winner can force any conversion, and the index of the first.
    fn shortest_way(&mut self, position: &Position) -> Option<(u8, u8)> {
        let mut winning = self.children(position, true);
        winning.retain(|(_, next)| self.endgames.outcome(next) == Some(Wdl::Loss));
        let tablebase = self.endgames.tablebase();
        if self.conversions.as_ref().is_none_or(|conversions| !conversions.are_for(position, tablebase)) {
            // The old tile's memory is freed first.
            self.conversions = None;
            self.conversions = self.endgames.conversions(position);
        }
        let conversions = self.conversions.as_ref()?;
        let ways = winning.iter().map(|(index, next)| (conversions.distance(next, tablebase), *index));
        ways.min_by_key(|&(moves, _)| moves).map(|(moves, index)| (moves.min(u8::MAX.into()) as u8, index))
    }

    /// Whether the winner, who must have a win in `position`, can force the conversion within `moves` of its moves.
    fn converts(&mut self, question: &Question, position: &Position, moves: u8) -> Result<bool, Stop> {
        self.meter.tick()?;
        let (is_converted, captures) = (question.is_converted(position), self.rules.capturers(position) != 0);
        if !self.rules.can_move(position) {
            return Ok(true);
        } else if is_converted && !captures {
            return Ok(question.accepts(position));
        } else if position.white_to_move != question.root.white_to_move {
            for (_, next) in self.children(position, false) {
                if !self.converts(question, &next, moves)? {
                    return Ok(false);
                }
            }
            return Ok(true);
        }
        // Once the conversion has begun, its captures are played out however many moves are left.
        let key = Some((*position, question.conversion)).filter(|_| !is_converted);
        let mut bounds = key.and_then(|key| self.known.get(&key).copied()).unwrap_or_default();
        if bounds.enough.is_some_and(|(enough, _)| enough <= moves) {
            return Ok(true);
        } else if !is_converted && moves <= bounds.too_few {
            return Ok(false);
        } else if self.meter.nodes >= question.last_node {
            return Err(Stop::Depth);
        }
        let mut first = None;
        for (index, next) in self.children(position, true) {
            if self.endgames.outcome(&next) == Some(Wdl::Loss)
                && self.converts(question, &next, moves.saturating_sub(1))?
            {
                first = Some(index);
                break;
            }
        }
        if let Some(key) = key {
            // The search may have come back to this position, and learnt more about it.
            bounds = self.known.get(&key).copied().unwrap_or(bounds);
            match first {
                Some(index) => bounds.enough = bounds.enough.into_iter().chain([(moves, index)]).min(),
                None => bounds.too_few = moves,
            }
            if self.known.insert(key, bounds).is_none() {
                self.meter.spend_entry(size_of::<((Position, Conversion), Bounds)>())?;
            }
        }
        Ok(first.is_some())
    }

    /// The index of each legal move and the position after it, the most promising first for a mover that `presses` or not.
    fn children(&self, position: &Position, presses: bool) -> Vec<(u8, Position)> {
        let legal = self.rules.legal_moves(position);
        let mut order = Vec::from_iter(
            legal
                .iter()
                .map(|&played| self.evaluation.score(&position.after(played), !presses))
                .zip(0usize..),
        );
        order.sort_ascending();
        order.into_iter().map(|(_, index)| (index as u8, position.after(legal[index]))).collect()
    }
}
