//! What may be typed at the cursor. Keywords come from each kind's table of statements, and names from the notes
//! that checking the file leaves behind.

use super::cursor::{Cursor, is_between_braces, statements};
use super::edits::{Edit, EditMaker};
use super::open_file::OpenFile;
use super::steps::steps_up_to;
use crate::document::{Document, Introduction, block_guides};
use crate::model::COMMON_NAMES;
use crate::model::schema::{Form, Guide, Rows, Slot};
use crate::syntax::{
    Block, POWERS, Rule, Statement, Text, UP_TO_ORDER, is_word_character, normalized, spell, spell_step,
};
use crate::text::sorting::SharedSort;
use crate::text::source::Span;

/// The most names that are offered at once.
const MAX_NAMES: usize = 5000;
/// What follows a keyword that takes a quoted string.
const STRING_SNIPPET: &str = " \"$0\"";

#[derive(Default)]
pub struct Completions {
    pub items: Vec<Completion>,
    /// Whether names were left out, so that the editor should ask again as the word changes.
    pub is_incomplete: bool,
}

pub struct Completion {
    pub label: String,
    pub kind: CompletionKind,
    pub edit: Edit,
    /// Whether the edit's text is a snippet, in which `$0` marks the cursor and `${1:name}` a placeholder.
    pub is_snippet: bool,
    /// How the statement is written.
    pub usage: Option<&'static str>,
    pub documentation: Option<&'static str>,
    /// What the editor should match the typed text against, if not the label.
    pub filter_text: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CompletionKind {
    /// A whole example of a block.
    Block,
    /// The keyword of a statement.
    Keyword,
    /// A name or another argument of a statement.
    Value,
}

impl Completion {
    fn new(label: &str, kind: CompletionKind, edit: Edit) -> Self {
        let label = label.into();
        Self { label, kind, edit, is_snippet: false, usage: None, documentation: None, filter_text: None }
    }

    fn of_form(form: &Form, label: &str, edit: Edit, is_snippet: bool) -> Self {
        let plain = Self::new(label, CompletionKind::Keyword, edit);
        Self { usage: Some(form.usage), documentation: Some(form.doc), is_snippet, ..plain }
    }
}

/// Turns a name into the text that a file must write for it.
type Spelling = fn(&str) -> std::borrow::Cow<'_, str>;

/// The completions at `offset`. `snippets` says whether the editor can expand snippets.
pub fn completions(file: &OpenFile, offset: u32, snippets: bool) -> Completions {
    let Ok(maker) = file.edit_maker() else { return Completions::default() };
    let document = file.annotated();
    let comments = &document.tree.comments;
    let last_comment = comments[..comments.partition_point(|comment| comment.start < offset)].last();
    if last_comment.is_some_and(|comment| file.source.line_of(comment.start) == file.source.line_of(offset)) {
        return Completions::default();
    }
    let cursor = Cursor::new(document, offset);
    let word = word_before(file, offset);
    let items = match (cursor.block.zip(cursor.forms), cursor.statement.zip(cursor.form(file.source))) {
        (None, _) if cursor.block.is_some_and(|block| block.head.start < word.start) => Vec::new(),
        (None, _) => {
            let mut items = blocks(&maker, word, snippets);
            items.extend(introduction_keywords(&document.introduction, &maker, word, snippets));
            items
        }
        (Some((block, _)), Some((statement, (form, keyword, _))))
            if is_past_keyword(statement, form, keyword, offset) =>
        {
            let (word, spelling): (_, Spelling) = match form.rule {
                Rule::step_list | Rule::solution_line => (whole_step(file, word), spell_step),
                Rule::count_line | Rule::unique_line => (word, |words| words.into()),
                _ => (word, spell),
            };
            let names = arguments(file, document, block, (statement, form, keyword), word);
            return values(file, &maker, names, word, spelling);
        }
        (Some(_), _) if cursor.statement.is_some_and(|statement| is_between_braces(statement, offset)) => {
            Vec::new()
        }
        (Some((block, forms)), _) => {
            keywords(file, &maker, (block, forms), cursor.statement, offset, snippets)
        }
    };
    Completions { items, is_incomplete: false }
}

/// Whether the cursor is among a statement's arguments. If the statement needs rows, those start only at its brace:
/// after `goal ` the author may still be typing a longer keyword, such as `goal same`.
fn is_past_keyword(statement: &Statement, form: &Form, keyword: Span, offset: u32) -> bool {
    is_between_braces(statement, offset) || (offset > keyword.end && form.rows != Rows::Required)
}

/// The part of a name that is typed so far. It includes an opening quote, and a closing one just after the cursor.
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

/// Extends `word` backward over the earlier squares of a capture such as `d4:b6`.
fn whole_step(file: &OpenFile, word: Span) -> Span {
    let before =
        file.source.text[..word.start as usize].trim_end_matches(|c| is_word_character(c) || c == ':');
    Span { start: before.len() as u32, ..word }
}

fn blocks(maker: &EditMaker, word: Span, snippets: bool) -> Vec<Completion> {
    let block = |(keyword, guide): (&str, &Guide)| {
        let example = guide.example.replace("NAME", if snippets { "${1:name}" } else { "name" });
        let plain = Completion::new(keyword, CompletionKind::Block, maker.replace(word, example)?);
        Some(Completion { documentation: Some(guide.doc), is_snippet: snippets, ..plain })
    };
    block_guides().filter_map(block).collect()
}

/// The keywords that the file's introduction can still take, if `word` stands before the first block.
fn introduction_keywords(
    introduction: &Introduction,
    maker: &EditMaker,
    word: Span,
    snippets: bool,
) -> Vec<Completion> {
    let has_other_title = introduction.title.as_ref().is_some_and(|title| title.span.start != word.start);
    let is_allowed = |form: &&Form| word.start <= introduction.end && (form.repeats || !has_other_title);
    let line = |form: &Form| {
        let ending = if snippets { STRING_SNIPPET } else { "" };
        let edit = maker.replace(word, format!("{}{ending}", form.keyword))?;
        Some(Completion::of_form(form, form.keyword, edit, snippets))
    };
    Introduction::FORMS.iter().filter(is_allowed).filter_map(line).collect()
}

/// The keywords of the statements that the block can still take. `typing` is the statement at the cursor.
fn keywords(
    file: &OpenFile,
    maker: &EditMaker,
    (block, forms): (&Block, &'static [Form]),
    typing: Option<&Statement>,
    offset: u32,
    snippets: bool,
) -> Vec<Completion> {
    let others = statements(file.source, block)
        .filter(|(statement, _)| typing.is_none_or(|typing| !std::ptr::eq(typing, *statement)));
    let given: Vec<Slot> = others.map(|(_, (form, ..))| form.slot).collect();
    let typed = Span { start: typing.map_or(offset, |statement| statement.head.start), end: offset };
    let words_done = file.source.slice(typed).rsplit_once(' ').map(|(done, _)| done);
    let allowed = forms.iter().filter(|form| form.repeats || !given.contains(&form.slot));
    let statement = |form: &Form| {
        let (label, replaced) = match words_done {
            Some(done) => (form.keyword_after(done)?, word_before(file, offset)),
            None => (form.keyword, typed),
        };
        let needs_braces =
            form.rows == Rows::Required && typing.is_none_or(|statement| statement.body.is_none());
        let ending = match form.rule {
            _ if !snippets => "",
            _ if needs_braces => " {\n\t$0\n}",
            Rule::one_string => STRING_SNIPPET,
            Rule::nothing | Rule::maybe_within | Rule::unique_line => "",
            _ => " ",
        };
        let edit = maker.replace(replaced, format!("{label}{ending}"))?;
        Some(Completion::of_form(form, label, edit, snippets))
    };
    allowed.filter_map(statement).collect()
}

/// The names and other values that may replace `word` in a statement.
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
        Rule::solution_line => {
            let line = steps_up_to(document, block, statement, Span { start: keyword.end, end: word.start });
            line.map(|(model, steps)| model.next_steps(&steps)).unwrap_or_default()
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

/// Makes a completion of each name. If there are too many, only those that match the typed `word` best are kept.
fn values(
    file: &OpenFile,
    maker: &EditMaker,
    mut names: Vec<Text>,
    word: Span,
    spelling: Spelling,
) -> Completions {
    let (typed, is_incomplete) = (file.source.slice(word), names.len() > MAX_NAMES);
    if is_incomplete {
        let typed = normalized(typed.trim_matches('"'));
        let folded = typed.to_lowercase();
        names.sort_on(|name| (match_rank(name, &typed, &folded), name.len()));
        names.truncate(MAX_NAMES);
    }
    let value = |name: &Text| {
        let filter_text = typed.starts_with('"').then(|| format!("\"{name}\""));
        let plain = Completion::new(name, CompletionKind::Value, maker.replace(word, spelling(name))?);
        Some(Completion { filter_text, ..plain })
    };
    Completions { items: names.iter().filter_map(value).collect(), is_incomplete }
}

/// Ranks a name by the loose matching that editors use: 0 if `typed` is a prefix of it, 1 if a prefix in another letter
/// case, 2 if a subsequence, and otherwise 3. `folded` is `typed` in lower case.
fn match_rank(name: &str, typed: &str, folded: &str) -> u8 {
    let lower = name.to_lowercase();
    let mut rest = lower.chars();
    let tests = [
        name.starts_with(typed),
        lower.starts_with(folded),
        folded.chars().all(|c| rest.any(|own| own == c)),
    ];
    tests.into_iter().take_while(|passes| !passes).count() as u8
}
