mod distances;
mod outcomes;
mod storage;

use std::sync::Arc;

use super::{Build, BuildError, Kind, Table, Tablebase};
use crate::kinds::draughts::rules::{Game, Position, bits};
use crate::runtime::Budget;

fn build(tablebase: &Arc<Tablebase>, kind: Kind, pieces: u8, budget: Budget) -> Result<(), BuildError> {
    let tables = Table::all(kind, tablebase.game.rules(), pieces, pieces);
    Build { tablebase, budget, must_save: false, built: &|_| {} }.run(&tables)
}

/// Builds in memory all tables of these `kinds` with at most `pieces` pieces.
fn built(game: Game, kinds: &[Kind], pieces: u8, budget: Budget) -> Arc<Tablebase> {
    let tablebase = Arc::new(Tablebase::new(game, None));
    kinds.iter().for_each(|&kind| build(&tablebase, kind, pieces, budget).unwrap());
    tablebase
}

fn king_against_king() -> impl Iterator<Item = Position> {
    let squares = Game::English.geometry().squares;
    let position = |own, enemy| Position { own, enemy, kings: own | enemy, white_to_move: true };
    bits(squares).flat_map(move |own| bits(squares ^ own).map(move |enemy| position(own, enemy)))
}
