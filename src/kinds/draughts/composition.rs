//! A composed problem or study: a position and a goal. To win is to leave the other side without a move.

use super::goal::Goal;
use super::rules::{Game, Move, NamedMoves, Position, Square, bits};
use super::solver::{self, analysis, difficulty, shots};
use super::tables::Kind;
use crate::model::difficulty::Difficulty;
use crate::model::play::Play;
use crate::model::presentation::{Instructions, Presentation};
use crate::model::rearrange::Rearrange;
use crate::model::scene::{Grid, Scene};
use crate::model::soundness::winners_moves;
use crate::model::{
    Analysis, BestGuess, GameData, GameQuery, GameSolver, Illegal, Model, Notation, Objective, Outcome,
    Played, PuzzleRules, Side, Solver,
};
use crate::runtime::{Budget, Meter, Stop};
use crate::search::Cost;
use crate::syntax::Text;
use crate::text::sorting::SharedSort;
use crate::text::words::{Words, say};

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Composition {
    pub game: Game,
    pub position: Position,
    pub goal: Goal,
}

impl Composition {
    /// The start of a game, with `goal win`.
    pub fn start(game: Game, first_side: Side) -> Self {
        Self { game, position: game.start(first_side), goal: Goal::QuickestWin(None) }
    }

    /// The side to move.
    pub fn side(&self) -> Side {
        Side::of(self.position.white_to_move)
    }

    /// Whether the side to move has lost.
    pub fn is_over(&self) -> bool {
        !self.game.rules().can_move(&self.position)
    }

    /// The shot of at most `within` moves in this position, if there is one: its `goal gain` puzzle, and its main line.
    pub fn shot(&self, within: u16, budget: Budget) -> Result<Option<(Self, Vec<Text>)>, Stop> {
        let found = shots::find(self.game, &self.position, within, budget)?;
        Ok(found.map(|(goal, line)| (Self { goal, ..*self }, line)))
    }

    /// The position as the value of PDN's `FEN` tag.
    pub fn fen(&self) -> String {
        let (game, Position { own, enemy, kings, white_to_move }) = (self.game, self.position);
        let list = |pieces| {
            let mut squares: Vec<Square> = bits(pieces).map(|bit| game.square_at(bit)).collect();
            squares.sort_on(|&square| (game.shown_number(square), square.file, square.rank));
            let king = |square| if kings & game.bit(square) == 0 { "" } else { "K" };
            Vec::from_iter(squares.into_iter().map(|square| format!("{}{}", king(square), game.name(square))))
                .join(",")
        };
        let (turn, white, black) = if white_to_move { ('W', own, enemy) } else { ('B', enemy, own) };
        format!("{turn}:W{}:B{}", list(white), list(black))
    }

    /// The standard names of a line's moves.
    pub fn standard_line(&self, steps: &[Text]) -> Result<Vec<Text>, Illegal> {
        let mut now = self.clone();
        steps.iter().enumerate().map(|(index, step)| now.make_move(step, index)).collect()
    }

    /// Plays the written move `step`, and returns its standard name. `index` is its place in its line, for an error
    /// to report.
    pub fn make_move(&mut self, step: &str, index: usize) -> Result<Text, Illegal> {
        let (name, played) = NamedMoves::new(self.game, &self.position).read(step, index)?.clone();
        self.position = self.position.after(played);
        Ok(name)
    }

    /// Plays `steps`, and returns the final position and each move with its standard name.
    pub(super) fn follow(&self, steps: &[Text]) -> Result<(Position, Vec<(Text, Move)>), Illegal> {
        let (mut position, mut moves) = (self.position, Vec::new());
        for (index, step) in steps.iter().enumerate() {
            let named = NamedMoves::new(self.game, &position).read(step, index)?.clone();
            position = position.after(named.1);
            moves.push(named);
        }
        Ok((position, moves))
    }

    /// The moves that legal `steps` name.
    fn moves(&self, steps: &[Text]) -> Vec<Move> {
        self.follow(steps).into_iter().flat_map(|(_, moves)| moves).map(|(_, played)| played).collect()
    }

    fn scene(&self, position: &Position, last: Option<Move>) -> Scene<'static> {
        let (game, touched) = (self.game, last.map_or(0, |last| last.from | last.to | last.victims));
        let moved: Vec<Square> = bits(touched).map(|bit| game.square_at(bit)).collect();
        let grid = game.board(position).grid(&moved, |square| game.shown_number(square));
        Scene::Grid(Grid { is_mirrored: game.rules().is_mirrored, ..grid })
    }
}

impl Model for Composition {
    fn solver(&self) -> Solver<'_> {
        Solver::Game(self)
    }

    fn difficulty(&self, solution: &[Text], meter: &mut Meter) -> Result<Difficulty, Stop> {
        difficulty::rate(self.game, &self.position, self.goal, &self.moves(solution), meter)
    }

    fn rearranging(&self) -> Result<&dyn Rearrange, &'static str> {
        match self.goal {
            Goal::QuickestWin(None) => Err("a search with no limit may never end; write `goal win in N`"),
            Goal::Win(_) | Goal::Draw
                if self.position.pieces() > self.game.limits(Kind::Distances).on_demand.into() =>
            {
                Err(
                    "a proof beyond the tables may never end; a study can have up to 5 pieces on 8×8, and 4 on 10×10",
                )
            }
            _ => Ok(self),
        }
    }
}

impl GameSolver for Composition {
    fn solve(&self, query: &GameQuery, budget: Budget) -> Outcome {
        solver::solve(self.game, &self.position, self.goal, query, budget)
    }

    fn analyse(&self, steps: &[Text], budget: Budget) -> Analysis {
        analysis::analyse(self.game, &self.position, self.goal, steps, budget)
    }

    fn best_guess(&self, line: &[Text], budget: Budget) -> Option<BestGuess> {
        analysis::best_guess(self.game, &self.position, self.goal, line, budget)
    }

    fn objective(&self) -> Objective {
        self.goal.objective()
    }

    fn is_study(&self) -> bool {
        self.goal.is_study()
    }

    /// English problems number White's moves first too, though Black starts a game.
    fn starts_second(&self) -> bool {
        self.side() == Side::Black && self.game.rules().first_side == Side::White
    }

    fn is_solvers_step(&self, index: usize) -> bool {
        index % 2 == self.goal.aim(&self.position).first_step(&self.position)
    }

    fn written_in_full(&self, line: &[Text]) -> Vec<(usize, Text)> {
        let (mut position, mut full, mut index) = (self.position, Vec::new(), 0);
        while let Some(step) = line.get(index) {
            let moves = NamedMoves::new(self.game, &position);
            let (name, played, is_written) = match (moves.arriving_at(step).as_deref(), &moves.named[..]) {
                (Some([(name, played)]), _) => (name, *played, true),
                (Some([]), [(name, played)]) if !self.is_solvers_step(full.len()) => (name, *played, false),
                _ => match moves.read(step, index) {
                    Ok(&(_, played)) => (step, played, true),
                    Err(_) => break,
                },
            };
            full.push((index, name.clone()));
            (position, index) = (position.after(played), index + usize::from(is_written));
        }
        full.extend(line.iter().cloned().enumerate().skip(index));
        full
    }

    fn is_played_out(&self, line: &[Text]) -> bool {
        difficulty::is_played_out(self.game, &self.position, self.goal, &self.moves(line))
    }
}

impl PuzzleRules for Composition {
    fn standard_steps(&self, steps: &[Text]) -> Vec<Text> {
        self.standard_line(steps).unwrap_or_default()
    }

    /// A line may stop early, so only a search can tell whether it is right.
    fn replay(&self, steps: &[Text]) -> Result<Played, Illegal> {
        self.follow(steps)?;
        let is_over = self.goal.is_study() && self.is_over();
        let objective = self.goal.objective();
        let shortfall =
            (steps.is_empty() && !is_over).then(|| format!("a {objective} needs at least its first move"));
        let lacks_solvers_move =
            !steps.is_empty() && steps.len() <= self.goal.aim(&self.position).first_step(&self.position);
        Ok(Played {
            cost: Cost::whole(winners_moves(steps) as u128),
            shortfall,
            needs_search: true,
            lacks_solvers_move,
        })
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

    fn notation(&self) -> Notation {
        Notation::NumberedMoves
    }
}

impl Presentation for Composition {
    fn instructions(&self, words: &Words) -> Instructions {
        let (side, limit) = (self.side(), self.goal.limit());
        let ([task, question], winner, n) = match self.goal {
            Goal::Draw => (["task-draw", "ask-draw"], side, 0),
            Goal::Win(winner) if winner != side => (["task-other-wins", "ask-other-wins"], winner, 0),
            Goal::Gain { men, .. } => (["task-gain", "ask-gain"], side, men),
            _ if limit.is_some() => (["task-win-within", "ask-win-within"], side, 0),
            _ => (["task-win", "ask-win"], side, 0),
        };
        let [side, winner] = [side, winner].map(|side| side.for_readers(words));
        let moves = words.counted(limit.unwrap_or_default(), "count-moves");
        let caption = |key| say!(words, key, side, winner, n, moves);
        Instructions {
            task: caption(task),
            question: Some(caption(question)),
            starts_second: self.starts_second(),
            game: Some(say!(words, &format!("game-{}", self.game.rules().name))),
            ..Instructions::default()
        }
    }

    fn play(&self, outcome: Option<&Outcome>) -> Option<Play<'_>> {
        let tree = &outcome?.game.as_ref()?.tree;
        (!tree.is_empty()).then(|| Play::States(tree.clone()))
    }

    fn game_data(&self) -> GameData<'_> {
        #[derive(serde::Serialize)]
        struct Fields {
            board: Vec<String>,
            turn: &'static str,
            goal: String,
            #[serde(skip_serializing_if = "Option::is_none")]
            gain: Option<u16>,
            within: Option<u16>,
            rules: &'static str,
            fen: String,
        }
        let (goal, gain) = match self.goal {
            Goal::QuickestWin(_) => ("win".into(), None),
            Goal::Gain { men, .. } => ("gain".into(), Some(men)),
            Goal::Win(side) => (format!("{} wins", Side::NAMES[side as usize]), None),
            Goal::Draw => ("draw".into(), None),
        };
        let (within, rules) = (self.goal.limit(), self.game.rules().name);
        let (board, turn) = (self.draw(&[]).piece_letters(), Side::NAMES[self.side() as usize]);
        GameData::new(Fields { board, turn, goal, gain, within, rules, fen: self.fen() })
    }
}
