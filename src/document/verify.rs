//! Holds a puzzle's expectations to its answer.

use super::expectation::{Claim, Expectation};
use super::{Puzzle, Request};
use crate::cost::Cost;
use crate::diagnostic::{Code, Diagnostic};
use crate::model::duel::Slip;
use crate::model::{Answer, Verdict};
use crate::prose::{counted, quoted};
use crate::search::{Count, MAX_COUNT, Stop};
use crate::syntax::{Text, spell, spell_all};

/// The title of a fix that makes an expectation true.
pub const UPDATE: &str = "Update this expectation";

impl Puzzle {
    /// What a verdict adds to the diagnostics that `known` already holds for the file.
    pub fn verify(&self, verdict: &Verdict, request: &Request, known: &[Diagnostic]) -> Vec<Diagnostic> {
        let mut found = Vec::new();
        let at_name = |code, message: String| Diagnostic::new(code, self.name_span, message);
        if self.query(request).algorithm != request.algorithm {
            let message = format!("the algorithm asked for does not suit this `{}`", self.kind.keyword);
            found.push(
                at_name(Code::UnsuitedAlgorithm, message).help("it is solved as with `--algorithm auto`"),
            );
        }
        let alone = self.expectations.len() == 1;
        match verdict {
            Verdict::Solved(answer) => {
                found.extend(self.expectations.iter().filter_map(|claim| refute(claim, answer, alone)))
            }
            Verdict::Unsolvable(proof) => {
                let disappointed =
                    self.expectations.iter().filter(|expectation| !expectation.claim.allows_no_solution());
                found.extend(disappointed.map(|expectation| {
                    Diagnostic::new(
                        Code::NoSolution,
                        expectation.statement,
                        format!("this puzzle is unsolvable: {proof}"),
                    )
                    .help("mend the puzzle, or write `expect unsolvable`")
                    .fix(
                        UPDATE,
                        expectation.statement,
                        if alone { "expect unsolvable" } else { "" },
                    )
                }));
                if self.expectations.is_empty() && !self.is_known_to_lack_tiles(known) {
                    let message = format!("{} is unsolvable: {proof}", quoted(&self.name));
                    found.push(
                        at_name(Code::Unsolvable, message).help("if that is meant, add `expect unsolvable`"),
                    );
                }
            }
            Verdict::GaveUp { bound, stop } => {
                let message =
                    format!("the search gave up on {}: {}", quoted(&self.name), self.bound_in_words(*bound));
                found.push(at_name(Code::GaveUp, message).help(stop.remedy()));
                found.extend(self.expectations.iter().filter_map(|claim| refute_by_bound(claim, *bound)));
            }
        }
        found
    }

    /// What a search that gave up has proved.
    pub fn bound_in_words(&self, bound: Cost) -> String {
        match bound.as_whole().filter(|_| self.is_duel()) {
            Some(moves) => format!("no win within {}", counted(moves.saturating_sub(1), "move")),
            None => format!("no solution costs less than {bound}"),
        }
    }

    fn is_known_to_lack_tiles(&self, known: &[Diagnostic]) -> bool {
        let first = known.partition_point(|diagnostic| diagnostic.span.start < self.span.start);
        let within = known[first..].iter().take_while(|diagnostic| diagnostic.span.start < self.span.end);
        within.into_iter().any(|diagnostic| diagnostic.code == Code::MissingTiles)
    }
}

impl Stop {
    pub fn remedy(self) -> &'static str {
        match self {
            Stop::Time => "it ran out of time; raise `--timeout`",
            Stop::Memory => "it ran out of memory; raise `--memory`",
            Stop::Depth => "no longer win is sought; `goal win in N` sets a limit of your own",
            Stop::Cancelled => "it was cancelled",
        }
    }
}

fn shown(steps: &[Text]) -> String {
    match steps.len() {
        0 => "to make no move".into(),
        1..=60 => format!("`{}`", spell_all(steps)),
        _ => format!("`{} …`", spell_all(&steps[..60])),
    }
}

/// `alone` says that the puzzle has no other expectation, with which a fix could clash.
fn refute(expectation: &Expectation, answer: &Answer, alone: bool) -> Option<Diagnostic> {
    let (cost, steps) = (answer.cost, answer.steps());
    let failed = |code, message: String| Diagnostic::new(code, expectation.span, message);
    let (diagnostic, truth) = match &expectation.claim {
        Claim::Cost(expected) if *expected != cost => {
            let diagnostic =
                failed(Code::WrongCost, format!("the cheapest solution costs {cost}, not {expected}"));
            (
                diagnostic.help(format!("a cheapest solution is {}", shown(steps))),
                format!("expect cost {cost}"),
            )
        }
        Claim::Solution { steps: line, places, .. } if answer.duel.is_some() => {
            let Slip { step, better } = answer.duel.as_ref()?.slip.as_ref()?;
            let message = format!(
                "step {}, {}, is not a quickest win: {} wins in {}",
                step + 1,
                quoted(&line[*step]),
                quoted(&better[0]),
                moves_in(better)
            );
            let diagnostic = Diagnostic::new(Code::NotCheapest, places[*step], message);
            (diagnostic.help(format!("the line from there is {}", shown(better))), solution_line(steps))
        }
        Claim::NoCook(within) => return cooked(expectation, answer, *within),
        Claim::Solution { cost: expected, .. } if *expected != cost => {
            let diagnostic = failed(
                Code::NotCheapest,
                format!("these steps cost {expected}, but the cheapest solution costs {cost}"),
            );
            (diagnostic.help(format!("a cheaper solution is {}", shown(steps))), solution_line(steps))
        }
        Claim::Count(expected) => match answer.count? {
            Count::Known(count) if count == *expected => return None,
            Count::Known(count) => (wrong_count(expectation, answer, *expected, count), count_line(count)),
            Count::Unknown => {
                let message =
                    "the count is unknown, because edges of cost 0 form a cycle on a cheapest route";
                return Some(
                    failed(Code::UnknownCount, message.into())
                        .help("give one of them a cost, or drop this expectation"),
                );
            }
        },
        Claim::Tile(expected) if answer.tile.as_ref() != Some(expected) => {
            let Some(tile) = &answer.tile else {
                return Some(failed(
                    Code::WrongTile,
                    "the answer ends on a drawn goal, so it names no tile".into(),
                ));
            };
            let diagnostic = failed(
                Code::WrongTile,
                format!("the answer ends with the tile {}, not {}", quoted(tile), quoted(expected)),
            );
            (
                diagnostic.help(format!("the answer is {}", shown(steps))),
                format!("expect tile {}", spell(tile)),
            )
        }
        Claim::Unsolvable => {
            let diagnostic = failed(Code::Solvable, format!("this puzzle can be solved, at cost {cost}"));
            (
                diagnostic.help(format!("a cheapest solution is {}", shown(steps))),
                if alone { format!("expect cost {cost}") } else { String::new() },
            )
        }
        _ => return None,
    };
    Some(diagnostic.fix(UPDATE, expectation.statement, truth))
}

/// The winner's moves in a line of both sides'.
fn moves_in(line: &[Text]) -> String {
    counted(line.len().div_ceil(2), "move")
}

fn cooked(expectation: &Expectation, answer: &Answer, within: u16) -> Option<Diagnostic> {
    let (message, line) = match &answer.duel.as_ref()?.winners[..] {
        [_] => return None,
        [] => (
            format!(
                "no first move wins within {}: the quickest win takes {}",
                counted(within, "move"),
                answer.cost
            ),
            answer.steps(),
        ),
        [key, cook, ..] => (
            format!(
                "this problem is cooked: besides {}, {} wins too, in {}",
                quoted(&key[0]),
                quoted(&cook[0]),
                moves_in(cook)
            ),
            &cook[..],
        ),
    };
    Some(
        Diagnostic::new(Code::Cooked, expectation.statement, message)
            .help(format!("its line is {}", shown(line))),
    )
}

fn wrong_count(expectation: &Expectation, answer: &Answer, expected: u64, count: u64) -> Diagnostic {
    let at_least = if count == MAX_COUNT { "at least " } else { "" };
    let message =
        format!("this puzzle has {at_least}{}, not {expected}", counted(count, "cheapest solution"));
    let help = match &answer.solutions[..] {
        [first, second, ..] => format!("one is {}, and another is {}", shown(first), shown(second)),
        _ => format!("the only one is {}", shown(answer.steps())),
    };
    Diagnostic::new(Code::WrongCount, expectation.span, message).help(help)
}

fn refute_by_bound(expectation: &Expectation, bound: Cost) -> Option<Diagnostic> {
    let Claim::Cost(expected) = expectation.claim else { return None };
    let message = format!("the cheapest solution costs at least {bound}, not {expected}");
    (expected < bound).then(|| Diagnostic::new(Code::WrongCost, expectation.span, message))
}

pub fn solution_line(steps: &[Text]) -> String {
    format!("expect solution {}", if steps.is_empty() { "{ }".into() } else { spell_all(steps) })
}

/// The statements that record a verdict, each with its slot.
pub fn expectation_lines(verdict: &Verdict) -> Vec<(&'static str, String)> {
    match verdict {
        Verdict::Solved(answer) => {
            let count = answer.count.and_then(Count::known).map(|count| ("expect count", count_line(count)));
            let always = [
                ("expect cost", format!("expect cost {}", answer.cost)),
                ("expect solution", solution_line(answer.steps())),
            ];
            always.into_iter().chain(count).collect()
        }
        Verdict::Unsolvable(_) => vec![("expect unsolvable", "expect unsolvable".into())],
        Verdict::GaveUp { .. } => Vec::new(),
    }
}

fn count_line(count: u64) -> String {
    if count == 1 { "expect unique".into() } else { format!("expect count {count}") }
}
