//! Holds a puzzle's expectations to its answer.

use super::expectation::{Expectation, Expected, Line, LineCheck};
use super::{Puzzle, Request};
use crate::cost::Cost;
use crate::diagnostic::{Code, Diagnostic};
use crate::model::soundness::{Inaccuracy, winners_moves};
use crate::model::{Answer, Verdict};
use crate::prose::{counted, quoted};
use crate::schema::{Expect, Slot, UPDATE, quoted_steps};
use crate::search::{Count, MAX_COUNT, Stop};
use crate::syntax::{Text, spell_all};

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
            Verdict::Solved(answer) => found.extend(
                self.expectations.iter().filter_map(|expectation| refute(expectation, answer, alone)),
            ),
            Verdict::Unsolvable(proof) => {
                let disappointed =
                    self.expectations.iter().filter(|expectation| !expectation.expected.allows_no_solution());
                found.extend(disappointed.map(|expectation| {
                    Diagnostic::new(
                        Code::NoSolution,
                        expectation.at.statement,
                        format!("this puzzle is unsolvable: {proof}"),
                    )
                    .help("mend the puzzle, or write `expect unsolvable`")
                    .fix(
                        UPDATE,
                        expectation.at.statement,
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
                found.extend(
                    self.expectations.iter().filter_map(|expectation| refute_by_bound(expectation, *bound)),
                );
            }
        }
        found
    }

    /// What a search that gave up has proved.
    pub fn bound_in_words(&self, bound: Cost) -> String {
        self.model.as_ref().map_or(String::new(), |model| model.presentation().bound_in_words(bound))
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

/// `alone` says that the puzzle has no other expectation, with which a fix could clash.
fn refute(expectation: &Expectation, answer: &Answer, alone: bool) -> Option<Diagnostic> {
    let (cost, steps) = (answer.cost, answer.steps());
    let failed = |code, message: String| Diagnostic::new(code, expectation.at.value, message);
    let (diagnostic, truth) = match &expectation.expected {
        Expected::Claim(claim) => return claim.refute(answer, expectation.at),
        Expected::Cost(expected) if *expected == cost => return None,
        Expected::Cost(expected) => (
            failed(Code::WrongCost, format!("the cheapest solution costs {cost}, not {expected}"))
                .help(format!("a cheapest solution is {}", quoted_steps(steps))),
            format!("expect cost {cost}"),
        ),
        Expected::Solution(line) => match line.check {
            LineCheck::NotReplayed => return None,
            LineCheck::Search => (inaccuracy(line, answer)?, solution_line(steps)),
            LineCheck::Cost(expected) if expected == cost => return None,
            LineCheck::Cost(expected) => (
                failed(
                    Code::NotCheapest,
                    format!("these steps cost {expected}, but the cheapest solution costs {cost}"),
                )
                .help(format!("a cheaper solution is {}", quoted_steps(steps))),
                solution_line(steps),
            ),
        },
        Expected::Count(expected) => match answer.count? {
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
        Expected::Unsolvable => (
            failed(Code::Solvable, format!("this puzzle can be solved, at cost {cost}"))
                .help(format!("a cheapest solution is {}", quoted_steps(steps))),
            if alone { format!("expect cost {cost}") } else { String::new() },
        ),
    };
    Some(diagnostic.fix(UPDATE, expectation.at.statement, truth))
}

/// The first move of `line` that the search has found wanting.
fn inaccuracy(line: &Line, answer: &Answer) -> Option<Diagnostic> {
    let Inaccuracy { step, better } = answer.soundness.as_ref()?.inaccuracy.as_ref()?;
    let message = format!(
        "step {}, {}, is not a quickest win: {} wins in {}",
        step + 1,
        quoted(&line.steps[*step]),
        quoted(&better[0]),
        counted(winners_moves(better), "move")
    );
    let diagnostic = Diagnostic::new(Code::NotCheapest, line.spans[*step], message);
    Some(diagnostic.help(format!("the line from there is {}", quoted_steps(better))))
}

fn wrong_count(expectation: &Expectation, answer: &Answer, expected: u64, count: u64) -> Diagnostic {
    let at_least = if count == MAX_COUNT { "at least " } else { "" };
    let message =
        format!("this puzzle has {at_least}{}, not {expected}", counted(count, "cheapest solution"));
    let help = match &answer.solutions[..] {
        [first, second, ..] => {
            format!("one is {}, and another is {}", quoted_steps(first), quoted_steps(second))
        }
        _ => format!("the only one is {}", quoted_steps(answer.steps())),
    };
    Diagnostic::new(Code::WrongCount, expectation.at.value, message).help(help)
}

fn refute_by_bound(expectation: &Expectation, bound: Cost) -> Option<Diagnostic> {
    let Expected::Cost(expected) = expectation.expected else { return None };
    let message = format!("the cheapest solution costs at least {bound}, not {expected}");
    (expected < bound).then(|| Diagnostic::new(Code::WrongCost, expectation.at.value, message))
}

pub fn solution_line(steps: &[Text]) -> String {
    format!("expect solution {}", if steps.is_empty() { "{ }".into() } else { spell_all(steps) })
}

/// The statements that record a verdict, each with its slot.
pub fn expectation_lines(verdict: &Verdict) -> Vec<(Slot, String)> {
    match verdict {
        Verdict::Solved(answer) => {
            let count = answer.count.and_then(Count::known).map(|count| (Slot::COUNT, count_line(count)));
            let always = [
                (Expect::Cost.into(), format!("expect cost {}", answer.cost)),
                (Expect::Solution.into(), solution_line(answer.steps())),
            ];
            always.into_iter().chain(count).collect()
        }
        Verdict::Unsolvable(_) => vec![(Expect::Unsolvable.into(), "expect unsolvable".into())],
        Verdict::GaveUp { .. } => Vec::new(),
    }
}

fn count_line(count: u64) -> String {
    if count == 1 { "expect unique".into() } else { format!("expect count {count}") }
}
