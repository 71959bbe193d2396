//! What a task returns.

use serde::Serialize;

use crate::report::{Output, Reporter};
use crate::text::diagnostic::Diagnostic;
use crate::text::source::Source;

/// Messages name the command's options. This is what the playground says in their place.
const REWORDINGS: [(&str, &str); 17] = [
    ("`--timeout`", "the timeout"),
    ("`--memory`", "the memory setting"),
    ("a `--cost max`", "a greatest cost"),
    ("leave out `--cost`", "leave the cost empty"),
    ("`--cost`", "cost"),
    ("`--distinct`", "making them distinct"),
    ("name its encoding, as in `--encoding windows-1252`", "choose its encoding"),
    ("`--only NAME` picks the puzzles", "move it to another file"),
    ("`--rules ", "the game `"),
    (" (see `--directed`)", ""),
    (" (see `--undirected`)", ""),
    ("say `--walls 1` or `--walls 0`", "give 1 or 0 as the Walls"),
    ("`--walls`", "Walls"),
    ("`--from`", "Start"),
    ("`--to`", "Goal"),
    ("`--from ", "Start `"),
    ("`--to ", "Goal `"),
];

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct TaskResult {
    pub output: Option<String>,
    pub summary: String,
    pub is_complete: bool,
    pub diagnostics: String,
}

impl TaskResult {
    pub(super) fn refusal(summary: String) -> Self {
        Self { summary, ..Self::default() }
    }

    /// Adds diagnostics, as the command prints them.
    pub(super) fn with(self, source: &Source, diagnostics: &[Diagnostic]) -> Self {
        let mut printed = Output::default();
        Reporter::default().diagnostics(source, diagnostics, &mut printed);
        Self { diagnostics: printed.messages, ..self }
    }

    /// Names fields in place of options.
    pub(super) fn reworded(self) -> Self {
        let reword = |text: &str| {
            REWORDINGS.iter().fold(text.into(), |text: String, (old, new)| text.replace(old, new))
        };
        Self { summary: reword(&self.summary), diagnostics: reword(&self.diagnostics), ..self }
    }
}
