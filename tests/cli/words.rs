//! `render --words`, which puts a publisher's words in place of the English ones.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use crate::publishing::data;
use crate::sandbox::{PROJECT, Sandbox};

/// The whole table, with each text replaced by something that looks like markup, and its blanks.
fn foreign_words() -> String {
    let foreign = |line: &str| {
        let (key, text) =
            line.split_once(" = ").filter(|(key, _)| !key.starts_with('#') && *key != "language")?;
        let blanks = text.split('{').skip(1).map(|rest| format!(" {{{}}}", rest.split('}').next().unwrap()));
        Some(format!("{key} = <ж>{}\n", String::from_iter(blanks)))
    };
    Sandbox::new().run("new words").exits(0).stdout.lines().filter_map(foreign).collect()
}

/// The Latin words of four letters or more that stand between the tags of `markup`.
fn words_in(markup: &str) -> Vec<&str> {
    let body = markup.rsplit("</style>").next().unwrap().split("<script").next().unwrap();
    let texts = body.split('<').filter_map(|part| Some(part.split_once('>')?.1));
    texts
        .flat_map(|text| text.split(|c: char| !c.is_ascii_alphabetic()))
        .filter(|word| word.len() > 3)
        .collect()
}

/// The text of the Rust and JavaScript files under `folder`.
fn code_in(folder: &Path) -> String {
    let text_of = |path: &Path| match path.extension().and_then(|extension| extension.to_str()) {
        _ if path.is_dir() => code_in(path),
        Some("rs" | "js") => fs::read_to_string(path).unwrap(),
        _ => String::new(),
    };
    fs::read_dir(folder).unwrap().map(|entry| text_of(&entry.unwrap().path())).collect()
}

#[test]
fn the_code_uses_every_entry_and_names_no_other() {
    let code = code_in(&Path::new(PROJECT).join("src"));
    let (strings, printed) = (BTreeSet::from_iter(code.split('"')), Sandbox::new().run("new words").stdout);
    let table = BTreeSet::from_iter(
        printed
            .lines()
            .filter(|line| !line.starts_with('#'))
            .filter_map(|line| Some(line.split_once([' ', '['])?.0)),
    );
    // The keys of the games are made from their names.
    let unused = table.iter().copied().filter(|key| !key.starts_with("game-") && !strings.contains(key));
    assert_eq!(Vec::from_iter(unused), [""; 0]);
    let calls =
        code.split("say!(").skip(1).filter_map(|call| call.split_once(',')?.1.trim_start().strip_prefix('"'));
    let calls = calls.chain(code.split("say(\"").skip(1));
    let unknown = calls.filter_map(|call| call.split('"').next()).filter(|key| !table.contains(key));
    assert_eq!(Vec::from_iter(unknown), [""; 0]);
}

#[test]
fn no_english_is_left_and_the_words_stay_text() {
    let puzzles = r#"title "Ж"
        checkers п1 { rules english; fen "W:W24,25,32:B9,18,20"; goal win in 2 }
        checkers п2 { rules english; fen "W:WK16:BK26"; goal black wins; expect unsolvable }
        checkers п3 { board { . . . .; . . . .; . b . .; w . . . } }
        rotation п4 { board { 111132323132231222312133 }; without B }
        graph п5 { maze { S 3 G } }
        graph п6 { edges { a -> b; c -> b }; from a; to c; expect unsolvable }
        sequence п7 { strands { AB BA } }
        sliding п8 { board { 1 2; . 3 } }"#;
    let sandbox = Sandbox::of(puzzles).with("words.txt", foreign_words());
    for format in ["svg --steps", "booklet", "html"] {
        sandbox.run(&format!("render --out . --words words.txt --format {format}")).exits(0);
    }
    for file in
        (1..=8).map(|number| format!("a/п{number}.svg")).chain(["booklet.html".into(), "index.html".into()])
    {
        let markup = sandbox.read(&file);
        let keys = ["Enter", "Backspace", "Ctrl", "Delete"];
        assert_eq!(
            Vec::from_iter(words_in(&markup).into_iter().filter(|word| !keys.contains(word))),
            [""; 0],
            "{file}"
        );
        assert!(markup.contains("&lt;ж&gt;") && !markup.contains("<ж>"), "{file}");
    }
}

#[test]
fn readers_keep_their_scores_when_the_words_change() {
    let sandbox = Sandbox::new().with("words.txt", foreign_words());
    let stamps = |options: &str| {
        sandbox.run(&format!("render {PROJECT}/puzzles/column.puz {PROJECT}/puzzles/crossings.puz --out . --format html {options}")).exits(0);
        let files = data(&sandbox.read("index.html"))["files"].clone();
        [0, 1].map(|file| files[file]["puzzles"]["stamp"].as_array().unwrap().clone())
    };
    assert_eq!(stamps("--words words.txt"), stamps(""));
}

#[test]
fn nothing_is_written_if_the_words_have_a_fault() {
    let sandbox = Sandbox::of("sequence s { strands { AB BA } }")
        .with("nl.txt", "side-wite = Wit\ntask-win = {kant}\n");
    insta::assert_snapshot!(sandbox.run("render --out out --words nl.txt").exits(1).stderr);
    assert!(!sandbox.path("out").exists());
}
