//! Reads JSON whose strings may not be valid Unicode.
//!
//! Neovim sends a buffer's bytes as they are, even if they are not UTF-8. VS Code can send half a surrogate pair, as
//! an escape such as `\ud83d`. serde_json refuses both in a string, but accepts the second when it is asked for bytes.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::{Deserializer, Visitor};
use serde_json::Value;
use serde_json::value::RawValue;

/// How many arrays and objects may enclose a string with half a surrogate pair. A change's text is within four.
const MAX_DEPTH: u8 = 16;

/// Reads a message that serde_json has refused, with U+FFFD in place of whatever is not Unicode. Returns `None` if
/// the message is not JSON for another reason.
pub(super) fn lossy(body: &[u8]) -> Option<Value> {
    lossy_value(serde_json::from_str(&String::from_utf8_lossy(body)).ok()?, MAX_DEPTH)
}

fn lossy_value(raw: &RawValue, depth_left: u8) -> Option<Value> {
    let (json, child) = (raw.get(), |raw: &RawValue| lossy_value(raw, depth_left.checked_sub(1)?));
    serde_json::from_str(json).ok().or_else(|| match json.as_bytes().first()? {
        b'[' => serde_json::from_str::<Vec<&RawValue>>(json).ok()?.into_iter().map(child).collect(),
        b'{' => {
            let members: BTreeMap<String, &RawValue> = serde_json::from_str(json).ok()?;
            members.into_iter().map(|(key, raw)| Some((key, child(raw)?))).collect()
        }
        _ => raw.deserialize_bytes(LossyString).ok(),
    })
}

struct LossyString;

impl Visitor<'_> for LossyString {
    type Value = Value;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a string")
    }

    fn visit_bytes<E>(self, bytes: &[u8]) -> Result<Value, E> {
        Ok(String::from_utf8_lossy(bytes).into())
    }
}
