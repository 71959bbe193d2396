//! `puz import ksolve`

use crate::sandbox::{Run, Sandbox};

/// Three pieces on a ring. `R` twists the piece that leaves the first place, and `x` turns the whole puzzle.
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

/// After `R`, the twisted piece is the one that has left the first place, not the one that has come there.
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
        (RING.into(), "MoveLimits\nR 1\nEnd", "cannot express `MoveLimits`"),
        (changed("Move x", "Ignore\nEnd\nBlock\nCORNERS\n1 2\nEnd\nMove x"), "", "cannot express `Block`"),
        (RING.into(), "", "no puzzle to import"),
    ] {
        let run = import(&definition, scrambles).exits(1);
        assert!(run.stdout.is_empty() && run.stderr.contains(words), "{words}: {}", run.stderr);
    }
}

/// Six beads in a ring, two neighbours of which can be swapped.
const BEADS: &str = "Set B 6 1\nSolved\nEnd\nMove A\nB\n2 3 4 5 6 1\nEnd\nMove S\nB\n2 1 3 4 5 6\nEnd\n";

/// The summary of an import from a `.def` file, and the costs of its puzzles.
fn from_ksolve(definition: &str, scrambles: &str) -> (String, Vec<u64>) {
    let sandbox = Sandbox::new().with("a.def", definition).with("a.txt", scrambles);
    let run = sandbox.run("import ksolve a.def --scrambles a.txt --deny-warnings").exits(0);
    (run.stderr, sandbox.feed("solve - --format json", run.stdout).exits(0).costs())
}

#[test]
fn hints_for_ksolves_search_are_passed_over_and_its_metric_is_kept() {
    let definition = format!("{BEADS}ParallelMoves\nA S\nEnd\nMultiplicators\nA A A2\nEnd\n");
    let far = "ScrambleAlg far\nA3\nEnd\n";
    let scrambles = format!("Slack 2\n{far}MaxDepth 1\nQTM\n{far}RandomScramble r\nEnd\nHTM\n{far}");
    assert_eq!(
        from_ksolve(&definition, &scrambles),
        ("3 puzzles imported, 1 random scramble skipped\n".into(), vec![1, 3, 1])
    );
}

#[test]
fn a_move_called_x_is_kept_unless_it_turns_the_whole_puzzle() {
    let scramble = "ScrambleAlg s\nx\nEnd\n";
    assert_eq!(
        from_ksolve(&BEADS.replace("Move A", "Move x"), scramble),
        ("1 puzzle imported\n".into(), vec![1])
    );
    let swaps =
        "Set B 3 1\nSolved\nEnd\nMove P\nB\n2 1 3\nEnd\nMove Q\nB\n1 3 2\nEnd\nMove x\nB\n3 2 1\nEnd\n";
    assert_eq!(
        from_ksolve(swaps, scramble),
        ("1 puzzle imported, `x` left out for turning the whole puzzle\n".into(), vec![3])
    );
}
