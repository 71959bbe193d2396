//! The requests that the server answers, and the feature of the editor layer that answers each.

use gen_lsp_types::{
    CodeActionRequest, CompletionRequest, Definition, DefinitionRequest, DocumentFormattingRequest,
    DocumentSymbolRequest, FoldingRangeRequest, HoverRequest, InlayHintRequest, PrepareRenameRequest,
    ReferencesRequest, RenameRequest, SemanticTokensRequest, WillRenameFilesRequest,
};
use lsp_server::ErrorCode;
use serde_json::{Value, json};

use super::client::Client;
use super::dispatch::Dispatcher;
use super::outbox::Refusal;
use super::params::{AtPosition, CodeActions, InFile, InRange, References, Rename, RenameFiles};
use super::{commands, picture, tokens};
use crate::editor;

/// The kind of synchronization in which the client sends a file's whole text with each change.
const FULL_SYNC: u8 = 1;

pub(super) fn initialize_result(client: &Client) -> Value {
    let renamed = json!({"filters": [
        {"pattern": {"glob": "**/*.puz", "matches": "file", "options": {"ignoreCase": true}}},
        {"pattern": {"glob": "**", "matches": "folder"}},
    ]});
    let mut result = json!({
        "serverInfo": {"name": "puz", "version": env!("CARGO_PKG_VERSION")},
        "capabilities": {
            "positionEncoding": client.encoding(),
            "textDocumentSync": {"openClose": true, "change": FULL_SYNC},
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
            "experimental": {"preview": true},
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

pub(super) fn answer(dispatcher: Dispatcher) -> Result<Value, Refusal> {
    dispatcher
        .on::<HoverRequest, _>(|target, AtPosition { position }| {
            Ok(editor::hover(&target.file, target.offset(position)).map(|hover| target.hover(hover)))
        })
        .on::<CompletionRequest, _>(|target, AtPosition { position }| {
            let snippets = target.context.client.takes_snippets;
            Ok(Some(target.completions(editor::completions(&target.file, target.offset(position), snippets))))
        })
        .on::<DefinitionRequest, _>(|target, AtPosition { position }| {
            let found = editor::definition(&target.file, target.offset(position));
            Ok(found.and_then(|found| Some(Definition::Location(target.context.definition(found)?).into())))
        })
        .on::<ReferencesRequest, _>(|target, References { position, context }| {
            let found =
                editor::references(&target.file, target.offset(position), context.include_declaration);
            Ok(found.map(|files| target.context.references(files)))
        })
        .on::<PrepareRenameRequest, _>(|target, AtPosition { position }| {
            let span = editor::prepare_rename(&target.file, target.offset(position)).map_err(failure)?;
            Ok(span.map(|span| target.range(span).into()))
        })
        .on::<RenameRequest, _>(|target, Rename { position, new_name }| {
            let files = editor::rename(&target.file, target.offset(position), &new_name).map_err(failure)?;
            Ok(files.map(|files| target.context.workspace_edit(files)))
        })
        .on::<CodeActionRequest, _>(|target, CodeActions { range, context }| {
            let only = context.and_then(|context| context.only);
            let offer = |action| commands::offer(target, target.action(action, only.as_deref())?);
            Ok(Some(
                editor::actions(&target.file, target.span(range)).into_iter().filter_map(offer).collect(),
            ))
        })
        .on::<InlayHintRequest, _>(|target, InRange { range }| {
            let hints = editor::hints(&target.file, target.span(range));
            Ok(Some(hints.into_iter().map(|hint| target.hint(hint)).collect()))
        })
        .on::<DocumentSymbolRequest, InFile>(|target, _| {
            Ok(Some(target.symbols(editor::symbols(&target.file))))
        })
        .on::<FoldingRangeRequest, InFile>(|target, _| {
            Ok(Some(editor::folds(&target.file).into_iter().map(|fold| target.fold(fold)).collect()))
        })
        .on::<SemanticTokensRequest, InFile>(|target, _| {
            Ok(Some(tokens::encode(target, editor::tokens(&target.file))))
        })
        .on::<DocumentFormattingRequest, InFile>(|target, _| {
            Ok(editor::format(&target.file).map(|edits| target.context.text_edits(target.file.source, edits)))
        })
        .on_method(picture::EDIT, &mut picture::edit)
        .on_workspace::<WillRenameFilesRequest, _>(|context, RenameFiles { files }| {
            let path_of = |uri| context.buffers.files().path_of(uri);
            let paths =
                files.iter().filter_map(|file| path_of(&file.old_uri.0).zip(path_of(&file.new_uri.0)));
            // The client makes these edits before it renames, so they name files by their old URIs.
            let edited = editor::rename_files(context, &paths.collect::<Vec<_>>());
            (!edited.is_empty()).then(|| context.workspace_edit(edited))
        })
        .finish()
}

fn failure(message: String) -> Refusal {
    (ErrorCode::RequestFailed, message)
}
