//! Finds *idle* pieces: those that neither move nor are captured in the author's lines, and that the lines do not need.

use super::analyst::read_whole_line;
use super::{problem, study};
use crate::kinds::draughts::goal::Goal;
use crate::kinds::draughts::rules::{Game, Position, bits};
use crate::model::soundness::{Alternative, SoundnessChecks};
use crate::model::{Answer, GameQuery, Side, Variation, Variations, Verdict};
use crate::runtime::{Asked, Budget, Stop};

/// In the first pass over the pieces, each gets its share of the time divided by this number. A piece that is hard to
/// judge then cannot hide one that is plainly idle.
const FIRST_PASS_DIVISOR: usize = 8;

/// Describes the idle pieces of a composition that has this `answer`. Without an author's line, the answer's is used.
pub(super) fn pieces(
    game: Game,
    start: &Position,
    goal: Goal,
    checks: &SoundnessChecks,
    answer: &Answer,
    budget: Budget,
) -> Result<Vec<String>, Stop> {
    let lines = match checks.lines.main_line() {
        [] => Variations::of_line(answer.steps().into()),
        _ => checks.lines.clone(),
    };
    let touched = squares_touched(game, start, &lines).unwrap_or(u64::MAX);
    // A piece that prevents a cook or a dual is needed, if the author has claimed that there is none and is right.
    let holds = |found: &Asked<Vec<Alternative>>| matches!(found, Some(Ok(found)) if found.is_empty());
    let cooks = checks.cooks.filter(|_| answer.soundness().is_some_and(|found| holds(&found.cook)));
    let duals = checks.duals.filter(|_| answer.soundness().is_some_and(|found| holds(&found.dual)));
    let query = GameQuery::from(SoundnessChecks { lines, cooks, duals, ..SoundnessChecks::NONE });
    let cost = answer.cost().and_then(|cost| cost.as_whole()).map(|moves| moves as u16);

    let (mut open, mut idle, mut stop) =
        (Vec::from_iter(bits((start.own | start.enemy) & !touched)), Vec::new(), None);
    for divisor in [FIRST_PASS_DIVISOR, 1] {
        let mut waiting = open.len();
        stop = None;
        open.retain(|&piece| {
            let Position { own, enemy, kings, .. } = *start;
            let without =
                Position { own: own & !piece, enemy: enemy & !piece, kings: kings & !piece, ..*start };
            let is_sound = is_sound(game, &without, goal, cost, &query, budget.share(waiting * divisor));
            waiting -= 1;
            idle.extend((is_sound == Ok(true)).then(|| in_words(game, start, piece)));
            stop = stop.or(is_sound.err());
            is_sound.is_err()
        });
        if !idle.is_empty() {
            return Ok(idle);
        }
    }
    stop.map_or(Ok(idle), Err)
}

/// The squares that a piece leaves, or is captured on, in any of the `lines`. `None` if one of them is illegal.
fn squares_touched(game: Game, start: &Position, lines: &Variations) -> Option<u64> {
    lines.0.iter().try_fold(0, |touched, Variation { steps, .. }| {
        let line = Some(read_whole_line(game, start, steps)).filter(|line| line.len() == steps.len())?;
        Some(line.iter().fold(touched, |touched, step| touched | step.played.from | step.played.victims))
    })
}

/// Whether the lines and claims of `query` hold from `start`. A problem must also take no more than `cost` moves, so
/// that the search ends if its win is gone.
fn is_sound(
    game: Game,
    start: &Position,
    goal: Goal,
    cost: Option<u16>,
    query: &GameQuery,
    budget: Budget,
) -> Result<bool, Stop> {
    if start.own == 0 || start.enemy == 0 || squares_touched(game, start, &query.checks.lines).is_none() {
        return Ok(false);
    }
    let holds = |goal: Goal, query: &GameQuery| {
        let solve = if goal.is_study() { study::solve } else { problem::solve };
        let verdict = solve(game, start, goal, query, budget).verdict;
        let has_fault = |answer: &Answer| {
            let found = answer.soundness().into_iter().flat_map(|found| [&found.cook, &found.dual]);
            answer.mistake().is_some() || found.flatten().flatten().any(|found| !found.is_empty())
        };
        match &verdict {
            Verdict::Unsolvable(_) => Ok(false),
            Verdict::Solved(answer) if has_fault(answer) => Ok(false),
            _ => verdict.stop().map_or(Ok(true), Err),
        }
    };
    let ends = goal != Goal::QuickestWin(None) || holds(Goal::QuickestWin(cost), &GameQuery::FIRST)?;
    Ok(ends && holds(goal, query)?)
}

fn in_words(game: Game, position: &Position, piece: u64) -> String {
    let side = Side::of((position.own & piece != 0) == position.white_to_move);
    let sort = if position.kings & piece != 0 { "king" } else { "man" };
    format!("{side}'s {sort} on {}", game.name(game.square_at(piece)))
}
