//! What the server can do with a file: one module a feature, and the request that leads to each.

mod actions;
mod completion;
pub mod diagnostics;
mod formatting;
mod hints;
mod hover;
mod outline;
mod symbols;
mod tokens;

use gen_lsp_types::{
    CodeActionRequest, CodeActionResponse, CompletionRequest, Definition, DefinitionRequest,
    DocumentFormattingRequest, DocumentSymbolRequest, FoldingRangeRequest, HoverRequest, InlayHintRequest,
    PrepareRenameRequest, ReferencesRequest, RenameRequest, SemanticTokensRequest,
};
use serde_json::{Value, json};

use super::client::Client;
use super::dispatch::Dispatcher;
use super::params::{AtPosition, CodeActions, InFile, InRange, References, Rename};
use super::transport::Refusal;
use crate::source::Unit;

pub fn initialize_result(client: &Client) -> Value {
    json!({
        "serverInfo": {"name": "puz", "version": env!("CARGO_PKG_VERSION")},
        "capabilities": {
            "positionEncoding": if client.unit == Unit::Byte { "utf-8" } else { "utf-16" },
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

pub fn answer(dispatcher: Dispatcher) -> Result<Value, Refusal> {
    dispatcher
        .on::<HoverRequest, _>(|file, AtPosition { position }| Ok(hover::at(file, file.offset(position))))
        .on::<CompletionRequest, _>(|file, AtPosition { position }| {
            Ok(Some(completion::at(file, file.offset(position)).into()))
        })
        .on::<DefinitionRequest, _>(|file, AtPosition { position }| {
            Ok(symbols::definition(file, file.offset(position))
                .map(|found| Definition::Location(found).into()))
        })
        .on::<ReferencesRequest, _>(|file, References { position, context }| {
            Ok(symbols::references(file, file.offset(position), context.include_declaration))
        })
        .on::<PrepareRenameRequest, _>(|file, AtPosition { position }| {
            Ok(symbols::renamable(file, file.offset(position))?
                .map(|mention| file.range(mention.span).into()))
        })
        .on::<RenameRequest, _>(|file, Rename { position, new_name }| {
            symbols::rename(file, file.offset(position), &new_name)
        })
        .on::<CodeActionRequest, _>(|file, CodeActions { range, context }| {
            let actions = actions::within(file, file.span(range), context.and_then(|context| context.only));
            Ok(Some(actions.into_iter().map(CodeActionResponse::CodeAction).collect()))
        })
        .on::<InlayHintRequest, _>(|file, InRange { range }| Ok(Some(hints::within(file, file.span(range)))))
        .on::<DocumentSymbolRequest, InFile>(|file, _| Ok(Some(outline::symbols(file))))
        .on::<FoldingRangeRequest, InFile>(|file, _| Ok(Some(outline::folds(file))))
        .on::<SemanticTokensRequest, InFile>(|file, _| Ok(Some(tokens::all(file))))
        .on::<DocumentFormattingRequest, InFile>(|file, _| Ok(formatting::edits(file)))
        .finish()
}
