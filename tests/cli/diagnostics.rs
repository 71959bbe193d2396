//! What mistakes look like. Each snapshot holds its source, so that it can be reviewed alone.

use crate::sandbox::Sandbox;

fn review(name: &str, text: &str) {
    insta::assert_snapshot!(name, format!("{text}\n{}", Sandbox::of(text).run("solve").stderr));
}

#[track_caller]
fn assert_no_diagnostic(text: &str) {
    let run = Sandbox::of(text).run("solve --format json").exits(0);
    assert_eq!(run.fields("diagnostic", "code"), [""; 0], "{text}");
    assert_eq!(run.fields("result", "status"), ["solved"], "{text}");
}

#[test]
fn independent_mistakes_are_all_reported() {
    review(
        "independent_mistakes",
        r#"graph g {
    titel "Roads"
    author Ada
    edges { a => b; b -> c 5; c -> d: 1,000; d -> C#; e -> f: 1.1234567 }
    from a b
    expect cots 3
}
rotation r {
    board {
        ..1.1..
        .1..1..
        3232313
        ..2.2..
        3122231
        ..2.1..
        ..3.3.3
    }
    goal same 7 8 7 88
}
"#,
    );
}

#[test]
fn failed_expectations_tell_the_truth() {
    review(
        "failed_expectations",
        "rotation r {
    board { 111132323132231222312133 }
    expect cost 3
    expect solution BEAC
    expect tile 1
    expect count 2
}
checkers c { board { ....; ....; .w..; w... }; piece a1; expect solution a1xc3 }
sequence s { strands { AB BA }; expect solution AB }
graph g { edges { a -> b; b -> c }; from a; to c; expect solution a c }
",
    );
}

#[test]
fn one_slip_gives_one_diagnostic() {
    let next = "\nsequence next { strands { A } }\n";
    for (text, code) in [
        ("sequence s {\n    strands {\n        AB\n    expect cost 2\n}", "unclosed-brace"),
        ("sequence s {\n    strands {\n        AB\n    expect solution { A B }\n}", "unclosed-brace"),
        ("sequence s {\n    strands\n        AB\n        BA\n    }\n    expect cost 3\n}", "missing-brace"),
        ("sequence s\n    strands { AB }\n    expect cost 2\n}", "missing-brace"),
        ("rotation s\n    layout classic\n    board { 111132323132231222312133 }\n}", "missing-brace"),
        ("sequence s { strands { AB } } }", "unexpected-brace"),
        ("sequence s { strands { AB }; title \"open }", "unclosed-string"),
        ("sequence s { strands { AB }; title \"\\q\" \"open }", "unclosed-string"),
        ("sequence s { strands { C# D } }", "touching-comment"),
        ("graph g { edges { a => b }; from a; to b }", "unexpected-text"),
        ("layuot l { cells { a b }; move S (a b) }\nrotation r { layout l; board { x y } }", "unknown-kind"),
        ("layout l { cells { a b }; move S (a c) }\nrotation r { layout l; board { x y } }", "unknown-cell"),
        ("use \"gone.puz\"\nrotation r { layout l; board { x y } }", "bad-use"),
        ("rotation r { board { 1 2 3 4 5 6 7 8 9 1 2 3 4 5 6 7 8 9 1 2 3 4 5 6 } }", "missing-tiles"),
    ] {
        let run = Sandbox::of(format!("{text}{next}")).run("solve --format json");
        assert_eq!(run.fields("diagnostic", "code"), [code], "{text}");
        assert_eq!(run.fields("result", "status").last().unwrap(), "solved", "{text}");
    }
}

#[test]
fn a_fix_mends_its_misspelling() {
    for text in [
        "sequense s { strands { A } }",
        "sequence s { strand { A } }",
        "sequence s { strands { A }; expect uniqe }",
        "graph g { edges { \"New York\" -> b }; from \"New Yrok\"; to b }",
        "checkers c { board { ..; w. }; turn whte }",
    ] {
        let fix = &Sandbox::of(text).run("validate --format json").records("diagnostic")[0]["fix"];
        let [start, end] = ["column", "end_column"].map(|field| fix[field].as_u64().unwrap() as usize - 1);
        let mended = format!("{}{}{}", &text[..start], fix["replacement"].as_str().unwrap(), &text[end..]);
        assert_no_diagnostic(&mended);
    }
}

#[test]
fn names_are_compared_after_normalisation() {
    assert_no_diagnostic("graph g { edges { caf\u{e9} -> to }; from cafe\u{301}; to to }");
}
