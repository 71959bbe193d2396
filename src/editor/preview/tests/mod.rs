//! An editor with one open file, in which the tests preview and change puzzles.

mod changes;
mod previews;

use std::cell::Cell;
use std::sync::Arc;
use std::time::Duration;

use fastrand::Rng;
use serde_json::{Value, json};

use super::*;
use crate::document::{Library, formatter};
use crate::editor::tests::MemoryWorkspace;
use crate::editor::{Analysis, OpenFile};
use crate::picture::{Palette, thumbnail};
use crate::runtime::{Clock, InMemory};
use crate::session::Background;
use crate::syntax::Text;
use crate::testing::{self, samples};
use crate::text::source::Source;

const COOKED: &str = r#"checkers c { rules english; fen "W:W13,19,20,21,32:B6,12"; goal win }"#;
const RING: &str = "layout ring { cells { a b c }; move R (a b c); goal { 1 2 3 } }\n";
const LAYOUTS: &str = include_str!("../../../../puzzles/layouts.puz");
const SHIPPED: [&str; 9] = [
    include_str!("../../../../puzzles/crossings.puz"),
    include_str!("../../../../puzzles/games.puz"),
    include_str!("../../../../puzzles/loopover.puz"),
    include_str!("../../../../puzzles/mazes.puz"),
    include_str!("../../../../puzzles/pancakes.puz"),
    include_str!("../../../../puzzles/rings.puz"),
    include_str!("../../../../puzzles/rotation-game.puz"),
    include_str!("../../../../puzzles/twiddle.puz"),
    include_str!("../../../../puzzles/wins.puz"),
];

/// One open file, which can use `layouts.puz`. Nothing is searched until [`Self::solve`].
struct Editor {
    files: InMemory,
    background: Background,
    open: Vec<Analysis>,
    previewer: Previewer,
    cursor: u32,
    /// The moves to the position that is analysed, if one is.
    after: Option<Vec<Text>>,
}

impl Editor {
    /// The cursor starts at the end of the text.
    fn new(text: &str) -> Self {
        Self::with_clock(text, Clock::SYSTEM)
    }

    fn with_clock(text: &str, clock: Clock) -> Self {
        let layouts = Arc::new(Source::new("layouts.puz", Some("layouts.puz".into()), LAYOUTS));
        let (files, background) =
            (InMemory([("layouts.puz".into(), layouts)].into()), testing::threadless(clock));
        let mut editor = Self {
            files,
            background,
            open: Vec::new(),
            previewer: Previewer::default(),
            cursor: u32::MAX,
            after: None,
        };
        editor.type_in(text);
        editor
    }

    fn type_in(&mut self, text: &str) {
        let source = Arc::new(Source::new("test.puz", Some("test.puz".into()), text));
        let analysis = Analysis::new(source, &Library::new(&self.files), false, &mut self.background);
        let old = std::mem::replace(&mut self.open, vec![analysis]);
        self.background.commit(old.into_iter().flat_map(Analysis::into_tickets));
    }

    fn text(&self) -> &str {
        &self.open[0].source().text
    }

    fn preview(&mut self) -> Value {
        let workspace = MemoryWorkspace { files: &self.files, open: &self.open };
        let file = OpenFile::new(&self.open[0], &workspace);
        json!(self.previewer.preview(&file, self.cursor, self.after.as_deref(), &mut self.background))
    }

    fn solve(&mut self) -> Value {
        self.preview();
        self.background.finish_searches();
        self.preview()
    }

    fn change(&mut self, change: Value) -> Result<&str, String> {
        let workspace = MemoryWorkspace { files: &self.files, open: &self.open };
        let file = OpenFile::new(&self.open[0], &workspace);
        let edits = edit_picture(&file, self.cursor, serde_json::from_value(change).unwrap())?;
        assert!(edits.windows(2).all(|two| two[0].span.end <= two[1].span.start), "{edits:?}");
        let mut text = self.text().to_string();
        edits.iter().rev().for_each(|edit| text.replace_range(edit.span.range(), &edit.text));
        self.type_in(&text);
        Ok(self.text())
    }

    /// The label and the brush of each site.
    fn sites(&mut self) -> Vec<(Value, Value)> {
        let preview = self.preview();
        let sites = preview["canvas"]["sites"].as_array().into_iter().flatten();
        sites.map(|site| (site["label"].clone(), site["brush"].clone())).collect()
    }

    fn paint(&mut self, label: &str, brush: &str) -> Result<&str, String> {
        let site = self.sites().iter().position(|(other, _)| other == label).expect(label);
        self.change(json!({ "type": "paint", "sites": [site], "brush": brush }))
    }

    fn choose(&mut self, name: &str, value: &str) -> Result<&str, String> {
        self.change(json!({ "type": "choose", "name": name, "value": value }))
    }

    fn write_solution(&mut self, steps: &[&str]) -> Result<&str, String> {
        self.change(json!({ "type": "solution", "steps": steps }))
    }
}
