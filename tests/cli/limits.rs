//! What is still answered when a limit is reached, and that the limits hold.

use serde_json::{Value, json};

use crate::sandbox::{Run, Sandbox, loopover};

/// Joins the texts for the numbers below `count`.
fn each(count: usize, text: impl FnMut(usize) -> String) -> String {
    (0..count).map(text).collect()
}

/// The first result of a run, the codes of all its diagnostics, and the run itself.
fn findings(run: Run) -> (Value, Vec<String>, Run) {
    (run.records("result").remove(0), run.fields("diagnostic", "code"), run)
}

fn solve(text: &str, options: &str) -> (Value, Vec<String>, Run) {
    findings(Sandbox::of(text).run(&format!("solve --format json {options}")))
}

fn solve_simulated(text: &str, options: &str) -> (Value, Vec<String>, Run) {
    findings(Sandbox::of(text).run_simulated(&format!("solve --format json {options}")))
}

const ENDLESS_COOK: &str =
    r#"checkers c { rules english; fen "W:W24,25,32:B9,18,20"; goal win; expect no-cook in 9000; EXPECT }"#;

#[test]
fn a_cook_search_that_gives_up_hides_nothing_else() {
    let plain = solve(&ENDLESS_COOK.replace("expect no-cook in 9000; EXPECT", ""), "--count").0;
    let right = format!("expect cost {}; expect count {}", plain["cost"], plain["count"]);
    let (result, codes, run) = solve_simulated(&ENDLESS_COOK.replace("EXPECT", &right), "--timeout 2");
    assert_eq!((run.status, codes), (3, vec!["gave-up".into()]));
    assert_eq!((&result["status"], &result["limit"]), (&json!("gave-up"), &json!("timeout")));
    assert_eq!(result["lower_bound"], plain["cost"]);
    for field in ["cost", "solution", "count", "duals"] {
        assert_eq!(result.get(field), Some(&plain[field]), "{field}");
    }

    let sandbox = Sandbox::of(ENDLESS_COOK.replace("EXPECT", "expect cost 1; expect count 9"));
    let transcript = sandbox.run_simulated("solve --timeout 2 --format short").exits(1).transcript();
    // How far the moves are proved, and whether tables were missed, depend on how the search is tuned.
    let open = transcript.split_once("(no cook within ").unwrap().1.split_once(')').unwrap().0;
    let (depth, moves) = open.split_once(" moves; still open: ").unwrap();
    assert!(depth.parse::<u16>().unwrap() > 2, "{open}");
    assert!(moves.split(", ").all(|name| ["24-19", "25-22", "32-27", "32-28"].contains(&name)), "{open}");
    let steady =
        transcript.replace(open, "…").replace("; `puz tables build english --pieces 6` may help", "");
    insta::assert_snapshot!(steady);
}

/// Five strands of five letters, with no letter in common. Every way to interleave them is a cheapest solution, so
/// a count must visit all 7,776 states.
fn many_solutions(name: &str, expectation: &str) -> String {
    format!("sequence {name} {{ strands {{ abcde fghij klmno pqrst uvwxy }}; {expectation} }}\n")
}

#[test]
fn a_count_that_gives_up_leaves_the_cost_and_the_solution() {
    let swaps = each(16, |n| format!("move S{n:02} (a{n} b{n})\n"));
    let (cells, pairs) = (each(16, |n| format!("a{n} b{n} ")), |pair: &str| pair.repeat(16));
    let layout = format!("layout l {{\ncells {{ {cells} }}\n{swaps}goal {{ {} }}\n}}\n", pairs("x o "));
    let rotation = format!("{layout}rotation p {{ layout l; board {{ {} }}; expect cost 3 }}", pairs("o x "));
    for (text, cost) in [(many_solutions("s", "expect cost 3"), 25), (rotation, 16)] {
        let (result, codes, run) = solve(&text, "--count --memory 1");
        assert_eq!((run.status, codes), (1, vec!["gave-up".into(), "wrong-cost".into()]), "{result}");
        assert_eq!(
            (&result["cost"], &result["limit"], &result["count"]),
            (&json!(cost), &json!("memory"), &json!(null))
        );
        assert_eq!(result["solution"], solve(&text, "").0["solution"]);
    }
}

#[test]
fn a_puzzle_with_an_open_question_has_no_snapshot() {
    let sandbox = Sandbox::of(many_solutions("s", "expect count 623360743125120"));
    sandbox.run("test --update --memory 1").exits(3);
    assert!(!sandbox.path("snapshots").exists());
    sandbox.run("test --update").exits(0);
}

#[test]
fn long_lists_take_next_to_no_memory() {
    let text = each(10, |n| format!("sequence s{n} {{ strands {{ abcd{n} fghij klmno }} }}\n"));
    let run = Sandbox::of(text).run("solve --all=3000 --memory 1").exits(0);
    assert_eq!(run.stdout.matches("      3000. ").count(), 10);
}

#[test]
fn solutions_as_long_as_their_puzzles_all_fit() {
    let text =
        each(300, |n| format!("sequence s{n} {{ strands {{ {n}{} }}; expect unique }}\n", "ab".repeat(120)));
    Sandbox::of(text).run("solve --memory 1").exits(0);
}

#[test]
fn a_list_too_long_to_print_in_time_is_cut() {
    let (result, _, run) = solve_simulated(
        "sequence s { strands { abcdefgh ijklmnop qrstuvwx } }",
        "--all=1000000000 --timeout 0.1",
    );
    assert_eq!((run.status, &result["limit"]), (3, &json!("timeout")));
    let listed = result["solutions"].as_array().unwrap();
    assert!((2..100_000).contains(&listed.len()) && listed[0] == result["solution"], "{}", listed.len());
}

#[test]
fn a_list_of_long_names_is_cut_sooner() {
    let name = |n: usize, side: &str| format!("{}{n}{side}", "n".repeat(300));
    let edges = each(20, |n| {
        ["a", "b"].map(|side| format!("{n} -> {0}; {0} -> {1}\n", name(n, side), n + 1)).concat()
    });
    let (result, _, run) = solve_simulated(
        &format!("graph g {{ edges {{\n{edges}}}; from 0; to 20 }}"),
        "--all=5000 --timeout 0.1",
    );
    assert!(run.status == 3 && run.stdout.len() < 5_000_000 && result["count"] == 1 << 20);
    assert!((2..5000).contains(&result["solutions"].as_array().unwrap().len()));
}

#[test]
fn the_tables_of_many_goals_count_against_the_memory() {
    let rng = &mut fastrand::Rng::with_seed(1);
    let mut shuffled = || {
        let mut cells = Vec::from_iter(0..100);
        rng.shuffle(&mut cells);
        each(100, |n| format!("{} ", if cells[n] == 0 { "x".into() } else { cells[n].to_string() }))
    };
    let (cells, moves) = (shuffled(), each(50, |n| format!("move m{n} ({})\n", shuffled())));
    // Goals that leave different cells open have different tables.
    let goals = each(40, |_| format!("goal {{ {} }}\n", shuffled().replace('x', "?")));
    let text = format!(
        "layout l {{\ncells {{ {cells} }}\n{moves}{goals}}}\nrotation p {{ layout l; board {{ {cells} }} }}"
    );
    assert_eq!(solve(&text, "--memory 1").0["limit"], "memory");
}

/// A puzzle whose only move turns several wheels at once. `wheels` gives their sizes, and `goal` gives the tile that
/// is wanted at each place of a wheel. The board is `steps` turns from that goal.
fn gears(wheels: &[usize], goal: impl Fn(usize) -> &'static str, steps: usize) -> String {
    let rows = |cell: &dyn Fn(usize, usize) -> String, [open, close]: [&str; 2]| {
        each(wheels.len(), |n| format!("{open}{}{close}", each(wheels[n], |at| cell(wheels[n], at) + " ")))
    };
    let name = |wheel, at| format!("{wheel}_{at}");
    let (cells, cycles) = (rows(&name, ["", "\n"]), rows(&name, ["(", ")"]));
    let board = rows(&|wheel, at| goal((at + steps) % wheel).replace('?', "o"), ["", "\n"]);
    let goal = rows(&|_, at| goal(at).into(), ["", "\n"]);
    format!(
        "layout l {{\ncells {{\n{cells}}}\nmove T {cycles}\ngoal {{\n{goal}}}\n}}\nrotation p {{\nlayout l\nboard {{\n{board}}}\n}}"
    )
}

#[test]
fn a_long_solution_is_drawn_whole_and_in_time() {
    let sandbox = Sandbox::of(gears(&[3, 5, 7, 11, 13], |at| if at == 0 { "x" } else { "o" }, 10_000));
    let stdout = sandbox.run("solve --steps").exits(0).stdout;
    assert_eq!(stdout.matches(". T").count(), 10_000);
    let first_cells = stdout.lines().rev().filter_map(|line| line.split('[').nth(1)).take(5);
    assert_eq!(first_cells.filter(|cell| cell.starts_with('x')).count(), 5);
}

#[test]
fn a_search_that_can_go_no_deeper_does_not_blame_the_memory() {
    // The `?` cells hold both `x` and `o`, so too many boards meet the goal for a table to store them all.
    let goal = |at| match at {
        0 => "x",
        1 | 2 => "o",
        _ => "?",
    };
    // The solution is just beyond the 5,000 moves that the search can look ahead.
    let text = gears(&[16, 17, 19], goal, 5_100);
    let (layout, board) = text.split_once("board").unwrap();
    let spread = |row: &str| {
        let cells: Vec<&str> = row.split_whitespace().collect();
        let Some(home) = cells.iter().position(|&cell| cell == "x") else { return format!("{row}\n") };
        let distance = |at: usize| (at + cells.len() - home) % cells.len();
        each(cells.len(), |at| {
            if distance(at) == 0 || (distance(at) > 2 && distance(at) % 2 == 1) { "x " } else { "o " }.into()
        }) + "\n"
    };
    let (result, _, run) = solve_simulated(
        &format!("{layout}board{}", board.lines().map(spread).collect::<String>()),
        "--memory 8 --timeout 1000",
    );
    assert_eq!(result["limit"], "depth", "{result}");
    assert!(!run.stdout.contains("--memory"));
}

#[test]
fn routes_are_counted_through_edges_of_cost_0() {
    let clique =
        |name: &str, size| each(size * size, |n| format!("{name}{} -> {name}{}: 0\n", n / size, n % size));
    let triangles = each(30, |n| {
        format!("{n} -> a{n}\na{n} -- b{n}: 0\nb{n} -- c{n}: 0\na{n} -- c{n}: 0\nc{n} -> {}\n", n + 1)
    });
    for (edges, to, count) in [
        ("0 -- b; b -- x: 0; b -- end".into(), "end", json!(1)),
        (format!("0 -> k0\n{}k0 -> end", clique("k", 40)), "end", json!(1)),
        (format!("0 -> k0\n{}k1 -> end", clique("k", 6)), "end", json!(65)),
        (triangles, "30", json!(1 << 30)),
        (format!("0 -> k0\n{}k1 -> end", clique("k", 20)), "end", json!(null)),
    ] {
        let (result, ..) = solve(&format!("graph g {{ edges {{\n{edges}\n}}; from 0; to {to} }}"), "--count");
        assert_eq!((&result["status"], &result["count"]), (&json!("solved"), &count), "{edges}");
    }
}

#[test]
fn an_easy_puzzle_fits_in_memory_beside_any_others() {
    let hard = loopover(6, (0..36).rev());
    let easy = loopover(6, [1, 2, 3, 4, 5, 0].into_iter().chain(6..36));
    let easy = easy[easy.find("rotation").unwrap()..].replace("rotation p", "rotation easy");
    let text = hard + &easy + "sequence s { strands { abcde fghij klmno } }";
    let run = Sandbox::of(text).run_simulated("solve --count --memory 1 --timeout 1 --format json");
    assert_eq!(run.fields("result", "status"), ["gave-up", "solved", "solved"]);
}
