use fastrand::Rng;
use proptest::prelude::*;

use super::sample::Choice;
use super::{Exercise, Grade, Mark, Marker, Roster, Row, Table};
use crate::document::Request;
use crate::model::{Algorithm, Plan};
use crate::session::{Limits, Session};
use crate::syntax::spell_all;
use crate::testing::{self, samples};
use crate::text::source::Source;

fn mark_as(text: &str, attempt: &str, order: Option<Algorithm>) -> Mark {
    let (document, session) =
        (samples::document(text), Session::new(testing::host(), Limits::default()).unwrap());
    let roster = Roster::new(&[Exercise::of(&document.puzzles[0]).unwrap()], order).unwrap();
    let row = || Row { attempt: attempt.into(), ..Row::default() };
    Marker::new(&roster, [row()].into_iter(), &session).mark(&row())
}

fn mark(text: &str, attempt: &str) -> Mark {
    mark_as(text, attempt, None)
}

/// Reads `text` as a file called `name`. Returns each row as `label=attempt`, or why the columns are not clear.
fn rows(puzzle: &str, name: &str, text: &str, choice: Choice) -> Result<Vec<String>, String> {
    let (document, source) = (samples::document(puzzle), Source::new(name, Some(name.into()), text));
    let table =
        Table::new(&source, &Roster::new(&[Exercise::of(&document.puzzles[0]).unwrap()], None)?, choice)?;
    Ok(table.rows().map(|row| format!("{}={}", row.label.unwrap_or_default(), row.attempt)).collect())
}

const ROAD: &str = "graph g { edges { a -> b, b -> c }; from a; to c }";
const SHOT: &str = r#"checkers c { rules english; fen "W:W24,25,32:B9,18,20"; goal win }"#;
const RING: &str = "layout l { cells { a b c }; move A (a b); move B (b c); goal { 1 2 3 } }
    rotation p { layout l; scramble A B }";

#[test]
fn a_route_is_read_as_students_write_it() {
    let map = r#"graph g { edges { Arad -- "Rimnicu Vilcea", "Rimnicu Vilcea" -- Cluj-Napoca }; from Arad; to Cluj-Napoca }"#;
    for attempt in [
        "Arad Rimnicu Vilcea Cluj-Napoca",
        "Arad \"Rimnicu Vilcea\" Cluj-Napoca",
        "Arad, Rimnicu  Vilcea,Cluj-Napoca.",
        "Arad->Rimnicu Vilcea --> Cluj-Napoca",
        "Arad → Rimnicu\u{a0}Vilcea ⇒ Cluj-Napoca",
        "Arad > “Rimnicu Vilcea” > Cluj-Napoca",
        "Arad - Rimnicu Vilcea – Cluj-Napoca",
        "['Arad', 'Rimnicu Vilcea', 'Cluj-Napoca']",
    ] {
        assert_eq!(mark(map, attempt).grade, Grade::Cheapest, "{attempt}");
    }
}

#[test]
fn case_and_the_start_of_a_route_may_be_left_to_the_marker() {
    let map = r#"graph g { edges { Arad -- "Rimnicu Vilcea", "Rimnicu Vilcea" -- Cluj-Napoca }; from Arad; to Cluj-Napoca }"#;
    let letters = "graph g { edges { S -> A, A -> G }; from S; to G }";
    let tiles = "sliding s { board { 1 2 3; 4 5 6; . 7 8 }; goal { 1 2 3; 4 5 6; 7 8 . } }";
    for (puzzle, attempts) in [
        (
            map,
            &[
                "arad rimnicu vilcea cluj-napoca",
                "RIMNICU VILCEA, CLUJ-NAPOCA",
                "\"rimnicu vilcea\" Cluj-Napoca",
            ][..],
        ),
        (
            map,
            &[
                "Path: Arad to Rîmnicu Vîlcea to Cluj-Napoca (2)",
                "1. Arad 2. Rimnicu Vilcea 3. Cluj-Napoca = 2",
            ],
        ),
        (letters, &["s-a-g", "SAG", "a g", "S(0) A(f=1+1=2) G, cost 2"]),
        (RING, &["b a", "ba"]),
        ("sequence s { strands { AB BC } }", &["abc", "a, B, c"]),
        (tiles, &["7l 8L", "7 left, 8 left", "right right"]),
    ] {
        attempts
            .iter()
            .for_each(|attempt| assert_eq!(mark(puzzle, attempt).grade, Grade::Cheapest, "{attempt}"));
    }
    // Where two names differ only in case, neither is taken for the other.
    let twins = "graph g { edges { s -> ab, s -> AB, ab -> z, AB -> z: 5 }; from s; to z }";
    assert_eq!(
        ["s AB Z", "s Ab z"].map(|attempt| mark(twins, attempt).grade),
        [Grade::Dearer, Grade::Illegal]
    );
}

#[test]
fn a_route_through_a_maze_is_read_as_squares_or_as_directions() {
    let maze = "graph m { maze { S9.; .X.; ..G } }";
    for attempt in [
        "D D R R",
        "ddrr",
        "Down, down, right, right.",
        "S D-D-R-R G",
        "S S E E",
        "south -> south -> east -> east",
        "↓↓→→",
        "(1,1) (2,1) (3,1) (3,2) (3,3)",
        "[(2, 1), (3, 1), (3, 2), (3, 3)]",
        "R2C1-R3C1-R3C2-R3C3",
    ] {
        assert_eq!(mark(maze, attempt).grade, Grade::Cheapest, "{attempt}");
    }
    assert_eq!(
        ["R R D D", "D D", "D R", "U", "c1r2", "(0,0) (1,0)"].map(|attempt| mark(maze, attempt).grade.name()),
        ["dearer", "unfinished", "illegal", "illegal", "illegal", "illegal"]
    );
    assert!(mark(maze, "D R").reason.unwrap().contains("`r2c2`, is illegal: it is a wall"));

    assert!(mark(maze, "(0,0) (1,0)").reason.unwrap().contains("`r0c0`"));

    let open = "graph m { maze { S..; ..G }; diagonals 1.5 }";
    assert_eq!(
        ["DR R", "down right, right", "SE E", "↘→", "D R R"].map(|attempt| mark(open, attempt).grade.name()),
        ["cheapest", "cheapest", "cheapest", "cheapest", "dearer"]
    );
    assert!(mark(open, "DRR").reason.unwrap().contains("is ambiguous"));
}

#[test]
fn an_order_may_break_ties_in_any_way_and_its_first_wrong_node_is_named() {
    let map = "graph g { edges { s -- a: 1; s -- b: 1; s -- c: 4; a -- c: 1; c -- z: 3 }; from s; to z; estimates { s: 3; a: 3; b: 3; c: 3 } }";
    let said = |algorithm, order| mark_as(map, order, Some(algorithm)).reason.unwrap_or_default();
    for (algorithm, orders) in [
        (Algorithm::Ucs, &["s a b c z", "S B A C Z", "s a b c c z", "a b c z"][..]),
        (Algorithm::Bfs, &["s a b c", "s c", "s b c z"]),
        (Algorithm::Dfs, &["s b a c z", "s b s c z", "s a s c s a z"]),
        (Algorithm::Ids, &["s a b c s c z", "s s c b a s b a c c z"]),
        (Algorithm::Ida, &["s s a b s a c z", "s a b c s c b a c s a c z"]),
        (Algorithm::Bidirectional, &["s z a b", "z s b a c"]),
    ] {
        orders.iter().for_each(|order| assert_eq!(said(algorithm, order), "", "{algorithm:?}: {order}"));
    }
    for (algorithm, order, reason) in [
        (Algorithm::Astar, "s a c", "node 3, `c`, is wrong: its f is 5, and A* takes `b` next, with 4"),
        (
            Algorithm::Ucs,
            "s z",
            "node 2, `z`, is wrong: it is not on the frontier, and uniform-cost search takes `a` or `b` next",
        ),
        (Algorithm::Ucs, "s a b c", "the order is right so far, but uniform-cost search takes `z` next"),
        (Algorithm::Ucs, "s a b c z a", "node 6, `a`, is wrong: the search is over by then"),
        (Algorithm::Dfs, "s a b", "node 3, `b`, is wrong: depth-first search takes `c` next"),
        (Algorithm::Greedy, "s q", "node 2, `q`, is wrong: there is no such node"),
    ] {
        assert_eq!(said(algorithm, order), reason);
    }
    // Breadth-first search may take the children of one node in any order, but it keeps to its queue.
    let tree = "graph g { edges { s -> a; s -> b; a -> c; b -> d; c -> z }; from s; to z }";
    let grades =
        ["s a b c", "s b a d c z", "s a b d c"].map(|order| mark_as(tree, order, Some(Algorithm::Bfs)).grade);
    assert_eq!(grades, [Grade::Right, Grade::Right, Grade::Wrong]);
}

#[test]
fn words_that_spell_two_routes_are_not_guessed_at() {
    let map = r#"graph g { edges { a -> New, New -> York, York -> z, a -> "New York", "New York" -> z }; from a; to z }"#;
    let reason = mark(map, "a New York z").reason.unwrap();
    assert!(reason.starts_with("step 2 is ambiguous"), "{reason}");
    assert_eq!(mark(map, "a, New York, z").grade, Grade::Cheapest);
    assert_eq!(mark(map, "a, New, York, z").grade, Grade::Dearer);
    // Without that edge, only one of the two readings is a route.
    assert_eq!(mark(&map.replace("New -> York, ", ""), "a New York z").grade, Grade::Cheapest);
}

#[test]
fn a_label_that_has_no_tab_after_it_is_pointed_out() {
    let map = "graph g { edges { a -> b }; from a; to b }";
    for (attempt, has_label) in
        [("Ana,\"a, b\"", true), ("Ana Bo: a b", true), ("a, c", false), ("b, b", false)]
    {
        let help = mark(map, attempt).help.unwrap_or_default();
        assert_eq!(help.contains("put a tab"), has_label, "{attempt}");
    }
}

#[test]
fn a_draughts_line_is_read_as_books_print_it() {
    for line in
        ["1. 25–21! 20×27 2.32x5 0–1", "25-21, 20-27", "1. 25 - 21 (!) 1… 20 x 27 *", "25x21?! 20:27 1/2-1/2"]
    {
        assert_eq!(mark(SHOT, line).grade, Grade::Cheapest, "{line}");
    }
    assert_eq!(mark(SHOT, "25-18").grade, Grade::Illegal);
}

#[test]
fn only_a_line_that_still_wins_is_dearer() {
    let kings = |goal| format!(r#"checkers p {{ rules english; fen "W:WK19,K23:BK32"; goal {goal} }}"#);
    for (puzzle, attempt, grade) in [
        (SHOT.into(), "25-22", Grade::Unfinished),
        (kings("win"), "19-16", Grade::Dearer),
        (kings("win in 30"), "19-16", Grade::Dearer),
        (kings("win in 6"), "19-16", Grade::Unfinished),
        // The first move is only slow, but the second gives a king away.
        (kings("win"), "19-16 32-27 23x32", Grade::Dearer),
        (kings("win"), "23-18 32-27 18-23 27x18", Grade::Unfinished),
        (kings("white wins").replace("W:W", "B:W"), "32-28", Grade::Unfinished),
        (kings("white wins").replace("W:W", "B:W"), "32-28 23-27", Grade::Cheapest),
    ] {
        assert_eq!(mark(&puzzle, attempt).grade, grade, "{attempt} in {puzzle}");
    }
}

#[test]
fn rows_are_read_as_a_spreadsheet_copies_them_and_as_people_type_them() {
    let text = "a b\r\n\nAna\t\"\"\"a\"\" b\"\nBo\ta\t\tb\tc\n\"Cy\nDee\"\t\n\t\n\tc\nEd\t\"a\" b\nFay\t\"a\nGus\ta\"";
    assert_eq!(
        rows(ROAD, "a.txt", text, Choice::default()).unwrap(),
        ["=a b", "Ana=\"a\" b", "Bo=a, b, c", "Cy\nDee=", "=c", "Ed=\"a\" b", "Fay=\"a", "Gus=a\""]
    );
    // Commas between steps do not make a list of attempts a table.
    for text in ["a, b, c\na, b", "x, a, b, c", "x, a b c", "x,a,b,c\na,b", "a;b;c\na;c"] {
        let whole_lines = Vec::from_iter(text.lines().map(|line| format!("={line}")));
        assert_eq!(rows(ROAD, "a.txt", text, Choice::default()).unwrap(), whole_lines);
    }
}

#[test]
fn a_table_gives_the_same_rows_however_it_is_saved() {
    let (ana, bo) = ("a, b, c", "a, c");
    let tables: [&[&[&str]]; 10] = [
        &[&["Ana Li", ana], &["Bo", bo]],
        &[&["Name", "Answer"], &["Ana Li", ana], &["", ""], &["Bo", bo]],
        &[&["Answers", ""], &["", ""], &["Student", "Route"], &["Ana Li", ana], &["Bo", bo]],
        &[&["Answers", "Class 5"], &["Name", "Answer"], &["Ana Li", ana], &["Bo", bo]],
        &[&["Ana Li", ana, "10"], &["Bo", bo, "late; see me"]],
        &[&["2026/10/01 9:14", "Ana Li", ana], &["2026/10/01 9:15", "Bo", bo]],
        &[
            &["Timestamp", "Email", "Your name", "How do you get to c?"],
            &["1", "a@x", "Ana Li", ana],
            &["2", "b@x", "Bo", bo],
        ],
        &[&["Réponse", "Prénom", "Nom", "Note"], &[ana, "Ana", "Li", "5"], &[bo, "Bo", "", "3"]],
        &[&["Ana Li", "a", "b", "c"], &["Bo", "a", "c", ""]],
        &[
            &["Name", "Step 1", "Step 2", "Step 3", "Mark"],
            &["Ana Li", "a", "b", "c", "5"],
            &["Bo", "a", "c", "", "3"],
        ],
    ];
    for table in tables {
        for (name, delimiter) in [
            ("a.csv", b','),
            ("a.CSV", b';'),
            ("a.csv", b'\t'),
            ("a.tsv", b'\t'),
            ("a.txt", b','),
            ("a.txt", b';'),
        ] {
            for style in [csv::QuoteStyle::Necessary, csv::QuoteStyle::Always] {
                let mut writer = csv::WriterBuilder::new();
                writer.delimiter(delimiter).quote_style(style).terminator(csv::Terminator::CRLF);
                let mut writer = writer.from_writer(Vec::new());
                table.iter().for_each(|row| writer.write_record(*row).unwrap());
                let text = String::from_utf8(writer.into_inner().unwrap()).unwrap();
                let read = rows(ROAD, name, &text, Choice::default());
                assert_eq!(read, Ok(vec![format!("Ana Li={ana}"), format!("Bo={bo}")]), "{name}\n{text}");
            }
        }
    }
}

#[test]
fn a_poor_first_answer_is_no_header_and_a_grade_is_no_step() {
    let read = |puzzle, text| rows(puzzle, "a.csv", text, Choice::default()).unwrap();
    assert_eq!(read(ROAD, "Student 1,no answer\nBo,a b c"), ["Student 1=no answer", "Bo=a b c"]);
    assert_eq!(read(ROAD, "sep=|\nAna|a, b\n"), ["Ana=a, b"]);
    assert_eq!(read(ROAD, "Ana,x\nBo,y"), ["Ana=x", "Bo=y"]);
    assert_eq!(read(RING, "Ana,BA,A\nBo,AA,B"), ["Ana=BA", "Bo=AA"]);
    assert_eq!(read(SHOT, "Ana,25-21,10\nBo,25-22,0"), ["Ana=25-21", "Bo=25-22"]);
}

#[test]
fn neither_the_teachers_key_nor_an_explanation_is_taken_for_the_answers() {
    for (name, text) in [
        ("a.csv", "Name,Q1,Correct answer\nAna,B A,B A\nBo,B,B A"),
        ("a.csv", "Name,Question 1,Response 1,Right answer 1\nAna,Solve it,B A,B A\nBo,Solve it,B,B A"),
        ("a.csv", "Name,Which moves?,Explain your answer\nAna,B A,I tried them all\nBo,B,guess"),
        ("a.csv", "Kid,Q1\nAna,B A\nBo,B"),
        ("a.txt", "Ana,B A\nBo,B"),
        ("a.csv", "B A,Ana\nB,Bo"),
        ("a.txt", "B A\tAna\nB\tBo"),
    ] {
        assert_eq!(
            rows(RING, name, text, Choice::default()),
            Ok(vec!["Ana=B A".into(), "Bo=B".into()]),
            "{text}"
        );
    }
    for text in ["Name,Q1,Solution\nAna,B A,B A\nBo,B,B A", "Name,Which moves?,Solution\nAna,A,B A\nBo,B,B A"]
    {
        assert!(rows(RING, "a.csv", text, Choice::default()).is_err(), "{text}");
    }
}

#[test]
fn two_columns_of_answers_need_a_choice() {
    let read = |answer, label| {
        rows(ROAD, "a.csv", "Who,Q1,Q2\nAna,a b c,a b c\nBo,a,b\n", Choice { answer, label, puzzle: None })
    };
    let refusal = read(None, None).unwrap_err();
    assert!(refusal.ends_with("`--answer-column`: 1 (`Who`), 2 (`Q1`) or 3 (`Q2`)"), "{refusal}");
    assert_eq!(read(Some("q2"), None).unwrap(), ["Ana=a b c", "Bo=b"]);
    assert_eq!(read(Some("2"), Some("Q2")).unwrap(), ["a b c=a b c", "b=a"]);
    assert!(read(Some("Q3"), None).unwrap_err().starts_with("there is no column `Q3`"));
    assert!(read(Some("4"), None).unwrap_err().starts_with("there is no column `4`"));
}

proptest! {
    #![proptest_config(crate::testing::seeded(200))]

    #[test]
    fn a_mark_gives_the_reason_that_expect_solution_gives(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let text = samples::any(rng);
        let (model, mut steps) = (samples::document(&text).puzzles[0].model.clone().unwrap(), Vec::new());
        for _ in 0..rng.usize(1..8) {
            steps.extend(rng.choice(model.next_steps(&steps)));
        }
        steps.extend((rng.u8(..5) == 0).then(|| "Z".into()));
        let expecting = text.replace(" p {", &format!(" p {{ expect solution {{ {} }};", spell_all(&steps)));
        let (documents, session) = ([samples::document(&expecting)], Session::new(testing::host(), Limits::default()).unwrap());
        let files = session.solve_documents(&documents, &|_| true, &Request::default(), &|| {});
        let fault = files[0].diagnostics.iter().find(|diagnostic| diagnostic.is_error());
        let marked = mark(&text, &steps.join([" ", ", ", " -> "][rng.usize(..3)]));
        if model.notation().has_two_sides() {
            // The reasons differ for a game: marking tells a slow line from one that does not win, and needs a move by
            // the solver.
            let has_no_move = model.replay(&steps).is_ok_and(|played| played.lacks_solvers_move);
            prop_assert_eq!(marked.grade == Grade::Cheapest, fault.is_none() && !has_no_move, "{}", expecting);
        } else if !steps.is_empty() {
            prop_assert_eq!(marked.reason.as_ref(), fault.map(|fault| &fault.message), "{}", expecting);
        }
    }

    /// The searches and the code that follows an order share nothing but the puzzle.
    #[test]
    fn a_searchs_own_order_is_right_and_no_node_can_follow_it(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let (text, algorithm) = ([samples::map, samples::maze][rng.usize(..2)](rng), rng.choice(Algorithm::PLAIN).unwrap());
        let document = samples::document(&text);
        let solver = document.puzzles[0].solver().unwrap().path().unwrap();
        let plan = Plan { traced: Some(2000), max_taken: 2000, ..Plan::new(algorithm, None, solver) };
        let run = testing::with_budget(|budget| solver.run(plan, budget));
        let mut order = Vec::from_iter(run.traced.iter().map(|taken| run.name(&taken.node)));
        let grade = |order: &[_]| mark_as(&text, &spell_all(order), Some(algorithm)).grade;
        prop_assert_eq!(grade(&order), if run.end.is_ok() { Grade::Right } else { Grade::Unfinished }, "{:?}\n{}", algorithm, text);
        if run.cost().is_some() && algorithm != Algorithm::Bidirectional {
            order.push(order[0].clone());
            prop_assert_eq!(grade(&order), Grade::Wrong, "{:?}\n{}", algorithm, text);
        }
    }

    #[test]
    fn any_text_gets_a_mark(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let map = r#"graph g { edges { a -> "b c", "b c" -> ">" }; from a; to ">" }"#;
        let text = samples::mangled("Ana\ta -> \"b c\", >\n\"Bo\"\ta b c >\n", rng);
        for row in rows(map, ["a.txt", "a.csv"][rng.usize(..2)], &text, Choice::default()).unwrap_or_default() {
            let marked = mark(map, row.split_once('=').unwrap().1);
            prop_assert_eq!(marked.grade == Grade::Cheapest, marked.reason.is_none());
        }
    }
}
