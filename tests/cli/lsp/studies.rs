//! Draughts studies in the editor.

use super::{Editor, URI, apply, capable};
use crate::sandbox::Sandbox;
use crate::studies::{BREECHES, CORNERED, THE_MOVE, study};

#[test]
fn a_hint_gives_the_outcome() {
    let mut editor = Editor::start(capable());
    for (fen, goal, start, end) in [
        (THE_MOVE, "white wins", "White wins: 16-19", ", unique"),
        (BREECHES, "draw", "a draw: 14-18", ", unique"),
        (CORNERED, "white wins", "White wins: 32-2", ", 2 solutions"),
        (CORNERED, "draw", "unsolvable: White wins", ""),
    ] {
        editor.open(URI, &study(fen, goal));
        let hint = editor.settled_hints(URI, 0).remove(0);
        assert!(hint.starts_with(start) && hint.ends_with(end), "{hint}");
    }
}

#[test]
fn a_hover_judges_each_legal_move() {
    let mut editor = Editor::start(capable());
    let mut build = Sandbox::new().command("tables build english --pieces 4");
    assert!(
        build
            .current_dir(editor.cache.path())
            .env("PUZ_CACHE", editor.cache.path())
            .output()
            .unwrap()
            .status
            .success()
    );
    let (_, params) =
        editor.open_marked(URI, &study("W:WK19,K23:B12,K28", "white wins").replace(" p ", " |p "));
    editor.settled_hints(URI, 0);
    let hover = editor.ask("hover", &params)["contents"]["value"].take();
    insta::assert_snapshot!(hover.as_str().unwrap().split("\n\n").nth(1).unwrap());
}

#[test]
fn a_capture_is_completed_across_its_colon() {
    let mut editor = Editor::start(capable());
    let marked = "checkers p { rules russian; fen \"W:Wc3:Bd4\"; goal win; expect solution 1. c3:e| }";
    let (text, params) = editor.open_marked(URI, marked);
    let edit = editor.ask("completion", &params)[0]["textEdit"].take();
    assert_eq!(apply(&text, &serde_json::json!([edit])), marked.replace('|', "5"));
}

#[test]
fn a_recorded_or_updated_answer_holds() {
    let mut editor = Editor::start(capable());
    for (fen, rest, title, written) in [
        (THE_MOVE, "|white wins", "Record the answer", "wins; expect solution 16-19"),
        (BREECHES, "|draw", "Record the answer", "; expect unique }"),
        (CORNERED, "|white wins", "Record the answer", "; expect count 2 }"),
        (CORNERED, "|draw", "Record the answer", "draw; expect unsolvable }"),
        (BREECHES, "draw; expect count |3", "Update this expectation", "draw; expect unique"),
        (BREECHES, "draw; expect no-cook |in 3", "Remove the limit", "draw; expect no-cook }"),
    ] {
        let (text, params) = editor.open_marked(URI, &study(fen, rest));
        editor.settled_hints(URI, 0);
        let actions = editor.ask("codeAction", &params);
        let action = actions.as_array().unwrap().iter().find(|action| action["title"] == title).expect(rest);
        let edited = apply(&text, &action["edit"]["changes"][URI]);
        assert!(edited.contains(written), "{edited}");
        Sandbox::of(edited).run("solve --deny-warnings").exits(0);
    }
}

#[test]
fn no_action_replaces_a_composers_line() {
    let mut editor = Editor::start(capable());
    for rest in
        ["draw; expect solution |14-17", "draw; expect solution |14-13", "white wins; expect solution |14-18"]
    {
        let (_, params) = editor.open_marked(URI, &study(BREECHES, rest));
        editor.settled_hints(URI, 0);
        let actions = editor.ask("codeAction", &params);
        assert!(
            actions.as_array().unwrap().iter().all(|action| action["title"] != "Update this expectation"),
            "{actions}"
        );
    }
}
