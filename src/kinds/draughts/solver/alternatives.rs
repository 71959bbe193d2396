//! Searches the moves that might be cooks or duals. All of them take turns, and short wins are sought first, so that one
//! move whose outcome is out of reach cannot hide another that wins at once.

use super::analyst::{Analyst, Step, names};
use super::turns::allowances;
use crate::kinds::draughts::goal::Aim;
use crate::kinds::draughts::rules::Position;
use crate::kinds::draughts::tables::Distance;
use crate::model::soundness::{Alternative, Horizon, MAX_WIN_LENGTH, OpenMove};
use crate::runtime::{Asked, Stop};

/// A win that comes back to a position is longer than the quickest by at least this many moves: one away, and one back.
const DETOUR: u16 = 2;
/// In each round, the search for short wins gets as many nodes as the proofs of outcomes, up to this number. Beyond it,
/// the search gets an eighth as many, since only the proofs can show that there is no cook.
const EVEN_SPLIT_NODES: u64 = 150_000;
/// Once a dual is found, the earlier places of the line are searched until each move's allowance passes this.
const ALLOWANCE_FOR_AN_EARLIER_DUAL: u64 = 500_000;

/// A move that the solver could make in place of the line's.
pub struct Candidate {
    /// The index in the line of the move that it would replace.
    place: usize,
    position: Position,
    step: Step,
    /// It is proved to be no alternative that wins within this many moves.
    fails_within: u16,
}

impl Candidate {
    pub fn new(place: usize, position: Position, step: Step) -> Self {
        Self { place, position, step, fails_within: 0 }
    }
}

/// Whether any of some moves does as well as that of a line.
pub struct Question {
    line: Vec<Step>,
    horizon: Horizon,
    /// The moves that are not yet decided, by their place and then in dictionary order.
    open: Vec<Candidate>,
    /// The earliest alternative so far.
    found: Option<Alternative>,
}

impl Question {
    pub fn new(line: Vec<Step>, horizon: Horizon, candidates: Vec<Candidate>) -> Self {
        Self { line, horizon, open: candidates, found: None }
    }

    /// Takes note of an alternative at `place`. Only an earlier one is still of interest.
    fn record(&mut self, place: usize, continuation: &[Step]) {
        let (before, intended) = (names(&self.line[..place]), self.line[place].name.clone());
        self.found = Some(Alternative { before, intended, line: names(continuation) });
        self.open.retain(|candidate| candidate.place < place);
    }
}

/// What one turn has shown of a candidate.
enum Finding {
    /// It is an alternative, with this line.
    Works(Vec<Step>),
    Fails,
    Unknown,
}

pub struct Sieve<'s, 'a> {
    analyst: &'s mut Analyst<'a>,
    aim: Aim,
    /// An analyst for which it is a draw to come back to this position. A move that wins, but not there, only loses time.
    no_return: Option<(Position, Analyst<'a>)>,
}

impl<'s, 'a> Sieve<'s, 'a> {
    /// Gives the answer to each question, and the moves that are still open if the search gives up.
    pub fn answer<const N: usize>(
        analyst: &'s mut Analyst<'a>,
        aim: Aim,
        mut questions: [Asked<Question>; N],
    ) -> ([Asked<Option<Alternative>>; N], Vec<OpenMove>) {
        let mut sieve = Self { analyst, aim, no_return: None };
        let ended = sieve.run(&mut Vec::from_iter(questions.iter_mut().flatten().flatten()));
        let mut open_moves = Vec::new();
        let mut conclude = |Question { line, open, found, .. }| match ended {
            Err(stop) if found.is_none() && !open.is_empty() => {
                let describe =
                    |open: Candidate| OpenMove { before: names(&line[..open.place]), name: open.step.name };
                open_moves.extend(open.into_iter().map(describe));
                Err(stop)
            }
            _ => Ok(found),
        };
        (questions.map(|asked| asked.map(|question| question.and_then(&mut conclude))), open_moves)
    }

    fn run(&mut self, questions: &mut [&mut Question]) -> Result<(), Stop> {
        for allowance in allowances() {
            for question in questions.iter_mut() {
                let (is_unlimited, nodes) =
                    (question.horizon == Horizon::Unlimited, allowance * question.open.len() as u64);
                if is_unlimited && question.found.is_some() && allowance > ALLOWANCE_FOR_AN_EARLIER_DUAL {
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
    fn seek_short_wins(&mut self, question: &mut Question, nodes: u64) -> Result<(), Stop> {
        let longest = if let Horizon::Moves(most) = question.horizon { most } else { MAX_WIN_LENGTH };
        let last_node = self.nodes() + nodes;
        loop {
            question.open.retain(|candidate| {
                (candidate.fails_within < longest || question.horizon == Horizon::Unlimited)
                    && self.analyst.is_known_to_achieve(self.aim, &candidate.step.next) != Some(false)
            });
            let depth = question.open.iter().map(|candidate| candidate.fails_within).min();
            let Some(depth) = depth.filter(|&depth| depth < longest) else { return Ok(()) };
            for candidate in question.open.iter_mut().filter(|candidate| candidate.fails_within == depth) {
                let Some(left) = last_node.checked_sub(self.nodes()) else { return Ok(()) };
                match self.win_in(candidate, depth + 1, left)? {
                    Finding::Unknown => return Ok(()),
                    Finding::Fails => candidate.fails_within += 1,
                    Finding::Works(line) => {
                        let place = candidate.place;
                        question.record(place, &line);
                        break;
                    }
                }
            }
        }
    }

    /// Gives the proof of each open move's outcome about `nodes` more nodes.
    fn prove_outcomes(&mut self, question: &mut Question, nodes: u64) -> Result<(), Stop> {
        let mut index = 0;
        while let Some(candidate) = question.open.get(index) {
            match self.outcome_of(candidate, nodes)? {
                Finding::Works(line) => question.record(candidate.place, &line),
                Finding::Fails => drop(question.open.remove(index)),
                Finding::Unknown => index += 1,
            }
        }
        Ok(())
    }

    /// Whether a candidate that has no quicker win wins in `moves`, and not by a loss of time.
    fn win_in(&mut self, candidate: &Candidate, moves: u16, nodes: u64) -> Result<Finding, Stop> {
        let Candidate { position, step, .. } = candidate;
        let wins = |analyst: &mut Analyst| analyst.engine.loses_within(&step.next, moves - 1);
        let may_return =
            |analyst: &mut Analyst| analyst.engine.wins_within(position, moves.saturating_sub(DETOUR));
        self.test(candidate, nodes, wins, may_return, |analyst| analyst.main_line(step.clone(), moves))
    }

    /// Whether a candidate achieves the aim, however slowly, and not by a loss of time.
    fn outcome_of(&mut self, candidate: &Candidate, nodes: u64) -> Result<Finding, Stop> {
        let (Candidate { position, step, .. }, aim) = (candidate, self.aim);
        let may_return = |Analyst { engine, .. }: &mut Analyst| {
            Ok(match (engine.distance(position), engine.distance(&step.next)) {
                (Some(Distance::Win(quickest)), Some(Distance::Loss(left))) => left + 1 >= quickest + DETOUR,
                _ => true,
            })
        };
        let achieves = |analyst: &mut Analyst| analyst.achieves(aim, &step.next);
        self.test(candidate, nodes, achieves, may_return, |analyst| analyst.example_after(step.clone(), aim))
    }

    /// A candidate must pass `works`. If its win `may_return` to its position, it must pass again with that way barred.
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

    /// Only kings can come back, so both sides need one; and a repetition is as good a draw as any.
    fn is_reversible(&self, Candidate { position, step, .. }: &Candidate) -> bool {
        let is_quiet_king_move = step.played.from & position.kings != 0 && step.played.victims == 0;
        matches!(self.aim, Aim::Win(_)) && is_quiet_king_move && position.enemy & position.kings != 0
    }

    fn no_return(&mut self, position: &Position) -> Result<&mut Analyst<'a>, Stop> {
        let kept = self.no_return.take().filter(|(avoided, _)| avoided == position);
        let analyst = kept.map_or_else(|| self.analyst.avoiding(position), |(_, analyst)| Ok(analyst))?;
        Ok(&mut self.no_return.insert((*position, analyst)).1)
    }

    fn nodes(&self) -> u64 {
        self.analyst.engine.nodes()
    }
}
