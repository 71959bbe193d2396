//! `puz render`

mod changes;
mod claims;
mod collection;
mod rendering;
mod sheets;

use std::path::PathBuf;

use clap::{Args, ValueEnum, ValueHint};
use rendering::Rendering;

use super::console::Console;
use super::inputs::Inputs;
use super::options::{Resources, SearchOptions, Selection};
use super::solve::solve_if;
use super::status::{Failure, Run, Status};
use super::workspace;
use crate::document::{Document, Request};
use crate::model::Publication;
use crate::picture::{Palette, Style};
use crate::report::{Format, summary};
use crate::session::Tally;
use crate::text::diagnostic::sort_in_file_order;
use crate::text::prose::counted;
use crate::text::words::{Words, say};

/// Draw puzzles as sheets or a booklet to print, or as a page to play
#[derive(Args)]
#[command(after_help = "\
Examples:
  puz render puzzles --out sheets                  sheets/<file>/<puzzle>.svg
  puz render puzzles --out answers --steps         the same, with the solutions
  puz render map.puz --out talk --trace            slides of the search: <puzzle>.tree.svg, .order.svg
  puz render puzzles --out site --format html      site/index.html
  puz render puzzles --out print --format booklet  print/booklet.html, for A4 or Letter
  puz render puzzles --out class --format booklet --no-solutions

Puzzles without solutions need a search only for what a draughts caption claims, so their default --timeout is 1.")]
pub(super) struct Arguments {
    #[command(flatten)]
    inputs: Inputs,
    /// The folder to write into
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    out: PathBuf,
    /// What to make
    #[arg(long, default_value = "svg")]
    format: Medium,
    /// Add the solution to each picture
    #[arg(long)]
    steps: bool,
    /// Like --steps, but if a rotation or a board of sliding tiles is too hard to solve, show the best solution that can be found
    #[arg(long)]
    any: bool,
    /// Leave every solution, hint and best cost out of a page or a booklet, and out of its source
    #[arg(long, conflicts_with_all = ["steps", "any", "trace"])]
    no_solutions: bool,
    #[command(flatten)]
    search: SearchOptions,
    /// Puzzles on each page of a booklet [default: 6]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=30))]
    per_page: Option<u8>,
    /// Number the squares of a booklet's draughts diagrams
    #[arg(long)]
    numbers: bool,
    /// The heading of a page or a booklet [default: the title of the only file, or the name of the file or folder]
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// Take the captions and all other words for readers from this file, which `puz new words` starts
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    words: Option<PathBuf>,
    #[command(flatten)]
    selection: Selection,
    /// Fail on warnings too
    #[arg(long)]
    deny_warnings: bool,
    #[command(flatten)]
    resources: Resources,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Medium {
    /// One picture for each puzzle
    Svg,
    /// One web page with all the puzzles, and the solutions hidden until asked for
    Html,
    /// Several puzzles to a printed page, with the solutions at the back
    Booklet,
}

pub(super) fn run(arguments: &Arguments, console: &Console) -> Run {
    let publication =
        Some(if arguments.format == Medium::Html { Publication::Play } else { Publication::Print });
    let difficulty = arguments.format == Medium::Html;
    let request = Request { any: arguments.any, difficulty, publication, ..arguments.search.request()? };
    if (arguments.per_page.is_some() || arguments.numbers) && arguments.format != Medium::Booklet {
        return Err(Failure("`--per-page` and `--numbers` need `--format booklet`".into()));
    }
    if request.trace.is_some() && arguments.format != Medium::Svg {
        return Err(Failure("`--trace` draws slides, so it needs `--format svg`".into()));
    }
    workspace::guard_writes()?;
    let Some(words) = &words(arguments, console)? else { return Ok(Status::Failed) };
    let shows_answers = arguments.steps
        || request.any
        || request.trace.is_some()
        || arguments.format != Medium::Svg && !arguments.no_solutions;
    let mut resources = arguments.resources;
    if !shows_answers {
        resources.timeout.get_or_insert(claims::DEFAULT_TIMEOUT);
    }
    let session = resources.session()?;
    let (documents, status) = session.install(|| arguments.inputs.documents(console))?;
    if status != Status::Fine || !documents.iter().all(is_readable) {
        for document in documents.iter().filter(|document| !is_readable(document)) {
            console.diagnose(Format::Text, &document.source, &document.diagnostics)?;
        }
        console.tell("nothing is written, because an input cannot be read\n");
        return Ok(status.max(Status::Failed));
    }
    let mut files = solve_if(shows_answers.then_some(request), &documents, &arguments.selection, &session)?;
    let refuted = if shows_answers { Default::default() } else { claims::check(&mut files, &session, words) };
    // The palette is made from all the puzzles, selected or not, so that `--only` changes no colour.
    let puzzles = documents.iter().flat_map(|document| &document.puzzles);
    let palette = &Palette::new(puzzles.filter_map(|puzzle| puzzle.model.as_deref()));
    let (inputs, title) = (&arguments.inputs.paths, &title(arguments, &documents, words));
    let rendering = Rendering { out: &arguments.out, palette, words, refuted, shows_answers };
    let (changes, noun) = session.install(|| match arguments.format {
        Medium::Svg => (rendering.write_sheets(&mut files, inputs), "picture"),
        Medium::Html => (rendering.write_collection(&mut files, inputs, title, None), "page"),
        Medium::Booklet => {
            let per_page = arguments.per_page.map_or(Style::default().per_page, usize::from);
            let style = Style { per_page, has_numbers: arguments.numbers };
            (rendering.write_collection(&mut files, inputs, title, Some(style)), "booklet")
        }
    });
    for file in &mut files {
        sort_in_file_order(&mut file.diagnostics);
        console.diagnose(Format::Text, &file.document.source, &file.diagnostics)?;
    }
    let status = changes.show(console)?;
    let tally: Tally = files.iter().map(Tally::of).sum();
    if status == Status::Fine && tally.errors == 0 && files.iter().all(|file| file.entries.is_empty()) {
        return Err(Failure("there is no puzzle to render".into()));
    }
    let done = format!("{} written", counted(changes.written.len(), noun));
    console.tell(summary::with_faults(&done, &tally, console.message_paint) + "\n");
    Ok(status.max(Status::of(&tally, arguments.deny_warnings)))
}

/// The table of words, or `None` if its file has errors, which are then reported.
fn words(arguments: &Arguments, console: &Console) -> Run<Option<Words>> {
    let Some(path) = &arguments.words else { return Ok(Some(Words::english().clone())) };
    let source = workspace::read(path)?;
    match Words::read(&source) {
        Ok(words) => Ok(Some(words)),
        Err(faults) => {
            console.diagnose(Format::Text, &source, &faults)?;
            console.tell("nothing is written, because the words cannot be read\n");
            Ok(None)
        }
    }
}

/// Whether the document could be decoded as text, and all the files that it uses were found.
fn is_readable(document: &Document) -> bool {
    document.source.flaw.is_none() && document.used.len() == document.uses.len()
}

fn title(arguments: &Arguments, documents: &[Document], words: &Words) -> String {
    let own_title = || match documents {
        [only] => only.introduction.heading().map(String::from),
        _ => None,
    };
    let own_name = || match &arguments.inputs.paths[..] {
        [only] => Some(only.canonicalize().ok()?.file_stem()?.to_string_lossy().into_owned()),
        _ => None,
    };
    arguments
        .title
        .clone()
        .or_else(own_title)
        .or_else(own_name)
        .unwrap_or_else(|| say!(words, "default-title"))
}
