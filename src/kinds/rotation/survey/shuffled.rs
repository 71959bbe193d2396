//! Visits the numbers below some length in a random order, without storing them.

use crate::model::rearrange::SeededRng;

/// Steps from a random start by a random stride. The stride is coprime to `length`, so each number comes
/// exactly once.
pub(crate) fn shuffled(length: u64, rng: &mut SeededRng) -> impl Iterator<Item = u64> + use<> {
    let mut below = |end: u64| (0..4).fold(0, |bits, _| bits << 16 | rng.below(1 << 16) as u64) % end.max(1);
    // Boards with nearby numbers look alike, so the stride is a long one.
    let (start, least) = (below(length), length / 4 + below(length / 2));
    let stride = (least..).find(|&stride| greatest_common_divisor(stride, length) == 1).unwrap_or(1);
    let onward =
        move |&number: &u64| Some(number + stride - if number + stride >= length { length } else { 0 });
    (0..length).zip(std::iter::successors(Some(start), onward)).map(|(_, number)| number)
}

fn greatest_common_divisor(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}
