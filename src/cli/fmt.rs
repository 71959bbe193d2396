//! `puz fmt`

use std::io::IsTerminal;
use std::sync::Arc;

use clap::Args;

use super::console::Console;
use super::inputs::Inputs;
use super::status::{Run, Status};
use super::workspace::{self, Rewriter};
use crate::document::formatter::{self, Refusal};
use crate::document::{Document, Library};
use crate::report::{CarriageReturns, Format, diff};
use crate::text::inert::inert;
use crate::text::prose::counted;
use crate::text::source::{Encoding, Source, Span};

/// Rewrite files in the standard style
#[derive(Args)]
#[command(after_help = "\
Examples:
  puz fmt              every .puz file under this folder
  puz fmt --check      show what would change, and fail if anything would
  puz fmt - < a.puz    format standard input")]
pub(super) struct Arguments {
    #[command(flatten)]
    inputs: Inputs,
    /// Print a diff and write nothing
    #[arg(long)]
    check: bool,
}

pub(super) fn run(arguments: &Arguments, console: &Console) -> Run {
    workspace::guard_writes()?;
    let library = Library::on_disk();
    let (files, mut status) = arguments.inputs.read(console, |source| {
        let document = Document::annotated(Arc::new(source), &library);
        (formatter::format(&document, &library), document.source, document.used)
    })?;
    let (mut changed, mut refused, mut rewriter) = (0, 0, Rewriter::default());
    for (formatted, source, used) in &files {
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
            _ if arguments.check && differs => show_diff(source, text, console)?,
            None if !arguments.check && source.encoding == Encoding::Utf8 => console.print_file(text)?,
            None if !arguments.check => console.print(source.encoding.encode(text))?,
            Some(path) if differs => {
                if let Err(error) = rewriter.rewrite(path, source, used, text) {
                    console.error(&error.message);
                    (changed, status) = (changed - 1, Status::Unusable);
                }
            }
            _ => {}
        }
    }
    if files.iter().any(|(_, source, _)| source.path.is_some()) {
        let verb = if arguments.check { "would change" } else { "changed" };
        let left =
            if refused > 0 { format!(", {refused} left alone for syntax errors") } else { String::new() };
        console.tell(format!("{}: {changed} {verb}{left}\n", counted(files.len(), "file")));
    }
    Ok(if refused > 0 || (arguments.check && changed > 0) { status.max(Status::Failed) } else { status })
}

/// Prints a unified diff. Unless it goes to a terminal, it keeps the line ends and the byte-order mark, so that
/// `git apply -p0` accepts it.
fn show_diff(source: &Source, formatted: &str, console: &Console) -> Run<()> {
    let mut ends = (0..source.line_of(source.text.len() as u32)).map(|line| {
        source.slice(Span { start: source.line_span(line).end, end: source.line_span(line + 1).start })
    });
    let is_mixed = ends.any(|end| end != source.line_end());
    let returns = match std::io::stdout().is_terminal() {
        true if is_mixed => CarriageReturns::Shown,
        true => CarriageReturns::Hidden,
        false => CarriageReturns::Kept,
    };
    let mark = if source.encoding == Encoding::Utf8WithMark && returns == CarriageReturns::Kept {
        "\u{FEFF}"
    } else {
        ""
    };
    let ([old, new], mut patch) =
        ([&source.text, formatted].map(|text| format!("{mark}{text}")), String::new());
    let is_exact = diff::write_unified(&source.name, &old, &new, returns, console.result_paint, &mut patch);
    console.print(patch)?;
    let name = inert(&source.name);
    if is_mixed {
        let end = source.line_end().replace('\r', "CR").replace('\n', "LF");
        console.tell(format!("{name} has mixed line ends, which would all become {end}\n"));
    }
    let is_utf8 = matches!(source.encoding, Encoding::Utf8 | Encoding::Utf8WithMark);
    if returns == CarriageReturns::Kept && !(is_exact && is_utf8) {
        let cause =
            if is_utf8 { "has text that a terminal or a CI runner would obey" } else { "is not UTF-8" };
        console.tell(format!("{name} {cause}, so its diff cannot be applied; run `puz fmt`\n"));
    }
    Ok(())
}
