//! Estimates the size of an orbit, before any time is spent on numbering its boards.

use crate::kinds::rotation::layout::moves::{Cells, Moves, composed, identity, permuted};
use crate::kinds::rotation::survey::board_set::BoardSet;
use crate::model::rearrange::SeededRng;
use crate::runtime::{Budget, Stop};

/// How many repeats the sample is expected to have if the orbit has exactly as many boards as the limit.
const REPEATS: u64 = 16;

/// Whether the orbit of `root` may have at most `limit` boards. It is a birthday test: the smaller the orbit,
/// the sooner random boards from it repeat.
pub(crate) fn may_be_within(limit: u64, moves: &Moves, root: &[u8], budget: Budget) -> Result<bool, Stop> {
    let (mut seen, mut repeats) = (BoardSet::new(root.len(), usize::MAX, budget), 0);
    for sends in random_products(moves).take((2 * REPEATS * limit).isqrt() as usize + REPEATS as usize) {
        repeats += u64::from(!seen.insert(&permuted(&sends, root))?.1);
        if repeats == REPEATS / 2 {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Random elements of the moves' group, by the product replacement algorithm.
fn random_products(moves: &Moves) -> impl Iterator<Item = Cells> {
    let (mut pool, mut rng) = (moves.sends.clone(), SeededRng::new(0));
    pool.resize(moves.len() + 10, identity(moves.cell_count));
    let warming_up = 50 * pool.len();
    let products = std::iter::successors(Some(identity(moves.cell_count)), move |product| {
        let first = rng.below(pool.len());
        let second = (first + 1 + rng.below(pool.len() - 1)) % pool.len();
        pool[first] = composed(&pool[first], &pool[second]);
        Some(composed(product, &pool[first]))
    });
    products.skip(warming_up)
}
