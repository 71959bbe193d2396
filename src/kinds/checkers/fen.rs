//! Reads the FEN tag of PDN.

use super::board::{Piece, Side, Square};
use super::draughts::Game;
use super::setup::Setup;
use crate::diagnostic::{Code, Diagnostic};
use crate::prose::quoted;
use crate::schema::{Checked, Context};
use crate::source::Span;
use crate::syntax::{Rule, Token, read_line};

/// `span` is what stands between the quotes, and `keyword` what introduces it.
pub fn read(span: Span, keyword: Span, game: Game, cx: &mut Context) -> Checked<Setup> {
    let shape = "a FEN gives the side to move, then each side's squares, as in `W:W31,K32:B1-5`";
    let tokens =
        read_line(Rule::fen, cx.text, span).map_err(|diagnostic| cx.report(diagnostic.help(shape)))?;
    let side = |token: Token| Side::of(cx.text[token.span.range()].eq_ignore_ascii_case("W"));
    let mut setup = Setup {
        board: game.empty_board(),
        origin: keyword,
        turn: Some((side(tokens[0]), tokens[0].span)),
        places: Vec::new(),
    };
    let lists: Vec<&[Token]> = tokens.split(|token| token.rule == Rule::colon).skip(1).collect();
    cx.strictly(|cx| {
        if let [first, second] = lists[..]
            && side(first[0]) == side(second[0])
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

/// Puts the pieces of one item, such as `K32` or `1-5`, on the board.
fn add(item: &[Token], side: Side, game: Game, setup: &mut Setup, cx: &mut Context) -> Checked<()> {
    let (whole, king) = (item[0].span.to(item[item.len() - 1].span), item[0].rule == Rule::fen_king);
    let ends = cx.each(item.iter().filter(|token| token.rule == Rule::fen_square), |cx, token| {
        let name = &cx.text[token.span.range()];
        game.read_square(name).ok_or_else(|| {
            let message = format!("{} is not a square of {} draughts", quoted(name), game.rules().name);
            let help = format!("its dark squares are numbered from 1 to {}", game.square_count());
            cx.report(Diagnostic::new(Code::BadSquare, token.span, message).help(help))
        })
    })?;
    let (first, last) = (ends[0], ends[ends.len() - 1]);
    if first > last {
        let upward = format!("{}{last}-{first}", if king { "K" } else { "" });
        return cx
            .fail(Diagnostic::new(Code::BadFen, whole, "this range runs backward").suggest(Some(upward)));
    }
    for number in first..=last {
        let square: Square = game.square(number);
        if let Some(&(_, earlier)) = setup.places.iter().find(|(other, _)| *other == square) {
            return cx.fail(
                Diagnostic::new(Code::BadFen, whole, format!("square {number} is given twice"))
                    .related(earlier, "first here"),
            );
        }
        setup.board.put(square, Some(Piece { side, king }));
        setup.places.push((square, whole));
    }
    Ok(())
}
