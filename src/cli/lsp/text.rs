//! An open file's text exactly as the client has it, even where that is not Unicode.
//!
//! An *odd* character is a byte that is not UTF-8, or half a surrogate pair. The analysis sees a *stand-in* of
//! the same width in its place. The text itself keeps it, since the next change may complete it.

use gen_lsp_types::{Position, Range};
use ropey::{Rope, RopeSlice};

use crate::text::source::{Span, Unit};

/// For columns in bytes, and for all others.
pub const STAND_INS: [char; 2] = ['\x1A', char::REPLACEMENT_CHARACTER];

/// The rope holds a lone byte or surrogate as this plus its value. Unicode assigns nothing in that plane.
const ESCAPE: u32 = 0xD_0000;

pub struct Text {
    /// One `char` for each column, so a character of several columns is held as its bytes or surrogates.
    rope: Rope,
    unit: Unit,
}

impl Text {
    pub fn new(unit: Unit) -> Self {
        Self { rope: Rope::new(), unit }
    }

    /// Replaces a range, or everything. Says whether the client is sure to have the same text and columns now.
    pub fn replace(&mut self, range: Option<Range>, new: &[u8]) -> bool {
        let length = self.rope.len_chars();
        let (start, end) =
            range.map_or((0, length), |range| (self.index(range.start), self.index(range.end)));
        // Clients name the end of a text by any line beyond it, but no change starts further than the next.
        let fits =
            start <= end && range.is_none_or(|range| range.start.line as usize <= self.rope.len_lines());
        let (start, end) = (start.min(end), start.max(end));

        // Odd bytes on either side may now be part of a character.
        let is_escape = |at: &usize| unescaped(self.rope.char(*at)).is_some();
        let from = start - (0..start).rev().take(3).take_while(is_escape).count();
        let to = end + (end..length).take(3).take_while(is_escape).count();
        let [before, after] = [from..start, end..to].map(|part| self.bytes(self.rope.slice(part)));
        let bytes = [&before, new, &after].concat();
        self.rope.remove(from..to);
        self.rope.insert(from, &self.columns(&bytes));
        fits && (self.unit == Unit::Byte || !pieces(&bytes).any(|piece| matches!(piece, Piece::Overlong(_))))
    }

    /// The text with its stand-ins, and where those are.
    pub fn readable(&self) -> (String, Vec<Span>) {
        let bytes = self.bytes(self.rope.slice(..));
        let (mut text, mut odd) = (String::with_capacity(bytes.len()), Vec::new());
        for piece in pieces(&bytes) {
            let start = text.len();
            match (piece, self.unit) {
                (Piece::Valid(valid), _) => {
                    text += valid;
                    continue;
                }
                (Piece::Surrogate(_), Unit::Byte) => text.extend([STAND_INS[0]; 3]),
                (_, Unit::Byte) => text.push(STAND_INS[0]),
                _ => text.push(STAND_INS[1]),
            }
            odd.push(Span::new(start, text.len()));
        }
        (text, odd)
    }

    /// A position beyond its line, or beyond the text, means the end of it.
    fn index(&self, Position { line, character }: Position) -> usize {
        let Some(content) = self.rope.get_line(line as usize) else { return self.rope.len_chars() };
        let backward = content.chars_at(content.len_chars()).reversed();
        let width = content.len_chars() - backward.take_while(|c| matches!(c, '\n' | '\r')).count();
        self.rope.line_to_char(line as usize) + width.min(character as usize)
    }

    fn columns(&self, bytes: &[u8]) -> String {
        let escaped = |value: u16| char::from_u32(ESCAPE + u32::from(value)).unwrap_or_default();
        if bytes.is_ascii() {
            return String::from_utf8_lossy(bytes).into();
        } else if self.unit == Unit::Byte {
            return bytes
                .iter()
                .map(|&byte| if byte.is_ascii() { byte.into() } else { escaped(byte.into()) })
                .collect();
        }
        let mut columns = String::with_capacity(bytes.len());
        for piece in pieces(bytes) {
            match piece {
                Piece::Valid(valid) if self.unit == Unit::Utf16 && !valid.is_ascii() => columns.extend(
                    valid
                        .encode_utf16()
                        .map(|unit| char::from_u32(unit.into()).unwrap_or_else(|| escaped(unit))),
                ),
                Piece::Valid(valid) => columns += valid,
                Piece::Byte(byte) | Piece::Overlong(byte) => columns.push(escaped(byte.into())),
                Piece::Surrogate(half) => columns.push(escaped(half)),
            }
        }
        columns
    }

    /// The reverse of [`Self::columns`].
    fn bytes(&self, columns: RopeSlice) -> Vec<u8> {
        if columns.len_bytes() == columns.len_chars() {
            return String::from(columns).into();
        }
        let mut bytes = Vec::with_capacity(columns.len_bytes());
        let mut columns = columns.chunks().flat_map(str::chars).peekable();
        while let Some(column) = columns.next() {
            let character = match unescaped(column) {
                None => Ok(column),
                Some(half @ 0xD800..) => {
                    let next = columns.peek().and_then(|&next| unescaped(next));
                    let both = [half].into_iter().chain(next.filter(|_| self.unit == Unit::Utf16));
                    let whole = char::decode_utf16(both).next().and_then(Result::ok);
                    columns.next_if(|_| whole.is_some());
                    whole.ok_or(vec![0xED, 0x80 | (half >> 6 & 0x3F) as u8, 0x80 | (half & 0x3F) as u8])
                }
                Some(byte) => {
                    bytes.push(byte as u8);
                    continue;
                }
            };
            match character {
                Ok(character) => bytes.extend(character.encode_utf8(&mut [0; 4]).as_bytes()),
                Err(half) => bytes.extend(half),
            }
        }
        bytes
    }
}

fn unescaped(column: char) -> Option<u16> {
    let value = u16::try_from(u32::from(column).checked_sub(ESCAPE)?).ok()?;
    matches!(value, 0x80..=0xFF | 0xD800..=0xDFFF).then_some(value)
}

enum Piece<'a> {
    Valid(&'a str),
    Byte(u8),
    /// The first byte of a sequence that has the shape of UTF-8 and no meaning. Editors differ on its width.
    Overlong(u8),
    /// In three bytes, as WTF-8 writes it.
    Surrogate(u16),
}

fn pieces(mut rest: &[u8]) -> impl Iterator<Item = Piece<'_>> {
    std::iter::from_fn(move || {
        let valid = rest.utf8_chunks().next()?.valid();
        let (piece, length) = match *rest {
            _ if !valid.is_empty() => (Piece::Valid(valid), valid.len()),
            [0xED, high @ 0xA0..=0xBF, low @ 0x80..=0xBF, ..] => {
                (Piece::Surrogate(0xD000 | u16::from(high & 0x3F) << 6 | u16::from(low & 0x3F)), 3)
            }
            [lead @ 0xC0..=0xFD, ..]
                if rest
                    .get(1..lead.leading_ones() as usize)
                    .is_some_and(|tail| tail.iter().all(|byte| byte & 0xC0 == 0x80)) =>
            {
                (Piece::Overlong(lead), 1)
            }
            _ => (Piece::Byte(rest[0]), 1),
        };
        rest = &rest[length..];
        Some(piece)
    })
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::sample::{Index, select};

    use super::*;

    /// Makes each change in a plain list of code units and in a `Text`, and gives both.
    fn edited<T: Copy + PartialEq + From<u8>>(
        unit: Unit,
        changes: Vec<(Index, Index, Vec<T>)>,
        sent: impl Fn(&[T]) -> Vec<u8>,
    ) -> (Vec<T>, String) {
        let (mut units, mut text) = (Vec::new(), Text::new(unit));
        for (start, length, new) in changes {
            let start = start.index(units.len() + 1);
            let end = start + length.index((units.len() - start).min(3) + 1);
            let position = |at: usize| {
                let lines: Vec<&[T]> = units[..at].split(|&unit| unit == b'\n'.into()).collect();
                Position { line: lines.len() as u32 - 1, character: lines[lines.len() - 1].len() as u32 }
            };
            assert!(text.replace(Some(Range { start: position(start), end: position(end) }), &sent(&new)));
            units.splice(start..end, new);
        }
        (units, text.readable().0)
    }

    fn changes<T: Clone + std::fmt::Debug + 'static>(
        alphabet: Vec<T>,
    ) -> impl Strategy<Value = Vec<(Index, Index, Vec<T>)>> {
        vec((any::<Index>(), any::<Index>(), vec(select(alphabet), 0..5)), 1..20)
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(500))]

        #[test]
        fn any_bytes_may_be_split_and_joined(changes in changes(b"a\n\xC3\xA9\xED\xA0\xF0\x9F\x80".to_vec())) {
            let (bytes, text) = edited(Unit::Byte, changes, <[u8]>::to_vec);
            let chunks = bytes.utf8_chunks().map(|chunk| chunk.valid().to_string() + &"\x1A".repeat(chunk.invalid().len()));
            prop_assert_eq!(text, chunks.collect::<String>());
        }

        #[test]
        fn any_surrogates_may_be_split_and_joined(changes in changes(vec![0x61_u16, 0x0A, 0xE9, 0xD83D, 0xDE00])) {
            let sent = |units: &[u16]| {
                let bytes = |unit: &u16| match unit {
                    0xD83D => b"\xED\xA0\xBD".to_vec(),
                    0xDE00 => b"\xED\xB8\x80".to_vec(),
                    _ => String::from_utf16_lossy(&[*unit]).into(),
                };
                units.iter().flat_map(bytes).collect()
            };
            let (units, text) = edited(Unit::Utf16, changes, sent);
            prop_assert_eq!(text, String::from_utf16_lossy(&units));
        }
    }

    #[test]
    fn bytes_that_come_to_form_a_character_are_one_column() {
        let at = |character| Position { line: 0, character };
        for unit in [Unit::Utf16, Unit::Character] {
            let mut text = Text::new(unit);
            assert!(text.replace(None, b"\xE6-\x97\x8Bab"));
            assert!(text.replace(Some(Range { start: at(1), end: at(2) }), b""));
            assert!(text.replace(Some(Range { start: at(1), end: at(2) }), b"\xE9"));
            assert_eq!(text.readable(), ("旋\u{FFFD}b".into(), vec![Span::new(3, 6)]));
            assert!(!text.replace(None, b"\xC0\x80"));
        }
    }
}
