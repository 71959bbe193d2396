//! Diagnostics: what is wrong, where, and how to fix it. They are plain data, which terminals and editors display.

mod code;

use std::sync::Arc;

pub use code::Code;

use super::prose::quoted;
use super::sorting::SharedSort;
use super::source::{DecodeFlaw, DecodeFlawKind, MAX_FILE_BYTES, Source, Span};

/// How serious a diagnostic is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Severity {
    /// The file is wrong.
    Error,
    /// The file is valid, but probably not what its author meant.
    Warning,
}

impl Severity {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Severity::Error => "error",
            Severity::Warning => "warning",
        }
    }
}

/// An error or a warning about a span of a source. Its details are boxed, so that a `Result` with one stays small.
#[derive(Clone, Debug)]
pub struct Diagnostic(Box<Details>);

#[derive(Clone, Debug)]
pub struct Details {
    pub code: Code,
    pub message: String,
    pub span: Span,
    /// The text that is shown under the span.
    pub label: String,
    pub related: Vec<Related>,
    pub help: Option<String>,
    pub fix: Option<Fix>,
    /// The expected text and the actual text, to be shown as a line-by-line diff.
    pub diff: Option<(String, String)>,
}

/// Another place that explains a diagnostic.
#[derive(Clone, Debug)]
pub struct Related {
    /// The file that `span` is in, or `None` for the diagnostic's own file.
    pub source: Option<Arc<Source>>,
    pub span: Span,
    pub label: String,
}

/// An edit that can be applied automatically.
#[derive(Clone, Debug)]
pub struct Fix {
    pub title: String,
    pub span: Span,
    pub replacement: String,
}

/// The sort is stable, so diagnostics that start at the same offset keep their order.
pub fn sort_in_file_order(diagnostics: &mut [Diagnostic]) {
    diagnostics.sort_on(|diagnostic| diagnostic.span.start);
}

impl std::ops::Deref for Diagnostic {
    type Target = Details;

    fn deref(&self) -> &Details {
        &self.0
    }
}

impl Diagnostic {
    pub fn new(code: Code, span: Span, message: impl Into<String>) -> Self {
        let (message, label, related) = (message.into(), String::new(), Vec::new());
        Self(Box::new(Details { code, message, span, label, related, help: None, fix: None, diff: None }))
    }

    pub fn severity(&self) -> Severity {
        self.code.severity()
    }

    pub fn is_error(&self) -> bool {
        self.severity() == Severity::Error
    }

    pub fn label(mut self, label: impl Into<String>) -> Self {
        self.0.label = label.into();
        self
    }

    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.0.help = Some(help.into());
        self
    }

    pub fn related(self, span: Span, label: impl Into<String>) -> Self {
        self.related_in(None, span, label)
    }

    pub fn related_in(mut self, source: Option<Arc<Source>>, span: Span, label: impl Into<String>) -> Self {
        self.0.related.push(Related { source, span, label: label.into() });
        self
    }

    pub fn fix(mut self, title: impl Into<String>, span: Span, replacement: impl Into<String>) -> Self {
        self.0.fix = Some(Fix { title: title.into(), span, replacement: replacement.into() });
        self
    }

    pub fn diff(mut self, old: String, new: String) -> Self {
        self.0.diff = Some((old, new));
        self
    }

    /// Adds "did you mean" help, and a fix that replaces the diagnostic's span with `spelling`. Does nothing for
    /// `None`.
    pub fn suggest(self, spelling: Option<impl AsRef<str>>) -> Self {
        let Some(spelling) = spelling else { return self };
        let (span, shown) = (self.span, quoted(spelling.as_ref()));
        self.help(format!("did you mean {shown}?")).fix(format!("Change to {shown}"), span, spelling.as_ref())
    }

    /// Like [`Self::of_flaw`], but suggests `--encoding`. It is for the commands that have that option.
    pub fn of_flaw_in_foreign_file(source: &Source, flaw: DecodeFlaw) -> Self {
        let error = Self::of_flaw(source, flaw);
        match error.code {
            Code::BadEncoding => {
                error.help("name its encoding, as in `--encoding windows-1252`, or save it as UTF-8")
            }
            _ => error,
        }
    }

    /// The only diagnostic that a file gets if its bytes could not be decoded as text.
    pub fn of_flaw(source: &Source, flaw: DecodeFlaw) -> Self {
        let width = source.text[flaw.offset..].chars().next().map_or(0, char::len_utf8);
        let at = |code, message: &str| Self::new(code, Span::new(flaw.offset, flaw.offset + width), message);
        let encoding = |message: &str| at(Code::BadEncoding, message).help("save the file as UTF-8");
        match flaw.kind {
            DecodeFlawKind::TooLarge => {
                at(Code::OverLimit, &format!("this file is larger than {} MiB", MAX_FILE_BYTES >> 20))
                    .help("split it into several files")
            }
            DecodeFlawKind::Crossword => {
                at(Code::CrosswordFile, "this is an Across Lite crossword, not a text file")
                    .help("crosswords also end in .puz; open it in a crossword program")
            }
            DecodeFlawKind::Binary => {
                encoding("this file holds binary data, UTF-32, or UTF-16 without a byte-order mark")
                    .label("a zero byte")
            }
            DecodeFlawKind::Malformed(charset, _) if charset.name().starts_with("UTF-16") => {
                encoding("this UTF-16 file has half a character here")
            }
            DecodeFlawKind::Malformed(charset, byte) => {
                encoding(&format!("this file is not {}: it has the byte 0x{byte:02X} here", charset.name()))
                    .label("probably a letter in another encoding, such as Latin-1 or Windows-1252")
            }
        }
    }
}
