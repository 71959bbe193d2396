//! The layouts that a file's puzzles can name.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use super::{CLASSIC, DeclaredLayout};
use crate::model::schema::{Checked, Dictionary};
use crate::syntax::Text;
use crate::text::sorting::SharedSort;
use crate::text::source::{Source, Span};

#[derive(Default)]
pub struct Layouts {
    /// The file's own layouts, and those copied from the files that it uses. They take precedence over
    /// `shared`.
    pub own: Declarations,
    /// The layouts of used files that declare many. They are shared by all their users, not copied.
    pub shared: Vec<Arc<Declarations>>,
    /// Whether some declarations could not be read, so that an unknown name may be one of theirs.
    pub incomplete: bool,
}

/// Layouts by name. The two indexes are built on first use, so `by_name` must be complete by then.
#[derive(Default)]
pub struct Declarations {
    pub by_name: BTreeMap<Text, Declaration>,
    dictionary: OnceLock<Dictionary>,
    /// The last name that is `classic` in any letter case.
    classic: OnceLock<Option<Text>>,
}

/// A `layout` block, which may have failed its check.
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

    /// The declaration that a puzzle means by `name`. The name `classic` matches in any letter case, even
    /// where a file declares its own layout of that name.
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

    /// Some names that a puzzle can give: the first `most` of each set of declarations, and `classic`.
    pub fn names(&self, most: usize) -> Vec<&Text> {
        with_classic(self.all().flat_map(|declarations| declarations.by_name.keys().take(most)))
    }

    /// The names that `word` could be a misspelling of.
    pub(crate) fn names_near(&self, word: &str) -> Vec<&Text> {
        with_classic(self.all().flat_map(|declarations| {
            declarations.dictionary.get_or_init(|| Dictionary::new(declarations.by_name.keys())).near(word)
        }))
    }

    fn all(&self) -> impl Iterator<Item = &Declarations> {
        [&self.own].into_iter().chain(self.shared.iter().map(Arc::as_ref))
    }
}

/// Sorts `names` and removes repeats, and appends the built-in layout's name if it is missing.
fn with_classic<'a>(names: impl Iterator<Item = &'a Text>) -> Vec<&'a Text> {
    static BUILT_IN: Text = Text::const_new(CLASSIC);
    let mut names: Vec<&Text> = names.collect();
    names.sort_ascending();
    names.dedup();
    names.extend((!names.contains(&&BUILT_IN)).then_some(&BUILT_IN));
    names
}
