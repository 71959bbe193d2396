//! Builds new `.puz` text line by line. The result is in the standard style, except that rows may still need
//! formatting.

use std::collections::BTreeMap;
use std::fmt::{Display, Write};

use super::printer::INDENT;
use crate::kinds::rotation::layout::moves::cycles;
use crate::model::scene::Place;
use crate::syntax::{in_quotes, spell};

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

    /// Writes `head`, followed in braces by whatever `body` writes.
    pub fn block(&mut self, head: impl Display, body: impl FnOnce(&mut Self)) {
        self.line(format_args!("{head} {{"));
        self.depth += 1;
        body(self);
        self.depth -= 1;
        self.line("}");
        self.after_block = self.depth == 0;
    }

    /// Writes a statement whose rows are a grid. Every place that is not among `spots` becomes a gap.
    pub fn grid(&mut self, keyword: &str, spots: impl IntoIterator<Item = (Place, impl AsRef<str>)>) {
        let spots: BTreeMap<Place, _> = spots.into_iter().collect();
        let (height, width) = spots
            .keys()
            .fold((0, 0), |(height, width), place| (height.max(place.0 + 1), width.max(place.1 + 1)));
        self.block(keyword, |draft| {
            for row in 0..height {
                let item = |column| spots.get(&(row, column)).map_or(".".into(), |item| spell(item.as_ref()));
                draft.line(Vec::from_iter((0..width).map(item)).join(" "));
            }
        });
    }

    /// Writes a `move` statement for the permutation `sends` of `cells`. `names` goes before its cycles, and `ending`
    /// after them.
    pub fn permutation(&mut self, names: &str, sends: &[u8], cells: &[impl AsRef<str>], ending: &str) {
        let written =
            |cycle: Vec<usize>| Vec::from_iter(cycle.into_iter().map(|cell| cells[cell].as_ref())).join(" ");
        let cycles = Vec::from_iter(cycles(sends).into_iter().map(written));
        self.line(format_args!("move {names} ({}) {ending}", cycles.join(") (")));
    }

    pub fn string(&mut self, keyword: &str, value: &str) {
        self.line(format_args!("{keyword} {}", in_quotes(value)));
    }

    /// Writes a comment for each line of `text` that is not blank.
    pub fn comment(&mut self, text: &str) {
        for line in text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty()) {
            self.line(format_args!("# {line}"));
        }
    }
}
