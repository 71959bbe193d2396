//! What the thing under the cursor is.

use gen_lsp_types::{Contents, Hover};

use crate::cli::lsp::cursor::Cursor;
use crate::cli::lsp::open_file::OpenFile;
use crate::document::{Document, block_guides};
use crate::model::MoveValue;
use crate::model::scene::{Content, Scene};
use crate::model::schema::notes::{Mention, Role};
use crate::report::{duals_in_words, sketch};
use crate::syntax::{Text, first_word, spell};
use crate::text::inert::inert;
use crate::text::source::Span;

const STEPS_SHOWN: usize = 200;

/// The place, what is shown verbatim, and prose.
type Note = (Span, String, &'static str);

pub fn at(file: &OpenFile, offset: u32) -> Option<Hover> {
    let document = file.annotated();
    let cursor = Cursor::new(document, offset);
    let mention =
        document.notes.mention_at(offset).and_then(|mention| about_mention(document, &cursor, mention));
    let (span, verbatim, prose) =
        mention.or_else(|| about_keyword(file, &cursor, offset)).or_else(|| about_puzzle(file, offset))?;
    Some(Hover {
        contents: Contents::MarkupContent(file.client.markup(&verbatim, prose)),
        range: Some(file.range(span)),
    })
}

fn about_mention(document: &Document, cursor: &Cursor, mention: &Mention) -> Option<Note> {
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
            let block = cursor.block?;
            let so_far =
                document.notes.mentions_within(Span { start: block.head.start, end: mention.span.end });
            let steps: Vec<Text> = so_far
                .iter()
                .filter(|other| matches!(other.role, Role::Step))
                .map(|step| step.name.clone())
                .collect();
            let model =
                document.notes.models.get(&block.head.start).filter(|model| model.replay(&steps).is_ok())?;
            (format!("after step {}, {name}\n\n{}", steps.len(), sketch::plain(&model.draw(&steps))), "")
        }
        _ => return None,
    };
    Some((mention.span, verbatim, prose))
}

fn about_keyword(file: &OpenFile, cursor: &Cursor, offset: u32) -> Option<Note> {
    let touches = |span: &Span| (span.start..=span.end).contains(&offset);
    if cursor.forms.is_some() {
        let (form, keyword, _) = cursor.form(file.source).filter(|(_, keyword, _)| touches(keyword))?;
        return Some((keyword, form.usage.into(), form.doc));
    }
    let keyword = Some(first_word(&file.source.text, cursor.block?.head).0).filter(touches)?;
    let (name, guide) =
        block_guides().find(|(name, _)| name.eq_ignore_ascii_case(file.source.slice(keyword)))?;
    Some((keyword, name.into(), guide.doc))
}

fn about_puzzle(file: &OpenFile, offset: u32) -> Option<Note> {
    let standing = file
        .analysis
        .standings()
        .find(|standing| (standing.puzzle.span.start..standing.puzzle.span.end).contains(&offset))?;
    let puzzle = standing.puzzle;
    let mut text = format!("{}\n{}\n", inert(&spell(&puzzle.name)), standing.in_words(STEPS_SHOWN));
    let answer = standing.outcome.as_ref().and_then(|outcome| outcome.verdict.answer());
    let game = standing.outcome.as_ref().and_then(|outcome| outcome.game.as_ref());
    if let Some(game) = game.filter(|game| !game.moves.is_empty()) {
        text.push('\n');
        text.extend(game.moves.iter().map(|(name, value)| match value {
            MoveValue::WinsIn(moves) => format!("{name} wins in {moves}\n"),
            MoveValue::Draws => format!("{name} draws\n"),
            MoveValue::LosesIn(moves) => format!("{name} loses in {moves}\n"),
        }));
    }
    if let Some((answer, model)) =
        answer.filter(|answer| answer.steps().len() <= STEPS_SHOWN).zip(puzzle.model.as_ref())
    {
        text.extend(duals_in_words(answer).map(|dual| dual + "\n"));
        text += &format!("\nat the end\n{}", sketch::plain(&model.draw(answer.steps())));
    }
    let on_name = (puzzle.name_span.start..=puzzle.name_span.end).contains(&offset);
    Some((if on_name { puzzle.name_span } else { Span { start: offset, end: offset } }, text, ""))
}
