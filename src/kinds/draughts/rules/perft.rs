//! Perft: published counts of the move sequences from a position. The tests and the benchmark both check the move
//! generator against them.

use super::game::{Game, Rules};
use super::position::{Move, Position};

/// A position with its published counts.
pub struct PerftCase {
    game: Game,
    position: Position,
    /// The depth of the last count.
    pub depth: usize,
    /// The counts for consecutive depths, ending at `depth`.
    pub counts: &'static [u64],
}

impl PerftCase {
    /// Counts the sequences of `depth` plies. The last ply's moves are counted without being played.
    pub fn perft(&self, depth: usize) -> u64 {
        perft(self.game.rules(), &self.position, depth, &mut Vec::new())
    }
}

/// The starting positions, and two international ones that are rich in captures. The counts at depth 9, the first
/// that tells the games on 8×8 apart, are from Rein Halbersma's library dctl.
pub fn cases() -> [PerftCase; 10] {
    let start = |game: Game, depth, counts| PerftCase {
        game,
        position: game.start(game.rules().first_side),
        depth,
        counts,
    };
    let international = |white_to_move, own: &[u32], enemy: &[u32], kings: &[u32], counts: &'static [u64]| {
        let game = Game::International;
        let [own, enemy, kings] = [own, enemy, kings]
            .map(|numbers| numbers.iter().map(|&number| game.geometry().bit(number)).sum());
        PerftCase {
            game,
            position: Position { own, enemy, kings, white_to_move },
            depth: counts.len(),
            counts,
        }
    };
    [
        start(Game::English, 10, &[7, 49, 302, 1469, 7361, 36768, 179740, 845931, 3963680, 18391564][..]),
        start(Game::International, 9, &[9, 81, 658, 4265, 27117, 167140, 1049442, 6483961, 41022423]),
        international(
            false,
            &[17, 24],
            &[6, 9, 10, 11, 20, 21, 22, 23, 30, 31, 33, 37, 41, 42, 43, 44, 46],
            &[17, 24, 31],
            &[14, 55, 1168, 5432, 87195, 629010, 9041010],
        ),
        international(
            true,
            &[25, 27, 28, 30, 32, 33, 34, 35, 37, 38],
            &[12, 13, 14, 16, 18, 19, 21, 23, 24, 26],
            &[],
            &[6, 12, 30, 73, 215, 590, 1944, 6269, 22369, 88050, 377436, 1910989],
        ),
        start(Game::Russian, 9, &[4570586]),
        start(Game::Brazilian, 9, &[4431766]),
        start(Game::Pool, 9, &[4570534]),
        start(Game::Italian, 9, &[3860875]),
        start(Game::Spanish, 9, &[3860866]),
        start(Game::Czech, 9, &[3963671]),
    ]
}

/// Counts the sequences of `depth` plies from `position`. `stack` is scratch space.
fn perft(rules: &Rules, position: &Position, depth: usize, stack: &mut Vec<Move>) -> u64 {
    let first = stack.len();
    rules.moves(position, stack);
    let count = match depth {
        1 => (stack.len() - first) as u64,
        _ => (first..stack.len())
            .map(|index| perft(rules, &position.after(stack[index]), depth - 1, stack))
            .sum(),
    };
    stack.truncate(first);
    count
}
