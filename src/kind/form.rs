//! One entry in a kind's table of statements.

use crate::syntax::Rule;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rows {
    Never,
    Required,
    Optional,
}

#[derive(Clone, Copy, Debug)]
pub struct Form {
    /// One word, or two as in `expect cost`.
    pub keyword: &'static str,
    /// How it is written, with capitals for what the author fills in.
    pub usage: &'static str,
    pub doc: &'static str,
    /// What follows the keyword on its line.
    pub rule: Rule,
    pub rows: Rows,
    /// A block has at most one statement for each slot, unless the form repeats.
    pub slot: &'static str,
    pub repeats: bool,
    /// The only words it takes, if they are fixed.
    pub values: &'static [&'static str],
}

impl Form {
    pub const fn new(keyword: &'static str, rule: Rule, usage: &'static str, doc: &'static str) -> Self {
        Self { keyword, usage, doc, rule, rows: Rows::Never, slot: keyword, repeats: false, values: &[] }
    }

    pub const fn with_rows(keyword: &'static str, usage: &'static str, doc: &'static str) -> Self {
        Self::new(keyword, Rule::nothing, usage, doc).rows(Rows::Required)
    }

    pub const fn rows(self, rows: Rows) -> Self {
        Self { rows, ..self }
    }

    pub const fn slot(self, slot: &'static str) -> Self {
        Self { slot, ..self }
    }

    pub const fn repeats(self) -> Self {
        Self { repeats: true, ..self }
    }

    pub const fn values(self, values: &'static [&'static str]) -> Self {
        Self { values, ..self }
    }

    /// The keyword's two words; the second may be empty.
    pub fn words(&self) -> (&'static str, &'static str) {
        let first = self.keyword.bytes().position(|byte| byte == b' ').unwrap_or(self.keyword.len());
        (&self.keyword[..first], self.keyword.get(first + 1..).unwrap_or(""))
    }
}
