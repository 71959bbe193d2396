//! What the server can do with a file: one module a feature, and the request that leads to each.

mod actions;
pub mod commands;
mod completion;
pub mod diagnostics;
mod file_rename;
mod formatting;
mod hints;
mod hover;
mod outline;
mod symbols;
mod tokens;

use gen_lsp_types::{
    CodeActionRequest, CompletionRequest, Definition, DefinitionRequest, DocumentFormattingRequest,
    DocumentSymbolRequest, FoldingRangeRequest, HoverRequest, InlayHintRequest, PrepareRenameRequest,
    ReferencesRequest, RenameRequest, SemanticTokensRequest, WillRenameFilesRequest,
};
use serde_json::{Value, json};

use super::client::Client;
use super::dispatch::Dispatcher;
use super::params::{AtPosition, CodeActions, InFile, InRange, References, Rename, RenameFiles};
use super::transport::Refusal;

/// What the client is asked to send of a change.
const WHOLE_TEXTS: u8 = 1;
const RANGES: u8 = 2;

pub fn initialize_result(client: &Client) -> Value {
    let renamed = json!({"filters": [
        {"scheme": "file", "pattern": {"glob": "**/*.puz", "matches": "file", "options": {"ignoreCase": true}}},
        {"scheme": "file", "pattern": {"glob": "**", "matches": "folder"}},
    ]});
    let mut result = json!({
        "serverInfo": {"name": "puz", "version": env!("CARGO_PKG_VERSION")},
        "capabilities": {
            "positionEncoding": client.encoding(),
            "textDocumentSync": {"openClose": true, "change": if client.is_neovim { WHOLE_TEXTS } else { RANGES }},
            "hoverProvider": true,
            "completionProvider": {"triggerCharacters": ["("]},
            "codeActionProvider": {"codeActionKinds": ["quickfix", "refactor.rewrite"]},
            "definitionProvider": true,
            "referencesProvider": true,
            "renameProvider": if client.prepares_renames { json!({"prepareProvider": true}) } else { json!(true) },
            "documentSymbolProvider": true,
            "foldingRangeProvider": true,
            "documentFormattingProvider": true,
            "inlayHintProvider": true,
            "semanticTokensProvider": {"legend": {"tokenTypes": tokens::TYPES, "tokenModifiers": tokens::MODIFIERS}, "full": true},
            "workspace": {
                "workspaceFolders": {"supported": true, "changeNotifications": true},
                "fileOperations": {"willRename": renamed, "didRename": renamed},
            },
        },
    });
    if !client.takes_action_literals {
        result["capabilities"]["codeActionProvider"] = true.into();
    }
    if client.needs_commands() {
        result["capabilities"]["executeCommandProvider"] = json!({"commands": [commands::APPLY]});
    }
    result
}

pub fn answer(dispatcher: Dispatcher) -> Result<Value, Refusal> {
    dispatcher
        .on::<HoverRequest, _>(|file, AtPosition { position }| Ok(hover::at(file, file.offset(position))))
        .on::<CompletionRequest, _>(|file, AtPosition { position }| {
            Ok(Some(completion::at(file, file.offset(position))))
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
            Ok(Some(actions.into_iter().filter_map(|action| commands::offer(file, action)).collect()))
        })
        .on::<InlayHintRequest, _>(|file, InRange { range }| Ok(Some(hints::within(file, file.span(range)))))
        .on::<DocumentSymbolRequest, InFile>(|file, _| Ok(Some(outline::symbols(file))))
        .on::<FoldingRangeRequest, InFile>(|file, _| Ok(Some(outline::folds(file))))
        .on::<SemanticTokensRequest, InFile>(|file, _| Ok(Some(tokens::all(file))))
        .on::<DocumentFormattingRequest, InFile>(|file, _| Ok(formatting::edits(file)))
        .on_workspace::<WillRenameFilesRequest, _>(|buffers, client, RenameFiles { files }| {
            file_rename::edits(&files, buffers, client)
        })
        .finish()
}
