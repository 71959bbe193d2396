//! Records and reports what `puz render` has written and removed, and what it could not write.

use std::path::{Path, PathBuf};

use crate::cli::console::Console;
use crate::cli::status::{Run, Status};
use crate::runtime::disk::{PathError, display};
use crate::text::inert::inert;
use crate::text::prose::counted;

/// How many errors are shown. A full disk or a folder of foreign files would otherwise give one for every puzzle.
const MAX_SHOWN_ERRORS: usize = 5;

#[derive(Default)]
pub(super) struct Changes {
    pub written: Vec<PathBuf>,
    pub removed: Vec<PathBuf>,
    /// A complete page or booklet that was not replaced, because the new one would lack some puzzles.
    pub kept: Option<PathBuf>,
    /// The folders that still hold pictures with answers, which this run may not remove, beside the new exercises.
    pub with_answers: Vec<PathBuf>,
    pub errors: Vec<PathError>,
}

impl Changes {
    /// Records that the file at `path` may not be replaced. The `reason` is worded to follow the file's name.
    pub(super) fn refuse(&mut self, path: &Path, reason: &str) {
        let message =
            format!("{} {reason}, so it is not replaced; delete it, or name another `--out`", display(path));
        self.errors.push(PathError { message });
    }

    /// Records the success or failure of a write to `path`.
    pub(super) fn record(&mut self, path: PathBuf, written: Result<(), PathError>) {
        match written {
            Ok(()) => self.written.push(path),
            Err(error) => self.errors.push(error),
        }
    }

    pub(super) fn show(&self, console: &Console) -> Run {
        let name = |path: &PathBuf| inert(&display(path)).into_owned();
        console.print(String::from_iter(self.written.iter().map(|path| name(path) + "\n")))?;
        for path in &self.removed {
            console.tell(format!("removed {}\n", name(path)));
        }
        if let Some(path) = &self.kept {
            console.tell(format!(
                "{} is left as it was, because the new one would lack puzzles that have errors\n",
                name(path)
            ));
        }
        for folder in &self.with_answers {
            console
                .tell(format!("{} still has answers, of puzzles that were not rendered now\n", name(folder)));
        }
        self.errors.iter().take(MAX_SHOWN_ERRORS).for_each(|error| console.error(&error.message));
        if self.errors.len() > MAX_SHOWN_ERRORS {
            console.tell(format!("… and {}\n", counted(self.errors.len() - MAX_SHOWN_ERRORS, "more error")));
        }
        Ok(if self.errors.is_empty() { Status::Fine } else { Status::Unusable })
    }
}
