//! Keeping a buffer in step with the client's, whatever it holds.

use serde_json::{Value, json};

use super::{Editor, URI, about, apply, capable, position, strings};

/// Each kind of odd character as JSON has it, with its width in UTF-8, UTF-16 and UTF-32.
const ODD: [(&[u8], [usize; 3]); 5] = [
    (b"\xE9", [1, 1, 1]),
    (b"\xF0\x9F\x98", [3, 3, 3]),
    (b"\xED\xA0\xBD", [3, 1, 1]),
    (br"\ud83d", [3, 1, 1]),
    (br"\ude00\ud83d\ud83d\ude00", [10, 4, 3]),
];

fn range(line: usize, start: usize, end: usize) -> Value {
    json!({"start": {"line": line, "character": start}, "end": {"line": line, "character": end}})
}

impl Editor {
    /// Sends `odd` in place of each `¤`.
    fn notify_odd(&mut self, method: &str, params: Value, odd: &[u8]) {
        let body = json!({"method": format!("textDocument/{method}"), "params": params}).to_string();
        let body = body.split('¤').map(str::as_bytes).collect::<Vec<_>>().join(odd);
        self.write([format!("Content-Length: {}\r\n\r\n", body.len()).as_bytes(), &body].concat());
    }

    /// In UTF-16 an odd byte is as wide as the `¤` that marks it.
    fn open_odd(&mut self, marked: &str) -> (String, Value) {
        let text = marked.replace('|', "");
        self.notify_odd(
            "didOpen",
            json!({"textDocument": {"uri": URI, "version": 1, "text": text}}),
            b"\xE9",
        );
        (text.clone(), about(URI, position(&text, marked.find('|').unwrap_or(0))))
    }

    /// The requests that would change the text.
    fn offers(&mut self, params: &Value) -> Vec<&'static str> {
        let offers = |method: &&str| {
            let response = self.request(&format!("textDocument/{method}"), params.clone());
            response["result"].to_string().contains("newText")
        };
        ["formatting", "rename", "codeAction", "completion"].into_iter().filter(offers).collect()
    }
}

#[test]
fn columns_are_right_after_odd_characters_in_every_encoding() {
    for (index, encoding) in ["utf-8", "utf-16", "utf-32"].into_iter().enumerate() {
        let mut editor = Editor::spawn();
        let started = editor
            .request("initialize", json!({"capabilities": {"general": {"positionEncodings": [encoding]}}}));
        assert_eq!(started["result"]["capabilities"]["positionEncoding"], encoding);
        for (odd, widths) in ODD {
            let width = widths[index];
            let document = json!({"uri": URI, "version": 1, "text": "sequence \"¤\" { strnds { A } }"});
            editor.notify_odd("didOpen", json!({"textDocument": document}), odd);
            let found = editor.published(URI)["diagnostics"].take();
            assert_eq!(strings(&found, "/code")[..2], ["unknown-statement", "bad-encoding"]);
            assert_eq!(found[0]["range"], range(0, 14 + width, 20 + width));

            let changes = json!([{"range": range(0, 10, 10), "text": "¤ "}]);
            let params = json!({"textDocument": {"uri": URI, "version": 2}, "contentChanges": changes});
            editor.notify_odd("didChange", params, odd);
            let start = 15 + 2 * width;
            assert_eq!(editor.published(URI)["diagnostics"][0]["range"], range(0, start, start + 6));

            let mend = json!({"range": range(0, start + 3, start + 3), "text": "a"});
            editor.change(URI, 3, json!([mend, {"range": range(0, 10, 11 + 2 * width), "text": "s"}]));
            assert_eq!(editor.published(URI)["diagnostics"], json!([]));
            let edits = editor.ask("formatting", &about(URI, position("", 0)));
            assert_eq!(edits[0]["newText"], "sequence \"s\" {\n    strands { A }\n}\n");
        }
    }
}

#[test]
fn edits_go_around_odd_characters_and_never_copy_them() {
    let mut editor = Editor::start(capable());
    let (text, params) = editor.open_odd("#¤\nsequence   \"¤¤\" {  # caf¤\nstrands { A } }");
    let formatted = apply(&text, &editor.ask("formatting", &params));
    assert_eq!(formatted, "#¤\nsequence \"¤¤\" {  # caf¤\n    strands { A }\n}\n");

    let graph = "graph g { edges { a -> \"b¤\" }; from a; to \"b¤\" }";
    let (text, params) = editor.open_odd(&graph.replace("from ", "from |"));
    assert_eq!(strings(&editor.ask("completion", &params), "/label"), ["a"]);
    let renamed = apply(&text, &editor.ask("rename", &params)["changes"][URI]);
    assert_eq!(renamed, graph.replace(" a", " \"new name\""));
    editor.settled_hints(URI, 0);
    assert_eq!(editor.ask("codeAction", &params), json!([]));
    let (_, params) = editor.open_odd(&graph.replace("to \"b¤", "to \"b¤|"));
    assert_eq!(editor.offers(&params), ["formatting"]);
}

#[test]
fn after_a_change_that_is_lost_no_edit_is_offered_until_the_file_is_opened_again() {
    let change = |changes: Value| {
        let params = json!({"textDocument": {"uri": URI, "version": 2}, "contentChanges": changes});
        json!({"method": "textDocument/didChange", "params": params}).to_string()
    };
    let sound = change(json!([{"text": "#"}]));
    let mut editor = Editor::start(capable());
    for (lost, spares_others) in [
        (Editor::frame(change(json!([{"text": 1}]))), true),
        (Editor::frame(change(json!([{"range": {"start": 0}, "text": ""}]))), true),
        (Editor::frame(change(json!([{"range": range(0, 1, 0), "text": ""}]))), true),
        (Editor::frame(change(json!([{"range": range(9, 0, 0), "text": " "}]))), true),
        (Editor::frame(sound.replace("uri", "url")), false),
        (Editor::frame(&sound[..sound.len() - 1]), false),
        (format!("Content-Length: many\r\n\r\n{sound}\r\n"), false),
    ] {
        let marked = "graph g { edges { a -> b }; from |a; to b }\n";
        let (_, other) = editor.open_marked("untitled:other", marked);
        let (text, params) = editor.open_marked(URI, marked);
        editor.settled_hints(URI, 0);
        assert_eq!(editor.offers(&params).len(), 4);
        editor.write(&lost);
        editor.wait_for(|message| message["method"] == "window/showMessage");
        editor.change(URI, 3, json!([{"text": text}]));
        assert_eq!(editor.offers(&params), [""; 0], "{lost}");
        assert_eq!(editor.offers(&other).len(), if spares_others { 4 } else { 0 }, "{lost}");
    }
}

#[test]
fn neovim_sends_whole_texts_and_gets_no_edit_where_its_lines_differ() {
    for (name, sync, offers) in [("Neovim", 1, 0), ("another", 2, 3)] {
        let mut editor = Editor::spawn();
        let started = editor.request("initialize", json!({"clientInfo": {"name": name}}));
        assert_eq!(started["result"]["capabilities"]["textDocumentSync"]["change"], sync);
        let (_, params) = editor.open_marked(URI, "graph g { edges { a -> b }; from |a; to b }\r#\n");
        assert_eq!(editor.offers(&params).len(), offers);
    }
}
