//! `puz import grid` and `puz import edges`, and diagonal steps.

use crate::sandbox::Sandbox;

/// The rows of the one maze that `text` is imported as, joined by slashes.
fn imported(text: &str, options: &str) -> String {
    let sandbox = Sandbox::new().with("m.txt", text);
    let puz = sandbox.run(&format!("import grid m.txt {options}")).exits(0).stdout;
    sandbox.write("m.puz", &puz);
    sandbox.run("fmt --check m.puz").exits(0);
    Vec::from_iter(puz.lines().filter(|line| line.starts_with("        ")).map(|row| row.replace(' ', "")))
        .join("/")
}

#[test]
fn a_maze_is_the_same_however_it_is_drawn() {
    let ends = "--from r2c2 --to R3C5";
    for (text, options) in [
        ("#####\n#S  #\n#.# G\n#####\n", ""),
        ("\n    XXXXX\r\n    XA  X  \r\n    X X B\r\n    XXXXX\r\n\r\n", ""),
        ("%%%%%\n%P  %\n% % .\n%%%%%", ""),
        ("4 5\n@@@@@\n@s..@\n@.@.e\n@@@@@\n", ""),
        ("# # # # #\n# S     #\n#   #   F\n# # # # #\n", ""),
        ("#####\n#   #\n# #\n#####\n", ends),
        ("#####\n#@  #\n# # X\n#####\n", ends),
        ("+---+\n|S  |\n| + E\n+---+\n", "--walls +-|"),
        ("#,#,#,#,#\n#,S,,,#\n#,,#,,G\n#,#,#,#,#\n", ""),
        ("maze = [\n  \"#####\",\n  \"#S  #\",\n  \"# # G\",\n  \"#####\",\n]\n", ""),
        ("[['#','#','#','#','#'], ['#','S',' ',' ','#'], ['#',' ','#',' ','G'], ['#','#','#','#','#']]", ""),
        ("MAZE = \"\"\"\n#####\n#S  #\n# # G\n#####\n\"\"\"\n", ""),
        ("[[1,1,1,1,1], # top's [row]\n# [0,0,0,0,0],\n[1,0,0,0,1], [1,0,1,0,0], [1,1,1,1,1]]", ends),
        ("XXXXX\nXSooX\nXoXoG\nXXXXX\n", "--walls X"),
        ("11111\n10001\n10100\n11111\n", ends),
        ("0 0 0 0 0\n0 1 1 1 0\n0 1 0 1 1\n0 0 0 0 0\n", ends),
        ("1;1;1;1;1;\n1;S;0;0;1;\n1;0;1;0;G;\n1;1;1;1;1;\n", ""),
        ("0\t0\t0\t0\t0\n0\tS\t1\t1\t0\n0\t1\t0\t1\tG\n0\t0\t0\t0\t0\n", "--walls 0"),
        ("[[1. 1. 1. 1. 1.]\n [1. 0. 0. 0. 1.]\n [1. 0. 1. 0. 0.]\n [1. 1. 1. 1. 1.]]\n", ends),
        ("int m[4][5] = {{1,1,1,1,1}, {1,2,0,0,1}, {1,0,1,0,3}, {1,1,1,1,1}};", ends),
        ("type octile\nheight 4\nwidth 5\nmap\n@@TTO\nW.SG@\n@.@..\n@@@@@\n", ends),
    ] {
        assert_eq!(imported(text, options), "XXXXX/XS..X/X.X.G/XXXXX", "{text}");
    }
    // Spaces at the sides are floor, unless they lie outside a column that is drawn all the way down.
    assert_eq!(imported(" S# \n  # \n # G\n", ""), ".SX./..X./.X.G");
}

#[test]
fn what_is_ambiguous_in_a_grid_is_named() {
    for (text, options, cause) in [
        ("S 0 1\n0 1 0\n1 0 G\n", "", "the ones or the zeros"),
        ("010\n000\n", "--from r1c1 --to r1c2", "`--to r1c2` is on a wall"),
        ("010\n000\n", "--from r1c1 --to r3c1", "the last is r2c3"),
        ("111\n101\n111\n", "--from r1c1 --to r3c3", "the ones or the zeros"),
        ("010\n020\n", "--from r1c1 --to r1c3", "what `2` at r2c2 is"),
        ("####\n#@ G\n####\n", "", "could be `@` at r2c2"),
        ("#S#S#\n#..G#\n", "", "or another `S`"),
        ("#S#E#\n#..G#\n", "", "`E` at r1c4 or `G` at r2c4"),
        ("# Lab\n#S.G#\n", "--walls #", "what `a` at r1c4 is"),
        ("S9G\n1#1\n", "--walls #", "a maze with costs"),
        ("%. P%\n%. G%\n", "", "`G` at r2c4 or `.` at r1c2"),
        ("S.T.\n..T.\n", "--to r1c4", "what `T` at r1c3 is"),
        ("S..#\n.#\n...G\n", "", "this row has 2 squares"),
        ("#S#\n\n#G#\n", "", "this empty line"),
        ("type octile\nheight 2\nwidth 2\nmap\n..\n", "--from r1c1 --to r1c2", "the map has 1 row"),
        ("type octile\nheight 1\nwidth 2\nmap\nSG\n", "", "a map has no start"),
        (" \n", "", "no puzzle to import"),
    ] {
        let run = Sandbox::new().feed(&format!("import grid - {options}"), text).exits(1);
        assert!(run.stdout.is_empty() && run.stderr.contains(cause), "{text}\n{}", run.stderr);
    }
}

#[test]
fn a_pasted_maze_of_hashes_is_pointed_to_the_command() {
    for maze in ["#####\n#S  #\n# # #\n#  G#\n#####\n", "#####\nS   #\n### G\n#####\n"] {
        for text in [maze.into(), format!("graph g {{\n{maze}}}"), format!("graph g {{ maze {{\n{maze}}} }}")]
        {
            let run = Sandbox::of(&text).run("solve a.puz");
            assert!(run.stderr.contains("`puz import grid"), "{text}\n{}", run.stderr);
        }
    }
}

#[test]
fn a_diagonal_step_costs_its_factor_and_cuts_no_corner() {
    let solved = |rows: &str, factor: &str| {
        let sandbox = Sandbox::of(format!("graph g {{ maze {{ {rows} }}; diagonals {factor} }}"));
        let result =
            sandbox.run("solve --format json --trace --deny-warnings").exits(0).records("result").remove(0);
        format!("{} {}", result["cost"], result["events"][0]["h"])
    };
    assert_eq!(solved("S...; ....; ...G", "1.414214"), "3.828428 3.828428");
    assert_eq!(solved("SX; .G", "1.414214"), "2 1.414214");
    assert_eq!(solved("S99; 929; 99G", "1.5"), "4.5 3");
    assert_eq!(solved("S.; .G", "3"), "2 2");
    for (body, cause) in [
        ("maze { SG }; diagonals 0.5", "too small"),
        ("edges { a -> b }; from a; to b; diagonals 1", "only a `maze`"),
        ("maze { SX; .G }; diagonals 1; expect solution r1c1 r2c2", "cut the corner"),
    ] {
        assert!(
            Sandbox::of(format!("graph g {{ {body} }}")).run("solve").exits(1).stderr.contains(cause),
            "{body}"
        );
    }
}

fn edges(text: &str, options: &str) -> String {
    let puz = Sandbox::new().feed(&format!("import edges - --from a --to c {options}"), text).exits(0).stdout;
    Sandbox::of(&puz).run("fmt --check").exits(0);
    Vec::from_iter(puz.lines().filter(|line| line.starts_with("        ")).map(str::trim)).join("; ")
}

#[test]
fn edges_are_the_same_however_they_are_listed() {
    for text in [
        "a,b b,2\nb b,c,1.5\n",
        "Source,Target,Weight\r\na,\"b b\",2\r\n\r\nb b,c,1.5\r\n",
        "sep=;\nvon;nach;Weg\na;b b;2\nb b;c;1,5\n",
        "id\tkm\tto\tfrom\n1\t2\tb b\ta\n2\t1.5\tc\tb b\n",
        "# Roads, in km\na  \"b b\" 2\n\"b b\" c 15e-1\n",
        "from,to,road,minutes\na,b b,M1,2\nb b,c,M2,1.5\n",
        "a \"b b\" {'weight': 2}\n\"b b\" c 1.5 # by ferry\n",
        "3 2\na \"b b\" 2\n\"b b\" c 1.5000000000000002\n",
        "a -- b b: 2\nb b <-> c 1.5\n",
        "[('a', 'b b', 2),\n ('b b', 'c', 1.5)]\n",
    ] {
        assert_eq!(edges(text, ""), "a -- \"b b\": 2; \"b b\" -- c: 1.5", "{text}");
    }
    assert_eq!(edges("a b\nb c\n", "--directed"), "a -> b; b -> c");
    for text in [
        "id,from,to\n1,a,c\n2,c,d\n",
        "id,x,y\n1,a,c\n2,c,d\n",
        "Town 1,Town 2\na,c\nc,d\n",
        "3 3 2\na c\nc d\n",
    ] {
        assert_eq!(edges(text, ""), "a -- c; c -- d", "{text}");
    }
    assert_eq!(edges("Source,Target,Type\na,b,Directed\nb,c,Undirected\n", ""), "a -> b; b -- c");
    assert_eq!(edges("a -> Room 1\nRoom 1 -> c\n", ""), "a -> \"Room 1\"; \"Room 1\" -> c");
    assert_eq!(edges("a,b\nc,d\n", ""), "a -- b; c -- d");
    assert_eq!(edges("a->b\nb -- c\n", ""), "a -> b; b -- c");
    assert_eq!(edges("from,to\na,c\nc,a\n", ""), "a -> c; c -> a");
    assert_eq!(edges("a,c\nc,a\n", "--undirected"), "a -- c; c -- a");
}

#[test]
fn what_is_ambiguous_in_a_list_of_edges_is_named() {
    for (text, status, cause) in [
        ("a b b 2\n", 1, "has 4 fields"),
        ("a,b,2\nb,c\n", 1, "has no cost"),
        ("a,b,2\nb,c,-1\n", 1, "is negative"),
        ("a;c;1,200\n", 1, "thousands or decimals"),
        ("3 2\n1 2\n2 3\n", 1, "numbers of nodes and of edges"),
        ("from,to,fare,minutes\na,c,1,2\n", 1, "`fare` or `minutes`"),
        ("a -> b -> c\n", 1, "several edges"),
        ("a -> b c\nb -> c\n", 1, "several edges"),
        ("a: c\nc: a\n", 1, "several edges"),
        ("A,c\n", 2, "did you mean `A`?"),
    ] {
        let run = Sandbox::new().feed("import edges - --from a --to c", text).exits(status);
        assert!(run.stdout.is_empty() && run.stderr.contains(cause), "{text}\n{}", run.stderr);
    }
}
