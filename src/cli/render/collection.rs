//! Writes all the puzzles as one page or one booklet.

use std::path::{Path, PathBuf};

use super::changes::Changes;
use super::rendering::Rendering;
use crate::cli::workspace::{Occupant, Origin, output};
use crate::picture::{Chapter, Style, booklet, page};
use crate::runtime::disk::{self, STANDARD_INPUT, identity};
use crate::session::Solved;
use crate::text::diagnostic::Diagnostic;
use crate::text::source::Source;

/// The most input paths that the output file records. With more, it records only their common folder.
const MAX_RECORDED_PATHS: usize = 16;

impl Rendering<'_> {
    /// Writes a booklet if there is a `style` for one, and else a page. `inputs` are the paths that were rendered.
    pub(super) fn write_collection(
        &self,
        files: &mut [Solved],
        inputs: &[PathBuf],
        title: &str,
        style: Option<Style>,
    ) -> Changes {
        let (mut changes, mut owners, mut subjects) = (Changes::default(), Vec::new(), Vec::new());
        for (index, file) in files.iter().enumerate() {
            subjects.extend(file.entries.iter().filter_map(|entry| self.subject(index, entry)));
            owners.resize(subjects.len(), index);
        }
        let path = self.out.join(if style.is_some() { "booklet.html" } else { "index.html" });
        let origin = origin(files, inputs, self.shows_answers);
        if subjects.is_empty() || !self.may_replace(&path, &origin, &mut changes) {
            return changes;
        }
        let (root, mut rest) = (common_folder(inputs), &subjects[..]);
        let chapter = |run: &[usize]| {
            let (document, subjects) = (files[run[0]].document, rest.split_off(..run.len()));
            Chapter::new(link_name(&document.source, &root), document, subjects.unwrap_or_default())
        };
        let chapters = Vec::from_iter(owners.chunk_by(usize::eq).map(chapter));
        let written = output::save_streamed(&path, &origin, |out| match style {
            Some(style) => booklet::write(title, &chapters, style, self.words, out),
            None => page::write(title, &chapters, self.words, out),
        });
        let too_large = written.iter().flatten();
        let warnings = Vec::from_iter(
            too_large.map(|(place, reason)| (owners[*place], reason.diagnostic(subjects[*place].puzzle))),
        );
        warnings.into_iter().for_each(|(owner, warning)| files[owner].diagnostics.push(warning));
        changes.record(path, written.map(drop));
        changes
    }

    /// Whether the file at `path` may be replaced; if not, the reason is recorded in `changes`. Only our own output is
    /// replaced, and only if its sources overlap the new ones or are gone. A complete collection is never replaced by one
    /// that lacks puzzles, unless it would leak answers.
    fn may_replace(&self, path: &Path, new: &Origin, changes: &mut Changes) -> bool {
        let overlaps =
            |old: &PathBuf| new.sources.iter().any(|new| new.starts_with(old) || old.starts_with(new));
        match Occupant::of(path) {
            Occupant::Foreign(reason) => changes.refuse(path, reason),
            Occupant::Own(old)
                if old.sources.iter().any(|source| source.exists()) && !old.sources.iter().any(overlaps) =>
            {
                changes.refuse(path, &format!("was made from {}", disk::display(&old.sources[0])));
            }
            Occupant::Own(old) if new.is_partial && !old.is_partial && !self.would_leak(&old) => {
                changes.kept = Some(path.into())
            }
            Occupant::Own(_) | Occupant::Nothing => return true,
        }
        false
    }
}

fn origin(files: &[Solved], inputs: &[PathBuf], shows_answer: bool) -> Origin {
    let sources = match inputs.len() {
        ..=MAX_RECORDED_PATHS => inputs
            .iter()
            .filter(|path| path.as_os_str() != STANDARD_INPUT)
            .map(|path| identity(path))
            .collect(),
        _ => vec![identity(&common_folder(inputs))],
    };
    let lacks_puzzles = |file: &Solved| {
        // An error outside every puzzle may have kept a puzzle from being read at all.
        let is_outside =
            |error: &Diagnostic| error.is_error() && file.document.puzzle_at(error.span.start).is_none();
        file.entries.iter().any(|entry| entry.puzzle.model.is_none())
            || file.diagnostics.iter().any(is_outside)
    };
    Origin { sources, shows_answer, is_partial: files.iter().any(lacks_puzzles) }
}

/// Makes `path` absolute, without resolving symbolic links.
fn absolute_path(path: &Path) -> Option<PathBuf> {
    Some(disk::without_detours(&std::path::absolute(path).ok()?))
}

/// Returns the deepest folder that holds all the `paths`. It does not depend on which files lie within them.
fn common_folder(paths: &[PathBuf]) -> PathBuf {
    let folder = |path: &PathBuf| {
        let whole = absolute_path(path)?;
        if path.is_dir() { Some(whole) } else { whole.parent().map(PathBuf::from) }
    };
    let shared =
        |a: PathBuf, b: PathBuf| a.iter().zip(&b).take_while(|(a, b)| a == b).map(|(a, _)| a).collect();
    paths.iter().filter_map(folder).reduce(shared).unwrap_or_default()
}

/// Returns the name of a file in the page's links: its path below `root`, without the extension, and with `/` on every
/// system.
fn link_name(source: &Source, root: &Path) -> String {
    let below = |path: &PathBuf| {
        let whole = absolute_path(path)?.with_extension("");
        Some(
            Vec::from_iter(whole.strip_prefix(root).ok()?.iter().map(|part| part.to_string_lossy()))
                .join("/"),
        )
    };
    source.path.as_ref().and_then(below).unwrap_or_else(|| source.stem().into())
}
