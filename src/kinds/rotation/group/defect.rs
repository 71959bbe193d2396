//! Says what is wrong with an unsolvable board of pieces, as its designer would: one is twisted, or two are swapped.

use std::cmp::Reverse;

use super::pieces::{Pieces, placements};
use super::stabiliser_chain::{Reach, StabiliserChain};
use crate::kinds::rotation::Rotation;
use crate::kinds::rotation::layout::moves::{Cells, Moves};
use crate::kinds::rotation::refutation::PieceDefect;
use crate::kinds::rotation::target::{self, ANY, Target};
use crate::runtime::{Budget, Stop};

/// Of a puzzle's targets, so many are looked at, and so many of those that have its pieces are mended.
const MAX_TARGETS: usize = 1000;
const MAX_MENDED_TARGETS: usize = 4;
/// For each kind of piece. Nearly any twist or swap does what any other does.
const MENDS_TRIED: usize = 8;

/// For a puzzle that has no solution. `None` if pieces have nothing to do with that.
pub fn find_defect(rotation: &Rotation, budget: Budget) -> Result<Option<PieceDefect>, Stop> {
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
    fitting.sort_by_cached_key(|(target, board)| Reverse(target.cells_right(board)));
    for (target, board) in fitting.iter().take(MAX_MENDED_TARGETS) {
        if let Some((from, to)) = find_mend(moves, &pieces, &placed, target, board, budget)? {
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
    /// The goal has no place for it.
    Stray(&'a Cells),
    /// The goal has one place for the two.
    Twins(&'a Cells, &'a Cells),
}

fn find_misfits<'a>(pieces: &[Piece<'a>], target: &Target, board: &[u8]) -> Vec<Misfit<'a>> {
    let (mut misfits, mut claims) = (Vec::new(), [None; 256]);
    for &Piece { cells, ref placements } in pieces {
        let suits = |(&from, &to): (&u8, &u8)| {
            [ANY, board[usize::from(from)]].contains(&target.wanted[usize::from(to)])
        };
        // A place is known by its first cell.
        let mut homes =
            placements.iter().filter(|to| cells.iter().zip(*to).all(suits)).flat_map(|to| to.iter().min());
        match homes.next() {
            None => misfits.push(Misfit::Stray(cells)),
            Some(home) if homes.all(|other| other == home) => {
                misfits
                    .extend(claims[usize::from(*home)].replace(cells).map(|twin| Misfit::Twins(twin, cells)));
            }
            Some(_) => {}
        }
    }
    misfits
}

/// A piece's cells, and where their tiles should go for the board to have a solution. Twists are tried before swaps,
/// and of each those that put most tiles right, which on a board that is solved but for the slip undo just that.
fn find_mend(
    moves: &Moves,
    pieces: &Pieces,
    placed: &[Piece],
    target: &Target,
    board: &[u8],
    budget: Budget,
) -> Result<Option<(Cells, Cells)>, Stop> {
    let mended = |from: &Cells, to: &Cells| {
        let mut mended = Cells::from_slice(board);
        // In a twist the second round overwrites the first.
        for (from, to) in [(to, from), (from, to)] {
            from.iter().zip(to).for_each(|(&from, &to)| mended[usize::from(to)] = board[usize::from(from)]);
        }
        mended
    };
    let mut mends = Vec::new();
    for Piece { cells, placements } in placed {
        budget.check()?;
        let kind = placements.iter().flatten().min();
        for (to, mended) in placements.iter().map(|to| (to, mended(cells, to))) {
            let is_swap = !cells.contains(&to[0]);
            mends.extend(
                (*mended != *board)
                    .then(|| (is_swap, kind, Reverse(target.cells_right(&mended)), *cells, to)),
            );
        }
    }
    mends.sort_unstable();
    let mut tried = Vec::from_iter(
        mends.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)).flat_map(|like| like.iter().take(MENDS_TRIED)),
    );
    tried.sort_by_key(|(is_swap, _, right, ..)| (is_swap, right));
    let chain = StabiliserChain::new(moves, target, pieces, budget)?;
    let mend =
        tried.into_iter().find(|(.., from, to)| matches!(chain.reach(&mended(from, to)), Reach::By(_)));
    Ok(mend.map(|&(.., from, to)| (from.clone(), to.clone())))
}
