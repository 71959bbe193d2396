//! Diagnostics' fixes, and writing an answer into its puzzle.

use gen_lsp_types::{CodeAction, CodeActionKind, WorkspaceEdit};

use super::diagnostics::convert;
use crate::cli::lsp::analysis::Standing;
use crate::cli::lsp::cursor::statements;
use crate::cli::lsp::open_file::OpenFile;
use crate::document::expectation_lines;
use crate::model::schema::Slot;
use crate::text::diagnostic::Fix;
use crate::text::source::Span;

pub fn within(file: &OpenFile, span: Span, only: Option<Vec<String>>) -> Vec<CodeAction> {
    // The cursor need only be on a diagnostic's line.
    let line = |offset| file.source.line_span(file.source.line_of(offset));
    let lines = line(span.start).to(line(span.end));
    let touches = |other: Span, span: Span| other.start <= span.end && span.start <= other.end;
    let wanted = |kind: &str| {
        only.as_ref().is_none_or(|only| only.iter().any(|prefix| kind.starts_with(prefix.as_str())))
    };
    let standings: Vec<Standing> =
        file.analysis.standings().filter(|standing| touches(standing.puzzle.span, lines)).collect();

    let mut actions = Vec::new();
    let mut diagnostics = file.analysis.live.solved_so_far().diagnostics;
    diagnostics.retain(|found| wanted("quickfix") && touches(found.span, lines));
    diagnostics.sort_by_key(|found| !touches(found.span, span));
    for found in &diagnostics {
        let before = standings.partition_point(|standing| standing.puzzle.span.start <= found.span.start);
        let solution = standings[..before].last().and_then(|standing| {
            file.analysis.document.true_solution(standing.puzzle, &standing.outcome.as_ref()?.verdict, found)
        });
        for fix in found.fix.clone().into_iter().chain(solution) {
            let diagnostics = Some(vec![convert(found, file.buffer, file.buffers, file.client)]);
            actions.extend(
                action(file, fix, CodeActionKind::QuickFix)
                    .map(|action| CodeAction { diagnostics, ..action }),
            );
        }
    }
    if let Some(standing) =
        standings.iter().find(|standing| wanted("refactor.rewrite") && touches(standing.puzzle.span, span))
    {
        actions.extend(
            record(file, standing).and_then(|fix| action(file, fix, CodeActionKind::RefactorRewrite)),
        );
    }
    actions
}

fn action(file: &OpenFile, fix: Fix, kind: CodeActionKind) -> Option<CodeAction> {
    let changes = [(file.buffer.uri.clone(), vec![file.edits()?.replace(fix.span, fix.replacement)?])].into();
    let edit = Some(WorkspaceEdit { changes: Some(changes), ..WorkspaceEdit::default() });
    Some(CodeAction { title: fix.title, kind: Some(kind), edit, ..CodeAction::default() })
}

/// Adds the `expect` lines that the puzzle lacks, just before its closing brace.
fn record(file: &OpenFile, standing: &Standing) -> Option<Fix> {
    let (source, block) = (file.source, file.analysis.document.block_of(standing.puzzle));
    let given: Vec<Slot> = statements(source, block).map(|(_, (form, ..))| form.slot).collect();
    let lines = expectation_lines(&standing.outcome.as_ref()?.verdict)
        .into_iter()
        .filter(|(slot, _)| !given.contains(slot));
    let lines: Vec<String> = lines.map(|(_, line)| line).collect();
    let (last, close) = (block.children().last().filter(|_| !lines.is_empty())?, block.body.as_ref()?.close?);
    let indent = |offset| {
        let before = Span { start: source.line_span(source.line_of(offset)).start, end: offset };
        Some(before).filter(|&before| source.slice(before).trim().is_empty())
    };
    let (at, replacement) = match indent(close.start) {
        Some(before) => {
            let indent = indent(last.head.start).map_or("    ", |indent| source.slice(indent));
            (before.start, lines.iter().map(|line| format!("{indent}{line}{}", source.line_end())).collect())
        }
        None => (last.span().end, lines.iter().map(|line| format!("; {line}")).collect()),
    };
    Some(Fix { title: "Record the answer".into(), span: Span { start: at, end: at }, replacement })
}
