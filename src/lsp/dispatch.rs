//! Hands a request to the handler of its type.

use gen_lsp_types::Request;
use lsp_server::ErrorCode;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::context::{Context, Target};
use super::outbox::Refusal;
use super::params::InFile;

pub(super) struct Dispatcher<'a> {
    request: &'a lsp_server::Request,
    context: &'a Context<'a>,
    response: Option<Result<Value, Refusal>>,
}

impl<'a> Dispatcher<'a> {
    pub(super) fn new(request: &'a lsp_server::Request, context: &'a Context<'a>) -> Self {
        Self { request, context, response: None }
    }

    /// Handles a request about one file. `Params` is the part of its parameters that the handler reads. The rest may
    /// be missing or malformed, which the protocol's own types would refuse.
    pub(super) fn on<R: Request, Params: DeserializeOwned>(
        self,
        handler: fn(&Target, Params) -> Result<R::Result, Refusal>,
    ) -> Self {
        self.on_method(R::METHOD.as_str(), &mut |target, params| Ok(json!(handler(target, read(params)?)?)))
    }

    /// Handles a request that is not about a single file.
    pub(super) fn on_workspace<R: Request, Params: DeserializeOwned>(
        mut self,
        handler: fn(&Context, Params) -> R::Result,
    ) -> Self {
        if self.request.method == R::METHOD.as_str() {
            let params = read(&self.request.params);
            self.response = Some(params.map(|params| json!(handler(self.context, params))));
        }
        self
    }

    /// Like [`Self::on`], for any method. It is not generic, so it is compiled once. A file that is not open gets
    /// `null`.
    pub(super) fn on_method(
        mut self,
        method: &str,
        handler: &mut dyn FnMut(&Target, &Value) -> Result<Value, Refusal>,
    ) -> Self {
        let (request, context) = (self.request, self.context);
        if request.method == method {
            self.response = Some(read(&request.params).and_then(|InFile { text_document }| {
                let target = context.target(&text_document.uri);
                target.map_or(Ok(Value::Null), |target| handler(&target, &request.params))
            }));
        }
        self
    }

    pub(super) fn finish(self) -> Result<Value, Refusal> {
        let unknown = || (ErrorCode::MethodNotFound, format!("puz does not know `{}`", self.request.method));
        self.response.unwrap_or_else(|| Err(unknown()))
    }
}

pub(super) fn read<Params: DeserializeOwned>(params: &Value) -> Result<Params, Refusal> {
    Params::deserialize(params).map_err(|error| (ErrorCode::InvalidParams, error.to_string()))
}
