//! A stable sort whose code all its callers share.
//!
//! The standard library compiles its sort anew for each type and each closure, which adds about 6 kB to the playground's
//! module at every call. This one is slower, so a search's inner loop and a list of millions use the standard one.

use std::cmp::Ordering;

pub trait SharedSort<T> {
    /// Sorts by a `key`, which is worked out once for each item.
    fn sort_on<K: Ord>(&mut self, key: impl FnMut(&T) -> K);

    fn sort_with(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    /// Sorts by the items' own order.
    fn sort_ascending(&mut self)
    where
        T: Ord,
    {
        self.sort_with(T::cmp);
    }
}

impl<T> SharedSort<T> for [T] {
    fn sort_on<K: Ord>(&mut self, key: impl FnMut(&T) -> K) {
        let keys = Vec::from_iter(self.iter().map(key));
        permute(sorted_indices(keys.len(), &|a, b| keys[a].cmp(&keys[b])), &mut |a, b| self.swap(a, b));
    }

    fn sort_with(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        permute(sorted_indices(self.len(), &|a, b| compare(&self[a], &self[b])), &mut |a, b| self.swap(a, b));
    }
}

#[inline(never)]
fn sorted_indices(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut indices = Vec::from_iter(0..count);
    indices.sort_by(|&a, &b| compare(a, b));
    indices
}

/// Brings the item at `sources[index]` to each `index`, one cycle at a time.
#[inline(never)]
fn permute(mut sources: Vec<usize>, swap: &mut dyn FnMut(usize, usize)) {
    for first in 0..sources.len() {
        let mut here = first;
        loop {
            let source = std::mem::replace(&mut sources[here], here);
            if source == first {
                break;
            }
            swap(here, source);
            here = source;
        }
    }
}

#[cfg(test)]
proptest::proptest! {
    #![proptest_config(crate::testing::seeded(100))]

    #[test]
    fn it_sorts_as_the_standard_stable_sort_does(items: Vec<u8>) {
        let [mut shared, mut standard] = [items.clone(), items];
        shared.sort_on(|item| item % 5);
        standard.sort_by_key(|item| item % 5);
        assert_eq!(shared, standard);
        shared.sort_ascending();
        standard.sort();
        assert_eq!(shared, standard);
    }
}
