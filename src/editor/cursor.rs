//! Finds the block and the statement at a cursor, even in a half-typed file.

use crate::document::{Document, forms_of};
use crate::model::schema::Form;
use crate::syntax::{Block, Node, Rule, Statement, first_word, read_line};
use crate::text::source::{Source, Span};

pub(super) struct Cursor<'a> {
    /// The block that has the cursor on its first line or between its braces.
    pub block: Option<&'a Block>,
    /// The statements that the block allows, if the cursor is between its braces.
    pub forms: Option<&'static [Form]>,
    /// The statement that has the cursor on its first line or among its rows.
    pub statement: Option<&'a Statement>,
}

impl<'a> Cursor<'a> {
    pub(super) fn new(document: &'a Document, offset: u32) -> Self {
        let source = &document.source;
        let block = node_at(&document.tree.blocks, source, offset);
        let inside = block.filter(|block| is_between_braces(block, offset));
        let statement = inside.and_then(|block| node_at(block.children(), source, offset));
        Self { block, forms: inside.map(|block| forms_in(source, block)), statement }
    }

    /// The statement's form, its keyword and the rest of its line.
    pub(super) fn form(&self, source: &Source) -> Option<(&'static Form, Span, Span)> {
        Form::find(self.forms?, &source.text, self.statement?.head)
    }
}

fn forms_in(source: &Source, block: &Block) -> &'static [Form] {
    forms_of(source.slice(first_word(&source.text, block.head).0))
}

/// A block's statements whose keyword is known, each with its form, its keyword and the rest of its line.
pub(super) fn statements<'a>(
    source: &'a Source,
    block: &'a Block,
) -> impl Iterator<Item = (&'a Statement, (&'static Form, Span, Span))> {
    let forms = forms_in(source, block);
    block
        .children()
        .iter()
        .filter_map(move |statement| Some((statement, Form::find(forms, &source.text, statement.head)?)))
}

/// If the block is a `use`, returns the path that it names and the span of the quoted string.
pub(crate) fn used_path(source: &Source, block: &Block) -> Option<(String, Span)> {
    let (keyword, rest) = first_word(&source.text, block.head);
    let is_use = block.body.is_none() && source.slice(keyword).eq_ignore_ascii_case("use");
    let token = is_use.then(|| read_line(Rule::one_string, &source.text, rest))?.ok()?[0];
    Some((token.verbatim(&source.text), token.span))
}

pub(crate) fn is_between_braces<Child>(node: &Node<Child>, offset: u32) -> bool {
    node.body
        .as_ref()
        .is_some_and(|body| body.open.end <= offset && body.close.is_none_or(|close| offset <= close.start))
}

fn node_at<'a, Child>(nodes: &'a [Node<Child>], source: &Source, offset: u32) -> Option<&'a Node<Child>> {
    let node = nodes[..nodes.partition_point(|node| node.head.start <= offset)].last()?;
    let after_head = source.slice(Span { start: node.head.end.min(offset), end: offset });
    let on_its_line = after_head.chars().all(|c| c.is_whitespace() && !matches!(c, '\n' | '\r'));
    (on_its_line || is_between_braces(node, offset)).then_some(node)
}
