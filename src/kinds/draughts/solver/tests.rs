//! Checks the tree of play against naive retrograde analysis: its replies, what it says of each try, and its hints.

use std::sync::Arc;

use fastrand::Rng;
use foldhash::{HashMap, HashSet};

use crate::kinds::draughts::composition::Composition;
use crate::kinds::draughts::goal::{Goal, mover};
use crate::kinds::draughts::rules::{Game, NamedMoves, Position};
use crate::kinds::draughts::tables::{Build, Distance, Kind, Table, Tablebase};
use crate::kinds::draughts::{engine, plain};
use crate::model::play::{Ending, PieceMove, State};
use crate::model::{GameQuery, GameSolver, Publication};
use crate::runtime::Budget;
use crate::testing::{samples, with_budget};

const GAME: Game = Game::English;

/// The tree of a small ending whose goal is true, with the distance of every position that is reachable in it.
struct Page {
    puzzle: Composition,
    states: Vec<State>,
    line: Vec<Position>,
    distances: HashMap<Position, Distance>,
}

/// A move that the page does not accept.
struct WrongTry {
    /// The distances before the try and after it, and after the reply.
    distances: [Distance; 3],
    /// How many moves the reader has made, with this one.
    moves_made: u16,
    ending: Ending,
}

fn after(position: &Position, step: &PieceMove) -> Position {
    position.after(NamedMoves::new(GAME, position).read(&step.name, 0).ok().unwrap().1)
}

impl Page {
    fn random(seed: u64, budget: Budget) -> Self {
        let rng = &mut Rng::with_seed(seed);
        let document = samples::document(&samples::study(rng));
        let &Composition { position, .. } = document.puzzles[0].model.as_ref().unwrap().downcast().unwrap();
        let distances = plain::distances(GAME, &position, None);
        let goal = match distances[&position] {
            Distance::Win(moves) => {
                let limited = Goal::QuickestWin(Some(moves + rng.u16(..2)));
                [Goal::Win(mover(&position)), Goal::QuickestWin(None), limited][rng.usize(..3)]
            }
            Distance::Draw => Goal::Draw,
            Distance::Loss(_) => Goal::Win(mover(&position).other()),
        };
        let puzzle = Composition { game: GAME, position, goal };
        let outcome =
            puzzle.solve(&GameQuery { publication: Some(Publication::Play), ..GameQuery::FIRST }, budget);
        let steps = outcome.steps().unwrap();
        let line =
            Vec::from_iter((0..=steps.len()).map(|plies| puzzle.follow(&steps[..plies]).ok().unwrap().0));
        Self { puzzle, states: outcome.game.unwrap().tree, line, distances }
    }

    /// The state in which the page stops playing, if it starts in `state`.
    fn after_replies<'a>(&'a self, mut state: &'a State) -> &'a State {
        while state.is_reply {
            state = &self.states[state.moves[0].next];
        }
        state
    }

    /// Visits the whole tree, checks the hints on the way, and returns the wrong tries.
    fn wrong_tries(&self) -> Vec<WrongTry> {
        let (mut tries, mut seen) = (Vec::new(), HashSet::default());
        let mut waiting = Vec::from_iter(self.states.first().map(|_| (0, self.puzzle.position, 0)));
        while let Some((index, position, ply)) = waiting.pop() {
            let state = &self.states[index];
            if !seen.insert(index) {
                continue;
            } else if !state.is_reply && self.line.get(ply) != Some(&position) {
                self.follow_hints(state);
            }
            for step in &state.moves {
                let (answer, next) = (&self.states[step.next], after(&position, step));
                let end = self.after_replies(answer);
                match end.ending.filter(|_| !end.is_solved) {
                    None => waiting.push((step.next, next, ply + 1)),
                    Some(ending) => {
                        assert!(answer.is_reply, "{} has no reply in {position:?}", step.name);
                        let distances =
                            [position, next, after(&next, &answer.moves[0])].map(|at| self.distances[&at]);
                        tries.push(WrongTry { distances, moves_made: ply as u16 / 2 + 1, ending });
                    }
                }
            }
        }
        tries
    }

    /// Checks that the hints lead from `state`, which is off the line, to a solved end or back to the line.
    fn follow_hints<'a>(&'a self, mut state: &'a State) {
        assert!(state.is_solved || state.hint.is_some(), "no hint in {}", self.puzzle.fen());
        while let Some(hint) = &state.hint {
            let step = state.moves.iter().find(|step| step.name == *hint).unwrap();
            state = self.after_replies(&self.states[step.next]);
        }
        assert!(state.is_solved || !state.moves.is_empty(), "a wrong hint in {}", self.puzzle.fen());
    }
}

impl WrongTry {
    /// Whether what the page says is true, and names no limit but that of the `goal`.
    fn is_true(&self, goal: Goal) -> bool {
        let [before, after, _] = self.distances;
        let wins = matches!(after, Distance::Loss(_));
        let is_quickest = matches!(before, Distance::Win(moves) if after.loses_within(moves - 1));
        let misses =
            |limit| goal == Goal::QuickestWin(Some(limit)) && !after.loses_within(limit - self.moves_made);
        match self.ending {
            Ending::Loses => matches!(after, Distance::Win(_)),
            Ending::OnlyDraws => after == Distance::Draw && goal != Goal::Draw,
            Ending::DoesNotWin => !wins,
            Ending::Slower => wins && !is_quickest,
            Ending::NotQuickest => !is_quickest,
            Ending::WinsTooLate(limit) => wins && misses(limit),
            Ending::DoesNotWinIn(limit) => misses(limit),
            Ending::Detour => wins,
            ending => ending == Ending::Unproved,
        }
    }

    fn names_the_outcome(&self) -> bool {
        matches!(self.ending, Ending::Loses | Ending::OnlyDraws | Ending::Slower | Ending::WinsTooLate(_))
    }

    fn reply_keeps_the_outcome(&self) -> bool {
        use Distance::{Draw, Loss, Win};
        matches!(self.distances, [_, Win(_), Loss(_)] | [_, Draw, Draw] | [_, Loss(_), Win(_)])
    }

    /// Whether the reply is the quickest win, holds the draw, or is the longest defence.
    fn reply_is_best(&self) -> bool {
        match self.distances {
            [_, Distance::Win(moves), replied] => replied == Distance::Loss(moves - 1),
            [_, Distance::Draw, replied] => replied == Distance::Draw,
            [_, Distance::Loss(moves), replied] => replied == Distance::Win(moves),
        }
    }
}

#[test]
fn with_tables_every_wrong_try_gets_its_outcome_and_the_best_reply() {
    with_budget(|budget| {
        let tablebase: Arc<Tablebase> =
            budget.runtime.tables.share(&engine::key(GAME), || Tablebase::new(GAME, None));
        let build = Build { tablebase: &tablebase, budget, must_save: false, built: &|_| {} };
        build.run(&Table::all(Kind::Distances, GAME.rules(), 3, 3)).unwrap();
        let mut endings = HashSet::default();
        for seed in 0..40 {
            let page = Page::random(seed, budget);
            for wrong in page.wrong_tries() {
                let is_exact =
                    wrong.is_true(page.puzzle.goal) && wrong.names_the_outcome() && wrong.reply_is_best();
                assert!(is_exact, "{:?} {:?} in {}", wrong.ending, wrong.distances, page.puzzle.fen());
                endings.insert(std::mem::discriminant(&wrong.ending));
            }
        }
        assert_eq!(endings.len(), 4);
    });
}

#[test]
fn without_tables_the_page_says_what_is_true_and_its_replies_keep_it_so() {
    let mut tries = Vec::new();
    for seed in 100..130 {
        let page = with_budget(|budget| Page::random(seed, budget));
        for wrong in page.wrong_tries() {
            let [before, after, replied] = wrong.distances;
            let is_kept = match wrong.ending {
                Ending::DoesNotWin => !matches!(replied, Distance::Win(_)),
                Ending::DoesNotWinIn(limit) => !replied.wins_within(limit - wrong.moves_made),
                _ => !wrong.names_the_outcome() || wrong.reply_keeps_the_outcome(),
            };
            let is_as_quick = matches!(before, Distance::Win(moves) if after.loses_within(moves - 1));
            let is_sound = wrong.is_true(page.puzzle.goal) && is_kept && !is_as_quick;
            assert!(is_sound, "{:?} {:?} in {}", wrong.ending, wrong.distances, page.puzzle.fen());
            tries.push(wrong);
        }
    }
    // Even where nothing is proved, the evaluation seldom throws the outcome away.
    let blunders = tries.iter().filter(|wrong| !wrong.reply_keeps_the_outcome()).count();
    assert!(blunders * 50 < tries.len(), "{blunders} of {}", tries.len());
}
