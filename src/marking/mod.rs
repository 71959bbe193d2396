//! Marks attempts at one puzzle.

mod reader;
#[cfg(test)]
mod tests;
mod text;

use std::sync::Arc;

use foldhash::HashMap;
use reader::{Ambiguous, Reader};
pub use text::{Row, rows};

use crate::cost::Cost;
use crate::diagnostic::{Code, Diagnostic};
use crate::document::Attempt;
use crate::model::{Model, Query, Task, Verdict};
use crate::prose::quoted;
use crate::search::Cancel;
use crate::session::Session;
use crate::syntax::{Text, spell};

/// Room for a route through every square of a large maze.
const MAX_ATTEMPT_BYTES: usize = 8 << 20;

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
    /// Of steps that reach the goal.
    pub cost: Option<Cost>,
    pub reason: Option<String>,
    /// What would have been legal.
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
}

pub struct Marker<'a> {
    model: &'a dyn Model,
    session: &'a Session,
    reader: Reader<'a>,
    /// Nothing is searched until an attempt needs it, and nothing twice.
    verdicts: HashMap<Query, Arc<Verdict>>,
}

impl<'a> Marker<'a> {
    pub fn new(model: &'a dyn Model, session: &'a Session) -> Self {
        Self { model, session, reader: Reader::new(model), verdicts: HashMap::default() }
    }

    pub fn mark(&mut self, written: &str) -> Mark {
        if written.len() > MAX_ATTEMPT_BYTES {
            return Mark::unreadable(format!("it is longer than {} MiB", MAX_ATTEMPT_BYTES >> 20), None);
        }
        let attempt = match self.reader.steps(written).map(|steps| Attempt::new(steps, self.model)) {
            Ok(Ok(attempt)) => attempt,
            Ok(Err(fault)) if self.reader.starts_with_a_label(written) => {
                return Mark::of(
                    fault.help("if this starts with a label, put a tab after it; a line has one"),
                    None,
                );
            }
            Ok(Err(fault)) => return Mark::of(fault, None),
            Err(Ambiguous(readings)) => {
                return Mark::unreadable(
                    ambiguity(&readings),
                    Some("set the steps apart with commas or arrows"),
                );
            }
        };
        let mut verdict = self.verdict(Query::PLAIN);
        if let (Some(query), Verdict::Solved(_)) = (&attempt.own_query, &*verdict) {
            verdict = self.verdict(query);
        }
        let (grade, reason) = match attempt.fault(&verdict) {
            Ok(Some(fault)) => return Mark::of(fault, attempt.cost()),
            Ok(None) => (Grade::Cheapest, None),
            Err(stop) => (
                Grade::Undecided,
                Some(format!("the steps are legal, but the search gave up: {}", stop.remedy())),
            ),
        };
        Mark { grade, cost: attempt.cost(), reason, help: None }
    }

    fn verdict(&mut self, query: &Query) -> Arc<Verdict> {
        let task = Task { model: self.model, query, cancel: &Cancel::default() };
        let solve = || self.session.solve_all(&[task], &|| {}).remove(0).verdict.into();
        self.verdicts.entry(query.clone()).or_insert_with(solve).clone()
    }
}

fn ambiguity([one, other]: &[Vec<Text>; 2]) -> String {
    let index = one.iter().zip(other).take_while(|(a, b)| a == b).count();
    let step = |steps: &[Text]| steps.get(index).map_or("nothing".into(), |step| quoted(&spell(step)));
    format!("step {} is ambiguous, and could be {} or {}", index + 1, step(one), step(other))
}
