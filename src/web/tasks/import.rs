//! Decodes a file that the author has opened, and converts it as `puz import` does.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use encoding_rs::{Encoding, UTF_8};
use serde::Deserialize;

use super::result::TaskResult;
use crate::convert::{
    Imported, Reading, ShotSearch, USUAL_SHOT_LENGTH, Wins, edges, grid, ksolve, pdn, rush_hour,
};
use crate::kinds::draughts::Game;
use crate::lsp::Settings;
use crate::report::{Paint, summary};
use crate::session::{Session, Tally};
use crate::text::diagnostic::Diagnostic;
use crate::text::prose::quoted;
use crate::text::source::Source;
use crate::web::host::{host, report_count};

#[derive(Deserialize)]
pub(super) struct Import {
    format: Format,
    file: Upload,
    encoding: Option<String>,
    rules: Option<String>,
    #[serde(default)]
    study: bool,
    #[serde(default)]
    shots: bool,
    scrambles: Option<Upload>,
    from: Option<String>,
    to: Option<String>,
    walls: Option<String>,
    directed: Option<bool>,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Format {
    Puz,
    Pdn,
    Ksolve,
    RushHour,
    Grid,
    Edges,
}

#[derive(Deserialize)]
struct Upload {
    name: String,
}

impl Import {
    pub(super) fn run(self, file: &[u8], scrambles: &[u8]) -> Result<TaskResult, String> {
        let charset = self.encoding.as_deref().map_or(Ok(UTF_8), |label| {
            Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(|| unknown("encoding", label))
        })?;
        let read = |Upload { name }, bytes| {
            Arc::new(Source::decoded(name.clone(), Some(name.into()), bytes, charset))
        };
        let source = read(self.file, file);
        let (source, imported) = match self.format {
            Format::Puz => return Ok(opened(&source)),
            Format::Pdn => {
                let rules = self.rules.map(|name| Game::named(&name).ok_or_else(|| unknown("game", &name)));
                let (rules, wins) =
                    (rules.transpose()?, if self.study { Wins::Studies } else { Wins::AsStipulated });
                let imported = if self.shots {
                    shots(&source, rules)
                } else {
                    pdn::import(&source, Reading { rules, wins, at: None })
                }?;
                (source, imported)
            }
            Format::RushHour => (source.clone(), rush_hour::import(&source)),
            Format::Grid => {
                let [from, to] = [self.from, self.to].map(|end| end.as_deref().map(grid::place).transpose());
                (
                    source.clone(),
                    grid::import(&source, &grid::Options { from: from?, to: to?, walls: self.walls }),
                )
            }
            Format::Edges => {
                let (from, to) = &self.from.zip(self.to).ok_or("name the start and the goal")?;
                (
                    source.clone(),
                    edges::import(&source, &edges::Options { from, to, is_directed: self.directed })?,
                )
            }
            Format::Ksolve => match (ksolve::import(&source), self.scrambles) {
                ((imported, Some(layout)), Some(upload)) if !imported.has_failed() => {
                    let source = read(upload, scrambles);
                    let imported = ksolve::import_scrambles(&layout, &source);
                    (source, imported)
                }
                ((imported, _), _) => (source, imported),
            },
        };
        let (mut tally, left_out) = (Tally::default(), imported.left_out());
        tally.add_diagnostics(&imported.diagnostics);
        let puzzles = if imported.has_failed() { 0 } else { imported.puzzles };
        let result = TaskResult {
            output: Some(imported.draft.text).filter(|_| puzzles > 0),
            summary: summary::imported(
                puzzles,
                &[&left_out[..], &imported.remarks].concat(),
                &tally,
                Paint::default(),
            ),
            is_complete: puzzles > 0 && left_out.is_empty() && imported.diagnostics.is_empty(),
            diagnostics: String::new(),
        };
        Ok(result.with(&source, &imported.diagnostics))
    }
}

fn shots(source: &Arc<Source>, rules: Option<Game>) -> Result<Imported, String> {
    let session = &Session::new(host(), Settings::DEFAULT.limits).map_err(|error| error.to_string())?;
    let done = AtomicUsize::new(0);
    let tick = &|games| report_count(done.fetch_add(1, Relaxed) + 1, games);
    pdn::import_shots(source, &ShotSearch { rules, within: USUAL_SHOT_LENGTH, session, tick })
}

fn unknown(what: &str, name: &str) -> String {
    format!("there is no {what} called {}", quoted(name))
}

fn opened(source: &Source) -> TaskResult {
    match source.flaw {
        Some(flaw) => TaskResult::refusal("it cannot be read as text".into())
            .with(source, &[Diagnostic::of_flaw_in_foreign_file(source, flaw)]),
        None => TaskResult {
            output: Some(source.text.clone()),
            summary: format!("opened {}", source.name),
            is_complete: true,
            diagnostics: String::new(),
        },
    }
}
