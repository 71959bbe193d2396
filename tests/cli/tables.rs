//! `puz tables`, and the tables that solving builds.

use std::fs;
use std::path::{MAIN_SEPARATOR, PathBuf};

use crate::sandbox::{PROJECT, Run, Sandbox};

/// The classic ending called First Position, whose win is too long for a shallow search to find.
const LONG_WIN: &str = "checkers p { rules english; fen \"W:WK19,K23:B12,K28\"; goal win }";

fn tables(sandbox: &Sandbox) -> Vec<PathBuf> {
    let entries = fs::read_dir(sandbox.cache.path().join("tables/english")).into_iter().flatten();
    let mut paths: Vec<PathBuf> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths
}

fn contents(sandbox: &Sandbox) -> Vec<Vec<u8>> {
    tables(sandbox).iter().map(|path| fs::read(path).unwrap()).collect()
}

fn answer(sandbox: &Sandbox) -> String {
    sandbox.run("solve a.puz --count --format json").exits(0).stdout
}

#[test]
fn tables_are_built_listed_verified_and_cleared() {
    let sandbox = Sandbox::new();
    let notes = sandbox.cache.path().join("tables/english/notes.txt");
    let mut transcript = String::new();
    let mut run = |arguments: &str| {
        let seen = sandbox.run(&format!("tables {arguments}")).transcript();
        transcript += &format!("$ puz tables {arguments}\n{seen}\n\n");
    };
    run("list");
    run("build english --pieces 2");
    run("build english --pieces 3 --jobs 2");
    run("build english --pieces 4 --outcomes --per-side 2");
    run("verify");
    fs::write(&tables(&sandbox)[0], "puz endgame table, version 0").unwrap();
    fs::write(notes.with_file_name("1p-1p.table"), "").unwrap();
    run("list");
    run("verify english");
    run("build english --pieces 3");
    fs::write(&notes, "mine").unwrap();
    let others = ["notes.partial", "results.table"].map(|name| notes.with_file_name(name));
    others.iter().for_each(|path| fs::write(path, "mine").unwrap());
    fs::write(notes.with_file_name("killed.partial"), "puz endgame table, version 1").unwrap();
    run("clear international");
    run("clear");
    assert_eq!(tables(&sandbox), [others[0].clone(), notes, others[1].clone()]);
    // Sizes depend on the compressor's version.
    let is_size = |word: &str| word.contains('.') && word.parse::<f64>().is_ok();
    let cache = sandbox.cache.path().to_str().unwrap().replace(MAIN_SEPARATOR, "/");
    let transcript = transcript.replace(&cache, "CACHE").replace('(', "( ");
    insta::assert_snapshot!(
        transcript
            .split(' ')
            .map(|word| if is_size(word) { "…" } else { word })
            .collect::<Vec<_>>()
            .join(" ")
            .replace("( ", "(")
    );
}

#[test]
fn what_cannot_fit_is_refused_with_its_size() {
    let sandbox = Sandbox::new();
    for (arguments, words) in [
        ("english --pieces 9", "GiB; the most that can be built is 8 pieces"),
        ("international --pieces 40", "; the most that can be built is 6 pieces"),
        ("english --pieces 6 --memory 50", "MiB of memory; give `--memory "),
        ("english --pieces 8 --memory 500", "MiB of memory; give `--memory "),
        ("english --pieces 1", "from 2 to 8"),
    ] {
        let run = sandbox.run(&format!("tables build {arguments}")).exits(2);
        assert!(run.stderr.contains(words), "{}", run.stderr);
    }
    assert_eq!(tables(&sandbox).len(), 0);
}

#[test]
fn a_build_goes_on_where_it_stopped() {
    let sandbox = Sandbox::new();
    let run = sandbox.run_simulated("tables build english --pieces 6 --timeout 5").exits(3);
    assert!(run.stderr.contains(" of disk\n2 pieces: built 37 tables\n"), "{}", run.stderr);
    assert!(run.stderr.ends_with("the same command goes on from here\n"), "{}", run.stderr);
    let run = sandbox.run("tables build english --pieces 3").exits(0);
    assert!(run.stderr.contains("2 pieces: already built\n"), "{}", run.stderr);
    sandbox.run("tables verify").exits(0);
}

#[test]
#[cfg_attr(windows, ignore = "Windows refuses to replace a table that the other process has open")]
fn two_processes_can_build_the_same_tables() {
    let [alone, shared] = [1, 2].map(|processes| {
        let sandbox = Sandbox::new();
        let build = |_| sandbox.command("tables build english --pieces 3").spawn().unwrap();
        for child in Vec::from_iter((0..processes).map(build)) {
            assert!(child.wait_with_output().unwrap().status.success());
        }
        contents(&sandbox)
    });
    assert!(alone.len() > 100 && alone == shared);
}

#[test]
fn a_short_combination_writes_nothing() {
    let sandbox = Sandbox::of(fs::read(format!("{}/puzzles/wins.puz", crate::sandbox::PROJECT)).unwrap());
    answer(&sandbox);
    assert_eq!(fs::read_dir(sandbox.cache.path()).unwrap().count(), 0);
}

#[test]
fn a_long_win_builds_only_what_it_can_reach_and_mends_what_is_damaged() {
    let sandbox = Sandbox::of(LONG_WIN);
    let (first, built) = (answer(&sandbox), tables(&sandbox));
    let names = || built.iter().map(|path| path.file_stem().unwrap().to_str().unwrap());
    assert!(names().any(|name| name == "2k-2k") && names().all(|name| name.matches('m').count() <= 1));
    assert_eq!(answer(&sandbox), first);
    let intact = contents(&sandbox);

    for (path, turn) in built.iter().zip(0..) {
        let mut bytes = fs::read(path).unwrap();
        let half = bytes.len() / 2;
        match turn % 3 {
            0 => bytes[half..].iter_mut().for_each(|byte| *byte ^= 1),
            1 => bytes.truncate(half),
            _ => bytes = fs::read(&built[0]).unwrap(),
        }
        fs::write(path, bytes).unwrap();
    }
    assert_eq!(answer(&sandbox), first);
    assert!(contents(&sandbox) == intact, "some table is still damaged");
}

#[test]
fn without_a_cache_to_write_to_solving_goes_on_in_memory() {
    let sandbox = Sandbox::of(LONG_WIN);
    fs::write(sandbox.cache.path().join("tables"), "in the way").unwrap();
    assert_eq!(answer(&sandbox), answer(&Sandbox::of(LONG_WIN)));
    let run = sandbox.run("tables build english --pieces 2").exits(2);
    assert!(
        run.stderr.contains("\nerror: cannot write ") && run.stderr.contains("1p-1p.table: "),
        "{}",
        run.stderr
    );
}

#[test]
fn a_study_of_six_pieces_builds_only_the_outcomes_that_it_can_reach() {
    let sandbox = Sandbox::of("checkers p { rules english; fen \"W:WK14,K15,K19:BK1,K6,K7\"; goal draw }");
    sandbox.run("solve a.puz --count").exits(0);
    let built = tables(&sandbox);
    let names = Vec::from_iter(built.iter().map(|path| path.file_stem().unwrap().to_str().unwrap()));
    assert!(names.contains(&"3p0-3p0"), "{names:?}");
    assert!(
        names.iter().flat_map(|name| name.split('-')).all(|side| ["1p", "2p", "3p0"].contains(&side)),
        "{names:?}"
    );
}

#[test]
fn a_line_that_rests_on_outcomes_alone_ends_in_the_win() {
    let study = |line: &str| {
        format!("checkers p {{ rules english; fen \"W:WK29,K30,K31:BK1,K28\"; goal white wins{line} }}")
    };
    let sandbox = Sandbox::of(study(""));
    sandbox.run("tables build english --pieces 5 --outcomes --per-side 3").exits(0);
    let run = sandbox.run("solve a.puz --format json").exits(0);
    let moves: Vec<String> = serde_json::from_value(run.records("result")[0]["solution"].clone()).unwrap();
    let captures: usize = moves.iter().step_by(2).map(|name| name.matches('x').count()).sum();
    assert!(captures == 2 && moves.len() < 60, "{moves:?}");

    // A damaged table does not cut the line short, and is built again.
    let (path, intact) = (sandbox.cache.path().join("tables/english/2p-2p.table"), contents(&sandbox));
    let mut bytes = fs::read(&path).unwrap();
    bytes[1000..].iter_mut().for_each(|byte| *byte ^= 1);
    fs::write(path, bytes).unwrap();
    assert_eq!(sandbox.run("solve a.puz --format json").stdout, run.stdout);
    assert!(contents(&sandbox) == intact);

    sandbox.write("a.puz", study(&format!("; expect solution {}", moves.join(" "))));
    sandbox.run("solve a.puz").exits(0);
}

#[test]
fn a_give_up_names_the_smallest_build_that_would_help() {
    let give_up = |fen: &str, goal: &str| -> Run {
        let study = format!("checkers p {{ rules english; fen \"{fen}\"; goal {goal} }}");
        Sandbox::of(study).run_simulated("solve a.puz --timeout 0.5").exits(3)
    };
    for (fen, goal, arguments) in [
        ("W:WK29,K30,K31:BK2,K3,K4", "draw", "6 --outcomes"),
        ("W:WK29,K30,K31:BK2,K3,K4", "win", "6"),
        ("W:WK29,K30,K31,K32:BK2,K3,K4", "white wins", "7"),
        ("W:WK29,K30,K31,K32:BK1,K2,K3,K4", "draw", "8"),
        ("W:WK28,K29,K30,K31,K32:BK2,K3,K4", "white wins", "8 --per-side 5"),
    ] {
        let said = give_up(fen, goal).stderr;
        assert!(
            said.contains(&format!("`puz tables build english --pieces {arguments}` may help")),
            "{said}"
        );
    }
    assert!(!give_up("B:W21-32:B1-12", "draw").stderr.contains("puz tables"));
}

#[test]
fn a_give_up_says_if_its_tables_did_not_fit() {
    let sandbox = Sandbox::of("checkers p { rules english; fen \"W:WK29,K30,K31:BK2,K3,K4\"; goal draw }");
    let said = sandbox.run_simulated("solve a.puz --memory 3 --timeout 30").exits(3).stderr;
    assert!(said.contains("its tables did not fit, so raise `--memory`"), "{said}");
}

#[test]
fn studies_whose_tables_do_not_fit_side_by_side_are_solved_one_by_one() {
    let endings = fs::read_to_string(format!("{PROJECT}/puzzles/endings.puz")).unwrap();
    let run = Sandbox::of(endings).run("solve --jobs 4 --memory 12 --format json").exits(0);
    assert!(run.fields("result", "status").iter().all(|status| status == "solved"), "{}", run.stdout);
}
