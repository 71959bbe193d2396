//! What is shown of the puzzle or the layout at the cursor.

use std::sync::Arc;

use serde::Serialize;
use serde_json::value::RawValue;

use super::analysis_board::{AnalysisBoard, AnalysisPreview};
use super::shown::Shown;
use crate::document::{Document, Puzzle, Request};
use crate::editor::analysis::PuzzleState;
use crate::editor::diagnostics::all_diagnostics;
use crate::editor::hints::MAX_STEPS_SHOWN;
use crate::editor::open_file::OpenFile;
use crate::model::{Outcome, Publication, Verdict};
use crate::picture::page::{CanvasPicture, PreviewPages};
use crate::picture::{Palette, Phase, Subject};
use crate::report::duals_in_words;
use crate::session::{Background, Live};
use crate::syntax::{Text, first_word};
use crate::text::diagnostic::{Code, Diagnostic};
use crate::text::words::Words;

/// The most errors and warnings that a preview lists.
const MAX_PROBLEMS: usize = 20;

/// A puzzle or a layout, as an editor's panel shows it.
#[derive(Serialize)]
pub struct Preview {
    keyword: String,
    name: Text,
    title: Option<Text>,
    state: State,
    /// The answer in one line.
    answer: String,
    /// The messages of the block's errors and warnings, and of a cook.
    problems: Vec<String>,
    /// The data of a published page that holds only this puzzle.
    page: Option<Box<RawValue>>,
    canvas: Option<CanvasPicture>,
    analysis: Option<AnalysisPreview>,
}

#[derive(Serialize)]
#[serde(rename_all = "kebab-case")]
enum State {
    Invalid,
    /// A layout without errors.
    Valid,
    Searching,
    Solved,
    Unsolvable,
    GaveUp,
    /// An expectation does not hold.
    Failed,
}

/// Makes previews, and keeps what the next one is likely to need again.
#[derive(Default)]
pub struct Previewer {
    /// The search for the defence, if the last preview was of a puzzle for two players.
    defence: Option<Live>,
    board: Option<AnalysisBoard>,
    palette: Option<(Arc<Document>, Arc<Palette>)>,
    pages: PreviewPages,
}

impl Previewer {
    /// The preview of the puzzle or the layout at `offset`, or else of the nearest one. It never waits for a search,
    /// but may start one, so it is worth asking again whenever `background` has found an answer. With `after`, it
    /// also has the analysis of the position after those moves.
    pub fn preview(
        &mut self,
        file: &OpenFile,
        offset: u32,
        after: Option<&[Text]>,
        background: &mut Background,
    ) -> Option<Preview> {
        let document = &file.analysis.live.document;
        let shown = Shown::at(document, offset);
        self.search_defence(document, shown.as_ref().map(Shown::puzzle), background);
        AnalysisBoard::set(
            &mut self.board,
            shown.as_ref().map(Shown::puzzle).zip(after),
            document,
            background,
        );
        let (shown, palette) = (shown?, self.palette(document));
        let puzzle = shown.puzzle();
        // The state is read first, so that a search which has ended is never shown without its failed expectations.
        let state = file.analysis.puzzle_states().find(|state| std::ptr::eq(state.puzzle, puzzle));
        let faults = faults(file, puzzle);
        let keyword = first_word(&file.source.text, document.block_of(puzzle).head).0;
        let mut preview = Preview {
            keyword: file.source.slice(keyword).to_ascii_lowercase(),
            name: puzzle.name.clone(),
            title: puzzle.credits().title.clone(),
            state: State::Invalid,
            answer: state.as_ref().map(answer_in_words).unwrap_or_default(),
            problems: faults.iter().take(MAX_PROBLEMS).map(|fault| fault.message.clone()).collect(),
            page: None,
            analysis: self.board.as_mut().map(|board| board.preview(&palette)),
            canvas: match shown {
                Shown::Puzzle(_) => {
                    document.canvas(puzzle).ok().and_then(|canvas| CanvasPicture::new(&*canvas, &palette))
                }
                Shown::Layout(_) => None,
            },
        };
        let Some(model) = puzzle.model.as_deref() else { return Some(preview) };

        let state = state.map(|state| self.with_defence(state));
        let outcome = state.as_ref().and_then(|state| state.outcome.as_deref());
        let verdict = outcome.map(|outcome| &outcome.verdict);
        let phase = match &state {
            Some(state) if state.has_ended => Phase::Settled,
            Some(_) => Phase::Searching,
            None => Phase::Sandbox,
        };
        let is_refuted = matches!(verdict, Some(Verdict::Unsolvable(_)));
        let subject =
            Subject { puzzle, model, outcome, is_refuted, phase, palette: &palette, words: Words::english() };
        preview.page = Some(self.pages.data(&file.source.stem(), subject));
        if faults.iter().all(|fault| fault.code != Code::Cooked) {
            preview.problems.extend(subject.cook());
        }
        preview.state = match phase {
            Phase::Sandbox => State::Valid,
            _ if faults.iter().any(Diagnostic::is_error) => State::Failed,
            Phase::Searching => State::Searching,
            Phase::Settled if is_refuted => State::Unsolvable,
            Phase::Settled if verdict.is_some_and(|verdict| verdict.answer().is_some()) => State::Solved,
            Phase::Settled => State::GaveUp,
        };
        Some(preview)
    }

    /// Asks for the tree of play if `puzzle` has two players, and lets go of any other puzzle's.
    fn search_defence(
        &mut self,
        document: &Arc<Document>,
        puzzle: Option<&Puzzle>,
        background: &mut Background,
    ) {
        let game = puzzle.filter(|puzzle| puzzle.solver().is_some_and(|solver| solver.path().is_none()));
        let asked = self.defence.as_ref().and_then(|live| live.progress().next());
        if asked.map(|(puzzle, _)| std::ptr::from_ref(puzzle)) == game.map(std::ptr::from_ref) {
            return;
        }
        let request = Request { publication: Some(Publication::Play), ..Request::default() };
        let live = game
            .map(|game| Live::new(document.clone(), |other| std::ptr::eq(other, game), request, background));
        background
            .commit(std::mem::replace(&mut self.defence, live).into_iter().flat_map(Live::into_tickets));
    }

    /// Takes the outcome that has the tree of play, once its search has ended, unless that search alone gave up.
    fn with_defence<'a>(&self, state: PuzzleState<'a>) -> PuzzleState<'a> {
        let Some((_, defence)) = self.defence.as_ref().and_then(|live| live.progress().next()) else {
            return state;
        };
        let is_proved = |outcome: &Arc<Outcome>| !matches!(outcome.verdict, Verdict::GaveUp(_));
        let is_best =
            |outcome: &Arc<Outcome>| is_proved(outcome) || !state.outcome.as_ref().is_some_and(is_proved);
        let outcome = defence.outcome.filter(|outcome| defence.has_ended && is_best(outcome));
        PuzzleState {
            outcome: outcome.or(state.outcome),
            has_ended: state.has_ended && defence.has_ended,
            ..state
        }
    }

    /// The colours that the file's own page would have.
    fn palette(&mut self, document: &Arc<Document>) -> Arc<Palette> {
        self.palette.take_if(|(last, _)| !Arc::ptr_eq(last, document));
        let models = document.puzzles.iter().filter_map(|puzzle| puzzle.model.as_deref());
        self.palette.get_or_insert_with(|| (document.clone(), Palette::new(models).into())).1.clone()
    }
}

/// The puzzle's hint. To a composer "unique" would mean that a problem is sound, so for two players this says what has
/// been counted, and adds the duals.
fn answer_in_words(state: &PuzzleState) -> String {
    let hint = state.in_words(MAX_STEPS_SHOWN);
    let answer = state.outcome.as_ref().and_then(|outcome| outcome.verdict.answer());
    let Some(answer) = answer.filter(|answer| answer.path().is_none()) else { return hint };
    let only_key = if answer.cost().is_some() { "is as quick" } else { "does as well" };
    let hint = hint.replacen(", unique", &format!("; no other first move {only_key}"), 1);
    Vec::from_iter([hint].into_iter().chain(duals_in_words(answer))).join("; ")
}

/// The errors and warnings within a block. If the block is invalid only because of an error elsewhere, as in its
/// layout, the file's errors stand in for them.
fn faults(file: &OpenFile, puzzle: &Puzzle) -> Vec<Diagnostic> {
    let is_within = |found: &Diagnostic| (puzzle.span.start..=puzzle.span.end).contains(&found.span.start);
    let (mut own, others): (Vec<_>, Vec<_>) = all_diagnostics(file).partition(is_within);
    if puzzle.model.is_none() && !own.iter().any(Diagnostic::is_error) {
        let is_outside_puzzles =
            |found: &Diagnostic| file.analysis.document().puzzle_at(found.span.start).is_none();
        own.extend(others.into_iter().filter(|found| found.is_error() && is_outside_puzzles(found)));
    }
    own
}
