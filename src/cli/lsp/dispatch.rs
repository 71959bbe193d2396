//! Hands a request to the handler of its type.

use gen_lsp_types::Request;
use lsp_server::ErrorCode;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::buffers::Buffers;
use super::client::Client;
use super::open_file::OpenFile;
use super::params::InFile;
use super::transport::Refusal;

pub struct Dispatcher<'a> {
    request: &'a lsp_server::Request,
    buffers: &'a Buffers,
    client: &'a Client,
    response: Option<Result<Value, Refusal>>,
}

impl<'a> Dispatcher<'a> {
    pub fn new(request: &'a lsp_server::Request, buffers: &'a Buffers, client: &'a Client) -> Self {
        Self { request, buffers, client, response: None }
    }

    /// `Params` is the part of the request's parameters that the handler reads. The rest may be missing or odd,
    /// which the protocol's own types would refuse.
    pub fn on<R: Request, Params: DeserializeOwned>(
        self,
        handler: fn(&OpenFile, Params) -> Result<R::Result, Refusal>,
    ) -> Self {
        self.on_method(R::METHOD.as_str(), &|file, params| Ok(json!(handler(file, read(params)?)?)))
    }

    /// For a request that is about no one file.
    pub fn on_workspace<R: Request, Params: DeserializeOwned>(
        mut self,
        handler: fn(&Buffers, &Client, Params) -> R::Result,
    ) -> Self {
        if self.request.method == R::METHOD.as_str() {
            let params = read(&self.request.params);
            self.response = Some(params.map(|params| json!(handler(self.buffers, self.client, params))));
        }
        self
    }

    /// Not generic, so that it is compiled once. The answer about a file that is not open is `null`.
    fn on_method(
        mut self,
        method: &str,
        handler: &dyn Fn(&OpenFile, &Value) -> Result<Value, Refusal>,
    ) -> Self {
        let (request, buffers, client) = (self.request, self.buffers, self.client);
        if request.method == method {
            self.response = Some(read(&request.params).and_then(|InFile { text_document }| {
                let open =
                    buffers.get(&text_document.uri).and_then(|buffer| Some((buffer, buffer.analysis()?)));
                open.map_or(Ok(Value::Null), |(buffer, analysis)| {
                    handler(
                        &OpenFile { client, buffers, buffer, analysis, source: &buffer.source },
                        &request.params,
                    )
                })
            }));
        }
        self
    }

    pub fn finish(self) -> Result<Value, Refusal> {
        let unknown = || (ErrorCode::MethodNotFound, format!("puz does not know `{}`", self.request.method));
        self.response.unwrap_or_else(|| Err(unknown()))
    }
}

pub fn read<Params: DeserializeOwned>(params: &Value) -> Result<Params, Refusal> {
    Params::deserialize(params).map_err(|error| (ErrorCode::InvalidParams, error.to_string()))
}
