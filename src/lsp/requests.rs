//! Hands each request to its feature.

use gen_lsp_types::{self as types, Position, Range, TextDocumentIdentifier, TextEdit};
use lsp_server::ErrorCode;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::buffers::{Analysis, Buffer, Buffers};
use super::client::{Client, span_of};
use super::{actions, completion, hints, hover, outline, symbols, tokens};
use crate::document::Document;
use crate::source::{Source, Span};

pub type Refusal = (ErrorCode, String);

/// The file that a request is about.
pub struct File<'a> {
    pub client: &'a Client,
    pub buffers: &'a Buffers,
    pub buffer: &'a Buffer,
    pub analysis: &'a Analysis,
    pub source: &'a Source,
}

impl<'a> File<'a> {
    pub fn annotated(&self) -> &'a Document {
        self.buffers.annotated(self.buffer).unwrap_or(&self.analysis.document)
    }

    pub fn range(&self, span: Span) -> Range {
        self.client.range(self.source, span)
    }

    pub fn edit(&self, span: Span, text: impl Into<String>) -> TextEdit {
        self.client.edit(self.source, span, text)
    }

    pub fn span(&self, range: Range) -> Span {
        span_of(self.source, range, self.client.unit)
    }

    fn offset(&self, position: Position) -> u32 {
        self.span(Range { start: position, end: position }).start
    }
}

fn parameter<T: DeserializeOwned>(params: &Value, name: &str) -> Result<T, Refusal> {
    T::deserialize(&params[name]).map_err(|error| (ErrorCode::InvalidParams, format!("`{name}`: {error}")))
}

fn value(result: impl Serialize) -> Result<Value, Refusal> {
    Ok(json!(result))
}

pub fn answer(method: &str, params: Value, buffers: &Buffers, client: &Client) -> Result<Value, Refusal> {
    let params = &params;
    let at = |file: &File| parameter(params, "position").map(|position| file.offset(position));
    let feature: &dyn Fn(&File) -> Result<Value, Refusal> =
        match method.strip_prefix("textDocument/").unwrap_or("") {
            "hover" => &|file| value(hover::at(file, at(file)?)),
            "completion" => &|file| value(completion::at(file, at(file)?)),
            "definition" => &|file| value(symbols::definition(file, at(file)?)),
            "references" => &|file| {
                let context: types::ReferenceContext = parameter(params, "context")?;
                value(symbols::references(file, at(file)?, context.include_declaration))
            },
            "prepareRename" => {
                &|file| value(symbols::renamable(file, at(file)?)?.map(|mention| file.range(mention.span)))
            }
            "rename" => {
                &|file| value(symbols::rename(file, at(file)?, &parameter::<String>(params, "newName")?)?)
            }
            "codeAction" => &|file| {
                let only = parameter(&params["context"], "only")?;
                value(actions::within(file, file.span(parameter(params, "range")?), only))
            },
            "inlayHint" => &|file| value(hints::within(file, file.span(parameter(params, "range")?))),
            "documentSymbol" => &|file| value(outline::symbols(file)),
            "foldingRange" => &|file| value(outline::folds(file)),
            "semanticTokens/full" => &|file| value(tokens::all(file)),
            "formatting" => &|file| value(formatting(file)),
            _ => return Err((ErrorCode::MethodNotFound, format!("puz does not know `{method}`"))),
        };
    let TextDocumentIdentifier { uri } = parameter(params, "textDocument")?;
    let Some((buffer, analysis)) = buffers.get(&uri).and_then(|buffer| Some((buffer, buffer.analysis()?)))
    else {
        return Ok(Value::Null);
    };
    feature(&File { client, buffers, buffer, analysis, source: &buffer.source })
}

/// `None` for a file with syntax errors, which its diagnostics already show.
fn formatting(file: &File) -> Option<Vec<TextEdit>> {
    let text =
        file.buffers.with_library(|library| crate::formatter::format(file.annotated(), library)).ok()?;
    let whole = Span::new(0, file.source.text.len());
    Some((text != file.source.text).then(|| file.edit(whole, text)).into_iter().collect())
}
