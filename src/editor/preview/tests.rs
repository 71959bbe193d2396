//! Previews as their JSON shows them, and the text that each change in the picture leaves.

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
use crate::testing::{self, samples};
use crate::text::source::Source;

const COOKED: &str = r#"checkers c { rules english; fen "W:W13,19,20,21,32:B6,12"; goal win }"#;
const RING: &str = "layout ring { cells { a b c }; move R (a b c); goal { 1 2 3 } }\n";
const LAYOUTS: &str = include_str!("../../../puzzles/layouts.puz");
const SHIPPED: [&str; 9] = [
    include_str!("../../../puzzles/crossings.puz"),
    include_str!("../../../puzzles/games.puz"),
    include_str!("../../../puzzles/loopover.puz"),
    include_str!("../../../puzzles/mazes.puz"),
    include_str!("../../../puzzles/pancakes.puz"),
    include_str!("../../../puzzles/rings.puz"),
    include_str!("../../../puzzles/rotation-game.puz"),
    include_str!("../../../puzzles/twiddle.puz"),
    include_str!("../../../puzzles/wins.puz"),
];

/// One open file, which can use `layouts.puz`. Nothing is searched until [`Self::solve`].
struct Editor {
    files: InMemory,
    background: Background,
    open: Vec<Analysis>,
    previewer: Previewer,
    cursor: u32,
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
        let mut editor =
            Self { files, background, open: Vec::new(), previewer: Previewer::default(), cursor: u32::MAX };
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
        json!(self.previewer.preview(&file, self.cursor, &mut self.background))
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

/// One of the parts that the previewed puzzle refers to.
fn part<'a>(preview: &'a Value, name: &str) -> &'a Value {
    let index = preview["page"]["files"][0]["puzzles"][0][name].as_u64();
    index.map_or(&Value::Null, |index| &preview["page"]["parts"][index as usize])
}

#[test]
fn a_problem_is_drawn_at_once_and_then_becomes_playable_and_names_its_cook() {
    let mut editor = Editor::new(COOKED);
    let early = editor.preview();
    assert_eq!([&early["state"], &early["answer"]], ["searching", "solving…"]);
    assert_eq!(
        part(&early, "words")["notice"],
        "This one can be played once its defence has been worked out."
    );
    assert_eq!(part(&early, "answer")["says"], "The search for a solution is still running.");
    assert!(part(&early, "picture").is_object() && part(&early, "game").is_null());

    let solved = editor.solve();
    assert_eq!([&solved["state"], &part(&solved, "game")["type"]], ["solved", "states"]);
    assert_eq!(solved["problems"], json!(["this is cooked: it can start with `13-9` or `19-15`"]));

    editor.type_in(&format!("# A comment costs no search.\n{COOKED}"));
    assert_eq!(editor.preview(), solved);
    assert!(!editor.background.finish_searches());
}

#[test]
fn a_tree_of_play_that_a_short_turn_has_cut_off_is_built_again() {
    thread_local! {
        static NOW: Cell<Duration> = const { Cell::new(Duration::ZERO) };
        static TICK: Cell<Duration> = const { Cell::new(Duration::ZERO) };
    }
    let text = r#"checkers c { rules international; fen "W:W30,39,44,48,50:B9,11,18,19,28"; goal win }"#;
    // This clock advances only when it is read, so each length of tick ends the turns at other points.
    let solve = |microseconds| {
        TICK.set(Duration::from_micros(microseconds));
        Editor::with_clock(text, Clock(|| NOW.replace(NOW.get() + TICK.get()))).solve()
    };
    let whole = solve(0);
    for microseconds in [50, 200, 500, 1000] {
        assert_eq!(solve(microseconds), whole, "{microseconds}");
    }
}

#[test]
fn the_state_tells_errors_from_failed_expectations() {
    let state = |text: &str| Editor::new(text).solve()["state"].clone();
    assert_eq!(state("graph g { maze { S . G }; expect cost 2 }"), "solved");
    assert_eq!(state("graph g { maze { S . G }; expect cost 3 }"), "failed");
    assert_eq!(state("graph g { maze { S X G } }"), "unsolvable");
    let invalid = Editor::new("graph g { maze { S . . } }").preview();
    assert_eq!([&invalid["state"], &invalid["problems"][0]], ["invalid", "this maze has no target, `G`"]);
    assert!(invalid["page"].is_null() && invalid["canvas"].is_object());
    let on_broken_layout =
        Editor::new("layout l { cells { a b } }\nrotation r { layout l; board { 1 2 } }").preview();
    assert_eq!(on_broken_layout["problems"], json!(["this `layout` has no `move`"]));
    assert!(Editor::new("# Nothing yet.").preview().is_null());
}

#[test]
fn the_nearest_block_is_shown_and_a_layout_can_be_tried_out() {
    let mut editor =
        Editor::new(&format!("{RING}\n\n# The first level.\nrotation r {{ layout ring; scramble R }}"));
    editor.cursor = editor.text().find("first").unwrap() as u32;
    assert_eq!(editor.preview()["name"], "r");
    editor.cursor = RING.len() as u32;
    let layout = editor.preview();
    assert_eq!(
        [&layout["keyword"], &layout["name"], &layout["state"], &layout["answer"]],
        ["layout", "ring", "valid", ""]
    );
    assert_eq!(part(&layout, "words")["task"], "Try out the moves.");
    assert_eq!(part(&layout, "game")["goals"], json!([]));
    let without_goal = Editor::new("layout l { cells { a b }; move S (a b) }").preview();
    assert_eq!(part(&without_goal, "picture")["looks"][1]["name"], "b");
}

#[test]
fn a_graph_is_laid_out_once_and_a_huge_maze_not_at_all() {
    let mut editor = Editor::new("graph g { edges { a -> b }; from a; to b }");
    let early = editor.preview();
    {
        cov_mark::check!(graph_is_not_laid_out_again);
        assert_eq!(part(&editor.solve(), "picture"), part(&early, "picture"));
    }
    let row = ".".repeat(200) + "\n";
    let huge =
        Editor::new(&format!("graph g {{ maze {{\nSG{}{} }} }}", &row[2..], row.repeat(199))).preview();
    assert!(huge["canvas"].is_null());
    let notice = "This puzzle is too large to draw: it has 40000 squares, and the most is 20000.";
    assert_eq!(part(&huge, "words")["notice"], notice);
}

#[test]
fn a_problem_is_set_up_from_nothing() {
    let mut editor = Editor::new("checkers x {\r\n\trules english  # for now\r\n\tgoal win\r\n}");
    assert_eq!(editor.sites().len(), 32);
    editor.paint("1", "w").unwrap();
    editor.paint("29", "B").unwrap();
    let empty_rows = "\t\t. . . . . . . .\r\n".repeat(6);
    let expected = format!(
        "checkers x {{\r\n\trules english  # for now\r\n\tgoal win\r\n\tboard {{\r\n\t\t. w . . . . . .\r\n\
        {empty_rows}\t\tB . . . . . . .\r\n\t}}\r\n\tturn black\r\n}}"
    );
    assert_eq!(editor.choose("turn", "black").unwrap(), expected);
    let mirrored = editor.choose("rules", "italian").unwrap();
    assert!(mirrored.contains("italian  # for now") && mirrored.contains(". . . . . . w ."), "{mirrored}");
    let refusal = "International draughts is played on 10×10, so take the pieces off first.";
    assert_eq!(editor.choose("rules", "international").unwrap_err(), refusal);
    editor.change(json!({ "type": "paint", "sites": Vec::from_iter(0..32), "brush": "." })).unwrap();
    editor.choose("rules", "international").unwrap();
    assert_eq!(editor.sites().len(), 50);
}

#[test]
fn a_fen_is_rewritten_within_its_quotes() {
    let block =
        |rules, fen, goal| format!("checkers c {{ rules {rules}; fen \"{fen}\"; goal {goal} }} # end");
    let mut editor = Editor::new(&block("english", "W:W21-22:B6", "win in 3"));
    assert_eq!(editor.paint("6", ".").unwrap(), block("english", "W:W21,22:B", "win in 3"));
    assert_eq!(editor.paint("9", "B").unwrap(), block("english", "W:W21,22:BK9", "win in 3"));
    assert_eq!(editor.choose("turn", "black").unwrap(), block("english", "B:W21,22:BK9", "win in 3"));
    assert_eq!(editor.choose("rules", "russian").unwrap(), block("russian", "B:Wa3,c3:BKb6", "win in 3"));
    assert_eq!(editor.choose("goal", "draw").unwrap(), block("russian", "B:Wa3,c3:BKb6", "draw"));
}

#[test]
fn rows_keep_their_style() {
    let cases = [
        ("checkers c { board { .b.; w.. } }", "c1", "W", "checkers c { board { .b.; w.W } }"),
        ("checkers c { board { .,b,.; w,.,. } }", "b2", ".", "checkers c { board { .,.,.; w,.,. } }"),
        ("checkers c { board { \".b\"; w. } }", "a2", "B", "checkers c { board { B b; w . } }"),
        ("checkers c { board { b.# top\n w. } }", "b2", "b", "checkers c { board { bb # top\n w. } }"),
        ("graph g { maze { s.x; ..g } }", "r2c1", "S", "graph g { maze { ..x; S.g } }"),
        ("graph g { maze { S.X; 12 . G } }", "r1c2", "12", "graph g { maze { S  12 X; 12 .  G } }"),
        (
            "graph g { maze {\n S  12  # dear\n .  G\n} }",
            "r1c2",
            "5",
            "graph g { maze {\n S 5  # dear\n . G\n} }",
        ),
        ("graph g { maze {\n  S 12\n  .  G\n} }", "r2c1", "12", "graph g { maze {\n  S 12\n 12  G\n} }"),
        ("graph g { maze {\n S   12\n .   G\n} }", "r2c1", "12", "graph g { maze {\n S   12\n 12  G\n} }"),
    ];
    for (before, label, brush, after) in cases {
        assert_eq!(Editor::new(before).paint(label, brush).unwrap(), after);
    }
}

#[test]
fn tiles_are_swapped_and_a_scramble_gives_way_to_a_board() {
    let swapped = |rest: &str| {
        let mut editor = Editor::new(&format!("{RING}rotation r {{\n    layout ring\n    {rest}\n}}"));
        let text = editor.change(json!({ "type": "swap", "sites": [0, 1] })).unwrap();
        text.split_once("ring\n    ").unwrap().1.strip_suffix("\n}").unwrap().to_string()
    };
    assert_eq!(swapped("board { é \"a b\" 日本 }"), "board { \"a b\" é 日本 }");
    assert_eq!(swapped("board { é日3 }"), "board { 日é3 }");
    assert_eq!(swapped("scramble R  # easy"), "board {\n        1 3 2\n    }  # easy");
    assert_eq!(swapped("scramble { # easy\n R }"), "# easy\n    board {\n        1 3 2\n    }");
    assert_eq!(swapped("board { 1 2 3 }\n    scramble R"), "board { 1 3 2 }");
    assert_eq!(swapped("title \"New\""), "title \"New\"\n    board {\n        2 1 3\n    }");
}

#[test]
fn the_steps_that_were_played_become_the_expected_solution() {
    let mut editor = Editor::new("graph g { edges { a -> \"b c\" }; from a; to \"b c\" }");
    assert!(editor.write_solution(&["a", "b c"]).unwrap().ends_with("; expect solution a \"b c\" }"));
    let level = |steps| {
        format!("{RING}rotation r {{\n  layout ring; scramble R\n  expect solution {steps}  # mine\n}}")
    };
    let mut editor = Editor::new(&level("{ R }"));
    assert_eq!(editor.write_solution(&["R", "R"]).unwrap(), level("R R"));
    let illegal = "Step 2, `L`, is illegal: the layout `ring` has no such move.";
    assert_eq!(editor.write_solution(&["R", "L"]).unwrap_err(), illegal);
    assert!(editor.write_solution(&["R"]).unwrap_err().starts_with("These steps do not reach the goal: "));
}

#[test]
fn what_cannot_be_done_is_refused_with_its_cause() {
    let refusal = |text: &str, site: usize, brush: &str| {
        Editor::new(text).change(json!({ "type": "paint", "sites": [site], "brush": brush })).unwrap_err()
    };
    assert_eq!(refusal(COOKED, 32, "w"), "This board has 32 sites, so none has the index 32.");
    assert_eq!(refusal(COOKED, 0, "q"), "This board has no brush called `q`.");
    assert_eq!(refusal("sequence s { strands { A } }", 0, "A"), "This `sequence` has no board to edit.");
    assert_eq!(
        refusal("graph g { maze { S..; .G; ... } }", 0, "X"),
        "The board cannot be edited until this is mended: this row has 2 squares, but the maze is 3 wide."
    );
    assert_eq!(
        refusal("graph g { maze { S.G", 0, "X"),
        "The board cannot be edited until the puzzle's braces match."
    );
    // The last row would become `22 22`, which is two squares.
    assert_eq!(
        refusal("graph g { maze { S. .G; 22 2. } }", 7, "2"),
        "The rows would be misread after this change. Format the file, and try again."
    );
    assert_eq!(Editor::new(COOKED).choose("turn", "red").unwrap_err(), "`red` is not an option for `turn`.");
}

/// The file without its statements that give positions, and the comments that it has anywhere.
fn outside_positions(editor: &Editor) -> (String, Vec<String>) {
    let document = editor.open[0].document();
    let (source, mut text) = (&document.source, document.source.text.clone());
    for statement in document.tree.blocks.iter().flat_map(|block| block.children()).rev() {
        if ["board", "fen", "maze", "scramble"]
            .iter()
            .any(|word| source.slice(statement.head).starts_with(word))
        {
            text.replace_range(statement.span().range(), "");
        }
    }
    let lines = Vec::from_iter(text.lines().filter(|line| !line.trim().is_empty()));
    (lines.join("\n"), document.tree.comments.iter().map(|&comment| source.slice(comment).into()).collect())
}

#[test]
fn a_stroke_changes_what_was_asked_and_nothing_else() {
    let (mut editor, mut strokes) = (Editor::new(""), 0);
    let is_formatted =
        |text: &str| formatter::format_new(text.into()).is_ok_and(|formatted| formatted == text);
    for seed in 0..200 {
        let rng = &mut Rng::with_seed(seed);
        let text = match seed % 4 {
            0 => SHIPPED[rng.usize(..SHIPPED.len())].replace("use \"layouts.puz\"\n", LAYOUTS),
            1 => samples::any(rng).replace("\n        ", " # a remark\n\t").replace('\n', "\r\n"),
            _ => samples::any(rng),
        };
        editor.type_in(&text);
        editor.cursor = rng.choice(&editor.open[0].document().puzzles).unwrap().span.start;
        let (outside, was_formatted) = (outside_positions(&editor), is_formatted(&text));
        let canvas = editor.preview()["canvas"].take();
        let mut wanted = editor.sites();
        for _ in 0..if wanted.is_empty() { 0 } else { 3 } {
            let [first, second] = [(); 2].map(|()| rng.usize(..wanted.len()));
            // A tile or a cost stops being a brush when no site holds it.
            let brushes = editor.preview()["canvas"]["brushes"].take();
            let brush = &rng.choice(brushes.as_array().unwrap()).unwrap()["name"];
            let change = if rng.bool() {
                (wanted[first].1, wanted[second].1) = (wanted[second].1.clone(), wanted[first].1.clone());
                json!({ "type": "swap", "sites": [first, second] })
            } else {
                if brush == "S" && canvas["eraser"].is_string() {
                    wanted
                        .iter_mut()
                        .filter(|(_, held)| held == "S")
                        .for_each(|(_, held)| *held = ".".into());
                } else {
                    wanted[first].1 = brush.clone();
                }
                wanted[second].1 = brush.clone();
                json!({ "type": "paint", "sites": [first, second], "brush": brush })
            };
            editor.change(change.clone()).unwrap_or_else(|refusal| panic!("{refusal} {change} {text}"));
            assert_eq!(editor.sites(), wanted, "{change} {text}");
            assert_eq!(outside_positions(&editor), outside, "{change}");
            strokes += 1;
        }
        assert!(!was_formatted || is_formatted(editor.text()), "{}", editor.text());
    }
    assert!(strokes > 300, "{strokes}");
}

#[test]
fn half_typed_files_are_previewed_and_edited_without_a_panic() {
    let (mut editor, mut edited) = (Editor::new(""), 0);
    for seed in 0..600 {
        let rng = &mut Rng::with_seed(seed);
        editor.type_in(&samples::mangled_pair(rng));
        editor.cursor = rng.u32(..=editor.text().len() as u32);
        let brush = editor.preview()["canvas"]["brushes"][0]["name"].as_str().unwrap_or("w").to_string();
        edited +=
            usize::from(editor.change(json!({ "type": "paint", "sites": [0, 1], "brush": brush })).is_ok());
        edited += usize::from(editor.choose("rules", "italian").is_ok());
    }
    assert!(edited > 100, "{edited}");
}

#[test]
fn every_kind_has_a_thumbnail() {
    for seed in 0..30 {
        let document = samples::document(&samples::any(&mut Rng::with_seed(seed)));
        for model in document.puzzles.iter().filter_map(|puzzle| puzzle.model.as_deref()) {
            let svg = thumbnail(model, &Palette::new([model].into_iter())).unwrap();
            assert!(svg.starts_with("<svg xmlns") && svg.contains("viewBox"), "{svg}");
        }
    }
}
