//! Chooses the folders that the system is asked to watch.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use notify::RecursiveMode::{self, NonRecursive, Recursive};

/// The most watches that the recursive strategy aims to use. On macOS, notify allows only a twelfth of the limit on
/// open files, which comes to 21 watches by default.
const MAX_ROOTS: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Strategy {
    /// One watch for each folder. This suits inotify and kqueue, where a recursive watch would also enter every ignored
    /// folder.
    EachFolder,
    /// A few recursive watches. This suits macOS, which allows few watches, and Windows, where a watch keeps the
    /// folders above it from being renamed.
    Recursive,
}

impl Strategy {
    pub(super) const NATIVE: Self =
        if cfg!(any(target_os = "macos", windows)) { Self::Recursive } else { Self::EachFolder };
}

type Roots<'a> = BTreeMap<&'a Path, RecursiveMode>;

/// Chooses watches that together see the entries of all `folders`. The subfolders of the folders in `trees` must be
/// seen too. If the recursive strategy has more than [`MAX_ROOTS`] watches, the deepest are replaced by watches on
/// their parents. `volume` identifies a folder's file system: a recursive watch is not trusted to reach into another
/// one.
pub(super) fn choose<'a>(
    strategy: Strategy,
    folders: &'a BTreeSet<PathBuf>,
    trees: &BTreeSet<PathBuf>,
    volume: impl Fn(&Path) -> u64,
) -> Roots<'a> {
    let mode = |folder| match strategy {
        Strategy::Recursive if trees.contains(folder) => Recursive,
        _ => NonRecursive,
    };
    let mut roots: Roots = folders.iter().map(|folder| (folder.as_path(), mode(folder))).collect();
    if strategy == Strategy::EachFolder {
        return roots;
    }
    let parent = |folder: &'a Path| folder.parent().filter(|parent| volume(parent) == volume(folder));
    loop {
        let is_covered = |folder: &'a Path| {
            std::iter::successors(parent(folder), |folder| parent(folder))
                .any(|above| roots.get(above) == Some(&Recursive))
        };
        roots =
            roots.iter().filter(|(root, _)| !is_covered(root)).map(|(&root, &mode)| (root, mode)).collect();
        let parents: Vec<&Path> = roots.keys().filter_map(|root| parent(root)).collect();
        let depth = |folder: &&Path| folder.components().count();
        let Some(deepest) = parents.iter().map(depth).max().filter(|_| roots.len() > MAX_ROOTS) else {
            return roots;
        };
        roots.extend(parents.into_iter().filter(|up| depth(up) == deepest).map(|up| (up, Recursive)));
    }
}

#[cfg(unix)]
pub(super) fn volume(folder: &Path) -> u64 {
    folder.metadata().map_or(0, |metadata| std::os::unix::fs::MetadataExt::dev(&metadata))
}

/// Volumes need not be told apart here, because a canonical path starts at its own drive.
#[cfg(not(unix))]
pub(super) fn volume(_: &Path) -> u64 {
    0
}

#[cfg(test)]
mod tests {
    use super::*;

    /// In `wanted`, a folder that ends in `/**` is one of the `trees`; in the result, it is watched recursively.
    /// `/mnt/usb` is a separate volume.
    fn chosen(strategy: Strategy, wanted: &[impl AsRef<str>]) -> Vec<String> {
        let wanted = || wanted.iter().map(AsRef::as_ref);
        let folders = wanted().map(|folder| folder.trim_end_matches("/**").into()).collect();
        let trees = wanted().filter_map(|folder| folder.strip_suffix("/**")).map(PathBuf::from).collect();
        let roots = choose(strategy, &folders, &trees, |folder| folder.starts_with("/mnt/usb").into());
        let spell = |(root, mode): (&Path, _)| {
            let root = root.display().to_string().replace('\\', "/");
            if mode == Recursive { root + "/**" } else { root }
        };
        roots.into_iter().map(spell).collect()
    }

    #[test]
    fn a_tree_is_one_recursive_watch_or_one_for_each_folder() {
        let wanted = ["/home", "/home/lib", "/home/set/**", "/home/set/.hidden", "/home/set/a/**"];
        assert_eq!(chosen(Strategy::Recursive, &wanted), ["/home", "/home/lib", "/home/set/**"]);
        assert_eq!(chosen(Strategy::EachFolder, &wanted), wanted.map(|folder| folder.replace("/**", "")));
    }

    #[test]
    fn too_many_roots_give_way_to_a_folder_above_them() {
        let packs = (0..100).map(|number| format!("/home/packs/{number}/puzzles"));
        let wanted: Vec<String> = packs.chain(["/lib".into()]).collect();
        assert_eq!(chosen(Strategy::Recursive, &wanted), ["/home/packs/**", "/lib"]);
        assert_eq!(chosen(Strategy::EachFolder, &wanted).len(), 101);
    }

    #[test]
    fn another_volume_keeps_its_own_watch() {
        let wanted = ["/mnt/**", "/mnt/usb/**", "/mnt/usb/a/**"];
        assert_eq!(chosen(Strategy::Recursive, &wanted), wanted[..2]);
    }
}
