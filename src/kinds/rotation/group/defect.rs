//! Explains an unsolvable board of pieces as its designer would: a piece is twisted, two are swapped, or one
//! has no place in the goal.

use std::cmp::Reverse;

use super::pieces::placements;
use super::stabiliser_chain::{Reachability, StabiliserChain};
use crate::kinds::rotation::Rotation;
use crate::kinds::rotation::layout::moves::{Cells, Moves};
use crate::kinds::rotation::layout::pieces::Pieces;
use crate::kinds::rotation::refutation::PieceDefect;
use crate::kinds::rotation::target::{self, ANY, Target};
use crate::runtime::{Budget, Stop};
use crate::text::sorting::SharedSort;

/// How many of a puzzle's targets are examined.
const MAX_TARGETS: usize = 1000;
/// For how many targets a repair is sought, among those that have a place for every piece.
const MAX_REPAIRED_TARGETS: usize = 4;
/// How many twists, and how many swaps, are tried for each kind of piece. A few are enough, since nearly any
/// twist or swap has the same effect on solvability as any other.
const REPAIRS_TRIED: usize = 8;

/// Finds what is wrong with the pieces of a puzzle that is known to have no solution. Returns `None` if the
/// layout has no pieces of several cells, or no defect of theirs explains it.
pub(crate) fn find_defect(rotation: &Rotation, budget: Budget) -> Result<Option<PieceDefect>, Stop> {
    let moves = &rotation.layout.moves;
    let pieces = Pieces::of(moves);
    if !pieces.are_joined() {
        return Ok(None);
    }
    let placed =
        |piece| budget.check().map(|()| Piece { cells: piece, placements: placements(piece, moves) });
    let placed: Vec<Piece> = pieces.0.iter().map(placed).collect::<Result<_, _>>()?;
    let names = |cells: &[u8]| {
        Vec::from_iter(cells.iter().map(|&cell| rotation.layout.shape.names[usize::from(cell)].clone()))
    };
    let (mut targets, mut fitting) = (target::reduce(rotation), Vec::new());
    let mut misfits = None::<Vec<Misfit>>;
    for (target, board) in targets.by_ref().take(MAX_TARGETS) {
        budget.check()?;
        let found = find_misfits(&placed, &target, &board);
        fitting.extend(found.is_empty().then_some((target, board)));
        misfits.get_or_insert_with(|| found.clone()).retain(|misfit| found.contains(misfit));
    }
    if let Some(misfit) = misfits.iter().flatten().next().filter(|_| targets.next().is_none()) {
        return Ok(Some(match misfit {
            Misfit::Stray(cells) => PieceDefect::Stray(names(cells)),
            Misfit::Twins(first, second) => PieceDefect::Twins(names(first), names(second)),
        }));
    }
    fitting.sort_on(|(target, board)| Reverse(target.cells_right(board)));
    for (target, board) in fitting.iter().take(MAX_REPAIRED_TARGETS) {
        if let Some((from, to)) = find_repair(moves, &pieces, &placed, target, board, budget)? {
            let mut other = to.clone();
            other.sort_unstable();
            return Ok(Some(match other == from {
                true => PieceDefect::Twisted(names(&from)),
                false => PieceDefect::Swapped(names(&from), names(&other)),
            }));
        }
    }
    Ok((!fitting.is_empty()).then_some(PieceDefect::Several))
}

struct Piece<'a> {
    cells: &'a Cells,
    placements: Vec<Cells>,
}

#[derive(Clone, PartialEq, Eq)]
enum Misfit<'a> {
    /// The goal has no place for this piece.
    Stray(&'a Cells),
    /// The goal has only one place for these two pieces.
    Twins(&'a Cells, &'a Cells),
}

/// Finds the pieces that cannot all be placed in the goal, wherever they are moved.
fn find_misfits<'a>(pieces: &[Piece<'a>], target: &Target, board: &[u8]) -> Vec<Misfit<'a>> {
    let (mut misfits, mut occupants) = (Vec::new(), [None; 256]);
    for &Piece { cells, ref placements } in pieces {
        let suits = |(&from, &to): (&u8, &u8)| {
            [ANY, board[usize::from(from)]].contains(&target.wanted[usize::from(to)])
        };
        // The places where the piece matches the goal, each identified by its lowest cell.
        let mut homes =
            placements.iter().filter(|to| cells.iter().zip(*to).all(suits)).flat_map(|to| to.iter().min());
        match homes.next() {
            None => misfits.push(Misfit::Stray(cells)),
            Some(home) if homes.all(|other| other == home) => {
                misfits.extend(
                    occupants[usize::from(*home)].replace(cells).map(|twin| Misfit::Twins(twin, cells)),
                );
            }
            Some(_) => {}
        }
    }
    misfits
}

/// Finds one twist or swap that makes the board solvable, and returns a piece's cells and the cells that
/// their tiles should go to.
///
/// Twists are tried before swaps, and within each the ones that put the most tiles right come first. On a
/// board that is solved except for one mistake, the repair therefore undoes exactly that mistake.
fn find_repair(
    moves: &Moves,
    pieces: &Pieces,
    placed: &[Piece],
    target: &Target,
    board: &[u8],
    budget: Budget,
) -> Result<Option<(Cells, Cells)>, Stop> {
    let repaired = |from: &Cells, to: &Cells| {
        let mut repaired = Cells::from_slice(board);
        // A swap copies in both directions. In a twist, the second copy overwrites the first.
        for (from, to) in [(to, from), (from, to)] {
            from.iter().zip(to).for_each(|(&from, &to)| repaired[usize::from(to)] = board[usize::from(from)]);
        }
        repaired
    };
    let mut repairs = Vec::new();
    for Piece { cells, placements } in placed {
        budget.check()?;
        let kind = placements.iter().flatten().min();
        for (to, repaired) in placements.iter().map(|to| (to, repaired(cells, to))) {
            let is_swap = !cells.contains(&to[0]);
            repairs.extend(
                (*repaired != *board)
                    .then(|| (is_swap, kind, Reverse(target.cells_right(&repaired)), *cells, to)),
            );
        }
    }
    repairs.sort_ascending();
    let mut tried = Vec::from_iter(
        repairs.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)).flat_map(|like| like.iter().take(REPAIRS_TRIED)),
    );
    tried.sort_on(|(is_swap, _, right, ..)| (is_swap, right));
    let chain = StabiliserChain::new(moves, target, pieces, budget)?;
    let repair = tried
        .into_iter()
        .find(|(.., from, to)| matches!(chain.reach(&repaired(from, to)), Reachability::By(_)));
    Ok(repair.map(|&(.., from, to)| (from.clone(), to.clone())))
}
