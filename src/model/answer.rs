//! What a solver returns.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use super::analysis::{Analysis, BestGuess};
use super::difficulty::Difficulty;
use super::game_facts::GameFacts;
use super::list::List;
use super::refutation::{Exhausted, Refutation};
use super::run::Run;
use super::sides::{GameOutcome, Objective};
use super::soundness::{Dual, Flaw, Mistake, Soundness, SoundnessQuestion};
use super::variations::Variations;
use crate::runtime::{Asked, Lease, Stop};
use crate::search::{Bound, Cost, Count, Label, Searched, UpToOrder};
use crate::syntax::Text;

/// What an answer proves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "web", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub enum Value {
    Cost(Cost),
    /// The result of a study, which has no cost.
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

/// A proved value with its solution. Whatever else was asked is a *side question*, which has its own result and can give
/// up without spoiling the rest.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "web", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub struct Answer {
    /// The first cheapest solution in dictionary order. For a study, an example of best play.
    pub steps: Vec<Text>,
    pub count: Asked<Count>,
    /// The listed solutions. There is a list only if more than one solution was asked for.
    #[cfg_attr(feature = "web", borsh(deserialize_with = "super::encoding::list"))]
    pub list: Option<Arc<List>>,
    /// A solver leaves this out, and the session adds it.
    pub difficulty: Asked<Difficulty>,
    pub detail: Detail,
}

/// The part of an answer that depends on whether the puzzle has one player or two.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "web", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub enum Detail {
    Path(PathAnswer),
    Game(Box<GameAnswer>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "web", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub struct PathAnswer {
    pub cost: Cost,
    /// The tile that the solution brings to the cells of a `goal same`.
    pub tile: Option<Text>,
    pub up_to_order: Asked<Box<UpToOrder<Text>>>,
    /// Why the textbook search that was to be shown beside the answer gave up, if it did.
    pub plain_search_stop: Option<Stop>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "web", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub struct GameAnswer {
    pub value: Value,
    pub objective: Objective,
    pub soundness: Soundness,
}

/// What can be asked beyond the value and the first solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SideQuestion {
    Count,
    CountUpToOrder,
    List,
    PlainSearch,
    Difficulty,
    Soundness(SoundnessQuestion),
}

impl Answer {
    pub fn value(&self) -> Value {
        match &self.detail {
            Detail::Path(path) => Value::Cost(path.cost),
            Detail::Game(game) => game.value,
        }
    }

    pub fn cost(&self) -> Option<Cost> {
        if let Value::Cost(cost) = self.value() { Some(cost) } else { None }
    }

    pub fn path(&self) -> Option<&PathAnswer> {
        if let Detail::Path(path) = &self.detail { Some(path) } else { None }
    }

    pub fn soundness(&self) -> Option<&Soundness> {
        if let Detail::Game(game) = &self.detail { Some(&game.soundness) } else { None }
    }

    /// What the solving side of a game plays for. A puzzle with one player counts as played for a win.
    pub fn objective(&self) -> Objective {
        if let Detail::Game(game) = &self.detail { game.objective } else { Objective::Win }
    }

    pub fn tile(&self) -> Option<&Text> {
        self.path()?.tile.as_ref()
    }

    /// The lower bound that remains when the answer is dropped, or left unfinished, because of `stop`.
    pub fn bound(&self, stop: Stop) -> Bound {
        Bound { cost: self.cost().unwrap_or_default(), is_reached: self.cost().is_some(), stop }
    }

    pub fn steps(&self) -> &[Text] {
        &self.steps
    }

    /// The listed solutions: `steps`, and then the others in dictionary order.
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
        Some(self.path()?.up_to_order.as_ref()?.as_ref().ok()?.count)
    }

    /// The first mistake in the author's lines, if one was found.
    pub fn mistake(&self) -> Option<&Mistake> {
        self.soundness()?.mistake.as_ref()?.as_ref().ok()?.as_ref()
    }

    /// The first mistake in the author's main line, if one was found.
    pub fn main_line_mistake(&self) -> Option<&Mistake> {
        self.mistake().filter(|mistake| mistake.line == 0)
    }

    /// Whether the author's main line is proved to lose the study's outcome, in which case it must not be shown to
    /// readers.
    pub fn is_spoiled(&self) -> bool {
        self.main_line_mistake().is_some_and(|mistake| matches!(mistake.flaw, Flaw::Spoils { .. }))
    }

    /// The author's lines with the only moves marked, if that was asked for and they are sound.
    pub fn marked_lines(&self) -> Option<&Variations> {
        self.soundness()?.marked_lines.as_ref()
    }

    pub fn duals(&self) -> Option<&[Dual]> {
        self.soundness()?.duals.as_ref()?.as_deref().ok()
    }

    /// The side questions whose searches gave up.
    pub fn unanswered(&self) -> impl Iterator<Item = (SideQuestion, Stop)> + use<> {
        let stops = [
            (SideQuestion::Count, Stop::of(&self.count)),
            (SideQuestion::CountUpToOrder, self.path().and_then(|path| Stop::of(&path.up_to_order))),
            (SideQuestion::List, self.list.as_ref().and_then(|list| list.stop())),
            (SideQuestion::PlainSearch, self.path().and_then(|path| path.plain_search_stop)),
            (SideQuestion::Difficulty, Stop::of(&self.difficulty)),
        ];
        let of_soundness = self.soundness().map(Soundness::stops).into_iter().flatten();
        let of_soundness = of_soundness.map(|(question, stop)| (SideQuestion::Soundness(question), stop));
        stops.into_iter().chain(of_soundness).filter_map(|(question, stop)| Some((question, stop?)))
    }
}

/// The result of solving a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "web", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub enum Verdict {
    /// The value is proved. A side question may still have given up; see [`Verdict::stop`].
    Solved(Answer),
    Unsolvable(
        #[cfg_attr(feature = "web", borsh(deserialize_with = "super::encoding::refutation"))]
        Arc<dyn Refutation>,
    ),
    GaveUp(Bound),
}

impl Verdict {
    /// The verdict of a search that gave up before it proved anything.
    pub fn stopped(stop: Stop) -> Self {
        Verdict::GaveUp(Bound::at_least(Cost::default(), stop))
    }

    pub fn unsolvable(reason: impl Refutation) -> Self {
        Verdict::Unsolvable(Arc::new(reason))
    }

    pub fn path_answer_mut(&mut self) -> Option<&mut PathAnswer> {
        if let Verdict::Solved(Answer { detail: Detail::Path(path), .. }) = self { Some(path) } else { None }
    }

    pub fn answer(&self) -> Option<&Answer> {
        if let Verdict::Solved(answer) = self { Some(answer) } else { None }
    }

    /// The difficulty, if it was asked for and is worked out.
    pub fn difficulty(&self) -> Option<Difficulty> {
        self.answer()?.difficulty?.ok()
    }

    /// Why the search gave up, if the main question or any side question is unanswered. The puzzle then counts as given
    /// up.
    pub fn stop(&self) -> Option<Stop> {
        self.bound().map(|bound| bound.stop)
    }

    /// The proved lower bound on the cost, if the main question or any side question is unanswered.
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

    /// Makes a verdict from the result of a search, using `step` to name each label. Every solution begins with
    /// `start`, if there is one. `proof` is the reason to give if the search found that there is no solution.
    pub fn of(
        searched: Searched,
        proof: impl Refutation,
        start: Option<&Text>,
        step: impl Fn(Label) -> Text,
    ) -> Self {
        match searched {
            Ok(Some(found)) => {
                let up_to_order = found.up_to_order.map(|counted| {
                    let UpToOrder { count, other } = counted?;
                    Ok(UpToOrder { count, other: other.map(|path| path.into_iter().map(&step).collect()) }
                        .into())
                });
                let path = PathAnswer { cost: found.cost, tile: None, up_to_order, plain_search_stop: None };
                Verdict::Solved(Answer {
                    steps: start.cloned().into_iter().chain(found.path.into_iter().map(&step)).collect(),
                    count: found.count,
                    list: found.listing.map(|listing| List::of_routes(listing, start, step).into()),
                    difficulty: None,
                    detail: Detail::Path(path),
                })
            }
            Ok(None) => Verdict::unsolvable(proof),
            Err(bound) => Verdict::GaveUp(bound),
        }
    }
}

/// A verdict, with whatever else the search for it has produced. In a browser, it is encoded to pass between workers.
#[derive(Debug)]
#[cfg_attr(feature = "web", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub struct Outcome {
    pub verdict: Verdict,
    /// The shortest solution that `--any` found after the proof gave up. It is not proved cheapest, and is only
    /// displayed.
    pub best: Option<Vec<Text>>,
    /// How many nodes the last try searched before it found the first solution.
    pub nodes: u64,
    pub table_bytes: usize,
    /// The time of all tries together.
    #[cfg_attr(feature = "web", borsh(skip))]
    pub time: Duration,
    /// The textbook search that was run beside the proof, with its trace.
    #[cfg_attr(feature = "web", borsh(skip))]
    pub run: Option<Box<Run>>,
    /// The leases that charge a large outcome to the memory budget for as long as it is kept.
    #[cfg_attr(feature = "web", borsh(skip))]
    pub leases: Vec<Lease>,
    /// Part of the outcome was dropped because there was no memory to keep it. There may be once other outcomes are
    /// gone.
    pub is_trimmed: bool,
    /// What else was learnt about a puzzle with two players.
    pub game: Option<Box<GameFacts>>,
    /// The answer to [`super::Query::Moves`]. The verdict then says only whether its search gave up.
    pub analysis: Option<Box<Analysis>>,
}

impl Outcome {
    /// The solution to show: the answer's, or else the best found.
    pub fn steps(&self) -> Option<&[Text]> {
        self.verdict.answer().map(Answer::steps).or(self.best.as_deref())
    }

    pub fn game_outcome(&self) -> Option<GameOutcome> {
        self.game.as_ref()?.outcome
    }

    pub fn best_guess(&self) -> Option<&BestGuess> {
        self.game.as_ref()?.best_guess.as_ref()
    }

    pub fn cut_short(&self) -> Option<Stop> {
        self.game.as_ref()?.cut_short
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
            analysis: None,
        }
    }
}

impl From<Analysis> for Outcome {
    fn from(analysis: Analysis) -> Self {
        let verdict = analysis.stop.map_or_else(|| Verdict::unsolvable(Exhausted), Verdict::stopped);
        Self { analysis: Some(analysis.into()), ..verdict.into() }
    }
}
