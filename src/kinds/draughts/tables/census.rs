//! How far tables go, and how large they are.

use super::index::choose;
use crate::kinds::draughts::rules::Game;

impl Game {
    /// Tables of up to so many pieces are built when a search needs them.
    pub fn pieces_on_demand(self) -> u8 {
        if self.geometry().side > 8 { 4 } else { 5 }
    }

    /// No table has more. The next would take tens of gigabytes, and have wins too long for a byte.
    pub fn most_tabled_pieces(self) -> u8 {
        self.pieces_on_demand() + 1
    }

    /// Those of up to so many pieces, with White to move and both sides on the board.
    pub fn positions(self, most: u8) -> f64 {
        let (squares, row) = (self.geometry().square_count(), self.geometry().side / 2);
        let most = u32::from(most).min(squares);
        let ways = |all: u32, some: u32| choose(all, some) as f64;
        // White's men on its back row leave all of Black's squares free.
        let men = |white: u32, black: u32| -> f64 {
            let split = |ahead: u32| ways(row, white - ahead) * ways(squares - 2 * row, ahead);
            (0..=white).map(|ahead| split(ahead) * ways((squares - row).saturating_sub(ahead), black)).sum()
        };
        let mut total = 0.0;
        for (white, black) in (1..most).flat_map(|white| (1..=most - white).map(move |black| (white, black)))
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

    /// About what the tables of up to so many pieces take on disk.
    pub fn stored_bytes(self, most: u8) -> f64 {
        // A little more than was measured. The more draws, the better a table is compressed.
        let per_position = match (self.rules().kings_fly, self.side()) {
            (false, _) => 0.55,
            (true, 8) => 0.45,
            (true, _) => 0.3,
        };
        self.positions(most) * per_position
    }
}
