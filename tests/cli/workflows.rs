//! What CI runners and `git apply` make of the output.

use crate::sandbox::Sandbox;

#[test]
fn annotations_name_a_file_from_the_root_of_its_checkout() {
    for (checkout, path) in [(".git/HEAD", "sub/pack/a.puz"), ("sub/.git/HEAD", "pack/a.puz")] {
        let sandbox = Sandbox::new().with("sub/pack/a.puz", "sequence s { }").with(checkout, "");
        let mut command = sandbox.command("validate --format github ../pack/a.puz");
        command.current_dir(sandbox.path("sub/pack")).env("GITHUB_WORKSPACE", sandbox.path(""));
        let stderr = String::from_utf8(command.output().unwrap().stderr).unwrap();
        assert!(stderr.starts_with(&format!("::error file={path},")), "{stderr}");
    }
}

#[test]
fn no_output_gives_a_runner_a_command() {
    let text = "# ##[error]a\ngraph \"##[error]b\"{edges{\"##[error]c\"->d};from \"##[error]c\";to d;expect cost 2} # ##[group]\n";
    let name = if cfg!(windows) { "a.puz" } else { "::error::##[error].puz" };
    let sandbox = Sandbox::new().with(name, text);
    let formats =
        ["text", "short", "json"].map(|format| format!("solve --steps --all --trace --format {format}"));
    for command in formats.iter().map(String::as_str).chain(["fmt --check", "test"]) {
        let output = sandbox.run(command).exits(1).transcript();
        assert!(
            !output.contains("##[") && !output.lines().any(|line| line.trim().starts_with("::")),
            "{output}"
        );
    }
    assert_eq!(sandbox.run("solve --format json").fields("result", "name"), ["##[error]b"]);
    assert!(sandbox.run("fmt --check").stderr.contains("its diff cannot be applied"));
}

#[test]
fn the_diff_of_fmt_is_a_patch() {
    let lines = "sequence s {\n strands { AB BA }\n}\n";
    let mixed = "sequence s {\r\n    strands { AB BA }\n}\r\n";
    let texts =
        [lines.into(), lines.replace('\n', "\r\n"), lines.replace('\n', "\r"), lines.trim_end().into()];
    for text in texts.into_iter().chain([format!("\u{FEFF}{lines}"), mixed.into()]) {
        let sandbox = Sandbox::new().with("a set/my pack.puz", &text);
        let check = sandbox.run("fmt --check").exits(1);
        assert_eq!(check.stderr.contains("has mixed line ends, which would all become CRLF"), text == mixed);
        let (header, hunk) = check.stdout.split_once(" @@\n").unwrap();
        assert!(header.starts_with("--- a set/my pack.puz\t\n+++ a set/my pack.puz\t\n@@ -1"), "{header}");
        sandbox.run("fmt").exits(0);
        assert_eq!([side(hunk, '+'), side(hunk, '-')], [text, sandbox.read("a set/my pack.puz")]);
    }
}

/// Rebuilds the old or the new file from a hunk that covers both whole, as git would. Lines that start with
/// `other_sign` belong to the other file.
fn side(hunk: &str, other_sign: char) -> String {
    let lines = hunk.replace("\n\\ No newline at end of file\n", "\0\n");
    let own = lines.split_inclusive('\n').filter(|line| !line.starts_with(other_sign));
    own.map(|line| line[1..].replace("\0\n", "")).collect()
}
