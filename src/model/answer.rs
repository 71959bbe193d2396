//! The question put to a solver, and what comes back.

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use super::algorithm::{Algorithm, TraceLength};
use super::game::{GameFacts, GameOutcome};
use super::list::List;
use super::presentation::Publication;
use super::run::Run;
use super::soundness::{Dual, Flaw, Mistake, Soundness, SoundnessChecks};
use crate::runtime::{Asked, Lease, Stop};
use crate::search::{Cost, Count, GaveUp, Label, Searched, UpToOrder, Wanted};
use crate::syntax::Text;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Query {
    pub algorithm: Algorithm,
    pub wanted: Wanted,
    pub trace: Option<TraceLength>,
    pub checks: Option<Box<SoundnessChecks>>,
    /// A study's line must not depend on the tables at hand, and a win's must be the quickest.
    pub exact_line: bool,
    /// A search that gives up is to find an [`Outcome::best`].
    pub any: bool,
    /// A game is to find its [`GameFacts::other_keys`], and for play its [`GameFacts::tree`].
    pub publication: Option<Publication>,
}

impl Query {
    pub const PLAIN: &Query = &Query {
        algorithm: Algorithm::Auto,
        wanted: Wanted::FIRST,
        trace: None,
        checks: None,
        exact_line: false,
        any: false,
        publication: None,
    };
}

/// What an answer proves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value {
    Cost(Cost),
    /// Of a study, which has no cost.
    Outcome(GameOutcome),
}

impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Value::Cost(cost) => write!(out, "cost {cost}"),
            Value::Outcome(GameOutcome::Draw) => out.write_str("a draw"),
            Value::Outcome(outcome) => out.write_str(outcome.in_words()),
        }
    }
}

/// A proved value with its solution. Each side question has its own result, and fails alone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer {
    pub value: Value,
    /// The first cheapest solution in dictionary order; in a study, an example.
    pub steps: Vec<Text>,
    pub tile: Option<Text>,
    pub count: Asked<Count>,
    pub up_to_order: Asked<Box<UpToOrder<Text>>>,
    /// If more than one solution was asked for.
    pub list: Option<Arc<List>>,
    pub soundness: Option<Box<Soundness>>,
    /// Why the plain search that was to be shown beside it did not end.
    pub plain_search_stop: Option<Stop>,
}

/// What can be asked beyond the cost and the first solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SideQuestion {
    Count,
    CountUpToOrder,
    List,
    Line,
    Duals,
    Cooks,
    /// `expect no-dual`.
    NoDual,
    PlainSearch,
}

impl Answer {
    /// With no side question.
    pub fn new(value: Value, steps: Vec<Text>) -> Self {
        Self {
            value,
            steps,
            tile: None,
            count: None,
            up_to_order: None,
            list: None,
            soundness: None,
            plain_search_stop: None,
        }
    }

    pub fn cost(&self) -> Option<Cost> {
        if let Value::Cost(cost) = self.value { Some(cost) } else { None }
    }

    /// What is left of it if `stop` takes the rest.
    pub fn bound(&self, stop: Stop) -> Bound {
        Bound { cost: self.cost().unwrap_or_default(), is_reached: self.cost().is_some(), stop }
    }

    pub fn steps(&self) -> &[Text] {
        &self.steps
    }

    /// As many as are listed: `steps`, then the others in dictionary order.
    pub fn solutions(&self) -> Box<dyn Iterator<Item = Vec<Text>> + '_> {
        self.list.as_ref().map_or_else(|| Box::new([self.steps.clone()].into_iter()) as _, |list| list.iter())
    }

    pub fn listed(&self) -> usize {
        self.list.as_ref().map_or(1, |list| list.length())
    }

    pub fn known_count(&self) -> Option<u64> {
        self.count?.ok()?.known()
    }

    pub fn count_up_to_order(&self) -> Option<u64> {
        Some(self.up_to_order.as_ref()?.as_ref().ok()?.count)
    }

    /// The first in the author's line, if that is known.
    pub fn mistake(&self) -> Option<&Mistake> {
        self.soundness.as_ref()?.mistake.as_ref()?.as_ref().ok()?.as_ref()
    }

    /// The author's line is proved to throw the outcome away, so that no reader may be shown it.
    pub fn is_spoiled(&self) -> bool {
        self.mistake().is_some_and(|mistake| matches!(mistake.flaw, Flaw::Spoils { .. }))
    }

    pub fn duals(&self) -> Option<&[Dual]> {
        self.soundness.as_ref()?.duals.as_ref()?.as_deref().ok()
    }

    /// The side questions whose searches gave up.
    pub fn unanswered(&self) -> impl Iterator<Item = (SideQuestion, Stop)> + use<> {
        fn stop<T>(asked: &Asked<T>) -> Option<Stop> {
            asked.as_ref()?.as_ref().err().copied()
        }
        let soundness = self.soundness.as_deref();
        let stops = [
            (SideQuestion::Count, stop(&self.count)),
            (SideQuestion::CountUpToOrder, stop(&self.up_to_order)),
            (SideQuestion::List, self.list.as_ref().and_then(|list| list.stop())),
            (SideQuestion::Line, soundness.and_then(|soundness| stop(&soundness.mistake))),
            (SideQuestion::Duals, soundness.and_then(|soundness| stop(&soundness.duals))),
            (SideQuestion::Cooks, soundness.and_then(|soundness| stop(&soundness.cook))),
            (SideQuestion::NoDual, soundness.and_then(|soundness| stop(&soundness.dual))),
            (SideQuestion::PlainSearch, self.plain_search_stop),
        ];
        stops.into_iter().filter_map(|(question, stop)| Some((question, stop?)))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// A side question may still have given up; see [`Verdict::stop`].
    Solved(Answer),
    /// With the proof in a few words.
    Unsolvable(Cow<'static, str>),
    GaveUp(Bound),
}

/// What a search that gave up has proved: no solution costs less than `cost`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bound {
    pub cost: Cost,
    /// Some solution costs just that, but the first of them is not at hand.
    pub is_reached: bool,
    pub stop: Stop,
}

impl Verdict {
    /// For a search that has proved nothing.
    pub fn stopped(stop: Stop) -> Self {
        Verdict::GaveUp(Bound { cost: Cost::default(), is_reached: false, stop })
    }

    pub fn answer(&self) -> Option<&Answer> {
        if let Verdict::Solved(answer) = self { Some(answer) } else { None }
    }

    /// Why anything that was asked is still open. The puzzle then counts as given up.
    pub fn stop(&self) -> Option<Stop> {
        self.bound().map(|bound| bound.stop)
    }

    /// How far the cost is known, if anything that was asked is still open.
    pub fn bound(&self) -> Option<Bound> {
        match self {
            Verdict::Solved(answer) => answer.unanswered().next().map(|(_, stop)| answer.bound(stop)),
            Verdict::Unsolvable(_) => None,
            Verdict::GaveUp(bound) => Some(*bound),
        }
    }

    /// The least cost, if it is proved.
    pub fn cost(&self) -> Option<Cost> {
        match self {
            Verdict::Solved(answer) => answer.cost(),
            Verdict::Unsolvable(_) => None,
            Verdict::GaveUp(bound) => bound.is_reached.then_some(bound.cost),
        }
    }

    /// The verdict of a search in which every step costs 1.
    pub fn of_steps(searched: Searched, proof: &'static str, step: impl Fn(Label) -> Text) -> Self {
        Self::of(searched, proof, Cost::whole, None, step)
    }

    /// Every solution begins with `start`, if there is one.
    pub fn of(
        searched: Searched,
        proof: &'static str,
        cost: fn(u128) -> Cost,
        start: Option<&Text>,
        step: impl Fn(Label) -> Text,
    ) -> Self {
        match searched {
            Ok(Some(found)) => Verdict::Solved(Answer {
                value: Value::Cost(cost(found.cost)),
                steps: start.cloned().into_iter().chain(found.path.into_iter().map(&step)).collect(),
                tile: None,
                count: found.count,
                up_to_order: found.up_to_order.map(|counted| {
                    let UpToOrder { count, other } = counted?;
                    Ok(UpToOrder { count, other: other.map(|path| path.into_iter().map(&step).collect()) }
                        .into())
                }),
                list: found.listing.map(|listing| List::of_routes(listing, start, step).into()),
                soundness: None,
                plain_search_stop: None,
            }),
            Ok(None) => Verdict::Unsolvable(proof.into()),
            Err(GaveUp { bound, is_reached, stop }) => {
                Verdict::GaveUp(Bound { cost: cost(bound), is_reached, stop })
            }
        }
    }
}

#[derive(Debug)]
pub struct Outcome {
    pub verdict: Verdict,
    /// The shortest solution that was found after the search gave up. It is shown, and nothing rests on it.
    pub best: Option<Vec<Text>>,
    /// Those that the search for the first solution took, in its last try.
    pub nodes: u64,
    pub table_bytes: usize,
    /// Of all its tries.
    pub time: Duration,
    /// The plain search that is traced.
    pub run: Option<Box<Run>>,
    /// For the memory that a large outcome takes while it is kept.
    pub leases: Vec<Lease>,
    /// Part of it was dropped for lack of that memory, which other outcomes may give back.
    pub is_trimmed: bool,
    /// For a puzzle with two players.
    pub game: Option<Box<GameFacts>>,
}

impl Outcome {
    /// The solution to show: the answer's, or else the best found.
    pub fn steps(&self) -> Option<&[Text]> {
        self.verdict.answer().map(Answer::steps).or(self.best.as_deref())
    }

    pub fn game_outcome(&self) -> Option<GameOutcome> {
        self.game.as_ref()?.outcome
    }

    pub fn cut_short(&self) -> Option<Stop> {
        self.game.as_ref()?.cut_short
    }

    /// `remedy` for a search that gave up, and whatever else would help.
    pub fn with_advice(&self, remedy: &str) -> String {
        match self.game.as_ref().and_then(|game| game.advice.as_ref()) {
            Some(advice) => format!("{remedy}; {advice}"),
            None => remedy.into(),
        }
    }
}

impl From<Verdict> for Outcome {
    fn from(verdict: Verdict) -> Self {
        Self {
            verdict,
            best: None,
            nodes: 0,
            table_bytes: 0,
            time: Duration::ZERO,
            run: None,
            leases: Vec::new(),
            is_trimmed: false,
            game: None,
        }
    }
}
