//! Checks a puzzle's expectations against its answer.

use super::expectation::{Expectation, Expected, Line, LineCheck};
use super::giving_up::LimitSource;
use super::puzzle::{Puzzle, Request};
use crate::model::schema::{Expect, Slot, UPDATE, quoted_steps};
use crate::model::soundness::{Flaw, Mistake, winners_moves};
use crate::model::{Answer, Outcome, Refutation, Value, Variations, Verdict};
use crate::search::{Bound, Cost, Count, MAX_COUNT};
use crate::syntax::{Text, spell_all};
use crate::text::diagnostic::{Code, Diagnostic};
use crate::text::prose::{counted, quoted};

impl Puzzle {
    /// The diagnostics that follow from `outcome`. `known` holds the file's other diagnostics, so that none is
    /// repeated.
    pub fn verify(&self, outcome: &Outcome, request: &Request, known: &[Diagnostic]) -> Vec<Diagnostic> {
        let (verdict, mut found) = (&outcome.verdict, Vec::new());
        let at_name = |code, message: String| Diagnostic::new(code, self.name_span, message);
        if let Some(why) = self.solver().and_then(|solver| solver.objection_to(request.algorithm)) {
            let message = format!("the algorithm asked for does not suit this `{}`", self.kind.keyword);
            let help = format!("{why}, so it is solved as with `--algorithm auto`");
            found.push(at_name(Code::UnsuitedAlgorithm, message).help(help));
        }
        let has_choice =
            self.solver().and_then(|solver| solver.path()).is_some_and(|path| !path.estimates().is_empty());
        if request.estimate.is_some() && !has_choice {
            let message = format!("a `{}` has no choice of estimates", self.kind.keyword);
            found.push(
                at_name(Code::UnsuitedAlgorithm, message)
                    .help("`--estimate` is for `sliding` puzzles, and is ignored here"),
            );
        }
        let is_only_expectation = self.expectations.len() == 1;
        match verdict {
            Verdict::Solved(answer) => found.extend(
                self.expectations
                    .iter()
                    .filter_map(|expectation| refute(expectation, answer, is_only_expectation)),
            ),
            Verdict::Unsolvable(proof) => {
                let contradicted =
                    self.expectations.iter().filter(|expectation| !expectation.expected.allows_no_solution());
                found.extend(contradicted.map(|expectation| {
                    let error = no_solution_error(expectation, &**proof)
                        .help("mend the puzzle, or write `expect unsolvable`");
                    // A mistake in the goal or the position is far likelier than a composer wanting their work deleted,
                    // so no fix is offered.
                    if self.has_composers_claims {
                        return error;
                    }
                    error.fix(
                        UPDATE,
                        expectation.at.statement,
                        if is_only_expectation { "expect unsolvable" } else { "" },
                    )
                }));
                if self.expectations.is_empty() && !self.is_known_to_lack_tiles(known) {
                    let message = format!("{} is unsolvable: {proof}", quoted(&self.name));
                    found.push(
                        at_name(Code::Unsolvable, message).help("if that is meant, add `expect unsolvable`"),
                    );
                }
            }
            Verdict::GaveUp(bound) => found.extend(
                self.expectations.iter().filter_map(|expectation| refute_by_bound(expectation, *bound)),
            ),
        }
        if let Some(stop) = verdict.stop() {
            let message =
                format!("the search gave up on {}: {}", quoted(&self.name), self.shortfall(outcome));
            found.push(at_name(Code::GaveUp, message).help(self.remedy(outcome, stop, LimitSource::Options)));
        }
        found
    }

    fn is_known_to_lack_tiles(&self, known: &[Diagnostic]) -> bool {
        let first = known.partition_point(|diagnostic| diagnostic.span.start < self.span.start);
        let within = known[first..].iter().take_while(|diagnostic| diagnostic.span.start < self.span.end);
        within.into_iter().any(|diagnostic| diagnostic.code == Code::MissingTiles)
    }
}

pub(super) fn no_solution_error(expectation: &Expectation, proof: &dyn Refutation) -> Diagnostic {
    Diagnostic::new(Code::NoSolution, expectation.at.statement, format!("this puzzle is unsolvable: {proof}"))
}

/// Returns an error, usually with a fix, if `answer` contradicts `expectation`. `is_only_expectation` says that the
/// puzzle has no other expectation, with which a fix could clash.
pub(super) fn refute(
    expectation: &Expectation,
    answer: &Answer,
    is_only_expectation: bool,
) -> Option<Diagnostic> {
    let steps = answer.steps();
    let (diagnostic, truth) = match &expectation.expected {
        Expected::Claim(claim) => return claim.refute(answer, expectation.at),
        Expected::Cost(_) => (
            refute_by_cost(expectation, answer.cost()?)?
                .help(format!("a cheapest solution is {}", quoted_steps(steps))),
            cost_line(answer.cost()?),
        ),
        Expected::Solution(line) => match line.check {
            LineCheck::NotReplayed => return None,
            // A composer's line is their own work, so no fix replaces it.
            LineCheck::Search => return Some(mistake_error(line, answer.mistake()?, answer)),
            LineCheck::Cost(_) => (
                refute_by_cost(expectation, answer.cost()?)?
                    .help(format!("a cheaper solution is {}", quoted_steps(steps))),
                solution_line(steps),
            ),
        },
        Expected::Count(expected) => match answer.count? {
            Ok(Count::Known(count)) if count == *expected => return None,
            Ok(Count::Known(count)) => {
                (wrong_count(expectation, answer, *expected, count, count == MAX_COUNT), count_line(count))
            }
            _ if answer.listed() as u64 > *expected => {
                return Some(wrong_count(expectation, answer, *expected, answer.listed() as u64, true));
            }
            Ok(Count::Unknown) => {
                let message =
                    "the count is unknown: edges of cost 0 form cycles, with too many ways through them";
                return Some(
                    Diagnostic::new(Code::UnknownCount, expectation.at.value, message)
                        .help("give some of them a cost, or drop this expectation"),
                );
            }
            Err(_) => return None,
        },
        Expected::CountUpToOrder(expected) => {
            let found = answer
                .path()?
                .up_to_order
                .as_ref()?
                .as_ref()
                .ok()
                .filter(|found| found.count != *expected)?;
            let (has, first) = (counted(found.count, "cheapest solution"), quoted_steps(steps));
            let message = format!("this puzzle has {has} up to order, not {expected}");
            let help = match &found.other {
                Some(other) => format!("one is {first}, and another is {}", quoted_steps(other)),
                None => format!("the only one is {first}"),
            };
            (
                Diagnostic::new(Code::WrongCount, expectation.at.value, message).help(help),
                count_up_to_order_line(found.count),
            )
        }
        Expected::Unsolvable => match answer.value() {
            Value::Cost(cost) => (
                refute_by_cost(expectation, cost)?
                    .help(format!("a cheapest solution is {}", quoted_steps(steps))),
                if is_only_expectation { cost_line(cost) } else { String::new() },
            ),
            Value::Outcome(outcome) => {
                let message = format!("this study is correct: {}", outcome.in_words());
                let diagnostic = Diagnostic::new(Code::Solvable, expectation.at.value, message);
                (diagnostic.help(format!("a solution is {}", quoted_steps(steps))), String::new())
            }
        },
    };
    Some(diagnostic.fix(UPDATE, expectation.at.statement, truth))
}

/// The error for a mistake that the search has found in `solution`.
pub(super) fn mistake_error(
    solution: &Line,
    Mistake { line, step, flaw }: &Mistake,
    answer: &Answer,
) -> Diagnostic {
    let (played, span) = solution.step_in_words(*line, *step);
    let aim = answer.objective();
    let wrong_try = |fault: &str, play: &[Text]| {
        let diagnostic = Diagnostic::new(Code::WrongTry, span, format!("{played} {fault}"));
        if play.is_empty() {
            diagnostic
        } else {
            diagnostic.help(format!("play goes on {}", quoted_steps(play)))
        }
    };
    let diagnostic = match flaw {
        Flaw::TrySucceeds { play } => return wrong_try("is marked `?`, but is no mistake", play),
        Flaw::MissesRefutation { play } => return wrong_try("does not refute the try", play),
        Flaw::MissesLimit(moves) => {
            let message = format!("{played} leaves no {aim} within {}", counted(moves, "move"));
            Diagnostic::new(Code::SpoiledSolution, span, message)
        }
        Flaw::Slower { better } => {
            let (first, length) = (quoted(&better[0]), counted(winners_moves(better), "move"));
            Diagnostic::new(
                Code::NotCheapest,
                span,
                format!("{played} is not a quickest {aim}: {first} {aim}s in {length}"),
            )
            .help(format!("the line from there is {}", quoted_steps(better)))
        }
        Flaw::Spoils { outcome, refutation, better } => {
            let truth =
                outcome.map_or(String::new(), |outcome| format!(": after it, {}", outcome.in_words()));
            let better =
                better.as_ref().map_or(String::new(), |step| format!("; {} keeps the {aim}", quoted(step)));
            Diagnostic::new(Code::SpoiledSolution, span, format!("{played} spoils the {aim}{truth}"))
                .help(format!("the refutation is {}{better}", quoted_steps(refutation)))
        }
    };
    match &diagnostic.help {
        Some(help) if *line > 0 && *step == solution.written.variations.0[*line].fork => {
            let help = format!("{help}; if it is meant as a try, write `?` after it");
            diagnostic.help(help)
        }
        _ => diagnostic,
    }
}

fn wrong_count(
    expectation: &Expectation,
    answer: &Answer,
    expected: u64,
    count: u64,
    or_more: bool,
) -> Diagnostic {
    let at_least = if or_more { "at least " } else { "" };
    let message = match answer.value() {
        Value::Cost(_) => {
            format!("this puzzle has {at_least}{}, not {expected}", counted(count, "cheapest solution"))
        }
        Value::Outcome(_) => {
            let keep = if count == 1 { "keeps" } else { "keep" };
            format!("{at_least}{} {keep} the outcome, not {expected}", counted(count, "first move"))
        }
    };
    let first = quoted_steps(answer.steps());
    let key = answer.soundness().and_then(|soundness| soundness.key.as_ref());
    if let Some(key) = key
        && let Some(other) = answer.solutions().find(|line| line.first() != Some(key))
    {
        let help = format!("besides the key, {}, there is {}", quoted(key), quoted_steps(&other));
        return Diagnostic::new(Code::WrongCount, expectation.at.value, message).help(help);
    }
    let help = match answer.solutions().nth(1) {
        Some(second) => format!("one is {first}, and another is {}", quoted_steps(&second)),
        None if count == 1 && !or_more => format!("the only one is {first}"),
        None => format!("one is {first}"),
    };
    Diagnostic::new(Code::WrongCount, expectation.at.value, message).help(help)
}

/// Returns an error if the least cost alone contradicts `expectation`.
fn refute_by_cost(expectation: &Expectation, cost: Cost) -> Option<Diagnostic> {
    let (code, message) = match expectation.expected {
        Expected::Cost(expected) if expected != cost => {
            (Code::WrongCost, format!("the cheapest solution costs {cost}, not {expected}"))
        }
        Expected::Solution(Line { check: LineCheck::Cost(expected), .. }) if expected != cost => (
            Code::NotCheapest,
            format!("these steps cost {expected}, but the cheapest solution costs {cost}"),
        ),
        ref expected if expected.allows_no_solution() => {
            (Code::Solvable, format!("this puzzle can be solved, at cost {cost}"))
        }
        _ => return None,
    };
    Some(Diagnostic::new(code, expectation.at.value, message))
}

/// Returns an error if the lower bound of a search that gave up already contradicts `expectation`.
pub(super) fn refute_by_bound(
    expectation: &Expectation,
    Bound { cost, is_reached, .. }: Bound,
) -> Option<Diagnostic> {
    match expectation.expected {
        _ if is_reached => refute_by_cost(expectation, cost),
        Expected::Cost(expected) if expected < cost => {
            let message = format!("the cheapest solution costs at least {cost}, not {expected}");
            Some(Diagnostic::new(Code::WrongCost, expectation.at.value, message))
        }
        _ => None,
    }
}

pub fn solution_line(steps: &[Text]) -> String {
    format!("expect solution {}", if steps.is_empty() { "{ }".into() } else { spell_all(steps) })
}

/// Like [`solution_line`], for a game's lines with their marks and variations.
pub fn variations_line(lines: &Variations, starts_second: bool) -> String {
    match lines.is_plain() {
        true => solution_line(lines.main_line()),
        false => format!("expect solution {}", lines.written(starts_second, "...")),
    }
}

/// The `expect` statements that record `verdict`, each with its slot.
pub fn expectation_lines(verdict: &Verdict) -> Vec<(Slot, String)> {
    match verdict {
        Verdict::Solved(answer) => {
            let count = answer.known_count().map(|count| (Slot::COUNT, count_line(count)));
            let cost = answer.cost().map(|cost| (Expect::Cost.into(), cost_line(cost)));
            let solution = (Expect::Solution.into(), solution_line(answer.steps()));
            let up_to_order =
                answer.count_up_to_order().map(|count| (Slot::COUNT, count_up_to_order_line(count)));
            cost.into_iter().chain([solution]).chain(up_to_order.or(count)).collect()
        }
        Verdict::Unsolvable(_) => vec![(Expect::Unsolvable.into(), "expect unsolvable".into())],
        Verdict::GaveUp(_) => Vec::new(),
    }
}

fn cost_line(cost: Cost) -> String {
    format!("expect cost {cost}")
}

fn count_line(count: u64) -> String {
    if count == 1 { "expect unique".into() } else { format!("expect count {count}") }
}

fn count_up_to_order_line(count: u64) -> String {
    format!("{} up to order", count_line(count))
}
