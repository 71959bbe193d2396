//! Every example in the README and the manual does what it says.

use std::fs;
use std::path::{Path, PathBuf};

use crate::sandbox::{PROJECT, Sandbox};

struct Example {
    /// The last heading and the last line of prose above it.
    heading: String,
    caption: String,
    language: String,
    text: String,
}

fn examples(page: &Path) -> Vec<Example> {
    let (mut found, mut heading, mut caption) = (Vec::new(), "", "");
    let page = fs::read_to_string(page).unwrap();
    let mut lines = page.lines();
    while let Some(line) = lines.next() {
        if let Some(language) = line.strip_prefix("```") {
            let text =
                lines.by_ref().take_while(|line| *line != "```").map(|line| format!("{line}\n")).collect();
            found.push(Example {
                heading: heading.into(),
                caption: caption.into(),
                language: language.into(),
                text,
            });
        } else if let Some(title) = line.strip_prefix("### ") {
            heading = title;
        } else if !line.is_empty() {
            caption = line;
        }
    }
    found
}

fn pages() -> Vec<PathBuf> {
    let manual = fs::read_dir(Path::new(PROJECT).join("docs")).unwrap().map(|entry| entry.unwrap().path());
    manual
        .filter(|path| path.extension().is_some_and(|extension| extension == "md"))
        .chain([Path::new(PROJECT).join("README.md")])
        .collect()
}

/// Examples may `use` the shipped layouts.
fn sandbox(contents: impl AsRef<[u8]>) -> Sandbox {
    Sandbox::of(contents)
        .with("layouts.puz", fs::read(Path::new(PROJECT).join("puzzles/layouts.puz")).unwrap())
}

#[test]
fn every_example_meets_its_expectations() {
    let pages = pages().into_iter().filter(|page| !page.ends_with("diagnostics.md"));
    let valid: Vec<Example> =
        pages.flat_map(|page| examples(&page)).filter(|example| example.language == "puz").collect();
    assert!(valid.len() >= 8);
    for example in valid {
        sandbox(&example.text).run("solve a.puz --deny-warnings").exits(0);
        sandbox(&example.text).run("fmt --check a.puz").exits(0);
    }
}

/// A caption may name a command in backticks, or say how the file is saved. One that starts with "Given"
/// names another file of its section.
#[test]
fn each_wrong_example_gives_its_code_and_each_right_one_nothing() {
    let all = examples(&Path::new(PROJECT).join("docs/diagnostics.md"));
    let (files, examples): (Vec<_>, Vec<_>) =
        all.into_iter().partition(|example| example.caption.starts_with("Given"));
    let codes = Sandbox::new().run("explain").stdout;
    assert_eq!(examples.len(), 2 * codes.lines().count());
    for Example { heading: code, caption, text, .. } in examples {
        let bytes = if caption.contains("Latin-1") {
            text.chars().map(|c| c as u8).collect()
        } else {
            text.into_bytes()
        };
        let command =
            caption.split('`').nth(1).map_or("solve a.puz", |command| command.trim_start_matches("puz "));
        let sandbox = sandbox(&bytes);
        for file in files.iter().filter(|file| file.heading == code) {
            sandbox.write(file.caption.split('`').nth(1).unwrap(), &file.text);
        }
        let run = sandbox.feed(command, &bytes);
        let given: Vec<&str> =
            codes.lines().filter(|code| run.stderr.contains(&format!("[{code}]"))).collect();
        assert_eq!(
            given,
            if caption.starts_with("Wrong") { vec![&code[..]] } else { vec![] },
            "{code}\n{}",
            run.stderr
        );
    }
}

#[test]
fn explain_prints_the_manuals_section() {
    insta::assert_snapshot!(Sandbox::new().run("explain unknown-node").stdout);
}
