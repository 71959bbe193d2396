//! `puz generate`

mod arguments;

use std::hash::{BuildHasher, RandomState};
use std::io::IsTerminal;
use std::sync::Arc;

pub(super) use arguments::Arguments;

use super::console::Console;
use super::options::Selection;
use super::progress::{self, Bar};
use super::status::{Failure, Run, Status};
use super::workspace;
use crate::document::{Document, Library, Puzzle};
use crate::generate::{Job, Output, Template};
use crate::report::Format;
use crate::syntax::normalized;
use crate::text::prose::{listed, quoted};

pub(super) fn run(arguments: &Arguments, console: &Console) -> Run {
    let session = &arguments.resources.session()?;
    let source = arguments.file.as_deref().map(workspace::read).transpose()?;
    let document = source.map(|source| Document::new(Arc::new(source), &Library::on_disk()));
    let document = document.as_ref();
    let chosen = match (&arguments.layout, document) {
        (None, Some(document)) => choose(document, arguments.only.as_deref()).map(Template::of_puzzle),
        (layout, _) => Template::of_layout(document, layout.as_deref().unwrap_or_default()).map_err(Failure),
    };
    let Ok(Some(template)) = &chosen else {
        let diagnose =
            |document: &Document| console.diagnose(Format::Text, &document.source, &document.diagnostics);
        let has_errors = document.map(diagnose).transpose()?.is_some_and(|tally| tally.errors > 0);
        return if has_errors { Ok(Status::Failed) } else { chosen.map(|_| Status::Failed) };
    };
    let seed = arguments.seed.unwrap_or_else(|| RandomState::new().hash_one(0) % 1_000_000_000);
    let job = Job::new(arguments.specification(seed)?, template, document).map_err(Failure)?;
    if arguments.seed.is_none() {
        console.tell(format!("seed {seed}\n"));
    }
    let report = progress::track("generating", arguments.number, |bar| {
        let mut printer = Printer { console, bar, printed: Ok(()) };
        let report = job.run(session, &mut printer).map_err(Failure);
        printer.printed.and(report)
    })?;
    console.tell(report.summary);
    Ok(if report.is_filled || console.is_closed() { Status::Fine } else { Status::GaveUp })
}

fn choose<'a>(document: &'a Document, name: Option<&str>) -> Run<&'a Puzzle> {
    let selection = Selection { only: name.map(normalized).into_iter().collect() };
    selection.check([document])?;
    let chosen: Vec<&Puzzle> = document.puzzles.iter().filter(|puzzle| selection.has(puzzle)).collect();
    let file = &document.source.name;
    match chosen[..] {
        [] => Err(Failure(format!("{file} has no puzzle to serve as a model; `--layout NAME` needs none"))),
        [_, _, ..] if name.is_none() => {
            let names = listed(chosen.iter().map(|puzzle| quoted(&puzzle.name)), "or");
            Err(Failure(format!("{file} has several puzzles; pick the model with `--only`: {names}")))
        }
        [first, ..] => Ok(first),
    }
}

/// Prints the new file to standard output.
struct Printer<'a> {
    console: &'a Console,
    bar: &'a Bar,
    printed: Run<()>,
}

impl Output for Printer<'_> {
    fn count(&mut self, total: usize) {
        self.bar.tick_toward(total);
    }

    fn write(&mut self, piece: &str) {
        if std::io::stdout().is_terminal() {
            self.bar.hide();
        }
        self.printed = self.console.print_file(piece);
    }

    fn is_closed(&self) -> bool {
        self.printed.is_err() || self.console.is_closed()
    }
}
