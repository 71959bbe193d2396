//! The options that several subcommands share.

use std::path::Path;
use std::time::Duration;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};

use super::console::Console;
use super::status::{Failure, Run};
use super::{host, workspace};
use crate::document::{Document, Puzzle, Request};
use crate::kinds::draughts::Game;
use crate::model::{Algorithm, Estimate, TraceLength};
use crate::report::{Format, Reporter};
use crate::search::Weight;
use crate::session::{Limits, Session};
use crate::syntax::{Text, normalized};
use crate::text::prose::{quoted, suggestion};
use crate::text::source::{Charset, Source};

#[derive(Args, Clone, Copy)]
pub(super) struct Reporting {
    /// How to print diagnostics and results
    #[arg(long, default_value = "text")]
    pub format: Format,

    /// Fail on warnings too
    #[arg(long)]
    pub deny_warnings: bool,
}

/// The reporting options of a subcommand that prints a file to standard output, and so cannot print JSON there too.
#[derive(Args)]
pub(super) struct Messages {
    /// How to print diagnostics
    #[arg(long, default_value = "text", value_parser = formats_without_json())]
    pub format: Format,

    /// Fail on warnings too
    #[arg(long)]
    pub deny_warnings: bool,
}

fn formats_without_json() -> impl TypedValueParser<Value = Format> {
    let formats = Format::value_variants().iter().filter(|&&format| format != Format::Json);
    PossibleValuesParser::new(formats.filter_map(Format::to_possible_value))
        .try_map(|name| Format::from_str(&name, false))
}

/// The option of a subcommand that reads a file which another program has saved.
#[derive(Args)]
pub(super) struct Decoding {
    /// The encoding of the file, such as windows-1252 or koi8-r
    #[arg(long, value_name = "LABEL", default_value = "utf-8", value_parser = charset)]
    encoding: Charset,
}

impl Decoding {
    pub(super) fn read(&self, path: &Path) -> Run<Source> {
        Ok(workspace::read_as(path, self.encoding)?)
    }
}

fn charset(label: &str) -> Result<Charset, &'static str> {
    encoding_rs::Encoding::for_label_no_replacement(label.as_bytes())
        .ok_or("unknown encoding; give a label such as utf-8, utf-16le, windows-1251, koi8-r or shift_jis")
}

#[derive(Args)]
pub(super) struct Selection {
    /// Take only the puzzle of this name; may be repeated
    #[arg(long, value_name = "NAME", value_parser = |name: &str| Ok::<_, String>(normalized(name)))]
    pub only: Vec<Text>,
}

impl Selection {
    pub(super) fn has(&self, puzzle: &Puzzle) -> bool {
        self.only.is_empty() || self.only.contains(&puzzle.name)
    }

    /// Fails if a name matches no puzzle.
    pub(super) fn check<'a>(&self, documents: impl IntoIterator<Item = &'a Document> + Clone) -> Run<()> {
        let names = || {
            documents
                .clone()
                .into_iter()
                .flat_map(|document| &document.puzzles)
                .map(|puzzle| puzzle.name.as_str())
        };
        let Some(missing) = self.only.iter().find(|name| !names().any(|known| known == *name)) else {
            return Ok(());
        };
        let hint = suggestion(missing, names());
        Err(Failure(format!("no puzzle is called {}{hint}", quoted(missing))))
    }
}

#[derive(Args)]
pub(super) struct Detail {
    /// Draw the position after each step
    #[arg(long)]
    steps: bool,

    /// Also count the cheapest solutions; in a study, the first moves that keep the outcome
    #[arg(long)]
    count: bool,

    /// List the cheapest solutions in dictionary order, at most N [default: 100]
    #[arg(long, value_name = "N", num_args = 0..=1, require_equals = true, default_missing_value = "100", value_parser = positive)]
    all: Option<usize>,

    #[command(flatten)]
    search: SearchOptions,

    /// Show nodes, table size and time
    #[arg(long)]
    stats: bool,
}

impl Detail {
    pub(super) fn reporter(&self, format: Format, console: &Console) -> Run<Reporter> {
        let request = Request { count: self.count, all: self.all, ..self.search.request()? };
        Ok(Reporter { request, steps: self.steps, stats: self.stats, ..console.reporter(format) })
    }
}

#[derive(Args)]
pub(super) struct SearchOptions {
    /// Which search to run; the answer is the cheapest whichever it is
    #[arg(long, default_value = "auto")]
    algorithm: Algorithm,

    /// Run weighted A*, which multiplies the estimate by W
    #[arg(long, value_name = "W")]
    weight: Option<Weight>,

    /// The plain search's estimate for a sliding puzzle [default: manhattan]
    #[arg(long)]
    estimate: Option<Estimate>,

    /// Show a plain search at work, for its first N nodes [default: 10000, or 200 for dfs, ids and ida]
    #[arg(long, value_name = "N", num_args = 0..=1, require_equals = true)]
    trace: Option<Option<usize>>,
}

impl SearchOptions {
    pub(super) fn request(&self) -> Run<Request> {
        let trace = self.trace.map(|nodes| nodes.map_or(TraceLength::Usual, TraceLength::Nodes));
        let algorithm = weighted(self.algorithm, self.weight)?;
        Ok(Request { algorithm, estimate: self.estimate, trace, ..Request::default() })
    }
}

pub(super) fn weighted(algorithm: Algorithm, weight: Option<Weight>) -> Run<Algorithm> {
    algorithm
        .weighted(weight)
        .ok_or_else(|| Failure(format!("`--weight` is for `astar`, not `{}`", algorithm.name())))
}

/// Reads the name of any search but `auto`.
pub(super) fn plain_algorithm() -> impl TypedValueParser<Value = Algorithm> {
    PossibleValuesParser::new(Algorithm::PLAIN.map(Algorithm::name))
        .try_map(|name| Algorithm::from_str(&name, false))
}

#[derive(Args, Clone, Copy)]
#[command(next_help_heading = "Limits")]
pub(super) struct Resources {
    /// Time for each puzzle [default: 60]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub timeout: Option<Duration>,

    /// Memory for all searches and tables together
    #[arg(long, value_name = "MIB", default_value = "1024", value_parser = positive)]
    memory: usize,

    /// Threads [default: all cores]
    #[arg(long, value_name = "N", value_parser = positive)]
    jobs: Option<usize>,
}

impl Resources {
    pub(super) fn limits(&self) -> Limits {
        let timeout = self.timeout.unwrap_or(Limits::default().timeout);
        Limits { timeout, memory_bytes: self.memory.saturating_mul(1 << 20), jobs: self.jobs }
    }

    pub(super) fn session(&self) -> Run<Session> {
        Ok(Session::new(host::native(), self.limits())?)
    }
}

pub(super) fn positive(text: &str) -> Result<usize, &'static str> {
    text.parse().ok().filter(|&number| number > 0).ok_or("expected a whole number, 1 or more")
}

pub(super) fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text
        .parse::<f64>()
        .ok()
        .filter(|&seconds| seconds > 0.0)
        .ok_or("expected a number of seconds above 0")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}

impl ValueEnum for Format {
    fn value_variants<'a>() -> &'a [Self] {
        &[Format::Text, Format::Short, Format::Json, Format::Github]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(match self {
            Format::Text => PossibleValue::new("text").help("For people"),
            Format::Short => PossibleValue::new("short").help("One line for each diagnostic"),
            Format::Json => {
                PossibleValue::new("json").help("One JSON object on each line, all on standard output")
            }
            Format::Github => PossibleValue::new("github").help("Annotations for GitHub Actions"),
        })
    }
}

impl ValueEnum for Algorithm {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.name()).help(self.in_words()))
    }
}

impl ValueEnum for Estimate {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.name()).help(self.in_words()))
    }
}

impl ValueEnum for Game {
    fn value_variants<'a>() -> &'a [Self] {
        &Game::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(self.rules().name))
    }
}
