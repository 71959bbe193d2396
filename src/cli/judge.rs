//! `puz judge`

use std::path::Path;

use clap::{Args, ValueEnum};

use super::console::Console;
use super::options::Resources;
use super::status::{Run, Status};
use crate::convert::{hdu, poj};
use crate::report::Format;
use crate::workspace;

/// Answer a judge's input, read from standard input, exactly as the judge wants
#[derive(Args)]
#[command(after_help = "Example:\n  puz judge rotation < tests.in > tests.out")]
pub struct Arguments {
    problem: Problem,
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

pub fn run(arguments: &Arguments, console: &Console) -> Run {
    let session = arguments.resources.session()?;
    let source = workspace::read(Path::new(workspace::STANDARD_INPUT))?;
    let (answers, fault) = match arguments.problem {
        Problem::Rotation => {
            let (boards, fault) = poj::read(&source);
            (poj::answer(&boards, &session), fault)
        }
        Problem::Sequence => {
            let (cases, fault) = hdu::read(&source);
            (hdu::answer(&cases, &session), fault)
        }
    };
    let status = match answers {
        Ok(pieces) => console.print(pieces.concat()).map(|()| Status::Fine)?,
        Err(stop) => {
            console.error(&format!("a search gave up: {}", stop.remedy()));
            Status::GaveUp
        }
    };
    Ok(status.max(Status::of(&console.diagnose(Format::Text, &source, fault.as_slice())?, false)))
}
