//! Checks studies, their authors' lines, cooks, duals and analyses against naive retrograde analysis.

use fastrand::Rng;
use foldhash::HashMap;
use proptest::prelude::*;

use crate::kinds::draughts::composition::Composition;
use crate::kinds::draughts::goal::{Aim, Goal, mover};
use crate::kinds::draughts::plain;
use crate::kinds::draughts::rules::{Game, NamedMoves, Position};
use crate::kinds::draughts::tables::Distance;
use crate::model::soundness::{Horizon, Soundness, SoundnessChecks};
use crate::model::{GameOutcome, GameQuery, GameSolver, Outcome, Side, Variation, Variations, Verdict};
use crate::search::{Cost, Wanted};
use crate::syntax::Text;
use crate::testing::{samples, with_budget};

/// A move's name, and the position that it leads to.
type Step = (Text, Position);

/// A small ending, with the distance of every position that is reachable from it.
struct Ending {
    game: Game,
    start: Position,
    distances: HashMap<Position, Distance>,
}

impl Ending {
    fn random(rng: &mut Rng) -> Self {
        let document = samples::document(&samples::study(rng));
        let &Composition { game, position, .. } =
            document.puzzles[0].model.as_ref().unwrap().downcast().unwrap();
        Self { game, start: position, distances: plain::distances(game, &position, None) }
    }

    fn winner(&self, position: &Position) -> Option<Side> {
        match self.distances[position] {
            Distance::Win(_) => Some(mover(position)),
            Distance::Draw => None,
            Distance::Loss(_) => Some(mover(position).other()),
        }
    }

    fn true_goal(&self) -> Goal {
        self.winner(&self.start).map_or(Goal::Draw, Goal::Win)
    }

    fn achieves(&self, aim: Aim, position: &Position) -> bool {
        match aim {
            Aim::Win(side) => self.winner(position) == Some(side),
            Aim::Hold(side) => self.winner(position) != Some(side.other()),
        }
    }

    fn steps(&self, position: &Position) -> Vec<Step> {
        let named = NamedMoves::new(self.game, position).named.into_iter();
        named.map(|(name, played)| (name, position.after(played))).collect()
    }

    /// A random line of up to eight plies. `allows` is given the positions before and after a move, and says whether
    /// it may be played.
    fn random_line(&self, rng: &mut Rng, allows: impl Fn(&Position, &Position) -> bool) -> Vec<Step> {
        let (mut line, mut position) = (Vec::new(), self.start);
        for _ in 0..rng.usize(2..=8) {
            let mut steps = self.steps(&position);
            steps.retain(|(_, next)| allows(&position, next));
            let Some(step) = rng.choice(steps) else { break };
            position = step.1;
            line.push(step);
        }
        line
    }

    /// Whether the move from `fork` to `next` also achieves `aim`. A win must lie within the `horizon`, and must not
    /// need to return to `fork`.
    fn is_alternative(&self, aim: Aim, fork: &Position, next: &Position, horizon: Horizon) -> bool {
        let wins_in_time = || match (plain::distances(self.game, next, Some(fork))[next], horizon) {
            (Distance::Loss(left), Horizon::Moves(most)) => left < most,
            (distance, _) => matches!(distance, Distance::Loss(_)),
        };
        self.achieves(aim, next) && (matches!(aim, Aim::Hold(_)) || wins_in_time())
    }

    fn solve(&self, goal: Goal, query: &GameQuery) -> Outcome {
        with_budget(|budget| Composition { game: self.game, position: self.start, goal }.solve(query, budget))
    }

    fn soundness(&self, goal: Goal, line: &[Step], horizon: Option<Horizon>) -> Soundness {
        let lines = Variations::of_line(line.iter().map(|(name, _)| name.clone()).collect());
        let checks = SoundnessChecks { lines, cooks: horizon, duals: horizon, ..SoundnessChecks::NONE };
        self.solve(goal, &checks.into()).verdict.answer().unwrap().soundness().unwrap().clone()
    }
}

proptest! {
    #![proptest_config(crate::testing::seeded(60))]

    #[test]
    fn a_study_is_solved_exactly_if_it_is_true(seed: u64) {
        let ending = Ending::random(&mut Rng::with_seed(seed));
        let (start, truth) = (&ending.start, ending.true_goal());
        let query = GameQuery { wanted: Wanted { count: true, listed: 100, ..Wanted::FIRST }, ..GameQuery::FIRST };
        for goal in [Goal::Win(Side::White), Goal::Win(Side::Black), Goal::Draw] {
            let outcome = ending.solve(goal, &query);
            prop_assert_eq!(outcome.game_outcome(), Some(ending.winner(start).map_or(GameOutcome::Draw, GameOutcome::win_for)));
            prop_assert_eq!(matches!(outcome.verdict, Verdict::Unsolvable(_)), goal != truth);
            prop_assert_eq!(outcome.verdict.answer().is_some(), goal == truth);
            let Some(answer) = outcome.verdict.answer() else { continue };

            let mut keys = ending.steps(start);
            keys.retain(|(_, next)| ending.achieves(goal.aim(start), next));
            let mut listed = Vec::from_iter(answer.solutions().filter_map(|line| line.first().cloned()));
            listed.sort();
            prop_assert_eq!(answer.known_count(), Some(keys.len().max(1) as u64));
            prop_assert_eq!(listed, Vec::from_iter(keys.into_iter().map(|(name, _)| name)));
            for line in answer.solutions() {
                let study = Composition { game: ending.game, position: *start, goal };
                for played in 0..=line.len() {
                    let (position, _) = study.follow(&line[..played]).ok().unwrap();
                    prop_assert_eq!(ending.winner(&position), ending.winner(start), "{:?}", line);
                }
            }
        }
    }

    #[test]
    fn the_first_move_that_spoils_a_line_is_found(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let ending = Ending::random(rng);
        let (goal, line) = (ending.true_goal(), ending.random_line(rng, |_, _| true));
        let spoiled = line.iter().position(|(_, next)| !ending.achieves(goal.aim(&ending.start), next));
        let mistake = ending.soundness(goal, &line, None).mistake.and_then(Result::unwrap);
        prop_assert_eq!(mistake.map(|mistake| mistake.step), spoiled);
    }

    #[test]
    fn a_try_must_spoil_the_outcome(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let ending = Ending::random(rng);
        let (start, goal) = (&ending.start, ending.true_goal());
        let aim = goal.aim(start);
        let key = ending.steps(start).into_iter().find(|(_, next)| ending.achieves(aim, next));
        let Some((key, _)) = key.filter(|_| aim.side() == mover(start)) else { return Ok(()) };
        for (name, next) in ending.steps(start) {
            let mut lines = Variations::of_line(vec![key.clone()]);
            lines.0.push(Variation { steps: vec![name], marks: vec!["?".into()], fork: 0, parent: Some(0) });
            let outcome = ending.solve(goal, &SoundnessChecks { lines, ..SoundnessChecks::NONE }.into());
            prop_assert_eq!(outcome.verdict.answer().unwrap().mistake().is_some(), ending.achieves(aim, &next));
        }
    }

    #[test]
    fn an_analysis_gives_each_move_its_outcome_and_its_cost(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let ending = Ending::random(rng);
        let (solver, line) = (mover(&ending.start), ending.random_line(rng, |_, _| true));
        let steps = Vec::from_iter(line.iter().map(|(name, _)| name.clone()));
        let position = line.last().map_or(ending.start, |step| step.1);
        for limit in [None, Some(rng.u16(5..=8))] {
            let puzzle = Composition { game: ending.game, position: ending.start, goal: Goal::QuickestWin(limit) };
            let analysis = with_budget(|budget| puzzle.analyse(&steps, budget));
            prop_assert_eq!(analysis.moves.len(), ending.steps(&position).len());
            for (name, next) in ending.steps(&position) {
                let found = analysis.moves.iter().find(|found| found.step == name).unwrap();
                let cost = match ending.distances[&next] {
                    Distance::Loss(moves) if mover(&next) != solver => Some(moves + 1),
                    Distance::Win(moves) if mover(&next) == solver => Some(moves),
                    _ => None,
                };
                let cost = cost.filter(|cost| limit.is_none_or(|limit| cost + line.len().div_ceil(2) as u16 <= limit));
                prop_assert_eq!(found.outcome.map(GameOutcome::winner), Some(ending.winner(&next)));
                prop_assert_eq!(found.cost, cost.map(|moves| Cost::whole(moves.into())));
                prop_assert_eq!(found.reaches_goal, Some(cost.is_some()));
            }
        }
    }

    #[test]
    fn a_cook_or_a_dual_is_any_other_move_but_a_loss_of_time(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let ending = Ending::random(rng);
        let (start, aim) = (&ending.start, ending.true_goal().aim(&ending.start));
        let is_quickest = matches!(ending.distances[start], Distance::Win(_)) && rng.bool();
        let goal = if is_quickest { Goal::QuickestWin(None) } else { ending.true_goal() };
        let horizon = if goal == Goal::Draw || rng.bool() { Horizon::Unlimited } else { Horizon::Moves(rng.u16(1..12)) };
        let line = ending.random_line(rng, |from, next| match ending.distances[from] {
            Distance::Win(moves) if is_quickest => ending.distances[next] == Distance::Loss(moves - 1),
            _ => ending.achieves(aim, next),
        });
        prop_assume!(line.len() > aim.first_step(start));

        let has_alternative = |&step: &usize| {
            let fork = step.checked_sub(1).map_or(start, |before| &line[before].1);
            let mut others = ending.steps(fork).into_iter().filter(|other| *other != line[step]);
            others.any(|(_, next)| ending.is_alternative(aim, fork, &next, horizon))
        };
        let mut places = (aim.first_step(start)..line.len()).step_by(2);
        let expected = [places.next().filter(has_alternative), places.find(has_alternative)];
        let Soundness { cook, dual, .. } = ending.soundness(goal, &line, Some(horizon));
        let found = [cook, dual].map(|asked| asked.unwrap().unwrap());
        prop_assert_eq!(found.each_ref().map(|found| found.first().map(|found| found.before.len())), expected);
        for found in found.iter().flatten() {
            prop_assert_eq!(&found.intended, &line[found.before.len()].0);
            prop_assert_ne!(&found.intended, &found.line[0]);
        }
    }
}
