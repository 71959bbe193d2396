//! Hands out names that differ from one another.

use foldhash::HashMap;

use super::word::{Text, normalized};

/// Letter case does not set two names apart, since some file systems ignore it.
#[derive(Default)]
pub struct Names {
    /// Each name given, with the last number tried after it.
    taken: HashMap<Text, usize>,
}

impl Names {
    pub fn has(&self, name: &str) -> bool {
        self.taken.contains_key(&folded(name))
    }

    /// Whether `name` was still free.
    pub fn reserve(&mut self, name: &str) -> bool {
        let count = self.taken.len();
        self.taken.entry(folded(name)).or_insert(1);
        self.taken.len() > count
    }

    /// `wish`, or else the first free one of `wish-2`, `wish-3`, …
    pub fn claim(&mut self, wish: &str) -> String {
        let mut name = wish.to_string();
        while !self.reserve(&name) {
            let number = self.taken.entry(folded(wish)).or_insert(1);
            *number += 1;
            name = format!("{wish}-{number}");
        }
        name
    }
}

fn folded(name: &str) -> Text {
    normalized(&name.to_uppercase().to_lowercase())
}
