//! Small random puzzles, as text, for property tests.

use std::sync::Arc;

use fastrand::Rng;

use crate::document::{Document, Library};
use crate::kinds::KINDS;
use crate::kinds::draughts::Game;
use crate::kinds::rotation::Rotation;
use crate::text::source::Source;

pub(crate) fn document(text: &str) -> Document {
    Document::new(Arc::new(Source::new("test.puz", None, text)), &Library::without_files())
}

pub(crate) fn first_rotation(text: &str) -> Rotation {
    let document = document(text);
    let model = document.puzzles[0].model.as_ref().unwrap_or_else(|| panic!("{:?}", document.diagnostics));
    model.downcast::<Rotation>().unwrap().clone()
}

fn words(count: usize, word: impl FnMut(usize) -> String) -> String {
    (0..count).map(word).collect::<Vec<_>>().join(" ")
}

/// A puzzle from one of the samples that the kinds register.
pub(crate) fn any(rng: &mut Rng) -> String {
    let samples = Vec::from_iter(KINDS.iter().flat_map(|kind| kind.samples));
    samples[rng.usize(..samples.len())](rng)
}

/// A classic board at most five moves from a goal, which is near enough for the plain searches.
pub(crate) fn classic(rng: &mut Rng) -> String {
    const LINES: [[usize; 7]; 4] = [
        [0, 2, 6, 11, 15, 20, 22],
        [1, 3, 8, 12, 17, 21, 23],
        [4, 5, 6, 7, 8, 9, 10],
        [13, 14, 15, 16, 17, 18, 19],
    ];
    let mut tiles: [u8; 24] = std::array::from_fn(|_| if rng.u8(..8) == 0 { 1 } else { rng.u8(2..4) });
    [6, 7, 8, 11, 12, 15, 16, 17].into_iter().for_each(|cell| tiles[cell] = 1);
    for _ in 0..rng.usize(..6) {
        LINES[rng.usize(..4)].windows(2).for_each(|pair| tiles.swap(pair[0], pair[1]));
    }
    format!("rotation p {{\n    board {{ {} }}\n}}\n", words(24, |cell| tiles[cell].to_string()))
}

/// A puzzle on a random layout. It may have moves without inverses, `powers`, moves made of others, `without`,
/// wildcards, `goal same`, `up to` and several goals, and it may be unsolvable.
pub(crate) fn rotation(rng: &mut Rng) -> String {
    let count = rng.usize(3..8);
    // Cells that never move make the state several words wide.
    let still = if rng.u8(..4) == 0 { rng.usize(..240) } else { 0 };
    let mut text = format!(
        "layout l {{\n    cells {{ {} {} }}\n",
        words(still, |cell| format!("s{cell}")),
        words(count, |cell| format!("c{cell}"))
    );
    let mut cells: Vec<usize> = (0..count).collect();
    for name in ["R", "L", "10", "9"].into_iter().take(rng.usize(1..5)) {
        rng.shuffle(&mut cells);
        let cycle =
            |cells: &[usize]| format!("({})", words(cells.len(), |place| format!("c{}", cells[place])));
        let (first, rest) = cells.split_at(rng.usize(2..=count));
        let second = if rest.len() > 1 && rng.bool() { cycle(rest) } else { String::new() };
        let back = if rng.bool() { format!("/{name}'") } else { String::new() };
        let powers = if rng.u8(..5) == 0 { "powers" } else { "" };
        text += &format!("    move {name}{back} {} {second} {powers}\n", cycle(first));
    }
    let mut sometimes = |line: &'static str| if rng.u8(..6) == 0 { line } else { "" };
    text.extend(["    move Z = R R\n", "    up to R\n", "    colours { t0: red }\n"].map(&mut sometimes));
    let design = ["circle (c0 c1 c2)", "grid hexagonal", "places { c0: 0 0; c1: 2 -0.5 }", "labels hidden"];
    text.extend(design.map(|line| sometimes(line).to_string() + "\n"));
    let variation = ["    without R\n", "    scramble R R\n"].map(sometimes).concat();
    let colours = rng.usize(2..=count);
    let mut tiles: Vec<usize> = (0..count).map(|cell| cell % colours).collect();
    let padding = words(still, |_| "pad".into());
    for _ in 0..rng.usize(1..3) {
        rng.shuffle(&mut tiles);
        rng.shuffle(&mut cells);
        let wild = rng.usize(..3);
        let pair = |first: usize| words(2, |place| format!("c{}", cells[first + place]));
        text += &match rng.u8(..6) {
            0 => format!("    goal same {}\n", pair(0)),
            1 if count > 3 => format!("    goal same ({}) ({})\n", pair(0), pair(2)),
            _ => format!(
                "    goal {{ {padding} {} }}\n",
                words(count, |cell| if rng.usize(..6) < wild {
                    "?".into()
                } else {
                    format!("t{}", tiles[cell])
                })
            ),
        };
    }
    rng.shuffle(&mut tiles);
    text + &format!(
        "}}\n\nrotation p {{\n    layout l\n    board {{ {padding} {} }}\n{variation}}}\n",
        words(count, |cell| format!("t{}", tiles[cell]))
    )
}

pub(crate) fn crossing(rng: &mut Rng) -> String {
    let (width, height) = (rng.usize(2..7), rng.usize(2..8));
    let mut squares: Vec<&str> =
        (0..width * height).map(|_| [".", ".", ".", ".", ".", "b", "B", "w"][rng.usize(..8)]).collect();
    (squares[0], squares[width * height - 1]) = ("b", "w");
    let rows: Vec<String> = squares.chunks(width).map(|row| format!("        {}\n", row.join(" "))).collect();
    let mover = [String::new(), "turn black".into(), format!("piece {}1", (b'a' + width as u8 - 1) as char)];
    format!("checkers p {{\n    board {{\n{}    }}\n    {}\n}}\n", rows.concat(), mover[rng.usize(..3)])
}

pub(crate) fn graph(rng: &mut Rng) -> String {
    let edge = |_| {
        let (arrow, cost) = (["->", "--"][rng.usize(..2)], ["0", "1", "1", "2", "0.5"][rng.usize(..5)]);
        format!("        n{} {arrow} n{}: {cost}\n", rng.u8(6..13), rng.u8(6..13))
    };
    let edges: String = (0..11).map(edge).collect();
    format!(
        "graph p {{\n    edges {{\n        n6 -> n7: 3\n        n11 -> n12\n{edges}    }}\n    from n6\n    to n11 n12\n}}\n"
    )
}

/// A graph with places, and with estimates that are consistent, only admissible, or too high.
pub(crate) fn map(rng: &mut Rng) -> String {
    let most = rng.usize(1..=5);
    let estimate = |node| format!("        n{node}: {}\n", ["0", "0.5", "1", "2", "7"][rng.usize(..most)]);
    let estimates: String = [6, 7].map(estimate).concat();
    let places = [6, 7, 12].map(|node| format!("        n{node}: {node} {}\n", rng.i8(..))).concat();
    let more = format!("    estimates {{\n{estimates}    }}\n    places {{\n{places}    }}\n    from");
    graph(rng).replace("    from", &more)
}

/// A maze of up to 4 by 4 squares. One in four may have squares that cost 0, which can make its estimate too high.
pub(crate) fn maze(rng: &mut Rng) -> String {
    let (width, height, kinds) = (rng.usize(2..5), rng.usize(1..5), if rng.u8(..4) == 0 { 9 } else { 8 });
    let square = |_| [".", ".", ".", ".", "X", "X", "2", "5", "0"][rng.usize(..kinds)];
    let mut squares: Vec<&str> = (0..width * height).map(square).collect();
    let ends = if squares.len() > 4 && rng.bool() { &["S", "G", "G"][..] } else { &["S", "G"] };
    squares[..ends.len()].copy_from_slice(ends);
    rng.shuffle(&mut squares);
    let rows: String = squares.chunks(width).map(|row| format!("        {}\n", row.join(" "))).collect();
    format!("graph p {{\n    maze {{\n{rows}    }}\n}}\n")
}

pub(crate) fn sequence(rng: &mut Rng) -> String {
    let strands =
        words(rng.usize(1..5), |_| (0..rng.usize(1..5)).map(|_| ['A', 'C', 'é'][rng.usize(..3)]).collect());
    format!("sequence p {{\n    strands {{ {strands} }}\n}}\n")
}

/// A small tray of tiles, cars or blocks. It may have walls, several gaps and bent pieces, and it may be unsolvable.
pub(crate) fn sliding(rng: &mut Rng) -> String {
    const SHAPES: [&[(usize, usize)]; 5] = [
        &[(0, 0)],
        &[(0, 0), (0, 1)],
        &[(0, 0), (1, 0)],
        &[(0, 0), (0, 1), (1, 1)],
        &[(0, 1), (1, 0), (1, 1)],
    ];
    let (are_tiles, are_cars) = [(true, false), (false, true), (false, false)][rng.usize(..3)];
    let (width, height) = if are_tiles { (rng.usize(1..4), 2) } else { (rng.usize(3..5), 3) };
    let shapes = &SHAPES[if are_tiles {
        0..1
    } else if are_cars {
        1..3
    } else {
        0..5
    }];
    let mut board = vec!["."; width * height];
    board[rng.usize(..width * height)] = if width > 1 && rng.u8(..4) == 0 { "x" } else { "." };
    let (mut goal, fixed) = (board.clone(), if board.contains(&"x") { "fixed x" } else { "" });
    let place = |board: &mut Vec<&str>, name, shape: &[(usize, usize)], rng: &mut Rng| {
        let squares = |corner: usize| shape.iter().map(move |(row, column)| corner + row * width + column);
        let fits = |&corner: &usize| {
            shape.iter().all(|(_, column)| corner % width + column < width)
                && squares(corner).all(|at| board.get(at) == Some(&"."))
        };
        let has_room = board.iter().filter(|&&square| square == ".").count() > shape.len();
        let corner = rng.choice(Vec::from_iter((0..board.len()).filter(fits))).filter(|_| has_room);
        corner.map(|corner| squares(corner).for_each(|at| board[at] = name)).is_some()
    };
    for (index, name) in
        ["2", "10", "A", "A'", "L"].into_iter().take(if are_tiles { 5 } else { rng.usize(2..5) }).enumerate()
    {
        let shape = shapes[rng.usize(..shapes.len())];
        if place(&mut board, name, shape, rng) && (index == 0 || rng.u8(..4) < if are_tiles { 3 } else { 1 })
        {
            place(&mut goal, name, shape, rng);
        }
    }
    let rows = |squares: &[&str]| {
        String::from_iter(squares.chunks(width).map(|row| format!("        {}\n", row.join(" "))))
    };
    let (cars, metric) = (if are_cars { "cars" } else { "" }, ["steps", "slides", "routes"][rng.usize(..3)]);
    format!(
        "sliding p {{\n    board {{\n{}    }}\n    goal {{\n{}    }}\n    {fixed}\n    {cars}\n    metric {metric}\n}}\n",
        rows(&board),
        rows(&goal)
    )
}

/// `text` with one to four random typing mistakes.
pub(crate) fn mangled(text: &str, rng: &mut Rng) -> String {
    const INSERTIONS: &[&str] = &[
        "{",
        "}",
        "\"",
        "\\",
        "#",
        ";",
        "\n",
        "\r",
        " ",
        ",",
        ".",
        "?",
        "(",
        ")",
        "[",
        "]",
        "/",
        ":",
        "-",
        "->",
        "x",
        "K",
        "0",
        "*",
        "é",
        "e\u{301}",
        "😀",
        "\u{a0}",
        "\u{1b}",
        "99999999999999999999",
        "goal ",
        "layout ",
        "expect ",
        "graph g {",
        "use ",
    ];
    let mut characters: Vec<char> = text.chars().collect();
    for _ in 0..rng.usize(1..5) {
        let at = rng.usize(..=characters.len());
        let end = characters.len().min(at + [0, 0, 1, 3, 30][rng.usize(..5)]);
        characters.splice(
            at..end,
            if rng.u8(..4) == 0 { "" } else { INSERTIONS[rng.usize(..INSERTIONS.len())] }.chars(),
        );
    }
    characters.into_iter().collect()
}

/// Two puzzles, the first with an expected solution and a title, with a few typing mistakes.
pub(crate) fn mangled_pair(rng: &mut Rng) -> String {
    let extras = "\n    expect solution A c1-d2\n    title \"a \\\" b\"\n}\n";
    let valid = any(rng).replace("\n}\n", extras) + &any(rng);
    mangled(&valid, rng)
}

/// A draughts problem with `goal win in 3`. Its few pieces stand close together, so that it often has a solution.
pub(crate) fn win(rng: &mut Rng) -> String {
    let rules = rng.choice(Game::NAMES).unwrap();
    let mut squares: Vec<u32> = (6..=28).collect();
    rng.shuffle(&mut squares);
    let (strong, weak) = if rng.bool() { ('W', 'B') } else { ('B', 'W') };
    let mut list = |count: std::ops::Range<usize>| {
        (0..rng.usize(count))
            .map(|_| format!("{}{}", if rng.u8(..4) == 0 { "K" } else { "" }, squares.pop().unwrap()))
            .collect::<Vec<_>>()
            .join(",")
    };
    let (own, other) = (list(2..6), list(1..4));
    format!(
        "checkers p {{\n    rules {rules}\n    fen \"{strong}:{strong}{own}:{weak}{other}\"\n    goal win in 3\n}}\n"
    )
}

/// A position like those of [`win`], in which one to three men are to be gained.
pub(crate) fn gain(rng: &mut Rng) -> String {
    win(rng).replace("goal win", &format!("goal gain {}", rng.u8(1..=3)))
}

/// A study in English draughts with a random goal. It has at most three pieces, so plain retrograde analysis can
/// solve it.
pub(crate) fn study(rng: &mut Rng) -> String {
    let mut squares: Vec<u32> = (5..=28).collect();
    rng.shuffle(&mut squares);
    let (turn, goal) = (["W", "B"][rng.usize(..2)], ["white wins", "black wins", "draw"][rng.usize(..3)]);
    let [white, black] = [[1, 1], [2, 1], [1, 2]][rng.usize(..3)].map(|count| {
        words(count, |_| format!("{}{}", if rng.u8(..3) == 0 { "" } else { "K" }, squares.pop().unwrap()))
            .replace(' ', ",")
    });
    format!("checkers p {{\n    rules english\n    fen \"{turn}:W{white}:B{black}\"\n    goal {goal}\n}}\n")
}
