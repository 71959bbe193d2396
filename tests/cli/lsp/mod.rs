//! `puz lsp`, over standard input and output.

mod editor;
mod features;
mod picture;
mod protocol;
mod studies;
mod sync;
mod workspace;

use editor::Editor;
use serde_json::{Value, json};

use crate::sandbox::Sandbox;

const URI: &str = "untitled:Untitled-1";
const RING: &str =
    "layout ring {\n    cells { a b c }\n    move R/L (a b c)\n    move S (a b)\n    goal { x y z }\n}\n";

fn uri(sandbox: &Sandbox, name: &str) -> String {
    url::Url::from_file_path(sandbox.path("").canonicalize().unwrap().join(name)).unwrap().into()
}

/// The parameters of `initialize` for a client that has most capabilities.
fn capable() -> Value {
    json!({"capabilities": {
        "workspace": {"inlayHint": {"refreshSupport": true}},
        "textDocument": {
            "hover": {"contentFormat": ["markdown"]},
            "completion": {"completionItem": {"snippetSupport": true}},
            "codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix", "refactor"]}}},
            "documentSymbol": {"hierarchicalDocumentSymbolSupport": true},
        },
    }})
}

/// The position of a byte offset, with its column in UTF-16 code units.
fn position(text: &str, offset: usize) -> Value {
    let line = text[..offset].rsplit('\n').next().unwrap();
    json!({"line": text[..offset].matches('\n').count(), "character": line.encode_utf16().count()})
}

fn offset(text: &str, position: &Value) -> usize {
    (0..=text.len())
        .find(|&offset| text.is_char_boundary(offset) && self::position(text, offset) == *position)
        .unwrap()
}

fn apply(text: &str, edits: &Value) -> String {
    let place = |edit: &Value| (offset(text, &edit["range"]["start"]), offset(text, &edit["range"]["end"]));
    let mut edits: Vec<&Value> = edits.as_array().unwrap().iter().collect();
    edits.sort_by_key(|edit| place(edit));
    edits.iter().rev().fold(text.into(), |mut edited: String, edit| {
        edited.replace_range(place(edit).0..place(edit).1, edit["newText"].as_str().unwrap());
        edited
    })
}

/// The string at a JSON pointer within each item of a list.
fn strings(list: &Value, pointer: &str) -> Vec<String> {
    list.as_array()
        .unwrap()
        .iter()
        .map(|item| item.pointer(pointer).unwrap().as_str().unwrap().into())
        .collect()
}

/// Parameters that suit every request about a place in a file.
fn about(uri: &str, at: Value) -> Value {
    json!({
        "textDocument": {"uri": uri}, "position": at, "range": {"start": at, "end": at}, "newName": "new name",
        "context": {"includeDeclaration": true, "diagnostics": []}, "options": {"tabSize": 4, "insertSpaces": true},
    })
}

impl Editor {
    /// Opens a text without its `|`, and returns that text and the parameters for a request at the `|`.
    fn open_marked(&mut self, uri: &str, marked: &str) -> (String, Value) {
        let text = marked.replace('|', "");
        self.open(uri, &text);
        (text.clone(), about(uri, position(&text, marked.find('|').unwrap_or(0))))
    }

    fn ask(&mut self, method: &str, params: &Value) -> Value {
        let mut response = self.request(&format!("textDocument/{method}"), params.clone());
        assert!(response.get("error").is_none(), "{response}");
        response["result"].take()
    }

    fn hints(&mut self, uri: &str) -> Vec<String> {
        let range = json!({"start": {"line": 0, "character": 0}, "end": {"line": 9999, "character": 0}});
        strings(&self.ask("inlayHint", &json!({"textDocument": {"uri": uri}, "range": range})), "/label")
    }

    /// Waits until no more than `slow` searches are left, and returns the hints.
    fn settled_hints(&mut self, uri: &str, slow: usize) -> Vec<String> {
        loop {
            let hints = self.hints(uri);
            if hints.iter().filter(|hint| hint.contains("solving")).count() <= slow {
                return hints;
            }
            self.wait_for(|message| message["method"] == "workspace/inlayHint/refresh");
        }
    }

    /// Waits until a file's diagnostics have exactly these codes.
    fn until_codes(&mut self, uri: &str, codes: &[&str]) -> Value {
        std::iter::repeat_with(|| self.published(uri))
            .find(|published| strings(&published["diagnostics"], "/code") == codes)
            .unwrap()
    }
}
