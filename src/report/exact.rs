//! A cost in JSON.

use serde::Serialize;
use serde_json::value::RawValue;

use crate::search::Cost;

/// In its exact digits, which a float could not hold.
pub struct Exact(pub Cost);

impl Serialize for Exact {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0.as_whole() {
            Some(units) => serializer.serialize_u128(units),
            None => RawValue::from_string(self.0.to_string())
                .map_err(serde::ser::Error::custom)?
                .serialize(serializer),
        }
    }
}
