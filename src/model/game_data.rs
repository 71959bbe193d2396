//! The data that a puzzle contributes to `export json`. docs/game-data.md is the schema.

use serde::Serialize;
use serde_json::value::RawValue;

use super::equality::DynEq;
use crate::search::Cost;

pub struct GameData<'a> {
    /// A struct with the fields that are particular to the kind.
    pub fields: Box<dyn erased_serde::Serialize + 'a>,
    pub layout: Option<SharedLayout<'a>>,
}

impl<'a> GameData<'a> {
    pub fn new(fields: impl Serialize + 'a) -> Self {
        Self { fields: Box::new(fields), layout: None }
    }
}

/// Rules that many puzzles have in common. They are written once, and each puzzle gives their index.
pub struct SharedLayout<'a> {
    /// Puzzles with equal keys share one record.
    pub key: Box<dyn DynEq>,
    pub record: Box<dyn erased_serde::Serialize + 'a>,
}

/// A cost that is written to JSON in its exact digits, which a float could not hold.
#[derive(Clone, Copy, PartialEq, Eq)]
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
