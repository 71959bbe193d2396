//! Merges the layouts of a file's `use` lines with its own, at a cost that does not grow with a large used file.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, PoisonError};

use foldhash::HashMap;

use super::header::{self, Header};
use crate::diagnostic::Diagnostic;
use crate::layout::{Declaration, Declarations, Layouts};
use crate::schema::Reported;
use crate::syntax::Text;

/// A file with more layouts is shared by its users, rather than copied into each.
const MAX_COPIED: usize = 16;

/// Keeps the union of each list of large files, by their addresses. Their library keeps those alive.
#[derive(Default)]
pub struct Merger(Mutex<HashMap<Vec<usize>, Arc<Union>>>);

struct Union {
    declarations: Arc<Declarations>,
    /// The names that several of the files declare.
    repeated: BTreeSet<Text>,
}

fn is_large(declarations: &Declarations) -> bool {
    declarations.by_name.len() > MAX_COPIED
}

impl Merger {
    pub fn merge(
        &self,
        used: &[(&Header, Arc<Declarations>)],
        layouts: &mut Layouts,
        diagnostics: &mut Vec<Diagnostic>,
    ) {
        let (large, small): (Vec<_>, Vec<_>) =
            used.iter().map(|(_, file)| file).partition(|file| is_large(file));
        // Of the large files' names, only those that could clash are looked at.
        let mut contested = BTreeSet::new();
        if !large.is_empty() {
            let union = self.union(&large);
            let others = small.iter().flat_map(|file| file.by_name.keys()).chain(layouts.own.by_name.keys());
            contested.extend(others.filter(|name| union.declarations.by_name.contains_key(*name)).cloned());
            contested.extend(union.repeated.iter().cloned());
            layouts.shared = union.declarations.clone();
        }
        for (header, file) in used {
            let entries: Vec<_> = match is_large(file) {
                true => contested.iter().filter_map(|name| file.by_name.get_key_value(name)).collect(),
                false => file.by_name.iter().collect(),
            };
            add(&entries, header, &mut layouts.own, diagnostics);
        }
    }

    fn union(&self, files: &[&Arc<Declarations>]) -> Arc<Union> {
        let mut unions = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let union = || {
            let (mut all, mut repeated) = (Declarations::default(), BTreeSet::new());
            for (name, declaration) in files.iter().flat_map(|file| &file.by_name) {
                let earlier = all.by_name.insert(name.clone(), declaration.clone());
                if earlier.is_some_and(|earlier| !Arc::ptr_eq(&earlier.source, &declaration.source)) {
                    repeated.insert(name.clone());
                }
            }
            Arc::new(Union { declarations: Arc::new(all), repeated })
        };
        unions
            .entry(files.iter().map(|file| Arc::as_ptr(file).addr()).collect())
            .or_insert_with(union)
            .clone()
    }
}

/// Adds `entries`, which are all of one file.
fn add(
    entries: &[(&Text, &Declaration)],
    header: &Header,
    own: &mut Declarations,
    diagnostics: &mut Vec<Diagnostic>,
) {
    // The same file may be named twice, or by itself.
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
