//! The features as a browser uses them: with no protocol, no disk and no second thread.

use std::path::Path;
use std::sync::Arc;

use super::*;
use crate::document::Library;
use crate::runtime::{Clock, Embedded, InMemory};
use crate::session::{Background, Limits};
use crate::text::source::{Source, Span};

const RING: &str = "layout ring { cells { a b c }; move R (a b c); goal { 1 2 3 } }";
const LEVELS: &str = "use \"../ring.puz\"\nrotation p { layout ring; scramble R; expect cost 1 }";

/// Opens `pack/levels.puz`, which uses `ring.puz`, and waits for its answer.
fn open_levels() -> (Arc<Embedded>, [Analysis; 1]) {
    let file =
        |(path, text): (&str, &str)| (path.into(), Arc::new(Source::new(path, Some(path.into()), text)));
    let files = InMemory([("ring.puz", RING), ("pack/levels.puz", LEVELS)].map(file).into());
    let host = Arc::new(Embedded { clock: Clock::SYSTEM, files });
    let mut background = Background::new(host.clone(), Limits::default(), || {}).unwrap();
    let source = host.files.0[Path::new("pack/levels.puz")].clone();
    let analysis = Analysis::new(source, &Library::new(&host.files), false, &mut background);
    background.commit([]);
    assert!(analysis.is_searching());
    while background.take_turn() {}
    assert!(!analysis.is_searching());
    (host, [analysis])
}

fn offset_of(text: &str) -> u32 {
    LEVELS.find(text).unwrap() as u32
}

fn edited(source: &Source, edits: &[Edit]) -> String {
    let mut text = source.text.clone();
    edits.iter().rev().for_each(|edit| text.replace_range(edit.span.range(), &edit.text));
    text
}

fn edited_files(files: Vec<FileEdits>) -> Vec<String> {
    files.iter().map(|file| edited(&file.source, &file.edits)).collect()
}

#[test]
fn an_answer_reaches_the_hint_the_diagnostic_and_its_fix() {
    let (host, open) = open_levels();
    let workspace = MemoryWorkspace { files: &host.files, open: &open };
    let file = OpenFile::new(&open[0], &workspace);
    assert_eq!(hints(&file, Span::new(0, LEVELS.len()))[0].label, "cost 2: R R, unique");
    let wrong = &diagnostics(&file)[0];
    assert_eq!(wrong.code.name(), "wrong-cost");
    let fix = actions(&file, wrong.span).remove(0);
    assert_eq!(edited(file.source, &[fix.edit]), LEVELS.replace("cost 1", "cost 2"));
}

#[test]
fn names_and_paths_are_followed_into_files_that_are_not_open() {
    let (host, open) = open_levels();
    let workspace = MemoryWorkspace { files: &host.files, open: &open };
    let file = OpenFile::new(&open[0], &workspace);
    assert_eq!(completions(&file, offset_of("R;"), false).items[0].label, "R");
    for mention in ["../ring", "R;"] {
        assert_eq!(definition(&file, offset_of(mention)).unwrap().source.name, "ring.puz");
    }
    let renamed = rename(&file, offset_of("R;"), "Turn").unwrap().unwrap();
    assert_eq!(edited_files(renamed), [LEVELS, RING].map(|text| text.replace('R', "Turn")));
    let moved = rename_files(&workspace, &[("ring.puz".into(), "pack/lib/hoop.puz".into())]);
    assert_eq!(edited_files(moved), [LEVELS.replace("../ring", "lib/hoop")]);
}
