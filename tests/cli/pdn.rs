//! PDN as other programs write it, and what comes back from an export.

use crate::convert::import;
use crate::sandbox::{Run, Sandbox};

const FEN: &str = "W:W24,25,32:B9,18,20";
const MOVES: &str = "1. 25-21 20x27 2. 32x5";
const SOLUTION: &str = "expect solution 25-21 20x27 32x5";

fn imported(record: &str, options: &str) -> Run {
    import(&Sandbox::new().with("in", record), &format!("pdn in --format short {options}"))
}

/// Imports a record under English rules, which must give no warning, and returns the puzzle's text.
fn puzzle_of(record: &str) -> String {
    imported(record, "--rules english --deny-warnings").stdout
}

fn exported(puzzle: &str) -> Run {
    Sandbox::of(puzzle).run("export pdn --deny-warnings").exits(0)
}

/// The exported text after the tags, joined into one line.
fn move_text(run: &Run) -> String {
    run.stdout.split_once("\n\n").unwrap().1.trim_end().replace('\n', " ")
}

#[test]
fn annotations_come_back_at_their_moves() {
    for (written, standard) in [
        ("1. 25-21! 20x27(?) 2. 32x5 !!", "1. 25-21! 20x27(?) 2. 32x5!!"),
        ("1. 25-21! 20x\n27", "1. 25-21! 20x27"),
        ("1. 25-21 $1 20x27* 2. 32x5 $18", "1. 25-21 $1 20x27 $7 2. 32x5 $18"),
        (
            "1. 25-21 {a_b\n\n  # \"c\"} 20-27 % d}\n2. 32:23:14:05",
            "1. 25-21 {a_b # \"c\"} 1... 20x27 {d)} 2. 32x5",
        ),
        (
            "31. 25-21 (31. 24-19? 18-23 (09-13) {no} 19-15 1-0) () 20x27",
            "1. 25-21 (1. 24-19? 18-23 (1... 9-13) {no} 2. 19-15 {1-0}) 1... 20x27",
        ),
        ("1. 25-21 (20-27 32x5) (or 1. 01-05 40-45)", "1. 25-21 (1... 20x27 2. 32x5) ({or} 1-5 {40-45})"),
        ("1. 25-21 (/FEN \"B:W18:B14.\"/ 14-23)", "1. 25-21 (/FEN \"B:W18:B14\"/ 1... 14x23)"),
        ("{Go. [%cal G2521]} 1. 25-21 {[%clk 0:01:00]}", "{Go. [%cal G2521]} 1. 25-21 {[%clk 0:01:00]}"),
        ("1. 25-21 {see\n[Event \"x\"]\n} 20x27", "1. 25-21 {see [Event \"x\"]} 1... 20x27"),
        ("[Result \"1/2-1/2\"] 1. 24-19 {draws} 18-23", "1. 24-19 {draws} 1... 18-23"),
    ] {
        let once = exported(&puzzle_of(&format!("[FEN \"{FEN}\"]\n{written} *")));
        assert_eq!(move_text(&once), format!("{standard} *"));
        assert_eq!(once.stderr, "1 puzzle exported\n");
        assert_eq!(exported(&puzzle_of(&once.stdout)).stdout, once.stdout);
    }
}

#[test]
fn a_star_that_ends_a_record_marks_no_move() {
    assert!(!puzzle_of(&format!("[FEN \"{FEN}\"] {MOVES}*")).contains('#'));
}

#[test]
fn an_authors_own_comments_are_not_exported() {
    let puzzle = puzzle_of(&format!("[FEN \"{FEN}\"] 1. 25-21! 20x27 *"))
        .replace("goal win", "# (secret)\n\ngoal win # 25-21?\n# 1. check this")
        .replace("expect", "# 32x5 is obvious\nexpect");
    assert_eq!(move_text(&exported(&puzzle)), "1. 25-21! 20x27 *");
}

#[test]
fn annotations_end_where_an_edited_solution_leaves_them() {
    let puzzle = puzzle_of(&format!("[FEN \"{FEN}\"] 1. 24-19 {{slow}} 18-23? {{why}} *"));
    for (solution, moves) in [("24-19 9-13", "1. 24-19 {slow} 1... 9-13 *"), ("25-21", "1. 25-21 *")] {
        let run = exported(&puzzle.replace("solution 1. 24-19 18-23?", &format!("solution {solution}")));
        assert_eq!(move_text(&run), moves);
        assert!(run.stderr.contains("1 record without the moves in a `#` comment"), "{}", run.stderr);
    }
}

#[test]
fn comments_stay_at_their_moves_when_the_marks_are_edited() {
    let puzzle = puzzle_of(&format!("[FEN \"{FEN}\"] {{Go.}} 1. 25-21 {{key}} (1. 24-19 {{slow}}) 20x27 *"));
    let run = exported(&puzzle.replace("solution 1. 25-21 (1. 24-19)", "solution 1. 25-21! (1. 24-19?)"));
    assert_eq!(move_text(&run), "{Go.} 1. 25-21! {key} (1. 24-19? {slow}) 1... 20x27 *");
    assert_eq!(run.stderr, "1 puzzle exported\n");
}

#[test]
fn a_misprinted_line_is_never_exported_in_silence() {
    for (ending, moves) in [("9-13 0-1", "*"), ("9-13 1-1", "1. 25-21! *"), ("\n2Ox27 1-1", "1. 25-21! *")] {
        let run =
            exported(&imported(&format!("[FEN \"{FEN}\"] 1. 25-21! {ending}"), "--rules english").stdout);
        assert_eq!(move_text(&run), moves);
        assert!(run.stderr.contains("1 record without the moves in a `#` comment"), "{}", run.stderr);
    }
}

#[test]
fn the_standards_tags_come_back_in_its_form() {
    for (tag, value, back, comment) in [
        ("Publication", "Het Damspel", Some("Het Damspel"), false),
        ("PublicationDate", "1977-04", Some("1977.04.??"), false),
        ("PublicationDate", "spring 1977", Some("spring 1977"), false),
        ("WhiteRating", "2100", Some("2100"), false),
        ("Date", "1950.", Some("1950.??.??"), false),
        ("Date", "01.02.2003", Some("2003.??.??"), true),
        ("Date", "2007/2008", None, true),
        ("UTCTime", "12:00:59", Some("12:00:59"), false),
        ("Time", "noon", None, true),
        ("TimeControl", "40/7200:600+5", Some("40/7200:600+5"), false),
        ("PlyCount", "3", Some("3"), false),
        ("PlyCount", "4", None, true),
        ("Hint", "Give one", Some("Give one"), false),
        ("hint", "Give one", None, true),
        ("Source", "A column", Some("A column"), false),
    ] {
        let record = exported(&puzzle_of(&format!("[{tag} \"{value}\"] [FEN \"{FEN}\"] {MOVES} *"))).stdout;
        let written =
            record.lines().find_map(|line| line.strip_prefix(&format!("[{tag} \""))?.strip_suffix("\"]"));
        assert_eq!((written, record.contains(&format!("{{{tag}: {value}}}"))), (back, comment), "{record}");
    }
}

#[test]
fn a_fen_is_read_as_other_programs_write_it() {
    let expected = puzzle_of(&format!("[FEN \"{FEN}\"] {MOVES} *"));
    for fen in [
        "W:W24,25,32:B9,18,20:H0:F31",
        "w:w24,25,32.:b9,18,20.:f31:h2:+0+123",
        "W:W24,25:B9,18,20:W32:",
        "?:W24,25,32:B9,18,20",
        "B:W:W24,25,32:B9,18,20",
        "W:WG3,B2,G1:BB6,D4,H4:H0:F1",
        r#"[FEN \"W:W24,25,32:B9,18,20\"]"#,
    ] {
        assert_eq!(puzzle_of(&format!("[FEN \"{fen}\"] {MOVES} *")), expected, "{fen}");
        assert_eq!(exported(&expected.replace(FEN, fen)).stdout, exported(&expected).stdout, "{fen}");
    }
    assert_eq!(puzzle_of(&format!("[FEN \"[FEN \"{FEN}\"]\"] {MOVES} *")), expected);
}

#[test]
fn a_capture_that_is_not_finished_is_no_position() {
    for fen in ["W:W28:B12,G7:H0:F9", "W:W28:B12,P23"] {
        let puzzle = format!("checkers p {{ rules international; fen \"{fen}\"; goal win }}");
        let run = Sandbox::of(puzzle).run("validate").exits(1);
        assert!(run.stderr.contains("a capture that is not finished"), "{}", run.stderr);
    }
}

#[test]
fn an_unknown_turn_is_inferred_from_the_first_move() {
    assert!(puzzle_of("[FEN \"?:W24:B9\"] 9-13 *").contains("fen \"B:W24:B9\""));
    let run = imported("[FEN \"?:W24:B9\"] *", "--rules english");
    assert!(
        run.stdout.contains("\"W:W24:B9\"") && run.stderr.contains("[doubtful-record]"),
        "{}",
        run.stderr
    );
    let record = exported("checkers p { rules english; fen \"?:W24:B9\"; turn black; goal win }").stdout;
    assert!(record.contains("\"B:W24:B9\""), "{record}");
}

#[test]
fn the_last_set_up_before_the_moves_is_the_position() {
    let expected = puzzle_of(&format!("[FEN \"{FEN}\"] {MOVES} *"));
    for before in ["", "[FEN \"W:W24:B9\"]\n", "/FEN \"B::\"/ "] {
        assert_eq!(puzzle_of(&format!("{before}/FEN \"{FEN}\"/ {MOVES} *")), expected);
    }
    let run = imported(&format!("[FEN \"W:W24:B9\"] 24-20 /FEN \"{FEN}\"/ {MOVES} *"), "--rules english");
    assert!(run.stderr.contains("another position") && !run.stdout.contains("expect"), "{}", run.stderr);
}

#[test]
fn an_unclosed_comment_does_not_take_the_next_records_brace() {
    let record = |end| format!("[FEN \"{FEN}\"]\n{MOVES} {{a comment{end} *\n");
    let run = imported(&(record("") + &record("}")), "--rules english");
    assert!(run.stderr.ends_with("2 puzzles imported; 1 warning\n"), "{}", run.stderr);
    assert_eq!(run.stdout.matches(SOLUTION).count(), 1);
}

#[test]
fn a_command_embedded_in_a_tag_or_comment_is_not_shown_to_readers() {
    let header =
        "[Event \"One [%csl G25]\"] [Site \"[%cal G2521]\"]\n% [%clk 1:00:00]\n{a[%cal\nG2521]b [%csl R20}";
    let puzzle = puzzle_of(&format!("[FEN \"{FEN}\"] {header} {MOVES} *"));
    let seen: Vec<&str> = puzzle.lines().filter(|line| line.contains('"')).map(str::trim).collect();
    assert_eq!(seen, ["title \"One\"", &format!("fen \"{FEN}\"")]);
}

#[test]
fn rules_stand_in_for_a_game_type_that_names_no_game() {
    for (game_type, is_read) in [
        ("", true),
        ("?", true),
        ("99", true),
        ("32,B,8,8,N1,0", true),
        ("99,W,10,10,N2,0", false),
        ("31", false),
    ] {
        let record = format!("[GameType \"{game_type}\"] [FEN \"{FEN}\"] {MOVES} *");
        let run = Sandbox::new().feed("import pdn - --rules english --deny-warnings", &record);
        assert_eq!((run.status == 0, run.stdout.contains(SOLUTION)), (is_read, is_read), "{game_type}");
        let advice = Sandbox::new().feed("import pdn -", &record).exits(1).stderr;
        assert_eq!(advice.contains("--rules english"), game_type != "31", "{advice}");
    }
}

#[test]
fn an_unusual_long_game_type_is_warned_of() {
    for (game_type, warning) in [
        ("21,B,8,8,N1,0", None),
        ("20,W,10,10,N2", None),
        ("20,W,10,10,A0,0", None),
        ("21,W,8,8,N2,0", Some("lets White start,")),
        ("21,W,8,8,N1,0", Some("lets White start and numbers the squares from another corner")),
        ("20,W,10,10,N1,0", Some("numbers the squares from another corner")),
        ("21,B,8,8,N1,1", Some("mirrors the board")),
        ("21,8,8", Some("is malformed")),
    ] {
        let run = imported(&format!("[GameType \"{game_type}\"] [FEN \"{FEN}\"] *"), "");
        match warning {
            Some(warning) => assert!(run.stderr.contains(warning), "{}", run.stderr),
            None => assert_eq!(run.stderr, "1 puzzle imported\n"),
        }
    }
}

#[test]
fn only_import_warns_of_too_many_pieces() {
    for (rules, fen, warning) in [
        ("english", "B:W21-32:B1-12", None),
        ("english", "B:W21-32,K17:B1", Some("White has 13 pieces")),
        ("international", "W:W31-50:B1-20", None),
        ("international", "W:W50:B1-21", Some("Black has 21 pieces")),
    ] {
        let run = imported(&format!("[FEN \"{fen}\"] *"), &format!("--rules {rules}"));
        assert!(run.stderr.starts_with("1 puzzle") == warning.is_none(), "{}", run.stderr);
        assert!(warning.is_none_or(|warning| run.stderr.contains(warning)), "{}", run.stderr);
    }
}

#[test]
fn a_records_result_decides_its_goal() {
    for (rules, result, options, goal) in [
        ("english", "1/2-1/2", "", "draw"),
        ("english", "1/2-1/2", "--within 5", "draw"),
        ("english", "1-0", "", "black wins"),
        ("english", "0-1", "", "win"),
        ("english", "0-1", "--study", "white wins"),
        ("english", "*", "--study", "white wins"),
        ("international", "1-1", "", "draw"),
        ("international", "0-2", "", "black wins"),
        ("international", "2-0", "--study", "white wins"),
    ] {
        let record = format!("[FEN \"W:W32:B9\"] 1. 32-28 {{Why not?}} 9-13 {result}");
        let puzzle = imported(&record, &format!("--rules {rules} --deny-warnings {options}")).stdout;
        assert!(puzzle.contains(&format!("goal {goal}\n")) && !puzzle.contains("note"), "{puzzle}");
        assert!(puzzle.contains("expect solution 32-28 9-13\n"), "{puzzle}");

        let once = exported(&puzzle);
        assert_eq!(move_text(&once), "1. 32-28 {Why not?} 1... 9-13 *");
        assert!(result == "*" || once.stdout.contains(&format!("[Result \"{result}\"]")), "{}", once.stdout);
        let again = imported(&once.stdout, "--deny-warnings").stdout;
        assert!(again.contains(&format!("goal {goal}\n")), "{again}");
        assert_eq!(exported(&again).stdout, once.stdout);
    }
}

#[test]
fn no_result_is_stated_that_nobody_claims() {
    let unclear = format!("[FEN \"{FEN}\"] [Result \"1-0\"] {MOVES} 1/2-1/2");
    assert!(imported(&unclear, "--rules english --study").stdout.contains("goal win\n"));
    let denied = format!("checkers p {{ rules english; fen \"{FEN}\"; goal draw; expect unsolvable }}");
    assert!(exported(&denied).stdout.contains("[Result \"*\"]"));
}

#[test]
fn a_study_takes_no_limit() {
    let record = format!("[FEN \"{FEN}\"] [Stipulation \"Win in 2\"] *");
    let puzzle = imported(&record, "--rules english --study").stdout;
    assert!(
        puzzle.contains("goal white wins") && puzzle.contains("# [Stipulation \"Win in 2\"]"),
        "{puzzle}"
    );
    Sandbox::new().feed("import pdn - --rules english --study --within 2", record).exits(2);
}

#[test]
fn readers_see_only_where_a_problem_comes_from() {
    let tags = r#"[Event "Key: 25-21!"] [Source "A column"] [Date "1950"] [Site "25x21 wins"] [White "Give one"] [Solution "secret"]"#;
    let puzzle = puzzle_of(&format!("{tags} [FEN \"{FEN}\"] {{Give a man.}} {MOVES} 0-1"));
    let sandbox = Sandbox::of(&puzzle);
    sandbox.run_simulated("render --out .").exits(0);
    let sheet = sandbox.read("a/problem-1.svg");
    assert!(sheet.contains("Source: A column") && sheet.contains("Date: 1950"), "{puzzle}");
    for hidden in ["25-21!", "25x21", "Give one", "secret", "Give a man"] {
        assert!(!sheet.contains(hidden) && exported(&puzzle).stdout.contains(hidden), "{hidden}\n{puzzle}");
    }
}

#[test]
fn a_title_that_may_name_the_key_is_hidden_even_if_the_record_has_no_line() {
    let puzzle = puzzle_of(&format!("[Event \"Shot 25-21\"] [Source \"Problems 1-5\"] [FEN \"{FEN}\"] *"));
    assert!(
        puzzle.contains("# [Event \"Shot 25-21\"]") && puzzle.contains("note \"Source: Problems 1-5\""),
        "{puzzle}"
    );
    assert!(Sandbox::of(puzzle).run("export pdn").stdout.starts_with("[Event \"Shot 25-21\"]"));
}

#[test]
fn a_move_is_read_alike_in_a_record_a_file_and_an_attempt() {
    for (game_type, rules, fen, written, standard) in [
        ("21,B,0,0", "english", FEN, "1. 25x21! 20–27 2. 32 × 5 0–1", "25-21 20x27 32x5"),
        ("21", "english", FEN, "25-21 20-27, 32-5+ 0:1", "25-21 20x27 32x5"),
        ("25", "russian", "W:Wc5,g5,h2:Bd6,e7,g7", "1. gh6!? d:b4 2. h6a3 2-0", "g5-h6 d6:b4 h6:a3"),
        ("25", "russian", "W:Wc5,g5,h2:Bd6,e7,g7", "1. g5—h6 1… d:b 2. h:а3 *", "g5-h6 d6:b4 h6:a3"),
    ] {
        let puzzle =
            imported(&format!("[GameType \"{game_type}\"] [FEN \"{fen}\"] {written}"), "--deny-warnings")
                .stdout;
        let line =
            puzzle.split_once("expect solution").unwrap().1.lines().next().unwrap().replace(['!', '?'], "");
        assert_eq!(
            Vec::from_iter(line.split_whitespace().filter(|word| !word.ends_with('.'))).join(" "),
            standard
        );
        let sandbox = Sandbox::of(format!(
            "checkers p {{ rules {rules}; fen \"{fen}\"; goal win; expect solution {written} }}"
        ));
        for command in ["solve", "fmt", "solve"] {
            sandbox.run(command).exits(0);
        }
        assert!(sandbox.read("a.puz").contains(&written.replace(',', "")));
        assert_eq!(sandbox.feed("mark a.puz --format json", written).fields("mark", "verdict"), ["cheapest"]);
    }
}

#[test]
fn a_short_form_must_name_one_move_and_an_unknown_fen_is_the_start() {
    let run = imported("[GameType \"25\"] [FEN \"?\"] 1. cd4 ba5 1-0", "--at end --deny-warnings");
    assert!(run.stdout.contains("d4") && run.stdout.contains("Ba5,"), "{}", run.stdout);
    let two_ways = r#"checkers p { rules russian; fen "W:Wc1,c3:Bh8"; goal win; expect solution cd }"#;
    assert!(Sandbox::of(two_ways).run("validate").exits(1).stderr.contains("could be c1-d2 or c3-d4"));
}
