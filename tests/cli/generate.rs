//! `puz generate`

use std::collections::BTreeSet;

use crate::sandbox::{PROJECT, Sandbox};
use crate::studies::study;

/// The start of a command that generates puzzles like the shipped puzzle `name`.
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
        ("sequences", "dna", 6, 9, "--unique"),
        ("sequences", "seasons", 14, 20, ""),
    ] {
        // The sandbox lacks the files that the model uses, so the generated file must be self-contained.
        let sandbox = Sandbox::new();
        let order = format!("{} --cost {least}..{most} --number 5 --seed 1 {options}", shipped(file, name));
        let text = sandbox.run(&order).exits(0).stdout;
        sandbox.write("a.puz", &text);
        sandbox.run("fmt --check").exits(0);
        let results = sandbox.run("solve --deny-warnings --format json").exits(0).records("result");
        assert_eq!(results.len(), 5, "{text}");
        for result in results {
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
}

#[test]
fn the_seed_that_is_printed_repeats_a_random_run() {
    let order = |options: &str| {
        Sandbox::new().run(&format!("{} --cost 6 --number 2 {options}", shipped("twiddle", "twist"))).exits(0)
    };
    let random = order("");
    let seed = random.stderr.lines().next().unwrap().strip_prefix("seed ").unwrap();
    assert_eq!(order(&format!("--seed {seed}")).stdout, random.stdout);
}

fn costs(pack: &str) -> Vec<u64> {
    Sandbox::new().feed("solve - --deny-warnings --format json", pack).exits(0).costs()
}

#[test]
fn an_order_that_cannot_be_filled_gives_what_there_is_without_waiting() {
    let model = "layout ring { cells { a b c }; move R (a b c); goal { x o o } }\nrotation p { layout ring; board { o x o } }";
    let run =
        Sandbox::of(model).run("generate a.puz --cost 1..5 --number 3 --seed 1 --timeout 1000").exits(3);
    assert_eq!(costs(&run.stdout), [1], "the model itself is no new puzzle");
    insta::assert_snapshot!(run.stderr);
}

#[test]
fn climbers_that_run_out_of_time_say_what_they_saw() {
    let run = Sandbox::new()
        .run_simulated(&format!("{} --cost 7 --timeout 1", shipped("crossings", "first-hop")))
        .exits(3);
    assert!(run.stderr.contains("found 0 of 1") && run.stderr.contains("costs seen: "), "{}", run.stderr);
}

#[test]
fn each_cost_gets_its_share_in_order() {
    for (model, options, expected) in [
        (shipped("twiddle", "twist"), "--cost 9..max --each 2", &[9, 9, 10, 10, 11, 11][..]),
        (shipped("twiddle", "twist"), "--cost max --unique", &[8]),
        (shipped("twiddle", "twist"), "--cost 7..20 --number 4 --unique", &[7, 7, 8, 8]),
        (shipped("loopover", "sixteen"), "--cost 3..8 --each 1", &[3, 4, 5, 6, 7, 8]),
        (shipped("crossings", "downhill"), "--cost 4..5 --each 2", &[4, 4, 5, 5]),
        (shipped("sequences", "eight-strands"), "--cost 17..max --each 1", &[17, 18, 19, 20]),
        ("generate --layout classic".into(), "--cost max", &[13]),
    ] {
        assert_eq!(
            costs(&Sandbox::new().run(&format!("{model} {options} --seed 2")).exits(0).stdout),
            expected,
            "{model}"
        );
    }
}

/// The two single moves are mirror images.
#[test]
fn distinct_puzzles_are_not_symmetric_to_each_other_or_to_those_in_the_file() {
    let layout = "layout l { cells { a b c d; e f g h }; move L/L' (b c g f); goal { x x o o; x x o o } }\n";
    let made = |text: String, options: &str| {
        let order = format!("generate a.puz --layout l --cost 1 --number 9 --name level --seed 1 {options}");
        Sandbox::of(text).run(&order).exits(3).stdout.matches("\nrotation level-").count()
    };
    assert_eq!([made(layout.into(), ""), made(layout.into(), "--distinct")], [2, 1]);
    let with_one = format!("{layout}rotation p {{ layout l; scramble L }}");
    assert_eq!([made(with_one.clone(), ""), made(with_one, "--distinct")], [1, 0]);
}

#[test]
fn moves_that_commute_may_leave_a_puzzle_unique_up_to_order() {
    let sandbox = Sandbox::of("layout l { cells { a b c d }; move A (a b); move B (c d); goal { 1 2 3 4 } }");
    sandbox.run("generate a.puz --layout l --cost 2 --unique").exits(3);
    let pack = sandbox.run("generate a.puz --layout l --cost 2 --unique=up-to-order").exits(0).stdout;
    assert!(pack.contains("expect unique up to order") && costs(&pack) == [2], "{pack}");
}

#[test]
fn new_strands_keep_their_models_lengths_and_letters() {
    let pack = Sandbox::of("sequence s { strands { ABCD E FA } }")
        .run("generate a.puz --cost 6..max --each 5")
        .exits(0)
        .stdout;
    let rows = Vec::from_iter(
        pack.lines().filter_map(|line| line.strip_prefix("    strands { ")?.strip_suffix(" }")),
    );
    assert_eq!(rows.len(), 10);
    for row in rows {
        assert_eq!(Vec::from_iter(row.split(' ').map(str::len)), [4, 1, 2]);
        assert_eq!(String::from_iter(BTreeSet::from_iter(row.chars())), " ABCDEF");
    }
}

#[test]
fn what_cannot_be_done_is_refused() {
    let sandbox = Sandbox::of("rotation p { board { 1 2 3 } }").with("b.puz", study("W:W21-23:B1-3", "draw"));
    for (order, status, words) in [
        (shipped("sequences", "dna --distinct"), 2, "`--distinct` needs a `rotation` or a `sliding` puzzle"),
        (shipped("sequences", "dna --unique=up-to-order"), 2, "only a `rotation` has moves"),
        (shipped("sequences", "eight-strands --cost 19..21 --each 1"), 2, "at most 20"),
        (shipped("crossings", "downhill --cost max"), 2, "has a `--cost max`"),
        ("generate b.puz --layout wheel".into(), 2, "no layout called `wheel`"),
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
