//! Sliding puzzles, through every subcommand.

use serde_json::json;

use crate::sandbox::Sandbox;

const EIGHT: &str = "sliding eight { board { 7 2 4; 5 . 6; 8 3 1 }; goal { . 1 2; 3 4 5; 6 7 8 } }";
const KLOTSKI: &str = "board { ABBC; ABBC; DEEF; DGHF; I..J }; goal { ????; ????; ????; ?BB?; ?BB? }";
/// The hardest board of Michael Fogleman's database that has no wall.
const HARDEST_CARS: &str = "51 GBBoLoGHIoLMGHIAAMCCCKoMooJKDDEEJFFo 4780";

#[test]
fn classic_boards_have_their_published_costs() {
    let klotski = ["steps", "slides", "routes"]
        .map(|metric| format!("sliding {metric} {{ {KLOTSKI}; metric {metric} }}\n"));
    // This is the twelfth of Korf's hundred boards.
    let korf = "sliding korf { board { 14 1 9 6; 4 8 12 5; 7 2 3 0; 10 11 13 15 }; goal { 0 1 2 3; 4 5 6 7; 8 9 10 11; 12 13 14 15 } }";
    let run =
        Sandbox::of(format!("{EIGHT}\n{korf}\n{}", klotski.concat())).run("solve --format json").exits(0);
    assert_eq!(run.costs(), [26, 45, 116, 90, 81]);
}

#[test]
fn a_board_without_a_solution_is_given_the_reason() {
    let text = "\
sliding loyd { board { 1 2 3 4; 5 6 7 8; 9 10 11 12; 13 15 14 _ } }
sliding lane { board { AA.; ... }; goal { ???; ?AA }; cars }
sliding truck { board { AA.B; ...B; CC.D; ...D }; goal { ??AA; ????; ????; ???? }; cars }
sliding queue { board { AA.BB; C....; C.... ; DD... }; goal { ???AA; ?????; ?????; ????? }; cars }
sliding ring { board { 2 3 1 4 5; 6 x x x 7; 8 x x x 9; 10 x x x 11; 12 13 14 15 . }; fixed x }
sliding line { board { 2 3 1 . } }";
    let run = Sandbox::of(text).run("solve --format json").exits(0);
    insta::assert_snapshot!(run.fields("diagnostic", "message").join("\n"));
}

#[test]
fn mistakes_in_a_board_are_named() {
    let wide = format!("board {{ {} }}", ". ".repeat(129));
    let bodies = [
        "board { A . A; . . . }; goal { ? ? ?; A ? ? }",
        "board { AAo; oBB }; goal { oAA; ooo }",
        "board { 1 2; 1 . }",
        "board { 1 2 3; 4 5 1; 7 8 . }",
        "board { 1 2 3; 4 5 9; 7 8 . }",
        "board { 1 2; 3 4 }",
        "board { 1 2; 3 ? }",
        "board { 1 2; 3 }",
        "board { A .; B . }",
        "board { A A; . . }; goal { A ?; A ? }",
        "board { A A; . . }; goal { a a; ? ? }",
        "board { A A; . . }; goal { A A }",
        "board { A A; . . }; goal { ? ?; ? ? }",
        "board { A x; . . }; goal { ? ?; A x }; fixed x",
        "board { A A; x . }; goal { ? ?; A A }; cars",
        "board { A x; . . }; goal { ? ?; A ? }; fixed X",
        "board { a a-d; . . }; goal { ? ?; a ? }",
        "board { GBBoLoGHIoLMGHIAAMCCCKoMooJKDDEEJFFo }",
        "board { }",
        "board { 1 2 3 4 0 6 7 5 8 }",
        "board {\n1 2 #\n3 __ #\n}",
        &wide,
    ];
    let text: String =
        bodies.iter().enumerate().map(|(number, body)| format!("sliding p{number} {{ {body} }}\n")).collect();
    let run = Sandbox::of(text).run("validate --format json").exits(1);
    insta::assert_snapshot!(explained(&run.records("diagnostic")));
}

fn explained(diagnostics: &[serde_json::Value]) -> String {
    let line = |found: &serde_json::Value| {
        let [code, message, help] =
            ["code", "message", "help"].map(|field| found[field].as_str().unwrap_or(""));
        format!("{}:{} {code}: {message}\n    {help}\n", found["line"], found["column"])
    };
    diagnostics.iter().map(line).collect()
}

#[test]
fn a_step_has_several_spellings() {
    let tiles = |steps| format!("board {{ 1 2 3; . 5 6; 4 7 8 }}; expect solution {steps}");
    let blocks = |steps| {
        format!(
            "board {{ A..; ...; ..x }}; goal {{ ???; ??A; ??? }}; fixed x; metric routes; expect solution {steps}"
        )
    };
    let bodies = [
        tiles("4-u 7-l 8-l"),
        tiles("4 7 8"),
        tiles("DRR"),
        tiles("d r 8–L"),
        blocks("A-drr"),
        blocks("A-ddrur"),
    ];
    let text: String =
        bodies.iter().enumerate().map(|(number, body)| format!("sliding p{number} {{ {body} }}\n")).collect();
    let run = Sandbox::of(text).run("solve --deny-warnings --format json").exits(0);
    assert_eq!(run.costs(), [3, 3, 3, 3, 1, 1]);
    assert_eq!(run.records("result")[5]["solution"], json!(["A-drr"]));
}

#[test]
fn an_illegal_step_is_given_the_reason() {
    let blocks = |rules, steps| {
        format!(
            "board {{ AA..; ...B; x..B }}; goal {{ ??AA; ????; ???? }}; fixed x; {rules}; expect solution {steps}"
        )
    };
    let bodies = [
        blocks("", "A-rr"),
        blocks("metric slides", "A-rd"),
        blocks("metric routes", "A-rl"),
        blocks("cars", "A-d"),
        blocks("", "A-u"),
        blocks("", "A-d A-d"),
        blocks("", "B-u A-r A-r"),
        blocks("", "A"),
        blocks("", "a-r"),
        blocks("", "x-r"),
        blocks("", "A-right"),
        blocks("", "RR"),
        "board { 1 2; . 3 }; expect solution L".into(),
        "board { 1 2; . 3 }; expect solution 2".into(),
        "board { 1 2; . 3 }; expect solution U".into(),
    ];
    let text: String =
        bodies.iter().enumerate().map(|(number, body)| format!("sliding p{number} {{ {body} }}\n")).collect();
    let run = Sandbox::of(text).run("validate --format json").exits(1);
    insta::assert_snapshot!(explained(&run.records("diagnostic")));
}

#[test]
fn attempts_are_marked_in_any_spelling() {
    let sandbox = Sandbox::of("sliding p { board { 1 2 3; . 5 6; 4 7 8 } }");
    sandbox.write("class.txt", "DRR\n4, 7, 8\n4-u → 7-l → 8-l\nRLDRR\nDR\n4-uu\nD-R-R\n4-7-8\n4-d\n");
    let verdicts = sandbox.run("mark a.puz class.txt --format json").fields("mark", "verdict");
    assert_eq!(
        verdicts,
        [
            "cheapest",
            "cheapest",
            "cheapest",
            "dearer",
            "unfinished",
            "illegal",
            "cheapest",
            "cheapest",
            "illegal"
        ]
    );
}

#[test]
fn formatting_spaces_the_rows_and_keeps_the_empty_squares() {
    let run = Sandbox::new().feed(
        "fmt -",
        "SLIDING p{board{1_;32};Metric Slides}sliding q{board{10 0;x 2};goal{? 10;? ?};fixed x}",
    );
    insta::assert_snapshot!(run.exits(0).stdout);
}

#[test]
fn surveys_have_the_published_numbers_of_boards() {
    let run =
        Sandbox::of(format!("{EIGHT}\nsliding k {{ {KLOTSKI} }}")).run("explore --format json").exits(0);
    let [eight, klotski] = &run.records("survey")[..] else { panic!("{}", run.stdout) };
    let figures = |survey: &serde_json::Value| {
        json!([survey["boards"], survey["arrangements"], survey["greatest_cost"]])
    };
    assert_eq!(
        [figures(eight), figures(klotski)],
        [json!([181_440, 362_880, 31]), json!([53_954, 65_880, 126])]
    );
    assert_eq!((&eight["by_cost"][31], &eight["symmetries"]), (&json!(2), &json!(2)));
}

#[test]
fn both_estimates_are_compared_and_either_can_be_traced() {
    let sandbox = Sandbox::of("sliding p { board { 4 1 3; 7 2 6; 5 8 . } }");
    insta::assert_snapshot!(sandbox.run("compare").exits(0).stdout);
    let eight = Sandbox::of(EIGHT);
    for (estimate, value) in [("misplaced", 8), ("manhattan", 18)] {
        let run = eight.run(&format!("solve --estimate {estimate} --trace=1 --format json")).exits(0);
        assert_eq!(run.records("result")[0]["events"][0]["h"], value);
    }
    eight.run("render --trace --out slides").exits(0);
    assert!(eight.read("slides/a/eight.tree.svg").matches(">8</text>").count() > 8);
    let other = Sandbox::of("sequence s { strands { A } }").run("solve --estimate misplaced --format json");
    assert_eq!(other.fields("diagnostic", "code"), ["unsuited-algorithm"]);
}

#[test]
fn a_board_that_is_too_hard_gets_some_solution() {
    for side in [5, 10] {
        let mut tiles = Vec::from_iter((1..side * side).rev().map(|tile: usize| tile.to_string()));
        // The reversal of 99 tiles is an odd permutation.
        tiles.swap(0, usize::from(side == 10));
        tiles.push(".".into());
        let board = Vec::from_iter(tiles.chunks(side).map(|row| row.join(" "))).join("; ");
        let run = Sandbox::of(format!("sliding p {{ board {{ {board} }} }}"))
            .run_simulated("solve --any --timeout 2 --format json");
        let steps = serde_json::from_value::<Vec<String>>(
            run.exits(3).records("result")[0]["best"]["solution"].clone(),
        )
        .unwrap();
        Sandbox::of(format!("sliding p {{ board {{ {board} }}; expect solution {} }}", steps.join(" ")))
            .run("validate")
            .exits(0);
    }
}

#[test]
fn new_levels_have_their_costs_and_other_placements() {
    for (family, costs) in [("rush-hour", 8..=11), ("klotski", 20..=21), ("fifteen", 20..=23)] {
        let sandbox = Sandbox::of(Sandbox::new().run(&format!("new {family}")).stdout);
        let order =
            format!("generate a.puz --each 1 --cost {}..{} --distinct --seed 1", costs.start(), costs.end());
        let pack = sandbox.run(&order).exits(0).stdout;
        assert_eq!(pack, sandbox.run(&format!("{order} --jobs 1")).stdout);
        let pack = Sandbox::of(pack);
        assert_eq!(pack.run("solve --format json").exits(0).costs(), Vec::from_iter(costs));
        // Only cars change lanes, which gives each level a survey of its own.
        assert!(family != "rush-hour" || !pack.run("explore").exits(0).stdout.contains("the same boards"));
    }
}

#[test]
fn distinct_levels_are_not_mirror_images() {
    let sandbox = Sandbox::of("sliding p { board { 1 2; 3 . } }");
    let made = |options: &str| {
        sandbox.run_simulated(&format!("generate a.puz --number 2 --cost 1 --timeout 1 {options}")).status
    };
    assert_eq!([made(""), made("--distinct")], [0, 3]);
}

#[test]
fn rush_hour_boards_are_imported_with_their_costs() {
    let lines = format!(
        "# Boards\r\n{HARDEST_CARS}\r\n\r\n02 ....B.....B.AA..B.........x.........\r\n..B.AAB........."
    );
    let pack = Sandbox::new()
        .feed("import rush-hour -", lines.replace("....B.....B.AA..B.", "..........B.AA..B."))
        .exits(0)
        .stdout;
    assert!(pack.contains("expect cost 2\n") && pack.contains("fixed x"), "{pack}");
    let sandbox = Sandbox::of(pack);
    sandbox.run("fmt --check").exits(0);
    assert_eq!(sandbox.run("solve --format json").exits(0).costs(), [51, 2, 2]);
    for (line, words) in [
        ("AAoo oooo", "not a Rush Hour board"),
        ("AAooo", "has 5 squares"),
        ("AAo?", "`?` is not a square"),
        ("BBoo", "no car `A`"),
        ("AoAo", "along a row"),
        ("AABo", "only one square"),
        ("AABBooooo", "not in one line"),
    ] {
        let run = Sandbox::new().feed("import rush-hour -", line).exits(1);
        assert!(run.stdout.is_empty() && run.stderr.contains(words), "{}", run.stderr);
    }
}

#[test]
fn a_game_is_given_the_rows_and_the_rules() {
    let text = "sliding p { board { A A .; x . . }; goal { ? A A; ? ? ? }; fixed x; cars; metric slides }";
    let document: serde_json::Value =
        serde_json::from_str(&Sandbox::of(text).run("export json").exits(0).stdout).unwrap();
    let fields = ["board", "goal", "fixed", "cars", "metric"].map(|field| &document["puzzles"][0][field]);
    let (board, goal) =
        (json!([["A", "A", null], ["x", null, null]]), json!([[null, "A", "A"], [null, null, null]]));
    assert_eq!(json!(fields), json!([board, goal, ["x"], true, "slides"]));
}

#[test]
fn a_search_keeps_to_its_limits() {
    let hard = "sliding p { board { 0 12 9 13; 15 11 10 14; 3 7 2 5; 4 8 6 1 } }";
    let run = Sandbox::of(hard).run_simulated("solve --timeout 0.1 --format json").exits(3);
    assert!((58..80).contains(&run.records("result")[0]["lower_bound"].as_u64().unwrap()));
    let roomy =
        "sliding p { board { 1 2 3 4 5; 6 7 8 9 .; . . . . . }; goal { . . . . .; . 9 8 7 6; 5 4 3 2 1 } }";
    let run = Sandbox::of(roomy).run("solve --memory 8 --format json").exits(3);
    assert_eq!(run.fields("result", "limit"), ["memory"]);
}
