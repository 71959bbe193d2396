//! Marks attempts at puzzles.

mod headings;
mod mark;
mod reader;
mod records;
mod roster;
mod sample;
mod spelling;
mod table;
#[cfg(test)]
mod tests;
mod words;

use std::cell::OnceCell;

use foldhash::HashMap;
pub use mark::{Grade, Mark};
use reader::{Ambiguous, Reader};
pub use records::{Record, records};
pub use roster::{Exercise, Roster};
pub use sample::Choice;
pub use table::{Row, Table};

use super::Session;
use crate::document::Attempt;
use crate::model::soundness::Judgement;
use crate::model::{Answer, Detail, Illegal, Model, OrderJudge, Query, Solver, Task, Verdict};
use crate::runtime::Cancel;
use crate::search::Wanted;
use crate::syntax::{Text, spell};
use crate::text::prose::quoted;

/// The longest attempt that is read. It leaves room for a route through every square of a large maze.
const MAX_ATTEMPT_BYTES: usize = 8 << 20;
const NO_ANSWER: &str = "there is no answer";
const GAVE_UP: &str = "the steps are legal, but the search gave up";

/// Reads typed steps that lead to some position of `model`, and returns their standard names. A route may leave out its
/// start. An error says which step is illegal, and why.
pub fn read_steps(model: &dyn Model, typed: &str) -> Result<Vec<Text>, String> {
    let mut steps =
        Reader::new(model).typed_steps(typed).map_err(|Ambiguous(readings)| ambiguity(&readings))?;
    let unwritten = model.opening_step().filter(|opening| steps.first() != Some(opening));
    steps.splice(..0, unwritten.clone());
    if let Some(game) = model.solver().game() {
        steps = game.written_in_full(&steps).into_iter().map(|(_, step)| step).collect();
    }
    let Err(Illegal { index, reason, help, .. }) = model.replay(&steps) else {
        return Ok(model.standard_steps(&steps));
    };
    let (number, help) =
        (index + usize::from(unwritten.is_none()), help.map_or(String::new(), |help| format!("; {help}")));
    Err(format!("step {number}, {}, is illegal: {reason}{help}", quoted(&steps[index])))
}

/// Marks the rows of a table. Each puzzle gets one search, with one timeout, which is not run until an attempt needs it.
pub struct Marker<'r, 'a> {
    roster: &'r Roster<'a>,
    session: &'r Session,
    /// For each puzzle of the roster, what is known of it.
    searches: Vec<Search>,
}

#[derive(Default)]
struct Search {
    /// A game's lines are judged by the search itself, so each distinct line is numbered and put in the query.
    lines: HashMap<Vec<Text>, usize>,
    verdict: OnceCell<Verdict>,
}

impl<'r, 'a> Marker<'r, 'a> {
    /// A marker for any of these `rows`.
    pub fn new(roster: &'r Roster<'a>, rows: impl Iterator<Item = Row>, session: &'r Session) -> Self {
        let mut marker =
            Self { roster, session, searches: roster.puzzles.iter().map(|_| Search::default()).collect() };
        let has_games = roster.puzzles.iter().any(|(_, reader)| reader.is_for_a_game());
        for row in rows.take_while(|_| has_games) {
            let Ok(index) = marker.index_of(&row) else { continue };
            let (reader, lines) = (&roster.puzzles[index].1, &mut marker.searches[index].lines);
            if let (Solver::Game(_), Ok(attempt)) = (reader.model.solver(), attempt(reader, &row.attempt)) {
                let next = lines.len();
                lines.entry(attempt.steps().to_vec()).or_insert(next);
            }
        }
        marker
    }

    /// The name of the puzzle that `row` is an attempt at, unless it names none.
    pub fn puzzle_of(&self, row: &Row) -> Option<&'a str> {
        Some(self.roster.puzzles[self.index_of(row).ok()?].0)
    }

    /// The index of the row's puzzle in the roster. The error is the cell that names none.
    fn index_of<'w>(&self, row: &'w Row) -> Result<usize, &'w str> {
        row.puzzle.as_deref().map_or(Ok(0), |cell| self.roster.find(cell).ok_or(cell))
    }

    pub fn mark(&self, row: &Row) -> Mark {
        let (reader, search) = match self.index_of(row) {
            Ok(index) => (&self.roster.puzzles[index].1, &self.searches[index]),
            Err(cell) => return Mark::because(Grade::Undecided, self.roster.why_not_found(cell)),
        };
        let marked = match &reader.order_judge {
            Some(judge) => steps(reader, &row.attempt, Grade::Wrong).map(|order| of_order(&order, judge)),
            None => attempt(reader, &row.attempt).map(|attempt| self.judge(&attempt, reader.model, search)),
        };
        marked.unwrap_or_else(|mark| mark)
    }

    fn judge(&self, attempt: &Attempt, model: &dyn Model, Search { lines, verdict }: &Search) -> Mark {
        match verdict.get_or_init(|| self.solve(model, lines)) {
            Verdict::Solved(answer @ Answer { detail: Detail::Game(game), .. }) => {
                of_judgement(attempt, &game.soundness.attempts[lines[attempt.steps()]], answer)
            }
            verdict => match attempt.fault(verdict) {
                Ok(Some(fault)) => Mark::of(fault, attempt.cost()),
                Ok(None) => Mark::cheapest(attempt.cost()),
                Err(stop) => Mark::undecided(GAVE_UP, stop, attempt.cost()),
            },
        }
    }

    fn solve(&self, model: &dyn Model, lines: &HashMap<Vec<Text>, usize>) -> Verdict {
        let mut attempts = vec![Vec::new(); lines.len()];
        lines.iter().for_each(|(line, &place)| attempts[place].clone_from(line));
        let mut query = model.query(Wanted::FIRST);
        if let Query::Game(query) = &mut query {
            query.checks.attempts = attempts;
        }
        let task = Task { model, query: &query, cancel: &Cancel::default() };
        self.session.solve_all(&[task], &|| {}).remove(0).verdict
    }
}

/// Reads the steps that are `written`. If that cannot be done, the error is a mark with this `grade`.
fn steps(reader: &Reader, written: &str, grade: Grade) -> Result<Vec<Text>, Mark> {
    if written.len() > MAX_ATTEMPT_BYTES {
        return Err(Mark::because(grade, format!("it is longer than {} MiB", MAX_ATTEMPT_BYTES >> 20)));
    }
    reader.steps(written).map_err(|Ambiguous(readings)| Mark {
        help: Some("set the steps apart with commas or arrows".into()),
        ..Mark::because(grade, ambiguity(&readings))
    })
}

/// Reads an attempt. If it can be marked as wrong without a search, the error is that mark.
fn attempt(reader: &Reader, written: &str) -> Result<Attempt, Mark> {
    Attempt::new(steps(reader, written, Grade::Illegal)?, reader.model).map_err(|fault| {
        if written.is_empty() {
            Mark { reason: Some(NO_ANSWER.into()), ..Mark::of(fault, None) }
        } else if reader.starts_with_a_label(written) {
            Mark::of(fault.help("if this starts with a label, put a tab after it"), None)
        } else {
            Mark::of(fault, None)
        }
    })
}

fn of_order(order: &[Text], judge: &OrderJudge) -> Mark {
    match judge(order) {
        Ok(None) => Mark { grade: Grade::Right, cost: None, reason: None, help: None },
        Ok(Some(_)) if order.is_empty() => Mark::because(Grade::Unfinished, NO_ANSWER.into()),
        Ok(Some(next)) => Mark::because(Grade::Unfinished, format!("the order is right so far, but {next}")),
        Err(Illegal { index, reason, .. }) => Mark::because(
            Grade::Wrong,
            format!("node {}, {}, is wrong: {reason}", index + 1, quoted(&order[index])),
        ),
    }
}

fn of_judgement(attempt: &Attempt, Judgement { mistake, stop }: &Judgement, answer: &Answer) -> Mark {
    match (mistake.as_ref().map(|mistake| attempt.error_for(mistake, answer)), *stop) {
        (None, None) => Mark::cheapest(None),
        (Some(error), None) => Mark::of(error, None),
        (None, Some(stop)) => Mark::undecided(GAVE_UP, stop, None),
        (Some(slow), Some(stop)) => {
            let known = format!("{}; whether it {}s at all is not known", slow.message, answer.objective());
            Mark::undecided(&known, stop, None)
        }
    }
}

fn ambiguity([one, other]: &[Vec<Text>; 2]) -> String {
    let index = one.iter().zip(other).take_while(|(a, b)| a == b).count();
    let step = |steps: &[Text]| steps.get(index).map_or("nothing".into(), |step| quoted(&spell(step)));
    format!("step {} is ambiguous, and could be {} or {}", index + 1, step(one), step(other))
}
