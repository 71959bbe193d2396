//! Parallel loops for generic code that is compiled once for each width of a state.
//!
//! Rayon's iterators generate a lot of code, so these loops hide them behind a dynamic call and compile them
//! only once. Each item costs that call and a lock, and so should be a large piece of work.

use parking_lot::Mutex;

use rayon::prelude::*;

use crate::runtime::Stop;

/// Calls `work` for each index below `count`, until one fails.
pub(crate) fn try_for_each_index(
    count: usize,
    work: &(dyn Fn(usize) -> Result<(), Stop> + Sync),
) -> Result<(), Stop> {
    (0..count).into_par_iter().try_for_each(work)
}

pub(crate) fn for_each_mut<T: Send>(items: &mut [T], work: impl Fn(usize, &mut T) + Sync) {
    if let [only] = items {
        return work(0, only);
    }
    let items: Vec<Mutex<&mut T>> = items.iter_mut().map(Mutex::new).collect();
    let _never_fails = try_for_each_index(items.len(), &|index| {
        work(index, &mut items[index].lock());
        Ok(())
    });
}
