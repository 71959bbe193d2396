//! Authors' own layouts, and `use`.

use crate::sandbox::{Sandbox, loopover};

const RING: &str = "layout ring {\n    cells {\n        a b\n        d c\n    }\n    move R (a b c d)\n    goal { 1 2; 4 3 }\n}\n";

#[test]
fn use_is_relative_to_its_file_and_not_transitive() {
    let sandbox = Sandbox::new()
        .with("lib/ring.puz", RING)
        .with("set/a.puz", "use \"../lib/ring.puz\"\nuse \"b.puz\"\nrotation p { layout ring; board { 2 3; 1 4 }; expect solution R }")
        .with("set/b.puz", "use \"a.puz\"\nrotation p { layout ring; board { 2 3; 1 4 } }");
    let run = sandbox.run("solve set --format json");
    assert_eq!(run.fields("result", "status"), ["solved", "invalid"]);
    assert_eq!(run.fields("diagnostic", "code"), ["unknown-layout"]);
}

#[test]
fn designers_mistakes_point_into_the_other_file() {
    let text = r#"use "ring.puz"
use "broken.puz"
use "folder.puz"
use "notes.txt"
layout own {
    cells { north south }
    move S/S' (north south)
    move T (south north)
    move S (nort south)
    move Rest (north)
}
rotation short { layout ring; board { 1 2 3; 4 } }
rotation lacking { layout ring; board { 1 2; 2 3 } }
"#;
    let sandbox =
        Sandbox::of(text).with("ring.puz", RING).with("broken.puz", "layout l { }").with("folder.puz/x", "");
    insta::assert_snapshot!(format!("{text}\n{}", sandbox.run("validate a.puz").stderr));
}

/// None of these spaces could be exhausted. Parity needs no search at all, whereas the stabiliser chain may be built
/// only after some searching.
#[test]
fn unsolvable_boards_are_refuted_by_group_theory() {
    let swapped = |side: usize| loopover(side, [1, 0].into_iter().chain(2..side * side));
    let turning: String = (0..40).map(|cell| format!("{cell} ")).collect();
    let wheels = format!(
        "layout l {{ cells {{ {turning} }}; goal {{ {turning} }}
         move A ({turning}); move B (0 2) (1 3); move C (0 2) }}
         rotation p {{ layout l; board {{ {} }} }}",
        turning.replacen("0 1 ", "1 0 ", 1)
    );
    for (text, proof) in [(swapped(5), "odd"), (swapped(15), "odd"), (wheels, "no combination")] {
        for algorithm in ["auto", "ida"] {
            let run = Sandbox::of(&text).run(&format!("solve --stats --algorithm {algorithm}")).exits(0);
            assert!(run.stdout.contains("unsolvable") && run.stdout.contains(proof), "{}", run.stdout);
            assert!(proof != "odd" || run.stdout.contains(" 0 nodes"), "{}", run.stdout);
        }
    }
}

/// With 1 MiB the table of boards near the goal (the perimeter) stays small, which leaves much more to the search.
#[test]
fn a_hard_board_has_one_answer_whatever_the_memory_and_the_threads() {
    let sandbox = Sandbox::of(loopover(4, [7, 0, 14, 3, 4, 15, 2, 6, 5, 12, 9, 11, 13, 8, 10, 1]));
    let ample = sandbox.run("solve --all --jobs 1").exits(0).stdout;
    assert!(ample.contains("cost 10"), "{ample}");
    for options in ["--jobs 4", "--memory 1 --jobs 1", "--memory 1 --jobs 3"] {
        assert_eq!(sandbox.run(&format!("solve --all {options}")).stdout, ample, "{options}");
    }
}

#[test]
fn a_wide_board_is_solved() {
    let mut tiles: Vec<usize> = (0..225).collect();
    tiles[15..30].rotate_left(2);
    tiles[210..].rotate_right(1);
    assert!(
        Sandbox::of(loopover(15, tiles)).run("solve --count").stdout.contains("L14 R1 R1  (3 solutions)")
    );
}

#[test]
fn a_solution_may_be_thousands_of_moves_long() {
    let text = "layout l { cells { a b c d e f g h i j k l m n o p q r s t u v w x y z A B C D }
                move M (a b c) (d e f g) (h i j k l) (m n o p q r s) (t u v w x y z A B C D) }
                rotation p { layout l; board { oxooxoooxooooxooooooxooooooooo } goal { xooxoooxooooxooooooxoooooooooo }; expect cost 4619 }";
    Sandbox::of(text).run("solve --count").exits(0);
}

#[test]
fn a_files_own_classic_is_meant_in_any_letter_case() {
    let text = "layout classic { cells { a b }; move X (a b); goal { 1 2 } }
                rotation p { layout Classic; board { 2 1 }; expect solution X }";
    Sandbox::of(text).run("solve").exits(0);
}

/// The layouts of a large file are shared by the files that use it, whereas those of a small file are copied.
#[test]
fn a_large_used_file_behaves_as_a_small_one() {
    let layout = |name: &str| format!("layout {name} {{ cells {{ a b }}; move S (a b); goal {{ x o }} }}\n");
    let results = [1, 400].map(|size| {
        let library =
            |prefix| layout("both") + &String::from_iter((0..size).map(|n| layout(&format!("{prefix}{n}"))));
        let puzzles = ["ring0", "disc0", "both", "Ring0"]
            .map(|name| format!("rotation {name} {{ layout {name}; board {{ o x }} }}\n"));
        let uses = "use \"../rings.puz\"\nuse \"../discs.puz\"\nuse \"../set/../rings.puz\"\n";
        let sandbox = Sandbox::new().with("rings.puz", library("ring")).with("discs.puz", library("disc"));
        let run = sandbox
            .with("set/a.puz", format!("{uses}{}{}", layout("disc0"), puzzles.concat()))
            .run("solve set --format json");
        let faults = run.records("diagnostic").into_iter();
        let faults = faults
            .map(|fault| format!("{} {} {}", fault["line"], fault["message"], fault["fix"]["replacement"]));
        (faults.collect::<Vec<_>>(), run.fields("result", "status"))
    });
    assert_eq!(results[0], results[1]);
    assert_eq!(results[0].1, ["solved", "invalid", "invalid", "invalid"]);
    assert!(results[0].0.len() == 3 && results[0].0[2].ends_with("\"ring0\""), "{:?}", results[0].0);
}
