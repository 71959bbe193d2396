//! New `.puz` text, written line by line in the one style.

use std::fmt::{Display, Write};

use super::printer::INDENT;
use crate::syntax::in_quotes;

#[derive(Default)]
pub struct Draft {
    pub text: String,
    depth: usize,
    after_block: bool,
}

impl Draft {
    pub fn line(&mut self, line: impl Display) {
        if std::mem::take(&mut self.after_block) {
            self.text.push('\n');
        }
        self.text.extend(std::iter::repeat_n(INDENT, self.depth));
        let _ = writeln!(self.text, "{line}");
    }

    /// Writes `head`, and in braces whatever `body` writes.
    pub fn block(&mut self, head: impl Display, body: impl FnOnce(&mut Self)) {
        self.line(format_args!("{head} {{"));
        self.depth += 1;
        body(self);
        self.depth -= 1;
        self.line("}");
        self.after_block = self.depth == 0;
    }

    pub fn string(&mut self, keyword: &str, value: &str) {
        self.line(format_args!("{keyword} {}", in_quotes(value)));
    }

    /// One comment for each line of `text` that is not blank.
    pub fn comment(&mut self, text: &str) {
        for line in text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty()) {
            self.line(format_args!("# {line}"));
        }
    }
}
