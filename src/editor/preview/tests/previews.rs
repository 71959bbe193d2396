//! What is shown of the block at the cursor.

use super::*;

/// One of the parts that the previewed puzzle refers to.
fn part<'a>(preview: &'a Value, name: &str) -> &'a Value {
    let index = preview["page"]["files"][0]["puzzles"][name][0].as_u64();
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
fn an_analysis_follows_the_steps_as_far_as_they_are_legal() {
    let mut editor = Editor::new("graph g { edges { a -- b; b -- c: 2; b -- d; d -- c: 3 }; from a; to c }");
    assert!(editor.solve()["analysis"].is_null());
    editor.after = Some(vec!["b".into(), "nowhere".into()]);
    let analysis = editor.solve()["analysis"].clone();
    assert_eq!([&analysis["steps"], &analysis["searching"]], [&json!(["b"]), &json!(false)]);
    let rows = analysis["moves"].as_array().unwrap().iter().map(|row| json!([row["value"], row["line"]]));
    assert_eq!(Vec::from_iter(rows), [json!(["cost 2", "c"]), json!(["cost 4", "d c"])]);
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
fn every_kind_has_a_thumbnail() {
    for seed in 0..30 {
        let document = samples::document(&samples::any(&mut Rng::with_seed(seed)));
        for model in document.puzzles.iter().filter_map(|puzzle| puzzle.model.as_deref()) {
            let svg = thumbnail(model, &Palette::new([model].into_iter())).unwrap();
            assert!(svg.starts_with("<svg xmlns") && svg.contains("viewBox"), "{svg}");
        }
    }
}
