//! Tests of the scheduler, with mock searches whose behaviour each test scripts.

use std::hash::{Hash, Hasher};
use std::sync::atomic::AtomicUsize;
use std::sync::mpsc::{self, Receiver};

use super::*;
use crate::model::difficulty::Difficulty;
use crate::model::play::Play;
use crate::model::presentation::{Instructions, Presentation};
use crate::model::rearrange::Rearrange;
use crate::model::scene::Scene;
use crate::model::{
    Analysis, BestGuess, Exhausted, GameData, GameFacts, GameQuery, GameSolver, Illegal, Model, Notation,
    Objective, Played, PuzzleRules, Query, Solver,
};
use crate::runtime::{Budget, Lease, Meter};
use crate::session::Limits;
use crate::syntax::Text;
use crate::testing;
use crate::text::words::Words;

type Script = dyn Fn(Budget) -> Result<(), Stop> + Send + Sync;

/// A mock puzzle whose search runs a script. With less time left than the duration, it reports that it was cut short.
struct Scripted(Box<Script>, Duration);

impl PartialEq for Scripted {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Eq for Scripted {}

impl Hash for Scripted {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

impl GameSolver for Scripted {
    fn solve(&self, _: &GameQuery, budget: Budget) -> Outcome {
        let verdict = self.0(budget).map_or_else(Verdict::stopped, |()| Verdict::unsolvable(Exhausted));
        let cut_short = (budget.time_left() < self.1).then_some(Stop::Time);
        Outcome { game: Some(Box::new(GameFacts { cut_short, ..GameFacts::default() })), ..verdict.into() }
    }

    fn analyse(&self, _: &[Text], _: Budget) -> Analysis {
        unreachable!()
    }

    fn best_guess(&self, _: &[Text], _: Budget) -> Option<BestGuess> {
        unreachable!()
    }

    fn objective(&self) -> Objective {
        Objective::Win
    }

    fn is_study(&self) -> bool {
        true
    }

    fn starts_second(&self) -> bool {
        unreachable!()
    }

    fn is_solvers_step(&self, _: usize) -> bool {
        unreachable!()
    }

    fn written_in_full(&self, _: &[Text]) -> Vec<(usize, Text)> {
        unreachable!()
    }

    fn is_played_out(&self, _: &[Text]) -> bool {
        unreachable!()
    }
}

impl Model for Scripted {
    fn solver(&self) -> Solver<'_> {
        Solver::Game(self)
    }

    fn difficulty(&self, _: &[Text], _: &mut Meter) -> Result<Difficulty, Stop> {
        unreachable!()
    }

    fn rearranging(&self) -> Result<&dyn Rearrange, &'static str> {
        unreachable!()
    }
}

impl PuzzleRules for Scripted {
    fn replay(&self, _: &[Text]) -> Result<Played, Illegal> {
        unreachable!()
    }

    fn next_steps(&self, _: &[Text]) -> Vec<Text> {
        unreachable!()
    }

    fn draw(&self, _: &[Text]) -> Scene<'_> {
        unreachable!()
    }

    fn notation(&self) -> Notation {
        unreachable!()
    }
}

impl Presentation for Scripted {
    fn instructions(&self, _: &Words) -> Instructions {
        unreachable!()
    }

    fn play(&self, _: Option<&Outcome>) -> Option<Play<'_>> {
        unreachable!()
    }

    fn game_data(&self) -> GameData<'_> {
        unreachable!()
    }
}

fn job_of(edit: u64, model: Scripted) -> Arc<Job> {
    Arc::new(Job::new((Arc::new(model), Query::Game(GameQuery::FIRST.into())), edit, None))
}

fn job(edit: u64, search: impl Fn(Budget) -> Result<(), Stop> + Send + Sync + 'static) -> Arc<Job> {
    job_of(edit, Scripted(Box::new(search), Duration::ZERO))
}

fn scheduler() -> (Scheduler, Receiver<()>) {
    let (woken, wakes) = mpsc::channel();
    let limits = Limits { timeout: Duration::from_secs(3600), memory_bytes: 100, jobs: Some(1) };
    (
        Scheduler::new(Session::new(testing::host(), limits).unwrap(), move || _ = woken.send(())).unwrap(),
        wakes,
    )
}

fn stop_of(job: &Job, wakes: &Receiver<()>) -> Option<Stop> {
    while !job.progress().has_ended {
        wakes.recv_timeout(Duration::from_secs(60)).expect("it waits behind a slow search");
    }
    job.progress().outcome.as_ref().unwrap().verdict.stop()
}

#[test]
fn a_quick_search_waits_only_for_the_first_level_of_the_slow_ones() {
    let ((scheduler, wakes), tries) = (scheduler(), Arc::new(AtomicUsize::new(0)));
    let slow = |tries: Arc<AtomicUsize>| {
        job(0, move |_| {
            tries.fetch_add(1, Relaxed);
            Err(Stop::Time)
        })
    };
    let mut jobs: Vec<_> = (0..200).map(|_| slow(tries.clone())).collect();
    let quick = job(0, move |_| if tries.load(Relaxed) <= 200 { Ok(()) } else { Err(Stop::Depth) });
    jobs.push(quick.clone());
    scheduler.start(jobs);
    assert_eq!(stop_of(&quick, &wakes), None);
}

#[test]
fn a_verdict_that_was_cut_short_gets_the_early_levels_but_not_the_last() {
    for (needed, cut_short) in
        [(Duration::from_millis(200), None), (Duration::from_secs(60), Some(Stop::Time))]
    {
        let (scheduler, wakes) = scheduler();
        let job = job_of(0, Scripted(Box::new(|_| Ok(())), needed));
        scheduler.start(vec![job.clone()]);
        assert_eq!(stop_of(&job, &wakes), None);
        assert_eq!(job.progress().outcome.as_ref().unwrap().cut_short(), cut_short);
    }
}

#[test]
fn a_new_edit_interrupts_a_slow_search_only_if_it_needs_to() {
    let ((scheduler, wakes), (began, beginnings)) = (scheduler(), mpsc::channel());
    let slow = job(0, move |budget| {
        let _all = Lease::new(budget.memory(), 100)?;
        if budget.time_left() < Duration::from_secs(60) {
            return Err(Stop::Time);
        }
        let _ = began.send(());
        loop {
            budget.check()?;
            std::thread::park_timeout(Duration::from_millis(1));
        }
    });
    scheduler.start(vec![slow.clone()]);
    beginnings.recv().unwrap();
    let trivial = job(1, |_| Ok(()));
    scheduler.start(vec![trivial.clone()]);
    assert_eq!(stop_of(&trivial, &wakes), None);
    assert!(
        !scheduler.shared.queue.lock().turn.as_ref().unwrap().is_cancelled()
            && beginnings.try_recv().is_err()
    );

    let quick = job(2, |budget| Lease::new(budget.memory(), 100).map(drop));
    scheduler.start(vec![quick.clone()]);
    assert_eq!(stop_of(&quick, &wakes), None);
    beginnings.recv_timeout(Duration::from_secs(60)).expect("the slow search goes on afterwards");
    assert!(!slow.progress().has_ended);
}

#[test]
fn a_panic_is_blamed_on_its_own_puzzle_alone() {
    let (scheduler, wakes) = scheduler();
    let jobs = vec![job(0, |_| Ok(())), job(0, |_| panic!("on purpose")), job(0, |_| Ok(()))];
    scheduler.start(jobs.clone());
    assert_eq!(Vec::from_iter(jobs.iter().map(|job| stop_of(job, &wakes))), [None, Some(Stop::Fault), None]);
}
