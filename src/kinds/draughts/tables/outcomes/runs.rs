//! The run-length code of a block, which can be probed without expanding it.
//!
//! The positions are taken row by row, as [`Aims`] has them for the side that has just moved. A position's value is one
//! bit for each aim. Only the quiet positions are stored: all others take the value before them, and so cost nothing.
//!
//! Each byte passes over some positions and then changes the value, which starts as 0. Its two low bits are the aims
//! that change, and its six high bits the number of positions. A byte that changes nothing passes over 64 times as
//! many.

use super::lanes::{Aims, BLANK, HOLDS, Plane, WINS, WORDS};
use crate::kinds::draughts::tables::failure::Miss;
use crate::kinds::draughts::tables::placings::{StripId, WIDTH};
use crate::kinds::draughts::tables::table::Table;
use crate::kinds::draughts::tables::tablebase::Tablebase;
use crate::runtime::Memory;

const POSITIONS: usize = WIDTH * WIDTH;
/// A probe starts from the nearest of the marks, which are this many bytes apart.
const BYTES_PER_MARK: usize = 32;

pub(super) struct Runs {
    code: Box<[u8]>,
    /// One mark for every [`BYTES_PER_MARK`] bytes: 4 times the position reached before them, plus the value there.
    marks: Box<[u32]>,
}

/// Applies one byte of code to a position and its value, which are packed as in [`Runs::marks`].
#[inline(always)]
fn advance(mark: u32, byte: u8) -> u32 {
    let (length, change) = (u32::from(byte & !3), u32::from(byte & 3));
    (mark + if change == 0 { length * 64 } else { length }) ^ change
}

/// Replaces `code` with that of `aims`, of which only the `quiet` positions matter.
#[inline(always)]
pub(super) fn encode(aims: [&Plane; 2], quiet: &Plane, code: &mut Vec<u8>) {
    code.clear();
    let (mut last, mut reached) = ([0; 2], 0);
    for index in 0..WIDTH * WORDS {
        let gaps = !quiet[index / WORDS].0[index % WORDS];
        let mut changes = [0; 2];
        for aim in [WINS, HOLDS] {
            // An addition carries each set bit through the gap that follows it.
            let set = aims[aim][index / WORDS].0[index % WORDS] & !gaps;
            let filled = set | gaps & !gaps.wrapping_add((set << 1 | last[aim]) & gaps);
            changes[aim] = filled ^ (filled << 1 | last[aim]);
            last[aim] = filled >> 63;
        }
        let mut any = changes[WINS] | changes[HOLDS];
        while any != 0 {
            let bit = any.trailing_zeros() as usize;
            let mut length = index * 64 + bit - std::mem::replace(&mut reached, index * 64 + bit);
            while length >= 64 {
                let passed = (length / 64).min(63);
                code.push((passed << 2) as u8);
                length -= passed * 64;
            }
            code.push(
                (length as u64 * 4 + (changes[HOLDS] >> bit & 1) * 2 + (changes[WINS] >> bit & 1)) as u8,
            );
            any &= any - 1;
        }
    }
}

impl Runs {
    pub(super) fn new(code: &[u8]) -> Self {
        let marks = code
            .chunks(BYTES_PER_MARK)
            .scan(0, |mark, bytes| Some(std::mem::replace(mark, bytes.iter().copied().fold(*mark, advance))));
        Self { code: code.into(), marks: marks.collect() }
    }

    /// Reads the block in which the side of one strip is `moving`, and that of the other has just `moved`.
    pub(super) fn read(
        tablebase: &Tablebase,
        moved: StripId,
        moving: StripId,
        memory: &Memory,
    ) -> Result<Self, Miss> {
        let (pairing, block) = tablebase.layout.locate(moving, moved);
        let table = Table::Outcomes(pairing);
        let open = tablebase.open(table, memory).map_err(|_| Miss::Memory)?.ok_or(Miss::Table(table))?;
        let mut code = [0; POSITIONS];
        let length = tablebase.unpack(&open, block, &mut code).ok_or(Miss::Table(table))?;
        Ok(Self::new(&code[..length]))
    }

    pub(super) fn bytes(&self) -> usize {
        size_of::<Self>() + self.code.len() + size_of_val(&*self.marks)
    }

    /// Whether each aim is achieved in one quiet position.
    #[inline(always)]
    pub(super) fn get(&self, row: usize, lane: usize) -> [bool; 2] {
        let is_reached = |mark: u32| mark as usize / 4 <= row * WIDTH + lane;
        let nearest = self.marks.partition_point(|&mark| is_reached(mark)).saturating_sub(1);
        let mut mark = self.marks.get(nearest).copied().unwrap_or(0);
        for &byte in &self.code[nearest * BYTES_PER_MARK..] {
            match advance(mark, byte) {
                next if is_reached(next) => mark = next,
                _ => break,
            }
        }
        [WINS, HOLDS].map(|aim| mark >> aim & 1 != 0)
    }

    /// Expands the code. The result means something only in the quiet positions.
    #[inline(always)]
    pub(super) fn expand(&self) -> Aims {
        let (mut aims, mut mark) = ([BLANK; 2], 0);
        for &byte in &self.code {
            mark = advance(mark, byte);
            let position = mark as usize / 4 % POSITIONS;
            for (aim, plane) in aims.iter_mut().enumerate() {
                plane[position / WIDTH].0[position / 64 % WORDS] ^=
                    u64::from(byte >> aim & 1) << (position % 64);
            }
        }
        for plane in &mut aims {
            let mut carry = 0u64;
            for word in plane.iter_mut().flat_map(|lanes| &mut lanes.0) {
                // Each bit becomes the parity of the changes up to it.
                *word = [1, 2, 4, 8, 16, 32].iter().fold(*word, |word, shift| word ^ word << shift) ^ carry;
                carry = (*word >> 63).wrapping_neg();
            }
        }
        aims
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::super::lanes::Lanes;
    use super::*;

    #[test]
    fn every_quiet_position_reads_back_whether_runs_are_long_or_short() {
        let rng = &mut Rng::with_seed(1);
        for rarity in [1, 2, 300, 20_000, usize::MAX] {
            let mut plane = |rarity| {
                let (mut plane, mut is_set) = (BLANK, false);
                for position in 0..POSITIONS {
                    is_set ^= rng.usize(..rarity) == 0;
                    plane[position / WIDTH].0[position / 64 % WORDS] |= u64::from(is_set) << (position % 64);
                }
                plane
            };
            let (aims, mut code) = ([plane(rarity), plane(rarity)], Vec::new());
            for quiet in [plane(40), [Lanes::ALL; WIDTH]] {
                encode(aims.each_ref(), &quiet, &mut code);
                let runs = Runs::new(&code);
                let expanded = runs.expand();
                assert!(code.len() <= POSITIONS);
                for (row, &quiet) in quiet.iter().enumerate() {
                    assert_eq!(
                        expanded.each_ref().map(|plane| plane[row] & quiet),
                        aims.each_ref().map(|plane| plane[row] & quiet)
                    );
                    quiet.members().for_each(|lane| {
                        let expected = aims.each_ref().map(|plane| plane[row].has(lane));
                        assert_eq!(runs.get(row, lane), expected);
                    });
                }
            }
        }
    }
}
