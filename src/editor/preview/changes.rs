//! Turns a change that is made in the picture into edits of the text.

use std::sync::Arc;

use serde::Deserialize;

use super::rows::{grid_lines, respell};
use super::shown::Shown;
use crate::document::{Document, Puzzle, solution_line};
use crate::editor::cursor::statements;
use crate::editor::edits::Edit;
use crate::editor::open_file::OpenFile;
use crate::editor::writing::addition;
use crate::model::canvas::{Canvas, Rewrite, Site};
use crate::model::schema::Expect;
use crate::syntax::{Text, indentation, normalized};
use crate::text::prose::{counted, quoted};
use crate::text::sorting::SharedSort;
use crate::text::source::{Source, Span};

/// A change that is made in the picture. Sites are given by their indices in the canvas.
#[derive(Debug, Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum Change {
    Paint {
        sites: Vec<usize>,
        brush: String,
    },
    Swap {
        sites: [usize; 2],
    },
    Choose {
        name: String,
        value: String,
    },
    /// Writes `expect solution`.
    Solution {
        steps: Vec<String>,
    },
}

/// The edits that make `change` to the puzzle that is previewed at `offset`. They are in file order, and there are none
/// if nothing changes. An error is a sentence for the author.
pub fn edit_picture(file: &OpenFile, offset: u32, change: Change) -> Result<Vec<Edit>, String> {
    let document = file.analysis.document();
    let Some(Shown::Puzzle(puzzle)) = Shown::at(document, offset) else {
        return Err("There is no puzzle at the cursor.".into());
    };
    let target = Target { file, document, puzzle };
    match change {
        Change::Paint { sites, brush } => {
            target.repaint(&sites, |canvas, held| paint(canvas, held, &sites, &brush))
        }
        Change::Swap { sites } => {
            target.repaint(&sites, |canvas, held| canvas.swap(held, sites[0], sites[1]))
        }
        Change::Choose { name, value } => target.choose(&name, &value),
        Change::Solution { steps } => {
            target.write_solution(&Vec::from_iter(steps.iter().map(|step| normalized(step))))
        }
    }
}

/// Gives `sites` the brush called `name`. What only one site may hold moves to the last of them.
fn paint(canvas: &dyn Canvas, held: &mut [Text], mut sites: &[usize], name: &str) -> Result<(), String> {
    let brushes = canvas.brushes();
    let brush = brushes.iter().find(|brush| brush.name == name);
    let brush = brush.ok_or_else(|| format!("This board has no brush called {}.", quoted(name)))?;
    if let Some(eraser) = brushes.iter().find(|other| other.is_eraser())
        && brush.is_unique()
        && !sites.is_empty()
    {
        held.iter_mut().filter(|held| *held == name).for_each(|held| held.clone_from(&eraser.name));
        sites = &sites[sites.len() - 1..];
    }
    sites.iter().for_each(|&site| held[site] = name.into());
    Ok(())
}

/// The puzzle that is being changed.
struct Target<'a> {
    file: &'a OpenFile<'a>,
    document: &'a Document,
    puzzle: &'a Puzzle,
}

impl Target<'_> {
    /// Lets `change` alter what the sites hold, once the indices in `touched` are known to be valid.
    fn repaint(
        &self,
        touched: &[usize],
        change: impl FnOnce(&dyn Canvas, &mut [Text]) -> Result<(), String>,
    ) -> Result<Vec<Edit>, String> {
        let canvas = self.document.canvas(self.puzzle)?;
        let sites = canvas.sites();
        if let Some(site) = touched.iter().find(|&&site| site >= sites.len()) {
            return Err(format!(
                "This board has {}, so none has the index {site}.",
                counted(sites.len(), "site")
            ));
        }
        let mut held = Vec::from_iter(sites.iter().map(|site| site.brush.clone()));
        change(&*canvas, &mut held)?;
        if sites.iter().map(|site| &site.brush).eq(&held) {
            return Ok(Vec::new());
        }
        // Empty sites are not compared, since a square may stop being a site once it is cleared.
        let eraser = canvas.brushes().into_iter().find(|brush| brush.is_eraser()).map(|brush| brush.name);
        let is_filled = |(_, brush): &(_, Text)| Some(brush) != eraser.as_ref();
        let edits = self.edits(canvas.write(&held))?;
        self.checked(edits, |after| {
            let found = after.sites().into_iter().map(|Site { place, brush, .. }| (place, brush));
            found.filter(is_filled).eq(sites.iter().map(|site| site.place).zip(held).filter(is_filled))
        })
    }

    fn choose(&self, name: &str, value: &str) -> Result<Vec<Edit>, String> {
        let canvas = self.document.canvas(self.puzzle)?;
        let choice = |canvas: &dyn Canvas| canvas.choices().into_iter().find(|choice| choice.name == name);
        let before =
            choice(&*canvas).ok_or_else(|| format!("This puzzle has no choice called {}.", quoted(name)))?;
        if before.options.iter().all(|option| option.value != value) {
            return Err(format!("{} is not an option for {}.", quoted(value), quoted(name)));
        } else if before.value == value {
            return Ok(Vec::new());
        }
        let edits = self.edits(canvas.choose(name, value)?)?;
        self.checked(edits, |after| choice(after).is_some_and(|choice| choice.value == value))
    }

    fn write_solution(&self, steps: &[Text]) -> Result<Vec<Edit>, String> {
        let model =
            self.puzzle.model.as_ref().ok_or("No solution can be written while the puzzle has errors.")?;
        let played = model.replay(steps).map_err(|illegal| {
            let step = steps.get(illegal.index).map_or("", Text::as_str);
            format!("Step {}, {}, is illegal: {}.", illegal.index + 1, quoted(step), illegal.reason)
        })?;
        if let Some(shortfall) = played.shortfall {
            return Err(format!("These steps do not reach the goal: {shortfall}."));
        }
        if self.puzzle.expected_lines().is_some_and(|lines| lines.0.len() > 1) {
            return Err("The solution has variations, which would be lost. Change it in the text.".into());
        }
        let mut given = statements(self.file.source, self.document.block_of(self.puzzle));
        let old = given.find(|(_, (form, ..))| form.slot == Expect::Solution.into());
        let line = solution_line(&model.standard_steps(steps));
        self.edits(vec![Rewrite::line(old.map(|(statement, _)| statement.span()), line)])
    }

    fn edits(&self, rewrites: Vec<Rewrite>) -> Result<Vec<Edit>, String> {
        let (source, block) = (self.file.source, self.document.block_of(self.puzzle));
        let maker =
            self.file.edit_maker().map_err(|mismatch| format!("This file cannot be edited: {mismatch}."))?;
        let mut replacements = Vec::new();
        for rewrite in rewrites {
            match rewrite {
                Rewrite::Text(span, text) => replacements.push((span, text)),
                Rewrite::Items { old, new } => replacements.extend(respell(source, &old, &new)),
                Rewrite::Removal(span) => replacements.push(self.document.statement_edit(span, "")),
                Rewrite::Statement { old: Some(span), head, rows } => {
                    let text = grid_lines(&head, &rows, indentation(source, span.start), source.line_end());
                    replacements.push(self.document.statement_edit(span, &text));
                }
                Rewrite::Statement { old: None, head, rows } => {
                    let written = |indent: &str| vec![grid_lines(&head, &rows, indent, source.line_end())];
                    replacements
                        .push(addition(source, block, written).ok_or("This puzzle has no closing brace.")?);
                }
            }
        }
        replacements.retain(|(span, text)| source.slice(*span) != text);
        replacements.sort_on(|(span, _)| *span);
        let edits = replacements.iter().map(|(span, text)| {
            let (span, text) = trimmed(source, *span, text);
            maker
                .replace(span, text)
                .ok_or_else(|| "A name here comes from a file that is not valid Unicode.".into())
        });
        edits.collect()
    }

    /// Reads the edited text, and refuses the edits unless its canvas `is_as_asked` and it has the same comments. A row
    /// can be written so that a change to one item alters how the others are read.
    fn checked(
        &self,
        edits: Vec<Edit>,
        is_as_asked: impl FnOnce(&dyn Canvas) -> bool,
    ) -> Result<Vec<Edit>, String> {
        let (source, mut text, mut done) = (self.file.source, String::new(), 0);
        for edit in &edits {
            text.extend([&source.text[done..edit.span.range().start], &edit.text]);
            done = edit.span.range().end;
        }
        let edited = Source::of_text(&source.name, source.path.clone(), text + &source.text[done..]);
        let after = Document::new(Arc::new(edited), &self.file.workspace.library());
        let canvas = after.puzzle_at(self.puzzle.span.start).and_then(|puzzle| after.canvas(puzzle).ok());
        match canvas.is_some_and(|canvas| is_as_asked(&*canvas))
            && comments(&after).eq(comments(self.document))
        {
            true => Ok(edits),
            false => {
                Err("The rows would be misread after this change. Format the file, and try again.".into())
            }
        }
    }
}

fn comments(document: &Document) -> impl Iterator<Item = &str> {
    document.tree.comments.iter().map(|&comment| document.source.slice(comment))
}

/// Leaves out of a replacement whatever it shares with the old text at either end. One that spans lines is kept whole,
/// so that no edit ends between the two characters of a line ending.
fn trimmed<'a>(source: &Source, span: Span, new: &'a str) -> (Span, &'a str) {
    fn shared(old: impl Iterator<Item = char>, new: impl Iterator<Item = char>) -> usize {
        old.zip(new).take_while(|(old, new)| old == new).map(|(old, _)| old.len_utf8()).sum()
    }
    let old = source.slice(span);
    if old.contains(['\n', '\r']) {
        return (span, new);
    }
    let start = shared(old.chars(), new.chars());
    let end = shared(old[start..].chars().rev(), new[start..].chars().rev());
    (span.slice(start..old.len() - end), &new[start..new.len() - end])
}
