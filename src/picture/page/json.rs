//! Serialises pieces of the page's data.

use serde::Serialize;

pub(super) fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("the page's data has no map whose keys are not text")
}
