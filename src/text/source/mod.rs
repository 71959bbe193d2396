//! A file's text, and places in it.

mod decode;
mod lines;

use std::borrow::Cow;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

pub use decode::{Charset, Encoding, MAX_FILE_BYTES};
pub(crate) use decode::{DecodeFlaw, DecodeFlawKind};
use encoding_rs::UTF_8;
use lines::LineIndex;
pub use lines::{Position, Unit};

/// A range of bytes in a [`Source`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    /// Offsets are stored in 32 bits, which is enough because of the limit on a file's size.
    pub fn new(start: usize, end: usize) -> Self {
        Self { start: start as u32, end: end as u32 }
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    pub fn to(self, last: Span) -> Span {
        Span { start: self.start, end: last.end }
    }

    /// The part of this span that `range` covers, where `range` is relative to the span's start.
    pub fn slice(self, range: Range<usize>) -> Span {
        Span::new(self.start as usize + range.start, self.start as usize + range.end)
    }
}

#[derive(Debug)]
pub struct Source {
    /// What messages call the file.
    pub name: String,
    /// The file's path, or `None` for text that is not from a file.
    pub path: Option<PathBuf>,
    pub text: String,
    pub encoding: Encoding,
    /// Why the file could not be decoded, if it could not. `text` may then hold only enough to show where the flaw is.
    pub flaw: Option<DecodeFlaw>,
    lines: OnceLock<LineIndex>,
}

impl Source {
    pub fn new(name: impl Into<String>, path: Option<PathBuf>, bytes: impl AsRef<[u8]>) -> Self {
        Self::decoded(name.into(), path, bytes.as_ref(), UTF_8)
    }

    /// Decodes `bytes` as `charset`, unless a byte-order mark names another.
    pub fn decoded(name: String, path: Option<PathBuf>, bytes: &[u8], charset: Charset) -> Self {
        let (text, flaw) = decode::decode(bytes, charset);
        Self { name, path, text, encoding: Encoding::of(bytes), flaw, lines: OnceLock::new() }
    }

    /// Wraps text that an editor has already decoded. Every character keeps the position that it has in the editor.
    pub fn of_text(name: impl Into<String>, path: Option<PathBuf>, mut text: String) -> Self {
        if text.starts_with('\u{FEFF}') {
            // The byte-order mark becomes a space that has the same length in both UTF-8 and UTF-16.
            text.replace_range(..3, "\u{202F}");
        }
        let flaw =
            (text.len() > MAX_FILE_BYTES).then_some(DecodeFlaw { kind: DecodeFlawKind::TooLarge, offset: 0 });
        Self { name: name.into(), path, text, encoding: Encoding::Utf8, flaw, lines: OnceLock::new() }
    }

    /// The file's folder, to which the paths in its `use` lines are relative.
    pub fn folder(&self) -> &Path {
        self.path.as_deref().and_then(Path::parent).unwrap_or(Path::new(""))
    }

    /// The file's name without its folder or extension, or `stdin` if there is no path.
    pub fn stem(&self) -> Cow<'_, str> {
        self.path.as_deref().and_then(Path::file_stem).map_or("stdin".into(), |stem| stem.to_string_lossy())
    }

    /// Whether the file's name has the `wanted` extension, in any letter case.
    pub fn has_extension(&self, wanted: &str) -> bool {
        self.path.as_deref().and_then(Path::extension).is_some_and(|own| own.eq_ignore_ascii_case(wanted))
    }

    /// The byte offset of `position`. A column past the end of its line, or inside a character, is rounded down.
    pub fn offset(&self, position: Position, unit: Unit) -> u32 {
        let (line, mut column) = (self.line_span(position.line), 0);
        let passes = |&(_, character): &(usize, char)| {
            column += unit.count(character.encode_utf8(&mut [0; 4]).as_bytes());
            column > position.column
        };
        self.slice(line).char_indices().find(passes).map_or(line.end, |(at, _)| line.start + at as u32)
    }

    pub fn slice(&self, span: Span) -> &str {
        &self.text[span.range()]
    }

    /// The line ending of the first line, or `\n` if there is only one line.
    pub fn line_end(&self) -> &'static str {
        let rest = &self.text[self.text.find(['\r', '\n']).unwrap_or(0)..];
        ["\r\n", "\r"].into_iter().find(|end| rest.starts_with(end)).unwrap_or("\n")
    }

    fn lines(&self) -> &LineIndex {
        self.lines.get_or_init(|| LineIndex::new(&self.text))
    }

    pub fn position(&self, offset: u32, unit: Unit) -> Position {
        self.lines().position(&self.text, offset, unit)
    }

    pub fn line_of(&self, offset: u32) -> u32 {
        self.lines().line_of(offset)
    }

    /// The part of its line that comes before `offset`.
    pub fn line_before(&self, offset: u32) -> &str {
        self.slice(Span { start: self.line_span(self.line_of(offset)).start, end: offset })
    }

    /// The span of a line without its line ending. A line past the last gives the empty span at the end of the text.
    pub fn line_span(&self, line: u32) -> Span {
        self.lines().line_span(&self.text, line)
    }
}
