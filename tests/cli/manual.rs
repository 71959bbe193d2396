//! Every example in the README and the manual does what it says.

use std::fs;
use std::path::{Path, PathBuf};

use crate::sandbox::{PROJECT, Sandbox};

/// A fenced code block.
struct Example {
    /// The last third-level heading above the block.
    heading: String,
    /// The last line of prose above the block.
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

/// A caption may name the command to run, in backticks, or say how the file is saved. If it starts with "Given", its
/// block is no example, but a further file that the examples of its section need.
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
        } else if caption.contains("31 times") {
            (0..31).flat_map(|copy| text.replace("case", &format!("case-{copy}")).into_bytes()).collect()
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

/// A page's `console` blocks are run in order, in one folder, and must print each line that they show.
#[test]
fn every_session_prints_what_it_shows() {
    for page in [
        "README.md",
        "docs/walk-through.md",
        "docs/designing-a-board.md",
        "docs/teaching.md",
        "docs/composing.md",
    ] {
        let sandbox = Sandbox::new();
        for name in ["romania.puz", "sliding.puz"].into_iter().filter(|_| page.contains("teaching")) {
            sandbox.write(name, fs::read(Path::new(PROJECT).join("puzzles").join(name)).unwrap());
        }
        let (mut printed, mut checked) = (String::new(), 0);
        for Example { caption, language, text, .. } in examples(&Path::new(PROJECT).join(page)) {
            if let Some((_, rest)) = caption.split_once("Save as `").filter(|_| language != "console") {
                sandbox.write(rest.trim_end_matches("`:"), &text);
            }
            for line in text.lines().filter(|_| language == "console") {
                let Some(command) = line.strip_prefix("$ puz ") else {
                    assert!(printed.lines().any(|other| other == line), "{page}: {line}\n{printed}");
                    checked += 1;
                    continue;
                };
                let (command, file) = command.split_once(" > ").unwrap_or((command, "printed"));
                let status =
                    if text.contains("cannot fill") { 3 } else { i32::from(text.contains("error[")) };
                let run = sandbox.run(command).exits(status);
                sandbox.write(file, &run.stdout);
                printed = run.stderr + &run.stdout;
            }
        }
        assert!(checked > 3, "{page}");
    }
}

#[test]
fn every_link_leads_somewhere() {
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        let targets = text.split("](").skip(1).map(|rest| rest.split_once(')').unwrap().0);
        for target in targets.filter(|target| !target.starts_with("http")) {
            let (path, heading) = target.split_once('#').unwrap_or((target, ""));
            let path = if path.is_empty() { page.clone() } else { page.with_file_name(path) };
            let text =
                String::from_utf8_lossy(&fs::read(path).expect(target)).to_lowercase().replace(' ', "-");
            assert!(heading.is_empty() || text.contains(&format!("#-{heading}")), "{target}");
        }
    }
}
