//! Explains the name, keyword or puzzle under the cursor.

use super::cursor::Cursor;
use super::open_file::OpenFile;
use super::steps::steps_up_to;
use crate::document::{Document, Introduction, block_guides};
use crate::model::MoveValue;
use crate::model::scene::{Content, Scene};
use crate::model::schema::Form;
use crate::model::schema::notes::{Mention, Role};
use crate::report::{duals_in_words, sketch};
use crate::syntax::{first_word, spell};
use crate::text::inert::inert;
use crate::text::source::Span;

/// A hover shows at most this number of a solution's steps.
const MAX_STEPS_SHOWN: usize = 200;

pub struct Hover {
    /// The text that the hover is about. It is empty if that is a whole puzzle.
    pub span: Span,
    /// Text to show in a fixed-width font. It can hold anything that the file does, and must not be read as markup.
    pub verbatim: String,
    /// An explanation in Markdown, which may be empty.
    pub prose: &'static str,
}

pub fn hover(file: &OpenFile, offset: u32) -> Option<Hover> {
    let document = file.annotated();
    let cursor = Cursor::new(document, offset);
    let mention =
        document.notes.mention_at(offset).and_then(|mention| about_mention(document, &cursor, mention));
    mention.or_else(|| about_keyword(file, &cursor, offset)).or_else(|| about_puzzle(file, offset))
}

fn about_mention(document: &Document, cursor: &Cursor, mention: &Mention) -> Option<Hover> {
    let name = inert(&spell(&mention.name)).into_owned();
    let (verbatim, prose) = match &mention.role {
        Role::Move(grid) => (
            format!("move {name}\n\n{}", sketch::plain(&Scene::Grid((**grid).clone()))),
            "It turns the cells in brackets.",
        ),
        Role::Square(content) => {
            let what = match content {
                Content::Piece { white, king } => format!(
                    "{} {}",
                    if *white { "white" } else { "black" },
                    if *king { "king" } else { "man" }
                ),
                _ => "empty".into(),
            };
            (format!("{}: {what}", mention.name), "")
        }
        Role::Terrain(terrain) => {
            let what = terrain.cost().map_or("a wall".into(), |cost| format!("costs {cost} to enter"));
            (format!("{}: {what}", mention.name), "")
        }
        Role::Step => {
            let (_, keyword, _) = cursor.form(&document.source)?;
            let typed = Span { start: keyword.end, end: mention.span.end };
            let (model, steps) = steps_up_to(document, cursor.block?, cursor.statement?, typed)?;
            (format!("after step {}, {name}\n\n{}", steps.len(), sketch::plain(&model.draw(&steps))), "")
        }
        _ => return None,
    };
    Some(Hover { span: mention.span, verbatim, prose })
}

fn about_keyword(file: &OpenFile, cursor: &Cursor, offset: u32) -> Option<Hover> {
    let touches = |span: &Span| (span.start..=span.end).contains(&offset);
    let head = cursor.block?.head;
    let statement = match cursor.forms {
        Some(_) => Some(cursor.form(file.source)?),
        None => Form::find(Introduction::FORMS, &file.source.text, head),
    };
    if let Some((form, keyword, _)) = statement {
        return touches(&keyword).then(|| Hover {
            span: keyword,
            verbatim: form.usage.into(),
            prose: form.doc,
        });
    }
    let keyword = Some(first_word(&file.source.text, head).0).filter(touches)?;
    let (name, guide) =
        block_guides().find(|(name, _)| name.eq_ignore_ascii_case(file.source.slice(keyword)))?;
    Some(Hover { span: keyword, verbatim: name.into(), prose: guide.doc })
}

fn about_puzzle(file: &OpenFile, offset: u32) -> Option<Hover> {
    let state = file
        .analysis
        .puzzle_states()
        .find(|state| (state.puzzle.span.start..state.puzzle.span.end).contains(&offset))?;
    let puzzle = state.puzzle;
    let mut text = format!("{}\n{}\n", inert(&spell(&puzzle.name)), state.in_words(MAX_STEPS_SHOWN));
    let answer = state.outcome.as_ref().and_then(|outcome| outcome.verdict.answer());
    let game = state.outcome.as_ref().and_then(|outcome| outcome.game.as_ref());
    if let Some(game) = game.filter(|game| !game.moves.is_empty()) {
        text.push('\n');
        text.extend(game.moves.iter().map(|(name, value)| match value {
            MoveValue::Wins(Some(moves)) => format!("{name} wins in {moves}\n"),
            MoveValue::Wins(None) => format!("{name} wins\n"),
            MoveValue::Draws => format!("{name} draws\n"),
            MoveValue::Loses(None) => format!("{name} loses\n"),
            MoveValue::Loses(Some(moves)) => format!("{name} loses in {moves}\n"),
        }));
    }
    if let Some((answer, model)) =
        answer.filter(|answer| answer.steps().len() <= MAX_STEPS_SHOWN).zip(puzzle.model.as_ref())
    {
        text.extend(duals_in_words(answer).map(|dual| dual + "\n"));
        text += &format!("\nat the end\n{}", sketch::plain(&model.draw(answer.steps())));
    }
    let on_name = (puzzle.name_span.start..=puzzle.name_span.end).contains(&offset);
    let span = if on_name { puzzle.name_span } else { Span { start: offset, end: offset } };
    Some(Hover { span, verbatim: text, prose: "" })
}
