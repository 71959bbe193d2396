//! `puz render`

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum, ValueHint};
use rayon::prelude::*;

use super::console::Console;
use super::inputs::Inputs;
use super::options::{Resources, Selection};
use super::solve::solve_if;
use super::status::{Failure, Run, Status};
use crate::diagnostic::sort_in_file_order;
use crate::inert::inert;
use crate::picture::page::{self, Chapter};
use crate::picture::{Subject, sheet};
use crate::prose::counted;
use crate::report::{Format, summary};
use crate::session::{Entry, Solved, Tally};
use crate::workspace::{self, Over, PathError, file_names};

/// Draw puzzles as pictures to print, or as a page to play
#[derive(Args)]
#[command(after_help = "\
Examples:
  puz render puzzles --out sheets                  sheets/<file>/<puzzle>.svg
  puz render puzzles --out answers --steps         the same, with the solutions
  puz render puzzles --out site --format html      site/index.html")]
pub struct Arguments {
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
    /// The page's heading [default: the name of the file or folder]
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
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
    /// One page for them all, with the solutions hidden until asked for
    Html,
}

/// The path of each file that was to be written, or why it was not.
type Written = Vec<Result<PathBuf, PathError>>;

pub fn run(arguments: &Arguments, console: &Console) -> Run {
    workspace::guard_writes()?;
    let session = arguments.resources.session()?;
    let (documents, mut status) = session.install(|| arguments.inputs.documents(console))?;
    let needs_answers = arguments.steps || arguments.format == Medium::Html;
    let mut files = solve_if(needs_answers, &documents, &arguments.selection, &session)?;
    let (written, noun) = session.install(|| match arguments.format {
        Medium::Svg => (write_sheets(&mut files, &arguments.out), "picture"),
        Medium::Html => (write_page(&mut files, arguments), "page"),
    });
    for file in &mut files {
        sort_in_file_order(&mut file.diagnostics);
        console.diagnose(Format::Text, &file.document.source, &file.diagnostics)?;
    }
    let paths: Vec<_> =
        written.iter().flatten().map(|path| format!("{}\n", inert(&workspace::display(path)))).collect();
    console.print(paths.concat())?;
    if let Some(error) = written.iter().find_map(|result| result.as_ref().err()) {
        console.error(&error.message);
        status = Status::Unusable;
    }
    let tally: Tally = files.iter().map(Tally::of).sum();
    if status == Status::Fine && tally.errors == 0 && files.iter().all(|file| file.entries.is_empty()) {
        return Err(Failure("there is no puzzle to render".into()));
    }
    let done = format!("{} written", counted(paths.len(), noun));
    console.tell(summary::with_faults(&done, &tally, console.message_paint) + "\n");
    Ok(status.max(Status::of(&tally, arguments.deny_warnings)))
}

fn subject<'a>(entry: &'a Entry) -> Option<Subject<'a>> {
    Some(Subject { puzzle: entry.puzzle, model: entry.puzzle.model.as_deref()?, verdict: entry.verdict() })
}

fn save(path: PathBuf, contents: &str) -> Result<PathBuf, PathError> {
    workspace::write(&path, contents.as_bytes(), Over::Output).map_err(|error| error.at(&path)).map(|()| path)
}

fn write_sheets(files: &mut [Solved], out: &Path) -> Written {
    let folders = file_names(&Vec::from_iter(files.iter().map(|file| file.document.source.stem())));
    let mut written = Vec::new();
    for (file, folder) in files.iter_mut().zip(folders) {
        // All the puzzles are named, so that `--only` changes no file's name.
        let puzzles = &file.document.puzzles;
        let names = file_names(&Vec::from_iter(puzzles.iter().map(|puzzle| &puzzle.name)));
        let draw = |subject: Subject| {
            let name = &names[puzzles.partition_point(|other| other.span < subject.puzzle.span)];
            let svg = sheet(subject).map_err(|reason| reason.diagnostic(subject.puzzle))?;
            Ok(save(out.join(&folder).join(format!("{name}.svg")), &svg))
        };
        for drawn in file.entries.par_iter().filter_map(subject).map(draw).collect::<Vec<_>>() {
            drawn.map_or_else(|warning| file.diagnostics.push(warning), |saved| written.push(saved));
        }
    }
    written
}

fn write_page(files: &mut [Solved], arguments: &Arguments) -> Written {
    let mut chapters = Vec::new();
    for file in files {
        let subjects: Vec<Subject> = file.entries.iter().filter_map(subject).collect();
        let articles: Vec<_> = subjects.par_iter().copied().map(page::article).collect();
        let warnings = subjects
            .iter()
            .zip(&articles)
            .filter_map(|(subject, article)| Some(article.too_large.as_ref()?.diagnostic(subject.puzzle)));
        file.diagnostics.extend(warnings);
        if !articles.is_empty() {
            chapters.push(Chapter { name: file.document.source.stem().into(), articles });
        }
    }
    let own_name = || match &arguments.inputs.paths[..] {
        [only] => Some(only.canonicalize().ok()?.file_stem()?.to_string_lossy().into_owned()),
        _ => None,
    };
    let title = arguments.title.clone().or_else(own_name).unwrap_or("Puzzles".into());
    let path = arguments.out.join("index.html");
    (!chapters.is_empty()).then(|| save(path, &page::page(&title, &chapters))).into_iter().collect()
}
