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
    let searched = Sandbox::new().feed("judge rotation", &some).stdout;
    assert!(searched.starts_with("No moves needed\n1\n"));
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
