//! Files other than the one being edited: watching them, naming them and renaming them.

use std::fs;

use serde_json::{Value, json};

use super::{Editor, RING, apply, capable, strings, uri};
use crate::sandbox::Sandbox;

fn user(path: &str) -> String {
    format!("use \"{path}\" # shared\nrotation p {{ layout ring; board {{ y x z }} }}\n")
}

fn start_in(sandbox: &Sandbox, root: &str, workspace: Value) -> Editor {
    let mut initialize = capable();
    initialize["rootUri"] = uri(sandbox, root).into();
    initialize["capabilities"]["workspace"] = workspace;
    Editor::start(initialize)
}

impl Editor {
    fn asked(&mut self, method: &str) -> Value {
        self.wait_for(|message| message["method"] == method)["params"].take()
    }

    fn will_rename(&mut self, sandbox: &Sandbox, renames: &[(&str, &str)]) -> Value {
        let file =
            |&(old, new): &(&str, &str)| json!({"oldUri": uri(sandbox, old), "newUri": uri(sandbox, new)});
        let files: Vec<Value> = renames.iter().map(file).collect();
        let mut response = self.request("workspace/willRenameFiles", json!({"files": files}));
        assert!(response.get("error").is_none(), "{response}");
        response["result"].take()
    }
}

#[test]
fn a_change_to_a_used_file_is_seen_unreported_and_refreshes_the_colours() {
    let sandbox = Sandbox::new().with("lib/ring.puz", RING);
    let mut editor = start_in(&sandbox, "", json!({"semanticTokens": {"refreshSupport": true}}));
    let open = uri(&sandbox, "a.puz");
    editor.open(&open, &user("lib/ring.puz"));
    editor.until_codes(&open, &[]);
    editor.hints(&open);
    assert!(editor.passed_over.is_empty());
    fs::rename(sandbox.path("lib"), sandbox.path("old")).unwrap();
    editor.until_codes(&open, &["bad-use"]);
    editor.asked("workspace/semanticTokens/refresh");
    editor.open(&uri(&sandbox, "lib/ring.puz"), RING);
    editor.until_codes(&open, &[]);
    editor.asked("workspace/semanticTokens/refresh");
}

#[test]
fn the_client_watches_folders_and_used_files_outside_the_workspace() {
    for relative in [true, false] {
        let sandbox = Sandbox::new().with("lib/ring.puz", RING).with("set/l.puz", "layout");
        let watching = json!({"dynamicRegistration": true, "relativePatternSupport": relative});
        let mut editor = start_in(&sandbox, "set", json!({"didChangeWatchedFiles": watching}));
        let inside = editor.asked("client/registerCapability");
        let watchers = &inside["registrations"][0]["registerOptions"]["watchers"];
        assert_eq!(strings(watchers, "/globPattern"), ["**/*.puz", "**/*"]);

        let open = uri(&sandbox, "set/a.puz");
        editor.open(&open, &format!("use \"l.puz\"\n{}", user("../lib/ring.puz")));
        let outside = editor.asked("client/registerCapability")["registrations"].take();
        let pattern = &outside[0]["registerOptions"]["watchers"][0]["globPattern"];
        match relative {
            true => assert_eq!(*pattern, json!({"baseUri": uri(&sandbox, "lib"), "pattern": "*.puz"})),
            false => assert!(pattern.as_str().unwrap().ends_with("/lib/*.puz")),
        }
        editor.change(&open, 2, "");
        let dropped = editor.asked("client/unregisterCapability");
        assert_eq!(strings(&dropped["unregisterations"], "/id"), [outside[0]["id"].as_str().unwrap()]);
    }
}

#[cfg(unix)]
#[test]
fn files_that_are_not_open_are_named_within_a_workspace_reached_by_a_link() {
    let sandbox = Sandbox::new().with("real/lib/ring.puz", RING).with("real/b.puz", user("lib/ring.puz"));
    std::os::unix::fs::symlink("real", sandbox.path("link")).unwrap();
    let mut editor = start_in(&sandbox, "link", json!({}));
    let [open, closed, ring] =
        ["link/set/a.puz", "link/b.puz", "link/lib/ring.puz"].map(|name| uri(&sandbox, name));
    fs::create_dir(sandbox.path("real/set")).unwrap();
    for path in ["../lib/ring.puz", "../../real/lib/ring.puz"] {
        let (_, params) = editor.open_marked(&open, &user(path).replace("layout ", "layout |"));
        assert_eq!(editor.ask("definition", &params)["uri"], ring);
        assert_eq!(strings(&editor.ask("references", &params), "/uri"), [&*open, &closed, &ring]);
        let changes = editor.ask("rename", &params)["changes"].take();
        assert!([&open, &closed, &ring].iter().all(|uri| changes[uri].is_array()), "{changes}");
    }
    let edit = editor.will_rename(&sandbox, &[("link/lib", "link/set/lib")]);
    assert_eq!(edit["changes"][&closed][0]["newText"], "\"set/lib/ring.puz\"");
    assert_eq!(edit["changes"][&open][0]["newText"], "\"lib/ring.puz\"");
}

#[test]
fn use_lines_follow_renamed_files_and_folders() {
    let users = [("a.puz", "./lib/ring.puz"), ("lib/b.puz", "ring.puz"), ("set/c.puz", "../lib/ring.puz")];
    let cases: [(&[_], _); 8] = [
        (&[("lib/ring.puz", "lib/é.puz")], ["./lib/é.puz", "é.puz", "../lib/é.puz"]),
        (&[("lib/ring.puz", "set/ring.puz")], ["./set/ring.puz", "../set/ring.puz", "ring.puz"]),
        (&[("a.puz", "new/deep/a.puz")], ["../../lib/ring.puz", "", ""]),
        (&[("a.puz", "z.puz")], ["", "", ""]),
        (&[("lib", "common")], ["./common/ring.puz", "", "../common/ring.puz"]),
        (&[("set", "lib/set")], ["", "", "../ring.puz"]),
        (&[("lib", "x/lib"), ("set", "x/set")], ["./x/lib/ring.puz", "", ""]),
        (&[("li", "other")], ["", "", ""]),
    ];
    let sandbox = Sandbox::new().with("lib/ring.puz", RING);
    users.iter().for_each(|(name, path)| sandbox.write(name, user(path)));
    let mut editor = start_in(&sandbox, "", json!({}));
    // In the second round the files are open, and have a first line that is not saved.
    for unsaved in ["", "# 😀\n"] {
        for (name, path) in users.iter().filter(|_| !unsaved.is_empty()) {
            editor.open(&uri(&sandbox, name), &format!("{unsaved}{}", user(path)));
        }
        for (renames, new_paths) in cases {
            let edit = editor.will_rename(&sandbox, renames);
            for ((name, path), new_path) in users.into_iter().zip(new_paths) {
                let edits = edit["changes"].get(uri(&sandbox, name));
                let text = |path| format!("{unsaved}{}", user(path));
                let wanted = (!new_path.is_empty()).then(|| text(new_path));
                assert_eq!(edits.map(|edits| apply(&text(path), edits)), wanted, "{name} in {renames:?}");
            }
        }
    }
}

#[test]
fn a_file_whose_change_was_missed_is_not_edited_from_another() {
    let sandbox = Sandbox::of(user("ring.puz")).with("ring.puz", RING);
    for is_open in [true, false] {
        let (mut editor, lost) = (start_in(&sandbox, "", json!({})), uri(&sandbox, "a.puz"));
        let (_, params) = editor.open_marked(&uri(&sandbox, "ring.puz"), &RING.replace("ring", "|ring"));
        if is_open {
            editor.open(&lost, &user("ring.puz"));
        }
        editor.notify("textDocument/didOpen", json!({"textDocument": {"uri": lost, "text": null}}));
        let refusal = editor.request("textDocument/rename", params);
        assert!(refusal["error"]["message"].as_str().unwrap().contains("could not be read"));
        assert_eq!(editor.will_rename(&sandbox, &[("ring.puz", "hoop.puz")]), json!(null));
    }
}
