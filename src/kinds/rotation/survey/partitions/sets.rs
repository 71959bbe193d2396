//! Sets of cells as bit masks.

use rayon::join;

/// Every subset of the first `cell_count` cells that has `size` members, in rising order, by Gosper's hack.
/// `size` must not be 0.
pub(crate) fn subsets(cell_count: usize, size: usize) -> impl Iterator<Item = u32> {
    let next = |&set: &u32| {
        let carried = set + (set & set.wrapping_neg());
        Some(carried | ((set ^ carried) >> 2 >> set.trailing_zeros()))
    };
    std::iter::successors(Some((1 << size) - 1), next).take_while(move |set| set >> cell_count == 0)
}

pub(crate) fn binomial(count: usize, size: usize) -> usize {
    (0..size).fold(1, |ways, taken| ways * (count - taken) / (taken + 1))
}

/// The members of `among` whose indices within it are in `places`: a parallel bit deposit.
pub(super) fn chosen(mut places: u32, mut among: u32) -> u32 {
    let mut set = 0;
    while places != 0 {
        set |= (among & among.wrapping_neg()) * (places & 1);
        (places, among) = (places >> 1, among & (among - 1));
    }
    set
}

/// A permutation of cells as it acts on sets, with a look-up table for each byte of a set.
pub(super) struct SetMove([[u32; 256]; 4]);

impl SetMove {
    pub(super) fn new(sends: &[u8]) -> Self {
        let image = |set: usize| {
            sends.iter().enumerate().fold(0, |image, (cell, &to)| image | ((set >> cell & 1) as u32) << to)
        };
        Self(std::array::from_fn(|place| std::array::from_fn(|byte| image(byte << (8 * place)))))
    }

    pub(super) fn apply(&self, set: u32) -> u32 {
        self.0.iter().zip(set.to_le_bytes()).fold(0, |image, (table, byte)| image | table[usize::from(byte)])
    }
}

/// The zeta transform: replaces each set's entry with the sum over its subsets. It recurses on halves, to
/// stay in the CPU's cache.
pub(crate) fn sum_over_subsets(entries: &mut [u32]) {
    let add =
        |without: &[u32], with: &mut [u32]| with.iter_mut().zip(without).for_each(|(sum, part)| *sum += part);
    let length = entries.len();
    if length == 1 || entries.iter().all(|&entry| entry == 0) {
        return;
    }
    if let Ok(few) = <&mut [u32; 16]>::try_from(&mut *entries) {
        for cell in [1, 2, 4, 8] {
            (0..16).filter(|set| set & cell != 0).for_each(|set| few[set] += few[set ^ cell]);
        }
        return;
    }
    let (without, with) = entries.split_at_mut(length / 2);
    if length > 1 << 18 {
        join(|| sum_over_subsets(without), || sum_over_subsets(with));
    } else {
        sum_over_subsets(without);
        sum_over_subsets(with);
    }
    add(without, with);
}
