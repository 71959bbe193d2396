//! Reads JSON whose strings are not all Unicode, as editors send when a buffer is not.

use std::fmt;

use serde::de::{Deserialize, Deserializer, Visitor};
use serde_json::Value;

/// A byte that is not UTF-8, or half a surrogate pair, becomes U+FFFD.
pub fn lossy(body: &[u8]) -> Option<Value> {
    let mended = || serde_json::from_str(&without_lone_surrogates(&String::from_utf8_lossy(body)));
    serde_json::from_slice(body).or_else(|_| mended()).ok()
}

fn without_lone_surrogates(mut rest: &str) -> String {
    let unit = |text: &str, at| u16::from_str_radix(text.get(at..at + 6)?.strip_prefix("\\u")?, 16).ok();
    let mut mended = String::with_capacity(rest.len());
    while let Some(at) = rest.find('\\') {
        let (kept, stand_in, end) = match (unit(rest, at), unit(rest, at + 6)) {
            (Some(0xD800..0xDC00), Some(0xDC00..0xE000)) => (at + 12, "", at + 12),
            (Some(0xD800..0xE000), _) => (at, "\u{FFFD}", at + 6),
            _ if rest[at..].starts_with(r"\\") => (at + 2, "", at + 2),
            _ => (at + 1, "", at + 1),
        };
        mended.extend([&rest[..kept], stand_in]);
        rest = &rest[end..];
    }
    mended + rest
}

/// A string with nothing lost: its bytes as they came, and half a surrogate pair in WTF-8.
pub struct RawString(pub Vec<u8>);

impl<'de> Deserialize<'de> for RawString {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Bytes;
        impl Visitor<'_> for Bytes {
            type Value = RawString;

            fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
                formatter.write_str("a string")
            }

            fn visit_bytes<E>(self, bytes: &[u8]) -> Result<RawString, E> {
                Ok(RawString(bytes.into()))
            }
        }
        deserializer.deserialize_bytes(Bytes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_is_not_unicode_is_replaced() {
        let body = [br#""\ud83d\ud83d\ude00 \\ud83d \ude00\n"#, &b"\xE9\""[..]].concat();
        assert_eq!(lossy(&body).unwrap(), "\u{FFFD}😀 \\ud83d \u{FFFD}\n\u{FFFD}");
        let raw: RawString = serde_json::from_slice(&body).unwrap();
        assert_eq!(raw.0, b"\xED\xA0\xBD\xF0\x9F\x98\x80 \\ud83d \xED\xB8\x80\n\xE9");
    }
}
