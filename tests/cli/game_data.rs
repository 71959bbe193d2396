//! `puz export json`

use serde_json::Value;

use crate::sandbox::{PROJECT, Sandbox};

#[test]
fn every_kind_has_its_fields() {
    let text = r##"layout l { cells { a . b; c d . }; move R/L (a b d); move S (c d); goal { red ? x x }; colours { x: "#3366cc" } }
rotation p { title "</script>"; author "A"; note "n"; layout l; board { x red x o }; expect cost 1 }
rotation q { layout l; board { x red x o }; without S; goal same (a b); up to R }
rotation r { layout l; board { red x x o } }
checkers hop { board { . . .; . b .; w . . }; piece a1; expect solution a1xc3 }
checkers shot { rules english; fen "W:W24,25,32:B9,18,20"; goal win in 2 }
graph g { edges { a -- b: 0.1; b -> c }; from a; to c }
sequence s { strands { AB BA }; expect count 2 }"##;
    insta::assert_snapshot!(Sandbox::of(text).run("export json --solve").exits(0).transcript());
}

/// Plays the moves as a game program would, using nothing but the exported JSON.
#[test]
fn each_shipped_rotation_is_solved_by_playing_its_answer() {
    let files = ["rotation-game", "harbour", "rings", "topspin", "twiddle"]
        .map(|name| format!("{PROJECT}/puzzles/{name}.puz"));
    let printed = Sandbox::new().run(&format!("export json --solve {}", files.join(" "))).exits(0).stdout;
    let data: Value = serde_json::from_str(&printed).unwrap();
    let list = |value: &Value| value.as_array().unwrap().clone();
    let index = |value: &Value| value.as_u64().unwrap() as usize;
    let puzzles = list(&data["puzzles"]);
    assert!(puzzles.len() > 40);
    for puzzle in puzzles {
        let (layout, mut board) = (&data["layouts"][index(&puzzle["layout"])], list(&puzzle["board"]));
        for step in list(&puzzle["answer"]["solution"]) {
            let played = list(&layout["moves"]).into_iter().find(|other| other["name"] == step).unwrap();
            list(&played["sends"]).iter().zip(board.clone()).for_each(|(to, tile)| board[index(to)] = tile);
        }
        let is_alike =
            |group: &Value| list(group).iter().all(|cell| board[index(cell)] == board[index(&group[0])]);
        let holds = |goal: &Value| match goal.get("same") {
            Some(groups) => list(groups).iter().all(is_alike),
            None => list(&goal["tiles"])
                .iter()
                .zip(&board)
                .all(|(wanted, tile)| wanted.is_null() || wanted == tile),
        };
        assert!(list(&layout["goals"]).iter().any(holds), "{puzzle}");
    }
}
