//! The verdict on one attempt.

use crate::runtime::Stop;
use crate::search::Cost;
use crate::text::diagnostic::{Code, Diagnostic};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grade {
    Cheapest,
    /// An order of nodes is one that the search could take.
    Right,
    Dearer,
    Unfinished,
    Illegal,
    /// An order has a node that the search could not take at that point.
    Wrong,
    /// The search gave up before it could tell, or the attempt names no puzzle.
    Undecided,
}

impl Grade {
    pub const ALL: [Self; 7] = [
        Self::Cheapest,
        Self::Right,
        Self::Dearer,
        Self::Unfinished,
        Self::Illegal,
        Self::Wrong,
        Self::Undecided,
    ];

    pub fn name(self) -> &'static str {
        ["cheapest", "right", "dearer", "unfinished", "illegal", "wrong", "undecided"][self as usize]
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
    pub(super) fn of(fault: Diagnostic, cost: Option<Cost>) -> Self {
        let grade = match fault.code {
            Code::IllegalStep => Grade::Illegal,
            Code::NotCheapest => Grade::Dearer,
            _ => Grade::Unfinished,
        };
        let help = fault.help.clone().filter(|_| grade == Grade::Illegal);
        Self { grade, cost, reason: Some(fault.message.clone()), help }
    }

    pub(super) fn because(grade: Grade, reason: String) -> Self {
        Self { grade, cost: None, reason: Some(reason), help: None }
    }

    pub(super) fn cheapest(cost: Option<Cost>) -> Self {
        Self { grade: Grade::Cheapest, cost, reason: None, help: None }
    }

    /// The mark for an attempt whose search gave up because of `stop`. `known` is a clause that says what is known
    /// anyway.
    pub(super) fn undecided(known: &str, stop: Stop, cost: Option<Cost>) -> Self {
        let reason = format!("{known}: {}", stop.remedy());
        Self { grade: Grade::Undecided, cost, reason: Some(reason), help: None }
    }
}
