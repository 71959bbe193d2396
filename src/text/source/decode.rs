//! Turns a file's bytes into text, or says why they are not text.

use encoding_rs::{DecoderResult, UTF_16BE, UTF_16LE};

pub const MAX_FILE_BYTES: usize = 256 << 20;

/// Any encoding that encoding_rs reads.
pub type Charset = &'static encoding_rs::Encoding;

/// The encoding in which a `.puz` file is saved, so that a rewritten file can keep it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    Utf8,
    Utf8WithMark,
    Utf16Little,
    Utf16Big,
}

impl Encoding {
    pub(super) fn of(bytes: &[u8]) -> Self {
        match encoding_rs::Encoding::for_bom(bytes) {
            None => Encoding::Utf8,
            Some((marked, _)) if marked == UTF_16LE => Encoding::Utf16Little,
            Some((marked, _)) if marked == UTF_16BE => Encoding::Utf16Big,
            Some(_) => Encoding::Utf8WithMark,
        }
    }

    /// Encodes `text`, with a byte-order mark where this encoding has one. encoding_rs cannot write UTF-16.
    pub fn encode(self, text: &str) -> Vec<u8> {
        let units = || [0xFEFF].into_iter().chain(text.encode_utf16());
        match self {
            Encoding::Utf8 => text.into(),
            Encoding::Utf8WithMark => format!("\u{FEFF}{text}").into(),
            Encoding::Utf16Little => units().flat_map(u16::to_le_bytes).collect(),
            Encoding::Utf16Big => units().flat_map(u16::to_be_bytes).collect(),
        }
    }
}

/// Why a file's bytes could not be decoded as text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DecodeFlaw {
    pub kind: DecodeFlawKind,
    /// The byte offset of the flaw in the decoded text.
    pub offset: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DecodeFlawKind {
    TooLarge,
    Crossword,
    Binary,
    /// The file is not valid in this charset. The byte is the first of the invalid sequence.
    Malformed(Charset, u8),
}

/// Decodes `bytes` as `charset`, unless a byte-order mark names another. If there is a flaw, the text may be
/// incomplete.
pub(super) fn decode(bytes: &[u8], charset: Charset) -> (String, Option<DecodeFlaw>) {
    let refuse = |kind| (String::new(), Some(DecodeFlaw { kind, offset: 0 }));
    if bytes.len() > MAX_FILE_BYTES {
        return refuse(DecodeFlawKind::TooLarge);
    }
    if bytes.get(2..13) == Some(b"ACROSS&DOWN") {
        return refuse(DecodeFlawKind::Crossword);
    }
    let (text, flaw) = decode_up_to_flaw(bytes, charset);
    let binary = text.find('\0').map(|offset| DecodeFlaw { kind: DecodeFlawKind::Binary, offset });
    (text, binary.or(flaw))
}

/// Decodes up to the first malformed byte. A little more is then decoded lossily, so that the line can be shown.
fn decode_up_to_flaw(bytes: &[u8], charset: Charset) -> (String, Option<DecodeFlaw>) {
    let (charset, mark) = encoding_rs::Encoding::for_bom(bytes).unwrap_or((charset, 0));
    let (bytes, mut decoder) = (&bytes[mark..], charset.new_decoder_without_bom_handling());
    let capacity = decoder.max_utf8_buffer_length_without_replacement(bytes.len());
    let mut text = String::with_capacity(capacity.expect("the limit on a file's size rules out an overflow"));
    let (result, read) = decoder.decode_to_string_without_replacement(bytes, &mut text, true);
    let DecoderResult::Malformed(length, beyond) = result else { return (text, None) };
    let rest = &bytes[read - usize::from(length + beyond)..];
    let flaw = DecodeFlaw { kind: DecodeFlawKind::Malformed(charset, rest[0]), offset: text.len() };
    text += &charset.decode_without_bom_handling(&rest[..rest.len().min(200)]).0;
    (text, Some(flaw))
}
