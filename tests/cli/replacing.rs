//! What `puz render` replaces and removes in its folder, and what it leaves alone.

use std::fs;

use crate::sandbox::Sandbox;

const ROAD: &str = "graph g { edges { a -> b, b -> c }; from a; to c }\n";

fn titled(title: &str) -> String {
    format!("sequence s {{ title \"{title}\"; strands {{ AB BA }} }}\n")
}

/// The sorted paths of the files in the folders below `out`.
fn pictures(sandbox: &Sandbox) -> Vec<String> {
    let entries = |folder| fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let name = |path: std::path::PathBuf| {
        path.strip_prefix(sandbox.path("out")).unwrap().to_str().unwrap().replace('\\', "/")
    };
    let mut names = Vec::from_iter(entries(sandbox.path("out")).flat_map(entries).map(name));
    names.sort();
    names
}

#[test]
fn render_refuses_to_replace_a_foreign_or_edited_file() {
    for (format, name) in
        [("html", "out/index.html"), ("booklet", "out/booklet.html"), ("svg", "out/a/g.svg")]
    {
        let (sandbox, command) =
            (Sandbox::of(titled("T") + ROAD), format!("render --out out --format {format}"));
        sandbox.write(name, "mine");
        assert!(sandbox.run(&command).exits(2).stdout.is_empty());
        assert_eq!(sandbox.read(name), "mine");
        fs::remove_file(sandbox.path(name)).unwrap();
        sandbox.run(&command).exits(0);
        sandbox.run(&command).exits(0);

        let edited = sandbox.read(name).replacen("<title>", "<title>My ", 1);
        sandbox.write(name, &edited);
        assert!(sandbox.run(&command).exits(2).stderr.contains("has been edited"));
        assert_eq!(sandbox.read(name), edited);
    }
}

#[test]
fn render_refuses_to_replace_its_own_output_if_that_is_read_only() {
    let (sandbox, name) = (Sandbox::of(titled("Old")), "site/index.html");
    sandbox.run("render --out site --format html").exits(0);
    let (page, mut permissions) = (sandbox.read(name), sandbox.path(name).metadata().unwrap().permissions());
    permissions.set_readonly(true);
    fs::set_permissions(sandbox.path(name), permissions).unwrap();
    sandbox.write("a.puz", titled("New"));
    let run = sandbox.run("render --out site --format html").exits(2);
    assert!(run.stderr.contains(&format!(" {name}: it is read-only")), "{}", run.stderr);
    assert_eq!(sandbox.read(name), page);
}

#[cfg(unix)]
#[test]
fn no_link_is_written_through() {
    let sandbox = Sandbox::of(ROAD).with("home.html", "mine").with("out/.keep", "");
    for (target, name) in [("../home.html", "out/index.html"), ("../new.html", "out/booklet.html")] {
        std::os::unix::fs::symlink(target, sandbox.path(name)).unwrap();
    }
    sandbox.run("render --out out --format html").exits(2);
    sandbox.run("render --out out --format booklet").exits(2);
    assert!(sandbox.read("home.html") == "mine" && !sandbox.path("new.html").exists());
}

#[test]
fn files_of_one_stem_each_keep_their_own_folder() {
    let sandbox =
        Sandbox::new().with("easy/levels.puz", titled("Easy")).with("hard/levels.puz", titled("Hard"));
    for (paths, written) in [
        ("hard", "out/levels/s.svg\n"),
        ("easy", "out/levels-2/s.svg\n"),
        (".", "out/levels-2/s.svg\nout/levels/s.svg\n"),
    ] {
        assert_eq!(sandbox.run(&format!("render {paths} --out out")).exits(0).stdout, written);
        assert!(sandbox.read("out/levels/s.svg").contains("Hard"));
    }
    fs::rename(sandbox.path("hard"), sandbox.path("harder")).unwrap();
    assert_eq!(sandbox.run("render harder --out out").exits(0).stdout, "out/levels/s.svg\n");
}

#[test]
fn a_booklet_is_replaced_only_by_a_whole_new_one_of_the_same_collection() {
    let sandbox = Sandbox::of(titled("First")).with("b.puz", titled("Second")).with("c.puz", ROAD);
    let render = |paths: &str| sandbox.run(&format!("render {paths} --format booklet --out out"));
    render("a.puz b.puz").exits(0);
    let whole = sandbox.read("out/booklet.html");
    render("a.puz bb.puz").exits(2);
    assert!(render("c.puz").exits(2).stderr.contains("was made from"));
    for broken in
        [&b"sequence s { title \"\xe9\" }"[..], b"use \"gone.puz\"", b"sequence s { }", b"sequnce s { }"]
    {
        sandbox.write("b.puz", broken);
        render("a.puz b.puz").exits(1);
    }
    assert_eq!(sandbox.read("out/booklet.html"), whole);
    render("a.puz c.puz").exits(0);
    assert!(!sandbox.read("out/booklet.html").contains("Second"));
}

#[test]
fn no_answer_stays_among_the_exercises() {
    let sandbox = Sandbox::of(titled("T") + ROAD).with("b.puz", ROAD).with("out/a/mine.svg", "<svg/>");
    sandbox.run("render --out out --trace").exits(0);
    let run = sandbox.run("render a.puz --out out --only g").exits(0);
    assert_eq!(run.stderr.matches("still has answers").count(), 2, "{}", run.stderr);
    let of_a = Vec::from_iter(pictures(&sandbox).into_iter().filter(|name| name.starts_with("a/")));
    assert_eq!(of_a, ["a/g.svg", "a/mine.svg", "a/s.svg", "a/s.tree.svg"]);

    // A puzzle and a file are renamed, and another puzzle is broken.
    sandbox.write("a.puz", ROAD.replace("graph g", "graph h") + "sequence s { }");
    fs::rename(sandbox.path("b.puz"), sandbox.path("c.puz")).unwrap();
    sandbox.run("render a.puz c.puz --out out").exits(1);
    assert_eq!(pictures(&sandbox), ["a/g.svg", "a/h.svg", "a/mine.svg", "c/g.svg"]);
    sandbox.write("a.puz", ROAD.replace("graph g", "graph h"));
    sandbox.run("render a.puz --out out").exits(0);
    assert_eq!(pictures(&sandbox), ["a/h.svg", "a/mine.svg", "c/g.svg"]);
}
