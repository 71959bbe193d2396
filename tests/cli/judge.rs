//! `puz judge`

use crate::sandbox::Sandbox;

const FIRST: &str = "1 1 1 1 3 2 3 2 3 1 3 2 2 3 1 2 2 2 3 1 2 1 3 3";
const SECOND: &str = "1 1 1 1 1 1 1 1 2 2 2 2 2 2 2 2 3 3 3 3 3 3 3 3";

#[test]
fn the_rotation_sample_is_read_however_it_is_laid_out() {
    let drawn = FIRST.replace("2 3", "2\n3");
    for input in [
        format!("{FIRST}\n{SECOND}\n0\n"),
        format!("{FIRST}\n{SECOND}"),
        format!("\u{feff}{FIRST} \r\n\r\n\t{SECOND}\r\n0\u{1a}"),
        format!("{drawn}\n{SECOND} 0"),
        format!("{FIRST} {SECOND}"),
    ] {
        assert_eq!(
            Sandbox::new().feed("judge rotation", &input).exits(0).stdout,
            "AC\n2\nDDHH\n2\n",
            "{input}"
        );
    }
}

/// From 2,000 cases on, `judge` builds a table of all boards instead of searching. The two inputs lie on either side.
#[test]
fn the_whole_table_answers_as_the_search_does() {
    let mut rng = fastrand::Rng::with_seed(7);
    let mut tiles: Vec<&str> = SECOND.split(' ').collect();
    let mut board = || {
        rng.shuffle(&mut tiles);
        tiles.join(" ") + "\n"
    };
    let some = "2 2 2 2 2 2 1 1 1 2 2 1 1 3 3 1 1 1 3 3 3 3 3 3\n".to_string()
        + &(0..400).map(|_| board()).collect::<String>();
    let searched = Sandbox::new().feed("judge rotation", &some).exits(0).stdout;
    assert!(searched.starts_with("No moves needed\n1\n") && searched.lines().count() == 2 * 401);
    assert_eq!(Sandbox::new().feed("judge rotation", some.repeat(10)).stdout, searched.repeat(10));
}

#[test]
fn the_sequence_sample_gives_its_length() {
    assert_eq!(
        Sandbox::new().feed("judge sequence", "2\n4\nACGT\nATGC\nCGTT\nCAGT\n1\nA").exits(0).stdout,
        "8\n1\n"
    );
}

#[test]
fn a_malformed_case_is_named_by_its_line() {
    for (problem, input, place) in [
        ("rotation", format!("{FIRST}\n{}\n{FIRST}\n0", &SECOND[2..]), "<stdin>:2:1"),
        ("rotation", format!("{FIRST}\n{SECOND} 1\n0"), "<stdin>:2:1"),
        ("rotation", format!("{FIRST}\n\n1 2 x"), "<stdin>:3:5"),
        ("rotation", SECOND.replace('2', "1"), "<stdin>:1:1"),
        ("sequence", "2\n2\nAC\n1\nG\n".into(), "<stdin>:2:1"),
        ("sequence", "1\n1\nAC\nGT\n".into(), "<stdin>:4:1"),
    ] {
        let run = Sandbox::new().feed(&format!("judge {problem}"), input).exits(1);
        assert!(run.stderr.contains(place), "{}", run.stderr);
    }
}

#[test]
fn a_contestants_output_is_explained_case_by_case() {
    let theirs = "AC \r\n2\r\nHHDD\n2\nAFAC\n2\nA\n2\nAZ\n2\nAC\n3\nAC\nNo moves needed\n2\n";
    let input = format!("{FIRST}\n{SECOND}\n{}", format!("{FIRST}\n").repeat(8));
    let run = Sandbox::new().with("out", theirs).feed("judge rotation --check out", input).exits(1);
    insta::assert_snapshot!(run.transcript());

    let (check, input) = ("judge sequence --check out", "2\n2\nAC\nCA\n1\nA\n");
    Sandbox::new().with("out", "3\r\n1").feed(check, input).exits(0);
    let run = Sandbox::new().with("out", "2\n2\n").feed(check, input).exits(1);
    assert!(run.stdout.contains("case 1: too short") && run.stdout.contains("case 2: too long"));
}

#[test]
fn only_strict_refuses_what_the_statement_forbids() {
    let cases = |count: usize| format!("{FIRST}\n").repeat(count) + "0\n";
    for (problem, input, reason) in [
        ("rotation", cases(31), "this is case 31"),
        ("rotation", format!("{FIRST}\n"), "no closing 0"),
        ("rotation", format!("{FIRST} {SECOND}\n0\n"), "but this has 48"),
        ("rotation", format!("{FIRST}\n\n0\n"), "no blank line"),
        ("rotation", cases(1).replacen(' ', "  ", 1), "one space"),
        ("sequence", format!("1\n9\n{}", "A\n".repeat(9)), "9 strands"),
        ("rotation", cases(1).replace('\n', "\r\n"), "carriage return"),
        ("sequence", "1\r1\rA\r".into(), "carriage return"),
        ("sequence", "1\n1\nA".into(), "no line end"),
        ("sequence", "1\n1\nXYZ\n".into(), "`XYZ`"),
        ("sequence", "1\n1\nACGTAC\n".into(), "`ACGTAC`"),
        ("sequence", "1\n2\nA C\n".into(), "a line of its own"),
    ] {
        Sandbox::new().feed(&format!("judge {problem}"), &input).exits(0);
        let run = Sandbox::new().feed(&format!("judge {problem} --strict"), &input).exits(1);
        assert!(run.stderr.contains(reason) && run.stdout.is_empty(), "{}", run.transcript());
    }
    assert_eq!(
        Sandbox::new().feed("judge rotation --strict", cases(30)).exits(0).stdout,
        "AC\n2\n".repeat(30)
    );
}

#[test]
fn an_export_of_more_cases_than_the_judge_allows_warns() {
    for count in [30, 31] {
        let text: String =
            (0..count).map(|case| format!("rotation c{case} {{ board {{ {FIRST} }} }}\n")).collect();
        let run = Sandbox::of(text).run("export judge-rotation").exits(0);
        assert_eq!(
            (run.stdout.lines().count(), run.stderr.contains("too-many-cases")),
            (count + 1, count > 30)
        );
    }
}

#[test]
fn a_broken_test_is_not_blamed_on_the_contestant() {
    let sandbox = Sandbox::new().with("out", "AC\n2\n");
    sandbox.feed("judge rotation --check out", "1 2 3\n0\n").exits(2);
    sandbox.feed("judge sequence --check out", "2\n1\nA\n").exits(2);
    sandbox.feed("judge rotation --check out --strict", format!("{FIRST}\n")).exits(2);
}

#[test]
fn an_output_that_a_judge_would_reject_is_wrong() {
    let utf16 = Vec::from_iter("\u{feff}AC\n2\n".encode_utf16().flat_map(u16::to_le_bytes));
    for (output, reason) in [
        (&utf16[..], "UTF-16"),
        ("\u{feff}AC\n2\n".as_bytes(), "byte-order mark"),
        ("AC\u{a0}\n2\n".as_bytes(), "U+00A0"),
        ("AC\n2\n\u{a0}\n".as_bytes(), "goes on after"),
        (b"AC\x1a\n2", "U+001A"),
    ] {
        let run = Sandbox::new().with("out", output).feed("judge rotation --check out", FIRST).exits(1);
        assert!(run.transcript().contains(reason), "{}", run.transcript());
    }
}
