//! The edits that changes in the picture make.

use super::*;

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
fn a_tray_is_painted_and_its_pieces_move_whole() {
    let block = |board, rest| format!("sliding s {{ board {{ {board} }}; goal {{ ???; ?AA }}{rest} }}");
    let mut editor = Editor::new(&block("AA_; ___", ""));
    let mut carry = |from: usize, to: usize| {
        editor.change(json!({ "type": "swap", "sites": [from, to] })).map(String::from)
    };
    assert_eq!(carry(0, 2).unwrap_err(), "There is no room for A there.");
    assert_eq!(carry(1, 4).unwrap(), block("___; AA_", ""));
    assert_eq!(editor.paint("r1c3", "B").unwrap(), block("__B; AA_", ""));
    assert_eq!(editor.paint("r1c1", "x").unwrap(), block("x_B; AA_", "; fixed x"));
    assert_eq!(editor.choose("metric", "slides").unwrap(), block("x_B; AA_", "; fixed x; metric slides"));
    assert!(!editor.paint("r1c1", ".").unwrap().contains("fixed"));
    assert!(editor.choose("cars", "cars").unwrap().contains("cars"));
    assert!(!editor.choose("cars", "blocks").unwrap().contains("cars"));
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
        if ["board", "fen", "fixed", "maze", "scramble"]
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
            // A sliding piece of several squares does not swap, but moves as a whole.
            let change = if rng.bool() && !text.starts_with("sliding") {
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
