//! Snapshots, which store a file's answers as they were last accepted, and their comparison with the present answers.

mod escapes;
mod text;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use text::Record;
pub use text::Snapshot;

use crate::search::Cost;
use crate::session::Solved;
use crate::syntax::spell;
use crate::text::diagnostic::{Code, Diagnostic};
use crate::text::prose::quoted;
use crate::text::source::{Source, Span};

pub const FOLDER: &str = "snapshots";

/// `dir/x.puz` has its snapshot in `dir/snapshots/x.puz.snap`.
pub fn path_for(file: &Path) -> PathBuf {
    let mut name = file.file_name().unwrap_or_default().to_os_string();
    name.push(".snap");
    file.with_file_name(FOLDER).join(name)
}

/// The file that a snapshot would belong to, if `path` is shaped like a snapshot's.
pub fn owner_of(path: &Path) -> Option<PathBuf> {
    let folder = path.parent().filter(|folder| folder.ends_with(FOLDER))?;
    (path.extension()? == "snap").then_some(folder.with_file_name(path.file_stem()?))
}

/// How many puzzles had each result in a comparison with their snapshots.
#[derive(Clone, Copy, Default)]
pub struct Score {
    pub passed: usize,
    pub changed: usize,
    pub new: usize,
    pub failed: usize,
    pub removed: usize,
}

impl std::ops::AddAssign for Score {
    fn add_assign(&mut self, other: Score) {
        self.passed += other.passed;
        self.changed += other.changed;
        self.new += other.new;
        self.failed += other.failed;
        self.removed += other.removed;
    }
}

pub struct Comparison {
    pub score: Score,
    /// An error for each puzzle that differs from the snapshot.
    pub differences: Vec<Diagnostic>,
    /// The stored snapshot with the differences accepted.
    pub updated: Snapshot,
}

/// Compares with `stored` the puzzles of `file` that have an answer and no error. The others keep their records.
/// `whole` says that no puzzle of the file was left out, so records without a puzzle count as removed.
pub fn compare(file: &Solved, stored: Snapshot, whole: bool) -> Comparison {
    let source = &file.document.source;
    let has_errors = file.diagnostics.iter().any(Diagnostic::is_error);
    let condition = if has_errors { "once the file has no errors" } else { "if this is right" };
    let help = format!("{condition}, accept it with `puz test --update {}`", shell_word(&source.name));
    let (mut score, mut differences, mut updated) = (Score::default(), Vec::new(), stored);
    for entry in &file.entries {
        let Some(record) = Record::of(entry) else {
            score.failed += 1;
            continue;
        };
        let (name, span) = (spell(&entry.puzzle.name), entry.puzzle.name_span);
        let old = updated.records.insert(name.to_string(), record.clone());
        let (count, code, message) = match &old {
            Some(old) if *old == record => {
                score.passed += 1;
                continue;
            }
            Some(old) => (
                &mut score.changed,
                Code::SnapshotDiffers,
                format!("{} {}", quoted(&name), change(old, &record)),
            ),
            None => (
                &mut score.new,
                Code::SnapshotMissing,
                format!("{} is not in the snapshot yet", quoted(&name)),
            ),
        };
        *count += 1;
        let old = old.map_or(String::new(), |old| old.to_string());
        differences.push(Diagnostic::new(code, span, message).help(&help).diff(old, record.to_string()));
    }
    // An error may be hiding a puzzle that is still there.
    if whole && !has_errors {
        let names: foldhash::HashSet<_> =
            file.document.puzzles.iter().map(|puzzle| spell(&puzzle.name)).collect();
        for (name, old) in updated.records.extract_if(.., |name, _| !names.contains(name.as_str())) {
            let message = format!("{} is in the snapshot, but no longer in the file", quoted(&name));
            differences.push(
                Diagnostic::new(Code::SnapshotDiffers, Span::default(), message)
                    .help(&help)
                    .diff(old.to_string(), String::new()),
            );
            score.removed += 1;
        }
    }
    Comparison { score, differences, updated }
}

/// Reads a stored snapshot. The error for a damaged one is placed at the start of the `.puz` file that it belongs to.
pub fn read(stored: Option<Arc<Source>>) -> Result<Snapshot, Diagnostic> {
    let Some(stored) = stored else { return Ok(Snapshot::default()) };
    Snapshot::parse(&stored).map_err(|(span, fault)| {
        let line = stored.line_of(span.start) + 1;
        Diagnostic::new(
            Code::BadSnapshot,
            Span::default(),
            format!("the snapshot {} is damaged at line {line}: {fault}", stored.name),
        )
        .related_in(Some(stored), span, fault)
        .help("restore it from version control, or write it anew with `puz test --update`")
    })
}

/// Whether `stored` has raw characters that should be escaped, in which case `--update` must rewrite it.
pub fn has_raw_controls(stored: &Source) -> bool {
    stored.text.chars().any(escapes::needs_escape)
}

fn change(old: &Record, new: &Record) -> String {
    let cost = |record: &Record| record.field("cost").and_then(|digits| Cost::parse(digits).ok());
    if let Some(outcome) = new.outcome().filter(|&outcome| old.outcome() != Some(outcome)) {
        return format!("is now a correct study: {}", outcome.in_words());
    }
    match (cost(old), cost(new)) {
        (Some(old), Some(new)) if new < old => {
            format!("has a shorter solution than its snapshot: cost {old} → {new}")
        }
        (Some(old), Some(new)) if new > old => format!("costs more than in its snapshot: cost {old} → {new}"),
        _ if new.field("status") == Some("unsolvable") => "is now unsolvable".into(),
        (None, Some(new)) if old.outcome().is_none() => format!("can now be solved, at cost {new}"),
        _ => "differs from its snapshot".into(),
    }
}

/// Quotes `path`, if necessary, so that it can be pasted into a shell as one argument.
fn shell_word(path: &str) -> String {
    let plain = |c: char| c.is_alphanumeric() || "/._-".contains(c);
    let path = if path.starts_with('-') { format!("./{path}") } else { path.into() };
    if path.chars().all(plain) { path } else { format!("'{}'", path.replace('\'', "'\\''")) }
}
