//! Solves a problem (`goal win` or `goal gain`): finds the quickest win by iterative deepening, and then answers the
//! side questions, such as the count, cooks and duals. A gain is a win to the engine, which is given its target.

use super::analyst::{Analyst, names};
use super::tree::{Analysed, publish};
use super::variations::AuthorsLine;
use crate::kinds::draughts::goal::{Goal, mover};
use crate::kinds::draughts::refutation::FalseGoal;
use crate::kinds::draughts::rules::{Game, Position};
use crate::model::soundness::{MAX_WIN_LENGTH, Soundness};
use crate::model::{
    Answer, DepthSearched, Detail, GameAnswer, GameFacts, GameOutcome, GameQuery, List, Outcome,
    PartialResult, Value, Verdict,
};
use crate::runtime::{Budget, Stop};
use crate::search::{Bound, Cost, Count};

pub(crate) fn solve(game: Game, start: &Position, goal: Goal, query: &GameQuery, budget: Budget) -> Outcome {
    let give_up = |bound: u16, is_reached, stop| {
        Verdict::GaveUp(Bound { cost: Cost::whole(bound.into()), is_reached, stop })
    };
    let mut analyst = match Analyst::new(game, goal.target(game, start), budget) {
        Ok(analyst) => analyst,
        Err(stop) => return give_up(1, false, stop).into(),
    };
    let authors_lines = analyst.follow_author(start, goal, query);
    let mut search = WinSearch {
        analyst,
        goal,
        authors_lines,
        bound: 1,
        is_won: false,
        is_lost: false,
        trace: Vec::new(),
        traced_nodes: 0,
    };
    let verdict =
        search.verdict(start, query).unwrap_or_else(|stop| give_up(search.bound, search.is_won, stop));
    if !search.is_won && verdict.stop().is_some() {
        search.trace_iteration(None);
    }
    search.analyst.proof_nodes = Some(search.traced_nodes);
    let mut facts = search.facts(start, &verdict);
    let analysed = Analysed { start, goal, verdict: &verdict, authors_lines: &search.authors_lines };
    publish(&mut search.analyst, analysed, query, &mut facts);
    let trace = if query.trace { search.trace } else { Vec::new() };
    search.analyst.conclude(start, query, verdict, GameFacts { trace, ..facts })
}

/// The state of the iterative deepening.
struct WinSearch<'a> {
    analyst: Analyst<'a>,
    goal: Goal,
    authors_lines: Vec<AuthorsLine<'a>>,
    /// The length of win that is being tested. Every shorter length has been refuted.
    bound: u16,
    /// Whether a win in `bound` moves has been found.
    is_won: bool,
    /// Whether the side to move has been proved to lose.
    is_lost: bool,
    trace: Vec<DepthSearched>,
    /// The engine's node count at the end of the last iteration in `trace`.
    traced_nodes: u64,
}

impl WinSearch<'_> {
    fn verdict(&mut self, start: &Position, query: &GameQuery) -> Result<Verdict, Stop> {
        // About 1/32 of the nodes go to looking for a forced loss, since finding one ends a search that has no limit.
        let (mut lost_within, mut spent_on_losing) = (0, 0);
        loop {
            let won = self.analyst.engine.wins_within_if_ever(start, self.bound)?;
            let nodes = self.analyst.engine.nodes();
            self.trace_iteration(Some(won));
            if won {
                self.is_won = true;
                return self.answer(start, query).map(Verdict::Solved);
            }
            let never_wins = self.analyst.engine.proved(start, mover(start)) == Some(false);
            if let Some(limit) = self.goal.limit().filter(|&limit| never_wins || limit == self.bound) {
                return Ok(Verdict::unsolvable(FalseGoal::NoneWithin(self.goal.objective(), limit)));
            } else if never_wins {
                return Ok(self.no_win(start));
            }
            self.bound += 1;
            while self.analyst.engine.knows_outcomes()
                && lost_within < self.bound
                && spent_on_losing * 32 <= nodes
            {
                let before = self.analyst.engine.nodes();
                if self.analyst.engine.loses_within(start, lost_within)? {
                    self.is_lost = true;
                    return Ok(self.no_win(start));
                }
                (lost_within, spent_on_losing) =
                    (lost_within + 1, spent_on_losing + self.analyst.engine.nodes() - before);
            }
            if self.bound > MAX_WIN_LENGTH {
                let wins = self.analyst.engine.wins(start, mover(start))?;
                return if wins { Err(Stop::Depth) } else { Ok(self.no_win(start)) };
            }
        }
    }

    fn trace_iteration(&mut self, is_won: Option<bool>) {
        let total = self.analyst.engine.nodes();
        let nodes = total - std::mem::replace(&mut self.traced_nodes, total);
        self.trace.push(DepthSearched { objective: self.goal.objective(), moves: self.bound, is_won, nodes });
    }

    /// The verdict when the side to move cannot win. It tells a loss from a draw if that is already known.
    fn no_win(&mut self, start: &Position) -> Verdict {
        let loses =
            self.is_lost.then_some(true).or_else(|| self.analyst.engine.proved(start, mover(start).other()));
        Verdict::unsolvable(FalseGoal::NoWin { loses })
    }

    fn facts(&mut self, start: &Position, verdict: &Verdict) -> GameFacts {
        let side = mover(start);
        let outcome = match (self.is_won, self.is_lost) {
            _ if !self.analyst.engine.knows_outcomes() => None,
            (true, _) => Some(GameOutcome::win_for(side)),
            (_, true) => Some(GameOutcome::win_for(side.other())),
            _ => self.analyst.known_outcome(start),
        };
        let lacks_cost = matches!(verdict, Verdict::GaveUp(Bound { is_reached: false, .. }));
        let partial_result = (lacks_cost && outcome == Some(GameOutcome::win_for(side)))
            .then_some(PartialResult::Wins { side, least_moves: self.bound });
        let is_goal_proved =
            self.is_won || (self.goal.limit().is_none() && outcome == Some(GameOutcome::win_for(side)));
        GameFacts { outcome, partial_result, is_goal_proved, ..GameFacts::default() }
    }

    /// Builds the answer once the quickest win is known. The side questions share one time limit, so cooks and duals
    /// come last: only they may need a deeper search than the win did.
    fn answer(&mut self, start: &Position, query: &GameQuery) -> Result<Answer, Stop> {
        let (analyst, authors_lines, cost, wanted) =
            (&mut self.analyst, &self.authors_lines, self.bound, query.wanted);
        let line = analyst.quickest_win(start, cost)?;
        let count = wanted.count.then(|| {
            analyst.winning_moves(start, cost, usize::MAX).map(|keys| Count::Known(keys.len() as u64))
        });
        let mistake = (!authors_lines.is_empty())
            .then(|| analyst.first_mistake(start, self.goal, Some(cost), authors_lines));
        let list = (wanted.listed > 1).then(|| {
            let mut lines = vec![names(&line)];
            let listed = analyst.winning_moves(start, cost, wanted.listed).and_then(|keys| {
                let mut others = keys.into_iter().skip(1);
                others.try_for_each(|key| analyst.main_line(key, cost).map(|line| lines.push(names(&line))))
            });
            List::Lines(lines, listed.err()).into()
        });
        let duals = wanted.count.then(|| analyst.equally_quick_moves(&line));
        let attempts = analyst.judge_attempts(start, self.goal, Some(cost), query);
        let soundness = analyst.soundness(start, self.goal, query, authors_lines, mistake);
        let marked_lines = analyst.lines_to_show(start, self.goal, query, authors_lines, &soundness);
        let (value, soundness) =
            (Value::Cost(Cost::whole(cost.into())), Soundness { duals, attempts, marked_lines, ..soundness });
        Ok(Answer {
            steps: names(&line),
            count,
            list,
            difficulty: None,
            detail: Detail::Game(GameAnswer { value, objective: self.goal.objective(), soundness }.into()),
        })
    }
}
