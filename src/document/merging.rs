//! Merges the layouts of a file's `use` lines with its own, at a cost that does not grow with the size of a used file.
//!
//! The declarations of a small file are *copied* into the file that uses it. A large file is *shared* instead: it is
//! kept by reference and searched at each look-up, and only those of its names that could clash are copied.

use parking_lot::Mutex;
use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::sync::Arc;

use foldhash::HashMap;

use super::header::{self, Header};
use crate::kinds::rotation::layout::{Declaration, Declarations, Layouts};
use crate::model::schema::Reported;
use crate::syntax::Text;
use crate::text::diagnostic::Diagnostic;
use crate::text::sorting::SharedSort;

/// A file with more layouts than this is shared rather than copied.
const MAX_COPIED_LAYOUTS: usize = 16;
/// How many used files one file may share. Each makes a look-up a little slower, so only the largest are shared.
const MAX_SHARED_FILES: usize = 16;

/// Remembers, for each pair of shared files, the names that both declare. Files are keyed by their addresses, which
/// stay valid because the library keeps the files alive.
#[derive(Default)]
pub(super) struct Merger(Mutex<HashMap<[usize; 2], Vec<Text>>>);

pub(crate) fn is_large(declarations: &Declarations) -> bool {
    declarations.by_name.len() > MAX_COPIED_LAYOUTS
}

fn address(file: &Arc<Declarations>) -> usize {
    Arc::as_ptr(file).addr()
}

impl Merger {
    pub(super) fn merge(
        &self,
        used: &[(&Header, Arc<Declarations>)],
        layouts: &mut Layouts,
        diagnostics: &mut Vec<Diagnostic>,
    ) {
        let mut shared: Vec<_> =
            used.iter().map(|(_, file)| file.clone()).filter(|file| is_large(file)).collect();
        shared.sort_on(|file| (Reverse(file.by_name.len()), address(file)));
        shared.dedup_by_key(|file| address(file));
        shared.truncate(MAX_SHARED_FILES);
        let is_shared = |file: &Arc<_>| shared.iter().any(|other| Arc::ptr_eq(file, other));
        // A name of a shared file can clash only if a copied file, this file or another shared file also declares it.
        let copied =
            used.iter().filter(|(_, file)| !is_shared(file)).flat_map(|(_, file)| file.by_name.keys());
        let is_in_shared = |name: &&Text| shared.iter().any(|file| file.by_name.contains_key(*name));
        let mut may_clash: BTreeSet<Text> =
            copied.chain(layouts.own.by_name.keys()).filter(is_in_shared).cloned().collect();
        for (index, smaller) in shared.iter().enumerate() {
            shared[..index].iter().for_each(|larger| may_clash.extend(self.common_names(larger, smaller)));
        }
        for (header, file) in used {
            let entries: Vec<_> = match is_shared(file) {
                true => may_clash.iter().filter_map(|name| file.by_name.get_key_value(name)).collect(),
                false => file.by_name.iter().collect(),
            };
            add(&entries, header, &mut layouts.own, diagnostics);
        }
        layouts.shared = shared;
    }

    fn common_names(&self, larger: &Arc<Declarations>, smaller: &Arc<Declarations>) -> Vec<Text> {
        let find =
            || smaller.by_name.keys().filter(|name| larger.by_name.contains_key(*name)).cloned().collect();
        let mut pairs = self.0.lock();
        pairs.entry([larger, smaller].map(address)).or_insert_with(find).clone()
    }
}

/// Adds `entries`, which all come from the file that `header` names, to `own`, and reports the names that clash.
fn add(
    entries: &[(&Text, &Declaration)],
    header: &Header,
    own: &mut Declarations,
    diagnostics: &mut Vec<Diagnostic>,
) {
    // A file may be used twice, or may use itself, and its layouts do not then clash with themselves.
    let mut is_same_file = HashMap::default();
    for &(name, declaration) in entries {
        let known = own.by_name.entry(name.clone()).or_insert_with(|| declaration.clone());
        let compare = || {
            Arc::ptr_eq(&known.source, &declaration.source) || known.source.text == declaration.source.text
        };
        if !*is_same_file.entry(Arc::as_ptr(&known.source)).or_insert_with(compare) {
            let diagnostic = header::duplicate("layouts", name, header.name_span)
                .related_in(Some(known.source.clone()), known.name_span, "one is here")
                .related_in(
                    Some(declaration.source.clone()),
                    declaration.name_span,
                    "this `use` brings in the other",
                );
            diagnostics.push(diagnostic);
            known.layout = Err(Reported);
        }
    }
}
