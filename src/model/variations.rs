//! A solution with its variations, which stand in brackets after the move that they replace, as in PDN.

use super::notation::WrittenStep;
use crate::syntax::Text;
use crate::text::diagnostic::{Code, Diagnostic};
use crate::text::prose::grouped;
use crate::text::source::Span;

const MAX_VARIATIONS: usize = 500;
/// The most steps that may lead up to variations, summed over all of them.
const MAX_SHARED_STEPS: usize = 100_000;

/// The main line, and then its variations in the order in which they are written. There may be no line at all.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "web", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub struct Variations(pub Vec<Variation>);

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "web", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub struct Variation {
    /// All the steps from the puzzle's start, including those that are shared with the parent.
    pub steps: Vec<Text>,
    /// The mark of each step, such as `!`. The list may be shorter than `steps`.
    pub marks: Vec<Text>,
    /// How many steps are shared with the parent.
    pub fork: usize,
    /// The index of the line from which this one branches. The main line has none.
    pub parent: Option<usize>,
}

impl Variation {
    pub fn mark(&self, index: usize) -> &str {
        self.marks.get(index).map_or("", Text::as_str)
    }

    pub fn set_mark(&mut self, index: usize, mark: &str) {
        if mark != self.mark(index) {
            self.marks.resize(self.marks.len().max(index + 1), Text::default());
            self.marks[index] = mark.into();
        }
    }

    /// Whether the step at `index` is marked as one that fails. `?!` and `!?` only express doubt.
    pub fn is_try(&self, index: usize) -> bool {
        self.mark(index).contains('?') && !self.mark(index).contains('!')
    }
}

impl Variations {
    /// A main line with no marks and no variations.
    pub fn of_line(steps: Vec<Text>) -> Self {
        Self(vec![Variation { steps, ..Variation::default() }])
    }

    pub fn main_line(&self) -> &[Text] {
        self.0.first().map_or(&[], |line| &line.steps)
    }

    /// Whether there is nothing but the moves of the main line.
    pub fn is_plain(&self) -> bool {
        self.0.len() < 2 && self.0.iter().flat_map(|line| &line.marks).all(|mark| mark.is_empty())
    }

    /// Drops the lines that `keeps` refuses, and those that branch from them.
    pub fn retain(&mut self, mut keeps: impl FnMut(&mut Variation) -> bool) {
        let mut new_indices: Vec<Option<usize>> = Vec::new();
        for mut line in std::mem::take(&mut self.0) {
            let parent = line.parent.map(|parent| new_indices[parent]);
            let is_kept = parent != Some(None) && keeps(&mut line);
            new_indices.push(is_kept.then_some(self.0.len()));
            self.0.extend(is_kept.then_some(Variation { parent: parent.flatten(), ..line }));
        }
    }

    /// Writes the lines with their move numbers. If the side to move `starts_second`, its first move has the number
    /// `1` followed by `dots`.
    pub fn written(&self, starts_second: bool, dots: &str) -> String {
        self.written_from(0, usize::from(starts_second), dots)
    }

    fn written_from(&self, index: usize, offset: usize, dots: &str) -> String {
        let Some(line) = self.0.get(index) else { return String::new() };
        let children =
            Vec::from_iter((index..self.0.len()).filter(|&other| self.0[other].parent == Some(index)));
        let (mut words, mut needs_number) = (Vec::new(), true);
        for (ply, step) in line.steps.iter().enumerate().skip(line.fork) {
            let number = match ((ply + offset) / 2 + 1, (ply + offset) % 2) {
                (number, 0) => format!("{number}. "),
                (number, _) if needs_number => format!("{number}{dots} "),
                _ => String::new(),
            };
            words.push(format!("{number}{}{}", step, line.mark(ply)));
            let (here, before) = (children.iter().filter(|&&child| self.0[child].fork == ply), words.len());
            words.extend(here.map(|&child| format!("({})", self.written_from(child, offset, dots))));
            needs_number = words.len() > before;
        }
        words.join(" ")
    }
}

/// Variations as they are read from a text, with the span of each step.
pub struct WrittenLines {
    pub variations: Variations,
    pub spans: Vec<Vec<Span>>,
    /// The variations that are not yet closed, outermost first, each with the span of its bracket.
    open: Vec<(usize, Span)>,
    shared_steps: usize,
}

impl WrittenLines {
    /// A main line with no variations.
    pub fn of_line(steps: impl Iterator<Item = (Text, Span)>) -> Self {
        let (steps, spans) = steps.unzip();
        Self { variations: Variations::of_line(steps), spans: vec![spans], open: Vec::new(), shared_steps: 0 }
    }

    /// Reads the moves and brackets of a game. Variations may be left open; see [`Self::unclosed`].
    pub fn read(mut steps: &[WrittenStep]) -> Result<Self, Diagnostic> {
        let mut lines = Self::of_line(std::iter::empty());
        while let [first, rest @ ..] = steps {
            steps = rest;
            match (&*first.text, rest) {
                ("(", [close, rest @ ..]) if close.text == ")" => steps = rest,
                ("(", [reply, close, rest @ ..]) if close.text == ")" && is_reply(reply) => {
                    lines.push(reply);
                    steps = rest;
                }
                ("(", _) => lines.open_variation(first.span)?,
                (")", _) => {
                    _ = lines
                        .open
                        .pop()
                        .ok_or_else(|| misplaced(first.span, "this `)` closes no variation"))?
                }
                _ => lines.push(first),
            }
        }
        Ok(lines)
    }

    /// The error for the first variation that is never closed, if there is one.
    pub fn unclosed(&self) -> Option<Diagnostic> {
        let &(_, bracket) = self.open.first()?;
        Some(misplaced(bracket, "this variation is never closed"))
    }

    /// The line that a further step would continue.
    pub fn current_line(&self) -> &[Text] {
        &self.variations.0[self.current()].steps
    }

    fn current(&self) -> usize {
        self.open.last().map_or(0, |&(index, _)| index)
    }

    fn push(&mut self, step: &WrittenStep) {
        let current = self.current();
        let line = &mut self.variations.0[current];
        line.set_mark(line.steps.len(), &step.mark);
        line.steps.push(step.text.clone());
        self.spans[current].push(step.span);
    }

    fn open_variation(&mut self, bracket: Span) -> Result<(), Diagnostic> {
        let (parent, lines) = (self.current(), &mut self.variations.0);
        let Variation { steps, marks, fork, .. } = &lines[parent];
        if steps.len() == *fork {
            return Err(misplaced(bracket, "this variation follows no move"));
        }
        let fork = steps.len() - 1;
        self.shared_steps += fork;
        if lines.len() > MAX_VARIATIONS || self.shared_steps > MAX_SHARED_STEPS {
            let message = format!(
                "a solution can have {MAX_VARIATIONS} variations, and {} steps in all that lead up to them",
                grouped(MAX_SHARED_STEPS)
            );
            return Err(Diagnostic::new(Code::OverLimit, bracket, message));
        }
        let marks = marks.iter().take(fork).cloned().collect();
        self.open.push((lines.len(), bracket));
        self.spans.push(self.spans[parent][..fork].to_vec());
        lines.push(Variation { steps: steps[..fork].to_vec(), marks, fork, parent: Some(parent) });
        Ok(())
    }

    /// Replaces the steps of each line by what `in_full` makes of them: a list of steps, each with the index of the
    /// written step that it stands for or leads up to.
    pub fn rewrite(&mut self, in_full: impl Fn(&[Text]) -> Vec<(usize, Text)>) {
        for (line, spans) in self.variations.0.iter_mut().zip(&mut self.spans) {
            let (origins, steps): (Vec<usize>, _) = in_full(&line.steps).into_iter().unzip();
            let place =
                |written: usize| origins.partition_point(|&origin| origin <= written).saturating_sub(1);
            let mut full = Variation { steps, marks: Vec::new(), fork: 0, parent: line.parent };
            full.fork = line.parent.map_or(0, |_| place(line.fork));
            line.marks.iter().enumerate().for_each(|(written, mark)| full.set_mark(place(written), mark));
            (*line, *spans) = (full, origins.iter().map(|&origin| spans[origin]).collect());
        }
    }
}

/// Whether a `step` that is alone in brackets is the other side's reply. Problemists write it so, by its arrival square.
fn is_reply(step: &WrittenStep) -> bool {
    let digits = step.text.strip_prefix(char::is_alphabetic).unwrap_or(&step.text);
    !step.is_numbered && !step.mark.contains('?') && digits.parse::<u8>().is_ok()
}

fn misplaced(bracket: Span, message: &str) -> Diagnostic {
    Diagnostic::new(Code::BadVariation, bracket, message)
        .help("a variation stands in brackets after the move that it replaces: `1. 14-18 15-10 (1... 22-26 2. 18x11)`")
}
