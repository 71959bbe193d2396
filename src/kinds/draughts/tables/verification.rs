//! Decides whether a stored table can be believed.

use std::sync::Arc;

use oorandom::Rand32;

use super::outcomes::{Reader, sample};
use super::table::Table;
use super::tablebase::Tablebase;
use crate::runtime::Memory;

/// How many times a random position is drawn from each outcome table.
const DRAWS: usize = 100;

/// Whether every checksum of `table` is right and, if it has outcomes, whether random positions have the outcome of
/// their best move. A table that fails counts as absent from now on.
pub fn verify(tablebase: &Arc<Tablebase>, table: Table, memory: &Memory) -> bool {
    // Only a table that the tablebase knows to be stored can be marked as lost.
    let is_sound = tablebase.has(table)
        && tablebase.has_right_checksums(table)
        && match table {
            Table::Distances(_) => true,
            Table::Outcomes(pairing) => {
                let mut reader = Reader::new(tablebase.clone(), memory);
                // A move into a missing table shows nothing about this one.
                let is_right = |position| reader.is_consistent(position).unwrap_or(true);
                sample(tablebase, pairing, DRAWS, &mut Rand32::new(0)).iter().all(is_right)
            }
        };
    if !is_sound {
        tablebase.mark_lost(table);
    }
    is_sound
}
