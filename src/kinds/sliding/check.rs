//! Turns the statements of a `sliding` block into a puzzle.

use std::sync::Arc;

use super::forms::Keyword;
use super::frame::{Frame, Square, Squares, each, first};
use super::puzzle::Sliding;
use super::rows::{Drawing, pieces};
use super::rules::{Piece, Rules, Shape};
use crate::model::Model;
use crate::model::play::Metric;
use crate::model::schema::notes::Role;
use crate::model::schema::{Checked, Context, Statements};
use crate::syntax::{Text, is_number, spell};
use crate::text::diagnostic::{Code, Diagnostic};
use crate::text::prose::{counted, quoted};
use crate::text::sorting::SharedSort;

/// A name on the board, with its squares.
type Drawn<'a> = (&'a Text, Squares);

pub(super) fn check(statements: &Statements, cx: &mut Context) -> Checked<Arc<dyn Model>> {
    let board = statements.required(Keyword::Board, cx).and_then(|board| Drawing::read(board, cx));
    let goal = statements
        .optional(Keyword::Goal)
        .and_then(|goal| goal.map(|goal| Drawing::read(goal, cx)).transpose());
    let board = board?;
    let drawn = pieces(&board.names());
    statements.offer(Keyword::Fixed, drawn.iter().map(|&(name, _)| name), cx);
    let fixed = read_fixed(statements, &drawn, cx)?;
    let (walls, mut moving): (Vec<Drawn>, Vec<Drawn>) =
        drawn.into_iter().partition(|(name, _)| fixed.contains(name));
    moving.sort_on(|(name, _)| format!("{name}-"));
    let are_cars = statements.optional(Keyword::Cars)?.is_some();
    let frame = board.frame.with_walls(walls.iter().map(|(_, squares)| squares).sum());
    cx.strictly(|cx| {
        board_faults(&board, &moving, are_cars).for_each(|fault| _ = cx.report(fault));
        Ok(())
    })?;
    if moving.iter().map(|(_, squares)| squares).sum::<Squares>() == frame.floor {
        let diagnostic = Diagnostic::new(
            Code::IllegalPosition,
            board.keyword,
            "this board has no empty square, so nothing can move",
        );
        return cx.fail(diagnostic.help("write an empty square as `.`, `_` or `0`"));
    }
    let homes = match goal? {
        Some(goal) => drawn_homes(&goal, &board, &moving, &walls, cx)?,
        None => numbered_homes(statements, &board, &frame, &moving, cx)?,
    };
    let metric =
        statements.optional(Keyword::Metric)?.map_or(Metric::Steps, |metric| metric.choice(&Metric::ALL, cx));
    let placed = |(&(name, squares), home): (&Drawn, _)| {
        let (shape, corner) = Shape::of(squares, &frame);
        (Piece { name: name.clone(), shape, home }, corner)
    };
    let (pieces, start) = moving.iter().zip(homes).map(placed).unzip();
    let walls = walls.into_iter().map(|(name, squares)| (name.clone(), squares)).collect();
    Ok(Arc::new(Sliding { rules: Arc::new(Rules { frame, pieces, walls, are_cars, metric }), start }))
}

fn read_fixed(statements: &Statements, drawn: &[Drawn], cx: &mut Context) -> Checked<Vec<Text>> {
    let tokens = statements.optional(Keyword::Fixed)?.into_iter().flat_map(|fixed| &fixed.arguments);
    cx.each(tokens, |cx, &token| {
        let name = cx.value(token);
        cx.notes.iter_mut().for_each(|notes| notes.mention(token.span, name.clone(), Role::Tile, None));
        if drawn.iter().any(|&(other, _)| *other == name) {
            return Ok(name);
        }
        let meant = cx.respell(&name, drawn.iter().map(|&(name, _)| name));
        cx.fail(Diagnostic::new(Code::UnknownPiece, token.span, no_such_piece(&name)).suggest(meant))
    })
}

fn no_such_piece(name: &str) -> String {
    format!("the board has no piece called {}", quoted(name))
}

fn board_faults(board: &Drawing, moving: &[Drawn], are_cars: bool) -> impl Iterator<Item = Diagnostic> {
    let wildcard = board.wildcard().map(|span| {
        Diagnostic::new(Code::BadItem, span, "a board cannot hold `?`")
            .help("`?` stands for anything in a `goal`; an empty square is `.`")
    });
    let of_pieces = moving.iter().filter_map(move |&piece| piece_fault(board, piece, are_cars));
    // The steps of two such pieces could not be told apart, or put in order piece by piece.
    let extends = |pair: &&[Drawn]| {
        pair[1].0.strip_prefix(pair[0].0.as_str()).is_some_and(|rest| rest.starts_with('-'))
    };
    let of_names = moving.windows(2).filter(extends).map(|pair| {
        let message = format!("{} would be read as a step of {}", quoted(pair[1].0), quoted(pair[0].0));
        Diagnostic::new(Code::DuplicateName, board.span(pair[1].1), message)
            .help("give one of them another name")
    });
    // A board on one line has many split pieces, and one cause.
    let most = if board.frame.height == 1 { 1 } else { usize::MAX };
    wildcard.into_iter().chain(of_pieces.take(most)).chain(of_names).chain(unbroken_square(board, moving))
}

/// The warning for a single row of tiles that has as many squares as a square board.
fn unbroken_square(board: &Drawing, moving: &[Drawn]) -> Option<Diagnostic> {
    let (squares, side) = (board.frame.len(), board.frame.len().isqrt());
    (board.frame.height == 1 && side > 2 && side * side == squares && moving.len() + 1 == squares).then(
        || {
            let message =
                format!("this board is one row of {squares} squares, in which no tile can pass another");
            Diagnostic::new(Code::DoubtfulBoard, board.keyword, message)
                .help(format!("for a board of {side}×{side}, end each row with a line break or `;`"))
        },
    )
}

fn piece_fault(board: &Drawing, (name, squares): Drawn, are_cars: bool) -> Option<Diagnostic> {
    let (part, (shape, _)) = (board.frame.region(first(squares), squares), Shape::of(squares, &board.frame));
    if part != squares {
        let help = match name.as_str() {
            _ if board.frame.height == 1 => {
                "end each row with a line break or `;`; `puz import rush-hour` reads boards on one line"
                    .into()
            }
            "o" | "O" => "if these squares are empty, write them as `.`".into(),
            _ if is_number(name) => "each tile needs a number of its own".into(),
            _ => format!(
                "give each piece a name of its own; if these squares are walls, add `fixed {}`",
                spell(name)
            ),
        };
        let message = format!("the piece {} is in more than one part", quoted(name));
        let diagnostic = Diagnostic::new(Code::SplitPiece, board.span(squares & !part), message);
        return Some(diagnostic.related(board.span(part), "it does not touch this part").help(help));
    }
    (are_cars && shape.width == shape.height).then(|| {
        let message =
            format!("the piece {} is square, so it has no length for a car to move along", quoted(name));
        Diagnostic::new(Code::WrongShape, board.span(squares), message)
            .help(format!("make it longer, or add `fixed {}` if it is a wall", spell(name)))
    })
}

/// The corner that `goal` gives to each of the `moving` pieces.
fn drawn_homes(
    goal: &Drawing,
    board: &Drawing,
    moving: &[Drawn],
    walls: &[Drawn],
    cx: &mut Context,
) -> Checked<Vec<Option<Square>>> {
    if goal.frame != board.frame {
        let size = |Frame { width, height, .. }| {
            format!("{} of {}", counted(height, "row"), counted(width, "square"))
        };
        let message =
            format!("this `goal` has {}, but the board has {}", size(goal.frame), size(board.frame));
        let diagnostic = Diagnostic::new(Code::WrongShape, goal.keyword, message);
        return cx.fail(diagnostic.help("draw the whole board, with `?` on the squares that do not matter"));
    }
    let mut homes = vec![None; moving.len()];
    cx.each(pieces(&goal.names()), |cx, (name, squares)| {
        let fault = |code, message| Diagnostic::new(code, goal.span(squares), message);
        if let Some(&(_, fixed)) = walls.iter().find(|(other, _)| *other == name) {
            let message = format!("{} is fixed, but the goal has it elsewhere", quoted(name));
            return if squares & !fixed == 0 { Ok(()) } else { cx.fail(fault(Code::WrongShape, message)) };
        }
        let Some(piece) = moving.iter().position(|(other, _)| *other == name) else {
            let meant = cx.respell(name, moving.iter().map(|&(name, _)| name));
            return cx.fail(fault(Code::UnknownPiece, no_such_piece(name)).suggest(meant));
        };
        let (shape, corner) = Shape::of(squares, &goal.frame);
        homes[piece] = Some(corner);
        if shape == Shape::of(moving[piece].1, &board.frame).0 {
            return Ok(());
        }
        let diagnostic = fault(
            Code::WrongShape,
            format!("{} has another shape in the goal than on the board", quoted(name)),
        );
        cx.fail(
            diagnostic
                .related(board.span(moving[piece].1), "the piece on the board")
                .help("a piece slides, and never turns"),
        )
    })?;
    if homes.iter().all(Option::is_none) {
        let diagnostic =
            Diagnostic::new(Code::EmptyList, goal.keyword, "this `goal` draws no piece that can move");
        return cx.fail(diagnostic.help("draw at least one where it must end"));
    }
    Ok(homes)
}

/// The squares that the tiles have if they are in the order of their numbers.
fn numbered_homes(
    statements: &Statements,
    board: &Drawing,
    frame: &Frame,
    moving: &[Drawn],
    cx: &mut Context,
) -> Checked<Vec<Option<Square>>> {
    if moving.is_empty() || !moving.iter().all(|(name, _)| is_number(name)) {
        return Err(statements.missing(Keyword::Goal.into(), ", and its pieces are not numbered tiles", cx));
    }
    let numbers = Vec::from_iter(moving.iter().map(|(name, _)| name.parse().unwrap_or(usize::MAX)));
    let help = "without a `goal`, the tiles are single squares, numbered from 1";
    if let Some(&(name, squares)) = moving.iter().find(|(_, squares)| !squares.is_power_of_two()) {
        let message = format!("the tile {} is on {}", quoted(name), counted(squares.count_ones(), "square"));
        return cx.fail(Diagnostic::new(Code::WrongShape, board.span(squares), message).help(help));
    }
    if let Some(missing) = (1..=moving.len()).find(|number| !numbers.contains(number)) {
        let greatest =
            numbers.iter().zip(moving).max_by_key(|&(number, _)| number).map_or(0, |(_, piece)| piece.1);
        let message = format!("the number {missing} is missing from this board");
        return cx.fail(
            Diagnostic::new(Code::MissingNumber, board.span(greatest), message)
                .label("the numbers go up to this one")
                .help(help),
        );
    }
    Ok(numbers.into_iter().map(|number| each(frame.floor).nth(number - 1)).collect())
}
