//! Rewrites authors' files, unless they or the files that they use have been saved since they were read.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use foldhash::HashMap;

use super::write::{FileVersion, Overwrite, version, write};
use crate::runtime::disk::{PathError, display, identity, read_regular};
use crate::text::source::Source;

#[derive(Default)]
pub(crate) struct Rewriter {
    /// The files that are known to have the same meaning as when they were read, each with its version at the time of
    /// that check. Many files may use one large file, which then has to be compared only once.
    current: HashMap<PathBuf, FileVersion>,
}

impl Rewriter {
    /// Saves `text` at `path`, in the encoding of `source`. The text was computed from `source` and the `used` files,
    /// so this fails if any of them has changed on disk.
    pub(crate) fn rewrite(
        &mut self,
        path: &Path,
        source: &Source,
        used: &[Arc<Source>],
        text: &str,
    ) -> Result<(), PathError> {
        if let Some(changed) = used.iter().find(|used| !self.is_current(used)) {
            let message = format!(
                "{} was changed or moved meanwhile, so {}, which uses it, is left as it is",
                changed.name,
                display(path)
            );
            return Err(PathError { message });
        }
        let [read, bytes] = [&source.text, text].map(|text| source.encoding.encode(text));
        write(path, &bytes[..], Overwrite::Bytes(&read)).map_err(|error| error.at(path))?;
        // A rewrite changes no layout, so the files that use this one may still be rewritten.
        self.current.extend(version(path).map(|now| (identity(path), now)));
        Ok(())
    }

    fn is_current(&mut self, source: &Source) -> bool {
        let Some((path, now)) =
            source.path.as_deref().and_then(|path| Some((identity(path), version(path)?)))
        else {
            return false;
        };
        let is_current = self.current.get(&path) == Some(&now)
            || read_regular(&path).is_ok_and(|again| again.text == source.text);
        self.current.extend(is_current.then_some((path, now)));
        is_current
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_file_is_left_if_one_that_it_uses_was_saved_by_someone_else() {
        let folder = tempfile::tempdir().unwrap();
        let [(used_path, used), (path, source)] = ["layouts.puz", "levels.puz"].map(|name| {
            let path = folder.path().join(name);
            fs::write(&path, "old").unwrap();
            (path.clone(), Arc::new(read_regular(&path).unwrap()))
        });
        let (mut rewriter, used) = (Rewriter::default(), [used]);
        rewriter.rewrite(&used_path, &used[0], &[], "ours").unwrap();
        rewriter.rewrite(&path, &source, &used, "old").unwrap();
        fs::write(&used_path, "the author's").unwrap();
        let refusal = rewriter.rewrite(&path, &source, &used, "stale").unwrap_err();
        assert!(refusal.message.contains("layouts.puz was changed"), "{}", refusal.message);
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
    }
}
