//! Works out what each move of a position comes to. The moves take turns on a growing allowance of nodes, so the easy
//! ones are settled first, and a move whose outcome is not proved has an estimate.

use std::cmp::Reverse;

use super::analyst::{Analyst, Step, end_of, names, read_whole_line, steps_of};
use super::turns::allowances;
use crate::kinds::draughts::goal::{Aim, Goal, mover};
use crate::kinds::draughts::rules::{Game, Position};
use crate::kinds::draughts::tables::Kind;
use crate::model::soundness::MAX_WIN_LENGTH;
use crate::model::{AnalysedMove, Analysis, BestGuess, EstimatedLine, GameOutcome, Side, Turn};
use crate::runtime::{Budget, Stop};
use crate::search::Cost;
use crate::syntax::Text;
use crate::text::sorting::SharedSort;

/// A goal with a limit does not ask for outcomes. Beyond the tables, their proofs stop at this allowance of nodes.
const MAX_ALLOWANCE_FOR_UNASKED_OUTCOME: u64 = 150_000;
/// The best guess gives its estimate the time divided by this number, and the defences the rest.
const ESTIMATE_TIME_DIVISOR: usize = 4;

/// Analyses the position after the legal `steps`.
pub(crate) fn analyse(game: Game, start: &Position, goal: Goal, steps: &[Text], budget: Budget) -> Analysis {
    let line = read_whole_line(game, start, steps);
    let (position, aim) = (end_of(start, &line), goal.aim(start));
    let moves_left =
        goal.limit().map(|limit| usize::from(limit).saturating_sub(line.len().div_ceil(2)) as u16);
    let target = goal.target(game, start);
    let mut within_limit = line.iter().step_by(2).take(goal.limit().map_or(usize::MAX, usize::from));
    let is_gained = target.is_some() && within_limit.any(|step| game.rules().is_lost(&step.next, target));
    let turn = Turn {
        mover: mover(&position),
        solver: aim.side(),
        objective: goal.objective(),
        moves_left,
        is_gained,
    };
    let mut moves = Vec::from_iter(steps_of(game, &position).into_iter().map(MoveSearch::new));
    moves.iter_mut().for_each(|search| search.found.reaches_goal = is_gained.then_some(true));
    let analysts = Analyst::new(game, None, budget).and_then(|outcomes| {
        Ok((outcomes, target.map(|target| Analyst::new(game, Some(target), budget)).transpose()?))
    });
    let is_in_tables = position.pieces() <= game.limits(Kind::Outcomes).on_demand.into();
    let search =
        |(outcomes, gains)| Analyser { outcomes, gains, goal, aim, turn, is_in_tables }.run(&mut moves);
    let stop = analysts.and_then(search).err();
    let mut moves = Vec::from_iter(moves.into_iter().map(|search| search.conclude(goal, turn, stop)));
    moves.sort_on(|found| Reverse(merit(found, turn)));
    Analysis { moves, stop, turn: Some(turn) }
}

/// See [`crate::model::GameSolver::best_guess`].
pub(crate) fn best_guess(
    game: Game,
    start: &Position,
    goal: Goal,
    line: &[Text],
    budget: Budget,
) -> Option<BestGuess> {
    let mut analyst = Analyst::new(game, None, budget.share(ESTIMATE_TIME_DIVISOR)).ok()?;
    let estimate = analyst.estimated_line(start, u64::MAX)?;
    let key = analyst.read_line(start, line).first().map_or(&estimate.line[0], |key| &key.name).clone();
    let key = Some(key).filter(|_| goal.aim(start).side() == mover(start));
    drop(analyst);
    Some(BestGuess { defences: analyse(game, start, goal, key.as_slice(), budget), estimate, key })
}

/// A key that is greater for a move that is better for the side that makes it.
fn merit(found: &AnalysedMove, turn: Turn) -> impl Ord + use<> {
    let sign = if turn.mover == turn.solver { 1 } else { -1 };
    let cost = found.cost.and_then(Cost::as_whole).map_or(i32::from(MAX_WIN_LENGTH), |moves| moves as i32);
    let by_goal = (found.reaches_goal == Some(true)).then(|| sign * (i32::from(MAX_WIN_LENGTH) + 1 - cost));
    let won =
        EstimatedLine::DECISIVE + 1 + i32::from(MAX_WIN_LENGTH - found.win_length.unwrap_or(MAX_WIN_LENGTH));
    let by_outcome = match found.outcome {
        Some(GameOutcome::Draw) => 0,
        Some(outcome) if outcome == GameOutcome::win_for(turn.mover) => won,
        Some(_) => -won,
        None => found.estimate.as_ref().map_or(0, |estimate| estimate.lead),
    };
    (by_goal.unwrap_or(0), by_outcome)
}

struct MoveSearch {
    step: Step,
    found: AnalysedMove,
    /// After the move, the solver is proved to need at least this many more moves.
    least_moves: u16,
}

impl MoveSearch {
    fn new(step: Step) -> Self {
        Self {
            found: AnalysedMove { step: step.name.clone(), ..AnalysedMove::default() },
            step,
            least_moves: 0,
        }
    }

    /// Whether all that the goal asks of the move is proved.
    fn is_settled(&self, goal: Goal) -> bool {
        let lacks_cost = goal == Goal::QuickestWin(None) && self.found.cost.is_none();
        self.found.reaches_goal.is_some_and(|reaches| !(reaches && lacks_cost))
    }

    fn conclude(self, goal: Goal, turn: Turn, stop: Option<Stop>) -> AnalysedMove {
        let stop = stop.filter(|_| !self.is_settled(goal));
        let least = Cost::whole(u128::from(self.least_moves) + u128::from(turn.mover == turn.solver));
        AnalysedMove {
            stop,
            lower_bound: (stop.is_some() && !goal.is_study()).then_some(least),
            ..self.found
        }
    }
}

struct Analyser<'a> {
    outcomes: Analyst<'a>,
    /// The analyst that answers bounded questions in place of `outcomes`, if the goal is a gain.
    gains: Option<Analyst<'a>>,
    goal: Goal,
    aim: Aim,
    turn: Turn,
    is_in_tables: bool,
}

impl Analyser<'_> {
    fn run(mut self, moves: &mut [MoveSearch]) -> Result<(), Stop> {
        // Every move gets an estimate first, even if the time is already up.
        moves.iter_mut().for_each(|search| self.estimate(search, 0));
        let ended = self.take_turns(moves);
        // A table that was built for one move may have the values of the others.
        moves.iter_mut().for_each(|search| self.note_proofs(search));
        ended
    }

    fn take_turns(&mut self, moves: &mut [MoveSearch]) -> Result<(), Stop> {
        for allowance in allowances() {
            let wants_outcomes = self.goal.limit().is_none()
                || self.is_in_tables
                || allowance <= MAX_ALLOWANCE_FOR_UNASKED_OUTCOME;
            let goal = self.goal;
            let is_open = |search: &MoveSearch| {
                !search.is_settled(goal) || (wants_outcomes && search.found.outcome.is_none())
            };
            if !moves.iter().any(is_open) {
                break;
            }
            for search in moves.iter_mut().filter(|search| is_open(search)) {
                self.deepen(search, allowance)?;
                if wants_outcomes {
                    self.prove_outcome(search, allowance)?;
                }
                self.estimate(search, allowance);
            }
        }
        Ok(())
    }

    /// Goes on with the iterative deepening for the solver's quickest win or gain after a move.
    fn deepen(
        &mut self,
        MoveSearch { step, found, least_moves }: &mut MoveSearch,
        nodes: u64,
    ) -> Result<(), Stop> {
        let Aim::Win(solver) = self.aim else { return Ok(()) };
        if found.cost.is_some() || found.reaches_goal.is_some_and(|reaches| !reaches || self.gains.is_some())
        {
            return Ok(());
        }
        let own_move = u16::from(self.turn.mover == solver);
        let most = self.turn.moves_left.unwrap_or(MAX_WIN_LENGTH);
        let analyst = self.gains.as_mut().unwrap_or(&mut self.outcomes);
        // A study does not ask for the length, so it gets a smaller share of the nodes.
        let nodes = if self.goal.is_study() { nodes / 4 } else { nodes };
        let is_won = analyst.take_turn(nodes, |analyst| {
            while *least_moves + own_move <= most {
                if analyst.side_wins_within(&step.next, solver, *least_moves)? {
                    return Ok(true);
                }
                *least_moves += 1;
            }
            Ok(false)
        })?;
        if is_won == Some(true) {
            let cost = *least_moves + own_move;
            (found.reaches_goal, found.cost) = (Some(true), Some(Cost::whole(cost.into())));
            if analyst.engine.knows_outcomes() {
                (found.outcome, found.win_length) = (Some(GameOutcome::win_for(solver)), Some(cost));
            }
            found.line = vec![step.name.clone()];
            found.line.extend(names(&analyst.exact_line(&step.next, self.aim)?));
        } else if is_won == Some(false) && self.turn.moves_left.is_some() {
            found.reaches_goal = Some(false);
        }
        Ok(())
    }

    /// Works on the proofs for both sides, and gives more nodes to the side that seems to be ahead.
    fn prove_outcome(&mut self, search: &mut MoveSearch, nodes: u64) -> Result<(), Stop> {
        let is_ahead = search.found.estimate.as_ref().is_none_or(|estimate| estimate.lead >= 0);
        let leader = if is_ahead { self.turn.mover } else { self.turn.mover.other() };
        for (side, nodes) in [(leader, nodes), (leader.other(), nodes / 2)] {
            if search.found.outcome.is_none() {
                self.outcomes.take_turn(nodes, |analyst| analyst.engine.wins(&search.step.next, side))?;
                self.note_proofs(search);
            }
        }
        Ok(())
    }

    /// Records what is known of a move's outcome without a search, and finds a line for an outcome that is new.
    fn note_proofs(&mut self, MoveSearch { step, found, .. }: &mut MoveSearch) {
        let analyst = &mut self.outcomes;
        found.outcome = found.outcome.or_else(|| analyst.known_outcome(&step.next));
        let mut cannot_win =
            Side::ALL.into_iter().filter(|&side| analyst.engine.proved(&step.next, side) == Some(false));
        found.cannot_win = cannot_win.next().filter(|_| found.outcome.is_none());
        let achieves = analyst.is_known_to_achieve(self.aim, &step.next).filter(|_| self.gains.is_none());
        found.reaches_goal =
            found.reaches_goal.or(achieves.filter(|&achieves| !achieves || self.goal.limit().is_none()));
        let Some(outcome) = found.outcome else { return };
        found.estimate = None;
        let winner = outcome.winner();
        if found.line.is_empty() {
            let aim = winner.map_or(Aim::Hold(mover(&step.next)), Aim::Win);
            let rest = analyst.if_finished(|analyst| analyst.example_line(&step.next, aim));
            found.line = [step.name.clone()].into_iter().chain(names(&rest.unwrap_or_default())).collect();
        }
        found.win_length = found.win_length.or(analyst.tabled_length(step));
        if self.goal.is_study() && winner == Some(self.turn.solver) && matches!(self.aim, Aim::Win(_)) {
            found.cost = found.win_length.map(|moves| Cost::whole(moves.into()));
        }
    }

    /// Gives a move that has no outcome an estimate of about `nodes` nodes, unless it has a deeper one.
    fn estimate(&mut self, MoveSearch { step, found, .. }: &mut MoveSearch, nodes: u64) {
        let reply =
            found.outcome.is_none().then(|| self.outcomes.estimated_line(&step.next, nodes)).flatten();
        let estimate = reply.map(|EstimatedLine { side, lead, depth, line }| EstimatedLine {
            side: side.other(),
            lead: -lead,
            depth: depth + 1,
            line: [vec![step.name.clone()], line].concat(),
        });
        found.estimate =
            found.estimate.take().into_iter().chain(estimate).max_by_key(|estimate| estimate.depth);
    }
}
