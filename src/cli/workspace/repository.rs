//! Where a file lies in its git repository.

use std::path::Path;

use crate::runtime::disk::identity;

/// Whether `folder` is the top of a git repository. `.git` may be a file, as in a submodule or a linked worktree.
pub(super) fn is_repository(folder: &Path) -> bool {
    folder.join(".git").exists()
}

/// Returns a file's path within its repository, as GitHub's annotations need it, whatever the job's working directory
/// is. Returns `None` if the file is outside the workspace of a GitHub workflow.
pub(crate) fn path_in_workflow(path: &Path) -> Option<String> {
    let (workspace, file) = (identity(Path::new(&std::env::var_os("GITHUB_WORKSPACE")?)), identity(path));
    // The repository may be checked out in a subfolder of the workspace.
    let within = file.ancestors().skip(1).take_while(|folder| folder.starts_with(&workspace));
    let root = within.filter(|folder| is_repository(folder)).last().unwrap_or(&workspace);
    let parts: Vec<_> = file.strip_prefix(root).ok()?.iter().map(|part| part.to_string_lossy()).collect();
    Some(parts.join("/"))
}
