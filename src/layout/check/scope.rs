//! The layouts that a file's puzzles can name.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::DeclaredLayout;
use crate::schema::Checked;
use crate::source::{Source, Span};
use crate::syntax::Text;

#[derive(Clone, Default)]
pub struct Layouts {
    pub by_name: BTreeMap<Text, Declaration>,
    /// Some could not be read, so an unknown name may be one of those.
    pub incomplete: bool,
}

/// A `layout` block, sound or not.
#[derive(Clone)]
pub struct Declaration {
    pub source: Arc<Source>,
    pub name_span: Span,
    pub layout: Checked<Arc<DeclaredLayout>>,
}

impl Layouts {
    pub fn get(&self, name: &str) -> Option<&DeclaredLayout> {
        self.by_name.get(name)?.layout.as_deref().ok()
    }
}
