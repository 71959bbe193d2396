//! The data that the page holds for one puzzle.

use std::ops::Not;

use serde::Serialize;

use super::game::GameRecord;
use super::json::json;
use super::stage::Stage;
use super::stamp::stamp;
use crate::model::scene::Scene;
use crate::picture::TooLarge;
use crate::picture::grid::Legend;
use crate::picture::subject::{Phase, Subject};
use crate::syntax::Text;
use crate::text::words::say;

/// The data that the puzzle shares with no other.
#[derive(Serialize)]
pub(super) struct Record<'a> {
    name: &'a str,
    title: Option<&'a str>,
    author: Option<&'a str>,
    notes: Option<Vec<&'a str>>,
    /// Identifies the puzzle's saved score. It changes with the position, the goal and the moves, and with nothing
    /// else.
    stamp: u32,
    /// For each site, the number of the look of the tile or piece that starts there, counted from 1; or 0 if it is
    /// empty. The number n is written as the character whose code is that of `0` plus n.
    items: String,
    /// The solution as it is written.
    steps: &'a [Text],
    /// The solution in the standard names of its moves, if those differ from `steps`.
    line: Option<Vec<Text>>,
    /// The difficulty, from 1 to 5.
    level: Option<usize>,
}

/// The data that the puzzle may share with others, each piece as JSON.
pub(super) struct Parts {
    pub words: String,
    pub picture: Result<String, TooLarge>,
    pub game: Option<String>,
    pub answer: String,
}

#[derive(Serialize)]
struct Statement<'a> {
    task: String,
    rules: String,
    /// The entry for what the cost counts, such as `count-moves`, if each step costs 1.
    unit: Option<&'a str>,
    /// Why the puzzle cannot be played, if it cannot.
    #[serde(skip_serializing_if = "Option::is_none")]
    notice: Option<String>,
    /// The task asks whether there is a solution.
    #[serde(skip_serializing_if = "Not::not")]
    asks: bool,
    /// Two sides take turns.
    #[serde(skip_serializing_if = "Not::not")]
    duel: bool,
    /// The side to move is the one that moves second, so the first move is numbered `1…`.
    #[serde(skip_serializing_if = "Not::not")]
    second: bool,
}

#[derive(Serialize)]
struct AnswerSummary {
    /// What is said about the solution when it is shown.
    says: Option<String>,
    /// The least cost that is known. It is a decimal string, since a float could not hold every cost exactly.
    best: Option<String>,
    /// No solution costs less than `best`.
    proved: bool,
    /// The puzzle is proved to have no solution.
    #[serde(skip_serializing_if = "Not::not")]
    refuted: bool,
    /// The page is an exercise, and offers no hint and no solution.
    #[serde(skip_serializing_if = "Not::not")]
    withheld: bool,
}

pub(super) fn of(subject: Subject<'_>) -> (Record<'_>, Parts) {
    with_stage(subject, |_, draw| draw())
}

/// Like [`of`], but gets the stage from `stage_for`, which is given the starting position and the way to draw it.
pub(super) fn with_stage<'a>(
    subject: Subject<'a>,
    stage_for: impl FnOnce(&Scene, &dyn Fn() -> Result<Stage, TooLarge>) -> Result<Stage, TooLarge>,
) -> (Record<'a>, Parts) {
    let (instructions, start) = (subject.instructions(), subject.scene(0));
    let legend = match &start {
        Scene::Grid(grid) => Legend::new(&instructions.moves, grid),
        _ => Legend::default(),
    };
    let mut stage = stage_for(&start, &|| Stage::new(&start, &instructions, &legend, subject.words));
    let game =
        stage.as_ref().ok().and_then(|stage| GameRecord::new(subject, &start, &instructions, &legend, stage));
    if let (Ok(stage), None) = (&mut stage, &game) {
        stage.make_unplayable(subject);
    }
    let notice = match (&stage, &game) {
        (_, Some(_)) => None,
        (Err(reason), _) => Some(reason.for_readers(subject.words)),
        _ if !subject.has_two_sides() => Some(say!(subject.words, "page-too-large")),
        _ if subject.answer().is_some() && subject.steps().is_empty() => {
            Some(say!(subject.words, "page-game-over"))
        }
        _ if subject.phase == Phase::Searching => {
            Some("This one can be played once its defence has been worked out.".into())
        }
        // The same is said whether or not the puzzle is refuted, since that would give its answer away.
        _ => Some(say!(subject.words, "page-unplayable")),
    };
    let (line, items) = (
        subject.model.standard_steps(subject.steps()),
        stage.as_mut().map(Stage::take_items).unwrap_or_default(),
    );
    let words = Statement {
        task: instructions.game_and_task(),
        rules: legend.rules(&instructions, subject.words),
        unit: instructions.unit,
        notice,
        asks: subject.has_two_sides() && subject.is_denied(),
        duel: subject.has_two_sides(),
        second: instructions.starts_second,
    };
    let stamp = stamp(subject, &instructions.moves, game.as_ref(), stage.as_ref().ok(), &items);
    let rated = subject.answer().filter(|_| game.is_some() && !line.is_empty());
    let level = rated.and_then(|answer| Some(answer.difficulty?.ok()?.level()));
    let game = game.as_ref().map(json);
    let least = subject.least_cost();
    let answer = AnswerSummary {
        says: subject.conclusion(&instructions).map(|conclusion| match subject.annotated_lines() {
            Some(lines) if lines.0.len() > 1 => {
                format!("{conclusion} {}", subject.written_solution(&instructions))
            }
            _ => conclusion,
        }),
        best: least.or_else(|| subject.cost()).map(|cost| cost.to_string()),
        proved: least.is_some(),
        refuted: subject.is_refuted && !subject.is_exercise(),
        withheld: subject.is_exercise(),
    };
    let record = Record {
        name: &subject.puzzle.name,
        title: subject.given_title(),
        author: subject.author(),
        notes: Some(Vec::from_iter(subject.notes())).filter(|notes| !notes.is_empty()),
        stamp,
        items: items.iter().filter_map(|&look| char::from_u32(u32::from('0') + look as u32)).collect(),
        steps: subject.steps(),
        line: Some(line).filter(|line| line != subject.steps()),
        level,
    };
    (
        record,
        Parts { words: json(&words), picture: stage.map(|stage| json(&stage)), game, answer: json(&answer) },
    )
}
