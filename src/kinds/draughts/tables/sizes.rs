//! The limits on the number of pieces in a table, and estimates of what tables cost.

use super::index::choose;
use super::table::{Kind, Table};
use super::tablebase::Tablebase;
use crate::kinds::draughts::rules::Game;
use crate::model::MissingTables;

/// Outcome tables have at most this many pieces on a side, unless more are asked for. Few endings are so uneven.
pub const USUAL_PER_SIDE: u8 = 4;

/// The most pieces that one kind of table has.
#[derive(Clone, Copy)]
pub struct Limits {
    /// The most that a table may have and still be built automatically when a search needs it.
    pub on_demand: u8,
    pub most: u8,
}

/// What it takes to build a table, as it was measured for a few of the games.
pub struct Cost {
    pub bytes: u64,
    /// The time on one core.
    pub microseconds: u64,
}

impl Tablebase {
    pub fn cost(&self, table: Table) -> Cost {
        // Flying kings have more moves, and more captures. The more one outcome prevails, the smaller a table is.
        let class = usize::from(self.game.rules().kings_fly) + usize::from(self.game.side() > 8);
        let (bytes, microseconds) = match (table, 2 * table.per_side() - table.pieces()) {
            (Table::Distances(_), _) => ([1500, 1100, 900][class], [140, 410, 410][class]),
            (Table::Outcomes(_), 0) => ([2000, 1900, 1100][class], [300, 550, 1000][class]),
            (Table::Outcomes(_), 1) => ([1000, 1700, 1500][class], [260, 550, 1000][class]),
            (Table::Outcomes(_), _) => ([100, 300, 1200][class], [260, 550, 750][class]),
        };
        let blocks = self.blocks(table) as u64;
        Cost { bytes: blocks * bytes, microseconds: blocks * microseconds }
    }
}

impl Game {
    pub fn limits(self, kind: Kind) -> Limits {
        let (on_demand, most) = match (kind, self.side()) {
            (Kind::Outcomes, 8) => (6, 8),
            (Kind::Outcomes, _) => (5, 6),
            // Distances for one piece more would take tens of gigabytes, and have wins too long for a byte.
            (Kind::Distances, 8) => (5, 6),
            (Kind::Distances, _) => (4, 5),
        };
        Limits { on_demand, most }
    }

    /// The smallest build that includes the tables of this `kind` with `pieces` pieces in all, and `per_side` on one side.
    pub fn smallest_build(self, kind: Kind, pieces: u8, per_side: u8) -> MissingTables {
        let has_outcomes_only = kind == Kind::Outcomes;
        MissingTables {
            rules: self.rules().name.into(),
            pieces,
            lacked_memory: false,
            spares_distances: has_outcomes_only && pieces <= self.limits(Kind::Distances).most,
            per_side: Some(per_side).filter(|&per_side| has_outcomes_only && per_side > USUAL_PER_SIDE),
        }
    }

    /// Counts the positions with at most `max_pieces` pieces in which White is to move and each side has a piece.
    pub fn positions(self, max_pieces: u8) -> f64 {
        let (squares, row) = (self.geometry().square_count(), self.geometry().side / 2);
        let max_pieces = u32::from(max_pieces).min(squares);
        let ways = |all: u32, some: u32| choose(all, some) as f64;
        // Counts the ways to place the men. White's men on their back row cannot take a square from Black's men,
        // which would be crowned there, so the sum is over how many of White's men are `ahead` of that row.
        let men = |white: u32, black: u32| -> f64 {
            let split = |ahead: u32| ways(row, white - ahead) * ways(squares - 2 * row, ahead);
            (0..=white).map(|ahead| split(ahead) * ways((squares - row).saturating_sub(ahead), black)).sum()
        };
        let mut total = 0.0;
        for (white, black) in
            (1..max_pieces).flat_map(|white| (1..=max_pieces - white).map(move |black| (white, black)))
        {
            for (white_men, black_men) in
                (0..=white).flat_map(|men| (0..=black).map(move |other| (men, other)))
            {
                let (free, white_kings) = (squares - white_men - black_men, white - white_men);
                let kings = ways(free, white_kings) * ways(free - white_kings, black - black_men);
                total += men(white_men, black_men) * kings;
            }
        }
        total
    }

    /// A rough estimate of the disk space for all outcomes of at most `max_pieces` pieces, however many that is.
    pub fn outcome_bytes(self, max_pieces: u8) -> f64 {
        self.positions(max_pieces) / 64.0
    }
}
