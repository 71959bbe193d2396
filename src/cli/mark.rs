//! `puz mark`

use std::path::PathBuf;

use clap::{Args, ValueHint};

use super::console::Console;
use super::inputs::Inputs;
use super::options::{Decoding, Reporting, Resources, Selection};
use super::status::{Failure, Run, Status};
use super::{progress, solve};
use crate::document::Puzzle;
use crate::report::{Format, marks};
use crate::runtime::disk::STANDARD_INPUT;
use crate::session::marking::{Choice, Grade, Marker};
use crate::session::{Solved, Tally};
use crate::text::diagnostic::Diagnostic;
use crate::text::inert::inert;
use crate::text::prose::{counted, listed, quoted};

/// Marks are buffered, and printed whenever the buffer holds more than this many bytes.
const BUFFER_BYTES: usize = 64 << 10;

/// Mark attempts at a puzzle: cheapest, dearer, unfinished or illegal
#[derive(Args)]
#[command(after_help = "\
Examples:
  puz mark map.puz class.csv                          as a spreadsheet or a form has saved it
  puz mark map.puz quiz.csv --answer-column 'Q 2'     one of several columns of answers
  echo 'A, C' | puz mark levels.puz --only level-3    one attempt at one puzzle of several")]
pub(super) struct Arguments {
    /// The file with the puzzle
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
    #[command(flatten)]
    decoding: Decoding,
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    reporting: Reporting,
    #[command(flatten)]
    resources: Resources,
}

pub(super) fn run(arguments: &Arguments, console: &Console) -> Run {
    let (Reporting { format, deny_warnings }, paint) = (arguments.reporting, console.result_paint);
    if [&arguments.file, &arguments.answers].iter().all(|path| path.as_os_str() == STANDARD_INPUT) {
        return Err(Failure("the puzzle and the answers cannot both come from standard input".into()));
    }
    let (session, inputs) = (arguments.resources.session()?, Inputs { paths: vec![arguments.file.clone()] });
    let (documents, status) = session.install(|| inputs.documents(console))?;
    let files = solve::solve_if(None, &documents, &arguments.selection, &session)?;
    let diagnose = |file: &Solved| console.diagnose(format, &file.document.source, &file.diagnostics);
    let tally: Tally = files.iter().map(diagnose).sum::<Run<_>>()?;
    let status = status.max(Status::of(&tally, deny_warnings));
    let Some((puzzle, Some(model))) =
        only_puzzle(&files, &tally)?.map(|puzzle| (puzzle, puzzle.model.as_deref()))
    else {
        return Ok(status.max(Status::Failed));
    };
    let answers = arguments.decoding.read(&arguments.answers)?;
    if let Some(flaw) = answers.flaw {
        console.diagnose(format, &answers, &[Diagnostic::of_flaw_in_foreign_file(&answers, flaw)])?;
        return Ok(status.max(Status::Failed));
    }
    let choice =
        Choice { answer: arguments.answer_column.as_deref(), label: arguments.label_column.as_deref() };
    let marker = Marker::new(model, &session);
    let table =
        marker.table(&answers, choice).map_err(|reason| Failure(format!("{}: {reason}", answers.name)))?;
    let total = table.rows().count();
    if total == 0 {
        return Err(Failure(format!("there is no attempt in {}", answers.name)));
    }
    if let Some(remark) = table.remark.as_ref().filter(|_| format != Format::Json) {
        console.tell(format!("{}\n", inert(remark)));
    }
    let (width, mut counts) = (marks::label_width(&answers, table.rows()), [0; Grade::ALL.len()]);
    let (mark, mut buffer) = (marker.for_attempts(table.rows().map(|row| row.attempt)), String::new());
    progress::track("marking", total, |bar| -> Run<()> {
        for row in table.rows().take_while(|_| !console.is_closed()) {
            let mark = mark(&row.attempt);
            counts[mark.grade as usize] += 1;
            match format {
                Format::Json => marks::as_json(&puzzle.name, &answers, &row, &mark, &mut buffer),
                _ => marks::as_text(&answers, &row, &mark, width, paint, &mut buffer),
            }
            bar.tick();
            if buffer.len() > BUFFER_BYTES {
                bar.hide();
                console.print(std::mem::take(&mut buffer))?;
            }
        }
        Ok(())
    })?;
    console.print(buffer)?;
    if format != Format::Json {
        console.tell(marks::summary(counts, console.message_paint) + "\n");
    }
    Ok(status.max(if counts[Grade::Undecided as usize] > 0 { Status::GaveUp } else { Status::Fine }))
}

/// Returns the selected puzzle, and fails unless there is exactly one. Returns `None` if the file has errors and no
/// puzzle could be read from it.
fn only_puzzle<'a>(files: &[Solved<'a>], tally: &Tally) -> Run<Option<&'a Puzzle>> {
    match Vec::from_iter(files.iter().flat_map(|file| &file.entries).map(|entry| entry.puzzle))[..] {
        [only] => Ok(Some(only)),
        [] if tally.errors > 0 => Ok(None),
        [] => Err(Failure("there is no puzzle to mark attempts at".into())),
        ref several => {
            let names = listed(several.iter().map(|puzzle| quoted(&puzzle.name)), "or");
            Err(Failure(format!(
                "there are {}; choose one with `--only NAME`: {names}",
                counted(several.len(), "puzzle")
            )))
        }
    }
}
