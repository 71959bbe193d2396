//! `puz explore`

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, loopover};

fn starter(family: &str) -> Sandbox {
    Sandbox::of(Sandbox::new().run(&format!("new {family}")).exits(0).stdout)
}

fn survey(sandbox: &Sandbox, options: &str, status: i32) -> Value {
    sandbox.run(&format!("explore --format json {options}")).exits(status).records("survey").remove(0)
}

#[test]
fn the_pocket_cube_has_its_published_counts() {
    let survey = survey(&starter("cube"), "", 0);
    let counts = [1, 9, 54, 321, 1847, 9992, 50136, 227536, 870072, 1887748, 623800, 2644];
    assert_eq!(survey["by_cost"], json!(counts));
    assert_eq!([&survey["complete"], &survey["greatest_cost"]], [&json!(true), &json!(11)]);
}

#[test]
fn the_classic_board_is_counted_without_visiting_it() {
    let survey = survey(&starter("classic"), "", 0);
    let counts: [u64; 14] = [
        38610, 308880, 1698840, 8030880, 33820248, 124134840, 400278348, 1098954804, 2316756348, 3172593156,
        1992066648, 312776400, 4053576, 192,
    ];
    assert_eq!([&survey["by_cost"], &survey["symmetries"]], [&json!(counts), &json!(8)]);
    let board =
        |tiles: &Value| Vec::from_iter(tiles.as_array().unwrap().iter().map(Value::to_string)).join(" ");
    let farthest = format!("rotation p {{ board {{ {} }}; expect cost 13 }}", board(&survey["farthest"][0]));
    Sandbox::of(farthest).run("solve").exits(0);
}

#[test]
fn a_survey_is_drawn_once_for_puzzles_with_the_same_tiles() {
    let text =
        "layout l { cells { a b c; d e f }; move L/L' (a b e d); move R/R' (b c f e); goal { x x x; ? ? ? } }
rotation p { layout l; board { o x o; x x y } }
sequence s { strands { AB } }
rotation q { layout l; board { x x x; o o y } }
rotation short { layout l; board { x x o; o o o }; expect unsolvable }";
    insta::assert_snapshot!(Sandbox::of(text).run("explore --count").exits(0).transcript());
}

#[test]
fn a_space_too_large_gives_the_layers_that_are_whole() {
    let survey = survey(&Sandbox::of(loopover(5, 0..25)), "--memory 8", 3);
    assert_eq!(survey["by_cost"].as_array().unwrap()[..2], [1, 20]);
    assert_eq!([&survey["complete"], &survey["limit"]], [&json!(false), &json!("memory")]);
    assert!(survey["greatest_cost"].is_null());
}

#[test]
fn counts_keep_all_their_digits() {
    let cells = Vec::from_iter((1..=30).map(|cell| format!("c{cell}"))).join(" ");
    let goal = format!("c1{}", " ?".repeat(29));
    let text = format!(
        "layout l {{ cells {{ {cells} }}; move R (c1 c2); goal {{ {goal} }} }}\nrotation p {{ layout l; board {{ {cells} }} }}"
    );
    let factorial_of_29 = "8841761993739701954543616000000";
    let printed = Sandbox::of(text).run("explore --format json").exits(0).stdout;
    assert!(printed.contains(&format!("\"by_cost\":[{factorial_of_29},{factorial_of_29}]")), "{printed}");
}

#[test]
fn there_must_be_a_valid_rotation() {
    assert!(
        Sandbox::of("sequence s { strands { AB } }").run("explore").exits(2).stderr.contains("no rotation")
    );
    assert!(
        Sandbox::of("rotation p { board { 1 } }").run("explore").exits(1).stderr.contains("wrong-tile-count")
    );
}
