//! Marks attempts at one puzzle.

mod headings;
mod reader;
mod records;
mod sample;
mod table;
#[cfg(test)]
mod tests;
mod words;

use std::cell::OnceCell;

use foldhash::HashMap;
use reader::{Ambiguous, Reader};
pub use records::{Record, records};
pub use sample::Choice;
pub use table::{Row, Table};

use super::Session;
use crate::document::Attempt;
use crate::model::soundness::Judgement;
use crate::model::{Answer, Detail, Illegal, Model, Query, Solver, Task, Verdict};
use crate::runtime::{Cancel, Stop};
use crate::search::{Cost, Wanted};
use crate::syntax::{Text, spell};
use crate::text::diagnostic::{Code, Diagnostic};
use crate::text::prose::quoted;
use crate::text::source::Source;

/// The longest attempt that is read. It leaves room for a route through every square of a large maze.
const MAX_ATTEMPT_BYTES: usize = 8 << 20;
const GAVE_UP: &str = "the steps are legal, but the search gave up";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grade {
    Cheapest,
    Dearer,
    Unfinished,
    Illegal,
    /// The search gave up before it could tell.
    Undecided,
}

impl Grade {
    pub const ALL: [Self; 5] =
        [Self::Cheapest, Self::Dearer, Self::Unfinished, Self::Illegal, Self::Undecided];

    pub fn name(self) -> &'static str {
        ["cheapest", "dearer", "unfinished", "illegal", "undecided"][self as usize]
    }
}

pub struct Mark {
    pub grade: Grade,
    /// The cost of the steps, if they reach the goal.
    pub cost: Option<Cost>,
    pub reason: Option<String>,
    /// Advice for an illegal attempt, such as which steps would have been legal.
    pub help: Option<String>,
}

impl Mark {
    fn of(fault: Diagnostic, cost: Option<Cost>) -> Self {
        let grade = match fault.code {
            Code::IllegalStep => Grade::Illegal,
            Code::NotCheapest => Grade::Dearer,
            _ => Grade::Unfinished,
        };
        let help = fault.help.clone().filter(|_| grade == Grade::Illegal);
        Self { grade, cost, reason: Some(fault.message.clone()), help }
    }

    fn unreadable(reason: String, help: Option<&str>) -> Self {
        Self { grade: Grade::Illegal, cost: None, reason: Some(reason), help: help.map(Into::into) }
    }

    fn cheapest(cost: Option<Cost>) -> Self {
        Self { grade: Grade::Cheapest, cost, reason: None, help: None }
    }

    /// The mark for an attempt whose search gave up because of `stop`. `known` is a clause that says what is known
    /// anyway.
    fn undecided(known: &str, stop: Stop, cost: Option<Cost>) -> Self {
        let reason = format!("{known}: {}", stop.remedy());
        Self { grade: Grade::Undecided, cost, reason: Some(reason), help: None }
    }
}

/// Reads typed steps that lead to some position of `model`, and returns their standard names. A route may leave out its
/// start. An error says which step is illegal, and why.
pub fn read_steps(model: &dyn Model, typed: &str) -> Result<Vec<Text>, String> {
    let mut steps = Reader::new(model).steps(typed).map_err(|Ambiguous(readings)| ambiguity(&readings))?;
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

pub struct Marker<'a> {
    model: &'a dyn Model,
    session: &'a Session,
    reader: Reader<'a>,
}

impl<'a> Marker<'a> {
    pub fn new(model: &'a dyn Model, session: &'a Session) -> Self {
        Self { model, session, reader: Reader::new(model) }
    }

    /// Finds the attempts in a file. An error says why its columns are not clear.
    pub fn table<'s>(&self, source: &'s Source, choice: Choice) -> Result<Table<'s>, String> {
        Table::new(source, &self.reader, choice)
    }

    /// Returns a function that marks any of these `attempts`. One search, with one timeout, serves them all, and it is
    /// not run until an attempt needs it.
    pub fn for_attempts(&self, attempts: impl Iterator<Item = String>) -> impl Fn(&str) -> Mark {
        // A game's lines are judged by the search itself, so each distinct line is numbered and put in the query.
        let mut places = HashMap::default();
        if matches!(self.model.solver(), Solver::Game(_)) {
            for attempt in attempts.filter_map(|written| self.read(&written).ok()) {
                let next = places.len();
                places.entry(attempt.steps().to_vec()).or_insert(next);
            }
        }
        let verdict = OnceCell::new();
        move |written| {
            let attempt = match self.read(written) {
                Ok(attempt) => attempt,
                Err(mark) => return mark,
            };
            match verdict.get_or_init(|| self.solve(&places)) {
                Verdict::Solved(answer @ Answer { detail: Detail::Game(game), .. }) => {
                    of_judgement(&attempt, &game.soundness.attempts[places[attempt.steps()]], answer)
                }
                verdict => match attempt.fault(verdict) {
                    Ok(Some(fault)) => Mark::of(fault, attempt.cost()),
                    Ok(None) => Mark::cheapest(attempt.cost()),
                    Err(stop) => Mark::undecided(GAVE_UP, stop, attempt.cost()),
                },
            }
        }
    }

    /// Reads the steps of an attempt. If it can be marked as wrong without a search, the error is that mark.
    fn read(&self, written: &str) -> Result<Attempt, Mark> {
        if written.len() > MAX_ATTEMPT_BYTES {
            return Err(Mark::unreadable(format!("it is longer than {} MiB", MAX_ATTEMPT_BYTES >> 20), None));
        }
        let steps = self.reader.steps(written).map_err(|Ambiguous(readings)| {
            Mark::unreadable(ambiguity(&readings), Some("set the steps apart with commas or arrows"))
        })?;
        Attempt::new(steps, self.model).map_err(|fault| {
            if written.is_empty() {
                Mark { reason: Some("there is no answer".into()), ..Mark::of(fault, None) }
            } else if self.reader.starts_with_a_label(written) {
                Mark::of(fault.help("if this starts with a label, put a tab after it"), None)
            } else {
                Mark::of(fault, None)
            }
        })
    }

    fn solve(&self, places: &HashMap<Vec<Text>, usize>) -> Verdict {
        let mut attempts = vec![Vec::new(); places.len()];
        places.iter().for_each(|(line, &place)| attempts[place].clone_from(line));
        let mut query = self.model.query(Wanted::FIRST);
        if let Query::Game(query) = &mut query {
            query.checks.attempts = attempts;
        }
        let task = Task { model: self.model, query: &query, cancel: &Cancel::default() };
        self.session.solve_all(&[task], &|| {}).remove(0).verdict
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
