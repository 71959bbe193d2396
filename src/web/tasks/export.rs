//! Solves a file and makes a document of it, as `puz render` and `puz export --solve` do.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use serde::Deserialize;

use super::input::Input;
use super::result::TaskResult;
use crate::convert::{json, pdn};
use crate::document::{Puzzle, Request};
use crate::model::{Publication, Solver, Verdict};
use crate::picture::{Chapter, Palette, Style, Subject, booklet, page};
use crate::report::{Paint, summary};
use crate::session::{Solved, Tally};
use crate::text::diagnostic::sort_in_file_order;
use crate::text::prose::counted;
use crate::text::words::Words;
use crate::web::host::report_count;

#[derive(Deserialize)]
pub(super) struct Export {
    input: Input,
    format: Format,
    /// The heading of a page or a booklet, if the file has no title of its own.
    title: String,
    /// A page or a booklet is to have no solutions.
    #[serde(default)]
    exercises: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Format {
    Page,
    Booklet,
    Json,
    Pdn,
}

impl Export {
    pub(super) fn run(self) -> Result<TaskResult, String> {
        let (document, session) = self.input.open()?;
        let publication = match self.format {
            Format::Page => Some(Publication::Play),
            Format::Booklet => Some(Publication::Print),
            Format::Json | Format::Pdn => None,
        };
        // PDN needs a search only for a line that the author has not given. An exercise needs one only for what the
        // task of a game claims.
        let needs_search = |puzzle: &Puzzle| match self.format {
            Format::Pdn => puzzle.expected_steps().is_none(),
            _ => !self.exercises || matches!(puzzle.solver(), Some(Solver::Game(_))),
        };
        let total =
            document.puzzles.iter().filter(|puzzle| puzzle.model.is_some() && needs_search(puzzle)).count();
        let difficulty = matches!(self.format, Format::Page | Format::Json);
        let (request, done) =
            (Request { difficulty, publication, ..Request::default() }, AtomicUsize::new(0));
        let tick = || report_count(done.fetch_add(1, Relaxed) + 1, total);
        let searched =
            session.solve_documents(std::slice::from_ref(&document), &needs_search, &request, &tick);
        let mut outcomes = searched.into_iter().flat_map(|file| file.entries).map(|entry| entry.outcome);
        let outcome = |puzzle| (puzzle, needs_search(puzzle).then(|| outcomes.next()).flatten().flatten());
        let mut file = Solved::new(&document, document.puzzles.iter().map(outcome), &request);

        let title = document.introduction.heading().unwrap_or(&self.title);
        let (text, written) = session.install(|| match self.format {
            Format::Page => publish(&mut file, title, None, self.exercises),
            Format::Booklet => publish(&mut file, title, Some(Style::default()), self.exercises),
            Format::Json => as_json(&file),
            Format::Pdn => as_pdn(&mut file),
        });
        sort_in_file_order(&mut file.diagnostics);
        let tally = Tally::of(&file);
        let done = match (written, document.puzzles.len()) {
            (0, _) => "there is nothing to download".into(),
            (written, all) if written == all => format!("the file has {}", counted(all, "puzzle")),
            (written, all) => format!("the file has only {written} of the {all} puzzles"),
        };
        let result = TaskResult {
            output: Some(text).filter(|_| written > 0),
            summary: summary::with_faults(&done, &tally, Paint::default()),
            is_complete: written > 0 && tally.errors == 0 && tally.gave_up == 0,
            diagnostics: String::new(),
        };
        Ok(result.with(&document.source, &file.diagnostics))
    }
}

/// The text of a document, and how many puzzles it has.
type Written = (String, usize);

/// Writes a booklet if there is a `style` for one, and else a page.
fn publish(file: &mut Solved, title: &str, style: Option<Style>, as_exercises: bool) -> Written {
    let palette = Palette::new(file.document.puzzles.iter().filter_map(|puzzle| puzzle.model.as_deref()));
    let words = Words::english();
    let subjects = file.entries.iter().filter_map(|entry| Subject::of(entry, &palette, words));
    let subjects = Vec::from_iter(
        subjects.map(|subject| Subject { outcome: subject.outcome.filter(|_| !as_exercises), ..subject }),
    );
    let chapters = [Chapter::new(file.document.source.stem().into(), file.document, &subjects)];
    let mut html = Vec::new();
    let written = match style {
        _ if subjects.is_empty() => Ok(Vec::new()),
        Some(style) => booklet::write(title, &chapters, style, words, &mut html),
        None => page::write(title, &chapters, words, &mut html),
    };
    let too_large = written.expect("writing to memory cannot fail");
    file.diagnostics
        .extend(too_large.iter().map(|(index, reason)| reason.diagnostic(subjects[*index].puzzle)));
    (String::from_utf8(html).expect("HTML is written as text"), subjects.len())
}

fn as_json(file: &Solved) -> Written {
    let mut layouts = json::Layouts::default();
    let records = Vec::from_iter(file.entries.iter().filter_map(|entry| {
        Some(json::export(&file.document.source, entry, entry.puzzle.model.as_deref()?, &mut layouts))
    }));
    (json::document_of(std::slice::from_ref(file.document), &layouts, &records), records.len())
}

fn as_pdn(file: &mut Solved) -> Written {
    let mut records = Vec::new();
    for entry in file.entries.iter().filter(|entry| entry.puzzle.model.is_some()) {
        let answer = entry.verdict().and_then(Verdict::answer);
        match pdn::export(file.document, entry.puzzle, answer, &mut pdn::Omissions::default()) {
            Ok(record) => records.push(record),
            Err(error) => file.diagnostics.push(error),
        }
    }
    (pdn::file_of(&records), records.len())
}
