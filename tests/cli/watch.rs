//! `puz watch`, with real file events.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Child;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use serde_json::Value;

use crate::sandbox::{Sandbox, endless};
use crate::studies::{BREECHES, CORNERED, THE_MOVE, study};

struct Watch {
    child: Child,
    records: Receiver<Value>,
}

impl Watch {
    fn start(sandbox: &Sandbox, arguments: &str) -> Self {
        Self::of(sandbox.command(&format!("watch --format json {arguments}")).spawn().unwrap())
    }

    fn of(mut child: Child) -> Self {
        let (lines, (sender, records)) =
            (BufReader::new(child.stdout.take().unwrap()).lines(), mpsc::channel());
        std::thread::spawn(move || {
            lines.map_while(Result::ok).try_for_each(|line| sender.send(serde_json::from_str(&line).unwrap()))
        });
        Self { child, records }
    }

    /// Waits for the next record, and shortens it to a form such as `a.puz 7`, `a.puz invalid`,
    /// `a.puz bad-use`, `a.puz removed` or `idle`.
    fn next(&self) -> String {
        let record = self.records.recv_timeout(Duration::from_secs(60)).expect("watch has fallen silent");
        let detail =
            ["cost", "status", "code", "type"].into_iter().find_map(|field| record.get(field)).unwrap();
        format!("{} {detail}", record["file"].as_str().unwrap_or("")).replace('"', "").trim().into()
    }

    fn until_idle(&self) -> Vec<String> {
        std::iter::repeat_with(|| self.next()).take_while(|record| record != "idle").collect()
    }

    /// Waits until all the `wanted` records have come. A change that takes several file operations may be reported in
    /// several rounds on a busy machine.
    fn sees(&self, wanted: &[&str]) {
        let mut seen = Vec::new();
        while !wanted.iter().all(|record| seen.contains(&record.to_string())) {
            seen.extend(self.until_idle());
        }
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).unwrap();
    }
}

fn costing(cost: u32) -> String {
    format!("graph g {{ edges {{ a -> b: {cost} }}; from a; to b }}\n")
}

fn save_by_rename(sandbox: &Sandbox, name: &str, text: impl AsRef<[u8]>) {
    sandbox.write("saving.tmp", text);
    fs::rename(sandbox.path("saving.tmp"), sandbox.path(name)).unwrap();
}

#[test]
fn every_way_of_saving_is_seen_and_nothing_else() {
    for arguments in ["", "a.puz b.puz", "--poll"] {
        let sandbox = Sandbox::of(costing(1)).with("b.puz", costing(9));
        let watch = Watch::start(&sandbox, arguments);
        assert_eq!(watch.until_idle(), ["a.puz 1", "b.puz 9"]);
        for name in [".a.puz.swp", "a.puz~", ".#a.puz", "4913"] {
            sandbox.write(name, "junk");
        }
        save_by_rename(&sandbox, "a.puz", costing(2));
        assert_eq!(watch.until_idle(), ["a.puz 2"]);
        sandbox.write("a.puz", costing(3));
        watch.sees(&["a.puz 3"]);
        fs::remove_file(sandbox.path("a.puz")).unwrap();
        sandbox.write("a.puz", costing(4));
        watch.sees(&["a.puz 4"]);
        fs::remove_file(sandbox.path("a.puz")).unwrap();
        assert_eq!(watch.until_idle(), ["a.puz removed"]);
        save_by_rename(&sandbox, "a.puz", costing(5));
        assert_eq!(watch.until_idle(), ["a.puz 5"]);
    }
}

#[test]
fn folders_may_come_move_go_and_return() {
    let sandbox = Sandbox::new().with("set/a.puz", costing(1));
    let watch = Watch::start(&sandbox, "set");
    watch.until_idle();
    sandbox.write("set/x/y/b.puz", costing(2));
    watch.sees(&["set/x/y/b.puz 2"]);
    fs::rename(sandbox.path("set/x"), sandbox.path("set/z")).unwrap();
    watch.sees(&["set/x/y/b.puz removed", "set/z/y/b.puz 2"]);
    sandbox.write("set/z/y/b.puz", costing(3));
    watch.sees(&["set/z/y/b.puz 3"]);
    fs::remove_dir_all(sandbox.path("set")).unwrap();
    watch.sees(&["set/a.puz removed", "set/z/y/b.puz removed"]);
    sandbox.write("set/z/c.puz", costing(4));
    watch.sees(&["set/z/c.puz 4"]);
}

#[test]
fn a_used_file_wakes_its_users_even_from_outside() {
    let layout = |cycle| format!("layout l {{ cells {{ a b c }}; move R ({cycle}); goal {{ 123 }} }}");
    let sandbox = Sandbox::new()
        .with("set/a.puz", "use \"../lib/l.puz\"\nrotation p { layout l; board { 231 } }")
        .with("set/b.puz", costing(1));
    let watch = Watch::start(&sandbox, "set");
    assert_eq!(watch.until_idle(), ["set/a.puz bad-use", "set/a.puz invalid", "set/b.puz 1"]);
    sandbox.write("lib/l.puz", layout("a b c"));
    watch.sees(&["set/a.puz 1"]);
    save_by_rename(&sandbox, "lib/l.puz", layout("c b a"));
    assert_eq!(watch.until_idle(), ["set/a.puz 2"]);
}

#[cfg(unix)]
#[test]
fn the_target_of_a_symbolic_link_is_watched() {
    let sandbox = Sandbox::new().with("far/real.puz", costing(1)).with("set/.keep", "");
    std::os::unix::fs::symlink("../far/real.puz", sandbox.path("set/link.puz")).unwrap();
    let watch = Watch::start(&sandbox, "set");
    watch.until_idle();
    save_by_rename(&sandbox, "far/real.puz", costing(2));
    assert_eq!(watch.until_idle(), ["set/link.puz 2"]);
    fs::remove_file(sandbox.path("far/real.puz")).unwrap();
    assert_eq!(watch.until_idle(), ["set/link.puz removed"]);
    save_by_rename(&sandbox, "far/real.puz", costing(3));
    assert_eq!(watch.until_idle(), ["set/link.puz 3"]);
}

#[test]
fn a_checkout_of_a_thousand_files_is_all_seen() {
    let sandbox = Sandbox::of(costing(1));
    let watch = Watch::start(&sandbox, "");
    watch.until_idle();
    let names: Vec<String> = (0..1000).map(|number| format!("{}/{number}.puz", number % 20)).collect();
    names.iter().for_each(|name| sandbox.write(name, costing(2)));
    let wanted: Vec<String> = names.iter().map(|name| format!("{name} 2")).collect();
    watch.sees(&wanted.iter().map(String::as_str).collect::<Vec<_>>());
}

#[test]
fn quick_answers_pass_a_slow_search_which_a_save_cancels() {
    let sandbox = Sandbox::of(endless() + &costing(1));
    let watch = Watch::start(&sandbox, "--timeout 600");
    assert_eq!(watch.next(), "a.puz 1");
    save_by_rename(&sandbox, "a.puz", endless() + &costing(2) + "oops");
    assert_eq!([watch.next(), watch.next()], ["a.puz outside-block", "a.puz 2"]);
    save_by_rename(&sandbox, "a.puz", costing(3));
    assert_eq!(watch.until_idle(), ["a.puz 3"]);
}

#[test]
fn with_test_a_snapshot_is_compared_and_watched() {
    let sandbox = Sandbox::of(costing(1));
    let watch = Watch::start(&sandbox, "--test");
    watch.sees(&["a.puz snapshot-missing"]);
    sandbox.run("test --update").exits(0);
    assert_eq!(watch.until_idle(), ["a.puz 1"]);
    save_by_rename(&sandbox, "a.puz", costing(2));
    watch.sees(&["a.puz snapshot-differs"]);
}

#[cfg(unix)]
fn signal(watch: &Watch, name: &str) {
    let kill = format!("kill -{name} {}", watch.child.id());
    assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

#[cfg(unix)]
#[test]
fn a_signal_ends_the_watch_with_status_0() {
    // The tests may themselves run under `nohup`. Catching the signal here restores its default action
    // in child processes.
    signal_hook::flag::register(signal_hook::consts::SIGHUP, Default::default()).unwrap();
    for name in ["INT", "TERM", "HUP"] {
        let sandbox = Sandbox::of(costing(1));
        let mut watch = Watch::start(&sandbox, "");
        watch.until_idle();
        signal(&watch, name);
        assert_eq!(watch.child.wait().unwrap().code(), Some(0), "{name}");
    }
}

#[cfg(unix)]
#[test]
fn under_nohup_the_watch_survives_a_hang_up() {
    let (sandbox, mut nohup) = (Sandbox::of(costing(1)), std::process::Command::new("nohup"));
    nohup.args([env!("CARGO_BIN_EXE_puz"), "watch", "--format", "json"]).current_dir(sandbox.path(""));
    nohup.env("PUZ_CACHE", sandbox.cache.path());
    let piped = std::process::Stdio::piped;
    let mut watch = Watch::of(nohup.stdin(piped()).stdout(piped()).stderr(piped()).spawn().unwrap());
    watch.until_idle();
    signal(&watch, "HUP");
    save_by_rename(&sandbox, "a.puz", costing(2));
    assert_eq!(watch.until_idle(), ["a.puz 2"]);
    signal(&watch, "TERM");
    assert_eq!(watch.child.wait().unwrap().code(), Some(0));
}

#[test]
fn text_says_what_a_save_changed() {
    let sandbox = Sandbox::of(costing(7));
    let mut child = sandbox.command("watch").spawn().unwrap();
    let mut lines = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    let mut changes = || {
        lines
            .by_ref()
            .take_while(|line| !line.contains("in 1 file"))
            .filter(|line| line.starts_with("  g:"))
            .collect::<String>()
    };
    let mut seen = vec![changes()];
    for text in [costing(5), costing(5).replace("a -> b", "b -> a"), "graph g {}".into(), costing(4)] {
        save_by_rename(&sandbox, "a.puz", text);
        seen.push(changes());
    }
    child.kill().and_then(|()| child.wait()).unwrap();
    insta::assert_snapshot!(seen.join("\n"));
}

#[test]
fn text_says_what_a_save_did_to_a_study() {
    let sandbox = Sandbox::of(study(THE_MOVE, "white wins"));
    let mut child = sandbox.command("watch").spawn().unwrap();
    let mut lines = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    lines.find(|line| line.contains("in 1 file")).unwrap();
    let saves = [
        (CORNERED, "white wins", "White still wins  32-2"),
        (BREECHES, "white wins", "now unsolvable: it is a draw"),
        (BREECHES, "draw", "now a draw  14-18"),
        (THE_MOVE, "white wins", "White now wins  16-19"),
    ];
    let seen = saves.map(|(fen, goal, _)| {
        save_by_rename(&sandbox, "a.puz", study(fen, goal));
        lines.find(|line| line.starts_with("  p:") && !line.contains("solving")).unwrap()
    });
    child.kill().and_then(|()| child.wait()).unwrap();
    for (line, (.., change)) in seen.iter().zip(saves) {
        assert!(line.starts_with(&format!("  p: {change}")), "{line}");
    }
}
