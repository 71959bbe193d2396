//! Keeps `use` lines true when files or folders are renamed.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use gen_lsp_types::{FileRename, TextEdit, WorkspaceEdit};

use crate::cli::lsp::buffers::Buffers;
use crate::cli::lsp::client::Client;
use crate::cli::lsp::cursor::used_path;
use crate::cli::lsp::edits::Edits;
use crate::cli::lsp::roots::tidy;
use crate::cli::lsp::uri::path_of;
use crate::runtime::disk::{self, identity, place};
use crate::syntax::{self, Tree, in_quotes};
use crate::text::source::Source;

/// The client makes these edits before it renames, so they name files by their old URIs.
pub fn edits(files: &[FileRename], buffers: &Buffers, client: &Client) -> Option<WorkspaceEdit> {
    let paths =
        |file: &FileRename| Some((tidy(&path_of(&file.old_uri.0)?), tidy(&path_of(&file.new_uri.0)?)));
    let pairs: Vec<(PathBuf, PathBuf)> = files.iter().filter_map(paths).collect();
    let renames = Renames(pairs.iter().map(|(old, new)| (place(old), place(new))).collect());
    let mut changes = HashMap::new();
    for buffer in buffers.all() {
        if let Some((edits, analysis)) =
            Edits::of(&buffer.source, Some(buffer), buffers, client).zip(buffer.analysis())
        {
            changes
                .insert(buffer.uri.clone(), renames.edits(&buffer.source, &analysis.document.tree, &edits));
        }
    }
    for path in client.roots.files(pairs.into_iter().map(|(old, _)| old)) {
        let unopened = Some(&path).filter(|path| buffers.at(path).next().is_none());
        let source = unopened.and_then(|path| disk::read_used(path).ok());
        let Some(source) = source.filter(|source| source.flaw.is_none()) else { continue };
        if let Some((edits, uri)) = Edits::of(&source, None, buffers, client).zip(client.roots.uri_of(&path))
        {
            changes.insert(uri, renames.edits(&source, &syntax::parse(&source).0, &edits));
        }
    }
    changes.retain(|_, edits| !edits.is_empty());
    (!changes.is_empty()).then(|| WorkspaceEdit { changes: Some(changes), ..WorkspaceEdit::default() })
}

/// From each old place to its new one.
struct Renames(HashMap<PathBuf, PathBuf>);

impl Renames {
    fn edits(&self, source: &Source, tree: &Tree, edits: &Edits) -> Vec<TextEdit> {
        let uses = tree.blocks.iter().filter_map(|block| used_path(source, block));
        uses.filter_map(|(written, span)| edits.replace(span, in_quotes(&self.rewritten(source, &written)?)))
            .collect()
    }

    /// `None` if what is written will still do.
    fn rewritten(&self, user: &Source, written: &str) -> Option<String> {
        // An unsaved buffer counts as being in the current folder.
        let user = place(user.path.as_deref().unwrap_or(Path::new("unsaved")));
        let new_user = self.moved(&user).unwrap_or_else(|| user.clone());
        let (folder, new_folder) = (user.parent()?, new_user.parent()?);
        let used = tidy(&folder.join(written));
        let new_used = match self.moved(&used).or_else(|| self.moved(&place(&used))) {
            Some(moved) => moved,
            // A `use` that leads nowhere may be the very reason for the move.
            None if folder != new_folder && used.exists() => used,
            None => return None,
        };
        if tidy(&new_folder.join(written)) == new_used {
            return None;
        }
        let relative = relative(new_folder, &new_used).filter(|_| Path::new(written).is_relative());
        let path = relative.unwrap_or(new_used).to_str()?.replace(std::path::MAIN_SEPARATOR, "/");
        let keeps_dot =
            written.starts_with("./") && !path.starts_with("../") && Path::new(&path).is_relative();
        Some(if keeps_dot { format!("./{path}") } else { path })
    }

    /// Where a path will lead, if it or a folder on its way is renamed. The links before that stay in it.
    fn moved(&self, path: &Path) -> Option<PathBuf> {
        let (old, new) = path.ancestors().find_map(|old| Some((old, self.0.get(&place(old))?)))?;
        let as_spelt = |above: &Path| Some(above.join(new.strip_prefix(identity(above)).ok()?));
        let mut moved = old.ancestors().skip(1).find_map(as_spelt).unwrap_or_else(|| new.clone());
        moved.extend(path.strip_prefix(old).ok()?);
        Some(moved)
    }
}

/// The way from a folder whose path has no links. `None` if there is none, as between two drives.
fn relative(folder: &Path, to: &Path) -> Option<PathBuf> {
    to.ancestors().skip(1).find_map(|shared| {
        let up = folder.strip_prefix(identity(shared)).ok()?.iter().map(|_| "..");
        Some(up.collect::<PathBuf>().join(to.strip_prefix(shared).ok()?))
    })
}
