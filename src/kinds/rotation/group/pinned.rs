//! The tiles whose goal cells are known, and the parity of their permutation.

use super::pieces::Pieces;
use crate::kinds::rotation::layout::moves::{Cells, Moves, identity, is_odd};
use crate::kinds::rotation::target::{ANY, Target};

/// The tiles that are alone in their class, so that it is known where each must go.
pub struct PinnedTiles {
    /// For each orbit and class, the tile's goal cell, or `ANY`.
    homes: Vec<Cells>,
    count: usize,
    /// The cells of the orbits whose tiles are all pinned, if every move has the same parity on them,
    /// and whether that is odd.
    parity: Option<(Vec<u8>, bool)>,
}

impl PinnedTiles {
    pub fn new(moves: &Moves, target: &Target) -> Self {
        let (mut homes, mut count, mut whole) = (Vec::new(), 0, Vec::new());
        for orbit in &moves.orbits {
            let class = |cell: u8| target.first[usize::from(cell)];
            let lone: Vec<u8> = orbit
                .iter()
                .copied()
                .filter(|&cell| orbit.iter().filter(|&&other| class(other) == class(cell)).count() == 1)
                .collect();
            let mut home: Cells = orbit.iter().map(|_| ANY).collect();
            // A lone tile that the goal does not name has a home only if no other cell is free.
            let free = orbit.iter().filter(|&&cell| target.wanted[usize::from(cell)] == ANY).count();
            let before = count;
            for cell in lone.into_iter().filter(|&cell| free == 1 || target.wanted[usize::from(cell)] != ANY)
            {
                home[usize::from(class(cell))] = cell;
                count += 1;
            }
            if count - before == orbit.len() {
                whole.extend(orbit);
            }
            homes.push(home);
        }
        let odd = moves.sends.first().is_some_and(|sends| is_odd(sends, &whole));
        let uniform = !whole.is_empty() && moves.sends.iter().all(|sends| is_odd(sends, &whole) == odd);
        Self { homes, count, parity: uniform.then_some((whole, odd)) }
    }

    /// For each pinned goal cell, where its tile is now.
    fn places(&self, moves: &Moves, board: &[u8]) -> Cells {
        let mut places = identity(board.len());
        for (orbit, homes) in moves.orbits.iter().zip(&self.homes) {
            for &cell in orbit {
                let home = homes[usize::from(board[usize::from(cell)])];
                if home != ANY {
                    places[usize::from(home)] = cell;
                }
            }
        }
        places
    }

    /// Raises a bound on the distance to the next that parity allows; `None` if it allows none.
    pub fn round_up(&self, moves: &Moves, board: &[u8], bound: usize) -> Option<usize> {
        let Some((cells, moves_are_odd)) = &self.parity else { return Some(bound) };
        let odd = is_odd(&self.places(moves, board), cells);
        if *moves_are_odd { Some(bound + (bound + usize::from(odd)) % 2) } else { (!odd).then_some(bound) }
    }

    /// Whether enough can be told apart for the group to rule out more than the orbits do.
    pub fn can_refute(&self, pieces: &Pieces) -> bool {
        self.count > 1 || pieces.are_joined()
    }
}
