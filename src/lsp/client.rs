//! The client's capabilities, and positions and markup in the forms that it has asked for.

use std::sync::Arc;

use gen_lsp_types::{MarkupContent, MarkupKind, Position, Range};
use serde::Deserialize;
use serde_json::Value;

use super::file_system::FileSystem;
use super::roots::Roots;
use crate::text::source::{self, Source, Span, Unit};

/// The encodings in which columns can be counted, in the server's order of preference.
const ENCODINGS: [(&str, Unit); 3] =
    [("utf-8", Unit::Byte), ("utf-16", Unit::Utf16), ("utf-32", Unit::Character)];

/// The parameters of `initialize`, read loosely so that a malformed capability cannot keep the server from starting.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Initialize {
    capabilities: Value,
    workspace_folders: Value,
    root_uri: Value,
    pub initialization_options: Value,
}

pub(super) struct Client {
    /// What the client's columns count.
    unit: Unit,
    pub roots: Roots,
    pub takes_snippets: bool,
    pub nests_symbols: bool,
    pub prepares_renames: bool,
    pub refreshes_hints: bool,
    pub refreshes_tokens: bool,
    pub watches_files: bool,
    pub takes_relative_patterns: bool,
    pub takes_action_literals: bool,
    applies_edits: bool,
    reads_markdown: bool,
}

impl Client {
    pub(super) fn new(initialize: &Initialize, files: Arc<dyn FileSystem>) -> Self {
        let capability = |path: &str| initialize.capabilities.pointer(path).unwrap_or(&Value::Null);
        let lists =
            |path, item: &str| capability(path).as_array().is_some_and(|items| items.contains(&item.into()));
        let folders =
            initialize.workspace_folders.as_array().into_iter().flatten().map(|folder| &folder["uri"]);
        let mut roots = Roots::new(files);
        folders.chain([&initialize.root_uri]).for_each(|uri| roots.add(uri));
        let offered = ENCODINGS.into_iter().find(|(name, _)| lists("/general/positionEncodings", name));
        Self {
            unit: offered.map_or(Unit::Utf16, |(_, unit)| unit),
            roots,
            takes_snippets: capability("/textDocument/completion/completionItem/snippetSupport") == true,
            nests_symbols: capability("/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport")
                == true,
            prepares_renames: capability("/textDocument/rename/prepareSupport") == true,
            refreshes_hints: capability("/workspace/inlayHint/refreshSupport") == true,
            watches_files: capability("/workspace/didChangeWatchedFiles/dynamicRegistration") == true,
            refreshes_tokens: capability("/workspace/semanticTokens/refreshSupport") == true,
            takes_relative_patterns: capability("/workspace/didChangeWatchedFiles/relativePatternSupport")
                == true,
            takes_action_literals: capability("/textDocument/codeAction/codeActionLiteralSupport")
                .is_object(),
            applies_edits: capability("/workspace/applyEdit") == true,
            reads_markdown: lists("/textDocument/hover/contentFormat", "markdown"),
        }
    }

    pub(super) fn encoding(&self) -> Option<&'static str> {
        ENCODINGS.into_iter().find(|(_, unit)| *unit == self.unit).map(|(name, _)| name)
    }

    /// Whether code actions are sent as commands: the client takes no literal actions, but applies edits on request.
    pub(super) fn needs_commands(&self) -> bool {
        !self.takes_action_literals && self.applies_edits
    }

    /// A position beyond its line, or beyond the text, means the end of that line or text.
    pub(super) fn offset(&self, source: &Source, Position { line, character }: Position) -> u32 {
        source.offset(source::Position { line, column: character }, self.unit)
    }

    pub(super) fn position(&self, source: &Source, offset: u32) -> Position {
        let source::Position { line, column } = source.position(offset, self.unit);
        Position { line, character: column }
    }

    pub(super) fn range(&self, source: &Source, span: Span) -> Range {
        Range { start: self.position(source, span.start), end: self.position(source, span.end) }
    }

    /// Shows `verbatim` as a block of code, followed by `prose`. Text from a file belongs in `verbatim`, whose fence is
    /// longer than any run of backticks in it.
    pub(super) fn markup(&self, verbatim: &str, prose: &str) -> MarkupContent {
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
