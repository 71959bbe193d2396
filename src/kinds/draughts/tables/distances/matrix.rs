//! Operations on matrices of bytes. They work in chunks of a fixed size, which the compiler turns into vector
//! instructions.

/// A matrix is transposed in square tiles with this many bytes on a side.
const TILE: usize = 16;

/// The offsets of chunks of `width` bytes that cover `length` bytes. The last chunk may overlap the one before it.
#[inline(always)]
pub(crate) fn chunk_starts(length: usize, width: usize) -> impl Iterator<Item = usize> {
    (0..length.div_ceil(width)).map(move |chunk| (chunk * width).min(length - width))
}

#[inline(always)]
pub(super) fn chunk<const WIDTH: usize>(bytes: &[u8], start: usize) -> [u8; WIDTH] {
    *bytes[start..].first_chunk().expect("chunks lie within their rows")
}

/// Writes the transpose of `from`, a row-major matrix with `columns` columns, into `to`. Unless the matrix is a
/// single row or column, both its dimensions must be at least 16.
pub(super) fn transpose(from: &[u8], columns: usize, to: &mut [u8]) {
    let rows = from.len() / columns;
    if rows == 1 || columns == 1 {
        return to.copy_from_slice(from);
    }
    for row in chunk_starts(rows, TILE) {
        for column in chunk_starts(columns, TILE) {
            let mut tile = [[0; TILE]; TILE];
            for (line, bytes) in tile.iter_mut().enumerate() {
                *bytes = chunk(from, (row + line) * columns + column);
            }
            // A perfect shuffle rotates each byte's 8-bit index by one bit, so four shuffles swap its row and column.
            for _ in 0..TILE.ilog2() {
                tile = shuffled(&tile);
            }
            for (line, bytes) in tile.iter().enumerate() {
                to[(column + line) * rows + row..][..TILE].copy_from_slice(bytes);
            }
        }
    }
}

/// A perfect shuffle: interleaves the bytes of the tile's two halves.
#[inline(always)]
fn shuffled(tile: &[[u8; TILE]; TILE]) -> [[u8; TILE]; TILE] {
    let (mut shuffled, (first, second)) = ([[0; TILE]; TILE], tile.as_flattened().split_at(TILE * TILE / 2));
    for ((pair, &a), &b) in shuffled.as_flattened_mut().as_chunks_mut().0.iter_mut().zip(first).zip(second) {
        *pair = [a, b];
    }
    shuffled
}
