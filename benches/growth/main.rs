//! Runs each subcommand at a usual size and at ten times that, and reports how time and memory grow. See
//! docs/performance.md.
//!
//! `cargo bench --bench growth -- WORD` runs only the rows that have that word.

mod axes;
#[path = "../boards/mod.rs"]
mod boards;

use std::fs::File;
use std::path::Path;
use std::process::{Command, Stdio};

use axes::AXES;

const RUNS: usize = 3;
/// With this as its first argument, the benchmark runs `puz` once and prints the time and memory that it used.
const MEASURE: &str = "--measure";

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    if arguments.first().is_some_and(|first| first == MEASURE) {
        return run_once(&arguments[1..]);
    }
    let filter = arguments.iter().find(|argument| !argument.starts_with("--")).map_or("", String::as_str);
    println!(
        "| what grows | size | command | CPU seconds | growth | MiB | growth |\n|---|---|---|---|---|---|---|"
    );
    for axis in AXES {
        for command in
            axis.commands.iter().filter(|command| format!("{} {command}", axis.name).contains(filter))
        {
            let [small, large] = [axis.size, 10 * axis.size].map(|size| {
                let runs = (0..RUNS).map(|_| {
                    // Some commands change their files, so each run has its own.
                    let folder = tempfile::tempdir().unwrap();
                    (axis.write)(folder.path(), size);
                    measure(folder.path(), &command.replace('N', &size.to_string()))
                });
                runs.reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1])]).unwrap()
            });
            println!(
                "| {} | {} | `{command}` | {:.3} → {:.3} | {:.1}× | {:.0} → {:.0} | {:.1}× |",
                axis.name,
                axis.size,
                small[0],
                large[0],
                large[0] / small[0],
                small[1],
                large[1],
                large[1] / small[1]
            );
        }
    }
}

/// The CPU seconds and the peak memory in MiB of one run. The system reports only the highest peak among all the
/// children of a process, so each run gets a parent process of its own.
fn measure(folder: &Path, command: &str) -> [f64; 2] {
    let mut parent = Command::new(std::env::current_exe().unwrap());
    let output = parent.arg(MEASURE).args(command.split(' ')).current_dir(folder).output().unwrap();
    assert!(output.status.success(), "{command}: {}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

/// Runs `puz` with the file `stdin`, if there is one, as its input. `watch` is stopped once it has every answer.
fn run_once(arguments: &[String]) {
    use std::io::{BufRead, BufReader};
    let input = File::open("stdin").map_or(Stdio::null(), Stdio::from);
    let is_watch = arguments[0] == "watch";
    let mut child = Command::new(env!("CARGO_BIN_EXE_puz"))
        .args(arguments)
        .stdin(input)
        .stdout(if is_watch { Stdio::piped() } else { Stdio::null() })
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    if let Some(output) = child.stdout.take() {
        assert!(BufReader::new(output).lines().any(|line| line.unwrap() == r#"{"type":"idle"}"#));
        child.kill().unwrap();
    }
    let status = child.wait().unwrap();
    assert!(is_watch || matches!(status.code(), Some(0 | 1)), "{status}");
    println!("{:?}", usage_of_children());
}

#[cfg(unix)]
fn usage_of_children() -> [f64; 2] {
    use nix::sys::resource::{UsageWho, getrusage};
    use nix::sys::time::TimeValLike;
    let usage = getrusage(UsageWho::RUSAGE_CHILDREN).unwrap();
    let units_in_a_mib = if cfg!(target_os = "macos") { 1 << 20 } else { 1 << 10 };
    let seconds = (usage.user_time() + usage.system_time()).num_microseconds() as f64 / 1e6;
    [seconds, usage.max_rss() as f64 / f64::from(units_in_a_mib)]
}

#[cfg(not(unix))]
fn usage_of_children() -> [f64; 2] {
    panic!("this benchmark needs `getrusage`")
}
