//! Keeps `use` lines correct when files or folders are renamed.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::cursor::used_path;
use super::edits::{EditMaker, FileEdits};
use super::workspace::Workspace;
use crate::syntax::{self, Tree, in_quotes};
use crate::text::source::Source;

/// The edits to make before files or folders are renamed. `renames` pairs each old path with its new one. A file
/// that cannot be edited safely is left out.
pub fn rename_files(workspace: &dyn Workspace, renames: &[(PathBuf, PathBuf)]) -> Vec<FileEdits> {
    let place = |path: &Path| workspace.place(&workspace.normalize(path));
    let old_paths: Vec<&Path> = renames.iter().map(|(old, _)| &**old).collect();
    let new_places = renames.iter().map(|(old, new)| (place(old), place(new))).collect();
    let renames = Renames { workspace, new_places };
    let open = workspace
        .open_files()
        .into_iter()
        .filter_map(|open| renames.edits(open.source(), &open.document().tree));
    let closed = workspace.closed_files(&old_paths).filter(|source| source.flaw.is_none());
    open.chain(closed.filter_map(|source| renames.edits(&source, &syntax::parse(&source).0))).collect()
}

struct Renames<'a> {
    workspace: &'a dyn Workspace,
    /// Maps the [`Workspace::place`] of each renamed file or folder to its new place.
    new_places: HashMap<PathBuf, PathBuf>,
}

impl Renames<'_> {
    fn edits(&self, source: &Arc<Source>, tree: &Tree) -> Option<FileEdits> {
        let maker = EditMaker::new(source, self.workspace).ok()?;
        let uses = tree.blocks.iter().filter_map(|block| used_path(source, block));
        let edits: Vec<_> = uses
            .filter_map(|(written, span)| maker.replace(span, in_quotes(&self.rewritten(source, &written)?)))
            .collect();
        (!edits.is_empty()).then(|| FileEdits { source: source.clone(), edits })
    }

    /// The path that a `use` line of `user` must give after the renames, or `None` if `written` will still be right.
    fn rewritten(&self, user: &Source, written: &str) -> Option<String> {
        let workspace = self.workspace;
        // A file that has never been saved counts as being in the current folder.
        let user = workspace.place(user.path.as_deref().unwrap_or(Path::new("unsaved")));
        let new_user = self.moved(&user).unwrap_or_else(|| user.clone());
        let (folder, new_folder) = (user.parent()?, new_user.parent()?);
        let used = workspace.normalize(&folder.join(written));
        let new_used = match self.moved(&used).or_else(|| self.moved(&workspace.place(&used))) {
            Some(moved) => moved,
            // A `use` that finds no file is left alone, since the move may be meant to make it right.
            None if folder != new_folder && workspace.exists(&used) => used,
            None => return None,
        };
        if workspace.normalize(&new_folder.join(written)) == new_used {
            return None;
        }
        let relative = self.relative(new_folder, &new_used).filter(|_| Path::new(written).is_relative());
        let path = relative.unwrap_or(new_used).to_str()?.replace(std::path::MAIN_SEPARATOR, "/");
        let keeps_dot =
            written.starts_with("./") && !path.starts_with("../") && Path::new(&path).is_relative();
        Some(if keeps_dot { format!("./{path}") } else { path })
    }

    /// The new path of a file, if it or one of its folders is renamed. The new path goes through the same symbolic
    /// links as the old one, for as long as the two share their folders.
    fn moved(&self, path: &Path) -> Option<PathBuf> {
        let (old, new) =
            path.ancestors().find_map(|old| Some((old, self.new_places.get(&self.workspace.place(old))?)))?;
        let through = |above: &Path| Some(above.join(new.strip_prefix(self.workspace.identity(above)).ok()?));
        let mut moved = old.ancestors().skip(1).find_map(through).unwrap_or_else(|| new.clone());
        moved.extend(path.strip_prefix(old).ok()?);
        Some(moved)
    }

    /// The relative path from `folder`, which must have no symbolic links, to `file`. Two drives have no such path.
    fn relative(&self, folder: &Path, file: &Path) -> Option<PathBuf> {
        file.ancestors().skip(1).find_map(|shared| {
            let up = folder.strip_prefix(self.workspace.identity(shared)).ok()?.iter().map(|_| "..");
            Some(up.collect::<PathBuf>().join(file.strip_prefix(shared).ok()?))
        })
    }
}
