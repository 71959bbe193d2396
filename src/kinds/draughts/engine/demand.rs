//! Decides when to build endgame tables during a search.
//!
//! Whether to build a table or to go on searching is the ski-rental problem, and gets its usual answer: build once
//! the searching has cost about as much as the table will. Then neither takes much more than half of the time,
//! whichever would have been the better choice. Costs are measured in search nodes. A search earns *credit* for the
//! nodes that missing tables would have saved, and building spends that credit. Each kind of table has its own
//! account, so a search that needs only outcomes never pays for distances.

use std::cell::OnceCell;
use std::sync::Arc;

use foldhash::HashMap;

use crate::kinds::draughts::rules::{Game, Position};
use crate::kinds::draughts::tables::{Build, BuildError, Kind, Table, Tablebase};
use crate::model::MissingTables;
use crate::runtime::{Budget, Stop};
use crate::text::sorting::SharedSort;

/// About how many nodes one thread searches in a microsecond.
const NODES_PER_MICROSECOND: u64 = 5;
/// No table is built until the credit reaches this many nodes, so that solving a short combination writes no file.
const MIN_CREDIT: u64 = 300_000;
/// How many of the most often missed tables are considered for building.
const CANDIDATES: usize = 16;
/// Tables are recommended to the user only if a search has missed them at least once in this many nodes. Otherwise it
/// would gain little from them.
const MAX_NODES_PER_MISS: u64 = 1_000;

pub(super) struct TableDemand {
    pub tablebase: Arc<Tablebase>,
    /// How often each table has been probed while it was missing.
    misses: HashMap<Table, u64>,
    /// The account of each [`Kind`] of table.
    accounts: [Account; 2],
    /// Whether a table that was paid for did not fit in memory.
    pub lacked_memory: bool,
}

#[derive(Default)]
struct Account {
    /// Every table that may be built on demand, in build order. The list is made when a table is first wanted.
    tables: OnceCell<Vec<Table>>,
    /// All the credit that has been earned, in nodes, including what has been spent.
    credit: u64,
    /// The estimated cost of the builds so far, in nodes.
    spent: u64,
    /// No more tables are built, because none are wanted or a build has failed for a reason that will not go away.
    is_closed: bool,
}

impl Account {
    /// The `wanted` tables, of which there must be at least one, with all that they lead to, in build order.
    fn needed_for(&self, wanted: &[Table], game: Game) -> Vec<Table> {
        let (kind, rules) = (wanted[0].kind(), game.rules());
        let most = game.limits(kind).on_demand;
        let all = self.tables.get_or_init(|| Table::all(kind, rules, most, most)).iter().copied();
        all.filter(|&later| wanted.iter().any(|table| table.leads_to(later, rules))).collect()
    }
}

impl TableDemand {
    pub(super) fn new(tablebase: Arc<Tablebase>) -> Self {
        Self { tablebase, misses: HashMap::default(), accounts: Default::default(), lacked_memory: false }
    }

    /// Moves a search's `misses` into the totals, and returns how many of them were of tables of this `kind` that may
    /// be built on demand.
    pub(crate) fn record_misses(&mut self, kind: Kind, misses: &mut HashMap<Table, u64>) -> u64 {
        let mut on_demand = 0;
        for (table, count) in misses.drain() {
            *self.misses.entry(table).or_default() += count;
            on_demand += if self.is_on_demand(kind, table) { count } else { 0 };
        }
        on_demand
    }

    /// Adds credit for `nodes` nodes of search that tables of this `kind` might have saved.
    pub(crate) fn add_credit(&mut self, kind: Kind, nodes: u64) {
        self.accounts[kind as usize].credit += nodes;
    }

    /// Whether the searches have been long enough for any table to be built.
    pub(super) fn has_earned_tables(&self) -> bool {
        self.accounts.iter().map(|account| account.credit).sum::<u64>() >= MIN_CREDIT
    }

    /// Builds no more tables from now on.
    pub(super) fn close(&mut self) {
        self.accounts.iter_mut().for_each(|account| account.is_closed = true);
    }

    fn is_on_demand(&self, kind: Kind, table: Table) -> bool {
        table.kind() == kind && table.pieces() <= self.tablebase.game.limits(kind).on_demand
    }

    /// The smallest build that would help a search of `nodes` nodes, which needed this `kind` of answer about `root`.
    /// That is the build with the root's own table, or else the one that would have answered most of the probes that
    /// missed. Returns `None` if such probes were rare.
    pub(crate) fn smallest_helpful_build(
        &self,
        kind: Kind,
        root: &Position,
        nodes: u64,
    ) -> Option<MissingTables> {
        let (tablebase, game) = (&self.tablebase, self.tablebase.game);
        let missing = Vec::from_iter(self.misses.iter().filter(|&(&table, _)| !tablebase.has(table)));
        if missing.iter().map(|&(_, count)| count).sum::<u64>() * MAX_NODES_PER_MISS < nodes {
            return None;
        }
        let own = (root.pieces() <= game.limits(kind).most.into()).then(|| tablebase.table(kind, root));
        if let Some(table) = own.filter(|&table| !tablebase.has(table)) {
            return Some(game.smallest_build(kind, table.pieces(), table.per_side()));
        }
        let count = |kind: Kind, pieces: u8, per_side: u8| -> u64 {
            let is_built = |table: Table| {
                table.kind() == kind && table.pieces() <= pieces && table.per_side() <= per_side
            };
            missing.iter().filter(|&&(&table, _)| is_built(table)).map(|&(_, count)| count).sum()
        };
        let (total, kind) = Kind::ALL.map(|kind| (count(kind, u8::MAX, u8::MAX), kind)).into_iter().max()?;
        let mut sizes = (2..=game.limits(kind).most)
            .flat_map(|pieces| (1..pieces).map(move |per_side| (pieces, per_side)));
        let (pieces, per_side) =
            sizes.find(|&(pieces, per_side)| 2 * count(kind, pieces, per_side) > total)?;
        Some(game.smallest_build(kind, pieces, per_side))
    }

    /// Builds tables of one `kind` for as long as its credit covers their cost. The table of the position that was
    /// `asked` about comes first, then the tables with the most misses per unit of cost.
    pub(super) fn build(&mut self, kind: Kind, asked: &Position, budget: Budget) -> Result<(), Stop> {
        while !self.accounts[kind as usize].is_closed
            && self.has_earned_tables()
            && let Some((needed, cost)) = self.best_affordable(kind, asked)
        {
            self.accounts[kind as usize].spent += cost;
            self.run(kind, &needed, budget)?;
        }
        Ok(())
    }

    /// Builds again the outcome tables that have turned out to be damaged, which were paid for when they were first
    /// built. Returns whether there were any that may be built on demand.
    pub(super) fn mend(&mut self, budget: Budget) -> bool {
        let (mut damaged, kind) = (self.tablebase.take_damaged(), Kind::Outcomes);
        damaged.retain(|&table| self.is_on_demand(kind, table));
        if damaged.is_empty() || self.accounts[kind as usize].is_closed {
            return false;
        }
        let needed = self.accounts[kind as usize].needed_for(&damaged, self.tablebase.game);
        self.run(kind, &needed, budget).is_ok()
    }

    fn run(&mut self, kind: Kind, tables: &[Table], budget: Budget) -> Result<(), Stop> {
        match (Build { tablebase: &self.tablebase, budget, must_save: false, built: &|_| {} }).run(tables) {
            Ok(()) => Ok(()),
            Err(BuildError::Stop(stop @ (Stop::Time | Stop::Cancelled))) => Err(stop),
            // The session then solves this puzzle again alone, when the table may fit.
            Err(BuildError::Stop(Stop::Memory)) if budget.runtime.workers.are_shared() => Err(Stop::Memory),
            // The search may still succeed without the tables.
            Err(error) => {
                self.lacked_memory |= matches!(error, BuildError::Stop(Stop::Memory));
                self.accounts[kind as usize].is_closed = true;
                Ok(())
            }
        }
    }

    /// Chooses the next table to build, if the credit covers any. Returns it together with all the tables that it
    /// leads to, and the cost in nodes of those among them that are missing.
    fn best_affordable(&mut self, kind: Kind, asked: &Position) -> Option<(Vec<Table>, u64)> {
        let (tablebase, game) = (&self.tablebase, self.tablebase.game);
        let on_demand = game.limits(kind).on_demand;
        let is_wanted = |&(table, _): &(Table, u64)| self.is_on_demand(kind, table) && !tablebase.has(table);
        let mut missed =
            Vec::from_iter(self.misses.iter().map(|(&table, &count)| (table, count)).filter(is_wanted));
        missed.sort_on(|&(table, count)| (!count, table));
        missed.truncate(CANDIDATES);
        let asked = (asked.pieces() <= on_demand.into()).then(|| (tablebase.table(kind, asked), u64::MAX));
        missed.extend(asked.filter(is_wanted));
        let account = &self.accounts[kind as usize];
        let offers = missed.into_iter().map(|(table, count)| {
            let needed = account.needed_for(&[table], game);
            let missing = needed.iter().filter(|&&table| !tablebase.has(table));
            let cost =
                missing.map(|&table| tablebase.cost(table).microseconds).sum::<u64>() * NODES_PER_MICROSECOND;
            (count as f64 / cost as f64, needed, cost)
        });
        let affordable = offers.filter(|&(_, _, cost)| cost > 0 && account.spent + cost <= account.credit);
        affordable.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, needed, cost)| (needed, cost))
    }
}
