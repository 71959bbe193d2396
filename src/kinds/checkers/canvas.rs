//! A checkers position as a canvas, whether it is written in rows, as a FEN or not yet at all.

use super::{Keyword, fen, rows};
use crate::kinds::draughts::{Board, Composition, Game, Goal, Piece, Square};
use crate::kinds::rotation::layout::Layouts;
use crate::model::Side;
use crate::model::canvas::{Brush, Canvas, Choice, ChoiceOption, Item, Paint, Rewrite, Site};
use crate::model::scene::{Content, Grid, Scene};
use crate::model::schema::{Checked, Context, Keywords, Slot, Statement, Statements};
use crate::syntax::Text;
use crate::text::prose::capitalized;
use crate::text::source::Span;

/// The side of a crossing's board that has yet to be written.
const DEFAULT_SIDE: i8 = 8;
const PIECES: [Piece; 4] = [
    Piece { side: Side::White, king: false },
    Piece { side: Side::White, king: true },
    Piece { side: Side::Black, king: false },
    Piece { side: Side::Black, king: true },
];
/// What may follow the word `goal`, each with its label.
const GOALS: [(&str, &str); 6] = [
    ("win", "Quickest win"),
    ("gain 1 in 5", "Gain 1 in 5"),
    ("white wins", "White wins"),
    ("black wins", "Black wins"),
    ("draw", "Draw"),
    ("cross", "Cross the board"),
];

struct Diagram {
    board: Board,
    written: Written,
    /// The span of the `board` or `fen` statement.
    position: Option<Span>,
    /// What the `rules`, `turn` and `goal` statements say, each with its span.
    rules: Option<(Game, Span)>,
    turn: Option<(Side, Span)>,
    goal: Option<(String, Span)>,
    /// The side to move, unless a `piece` statement decides that.
    side: Option<Side>,
}

enum Written {
    Rows(Vec<Vec<Item>>),
    /// The text between the quotes, and the side to move if the FEN names one.
    Fen(Span, Option<(Side, Span)>),
    NotYet,
}

pub(super) fn read(
    statements: &Statements,
    _: &Layouts,
    cx: &mut Context,
) -> Checked<Option<Box<dyn Canvas>>> {
    let rules = statements.optional(Keyword::Rules)?.map(|rules| (rules.choice(&Game::ALL, cx), rules.span));
    let turn = statements.optional(Keyword::Turn)?.map(|turn| (turn.choice(&Side::ALL, cx), turn.span));
    let goal = statements.optional(Slot::GOAL)?.map(|goal| {
        let words = cx.text[goal.span.range()].split_whitespace().skip(1);
        (Vec::from_iter(words).join(" ").to_lowercase(), goal.span)
    });
    let position = statements.optional(Slot::BOARD)?;
    let (board, written) = read_position(statements, position, rules.map(|(game, _)| game), cx)?;
    let fens_turn = if let Written::Fen(_, turn) = written { turn } else { None };
    let side = fens_turn.or(turn).map_or(Side::White, |(side, _)| side);
    let side = statements.optional(Keyword::Piece)?.is_none().then_some(side);
    let position = position.map(|statement| statement.span);
    Ok(Some(Box::new(Diagram { board, written, position, rules, turn, goal, side })))
}

fn read_position(
    statements: &Statements,
    position: Option<&Statement>,
    game: Option<Game>,
    cx: &mut Context,
) -> Checked<(Board, Written)> {
    let empty = game.map_or(Board::empty(DEFAULT_SIDE, DEFAULT_SIDE), Game::empty_board);
    match position {
        Some(given) if given.is(Keyword::Fen) => {
            let game = game.ok_or_else(|| statements.missing(Keyword::Rules.into(), "", cx))?;
            let inside = fen::between_quotes(given);
            if inside.range().is_empty() {
                return Ok((empty, Written::Fen(inside, None)));
            }
            let setup = fen::read(inside, given.keyword, game, cx)?;
            Ok((setup.board, Written::Fen(inside, setup.turn)))
        }
        Some(given) if !given.rows().is_empty() => {
            Ok((rows::read(given, None, cx)?.board, Written::Rows(rows::items(given, cx)?)))
        }
        _ => Ok((empty, Written::NotYet)),
    }
}

impl Diagram {
    /// The game, if there is one and the board has its size.
    fn game(&self) -> Option<Game> {
        self.rules.map(|(game, _)| game).filter(|&game| self.fits(game))
    }

    fn fits(&self, game: Game) -> bool {
        [self.board.width, self.board.height] == [game.side() as i8; 2]
    }

    /// The squares of the sites. A light square is among them while a piece stands on it, so that it can be cleared.
    fn squares(&self) -> impl Iterator<Item = Square> {
        let is_playable = |square| self.game().is_none_or(|game| game.is_dark(square));
        in_reading_order(&self.board)
            .filter(move |&square| is_playable(square) || !self.board.is_free(square))
    }

    /// Writes `board` as a position of `game`, in the way that the present one is written.
    fn write_board(&self, board: &Board, game: Option<Game>) -> Rewrite {
        let letters = Vec::from_iter(in_reading_order(board).map(|square| letter(board.at(square))));
        match (&self.written, game) {
            (&Written::Fen(inside, turn), Some(game)) => {
                let side = turn.or(self.turn).map_or(Side::White, |(side, _)| side);
                let position = game.position(board, side);
                Rewrite::Text(inside, Composition { game, position, goal: Goal::QuickestWin(None) }.fen())
            }
            (Written::Rows(old), _)
                if (board.width, board.height) == (self.board.width, self.board.height) =>
            {
                Rewrite::Items { old: old.clone(), new: letters }
            }
            _ => Rewrite::Statement {
                old: self.position,
                head: Keyword::Board.form().keyword.into(),
                rows: letters.chunks(board.width as usize).map(Vec::from).collect(),
            },
        }
    }

    fn choose_side(&self, side: Side) -> Vec<Rewrite> {
        let old = self.turn.map(|(_, span)| span);
        let statement = Rewrite::line(old, format!("turn {}", Side::NAMES[side as usize]));
        let Written::Fen(_, Some((_, letter))) = self.written else { return vec![statement] };
        let in_fen = Rewrite::Text(letter, side.to_string()[..1].into());
        [in_fen].into_iter().chain(old.map(|_| statement)).collect()
    }

    /// Keeps the position, though the other game may number its squares differently or mirror its board.
    fn choose_game(&self, game: Game) -> Result<Vec<Rewrite>, String> {
        let pieces = Vec::from_iter(self.board.squares().filter(|&square| !self.board.is_free(square)));
        if !self.fits(game) && !pieces.is_empty() {
            let (name, side) = (capitalized(game.rules().adjective), game.side());
            return Err(format!("{name} draughts is played on {side}×{side}, so take the pieces off first."));
        }
        let is_mirrored = self.game().is_some_and(|old| old.rules().is_mirrored != game.rules().is_mirrored);
        let mut board = game.empty_board();
        for square in pieces {
            let file = if is_mirrored { board.width - 1 - square.file } else { square.file };
            board.put(Square { file, ..square }, self.board.at(square));
        }
        let rules = Rewrite::line(self.rules.map(|(_, span)| span), format!("rules {}", game.rules().name));
        Ok([rules].into_iter().chain(self.position.map(|_| self.write_board(&board, Some(game)))).collect())
    }
}

impl Canvas for Diagram {
    fn scene(&self) -> Scene<'_> {
        let grid = self.board.grid(&[], |square| self.game()?.shown_number(square));
        Scene::Grid(Grid { is_mirrored: self.game().is_some_and(|game| game.rules().is_mirrored), ..grid })
    }

    fn sites(&self) -> Vec<Site> {
        let site = |square: Square| Site {
            place: self.board.place(square),
            label: self.game().map_or_else(|| square.to_string().into(), |game| game.name(square)),
            brush: letter(self.board.at(square)),
        };
        self.squares().map(site).collect()
    }

    fn brushes(&self) -> Vec<Brush> {
        let brush = |piece @ Piece { side, king }| Brush {
            name: letter(Some(piece)),
            label: format!("{side} {}", if king { "king" } else { "man" }),
            paint: Paint::Content(Content::Piece { white: side == Side::White, king }),
        };
        let eraser =
            Brush { name: letter(None), label: "Empty".into(), paint: Paint::Content(Content::Empty) };
        PIECES.into_iter().map(brush).chain([eraser]).collect()
    }

    fn write(&self, held: &[Text]) -> Vec<Rewrite> {
        let mut board = self.board.clone();
        for (square, name) in self.squares().zip(held) {
            board.put(square, PIECES.into_iter().find(|piece| piece.letter() == name));
        }
        vec![self.write_board(&board, self.game())]
    }

    fn choices(&self) -> Vec<Choice> {
        let sides = Side::ALL.map(|side| (Side::NAMES[side as usize], side.to_string()));
        let turn = self.side.map(|side| choice("turn", "To move", Side::NAMES[side as usize], sides));
        let games = Game::ALL.map(|game| (game.rules().name, capitalized(game.rules().adjective)));
        let rules = choice("rules", "Game", self.rules.map_or("", |(game, _)| game.rules().name), games);
        let unwritten = if self.rules.is_some() { "" } else { "cross" };
        let goal = self.goal.as_ref().map_or(unwritten, |(goal, _)| goal);
        let goal = choice("goal", "Goal", goal, GOALS.map(|(value, label)| (value, label.into())));
        turn.into_iter().chain([rules, goal]).collect()
    }

    fn choose(&self, name: &str, value: &str) -> Result<Vec<Rewrite>, String> {
        match (name, Game::named(value)) {
            ("rules", Some(game)) => self.choose_game(game),
            ("turn", _) => Ok(self.choose_side(Side::of(value == "white"))),
            _ => Ok(vec![Rewrite::line(self.goal.as_ref().map(|(_, span)| *span), format!("goal {value}"))]),
        }
    }
}

fn in_reading_order(board: &Board) -> impl Iterator<Item = Square> {
    (0..board.height).rev().flat_map(|rank| (0..board.width).map(move |file| Square { file, rank }))
}

fn letter(piece: Option<Piece>) -> Text {
    piece.map_or(".", Piece::letter).into()
}

/// A choice among `usual` values with their labels. If the present `value` is another, such as `win in 3` or none at
/// all, that is the first option.
fn choice<const N: usize>(
    name: &'static str,
    label: &'static str,
    value: &str,
    usual: [(&str, String); N],
) -> Choice {
    let is_other = usual.iter().all(|(usual, _)| *usual != value);
    let other = is_other.then(|| (value, capitalized(if value.is_empty() { "none" } else { value })));
    let options =
        other.into_iter().chain(usual).map(|(value, label)| ChoiceOption { value: value.into(), label });
    Choice { name, label, value: value.into(), options: options.collect() }
}
