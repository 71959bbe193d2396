//! Wraps the engine, so that it can be asked in the terms of a composition: named moves, aims and outcomes.

use crate::kinds::draughts::engine::{Engine, Estimate};
use crate::kinds::draughts::goal::{Aim, mover};
use crate::kinds::draughts::rules::{Game, Move, NamedMoves, Position, Target};
use crate::kinds::draughts::tables::{Distance, Wdl};
use crate::model::{EstimatedLine, GameFacts, GameOutcome, GameQuery, MoveValue, Outcome, Side, Verdict};
use crate::runtime::{Budget, Stop};
use crate::syntax::Text;

pub(super) struct Analyst<'a> {
    pub game: Game,
    pub engine: Engine<'a>,
    /// How many nodes it took to prove the goal, before any side question was asked.
    pub proof_nodes: Option<u64>,
    /// Why an optional search was left unfinished, if one was. See [`Self::if_finished`].
    cut_short: Option<Stop>,
}

/// A legal move, with its name and the position that it leads to.
#[derive(Clone)]
pub(super) struct Step {
    pub name: Text,
    pub played: Move,
    pub next: Position,
}

pub(super) fn names(line: &[Step]) -> Vec<Text> {
    line.iter().map(|step| step.name.clone()).collect()
}

/// The legal moves of `position`, in dictionary order of their names.
pub(super) fn steps_of(game: Game, position: &Position) -> Vec<Step> {
    let named = NamedMoves::new(game, position).named.into_iter();
    named.map(|(name, played)| Step { name, played, next: position.after(played) }).collect()
}

/// Parses the `written` moves from `start` on, and stops before the first illegal one.
pub(super) fn read_whole_line(game: Game, start: &Position, written: &[Text]) -> Vec<Step> {
    let step = |position: &mut Position, written: &Text| {
        let (name, played) = NamedMoves::new(game, position).read(written, 0).ok()?.clone();
        *position = position.after(played);
        Some(Step { name, played, next: *position })
    };
    written.iter().scan(*start, step).collect()
}

/// The position after `line` is played from `start`.
pub(crate) fn end_of(start: &Position, line: &[Step]) -> Position {
    line.last().map_or(*start, |step| step.next)
}

impl<'a> Analyst<'a> {
    pub(super) fn new(game: Game, target: Option<Target>, budget: Budget<'a>) -> Result<Self, Stop> {
        Ok(Self { game, engine: Engine::new(game, target, budget)?, proof_nodes: None, cut_short: None })
    }

    /// Returns a new analyst for the variant of the game in which reaching `position` is a draw.
    pub(crate) fn avoiding(&self, position: &Position) -> Result<Self, Stop> {
        Ok(Self {
            game: self.game,
            engine: self.engine.avoiding(position)?,
            proof_nodes: None,
            cut_short: None,
        })
    }

    /// Runs a search that the verdict does not depend on. If the search gives up, records the reason and returns
    /// `None`.
    pub(crate) fn if_finished<T>(&mut self, search: impl FnOnce(&mut Self) -> Result<T, Stop>) -> Option<T> {
        search(self).inspect_err(|&stop| self.cut_short = Some(stop)).ok()
    }

    pub(super) fn steps(&self, position: &Position) -> Vec<Step> {
        steps_of(self.game, position)
    }

    /// Like [`read_whole_line`], but also stops once a gain is made.
    pub(super) fn read_line(&self, start: &Position, written: &[Text]) -> Vec<Step> {
        let mut line = read_whole_line(self.game, start, written);
        line.truncate(
            line.iter().position(|step| self.engine.is_lost(&step.next)).map_or(usize::MAX, |last| last + 1),
        );
        line
    }

    /// The engine's best line after about `nodes` nodes. `None` if the game is over, or there is no memory to search.
    pub(super) fn estimated_line(&mut self, position: &Position, nodes: u64) -> Option<EstimatedLine> {
        let (_, Estimate { lead, depth, line }) = self.best_of(position, &self.steps(position), nodes)?;
        let named = line.into_iter().scan(*position, |position, played| {
            let step = self.steps(position).into_iter().find(|step| step.played == played)?;
            *position = step.next;
            Some(step.name)
        });
        let lead = lead.clamp(-EstimatedLine::DECISIVE, EstimatedLine::DECISIVE);
        Some(EstimatedLine { side: mover(position), lead, depth, line: named.collect() })
    }

    /// The index of the best of the `steps` by the engine's estimate, and that estimate. `None` if there is no step, or
    /// no memory to search.
    pub(super) fn best_of(
        &mut self,
        position: &Position,
        steps: &[Step],
        nodes: u64,
    ) -> Option<(usize, Estimate)> {
        let candidates =
            Some(Vec::from_iter(steps.iter().map(|step| step.played))).filter(|all| !all.is_empty())?;
        let estimate = self.if_finished(|analyst| analyst.engine.estimate(position, &candidates, nodes))?;
        Some((candidates.iter().position(|&played| played == estimate.line[0])?, estimate))
    }

    /// Whether best play from `position` achieves `aim`.
    pub(crate) fn achieves(&mut self, aim: Aim, position: &Position) -> Result<bool, Stop> {
        match aim {
            Aim::Win(side) => self.engine.wins(position, side),
            Aim::Hold(side) => self.engine.wins(position, side.other()).map(|loses| !loses),
        }
    }

    /// The answer of [`Self::achieves`], if it is known without a search.
    pub(crate) fn is_known_to_achieve(&mut self, aim: Aim, position: &Position) -> Option<bool> {
        match aim {
            Aim::Win(side) => self.engine.proved(position, side),
            Aim::Hold(side) => self.engine.proved(position, side.other()).map(|loses| !loses),
        }
    }

    /// The answer of [`Self::achieves`], if about `nodes` nodes are enough to find it.
    pub(super) fn is_soon_found_to_achieve(
        &mut self,
        aim: Aim,
        position: &Position,
        nodes: u64,
    ) -> Option<bool> {
        match aim {
            Aim::Win(side) => self.engine.try_to_prove(position, side, nodes),
            Aim::Hold(side) => self.engine.try_to_prove(position, side.other(), nodes).map(|loses| !loses),
        }
    }

    pub(crate) fn known_outcome(&mut self, position: &Position) -> Option<GameOutcome> {
        match Side::ALL.map(|side| self.engine.proved(position, side)) {
            [Some(true), _] => Some(GameOutcome::win_for(Side::White)),
            [_, Some(true)] => Some(GameOutcome::win_for(Side::Black)),
            [Some(false), Some(false)] => Some(GameOutcome::Draw),
            _ => None,
        }
    }

    /// Builds the final outcome, adding to `facts` what every composition reports whatever its goal.
    pub(crate) fn conclude(
        mut self,
        start: &Position,
        query: &GameQuery,
        verdict: Verdict,
        mut facts: GameFacts,
    ) -> Outcome {
        if verdict.stop().is_some() {
            facts.missing_tables = self.engine.missing_tables(start);
        }
        if query.wanted.count && self.engine.knows_outcomes() {
            facts.moves = self.steps(start).into_iter().filter_map(|step| self.move_value(step)).collect();
        }
        Outcome {
            nodes: self.proof_nodes.unwrap_or(self.engine.nodes()),
            table_bytes: self.engine.table_bytes(),
            game: Some(Box::new(GameFacts { cut_short: self.cut_short, ..facts })),
            ..verdict.into()
        }
    }

    /// How many moves the winner needs, counting `step` if it is the winner's, where a distance table says so.
    pub(super) fn tabled_length(&mut self, step: &Step) -> Option<u16> {
        match self.engine.distance(&step.next)? {
            Distance::Loss(moves) => Some(moves + 1),
            Distance::Draw => None,
            Distance::Win(moves) => Some(moves),
        }
    }

    /// The name and outcome of a move, if the tables have it or the move ends the game.
    fn move_value(&mut self, step: Step) -> Option<(Text, MoveValue)> {
        let length = self.tabled_length(&step);
        let value = match self.engine.tabled_outcome(&step.next)? {
            Wdl::Loss => MoveValue::Wins(length),
            Wdl::Draw => MoveValue::Draws,
            Wdl::Win => MoveValue::Loses(length),
        };
        Some((step.name, value))
    }
}
