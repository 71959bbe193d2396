//! Positions, versions, malformed messages and the life cycle.

use serde_json::json;

use super::{Editor, URI, about, capable, position};
use crate::sandbox::endless;

#[test]
fn positions_are_right_after_wide_characters_in_every_encoding() {
    for (encodings, column) in
        [(json!(["utf-32", "utf-16"]), 17), (json!(["utf-16", "utf-8"]), 21), (json!(["utf-32"]), 16)]
    {
        let mut editor =
            Editor::start(json!({"capabilities": {"general": {"positionEncodings": encodings}}}));
        let uri = "file:///no%20such/caf%c3%a9.puz";
        editor.open(uri, "# 😀\r\nsequence \"😀旋\" { strnds { A }");
        let range = |line, start, end| json!({"start": {"line": line, "character": start}, "end": {"line": line, "character": end}});
        assert_eq!(
            editor.until_codes(uri, &["unclosed-brace", "unknown-statement"])["diagnostics"][1]["range"],
            range(1, column, column + 6)
        );
        editor.change(uri, 2, "# 😀\r\nsequence \"😀旋\" { strands { A }\r\n}");
        assert_eq!(editor.until_codes(uri, &[])["version"], 2);
        let hover = editor.ask("hover", &about(uri, json!({"line": 1, "character": column})));
        assert_eq!(hover["range"], range(1, column, column + 7));
    }
}

#[test]
fn a_slow_search_delays_nothing_and_an_old_answer_is_never_published() {
    let mut editor = Editor::start(capable());
    let text = |cost: u64| {
        format!("{}graph g {{ edges {{ a -> b: {cost} }}; from a; to b; expect cost 0 }}", endless())
    };
    editor.open(URI, &text(1));
    (2..=30).for_each(|version| editor.change(URI, version, &text(version)));
    loop {
        let published = editor.until_codes(URI, &["wrong-cost"]);
        assert!(
            published["diagnostics"][0]["message"]
                .as_str()
                .unwrap()
                .contains(&format!("costs {},", published["version"]))
        );
        if published["version"] == 30 {
            break;
        }
    }
    editor.notify("textDocument/didClose", json!({"textDocument": {"uri": URI}}));
    assert_eq!(editor.published(URI)["diagnostics"], json!([]));
}

/// The editor layer's own tests try every feature at many more positions, and in every prefix of such a file.
#[test]
fn every_request_is_answered_in_a_half_typed_file() {
    let text = "use \"l.puz\"\nlayout l { cells { a é }; move S/T (a é); goal { ? x } } # 😀\r\n\
        rotation r { layout l; board { xy }; expect solution {\nS } }\ncheckers c { board { .b; w. }; piece a1 }\n\
        graph g { edges { a->\"b\":1 }; from a; to b; expect solution a \"";
    let mut editor = Editor::start(capable());
    editor.open(URI, text);
    let local = [
        "hover",
        "completion",
        "definition",
        "references",
        "prepareRename",
        "rename",
        "codeAction",
        "inlayHint",
    ];
    let global =
        ["documentSymbol", "foldingRange", "semanticTokens/full", "formatting"].map(|method| (method, 0));
    let offsets = (0..=text.len()).rev().step_by(3).filter(|&at| text.is_char_boundary(at));
    for (method, at) in offsets.flat_map(|at| local.map(|method| (method, at))).chain(global) {
        let response = editor.request(&format!("textDocument/{method}"), about(URI, position(text, at)));
        let is_refused_rename = response["error"]["code"] == -32803;
        assert!(response.get("result").is_some() || is_refused_rename, "{method} at {at}: {response}");
    }
}

#[test]
fn a_client_with_no_capabilities_is_asked_nothing() {
    let mut editor = Editor::start(json!({}));
    let (_, params) = editor.open_marked(URI, "sequence |s { strands { A }; expect cost 2 }");
    editor.until_codes(URI, &["wrong-cost"]);
    assert_eq!(editor.ask("hover", &params)["contents"]["kind"], "plaintext");
    assert_eq!(editor.ask("documentSymbol", &params)[0]["location"]["uri"], URI);
    assert!(editor.passed_over.iter().all(|message| message.get("id").is_none()));
}

#[test]
fn only_a_client_that_prepares_renames_is_offered_that() {
    for (supports, provider) in [(false, json!(true)), (true, json!({"prepareProvider": true}))] {
        let capabilities =
            json!({"capabilities": {"textDocument": {"rename": {"prepareSupport": supports}}}});
        let response = Editor::spawn().request("initialize", capabilities);
        assert_eq!(response["result"]["capabilities"]["renameProvider"], provider);
    }
}

#[test]
fn malformed_messages_do_not_end_the_server() {
    let mut editor = Editor::start(capable());
    editor.write(Editor::frame("{not json"));
    editor.wait_for(|message| message["unreadable"].as_str().is_some_and(|text| text.contains("-32700")));
    editor.write("Content-Length: 99999999999999\r\n\r\nstray text");
    editor.write(Editor::frame(json!({"id": 70})));
    editor.notify("textDocument/didOpen", json!({"textDocument": 1}));
    editor.notify("$/cancelRequest", json!({"id": 999}));
    assert_eq!(editor.request("textDocument/hover", json!([1]))["error"]["code"], -32602);
    assert_eq!(editor.request("puz/nothing", json!({}))["error"]["code"], -32601);
    assert_eq!(editor.ask("hover", &about("file:///never-opened.puz", position("", 0))), json!(null));
}

#[test]
fn a_request_that_is_cancelled_while_it_waits_is_refused() {
    let mut editor = Editor::start(capable());
    editor.open(URI, &"sequence s { strands { A } }\n".repeat(20_000));
    let request = |id| {
        Editor::frame(
            json!({"id": id, "method": "textDocument/semanticTokens/full", "params": {"textDocument": {"uri": URI}}}),
        )
    };
    editor.write(
        request("busy")
            + &request("late")
            + &Editor::frame(json!({"method": "$/cancelRequest", "params": {"id": "late"}})),
    );
    assert_eq!(editor.wait_for(|message| message["id"] == "late")["error"]["code"], -32800);
}

#[test]
fn the_life_cycle_follows_the_specification() {
    for (shuts_down, status) in [(true, 0), (false, 1)] {
        let mut editor = Editor::spawn();
        assert_eq!(editor.request("shutdown", json!(null))["error"]["code"], -32002);
        editor.request("initialize", capable());
        editor.open(URI, &endless());
        if shuts_down {
            assert_eq!(editor.request("shutdown", json!(null)).get("result"), Some(&json!(null)));
            assert_eq!(editor.request("textDocument/hover", json!({}))["error"]["code"], -32600);
        }
        editor.notify("exit", json!(null));
        assert_eq!(editor.exit_status(), Some(status));
    }
}

#[cfg(unix)]
#[test]
fn it_exits_when_the_client_is_gone_unless_that_was_never_seen() {
    let stdin = std::process::Stdio::piped();
    let mut client = std::process::Command::new("cat").stdin(stdin).spawn().unwrap();
    let start = |arguments: &[&str], id: Option<u32>| {
        let mut editor = Editor::spawn_with(|command| command.args(arguments));
        assert!(editor.request("initialize", json!({"processId": id}))["result"].is_object());
        editor
    };
    let (id, unseen) = (client.id().to_string(), i32::MAX as u32);
    let mut survivors = [
        start(&[], Some(unseen)),
        start(&[], Some(0)),
        start(&["--clientProcessId", &unseen.to_string()], None),
    ];
    let followers = [
        start(&[&format!("--clientProcessId={id}")], None),
        start(&["--stdio", "--clientProcessId", &id], None),
        start(&[], Some(client.id())),
    ];
    client.kill().and_then(|()| client.wait()).unwrap();
    for mut editor in followers {
        assert_eq!(editor.exit_status(), Some(1));
    }
    for editor in &mut survivors {
        assert_eq!(editor.request("shutdown", json!(null)).get("result"), Some(&json!(null)));
    }
}
