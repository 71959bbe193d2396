//! What may be typed at the cursor. All of it comes from the kinds' tables and from their checks.

use gen_lsp_types::{
    CompletionItem, CompletionItemKind as Kind, CompletionItemTextEdit, CompletionList, CompletionResponse,
    Documentation, InsertTextFormat,
};

use crate::cli::lsp::cursor::{Cursor, is_between_braces, statements};
use crate::cli::lsp::open_file::OpenFile;
use crate::document::{Document, block_guides};
use crate::model::COMMON_NAMES;
use crate::model::schema::{Expect, Form, Guide, Rows, Slot};
use crate::syntax::{
    Block, POWERS, Rule, Statement, Text, UP_TO_ORDER, is_word_character, normalized, read_line, spell,
    spell_step,
};
use crate::text::source::Span;

const MAX_ITEMS: usize = 5000;

/// How a file writes a name.
type Spelling = fn(&str) -> std::borrow::Cow<'_, str>;

pub fn at(file: &OpenFile, offset: u32) -> CompletionResponse {
    let document = file.annotated();
    let comments = &document.tree.comments;
    let last_comment = comments[..comments.partition_point(|comment| comment.start < offset)].last();
    if last_comment.is_some_and(|comment| file.source.line_of(comment.start) == file.source.line_of(offset)) {
        return Vec::new().into();
    }
    let cursor = Cursor::new(document, offset);
    let word = word_before(file, offset);
    let items = match (cursor.block.zip(cursor.forms), cursor.statement.zip(cursor.form(file.source))) {
        (None, _) if cursor.block.is_some_and(|block| block.head.start < word.start) => Vec::new(),
        (None, _) => blocks(file, word),
        (Some((block, _)), Some((statement, (form, keyword, _))))
            if is_past_keyword(statement, form, keyword, offset) =>
        {
            let (word, spelling): (_, Spelling) = match form.rule {
                Rule::step_list => (whole_step(file, word), spell_step),
                Rule::count_line | Rule::unique_line => (word, |words| words.into()),
                _ => (word, spell),
            };
            return names(
                file,
                arguments(file, document, block, (statement, form, keyword), word),
                word,
                spelling,
            );
        }
        (Some(_), _) if cursor.statement.is_some_and(|statement| is_between_braces(statement, offset)) => {
            Vec::new()
        }
        (Some((block, forms)), _) => keywords(file, block, forms, cursor.statement, offset),
    };
    items.into()
}

/// After `goal ` a second word may follow, so a keyword that wants rows lasts until its brace.
fn is_past_keyword(statement: &Statement, form: &Form, keyword: Span, offset: u32) -> bool {
    is_between_braces(statement, offset) || (offset > keyword.end && form.rows != Rows::Required)
}

/// The part of a name that is typed so far, with its opening quote if it has one.
fn word_before(file: &OpenFile, offset: u32) -> Span {
    let line = file.source.line_span(file.source.line_of(offset));
    let before = file.source.slice(Span { start: line.start, end: offset });
    let start = match before.rfind('"').filter(|_| before.matches('"').count() % 2 == 1) {
        Some(quote) => quote,
        None => {
            let run = before.trim_end_matches(|c| is_word_character(c) || c == '-').len();
            before[run..].rfind("--").map_or(run, |arrow| run + arrow + 2)
        }
    };
    let closing_quote =
        before[start..].starts_with('"') && file.source.text[offset as usize..].starts_with('"');
    Span { start: line.start + start as u32, end: offset + u32::from(closing_quote) }
}

/// A `word`, with the squares before it in a capture such as `d4:b6`.
fn whole_step(file: &OpenFile, word: Span) -> Span {
    let before =
        file.source.text[..word.start as usize].trim_end_matches(|c| is_word_character(c) || c == ':');
    Span { start: before.len() as u32, ..word }
}

fn item(
    file: &OpenFile,
    label: &str,
    kind: Kind,
    replaced: Span,
    text: impl Into<String>,
) -> Option<CompletionItem> {
    let text_edit = Some(CompletionItemTextEdit::TextEdit(file.edits()?.replace(replaced, text)?));
    Some(CompletionItem { label: label.into(), kind: Some(kind), text_edit, ..CompletionItem::default() })
}

fn blocks(file: &OpenFile, word: Span) -> Vec<CompletionItem> {
    let snippets = file.client.takes_snippets;
    let block = |(keyword, guide): (&str, &Guide)| {
        Some(CompletionItem {
            documentation: Some(Documentation::String(guide.doc.into())),
            insert_text_format: snippets.then_some(InsertTextFormat::Snippet),
            ..item(
                file,
                keyword,
                Kind::Snippet,
                word,
                guide.example.replace("NAME", if snippets { "${1:name}" } else { "name" }),
            )?
        })
    };
    block_guides().filter_map(block).collect()
}

fn keywords(
    file: &OpenFile,
    block: &Block,
    forms: &'static [Form],
    typing: Option<&Statement>,
    offset: u32,
) -> Vec<CompletionItem> {
    let others = statements(file.source, block)
        .filter(|(statement, _)| typing.is_none_or(|typing| !std::ptr::eq(typing, *statement)));
    let given: Vec<Slot> = others.map(|(_, (form, ..))| form.slot).collect();
    let typed = Span { start: typing.map_or(offset, |statement| statement.head.start), end: offset };
    let words_done = file.source.slice(typed).rsplit_once(' ').map(|(done, _)| done);
    let open = forms.iter().filter(|form| form.repeats || !given.contains(&form.slot));
    let statement = |form: &Form| {
        let (label, replaced) = match words_done {
            Some(done) => (form.keyword_after(done)?, word_before(file, offset)),
            None => (form.keyword, typed),
        };
        let needs_braces =
            form.rows == Rows::Required && typing.is_none_or(|statement| statement.body.is_none());
        let ending = match form.rule {
            _ if !file.client.takes_snippets => "",
            _ if needs_braces => " {\n\t$0\n}",
            Rule::one_string => " \"$0\"",
            Rule::nothing | Rule::maybe_within | Rule::unique_line => "",
            _ => " ",
        };
        Some(CompletionItem {
            detail: Some(form.usage.into()),
            documentation: Some(Documentation::String(form.doc.into())),
            insert_text_format: file.client.takes_snippets.then_some(InsertTextFormat::Snippet),
            ..item(file, label, Kind::Keyword, replaced, format!("{label}{ending}"))?
        })
    };
    open.filter_map(statement).collect()
}

fn arguments(
    file: &OpenFile,
    document: &Document,
    block: &Block,
    (statement, form, keyword): (&Statement, &Form, Span),
    word: Span,
) -> Vec<Text> {
    let before = file.source.slice(Span { start: keyword.end, end: word.start });
    let offered = |slot| document.offered(block.head.start, slot);
    match form.rule {
        Rule::step_list if form.slot == Expect::Solution.into() => {
            next_steps(document, block, statement, Span { start: keyword.end, end: word.start })
                .unwrap_or_default()
        }
        Rule::move_line if before.contains('=') => offered(Slot::MOVE_PARTS),
        Rule::move_line if before.trim_end().ends_with(')') => vec![POWERS.into()],
        Rule::move_line if !before.contains('(') => Vec::new(),
        Rule::count_line if before.split_whitespace().count() == 1 => vec![UP_TO_ORDER.into()],
        Rule::unique_line if before.trim().is_empty() => vec![UP_TO_ORDER.into()],
        _ if form.row_rule == Rule::colour_row && before.trim_end().ends_with(':') => {
            COMMON_NAMES.map(Text::from).into()
        }
        _ if form.is_grid => Vec::new(),
        _ if [Rule::estimate_row, Rule::place_row].contains(&form.row_rule)
            && before.rsplit(['\n', '\r', ',', ';']).next().is_some_and(|entry| entry.contains(':')) =>
        {
            Vec::new()
        }
        _ if !form.values.is_empty() => form.values.iter().map(|&value| value.into()).collect(),
        _ => offered(form.slot),
    }
}

/// Of too many names, those most like the typed `word`. The client then asks again as the word changes.
fn names(file: &OpenFile, mut names: Vec<Text>, word: Span, spelling: Spelling) -> CompletionResponse {
    let (typed, is_incomplete) = (file.source.slice(word), names.len() > MAX_ITEMS);
    if is_incomplete {
        let typed = normalized(typed.trim_matches('"'));
        let folded = typed.to_lowercase();
        names.sort_by_cached_key(|name| (unlikeness(name, &typed, &folded), name.len()));
        names.truncate(MAX_ITEMS);
    }
    let name = |name: &Text| {
        let filter_text = typed.starts_with('"').then(|| format!("\"{name}\""));
        Some(CompletionItem { filter_text, ..item(file, name, Kind::Value, word, spelling(name))? })
    };
    let items: Vec<CompletionItem> = names.iter().filter_map(name).collect();
    match is_incomplete {
        true => CompletionList { is_incomplete, items, ..CompletionList::default() }.into(),
        false => items.into(),
    }
}

/// Clients match loosely: in any case, and with gaps. `folded` is `typed` in lower case.
fn unlikeness(name: &str, typed: &str, folded: &str) -> u8 {
    let lower = name.to_lowercase();
    let mut rest = lower.chars();
    let tests = [
        name.starts_with(typed),
        lower.starts_with(folded),
        folded.chars().all(|c| rest.any(|own| own == c)),
    ];
    tests.into_iter().take_while(|passes| !passes).count() as u8
}

/// The legal steps after those that stand in `typed`.
fn next_steps(document: &Document, block: &Block, statement: &Statement, typed: Span) -> Option<Vec<Text>> {
    let (model, text) = (document.notes.models.get(&block.head.start)?, &document.source.text);
    let lines = [Span { start: typed.start, end: statement.head.end }]
        .into_iter()
        .chain(statement.children().iter().copied());
    let mut tokens = Vec::new();
    for line in lines.filter(|line| line.start < typed.end) {
        tokens.extend(read_line(Rule::step_list, text, Span { end: line.end.min(typed.end), ..line }).ok()?);
    }
    let steps =
        Vec::from_iter(model.notation().steps_in(tokens.into_iter(), text).into_iter().map(|(step, _)| step));
    model.replay(&steps).ok().map(|_| model.next_steps(&steps))
}
