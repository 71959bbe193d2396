//! No command overwrites a change that it has not read.

use std::fs;

use crate::sandbox::Sandbox;

const UNTIDY: &str = "sequence s{strands{AB,BA}}";

/// Runs `fmt`, and calls `meanwhile` after it has read `pack/a.puz` but before it writes that file. `fmt` reads every
/// file before it writes any, so a named pipe as its last file holds it at that point.
#[cfg(unix)]
fn fmt_around(sandbox: &Sandbox, meanwhile: impl FnOnce()) -> std::process::Output {
    use std::io::Write;
    assert!(std::process::Command::new("mkfifo").arg(sandbox.path("z.puz")).status().unwrap().success());
    let child = sandbox.command("fmt pack/a.puz z.puz").env("RAYON_NUM_THREADS", "1").spawn().unwrap();
    let mut pipe = fs::File::options().write(true).open(sandbox.path("z.puz")).unwrap();
    meanwhile();
    pipe.write_all(b"sequence z {\n    strands { A }\n}\n").unwrap();
    drop(pipe);
    child.wait_with_output().unwrap()
}

#[cfg(unix)]
#[test]
fn a_save_made_while_fmt_runs_is_kept() {
    let (sandbox, saved) = (Sandbox::new().with("pack/a.puz", UNTIDY), UNTIDY.replace("AB", "CD"));
    let output = fmt_around(&sandbox, || sandbox.write("pack/a.puz", &saved));
    assert_eq!((output.status.code(), sandbox.read("pack/a.puz")), (Some(2), saved));
    assert!(String::from_utf8_lossy(&output.stderr).contains("pack/a.puz was changed or moved meanwhile"));
    assert_eq!(sandbox.path("pack").read_dir().unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn a_folder_moved_while_fmt_runs_stays_moved() {
    let sandbox = Sandbox::new().with("pack/a.puz", UNTIDY);
    let output = fmt_around(&sandbox, || fs::rename(sandbox.path("pack"), sandbox.path("moved")).unwrap());
    assert_eq!((output.status.code(), sandbox.path("pack").exists()), (Some(2), false));
}

#[test]
#[cfg_attr(windows, ignore = "Windows refuses to replace a snapshot that another process has open")]
fn updates_at_once_all_keep_their_records() {
    let text: String = (0..8).map(|n| format!("sequence s{n} {{ strands {{ A }} }}\n")).collect();
    for _ in 0..5 {
        let sandbox = Sandbox::of(&text);
        let start = |n| sandbox.command(&format!("test --update --only s{n}")).spawn().unwrap();
        let children: Vec<_> = (0..8).map(start).collect();
        assert!(children.into_iter().all(|child| child.wait_with_output().unwrap().status.success()));
        sandbox.run("test").exits(0);
        assert_eq!(sandbox.path("snapshots").read_dir().unwrap().count(), 1);
    }
}

#[test]
fn a_read_only_file_is_refused() {
    for (command, name, text) in [
        ("fmt", "a.puz", UNTIDY),
        ("test --update", "snapshots/a.puz.snap", "---\n---\n"),
        ("test --update --prune", "snapshots/gone.puz.snap", "mine"),
    ] {
        let sandbox = Sandbox::of(UNTIDY).with(name, text);
        let mut permissions = sandbox.path(name).metadata().unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(sandbox.path(name), permissions).unwrap();
        assert!(sandbox.run(command).exits(2).stderr.contains(&format!(" {name}: it is read-only")));
        assert_eq!(sandbox.read(name), text);
    }
}

/// A lock on `a.puz` makes `fmt` wait just before it renames its temporary file.
#[cfg(unix)]
#[test]
fn an_interruption_leaves_no_temporary_file() {
    use std::os::unix::process::ExitStatusExt;

    use nix::sys::signal::{Signal, kill};
    let sandbox = Sandbox::of(UNTIDY);
    // These files keep `fmt` busy until the signal is handled.
    (0..200).for_each(|n| sandbox.write(&format!("more/{n}.puz"), UNTIDY));
    let locked = fs::File::open(sandbox.path("a.puz")).unwrap();
    locked.lock().unwrap();
    let mut child = sandbox.command("fmt").spawn().unwrap();
    let entries = |folder| sandbox.path(folder).read_dir().unwrap().count();
    while entries("") == 2 {
        assert!(child.try_wait().unwrap().is_none(), "it never made a temporary file");
    }
    kill(nix::unistd::Pid::from_raw(child.id() as i32), Signal::SIGTERM).unwrap();
    drop(locked);
    assert_eq!(child.wait().unwrap().signal(), Some(Signal::SIGTERM as i32));
    assert_eq!([entries(""), entries("more")], [2, 200]);
}
