//! How long an author waits, in a file of 1,000 puzzles. See docs/performance.md.

mod boards;

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use divan::Bencher;
use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};

fn main() {
    divan::main();
}

/// Times `puz watch` from a save to its `idle` record. Each save has one board that has not been seen before.
#[divan::bench(sample_count = 100)]
fn save_to_answer(bencher: Bencher) {
    let folder = tempfile::tempdir().unwrap();
    let (path, others) = (folder.path().join("a.puz"), boards::drawn(999));
    let mut fresh = boards::tiles(2000).skip(1000);
    let mut save = || {
        std::fs::write(
            &path,
            format!("{others}rotation new {{ board {{ {} }} }}", String::from_iter(fresh.next().unwrap())),
        )
        .unwrap()
    };
    save();
    let mut watch = Command::new(env!("CARGO_BIN_EXE_puz"))
        .args(["watch", "--format", "json"])
        .arg(&path)
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut lines = BufReader::new(watch.stdout.take().unwrap()).lines();
    let mut wait = || {
        assert_eq!(lines.by_ref().take_while(|line| !line.as_ref().unwrap().contains("idle")).count(), 1000)
    };
    wait();
    bencher.bench_local(|| {
        save();
        wait();
    });
    watch.kill().and_then(|()| watch.wait()).unwrap();
}

/// A 6×6 Loopover in reverse order, which no search finishes.
fn hard_puzzle() -> String {
    let list = |numbers: &mut dyn Iterator<Item = usize>| {
        numbers.map(|number| format!("{number} ")).collect::<String>()
    };
    let line = |at| {
        format!(
            "move R{at}/L{at} ({})\nmove D{at}/U{at} ({})\n",
            list(&mut (at * 6..at * 6 + 6)),
            list(&mut (at..36).step_by(6))
        )
    };
    let (cells, moves): (_, String) = (list(&mut (0..36)), (0..6).map(line).collect());
    format!(
        "layout l {{ cells {{ {cells} }}\n{moves}goal {{ {cells} }} }}\nrotation hard {{ layout l; board {{ {} }} }}\n",
        list(&mut (0..36).rev())
    )
}

/// Times `puz lsp` from sending a changed text to receiving its diagnostics, with and without a search going on.
#[divan::bench(args = [false, true], sample_count = 300)]
fn keystroke_to_diagnostics(bencher: Bencher, while_solving: bool) {
    const URI: &str = "untitled:a";
    let mut server = Command::new(env!("CARGO_BIN_EXE_puz"))
        .arg("lsp")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut input, mut output) =
        (server.stdin.take().unwrap(), BufReader::new(server.stdout.take().unwrap()));
    let initialize =
        Request::new(1.into(), "initialize".into(), json!({"initializationOptions": {"timeout": 600}}));
    Message::from(initialize).write(&mut input).unwrap();
    let mut send_and_await_diagnostics = |method: &str, params: Value| {
        let version = params["textDocument"]["version"].clone();
        Message::from(Notification::new(method.into(), params)).write(&mut input).unwrap();
        while !matches!(Message::read(&mut output).unwrap().unwrap(), Message::Notification(note) if note.params["version"] == version)
        {
        }
    };
    let text =
        format!("\n{}{}", boards::drawn(1000), if while_solving { hard_puzzle() } else { String::new() });
    let mut version = 1;
    let opened = json!({"uri": URI, "languageId": "puz", "version": version, "text": text});
    send_and_await_diagnostics("textDocument/didOpen", json!({"textDocument": opened}));
    bencher.bench_local(|| {
        version += 1;
        let changes = json!([{"text": format!("# {version}{text}")}]);
        let params = json!({"textDocument": {"uri": URI, "version": version}, "contentChanges": changes});
        send_and_await_diagnostics("textDocument/didChange", params);
    });
    server.kill().and_then(|()| server.wait()).unwrap();
}
