//! `puz generate`

use std::collections::BTreeSet;

use crate::sandbox::{PROJECT, Sandbox};
use crate::studies::study;

fn shipped(file: &str, name: &str) -> String {
    format!("generate {PROJECT}/puzzles/{file}.puz --only {name}")
}

#[test]
fn every_sort_of_model_yields_distinct_puzzles_of_the_cost_asked_for() {
    for (file, name, least, most, options) in [
        ("rotation-game", "two-pulls", 12, 12, ""),
        ("rotation-game", "two-pulls", 7, 7, "--unique"),
        ("rings", "left-ring", 4, 9, "--unique"),
        ("loopover", "sixteen", 6, 6, ""),
        ("twiddle", "no-way-back", 3, 3, ""),
        ("crossings", "stepping-stones", 2, 2, "--unique"),
        ("crossings", "downhill", 4, 5, ""),
        ("wins", "crowned-in-passing", 3, 3, "--unique"),
    ] {
        // Far from the model's `use`, so the result must stand on its own.
        let sandbox = Sandbox::new();
        let order = format!("{} --cost {least}..{most} --number 5 --seed 1 {options}", shipped(file, name));
        let text = sandbox.run(&order).exits(0).stdout;
        sandbox.write("a.puz", &text);
        sandbox.run("fmt --check").exits(0);
        for result in sandbox.run("solve --deny-warnings --format json").exits(0).records("result") {
            assert!((least..=most).contains(&result["cost"].as_u64().unwrap()), "{result}");
            assert!(options.is_empty() || result["count"] == 1, "{result}");
        }
        let bodies = text.split("\n\n").filter(|block| block.contains("expect cost"));
        assert_eq!(
            BTreeSet::from_iter(bodies.map(|block| block.split_once('{').unwrap().1)).len(),
            5,
            "{text}"
        );
    }
}

#[test]
fn a_seed_gives_the_same_puzzles_on_any_number_of_threads() {
    let order = |options: &str| {
        Sandbox::new().run(&format!("{} --number 2 {options}", shipped("rotation-game", "seven"))).exits(0)
    };
    let pinned = order("--seed 7 --jobs 1").stdout;
    insta::assert_snapshot!(pinned);
    assert_eq!(order("--seed 7 --jobs 4").stdout, pinned);

    let random = order("");
    let seed = random.stderr.lines().next().unwrap().strip_prefix("seed ").unwrap();
    assert_eq!(order(&format!("--seed {seed}")).stdout, random.stdout);
}

#[test]
fn an_order_that_cannot_be_filled_gives_what_there_is() {
    let model = "layout ring { cells { a b c }; move R (a b c); goal { x o o } }\nrotation p { layout ring; board { o x o } }";
    let run = Sandbox::of(model).run("generate a.puz --cost 1..2 --number 3 --timeout 1").exits(3);
    assert_eq!(
        run.stdout.matches("rotation p-").count(),
        1,
        "the model itself is no new puzzle: {}",
        run.stdout
    );
    assert!(run.stderr.contains("found 1 of 3") && run.stderr.contains("costs seen: 0 (×"), "{}", run.stderr);
}

#[test]
fn what_cannot_be_done_is_refused() {
    let sandbox = Sandbox::of("rotation p { board { 1 2 3 } }").with("b.puz", study("W:W21-23:B1-3", "draw"));
    for (order, status, words) in [
        (shipped("routes", "ferries"), 2, "only a `rotation` or a `checkers` puzzle"),
        (shipped("wins", "stairway"), 2, "write `goal win in N`"),
        (shipped("wins", "crowned-in-passing --cost 4"), 2, "a cost of at most 3"),
        (shipped("wins", "crowned-in-passing --cost 0"), 2, "a cost of at least 1"),
        (shipped("endings", "the-breeches --cost 3"), 2, "a draw has no length"),
        ("generate b.puz".into(), 2, "up to 5 pieces"),
        (shipped("rings", "knot --cost 9..4"), 2, "write 4..9"),
        (format!("generate {PROJECT}/puzzles/rings.puz"), 2, "pick the model with `--only`"),
        ("generate a.puz".into(), 1, "wrong-tile-count"),
    ] {
        let run = sandbox.run(&order).exits(status);
        assert!(run.stdout.is_empty() && run.stderr.contains(words), "{}", run.stderr);
    }
}

#[test]
fn a_large_order_is_one_valid_file() {
    let sandbox = Sandbox::new();
    let order = format!("{} --cost 5 --number 600 --seed 1", shipped("loopover", "sixteen"));
    sandbox.write("a.puz", sandbox.run(&order).exits(0).stdout);
    sandbox.run("fmt --check").exits(0);
    assert!(
        sandbox.run("solve --deny-warnings").exits(0).stderr.starts_with("600 puzzles in 1 file: 600 solved")
    );
}

#[test]
fn studies_are_made_alike_on_any_number_of_threads() {
    let mut packs = Vec::new();
    for (name, options) in [("two-kings-against-one", "--cost 4..5"), ("the-breeches", "--unique")] {
        let sandbox = Sandbox::new();
        let order = format!("{} --number 2 --seed 1 {options}", shipped("endings", name));
        let pack = sandbox.run(&format!("{order} --jobs 1")).exits(0).stdout;
        assert_eq!(sandbox.run(&format!("{order} --jobs 3")).exits(0).stdout, pack);
        sandbox.feed("solve - --deny-warnings", &pack).exits(0);
        packs.push(pack);
    }
    insta::assert_snapshot!(packs.join("\n"));
}
