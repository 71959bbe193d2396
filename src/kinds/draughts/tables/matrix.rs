//! Matrices of bytes, worked on in pieces of a fixed size, which the compiler turns into vector instructions.

const TILE: usize = 16;

/// The starts of pieces of `width` that cover `length`. The last may overlap the one before it.
#[inline(always)]
pub fn pieces(length: usize, width: usize) -> impl Iterator<Item = usize> {
    (0..length.div_ceil(width)).map(move |piece| (piece * width).min(length - width))
}

#[inline(always)]
pub fn piece<const WIDTH: usize>(bytes: &[u8], start: usize) -> [u8; WIDTH] {
    *bytes[start..].first_chunk().expect("pieces lie within their rows")
}

/// Each side of the matrix must be 1 long, or at least 16.
pub fn transpose(from: &[u8], columns: usize, to: &mut [u8]) {
    let rows = from.len() / columns;
    if rows == 1 || columns == 1 {
        return to.copy_from_slice(from);
    }
    for row in pieces(rows, TILE) {
        for column in pieces(columns, TILE) {
            let mut tile = [[0; TILE]; TILE];
            for (line, bytes) in tile.iter_mut().enumerate() {
                *bytes = piece(from, (row + line) * columns + column);
            }
            // Each shuffle turns a byte's address by one bit, so four swap its row with its column.
            for _ in 0..TILE.ilog2() {
                tile = shuffled(&tile);
            }
            for (line, bytes) in tile.iter().enumerate() {
                to[(column + line) * rows + row..][..TILE].copy_from_slice(bytes);
            }
        }
    }
}

/// The bytes of the two halves, taken in turn.
#[inline(always)]
fn shuffled(tile: &[[u8; TILE]; TILE]) -> [[u8; TILE]; TILE] {
    let (mut shuffled, (first, second)) = ([[0; TILE]; TILE], tile.as_flattened().split_at(TILE * TILE / 2));
    for ((pair, &a), &b) in shuffled.as_flattened_mut().as_chunks_mut().0.iter_mut().zip(first).zip(second) {
        *pair = [a, b];
    }
    shuffled
}
