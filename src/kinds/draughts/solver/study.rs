//! Solves a study: proves its outcome, finds the first moves that keep that outcome, and checks the author's line.

use super::analyst::{Analyst, Step, names};
use super::tree::{Analysed, publish};
use super::variations::{AuthorsLine, main_line};
use crate::kinds::draughts::goal::{Aim, Goal, mover};
use crate::kinds::draughts::refutation::FalseGoal;
use crate::kinds::draughts::rules::{Game, Position};
use crate::model::soundness::Soundness;
use crate::model::{
    Answer, Detail, GameAnswer, GameFacts, GameOutcome, GameQuery, List, Outcome, PartialResult, Side, Value,
    Verdict,
};
use crate::runtime::{Budget, Stop};
use crate::search::Count;

pub(crate) fn solve(game: Game, start: &Position, goal: Goal, query: &GameQuery, budget: Budget) -> Outcome {
    let mut analyst = match Analyst::new(game, None, budget) {
        Ok(analyst) => analyst,
        Err(stop) => return Verdict::stopped(stop).into(),
    };
    let authors_lines = analyst.follow_author(start, goal, query);
    let mut study = Study { analyst, start, goal, aim: goal.aim(start), query, authors_lines };
    let verdict = study.verdict().unwrap_or_else(Verdict::stopped);
    let outcome = match &verdict {
        Verdict::Solved(_) => Some(study.claimed()),
        _ => study.analyst.known_outcome(start),
    };
    let partial_result =
        matches!(verdict, Verdict::GaveUp(_)).then(|| study.partial_result(outcome)).flatten();
    let mut facts = GameFacts {
        outcome,
        partial_result,
        is_goal_proved: outcome == Some(study.claimed()),
        ..GameFacts::default()
    };
    publish(
        &mut study.analyst,
        Analysed { start, goal, verdict: &verdict, authors_lines: &study.authors_lines },
        query,
        &mut facts,
    );
    study.analyst.conclude(start, query, verdict, facts)
}

struct Study<'a> {
    analyst: Analyst<'a>,
    start: &'a Position,
    goal: Goal,
    aim: Aim,
    query: &'a GameQuery,
    authors_lines: Vec<AuthorsLine<'a>>,
}

impl Study<'_> {
    /// The outcome that the study's goal claims.
    fn claimed(&self) -> GameOutcome {
        match self.aim {
            Aim::Win(side) => GameOutcome::win_for(side),
            Aim::Hold(_) => GameOutcome::Draw,
        }
    }

    fn verdict(&mut self) -> Result<Verdict, Stop> {
        let is_true = match self.aim {
            Aim::Win(side) => self.analyst.engine.wins(self.start, side)?,
            Aim::Hold(_) => self.analyst.engine.is_draw(self.start)?,
        };
        self.analyst.proof_nodes = Some(self.analyst.engine.nodes());
        if is_true { self.answer().map(Verdict::Solved) } else { Ok(Verdict::unsolvable(self.disproof())) }
    }

    /// What a search that gave up has proved, if anything.
    fn partial_result(&mut self, outcome: Option<GameOutcome>) -> Option<PartialResult> {
        if let Some(outcome) = outcome {
            return Some(PartialResult::LacksLine(outcome));
        }
        let side =
            Side::ALL.into_iter().find(|&side| self.analyst.engine.proved(self.start, side).is_some())?;
        Some(PartialResult::CannotWin(side))
    }

    /// Explains a false study with its true outcome and a line. The verdict stands even if no time is left to tell a
    /// draw from a loss, or to find the line.
    fn disproof(&mut self) -> FalseGoal {
        // Everything below depends on which tables are installed, which an exact answer must not.
        if self.query.exact_line {
            return FalseGoal::Study;
        }
        let (start, solver) = (self.start, self.aim.side());
        if matches!(self.aim, Aim::Win(_)) {
            self.analyst.if_finished(|analyst| analyst.engine.wins(start, solver.other()));
        }
        let outcome = self.analyst.known_outcome(start);
        let winner = outcome.and_then(GameOutcome::winner);
        let achieved = winner.map_or(self.aim.opposite(), Aim::Win);
        let key = main_line(&self.authors_lines)
            .first()
            .filter(|_| mover(start) == solver && achieved.side() != solver);
        let line = self
            .analyst
            .if_finished(|analyst| analyst.example_line(key.map_or(start, |key| &key.next), achieved))
            .unwrap_or_default();
        FalseGoal::StudyWithLine { solver, outcome, key: key.map(|key| key.name.clone()), line: names(&line) }
    }

    /// Builds the answer of a true study. The side questions share one time limit, so the count and the list come
    /// last: they need a proof for every first move.
    fn answer(&mut self) -> Result<Answer, Stop> {
        let (start, aim, wanted) = (self.start, self.aim, self.query.wanted);
        let line = match self.query.exact_line {
            true => self.analyst.exact_line(start, aim)?,
            false => self.analyst.example_line(start, aim)?,
        };
        let mistake = (!self.authors_lines.is_empty())
            .then(|| self.analyst.first_mistake(start, self.goal, None, &self.authors_lines));
        let attempts = self.analyst.judge_attempts(start, self.goal, None, self.query);
        let soundness = Soundness {
            attempts,
            ..self.analyst.soundness(start, self.goal, self.query, &self.authors_lines, mistake)
        };
        // The count is at least 1: a game that is already over has one solution, as does any puzzle that starts at
        // its goal.
        let count = wanted.count.then(|| {
            self.other_keys(line.first(), usize::MAX).map(|others| Count::Known(1 + others.len() as u64))
        });
        let list = (wanted.listed > 1).then(|| {
            let mut lines = vec![names(&line)];
            let listed = self.other_keys(line.first(), wanted.listed - 1).and_then(|keys| {
                keys.into_iter().try_for_each(|key| {
                    self.analyst.example_after(key, aim).map(|line| lines.push(names(&line)))
                })
            });
            List::Lines(lines, listed.err()).into()
        });
        let marked_lines =
            self.analyst.lines_to_show(start, self.goal, self.query, &self.authors_lines, &soundness);
        let soundness = Soundness { marked_lines, ..soundness };
        let (value, steps) = (Value::Outcome(self.claimed()), names(&line));
        Ok(Answer {
            steps,
            count,
            list,
            difficulty: None,
            detail: Detail::Game(GameAnswer { value, objective: self.goal.objective(), soundness }.into()),
        })
    }

    /// Up to `max_count` first moves, other than `key`, that keep the outcome. If the losing side starts, every move
    /// does.
    fn other_keys(&mut self, key: Option<&Step>, max_count: usize) -> Result<Vec<Step>, Stop> {
        let (mut found, loser_starts) = (Vec::new(), self.aim.side() != mover(self.start));
        for step in self.analyst.steps(self.start) {
            let is_wanted = found.len() < max_count && key.is_none_or(|key| key.played != step.played);
            if is_wanted && (loser_starts || self.analyst.achieves(self.aim, &step.next)?) {
                found.push(step);
            }
        }
        Ok(found)
    }
}
