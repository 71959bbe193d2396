//! Turns a file's bytes into text, or says why they are not text.

pub const MAX_FILE_BYTES: usize = 256 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    Utf8,
    Utf8WithMark,
    Utf16Little,
    Utf16Big,
}

impl Encoding {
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Flaw {
    pub kind: FlawKind,
    /// Where it is in the decoded text.
    pub offset: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FlawKind {
    TooLarge,
    Crossword,
    Binary,
    Utf32,
    Utf16WithoutMark,
    BrokenUtf16,
    NotUtf8(u8),
}

pub fn decode(mut bytes: Vec<u8>) -> (String, Encoding, Option<Flaw>) {
    let refuse = |kind| (String::new(), Encoding::Utf8, Some(Flaw { kind, offset: 0 }));
    if bytes.len() > MAX_FILE_BYTES {
        return refuse(FlawKind::TooLarge);
    }
    if bytes.get(2..13) == Some(b"ACROSS&DOWN") {
        return refuse(FlawKind::Crossword);
    }
    let (encoding, (text, flaw)) = match bytes[..] {
        [0xFF, 0xFE, 0, 0, ..] | [0, 0, 0xFE, 0xFF, ..] | [1..=127, 0, 0, 0, 1..=127, 0, 0, 0, ..] => {
            return refuse(FlawKind::Utf32);
        }
        [1..=127, 0, 1..=127, 0, ..] | [0, 1..=127, 0, 1..=127, ..] => {
            return refuse(FlawKind::Utf16WithoutMark);
        }
        [0xFF, 0xFE, ..] => (Encoding::Utf16Little, utf16(&bytes[2..], u16::from_le_bytes)),
        [0xFE, 0xFF, ..] => (Encoding::Utf16Big, utf16(&bytes[2..], u16::from_be_bytes)),
        [0xEF, 0xBB, 0xBF, ..] => {
            bytes.drain(..3);
            (Encoding::Utf8WithMark, utf8(bytes))
        }
        _ => (Encoding::Utf8, utf8(bytes)),
    };
    let binary = || text.find('\0').map(|offset| Flaw { kind: FlawKind::Binary, offset });
    let flaw = flaw.or_else(binary);
    (text, encoding, flaw)
}

fn utf8(bytes: Vec<u8>) -> (String, Option<Flaw>) {
    match String::from_utf8(bytes) {
        Ok(text) => (text, None),
        Err(error) => {
            let (bytes, offset) = (error.as_bytes(), error.utf8_error().valid_up_to());
            let kind = if bytes.contains(&0) { FlawKind::Binary } else { FlawKind::NotUtf8(bytes[offset]) };
            let shown = &bytes[..bytes.len().min(offset + 200)];
            (String::from_utf8_lossy(shown).into_owned(), Some(Flaw { kind, offset }))
        }
    }
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> (String, Option<Flaw>) {
    let (pairs, odd_byte) = bytes.as_chunks::<2>();
    let mut text = String::with_capacity(pairs.len());
    let mut whole = odd_byte.is_empty();
    for character in char::decode_utf16(pairs.iter().map(|&pair| unit(pair))) {
        let Ok(character) = character else {
            whole = false;
            break;
        };
        text.push(character);
    }
    let flaw = (!whole).then_some(Flaw { kind: FlawKind::BrokenUtf16, offset: text.len() });
    (text, flaw)
}
