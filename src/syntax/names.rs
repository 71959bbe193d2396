//! Hands out names that differ from one another.

use foldhash::HashMap;

use super::word::{Text, normalized};

/// A set of names that are in use. Names are compared without regard to letter case, since some file systems ignore it.
#[derive(Default)]
pub struct Names {
    /// Each name in use, case-folded, with the last numeric suffix that was tried for it.
    taken: HashMap<Text, usize>,
}

impl Names {
    pub fn has(&self, name: &str) -> bool {
        self.taken.contains_key(&folded(name))
    }

    /// Marks `name` as used, and returns whether it was free.
    pub fn reserve(&mut self, name: &str) -> bool {
        let count = self.taken.len();
        self.taken.entry(folded(name)).or_insert(1);
        self.taken.len() > count
    }

    /// Reserves and returns `wish`, or else the first free name among `wish-2`, `wish-3`, …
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
