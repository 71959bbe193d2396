//! Played games in PDN: replaying them, and taking positions from them.

use crate::sandbox::{Run, Sandbox};

/// The opening of a game of Russian draughts. Its last move is a backward capture.
const GAME: &str =
    "1. c3-d4 d6-e5 2. b2-c3 e7-d6 3. e3-f4 b6-a5 4. f2-e3 c7-b6 5. c1-b2 b6-c5 6. d4:b6 a5:c7";

fn import(file: &str, options: &str) -> Run {
    let sandbox = Sandbox::new();
    sandbox.write("a.pdn", file);
    sandbox.run(&format!("import pdn a.pdn {options}"))
}

fn statement<'a>(run: &'a Run, keyword: &str) -> Vec<&'a str> {
    run.stdout.lines().filter_map(|line| line.trim().strip_prefix(keyword)).map(str::trim).collect()
}

#[test]
fn a_position_is_a_study_of_the_games_result() {
    let file = format!("[Event \"Club\"]\n[White \"A\"]\n{GAME} 0-1\n");
    let transcripts = ["0", "5", "5.5", "end"]
        .map(|at| import(&file, &format!("--rules russian --at {at}")).exits(0).stdout);
    transcripts.iter().for_each(|text| drop(Sandbox::of(text).run("fmt --check").exits(0)));
    insta::assert_snapshot!(transcripts.join("\n"));
}

#[test]
fn each_game_starts_from_its_usual_position_with_its_result_convention() {
    for (tag, moves, fen, goal) in [
        ("21", "11-15", "W:W21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,12,15", "black wins"),
        ("23", "11-15", "W:W21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,12,15", "black wins"),
        (
            "23,W,8,8,A0,0",
            "c3-d4",
            "B:W18,21,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,11,12",
            "white wins",
        ),
        (
            "22,W,8,8,N2,1",
            "21-17",
            "B:W17,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,11,12",
            "white wins",
        ),
        (
            "24,W,8,8,N1,1",
            "10-14",
            "B:W1,2,3,4,5,6,7,8,9,11,12,14:B21,22,23,24,25,26,27,28,29,30,31,32",
            "white wins",
        ),
        (
            "29,W,8,8,A0,0",
            "a3-b4",
            "B:Wa1,b2,b4,c1,c3,d2,e1,e3,f2,g1,g3,h2:Ba7,b6,b8,c7,d6,d8,e7,f6,f8,g7,h6,h8",
            "white wins",
        ),
    ] {
        let run =
            import(&format!("[GameType \"{tag}\"]\n1. {moves} 1-0"), "--at end --deny-warnings").exits(0);
        assert_eq!(
            [statement(&run, "fen"), statement(&run, "goal")],
            [[&*format!("\"{fen}\"")], [goal]],
            "{tag}"
        );
    }
}

#[test]
fn a_game_with_no_result_claims_none() {
    let run = import(&format!("{GAME} *"), "--rules russian --at end").exits(0);
    assert_eq!((statement(&run, "goal"), statement(&run, "expect")), (vec!["win"], vec![]));
}

#[test]
fn a_finished_game_is_counted_and_is_no_fault() {
    let (played_out, forfeit) = ("[FEN \"W:Wc3:Bd4\"] 1. c3:e5 1-0\n", "[Event \"Absent\"] 1-0\n");
    for (file, at, summary) in [
        (format!("{played_out}{forfeit}{GAME} 1-0"), "end", "1 puzzle imported, 2 finished games skipped\n"),
        (format!("{GAME} 1-0"), "6.5", "0 puzzles imported, 1 finished game skipped\n"),
    ] {
        assert_eq!(
            import(&file, &format!("--rules russian --deny-warnings --at {at}")).exits(0).stderr,
            summary
        );
    }
}

#[test]
fn an_illegal_move_names_the_rules_that_allow_it_whatever_the_result() {
    for result in ["1-0", "0-1", "1/2-1/2", "*", "0-0"] {
        let file = format!("[FEN \"W:W21-32:B1-12\"] {GAME} {result}");
        let told = import(&file, "--rules english").exits(0).stderr;
        let help = "the game is legal under `--rules russian`, `--rules brazilian` or `--rules pool`";
        assert!(told.contains("`a5:c7` is illegal") && told.contains(help), "{told}");
    }
    let tagged = import(&format!("[GameType \"29\"] {GAME} 1-0"), "--at end").exits(1).stderr;
    assert!(tagged.contains("legal under russian (GameType 25) or brazilian (GameType 26)"), "{tagged}");
}

#[test]
fn a_position_before_a_misprint_is_kept_and_one_after_it_is_not() {
    for misprint in ["e3-e4", "oops"] {
        let file = format!("{} 1-0", GAME.replace("e3-f4", misprint));
        let (before, after) =
            (import(&file, "--rules russian --at 2"), import(&file, "--rules russian --at 2.5"));
        assert!(before.stderr.ends_with("1 puzzle imported; 1 warning\n"), "{}", before.stderr);
        assert!(after.exits(1).stderr.contains("this record is skipped: "));
    }
}

#[test]
fn moves_are_read_as_russian_files_have_them() {
    let position = |moves: &str| {
        import(&format!("{moves} 1-0"), "--rules russian --at end --deny-warnings").exits(0).stdout
    };
    let cyrillic = GAME.replace('a', "а").replace('c', "с").replace('e', "е").replace(':', "х");
    for moves in [cyrillic, GAME.to_uppercase(), GAME.replace(['-', ':'], ""), GAME.replace(':', "x")] {
        assert_eq!(position(&moves), position(GAME), "{moves}");
    }
}

#[test]
fn a_moment_is_a_number_of_moves_or_the_end() {
    for at in ["1.25", "last", "70000", ".5"] {
        assert!(
            import(GAME, &format!("--rules russian --at {at}")).exits(2).stderr.contains("expected `end`")
        );
    }
}
