//! Zeroed memory for tables that are probed at random.

use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout};

use super::memory::{Lease, Memory};
use super::stop::Stop;

const HUGE_PAGE: usize = 2 << 20;

/// A zeroed block of memory that is charged to the budget.
pub struct Pages {
    block: block::Block,
    lease: Lease,
}

impl Pages {
    /// The size of the largest block. It is 2 GiB in WebAssembly, where the memory limit may be higher.
    pub const MAX_BYTES: usize = isize::MAX as usize / HUGE_PAGE * HUGE_PAGE;

    pub fn new(bytes: usize, memory: &Memory) -> Result<Self, Stop> {
        // Rounding up can waste almost a whole huge page, which matters only for a small table in a small budget.
        let is_huge = bytes > 4 * HUGE_PAGE || bytes > HUGE_PAGE / 2 && memory.available() > 64 * HUGE_PAGE;
        let bytes = bytes.max(1).next_multiple_of(if is_huge { HUGE_PAGE } else { 8 });
        let lease = Lease::new(memory, bytes)?;
        Ok(Self { block: block::zeroed(bytes).ok_or(Stop::Memory)?, lease })
    }

    pub fn bytes(&self) -> usize {
        self.lease.bytes()
    }

    #[inline]
    pub fn view<T: FromBytes + Immutable + KnownLayout>(&self) -> &[T] {
        <[T]>::ref_from_bytes(self.block.as_bytes())
            .unwrap_or_else(|_| unreachable!("pages are aligned, and whole words long"))
    }

    /// Views the block as a mutable slice. `T` may be an atomic type, so that several threads can fill the table.
    pub fn view_mut<T: FromBytes + IntoBytes + KnownLayout>(&mut self) -> &mut [T] {
        <[T]>::mut_from_bytes(self.block.as_mut_bytes())
            .unwrap_or_else(|_| unreachable!("pages are aligned, and whole words long"))
    }
}

/// The block is mapped apart from the heap, so that it can use huge pages and goes back to the system when dropped.
#[cfg(not(target_family = "wasm"))]
mod block {
    pub(super) type Block = memmap2::MmapMut;

    pub(super) fn zeroed(bytes: usize) -> Option<Block> {
        let map = Block::map_anon(bytes).ok()?;
        // A failure is ignored: without huge pages the table is merely slower.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Some(map)
    }
}

/// WebAssembly cannot map memory, so the block is on the heap.
#[cfg(target_family = "wasm")]
mod block {
    use zerocopy::FromZeros;

    pub(super) type Block = Box<[u64]>;

    pub(super) fn zeroed(bytes: usize) -> Option<Block> {
        <[u64]>::new_box_zeroed_with_elems(bytes / size_of::<u64>()).ok()
    }
}
