//! "To play and win": the side to move forces a position in which the other has no move.

use super::bitboard::bits;
use super::notation::NamedMoves;
use super::position::{Move, Position};
use super::{Game, analysis};
use crate::cost::Cost;
use crate::kinds::checkers::board::{Side, Square};
use crate::model::presentation::{Instructions, Presentation};
use crate::model::rearrange::Rearrange;
use crate::model::soundness::winners_moves;
use crate::model::{Algorithm, Answer, Illegal, Model, Notation, Outcome, Played, Query};
use crate::prose::counted;
use crate::scene::Scene;
use crate::search::Budget;
use crate::syntax::Text;

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Win {
    pub game: Game,
    pub position: Position,
    /// The most moves that the winner may take.
    pub within: Option<u16>,
}

impl Win {
    pub fn side(&self) -> Side {
        Side::of(self.position.white_to_move)
    }

    pub fn fen(&self) -> String {
        let (game, Position { own, enemy, kings, white_to_move }) = (self.game, self.position);
        let piece =
            |bit| format!("{}{}", if kings & bit == 0 { "" } else { "K" }, game.geometry().number(bit));
        let list = |pieces| bits(pieces).map(piece).collect::<Vec<_>>().join(",");
        let (turn, white, black) = if white_to_move { ('W', own, enemy) } else { ('B', enemy, own) };
        format!("{turn}:W{}:B{}", list(white), list(black))
    }

    /// Its `goal` statement.
    pub fn goal(&self) -> String {
        self.within.map_or("goal win".into(), |moves| format!("goal win in {moves}"))
    }

    /// The standard names of a line's moves.
    pub fn standard_line(&self, steps: &[Text]) -> Result<Vec<Text>, Illegal> {
        let mut win = self.clone();
        steps.iter().enumerate().map(|(index, step)| win.make_move(step, index)).collect()
    }

    /// Makes the move at `index` of a line, and gives its standard name. As in old books, a capture may be
    /// written with `-`.
    pub fn make_move(&mut self, step: &str, index: usize) -> Result<Text, Illegal> {
        let named_moves = NamedMoves::new(self.game, &self.position);
        let as_capture = |illegal| named_moves.read(&step.replace('-', "x"), index).map_err(|_| illegal);
        let (name, played) = named_moves.read(step, index).or_else(as_capture)?;
        self.position = self.position.after(*played);
        Ok(name.clone())
    }

    /// The position after `steps`, and their moves with their standard names.
    pub(super) fn follow(&self, steps: &[Text]) -> Result<(Position, Vec<(Text, Move)>), Illegal> {
        let (mut position, mut moves) = (self.position, Vec::new());
        for (index, step) in steps.iter().enumerate() {
            let named = NamedMoves::new(self.game, &position).read(step, index)?.clone();
            position = position.after(named.1);
            moves.push(named);
        }
        Ok((position, moves))
    }

    fn scene(&self, position: &Position, last: Option<Move>) -> Scene<'static> {
        let (game, touched) = (self.game, last.map_or(0, |last| last.from | last.to | last.victims));
        let moved: Vec<Square> = bits(touched).map(|bit| game.square(game.geometry().number(bit))).collect();
        Scene::Grid(game.board(position).grid(&moved, |square| game.number_of(square)))
    }
}

impl Model for Win {
    fn solve(&self, query: &Query, budget: Budget) -> Outcome {
        analysis::solve(self.game, &self.position, self.within, query, budget)
    }

    /// The plain searches know no opponent.
    fn suits(&self, algorithm: Algorithm) -> bool {
        algorithm == Algorithm::Auto
    }

    /// A line may stop early, so only a search can tell whether it is right.
    fn replay(&self, steps: &[Text]) -> Result<Played, Illegal> {
        self.follow(steps)?;
        let shortfall = steps.is_empty().then(|| "a win needs at least its first move".into());
        Ok(Played { cost: Cost::whole(winners_moves(steps) as u128), shortfall, needs_search: true })
    }

    fn next_steps(&self, steps: &[Text]) -> Vec<Text> {
        let named = self.follow(steps).map(|(position, _)| NamedMoves::new(self.game, &position).named);
        named.unwrap_or_default().into_iter().map(|(name, _)| name).collect()
    }

    fn draw(&self, steps: &[Text]) -> Scene<'_> {
        let (position, moves) = self.follow(steps).unwrap_or((self.position, Vec::new()));
        self.scene(&position, moves.last().map(|&(_, last)| last))
    }

    fn draw_each<'a>(&'a self, steps: &'a [Text]) -> Box<dyn Iterator<Item = Scene<'a>> + 'a> {
        let moves = self.follow(steps).map_or(Vec::new(), |(_, moves)| moves);
        let later = moves.into_iter().scan(self.position, |position, (_, played)| {
            *position = position.after(played);
            Some(self.scene(position, Some(played)))
        });
        Box::new([self.scene(&self.position, None)].into_iter().chain(later))
    }

    fn rearranging(&self) -> Result<&dyn Rearrange, &'static str> {
        self.within.map(|_| self as _).ok_or("a search with no limit may never end; write `goal win in N`")
    }

    fn notation(&self) -> Notation {
        Notation::NumberedMoves
    }

    fn presentation(&self) -> &dyn Presentation {
        self
    }
}

impl Presentation for Win {
    fn instructions(&self) -> Instructions {
        let limit = self.within.map_or(String::new(), |moves| format!(" within {}", counted(moves, "move")));
        let mut game = self.game.rules().adjective.to_string();
        game[..1].make_ascii_uppercase();
        Instructions {
            task: format!("{game} draughts. {} to play and win{limit}.", self.side()),
            ..Instructions::default()
        }
    }

    fn answer_in_words(&self, answer: &Answer) -> String {
        format!("A win in {}.", answer.cost)
    }

    fn bound_in_words(&self, bound: Cost) -> String {
        format!("no win within {}", counted(bound.as_whole().unwrap_or(0).saturating_sub(1), "move"))
    }

    fn depth_remedy(&self) -> Option<&'static str> {
        Some("no longer win is sought; `goal win in N` sets a limit of your own")
    }
}
