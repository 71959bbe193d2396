//! The output of `watch` for a pipe or a file, which appends each new result.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde_json::json;

use super::View;
use super::collection::{Collection, WatchedFile};
use crate::cli::console::Console;
use crate::cli::status::Run;
use crate::report::{Format, Reporter, json, summary};
use crate::text::diagnostic::{Code, Diagnostic};
use crate::text::inert::inert;
use crate::text::source::Span;

pub(super) struct Log<'a> {
    console: &'a Console,
    /// The files whose latest results are not all printed yet.
    unfinished: BTreeMap<PathBuf, Printed>,
    /// The collection's revision when it was last shown.
    revision: Option<u64>,
}

/// Records which of one file's results and diagnostics have been printed.
#[derive(Default)]
struct Printed {
    started: bool,
    puzzles: foldhash::HashSet<Span>,
    diagnostics: foldhash::HashSet<(Span, Code, String)>,
}

impl<'a> Log<'a> {
    pub(super) fn new(console: &'a Console) -> Self {
        Self { console, unfinished: BTreeMap::new(), revision: None }
    }
}

impl View for Log<'_> {
    fn show(&mut self, collection: &mut Collection) -> Run<()> {
        let reporter = collection.reporter;
        let refreshed = self.revision != Some(collection.revision);
        if !refreshed && self.unfinished.is_empty() {
            return Ok(());
        }
        if refreshed {
            collection.unreadable().for_each(|message| self.console.error(&message));
            let changed = collection.files.iter().filter(|(_, file)| Some(file.revision) > self.revision);
            self.unfinished.extend(changed.map(|(path, _)| (path.clone(), Printed::default())));
            self.revision = Some(collection.revision);
        }
        self.console.show(|out| {
            for name in collection.removed.drain(..) {
                match reporter.format {
                    Format::Json => json::line(&json!({"type": "removed", "file": name}), &mut out.results),
                    _ => out.messages += &format!("removed {}\n", inert(&name)),
                }
            }
        })?;
        for (path, mut printed) in std::mem::take(&mut self.unfinished) {
            if let Some(file) = collection.files.get(&path)
                && !printed.catch_up(file, &reporter, self.console)?
            {
                self.unfinished.insert(path, printed);
            }
        }
        if self.unfinished.is_empty() && reporter.format == Format::Json {
            self.console.show(|out| json::line(&json!({"type": "idle"}), &mut out.results))?;
        }
        if self.unfinished.is_empty() && reporter.format != Format::Json {
            self.console.tell(summary::solved(&collection.tally(), reporter.message_paint) + "\n");
        }
        Ok(())
    }
}

impl Printed {
    /// Prints the results that have arrived since the last call, and returns whether the file is now complete.
    fn catch_up(&mut self, file: &WatchedFile, reporter: &Reporter, console: &Console) -> Run<bool> {
        let mut solved = file.solved();
        let complete = !solved.entries.iter().any(|entry| entry.is_pending());
        let baseline = file.baseline.as_ref().filter(|_| reporter.format == Format::Text);
        let mut changes = baseline
            .filter(|_| !self.started)
            .map_or(Vec::new(), |baseline| baseline.removals(&solved, reporter.message_paint));
        self.started = true;

        solved.entries.retain(|entry| !entry.is_pending() && self.puzzles.insert(entry.puzzle.span));
        let key = |found: &Diagnostic| (found.span, found.code, found.message.clone());
        solved.diagnostics.retain(|found| self.diagnostics.insert(key(found)));
        console.report(reporter, &solved, |out| reporter.results(&solved, out))?;
        changes.extend(
            baseline
                .into_iter()
                .flat_map(|baseline| baseline.changes(solved.entries.iter(), reporter.message_paint))
                .map(|(_, line)| line),
        );
        if !changes.is_empty() {
            console.tell(format!(
                "changed in {}\n{}\n",
                inert(&solved.document.source.name),
                changes.join("\n")
            ));
        }
        Ok(complete)
    }
}
