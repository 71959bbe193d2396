//! The page's data as text.

use serde::Serialize;

pub fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("it has no map whose keys are not text")
}
