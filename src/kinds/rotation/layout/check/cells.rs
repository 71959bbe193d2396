//! Reads a layout's `cells`, and the names of cells in other statements.

use std::sync::Arc;

use crate::kinds::rotation::layout::moves::MAX_CELLS;
use crate::kinds::rotation::layout::shape::{Row, Shape};
use crate::model::schema::items::{Item, read_items};
use crate::model::schema::notes::{DeclarationSite, Role};
use crate::model::schema::{Checked, Context, Names, Statement};
use crate::syntax::{Rule, Text, Token};
use crate::text::diagnostic::{Code, Diagnostic};
use crate::text::prose::quoted;
use crate::text::source::{Source, Span};

/// A shape with its source positions.
pub struct DeclaredCells {
    pub shape: Arc<Shape>,
    pub source: Arc<Source>,
    /// The `cells` keyword.
    pub keyword: Span,
    pub row_spans: Vec<Span>,
    cell_spans: Vec<Span>,
}

impl DeclaredCells {
    pub fn read(statement: &Statement, cx: &mut Context) -> Checked<Self> {
        let (mut names, mut spans) = (Vec::<Text>::new(), Vec::new());
        let rows = cx.each(statement.rows(), |cx, &span| {
            let items = read_items(span, cx)?;
            let mut columns = Vec::new();
            cx.each(items.iter().enumerate(), |cx, (column, (item, at))| {
                let name = match item {
                    Item::Gap => return Ok(()),
                    Item::Word(name) => name,
                    Item::Any => {
                        return cx.fail(Diagnostic::new(Code::BadItem, *at, "`?` cannot name a cell"));
                    }
                };
                if let Some(first) = names.iter().take(MAX_CELLS).position(|other| other == name) {
                    let diagnostic = Diagnostic::new(
                        Code::DuplicateName,
                        *at,
                        format!("two cells are called {}", quoted(name)),
                    );
                    return cx.fail(
                        diagnostic
                            .related(spans[first], "the first is here")
                            .help("`cells` names each cell once; tiles go in `board`"),
                    );
                }
                names.push(name.clone());
                spans.push(*at);
                columns.push(column);
                Ok(())
            })?;
            Ok(Row { columns, width: items.len() })
        })?;
        if let Some(&extra) = spans.get(MAX_CELLS) {
            let message = format!("this layout has {} cells, and the most is {MAX_CELLS}", names.len());
            return cx.fail(Diagnostic::new(Code::OverLimit, extra, message));
        }
        if names.is_empty() {
            return cx.fail(Diagnostic::new(Code::EmptyList, statement.keyword, "this layout has no cells"));
        }
        let cells = Self {
            shape: Arc::new(Shape { names, rows }),
            source: cx.source.clone(),
            keyword: statement.keyword,
            row_spans: statement.rows().into(),
            cell_spans: spans,
        };
        cells.cell_spans.iter().enumerate().for_each(|(cell, &span)| cells.note(cell, span, cx));
        Ok(cells)
    }

    fn note(&self, cell: usize, span: Span, cx: &mut Context) {
        if let Some(notes) = &mut cx.notes {
            let home = DeclarationSite::new(&self.source, self.cell_spans[cell], self.keyword.start);
            notes.mention(span, &*self.shape.names[cell], Role::Cell, Some(home));
        }
    }

    fn cell(&self, token: Token, cx: &mut Context) -> Checked<u8> {
        let name = cx.value(token);
        let cell = self
            .shape
            .names
            .iter()
            .position(|other| *other == name)
            .inspect(|&cell| self.note(cell, token.span, cx));
        cell.map(|cell| cell as u8).ok_or_else(|| {
            let meant = cx.respell(&name, &self.shape.names);
            let diagnostic = Diagnostic::new(
                Code::UnknownCell,
                token.span,
                format!("there is no cell called {}", quoted(&name)),
            );
            cx.report(self.point_at(diagnostic, self.keyword, "the cells are named here", cx).suggest(meant))
        })
    }

    /// Reads groups of cell names, in which no cell may appear twice. `whole` is what the message calls their
    /// statement, such as "move".
    pub(crate) fn distinct_groups(
        &self,
        groups: &[&[Token]],
        whole: &str,
        cx: &mut Context,
    ) -> Checked<Vec<Vec<u8>>> {
        let mut cells =
            self.distinct_cells(groups.iter().copied().flatten().copied(), whole, cx)?.into_iter();
        Ok(groups.iter().map(|group| cells.by_ref().take(group.len()).collect()).collect())
    }

    fn distinct_cells(
        &self,
        tokens: impl Iterator<Item = Token>,
        whole: &str,
        cx: &mut Context,
    ) -> Checked<Vec<u8>> {
        let mut seen = vec![None; self.shape.len()];
        cx.each(tokens, |cx, token| {
            let cell = self.cell(token, cx)?;
            let first = *seen[usize::from(cell)].get_or_insert(token.span);
            if first == token.span {
                return Ok(cell);
            }
            let message =
                format!("the cell {} is in this {whole} twice", quoted(&self.shape.names[usize::from(cell)]));
            cx.fail(Diagnostic::new(Code::RepeatedCell, token.span, message).related(first, "first here"))
        })
    }

    /// Adds a label at `span` in the layout's source, which may be another file.
    pub(crate) fn point_at(
        &self,
        diagnostic: Diagnostic,
        span: Span,
        label: impl Into<String>,
        cx: &Context,
    ) -> Diagnostic {
        let elsewhere = (!Arc::ptr_eq(&self.source, cx.source)).then(|| self.source.clone());
        diagnostic.related_in(elsewhere, span, label)
    }
}

impl Names for DeclaredCells {
    fn names(&self) -> &[Text] {
        &self.shape.names
    }

    fn index_of(&self, token: Token, cx: &mut Context) -> Checked<usize> {
        self.cell(token, cx).map(usize::from)
    }
}

/// The tokens inside each pair of round brackets.
pub(crate) fn bracketed(tokens: &[Token]) -> Vec<&[Token]> {
    let opened = tokens.split(|token| token.rule == Rule::cycle_open).skip(1);
    opened.filter_map(|rest| rest.split(|token| token.rule == Rule::cycle_close).next()).collect()
}
