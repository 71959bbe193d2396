//! What readers are shown on sheets, in the booklet and on the page.
//! tests/browser plays the page and prints the booklet.

use serde_json::{Value, json};

use crate::sandbox::{PROJECT, Sandbox, hard_loopover};

/// A problem whose composer's line has a weaker defence than the solver's line, and stops before the end.
const STAIRWAY: &str = r#"checkers p {
    title "Stairway"; author "A composer"
    note "Hint: give two."
    rules international; fen "W:W30,39,44,48,50:B9,11,18,19,28"; goal win
    expect solution 30-24 19x30 39-34 30x39 44x4 11-17
}"#;

/// The words of the sheet, the booklet and the page of the puzzle `p`.
fn published(text: &str, options: &str, status: i32) -> [String; 3] {
    let sandbox = Sandbox::of(text);
    let [sheet, booklet, page] = [("svg", "a/p.svg"), ("booklet", "booklet.html"), ("html", "index.html")]
        .map(|(format, file)| {
            sandbox
                .run_simulated(&format!("render --out . --steps --format {format} {options}"))
                .exits(status);
            sandbox.read(file)
        });
    let data = data(&page);
    let field = |name: &str| &data["files"][0]["puzzles"][name][0];
    let part = |name: &str| &data["parts"][field(name).as_u64().unwrap() as usize];
    let steps = Vec::from_iter(field("steps").as_array().unwrap().iter().map(|step| step.as_str().unwrap()))
        .join(" ");
    [
        words(&sheet),
        words(booklet.split_once("<body>").unwrap().1),
        format!("{steps} {} {} {}", field("notes"), part("words"), part("answer")),
    ]
}

pub fn words(markup: &str) -> String {
    let texts = markup.split('<').filter_map(|piece| Some(piece.split_once('>')?.1));
    Vec::from_iter(texts.flat_map(str::split_whitespace)).join(" ")
}

/// The JSON that is embedded in a page.
pub fn data(page: &str) -> Value {
    serde_json::from_str(page.split_once("application/json\">").unwrap().1.split_once("</script>").unwrap().0)
        .unwrap()
}

#[test]
fn the_composers_line_is_shown_with_their_notes() {
    for shown in published(STAIRWAY, "", 0) {
        assert!(
            shown.contains("44x4 11-17") && !shown.contains("11-16") && shown.contains("Hint: give two."),
            "{shown}"
        );
    }
}

#[test]
fn the_authors_line_is_shown_when_the_search_gives_up() {
    let found = Sandbox::of(hard_loopover())
        .run_simulated("solve --any --timeout 2 --format json")
        .exits(3)
        .records("result")
        .remove(0);
    let line = Vec::from_iter(
        found["best"]["solution"].as_array().unwrap().iter().map(|step| step.as_str().unwrap()),
    )
    .join(" ");
    let rotation = hard_loopover().replace("rotation p {", &format!("rotation p {{ expect solution {line};"));
    let opening =
        r#"checkers p { rules english; fen "B:W21-32:B1-12"; goal win; expect solution 11-15 23-19 }"#;
    for (text, line) in [(&*rotation, &*line), (opening, "11-15 23-19")] {
        for shown in published(text, "--timeout 0.2", 3) {
            assert!(shown.contains(line) && !shown.contains("gave up"), "{shown}");
        }
    }
}

#[test]
fn other_solutions_are_mentioned_and_names_have_no_quotes() {
    let map = r#"graph p { edges { a -> "b c"; a -> b; b -> d; "b c" -> d }; from a; to d; expect solution a "b c" d }"#;
    let [sheet, booklet, page] = published(map, "", 0);
    assert!(sheet.contains("a, b c, d") && booklet.contains("a, b c, d") && page.starts_with("a b c d"));
    assert!(
        [sheet, booklet, page]
            .iter()
            .all(|shown| shown.contains("one other solution") && !shown.contains("&quot;"))
    );

    let cooked = std::fs::read_to_string(format!("{PROJECT}/puzzles/wins.puz")).unwrap();
    let cooked = cooked[cooked.find("checkers cooked").unwrap()..].replace("checkers cooked", "checkers p");
    assert!(published(&cooked, "", 0).iter().all(|shown| shown.contains("It can also start with 19-15.")));
}

#[test]
fn a_board_with_no_solution_needs_no_group_theory() {
    let odd = "layout l { cells { a b c d e }; move R (a b c); move S (c d e); goal { 1 2 3 4 5 } }
        rotation p { layout l; board { 2 1 3 4 5 }; expect unsolvable }";
    let reason = "There is no solution: each move amounts to an even number of swaps of two tiles";
    assert!(published(odd, "", 0).iter().all(|shown| shown.contains(reason)));
}

#[test]
fn a_booklet_explains_a_layout_once_and_heeds_per_page() {
    let sandbox = Sandbox::new();
    for (options, pages) in [("", 7), ("--per-page 12", 4)] {
        sandbox
            .run(&format!("render {PROJECT}/puzzles/harbour.puz --out . --format booklet {options}"))
            .exits(0);
        let count = |text| sandbox.read("booklet.html").matches(text).count();
        assert_eq!(["class=\"page\"", "<article", "<li>", "wraps round"].map(count), [pages, 40, 40, 1]);
    }
    for options in ["--format booklet --per-page 0", "--per-page 4", "--format html --numbers"] {
        Sandbox::of(STAIRWAY).run(&format!("render --out . {options}")).exits(2);
    }
}

#[test]
fn a_diagram_is_black_and_white_between_its_composer_and_its_stipulation() {
    let sandbox = Sandbox::of(STAIRWAY);
    let numbers = Vec::from_iter((1..=50).map(|number| format!("{number} "))).concat();
    for (options, numbers) in [("", ""), ("--numbers", &numbers)] {
        sandbox.run(&format!("render --out . --format booklet {options}")).exits(0);
        let booklet = sandbox.read("booklet.html");
        let puzzle = &booklet[booklet.find("<article").unwrap()..booklet.find("</article").unwrap()];
        assert_eq!(
            words(puzzle),
            format!("1. Stairway A composer {numbers}White to play and win. Hint: give two.")
        );
        assert!(puzzle.contains("#000") && puzzle.contains("#fff"));
        assert!(
            puzzle
                .split('#')
                .skip(1)
                .all(|colour| ["000", "fff", "c8c8c8"].iter().any(|grey| colour.starts_with(grey)))
        );
    }
}

#[test]
fn a_puzzles_link_and_stamp_outlast_a_new_file_and_a_new_title_but_not_a_new_board() {
    let sandbox = Sandbox::new().with("pack/easy/levels.puz", "sequence p { strands { AB BA } }");
    let last = || {
        sandbox.run("render pack --out . --format html").exits(0);
        let file = data(&sandbox.read("index.html"))["files"].as_array().unwrap().last().unwrap().clone();
        (file["name"].clone(), file["puzzles"]["stamp"][0].clone())
    };
    let before = last();
    sandbox.write("pack/a/levels.puz", "sequence p { strands { 0A 1B } }");
    sandbox.write("pack/easy/levels.puz", "sequence p { title \"New\"; strands { AB BA } }");
    assert_eq!(last(), (json!("easy/levels"), before.1.clone()));
    sandbox.write("pack/easy/levels.puz", "sequence p { strands { AB AB } }");
    assert_ne!(last().1, before.1);
}

#[test]
fn a_page_of_a_thousand_levels_is_not_much_larger_than_their_file() {
    let sandbox = Sandbox::new();
    let pack = sandbox
        .run(&format!("generate {PROJECT}/puzzles/twiddle.puz --only twist --cost 6 --number 1000 --seed 1"))
        .exits(0)
        .stdout;
    sandbox.write("a.puz", &pack);
    sandbox.run("render --out . --format html").exits(0);
    let page = sandbox.read("index.html");
    assert!(5 * page.len() < 7 * pack.len(), "{} {}", page.len(), pack.len());
}

#[test]
fn a_line_that_is_proved_wrong_is_not_passed_off_as_right() {
    let study = r#"checkers p { rules english; fen "W:WK16:BK26"; goal white wins; expect solution 16-20 }"#;
    assert!(published(study, "", 1).iter().all(|shown| shown.contains("16-19") && !shown.contains("16-20")));
    let slow = r#"checkers p { rules english; fen "W:W24,25,32:B9,18,20"; goal win; expect solution 32-28 }"#;
    assert!(
        published(slow, "", 1)
            .iter()
            .all(|shown| shown.contains("32-28") && shown.contains("The quickest win has 25-21"))
    );
}

#[test]
fn moves_are_numbered_and_ordered_as_readers_expect() {
    let second = r#"checkers p { rules russian; fen "B:WKa1,Kc1,Ke1:BKh6"; goal white wins; expect solution h6-f8 a1-d4 f8-d6 }"#;
    assert!(published(second, "", 0)[..2].iter().all(|shown| shown.contains("1… h6-f8 2. a1-d4 f8-d6")));
    let flips = "layout l { cells { a b c }; move F10 (a c); move F2 (a b); goal { 1 2 3 } }\nrotation p { layout l; scramble { } }";
    assert!(published(flips, "", 0)[..2].iter().all(|shown| shown.contains("F2 F10")));
}

#[test]
fn the_scores_that_a_page_of_version_1_has_saved_are_still_found() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("render {PROJECT}/tests/stored/v1 --out . --format html")).exits(0);
    let data = data(&sandbox.read("index.html"));
    let column = |field| {
        let files = data["files"].as_array().unwrap().iter();
        files.filter_map(move |file: &Value| file["puzzles"].get::<&str>(field)?.as_array()).flatten()
    };
    let keys = column("stamp").zip(column("name"));
    let keys = keys.map(|(stamp, name)| format!("puz/{stamp}/{}", name.as_str().unwrap()));
    let stored = std::fs::read_to_string(format!("{PROJECT}/tests/stored/v1/score-keys.txt")).unwrap();
    assert_eq!(Vec::from_iter(keys), Vec::from_iter(stored.lines()));
}

#[test]
fn a_page_does_not_list_the_ways_to_meet_a_goal() {
    let list = |numbers: &mut dyn Iterator<Item = usize>| {
        String::from_iter(numbers.map(|number| format!("{number} ")))
    };
    let groups =
        String::from_iter((0..6).map(|group| format!("({})", list(&mut (4 * group..4 * group + 4)))));
    let (cells, board) = (list(&mut (0..24)), list(&mut (0..24).map(|cell| (cell + 1) % 24 / 4)));
    let sandbox = Sandbox::of(format!(
        "layout l {{ cells {{ {cells} }}; move A/B ({cells}); move S (0 1); goal same {groups}; up to A }}
        rotation p {{ layout l; board {{ {board} }} }}"
    ));
    sandbox.run("render --out . --format html").exits(0);
    let data = data(&sandbox.read("index.html"));
    let game = &data["parts"][data["files"][0]["puzzles"]["game"][0].as_u64().unwrap() as usize];
    assert!(game.is_object() && game.to_string().len() < 1000, "{game}");
}
