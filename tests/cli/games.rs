//! The games of draughts: their rules by name, their boards and their notation.

use serde_json::json;

use crate::sandbox::{PROJECT, Sandbox};

fn problem(rules: &str, fen: &str, rest: &str) -> String {
    format!("checkers p {{ rules {rules}; fen \"{fen}\"; goal win in 1; {rest} }}\n")
}

fn shipped() -> Sandbox {
    Sandbox::of(std::fs::read(format!("{PROJECT}/puzzles/games.puz")).unwrap())
}

#[test]
fn an_illegal_move_is_told_which_rule_it_breaks() {
    let objection = |&(rules, fen, step): &(&str, &str, &str)| {
        let run = Sandbox::of(problem(rules, fen, &format!("expect solution {step}")))
            .run("validate --format json");
        format!("{rules}: {}\n", run.exits(1).fields("diagnostic", "message").join(" | "))
    };
    let cases = [
        ("russian", "W:Wb6:Bc7,f6", "b6:d8"),
        ("russian", "W:WKa1:Bc3,f4", "a1:h8"),
        ("russian", "W:WKa1:Bc3,f4", "a1:e5"),
        ("russian", "W:Wc3:Bd4", "c3-b4"),
        ("russian", "W:Wc3:Bh8", "e3-d4"),
        ("pool", "W:W10:B7,8", "10x3"),
        ("brazilian", "W:Wa3,g3:Bb4,f4,f6", "a3xc5"),
        ("czech", "W:Wa3,Kg3:Bb4,f4", "a3xc5"),
        ("czech", "W:Wa3,e5:Bb4,f4", "e5xg3"),
        ("spanish", "W:Wb3,h3:Bc4,Kg4", "b3xd5"),
        ("italian", "W:Wb3:BKc4", "b3xd5"),
        ("italian", "W:Wb3,h3:BKc4,g4", "b3xd5"),
        ("italian", "W:Wb3,Kh3:Bc4,g4", "b3xd5"),
        ("italian", "W:WKb3,Kh3:Bc4,Kg4", "b3xd5"),
        ("italian", "W:WKb3,Kh3:Bc4,Kc6,Kg4,g6", "b3xb7"),
    ];
    insta::assert_snapshot!(cases.iter().map(objection).collect::<String>());
}

#[test]
fn each_game_has_its_own_squares() {
    for (rules, fen, written) in [
        ("russian", "W:W22:B18", "c3:e5"),
        ("brazilian", "W:Wc3:Bd4", "c3xe5"),
        ("czech", "W:Wc3:Bd4", "c3xe5"),
        ("pool", "W:Wc3:Bd4", "22x15"),
        ("italian", "W:Wb1:Bc2", "29x22"),
        ("spanish", "W:Wh1:Bg2", "1x10"),
    ] {
        let run = Sandbox::of(problem(rules, fen, "")).run("solve --format json").exits(0);
        assert_eq!(run.records("result")[0]["solution"], json!([written]), "{rules}");
    }
}

#[test]
fn a_russian_move_is_read_however_it_is_typed() {
    for step in ["c3:e5", "c3xe5", "C3:E5", "22x15", "\"c3:e5\"", "с3:е5", "с3хе5"] {
        Sandbox::of(problem("russian", "W:Wc3:Bd4", &format!("expect solution 1. {step}")))
            .run("solve")
            .exits(0);
    }
}

#[test]
fn a_position_is_faulted_in_its_games_terms() {
    let unmirrored = "checkers m { rules italian; goal win; board { .b......; ........; ........; ........; ........; ........; ........; w....... } }\n";
    let fens = [
        ("spanish", "W:W29:B20"),
        ("russian", "W:Wb8:Ba5"),
        ("russian", "W:Wa2:Ba5"),
        ("czech", "W:Wa1:Ba1"),
    ];
    let name = |(number, (rules, fen))| problem(rules, fen, "").replace(" p ", &format!(" p{number} "));
    let run = Sandbox::of((0..).zip(fens).map(name).collect::<String>() + unmirrored)
        .run("validate --format json")
        .exits(1);
    let told = |fault: serde_json::Value| format!("{}; {}\n", fault["message"], fault["help"]);
    insta::assert_snapshot!(run.records("diagnostic").into_iter().map(told).collect::<String>());
}

#[test]
fn boards_are_drawn_as_their_games_have_them() {
    insta::assert_snapshot!(
        shipped().run("solve --steps --only crowned-on-the-way --only two-before-one").exits(0).stdout
    );
}

#[test]
fn a_mirrored_board_is_pictured_with_its_colours_swapped() {
    let first_squares = |rules: &str| {
        let sandbox = Sandbox::of(problem(rules, "W:W18:B14", ""));
        sandbox.run_simulated("render --out pictures").exits(0);
        let svg = sandbox.read("pictures/a/p.svg");
        let svg = roxmltree::Document::parse(&svg).unwrap();
        let squares = svg
            .descendants()
            .filter(|node| node.has_tag_name("path"))
            .filter_map(|node| node.attribute("fill"));
        Vec::from_iter(squares.filter(|fill| fill.starts_with('#')).take(2).map(String::from))
    };
    let (usual, mirrored) = (first_squares("english"), first_squares("italian"));
    assert!(
        usual[0] != usual[1] && [&usual[0], &usual[1]] == [&mirrored[1], &mirrored[0]],
        "{usual:?} {mirrored:?}"
    );
}

#[test]
fn every_game_goes_to_pdn_and_back() {
    let sandbox = shipped();
    let exported = sandbox.run("export pdn --solve a.puz").exits(0).stdout;
    let essentials = exported
        .lines()
        .filter(|line| ["[Result", "[GameType", "[FEN", "1."].iter().any(|start| line.starts_with(start)));
    insta::assert_snapshot!(essentials.collect::<Vec<_>>().join("\n"));
    sandbox.write("a.pdn", &exported);
    sandbox.write("a.puz", sandbox.run("import pdn a.pdn --deny-warnings").exits(0).stdout);
    assert_eq!(sandbox.run("export pdn a.puz").exits(0).stdout, exported);
}

#[test]
fn puzzles_are_generated_on_a_mirrored_board() {
    let sandbox = shipped();
    sandbox.write("a.puz", sandbox.read("a.puz").replace("goal win", "goal win in 2"));
    let made =
        sandbox.run("generate a.puz --only two-before-one --cost 2 --number 3 --seed 1").exits(0).stdout;
    assert_eq!(
        Sandbox::of(made).run("solve --format json").exits(0).fields("result", "status"),
        ["solved"; 3]
    );
}

#[test]
fn a_snapshot_quotes_a_name_that_only_looks_like_a_capture() {
    let graph = "graph g { edges { s -> \"a1:c3\" }; from s; to \"a1:c3\" }\n";
    let sandbox = Sandbox::of(problem("russian", "W:Wa1:Bb2", "") + graph);
    sandbox.run("test --update").exits(0);
    let stored = sandbox.read("snapshots/a.puz.snap");
    assert!(stored.contains("solution: a1:c3\n") && stored.contains(" \"a1:c3\"\n"), "{stored}");
}
