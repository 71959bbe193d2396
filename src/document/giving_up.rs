//! The words for a search that gave up: what it has proved, and what its author can do.

use super::puzzle::Puzzle;
use crate::model::soundness::{OpenMove, SoundnessQuestion};
use crate::model::{Answer, Outcome, PartialResult, SideQuestion, Solver, Value, Verdict};
use crate::runtime::Stop;
use crate::search::Bound;
use crate::syntax::spell_all;
use crate::text::prose::{counted, listed};

/// Where the user sets the limits on time and memory, which decides the advice on raising them.
#[derive(Clone, Copy)]
pub enum LimitSource {
    /// The options of the command.
    Options,
    /// The settings of an editor.
    Settings,
}

impl Stop {
    /// The name in JSON of the limit that was reached.
    pub fn name(self) -> &'static str {
        match self {
            Stop::Time | Stop::Cancelled => "timeout",
            Stop::Memory => "memory",
            Stop::Depth => "depth",
            Stop::Fault => "fault",
        }
    }

    /// What happened, and which option of the command would help.
    pub fn remedy(self) -> &'static str {
        match self {
            Stop::Time => "it ran out of time; raise `--timeout`",
            Stop::Memory => "it ran out of memory; raise `--memory`",
            Stop::Depth => "it cannot go deeper, and no option raises that limit",
            Stop::Cancelled => "it was cancelled",
            Stop::Fault => "the solver failed, which is a fault in puz",
        }
    }
}

impl Puzzle {
    /// What a search that gave up has proved, as a clause.
    pub fn shortfall(&self, outcome: &Outcome) -> String {
        if let Some(result) = outcome.game.as_ref().and_then(|game| game.partial_result) {
            return partial_result_in_words(result);
        }
        match (&outcome.verdict, &outcome.best) {
            (Verdict::GaveUp(bound), Some(best)) => {
                let moves = counted(best.len(), "move");
                format!("the best solution found has {moves}; none has fewer than {}", bound.cost)
            }
            (Verdict::GaveUp(Bound { cost, is_reached: true, .. }), None) => {
                format!("its cost is {cost}, but the solution is missing")
            }
            (Verdict::GaveUp(Bound { cost, .. }), None) => match self.solver() {
                Some(Solver::Game(solver)) if solver.is_study() => "the outcome is not known".into(),
                Some(Solver::Game(solver)) => {
                    format!(
                        "no {} within {}",
                        solver.objective(),
                        counted(cost.as_whole().unwrap_or(0).saturating_sub(1), "move")
                    )
                }
                _ => format!("no solution costs less than {cost}"),
            },
            (Verdict::Solved(answer), _) => match answer.value() {
                Value::Cost(cost) => format!("its cost is {cost}, but {}", unanswered(answer)),
                Value::Outcome(outcome) => format!("{}, but {}", outcome.in_words(), unanswered(answer)),
            },
            (Verdict::Unsolvable(_), _) => String::new(),
        }
    }

    /// Advice on what would help the search that produced `outcome`, which gave up because of `stop`.
    pub fn remedy(&self, outcome: &Outcome, stop: Stop, limit_source: LimitSource) -> String {
        let seeks_a_win = matches!(self.solver(), Some(Solver::Game(solver)) if !solver.is_study());
        let remedy = match (stop, limit_source) {
            (Stop::Time, LimitSource::Settings) => "raise the timeout setting",
            (Stop::Memory, LimitSource::Settings) => "raise the memory setting",
            (Stop::Fault, LimitSource::Settings) => "the search crashed",
            (Stop::Depth, _) if seeks_a_win => {
                "no longer win is sought; `goal win in N` sets a limit of your own"
            }
            _ => stop.remedy(),
        };
        let is_empty_handed = matches!(outcome.verdict, Verdict::GaveUp(_))
            && outcome.game.is_some()
            && outcome.best_guess().is_none();
        let remedy = match limit_source {
            LimitSource::Options if is_empty_handed => {
                format!("{remedy}, or see `puz analyse` for estimates")
            }
            _ => remedy.into(),
        };
        // A browser has no command, and no room for the tables that it builds.
        let missing_tables = outcome.game.as_ref().and_then(|game| game.missing_tables.as_ref());
        match missing_tables.filter(|_| !cfg!(target_family = "wasm")) {
            Some(command) if command.lacked_memory => {
                format!("{remedy}; its tables did not fit, so raise `--memory` or run `{command}`")
            }
            Some(command) => format!("{remedy}; `{command}` may help"),
            None => remedy,
        }
    }
}

fn partial_result_in_words(result: PartialResult) -> String {
    match result {
        PartialResult::Wins { side, least_moves } => {
            let least = counted(least_moves, "move");
            format!("{side} wins, but the quickest win is not known: it takes at least {least}")
        }
        PartialResult::LacksLine(outcome) => format!("{}, but the line is missing", outcome.in_words()),
        PartialResult::CannotWin(side) => {
            format!("{side} cannot win, but whether {} can is not known", side.other())
        }
    }
}

/// A clause that names the side questions which gave up, as in "the count is not finished", and says how far the
/// searches for cooks and duals have come.
pub fn unanswered(answer: &Answer) -> String {
    let open: Vec<String> = answer.unanswered().map(|(question, _)| name(question).into()).collect();
    let verb = if open.len() == 1 { "is" } else { "are" };
    let searches = answer
        .soundness()
        .into_iter()
        .flat_map(|found| [("cook", &found.open_cooks), ("dual", &found.open_duals)]);
    let progress = searches.filter_map(|(noun, moves)| open_moves_in_words(noun, moves));
    let progress = String::from_iter(progress.map(|words| format!(" ({words})")));
    format!("{} {verb} not finished{progress}", listed(open, "and"))
}

/// How far it is proved that none of the `moves` is a cook or a dual, which is the `noun`. `None` if there is no move.
fn open_moves_in_words(noun: &str, moves: &[OpenMove]) -> Option<String> {
    let proved = match moves.iter().map(|open| open.fails_within).min()? {
        0 => String::new(),
        depth => format!("no {noun} within {}; ", counted(depth, "move")),
    };
    let at_one_place = |moves: &[OpenMove]| {
        let names = Vec::from_iter(moves.iter().map(|open| &*open.name)).join(", ");
        match &moves[0].before[..] {
            [] => names,
            before => format!("{names} after {}", spell_all(before)),
        }
    };
    let places = Vec::from_iter(moves.chunk_by(|a, b| a.before == b.before).map(at_one_place));
    Some(match &places[..] {
        [first, second, later @ ..] if !later.is_empty() => {
            format!(
                "{proved}still open: {first}; {second}; and moves at {}",
                counted(later.len(), "later step")
            )
        }
        _ => format!("{proved}still open: {}", places.join("; ")),
    })
}

fn name(question: SideQuestion) -> &'static str {
    match question {
        SideQuestion::Count => "the count",
        SideQuestion::CountUpToOrder => "the count up to order",
        SideQuestion::List => "the list",
        SideQuestion::PlainSearch => "the plain search",
        SideQuestion::Difficulty => "the difficulty",
        SideQuestion::Soundness(SoundnessQuestion::Line) => "the check of `expect solution`",
        SideQuestion::Soundness(SoundnessQuestion::Duals) => "the search for duals",
        SideQuestion::Soundness(SoundnessQuestion::NoCook) => "the search for cooks",
        SideQuestion::Soundness(SoundnessQuestion::NoDual) => "the check of `expect no-dual`",
        SideQuestion::Soundness(SoundnessQuestion::NoIdle) => "the check of `expect no-idle`",
    }
}
