//! Solves a file and makes a document of it, as `puz render` and `puz export --solve` do.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use serde::Deserialize;

use super::input::Input;
use super::result::TaskResult;
use crate::convert::{json, pdn};
use crate::document::Request;
use crate::model::{Publication, Verdict};
use crate::picture::{Chapter, Palette, Style, Subject, booklet, page};
use crate::report::{Paint, summary};
use crate::session::{Solved, Tally};
use crate::text::diagnostic::sort_in_file_order;
use crate::text::prose::counted;
use crate::web::host::report_count;

#[derive(Deserialize)]
pub(super) struct Export {
    input: Input,
    format: Format,
    title: String,
}

#[derive(Clone, Copy, Deserialize)]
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
        let valid = document.puzzles.iter().filter(|puzzle| puzzle.model.is_some()).count();
        let (request, done) = (Request { publication, ..Request::default() }, AtomicUsize::new(0));
        let tick = || report_count(done.fetch_add(1, Relaxed) + 1, valid);
        let mut file =
            session.solve_documents(std::slice::from_ref(&document), &|_| true, &request, &tick).remove(0);
        let text = session.install(|| match self.format {
            Format::Page => publish(&mut file, &self.title, None),
            Format::Booklet => publish(&mut file, &self.title, Some(Style::default())),
            Format::Json => as_json(&file),
            Format::Pdn => as_pdn(&mut file),
        });
        sort_in_file_order(&mut file.diagnostics);
        let tally = Tally::of(&file);
        // As with the command, data is withheld after an error, since a file that lacks a puzzle looks complete.
        let is_withheld = valid == 0 || (publication.is_none() && tally.errors > 0);
        let done = if is_withheld {
            "nothing was written".into()
        } else {
            format!("wrote {}", counted(valid, "puzzle"))
        };
        let result = TaskResult {
            output: Some(text).filter(|_| !is_withheld),
            summary: summary::with_faults(&done, &tally, Paint::default()),
            is_complete: !is_withheld && tally.errors == 0 && tally.gave_up == 0,
            diagnostics: String::new(),
        };
        Ok(result.with(&document.source, &file.diagnostics))
    }
}

/// Writes a booklet if there is a `style` for one, and else a page.
fn publish(file: &mut Solved, title: &str, style: Option<Style>) -> String {
    let palette = Palette::new(file.document.puzzles.iter().filter_map(|puzzle| puzzle.model.as_deref()));
    let subjects = Vec::from_iter(file.entries.iter().filter_map(|entry| Subject::of(entry, &palette)));
    let (name, mut html) = (file.document.source.stem().into(), Vec::new());
    let written = match style {
        _ if subjects.is_empty() => Ok(Vec::new()),
        Some(style) => booklet::write(title, &subjects, style, &mut html),
        None => page::write(title, &[Chapter { name, subjects: &subjects }], &mut html),
    };
    let too_large = written.expect("writing to memory cannot fail");
    file.diagnostics
        .extend(too_large.iter().map(|(index, reason)| reason.diagnostic(subjects[*index].puzzle)));
    String::from_utf8(html).expect("HTML is written as text")
}

fn as_json(file: &Solved) -> String {
    let mut layouts = json::Layouts::default();
    let records = Vec::from_iter(file.entries.iter().filter_map(|entry| {
        Some(json::export(&file.document.source, entry, entry.puzzle.model.as_deref()?, &mut layouts))
    }));
    json::document_of(&layouts, &records)
}

fn as_pdn(file: &mut Solved) -> String {
    let mut records = Vec::new();
    for entry in file.entries.iter().filter(|entry| entry.puzzle.model.is_some()) {
        let answer = entry.verdict().and_then(Verdict::answer);
        match pdn::export(file.document, entry.puzzle, answer, &mut pdn::Omissions::default()) {
            Ok(record) => records.push(record),
            Err(error) => file.diagnostics.push(error.help("PDN needs a file that has no other puzzles")),
        }
    }
    pdn::file_of(&records)
}
