//! The engine: answers questions about positions from the endgame tables and two provers, and builds tables when
//! search has paid for them. No table changes an answer.

mod demand;
mod endgames;
mod outcome;
mod prover;
#[cfg(test)]
mod tests;
mod transposition;

use std::sync::Arc;

use demand::Demand;
use endgames::Endgames;
use outcome::{Attempt, OutcomeProver};
use prover::{Halt, Prover};

use super::rules::{Game, Move, Position};
pub use super::tables::Distance;
use super::tables::{Avoidance, Slice, Tablebase};
use crate::model::{MissingTables, Side};
use crate::runtime::{Budget, Stop};

/// Searches pause for a look at the tables after so many nodes, or a quarter of those so far.
const SHORTEST_ROUND: u64 = 10_000;
/// More threads are not worth starting for a shorter round.
const SHARED_ROUND: u64 = 50_000;
/// A search for the quickest win spends nothing on the outcome before so many nodes.
const FIRST_PONDER: u64 = 200_000;

/// From so many on, it spends half as much again on the outcome, and before that an eighth.
const LONG_SEARCH: u64 = 16 << 20;
/// About how many nodes a table spares each time it is looked up, in a search for a quickest win.
const SPARED_IN_A_WIN: u64 = 4;
/// The same, in the proof of an outcome.
const SPARED_IN_AN_OUTCOME: u64 = 100;

/// How many unfinished proofs are kept. Any other starts again, with what the transposition table has kept of it.
const MAX_PAUSED: usize = 64;

/// One with a limit on the winner's moves.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Question {
    Wins,
    WinsIfEver,
    Loses,
}

pub struct Engine<'a> {
    game: Game,
    budget: Budget<'a>,
    demand: Demand,
    prover: Prover<'a>,
    /// Made when it is first needed.
    outcomes: Option<OutcomeProver<'a>>,
    /// The proofs that were set aside unfinished. Each goes on when its question is asked again.
    paused: Vec<Attempt>,
    authors_line: Vec<Position>,
    /// No round of a search starts after so many nodes.
    node_limit: u64,
}

impl<'a> Engine<'a> {
    pub fn new(game: Game, budget: Budget<'a>) -> Result<Self, Stop> {
        let new = || Tablebase::new(game, budget.runtime.host.table_store());
        let tablebase = budget.runtime.tables.share(&key(game), new);
        tablebase.look_again();
        Self::with(tablebase, None, budget)
    }

    /// Another, for which it is a draw to come to `position`. It may be asked only about positions after that one.
    pub fn avoiding(&self, position: &Position) -> Result<Self, Stop> {
        let avoidance = Some(Arc::new(Avoidance::new(*position)));
        Self::with(self.demand.tablebase.clone(), avoidance, self.budget)
    }

    fn with(
        tablebase: Arc<Tablebase>,
        avoidance: Option<Arc<Avoidance>>,
        budget: Budget<'a>,
    ) -> Result<Self, Stop> {
        let game = tablebase.game;
        let prover = Prover::new(game.rules(), Endgames::new(tablebase.clone(), avoidance, budget), budget)?;
        let demand = Demand::new(tablebase);
        Ok(Self {
            game,
            budget,
            demand,
            prover,
            outcomes: None,
            paused: Vec::new(),
            authors_line: Vec::new(),
            node_limit: u64::MAX,
        })
    }

    /// Whether the side to move wins with at most so many moves.
    pub fn wins_within(&mut self, position: &Position, moves: u16) -> Result<bool, Stop> {
        self.bounded(position, Question::Wins, moves)
    }

    /// The same, but it spends a share of its work on the outcome, and so ends early if there is no win at all.
    pub fn wins_within_if_ever(&mut self, position: &Position, moves: u16) -> Result<bool, Stop> {
        self.bounded(position, Question::WinsIfEver, moves)
    }

    /// Whether the side to move is left without a move after at most so many of the other's.
    pub fn loses_within(&mut self, position: &Position, moves: u16) -> Result<bool, Stop> {
        self.bounded(position, Question::Loses, moves)
    }

    fn bounded(&mut self, position: &Position, question: Question, moves: u16) -> Result<bool, Stop> {
        let (mover, ponders) = (Side::of(position.white_to_move), question == Question::WinsIfEver);
        loop {
            self.prover.meter.tick()?;
            let answer = match (self.distance(position), question) {
                (Some(distance), Question::Loses) => Ok(distance.loses_within(moves)),
                (Some(distance), _) => Ok(distance.wins_within(moves)),
                (None, _) if self.nodes() >= self.node_limit => return Err(Stop::Depth),
                (None, Question::Loses) => self.prover.loses(position, moves),
                (None, _) => self.prover.wins(position, moves),
            };
            match answer {
                Ok(answer) => return Ok(answer),
                Err(Halt::Stop(stop)) => return Err(stop),
                Err(Halt::Pause) => {}
            }
            let nodes = self.prover.resume((self.prover.meter.nodes / 4).max(SHORTEST_ROUND));
            let missed = self.demand.note(&mut self.prover.endgames.misses);
            // Only a search that meets small endings would gain by their tables.
            self.demand.earn(nodes.min(missed * SPARED_IN_A_WIN));
            self.build_tables(position)?;
            if ponders && self.proved(position, mover).is_none() && self.prover.meter.nodes >= FIRST_PONDER {
                let mut attempt = self.resume(position, mover);
                // The longer there is no win, the likelier that there is none.
                let share = if self.prover.meter.nodes < LONG_SEARCH { nodes / 8 } else { nodes / 2 };
                match self.advance(&mut attempt, share) {
                    // The quickest win may still be found in the memory that there is.
                    Ok(()) | Err(Stop::Memory) => {}
                    Err(stop) => return Err(stop),
                }
                self.pause(attempt);
            }
            if ponders && self.proved(position, mover) == Some(false) {
                return Ok(false);
            }
        }
    }

    /// Fails if the time is up.
    pub fn check_budget(&self) -> Result<(), Stop> {
        self.budget.check()
    }

    /// Later questions give up once there are about so many [`Self::nodes`].
    pub fn stop_at(&mut self, nodes: u64) {
        self.node_limit = nodes;
    }

    /// Has the proofs of outcomes try this line first. It starts with the position of the puzzle.
    pub fn follow(&mut self, line: &[Position]) {
        self.authors_line = line.into();
    }

    /// Whether `side` wins, in however many moves.
    pub fn wins(&mut self, position: &Position, side: Side) -> Result<bool, Stop> {
        let mut attempt = self.resume(position, side);
        loop {
            if let Some(answer) = self.proved(position, side) {
                return Ok(answer);
            } else if let Err(stop) = self.next_round(&mut attempt) {
                if stop == Stop::Depth {
                    self.pause(attempt);
                }
                return Err(stop);
            }
        }
    }

    fn resume(&mut self, position: &Position, side: Side) -> Attempt {
        let place =
            self.paused.iter().position(|attempt| (attempt.root, attempt.attacker) == (*position, side));
        place.map_or_else(|| Attempt::new(*position, side), |place| self.paused.swap_remove(place))
    }

    fn pause(&mut self, attempt: Attempt) {
        if self.paused.len() < MAX_PAUSED {
            self.paused.push(attempt);
        }
    }

    /// The two sides' attempts take turns, since a win for either ends both.
    pub fn is_draw(&mut self, position: &Position) -> Result<bool, Stop> {
        let mut attempts = Vec::from(Side::ALL.map(|side| Attempt::new(*position, side)));
        loop {
            if attempts.iter().any(|attempt| self.proved(position, attempt.attacker) == Some(true)) {
                return Ok(false);
            }
            attempts.retain(|attempt| self.proved(position, attempt.attacker).is_none());
            let Some(attempt) = attempts.iter_mut().min_by_key(|attempt| attempt.nodes) else {
                return Ok(true);
            };
            self.next_round(attempt)?;
        }
    }

    fn next_round(&mut self, attempt: &mut Attempt) -> Result<(), Stop> {
        if self.nodes() >= self.node_limit {
            return Err(Stop::Depth);
        }
        self.advance(attempt, (attempt.nodes / 8).max(SHORTEST_ROUND))
    }

    /// One round of a proof, of about so many nodes on each thread.
    fn advance(&mut self, attempt: &mut Attempt, nodes: u64) -> Result<(), Stop> {
        let helpers = self.budget.runtime.workers.recruit(if nodes < SHARED_ROUND { 0 } else { usize::MAX });
        let outcomes = match &mut self.outcomes {
            Some(outcomes) => outcomes,
            none => none.insert(OutcomeProver::new(
                self.game.rules(),
                self.prover.endgames.another(),
                self.budget,
            )?),
        };
        let on_line = self.authors_line.iter().position(|position| *position == attempt.root);
        let before = attempt.nodes;
        outcomes.advance(
            attempt,
            on_line.map_or(&[], |start| &self.authors_line[start..]),
            nodes,
            helpers,
        )?;
        let missed: u64 = outcomes.endgames().map(|endgames| self.demand.note(&mut endgames.misses)).sum();
        self.demand.earn((attempt.nodes - before).min(missed * SPARED_IN_AN_OUTCOME));
        if outcomes.proved(&attempt.root, attempt.attacker).is_some() {
            Ok(())
        } else {
            self.build_tables(&attempt.root)
        }
    }

    fn build_tables(&mut self, asked: &Position) -> Result<(), Stop> {
        self.prover.endgames.release_tables();
        self.outcomes.iter_mut().flat_map(OutcomeProver::endgames).for_each(Endgames::release_tables);
        self.demand.build(self.slice(asked), self.budget)
    }

    fn slice(&self, position: &Position) -> Option<Slice> {
        let pieces = (position.own | position.enemy).count_ones();
        (pieces <= self.game.most_tabled_pieces().into()).then(|| self.demand.tablebase.index.slice(position))
    }

    /// Whether `side` wins, if that is known without a search.
    pub fn proved(&mut self, position: &Position, side: Side) -> Option<bool> {
        let is_mover = side == Side::of(position.white_to_move);
        match self.distance(position) {
            Some(Distance::Win(_)) => Some(is_mover),
            Some(Distance::Draw) => Some(false),
            Some(Distance::Loss(_)) => Some(!is_mover),
            None => self.outcomes.as_mut()?.proved(position, side),
        }
    }

    /// If a table has it, or the game is over.
    pub fn distance(&mut self, position: &Position) -> Option<Distance> {
        if self.game.rules().can_move(position) {
            self.prover.endgames.distance(position)
        } else {
            Some(Distance::Loss(0))
        }
    }

    /// A move that keeps the outcome, if a proof has one.
    pub fn proof_move(&mut self, position: &Position) -> Option<Move> {
        self.outcomes.as_mut()?.proof_move(position)
    }

    /// The tables that the searches have often missed, if the host could store them.
    pub fn missing_tables(&mut self) -> Option<MissingTables> {
        self.demand.note(&mut self.prover.endgames.misses);
        for endgames in self.outcomes.iter_mut().flat_map(OutcomeProver::endgames) {
            self.demand.note(&mut endgames.misses);
        }
        let pieces = self
            .demand
            .most_missed_pieces(self.nodes())
            .filter(|_| self.budget.runtime.host.table_store().is_some())?;
        Some(MissingTables { rules: self.game.rules().name, pieces })
    }

    pub fn nodes(&self) -> u64 {
        self.prover.meter.nodes + self.outcomes.as_ref().map_or(0, OutcomeProver::nodes)
    }

    pub fn table_bytes(&self) -> usize {
        self.prover.table_bytes() + self.outcomes.as_ref().map_or(0, OutcomeProver::table_bytes)
    }
}

/// The next puzzle finds the tables as this one leaves them.
impl Drop for Engine<'_> {
    fn drop(&mut self) {
        let tablebase = self.demand.tablebase.clone();
        if tablebase.bytes() > 0 {
            self.budget.runtime.tables.put(key(self.game), tablebase.bytes(), tablebase);
        }
    }
}

fn key(game: Game) -> Vec<u8> {
    format!("endgames of {}", game.rules().name).into()
}
