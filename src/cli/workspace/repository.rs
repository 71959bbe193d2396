//! Where a file lies in its git repository.

use std::path::Path;

use crate::runtime::disk::identity;

/// In a submodule or a linked worktree, `.git` is a file.
pub fn is_repository(folder: &Path) -> bool {
    folder.join(".git").exists()
}

/// The path by which GitHub knows a file, whatever a job's working directory. `None` outside a workflow's workspace.
pub fn path_in_workflow(path: &Path) -> Option<String> {
    let (workspace, file) = (identity(Path::new(&std::env::var_os("GITHUB_WORKSPACE")?)), identity(path));
    // A checkout may lie in a folder of the workspace.
    let within = file.ancestors().skip(1).take_while(|folder| folder.starts_with(&workspace));
    let root = within.filter(|folder| is_repository(folder)).last().unwrap_or(&workspace);
    let parts: Vec<_> = file.strip_prefix(root).ok()?.iter().map(|part| part.to_string_lossy()).collect();
    Some(parts.join("/"))
}
