//! Reads the FEN tag of PDN.

use super::setup::Setup;
use crate::kinds::draughts::{Game, Piece, Square};
use crate::model::Side;
use crate::model::schema::{Checked, Context, Statement};
use crate::syntax::{Rule, Token, read_line};
use crate::text::diagnostic::{Code, Diagnostic};
use crate::text::prose::quoted;
use crate::text::source::Span;

/// The span of the FEN in a `fen` statement.
pub(super) fn between_quotes(statement: &Statement) -> Span {
    let string = statement.argument().span;
    Span { start: string.start + 1, end: string.end - 1 }
}

/// Reads a FEN. `span` is the text between the quotes, and `keyword` is the span to which errors about the whole
/// position point.
pub(super) fn read(span: Span, keyword: Span, game: Game, cx: &mut Context) -> Checked<Setup> {
    let shape = "a FEN gives the side to move, then each side's squares, as in `W:W31,K32:B1-5`";
    let tokens =
        read_line(Rule::fen, cx.text, span).map_err(|diagnostic| cx.report(diagnostic.help(shape)))?;
    let side = |token: Token| Side::of(cx.text[token.span.range()].eq_ignore_ascii_case("W"));
    let fields = tokens.split(|token| token.rule == Rule::colon).skip(1);
    let mut lists: Vec<&[Token]> =
        fields.filter(|field| field.first().is_some_and(|token| token.rule == Rule::fen_side)).collect();
    let mut turn = Some(tokens[0]).filter(|token| token.rule == Rule::fen_side);
    // Old versions of py-draughts put a `W:` before the side to move.
    if let [&[mover], first, second] = lists[..]
        && side(first[0]) != side(second[0])
    {
        turn = Some(mover);
        lists.remove(0);
    }
    let turn = turn.map(|token| (side(token), token.span));
    let mut setup = Setup { board: game.empty_board(), origin: keyword, turn, places: Vec::new() };
    refuse_ghosts(&tokens, cx)?;
    cx.strictly(|cx| {
        // A side may have several lists of pieces, but if the other side then has none, a colour's letter must be
        // wrong.
        if let [first, second, ..] = lists[..]
            && lists.iter().all(|list| side(list[0]) == side(first[0]))
        {
            let diagnostic = Diagnostic::new(
                Code::BadFen,
                second[0].span,
                format!("{}'s pieces are listed twice", side(first[0])),
            );
            cx.report(diagnostic.related(first[0].span, "first here").help(shape));
        }
        for list in lists {
            let continues = |a: &Token, b: &Token| a.rule != Rule::fen_square || b.rule == Rule::fen_dash;
            let _ = cx.each(list[1..].chunk_by(continues), |cx, item| {
                add(item, side(list[0]), game, &mut setup, cx)
            });
        }
        Ok(())
    })?;
    Ok(setup)
}

/// Rejects a position from the middle of a capture, in which lidraughts marks the men and kings already taken with
/// `G` and `P`.
fn refuse_ghosts(tokens: &[Token], cx: &mut Context) -> Checked<()> {
    let squares = tokens.iter().filter(|token| token.rule == Rule::fen_square);
    let mut squares = squares.map(|token| (token.span, &cx.text[token.span.range()]));
    // In a FEN that is not from lidraughts, `G7` is the algebraic name of a square.
    let is_lidraughts = tokens.iter().any(|token| token.rule == Rule::fen_counter)
        && squares.clone().any(|(_, name)| name.starts_with(|c: char| c.is_ascii_digit()));
    let is_ghost = |name: &str| name.starts_with('P') || (name.starts_with('G') && is_lidraughts);
    let Some((span, name)) = squares.find(|(_, name)| is_ghost(name)) else { return Ok(()) };
    let message = format!("{} is a piece taken in a capture that is not finished", quoted(name));
    cx.fail(
        Diagnostic::new(Code::BadFen, span, message).help("give the position before or after the capture"),
    )
}

/// Puts the pieces of one item, such as `K32` or `1-5`, on the board.
fn add(item: &[Token], side: Side, game: Game, setup: &mut Setup, cx: &mut Context) -> Checked<()> {
    let (whole, king) = (item[0].span.to(item[item.len() - 1].span), item[0].rule == Rule::fen_king);
    let ends = cx.each(item.iter().filter(|token| token.rule == Rule::fen_square), |cx, token| {
        let name = &cx.text[token.span.range()];
        game.read_square(name).map(|square| game.number(square)).ok_or_else(|| {
            let message = format!("{} is not a square of {} draughts", quoted(name), game.rules().adjective);
            let help = format!("it is played on the dark squares, {}", game.extent());
            cx.report(Diagnostic::new(Code::BadSquare, token.span, message).help(help))
        })
    })?;
    let (first, last) = (ends[0], ends[ends.len() - 1]);
    if first > last {
        let [low, high] = [last, first].map(|number| game.name(game.square(number)));
        let upward = format!("{}{low}-{high}", if king { "K" } else { "" });
        return cx
            .fail(Diagnostic::new(Code::BadFen, whole, "this range runs backward").suggest(Some(upward)));
    }
    for number in first..=last {
        let square: Square = game.square(number);
        if let Some(&(_, earlier)) = setup.places.iter().find(|(other, _)| *other == square) {
            return cx.fail(
                Diagnostic::new(Code::BadFen, whole, format!("square {} is given twice", game.name(square)))
                    .related(earlier, "first here"),
            );
        }
        setup.board.put(square, Some(Piece { side, king }));
        setup.places.push((square, whole));
    }
    Ok(())
}
