//! The limits on the number of pieces in a table, and estimates of the tables' sizes.

use super::index::choose;
use crate::kinds::draughts::rules::Game;

impl Game {
    /// The most pieces that a table may have and still be built automatically when a search needs it.
    pub(crate) fn pieces_on_demand(self) -> u8 {
        if self.geometry().side > 8 { 4 } else { 5 }
    }

    /// The most pieces that any table has. Tables with one more would take tens of gigabytes, and have wins too long
    /// for a byte.
    pub fn most_tabled_pieces(self) -> u8 {
        self.pieces_on_demand() + 1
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

    /// Estimates the disk space that all tables of at most `max_pieces` pieces take.
    pub fn stored_bytes(self, max_pieces: u8) -> f64 {
        // These bytes per position are a little above the measured ones. The more draws a table has, the better it
        // compresses.
        let per_position = match (self.rules().kings_fly, self.side()) {
            (false, _) => 0.55,
            (true, 8) => 0.45,
            (true, _) => 0.3,
        };
        self.positions(max_pieces) * per_position
    }
}
