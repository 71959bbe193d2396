//! The engine, asked in the terms of a composition: named moves, aims and outcomes.

use crate::kinds::draughts::engine::Engine;
use crate::kinds::draughts::goal::{Aim, win_for};
use crate::kinds::draughts::rules::{Game, Move, NamedMoves, Position};
use crate::kinds::draughts::tables::Distance;
use crate::model::{GameFacts, GameOutcome, GameQuery, MoveValue, Outcome, Side, Verdict};
use crate::runtime::{Budget, Stop};
use crate::syntax::Text;

pub struct Analyst<'a> {
    pub game: Game,
    pub engine: Engine<'a>,
    /// Those that it took to prove the goal, before any side question.
    pub proof_nodes: Option<u64>,
    /// Why something that the verdict can do without was left undone.
    cut_short: Option<Stop>,
}

/// A legal move, with its name and where it leads.
#[derive(Clone)]
pub struct Step {
    pub name: Text,
    pub played: Move,
    pub next: Position,
}

pub fn names(line: &[Step]) -> Vec<Text> {
    line.iter().map(|step| step.name.clone()).collect()
}

pub fn end_of(start: &Position, line: &[Step]) -> Position {
    line.last().map_or(*start, |step| step.next)
}

impl<'a> Analyst<'a> {
    pub fn new(game: Game, budget: Budget<'a>) -> Result<Self, Stop> {
        Ok(Self { game, engine: Engine::new(game, budget)?, proof_nodes: None, cut_short: None })
    }

    /// Another, for which it is a draw to come to `position`.
    pub fn avoiding(&self, position: &Position) -> Result<Self, Stop> {
        Ok(Self {
            game: self.game,
            engine: self.engine.avoiding(position)?,
            proof_nodes: None,
            cut_short: None,
        })
    }

    /// For a search that the verdict can do without.
    pub fn if_finished<T>(&mut self, search: impl FnOnce(&mut Self) -> Result<T, Stop>) -> Option<T> {
        search(self).inspect_err(|&stop| self.cut_short = Some(stop)).ok()
    }

    /// In dictionary order.
    pub fn steps(&self, position: &Position) -> Vec<Step> {
        let named = NamedMoves::new(self.game, position).named.into_iter();
        named.map(|(name, played)| Step { name, played, next: position.after(played) }).collect()
    }

    /// The moves that are `written`, as far as they are legal.
    pub fn read_line(&self, start: &Position, written: &[Text]) -> Vec<Step> {
        let step = |position: &mut Position, (index, written): (usize, &Text)| {
            let (name, played) = NamedMoves::new(self.game, position).read(written, index).ok()?.clone();
            *position = position.after(played);
            Some(Step { name, played, next: *position })
        };
        written.iter().enumerate().scan(*start, step).collect()
    }

    /// The query's `expect solution`, which the engine is to try first. Empty if there is none.
    pub fn follow_author(&mut self, start: &Position, query: &GameQuery) -> Vec<Step> {
        let line = self.read_line(start, &query.checks.line);
        if !line.is_empty() {
            self.engine
                .follow(&Vec::from_iter([*start].into_iter().chain(line.iter().map(|step| step.next))));
        }
        line
    }

    pub fn achieves(&mut self, aim: Aim, position: &Position) -> Result<bool, Stop> {
        match aim {
            Aim::Win(side) => self.engine.wins(position, side),
            Aim::Hold(side) => self.engine.wins(position, side.other()).map(|loses| !loses),
        }
    }

    /// What is known of [`Self::achieves`] without a search.
    pub fn is_known_to_achieve(&mut self, aim: Aim, position: &Position) -> Option<bool> {
        match aim {
            Aim::Win(side) => self.engine.proved(position, side),
            Aim::Hold(side) => self.engine.proved(position, side.other()).map(|loses| !loses),
        }
    }

    pub fn known_outcome(&mut self, position: &Position) -> Option<GameOutcome> {
        match Side::ALL.map(|side| self.engine.proved(position, side)) {
            [Some(true), _] => Some(win_for(Side::White)),
            [_, Some(true)] => Some(win_for(Side::Black)),
            [Some(false), Some(false)] => Some(GameOutcome::Draw),
            _ => None,
        }
    }

    /// Adds to `facts` what every composition reports, whatever its goal.
    pub fn conclude(
        mut self,
        start: &Position,
        query: &GameQuery,
        verdict: Verdict,
        mut facts: GameFacts,
    ) -> Outcome {
        if verdict.stop().is_some() {
            facts.missing_tables = self.engine.missing_tables();
        }
        if query.wanted.count {
            facts.moves = self.steps(start).into_iter().filter_map(|step| self.judged(step)).collect();
        }
        Outcome {
            nodes: self.proof_nodes.unwrap_or(self.engine.nodes()),
            table_bytes: self.engine.table_bytes(),
            game: Some(Box::new(GameFacts { cut_short: self.cut_short, ..facts })),
            ..verdict.into()
        }
    }

    fn judged(&mut self, step: Step) -> Option<(Text, MoveValue)> {
        let value = match self.engine.distance(&step.next)? {
            Distance::Loss(moves) => MoveValue::WinsIn(moves + 1),
            Distance::Draw => MoveValue::Draws,
            Distance::Win(moves) => MoveValue::LosesIn(moves),
        };
        Some((step.name, value))
    }
}
