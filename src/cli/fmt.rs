//! `puz fmt`

use std::sync::Arc;

use clap::Args;

use super::console::Console;
use super::inputs::Inputs;
use super::status::{Run, Status};
use crate::document::{Document, Library};
use crate::formatter::{self, Refusal};
use crate::prose::counted;
use crate::report::{Format, diff};
use crate::source::Encoding;
use crate::workspace;

/// Rewrite files in the standard style
#[derive(Args)]
#[command(after_help = "\
Examples:
  puz fmt              every .puz file under this folder
  puz fmt --check      show what would change, and fail if anything would
  puz fmt - < a.puz    format standard input")]
pub struct Arguments {
    #[command(flatten)]
    inputs: Inputs,
    /// Print a diff and write nothing
    #[arg(long)]
    check: bool,
}

pub fn run(arguments: &Arguments, console: &Console) -> Run {
    workspace::guard_writes()?;
    let library = Library::new(&workspace::read_used).respelling(workspace::without_detours);
    let (files, mut status) = arguments.inputs.read(console, |source| {
        let source = Arc::new(source);
        (formatter::format(&Document::annotated(source.clone(), &library), &library), source)
    })?;
    let (mut changed, mut refused) = (0, 0);
    for (formatted, source) in &files {
        let text = match formatted {
            Ok(text) => text,
            Err(Refusal::MeaningWouldChange) => {
                console.error(&format!(
                    "formatting would change what {} means, so it is left as it is",
                    source.name
                ));
                status = status.max(Status::Failed);
                continue;
            }
            Err(Refusal::Syntax(errors)) => {
                refused += 1;
                console.diagnose(Format::Text, source, errors)?;
                continue;
            }
        };
        let differs = *text != source.text;
        changed += usize::from(differs);
        match &source.path {
            _ if arguments.check && differs => {
                console.show(|out| {
                    diff::write(
                        Some(&source.name),
                        &source.text,
                        text,
                        console.result_paint,
                        &mut out.results,
                    )
                })?;
            }
            None if !arguments.check && source.encoding == Encoding::Utf8 => console.print_file(text)?,
            None if !arguments.check => console.print(source.encoding.encode(text))?,
            Some(path) if differs => {
                if let Err(error) = workspace::write(path, &source.encoding.encode(text)) {
                    console.error(&error.message);
                    (changed, status) = (changed - 1, Status::Unusable);
                }
            }
            _ => {}
        }
    }
    if files.iter().any(|(_, source)| source.path.is_some()) {
        let verb = if arguments.check { "would change" } else { "changed" };
        let left =
            if refused > 0 { format!(", {refused} left alone for syntax errors") } else { String::new() };
        console.tell(format!("{}: {changed} {verb}{left}\n", counted(files.len(), "file")));
    }
    Ok(if refused > 0 || (arguments.check && changed > 0) { status.max(Status::Failed) } else { status })
}
