//! `puz new`

use crate::sandbox::Sandbox;

#[test]
fn every_family_is_valid_and_formatted_from_its_least_size_to_its_greatest() {
    let sandbox = Sandbox::new();
    for (family, sizes) in [
        ("classic", ""),
        ("loopover", "2 2x3 15"),
        ("twiddle", "2 4X3 12"),
        ("oriented-twiddle", "2 7"),
        ("rings", "10 20 128"),
        ("topspin", "5 7 100"),
        ("pancakes", "3 4 100"),
        ("cube", "3x3x3 4 6"),
        ("fifteen", "2 2x3 3 11"),
        ("rush-hour", ""),
        ("klotski", ""),
        ("checkers", ""),
        ("draughts", ""),
        ("graph", ""),
        ("sequence", ""),
    ] {
        for size in sizes.split_whitespace().map(|size| format!("--size={size}")).chain([String::new()]) {
            let text = sandbox.run(&format!("new {family} {size}")).exits(0).stdout;
            assert!(text.starts_with("# "), "{text}");
            sandbox.write(&format!("{family}{size}.puz"), text);
        }
    }
    sandbox.run("fmt --check").exits(0);
    let results = sandbox.run("solve --deny-warnings --format json").exits(0).records("result");
    assert_eq!(results.len(), 39);
    assert!(results.iter().all(|result| result["cost"].as_u64() > Some(0)), "{results:?}");
}

#[test]
fn the_cube_turns_as_a_real_one() {
    let cube = Sandbox::new().run("new cube --size 3").stdout;
    let puzzle = |name: &str, steps: String| {
        format!("rotation {name} {{ layout cube; scramble {steps}; expect cost 0 }}\n")
    };
    let t_permutation = "R U R' U' R' F R2 U' R' U' R U R' F' ";
    let known = puzzle("t", t_permutation.repeat(2))
        + &puzzle("sexy", "L D L' D' ".repeat(6))
        + &puzzle("b", "B U ".repeat(105));
    Sandbox::of(cube + &known).run("solve").exits(0);
}

#[test]
fn a_size_that_does_not_suit_is_refused() {
    for (arguments, words) in [
        ("cube --size 7", "a number from 2 to 6"),
        ("pancakes --size 3x4", "a number from 3 to 100"),
        ("rings --size 9", "an even number"),
        ("loopover --size 1x4", "each from 2 to 15"),
        ("graph --size 3", "has no `--size`"),
        ("loopover --size big", "such as 4x3"),
    ] {
        let run = Sandbox::new().run(&format!("new {arguments}")).exits(2);
        assert!(run.stdout.is_empty() && run.stderr.contains(words), "{}", run.stderr);
    }
}
