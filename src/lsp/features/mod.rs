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
use super::dispatch::{Dispatcher, FileParams};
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
        .on::<HoverRequest>(|file, params| {
            Ok(hover::at(file, file.offset(params.text_document_position_params.position)))
        })
        .on::<CompletionRequest>(|file, params| {
            Ok(Some(completion::at(file, file.offset(params.text_document_position_params.position)).into()))
        })
        .on::<DefinitionRequest>(|file, params| {
            let location =
                symbols::definition(file, file.offset(params.text_document_position_params.position));
            Ok(location.map(|location| Definition::Location(location).into()))
        })
        .on::<ReferencesRequest>(|file, params| {
            let offset = file.offset(params.text_document_position_params.position);
            Ok(symbols::references(file, offset, params.context.include_declaration))
        })
        .on::<PrepareRenameRequest>(|file, params| {
            let mention =
                symbols::renamable(file, file.offset(params.text_document_position_params.position))?;
            Ok(mention.map(|mention| file.range(mention.span).into()))
        })
        .on::<RenameRequest>(|file, params| {
            symbols::rename(
                file,
                file.offset(params.text_document_position_params.position),
                &params.new_name,
            )
        })
        .on_part::<CodeActionRequest, actions::Params>(|file, params| {
            let actions = actions::within(file, file.span(params.range), params.context.only);
            Ok(Some(actions.into_iter().map(CodeActionResponse::CodeAction).collect()))
        })
        .on::<InlayHintRequest>(|file, params| Ok(Some(hints::within(file, file.span(params.range)))))
        .on::<DocumentSymbolRequest>(|file, _| Ok(Some(outline::symbols(file))))
        .on::<FoldingRangeRequest>(|file, _| Ok(Some(outline::folds(file))))
        .on::<SemanticTokensRequest>(|file, _| Ok(Some(tokens::all(file))))
        .on_part::<DocumentFormattingRequest, FileParams>(|file, _| Ok(formatting::edits(file)))
        .finish()
}
