//! Code actions: the fixes of diagnostics, and writing an answer into its puzzle.

use super::analysis::PuzzleState;
use super::cursor::statements;
use super::edits::Edit;
use super::open_file::OpenFile;
use super::writing::addition;
use crate::document::expectation_lines;
use crate::model::schema::Slot;
use crate::text::diagnostic::{Diagnostic, Fix};
use crate::text::sorting::SharedSort;
use crate::text::source::Span;

/// An edit that the author may choose from a menu.
pub struct Action {
    pub title: String,
    pub kind: ActionKind,
    pub edit: Edit,
}

pub enum ActionKind {
    /// The edit removes the cause of this diagnostic.
    Fix(Diagnostic),
    /// The edit adds the `expect` lines that a puzzle lacks.
    RecordAnswer,
}

/// The actions for a selection. A diagnostic need only be on one of the selection's lines, but the fixes of those
/// that touch the selection itself come first.
pub fn actions(file: &OpenFile, selection: Span) -> Vec<Action> {
    let Ok(maker) = file.edit_maker() else { return Vec::new() };
    let action = |fix: Fix, kind| {
        Some(Action { edit: maker.replace(fix.span, fix.replacement)?, title: fix.title, kind })
    };
    let line = |offset| file.source.line_span(file.source.line_of(offset));
    let lines = line(selection.start).to(line(selection.end));
    let touch = |a: Span, b: Span| a.start <= b.end && b.start <= a.end;
    let states: Vec<PuzzleState> =
        file.analysis.puzzle_states().filter(|state| touch(state.puzzle.span, lines)).collect();

    let mut actions = Vec::new();
    let mut diagnostics = file.analysis.live.solved_so_far().diagnostics;
    diagnostics.retain(|found| touch(found.span, lines));
    diagnostics.sort_on(|found| !touch(found.span, selection));
    for found in &diagnostics {
        let before = states.partition_point(|state| state.puzzle.span.start <= found.span.start);
        let solution = states[..before].last().and_then(|state| {
            file.analysis.document().true_solution(state.puzzle, &state.outcome.as_ref()?.verdict, found)
        });
        let fixes = found.fix.clone().into_iter().chain(solution);
        actions.extend(fixes.filter_map(|fix| action(fix, ActionKind::Fix(found.clone()))));
    }
    let selected = states.iter().find(|state| touch(state.puzzle.span, selection));
    actions.extend(selected.and_then(|state| action(record_answer(file, state)?, ActionKind::RecordAnswer)));
    actions
}

/// Adds the `expect` lines that the puzzle lacks, just before its closing brace.
fn record_answer(file: &OpenFile, state: &PuzzleState) -> Option<Fix> {
    let (source, block) = (file.source, file.analysis.document().block_of(state.puzzle));
    let given: Vec<Slot> = statements(source, block).map(|(_, (form, ..))| form.slot).collect();
    let lines = expectation_lines(&state.outcome.as_ref()?.verdict)
        .into_iter()
        .filter(|(slot, _)| !given.contains(slot));
    let lines: Vec<String> = lines.map(|(_, line)| line).collect();
    if lines.is_empty() {
        return None;
    }
    let (span, replacement) = addition(source, block, |_| lines)?;
    Some(Fix { title: "Record the answer".into(), span, replacement })
}
