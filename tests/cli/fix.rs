//! `puz solve --fix`

use crate::sandbox::Sandbox;

const RING: &str = "layout l { cells { a b c }; move R/L (a b c); goal { x y z } }\n";

#[test]
fn stale_expectations_are_rewritten_and_all_else_stays() {
    let (solvable, unsolvable) = ("layout l; scramble R", "layout l; board { y x z }");
    for (start, before, after) in [
        (solvable, "expect  cost 5  # why\n  expect count 2", "expect cost 1  # why\n  expect unique"),
        (
            solvable,
            "expect solution R R; expect count 3 up to order",
            "expect solution L; expect unique up to order",
        ),
        (solvable, "expect solution Q", "expect solution L"),
        (solvable, "expect solution {\n R # first\n } # last", "# first\n  expect solution L # last"),
        (solvable, "expect unsolvable", "expect cost 1"),
        (
            unsolvable,
            "expect cost 1\n  expect solution L\n  expect unique # kept",
            "expect unsolvable\n  # kept",
        ),
        (
            unsolvable,
            "expect cost 1; expect solution L; title \"t\"; expect unique",
            "expect unsolvable; title \"t\"",
        ),
        (unsolvable, "expect solution L; expect unique", "expect unsolvable"),
    ] {
        for line_end in ["\n", "\r\n"] {
            let file = |lines| {
                format!("\u{feff}{RING}rotation p {{\n  {start}\n  {lines}\n}}\n").replace('\n', line_end)
            };
            let sandbox = Sandbox::of(file(before));
            let run = sandbox.run("solve --fix --deny-warnings").exits(0);
            assert_eq!(sandbox.read("a.puz"), file(after), "{}", run.stderr);
            assert!(sandbox.run("solve --fix").exits(0).stderr.ends_with("; 0 expectations updated\n"));
        }
    }
}

#[test]
fn a_composers_line_and_claims_are_never_replaced_or_deleted() {
    let file = |rest| format!("checkers p {{ rules english; fen \"W:W24,25,32:B9,18,20\"; goal {rest} }}");
    let offers_an_update = |sandbox: &Sandbox| {
        sandbox.run("solve --format json").exits(1).stdout.contains("Update this expectation")
    };
    for rest in [
        "white wins; expect solution 32-28",
        "win; expect solution 32-28",
        "win; expect solution 25-21 20x27 32x6",
        "draw; expect solution 25-21 20x27; expect no-cook; expect no-dual; expect unique",
        "black wins; expect no-cook",
        "win in 1; expect cost 2; expect solution 25-20",
    ] {
        let sandbox = Sandbox::of(file(rest));
        sandbox.run("solve --fix").exits(1);
        assert_eq!(sandbox.read("a.puz"), file(rest));
        assert!(!offers_an_update(&sandbox), "{rest}");
    }
    // Without its goal, it is read as a crossing.
    let goalless =
        "checkers p { board { . b . .; . . . .; . . . .; w . . . }; expect solution a1-b2 b4-c3 b2xd4 }";
    let sandbox = Sandbox::of(goalless);
    assert!(sandbox.run("solve --fix").exits(1).stderr.contains("add `rules` and `goal win`"));
    assert_eq!(sandbox.read("a.puz"), goalless);

    let sandbox = Sandbox::of(file("win; expect cost 5; expect solution 25-21"));
    assert!(offers_an_update(&sandbox));
    sandbox.run("solve --fix").exits(0);
    assert_eq!(sandbox.read("a.puz"), file("win; expect cost 2; expect solution 25-21"));
}

#[test]
fn a_used_file_is_fixed_along_with_those_that_use_it() {
    let puzzle = "rotation p { layout l; scramble R; expect cost 5 }\n";
    let sandbox = Sandbox::of(format!("{RING}{puzzle}")).with("b.puz", format!("use \"a.puz\"\n{puzzle}"));
    assert!(sandbox.run("solve --fix").exits(0).stderr.ends_with("; 2 expectations updated\n"));
}

#[test]
fn what_is_not_chosen_or_cannot_be_fixed_is_left_and_reported_in_its_new_place() {
    let puzzle = |name: &str, rest: &str| format!("rotation {name} {{ layout l; scramble R; {rest} }}\n");
    let others = puzzle("q", "expect cost 7") + &puzzle("r", "expect cots 1");
    let sandbox = Sandbox::of(format!("{RING}{}{others}", puzzle("p", "expect solution {\nR\nR\n}")));
    let run = sandbox.run("solve --fix --only p --only r --format short").exits(1);
    assert_eq!(sandbox.read("a.puz"), format!("{RING}{}{others}", puzzle("p", "expect solution L")));
    assert!(
        run.stderr.starts_with("a.puz:4:") && run.stderr.contains("1 expectation updated"),
        "{}",
        run.stderr
    );
    assert!(sandbox.feed("solve --fix -", RING).exits(2).stderr.contains("standard input"));
}
