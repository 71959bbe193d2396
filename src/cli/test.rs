//! `puz test`

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::Args;

use super::console::Console;
use super::solve;
use super::status::{Failure, Run, Status};
use crate::diagnostic::{Code, Diagnostic};
use crate::inert::inert;
use crate::prose::counted;
use crate::report::{Format, Reporter, summary};
use crate::session::{Solved, Tally};
use crate::snapshot::{self, Score, Snapshot};
use crate::source::{Source, Span};
use crate::workspace::{self, PathError};

/// Solve, and compare with the stored snapshots
#[derive(Args)]
#[command(after_help = "\
Examples:
  puz test                   fail if any answer has changed
  puz test --update          accept the answers as they are now
  puz test --update --prune  and remove the snapshots of files that are gone")]
pub struct Arguments {
    /// Write the snapshots that differ
    #[arg(long)]
    update: bool,
    /// Also remove the snapshots whose .puz file is gone
    #[arg(long, requires = "update")]
    prune: bool,
    #[command(flatten)]
    solving: solve::Arguments,
}

struct Tester<'a> {
    arguments: &'a Arguments,
    console: &'a Console,
    reporter: Reporter,
    tally: Tally,
    score: Score,
    written: usize,
}

pub fn run(arguments: &Arguments, console: &Console) -> Run {
    let solving = &arguments.solving;
    if solving.inputs.paths.iter().any(|path| path == Path::new(workspace::STANDARD_INPUT)) {
        return Err(Failure("standard input has no snapshot".into()));
    }
    let reporter = solving.detail.reporter(solving.reporting.format, console);
    let mut tester =
        Tester { arguments, console, reporter, tally: Tally::default(), score: Score::default(), written: 0 };
    // First, so that a folder whose last file is gone can still be pruned.
    let orphans = orphans(&solving.inputs.paths);
    orphans.iter().try_for_each(|(path, owner)| tester.orphan(path, owner))?;

    let session = solving.resources.session()?;
    let (documents, mut status) = match session.install(|| solving.inputs.documents(console)) {
        Err(_) if !orphans.is_empty() && workspace::find(&solving.inputs.paths).0.is_empty() => {
            (Vec::new(), Status::Fine)
        }
        read => read?,
    };
    for file in solve::solve(&documents, &solving.selection, &reporter.request, &session)? {
        if (solving.selection.only.is_empty() || !file.entries.is_empty())
            && let Err(Failure(message)) = tester.file(file)
        {
            console.error(&message);
            status = Status::Unusable;
        }
    }
    if reporter.format != Format::Json {
        let written = if arguments.update {
            format!("; {} written", counted(tester.written, "snapshot"))
        } else {
            String::new()
        };
        console.tell(format!(
            "{}{written}\n",
            summary::tested(&tester.score, &tester.tally, console.message_paint)
        ));
    }
    Ok(status.max(Status::of(&tester.tally, solving.reporting.deny_warnings)))
}

impl Tester<'_> {
    fn file(&mut self, mut file: Solved) -> Run<()> {
        let (source, whole) = (&file.document.source, self.arguments.solving.selection.only.is_empty());
        let path = snapshot::path_for(source.path.as_deref().unwrap_or(Path::new("")));
        // An error anywhere in the file makes it fail, also in a puzzle that `--only` leaves out.
        let left_out = |error: &&Diagnostic| {
            error.is_error() && !file.diagnostics.iter().any(|shown| shown.span == error.span)
        };
        let hidden: Vec<Diagnostic> =
            file.document.diagnostics.iter().filter(|_| !whole).filter(left_out).cloned().collect();
        file.diagnostics.extend(hidden);
        let sound =
            Status::of(&Tally::of(&file), self.arguments.solving.reporting.deny_warnings) == Status::Fine;
        let updating = self.arguments.update && sound;

        let stored = path.exists().then(|| workspace::read_regular(&path).map(Arc::new)).transpose();
        let stored = stored
            .map_err(|reason| Failure(format!("cannot read {}: {reason}", workspace::display(&path))))?;
        let (is_missing, stored) = (stored.is_none(), snapshot::read(stored));
        let is_damaged = stored.is_err();
        let score = match stored
            .or_else(|damage| if updating && whole { Ok(Snapshot::default()) } else { Err(damage) })
        {
            Err(damage) => {
                file.diagnostics.push(damage);
                Score { failed: file.entries.len(), ..Score::default() }
            }
            Ok(stored) => {
                let comparison = snapshot::compare(&file, stored, whole);
                if !updating {
                    file.diagnostics.extend(comparison.differences);
                } else if is_missing || is_damaged || !comparison.differences.is_empty() {
                    workspace::write(&path, comparison.updated.to_string().as_bytes())?;
                    self.written += 1;
                }
                comparison.score
            }
        };
        self.score += score;
        self.tally = [self.tally, Tally::of(&file)].into_iter().sum();
        self.console.show(|out| self.reporter.tested(&file, &score, out))
    }

    fn orphan(&mut self, path: &Path, owner: &Path) -> Run<()> {
        let name = workspace::display(path);
        if self.arguments.prune {
            std::fs::remove_file(path).map_err(|error| PathError::new("remove", path, &error))?;
            self.console.tell(format!("removed {}\n", inert(&name)));
            return Ok(());
        }
        let warning = Diagnostic::new(
            Code::OrphanSnapshot,
            Span::default(),
            format!("this is the snapshot of {}, which is gone", workspace::display(owner)),
        );
        let warnings = [warning.help("`puz test --update --prune` removes it")];
        self.tally.add_diagnostics(&warnings);
        self.console.show(|out| self.reporter.diagnostics(&Source::new(name, None, "---"), &warnings, out))
    }
}

/// The snapshots under `paths` whose file is gone, each with that file.
fn orphans(paths: &[PathBuf]) -> Vec<(PathBuf, PathBuf)> {
    let entries =
        paths.iter().filter(|path| path.is_dir()).flat_map(|folder| workspace::walk(folder)).flatten();
    let snapshots = entries.filter_map(|entry| Some((snapshot::owner_of(entry.path())?, entry.into_path())));
    let is_gone = |owner: &Path| {
        workspace::is_puz(owner)
            && owner.symlink_metadata().is_err_and(|error| error.kind() == std::io::ErrorKind::NotFound)
    };
    let mut orphans: Vec<_> = snapshots
        .filter(|(owner, path)| is_gone(owner) && path.is_file())
        .map(|(owner, path)| (path, owner))
        .collect();
    orphans.sort();
    orphans.dedup_by_key(|(path, _)| workspace::display(path));
    orphans
}
