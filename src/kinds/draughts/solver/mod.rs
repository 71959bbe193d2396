//! Solves a composition by putting questions to the engine, and checks that it is sound.
//!
//! The terms are those of problem composers:
//!
//! - A *problem* asks for the quickest win, and a *study* only for an outcome.
//! - The *solver* is the side that has to achieve the goal, and the *key* is its first move.
//! - The *main line* is the quickest win against the longest defence, with ties broken by the moves' names.
//! - A *cook* is another first move that also achieves the goal, and a *dual* is such an alternative at a later move.
//! - A *try* is any move that a reader might play in place of the solution's.
//!
//! A *step* is one ply, with its name. The length of a win counts only the winner's moves. The *author's lines* are
//! those given by `expect solution`: one of them is called the author's line, and the others its *variations*.

#[cfg(test)]
mod agreement;
mod allowance;
mod alternatives;
pub(super) mod analysis;
mod analyst;
mod attempts;
mod cooks;
pub(super) mod difficulty;
mod idle;
mod inversion;
mod lines;
mod problem;
mod quickest;
mod replies;
pub(super) mod shots;
mod study;
#[cfg(test)]
mod tests;
mod tree;
mod tries;
mod turns;
mod variations;

use super::goal::Goal;
use super::rules::{Game, Position};
use crate::model::{Answer, Detail, GameQuery, Outcome, Verdict};
use crate::runtime::Budget;

/// Answers a query about a composition.
pub(super) fn solve(game: Game, start: &Position, goal: Goal, query: &GameQuery, budget: Budget) -> Outcome {
    let exact_line =
        query.exact_line || (query.checks.idle_pieces && query.checks.lines.main_line().is_empty());
    let prove = if goal.is_study() { study::solve } else { problem::solve };
    let mut outcome = prove(game, start, goal, &GameQuery { exact_line, ..query.clone() }, budget);
    if query.checks.idle_pieces
        && let Verdict::Solved(answer) = &mut outcome.verdict
    {
        let idle = idle::pieces(game, start, goal, &query.checks, answer, budget);
        if let Answer { detail: Detail::Game(game), .. } = answer {
            game.soundness.idle_pieces = Some(idle);
        }
    }
    outcome
}
