//! Turns byte offsets into lines and columns, quickly even on a line of megabytes.

use super::Span;

/// The index stores a running count of characters at intervals of this many bytes, which bounds the scan for a column.
const CHECKPOINT_BYTES: usize = 256;

/// What a column counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Byte,
    Character,
    Utf16,
}

impl Unit {
    pub(super) fn count(self, bytes: &[u8]) -> u32 {
        let characters = || bytes.iter().filter(|&&byte| byte & 0xC0 != 0x80).count();
        let count = match self {
            Unit::Byte => bytes.len(),
            Unit::Character => characters(),
            Unit::Utf16 => characters() + bytes.iter().filter(|&&byte| byte >= 0xF0).count(),
        };
        count as u32
    }
}

/// A line and a column, both counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub line: u32,
    pub column: u32,
}

#[derive(Debug)]
pub(super) struct LineIndex {
    /// The byte offset at which each line starts.
    starts: Vec<u32>,
    /// For each multiple of `CHECKPOINT_BYTES` bytes, the length of the text before it in each [`Unit`].
    counts: Vec<[u32; 3]>,
}

impl LineIndex {
    pub(super) fn new(text: &str) -> Self {
        let bytes = text.as_bytes();
        let mut starts = vec![0];
        for (at, &byte) in bytes.iter().enumerate() {
            if byte == b'\n' || (byte == b'\r' && bytes.get(at + 1) != Some(&b'\n')) {
                starts.push(at as u32 + 1);
            }
        }
        let mut total = [0; 3];
        let mut counts = vec![total];
        for chunk in bytes.chunks(CHECKPOINT_BYTES) {
            for unit in [Unit::Byte, Unit::Character, Unit::Utf16] {
                total[unit as usize] += unit.count(chunk);
            }
            counts.push(total);
        }
        Self { starts, counts }
    }

    pub(super) fn line_of(&self, offset: u32) -> u32 {
        self.starts.partition_point(|&start| start <= offset) as u32 - 1
    }

    pub(super) fn position(&self, text: &str, offset: u32, unit: Unit) -> Position {
        let before = |offset: usize| {
            let checkpoint = offset / CHECKPOINT_BYTES;
            self.counts[checkpoint][unit as usize]
                + unit.count(&text.as_bytes()[checkpoint * CHECKPOINT_BYTES..offset])
        };
        let line = self.line_of(offset);
        Position { line, column: before(offset as usize) - before(self.starts[line as usize] as usize) }
    }

    pub(super) fn line_span(&self, text: &str, line: u32) -> Span {
        let start_of = |line: usize| self.starts.get(line).map_or(text.len(), |&start| start as usize);
        let start = start_of(line as usize);
        let content = text[start..start_of((line as usize).saturating_add(1))].trim_end_matches(['\n', '\r']);
        Span::new(start, start + content.len())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_line_end_starts_a_line() {
        let text = "a\nb\r\nc\rd";
        let index = LineIndex::new(text);
        let lines: Vec<_> = (0..5).map(|line| &text[index.line_span(text, line).range()]).collect();
        assert_eq!(lines, ["a", "b", "c", "d", ""]);
    }

    #[test]
    fn columns_count_the_unit_asked_for() {
        let text = format!("first\n{}x", "é😀".repeat(200));
        let index = LineIndex::new(&text);
        let column = |unit| index.position(&text, text.len() as u32 - 1, unit).column;
        assert_eq!([Unit::Byte, Unit::Character, Unit::Utf16].map(column), [1200, 400, 600]);
    }
}
