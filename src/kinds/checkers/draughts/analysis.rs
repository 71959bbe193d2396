//! Iterative deepening over the prover, and what an answer needs after it: the main line, the count, duals and cooks.

use super::game::Game;
use super::notation::NamedMoves;
use super::position::Position;
use super::prover::Prover;
use crate::cost::Cost;
use crate::model::soundness::{Dual, Inaccuracy, MAX_WIN_LENGTH, Soundness};
use crate::model::{Answer, Bound, List, Outcome, Query, Verdict};
use crate::prose::counted;
use crate::search::{Budget, Count, Stop};
use crate::syntax::Text;

/// `within` is the most moves that the winner may take.
pub fn solve(game: Game, start: &Position, within: Option<u16>, query: &Query, budget: Budget) -> Outcome {
    let give_up = |bound: u16, is_reached, stop| {
        Verdict::GaveUp(Bound { cost: Cost::whole(bound.into()), is_reached, stop })
    };
    let mut search = match Prover::new(game.rules(), budget) {
        Ok(prover) => WinSearch { game, prover, bound: 1, is_won: false, trace: Vec::new() },
        Err(stop) => return give_up(1, false, stop).into(),
    };
    let verdict = search
        .verdict(start, within, query)
        .unwrap_or_else(|stop| give_up(search.bound, search.is_won, stop));
    let trace = if query.trace { search.trace } else { Vec::new() };
    Outcome {
        nodes: search.prover.meter.nodes,
        table_bytes: search.prover.table_bytes(),
        trace,
        ..verdict.into()
    }
}

struct WinSearch<'a> {
    game: Game,
    prover: Prover<'a>,
    /// There is no win in fewer moves.
    bound: u16,
    /// There is one in so many.
    is_won: bool,
    trace: Vec<String>,
}

impl WinSearch<'_> {
    fn verdict(&mut self, start: &Position, within: Option<u16>, query: &Query) -> Result<Verdict, Stop> {
        // Up to 1/32 of the nodes are spent on proving a forced loss, which ends a search that has no limit.
        let (mut lost_within, mut spent_on_losing) = (0, 0);
        loop {
            let before = self.prover.meter.nodes;
            let won = self.prover.wins(start, self.bound)?;
            let nodes = self.prover.meter.nodes;
            self.trace.push(format!(
                "within {}: {}, {}",
                counted(self.bound, "move"),
                if won { "a win" } else { "no win" },
                counted(nodes - before, "node")
            ));
            if won {
                self.is_won = true;
                return self.answer(start, query).map(Verdict::Solved);
            }
            if Some(self.bound) == within {
                return Ok(Verdict::Unsolvable(
                    format!("there is no win within {}", counted(self.bound, "move")).into(),
                ));
            }
            self.bound += 1;
            while lost_within < self.bound && spent_on_losing * 32 <= nodes {
                let before = self.prover.meter.nodes;
                if self.prover.loses(start, lost_within)? {
                    return Ok(Verdict::Unsolvable("the side to move loses by force".into()));
                }
                (lost_within, spent_on_losing) =
                    (lost_within + 1, spent_on_losing + self.prover.meter.nodes - before);
            }
            if self.bound > MAX_WIN_LENGTH {
                return Err(Stop::Depth);
            }
        }
    }

    /// The side questions share the time, so the cook search, which alone can go deeper than the win, comes last.
    fn answer(&mut self, start: &Position, query: &Query) -> Result<Answer, Stop> {
        let (cost, wanted, checks) = (self.bound, query.wanted, query.checks.as_deref());
        let key = self.winning_moves(start, cost, 1)?.remove(0);
        let steps = self.main_line(&key, cost, None)?;
        let keys = |search: &mut Self, most| search.winning_moves(start, cost, most);
        let count = wanted.count.then(|| keys(self, usize::MAX).map(|keys| Count::Known(keys.len() as u64)));
        let line = checks.map(|checks| &checks.line).filter(|line| !line.is_empty());
        let inaccuracy = line.map(|line| self.first_inaccuracy(start, cost, line));
        let list = (wanted.listed > 1).then(|| {
            let mut lines = vec![steps.clone()];
            let listed = keys(self, wanted.listed).and_then(|keys| {
                keys[1..]
                    .iter()
                    .try_for_each(|key| self.main_line(key, cost, None).map(|line| lines.push(line)))
            });
            List::Lines(lines, listed.err()).into()
        });
        let duals = wanted.count.then(|| {
            let mut duals = Vec::new();
            self.main_line(&key, cost, Some(&mut duals)).map(|_| duals)
        });
        let cook_within = checks.and_then(|checks| checks.cook_within);
        let winning_lines = cook_within.map(|within| self.winning_lines(start, cost, within));
        let soundness = Some(Soundness { duals, inaccuracy, winning_lines }.into());
        Ok(Answer { cost: Cost::whole(cost.into()), steps, tile: None, count, list, soundness })
    }

    /// Each legal move's name and where it leads, in dictionary order.
    fn steps(&self, position: &Position) -> Vec<(Text, Position)> {
        NamedMoves::new(self.game, position)
            .named
            .into_iter()
            .map(|(name, played)| (name, position.after(played)))
            .collect()
    }

    /// The first `most` moves that win within `moves`.
    fn winning_moves(
        &mut self,
        position: &Position,
        moves: u16,
        most: usize,
    ) -> Result<Vec<(Text, Position)>, Stop> {
        let mut found = Vec::new();
        for step in self.steps(position) {
            if found.len() < most && self.prover.loses(&step.1, moves - 1)? {
                found.push(step);
            }
        }
        Ok(found)
    }

    /// The line that starts with a move which wins in exactly `moves`.
    fn main_line(
        &mut self,
        first: &(Text, Position),
        moves: u16,
        mut duals: Option<&mut Vec<Dual>>,
    ) -> Result<Vec<Text>, Stop> {
        let (mut line, mut position) = (vec![first.0.clone()], first.1);
        for left in (1..moves).rev() {
            for (defence, next) in self.steps(&position) {
                if !self.prover.wins(&next, left - 1)? {
                    line.push(defence);
                    position = next;
                    break;
                }
            }
            let mut quickest =
                self.winning_moves(&position, left, if duals.is_some() { usize::MAX } else { 1 })?;
            let (step, next) = quickest.remove(0);
            if let Some(duals) = duals.as_mut().filter(|_| !quickest.is_empty()) {
                duals.push(Dual {
                    step: line.len(),
                    moves: quickest.into_iter().map(|(name, _)| name).collect(),
                });
            }
            line.push(step);
            position = next;
        }
        Ok(line)
    }

    /// The first of the winner's moves in a legal line that is not a quickest win.
    fn first_inaccuracy(
        &mut self,
        start: &Position,
        mut left: u16,
        line: &[Text],
    ) -> Result<Option<Inaccuracy>, Stop> {
        let mut position = *start;
        for (index, step) in line.iter().enumerate() {
            let Ok(&(_, played)) = NamedMoves::new(self.game, &position).read(step, index) else { break };
            let next = position.after(played);
            if index % 2 == 0 {
                // A weak defence shortens the win.
                while self.prover.wins(&position, left - 1)? {
                    left -= 1;
                }
                if !self.prover.loses(&next, left - 1)? {
                    let better = self.winning_moves(&position, left, 1)?.remove(0);
                    return Ok(Some(Inaccuracy {
                        step: index,
                        better: self.main_line(&better, left, None)?,
                    }));
                }
                left -= 1;
            }
            position = next;
        }
        Ok(None)
    }

    /// The main lines of the first moves that win within `within`, quickest first: all, or the first two.
    fn winning_lines(&mut self, start: &Position, cost: u16, within: u16) -> Result<Vec<Vec<Text>>, Stop> {
        let (mut open, mut lines) = (self.steps(start), Vec::new());
        for moves in cost..=within {
            for step in std::mem::take(&mut open) {
                match self.prover.loses(&step.1, moves - 1)? {
                    true => lines.push(self.main_line(&step, moves, None)?),
                    false => open.push(step),
                }
                // A second winner settles the matter.
                if lines.len() == 2 {
                    return Ok(lines);
                }
            }
        }
        Ok(lines)
    }
}
