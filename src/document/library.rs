//! The layouts that a file declares, and those that its `use` lines bring in.

use parking_lot::Mutex;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use foldhash::HashMap;

use super::Skeleton;
use super::header::{self, BlockType, Header};
use super::merging::{self, Merger};
use crate::kinds::rotation::layout::{self, Declaration, Declarations, Layouts};
use crate::model::schema::notes::{self, DeclarationSite};
use crate::model::schema::{Context, Reported};
use crate::runtime::{InMemory, OnDisk, UsedFiles, disk};
use crate::syntax::Tree;
use crate::text::diagnostic::{Code, Diagnostic};
use crate::text::prose::quoted;
use crate::text::source::Source;

/// Reads and checks each used file once. A library lasts for one analysis, so what it has read is never stale.
pub struct Library<'a> {
    files: &'a dyn UsedFiles,
    known: Mutex<HashMap<PathBuf, Result<Arc<Exports>, String>>>,
    merger: Merger,
    cache: Option<&'a UsedFileCache>,
}

/// A cache of checked files that outlasts a [`Library`], so that a used file with many layouts is not checked again
/// while its text stays the same.
#[derive(Default)]
pub struct UsedFileCache(Mutex<HashMap<PathBuf, Arc<Exports>>>);

impl UsedFileCache {
    fn exports(&self, path: &Path, source: Arc<Source>) -> Arc<Exports> {
        let files = || self.0.lock();
        let is_same =
            |kept: &&Arc<Exports>| kept.source.text == source.text && kept.source.flaw == source.flaw;
        if let Some(kept) = files().get(path).filter(is_same) {
            return kept.clone();
        }
        let exports = Exports::of(source);
        if merging::is_large(&exports.declarations) {
            let mut files = files();
            // Drop the files that no library and no document refers to any more.
            files.retain(|_, kept| Arc::strong_count(kept) > 1 || Arc::strong_count(&kept.declarations) > 1);
            files.insert(path.into(), exports.clone());
        }
        exports
    }
}

/// The layouts that a used file declares.
struct Exports {
    source: Arc<Source>,
    declarations: Arc<Declarations>,
    incomplete: bool,
    first_error: Option<Diagnostic>,
}

impl Exports {
    fn of(source: Arc<Source>) -> Arc<Self> {
        let Skeleton { layouts, diagnostics, .. } = Skeleton::new(&source, false);
        let first_error = diagnostics.into_iter().filter(Diagnostic::is_error).min_by_key(|error| error.span);
        Arc::new(Self {
            source,
            declarations: Arc::new(layouts.own),
            incomplete: layouts.incomplete,
            first_error,
        })
    }
}

impl<'a> Library<'a> {
    pub fn new(files: &'a dyn UsedFiles) -> Self {
        Self { files, known: Mutex::default(), merger: Merger::default(), cache: None }
    }

    /// A library that reads used files from the disk.
    pub fn on_disk() -> Self {
        Self::new(&OnDisk(disk::read_used))
    }

    /// A library in which no file can be found, for text that has no `use` lines.
    pub fn without_files() -> Self {
        static NO_FILES: InMemory = InMemory(BTreeMap::new());
        Self::new(&NO_FILES)
    }

    /// Makes this library look for checked files in `cache`, and keep large ones there.
    pub fn with_cache(self, cache: &'a UsedFileCache) -> Self {
        Self { cache: Some(cache), ..self }
    }

    /// Adds the layouts of every `use` line to `layouts`. Returns all the paths that are named, whether or not they
    /// were found, and the sources of the files that were found.
    pub(super) fn import_layouts(
        &self,
        source: &Source,
        headers: &[Header],
        layouts: &mut Layouts,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> (Vec<PathBuf>, Vec<Arc<Source>>) {
        let (mut paths, mut sources, mut used) = (Vec::new(), Vec::new(), Vec::new());
        for header in headers.iter().filter(|header| matches!(header.block_type, BlockType::Use)) {
            if !header.sound {
                layouts.incomplete = true;
                continue;
            }
            let path = self.files.direct_path(&source.folder().join(&header.name));
            let refusal = |reason: &str| {
                Diagnostic::new(
                    Code::BadUse,
                    header.name_span,
                    format!("cannot use {}: {reason}", quoted(&header.name)),
                )
            };
            match self.exports(&path) {
                Ok(exports) => {
                    if let Some(error) = &exports.first_error {
                        let help = format!("`puz validate {}` shows them all", exports.source.name);
                        let diagnostic = refusal("it has errors of its own").help(help);
                        diagnostics.push(diagnostic.related_in(
                            Some(exports.source.clone()),
                            error.span,
                            &error.message,
                        ));
                    }
                    layouts.incomplete |= exports.incomplete;
                    sources.push(exports.source.clone());
                    used.push((header, exports.declarations.clone()));
                }
                Err(reason) => {
                    diagnostics
                        .push(refusal(&reason).help("the path is relative to the file that holds the `use`"));
                    layouts.incomplete = true;
                }
            }
            paths.push(path);
        }
        self.merger.merge(&used, layouts, diagnostics);
        (paths, sources)
    }

    fn exports(&self, path: &Path) -> Result<Arc<Exports>, String> {
        let known = || self.known.lock();
        if let Some(exports) = known().get(path) {
            return exports.clone();
        }
        // Parsing calls rayon, and no lock may be held across such a call.
        let exports = self.files.read(path).map(|source| match self.cache {
            Some(cache) => cache.exports(path, source),
            None => Exports::of(source),
        });
        known().entry(path.into()).or_insert(exports).clone()
    }
}

pub(super) fn own_layouts(tree: &Tree, headers: &[Header], cx: &mut Context) -> Layouts {
    let mut layouts = Layouts::default();
    for header in headers.iter().filter(|header| matches!(header.block_type, BlockType::Layout)) {
        let block = &tree.blocks[header.block];
        if let Some(notes) = cx.notes.as_mut().filter(|_| header.sound) {
            let home = DeclarationSite::new(cx.source, header.name_span, header.name_span.start);
            notes.mention(header.name_span, &*header.name, notes::Role::Layout, Some(home));
        }
        let checked =
            if block.body.is_some() { layout::check(block, header.name.clone(), cx) } else { Err(Reported) };
        let layout = checked.and_then(|layout| match header.sound && !block.damaged {
            true => Ok(Arc::new(layout)),
            false => Err(Reported),
        });
        if let Some(first) = layouts.own.by_name.get_mut(&header.name).filter(|_| header.sound) {
            cx.report(
                header::duplicate("layouts", &header.name, header.name_span)
                    .related(first.name_span, "the first is here"),
            );
            first.layout = Err(Reported);
        } else {
            let declaration = Declaration { source: cx.source.clone(), name_span: header.name_span, layout };
            layouts.own.by_name.insert(header.name.clone(), declaration);
        }
    }
    layouts
}
