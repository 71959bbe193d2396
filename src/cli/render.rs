//! `puz render`

use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum, ValueHint};
use rayon::prelude::*;

use super::console::Console;
use super::inputs::Inputs;
use super::options::{Resources, Selection, Showing};
use super::solve::solve_if;
use super::status::{Failure, Run, Status};
use crate::diagnostic::{Diagnostic, sort_in_file_order};
use crate::document::Request;
use crate::inert::inert;
use crate::picture::page::{self, Chapter};
use crate::picture::{Subject, TooLarge, sheet, slides};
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
  puz render map.puz --out talk --trace            slides of the search: <puzzle>.tree.svg, .order.svg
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
    /// As --steps, with the best solution that can be found where a rotation is too hard
    #[arg(long)]
    any: bool,
    #[command(flatten)]
    showing: Showing,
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
    let request = Request { any: arguments.any, ..arguments.showing.request() };
    if request.trace.is_some() && arguments.format != Medium::Svg {
        return Err(Failure("`--trace` draws slides, so it needs `--format svg`".into()));
    }
    workspace::guard_writes()?;
    let session = arguments.resources.session()?;
    let (documents, mut status) = session.install(|| arguments.inputs.documents(console))?;
    let needs_answers =
        arguments.steps || request.any || request.trace.is_some() || arguments.format == Medium::Html;
    let mut files = solve_if(needs_answers.then_some(request), &documents, &arguments.selection, &session)?;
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
    Some(Subject {
        puzzle: entry.puzzle,
        model: entry.puzzle.model.as_deref()?,
        outcome: entry.outcome.as_deref(),
    })
}

fn save(path: PathBuf, contents: impl Read) -> Result<PathBuf, PathError> {
    workspace::write(&path, contents, Over::Output).map_err(|error| error.at(&path)).map(|()| path)
}

fn write_sheets(files: &mut [Solved], out: &Path) -> Written {
    let folders = file_names(&Vec::from_iter(files.iter().map(|file| file.document.source.stem())));
    let mut written = Vec::new();
    for (file, folder) in files.iter_mut().zip(folders) {
        // All the puzzles are named, so that `--only` changes no file's name.
        let puzzles = &file.document.puzzles;
        let mut names = file_names(&Vec::from_iter(puzzles.iter().map(|puzzle| &puzzle.name)));
        if file
            .entries
            .iter()
            .any(|entry| entry.outcome.as_ref().is_some_and(|outcome| outcome.run.is_some()))
        {
            let of_slides = ["tree", "order"]
                .map(|slide| Vec::from_iter(names.iter().map(|name| format!("{name}.{slide}"))));
            names = file_names(&[names, of_slides.concat()].concat());
        }
        let draw = |subject: Subject| {
            let place = puzzles.partition_point(|other| other.span < subject.puzzle.span);
            let sheet = sheet(subject);
            let order = sheet.is_ok().then(|| slides::order(subject)).flatten();
            let pictures = [Some(sheet), slides::tree(subject).map(Ok), order];
            let keep = |(picture, name): (Option<Result<String, TooLarge>>, &String)| {
                let saved =
                    picture?.map(|svg| save(out.join(&folder).join(format!("{name}.svg")), svg.as_bytes()));
                Some(saved.map_err(|reason| reason.diagnostic(subject.puzzle)))
            };
            Vec::from_iter(
                pictures.into_iter().zip(names[place..].iter().step_by(puzzles.len())).filter_map(keep),
            )
        };
        for drawn in file.entries.par_iter().filter_map(subject).flat_map_iter(draw).collect::<Vec<_>>() {
            drawn.map_or_else(|warning| file.diagnostics.push(warning), |saved| written.push(saved));
        }
    }
    written
}

fn write_page(files: &mut [Solved], arguments: &Arguments) -> Written {
    let with_puzzles = |(index, file): (usize, &Solved)| file.entries.iter().find_map(subject).map(|_| index);
    let owners: Vec<usize> = files.iter().enumerate().filter_map(with_puzzles).collect();
    if owners.is_empty() {
        return Vec::new();
    }
    let chapter = |&index: &usize| Chapter {
        name: files[index].document.source.stem().into(),
        subjects: files[index].entries.iter().filter_map(subject).collect(),
    };
    let chapters: Vec<Chapter> = owners.iter().map(chapter).collect();
    let own_name = || match &arguments.inputs.paths[..] {
        [only] => Some(only.canonicalize().ok()?.file_stem()?.to_string_lossy().into_owned()),
        _ => None,
    };
    let title = arguments.title.clone().or_else(own_name).unwrap_or("Puzzles".into());
    let path = arguments.out.join("index.html");
    let mut warnings = Vec::new();
    let drafted = draft_page(&title, &chapters, &arguments.out, &mut warnings);
    warnings.into_iter().for_each(|(chapter, warning)| files[owners[chapter - 1]].diagnostics.push(warning));
    vec![drafted.map_err(|error| PathError::new("write", &path, &error)).and_then(|draft| save(path, draft))]
}

/// The page in a file that has no name, and so is not left behind whenever the run ends. Each warning comes with its
/// chapter's number.
fn draft_page(
    title: &str,
    chapters: &[Chapter],
    folder: &Path,
    warnings: &mut Vec<(usize, Diagnostic)>,
) -> io::Result<impl Read + use<>> {
    std::fs::create_dir_all(folder)?;
    let (mut draft, (before, after)) = (tempfile::tempfile_in(folder)?, page::frame(title, chapters));
    draft.write_all(before.as_bytes())?;
    let mut subjects = Vec::new();
    for (number, chapter) in (1..).zip(chapters) {
        subjects.extend((1..).zip(&chapter.subjects).map(|(place, &subject)| (subject, (number, place))));
    }
    let article = |&(subject, position): &_| page::article(subject, position, subjects.len() == 1);
    for some in subjects.chunks(16 * rayon::current_num_threads()) {
        for (article, (subject, (chapter, _))) in
            some.par_iter().map(article).collect::<Vec<_>>().iter().zip(some)
        {
            draft.write_all(article.html.as_bytes())?;
            warnings
                .extend(article.too_large.iter().map(|reason| (*chapter, reason.diagnostic(subject.puzzle))));
        }
    }
    draft.write_all(after.as_bytes())?;
    draft.rewind().map(|()| draft)
}
