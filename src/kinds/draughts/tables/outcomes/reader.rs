//! One thread's access to the outcome tables.

use std::sync::Arc;

use foldhash::HashMap;

use super::lanes::outcome_against;
use super::runs::Runs;
use crate::kinds::draughts::rules::{Move, Position};
use crate::kinds::draughts::tables::failure::Miss;
use crate::kinds::draughts::tables::pairing::Pairing;
use crate::kinds::draughts::tables::table::Table;
use crate::kinds::draughts::tables::tablebase::Tablebase;
use crate::kinds::draughts::tables::value::Wdl;
use crate::runtime::Memory;

pub(crate) struct Reader<'a> {
    tablebase: Arc<Tablebase>,
    memory: &'a Memory,
    /// The tablebase's generation when `present` was last cleared. If the two differ, `present` is out of date.
    generation: usize,
    /// Whether each table that has been asked for exists.
    present: HashMap<Pairing, bool>,
    /// A scratch stack for generating captures.
    moves: Vec<Move>,
}

impl<'a> Reader<'a> {
    pub(crate) fn new(tablebase: Arc<Tablebase>, memory: &'a Memory) -> Self {
        Self {
            generation: tablebase.generation(),
            tablebase,
            memory,
            present: HashMap::default(),
            moves: Vec::new(),
        }
    }

    /// Probes the outcome of `position`, which must have no more pieces than the largest tables. Fails if the
    /// position's own table is missing, even if smaller ones would decide it.
    pub(crate) fn outcome(&mut self, position: &Position) -> Result<Wdl, Miss> {
        if position.own == 0 {
            return Ok(Wdl::Loss);
        } else if self.generation != self.tablebase.generation() {
            self.generation = self.tablebase.generation();
            self.present.clear();
        }
        let tablebase = &*self.tablebase;
        let (rules, pairing) = (tablebase.game.rules(), tablebase.layout.pairing(position));
        if !*self.present.entry(pairing).or_insert_with(|| tablebase.has(Table::Outcomes(pairing))) {
            Err(Miss::Table(Table::Outcomes(pairing)))
        } else if rules.capturers(position) == 0 {
            self.stored(position)
        } else {
            self.best_move(position)
        }
    }

    /// The outcome of the best move, according to the tables of the positions after the moves.
    pub(super) fn best_move(&mut self, position: &Position) -> Result<Wdl, Miss> {
        let first = self.moves.len();
        self.tablebase.game.rules().moves(position, &mut self.moves);
        let best = (first..self.moves.len()).try_fold(Wdl::Loss, |best, index| match best {
            Wdl::Win => Ok(best),
            _ => Ok(best.max(self.outcome(&position.after(self.moves[index]))?.opposite())),
        });
        self.moves.truncate(first);
        best
    }

    /// Looks up a position in which the side to move has no capture.
    fn stored(&self, position: &Position) -> Result<Wdl, Miss> {
        let (tablebase, memory) = (&*self.tablebase, self.memory);
        let [moving, moved] = tablebase.layout.places(position);
        let key = moving.id.stored_key_with(moved.id);
        let runs = match tablebase.cache.get(key) {
            Some(runs) => runs,
            None => {
                let runs = Arc::new(Runs::read(tablebase, moved.id, moving.id, memory)?);
                tablebase.cache.put(key, runs.clone(), runs.bytes(), tablebase.capacity(memory), memory);
                runs
            }
        };
        Ok(outcome_against(runs.get(moved.lane, moving.lane)))
    }
}
