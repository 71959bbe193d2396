//! `puz mark`

use std::path::PathBuf;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum, ValueHint};

use super::console::Console;
use super::inputs::Inputs;
use super::options::{Decoding, Resources, Selection, plain_algorithm, weighted};
use super::status::{Failure, Run, Status};
use super::{progress, solve};
use crate::model::Algorithm;
use crate::report::{Format, column_width, mark_sheet, marks};
use crate::runtime::disk::STANDARD_INPUT;
use crate::search::Weight;
use crate::session::marking::{Choice, Exercise, Grade, Marker, Roster, Row, Table};
use crate::session::{Solved, Tally};
use crate::text::diagnostic::Diagnostic;
use crate::text::inert::inert;
use crate::text::prose::{counted, listed, quoted};
use crate::text::source::Source;

/// Marks are buffered, and printed whenever the buffer holds more than this many bytes.
const BUFFER_BYTES: usize = 64 << 10;

/// Mark attempts at puzzles: solutions, or the order in which a search takes nodes
#[derive(Args)]
#[command(after_help = "\
Examples:
  puz mark map.puz class.csv                          as a spreadsheet or a form has saved it
  puz mark map.puz quiz.csv --answer-column 'Q 2'     one of several columns of answers
  puz mark maps.puz class.csv --puzzle-column Map --order astar --format csv > marks.csv
  echo 'A, C' | puz mark levels.puz --only level-3    one attempt at one puzzle of several")]
pub(super) struct Arguments {
    /// The file with the puzzles
    #[arg(value_hint = ValueHint::FilePath)]
    file: PathBuf,
    /// The attempts: a CSV or TSV file, or one attempt on each line after an optional label and a tab; - is standard
    /// input
    #[arg(default_value = STANDARD_INPUT, value_hint = ValueHint::FilePath)]
    answers: PathBuf,
    /// The column with the attempts, by its heading or its number [default: detected]
    #[arg(long, value_name = "COLUMN")]
    answer_column: Option<String>,
    /// The column that says whose each attempt is [default: detected]
    #[arg(long, value_name = "COLUMN")]
    label_column: Option<String>,
    /// The column that names each attempt's puzzle, by its name, its title or its number in the file
    #[arg(long, value_name = "COLUMN")]
    puzzle_column: Option<String>,
    /// Each attempt lists the nodes of a graph or a maze in the order in which this search takes them
    #[arg(long, value_name = "ALGORITHM", value_parser = plain_algorithm())]
    order: Option<Algorithm>,
    /// The weight of that search's estimate, if it is A*
    #[arg(long, value_name = "W", requires = "order")]
    weight: Option<Weight>,
    #[command(flatten)]
    decoding: Decoding,
    #[command(flatten)]
    selection: Selection,
    /// How to print diagnostics and marks
    #[arg(long, default_value = "text", value_parser = printing())]
    format: Printing,
    /// Fail on warnings too
    #[arg(long)]
    deny_warnings: bool,
    #[command(flatten)]
    resources: Resources,
}

/// The choice of `--format`. With CSV, diagnostics are text.
#[derive(Clone, Copy)]
struct Printing {
    format: Format,
    is_csv: bool,
}

fn printing() -> impl TypedValueParser<Value = Printing> {
    let csv = PossibleValue::new("csv").help("The table of attempts with its marks, for a spreadsheet");
    PossibleValuesParser::new(
        Format::value_variants().iter().filter_map(Format::to_possible_value).chain([csv]),
    )
    .map(|name| Printing {
        format: Format::from_str(&name, false).unwrap_or(Format::Text),
        is_csv: name == "csv",
    })
}

pub(super) fn run(arguments: &Arguments, console: &Console) -> Run {
    let format = arguments.format.format;
    let order = arguments.order.map(|algorithm| weighted(algorithm, arguments.weight)).transpose()?;
    if [&arguments.file, &arguments.answers].iter().all(|path| path.as_os_str() == STANDARD_INPUT) {
        return Err(Failure("the puzzle and the answers cannot both come from standard input".into()));
    }
    let (session, inputs) = (arguments.resources.session()?, Inputs { paths: vec![arguments.file.clone()] });
    let (documents, status) = session.install(|| inputs.documents(console))?;
    let files = solve::solve_if(None, &documents, &arguments.selection, &session)?;
    let diagnose = |file: &Solved| console.diagnose(format, &file.document.source, &file.diagnostics);
    let tally: Tally = files.iter().map(diagnose).sum::<Run<_>>()?;
    let status = status.max(Status::of(&tally, arguments.deny_warnings));
    let Some(puzzles) = valid_puzzles(&files, &tally, arguments.puzzle_column.is_some())? else {
        return Ok(status.max(Status::Failed));
    };
    let roster = Roster::new(&puzzles, order).map_err(Failure)?;
    let answers = arguments.decoding.read(&arguments.answers)?;
    if let Some(flaw) = answers.flaw {
        console.diagnose(format, &answers, &[Diagnostic::of_flaw_in_foreign_file(&answers, flaw)])?;
        return Ok(status.max(Status::Failed));
    }
    let [answer, label, puzzle] =
        [&arguments.answer_column, &arguments.label_column, &arguments.puzzle_column].map(Option::as_deref);
    let table = Table::new(&answers, &roster, Choice { answer, label, puzzle })
        .map_err(|reason| Failure(format!("{}: {reason}", answers.name)))?;
    if table.rows().next().is_none() {
        return Err(Failure(format!("there is no attempt in {}", answers.name)));
    }
    if let Some(remark) = table.remark.as_ref().filter(|_| format != Format::Json) {
        console.tell(format!("{}\n", inert(remark)));
    }
    let counts = print_marks(
        &Marker::new(&roster, table.rows(), &session),
        &table,
        &answers,
        arguments.format,
        console,
    )?;
    if format != Format::Json {
        console.tell(marks::summary(counts, console.message_paint) + "\n");
    }
    Ok(status.max(if counts[Grade::Undecided as usize] > 0 { Status::GaveUp } else { Status::Fine }))
}

/// Marks and prints each row, and returns how many have each grade.
fn print_marks(
    marker: &Marker,
    table: &Table,
    answers: &Source,
    printing: Printing,
    console: &Console,
) -> Run<[usize; Grade::ALL.len()]> {
    let name = |row: &Row| marker.puzzle_of(row).or(row.puzzle.as_deref()).unwrap_or_default().to_string();
    let columns: [&dyn Fn(&Row) -> String; 2] =
        [&|row| marks::label(answers, row), &|row| inert(&name(row)).into()];
    // Only text is aligned, which takes a pass over the table for each column.
    let is_text = !printing.is_csv && printing.format != Format::Json;
    let columns = if is_text { &columns[..1 + usize::from(table.puzzle.is_some())] } else { &[] };
    let widths = Vec::from_iter(columns.iter().map(|cell| column_width(table.rows().map(|row| cell(&row)))));
    let (mut counts, mut buffer) = ([0; Grade::ALL.len()], String::new());
    if printing.is_csv {
        mark_sheet::header(table, &answers.text, &mut buffer);
    }
    progress::track("marking", table.rows().count(), |bar| -> Run<()> {
        for row in table.rows().take_while(|_| !console.is_closed()) {
            let (mark, cells) = (marker.mark(&row), columns.iter().map(|cell| cell(&row)));
            counts[mark.grade as usize] += 1;
            match printing.format {
                _ if printing.is_csv => mark_sheet::row(table, &row, &mark, &mut buffer),
                Format::Json => marks::as_json(&name(&row), answers, &row, &mark, &mut buffer),
                _ => marks::as_text(
                    cells.zip(widths.iter().copied()),
                    &mark,
                    console.result_paint,
                    &mut buffer,
                ),
            }
            bar.tick();
            if buffer.len() > BUFFER_BYTES {
                bar.hide();
                console.print(std::mem::take(&mut buffer))?;
            }
        }
        Ok(())
    })?;
    console.print(buffer).map(|()| counts)
}

/// Returns the selected puzzles, or `None` if one of them has errors or none could be read. It fails if there are
/// several, unless the attempts name theirs.
fn valid_puzzles<'a>(files: &[Solved<'a>], tally: &Tally, are_named: bool) -> Run<Option<Vec<Exercise<'a>>>> {
    let puzzles = Vec::from_iter(files.iter().flat_map(|file| &file.entries).map(|entry| entry.puzzle));
    match puzzles.len() {
        0 if tally.errors > 0 => Ok(None),
        0 => Err(Failure("there is no puzzle to mark attempts at".into())),
        count @ 2.. if !are_named => {
            let (count, names) =
                (counted(count, "puzzle"), listed(puzzles.iter().map(|puzzle| quoted(&puzzle.name)), "or"));
            Err(Failure(format!(
                "there are {count}; name each row's with `--puzzle-column`, or choose one with `--only NAME`: {names}"
            )))
        }
        _ => Ok(puzzles.into_iter().map(Exercise::of).collect()),
    }
}
