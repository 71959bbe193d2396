//! Runs `puz` in a temporary folder.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

pub const PROJECT: &str = env!("CARGO_MANIFEST_DIR");

/// A temporary working folder, and a temporary cache for endgame tables.
pub struct Sandbox {
    folder: TempDir,
    /// The cache lies outside the working folder, so that `puz watch` does not see tables being written.
    pub cache: TempDir,
}

/// The exit status and the output of a finished command.
pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Sandbox {
    pub fn new() -> Self {
        Self { folder: TempDir::new().unwrap(), cache: TempDir::new().unwrap() }
    }

    /// A sandbox whose file `a.puz` holds `text`.
    pub fn of(text: impl AsRef<[u8]>) -> Self {
        Self::new().with("a.puz", text)
    }

    pub fn with(self, name: &str, contents: impl AsRef<[u8]>) -> Self {
        self.write(name, contents);
        self
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Prepares to run `puz` in the working folder. `arguments` is split at spaces.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_puz"));
        command.args(arguments.split_whitespace()).current_dir(self.folder.path());
        command.env("PUZ_CACHE", self.cache.path()).env_remove("PUZ_SIMULATED_CLOCK");
        command.env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR").env_remove("GITHUB_WORKSPACE");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn run(&self, arguments: &str) -> Run {
        self.feed(arguments, "")
    }

    /// Runs `puz` on one thread and by the simulated clock, which advances a millisecond each time that it is read.
    /// A timeout then allows the same work on every run, however busy the machine is. Use this for every run that is
    /// meant to reach a timeout, or that must beat a short one.
    pub fn run_simulated(&self, arguments: &str) -> Run {
        Run::of(self.command(arguments).args(["--jobs", "1"]).env("PUZ_SIMULATED_CLOCK", "1"), &[])
    }

    /// Runs `puz` with `input` as its standard input.
    pub fn feed(&self, arguments: &str, input: impl AsRef<[u8]>) -> Run {
        Run::of(&mut self.command(arguments), input.as_ref())
    }
}

impl Run {
    fn of(command: &mut Command, input: &[u8]) -> Self {
        let mut child = command.spawn().unwrap();
        // A run that fails early need not read its input.
        let _ = child.stdin.take().unwrap().write_all(input);
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            status: output.status.code().expect("a signal has killed `puz`"),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }

    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, status, "{}{}", self.stdout, self.stderr);
        self
    }

    /// The JSON records on standard output whose `type` is `kind`.
    pub fn records(&self, kind: &str) -> Vec<Value> {
        let all = self.stdout.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
        all.filter(|record| record["type"] == kind).collect()
    }

    /// The string `field` of each record whose `type` is `kind`.
    pub fn fields(&self, kind: &str, field: &str) -> Vec<String> {
        self.records(kind).iter().map(|record| record[field].as_str().unwrap().into()).collect()
    }

    pub fn costs(&self) -> Vec<u64> {
        self.records("result").iter().map(|result| result["cost"].as_u64().unwrap()).collect()
    }

    /// All that a user would see, for a snapshot.
    pub fn transcript(&self) -> String {
        format!("{}--- stderr\n{}--- exit {}", self.stdout, self.stderr, self.status)
    }
}

/// A square Loopover layout called `torus`, and a puzzle `p` on it with these tiles.
pub fn loopover(side: usize, tiles: impl IntoIterator<Item = usize>) -> String {
    let list = |numbers: &mut dyn Iterator<Item = usize>| {
        numbers.map(|number| format!("{number} ")).collect::<String>()
    };
    let line = |at: usize| {
        let (row, column) =
            (list(&mut (at * side..(at + 1) * side)), list(&mut (at..side * side).step_by(side)));
        format!("move R{at}/L{at} ({row})\nmove D{at}/U{at} ({column})\n")
    };
    let (cells, moves): (_, String) = (list(&mut (0..side * side)), (0..side).map(line).collect());
    let board = list(&mut tiles.into_iter());
    format!(
        "layout torus {{\ncells {{ {cells}}}\n{moves}goal {{ {cells}}}\n}}\nrotation p {{\nlayout torus\nboard {{ {board}}}\n}}\n"
    )
}

/// A puzzle `p` for which `--any` finds a solution, though no search proves one cheapest in time.
pub fn hard_loopover() -> String {
    loopover(5, [3, 17, 24, 9, 11, 20, 6, 1, 14, 22, 8, 15, 0, 19, 4, 12, 23, 7, 2, 16, 5, 10, 21, 18, 13])
}

/// A puzzle `p` that no search finishes.
pub fn endless() -> String {
    loopover(6, (0..36).map(|cell| (cell * 11 + cell * cell * 6) % 36))
}
