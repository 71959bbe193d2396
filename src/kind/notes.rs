//! What checks learn about a text beyond its meaning, for the formatter.

use foldhash::HashMap;

use crate::syntax::Text;

/// One row of a grid as it should be written, and where its first item stands now.
pub type DrawnRow = (u32, Vec<Text>);

#[derive(Default)]
pub struct Notes {
    /// By the start of their statement.
    pub drawings: HashMap<u32, Vec<DrawnRow>>,
}

impl Notes {
    pub fn append(&mut self, other: Notes) {
        self.drawings.extend(other.drawings);
    }
}
