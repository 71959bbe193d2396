//! Proves whether a side wins, however long it takes. One side is the attacker, and the other succeeds if it draws.
//!
//! The work goes in rounds, between which tables may be built. In each, all threads work on the same question, and
//! share their transposition table. One of them spends part of the round on a fortress.

mod crowd;
mod descent;
mod evaluation;
mod fortress;
mod score;
mod search;
mod selectivity;
mod table;

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicI32};

use crowd::Crowd;
use descent::Descent;
use evaluation::Evaluation;
use foldhash::HashMap;
use fortress::Fortress;
use score::{Score, before, fails, is_proof, of_distance, succeeds};
use search::{Interrupted, Round, Search, Worker};
use table::{Entry, Key, Table};

use super::endgames::Endgames;
use crate::kinds::draughts::rules::{Move, Position, Rules};
use crate::kinds::draughts::tables::Distance;
use crate::model::Side;
use crate::runtime::{Budget, Helpers, Lease, Stop};

/// The transposition table grows by an entry for so many nodes.
const NODES_PER_ENTRY: u64 = 4;

pub struct OutcomeProver<'a> {
    rules: &'static Rules,
    budget: Budget<'a>,
    evaluation: Evaluation,
    table: Table,
    /// One for each thread that has taken part.
    workers: Vec<Worker<'a>>,
    lease: Lease,
    /// The answers to attempts, and to their first moves, which the table might forget.
    settled: HashMap<(Position, Side), Score>,
}

/// The question whether `attacker` wins from `root`, and how far its proof has come.
pub struct Attempt {
    pub root: Position,
    pub attacker: Side,
    pub nodes: u64,
    /// One for each thread that has taken part.
    descents: Vec<Descent>,
    fortress: Option<Fortress>,
}

impl Attempt {
    pub fn new(root: Position, attacker: Side) -> Self {
        let fortress = Some(Fortress::new(root));
        Self { root, attacker, nodes: 0, descents: Vec::new(), fortress }
    }

    /// Of a round's nodes, in hundredths.
    fn share_of_fortress(&self) -> u64 {
        if self.descents.iter().any(|descent| descent.is_promising) { 5 } else { 50 }
    }
}

fn attacks(position: &Position, attacker: Side) -> bool {
    Side::of(position.white_to_move) == attacker
}

impl<'a> OutcomeProver<'a> {
    pub fn new(rules: &'static Rules, endgames: Endgames<'a>, budget: Budget<'a>) -> Result<Self, Stop> {
        Ok(Self {
            rules,
            budget,
            evaluation: Evaluation::new(rules),
            table: Table::new(budget)?,
            workers: vec![Worker::new(endgames)],
            lease: Lease::new(budget.memory(), Worker::BYTES)?,
            settled: HashMap::default(),
        })
    }

    pub fn nodes(&self) -> u64 {
        self.workers.iter().map(|worker| worker.nodes).sum()
    }

    pub fn table_bytes(&self) -> usize {
        self.table.bytes()
    }

    pub fn endgames(&mut self) -> impl Iterator<Item = &mut Endgames<'a>> {
        self.workers.iter_mut().map(|worker| &mut worker.endgames)
    }

    /// Searches about `nodes` more nodes on this thread and on each of the `helpers`. `line` is the author's, from the attempt's root on.
    pub fn advance(
        &mut self,
        attempt: &mut Attempt,
        line: &[Position],
        nodes: u64,
        helpers: Helpers,
    ) -> Result<(), Stop> {
        let threads = helpers.count() + 1;
        while self.workers.len() < threads
            && self.lease.resize(self.budget.memory(), self.lease.bytes() + Worker::BYTES).is_ok()
        {
            self.workers.push(Worker::new(self.workers[0].endgames.another()));
        }
        let (threads, before) = (threads.min(self.workers.len()), self.nodes());
        self.table.make_room((before + nodes * threads as u64) / NODES_PER_ENTRY, self.budget)?;
        let (is_over, proof) = (AtomicBool::new(false), AtomicI32::new(0));
        let round = Round {
            rules: self.rules,
            evaluation: &self.evaluation,
            table: self.table.shared(),
            crowd: &Crowd::new(),
            budget: self.budget,
            white_attacks: attempt.attacker == Side::White,
            line,
            is_over: &is_over,
        };
        attempt
            .descents
            .extend((attempt.descents.len()..threads).map(|thread| Descent::new(attempt.root, thread)));
        let fortress_nodes = nodes.min(nodes * threads as u64 * attempt.share_of_fortress() / 100);
        let work = |(worker, descent): (&mut Worker, &mut Descent), fortress: Option<&mut Fortress>| {
            let first_node = worker.nodes;
            let mut search = Search {
                round: Round { line: &[], ..round },
                worker,
                last_node: first_node + fortress_nodes,
            };
            let score =
                fortress.ok_or(Interrupted).and_then(|fortress| fortress.build(&mut search)).or_else(|_| {
                    (search.round, search.last_node) = (round, first_node + nodes);
                    descent.prove(&mut search)
                });
            if let Ok(score) = score {
                proof.store(score, Relaxed);
            }
            // The round is as long as the slowest thread's, unless there is a proof.
            is_over.fetch_or(score.is_ok(), Relaxed);
        };
        let mut searchers = self.workers[..threads].iter_mut().zip(&mut attempt.descents);
        let own = searchers.next_back().expect("there is a worker");
        helpers
            .run(searchers.map(|other| move || work(other, None)), || work(own, attempt.fortress.as_mut()));
        let score = proof.into_inner();
        attempt.fortress.take_if(|fortress| fortress.is_full);
        attempt.nodes += self.nodes() - before;
        if is_proof(score) {
            let key = Key::new(&attempt.root, attacks(&attempt.root, attempt.attacker));
            self.table.shared().put(key, Entry::proof(score, i32::MAX));
            self.settled.insert((attempt.root, attempt.attacker), score);
            for played in self.rules.legal_moves(&attempt.root) {
                let next = attempt.root.after(played);
                let known = self.proof(&next, attempt.attacker);
                self.settled.extend(known.map(|score| ((next, attempt.attacker), score)));
            }
            return Ok(());
        }
        self.budget.check()
    }

    /// The score of the side to move, if it is proved.
    fn proof(&mut self, position: &Position, attacker: Side) -> Option<Score> {
        let attacks = attacks(position, attacker);
        let is_over = !self.rules.can_move(position);
        let distance = self.workers[0].endgames.distance(position).or(is_over.then_some(Distance::Loss(0)));
        let stored = self.table.shared().get(Key::new(position, attacks)).map(|entry| entry.score);
        let settled = || self.settled.get(&(*position, attacker)).copied();
        distance
            .map(|distance| of_distance(distance, attacks))
            .or(stored.filter(|&score| is_proof(score)))
            .or_else(settled)
    }

    /// Whether `side` wins, if that is proved.
    pub fn proved(&mut self, position: &Position, side: Side) -> Option<bool> {
        let mut wins =
            |side| self.proof(position, side).map(|score| succeeds(score) == attacks(position, side));
        wins(side).or_else(|| (wins(side.other()) == Some(true)).then_some(false))
    }

    /// The winner's shortest proof, the loser's longest, or a move that is proved to hold.
    pub fn proof_move(&mut self, position: &Position) -> Option<Move> {
        let winner = Side::ALL.into_iter().find(|&side| self.proved(position, side) == Some(true));
        let attacker = winner.unwrap_or(Side::of(!position.white_to_move));
        let moves = self.rules.legal_moves(position);
        let scored = moves
            .iter()
            .rev()
            .filter_map(|&played| Some((before(self.proof(&position.after(played), attacker)?), played)));
        let (score, played) = scored.max_by_key(|&(score, _)| score)?;
        (!fails(score) || winner.is_some_and(|winner| !attacks(position, winner))).then_some(played)
    }
}
