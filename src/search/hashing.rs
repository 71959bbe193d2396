//! The arithmetic of the solvers' hash tables.
//!
//! A 64-bit CPU multiplies two words into 128 bits with one instruction. WebAssembly has no such instruction, and the
//! call that stands in for it took a third of a search's time. So narrower targets use products of 32-bit halves.

const HAS_WIDE_PRODUCTS: bool = cfg!(target_pointer_width = "64");

/// Mixes two words, so that each bit of the result depends on most bits of both.
#[inline(always)]
pub(crate) fn fold(a: u64, b: u64) -> u64 {
    if HAS_WIDE_PRODUCTS {
        let product = u128::from(a) * u128::from(b);
        product as u64 ^ (product >> 64) as u64
    } else {
        let ([a_low, a_high], [b_low, b_high]) = ([a & 0xFFFF_FFFF, a >> 32], [b & 0xFFFF_FFFF, b >> 32]);
        (a_low * b_low) ^ (a_high * b_high) ^ ((a_low * b_high) ^ (a_high * b_low)).rotate_left(32)
    }
}

/// Maps a hash to an index below `len`, by its high bits.
#[inline(always)]
pub(crate) fn index_below(len: usize, hash: u64) -> usize {
    if HAS_WIDE_PRODUCTS {
        ((u128::from(hash) * len as u128) >> 64) as usize
    } else {
        (((hash >> 32) * len as u64) >> 32) as usize
    }
}
