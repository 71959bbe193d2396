//! `puz render`

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum, ValueHint};
use rayon::prelude::*;

use super::console::Console;
use super::inputs::Inputs;
use super::options::{Resources, Selection, Showing};
use super::solve::solve_if;
use super::status::{Failure, Run, Status};
use crate::diagnostic::sort_in_file_order;
use crate::document::Request;
use crate::inert::inert;
use crate::model::presentation::Publication;
use crate::picture::booklet::{Style, booklet};
use crate::picture::page::{Chapter, page};
use crate::picture::{Palette, Subject, TooLarge, sheet, slides};
use crate::prose::counted;
use crate::report::{Format, summary};
use crate::session::{Entry, Solved, Tally};
use crate::source::Source;
use crate::workspace::{self, Over, PathError, file_names};

/// Draw puzzles as sheets or a booklet to print, or as a page to play
#[derive(Args)]
#[command(after_help = "\
Examples:
  puz render puzzles --out sheets                  sheets/<file>/<puzzle>.svg
  puz render puzzles --out answers --steps         the same, with the solutions
  puz render map.puz --out talk --trace            slides of the search: <puzzle>.tree.svg, .order.svg
  puz render puzzles --out site --format html      site/index.html
  puz render puzzles --out print --format booklet  print/booklet.html, for A4 or Letter")]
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
    /// Puzzles on each page of a booklet [default: 6]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=30))]
    per_page: Option<u8>,
    /// Number the squares of a booklet's draughts diagrams
    #[arg(long)]
    numbers: bool,
    /// The heading of a page or a booklet [default: the name of the file or folder]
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
    /// Several to a page, with the solutions at the back
    Booklet,
}

/// The path of each file that was to be written, or why it was not.
type Written = Vec<Result<PathBuf, PathError>>;

pub fn run(arguments: &Arguments, console: &Console) -> Run {
    let publication =
        Some(if arguments.format == Medium::Html { Publication::Play } else { Publication::Print });
    let request = Request { any: arguments.any, publication, ..arguments.showing.request() };
    if (arguments.per_page.is_some() || arguments.numbers) && arguments.format != Medium::Booklet {
        return Err(Failure("`--per-page` and `--numbers` need `--format booklet`".into()));
    }
    if request.trace.is_some() && arguments.format != Medium::Svg {
        return Err(Failure("`--trace` draws slides, so it needs `--format svg`".into()));
    }
    workspace::guard_writes()?;
    let session = arguments.resources.session()?;
    let (documents, mut status) = session.install(|| arguments.inputs.documents(console))?;
    let needs_answers =
        arguments.steps || request.any || request.trace.is_some() || arguments.format != Medium::Svg;
    let mut files = solve_if(needs_answers.then_some(request), &documents, &arguments.selection, &session)?;
    // All the puzzles count, so that `--only` changes no colour.
    let puzzles = documents.iter().flat_map(|document| &document.puzzles);
    let palette = &Palette::new(puzzles.filter_map(|puzzle| puzzle.model.as_deref()));
    let (written, noun) = session.install(|| match arguments.format {
        Medium::Svg => (write_sheets(&mut files, palette, &arguments.out), "picture"),
        Medium::Html => (write_collection(&mut files, palette, arguments), "page"),
        Medium::Booklet => (write_collection(&mut files, palette, arguments), "booklet"),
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

fn subject<'a>(entry: &'a Entry, palette: &'a Palette) -> Option<Subject<'a>> {
    Some(Subject {
        puzzle: entry.puzzle,
        model: entry.puzzle.model.as_deref()?,
        outcome: entry.outcome.as_deref(),
        palette,
    })
}

fn save(path: PathBuf, contents: &str) -> Result<PathBuf, PathError> {
    workspace::write(&path, contents.as_bytes(), Over::Output).map_err(|error| error.at(&path)).map(|()| path)
}

fn write_sheets(files: &mut [Solved], palette: &Palette, out: &Path) -> Written {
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
                let saved = picture?.map(|svg| save(out.join(&folder).join(format!("{name}.svg")), &svg));
                Some(saved.map_err(|reason| reason.diagnostic(subject.puzzle)))
            };
            Vec::from_iter(
                pictures.into_iter().zip(names[place..].iter().step_by(puzzles.len())).filter_map(keep),
            )
        };
        for drawn in file
            .entries
            .par_iter()
            .filter_map(|entry| subject(entry, palette))
            .flat_map_iter(draw)
            .collect::<Vec<_>>()
        {
            drawn.map_or_else(|warning| file.diagnostics.push(warning), |saved| written.push(saved));
        }
    }
    written
}

/// The page or the booklet.
fn write_collection(files: &mut [Solved], palette: &Palette, arguments: &Arguments) -> Written {
    let (mut owners, mut subjects) = (Vec::new(), Vec::new());
    for (index, file) in files.iter().enumerate() {
        subjects.extend(file.entries.iter().filter_map(|entry| subject(entry, palette)));
        owners.resize(subjects.len(), index);
    }
    if subjects.is_empty() {
        return Vec::new();
    }
    let own_name = || match &arguments.inputs.paths[..] {
        [only] => Some(only.canonicalize().ok()?.file_stem()?.to_string_lossy().into_owned()),
        _ => None,
    };
    let title = arguments.title.clone().or_else(own_name).unwrap_or("Puzzles".into());
    let (name, (text, faults)) = if arguments.format == Medium::Booklet {
        let style =
            Style { per_page: arguments.per_page.unwrap_or(6).into(), has_numbers: arguments.numbers };
        ("booklet.html", booklet(&title, &subjects, style))
    } else {
        let (root, mut rest) = (common_folder(&arguments.inputs.paths), &subjects[..]);
        let chapter = |run: &[usize]| Chapter {
            name: link_name(&files[run[0]].document.source, &root),
            subjects: rest.split_off(..run.len()).unwrap_or_default(),
        };
        ("index.html", page(&title, &Vec::from_iter(owners.chunk_by(usize::eq).map(chapter))))
    };
    let warning =
        |(place, reason): (usize, TooLarge)| (owners[place], reason.diagnostic(subjects[place].puzzle));
    for (owner, warning) in Vec::from_iter(faults.into_iter().map(warning)) {
        files[owner].diagnostics.push(warning);
    }
    vec![save(arguments.out.join(name), &text)]
}

/// Links stay as they are written.
fn whole_path(path: &Path) -> Option<PathBuf> {
    Some(workspace::without_detours(&std::path::absolute(path).ok()?))
}

/// The nearest that holds all the paths. It does not depend on the files within them.
fn common_folder(paths: &[PathBuf]) -> PathBuf {
    let folder = |path: &PathBuf| {
        let whole = whole_path(path)?;
        if path.is_dir() { Some(whole) } else { whole.parent().map(PathBuf::from) }
    };
    let shared =
        |a: PathBuf, b: PathBuf| a.iter().zip(&b).take_while(|(a, b)| a == b).map(|(a, _)| a).collect();
    paths.iter().filter_map(folder).reduce(shared).unwrap_or_default()
}

/// Its path below the `root`, without the extension, and with `/` on every system.
fn link_name(source: &Source, root: &Path) -> String {
    let below = |path: &PathBuf| {
        let whole = whole_path(path)?.with_extension("");
        Some(
            Vec::from_iter(whole.strip_prefix(root).ok()?.iter().map(|part| part.to_string_lossy()))
                .join("/"),
        )
    };
    source.path.as_ref().and_then(below).unwrap_or_else(|| source.stem().into())
}
