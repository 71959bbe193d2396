//! The ways in which an input can grow.

use std::fs;
use std::path::Path;

use fastrand::Rng;
use serde_json::json;

use crate::boards;

pub struct Axis {
    pub name: &'static str,
    /// The smaller of the two sizes that are measured. The larger is ten times this.
    pub size: usize,
    /// Writes an input of the given size into an empty folder.
    pub write: fn(&Path, usize),
    /// The arguments of each command to measure, in which `N` stands for the size.
    pub commands: &'static [&'static str],
}

pub const AXES: &[Axis] = &[
    Axis {
        name: "puzzles in a file",
        size: 500,
        write: |folder, size| document(folder, &boards::drawn(size)),
        commands: &[
            "validate",
            "solve",
            "test --update",
            "fmt --check",
            "watch --format json",
            "lsp",
            "render --out site --format html",
            "render --out site --format booklet",
            "export judge-rotation",
            "export json --solve",
        ],
    },
    Axis {
        name: "layouts in a file",
        size: 500,
        write: |folder, size| {
            document(folder, &(layouts(size) + &each(size, |n| turn(n, &format!("ring{n}")))))
        },
        commands: &["validate", "solve", "fmt", "lsp"],
    },
    Axis {
        name: "misspelt layouts",
        size: 500,
        write: |folder, size| {
            document(folder, &(layouts(size) + &each(size, |n| turn(n, &format!("rimg{n}")))))
        },
        commands: &["validate --format short", "lsp"],
    },
    Axis {
        name: "rows of a maze",
        size: 200,
        write: |folder, size| {
            let rows = each(size, |_| format!("{}\n", ".2..".repeat(25)));
            let ends = ["S", "G"].map(|end| format!("{end}{}\n", ".".repeat(99)));
            document(folder, &format!("graph g {{\nmaze {{\n{}{rows}{}}}\n}}\n", ends[0], ends[1]));
        },
        commands: &[
            "solve --steps",
            "solve --algorithm astar",
            "fmt",
            "render --out site --steps",
            "export json",
        ],
    },
    Axis {
        name: "attempts at a graph",
        size: 10_000,
        write: |folder, size| {
            document(folder, "graph g { edges { a -> \"b c\"; \"b c\" -> d }; from a; to d }");
            fs::write(folder.join("class.txt"), each(size, |n| format!("desk {n}\ta b c d\n"))).unwrap();
        },
        commands: &["mark a.puz class.txt"],
    },
    Axis {
        name: "attempts at a draughts win",
        size: 2_000,
        write: |folder, size| {
            document(folder, "checkers s { rules english; fen \"W:WK19,K23:BK32\"; goal win }");
            let round_trips = |n: usize| "19-16 32-28 16-19 28-32 ".repeat(1 + n % 5);
            fs::write(folder.join("class.txt"), each(size, |n| format!("desk {n}\t{}\n", round_trips(n))))
                .unwrap();
        },
        commands: &["mark a.puz class.txt"],
    },
    Axis {
        name: "misspelt nodes",
        size: 500,
        write: |folder, size| {
            let (edges, to) =
                (each(size, |n| format!("town{n} -> town{}\n", n + 1)), each(size, |n| format!("tovn{n} ")));
            document(folder, &format!("graph g {{\nedges {{\n{edges}}}\nfrom town0\nto {to}\n}}\n"));
        },
        commands: &["validate --format short"],
    },
    Axis {
        name: "folders, and the layouts of a file that all use",
        size: 200,
        write: |folder, size| {
            save(folder, "layouts.puz", &layouts(size));
            (0..size)
                .for_each(|n| save(folder, &format!("{n}/own.puz"), &layouts(20).replace("ring", "disc")));
            let text =
                |n| format!("use \"../layouts.puz\"\nuse \"own.puz\"\n{}", turn(0, &format!("ring{n}")));
            (0..size).for_each(|n| save(folder, &format!("{n}/a.puz"), &text(n)));
        },
        commands: &[
            "validate",
            "fmt --check",
            "test",
            "watch --format json",
            "render --out site --format html",
        ],
    },
    #[cfg(unix)]
    Axis {
        name: "folders in a row, each behind two links",
        size: 3,
        write: |folder, size| {
            save(folder, &format!("{size}/a.puz"), &boards::drawn(1));
            for (n, link) in (0..size).flat_map(|n| [(n, "a"), (n, "b")]) {
                fs::create_dir_all(folder.join(n.to_string())).unwrap();
                std::os::unix::fs::symlink(format!("../{}", n + 1), folder.join(format!("{n}/{link}")))
                    .unwrap();
            }
        },
        commands: &["validate 0", "test --update --prune 0", "watch --format json 0"],
    },
    Axis {
        name: "goals",
        size: 50,
        write: |folder, size| {
            let (mut rng, mut tiles) = (Rng::with_seed(1), Vec::from_iter("abcdefgh".chars()));
            let goals = each(size, |_| {
                rng.shuffle(&mut tiles);
                format!("goal {{ {} ? ? }}\n", each(8, |n| format!("{} ", tiles[n])))
            });
            let layout =
                "layout l {\ncells { 0 1 2 3 4 5 6 7 8 9 }\nmove R/L (0 1 2 3 4 5 6 7 8 9)\nmove S (0 1)\n}";
            document(
                folder,
                &format!("{layout}\nrotation p {{\nlayout l\nboard {{ xhgfedcbax }}\n{goals}}}\n"),
            );
        },
        commands: &["solve --count"],
    },
    Axis {
        name: "solutions listed",
        size: 2000,
        write: |folder, _| {
            let strands = |n| format!("abcd{} fghij klmno", char::from(b'A' + n as u8));
            document(folder, &each(20, |n| format!("sequence s{n} {{ strands {{ {} }} }}\n", strands(n))));
        },
        commands: &["solve --all=N", "solve --all=N --format json"],
    },
    Axis {
        name: "steps of a solution",
        size: 3000,
        write: |folder, size| document(folder, &gears(size)),
        commands: &["solve --steps", "render --out sheets --steps", "render --out site --format html"],
    },
    Axis {
        name: "puzzles made",
        size: 1000,
        write: |folder, _| document(folder, &boards::drawn(1)),
        commands: &[
            "generate a.puz --number N --cost 7 --seed 1",
            "generate a.puz --number N --cost 5..9 --distinct --seed 1",
        ],
    },
    Axis {
        name: "stale expectations",
        size: 500,
        write: |folder, size| {
            document(folder, &boards::drawn(size).replace("    }\n", "    }\n    expect cost 99\n"))
        },
        commands: &["solve --fix"],
    },
    Axis {
        name: "scrambles",
        size: 2000,
        write: |folder, size| {
            save(folder, "a.tws", "Set P 3 2\nSolved\nEnd\nMove R\nP\n2 3 1\n1 0 0\nEnd\n");
            save(folder, "stdin", &"ScrambleAlg s\nR R2\nEnd\n".repeat(size));
        },
        commands: &["import ksolve a.tws --scrambles -"],
    },
    Axis {
        name: "judge's cases",
        size: 20_000,
        write: |folder, size| {
            let line = |tiles: Vec<char>| each(24, |n| format!("{} ", tiles[n])) + "\n";
            save(folder, "stdin", &boards::tiles(size).map(line).collect::<String>());
        },
        commands: &["judge rotation", "import judge-rotation -"],
    },
    Axis {
        name: "PDN records",
        size: 500,
        write: |folder, size| {
            let record = |n| {
                format!("[Event \"{n}\"]\n[FEN \"W:W14:B10\"]\n[GameType \"21\"]\n1. 14x7 {{ a note }} *\n\n")
            };
            save(folder, "stdin", &each(size, record));
        },
        commands: &["import pdn -"],
    },
    Axis {
        name: "arcs",
        size: 20_000,
        write: |folder, size| {
            let arcs = each(size, |n| format!("a {} {} 1\n", n + 1, n + 2));
            save(folder, "stdin", &format!("p sp {} {size}\n{arcs}", size + 1));
        },
        commands: &["import dimacs -"],
    },
];

fn each(count: usize, text: impl FnMut(usize) -> String) -> String {
    (0..count).map(text).collect()
}

fn save(folder: &Path, name: &str, text: &str) {
    fs::create_dir_all(folder.join(name).parent().unwrap()).unwrap();
    fs::write(folder.join(name), text).unwrap();
}

/// Saves `text` as `a.puz`. Also saves, as `stdin`, messages that make the language server open that text and answer
/// requests about the whole of it.
fn document(folder: &Path, text: &str) {
    save(folder, "a.puz", text);
    let file = json!({"uri": "file:///a.puz"});
    let whole =
        json!({"start": {"line": 0, "character": 0}, "end": {"line": text.lines().count(), "character": 0}});
    let opened =
        json!({"textDocument": {"uri": file["uri"], "languageId": "puz", "version": 1, "text": text}});
    let about =
        json!({"textDocument": file, "range": whole, "options": {"tabSize": 4, "insertSpaces": true}});
    let requests = ["semanticTokens/full", "documentSymbol", "foldingRange", "inlayHint", "formatting"]
        .map(|method| json!({"id": method, "method": format!("textDocument/{method}"), "params": about}));
    let start = [
        json!({"id": 0, "method": "initialize", "params": {"capabilities": {}}}),
        json!({"method": "textDocument/didOpen", "params": opened}),
    ];
    let end = [json!({"id": 1, "method": "shutdown"}), json!({"method": "exit"})];
    let frame = |mut message: serde_json::Value| {
        message["jsonrpc"] = "2.0".into();
        format!("Content-Length: {}\r\n\r\n{message}", message.to_string().len())
    };
    save(folder, "stdin", &start.into_iter().chain(requests).chain(end).map(frame).collect::<String>());
}

fn layouts(count: usize) -> String {
    each(count, |n| {
        format!("layout ring{n} {{\n cells {{ a b c }}\n move R (a b c)\n goal {{ x y z }}\n}}\n")
    })
}

fn turn(number: usize, layout: &str) -> String {
    format!("rotation p{number} {{ layout {layout}; board {{ y z x }} }}\n")
}

/// A puzzle whose only move turns wheels of 2, 3, 5, 7, 11 and 13 cells. Its board is `steps` turns from the goal.
fn gears(steps: usize) -> String {
    let wheels = [2, 3, 5, 7, 11, 13];
    let cells = |wheel: usize| each(wheel, |n| format!("{wheel}_{n} "));
    let drawn = |turns: usize| {
        let row = |wheel: usize| {
            each(wheel, |n| if (n + turns).is_multiple_of(wheel) { "x " } else { "o " }.into())
        };
        wheels.map(row).join("\n")
    };
    let (names, cycles) =
        (wheels.map(cells).join("\n"), wheels.map(|wheel| format!("({})", cells(wheel))).join(" "));
    format!(
        "layout gears {{\ncells {{\n{names}\n}}\nmove T {cycles}\ngoal {{\n{}\n}}\n}}\nrotation p {{\nlayout gears\nboard {{\n{}\n}}\n}}\n",
        drawn(0),
        drawn(steps)
    )
}
