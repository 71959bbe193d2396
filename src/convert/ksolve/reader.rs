//! The lines of a definition or a scramble file.

use std::ops::RangeInclusive;

use crate::convert::fields::fields;
use crate::convert::{fault, lines};
use crate::text::diagnostic::{Code, Diagnostic};
use crate::text::prose::quoted;
use crate::text::source::{Source, Span};

/// The commands of ksolve and twsearch that a layout cannot express.
const INEXPRESSIBLE: [&str; 7] =
    ["Block", "CPOS", "ForbiddenGroups", "ForbiddenPairs", "Ignore", "Illegal", "MoveLimits"];

pub(super) struct Reader<'a> {
    pub source: &'a Source,
    lines: Box<dyn Iterator<Item = Span> + 'a>,
}

/// A line that is not blank, without its comment.
pub(super) struct Line<'a> {
    pub first: &'a str,
    pub fields: Vec<Span>,
    pub span: Span,
}

impl<'a> Reader<'a> {
    pub(super) fn new(source: &'a Source) -> Self {
        Self { source, lines: Box::new(lines(source)) }
    }

    pub(super) fn line(&mut self) -> Option<Line<'a>> {
        let source = self.source;
        self.lines.find_map(|line| {
            let fields = Vec::from_iter(
                fields(source, line).take_while(|&field| !source.slice(field).starts_with('#')),
            );
            let (&first, &last) = fields.first().zip(fields.last())?;
            Some(Line { first: source.slice(first), fields, span: first.to(last) })
        })
    }

    /// The next line outside any block. It passes over ksolve's hints for its own search, which change no cheapest
    /// solution.
    pub(super) fn command(&mut self) -> Result<Option<Line<'a>>, Diagnostic> {
        while let Some(line) = self.line() {
            match line.first {
                "Slack" | "MaxDepth" => {}
                "ParallelMoves" | "Multiplicators" => self.skip_block(&line)?,
                _ => return Ok(Some(line)),
            }
        }
        Ok(None)
    }

    pub(crate) fn skip_block(&mut self, head: &Line) -> Result<(), Diagnostic> {
        while self.line_in(head)?.is_some() {}
        Ok(())
    }

    /// The next line of the block that `head` has opened, until its `End`.
    pub(crate) fn line_in(&mut self, head: &Line) -> Result<Option<Line<'a>>, Diagnostic> {
        match self.line() {
            None => Err(fault(head.span, format!("this {} has no `End`", quoted(head.first)))),
            Some(line) if line.first == "End" => line.arguments::<0>("End").map(|_| None),
            line => Ok(line),
        }
    }

    pub(super) fn number(
        &self,
        field: Span,
        what: &str,
        range: RangeInclusive<usize>,
    ) -> Result<usize, Diagnostic> {
        let text = self.source.slice(field);
        text.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
            fault(
                field,
                format!("expected {what} from {} to {}, found {}", range.start(), range.end(), quoted(text)),
            )
        })
    }
}

impl Line<'_> {
    /// The `N` fields after the first. If there are more or fewer, the error shows `usage`.
    pub(super) fn arguments<const N: usize>(&self, usage: &str) -> Result<[Span; N], Diagnostic> {
        self.fields[1..].try_into().map_err(|_| fault(self.span, format!("this line is written `{usage}`")))
    }

    /// The error for a line whose first word cannot stand here. `expected` names the words that can.
    pub(super) fn unknown(&self, expected: &str) -> Diagnostic {
        match INEXPRESSIBLE.contains(&self.first) {
            true => Diagnostic::new(
                Code::CannotImport,
                self.fields[0],
                format!("a .puz file cannot express `{}`", self.first),
            )
            .help("remove it, if the puzzle that is left will do"),
            false => fault(self.fields[0], format!("expected {expected}, found {}", quoted(self.first))),
        }
    }
}
