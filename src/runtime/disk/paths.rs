//! Paths: what they name, how messages show them, and why one could not be used.

use std::io;
use std::path::{Component, MAIN_SEPARATOR, Path, PathBuf};

/// The path that stands for standard input.
pub const STANDARD_INPUT: &str = "-";

/// A path that could not be read or written.
#[derive(Debug)]
pub struct PathError {
    pub message: String,
}

impl PathError {
    pub fn new(verb: &str, path: &Path, error: &io::Error) -> Self {
        Self { message: format!("cannot {verb} {}: {}", display(path), reason(error)) }
    }
}

/// The message of `error` as a clause: in lower case, and without the system's error number.
pub fn reason(error: &io::Error) -> String {
    let text = error.to_string();
    let mut text = text.split(" (os error").next().unwrap_or(&text).to_string();
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_lowercase();
    }
    text
}

pub fn is_puz(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("puz"))
}

/// The paths of a folder's entries, in no particular order. A folder that cannot be read gives none.
pub fn paths_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path())
}

/// A path as messages, JSON records and diffs show it: without any `./`, and with `/` on every system.
pub fn display(path: &Path) -> String {
    let tidy: PathBuf = path.components().filter(|part| *part != Component::CurDir).collect();
    if tidy.as_os_str().is_empty() { ".".into() } else { tidy.to_string_lossy().replace(MAIN_SEPARATOR, "/") }
}

/// Makes `path` absolute, and resolves the symbolic links in those of its folders that exist. A link in the last
/// component is not followed.
pub fn place(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.into());
    let resolve =
        |folder: &Path| Some(dunce::canonicalize(folder).ok()?.join(path.strip_prefix(folder).ok()?));
    path.ancestors().skip(1).find_map(resolve).unwrap_or(path)
}

/// A canonical path, which is the same for every path to one file, even if the file does not exist yet.
pub fn identity(path: &Path) -> PathBuf {
    dunce::canonicalize(path).unwrap_or_else(|_| place(path))
}

/// Removes each `folder/..` from `path`, unless the folder is a symbolic link, whose `..` may lead elsewhere.
pub fn without_detours(path: &Path) -> PathBuf {
    without_detours_through(path, |folder| folder.symlink_metadata().is_ok_and(|metadata| metadata.is_dir()))
}

/// Removes each `./` from a path, and each `folder/..` for which `is_plain_folder` holds.
pub(crate) fn without_detours_through(path: &Path, is_plain_folder: impl Fn(&Path) -> bool) -> PathBuf {
    let mut direct = PathBuf::new();
    for part in path.components().filter(|part| *part != Component::CurDir) {
        let is_detour =
            part == Component::ParentDir && direct.file_name().is_some() && is_plain_folder(&direct);
        if is_detour { _ = direct.pop() } else { direct.push(part) }
    }
    direct
}
