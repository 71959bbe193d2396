//! Builds the tree from the grammar's outline rules, which accept any text.

use std::ops::Range;

use pest::Parser;
use pest::iterators::Pair;
use rayon::prelude::*;

use super::braces::{self, Nested};
use super::scanner;
use super::word::is_space;
use super::{Block, Body, Grammar, Node, Rule, Statement, Tree};
use crate::text::diagnostic::{Code, Diagnostic};
use crate::text::source::{Source, Span};

/// A larger file is cut into sections of about this many bytes, which are parsed in parallel.
const SECTION_BYTES: usize = 32 << 10;

/// Parses any text into a tree, and reports what is wrong with its braces.
pub fn parse(source: &Source) -> (Tree, Vec<Diagnostic>) {
    parse_in_sections(source, SECTION_BYTES)
}

fn parse_in_sections(source: &Source, section_bytes: usize) -> (Tree, Vec<Diagnostic>) {
    let mut cuts = vec![0];
    while let Some(cut) = next_header(&source.text, cuts[cuts.len() - 1] + section_bytes) {
        cuts.push(cut);
    }
    if cuts.len() == 1 {
        return parse_section(source, 0..source.text.len());
    }
    #[cfg(test)]
    cov_mark::hit!(parsed_in_sections);
    cuts.push(source.text.len());
    let sections: Vec<_> = cuts.par_windows(2).map(|cut| parse_section(source, cut[0]..cut[1])).collect();
    let (mut tree, mut diagnostics) = (Tree::default(), Vec::new());
    tree.blocks.reserve_exact(sections.iter().map(|(section, _)| section.blocks.len()).sum());
    for (section, found) in sections {
        tree.blocks.extend(section.blocks);
        tree.comments.extend(section.comments);
        diagnostics.extend(found);
    }
    (tree, diagnostics)
}

/// The offset of the first line after `from` that is a block's header. Such a line opens a block whatever precedes it,
/// so the file can safely be cut there.
fn next_header(text: &str, from: usize) -> Option<usize> {
    let mut ends = memchr::memchr2_iter(b'\n', b'\r', text.as_bytes().get(from..)?).map(|end| from + end);
    let mut start = ends.next()? + 1;
    for end in ends {
        let line = text[start..end].trim_start_matches(is_space);
        if line.contains('{') && Grammar::parse(Rule::header, line).is_ok() {
            return Some(start);
        }
        start = end + 1;
    }
    None
}

fn parse_section(source: &Source, section: Range<usize>) -> (Tree, Vec<Diagnostic>) {
    match scanner::scan(&source.text, section.clone()) {
        Some(tree) => (tree, Vec::new()),
        None => parse_with_grammar(source, section),
    }
}

fn parse_with_grammar(source: &Source, section: Range<usize>) -> (Tree, Vec<Diagnostic>) {
    let mut builder = Builder { base: section.start, tree: Tree::default(), nested: Vec::new() };
    let Ok(pairs) = Grammar::parse(Rule::file, &source.text[section]) else {
        // The outline accepts any text, so parsing fails only if pest's guard against stack overflow stops it.
        let span = Span::new(builder.base, builder.base);
        return (
            builder.tree,
            vec![Diagnostic::new(Code::OverLimit, span, "there is no room to parse this file")],
        );
    };
    let mut diagnostics = Vec::new();
    for pair in pairs {
        match pair.as_rule() {
            Rule::comment => builder.comment(&pair),
            Rule::close => {
                builder.tree.blocks.push(Node { head: builder.span(&pair), body: None, damaged: false })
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
    (builder.tree, diagnostics)
}

struct Builder {
    /// The offset in the file of the section that is being parsed.
    base: usize,
    tree: Tree,
    /// The braces that were found within the rows of the current block.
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

    /// Builds a block or a statement. `read_child` returns the offset at which a child ends, and the child.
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

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;
    use crate::testing::samples;

    #[test]
    fn the_scanner_gives_the_tree_of_the_grammar() {
        const PIECES: [&str; 20] = [
            "a {",
            "a {",
            "}",
            "}",
            "{",
            "b c",
            "1 .",
            "graph g",
            "Layout \"l\"",
            " ",
            "\t",
            "\n",
            "\n",
            "\r",
            ";",
            " # x",
            "#",
            "\"",
            "\\",
            "\u{a0}é",
        ];
        let mut scanned = 0;
        for seed in 0..20_000 {
            let rng = &mut Rng::with_seed(seed);
            let pieces = String::from_iter((0..rng.usize(..9)).map(|_| PIECES[rng.usize(..PIECES.len())]));
            let text = match seed % 10 {
                0 => samples::mangled_pair(rng),
                1..5 => format!("k {{ {pieces}}}\n"),
                _ => format!("k {{\ns {{{pieces}\n}}}}"),
            };
            let source = Source::new("test.puz", None, text);
            if let Some(tree) = scanner::scan(&source.text, 0..source.text.len()) {
                let expected = parse_with_grammar(&source, 0..source.text.len());
                assert_eq!(format!("{:?}", (tree, [(); 0])), format!("{expected:?}"), "{:?}", source.text);
                scanned += 1;
            }
        }
        assert!(scanned > 4000, "{scanned}");
    }

    #[test]
    fn sections_give_the_tree_of_the_whole_file() {
        cov_mark::check!(parsed_in_sections);
        for seed in 0..2000 {
            let rng = &mut Rng::with_seed(seed);
            let mut text = samples::mangled_pair(rng) + &samples::mangled_pair(rng);
            // Put unclosed braces, sometimes more than the nesting limit, just before a line where a section may start.
            text = text.replacen("\n}\n", &format!(" {}\n", "{".repeat(rng.usize(..10))), rng.usize(..2));
            let source =
                Source::new("test.puz", None, text.replace('\n', ["\n", "\r\n", "\r"][rng.usize(..3)]));
            let whole = parse_with_grammar(&source, 0..source.text.len());
            let in_sections = parse_in_sections(&source, rng.usize(1..200));
            assert_eq!(format!("{in_sections:?}"), format!("{whole:?}"), "{}", source.text);
        }
    }
}
