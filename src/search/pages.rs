//! Zeroed memory for tables that are probed at random.

use memmap2::MmapMut;
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout};

use super::{Lease, Memory, Stop};

const HUGE_PAGE: usize = 2 << 20;

/// Mapped apart from the heap, so that it can use huge pages and is really given back when dropped.
pub struct Pages {
    map: MmapMut,
    lease: Lease,
}

impl Pages {
    pub fn new(bytes: usize, memory: &Memory) -> Result<Self, Stop> {
        // Rounding up may waste nearly a page, which is too much only beside little memory.
        let is_huge = bytes > 4 * HUGE_PAGE || bytes > HUGE_PAGE / 2 && memory.available() > 64 * HUGE_PAGE;
        let bytes = bytes.max(1).next_multiple_of(if is_huge { HUGE_PAGE } else { 8 });
        let lease = Lease::new(memory, bytes)?;
        let map = MmapMut::map_anon(bytes).map_err(|_| Stop::Memory)?;
        // Only advice: without it the table is merely slower.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Ok(Self { map, lease })
    }

    pub fn bytes(&self) -> usize {
        self.lease.bytes()
    }

    #[inline]
    pub fn view<T: FromBytes + Immutable + KnownLayout>(&self) -> &[T] {
        <[T]>::ref_from_bytes(&self.map)
            .unwrap_or_else(|_| unreachable!("pages are aligned, and whole words long"))
    }

    /// Atomics may be asked for, to fill the table from several threads.
    pub fn view_mut<T: FromBytes + IntoBytes + KnownLayout>(&mut self) -> &mut [T] {
        <[T]>::mut_from_bytes(&mut self.map)
            .unwrap_or_else(|_| unreachable!("pages are aligned, and whole words long"))
    }
}
