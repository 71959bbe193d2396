//! One piece crosses the board while all the others stand still.

use compact_str::format_compact;

use super::board::{Board, Side, Square};
use crate::cost::Cost;
use crate::model::presentation::{Instructions, Move, Play, Presentation, State};
use crate::model::rearrange::Rearrange;
use crate::model::{Algorithm, Illegal, Model, Outcome, Played, Query, Verdict, plain};
use crate::prose::{listed, quoted};
use crate::scene::{Mark, Scene};
use crate::search::ida::Recall;
use crate::search::{Budget, ImplicitGraph, Label, Problem};
use crate::syntax::Text;

/// Chains of jumps multiply, and a page must list them all.
const MAX_PLAYABLE_MOVES: usize = 20_000;

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Crossing {
    pub board: Board,
    pub side: Side,
    /// `None` leaves the choice to the first move.
    pub piece: Option<Square>,
}

/// Where the crossing piece stands, or `None` while any piece may still be the one.
type Place = Option<Square>;

impl Crossing {
    pub fn movers(&self, place: Place) -> Vec<Square> {
        place.map_or_else(|| self.board.squares_of(self.side).collect(), |square| vec![square])
    }

    fn has_crossed(&self, place: Place) -> bool {
        let crossed = |square: Square| square.rank == self.board.far_rank(self.side);
        place.map_or_else(|| self.board.squares_of(self.side).any(crossed), crossed)
    }

    /// The moves from a place and where they end, in dictionary order.
    fn moves(&self, place: Place) -> Vec<(Text, Square)> {
        let mut moves = Vec::new();
        for from in self.movers(place) {
            let ahead = [-1, 1].map(|files| from.shifted(files, self.side.forward()));
            moves.extend(
                ahead
                    .into_iter()
                    .filter(|&to| self.board.is_free(to))
                    .map(|to| (format_compact!("{from}-{to}"), to)),
            );
            self.add_jumps(&format_compact!("{from}"), from, &mut moves);
        }
        moves.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        moves
    }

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

    /// The squares that each step touches.
    fn follow(&self, steps: &[Text]) -> Result<Vec<Vec<Square>>, Illegal> {
        let (mut place, mut paths) = (self.piece, Vec::new());
        for (index, step) in steps.iter().enumerate() {
            let path = self.board.path(step).ok_or_else(|| {
                Illegal::new(index, "it is not a move on this board")
                    .help(format!("write a move as `c1-d2` or `c1xe3xg5`; {}", self.board.extent()))
            })?;
            let moves = self.moves(place);
            let Some((_, end)) = moves.iter().find(|(text, _)| text.eq_ignore_ascii_case(step)) else {
                let illegal = Illegal::new(index, self.objection(place, &path, step.contains('-')));
                let legal = listed(moves.iter().map(|(text, _)| quoted(text)), "and");
                return Err(if moves.is_empty() {
                    illegal
                } else {
                    illegal.help(format!("the legal moves here are {legal}"))
                });
            };
            place = Some(*end);
            paths.push(path);
        }
        Ok(paths)
    }

    fn place_after(&self, steps: &[Text]) -> Result<Place, Illegal> {
        Ok(self.follow(steps)?.last().map_or(self.piece, |path| path.last().copied()))
    }

    /// The first rule that a move breaks.
    fn objection(&self, place: Place, path: &[Square], is_step: bool) -> String {
        if !self.movers(place).contains(&path[0]) {
            return match place {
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
struct Course<'a> {
    crossing: &'a Crossing,
    moves: Vec<(Text, Square)>,
    /// The moves of each square that can be reached; last, those of an open choice.
    labels: Vec<Option<std::ops::Range<Label>>>,
}

impl<'a> Course<'a> {
    fn new(crossing: &'a Crossing) -> Self {
        let places = crossing.board.squares().count() + 1;
        let mut course = Self { crossing, moves: Vec::new(), labels: vec![None; places] };
        let mut waiting = vec![(&course).start()];
        while let Some(place) = waiting.pop() {
            let (slot, first) = (course.slot(place), course.moves.len());
            if course.labels[slot].is_none() {
                course.moves.extend(crossing.moves(place));
                course.labels[slot] = Some(first as Label..course.moves.len() as Label);
                waiting.extend(course.moves[first..].iter().map(|&(_, to)| Some(to)));
            }
        }
        course
    }

    fn slot(&self, place: Place) -> usize {
        place.map_or(self.labels.len() - 1, |square| self.crossing.board.index(square))
    }
}

impl Problem for &Course<'_> {
    type State = Place;

    fn start(&self) -> Place {
        match self.crossing.movers(self.crossing.piece)[..] {
            [only] => Some(only),
            _ => None,
        }
    }

    fn is_goal(&self, place: &Place) -> bool {
        self.crossing.has_crossed(*place)
    }

    fn successors(&self, place: &Place, out: &mut Vec<(Label, Place)>) {
        let labels = self.labels[self.slot(*place)].clone().unwrap_or_default();
        out.extend(labels.map(|label| (label, Some(self.moves[label as usize].1))));
    }

    /// One chain of jumps might cross the whole board.
    fn estimate(&self, place: &Place) -> u32 {
        (!self.is_goal(place)).into()
    }
}

impl Model for Crossing {
    fn solve(&self, query: &Query, budget: Budget) -> Outcome {
        let mut course = &Course::new(self);
        let moves = &course.moves;
        let verdict = |searched| {
            Verdict::of_steps(searched, "every way to the far row is blocked", |label| {
                moves[label as usize].0.clone()
            })
        };
        if query.algorithm == Algorithm::Ida {
            return plain::ida(&mut course, Recall::Nothing, query, budget, verdict);
        }
        let name = |network: &ImplicitGraph<&Course>, node| {
            network.state(node).map_or("any piece".into(), |square| square.to_string())
        };
        plain::ucs(&mut ImplicitGraph::new(&course), query, budget, name, Cost::whole, |_, searched| {
            verdict(searched)
        })
    }

    fn replay(&self, steps: &[Text]) -> Result<Played, Illegal> {
        let place = self.place_after(steps)?;
        let shortfall = (!self.has_crossed(place)).then(|| match place {
            Some(square) => {
                format!("the piece is on {square}, and the far row is {}", self.board.far_rank(self.side) + 1)
            }
            None => "no piece is on the far row".into(),
        });
        Ok(Played::new(Cost::whole(steps.len() as u128), shortfall))
    }

    fn rearranging(&self) -> Result<&dyn Rearrange, &'static str> {
        Ok(self)
    }

    fn next_steps(&self, steps: &[Text]) -> Vec<Text> {
        let moves = self.place_after(steps).map(|place| self.moves(place)).unwrap_or_default();
        moves.into_iter().map(|(text, _)| text).collect()
    }

    fn draw(&self, steps: &[Text]) -> Scene<'_> {
        let (paths, mut board) = (self.follow(steps).unwrap_or_default(), self.board.clone());
        if let (Some(first), Some([.., end])) = (paths.first(), paths.last().map(Vec::as_slice)) {
            board.put(*end, board.at(first[0]));
            board.put(first[0], None);
        }
        let mut grid = board.grid(paths.last().map_or(&[], Vec::as_slice), |_| None);
        let (far_row, _) = board.place(Square { file: 0, rank: board.far_rank(self.side) });
        grid.rows[far_row].iter_mut().for_each(|spot| spot.mark = Some(Mark::Goal));
        if let Some((row, column)) =
            paths.iter().flatten().last().or(self.piece.as_ref()).map(|&at| board.place(at))
        {
            grid.rows[row][column].mark = Some(Mark::Mover);
        }
        grid.trail =
            paths.iter().map(|path| path.iter().map(|&square| board.place(square)).collect()).collect();
        Scene::Grid(grid)
    }

    fn presentation(&self) -> &dyn Presentation {
        self
    }
}

impl Presentation for Crossing {
    fn instructions(&self) -> Instructions {
        let piece = self
            .piece
            .map_or(format!("any one of {}'s pieces", self.side), |square| format!("the piece on {square}"));
        let task = format!(
            "Bring {piece} to row {} in as few moves as you can. A move is one diagonal step forward, or a chain of \
             forward jumps over {}'s pieces, which stay where they are.",
            self.board.far_rank(self.side) + 1,
            self.side.other()
        );
        Instructions { task, ..Instructions::default() }
    }

    fn play(&self) -> Option<Play> {
        let (mut places, mut states, mut listed) = (vec![self.piece], Vec::new(), 0);
        while let Some(&place) = places.get(states.len()) {
            let mut moves = Vec::new();
            for (name, to) in self.moves(place) {
                let next = places.iter().position(|&other| other == Some(to)).unwrap_or(places.len());
                places.extend((next == places.len()).then_some(Some(to)));
                let sends = vec![(self.board.place(self.board.path(&name)?[0]), self.board.place(to))];
                moves.push(Move { name, sends, next });
            }
            listed += moves.len();
            if listed > MAX_PLAYABLE_MOVES {
                return None;
            }
            states.push(State { moves, solved: self.has_crossed(place) });
        }
        Some(Play { states, patterns: Vec::new() })
    }
}
