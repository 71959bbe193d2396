//! `puz import ksolve`

use crate::sandbox::{Run, Sandbox};

/// Three pieces on a ring. `R` turns the one that leaves the first place, and `x` is a turn of the whole puzzle.
const RING: &str = "# A ring
Name Ring
Set CORNERS 3 3
Set CENTRES 2 2

Solved
CENTRES
1 2
0 ?
End

Move R
CORNERS
3 1 2
1 0 0
End

MoveSequence Z F R3
MoveAlias Q R2

MoveTransformation F
CENTRES
1 0
1 0
End

Move x
CENTRES
2 1
End
";

fn import(definition: &str, scrambles: &str) -> Run {
    Sandbox::new()
        .with("ring.tws", definition)
        .with("a.scr", scrambles)
        .run("import ksolve ring.tws --scrambles a.scr")
}

fn costs(scrambles: &str) -> Vec<u64> {
    let text = import(RING, scrambles).exits(0).stdout;
    Sandbox::new().feed("solve - --format json", text).exits(0).costs()
}

#[test]
fn orientations_become_stickers() {
    let scrambles = "ScrambleAlg one\nR2' Q, F\nEnd\nScrambleAlg one\nx\nEnd\n";
    insta::assert_snapshot!(import(RING, scrambles).exits(0).transcript());
}

/// The turn is on the piece that has left the first place, not on the one that has come there.
#[test]
fn each_way_to_write_a_position_means_the_same() {
    let after_r = "ScrambleAlg a\nR\nEnd\nScramble b\nCORNERS\n3 1 2\n0 1 0\nEnd\nScrambleState c\nCORNERS\n2 0 1\n0 1 0\nEnd";
    assert_eq!(costs(after_r), [1; 3]);
    assert_eq!(costs("ScrambleAlg a\nR R R R\nEnd\nScramble b\nCENTRES\n1 2\n0 1\nEnd"), [1, 0]);
}

#[test]
fn a_definition_alone_can_be_explored() {
    let text = Sandbox::new()
        .feed("import ksolve -", "Set P 4 1\r\nSolved\r\nEnd\r\nMove R # all\r\nP\r\n2 3 4 1\r\nEnd");
    let run = Sandbox::new().feed("explore - --format json", text.exits(0).stdout).exits(0);
    assert_eq!(run.records("survey")[0]["by_cost"], serde_json::json!([1, 3]));
}

#[test]
fn what_cannot_be_read_or_said_is_refused_by_name() {
    let changed = |old: &str, new: &str| RING.replacen(old, new, 1);
    for (definition, scrambles, words) in [
        (changed("Move x", "Illegal CORNERS 1 2\nMove x"), "", "cannot express `Illegal`"),
        (changed("CORNERS 3 3", "CORNERS 100 3"), "", "needs 300 cells"),
        (
            changed("CORNERS 3 3", "CORNERS 3 83").replace("MoveAlias", "MoveSequence"),
            "",
            "more than 255 moves",
        ),
        (changed("3 1 2", "3 1 1"), "", "each piece once, from 1 to 3"),
        (changed("3 1 2", "3 1"), "", "has 2 numbers, but the set `CORNERS` has 3 pieces"),
        (changed("1 0 0", "3 0 0"), "", "an orientation from 0 to 2"),
        (changed("1 2\n0 ?", "1 1\n0 ?"), "", "not everywhere"),
        (changed("F R3", "F Z"), "", "made of itself"),
        (changed("Move x", "Move R"), "", "two moves are called `R`"),
        (RING.into(), "ScrambleAlg a\nR S\nEnd", "a.scr:2:3"),
        (RING.into(), "ScrambleAlg a\nR", "has no `End`"),
        (RING.into(), "Scramble a\nCORNERS\n1 1 2\nEnd", "not the pieces"),
        (RING.into(), "Scramble a\nCORNERS\n1 ? 2\nEnd", "a piece that is `?`"),
        (RING.into(), "MaxDepth 5", "cannot express `MaxDepth`"),
        (RING.into(), "", "no puzzle to import"),
    ] {
        let run = import(&definition, scrambles).exits(1);
        assert!(run.stdout.is_empty() && run.stderr.contains(words), "{words}: {}", run.stderr);
    }
}
