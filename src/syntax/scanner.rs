//! A fast path that builds the tree of well-formed text without pest, which takes twenty times as long over it.
//!
//! The scanner gives up at anything unusual, such as a misplaced brace, and the grammar then parses the whole section.
//! A property test holds the two to the same tree.

use std::ops::Range;

use pest::Parser;

use super::word::is_space;
use super::{Body, Grammar, Node, Rule, Tree};
use crate::text::source::Span;

/// The tree of a `section` of `text`, or `None` if that needs the grammar.
pub(super) fn scan(text: &str, section: Range<usize>) -> Option<Tree> {
    let mut scanner = Scanner { text: &text[..section.end], at: section.start, comments: Vec::new() };
    let mut blocks = Vec::new();
    while scanner.peek().is_some() {
        blocks.push(scanner.node(|scanner| {
            let statement = scanner.node(Scanner::line)?;
            (!scanner.opens_a_block(&statement)).then_some(statement)
        })?);
    }
    Some(Tree { blocks, comments: scanner.comments })
}

struct Scanner<'a> {
    text: &'a str,
    at: usize,
    comments: Vec<Span>,
}

impl Scanner<'_> {
    /// Skips spaces, line ends and comments, and returns the next byte.
    fn peek(&mut self) -> Option<u8> {
        loop {
            match *self.text.as_bytes().get(self.at)? {
                b' ' | b'\t' | b'\n' | b'\r' | b';' => self.at += 1,
                b'#' => {
                    let comment = self.advance_to(self.line_end());
                    self.comments.push(comment);
                }
                byte => return Some(byte),
            }
        }
    }

    fn line_end(&self) -> usize {
        let rest = &self.text.as_bytes()[self.at..];
        self.at + memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len())
    }

    /// Moves on to `end`, and returns the span passed over, without its trailing spaces.
    fn advance_to(&mut self, end: usize) -> Span {
        let start = std::mem::replace(&mut self.at, end);
        Span::new(start, start + self.text[start..end].trim_end_matches(is_space).len())
    }

    /// Reads the text of one line, up to a brace, a `;` or a comment.
    fn line(&mut self) -> Option<Span> {
        let is_mark = |byte: &u8| matches!(byte, b';' | b'{' | b'}' | b'#');
        let rest = &self.text.as_bytes()[self.at..];
        let length = rest.iter().position(|byte| is_mark(byte) || matches!(byte, b'\n' | b'\r' | b'"'))?;
        if !rest[0].is_ascii() || length == 0 {
            return None;
        }
        let end = match rest[length] {
            // A `#` that touches a word is part of the text.
            b'#' if rest[length - 1] != b' ' => return None,
            // A mark may be inside the string or outside it.
            b'"' => Some(self.line_end()).filter(|&end| !rest[..end - self.at].iter().any(is_mark))?,
            _ => self.at + length,
        };
        Some(self.advance_to(end))
    }

    /// Reads a line, and the braces that follow it if there are any.
    fn node<Child>(&mut self, child: impl Fn(&mut Self) -> Option<Child>) -> Option<Node<Child>> {
        let (head, mut children) = (self.line()?, Vec::new());
        if self.peek() != Some(b'{') {
            return Some(Node { head, body: None, damaged: false });
        }
        let open = self.advance_to(self.at + 1);
        // Many blocks have one statement, and many statements have a few rows.
        children.reserve_exact((64 / size_of::<Child>()).max(1));
        while self.peek()? != b'}' {
            children.push(child(self)?);
        }
        let close = self.advance_to(self.at + 1);
        Some(Node {
            head,
            body: Some(Body { open, children, close: Some(close), end: close.end }),
            damaged: false,
        })
    }

    /// Whether what looks like a statement is the header of a new block, so that the block around it is unclosed.
    fn opens_a_block(&self, statement: &Node<Span>) -> bool {
        statement.body.as_ref().is_some_and(|body| {
            self.text[statement.head.range()].contains(is_space)
                && Grammar::parse(Rule::header, &self.text[statement.head.to(body.open).range()]).is_ok()
        })
    }
}
