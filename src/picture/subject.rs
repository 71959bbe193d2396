//! Decides what readers are shown of a puzzle: its task, which solution, and what is said about that solution.
//! Sheets, the booklet and the page all use it.

use super::palette::Palette;
use crate::document::Puzzle;
use crate::model::presentation::Instructions;
use crate::model::scene::{Grid, Scene};
use crate::model::soundness::{Flaw, Mistake, winners_moves};
use crate::model::{Answer, GameOutcome, Model, Objective, Outcome, Variations, Verdict};
use crate::search::{Cost, MAX_COUNT};
use crate::session::Entry;
use crate::syntax::Text;
use crate::text::prose::{listed, quoted};
use crate::text::words::{Words, say};

/// A valid puzzle, with its outcome if its solution is to be shown.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub puzzle: &'a Puzzle,
    pub model: &'a dyn Model,
    pub outcome: Option<&'a Outcome>,
    /// The puzzle is proved to have no solution. This may be known even if `outcome` is `None`.
    pub is_refuted: bool,
    pub phase: Phase,
    pub palette: &'a Palette,
    pub words: &'a Words,
}

/// How far the work on a subject has come. Whatever is published is settled.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Phase {
    Settled,
    /// A search is still running, so the outcome may be missing or incomplete.
    Searching,
    /// The board is only for trying out the moves of a layout, and has nothing to solve.
    Sandbox,
}

impl<'a> Subject<'a> {
    /// `None` for a puzzle with errors.
    pub fn of(entry: &'a Entry, palette: &'a Palette, words: &'a Words) -> Option<Self> {
        let (puzzle, outcome) = (entry.puzzle, entry.outcome.as_deref());
        let is_refuted = matches!(entry.verdict(), Some(Verdict::Unsolvable(_)));
        Some(Self {
            puzzle,
            model: puzzle.model.as_deref()?,
            outcome,
            is_refuted,
            phase: Phase::Settled,
            palette,
            words,
        })
    }

    /// Whether it is published as an exercise, with nothing that a search has found.
    pub(super) fn is_exercise(self) -> bool {
        self.outcome.is_none() && self.phase == Phase::Settled
    }

    pub(super) fn given_title(self) -> Option<&'a str> {
        self.puzzle.credits().title.as_deref().filter(|title| !title.trim().is_empty())
    }

    pub(super) fn title(self) -> &'a str {
        self.given_title().unwrap_or(&self.puzzle.name)
    }

    pub(super) fn author(self) -> Option<&'a str> {
        self.puzzle.credits().author.as_deref()
    }

    pub(super) fn notes(self) -> impl Iterator<Item = &'a str> {
        self.puzzle.credits().notes.iter().map(Text::as_str)
    }

    pub(super) fn has_two_sides(self) -> bool {
        self.model.notation().has_two_sides()
    }

    /// Whether the author expects no solution, or there is proved to be none.
    pub(super) fn is_denied(self) -> bool {
        self.is_refuted || self.puzzle.expects_no_solution()
    }

    /// The model's instructions, with the goals in the palette's colours. If the puzzle [is denied](Self::is_denied),
    /// a task that promises an outcome becomes a question ("Can White win?").
    pub(super) fn instructions(self) -> Instructions {
        let mut instructions = self.model.instructions(self.words);
        if let Some(question) = instructions.question.take_if(|_| self.is_denied()) {
            instructions.task = question;
        }
        if self.phase == Phase::Sandbox {
            instructions.task = "Try out the moves.".into();
        }
        instructions.goals.iter_mut().for_each(|goal| self.palette.paint(goal));
        instructions
    }

    pub(super) fn answer(self) -> Option<&'a Answer> {
        self.outcome?.verdict.answer()
    }

    /// The solution to show: the author's, unless there is none or it is proved to spoil a study's outcome, and
    /// otherwise the solver's.
    fn solution(self) -> Option<&'a [Text]> {
        let outcome = self.outcome?;
        self.puzzle
            .expected_steps()
            .filter(|_| !self.answer().is_some_and(Answer::is_spoiled))
            .or(outcome.steps())
    }

    pub(super) fn steps(self) -> &'a [Text] {
        self.solution().unwrap_or_default()
    }

    /// The cost of the solution that is shown. `None` for a two-player puzzle.
    pub(super) fn cost(self) -> Option<Cost> {
        Some(self.model.replay(self.solution().filter(|_| !self.has_two_sides())?).ok()?.cost)
    }

    /// The cost of a cheapest solution, if it is proved: by the search, or by a lower bound that the shown solution
    /// meets. `None` for a two-player puzzle.
    pub(super) fn least_cost(self) -> Option<Cost> {
        let verdict = &self.outcome.filter(|_| !self.has_two_sides())?.verdict;
        verdict
            .cost()
            .or_else(|| self.cost().filter(|&cost| verdict.bound().is_some_and(|bound| bound.cost == cost)))
    }

    /// The position after the first `done` steps of the solution.
    pub(super) fn scene(self, done: usize) -> Scene<'a> {
        let mut scene = self.model.draw(&self.steps()[..done]);
        if let Scene::Grid(grid) = &mut scene {
            self.palette.paint(grid);
            if grid.is_numbered() {
                *grid = std::mem::take(grid).without_names();
            }
        }
        scene
    }

    /// The grid of [`Self::scene`], which is empty for a graph or a maze.
    pub(super) fn grid(self, done: usize) -> Grid {
        if let Scene::Grid(grid) = self.scene(done) { grid } else { Grid::default() }
    }

    /// The author's lines of a game with their marks and variations, unless a mistake is found in them.
    pub(super) fn annotated_lines(self) -> Option<&'a Variations> {
        let is_sound = self.outcome.is_some() && self.answer().and_then(Answer::mistake).is_none();
        self.puzzle.expected_lines().filter(|lines| is_sound && !lines.is_plain())
    }

    /// The solution on one line, with no quotation marks around its steps. A two-player line has move numbers.
    pub(super) fn written_solution(self, instructions: &Instructions) -> String {
        let steps = self.steps();
        if self.has_two_sides() {
            let plain = Variations::of_line(steps.into());
            return self.annotated_lines().unwrap_or(&plain).written(instructions.starts_second, "…");
        }
        let has_spaces = steps.iter().any(|step| step.contains(char::is_whitespace));
        steps.join(if has_spaces { ", " } else { " " })
    }

    /// The solution's step at `place`, counted from 1, with its move number.
    pub(super) fn caption(self, place: usize, instructions: &Instructions) -> String {
        self.model
            .notation()
            .numbered(place + usize::from(instructions.starts_second), &self.steps()[place - 1])
    }

    /// A sentence or two about the solution, such as its length and whether it is the best. `None` if solutions are
    /// not shown.
    pub(super) fn conclusion(self, instructions: &Instructions) -> Option<String> {
        let outcome = match (self.outcome, self.phase) {
            (Some(outcome), _) => outcome,
            (None, Phase::Settled) => return None,
            (None, Phase::Searching) => return Some("The search for a solution is still running.".into()),
            (None, Phase::Sandbox) => return Some("A layout has nothing to solve.".into()),
        };
        Some(match (&outcome.verdict, self.solution()) {
            (Verdict::Unsolvable(proof), line) => {
                let key = line.map_or("answer-none", |_| "answer-refuted");
                say!(self.words, key, reason = proof.for_readers(self.words))
            }
            (_, None) => say!(self.words, "answer-unknown"),
            _ if self.has_two_sides() => self.game_conclusion(outcome),
            _ => self.one_player_conclusion(outcome, instructions.unit),
        })
    }

    fn one_player_conclusion(self, outcome: &Outcome, unit: Option<&str>) -> String {
        let (words, cost) = (self.words, self.cost().unwrap_or_default());
        let size = |cost: Cost| unit.map_or(cost.to_string(), |unit| words.counted(cost, unit));
        let tell = |by_length, by_cost, least: String| {
            say!(words, if unit.is_some() { by_length } else { by_cost }, length = size(cost), cost, least)
        };
        match (self.least_cost(), outcome.verdict.bound()) {
            _ if self.steps().is_empty() => say!(words, "answer-nothing-to-do"),
            (Some(least), _) if least == cost => {
                let others = self.other_solutions().map(|others| format!(" {others}"));
                tell("answer-shortest", "answer-cheapest", size(least)) + &others.unwrap_or_default()
            }
            (Some(least), _) => tell("answer-longer", "answer-dearer", size(least)),
            (None, Some(bound)) if self.puzzle.expected_steps().is_none() => {
                tell("answer-shortest-found", "answer-cheapest-found", bound.cost.to_string())
            }
            (None, _) => tell("answer-maybe-longer", "answer-maybe-dearer", String::new()),
        }
    }

    /// A sentence about the puzzle's other cheapest solutions, if it is known to have any.
    pub(super) fn other_solutions(self) -> Option<String> {
        let answer = self.answer()?;
        Some(match answer.known_count()? {
            0 | 1 => return None,
            _ if answer.count_up_to_order() == Some(1) => say!(self.words, "answer-other-order"),
            MAX_COUNT => say!(self.words, "answer-countless"),
            count => say!(self.words, "answer-others", n = self.words.grouped(count - 1)),
        })
    }

    /// A warning for the composer, if several first moves are known to do equally well.
    pub fn cook(self) -> Option<String> {
        let (answer, facts) = (self.answer()?, self.outcome?.game.as_ref()?);
        let is_slower = |mistake: &Mistake| mistake.step == 0 && matches!(mistake.flaw, Flaw::Slower { .. });
        let key = self.steps().first().filter(|_| !answer.main_line_mistake().is_some_and(is_slower));
        let keys = Vec::from_iter(key.into_iter().chain(&facts.other_keys).map(|key| quoted(key)));
        // A study's other win may only lose time, and another win in 1 may only land on another square. Neither is a cook.
        let is_certain =
            answer.cost().map_or(facts.outcome == Some(GameOutcome::Draw), |cost| cost > Cost::whole(1));
        let verb = if is_certain { "is" } else { "may be" };
        (keys.len() > 1).then(|| format!("this {verb} cooked: it can start with {}", listed(keys, "or")))
    }

    /// The conclusion for a two-player puzzle. It gives the length of the quickest win only if the shown line has
    /// that length, since the line may have a weaker defence or stop early.
    fn game_conclusion(self, outcome: &Outcome) -> String {
        if let Some(Mistake { flaw: Flaw::Slower { better }, step, .. }) =
            self.answer().and_then(Answer::main_line_mistake)
        {
            return say!(self.words, "answer-slower", step = better[0], n = step / 2 + 1);
        }
        let (words, n) = (self.words, Cost::whole(winners_moves(self.steps()) as u128));
        let result = match (self.answer(), outcome.game_outcome().map(GameOutcome::winner)) {
            (Some(answer), _) if answer.cost() == Some(n) => {
                say!(
                    words,
                    if answer.objective() == Objective::Gain { "answer-gain-in" } else { "answer-win-in" },
                    n
                )
            }
            (Some(_), Some(None)) => say!(words, "answer-draw"),
            (Some(_), Some(Some(winner))) => say!(words, "answer-wins", side = winner.for_readers(words)),
            _ => say!(words, "answer-authors"),
        };
        match words.listed(outcome.game.iter().flat_map(|game| &game.other_keys), "list-or") {
            none if none.is_empty() => result,
            moves => format!("{result} {}", say!(words, "answer-other-keys", moves)),
        }
    }
}
