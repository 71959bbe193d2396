//! A crossing: one piece must reach the far row of a checkers board, while all the others stand still.

use std::fmt;

use compact_str::format_compact;
use serde::Serialize;

use crate::kinds::draughts::{Board, Square};
use crate::model::difficulty::{Difficulty, rate_path};
use crate::model::play::{PieceMove, Play, State};
use crate::model::presentation::{Instructions, Presentation};
use crate::model::rearrange::Rearrange;
use crate::model::scene::{Mark, Scene};
use crate::model::{
    Algorithm, GameData, Illegal, Model, Naming, Notation, Outcome, PathQuery, PathSolver, Plan, Played,
    PuzzleRules, Refutation, Run, Searchable, Side, Solver, Verdict, plain,
};
use crate::runtime::{Budget, Meter, Stop};
use crate::search::{Cost, Hashed, Label, Problem, Step};
use crate::syntax::Text;
use crate::text::prose::{listed, quoted};
use crate::text::sorting::SharedSort;
use crate::text::words::{Words, say};

/// The most moves that a playable page may hold. The page must list every chain of jumps, and their number can grow
/// exponentially with the size of the board.
const MAX_PLAYABLE_MOVES: usize = 20_000;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Crossing {
    pub board: Board,
    pub side: Side,
    /// The square of the piece that must cross. With `None`, the first move chooses the piece.
    pub piece: Option<Square>,
}

/// Where the crossing piece stands, or `None` while any piece may still be the one.
type PieceAt = Option<Square>;

impl Crossing {
    /// The squares of the pieces that may move next.
    pub(super) fn candidates(&self, at: PieceAt) -> Vec<Square> {
        at.map_or_else(|| self.board.squares_of(self.side).collect(), |square| vec![square])
    }

    fn has_crossed(&self, at: PieceAt) -> bool {
        let crossed = |square: Square| square.rank == self.board.far_rank(self.side);
        at.map_or_else(|| self.board.squares_of(self.side).any(crossed), crossed)
    }

    /// The legal moves, each with the square on which it ends, in dictionary order.
    fn moves(&self, at: PieceAt) -> Vec<(Text, Square)> {
        let mut moves = Vec::new();
        for from in self.candidates(at) {
            let ahead = [-1, 1].map(|files| from.shifted(files, self.side.forward()));
            moves.extend(
                ahead
                    .into_iter()
                    .filter(|&to| self.board.is_free(to))
                    .map(|to| (format_compact!("{from}-{to}"), to)),
            );
            self.add_jumps(&format_compact!("{from}"), from, &mut moves);
        }
        moves.sort_on(|(name, _)| name.clone());
        moves
    }

    /// Adds every chain of jumps that continues the written chain `so_far`, which ends on `from`.
    fn add_jumps(&self, so_far: &str, from: Square, moves: &mut Vec<(Text, Square)>) {
        for files in [-1, 1] {
            let over = from.shifted(files, self.side.forward());
            let to = over.shifted(files, self.side.forward());
            if self.board.at(over).is_some_and(|piece| piece.side != self.side) && self.board.is_free(to) {
                let chain = format_compact!("{so_far}x{to}");
                self.add_jumps(&chain, to, moves);
                moves.push((chain, to));
            }
        }
    }

    /// Checks that the steps are legal, and returns for each the squares on which the piece stands in turn.
    fn follow(&self, steps: &[Text]) -> Result<Vec<Vec<Square>>, Illegal> {
        let (mut at, mut paths) = (self.piece, Vec::new());
        for (index, step) in steps.iter().enumerate() {
            let path = self.board.path(step).ok_or_else(|| {
                Illegal::new(index, "it is not a move on this board")
                    .help(format!("write a move as `c1-d2` or `c1xe3xg5`; {}", self.board.extent()))
            })?;
            let moves = self.moves(at);
            let Some((_, end)) = moves.iter().find(|(text, _)| text.eq_ignore_ascii_case(step)) else {
                let illegal = Illegal::new(index, self.objection(at, &path, step.contains('-')));
                let legal = listed(moves.iter().map(|(text, _)| quoted(text)), "and");
                return Err(if moves.is_empty() {
                    illegal
                } else {
                    illegal.help(format!("the legal moves here are {legal}"))
                });
            };
            at = Some(*end);
            paths.push(path);
        }
        Ok(paths)
    }

    /// The crossing that is left once the piece has gone along these `paths`.
    fn after(&self, paths: &[Vec<Square>]) -> Self {
        let mut after = self.clone();
        if let (Some(first), Some(&[.., end])) = (paths.first(), paths.last().map(Vec::as_slice)) {
            after.board.put(end, self.board.at(first[0]));
            after.board.put(first[0], None);
            after.piece = Some(end);
        }
        after
    }

    /// Whether a step starts from the square of a piece of the other side.
    fn moves_an_enemy(&self, steps: &[Text]) -> bool {
        let mut starts = steps.iter().filter_map(|step| self.board.at(self.board.path(step)?[0]));
        starts.any(|piece| piece.side != self.side)
    }

    fn piece_after(&self, steps: &[Text]) -> Result<PieceAt, Illegal> {
        Ok(self.follow(steps)?.last().map_or(self.piece, |path| path.last().copied()))
    }

    /// Words the first rule that an illegal move along `path` breaks. `is_step` is whether it was written with `-`.
    fn objection(&self, at: PieceAt, path: &[Square], is_step: bool) -> String {
        if !self.candidates(at).contains(&path[0]) {
            return match at {
                Some(square) => format!("the piece stands on {square}, not on {}", path[0]),
                None => format!("{} has no piece on {}", self.side, path[0]),
            };
        }
        for hop in path.windows(2) {
            let (from, to) = (hop[0], hop[1]);
            let (files, ranks) = (to.file - from.file, (to.rank - from.rank) * self.side.forward());
            let over = from.shifted(files / 2, self.side.forward());
            return match self.board.at(over) {
                _ if ranks <= 0 => "the piece only moves forward".into(),
                _ if !self.board.is_free(to) => format!("{to} is occupied"),
                _ if is_step && (files.abs(), ranks) != (1, 1) => "a step goes one square diagonally".into(),
                _ if is_step => continue,
                _ if (files.abs(), ranks) != (2, 2) => "a jump goes two squares diagonally".into(),
                None => format!("there is no piece on {over} to jump"),
                Some(piece) if piece.side == self.side => format!("it cannot jump its own side on {over}"),
                Some(_) => continue,
            };
        }
        "a move is one step, or a chain of jumps".into()
    }
}

/// Every move of a crossing, so that a label can be an index.
struct MoveTable<'a> {
    crossing: &'a Crossing,
    moves: Vec<(Text, Square)>,
    /// The range of `moves` from each square that can be reached. The last entry holds the first moves of all the
    /// pieces, for a start at which no piece is chosen.
    labels: Vec<Option<std::ops::Range<Label>>>,
}

impl<'a> MoveTable<'a> {
    fn new(crossing: &'a Crossing) -> Self {
        let places = crossing.board.squares().count() + 1;
        let mut table = Self { crossing, moves: Vec::new(), labels: vec![None; places] };
        let mut waiting = vec![(&table).start()];
        while let Some(at) = waiting.pop() {
            let (slot, first) = (table.slot(at), table.moves.len());
            if table.labels[slot].is_none() {
                table.moves.extend(crossing.moves(at));
                table.labels[slot] = Some(first as Label..table.moves.len() as Label);
                waiting.extend(table.moves[first..].iter().map(|&(_, to)| Some(to)));
            }
        }
        table
    }

    fn slot(&self, at: PieceAt) -> usize {
        at.map_or(self.labels.len() - 1, |square| self.crossing.board.index(square))
    }
}

impl Problem for &MoveTable<'_> {
    type State = PieceAt;
    type Numbering = Hashed<PieceAt>;

    fn start(&self) -> PieceAt {
        match self.crossing.candidates(self.crossing.piece)[..] {
            [only] => Some(only),
            _ => None,
        }
    }

    fn is_goal(&self, at: &PieceAt) -> bool {
        self.crossing.has_crossed(*at)
    }

    fn successors(&self, at: &PieceAt) -> impl Iterator<Item = Step<PieceAt>> {
        let labels = self.labels[self.slot(*at)].clone().unwrap_or_default();
        labels.map(|label| Step { label, state: Some(self.moves[label as usize].1), cost: 1 })
    }

    /// The estimate is at most 1, since one chain of jumps might cross the whole board.
    fn estimate(&self, at: &PieceAt) -> u64 {
        (!self.is_goal(at)).into()
    }
}

/// A state is named by the piece's square.
impl Naming for MoveTable<'_> {
    fn step(&self, label: Label) -> Text {
        self.moves[label as usize].0.clone()
    }

    fn state(&self, step: Option<Label>) -> Option<Text> {
        let at = step.map_or(Problem::start(&self), |label| Some(self.moves[label as usize].1));
        Some(at.map_or("start".into(), |square| format_compact!("{square}")))
    }
}

impl Searchable for Crossing {
    fn default_algorithm(&self) -> Algorithm {
        Algorithm::Ucs
    }

    fn run(&self, plan: Plan, budget: Budget) -> Run {
        let table = &MoveTable::new(self);
        Run::new(table, table, plan, budget)
    }
}

impl Model for Crossing {
    fn solver(&self) -> Solver<'_> {
        Solver::Path(self)
    }

    fn difficulty(&self, solution: &[Text], meter: &mut Meter) -> Result<Difficulty, Stop> {
        let (table, far_rank) = (&MoveTable::new(self), self.board.far_rank(self.side));
        rate_path(
            &table,
            table,
            solution,
            |at| at.map_or(0, |square| square.rank.abs_diff(far_rank).into()),
            meter,
        )
    }

    fn rearranging(&self) -> Result<&dyn Rearrange, &'static str> {
        Ok(self)
    }
}

impl PathSolver for Crossing {
    fn solve(&self, query: &PathQuery, budget: Budget) -> Outcome {
        let table = &MoveTable::new(self);
        let algorithm = if query.algorithm == Algorithm::Ida { Algorithm::Ida } else { Algorithm::Ucs };
        let verdict = |searched| Verdict::of(searched, Blocked, None, |label| table.step(label));
        plain::solve(table, algorithm, query.wanted, budget, verdict)
    }

    fn solve_after(&self, steps: &[Text], budget: Budget) -> Verdict {
        self.after(&self.follow(steps).unwrap_or_default()).solve(&PathQuery::FIRST, budget).verdict
    }
}

impl PuzzleRules for Crossing {
    fn notation(&self) -> Notation {
        Notation::Words
    }

    fn standard_steps(&self, steps: &[Text]) -> Vec<Text> {
        steps.iter().map(Text::to_ascii_lowercase).collect()
    }

    fn replay(&self, steps: &[Text]) -> Result<Played, Illegal> {
        let at = self.piece_after(steps).map_err(|illegal| match self.moves_an_enemy(steps) {
            true => Illegal { is_line_of_a_game: true, ..illegal }.help(
                "in a crossing only one piece moves; for a game of draughts, add `rules` and `goal win`",
            ),
            false => illegal,
        })?;
        let shortfall = (!self.has_crossed(at)).then(|| match at {
            Some(square) => {
                format!("the piece is on {square}, and the far row is {}", self.board.far_rank(self.side) + 1)
            }
            None => "no piece is on the far row".into(),
        });
        Ok(Played::new(Cost::whole(steps.len() as u128), shortfall))
    }

    fn next_steps(&self, steps: &[Text]) -> Vec<Text> {
        let moves = self.piece_after(steps).map(|at| self.moves(at)).unwrap_or_default();
        moves.into_iter().map(|(text, _)| text).collect()
    }

    fn draw(&self, steps: &[Text]) -> Scene<'_> {
        let paths = self.follow(steps).unwrap_or_default();
        let Self { board, piece, .. } = self.after(&paths);
        let mut grid = board.grid(paths.last().map_or(&[], Vec::as_slice), |_| None);
        let (far_row, _) = board.place(Square { file: 0, rank: board.far_rank(self.side) });
        grid.rows[far_row].iter_mut().for_each(|spot| spot.mark = Some(Mark::Goal));
        if let Some((row, column)) = piece.map(|at| board.place(at)) {
            grid.rows[row][column].mark = Some(Mark::Mover);
        }
        grid.trail =
            paths.iter().map(|path| path.iter().map(|&square| board.place(square)).collect()).collect();
        Scene::Grid(grid)
    }
}

impl Presentation for Crossing {
    fn instructions(&self, words: &Words) -> Instructions {
        let row = self.board.far_rank(self.side) + 1;
        let task = match self.piece {
            Some(square) => say!(words, "task-cross", square, row),
            None => say!(words, "task-cross-any", side = self.side.for_readers(words), row),
        };
        Instructions {
            task: say!(words, "task-fewest-moves", task),
            rules: say!(words, "rule-crossing"),
            unit: Some("count-moves"),
            ..Instructions::default()
        }
    }

    fn play(&self, _: Option<&Outcome>) -> Option<Play<'_>> {
        let (mut places, mut states, mut listed) = (vec![self.piece], Vec::new(), 0);
        while let Some(&at) = places.get(states.len()) {
            let mut moves = Vec::new();
            for (name, to) in self.moves(at) {
                let next = places.iter().position(|&other| other == Some(to)).unwrap_or(places.len());
                places.extend((next == places.len()).then_some(Some(to)));
                let path =
                    self.board.path(&name)?.into_iter().map(|square| self.board.site(square)).collect();
                moves.push(PieceMove { name, path, next, ..PieceMove::default() });
            }
            listed += moves.len();
            if listed > MAX_PLAYABLE_MOVES {
                return None;
            }
            states.push(State { moves, is_solved: self.has_crossed(at), ..State::default() });
        }
        Some(Play::States(states))
    }

    fn game_data(&self) -> GameData<'_> {
        #[derive(Serialize)]
        struct Fields {
            board: Vec<String>,
            turn: &'static str,
            goal: &'static str,
            piece: Option<String>,
        }
        let (turn, piece) = (Side::NAMES[self.side as usize], self.piece.map(|square| square.to_string()));
        GameData::new(Fields { board: self.draw(&[]).piece_letters(), turn, goal: "cross", piece })
    }
}

#[derive(Debug, PartialEq, Eq, Hash)]
struct Blocked;

impl Refutation for Blocked {
    fn for_readers(&self, words: &Words) -> String {
        say!(words, "reason-blocked")
    }
}

impl fmt::Display for Blocked {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.for_readers(Words::english()))
    }
}
