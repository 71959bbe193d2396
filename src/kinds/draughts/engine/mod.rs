//! The engine answers two kinds of question about a position, and every answer is a proof.
//!
//! - A *bounded* question asks whether a side wins within a given number of moves. [`Prover`] searches for the
//!   answer.
//! - A question about the *outcome* asks whether a side wins at all. [`OutcomeProver`] searches for the answer.
//!
//! The first search probes distance tables, and both probe outcome tables. They run in rounds, and between rounds the
//! engine builds missing tables once the search has cost about as much as they will. Tables make an answer quicker,
//! and never change it.
//!
//! An engine with a [`Target`] plays the variant of the game that is also won by reaching that lead in material. It
//! answers only bounded questions about the target's side, and has no tables.
//!
//! Where no proof is in reach, [`Estimator`] says what seems best. No answer rests on that.

mod brief;
mod demand;
mod endgames;
mod estimator;
mod evaluation;
mod outcome;
mod progress;
mod prover;
mod score;
mod shared_table;
#[cfg(test)]
mod tests;
mod transposition;

use std::sync::Arc;

use demand::TableDemand;
use endgames::{Avoided, Endgames};
pub(super) use estimator::Estimate;
use estimator::Estimator;
use outcome::{OutcomeProver, ProofTask};
use progress::ProgressSearch;
use prover::{Halt, Prover};

use super::rules::{Game, Move, Position, Target};
pub(crate) use super::tables::Distance;
use super::tables::{Kind, Tablebase, Wdl};
use crate::model::{MissingTables, Side};
use crate::runtime::{Budget, Stop};

/// The fewest nodes in a round of search, after which tables may be built. Longer searches get longer rounds, in
/// proportion to the nodes that they have already searched.
const MIN_ROUND_NODES: u64 = 10_000;
/// The fewest nodes in a round for which helper threads are worth recruiting.
const MIN_PARALLEL_ROUND_NODES: u64 = 50_000;
/// How many nodes the bounded search takes before [`Engine::wins_within_if_ever`] starts to work on the outcome as
/// well.
const NODES_BEFORE_OUTCOME_SEARCH: u64 = 200_000;

/// Once the bounded search has taken this many nodes, the outcome gets half as many nodes as that search in each
/// round. Until then it gets an eighth, and builds no tables.
const LONG_SEARCH_NODES: u64 = 16 << 20;
/// An estimate of the nodes that one successful table probe saves in a bounded search.
const BOUNDED_NODES_SAVED_PER_PROBE: u64 = 4;
/// An estimate of the nodes that one successful table probe saves in the proof of an outcome.
const OUTCOME_NODES_SAVED_PER_PROBE: u64 = 100;

/// How many unfinished proofs of outcomes are kept. Any further proof has to restart, helped only by what remains of
/// it in the transposition table.
const MAX_PAUSED: usize = 64;

/// A question with a limit on the winner's moves. Each variant belongs to the method of [`Engine`] with the like
/// name.
#[derive(Clone, Copy, PartialEq, Eq)]
enum BoundedQuestion {
    Wins,
    WinsIfEver,
    Loses,
}

pub(super) struct Engine<'a> {
    game: Game,
    budget: Budget<'a>,
    demand: TableDemand,
    prover: Prover<'a>,
    /// The prover of outcomes, the estimator and the search for progress, each of which is created on first use.
    outcomes: Option<OutcomeProver<'a>>,
    estimator: Option<Box<Estimator<'a>>>,
    progress: Option<Box<ProgressSearch<'a>>>,
    /// Unfinished proofs of outcomes. Each is resumed when its question is asked again.
    paused: Vec<ProofTask>,
    authors_line: Vec<Position>,
    /// The kind of table that would have answered the latest question.
    needed: Kind,
    /// No further round of search starts once [`Self::nodes`] has reached this number.
    node_limit: u64,
}

impl<'a> Engine<'a> {
    pub(super) fn new(game: Game, target: Option<Target>, budget: Budget<'a>) -> Result<Self, Stop> {
        let new = || Tablebase::new(game, budget.runtime.host.table_store());
        let tablebase = budget.runtime.tables.share(&key(game), new);
        tablebase.forget_absent();
        Self::with(tablebase, target, None, budget)
    }

    /// Returns a new engine for the variant of the game in which reaching `position` is a draw. It may be asked only
    /// about positions that are reachable from `position`.
    pub(crate) fn avoiding(&self, position: &Position) -> Result<Self, Stop> {
        let avoided = Some(Arc::new(Avoided::new(*position)));
        Self::with(self.demand.tablebase.clone(), self.prover.target, avoided, self.budget)
    }

    fn with(
        tablebase: Arc<Tablebase>,
        target: Option<Target>,
        avoided: Option<Arc<Avoided>>,
        budget: Budget<'a>,
    ) -> Result<Self, Stop> {
        let game = tablebase.game;
        let endgames = Endgames::new(tablebase.clone(), target.is_none(), avoided, budget);
        let prover = Prover::new(game.rules(), target, endgames, budget)?;
        let demand = TableDemand::new(tablebase);
        Ok(Self {
            game,
            budget,
            demand,
            prover,
            outcomes: None,
            estimator: None,
            progress: None,
            paused: Vec::new(),
            authors_line: Vec::new(),
            needed: Kind::Outcomes,
            node_limit: u64::MAX,
        })
    }

    /// Whether the side to move can force a win in at most `moves` of its own moves.
    pub(crate) fn wins_within(&mut self, position: &Position, moves: u16) -> Result<bool, Stop> {
        self.bounded(position, BoundedQuestion::Wins, moves)
    }

    /// Answers as [`Self::wins_within`] does, but also spends a share of its nodes on proving the outcome, so that it
    /// can finish early if there is no win of any length.
    pub(crate) fn wins_within_if_ever(&mut self, position: &Position, moves: u16) -> Result<bool, Stop> {
        self.bounded(position, BoundedQuestion::WinsIfEver, moves)
    }

    /// Whether the opponent of the side to move can force a win in at most `moves` of its own moves.
    pub(crate) fn loses_within(&mut self, position: &Position, moves: u16) -> Result<bool, Stop> {
        self.bounded(position, BoundedQuestion::Loses, moves)
    }

    /// Answers a bounded question from the tables if possible, and otherwise by rounds of search.
    fn bounded(&mut self, position: &Position, question: BoundedQuestion, moves: u16) -> Result<bool, Stop> {
        let (mover, tries_outcome) = (
            Side::of(position.white_to_move),
            question == BoundedQuestion::WinsIfEver && self.knows_outcomes(),
        );
        self.needed = Kind::Distances;
        loop {
            self.prover.meter.tick()?;
            let answer = match (self.distance(position), question) {
                (Some(distance), BoundedQuestion::Loses) => Ok(distance.loses_within(moves)),
                (Some(distance), _) => Ok(distance.wins_within(moves)),
                (None, _) if self.nodes() >= self.node_limit => return Err(Stop::Depth),
                (None, BoundedQuestion::Loses) => self.prover.loses(position, moves),
                (None, _) => self.prover.wins(position, moves),
            };
            match answer {
                Ok(answer) => return Ok(answer),
                Err(Halt::Stop(stop)) => return Err(stop),
                Err(Halt::Pause) => {}
            }
            let nodes = self.prover.resume((self.prover.meter.nodes / 4).max(MIN_ROUND_NODES));
            let missed = self.demand.record_misses(Kind::Distances, &mut self.prover.endgames.misses);
            // The round counts toward building tables only as far as the missing tables would have shortened it.
            self.demand.add_credit(Kind::Distances, nodes.min(missed * BOUNDED_NODES_SAVED_PER_PROBE));
            self.build_tables(Kind::Distances, position)?;
            if tries_outcome
                && self.proved(position, mover).is_none()
                && self.prover.meter.nodes >= NODES_BEFORE_OUTCOME_SEARCH
            {
                let mut task = self.resume(position, mover);
                // The longer the search has found no win, the likelier it is that none exists.
                let is_long = self.prover.meter.nodes >= LONG_SEARCH_NODES;
                let share = if is_long { nodes / 2 } else { nodes / 8 };
                match self.advance(&mut task, share, is_long) {
                    // The bounded search may still succeed in the memory that it has.
                    Ok(()) | Err(Stop::Memory) => {}
                    Err(stop) => return Err(stop),
                }
                self.pause(task);
            }
            if tries_outcome && self.proved(position, mover) == Some(false) {
                return Ok(false);
            }
        }
    }

    /// Whether the engine plays the game itself, so that what it proves are outcomes. With a target it does not.
    pub(crate) fn knows_outcomes(&self) -> bool {
        self.prover.target.is_none()
    }

    /// Whether the side to move has lost, because it has no move or the other side has reached the target.
    pub(crate) fn is_lost(&self, position: &Position) -> bool {
        self.game.rules().is_lost(position, self.prover.target)
    }

    /// Fails if the time is up or the work has been cancelled.
    pub(crate) fn check_budget(&self) -> Result<(), Stop> {
        self.budget.check()
    }

    /// Makes later questions fail with [`Stop::Depth`] once [`Self::nodes`] has reached `nodes`. The limit is checked
    /// only between rounds, so it may be overshot.
    pub(crate) fn stop_at(&mut self, nodes: u64) {
        self.node_limit = nodes;
    }

    /// Makes the proofs of outcomes try the author's `line` first. The line starts with the puzzle's own position.
    pub(super) fn follow(&mut self, line: &[Position]) {
        self.authors_line = line.into();
    }

    /// Whether `side` wins, in however many moves.
    pub(super) fn wins(&mut self, position: &Position, side: Side) -> Result<bool, Stop> {
        let mut task = self.resume(position, side);
        loop {
            if let Some(answer) = self.proved(position, side) {
                return Ok(answer);
            } else if let Err(stop) = self.next_round(&mut task) {
                if stop == Stop::Depth {
                    self.pause(task);
                }
                return Err(stop);
            }
        }
    }

    /// Takes the paused proof of whether `side` wins from `position`, or starts a new one.
    fn resume(&mut self, position: &Position, side: Side) -> ProofTask {
        let index = self.paused.iter().position(|task| (task.root, task.attacker) == (*position, side));
        index.map_or_else(|| ProofTask::new(*position, side), |index| self.paused.swap_remove(index))
    }

    fn pause(&mut self, task: ProofTask) {
        if self.paused.len() < MAX_PAUSED {
            self.paused.push(task);
        }
    }

    /// Whether neither side can force a win. The two proofs take turns, since a win for either side settles the
    /// question.
    pub(crate) fn is_draw(&mut self, position: &Position) -> Result<bool, Stop> {
        let mut tasks = Vec::from(Side::ALL.map(|side| ProofTask::new(*position, side)));
        loop {
            if tasks.iter().any(|task| self.proved(position, task.attacker) == Some(true)) {
                return Ok(false);
            }
            tasks.retain(|task| self.proved(position, task.attacker).is_none());
            let Some(task) = tasks.iter_mut().min_by_key(|task| task.nodes) else {
                return Ok(true);
            };
            self.next_round(task)?;
        }
    }

    fn next_round(&mut self, task: &mut ProofTask) -> Result<(), Stop> {
        self.needed = Kind::Outcomes;
        if self.nodes() >= self.node_limit {
            return Err(Stop::Depth);
        }
        self.advance(task, (task.nodes / 8).max(MIN_ROUND_NODES), true)
    }

    /// Runs one round of a proof, of about `nodes` nodes on each thread. If the proof is still unfinished and it
    /// `may_build`, builds the tables that have become worth their cost.
    fn advance(&mut self, task: &mut ProofTask, nodes: u64, may_build: bool) -> Result<(), Stop> {
        let max_helpers = if nodes < MIN_PARALLEL_ROUND_NODES { 0 } else { usize::MAX };
        let helpers = self.budget.runtime.workers.recruit(max_helpers);
        let Prover { rules, endgames, meter, .. } = &self.prover;
        let outcomes = match &mut self.outcomes {
            Some(outcomes) => outcomes,
            none => none.insert(OutcomeProver::new(rules, endgames.fork(), meter.budget)?),
        };
        let on_line = self.authors_line.iter().position(|position| *position == task.root);
        let before = task.nodes;
        outcomes.advance(task, on_line.map_or(&[], |start| &self.authors_line[start..]), nodes, helpers)?;
        let missed: u64 = outcomes
            .endgames()
            .map(|endgames| self.demand.record_misses(Kind::Outcomes, &mut endgames.misses))
            .sum();
        self.demand
            .add_credit(Kind::Outcomes, (task.nodes - before).min(missed * OUTCOME_NODES_SAVED_PER_PROBE));
        if !may_build || outcomes.proved(&task.root, task.attacker).is_some() {
            Ok(())
        } else {
            self.build_tables(Kind::Outcomes, &task.root)
        }
    }

    /// Builds the tables that have become worth their cost, if any. That of the position `asked` about has priority.
    fn build_tables(&mut self, kind: Kind, asked: &Position) -> Result<(), Stop> {
        self.prover.endgames.release_tables();
        self.outcomes.iter_mut().flat_map(OutcomeProver::endgames).for_each(Endgames::release_tables);
        self.demand.build(kind, asked, self.budget)
    }

    /// Whether `side` wins, if that is known without a search.
    pub(super) fn proved(&mut self, position: &Position, side: Side) -> Option<bool> {
        let is_mover = side == Side::of(position.white_to_move);
        match self.tabled_outcome(position) {
            Some(Wdl::Win) => Some(is_mover),
            Some(Wdl::Draw) => Some(false),
            Some(Wdl::Loss) => Some(!is_mover),
            None => self.outcomes.as_mut()?.proved(position, side),
        }
    }

    /// The outcome of `position`, if a table of either kind has it or the game is over.
    pub(super) fn tabled_outcome(&mut self, position: &Position) -> Option<Wdl> {
        self.distance(position).map(Distance::outcome).or_else(|| self.prover.endgames.outcome(position))
    }

    /// The exact value of `position`, if a distance table has it or the game is over.
    pub(super) fn distance(&mut self, position: &Position) -> Option<Distance> {
        if self.is_lost(position) { Some(Distance::Loss(0)) } else { self.prover.endgames.distance(position) }
    }

    /// A move that preserves the outcome of `position`, if one is known from the outcome tables or the proofs so far.
    /// A winner that keeps to these moves makes progress.
    pub(crate) fn known_move(&mut self, position: &Position) -> Option<Move> {
        loop {
            let found = self.move_from_tables_or_proofs(position);
            if !self.demand.mend(self.prover.meter.budget) {
                return found;
            }
        }
    }

    fn move_from_tables_or_proofs(&mut self, position: &Position) -> Option<Move> {
        let Prover { rules, endgames, meter, .. } = &mut self.prover;
        let Some(outcome) = endgames.outcome(position) else {
            return self.outcomes.as_mut()?.proof_move(position);
        };
        let progress = self
            .progress
            .get_or_insert_with(|| ProgressSearch::new(rules, endgames.fork(), meter.budget).into());
        match outcome {
            Wdl::Win => progress.winning_move(position),
            Wdl::Draw => progress.drawing_move(position),
            Wdl::Loss => progress.defence(position),
        }
    }

    /// The tables to recommend to a user whose question about `root` is unanswered. Returns `None` if none would help,
    /// or the host has nowhere to store tables.
    pub(super) fn missing_tables(&mut self, root: &Position) -> Option<MissingTables> {
        self.demand.record_misses(Kind::Distances, &mut self.prover.endgames.misses);
        for endgames in self.outcomes.iter_mut().flat_map(OutcomeProver::endgames) {
            self.demand.record_misses(Kind::Outcomes, &mut endgames.misses);
        }
        self.budget.runtime.host.table_store().filter(|_| self.knows_outcomes())?;
        let build = self.demand.smallest_helpful_build(self.needed, root, self.nodes())?;
        Some(MissingTables { lacked_memory: self.demand.lacked_memory, ..build })
    }

    pub(super) fn nodes(&self) -> u64 {
        let estimated = self.estimator.as_ref().map_or(0, |estimator| estimator.nodes);
        self.prover.meter.nodes + self.outcomes.as_ref().map_or(0, OutcomeProver::nodes) + estimated
    }

    pub(super) fn table_bytes(&self) -> usize {
        self.prover.table_bytes() + self.outcomes.as_ref().map_or(0, OutcomeProver::table_bytes)
    }
}

/// Leaves the tablebase in the runtime's table cache, so that the next puzzle can reuse its decoded blocks and the
/// tables that are held in memory.
impl Drop for Engine<'_> {
    fn drop(&mut self) {
        let tablebase = self.demand.tablebase.clone();
        if tablebase.bytes() > 0 {
            self.budget.runtime.tables.put(key(self.game), tablebase.bytes(), tablebase);
        }
    }
}

/// The key of a game's tablebase in the runtime's table cache.
pub(super) fn key(game: Game) -> Vec<u8> {
    format!("endgames of {}", game.rules().name).into()
}
