//! Builds the tree from the grammar's first tier.

use pest::Parser;
use pest::iterators::Pair;

use super::braces::{self, Nested};
use super::word::is_space;
use super::{Block, Body, Grammar, Node, Rule, Statement, Tree};
use crate::diagnostic::{Code, Diagnostic};
use crate::source::{Source, Span};

/// The tree of any text, and what is wrong with its braces.
pub fn parse(source: &Source) -> (Tree, Vec<Diagnostic>) {
    let mut builder = Builder { base: 0, tree: Tree::default(), nested: Vec::new() };
    let mut diagnostics = Vec::new();
    while builder.base < source.text.len() {
        let Ok(pairs) = Grammar::parse(Rule::part, &source.text[builder.base..]) else {
            // The outline accepts any text, so only pest's guard of its stack can lead here.
            let span = Span::new(builder.base, builder.base);
            diagnostics.push(Diagnostic::new(Code::OverLimit, span, "there is no room to parse this file"));
            break;
        };
        let mut end = source.text.len();
        for pair in pairs {
            end = builder.base + pair.as_span().end();
            match pair.as_rule() {
                Rule::comment => builder.comment(&pair),
                Rule::close => {
                    builder.tree.blocks.push(Node { head: builder.span(&pair), body: None, damaged: false });
                }
                Rule::block => {
                    let mut block = builder.block(pair);
                    braces::check(source, &mut block, &builder.nested, &mut diagnostics);
                    builder.nested.clear();
                    builder.tree.blocks.push(block);
                }
                _ => {}
            }
        }
        builder.base = end;
    }
    (builder.tree, diagnostics)
}

struct Builder {
    /// Where the part being parsed starts.
    base: usize,
    tree: Tree,
    /// Braces within the rows of the current block.
    nested: Vec<Nested>,
}

impl Builder {
    fn span(&self, pair: &Pair<Rule>) -> Span {
        let span = pair.as_span();
        Span::new(self.base + span.start(), self.base + span.end())
    }

    fn trimmed(&self, pair: &Pair<Rule>) -> Span {
        self.span(pair).slice(0..pair.as_str().trim_end_matches(is_space).len())
    }

    fn comment(&mut self, pair: &Pair<Rule>) {
        self.tree.comments.push(self.trimmed(pair));
    }

    fn block(&mut self, pair: Pair<Rule>) -> Block {
        self.node(pair, |builder, child| {
            let statement = builder.statement(child);
            Some((statement.span().end, statement))
        })
    }

    fn statement(&mut self, pair: Pair<Rule>) -> Statement {
        self.node(pair, |builder, child| {
            if child.as_rule() == Rule::text {
                let row = builder.trimmed(&child);
                return Some((row.end, row));
            }
            let open = builder.span(&child).slice(0..1);
            let too_deep = child.into_inner().find(|inner| inner.as_rule() == Rule::too_deep);
            builder
                .nested
                .push(Nested { open, too_deep: too_deep.map(|pair| builder.span(&pair).slice(0..1)) });
            None
        })
    }

    /// `read_child` gives a child and where it ends.
    fn node<Child>(
        &mut self,
        pair: Pair<Rule>,
        read_child: impl Fn(&mut Self, Pair<Rule>) -> Option<(u32, Child)>,
    ) -> Node<Child> {
        let mut node = Node { head: self.span(&pair).slice(0..0), body: None, damaged: false };
        let parts = pair.into_inner();
        let capacity = parts.len().saturating_sub(3);
        for part in parts {
            match (part.as_rule(), &mut node.body) {
                (Rule::comment, _) => self.comment(&part),
                (Rule::open, body) => {
                    let open = self.span(&part);
                    *body = Some(Body {
                        open,
                        children: Vec::with_capacity(capacity),
                        close: None,
                        end: open.end,
                    });
                }
                (_, None) => node.head = self.trimmed(&part),
                (Rule::close, Some(body)) => {
                    body.close = Some(self.span(&part));
                    body.end = self.span(&part).end;
                }
                (_, Some(body)) => {
                    if let Some((end, child)) = read_child(self, part) {
                        body.children.push(child);
                        body.end = end;
                    }
                }
            }
        }
        node
    }
}
