//! Proves whether a side can force a win, with no limit on its length. That side is the *attacker*. The *defender*
//! succeeds if it draws or wins, which is called *holding*.
//!
//! Two methods work on each question, and both are built on the alpha-beta search in [`search`]:
//!
//! - [`descent`] deepens the search along the most promising line. It finds wins while the attacker presses, and
//!   ways into a drawn table while the defender does.
//! - [`fortress`] looks for a set of positions that the attacker cannot break out of. It can prove a draw by endless
//!   play, which a search of finite depth cannot do without tables.
//!
//! The work is done in rounds, between which the engine may build endgame tables. In a round, every thread runs its
//! own descent on the same question, and all share one transposition table. The calling thread first spends part of
//! the round on the fortress. While the attacker does not seem to be winning, the sides take turns to press, and the
//! fortress rests in the defender's rounds.

mod busy;
mod descent;
mod following;
mod fortress;
mod search;
mod selectivity;

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicI32};

use busy::BusyPositions;
use descent::Descent;
use foldhash::HashMap;
use fortress::Fortress;
use search::{Interrupted, Round, Search, Worker};

use super::endgames::Endgames;
use super::evaluation::Evaluation;
use super::score::{BEST, Score, is_proof, of_outcome, succeeds};
use super::shared_table::{Entry, Key, NODES_PER_ENTRY, SharedTable};
use crate::kinds::draughts::rules::{Position, Rules};
use crate::model::Side;
use crate::runtime::{Budget, Helpers, Lease, Stop};

/// The percentage of a proof's nodes in which the defender presses, unless the attacker seems to be winning: if the
/// defender then seems to hold, and if not.
const DEFENDERS_PERCENT: [u64; 2] = [80, 15];

pub(super) struct OutcomeProver<'a> {
    rules: &'static Rules,
    pub budget: Budget<'a>,
    evaluation: Evaluation,
    table: SharedTable,
    /// The search state of each thread that has taken part in any proof.
    workers: Vec<Worker<'a>>,
    lease: Lease,
    /// The proved scores of finished tasks' roots and of their children, keyed by position and attacker. They are
    /// kept here because the transposition table might overwrite them.
    settled: HashMap<(Position, Side), Score>,
}

/// The question whether `attacker` wins from `root`, with the state needed to resume its proof.
pub(super) struct ProofTask {
    pub root: Position,
    pub attacker: Side,
    /// How many nodes all threads together have spent on this task.
    pub nodes: u64,
    /// How many of those nodes were in rounds in which the defender pressed.
    defenders_nodes: u64,
    /// The descent of each thread that has worked on this task: first for the rounds in which the attacker presses,
    /// then for the defender's.
    descents: [Vec<Descent>; 2],
    /// The fortress so far, or `None` once it has run out of memory.
    fortress: Option<Fortress>,
}

impl ProofTask {
    pub(super) fn new(root: Position, attacker: Side) -> Self {
        let fortress = Some(Fortress::new(root));
        Self { root, attacker, nodes: 0, defenders_nodes: 0, descents: Default::default(), fortress }
    }

    /// Whether the defender presses in the next round, and the percentage of that round's nodes that go to the
    /// fortress.
    fn next_round(&self) -> (bool, u64) {
        let [attacks, defences] = &self.descents;
        let is_promising =
            |descents: &[Descent]| descents.is_empty() || descents.iter().any(|descent| descent.is_promising);
        let defenders_percent =
            if is_promising(defences) { DEFENDERS_PERCENT[0] } else { DEFENDERS_PERCENT[1] };
        if is_promising(attacks) {
            (false, 5)
        } else if self.defenders_nodes * 100 < self.nodes * defenders_percent {
            (true, 0)
        } else {
            (false, 40)
        }
    }
}

/// Whether the attacker is to move.
fn attacks(position: &Position, attacker: Side) -> bool {
    Side::of(position.white_to_move) == attacker
}

impl<'a> OutcomeProver<'a> {
    pub(super) fn new(
        rules: &'static Rules,
        endgames: Endgames<'a>,
        budget: Budget<'a>,
    ) -> Result<Self, Stop> {
        Ok(Self {
            rules,
            budget,
            evaluation: Evaluation::new(rules),
            table: SharedTable::new(budget)?,
            workers: vec![Worker::new(endgames)],
            lease: Lease::new(budget.memory(), Worker::BYTES)?,
            settled: HashMap::default(),
        })
    }

    pub(super) fn nodes(&self) -> u64 {
        self.workers.iter().map(|worker| worker.nodes).sum()
    }

    pub(super) fn table_bytes(&self) -> usize {
        self.table.bytes()
    }

    pub(crate) fn endgames(&mut self) -> impl Iterator<Item = &mut Endgames<'a>> {
        self.workers.iter_mut().map(|worker| &mut worker.endgames)
    }

    /// Runs one round of `task`: about `nodes` nodes on this thread, and as many on each of the `helpers`. `line` is
    /// the author's line from the task's root on, and may be empty.
    pub(crate) fn advance(
        &mut self,
        task: &mut ProofTask,
        line: &[Position],
        nodes: u64,
        helpers: Helpers,
    ) -> Result<(), Stop> {
        let threads = helpers.count() + 1;
        while self.workers.len() < threads
            && self.lease.resize(self.budget.memory(), self.lease.bytes() + Worker::BYTES).is_ok()
        {
            self.workers.push(Worker::new(self.workers[0].endgames.fork()));
        }
        let (threads, before) = (threads.min(self.workers.len()), self.nodes());
        self.table.make_room((before + nodes * threads as u64) / NODES_PER_ENTRY, self.budget)?;
        let (is_over, proof) = (AtomicBool::new(false), AtomicI32::new(0));
        let (defender_presses, fortress_percent) = task.next_round();
        let round = Round {
            rules: self.rules,
            evaluation: &self.evaluation,
            table: self.table.view(),
            busy: &BusyPositions::new(),
            budget: self.budget,
            white_attacks: task.attacker == Side::White,
            white_presses: (task.attacker == Side::White) != defender_presses,
            line,
            is_over: &is_over,
        };
        let descents = &mut task.descents[usize::from(defender_presses)];
        descents.extend((descents.len()..threads).map(|thread| Descent::new(task.root, thread)));
        let fortress_nodes = nodes.min(nodes * threads as u64 * fortress_percent / 100);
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
            // A proof stops the other threads. Without one, the round lasts until the slowest thread has used its
            // nodes.
            is_over.fetch_or(score.is_ok(), Relaxed);
        };
        let mut searchers = self.workers[..threads].iter_mut().zip(descents);
        let own = searchers.next_back().expect("there is a worker");
        helpers.run(searchers.map(|other| move || work(other, None)), || {
            work(own, task.fortress.as_mut().filter(|_| !defender_presses))
        });
        let score = proof.into_inner();
        task.fortress.take_if(|fortress| fortress.is_out_of_memory);
        task.nodes += self.nodes() - before;
        task.defenders_nodes += if defender_presses { self.nodes() - before } else { 0 };
        if is_proof(score) {
            let key = Key::new(&task.root, attacks(&task.root, task.attacker));
            self.table.view().put(key, Entry::proof(score, i32::MAX));
            self.settled.insert((task.root, task.attacker), score);
            for played in self.rules.legal_moves(&task.root) {
                let next = task.root.after(played);
                let known = self.proof(&next, task.attacker);
                self.settled.extend(known.map(|score| ((next, task.attacker), score)));
            }
            return Ok(());
        }
        self.budget.check()
    }

    /// The proved score of the side to move, if the endgame tables, the transposition table or a finished task has
    /// one.
    fn proof(&mut self, position: &Position, attacker: Side) -> Option<Score> {
        let attacks = attacks(position, attacker);
        if !self.rules.can_move(position) {
            return Some(-BEST);
        }
        let tabled = self.workers[0].endgames.outcome(position);
        let stored = self.table.view().get(Key::new(position, attacks)).map(|entry| entry.score);
        let settled = || self.settled.get(&(*position, attacker)).copied();
        tabled
            .map(|outcome| of_outcome(outcome, attacks))
            .or(stored.filter(|&score| is_proof(score)))
            .or_else(settled)
    }

    /// Whether `side` wins, if that is proved.
    pub(super) fn proved(&mut self, position: &Position, side: Side) -> Option<bool> {
        let mut wins =
            |side| self.proof(position, side).map(|score| succeeds(score) == attacks(position, side));
        wins(side).or_else(|| (wins(side.other()) == Some(true)).then_some(false))
    }
}
