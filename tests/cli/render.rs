//! `puz render` and its sheets.

use std::fs;

use crate::sandbox::{PROJECT, Sandbox, endless};

/// The contents of a picture's `text` elements.
fn words(svg: &str) -> Vec<String> {
    let document = roxmltree::Document::parse(svg).unwrap();
    let texts = document.descendants().filter(|node| node.has_tag_name("text"));
    texts.filter_map(|node| node.text()).map(String::from).collect()
}

#[test]
fn a_picture_has_its_labels_and_its_solution_only_if_asked() {
    let sandbox = Sandbox::new();
    assert_eq!(
        sandbox
            .run_simulated(&format!("render {PROJECT}/puzzles --out plain"))
            .exits(0)
            .stdout
            .lines()
            .count(),
        138
    );
    let only =
        ["two-pulls", "stepping-stones", "long-way-round"].map(|name| format!("--only {name}")).join(" ");
    sandbox.run(&format!("render {PROJECT}/puzzles --out solved --steps {only}")).exits(0);
    for (path, labels, solution) in [
        ("rotation-game/two-pulls", "A B C D E F G H 1 2 3", "A C"),
        ("crossings/stepping-stones", "a h 1 8", "c1xe3 e3-f4 f4xd6xb8"),
        ("routes/long-way-round", "home school 9 8", "home park bridge school"),
    ] {
        let [plain, solved] =
            ["plain", "solved"].map(|folder| words(&sandbox.read(&format!("{folder}/{path}.svg"))));
        assert!(labels.split(' ').all(|label| plain.contains(&label.into())), "{plain:?}");
        assert!(solved.contains(&solution.into()) && !plain.contains(&solution.into()), "{solved:?}");
    }
}

#[test]
fn the_manuals_pictures_are_what_render_draws() {
    let sandbox = Sandbox::new();
    sandbox
        .run(&format!("render {PROJECT}/puzzles/rotation-game.puz --only two-pulls --steps --out ."))
        .exits(0);
    let shown = fs::read_to_string(format!("{PROJECT}/docs/images/two-pulls.svg")).unwrap();
    let drawn = sandbox.read("rotation-game/two-pulls.svg");
    assert_eq!(drawn.split_once("<!-- puz render").unwrap().0, shown.replace("\r\n", "\n"));
}

#[test]
fn no_name_leaves_the_folder_or_takes_anothers_file() {
    let long = "é".repeat(300);
    let names = [
        "a/b",
        "a_b",
        "A_B",
        "a_b-2",
        "../../up",
        "/tmp/root",
        "..",
        "nul",
        "a\\\\b",
        &long,
        &format!("{long}2"),
    ];
    let text: String =
        names.iter().map(|name| format!("sequence \"{name}\" {{ strands {{ A }} }}\n")).collect();
    let sandbox =
        Sandbox::of(&text).with("deep/a.puz", "sequence p { strands { A } }").with("b/...puz", &text);
    let run = sandbox.run("render a.puz deep b/...puz --out out").exits(0);
    insta::assert_snapshot!(run.stdout.replace(&"é".repeat(100), "é×100"));
    assert_eq!(fs::read_dir(sandbox.path("out/a")).unwrap().count(), names.len());
    assert_eq!(words(&sandbox.read("out/a/a_b.svg"))[0], "a_b");
}

#[test]
fn users_text_stays_text() {
    let text = "<b>&\x1b</svg>";
    let sandbox = Sandbox::of(format!(
        "graph p {{ title \"{text}\"; author \"{text}\"; note \"{text}\"; edges {{ a -> \"{text}\" }}; from a; to \"{text}\" }}"
    ));
    sandbox.run("render --out . --steps").exits(0);
    assert_eq!(words(&sandbox.read("a/p.svg")).iter().filter(|word| *word == "<b>&␛</svg>").count(), 4);
    sandbox.run("render --out . --format html --title <b>").exits(0);
    sandbox.run("render --out . --format booklet --title <b>").exits(0);
    for page in ["index.html", "booklet.html"].map(|name| sandbox.read(name)) {
        assert!(!page.contains("<b>") && !page.contains('\x1b'));
    }
}

#[test]
fn one_puzzles_trouble_does_not_stop_its_neighbours() {
    let edges: String = (0..300).map(|node| format!("{node} -> {}\n", node + 1)).collect();
    let others = format!("graph large {{ edges {{ {edges} }}; from 0; to 300 }}\nsequence broken {{ }}\n");
    let sandbox = Sandbox::of(endless() + &others);
    let run = sandbox.run("render --out .").exits(1);
    assert!(run.stdout == "a/p.svg\n" && run.stderr.contains("it has 301 nodes"), "{}", run.transcript());

    sandbox.run_simulated("render --out . --format html --only p --only large --timeout 0.2").exits(3);
    let page = sandbox.read("index.html");
    assert!(
        page.contains("too large to draw")
            && page.contains("No solution is known.")
            && page.contains("costs 300")
    );
    sandbox.run("render --out a.puz --only p").exits(2);
}

#[test]
fn having_nothing_to_render_is_no_success() {
    let sandbox = Sandbox::of("layout l { cells { a b }; move X (a b); goal { 1 2 } }");
    for format in ["svg", "html", "booklet"] {
        let run = sandbox.run(&format!("render --out out --format {format}")).exits(2);
        assert!(run.stderr.contains("no puzzle to render"), "{}", run.stderr);
    }
}

/// The value of `attribute` in each of a picture's elements that is called `element`.
fn attributes(svg: &str, element: &str, attribute: &str) -> Vec<String> {
    let document = roxmltree::Document::parse(svg).unwrap();
    let elements = document.descendants().filter(|node| node.has_tag_name(element));
    elements.filter_map(|node| node.attribute(attribute)).map(String::from).collect()
}

/// The colour of each tile in a picture. A tile is an outline with its label straight after it.
fn tile_fills(svg: &str) -> Vec<String> {
    let document = roxmltree::Document::parse(svg).unwrap();
    let labels = document.descendants().filter(|node| node.has_tag_name("text"));
    let outlines = labels.filter_map(|label| label.prev_sibling_element());
    let tiles = outlines.filter(|node| node.has_tag_name("path") && node.has_attribute("stroke-linejoin"));
    tiles.filter_map(|tile| tile.attribute("fill")).map(String::from).collect()
}

#[test]
fn a_tile_keeps_its_colour_across_a_pack_and_differs_from_its_neighbours() {
    let puzzle =
        |tiles: &str| format!("rotation {} {{ layout l; board {{ {tiles} }} }}\n", tiles.replace(' ', ""));
    let text = "layout l { cells { a b }; move X (a b); goal same a b }\n".to_string()
        + &["p q", "q r", "p r"].map(puzzle).concat();
    let sandbox = Sandbox::of(text);
    sandbox.run("render --out . --only pq --only qr").exits(0);
    sandbox.run("render --out . --only pr").exits(0);
    let [pq, qr, pr] = ["pq", "qr", "pr"].map(|name| tile_fills(&sandbox.read(&format!("a/{name}.svg"))));
    assert_eq!([&pq[0], &pq[1], &qr[1]], [&pr[0], &qr[0], &pr[1]]);
    assert!([pq, qr, pr].iter().all(|two| two[0] != two[1]));
}

#[test]
fn a_move_and_its_inverse_share_a_diagram() {
    let sandbox = Sandbox::of(
        "layout l { cells { a b c; d e f }; move X/Y (a c f d); goal same a b }\nrotation p { layout l; board { 1 2 3 1 2 3 } }",
    );
    sandbox.run("render --out .").exits(0);
    let sheet = sandbox.read("a/p.svg");
    assert_eq!(attributes(&sheet, "path", "d").iter().filter(|path| path.contains('Q')).count(), 4);
    assert!(words(&sheet).contains(&"X (back: Y)".into()));
}

#[test]
fn a_board_of_very_many_tiles_leaves_a_sheet_one_page() {
    let cells = Vec::from_iter((0..120).map(|cell| format!("c{cell}"))).join(" ");
    for design in ["circle R", "places { c0: 0 0; c1: 2 -1 }", ""] {
        let sandbox = Sandbox::of(format!(
            "layout l {{ cells {{ {cells} }}; move R ({cells}); goal {{ {cells} }}; {design} }}
             rotation p {{ layout l; scramble R }}"
        ));
        sandbox.run("render --out . --steps").exits(0);
        let size = |side| attributes(&sandbox.read("a/p.svg"), "svg", side)[0].parse::<u32>().unwrap();
        assert!(size("width") <= 680 && size("height") <= 940, "{design}");
    }
}

#[test]
fn long_names_many_goals_and_long_answers_leave_a_sheet_one_page() {
    let (long, cells) = ("very-".repeat(12), Vec::from_iter((0..33).map(|cell| format!("c{cell}"))));
    let rows = Vec::from_iter(cells.chunks(11).map(|row| row.join(" "))).join("; ");
    let goals: String = (13..33)
        .map(|cell| format!("goal {{ {} {long}y {} }}\n", "? ".repeat(cell), "? ".repeat(32 - cell)))
        .collect();
    let sandbox = Sandbox::of(format!(
        "layout l {{ cells {{ {rows} }}; move {long}R ({}); {goals} }}\nrotation goals {{ layout l; board {{ {long}y {} }} }}
         rotation steps {{ layout l; board {{ {long}y {1} }}; goal {{ {1} {long}y }} }}",
        cells.join(" "),
        "x ".repeat(32)
    ));
    sandbox.run("render --out . --steps").exits(0);
    for (name, ys) in [("goals", 21), ("steps", 2)] {
        let sheet = sandbox.read(&format!("a/{name}.svg"));
        assert!(sheet.matches(&format!("<title>{long}y<")).count() > ys, "{name}");
        assert!(attributes(&sheet, "svg", "width")[0].parse::<u32>().unwrap() <= 680, "{name}");
        assert!(attributes(&sheet, "svg", "height")[0].parse::<u32>().unwrap() <= 940, "{name}");
        assert!(tile_fills(&sheet).len() > 33, "{name}");
    }
}
