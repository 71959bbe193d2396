//! The analysis of a position, and the estimates of `--any`, for people and as JSON.

use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::paint::{DOUBTFUL, FAINT, GOOD, Paint, STRONG, padding};
use super::sketch;
use crate::model::{
    AnalysedMove, Analysis, BestGuess, EstimatedLine, Exact, GameOutcome, Model, Objective, Side, Turn,
};
use crate::runtime::Stop;
use crate::syntax::{Text, spell, spell_all, spell_start, spell_step};
use crate::text::inert::inert;
use crate::text::prose::counted;

/// How many steps of a line are shown to people.
const STEPS_SHOWN: usize = 12;

/// The position of the puzzle called `name` after `steps`, and a row for each move.
pub fn as_text(name: &str, model: &dyn Model, steps: &[Text], analysis: &Analysis, paint: Paint) -> String {
    let after = if steps.is_empty() { String::new() } else { format!(" after {}", spell_all(steps)) };
    let mut text = format!("{}{}\n\n", paint.with(STRONG, inert(&spell(name))), inert(&after));
    text += &sketch::position(&model.draw(steps), paint);
    text += &format!("\n{}\n", situation(model, steps, analysis));
    let rows = analysis
        .moves
        .iter()
        .map(|found| (found, inert(&spell_step(&found.step)).into_owned(), value(found, analysis.turn)));
    let rows = Vec::from_iter(rows);
    let step_width = rows.iter().map(|(_, step, _)| step.width()).max().unwrap_or(0);
    let value_width = rows.iter().map(|(.., value)| value.width()).max().unwrap_or(0);
    for (found, step, value) in &rows {
        let style = match found.reaches_goal {
            _ if found.stop.is_some() => DOUBTFUL,
            Some(true) => GOOD,
            _ => FAINT,
        };
        let (gap, line) = (padding(value, value_width), inert(&line(found)).into_owned());
        let row = format!("  {step}{}  {}{gap}  {line}", padding(step, step_width), paint.with(style, value));
        text += &format!("{}\n", row.trim_end());
    }
    text
}

/// A sentence or two on whose move it is, and whether there is anything left to do.
pub fn situation(model: &dyn Model, steps: &[Text], analysis: &Analysis) -> String {
    let is_goal = || model.replay(steps).is_ok_and(|played| played.shortfall.is_none());
    match (analysis.turn, analysis.moves.len()) {
        (Some(Turn { mover, .. }), 0) => format!("{mover} has no move left."),
        (Some(Turn { mover, is_gained: true, .. }), _) => format!("The gain is made. {mover} to play."),
        (Some(Turn { mover, .. }), _) => format!("{mover} to play."),
        (None, _) if is_goal() => "The goal is reached.".into(),
        (None, 0) => "There is no legal move.".into(),
        (None, count) => format!("{}.", counted(count, "legal move")),
    }
}

/// What a move comes to, in a few words.
pub fn value(found: &AnalysedMove, turn: Option<Turn>) -> String {
    let Some(Turn { solver, objective, moves_left, .. }) = turn else {
        return match (found.cost, found.lower_bound, found.reaches_goal) {
            (Some(cost), ..) => format!("cost {cost}"),
            (.., Some(false)) => "unsolvable".into(),
            (_, Some(bound), _) => format!("gave up: at least {bound}"),
            _ => "gave up".into(),
        };
    };
    let of_goal = match (found.reaches_goal, found.cost, moves_left) {
        (Some(true), Some(cost), _) if objective == Objective::Gain => {
            Some(format!("{solver} gains in {cost}"))
        }
        (Some(false), _, Some(moves)) if objective == Objective::Gain || may_win(found, solver) => {
            Some(format!("{solver} has no {objective} in {moves}"))
        }
        (None, ..) => found
            .lower_bound
            .and_then(|bound| bound.as_whole()?.checked_sub(1))
            .filter(|&moves| moves > 0)
            .map(|moves| format!("{solver} has no {objective} in {moves}, but may later")),
        _ => None,
    };
    let of_outcome = match (found.outcome, found.win_length) {
        (Some(GameOutcome::Draw), _) => Some("a draw".into()),
        (Some(outcome), Some(moves)) => Some(format!("{} in {moves}", outcome.in_words())),
        (Some(outcome), None) => Some(outcome.in_words().into()),
        (None, _) => found.cannot_win.map(|side| format!("{side} cannot win")),
    };
    let clauses = [of_goal, of_outcome, found.estimate.as_ref().map(estimate_in_words)];
    Some(Vec::from_iter(clauses.into_iter().flatten()).join("; "))
        .filter(|words| !words.is_empty())
        .unwrap_or("gave up".into())
}

fn may_win(found: &AnalysedMove, side: Side) -> bool {
    found.cannot_win != Some(side)
        && found.outcome.is_none_or(|outcome| outcome == GameOutcome::win_for(side))
}

/// The start of the line that shows what is proved of a move, or else of the estimate's line.
pub fn line(found: &AnalysedMove) -> String {
    match &found.estimate {
        Some(estimate) if found.line.is_empty() => spell_start(&estimate.line, STEPS_SHOWN),
        _ => spell_start(&found.line, STEPS_SHOWN),
    }
}

pub fn estimate_in_words(&EstimatedLine { side, lead, depth, .. }: &EstimatedLine) -> String {
    let leader = if lead >= 0 { side } else { side.other() };
    let standing = match (lead.abs() + 5) / 10 {
        0 => "level".into(),
        _ if lead.abs() == EstimatedLine::DECISIVE => format!("{leader} seems to win"),
        tenths => format!("{leader} +{}.{} men", tenths / 10, tenths % 10),
    };
    format!("unproved: {standing} at depth {depth}")
}

/// The rows that `solve --any` shows: the estimate with its line, and how far each defence is proved.
pub(super) fn best_guess_rows(
    BestGuess { estimate, key, defences }: &BestGuess,
    is_outcome_proved: bool,
) -> Vec<String> {
    let is_draw = defences.turn.is_some_and(|turn| turn.objective == Objective::Draw);
    let [fails, holds] = if is_draw { ["not to win", "to win"] } else { ["to lose", "to hold"] };
    let groups = [
        (Some(true), format!("proved {fails}")),
        (Some(false), format!("proved {holds}")),
        (None, "still open".into()),
    ];
    let groups = groups.into_iter().filter_map(|(reaches_goal, heading)| {
        let members = defences.moves.iter().filter(|found| found.reaches_goal == reaches_goal);
        let names = Vec::from_iter(members.map(|found| &*found.step)).join(", ");
        (!names.is_empty()).then(|| format!("{heading}: {names}"))
    });
    let against = key.as_ref().map_or(String::new(), |key| format!(" to {key}"));
    let label = match is_outcome_proved {
        true => format!("unproved: the line that seems best at depth {}", estimate.depth),
        false => estimate_in_words(estimate),
    };
    vec![
        format!("{label}: {}", spell_start(&estimate.line, STEPS_SHOWN)),
        format!("defences{against}, {}", Vec::from_iter(groups).join("; ")),
    ]
}

#[derive(Serialize)]
pub(super) struct MoveRecord<'a> {
    step: &'a str,
    status: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    outcome: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cost: Option<Exact>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    solution: &'a [Text],
    #[serde(skip_serializing_if = "Option::is_none")]
    lower_bound: Option<Exact>,
    #[serde(skip_serializing_if = "Option::is_none")]
    limit: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    estimate: Option<EstimateRecord<'a>>,
}

impl<'a> MoveRecord<'a> {
    pub(super) fn new(found: &'a AnalysedMove) -> Self {
        Self {
            step: &found.step,
            status: found.status(),
            outcome: found.outcome.map(GameOutcome::name),
            cost: found.cost.map(Exact),
            solution: &found.line,
            lower_bound: found.lower_bound.map(Exact),
            limit: found.stop.map(Stop::name),
            estimate: found.estimate.as_ref().map(EstimateRecord::new),
        }
    }
}

#[derive(Serialize)]
pub(super) struct EstimateRecord<'a> {
    /// By how much the side that makes the line's first move seems to be ahead.
    men: f64,
    depth: u16,
    line: &'a [Text],
}

impl<'a> EstimateRecord<'a> {
    pub(super) fn new(EstimatedLine { lead, depth, line, .. }: &'a EstimatedLine) -> Self {
        Self { men: f64::from(*lead) / 100.0, depth: *depth, line }
    }
}
