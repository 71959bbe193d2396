//! Checks the author's lines: that the solver's moves are right and the tries fail. Also marks the only moves.

use super::analyst::{Analyst, Step, end_of, names};
use crate::kinds::draughts::goal::{Aim, Goal, mover};
use crate::kinds::draughts::rules::Position;
use crate::model::soundness::{Flaw, Mistake, Soundness};
use crate::model::{GameQuery, Variation, Variations};
use crate::runtime::Stop;

/// In a study, how many nodes go to proving that one other move fails, before a move is left without its mark.
const NODES_PER_OTHER_MOVE: u64 = 30_000;
/// How many nodes marking the only moves may take, in addition to as many as the engine has spent on the puzzle.
const NODES_FOR_MARKS: u64 = 500_000;

/// One of the author's lines, with its moves read.
pub(super) struct AuthorsLine<'q> {
    pub written: &'q Variation,
    pub steps: Vec<Step>,
    /// How many steps come before the solver's first try. If there is none, that is all of them.
    pub solving_steps: usize,
}

impl AuthorsLine<'_> {
    /// The steps in which the solver is meant to play correctly.
    pub(super) fn solution(&self) -> &[Step] {
        &self.steps[..self.solving_steps]
    }

    /// The indices of the solver's steps in [`Self::solution`] that the line does not share with its parent.
    pub(super) fn own_places(&self, first_step: usize) -> impl Iterator<Item = usize> + use<> {
        let fork = self.written.fork;
        (first_step..self.solving_steps).step_by(2).filter(move |&place| place >= fork)
    }
}

/// The steps of the first of the author's `lines`, or none if there are no lines.
pub(super) fn main_line<'l>(lines: &'l [AuthorsLine]) -> &'l [Step] {
    lines.first().map_or(&[], |line| &line.steps)
}

impl Analyst<'_> {
    /// Returns the author's lines from the query, and tells the engine to try the main line first. There are none
    /// without an `expect solution` that has moves.
    pub(super) fn follow_author<'q>(
        &mut self,
        start: &Position,
        goal: Goal,
        query: &'q GameQuery,
    ) -> Vec<AuthorsLine<'q>> {
        let read = |written: &'q Variation| {
            let steps = self.read_line(start, &written.steps);
            let mut places = (goal.aim(start).first_step(start)..steps.len()).step_by(2);
            let solving_steps = places.find(|&place| written.is_try(place)).unwrap_or(steps.len());
            AuthorsLine { written, steps, solving_steps }
        };
        let lines = Vec::from_iter(query.checks.lines.0.iter().map(read));
        if main_line(&lines).is_empty() {
            return Vec::new();
        }
        self.engine
            .follow(&Vec::from_iter([*start].into_iter().chain(lines[0].steps.iter().map(|step| step.next))));
        lines
    }

    /// The first mistake in the author's `lines`, for a goal that is proved. `quickest` is the cost, if there is one.
    pub(super) fn first_mistake(
        &mut self,
        start: &Position,
        goal: Goal,
        quickest: Option<u16>,
        lines: &[AuthorsLine],
    ) -> Result<Option<Mistake>, Stop> {
        for (index, line) in lines.iter().enumerate() {
            let mistake = match quickest {
                Some(moves) => self.first_slow_move(start, moves, line.solution())?,
                None => self.first_spoiling_move(start, goal.aim(start), line.solution())?,
            };
            if let Some(mistake) =
                mistake.map_or_else(|| self.first_wrong_try(start, goal, line), |found| Ok(Some(found)))?
            {
                return Ok(Some(Mistake { line: index, ..mistake }));
            }
        }
        Ok(None)
    }

    /// Checks a line from its first try on. A move marked `?` must throw away what its side has, and any other move
    /// must keep it. So after the solver's try, it is the defence that has to play correctly.
    fn first_wrong_try(
        &mut self,
        start: &Position,
        goal: Goal,
        line: &AuthorsLine,
    ) -> Result<Option<Mistake>, Stop> {
        let (solver, mut is_solved) = (goal.aim(start).side(), true);
        for place in line.solving_steps..line.steps.len() {
            let has_something_to_lose = (mover(&end_of(start, &line.steps[..place])) == solver) == is_solved;
            let is_try = has_something_to_lose && line.written.is_try(place);
            is_solved ^= is_try;
            if has_something_to_lose && place >= line.written.fork {
                let play = self.play_to_goal(start, goal, &line.steps[..=place])?;
                if play.is_some() != is_solved {
                    let play = names(&play.unwrap_or_default());
                    let flaw =
                        if is_try { Flaw::TrySucceeds { play } } else { Flaw::MissesRefutation { play } };
                    return Ok(Some(flaw.at(place)));
                }
            }
        }
        Ok(None)
    }

    /// The play by which the solver still reaches the goal after `line`, or `None` if it is proved that it cannot.
    fn play_to_goal(
        &mut self,
        start: &Position,
        goal: Goal,
        line: &[Step],
    ) -> Result<Option<Vec<Step>>, Stop> {
        let (aim, end) = (goal.aim(start), end_of(start, line));
        let is_reached = match goal.limit() {
            None => self.achieves(aim, &end)?,
            Some(limit) => match usize::from(limit).checked_sub(line.len().div_ceil(2)) {
                Some(left) => self.side_wins_within(&end, aim.side(), left as u16)?,
                None => false,
            },
        };
        let play = if goal.limit().is_some() { Self::exact_line } else { Self::example_line };
        is_reached.then(|| play(self, &end, aim)).transpose()
    }

    /// The value of [`Soundness::marked_lines`]. This comes last, since it stops the engine from building tables.
    pub(super) fn lines_to_show(
        &mut self,
        start: &Position,
        goal: Goal,
        query: &GameQuery,
        lines: &[AuthorsLine],
        soundness: &Soundness,
    ) -> Option<Variations> {
        (query.checks.only_moves && soundness.mistake == Some(Ok(None)))
            .then(|| self.marked_lines(start, goal, lines))
    }

    /// The author's sound `lines`, with `!` on each of the solver's moves that has alternatives, all of which are soon
    /// proved to be worse: in a problem slower, and in a study to spoil the outcome. The author's own `!` are left out.
    fn marked_lines(&mut self, start: &Position, goal: Goal, lines: &[AuthorsLine]) -> Variations {
        let (aim, last_node) = (goal.aim(start), 2 * self.engine.nodes() + NODES_FOR_MARKS);
        self.engine.build_no_first_table();
        let mark = |line: &AuthorsLine| {
            let mut marked = Variation { marks: Vec::new(), ..line.written.clone() };
            (0..marked.steps.len())
                .filter(|&place| line.written.is_try(place))
                .for_each(|place| marked.set_mark(place, "?"));
            for place in line.own_places(aim.first_step(start)) {
                let (position, step) = (end_of(start, &line.steps[..place]), &line.steps[place]);
                let nodes = last_node.saturating_sub(self.engine.nodes());
                if nodes > 0
                    && self.take_turn(nodes, |analyst| analyst.is_only_move(&position, step, goal, aim))
                        == Ok(Some(true))
                {
                    marked.set_mark(place, "!");
                }
            }
            marked
        };
        Variations(lines.iter().map(mark).collect())
    }

    fn is_only_move(&mut self, position: &Position, step: &Step, goal: Goal, aim: Aim) -> Result<bool, Stop> {
        let mut others = self.steps(position);
        others.retain(|other| other.played != step.played);
        if others.is_empty() {
            return Ok(false);
        } else if goal.is_study() {
            let fails = |other: &Step| {
                self.is_soon_found_to_achieve(aim, &other.next, NODES_PER_OTHER_MOVE) == Some(false)
            };
            return Ok(others.iter().all(fails));
        }
        let moves = self.quickest_length(position, aim.side())?;
        Ok(self.winning_moves(position, moves, 2)?.len() == 1)
    }
}
