//! The question put to a solver, and what comes back.

use std::borrow::Cow;
use std::time::Duration;

use super::soundness::{Soundness, SoundnessChecks};
use crate::cost::Cost;
use crate::search::{Count, Label, Searched, Stop, Wanted};
use crate::syntax::Text;

/// Which search to use. All give the same answers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Algorithm {
    #[default]
    Auto,
    Ida,
    Ucs,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Query {
    pub algorithm: Algorithm,
    pub wanted: Wanted,
    pub trace: bool,
    pub checks: Option<Box<SoundnessChecks>>,
}

impl Query {
    pub const PLAIN: &Query =
        &Query { algorithm: Algorithm::Auto, wanted: Wanted::FIRST, trace: false, checks: None };
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer {
    pub cost: Cost,
    /// In dictionary order; never empty.
    pub solutions: Vec<Vec<Text>>,
    pub count: Option<Count>,
    pub tile: Option<Text>,
    pub soundness: Option<Box<Soundness>>,
}

impl Answer {
    pub fn steps(&self) -> &[Text] {
        &self.solutions[0]
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    Solved(Answer),
    /// With the proof in a few words.
    Unsolvable(Cow<'static, str>),
    /// No solution costs less than `bound`.
    GaveUp {
        bound: Cost,
        stop: Stop,
    },
}

impl Verdict {
    pub fn answer(&self) -> Option<&Answer> {
        if let Verdict::Solved(answer) = self { Some(answer) } else { None }
    }

    /// The verdict of a search in which every step costs 1.
    pub fn of_steps(searched: Searched, proof: &'static str, step: impl Fn(Label) -> Text) -> Self {
        Self::of(searched, proof, Cost::whole, |path| path.iter().map(|&label| step(label)).collect())
    }

    pub fn of(
        searched: Searched,
        proof: &'static str,
        cost: fn(u128) -> Cost,
        steps: impl Fn(&[Label]) -> Vec<Text>,
    ) -> Self {
        match searched {
            Ok(Some(found)) => {
                let solutions = found.paths.iter().map(|path| steps(path)).collect();
                Verdict::Solved(Answer {
                    cost: cost(found.cost),
                    solutions,
                    count: found.count,
                    tile: None,
                    soundness: None,
                })
            }
            Ok(None) => Verdict::Unsolvable(proof.into()),
            Err(gave_up) => Verdict::GaveUp { bound: cost(gave_up.bound), stop: gave_up.stop },
        }
    }
}

#[derive(Clone, Debug)]
pub struct Outcome {
    pub verdict: Verdict,
    pub nodes: u64,
    pub table_bytes: usize,
    pub time: Duration,
    pub trace: Vec<String>,
}

impl From<Verdict> for Outcome {
    fn from(verdict: Verdict) -> Self {
        Self { verdict, nodes: 0, table_bytes: 0, time: Duration::ZERO, trace: Vec::new() }
    }
}
