//! Reads `edges`, and finds the nodes that other statements name.

use std::cell::OnceCell;

use foldhash::HashMap;

use super::MAX_COST;
use crate::model::schema::notes::{DeclarationSite, Role};
use crate::model::schema::{Checked, Context, Dictionary, Statement};
use crate::search::Cost;
use crate::syntax::{Rule, Text, Token};
use crate::text::diagnostic::{Code, Diagnostic};
use crate::text::prose::quoted;
use crate::text::source::Span;

#[derive(Default)]
pub(super) struct Edges {
    /// The offset in the source at which the `graph` block starts.
    block: u32,
    pub nodes: Vec<Text>,
    numbers: HashMap<Text, u32>,
    /// The nodes' names for spelling suggestions. It is built when the first unknown name is met.
    dictionary: OnceCell<Dictionary>,
    /// The start, the end and the cost in millionths of each one-way edge, in file order.
    pub arcs: Vec<(u32, u32, u64)>,
}

/// The value that a statement gives to one node, if any, and where that is written.
pub(super) type Entry<T> = Option<(T, Span)>;

impl Edges {
    pub(super) fn new(block: u32) -> Self {
        Self { block, ..Self::default() }
    }

    pub(super) fn read(&mut self, edges: &Statement, cx: &mut Context) -> Checked<()> {
        let rows = cx.each(edges.rows(), |cx, &row| {
            let tokens = cx.read(Rule::edge_row, row)?;
            let mut rest = &tokens[..];
            while let [from, arrow, to, after @ ..] = rest {
                let (cost, after) = match after {
                    [colon, number, after @ ..] if colon.rule == Rule::colon => {
                        (bounded_cost(*number, "an edge costs", cx)?, after)
                    }
                    _ => (Cost::whole(1), after),
                };
                let (from, to) = (self.node(*from, cx), self.node(*to, cx));
                self.arcs.push((from, to, cost.millionths() as u64));
                if arrow.rule == Rule::two_way {
                    self.arcs.push((to, from, cost.millionths() as u64));
                }
                rest = after;
            }
            Ok(())
        });
        rows.map(drop)
    }

    /// Records a mention of a node for the editor, which treats the first mention as the node's definition.
    fn note(&self, token: Token, name: &Text, cx: &mut Context) {
        if let Some(notes) = &mut cx.notes {
            let home = || DeclarationSite::new(cx.source, token.span, self.block);
            let home = notes.step_homes.entry(name.clone()).or_insert_with(home).clone();
            notes.mention(token.span, name.clone(), Role::Node, Some(home));
        }
    }

    /// The number of the node that `token` names, which is added if it is new.
    fn node(&mut self, token: Token, cx: &mut Context) -> u32 {
        let name = cx.value(token);
        self.note(token, &name, cx);
        *self.numbers.entry(name).or_insert_with_key(|name| {
            self.nodes.push(name.clone());
            self.nodes.len() as u32 - 1
        })
    }

    pub(crate) fn known_node(&self, token: Token, cx: &mut Context) -> Checked<u32> {
        let name = cx.value(token);
        self.numbers.get(&name).copied().inspect(|_| self.note(token, &name, cx)).ok_or_else(|| {
            let meant =
                cx.respell(&name, self.dictionary.get_or_init(|| Dictionary::new(&self.nodes)).near(&name));
            let diagnostic = Diagnostic::new(
                Code::UnknownNode,
                token.span,
                format!("no edge has a node called {}", quoted(&name)),
            );
            cx.report(diagnostic.help("a node exists once an edge names it").suggest(meant))
        })
    }

    /// Reads rows of `NODE: …`, in which `value_count` numbers follow each colon. The result has an entry for every node.
    pub(super) fn entries<T: Clone>(
        &self,
        statement: &Statement,
        value_count: usize,
        read: impl Fn(&[Token], &mut Context) -> Checked<T>,
        cx: &mut Context,
    ) -> Checked<Vec<Entry<T>>> {
        let mut entries: Vec<Entry<T>> = vec![None; self.nodes.len()];
        let mut enter = |cx: &mut Context, tokens: &[Token]| {
            let (node, value) = (self.known_node(tokens[0], cx), read(&tokens[2..], cx));
            let (node, span) = (node? as usize, tokens[0].span.to(tokens[1 + value_count].span));
            let Some((_, first)) = entries[node].replace((value?, span)) else { return Ok(()) };
            let message = format!("{} is in `{}` twice", quoted(&self.nodes[node]), statement.form.keyword);
            cx.fail(
                Diagnostic::new(Code::DuplicateName, tokens[0].span, message)
                    .related(first, "first given here"),
            )
        };
        cx.each(statement.rows(), |cx, &row| {
            let tokens = cx.read(statement.form.row_rule, row)?;
            cx.each(tokens.chunks(2 + value_count), &mut enter).map(drop)
        })?;
        Ok(entries)
    }
}

/// Reads a cost of at most [`MAX_COST`]. `what` starts the clause that states the limit, as in "an edge costs".
pub(crate) fn bounded_cost(token: Token, what: &str, cx: &mut Context) -> Checked<Cost> {
    match cx.cost(token)? {
        cost if cost <= MAX_COST => Ok(cost),
        _ => Err(cx.bad_number(token, &format!("is too large: {what} at most {MAX_COST}"))),
    }
}
