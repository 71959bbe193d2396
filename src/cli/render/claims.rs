//! Checks what the captions of exercise sheets claim, such as "White to play and win".

use std::time::Duration;

use foldhash::HashSet;

use crate::cli::progress;
use crate::document::{LimitSource, Puzzle};
use crate::model::soundness::SoundnessChecks;
use crate::model::{Model, Outcome, Query, Solver, Task, Variations, Verdict};
use crate::runtime::Cancel;
use crate::session::{Session, Solved};
use crate::text::diagnostic::{Code, Diagnostic};
use crate::text::prose::quoted;
use crate::text::source::Span;
use crate::text::words::Words;

/// The default time for checking each puzzle. It is short, because sheets that show no solution should come quickly.
pub(super) const DEFAULT_TIMEOUT: Duration = Duration::from_secs(1);

/// The puzzles whose claim is false, each identified by the index of its file and its span in that file.
pub(super) type Refuted = HashSet<(usize, Span)>;

/// Adds a warning to its file for every claim that is false or could not be checked, and returns the false ones.
pub(super) fn check(files: &mut [Solved], session: &Session, words: &Words) -> Refuted {
    let mut claims = Vec::new();
    for (index, file) in files.iter().enumerate() {
        let puzzles = file.entries.iter().map(|entry| entry.puzzle);
        claims.extend(
            puzzles.filter_map(|puzzle| Some((index, puzzle, claiming_model(puzzle)?, query(puzzle)))),
        );
    }
    let cancel = &Cancel::default();
    let tasks =
        Vec::from_iter(claims.iter().map(|(_, _, model, query)| Task { model: *model, query, cancel }));
    let outcomes = progress::track("checking", tasks.len(), |bar| session.solve_all(&tasks, &|| bar.tick()));
    let mut refuted = Refuted::default();
    for (&(index, puzzle, model, _), outcome) in claims.iter().zip(&outcomes) {
        if let Verdict::Unsolvable(_) = outcome.verdict {
            refuted.insert((index, puzzle.span));
        }
        files[index].diagnostics.extend(warning(puzzle, model, outcome, words));
    }
    refuted
}

/// Returns the puzzle's model if its caption states an outcome.
fn claiming_model(puzzle: &Puzzle) -> Option<&dyn Model> {
    puzzle
        .model
        .as_deref()
        .filter(|model| matches!(model.solver(), Solver::Game(_)) && !puzzle.expects_no_solution())
}

/// Asks only for the outcome. The author's line is included because the search tries its moves first.
fn query(puzzle: &Puzzle) -> Query {
    let lines = Variations::of_line(puzzle.expected_steps().unwrap_or_default().into());
    Query::Game(Box::new(SoundnessChecks { lines, ..SoundnessChecks::NONE }.into()))
}

fn warning(puzzle: &Puzzle, model: &dyn Model, outcome: &Outcome, words: &Words) -> Option<Diagnostic> {
    let (name, instructions) = (quoted(&puzzle.name), model.instructions(words));
    match &outcome.verdict {
        Verdict::Unsolvable(proof) => Some(
            Diagnostic::new(Code::Unsolvable, puzzle.name_span, format!("{name} is unsolvable: {proof}"))
                .help(format!("its sheet asks instead: \"{}\"", instructions.question?)),
        ),
        Verdict::GaveUp(bound) if !outcome.game.as_ref().is_some_and(|game| game.is_goal_proved) => {
            let message = format!(
                "the sheet of {name} says \"{}\", which could not be checked",
                instructions.task.trim_end_matches('.')
            );
            Some(Diagnostic::new(Code::UncheckedClaim, puzzle.name_span, message).help(puzzle.remedy(
                outcome,
                bound.stop,
                LimitSource::Options,
            )))
        }
        _ => None,
    }
}
