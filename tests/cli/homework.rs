//! Making, handing out and marking an exercise for each student.

use serde_json::Value;

use crate::sandbox::{PROJECT, Sandbox};

const MAP: &str = "graph map {
    edges { S -- A: 3; S -- B: 2; A -- C: 4; B -- C: 1; B -- D: 6; C -> E: 2.5; D -- E: 5; D -- G: 7; E -- G: 9 }
    from S; to G
}";
const MAZE: &str = "graph maze { maze { XXXXXXX; S..X..X; X.X.3.X; X...X.X; X.5...G; XXXXXXX } }";
const TWO: &str = r#"graph one { title "First"; edges { a -> b }; from a; to b }
    graph two { edges { a -> c; c -> b; a -> b: 2.5 }; from a; to b }"#;

#[test]
fn new_graphs_and_mazes_are_sound_and_give_their_search_even_work() {
    let romania = std::fs::read_to_string(format!("{PROJECT}/puzzles/romania.puz")).unwrap();
    let diagonal = MAZE.replace("} }", "}; diagonals 1.414214 }");
    for (model, costs, search, nodes) in [
        (MAP, 10..=16, "astar", 5..=6),
        (MAP, 10..=16, "dfs", 9..=12),
        (&romania, 350..=500, "greedy", 4..=5),
        (MAZE, 9..=14, "ucs", 14..=16),
        (&diagonal, 8..=12, "astar", 9..=12),
    ] {
        let order =
            format!("--cost {costs:?} --algorithm {search} --nodes {nodes:?} --number 12 --seed 1 --unique");
        let made = Sandbox::of(model).run(&format!("generate a.puz {order}")).exits(0).stdout;
        let sandbox = Sandbox::of(&made);
        sandbox.run("solve --deny-warnings").exits(0);
        sandbox.run("fmt --check").exits(0);
        let runs =
            sandbox.run(&format!("compare --algorithm {search} --format json")).exits(0).records("run");
        let is_even = |run: &Value| nodes.contains(&run["taken"].as_u64().unwrap());
        assert!(runs.len() == 12 && runs.iter().all(is_even), "{made}");
        if model == MAZE {
            assert_eq!([" X", "X X X X X X X\n"].map(|part| made.matches(part).count()), [12 * 23, 12 * 2]);
        }
    }
}

#[test]
fn an_order_for_nodes_that_cannot_be_met_says_what_was_seen() {
    let run =
        Sandbox::of(MAP).run_simulated("generate a.puz --cost 10..16 --algorithm bfs --nodes 50 --timeout 2");
    assert!(run.exits(3).stderr.contains("nodes seen: "));
    for (model, options, cause) in [
        ("graph g { maze { S..; ..G } }", "", "no walls or costs to rearrange"),
        (MAZE, "--cost 3", "a cost of at least 9"),
        (MAZE, "--nodes 3", "--algorithm"),
        ("sequence s { strands { AB BA } }", "--nodes 3 --algorithm bidirectional", "searched backward"),
    ] {
        let run = Sandbox::of(model).run(&format!("generate a.puz {options}")).exits(2);
        assert!(run.stderr.contains(cause), "{}", run.stderr);
    }
}

/// Whatever differs between the two files is known only from a search or from an `expect`.
#[test]
fn exercises_do_not_depend_on_their_answers() {
    let puzzles = |edge: &str, route: &str, shot: &str| {
        format!(
            r#"graph g {{ edges {{ a -> b: 7001; b -> c: 7002; a -> d; d -> c: 14002 }}; from a; to c; {route} }}
            graph stuck {{ edges {{ b -> a }}; from a; to b; {edge} }}
            sequence s {{ strands {{ stone notes }} }}
            checkers shot {{ rules english; fen "W:W24,25,32:B9,18,20"; goal win; {shot} }}"#
        )
    };
    let expecting = puzzles(
        "expect unsolvable",
        "expect solution a d c; expect cost 14003",
        "expect solution 25-21 20x27 32x5",
    );
    for (format, file) in [("html", "index.html"), ("booklet", "booklet.html")] {
        let rendered = |text: &str, option: &str| {
            let sandbox = Sandbox::of(text);
            sandbox.run(&format!("render a.puz --out . --format {format} {option}")).exits(0);
            sandbox.read(file)
        };
        let (exercises, key) = (rendered(&expecting, "--no-solutions"), rendered(&expecting, ""));
        assert_eq!(exercises, rendered(&puzzles("", "", ""), "--no-solutions"));
        for secret in ["14003", "25-21", "no route"] {
            assert!(key.contains(secret) && !exercises.contains(secret), "{format}: {secret}");
        }
        assert!(!exercises.contains("\"refuted\"") && !exercises.contains("Best possible: 8"));
    }
    Sandbox::of(MAP).run("render --out . --no-solutions --steps").exits(2);
}

#[test]
fn a_booklet_with_answers_never_stays_in_place_of_exercises() {
    let sandbox = Sandbox::of(MAP);
    sandbox.run("render a.puz --out . --format booklet").exits(0);
    sandbox.write("a.puz", format!("{MAP}\ngraph broken {{ }}"));
    sandbox.run("render a.puz --out . --format booklet --no-solutions").exits(1);
    assert!(!sandbox.read("booklet.html").contains("Solutions"));
}

#[test]
fn each_row_is_marked_against_the_puzzle_that_it_names() {
    let class = "Name,Map,Route\nAna,one,a b\nBo,TWO,a b\nCy,first,a c b\nDee,#2,c b\nEd,tow,a b\nFay,,a b\n";
    let sandbox = Sandbox::of(TWO).with("class.csv", class);
    insta::assert_snapshot!(sandbox.run("mark a.puz class.csv --puzzle-column map").exits(3).transcript());
    let run = sandbox
        .feed("mark a.puz --puzzle-column 1 --order ucs --format json", "two\tAna\ta c b\ntwo\tBo\ta b\n")
        .exits(0);
    assert_eq!(
        ["name", "label", "verdict"].map(|field| run.fields("mark", field).join(" ")),
        ["two two", "Ana Bo", "right wrong"]
    );
    let both = "Name,Route,Order\nAna,a b,a c b\nBo,a c,a b\n";
    assert_eq!(
        sandbox.feed("mark a.puz --only two --order ucs --format json", both).fields("mark", "verdict"),
        ["right", "wrong"]
    );
    assert!(
        sandbox.run("mark a.puz class.csv --puzzle-column Maze").exits(2).stderr.contains("no column `Maze`")
    );
    assert!(
        sandbox
            .run("mark a.puz class.csv --only one --order astar")
            .exits(2)
            .stderr
            .contains("no `estimates`")
    );
}

#[test]
fn marks_go_back_into_the_table_and_no_cell_is_a_formula() {
    let sandbox = Sandbox::of(TWO);
    let marked = |class: &str| sandbox.feed("mark a.puz --only two --format csv", class).exits(0).stdout;
    assert_eq!(
        marked("Name,Answer,Note\n=1+1,a c b,\"x;@y\"\n-Bo,\"+a\nb\"\n"),
        "Name,Answer,Note,verdict,cost,reason\n'=1+1,a c b,x;'@y,cheapest,2,\n\
        '-Bo,'+a b,,illegal,,\"step 1, `+a`, is illegal: a route names its start first, which is `a`\"\n"
    );
    assert!(
        marked("Name;Answer\nZoë;a b\n")
            .starts_with("\u{feff}Name;Answer;verdict;cost;reason\nZoë;a b;dearer;2,5;")
    );
    assert_eq!(marked("Ana\ta c b\n"), "label,answer,verdict,cost,reason\nAna,a c b,cheapest,2,\n");
}
