//! `puz test`, and the shipped collection's snapshots.

use std::fs;
use std::path::Path;

use crate::sandbox::{PROJECT, Sandbox, endless};

const SNAPSHOT: &str = "snapshots/a.puz.snap";
const TWO: &str = "sequence s { strands { AB BA } }\ngraph g { edges { a -> b: 7 }; from a; to b }\n";

/// A sandbox with `text` as `a.puz`, and an up-to-date snapshot of it.
fn accepted(text: &str) -> Sandbox {
    let sandbox = Sandbox::of(text);
    sandbox.run("test --update").exits(0);
    sandbox
}

/// insta and `puz test` read the same stored files.
#[test]
fn the_shipped_collection_matches_its_snapshots() {
    let (shipped, sandbox) = (Path::new(PROJECT).join("puzzles"), Sandbox::new());
    let names =
        fs::read_dir(&shipped).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let names: Vec<String> = names.filter(|name| name.ends_with(".puz")).collect();
    assert!(names.len() >= 10);
    names.iter().for_each(|name| sandbox.write(name, fs::read(shipped.join(name)).unwrap()));
    sandbox.run("test --update").exits(0);
    for name in names {
        let fresh = sandbox.read(&format!("snapshots/{name}.snap"));
        insta::with_settings!({snapshot_path => shipped.join("snapshots"), prepend_module_to_snapshot => false, omit_expression => true}, {
            insta::assert_snapshot!(name, fresh.split_once("\n---\n").unwrap().1);
        });
    }
    assert!(
        sandbox
            .command("test puzzles --deny-warnings")
            .current_dir(PROJECT)
            .output()
            .unwrap()
            .status
            .success()
    );
}

/// `tests/stored` holds files as each release stored them. They are never edited.
#[test]
fn a_collection_of_version_1_opens_whole() {
    let run = Sandbox::new().run(&format!("test {PROJECT}/tests/stored/v1 --deny-warnings")).exits(0);
    assert!(run.stderr.ends_with("in 11 files: 44 passed, 0 changed, 0 new, 0 failed\n"), "{}", run.stderr);
}

/// Snapshots are a stored format, so every later release must read and write this text.
#[test]
fn the_snapshot_text_is_pinned() {
    let sandbox = Sandbox::of(
        r#"rotation pulls { title "Not stored"; board { 111132323132231222312133 }; expect unique }
           graph "by road" { edges { a -> "b c": 0.50 }; from a; to "b c" }
           graph none { edges { a -> b }; from b; to a; expect unsolvable }
           checkers there { board { w.; .. } }"#,
    );
    let pinned = "---\nsource: puz test\n---\n\
        \"by road\"\n    status: solved\n    cost: 0.5\n    solution: a \"b c\"\n\
        none\n    status: unsolvable\n\
        pulls\n    status: solved\n    cost: 2\n    solution: A C\n    tile: 2\n    count: 1\n\
        there\n    status: solved\n    cost: 0\n    solution:\n";
    sandbox.run("test --update --count").exits(0);
    assert_eq!(sandbox.read(SNAPSHOT), pinned);
    let as_checked_out = pinned.replace("puz test", "tests/x.rs\nexpression: text").replace('\n', "\r\n");
    sandbox.write(SNAPSHOT, &as_checked_out);
    sandbox.run("test").exits(0);
    sandbox.run("test --update").exits(0);
    assert_eq!(sandbox.read(SNAPSHOT), as_checked_out);
}

#[test]
fn differences_are_shown_with_the_way_to_accept_them() {
    let sandbox = accepted(&format!("{TWO}sequence gone {{ strands {{ A }} }}"));
    let before = sandbox.read(SNAPSHOT);
    sandbox.write("a.puz", TWO.replace('7', "5") + "sequence fresh { strands { B } }");
    insta::assert_snapshot!(sandbox.run("test").transcript());
    assert_eq!(sandbox.read(SNAPSHOT), before);
    sandbox.run("test --update").exits(0);
    sandbox.run("test").exits(0);
}

#[test]
fn a_file_that_fails_keeps_its_snapshot() {
    let sandbox = accepted(TWO);
    let (before, changed) = (sandbox.read(SNAPSHOT), TWO.replace('7', "5"));
    for (extra, options, status) in [
        ("sequence bad { }".into(), "", 1),
        ("sequence bad { }".into(), "--only g", 1),
        ("sequence wrong { strands { A }; expect cost 2 }".into(), "", 1),
        (endless(), "--timeout 0.2", 3),
    ] {
        sandbox.write("a.puz", format!("{}{extra}", if status == 1 { &changed } else { TWO }));
        sandbox.run_simulated(&format!("test --update {options}")).exits(status);
        assert_eq!(sandbox.read(SNAPSHOT), before);
    }
}

#[test]
fn only_keeps_the_other_puzzles() {
    let sandbox = accepted(TWO);
    let before = sandbox.read(SNAPSHOT);
    sandbox.write("a.puz", TWO.replace('7', "5").replace("AB BA", "C"));
    sandbox.run("test --update --only g").exits(0);
    assert_eq!(sandbox.read(SNAPSHOT), before.replace("cost: 7", "cost: 5"));
}

#[test]
fn a_damaged_snapshot_is_named() {
    let sandbox = accepted(TWO);
    let whole = sandbox.read(SNAPSHOT);
    for damaged in [
        "",
        &whole[..whole.len() - 22],
        &whole.replace("cost: 7", "cost: x"),
        &format!("{whole}<<<<<<< HEAD\n"),
    ] {
        sandbox.write(SNAPSHOT, damaged);
        assert!(sandbox.run("test").exits(1).stderr.contains("snapshots/a.puz.snap is damaged"), "{damaged}");
        sandbox.run("test --update --only g").exits(1);
        sandbox.run("test --update").exits(0);
        assert_eq!(sandbox.read(SNAPSHOT), whole);
    }
}

#[test]
fn an_orphan_is_a_warning_until_it_is_pruned() {
    let sandbox = accepted(TWO).with("snapshots/gone.puz.snap", "").with("snapshots/other.snap", "");
    assert!(sandbox.run("test --update").exits(0).stderr.contains("orphan-snapshot"));
    sandbox.run("test --prune").exits(2);
    sandbox.run("test --update --prune").exits(0);
    assert_eq!(
        ["gone.puz", "other", "a.puz"].map(|name| sandbox.path(format!("snapshots/{name}.snap")).exists()),
        [false, true, true]
    );
}

#[test]
fn controls_are_stored_escaped_and_still_read_raw() {
    let sandbox = accepted(
        "graph \"g\u{1B}[2J\" { edges { \"\u{202E}a\" -> \"\\\\u{1b}\" }; from \"\u{202E}a\"; to \"\\\\u{1b}\" }",
    );
    let stored = sandbox.read(SNAPSHOT);
    let record =
        "\"g\\u{1b}[2J\"\n    status: solved\n    cost: 1\n    solution: \"\\u{202e}a\" \"\\\\u{1b}\"\n";
    assert_eq!(stored, format!("---\nsource: puz test\n---\n{record}"));
    sandbox.run("test").exits(0);
    sandbox.write(SNAPSHOT, stored.replace("g\\u{1b}", "g\u{1B}").replace("\\u{202e}", "\u{202E}"));
    sandbox.run("test").exits(0);
    sandbox.run("test --update").exits(0);
    assert_eq!(sandbox.read(SNAPSHOT), stored);
}
