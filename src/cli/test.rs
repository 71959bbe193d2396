//! `puz test`

use std::path::Path;
use std::sync::Arc;

use clap::Args;

use super::console::Console;
use super::inputs::Inputs;
use super::status::{Failure, Run, Status};
use super::workspace::{self, Overwrite, WriteError};
use super::{solve, stored_snapshots};
use crate::report::snapshot::{self, Comparison, Score, Snapshot};
use crate::report::{Format, Reporter, summary};
use crate::runtime::disk;
use crate::session::{Solved, Tally};
use crate::text::diagnostic::{Code, Diagnostic};
use crate::text::inert::inert;
use crate::text::prose::counted;
use crate::text::source::{Source, Span};

/// How often to try to write a snapshot that other processes keep updating. When several update one snapshot at once,
/// one of them succeeds in each round.
const MAX_TRIES: usize = 100;

/// Solve, and compare with the stored snapshots
#[derive(Args)]
#[command(after_help = "\
Examples:
  puz test                   fail if any answer has changed
  puz test --update          accept the answers as they are now
  puz test --update --prune  and remove the snapshots of files that are gone")]
pub(super) struct Arguments {
    /// Write the snapshots that differ
    #[arg(long)]
    update: bool,
    /// Also remove the snapshots whose .puz file is gone
    #[arg(long, requires = "update")]
    prune: bool,
    #[command(flatten)]
    solving: solve::SharedArguments,
}

struct Tester<'a> {
    arguments: &'a Arguments,
    console: &'a Console,
    reporter: Reporter,
    tally: Tally,
    score: Score,
    written: usize,
}

pub(super) fn run(arguments: &Arguments, console: &Console) -> Run {
    let solving = &arguments.solving;
    if solving.inputs.paths.iter().any(|path| path == Path::new(disk::STANDARD_INPUT)) {
        return Err(Failure("standard input has no snapshot".into()));
    }
    workspace::guard_writes()?;
    let reporter = solving.reporter(console)?;
    let mut tester =
        Tester { arguments, console, reporter, tally: Tally::default(), score: Score::default(), written: 0 };
    // Orphaned snapshots come first, so that they can be pruned even in a folder that has no `.puz` file left.
    let stored = stored_snapshots::find(&solving.inputs.paths);
    let orphans = stored_snapshots::orphans(&stored);
    orphans.iter().try_for_each(|orphan| tester.orphan(&orphan.snapshot, &orphan.owner))?;
    let found = workspace::find(&solving.inputs.paths).0;
    let ignored = stored_snapshots::ignored_owners(&stored, &solving.inputs.paths, &found);
    let inputs = Inputs { paths: [&solving.inputs.paths[..], &ignored].concat() };

    let session = solving.resources.session()?;
    let (documents, mut status) = match session.install(|| inputs.documents(console)) {
        Err(_) if !orphans.is_empty() && found.is_empty() && ignored.is_empty() => (Vec::new(), Status::Fine),
        read => read?,
    };
    for file in solve::solve(&documents, &solving.selection, &reporter.request, &session)? {
        if solving.selection.only.is_empty() || !file.entries.is_empty() {
            status = status.max(tester.file(file).unwrap_or_else(|Failure(message)| {
                console.error(&message);
                Status::Unusable
            }));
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
    fn file(&mut self, mut file: Solved) -> Run {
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
        let (score, differences) = self.compare(&file, &path, whole, updating)?;
        file.diagnostics.extend(differences);
        self.score += score;
        self.tally = [self.tally, Tally::of(&file)].into_iter().sum();
        self.console.report(&self.reporter, &file, |out| self.reporter.tested(&file, &score, out))
    }

    /// Compares the file's answers with the snapshot at `path`, and returns the score and the differences. If
    /// `updating`, it writes the answers to the snapshot and returns no differences. `whole` says that all of the
    /// file's puzzles were solved, and not just those of `--only`.
    fn compare(
        &mut self,
        file: &Solved,
        path: &Path,
        whole: bool,
        updating: bool,
    ) -> Run<(Score, Vec<Diagnostic>)> {
        for _ in 0..MAX_TRIES {
            let bytes = workspace::read_if_there(path)?;
            let source = bytes
                .as_ref()
                .map(|bytes| Arc::new(Source::new(disk::display(path), Some(path.into()), bytes)));
            let is_outdated = source.as_deref().is_none_or(snapshot::has_raw_controls);
            let (stored, is_damaged) = match snapshot::read(source) {
                Ok(stored) => (stored, false),
                Err(_) if updating && whole => (Snapshot::default(), true),
                Err(damage) => {
                    return Ok((Score { failed: file.entries.len(), ..Score::default() }, vec![damage]));
                }
            };
            let Comparison { score, differences, updated } = snapshot::compare(file, stored, whole);
            let is_current = differences.is_empty() && !is_outdated && !is_damaged;
            if !updating || is_current {
                return Ok((score, differences));
            }
            let over = bytes.as_deref().map_or(Overwrite::Nothing, Overwrite::Bytes);
            match workspace::write(path, updated.to_string().as_bytes(), over) {
                // Another process has updated the snapshot meanwhile. Read it again, so that its records are kept.
                Err(WriteError::Changed) => continue,
                written => written.map_err(|error| error.at(path))?,
            }
            self.written += 1;
            return Ok((score, Vec::new()));
        }
        Err(WriteError::Changed.at(path).into())
    }

    /// Handles the snapshot at `path`, whose file `owner` is gone: removes it with `--prune`, and otherwise warns.
    fn orphan(&mut self, path: &Path, owner: &Path) -> Run<()> {
        let name = disk::display(path);
        if self.arguments.prune {
            workspace::remove(path)?;
            self.console.tell(format!("removed {}\n", inert(&name)));
            return Ok(());
        }
        let warning = Diagnostic::new(
            Code::OrphanSnapshot,
            Span::default(),
            format!("this is the snapshot of {}, which is gone", disk::display(owner)),
        );
        let warnings = [warning.help("`puz test --update --prune` removes it")];
        self.tally.add_diagnostics(&warnings);
        self.console.show(|out| self.reporter.diagnostics(&Source::new(name, None, "---"), &warnings, out))
    }
}
