//! Searches the moves that might be cooks or duals, called *candidates*.
//!
//! All candidates take turns on a growing allowance of nodes, and each round looks for short wins before it works on
//! outcomes. So a move whose outcome is too hard to prove cannot hide another that wins at once.
//!
//! A move that can win only by coming back to the position that it was played from is a *loss of time*, and does not
//! count as an alternative. To detect this, a winning move is tested again in the variant of the game where that
//! return is a draw.

use super::analyst::{Analyst, Step, names};
use super::inversion::is_inversion;
use super::turns::allowances;
use crate::kinds::draughts::goal::Aim;
use crate::kinds::draughts::rules::{Position, Rules};
use crate::kinds::draughts::tables::Distance;
use crate::model::soundness::{Alternative, Horizon, MAX_WIN_LENGTH, OpenMove};
use crate::runtime::{Asked, Stop};
use crate::text::sorting::SharedSort;

/// A win that comes back to a position is longer than the quickest by at least this many moves: one away, and one back.
const MIN_DETOUR_MOVES: u16 = 2;
/// In each round, the search for short wins gets as many nodes as the proofs of outcomes, up to this number. Beyond
/// that it gets this number or an eighth of their nodes, whichever is more, since only the proofs can show that there
/// is no cook.
const EVEN_SPLIT_NODES: u64 = 150_000;
/// Once an alternative is found, the search for one that is earlier, or is more than an inversion, goes on until each
/// candidate's allowance exceeds this many nodes. With `in N` it is never cut short.
const ALLOWANCE_FOR_AN_EARLIER_DUAL: u64 = 500_000;

/// The index of one of a question's lines, and the index of a move in that line.
type Place = (usize, usize);

/// A move that the solver could make in place of a line's.
pub(super) struct Candidate {
    place: Place,
    position: Position,
    step: Step,
    horizon: Horizon,
    /// The move is proved not to be an alternative that wins within this many moves.
    fails_within: u16,
}

impl Candidate {
    pub(super) fn new(place: Place, position: Position, step: Step, horizon: Horizon) -> Self {
        Self { place, position, step, horizon, fails_within: 0 }
    }

    /// Whether a win that is longer than those ruled out so far would make this an alternative.
    fn may_take_longer(&self) -> bool {
        self.fails_within < if let Horizon::Moves(limit) = self.horizon { limit } else { MAX_WIN_LENGTH }
    }
}

/// The question whether any of the candidates does as well as the move of the `lines` that it would replace.
pub(super) struct AlternativeQuestion {
    lines: Vec<Vec<Step>>,
    /// The candidates that are still undecided, ordered by their places and then by name.
    open: Vec<Candidate>,
    /// The earliest alternative found so far, and if that is an inversion, the earliest that is not.
    found: Vec<(Place, Alternative)>,
}

impl AlternativeQuestion {
    pub(super) fn new(lines: Vec<Vec<Step>>, candidates: Vec<Candidate>) -> Self {
        Self { lines, open: candidates, found: Vec::new() }
    }

    fn is_unlimited(&self) -> bool {
        self.open.iter().any(|candidate| candidate.horizon == Horizon::Unlimited)
    }

    /// Records that the open candidate at `index` is an alternative, and drops those that could add nothing to it.
    fn record(&mut self, index: usize, continuation: &[Step], rules: &Rules) {
        let Candidate { place, position, step, .. } = self.open.remove(index);
        let (before, rest) = self.lines[place.0].split_at(place.1);
        let is_inversion = is_inversion(rules, &position, step.played, rest);
        let (before, intended, line) = (names(before), rest[0].name.clone(), names(continuation));
        self.found.push((place, Alternative { before, intended, line, is_inversion }));
        self.found.sort_on(|(place, found)| (*place, found.is_inversion));
        self.found.dedup_by(|(_, later), (_, earlier)| later.is_inversion || !earlier.is_inversion);
        self.open.retain(|candidate| is_inversion || candidate.place < place);
    }

    /// The alternatives that were found. If there are none and the search `ended` early, the moves that are undecided.
    fn conclude(self, ended: Result<(), Stop>) -> (Result<Vec<Alternative>, Stop>, Vec<OpenMove>) {
        let describe = |Candidate { place: (line, place), step, fails_within, .. }| OpenMove {
            before: names(&self.lines[line][..place]),
            name: step.name,
            fails_within,
        };
        match ended {
            Err(stop) if self.found.is_empty() && !self.open.is_empty() => {
                (Err(stop), self.open.into_iter().map(describe).collect())
            }
            _ => (Ok(self.found.into_iter().map(|(_, found)| found).collect()), Vec::new()),
        }
    }
}

/// What one turn of search has shown about a candidate.
enum Finding {
    /// The candidate is an alternative, and this line starts with it and shows why.
    Works(Vec<Step>),
    Fails,
    Unknown,
}

pub(super) struct AlternativeSearch<'s, 'a> {
    analyst: &'s mut Analyst<'a>,
    aim: Aim,
    /// The position most recently tested for a loss of time, with an analyst for which returning to it is a draw.
    no_return: Option<(Position, Analyst<'a>)>,
}

impl<'s, 'a> AlternativeSearch<'s, 'a> {
    /// Returns the alternatives found for each question, and its undecided moves if it is left unanswered.
    pub(super) fn answer<const N: usize>(
        analyst: &'s mut Analyst<'a>,
        aim: Aim,
        mut questions: [Asked<AlternativeQuestion>; N],
    ) -> [(Asked<Vec<Alternative>>, Vec<OpenMove>); N] {
        let mut search = Self { analyst, aim, no_return: None };
        let ended = search.run(&mut Vec::from_iter(questions.iter_mut().flatten().flatten()));
        questions.map(|asked| match asked {
            Some(Ok(question)) => {
                let (found, open) = question.conclude(ended);
                (Some(found), open)
            }
            unasked => (Stop::of(&unasked).map(Err), Vec::new()),
        })
    }

    fn run(&mut self, questions: &mut [&mut AlternativeQuestion]) -> Result<(), Stop> {
        for allowance in allowances() {
            for question in questions.iter_mut() {
                let (is_unlimited, nodes) = (question.is_unlimited(), allowance * question.open.len() as u64);
                if is_unlimited && !question.found.is_empty() && allowance > ALLOWANCE_FOR_AN_EARLIER_DUAL {
                    question.open.clear();
                }
                if matches!(self.aim, Aim::Win(_)) {
                    let share = nodes.min(EVEN_SPLIT_NODES).max(nodes / 8);
                    self.seek_short_wins(question, if is_unlimited { share } else { nodes })?;
                }
                if is_unlimited {
                    self.prove_outcomes(question, allowance)?;
                }
            }
            if questions.iter().all(|question| question.open.is_empty()) {
                break;
            }
        }
        Ok(())
    }

    /// Iterative deepening over all the open moves at once, for about `nodes` nodes.
    fn seek_short_wins(&mut self, question: &mut AlternativeQuestion, nodes: u64) -> Result<(), Stop> {
        let last_node = self.nodes() + nodes;
        loop {
            question.open.retain(|candidate| {
                (candidate.may_take_longer() || candidate.horizon == Horizon::Unlimited)
                    && self.analyst.is_known_to_achieve(self.aim, &candidate.step.next) != Some(false)
            });
            let unfinished = question.open.iter().filter(|candidate| candidate.may_take_longer());
            let Some(depth) = unfinished.map(|candidate| candidate.fails_within).min() else { return Ok(()) };
            for (index, candidate) in
                question.open.iter_mut().enumerate().filter(|(_, open)| open.fails_within == depth)
            {
                let Some(left) = last_node.checked_sub(self.nodes()) else { return Ok(()) };
                match self.win_in(candidate, depth + 1, left)? {
                    Finding::Unknown => return Ok(()),
                    Finding::Fails => candidate.fails_within += 1,
                    Finding::Works(line) => {
                        question.record(index, &line, self.analyst.game.rules());
                        break;
                    }
                }
            }
        }
    }

    /// Gives the proof of each open move's outcome about `nodes` more nodes.
    fn prove_outcomes(&mut self, question: &mut AlternativeQuestion, nodes: u64) -> Result<(), Stop> {
        let mut index = 0;
        while let Some(candidate) = question.open.get(index) {
            match self.outcome_of(candidate, nodes)? {
                Finding::Works(line) => question.record(index, &line, self.analyst.game.rules()),
                Finding::Fails => drop(question.open.remove(index)),
                Finding::Unknown => index += 1,
            }
        }
        Ok(())
    }

    /// Tests whether a candidate wins in `moves` moves, other than by a loss of time. It must be known to have no
    /// quicker such win.
    fn win_in(&mut self, candidate: &Candidate, moves: u16, nodes: u64) -> Result<Finding, Stop> {
        let Candidate { position, step, .. } = candidate;
        let wins = |analyst: &mut Analyst| analyst.engine.loses_within(&step.next, moves - 1);
        let may_return = |analyst: &mut Analyst| {
            analyst.engine.wins_within(position, moves.saturating_sub(MIN_DETOUR_MOVES))
        };
        self.test(candidate, nodes, wins, may_return, |analyst| analyst.main_line(step.clone(), moves))
    }

    /// Tests whether a candidate achieves the aim in any number of moves, other than by a loss of time.
    fn outcome_of(&mut self, candidate: &Candidate, nodes: u64) -> Result<Finding, Stop> {
        let (Candidate { position, step, .. }, aim) = (candidate, self.aim);
        let may_return = |Analyst { engine, .. }: &mut Analyst| {
            Ok(match (engine.distance(position), engine.distance(&step.next)) {
                (Some(Distance::Win(quickest)), Some(Distance::Loss(left))) => {
                    left + 1 >= quickest + MIN_DETOUR_MOVES
                }
                _ => true,
            })
        };
        let achieves = |analyst: &mut Analyst| analyst.achieves(aim, &step.next);
        self.test(candidate, nodes, achieves, may_return, |analyst| analyst.example_after(step.clone(), aim))
    }

    /// Tests a candidate with `works`, on an allowance of `nodes` nodes. If it passes, and `may_return` says that its
    /// win might come back to the candidate's position, it must pass again with that return counted as a draw. `line`
    /// then builds the line that shows the alternative.
    fn test(
        &mut self,
        candidate: &Candidate,
        nodes: u64,
        works: impl Fn(&mut Analyst) -> Result<bool, Stop>,
        may_return: impl FnOnce(&mut Analyst) -> Result<bool, Stop>,
        line: impl FnOnce(&mut Analyst) -> Result<Vec<Step>, Stop>,
    ) -> Result<Finding, Stop> {
        let mut result = self.analyst.take_turn(nodes, |analyst| works(analyst))?;
        let needs_second_test =
            result == Some(true) && self.is_reversible(candidate) && may_return(self.analyst)?;
        let analyst = if needs_second_test {
            let no_return = self.no_return(&candidate.position)?;
            result = no_return.take_turn(nodes, |analyst| works(analyst))?;
            no_return
        } else {
            &mut *self.analyst
        };
        Ok(match result {
            Some(true) => Finding::Works(line(analyst)?),
            Some(false) => Finding::Fails,
            None => Finding::Unknown,
        })
    }

    /// Whether a candidate could be a loss of time. A position can recur only if both sides move kings and capture
    /// nothing. Only a win can lose time, since a repetition is as good a draw as any other.
    fn is_reversible(&self, Candidate { position, step, .. }: &Candidate) -> bool {
        let is_quiet_king_move = step.played.from & position.kings != 0 && step.played.victims == 0;
        matches!(self.aim, Aim::Win(_)) && is_quiet_king_move && position.enemy & position.kings != 0
    }

    /// The analyst for which returning to `position` is a draw. It is reused while the position stays the same.
    fn no_return(&mut self, position: &Position) -> Result<&mut Analyst<'a>, Stop> {
        let kept = self.no_return.take().filter(|(avoided, _)| avoided == position);
        let analyst = kept.map_or_else(|| self.analyst.avoiding(position), |(_, analyst)| Ok(analyst))?;
        Ok(&mut self.no_return.insert((*position, analyst)).1)
    }

    fn nodes(&self) -> u64 {
        self.analyst.engine.nodes()
    }
}
