//! The puzzles at which a file has attempts, and how a row names one of them.

use foldhash::HashMap;

use super::reader::Reader;
use crate::document::Puzzle;
use crate::model::{Algorithm, Model};
use crate::syntax::normalized;
use crate::text::prose::{quoted, suggestion};

/// What may stand before the number of a puzzle.
const BEFORE_A_NUMBER: [&str; 5] = ["#", "no.", "exercise", "problem", "puzzle"];

/// A valid puzzle, with what it may be called.
#[derive(Clone, Copy)]
pub struct Exercise<'a> {
    pub name: &'a str,
    pub title: Option<&'a str>,
    pub model: &'a dyn Model,
}

impl<'a> Exercise<'a> {
    /// `None` for a puzzle with errors.
    pub fn of(puzzle: &'a Puzzle) -> Option<Self> {
        Some(Self {
            name: &puzzle.name,
            title: puzzle.credits().title.as_deref(),
            model: puzzle.model.as_deref()?,
        })
    }
}

pub struct Roster<'a> {
    /// The name and the reader of each puzzle. There is at least one.
    pub(super) puzzles: Vec<(&'a str, Reader<'a>)>,
    by_name: HashMap<&'a str, usize>,
    /// The puzzles by their names and titles in lower case. It is `None` for those that are then alike.
    by_lower_case: HashMap<String, Option<usize>>,
}

impl<'a> Roster<'a> {
    /// With an `order`, attempts are orders in which that search takes nodes. An error says why some puzzle has no
    /// such order.
    pub fn new(exercises: &[Exercise<'a>], order: Option<Algorithm>) -> Result<Self, String> {
        let mut roster =
            Self { puzzles: Vec::new(), by_name: HashMap::default(), by_lower_case: HashMap::default() };
        for (index, &Exercise { name, title, model }) in exercises.iter().enumerate() {
            let mut reader = Reader::new(model);
            if let Some(algorithm) = order {
                let (solver, refuse) =
                    (model.solver(), |why| format!("cannot mark an order for {}: {why}", quoted(name)));
                let judge = solver.path().and_then(|solver| solver.order_judge(algorithm));
                reader.order_judge =
                    Some(judge.ok_or_else(|| refuse("only the nodes of a `graph` have names"))?);
                solver.objection_to(algorithm).map_or(Ok(()), |why| Err(refuse(why)))?;
            }
            roster.puzzles.push((name, reader));
            roster.by_name.insert(name, index);
            for name in [name].into_iter().chain(title) {
                roster
                    .by_lower_case
                    .entry(name.to_lowercase())
                    .or_insert(Some(index))
                    .take_if(|known| *known != index);
            }
        }
        Ok(roster)
    }

    /// The index of the puzzle that `cell` names: by its name, by its title, or by its number as a booklet prints it.
    pub(super) fn find(&self, cell: &str) -> Option<usize> {
        let cell = normalized(cell);
        let lower = cell.to_lowercase();
        let number =
            BEFORE_A_NUMBER.iter().find_map(|word| lower.strip_prefix(word)).unwrap_or(&lower).trim();
        // A spreadsheet may save 7 as 7.0.
        let number = number.parse::<f64>().ok().filter(|number| number.fract() == 0.0);
        let by_number = || (number? as usize).checked_sub(1).filter(|&index| index < self.puzzles.len());
        let by_words = || {
            [&*lower, &lower.replace(' ', "-")].into_iter().find_map(|name| *self.by_lower_case.get(name)?)
        };
        self.by_name.get(&*cell).copied().or_else(by_words).or_else(by_number)
    }

    /// Why `cell` names no puzzle.
    pub(super) fn why_not_found(&self, cell: &str) -> String {
        if cell.is_empty() {
            return "this row names no puzzle".into();
        }
        let hint = suggestion(cell, self.puzzles.iter().map(|&(name, _)| name).take(1000));
        format!("no puzzle is called {}{hint}", quoted(cell))
    }

    /// The reader of the puzzle that `cell` names. The first puzzle's stands in for any other.
    pub(super) fn reader_for(&self, cell: Option<&str>) -> &Reader<'a> {
        &self.puzzles[cell.and_then(|cell| self.find(cell)).unwrap_or(0)].1
    }
}
