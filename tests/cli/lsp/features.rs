//! Each feature, as an author meets it.

use serde_json::{Value, json};

use super::{Editor, RING, URI, apply, capable, offset, strings, uri};
use crate::sandbox::{Sandbox, endless, hard_loopover};

#[test]
fn hints_show_every_kind_of_standing() {
    let mut editor = Editor::start_with_simulated_clock(capable());
    editor.configure(json!({"timeout": 1e9}));
    let text =
        "rotation r { board { 111132323132231222312133 } }\nsequence s { strands { ABCDEFGHIJKLMNOP Z } }
                graph g { edges { a -> b }; from b; to a }\ngraph broken { }\n";
    editor.open(URI, &(endless() + text));
    insta::assert_snapshot!(editor.settled_hints(URI, 1).join("\n"));
    editor.configure(json!({"timeout": 0.3}));
    assert!(editor.settled_hints(URI, 0)[0].starts_with("gave up: no solution costs less than"));
}

#[test]
fn a_setting_asks_for_any_solution_of_a_rotation_that_gives_up() {
    let mut editor = Editor::start_with_simulated_clock(capable());
    editor.configure(json!({"timeout": 4, "any": true}));
    editor.open(URI, &hard_loopover());
    let hint = &editor.settled_hints(URI, 0)[0];
    assert!(hint.starts_with("gave up: the best solution found has") && hint.contains(" …; raise"), "{hint}");
}

#[test]
fn hovers_draw_and_explain() {
    let mut editor = Editor::start(capable());
    let mut hovers = Vec::new();
    for marked in [
        "sequence |\"s ```\" { strands { AB B } }".into(),
        format!("{RING}rotation p {{ layout ring; board {{ z y x }}; expect solution L|S }}"),
        RING.replace("move S", "move |S"),
        "checkers c { board { .|b; W. } }".into(),
        "graph g { expect uni|que }".into(),
        "gra|ph g { }".into(),
    ] {
        let (_, params) = editor.open_marked(URI, &marked);
        editor.settled_hints(URI, 0);
        hovers.push(format!(
            "{marked}\n{}",
            editor.ask("hover", &params)["contents"]["value"].as_str().unwrap()
        ));
    }
    insta::assert_snapshot!(hovers.join("\n=====\n"));
}

#[test]
fn completion_knows_its_context() {
    let mut editor = Editor::start(capable());
    let graph = "graph g {\n edges { a -> b; a -> \"c d\"; b -> a }\n from a\n";
    for (marked, labels) in [
        ("ro|".into(), "rotation, sliding, checkers, graph, sequence, layout, use, title, note"),
        ("# a comment |".into(), ""),
        (
            "layout l {\n cells { a b }\n |\n}".into(),
            "move, goal same, goal, up to, colours, circle, oval, grid, places, tiles, labels",
        ),
        (
            "sequence s { expect cost 1; expect count 1; expect |".into(),
            "solution, tile, no-cook, no-dual, no-idle, last-move, unsolvable",
        ),
        (format!("{RING}rotation p {{\n layout r|\n}}"), "ring, classic"),
        (format!("{RING}rotation p {{ layout ring; goal same a | }}"), "a, b, c"),
        (RING.replace("(a b)", "(a |"), "a, b, c"),
        (RING.replace("goal", "move Z = R |\n goal"), "L, R, S, Z"),
        (format!("{RING}rotation p {{ layout ring; scramble R | }}"), "L, R, S"),
        (format!("{RING}rotation p {{ layout ring; scramble R; without | }}"), "L, R, S"),
        (format!("{RING}rotation p {{ layout ring; scramble R; up to | }}"), "L, R, S"),
        (format!("{RING}rotation p {{ layout ring; scramble R; colours {{ | }} }}"), "x, y, z"),
        (format!("{graph} to |"), "a, b, c d"),
        (format!("{graph} to b\n expect solution |\n}}"), "a"),
        (format!("{graph} to b\n expect solution {{\n a\n \"c|\n }}\n}}"), "b, c d"),
        ("checkers c { board { ...; .b.; w.. }; expect solution | }".into(), "a1xc3"),
        (
            "checkers c { rules english; fen \"W:W22:B18,9\"; goal win; expect solution 1. 22x15 | }".into(),
            "9-13, 9-14",
        ),
        ("checkers c { turn | }".into(), "white, black"),
        ("checkers c { goal | }".into(), "cross, win, gain, white wins, black wins, draw"),
        ("checkers c { goal black w| }".into(), "wins"),
    ] {
        let (_, params) = editor.open_marked(URI, &marked);
        assert_eq!(strings(&editor.ask("completion", &params), "/label").join(", "), labels, "{marked}");
    }
}

#[test]
fn a_completion_that_is_cut_says_so_and_keeps_the_likeliest_names() {
    let edges: String = (1..7000).map(|node| format!("Node{node} -> Node{}\n", node + 1)).collect();
    let mut editor = Editor::start(capable());
    for (typed, wanted) in
        [("", "Node1"), ("Node699", "Node6995"), ("\"node69", "Node6995"), ("n6995", "Node6995")]
    {
        let (_, params) =
            editor.open_marked(URI, &format!("graph g {{ edges {{\n{edges}}}\nfrom {typed}|\n}}"));
        let list = editor.ask("completion", &params);
        let labels = strings(&list["items"], "/label");
        assert_eq!((&list["isIncomplete"], labels.len()), (&json!(true), 5000));
        assert!(labels.contains(&wanted.into()), "{typed}");
    }
}

#[test]
fn every_snippet_is_a_valid_block() {
    let mut editor = Editor::start(json!({"capabilities": {}}));
    let (_, params) = editor.open_marked(URI, "|");
    for snippet in strings(&editor.ask("completion", &params), "/textEdit/newText")
        .iter()
        .filter(|text| text.contains('{'))
    {
        Sandbox::of(snippet).run("solve --deny-warnings").exits(0);
    }
}

#[test]
fn actions_mend_update_and_record() {
    let mut editor = Editor::start(capable());
    for (marked, title, result) in [
        ("sequence s { str|nds { A } }", "Change to `strands`", "sequence s { strands { A } }"),
        (
            "sequence s { strands { A }; expect cost |2 }",
            "Update this expectation",
            "sequence s { strands { A }; expect cost 1 }",
        ),
        (
            "sequence s { strands { A }; expect solution |B }",
            "Update this expectation",
            "sequence s { strands { A }; expect solution A }",
        ),
        (
            "sequence |s { strands { A }; expect cost 1 }",
            "Record the answer",
            "sequence s { strands { A }; expect cost 1; expect solution A; expect unique }",
        ),
        (
            "sequence |s {\r\n\tstrands { A B }\r\n}",
            "Record the answer",
            "sequence s {\r\n\tstrands { A B }\r\n\texpect cost 2\r\n\texpect solution A B\r\n\texpect count 2\r\n}",
        ),
    ] {
        let (text, params) = editor.open_marked(URI, marked);
        editor.settled_hints(URI, 0);
        let actions = editor.ask("codeAction", &params);
        let action =
            actions.as_array().unwrap().iter().find(|action| action["title"] == title).expect(marked);
        assert_eq!(apply(&text, &action["edit"]["changes"][URI]), result);
    }
}

#[test]
fn a_client_that_takes_no_action_literals_gets_commands() {
    let marked = "sequence s { str|nds { A } }";
    let mut editor = Editor::start(json!({"capabilities": {"workspace": {"applyEdit": true}}}));
    let (text, params) = editor.open_marked(URI, marked);
    let command = editor.ask("codeAction", &params)[0].take();
    assert!(command["command"].is_string() && command.get("edit").is_none());
    assert_eq!(editor.request("workspace/executeCommand", command.clone()).get("result"), Some(&json!(null)));
    let asked = editor.wait_for(|message| message["method"] == "workspace/applyEdit");
    assert_eq!(apply(&text, &asked["params"]["edit"]["changes"][URI]), "sequence s { strands { A } }");
    editor.change(URI, 2, "");
    assert_eq!(editor.request("workspace/executeCommand", command)["error"]["code"], -32801);

    let mut editor = Editor::start(json!({}));
    let (_, params) = editor.open_marked(URI, marked);
    assert_eq!(editor.ask("codeAction", &params), json!([]));
}

#[test]
fn an_unsaved_layout_updates_its_users() {
    let (sandbox, mut editor) = (Sandbox::new().with("ring.puz", RING), Editor::start(capable()));
    let (ring, user) = (uri(&sandbox, "ring.puz"), uri(&sandbox, "a.puz"));
    editor.open(&user, "use \"ring.puz\"\nrotation p { layout ring; board { y x z }; expect cost 1 }");
    editor.open(&ring, &RING.replace("x y z", "z x y"));
    editor.until_codes(&user, &["wrong-cost"]);
    editor.change(&ring, 2, &RING.replace("a b c }", "a b; c }"));
    editor.until_codes(&user, &[]);
    editor.change(&ring, 3, &RING.replace("(a b)", "(a q)"));
    assert_eq!(
        editor.until_codes(&user, &["bad-use"])["diagnostics"][0]["relatedInformation"][0]["location"]["uri"],
        ring
    );
    editor.notify("textDocument/didClose", json!({"textDocument": {"uri": ring}}));
    editor.until_codes(&user, &[]);

    std::fs::remove_file(sandbox.path("ring.puz")).unwrap();
    editor.notify("workspace/didChangeWatchedFiles", json!({"changes": [{"uri": ring, "type": 3}]}));
    editor.until_codes(&user, &["bad-use"]);
    editor.notify("workspace/didChangeWatchedFiles", json!({"changes": [{"uri": user, "type": 3}]}));
    editor.until_codes(&user, &[]);
}

#[test]
fn names_are_followed_and_renamed_across_files() {
    let user =
        "use \"ring.puz\"\nrotation p { layout ring; board { z y x }; goal same a; expect solution LSS }\n";
    let (sandbox, mut editor) =
        (Sandbox::new().with("ring.puz", RING).with("closed.puz", user), Editor::start(capable()));
    let [ring, open, closed] = ["ring.puz", "open.puz", "closed.puz"].map(|name| uri(&sandbox, name));
    for (mark, name, references, in_layout, in_users) in [
        ("layout |ring", "hoop", 3, RING.replace("ring", "hoop"), user.replace("layout ring", "layout hoop")),
        (
            "same |a",
            "top left",
            5,
            RING.replace("a b", "\"top left\" b"),
            user.replace("same a", "same \"top left\""),
        ),
        ("|LSS", "K", 3, RING.replace("/L", "/K"), user.replace("LSS", "KSS")),
        ("|LSS", "Left", 3, RING.replace("/L", "/Left"), user.replace("LSS", "Left S S")),
    ] {
        let (_, mut params) = editor.open_marked(&open, &user.replace(&mark.replace('|', ""), mark));
        assert_eq!(editor.ask("definition", &params)["uri"], ring);
        assert_eq!(editor.ask("references", &params).as_array().unwrap().len(), references, "{mark}");
        params["newName"] = name.into();
        let changes = &editor.ask("rename", &params)["changes"];
        assert_eq!(apply(RING, &changes[&ring]), in_layout);
        assert_eq!([apply(user, &changes[&open]), apply(user, &changes[&closed])], [&in_users[..]; 2]);
    }
}

#[test]
fn a_move_is_renamed_with_its_powers_wherever_they_stand() {
    let marked = "layout l { cells { a b c d }; move |U (a b c d) powers; move Z = U2 S; move S (a b); goal { 1 2 3 4 }; up to U2 }
rotation p { layout l; scramble U' Z; without U; expect solution Z U' }";
    let mut editor = Editor::start(capable());
    let (text, mut params) = editor.open_marked(URI, marked);
    params["newName"] = "Top".into();
    assert_eq!(apply(&text, &editor.ask("rename", &params)["changes"][URI]), text.replace('U', "Top"));
}

#[test]
fn a_rename_stays_in_its_graph_and_refuses_a_clash() {
    let mut editor = Editor::start(capable());
    let other = "\ngraph h { edges { a -> b }; from a; to b }";
    let (text, mut params) = editor.open_marked(
        URI,
        &format!("graph g {{ edges {{ a -> b }}; from |a; to b; expect solution a b }}{other}"),
    );
    params["newName"] = "z".into();
    let renamed = apply(&text, &editor.ask("rename", &params)["changes"][URI]);
    assert_eq!(
        renamed,
        format!("graph g {{ edges {{ z -> b }}; from z; to b; expect solution z b }}{other}")
    );
    params["newName"] = "b".into();
    assert_eq!(editor.request("textDocument/rename", params)["error"]["message"], "`b` is already taken");
    let (_, params) =
        editor.open_marked(URI, "rotation r { board { 111132323132231222312133 }; expect solution |A C }");
    assert!(
        editor.request("textDocument/prepareRename", params)["error"]["message"]
            .as_str()
            .unwrap()
            .contains("built-in")
    );
}

#[test]
fn a_file_has_symbols_folds_colours_and_a_format() {
    let mut editor = Editor::spawn();
    let legend = editor.request("initialize", capable())["result"]["capabilities"]["semanticTokensProvider"]
        ["legend"]
        .take();
    let (text, params) = editor.open_marked(
        URI,
        &format!("# one\n# two\n{RING}checkers 😀x {{ board {{ .b; W. }} }}").replace("😀x", "\"😀\""),
    );
    assert_eq!(strings(&editor.ask("documentSymbol", &params), "/name"), ["ring", "\"😀\""]);
    assert_eq!(
        editor.ask("foldingRange", &params),
        json!([{"startLine": 2, "endLine": 6}, {"startLine": 0, "endLine": 1, "kind": "comment"}])
    );
    assert_eq!(apply(&text, &editor.ask("formatting", &params)), Sandbox::new().feed("fmt -", &text).stdout);

    let data: Vec<u64> =
        serde_json::from_value(editor.ask("semanticTokens/full", &params)["data"].take()).unwrap();
    let (mut line, mut column) = (0, 0);
    let token = |token: &[u64]| {
        (line, column) = (line + token[0], token[1] + if token[0] == 0 { column } else { 0 });
        let at = |column: u64| offset(&text, &json!({"line": line, "character": column}));
        let kind: &Value = &legend["tokenTypes"][token[3] as usize];
        format!(
            "{}{}={} ",
            if token[0] > 0 { "\n" } else { "" },
            &text[at(column)..at(column + token[2])],
            kind.as_str().unwrap()
        )
    };
    insta::assert_snapshot!(data.chunks(5).map(token).collect::<String>().replace(" \n", "\n"));
}
