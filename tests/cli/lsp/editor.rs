//! A minimal client of `puz lsp`.

use std::collections::VecDeque;
use std::io::{BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use serde_json::{Value, json};

pub struct Editor {
    pub child: Child,
    messages: Receiver<Value>,
    /// The messages that were read while waiting for another one.
    pub passed_over: VecDeque<Value>,
    next_id: u64,
    pub cache: tempfile::TempDir,
}

impl Editor {
    pub fn spawn() -> Self {
        Self::spawn_with(|command| command)
    }

    pub fn spawn_with(adjust: impl FnOnce(&mut Command) -> &mut Command) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_puz"));
        let cache = tempfile::tempdir().unwrap();
        command.env("PUZ_CACHE", cache.path());
        let mut child =
            adjust(command.arg("lsp")).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (mut output, (sender, messages)) =
            (BufReader::new(child.stdout.take().unwrap()), mpsc::channel());
        std::thread::spawn(move || {
            loop {
                let message = match lsp_server::Message::read(&mut output) {
                    Ok(Some(message)) => json!(message),
                    Ok(None) => return,
                    // The library cannot read a response whose `id` is null.
                    Err(error) => json!({"unreadable": error.to_string()}),
                };
                let _ = sender.send(message);
            }
        });
        Self { child, messages, passed_over: VecDeque::new(), next_id: 0, cache }
    }

    pub fn start(initialize: Value) -> Self {
        Self::spawn().initialized(initialize)
    }

    /// Starts a server whose timeouts count work instead of time, and so do not depend on the machine's load.
    pub fn start_with_simulated_clock(initialize: Value) -> Self {
        Self::spawn_with(|command| command.env("PUZ_SIMULATED_CLOCK", "1")).initialized(initialize)
    }

    fn initialized(mut self, initialize: Value) -> Self {
        assert!(self.request("initialize", initialize)["result"]["capabilities"].is_object());
        self.notify("initialized", json!({}));
        self
    }

    pub fn configure(&mut self, settings: Value) {
        self.notify("workspace/didChangeConfiguration", json!({"settings": {"puz": settings}}));
    }

    pub fn write(&mut self, bytes: impl AsRef<[u8]>) {
        self.child.stdin.as_mut().unwrap().write_all(bytes.as_ref()).unwrap();
    }

    pub fn frame(body: impl ToString) -> String {
        format!("Content-Length: {}\r\n\r\n{}", body.to_string().len(), body.to_string())
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.write(Self::frame(json!({"jsonrpc": "2.0", "method": method, "params": params})));
    }

    /// Sends a request, and returns the whole response.
    pub fn request(&mut self, method: &str, params: Value) -> Value {
        self.next_id += 1;
        let id = self.next_id;
        self.write(Self::frame(json!({"jsonrpc": "2.0", "id": id, "method": method, "params": params})));
        self.wait_for(|message| message["id"] == id && message.get("method").is_none())
    }

    pub fn wait_for(&mut self, wanted: impl Fn(&Value) -> bool) -> Value {
        if let Some(place) = self.passed_over.iter().position(&wanted) {
            return self.passed_over.remove(place).unwrap();
        }
        loop {
            match self.messages.recv_timeout(Duration::from_secs(60)).expect("the server has fallen silent") {
                message if wanted(&message) => return message,
                message => self.passed_over.push_back(message),
            }
        }
    }

    /// Waits for the server to end by itself. `Child::wait` would close its input.
    pub fn exit_status(&mut self) -> Option<i32> {
        let mut messages = std::iter::repeat_with(|| self.messages.recv_timeout(Duration::from_secs(60)));
        assert_eq!(messages.find_map(Result::err), Some(mpsc::RecvTimeoutError::Disconnected));
        self.child.wait().unwrap().code()
    }

    pub fn open(&mut self, uri: &str, text: &str) {
        self.notify(
            "textDocument/didOpen",
            json!({"textDocument": {"uri": uri, "languageId": "puz", "version": 1, "text": text}}),
        );
    }

    pub fn change(&mut self, uri: &str, version: u64, text: &str) {
        self.notify(
            "textDocument/didChange",
            json!({"textDocument": {"uri": uri, "version": version}, "contentChanges": [{"text": text}]}),
        );
    }

    /// Waits for a file's next diagnostics, and returns the notification's parameters.
    pub fn published(&mut self, uri: &str) -> Value {
        self.wait_for(|message| {
            message["method"] == "textDocument/publishDiagnostics" && message["params"]["uri"] == uri
        })["params"]
            .take()
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
