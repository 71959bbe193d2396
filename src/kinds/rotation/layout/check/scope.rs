//! The layouts that a file's puzzles can name.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use super::{CLASSIC, DeclaredLayout};
use crate::model::schema::{Checked, Dictionary};
use crate::syntax::Text;
use crate::text::source::{Source, Span};

#[derive(Default)]
pub struct Layouts {
    /// A name that a shared file has too is meant as it is here.
    pub own: Declarations,
    /// Those of large files, which all the files that use them share.
    pub shared: Vec<Arc<Declarations>>,
    /// Some could not be read, so an unknown name may be one of those.
    pub incomplete: bool,
}

/// The indexes are made at the first need, once all the names are in.
#[derive(Default)]
pub struct Declarations {
    pub by_name: BTreeMap<Text, Declaration>,
    dictionary: OnceLock<Dictionary>,
    classic: OnceLock<Option<Text>>,
}

/// A `layout` block, sound or not.
#[derive(Clone)]
pub struct Declaration {
    pub source: Arc<Source>,
    pub name_span: Span,
    pub layout: Checked<Arc<DeclaredLayout>>,
}

impl Layouts {
    pub fn declaration(&self, name: &str) -> Option<&Declaration> {
        self.all().find_map(|declarations| declarations.by_name.get(name))
    }

    pub fn get(&self, name: &str) -> Option<&DeclaredLayout> {
        self.declaration(name)?.layout.as_deref().ok()
    }

    /// `classic` ignores letter case, also where a file declares its own.
    pub fn meant_by(&self, name: &str) -> Option<&Declaration> {
        self.declaration(name).or_else(|| self.own_classic().filter(|_| name.eq_ignore_ascii_case(CLASSIC)))
    }

    fn own_classic(&self) -> Option<&Declaration> {
        let names = self.all().filter_map(|declarations| {
            let find =
                || declarations.by_name.keys().rfind(|name| name.eq_ignore_ascii_case(CLASSIC)).cloned();
            declarations.classic.get_or_init(find).as_ref()
        });
        self.declaration(names.max()?)
    }

    /// The first so many names that a puzzle can give.
    pub fn names(&self, most: usize) -> Vec<&Text> {
        with_classic(self.all().flat_map(|declarations| declarations.by_name.keys().take(most)))
    }

    /// The names that `word` could be a misspelling of.
    pub fn names_near(&self, word: &str) -> Vec<&Text> {
        with_classic(self.all().flat_map(|declarations| {
            declarations.dictionary.get_or_init(|| Dictionary::new(declarations.by_name.keys())).near(word)
        }))
    }

    fn all(&self) -> impl Iterator<Item = &Declarations> {
        [&self.own].into_iter().chain(self.shared.iter().map(Arc::as_ref))
    }
}

/// In order, each once, and then the built-in one.
fn with_classic<'a>(names: impl Iterator<Item = &'a Text>) -> Vec<&'a Text> {
    static BUILT_IN: Text = Text::const_new(CLASSIC);
    let mut names: Vec<&Text> = names.collect();
    names.sort();
    names.dedup();
    names.extend((!names.contains(&&BUILT_IN)).then_some(&BUILT_IN));
    names
}
