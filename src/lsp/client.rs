//! What the client can do and has asked for, and positions in its terms.

use std::path::PathBuf;

use gen_lsp_types::{MarkupContent, MarkupKind, Position, Range, TextEdit};
use serde::Deserialize;
use serde_json::Value;

use super::uri::path_of;
use crate::source::{self, Source, Span, Unit};

/// The parameters of `initialize`, read loosely so that one odd capability cannot keep the server from starting.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Initialize {
    capabilities: Value,
    workspace_folders: Value,
    root_uri: Value,
    pub initialization_options: Value,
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
    pub fn new(initialize: &Initialize) -> Self {
        let capability = |path: &str| initialize.capabilities.pointer(path).unwrap_or(&Value::Null);
        let lists =
            |path, item: &str| capability(path).as_array().is_some_and(|items| items.contains(&item.into()));
        let folders =
            initialize.workspace_folders.as_array().into_iter().flatten().map(|folder| &folder["uri"]);
        Self {
            unit: if lists("/general/positionEncodings", "utf-8") { Unit::Byte } else { Unit::Utf16 },
            roots: folders.chain([&initialize.root_uri]).filter_map(|uri| path_of(uri.as_str()?)).collect(),
            takes_snippets: capability("/textDocument/completion/completionItem/snippetSupport") == true,
            nests_symbols: capability("/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport")
                == true,
            refreshes_hints: capability("/workspace/inlayHint/refreshSupport") == true,
            watches_files: capability("/workspace/didChangeWatchedFiles/dynamicRegistration") == true,
            reads_markdown: lists("/textDocument/hover/contentFormat", "markdown"),
        }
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
