//! Which files and snapshots a folder is found to hold.

use crate::sandbox::Sandbox;

const PUZZLE: &str = "sequence s { strands { A } }";

fn found(sandbox: &Sandbox, paths: &str) -> Vec<String> {
    sandbox.run(&format!("solve --format json {paths}")).exits(0).fields("result", "file")
}

#[test]
fn no_ignore_file_reaches_into_a_repository_from_above() {
    let files =
        ["drafts/a.puz", "repo/drafts/b.puz", "repo/set/out/c.puz", "repo/set/d.puz", "repo/inner/out/e.puz"];
    let sandbox = files.iter().fold(Sandbox::new(), |all, name| all.with(name, PUZZLE));
    let sandbox =
        sandbox.with(".gitignore", "drafts/\nd.puz").with(".ignore", "*.puz").with("repo/.git/HEAD", "");
    let sandbox =
        sandbox.with("repo/.gitignore", "out/").with("repo/inner/.git", "gitdir: ../.git/modules/inner");
    for paths in [".", "repo"] {
        assert_eq!(found(&sandbox, paths), ["repo/drafts/b.puz", "repo/inner/out/e.puz", "repo/set/d.puz"]);
    }
    assert_eq!(found(&sandbox, "repo/set"), ["repo/set/d.puz"]);
}

#[test]
fn outside_a_repository_only_the_ignore_files_within_count() {
    let sandbox =
        Sandbox::new().with(".gitignore", "a.puz").with("set/a.puz", PUZZLE).with("set/b.puz", PUZZLE);
    assert_eq!(found(&sandbox, "."), ["set/b.puz"]);
    assert_eq!(found(&sandbox, "set"), ["set/a.puz", "set/b.puz"]);
}

#[cfg(unix)]
#[test]
fn a_folder_behind_many_links_is_entered_by_the_first() {
    let sandbox = Sandbox::new().with("30/x.puz", PUZZLE);
    for (depth, link) in (0..30).flat_map(|depth| [(depth, "b"), (depth, "a")]) {
        std::fs::create_dir_all(sandbox.path(depth.to_string())).unwrap();
        std::os::unix::fs::symlink(format!("../{}", depth + 1), sandbox.path(format!("{depth}/{link}")))
            .unwrap();
    }
    assert_eq!(found(&sandbox, "0"), [format!("0/{}x.puz", "a/".repeat(30))]);
    sandbox.run("test --update --prune 0").exits(0);
}

#[cfg(unix)]
#[test]
fn a_link_that_is_ignored_hides_nothing_of_its_folder() {
    let sandbox = Sandbox::new()
        .with("real/a.puz", PUZZLE)
        .with("real/b.puz", PUZZLE)
        .with(".gitignore", "alias/a.puz");
    std::os::unix::fs::symlink("real", sandbox.path("alias")).unwrap();
    assert_eq!(found(&sandbox, "."), ["alias/b.puz", "real/a.puz"]);
}

#[test]
fn orphans_are_pruned_whatever_is_ignored() {
    for ignored in ["*.snap", "snapshots/", "old/"] {
        let sandbox = Sandbox::of(PUZZLE).with(".gitignore", ignored).with(".git/HEAD", "");
        let orphans = ["snapshots/gone.puz.snap", "old/snapshots/gone.puz.snap"];
        orphans.iter().for_each(|name| sandbox.write(name, ""));
        assert!(sandbox.run("test --update").exits(0).stderr.contains("orphan-snapshot"));
        sandbox.run("test --update --prune").exits(0);
        assert_eq!(orphans.map(|name| sandbox.path(name).exists()), [false; 2], "{ignored}");
    }
}

#[cfg(unix)]
#[test]
fn a_snapshot_shared_by_a_link_is_no_orphan() {
    let sandbox = Sandbox::new().with("one/a.puz", PUZZLE).with("two/b.puz", PUZZLE);
    sandbox.run("test --update one").exits(0);
    std::os::unix::fs::symlink("../one/snapshots", sandbox.path("two/snapshots")).unwrap();
    for paths in ["two", "."] {
        sandbox.run(&format!("test --update --prune {paths}")).exits(0);
        sandbox.run("test --deny-warnings").exits(0);
    }
}

#[test]
fn a_file_that_has_a_snapshot_is_tested_whatever_is_ignored() {
    let sandbox =
        Sandbox::of(PUZZLE).with("draft.puz", PUZZLE).with("old/b.puz", PUZZLE).with(".git/HEAD", "");
    sandbox.run("test --update").exits(0);
    sandbox.write(".gitignore", "draft.puz\nold/\nscratch.puz\n");
    sandbox.write("scratch.puz", "not a puzzle");
    assert!(sandbox.run("test").exits(0).stderr.starts_with("3 puzzles in 3 files"));
    sandbox.write("old/b.puz", "sequence other { strands { X } }");
    sandbox.run("test").exits(1);
}
