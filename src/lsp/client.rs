//! What the client can do and has asked for, and positions in its terms.

use std::path::PathBuf;
use std::time::Duration;

use gen_lsp_types::{MarkupContent, MarkupKind, Position, Range, TextEdit};
use serde_json::{Value, json};

use super::buffers::path_of;
use super::tokens;
use crate::session::Limits;
use crate::source::{self, Source, Span, Unit};

/// Less than the command's, since an editor is open all day.
pub const DEFAULT_LIMITS: Limits =
    Limits { timeout: Duration::from_secs(10), memory_bytes: 512 << 20, jobs: None };

/// `settings` holds `timeout` and `memory`, bare or under `puz`. What is missing or senseless stays as it is.
pub fn limits(settings: &Value, current: Limits) -> Limits {
    let number =
        |name: &str| settings.get("puz").unwrap_or(settings)[name].as_f64().filter(|&number| number > 0.0);
    Limits {
        timeout: number("timeout")
            .map_or(current.timeout, |seconds| Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)),
        memory_bytes: number("memory")
            .map_or(current.memory_bytes, |mebibytes| (mebibytes * f64::from(1 << 20)) as usize),
        jobs: current.jobs,
    }
}

pub struct Client {
    pub unit: Unit,
    pub roots: Vec<PathBuf>,
    pub takes_snippets: bool,
    pub nests_symbols: bool,
    pub refreshes_hints: bool,
    pub watches_files: bool,
    reads_markdown: bool,
}

impl Client {
    /// Read loosely, so that one odd capability cannot keep the server from starting.
    pub fn new(initialize: &Value) -> Self {
        let capability = |path: &str| initialize["capabilities"].pointer(path).unwrap_or(&Value::Null);
        let lists =
            |path, item: &str| capability(path).as_array().is_some_and(|items| items.contains(&item.into()));
        let folders =
            initialize["workspaceFolders"].as_array().into_iter().flatten().map(|folder| &folder["uri"]);
        Self {
            unit: if lists("/general/positionEncodings", "utf-8") { Unit::Byte } else { Unit::Utf16 },
            roots: folders.chain([&initialize["rootUri"]]).filter_map(|uri| path_of(uri.as_str()?)).collect(),
            takes_snippets: capability("/textDocument/completion/completionItem/snippetSupport") == true,
            nests_symbols: capability("/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport")
                == true,
            refreshes_hints: capability("/workspace/inlayHint/refreshSupport") == true,
            watches_files: capability("/workspace/didChangeWatchedFiles/dynamicRegistration") == true,
            reads_markdown: lists("/textDocument/hover/contentFormat", "markdown"),
        }
    }

    pub fn initialize_result(&self) -> Value {
        json!({
            "serverInfo": {"name": "puz", "version": env!("CARGO_PKG_VERSION")},
            "capabilities": {
                "positionEncoding": if self.unit == Unit::Byte { "utf-8" } else { "utf-16" },
                "textDocumentSync": {"openClose": true, "change": 2},
                "hoverProvider": true,
                "completionProvider": {"triggerCharacters": ["("]},
                "codeActionProvider": {"codeActionKinds": ["quickfix", "refactor.rewrite"]},
                "definitionProvider": true,
                "referencesProvider": true,
                "renameProvider": {"prepareProvider": true},
                "documentSymbolProvider": true,
                "foldingRangeProvider": true,
                "documentFormattingProvider": true,
                "inlayHintProvider": true,
                "semanticTokensProvider": {"legend": {"tokenTypes": tokens::TYPES, "tokenModifiers": tokens::MODIFIERS}, "full": true},
            },
        })
    }

    pub fn position(&self, source: &Source, offset: u32) -> Position {
        let source::Position { line, column } = source.position(offset, self.unit);
        Position { line, character: column }
    }

    pub fn range(&self, source: &Source, span: Span) -> Range {
        Range { start: self.position(source, span.start), end: self.position(source, span.end) }
    }

    pub fn edit(&self, source: &Source, span: Span, new_text: impl Into<String>) -> TextEdit {
        TextEdit { range: self.range(source, span), new_text: new_text.into() }
    }

    /// `prose` is the server's own. All users' text goes in `verbatim`, which cannot break out of its fence.
    pub fn markup(&self, verbatim: &str, prose: &str) -> MarkupContent {
        let verbatim = verbatim.trim_end();
        if !self.reads_markdown {
            return MarkupContent {
                kind: MarkupKind::PlainText,
                value: format!("{verbatim}\n\n{prose}").trim_end().into(),
            };
        }
        let fence = "`".repeat(verbatim.split(|c| c != '`').map(str::len).fold(2, usize::max) + 1);
        MarkupContent {
            kind: MarkupKind::Markdown,
            value: format!("{fence}text\n{verbatim}\n{fence}\n{prose}"),
        }
    }
}

/// A position beyond its line, or beyond the text, means the end of it.
pub fn span_of(source: &Source, range: Range, unit: Unit) -> Span {
    let [start, end] = [range.start, range.end]
        .map(|at| source.offset(source::Position { line: at.line, column: at.character }, unit));
    Span { start: start.min(end), end: start.max(end) }
}
