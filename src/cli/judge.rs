//! `puz judge`

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum, ValueHint};

use super::console::Console;
use super::options::Resources;
use super::status::{Failure, Run, Status};
use super::workspace;
use crate::convert::judge::{output, strict};
use crate::convert::{Comparison, hdu, poj};
use crate::report::Format;
use crate::runtime::Stop;
use crate::runtime::disk::STANDARD_INPUT;
use crate::session::Session;
use crate::text::diagnostic::Diagnostic;
use crate::text::prose::counted;
use crate::text::source::Source;

/// Solve a contest's test from standard input, and print exactly what its judge expects
#[derive(Args)]
#[command(after_help = "\
Examples:
  puz judge rotation < 1.in > 1.out                 the right output
  puz judge rotation --strict < 1.in > 1.out        the same, if the test keeps to the statement
  puz judge rotation --check theirs.out < 1.in      where a contestant's output is wrong, and why")]
pub(super) struct Arguments {
    problem: Problem,
    /// Compare this output with the right one, case by case
    #[arg(long, value_name = "OUTPUT", value_hint = ValueHint::FilePath)]
    check: Option<PathBuf>,
    /// Refuse input that breaks the limits or the format of the problem's statement
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    resources: Resources,
}

#[derive(Clone, Copy, ValueEnum)]
enum Problem {
    /// POJ 2286, The Rotation Game
    Rotation,
    /// HDU 1560, DNA sequence
    Sequence,
}

enum Cases {
    Rotation(Vec<poj::JudgeBoard>),
    Sequence(Vec<hdu::Case>),
}

impl Cases {
    /// Reads the cases up to the first malformed one, and returns them with the diagnostics of the input.
    fn read(source: &Source, Arguments { problem, strict, .. }: &Arguments) -> (Self, Vec<Diagnostic>) {
        let (cases, fault, validate): (_, _, fn(&Source) -> _) = match problem {
            Problem::Rotation => {
                let (boards, fault) = poj::read(source);
                (Self::Rotation(boards), fault, strict::rotation)
            }
            Problem::Sequence => {
                let (cases, fault) = hdu::read(source);
                (Self::Sequence(cases), fault, strict::sequence)
            }
        };
        let is_readable = !fault.as_ref().is_some_and(Diagnostic::is_error);
        (cases, if *strict && is_readable { validate(source) } else { Vec::from_iter(fault) })
    }

    fn answer(&self, session: &Session) -> Result<Vec<u8>, Stop> {
        let pieces = match self {
            Self::Rotation(boards) => poj::answer(boards, session),
            Self::Sequence(cases) => hdu::answer(cases, session),
        };
        Ok(pieces?.concat())
    }

    fn compare(&self, right: &str, given: &Source) -> Comparison {
        match self {
            Self::Rotation(boards) => output::rotation(boards, right, given),
            Self::Sequence(_) => output::sequence(right, given),
        }
    }
}

pub(super) fn run(arguments: &Arguments, console: &Console) -> Run {
    if arguments.check.as_deref() == Some(Path::new(STANDARD_INPUT)) {
        return Err(Failure("standard input is the judge's input, so `--check` needs a file".into()));
    }
    let (session, given) =
        (arguments.resources.session()?, arguments.check.as_deref().map(workspace::read).transpose()?);
    let source = workspace::read(Path::new(STANDARD_INPUT))?;
    let (cases, faults) = Cases::read(&source, arguments);
    let is_refused = (arguments.strict || given.is_some()) && faults.iter().any(Diagnostic::is_error);
    let status = match ((!is_refused).then(|| cases.answer(&session)), given) {
        (None, None) => Status::Failed,
        // A broken test is the setter's fault, and must not look like a contestant's wrong answer.
        (None, Some(_)) => Status::Unusable,
        (Some(Ok(right)), None) => console.print(right).map(|()| Status::Fine)?,
        (Some(Ok(right)), Some(given)) => check(&cases, &String::from_utf8_lossy(&right), &given, console)?,
        (Some(Err(stop)), _) => {
            console.error(&format!("a search gave up: {}", stop.remedy()));
            Status::GaveUp
        }
    };
    Ok(status.max(Status::of(&console.diagnose(Format::Text, &source, &faults)?, false)))
}

fn check(cases: &Cases, right: &str, given: &Source, console: &Console) -> Run {
    if let Some(fault) = output::encoding_fault(given) {
        return console.diagnose(Format::Text, given, &[fault]).map(|_| Status::Failed);
    }
    let Comparison { cases, right, differences } = cases.compare(right, given);
    console.print(differences.iter().map(ToString::to_string).collect::<String>())?;
    console.tell(format!("{right} of {} right\n", counted(cases, "case")));
    Ok(if differences.is_empty() { Status::Fine } else { Status::Failed })
}
