//! Naive retrograde analysis, as a reference for tests. It shares nothing with the engine but the move generator.

use std::collections::VecDeque;

use foldhash::HashMap;

use super::rules::{Game, Position};
use super::tables::Distance;

/// The distance of every position that is reachable from `start`. Reaching `avoided` counts as a draw.
pub(super) fn distances(
    game: Game,
    start: &Position,
    avoided: Option<&Position>,
) -> HashMap<Position, Distance> {
    let (mut positions, mut parents) = (vec![*start], vec![Vec::new()]);
    let mut numbers = HashMap::from_iter([(*start, 0)]);
    // For each position, how many of its moves are not yet known to lose.
    let (mut open_moves, mut settled) = (Vec::new(), VecDeque::new());
    while let Some(&position) = positions.get(open_moves.len()) {
        let (number, is_avoided) = (open_moves.len(), avoided == Some(&position));
        let moves = if is_avoided { Vec::new() } else { game.rules().legal_moves(&position) };
        open_moves.push(moves.len());
        if moves.is_empty() && !is_avoided {
            settled.push_back(number);
        }
        for next in moves.into_iter().map(|played| position.after(played)) {
            let child = *numbers.entry(next).or_insert_with(|| {
                positions.push(next);
                parents.push(Vec::new());
                positions.len() - 1
            });
            parents[child].push(number);
        }
    }

    let mut found = vec![Distance::Draw; positions.len()];
    settled.iter().for_each(|&number| found[number] = Distance::Loss(0));
    // Breadth first, so a win is settled by its quickest move and a loss by its slowest.
    while let Some(child) = settled.pop_front() {
        for &parent in &parents[child] {
            open_moves[parent] -= 1;
            found[parent] = match (found[parent], found[child]) {
                (Distance::Draw, Distance::Loss(moves)) => Distance::Win(moves + 1),
                (Distance::Draw, Distance::Win(moves)) if open_moves[parent] == 0 => Distance::Loss(moves),
                _ => continue,
            };
            settled.push_back(parent);
        }
    }
    positions.into_iter().zip(found).collect()
}
