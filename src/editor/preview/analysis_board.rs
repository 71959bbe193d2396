//! The analysis board: a position that the author has reached, and what each of its moves comes to.

use std::sync::Arc;

use serde::Serialize;

use crate::document::{Document, Puzzle};
use crate::model::{AnalysedMove, Analysis, Model, Variations};
use crate::picture::{Palette, analysis_board};
use crate::report::analysis::{line, situation, value};
use crate::session::{Background, Ticket};
use crate::syntax::{Text, spell_all};

/// The analysis as an editor's panel shows it.
#[derive(Serialize)]
pub(super) struct AnalysisPreview {
    /// The steps that lead to the position, without the start of a route.
    steps: Vec<Text>,
    /// The same steps as a line of text.
    record: String,
    svg: Option<String>,
    situation: String,
    searching: bool,
    moves: Vec<MovePreview>,
}

#[derive(Serialize)]
struct MovePreview {
    step: Text,
    status: &'static str,
    value: String,
    line: String,
}

/// The position that is being analysed, with its picture and its search.
pub(super) struct AnalysisBoard {
    model: Arc<dyn Model>,
    steps: Vec<Text>,
    /// The picture, and the palette in which it is drawn.
    picture: Option<(Arc<Palette>, Option<String>)>,
    ticket: Arc<Ticket>,
}

impl AnalysisBoard {
    /// Sets `board` to the position of `puzzle` after as many of the steps as are legal, or clears it if nothing is
    /// `wanted`. The search of any other position is let go.
    pub(super) fn set(
        board: &mut Option<Self>,
        wanted: Option<(&Puzzle, &[Text])>,
        document: &Document,
        background: &mut Background,
    ) {
        let wanted = wanted.and_then(|(puzzle, steps)| {
            let index = document.puzzles.iter().position(|other| std::ptr::eq(other, puzzle))?;
            let model = puzzle.model.clone()?;
            Some((index, legal_start(&*model, steps), model))
        });
        let now = board.as_ref().map(|board| (&board.steps, &board.model));
        if now == wanted.as_ref().map(|(_, steps, model)| (steps, model)) {
            board.iter_mut().zip(wanted).for_each(|(board, (.., model))| board.model = model);
            return;
        }
        let new = wanted.and_then(|(index, steps, model)| {
            let ticket = background.ask_for_analysis(document, index, steps.clone())?;
            Some(Self { model, steps, picture: None, ticket })
        });
        background.commit(std::mem::replace(board, new).map(|old| old.ticket));
    }

    pub(super) fn preview(&mut self, palette: &Arc<Palette>) -> AnalysisPreview {
        let (model, steps, progress) = (&*self.model, &self.steps, self.ticket.progress());
        self.picture.take_if(|(drawn_in, _)| !Arc::ptr_eq(drawn_in, palette));
        let (_, svg) =
            self.picture.get_or_insert_with(|| (palette.clone(), analysis_board(model, steps, palette)));
        let unsearched = || {
            let moves = model
                .next_steps(steps)
                .into_iter()
                .map(|step| AnalysedMove { step, ..AnalysedMove::default() });
            Analysis { moves: moves.collect(), ..Analysis::default() }
        };
        let analysis =
            progress.outcome.and_then(|outcome| Some(*outcome.analysis.clone()?)).unwrap_or_else(unsearched);
        let describe = |found: &AnalysedMove| {
            let has_nothing_yet =
                !progress.has_ended && found.reaches_goal.is_none() && analysis.turn.is_none();
            let value = if has_nothing_yet { "…".into() } else { value(found, analysis.turn) };
            MovePreview { step: found.step.clone(), status: found.status(), value, line: line(found) }
        };
        AnalysisPreview {
            steps: steps[usize::from(model.opening_step().is_some())..].into(),
            record: match model.solver().game() {
                Some(game) => Variations::of_line(steps.clone()).written(game.starts_second(), "…"),
                None => spell_all(steps),
            },
            svg: svg.clone(),
            situation: situation(model, steps, &analysis),
            searching: !progress.has_ended,
            moves: analysis.moves.iter().map(describe).collect(),
        }
    }
}

/// The `moves` up to the first that is illegal, after the start of a route if `model` has one.
fn legal_start(model: &dyn Model, moves: &[Text]) -> Vec<Text> {
    let mut steps = Vec::from_iter(model.opening_step().into_iter().chain(moves.iter().cloned()));
    if let Err(illegal) = model.replay(&steps) {
        steps.truncate(illegal.index);
    }
    steps
}
