//! `puz fmt`

use crate::sandbox::{PROJECT, Sandbox};

const UNTIDY: &str = "sequence s{strands{AB,BA}}";
const TIDY: &str = "sequence s {\n    strands { AB BA }\n}\n";

#[test]
fn everything_gets_the_one_style() {
    let text = r#"# About the file.

use "a.puz"
ROTATION pasted { Board { 1,1,1,1,3,2,3,2,3,1,3,2,2,3,1,2,2,2,3,1,2,1,3,3 }; EXPECT solution AC } # after
layout l # why
{
	cells { a bb; . 旋 }
	move R / R' ( a,bb 旋 )


	goal {
	   # first row
	   xy # after a row
	   .?
	}
}
checkers c { board { ..b.; w... } turn BLACK; expect solution { # none yet
} }
graph g { edges { a->b:1.50, b--"c d" }; from a; to b,"c d" }
sequence empty { # later
}
# The end.
"#;
    let formatted = Sandbox::new().feed("fmt -", text).exits(0).stdout;
    insta::assert_snapshot!(format!("{text}--- becomes\n{formatted}"));
}

#[test]
fn check_prints_a_diff_and_writes_nothing() {
    let sandbox = Sandbox::of(UNTIDY).with("tidy.puz", TIDY);
    insta::assert_snapshot!(sandbox.run("fmt --check").transcript());
    assert_eq!(sandbox.read("a.puz"), UNTIDY);
}

#[test]
fn a_file_with_syntax_errors_is_left_alone() {
    for text in ["sequence s{strands{AB}", "sequence s{strnds{AB}}", "rotation r{layout gone;board{1 + 2}}"] {
        let sandbox = Sandbox::of(text).with("b.puz", UNTIDY);
        sandbox.run("fmt").exits(1);
        assert_eq!([sandbox.read("a.puz"), sandbox.read("b.puz")], [text, TIDY]);
    }
}

#[test]
fn encoding_and_line_ends_are_kept() {
    let as_saved = |text: &str| -> Vec<u8> {
        format!("\u{feff}# é\n{text}")
            .replace('\n', "\r\n")
            .encode_utf16()
            .flat_map(u16::to_be_bytes)
            .collect()
    };
    let sandbox = Sandbox::of(as_saved(UNTIDY));
    sandbox.run("fmt").exits(0);
    assert_eq!(std::fs::read(sandbox.path("a.puz")).unwrap(), as_saved(TIDY));
}

#[cfg(unix)]
#[test]
fn permissions_and_symbolic_links_are_kept() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let sandbox = Sandbox::new().with("real/a.txt", UNTIDY);
    std::fs::set_permissions(sandbox.path("real/a.txt"), PermissionsExt::from_mode(0o640)).unwrap();
    symlink("real/a.txt", sandbox.path("link.puz")).unwrap();
    sandbox.run("fmt").exits(0);
    assert!(sandbox.path("link.puz").is_symlink());
    assert_eq!(sandbox.read("real/a.txt"), TIDY);
    assert_eq!(sandbox.path("real/a.txt").metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn the_shipped_files_are_formatted() {
    let output = Sandbox::new().command("fmt --check puzzles src").current_dir(PROJECT).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stdout));
}
