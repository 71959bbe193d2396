//! Published counts of move sequences, which the tests and the benchmark both hold the rules to.

use super::game::{Game, Rules};
use super::position::{Move, Position};

/// A position with its counts.
pub struct PerftCase {
    game: Game,
    position: Position,
    /// For each depth from 1.
    pub counts: &'static [u64],
}

impl PerftCase {
    /// The sequences of `depth` moves. The last moves are counted without being played.
    pub fn perft(&self, depth: usize) -> u64 {
        perft(self.game.rules(), &self.position, depth, &mut Vec::new())
    }
}

/// Both games' starting positions, and two international ones that are rich in captures.
pub fn cases() -> [PerftCase; 4] {
    let case = |game: Game, white_to_move, own: Vec<u32>, enemy: Vec<u32>, kings: Vec<u32>, counts| {
        let [own, enemy, kings] = [own, enemy, kings]
            .map(|numbers| numbers.into_iter().map(|number| game.geometry().bit(number)).sum());
        PerftCase { game, position: Position { own, enemy, kings, white_to_move }, counts }
    };
    let (english, international) = (Game::English, Game::International);
    [
        case(
            english,
            false,
            (1..=12).collect(),
            (21..=32).collect(),
            vec![],
            &[7, 49, 302, 1469, 7361, 36768, 179740, 845931, 3963680, 18391564][..],
        ),
        case(
            international,
            true,
            (31..=50).collect(),
            (1..=20).collect(),
            vec![],
            &[9, 81, 658, 4265, 27117, 167140, 1049442, 6483961, 41022423],
        ),
        case(
            international,
            false,
            vec![17, 24],
            vec![6, 9, 10, 11, 20, 21, 22, 23, 30, 31, 33, 37, 41, 42, 43, 44, 46],
            vec![17, 24, 31],
            &[14, 55, 1168, 5432, 87195, 629010, 9041010],
        ),
        case(
            international,
            true,
            vec![25, 27, 28, 30, 32, 33, 34, 35, 37, 38],
            vec![12, 13, 14, 16, 18, 19, 21, 23, 24, 26],
            vec![],
            &[6, 12, 30, 73, 215, 590, 1944, 6269, 22369, 88050, 377436, 1910989],
        ),
    ]
}

/// `stack` is scratch space.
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
