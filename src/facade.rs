//! What the library promises: check a text, solve it, read the answers and diagnostics.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use crate::document::{Document, Library, Request};
use crate::model::{Answer, GameOutcome, Verdict};
use crate::runtime::disk::{self, CacheFolder};
use crate::runtime::{Clock, Native};
use crate::search::Cost;
use crate::session::{Entry, Limits, Session, Status};
use crate::text::diagnostic::{self, Severity};
use crate::text::source::{Source, Unit};

/// Checks the contents of a `.puz` file. The disk is read only for its `use` lines, which are relative to `path`.
pub fn check(path: impl AsRef<Path>, contents: impl Into<Vec<u8>>) -> File {
    let source = Source::new(disk::display(path.as_ref()), Some(path.as_ref().into()), contents.into());
    File(Document::new(Arc::new(source), &Library::on_disk()))
}

/// A checked file, which may have errors.
pub struct File(Document);

impl File {
    /// Every fault that needs no search, in file order.
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        Diagnostic::all(&self.0.source, &self.0.diagnostics)
    }

    /// Solves every valid puzzle and checks its expectations.
    ///
    /// # Errors
    /// If the threads cannot be started.
    pub fn solve(&self, options: &Options) -> std::io::Result<Report> {
        let limits =
            Limits { timeout: options.timeout, memory_bytes: options.memory_bytes, jobs: options.threads };
        let request = Request { count: options.count, ..Request::default() };
        let cache = options.cache.as_deref().map(|folder| Arc::new(CacheFolder::at(folder)));
        let file = Session::new(Arc::new(Native { clock: Clock::SYSTEM, cache }), limits)?
            .solve_documents(std::slice::from_ref(&self.0), &|_| true, &request, &|| {})
            .remove(0);
        let results = file.entries.iter().map(PuzzleResult::new).collect();
        Ok(Report { results, diagnostics: Diagnostic::all(&self.0.source, &file.diagnostics) })
    }
}

impl std::fmt::Debug for File {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.debug_tuple("File").field(&self.0.source.name).finish()
    }
}

/// How to solve. Start from [`Options::default`], which has the command's limits.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// Also count the cheapest solutions; in a study, the first moves that keep the outcome.
    pub count: bool,
    /// The time for each puzzle.
    pub timeout: Duration,
    /// The memory for all searches and tables together.
    pub memory_bytes: usize,
    /// The number of threads, or `None` for one on each core.
    pub threads: Option<usize>,
    /// A folder for the tables of draughts endings, like the command's `PUZ_CACHE`. With `None` they are built in
    /// memory for each call, and no file is written.
    pub cache: Option<PathBuf>,
}

impl Default for Options {
    fn default() -> Self {
        let Limits { timeout, memory_bytes, jobs } = Limits::default();
        Self { count: false, timeout, memory_bytes, threads: jobs, cache: None }
    }
}

/// A solved file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// The result of each puzzle, in file order.
    pub results: Vec<PuzzleResult>,
    /// The file's diagnostics, and those of failed expectations.
    pub diagnostics: Vec<Diagnostic>,
}

/// One puzzle's answer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PuzzleResult {
    /// The puzzle's name.
    pub name: String,
    /// The puzzle's kind: `rotation`, `sliding`, `checkers`, `graph` or `sequence`.
    pub kind: &'static str,
    /// What became of the puzzle, which decides which of the fields below apply.
    pub status: Status,
    /// The least cost, if it is proved. A study has none.
    pub cost: Option<Cost>,
    /// The steps of the dictionary-first cheapest solution, if it is found. For a study, an example of best play.
    pub solution: Vec<String>,
    /// The tile that ends on the cells of a `goal same`.
    pub tile: Option<String>,
    /// The number of cheapest solutions, if it was asked for or expected, and is known.
    pub count: Option<u64>,
    /// The number of cheapest solutions up to the order of moves that commute, if the puzzle expects such a count.
    pub count_up_to_order: Option<u64>,
    /// The proved lower bound on the cost, if the search gave up. A study has none.
    pub lower_bound: Option<Cost>,
    /// How a draughts position ends with best play, if that is proved, whatever the status.
    pub outcome: Option<GameOutcome>,
}

impl PuzzleResult {
    fn new(entry: &Entry) -> Self {
        let answer = entry.verdict().and_then(Verdict::answer);
        Self {
            name: entry.puzzle.name.to_string(),
            kind: entry.puzzle.kind.keyword,
            status: entry.status(),
            cost: entry.verdict().and_then(Verdict::cost),
            solution: answer.iter().flat_map(|answer| answer.steps()).map(ToString::to_string).collect(),
            tile: answer.and_then(|answer| answer.tile()).map(ToString::to_string),
            count: answer.and_then(Answer::known_count),
            count_up_to_order: answer.and_then(Answer::count_up_to_order),
            lower_bound: entry.lower_bound(),
            outcome: entry.game_outcome(),
        }
    }
}

/// Something wrong or doubtful in a file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// Whether this is an error, which makes the file fail, or only a warning.
    pub severity: Severity,
    /// A stable name, which `puz explain` takes.
    pub code: &'static str,
    /// What is wrong.
    pub message: String,
    /// How the fault might be fixed.
    pub help: Option<String>,
    /// The line on which the fault starts, counted from 1.
    pub line: u32,
    /// The column at which the fault starts, in characters and counted from 1.
    pub column: u32,
}

impl Diagnostic {
    fn all(source: &Source, diagnostics: &[diagnostic::Diagnostic]) -> Vec<Self> {
        let convert = |found: &diagnostic::Diagnostic| {
            let start = source.position(found.span.start, Unit::Character);
            let (message, help) = (found.message.clone(), found.help.clone());
            Self {
                severity: found.severity(),
                code: found.code.name(),
                message,
                help,
                line: start.line + 1,
                column: start.column + 1,
            }
        };
        diagnostics.iter().map(convert).collect()
    }
}
