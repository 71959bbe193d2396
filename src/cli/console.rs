//! Prints results to standard output, and messages to standard error.

use std::io::{self, BufWriter, ErrorKind, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use anstream::AutoStream;
use clap::ColorChoice;

use super::status::{Failure, Run, Status};
use super::workspace;
use crate::report::{BAD, Format, Output, Paint, Reporter, Written};
use crate::session::{Solved, Tally};
use crate::text::diagnostic::Diagnostic;
use crate::text::inert::{inert, without_runner_commands};
use crate::text::source::Source;

pub(super) struct Console {
    pub result_paint: Paint,
    pub message_paint: Paint,
    closed: AtomicBool,
}

impl Console {
    pub(super) fn new(choice: ColorChoice) -> Self {
        let paint = |detected| match choice {
            ColorChoice::Auto => Paint(detected != anstream::ColorChoice::Never),
            forced => Paint(forced == ColorChoice::Always),
        };
        Self {
            result_paint: paint(AutoStream::choice(&io::stdout())),
            message_paint: paint(AutoStream::choice(&io::stderr())),
            closed: AtomicBool::new(false),
        }
    }

    pub(super) fn reporter(&self, format: Format) -> Reporter {
        Reporter {
            format,
            result_paint: self.result_paint,
            message_paint: self.message_paint,
            repository_path: Some(workspace::path_in_workflow),
            ..Reporter::default()
        }
    }

    /// Whether the program that reads standard output has closed the pipe. Nothing more is printed then, on either
    /// stream.
    pub(super) fn is_closed(&self) -> bool {
        self.closed.load(Ordering::Relaxed)
    }

    pub(super) fn print(&self, text: impl AsRef<[u8]>) -> Run<()> {
        self.stream(|out| out.write_all(text.as_ref())).map(drop)
    }

    /// Lets `write` print to standard output through a buffer. Returns `None` if the pipe has been closed.
    fn stream<T>(&self, write: impl FnOnce(&mut dyn Write) -> io::Result<T>) -> Run<Option<T>> {
        let mut out = BufWriter::with_capacity(64 << 10, AutoStream::always(io::stdout()));
        match write(&mut out).and_then(|result| out.flush().map(|()| result)) {
            Ok(result) => Ok(Some(result)),
            Err(error) if error.kind() == ErrorKind::BrokenPipe => {
                self.closed.store(true, Ordering::Relaxed);
                Ok(None)
            }
            Err(error) => Err(Failure(format!("cannot write to standard output: {error}"))),
        }
    }

    /// Prints a file's diagnostics, and then its `results`. The returned status says only whether the timeout cut the
    /// printing short; it does not reflect the diagnostics.
    pub(super) fn report(
        &self,
        reporter: &Reporter,
        file: &Solved,
        results: impl FnOnce(&mut dyn Write) -> io::Result<Written>,
    ) -> Run {
        self.show(|out| reporter.diagnostics(&file.document.source, &file.diagnostics, out))?;
        if self.stream(results)? != Some(Written::CutByTimeout) {
            return Ok(Status::Fine);
        }
        self.tell(format!(
            "gave up on drawing all the steps of {}; raise `--timeout`\n",
            inert(&file.document.source.name)
        ));
        Ok(Status::GaveUp)
    }

    /// Prints the text of a file. It is printed exactly, except on a terminal, where characters that could control the
    /// terminal are replaced.
    pub(super) fn print_file(&self, text: &str) -> Run<()> {
        match io::stdout().is_terminal() {
            true => self.print(text.lines().map(|line| format!("{}\n", inert(line))).collect::<String>()),
            false => self.print(text),
        }
    }

    /// Shows one file's diagnostics, and counts them.
    pub(super) fn diagnose(&self, format: Format, source: &Source, diagnostics: &[Diagnostic]) -> Run<Tally> {
        self.show(|out| self.reporter(format).diagnostics(source, diagnostics, out))?;
        let mut tally = Tally { files: 1, ..Tally::default() };
        tally.add_diagnostics(diagnostics);
        Ok(tally)
    }

    /// Prints a message to standard error. A failure is ignored, since there is nowhere to report it.
    pub(super) fn tell(&self, text: impl AsRef<str>) {
        if !self.is_closed() {
            let text = without_runner_commands(text.as_ref());
            let _ = AutoStream::always(io::stderr().lock()).write_all(text.as_bytes());
        }
    }

    pub(super) fn error(&self, message: &str) {
        self.tell(format!("{}: {}\n", self.message_paint.with(BAD.bold(), "error"), inert(message)));
    }

    /// Calls `write` with an empty [`Output`], and then prints the messages and results that it has added.
    pub(super) fn show(&self, write: impl FnOnce(&mut Output)) -> Run<()> {
        let mut output = Output::default();
        write(&mut output);
        self.tell(&output.messages);
        if output.results.is_empty() { Ok(()) } else { self.print(&output.results) }
    }
}
