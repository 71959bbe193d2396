//! `puz explain`

use clap::Args;

use super::console::Console;
use super::status::{Failure, Run, Status};
use crate::report::STRONG;
use crate::text::diagnostic::Code;
use crate::text::prose::{closest, quoted};

/// Say what a diagnostic means, with a wrong and a right example
#[derive(Args)]
#[command(
    after_help = "Examples:\n  puz explain unknown-layout\n  puz explain                  list every code"
)]
pub(super) struct Arguments {
    /// The word in brackets after `error` or `warning`
    code: Option<String>,
}

pub(super) fn run(arguments: &Arguments, console: &Console) -> Run {
    let names = || Code::ALL.iter().map(|code| code.name());
    let Some(name) = &arguments.code else {
        console.print(names().map(|name| format!("{name}\n")).collect::<String>())?;
        return Ok(Status::Fine);
    };
    let Some(code) = Code::ALL.iter().find(|code| code.name().eq_ignore_ascii_case(name)) else {
        let hint = closest(name, names())
            .map_or("`puz explain` lists them".into(), |name| format!("did you mean {}?", quoted(name)));
        return Err(Failure(format!("no diagnostic is called {}; {hint}", quoted(name))));
    };
    let mut text = format!(
        "{}\n\n",
        console.result_paint.with(STRONG, format_args!("{}[{}]", code.severity().name(), code.name()))
    );
    let mut indent = "";
    for line in code.explanation().lines() {
        if line.starts_with("```") {
            indent = if indent.is_empty() { "    " } else { "" };
        } else {
            text += format!("{indent}{line}").trim_end();
            text.push('\n');
        }
    }
    console.print(text).map(|()| Status::Fine)
}
