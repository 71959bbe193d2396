//! Keeping a buffer the same as the client's, and offering no edit when it may not be.

use serde_json::{Value, json};

use super::{Editor, RING, URI, about, capable, position, strings, uri};
use crate::sandbox::Sandbox;

/// Strings that are not Unicode, as editors write them in JSON: bytes that are not UTF-8, and lone surrogates.
const INVALID: [&[u8]; 7] = [
    b"\xE9",
    b"\xF0\x9F\x98",
    b"\xC0\x80",
    b"\xED\xA0\xBD",
    br"\ud83d",
    br"\ude00\ud83d\ud83d",
    b"\\ud83d\xE9",
];

/// A text in which each of the four requests of [`Editor::offers`] has an edit to offer at the `|`.
const EDITABLE: &str = "graph g { edges { a -> b }; from |a; to b }\n";

fn range(line: usize, start: usize, end: usize) -> Value {
    json!({"start": {"line": line, "character": start}, "end": {"line": line, "character": end}})
}

fn change(uri: &str, changes: Value) -> Value {
    let params = json!({"textDocument": {"uri": uri, "version": 2}, "contentChanges": changes});
    json!({"method": "textDocument/didChange", "params": params})
}

impl Editor {
    /// Sends a message with `invalid` in place of each `¤`.
    fn send_invalid(&mut self, message: Value, invalid: &[u8]) {
        let body = message.to_string().split('¤').map(str::as_bytes).collect::<Vec<_>>().join(invalid);
        self.write([format!("Content-Length: {}\r\n\r\n", body.len()).as_bytes(), &body].concat());
    }

    /// Those of formatting, renaming, code actions and completion that offer an edit.
    fn offers(&mut self, params: &Value) -> Vec<&'static str> {
        self.settled_hints(params["textDocument"]["uri"].as_str().unwrap(), 0);
        let offers = |method: &&str| {
            let response = self.request(&format!("textDocument/{method}"), params.clone());
            response["result"].to_string().contains("newText")
        };
        ["formatting", "rename", "codeAction", "completion"].into_iter().filter(offers).collect()
    }

    fn warning(&mut self) -> String {
        let warning = self.wait_for(|message| message["method"] == "window/showMessage");
        warning["params"]["message"].as_str().unwrap().into()
    }
}

#[test]
fn invalid_unicode_is_reported_and_stops_all_edits_until_it_is_gone() {
    let mut editor = Editor::start(capable());
    let (text, params) = editor.open_marked(URI, EDITABLE);
    for invalid in INVALID {
        editor.send_invalid(change(URI, json!([{"text": format!("{text}# é¤\nsequnce s {{ }}")}])), invalid);
        let found = editor.until_codes(URI, &["bad-encoding", "unknown-kind"])["diagnostics"].take();
        assert_eq!(found[0]["range"]["start"], json!({"line": 1, "character": 3}));
        assert_eq!(found[1]["range"], range(2, 0, 7));

        editor.send_invalid(change(URI, json!([{"text": format!("{text}# ¤")}])), invalid);
        assert_eq!(editor.offers(&params), [""; 0]);
        assert_eq!(editor.hints(URI), ["cost 1: a b, unique"]);

        // A U+FFFD that the author has typed is a character like any other.
        editor.change(URI, 3, &format!("{text}# \u{FFFD}"));
        assert_eq!(editor.offers(&params).len(), 4);
    }
}

#[test]
fn invalid_unicode_is_never_written_into_another_file() {
    let (sandbox, mut editor) = (Sandbox::new(), Editor::start(capable()));
    let [ring, user] = ["ring.puz", "a.puz"].map(|name| uri(&sandbox, name));
    editor.open(&ring, "");
    editor.send_invalid(change(&ring, json!([{"text": RING.replace("move S", "move \"S¤\"")}])), b"\xE9");
    let (_, params) = editor.open_marked(&user, "use \"ring.puz\"\nrotation p { layout ring; scramble |R }");
    assert_eq!(strings(&editor.ask("completion", &params), "/label"), ["L", "R"]);
    let refusal = editor.request("textDocument/rename", params)["error"]["message"].take();
    assert!(refusal.as_str().unwrap().ends_with("ring.puz: it is not valid Unicode"), "{refusal}");

    let (_, mut params) = editor.open_marked(URI, EDITABLE);
    params["newName"] = "¤".into();
    for invalid in INVALID {
        editor.send_invalid(json!({"id": "bad", "method": "textDocument/rename", "params": params}), invalid);
        let refusal = editor.wait_for(|message| message["id"] == "bad");
        assert_eq!(refusal["error"]["message"], "the new name is badly encoded");
    }
}

#[test]
fn after_a_change_that_is_missed_no_edit_is_offered_until_a_whole_text_arrives() {
    let framed = |changes| Editor::frame(change(URI, changes));
    let whole = change(URI, json!([{"text": "#"}])).to_string();
    let mut editor = Editor::start(capable());
    for (missed, spares_others) in [
        (framed(json!([{"text": 1}])), true),
        (framed(json!(null)), true),
        // The server has asked for whole texts, so it does not apply a range.
        (framed(json!([{"range": range(0, 0, 0), "text": "\n"}])), true),
        (framed(json!([{"text": "#"}, {"range": range(0, 1, 1), "text": "#"}])), true),
        (Editor::frame(whole.replace("uri", "url")), false),
        (Editor::frame(&whole[..whole.len() - 1]), false),
        (format!("Content-Length: many\r\n\r\n{whole}\r\n"), false),
    ] {
        let (_, other) = editor.open_marked("untitled:other", EDITABLE);
        let (text, params) = editor.open_marked(URI, EDITABLE);
        editor.write(&missed);
        assert!(editor.warning().contains("its latest change could not be read"));
        assert_eq!(editor.offers(&params), [""; 0], "{missed}");
        assert_eq!(editor.offers(&other).len(), if spares_others { 4 } else { 0 }, "{missed}");
        editor.write(framed(json!([{"range": range(0, 0, 0), "text": "#"}, {"text": text}])));
        assert_eq!(editor.offers(&params).len(), 4, "{missed}");
    }
}

#[test]
fn a_command_is_refused_after_a_change_that_is_missed() {
    let mut editor = Editor::start(json!({"capabilities": {"workspace": {"applyEdit": true}}}));
    editor.open(URI, "sequence s { strnds { A } }");
    let command = editor.ask("codeAction", &about(URI, position("", 0)))[0].take();
    editor.write(Editor::frame(change(URI, json!([{"range": range(0, 0, 0), "text": "\n"}]))));
    assert_eq!(editor.request("workspace/executeCommand", command)["error"]["code"], -32801);
}

#[test]
fn no_edit_is_offered_where_editors_count_lines_differently() {
    let mut editor = Editor::start(capable());
    for (ending, offers) in [("\r\n#\n", 4), ("\r#\r", 4), ("\r#\n", 0)] {
        let (_, params) = editor.open_marked(URI, &EDITABLE.replace('\n', ending));
        assert_eq!(editor.offers(&params).len(), offers, "{ending:?}");
    }
    assert!(editor.warning().contains("stray ^M"));
}
