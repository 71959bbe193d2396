//! Builds rotation puzzles from permutations: cubes, and small random layouts of pieces.

use fastrand::Rng;

use super::samples;
use crate::kinds::rotation::Rotation;
use crate::kinds::rotation::layout::moves::{Cells, composed, cycles, identity, inverse, permuted};

/// A layout, given by its moves and its goal. Cells are named `c0`, `c1` and so on. A tile of the goal may be `?`.
#[derive(Clone)]
pub(crate) struct Permutations {
    pub moves: Vec<Cells>,
    pub goal: Vec<String>,
}

/// The permutation of `count` cells that has these cycles.
pub(crate) fn of_cycles(count: usize, cycles: &[&[u8]]) -> Cells {
    let mut sends = identity(count);
    for cycle in cycles {
        cycle.iter().zip(cycle.iter().cycle().skip(1)).for_each(|(&from, &to)| sends[usize::from(from)] = to);
    }
    sends
}

impl Permutations {
    /// A layout with the `moves` and their inverses. `tile` gives the number of the tile that the goal wants in a cell.
    pub(crate) fn both_ways(moves: &[Cells], tile: impl Fn(usize) -> usize) -> Self {
        let goal = (0..moves[0].len()).map(|cell| format!("t{}", tile(cell))).collect();
        let mut moves = Vec::from_iter(moves.iter().flat_map(|sends| [sends.clone(), inverse(sends)]));
        moves.dedup();
        Self { moves, goal }
    }

    /// A Rubik's cube with `side` layers, and the cells of each of its pieces. The moves are the quarter and half turns
    /// of every layer but the middle one. Face `2 × axis` is at the positive end of that axis.
    pub(crate) fn cube(side: i32) -> (Self, Vec<Cells>) {
        let along = || (1 - side..side).step_by(2);
        let mut stickers = Vec::new();
        for (axis, end) in (0..3).flat_map(|axis| [(axis, side), (axis, -side)]) {
            for mut place in along().flat_map(|first| along().map(move |second| [end, first, second])) {
                place.rotate_right(axis);
                stickers.push(place);
            }
        }
        let piece_of = |place: &[i32; 3]| place.map(|at| at.clamp(1 - side, side - 1));
        let mut quarters = Vec::new();
        for (axis, layer) in
            (0..3).flat_map(|axis| along().filter(|&layer| layer != 0).map(move |layer| (axis, layer)))
        {
            let turned = |&(mut place): &[i32; 3]| {
                if piece_of(&place)[axis] == layer {
                    (place[(axis + 1) % 3], place[(axis + 2) % 3]) =
                        (-place[(axis + 2) % 3], place[(axis + 1) % 3]);
                }
                stickers.iter().position(|&other| other == place).unwrap() as u8
            };
            quarters.push(Cells::from_iter(stickers.iter().map(turned)));
        }
        let mut cube = Self::both_ways(&quarters, |cell| cell / side.pow(2) as usize);
        cube.moves.extend(quarters.iter().map(|sends| composed(sends, sends)));
        let (mut cells, piece) =
            (identity(stickers.len()), |cell: &u8| piece_of(&stickers[usize::from(*cell)]));
        cells.sort_by_key(piece);
        (cube, cells.chunk_by(|a, b| piece(a) == piece(b)).map(Cells::from_slice).collect())
    }

    /// A random puzzle with three or four pieces of two or three cells each. On its board a piece may be twisted, two
    /// pieces may be swapped, or two single stickers may be swapped, so it is often unsolvable.
    pub(crate) fn random_pieces(rng: &mut Rng) -> Rotation {
        let (pieces, stickers) = (rng.u8(3..5), rng.u8(2..4));
        let count = usize::from(pieces * stickers);
        let moving = |rng: &mut Rng, length: usize| {
            let (mut order, mut sends) = (identity(pieces.into()), identity(count));
            rng.shuffle(&mut order);
            for (&from, &to) in order[..length].iter().zip(order[..length].iter().cycle().skip(1)) {
                let twist = rng.u8(..stickers) * u8::from(rng.bool());
                (0..stickers).for_each(|at| {
                    sends[usize::from(from * stickers + at)] = to * stickers + (at + twist) % stickers
                });
            }
            sends
        };
        let mut moves = Vec::from_iter((0..rng.usize(2..4)).map(|length| moving(rng, 2 + length % 2)));
        moves.sort();
        moves.dedup();
        let colours = rng.usize(3..=count);
        let tiles = Vec::from_iter((0..count).map(|_| format!("t{}", rng.usize(..colours))));
        let (mut slip, length) = (identity(count), rng.usize(1..3));
        slip.swap(0, if rng.u8(..4) == 0 { rng.usize(..count) } else { 0 });
        let board = permuted(&composed(&composed(&slip, &moving(rng, length)), &moves[0]), &identity(count));
        let free = if rng.u8(..4) == 0 { rng.usize(..count / 2) } else { 0 };
        let goal =
            (0..count).map(|cell| if cell < free { "?".into() } else { tiles[cell].clone() }).collect();
        Self { moves, goal }.with_tiles(board.iter().map(|&cell| &tiles[usize::from(cell)]))
    }

    /// The product of `length` random moves.
    pub(crate) fn scramble(&self, length: usize, rng: &mut Rng) -> Cells {
        let random = |sends: Cells, _| composed(&sends, &self.moves[rng.usize(..self.moves.len())]);
        (0..length).fold(identity(self.goal.len()), random)
    }

    /// The puzzle whose board is the goal, permuted by `sends`.
    pub(crate) fn after(&self, sends: &[u8]) -> Rotation {
        self.with_tiles(inverse(sends).iter().map(|&cell| &self.goal[usize::from(cell)]))
    }

    fn with_tiles<'a>(&self, tiles: impl Iterator<Item = &'a String>) -> Rotation {
        let names = |cells: Vec<usize>| String::from_iter(cells.iter().map(|cell| format!("c{cell} ")));
        let written = |(number, sends): (usize, &Cells)| {
            format!(
                "move m{number} {}\n",
                String::from_iter(cycles(sends).into_iter().map(|cycle| format!("({})", names(cycle))))
            )
        };
        let (cells, moves) = (
            names((0..self.goal.len()).collect()),
            String::from_iter(self.moves.iter().enumerate().map(written)),
        );
        let (goal, board) = (self.goal.join(" "), Vec::from_iter(tiles.cloned()).join(" "));
        samples::first_rotation(&format!(
            "layout l {{ cells {{ {cells}}}\n{moves}goal {{ {goal} }} }}\nrotation p {{ layout l; board {{ {board} }} }}"
        ))
    }
}
