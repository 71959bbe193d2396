//! A graph's `maze`, `estimates` and `places`.

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

#[test]
fn a_maze_is_the_same_however_it_is_spaced_and_is_drawn_as_a_grid() {
    let spaced = "graph m {\n    maze {\n        S 9 G\n        . X .\n        . . 2\n    }\n}\n";
    for text in [
        spaced,
        "graph m { maze { S9G; .X.; ..2 } }",
        "graph m {\r\nmaze\r\n{\r\n\tS,9,G\r\n.X . # a wall\r\n..2\r\n}}",
    ] {
        insta::allow_duplicates! {
            insta::assert_snapshot!(Sandbox::of(text).run("solve --steps").exits(0).stdout);
        }
    }
    Sandbox::of(spaced).run("fmt --check").exits(0);
}

#[test]
fn each_fault_of_a_maze_or_a_map_is_named() {
    let statements = [
        "maze { S.; .. }",
        "maze { G.; .. }",
        "maze { SS; .G }",
        "maze { S.o; ..G }",
        "maze { S..; ..; ..G }",
        "maze {\nS.#\n..G\n}",
        "maze { SG }; from a",
        "maze { SG }; edges { a -> b }",
        "maze { S000G }",
        "maze { S.G }; expect solution r1c1 r1c3",
        "edges { a -> b }; from a; to b; estimates { c: 1 }",
        "edges { a -> b }; from a; to b; estimates { a: 1; a: 0 }",
        "edges { a -> b }; from a; to b; estimates { a: -1 }",
        "edges { a -> b }; from a; to b; estimates { a: 1; b: 1 }",
        "edges { a -> b; b -> c: 5 }; from a; to c; estimates { a: 6; b: 2 }",
        "edges { a -> b }; from a; to b; places { a: 1 }",
        "edges { a -> b }; from a; to b; places { a: -1 2; b: -1 2 }",
        "",
    ];
    let text: String =
        (1..).zip(statements).map(|(number, body)| format!("graph g{number} {{ {body} }}\n")).collect();
    insta::assert_snapshot!(Sandbox::of(text).run("validate --format short").exits(1).transcript());
}

#[test]
fn a_misleading_estimate_shows_in_the_trace_but_not_in_the_answer() {
    let text = "graph g { edges { s -> a; a -> t; s -> t: 3 }; from s; to t; estimates { a: 5 } }";
    insta::assert_snapshot!(Sandbox::of(text).run("solve --algorithm astar --trace").exits(0).transcript());
}

#[test]
fn a_game_gets_a_mazes_rows_and_edges_and_a_maps_places() {
    let text = "graph m { maze { S3; XG } }\ngraph g { edges { a -> b }; from a; to b; estimates { a: 0.5 }; places { b: -1.5 2 } }";
    let data: Value = serde_json::from_str(&Sandbox::of(text).run("export json").exits(0).stdout).unwrap();
    let (maze, map) = (&data["puzzles"][0], &data["puzzles"][1]);
    assert_eq!([&maze["maze"], &maze["nodes"]], [&json!(["S3", "XG"]), &json!(["r1c1", "r1c2", "r2c2"])]);
    assert_eq!(maze["edges"][0], json!({ "from": "r1c1", "to": "r1c2", "cost": 3 }));
    assert_eq!(
        [&map["estimates"], &map["places"]],
        [&json!({ "a": 0.5, "b": 0 }), &json!({ "b": [-1.5, 2.0] })]
    );
}

#[test]
fn digits_are_one_cost_where_the_squares_are_set_apart() {
    for (rows, cost) in [
        ("S, 12, G; 1, 15, 1; 1, 11, 1", 13),
        ("S 100 G; . 007 .", 10),
        ("S12G; 9999", 4),
        ("S 20 G; .X.; ...", 6),
    ] {
        let sandbox = Sandbox::of(format!("graph m {{ maze {{ {rows} }} }}"));
        for _ in 0..2 {
            assert_eq!(sandbox.run("solve --format json").exits(0).costs(), [cost], "{rows}");
            sandbox.run("fmt").exits(0);
        }
    }
    let sandbox = Sandbox::of("graph m { maze { S 120 G; . 7 . } }");
    insta::assert_snapshot!(sandbox.run("solve --steps").exits(0).stdout);
    assert!(sandbox.run("export json").exits(0).stdout.contains(r#""S 120 G""#));
    for cost in ["1.5", "1000001", "99999999999"] {
        let run = Sandbox::of(format!("graph m {{ maze {{ S {cost} G }} }}")).run("validate").exits(1);
        assert!(run.stderr.contains("a square costs a whole number up to 1000000"), "{}", run.stderr);
    }
}

#[test]
fn spaces_as_the_floor_are_refused_and_not_formatted_away() {
    for rows in [
        "XXXXXX\nXS   X\nXXXX X\nXG   X\nXXXXXX",
        "XS X\nX XX\nX GX",
        "S  G",
        "S\nXX\n G",
        "S. 9\n. XG",
        "S  X.\nX  XG",
        "S 5 X\nX   G",
    ] {
        let text = format!("graph m {{\nmaze {{\n{rows}\n}}\n}}\n");
        let sandbox = Sandbox::of(&text);
        assert!(sandbox.run("solve").exits(1).stderr.contains("error[spaces-as-floor]"), "{rows}");
        sandbox.run("fmt").exits(1);
        assert_eq!(sandbox.read("a.puz"), text);
    }
    for rows in ["S G; X X", "S G; XX", "S.. ..X; ... ..G"] {
        Sandbox::of(format!("graph m {{ maze {{ {rows} }} }}")).run("solve --deny-warnings").exits(0);
    }
}

#[test]
fn a_comma_neither_hides_an_empty_cell_nor_splits_a_number() {
    for (rows, words) in [
        ("S,,5; 1,G", "before this comma is empty"),
        ("S,X; ,X,G", "is empty"),
        ("S 1,200 G", "within a number"),
    ] {
        let sandbox = Sandbox::of(format!("graph m {{ maze {{ {rows} }} }}"));
        assert!(sandbox.run("fmt").exits(1).stderr.contains(words), "{rows}");
    }
}
