//! Tests of the dispatcher, with searchers in this process.

use std::sync::Arc;

use super::*;
use crate::document::{Document, Library, Request};
use crate::model::{Outcome, Verdict};
use crate::runtime::{Clock, InMemory, Stop};
use crate::session::{Background, Live};
use crate::testing::{self, samples};
use crate::text::source::Source;

impl Background {
    /// Runs the searches of a host without threads to their ends, on this thread. Returns whether there were any.
    pub(crate) fn finish_searches(&self) -> bool {
        let host = &self.scheduler.shared.session.runtime.host;
        let (mut dispatcher, mut searchers) =
            (Dispatcher::default(), Lane::ALL.map(|_| Searcher::new(host.clone())));
        let run_next = || {
            let (lane, order) =
                Lane::ALL.into_iter().find_map(|lane| Some((lane, dispatcher.next_order(lane, self)?)))?;
            dispatcher.finish(lane, searchers[lane as usize].run(order).unwrap());
            Some(())
        };
        std::iter::from_fn(run_next).count() > 0
    }
}

fn background() -> Background {
    testing::threadless(Clock::SYSTEM)
}

fn ask(document: Document, background: &mut Background) -> Live {
    let live = Live::new(document.into(), |_| true, Request::default(), background);
    background.commit([]);
    live
}

fn pairs(strands: &[&str], background: &mut Background) -> Live {
    let block = |strand| format!("sequence {strand} {{ strands {{ {strand} BA }} }}\n");
    ask(samples::document(&String::from_iter(strands.iter().map(block))), background)
}

fn stops(live: &Live) -> Vec<Option<Stop>> {
    live.solved().entries.iter().map(|entry| entry.verdict().unwrap().stop()).collect()
}

fn time_out(lane: Lane, dispatcher: &mut Dispatcher, background: &Background) {
    let order = dispatcher.next_order(lane, background).unwrap();
    let timed_out = |_| Outcome::from(Verdict::stopped(Stop::Time));
    dispatcher.finish(lane, order.questions.iter().map(timed_out).collect());
}

/// Takes the latest edit's puzzle through the quick levels.
fn pass_quick_lane(dispatcher: &mut Dispatcher, background: &Background) {
    (0..3).for_each(|_| time_out(Lane::Quick, dispatcher, background));
    assert!(dispatcher.next_order(Lane::Quick, background).is_none());
}

#[test]
fn a_searcher_solves_every_kind_from_the_text_and_the_used_files() {
    let source = |path: &str, text: &str| Arc::new(Source::new(path, Some(path.into()), text));
    let ring = source("ring.puz", "layout ring { cells { a b c }; move R (a b c); goal { 1 2 3 } }");
    let text = r#"use "../ring.puz"
        rotation turned { layout ring; scramble R }
        sequence pair { strands { AB BA } }
        graph line { edges { a -> b: 4 }; from a; to b }
        checkers shot { rules english; fen "W:W24,25,32:B9,18,20"; goal white wins }"#;
    let (files, mut background) = (InMemory([("ring.puz".into(), ring)].into()), background());
    let live = ask(Document::new(source("pack/levels.puz", text), &Library::new(&files)), &mut background);
    assert_eq!(live.pending(), 4);
    background.finish_searches();
    let solved = live.solved();
    let values =
        solved.entries.iter().map(|entry| entry.verdict().unwrap().answer().unwrap().value().to_string());
    assert_eq!(Vec::from_iter(values), ["cost 2", "cost 3", "cost 4", "White wins"]);
}

#[test]
fn a_last_try_is_interrupted_only_for_a_slow_try_or_when_it_is_outdated() {
    let (dispatcher, background) = (&mut Dispatcher::default(), &mut background());
    let hard = pairs(&["AB"], background);
    pass_quick_lane(dispatcher, background);
    time_out(Lane::Slow, dispatcher, background);
    let order = dispatcher.next_order(Lane::Slow, background).unwrap();
    assert!(order.is_last_try && order.files.is_empty());

    let other = pairs(&["CD"], background);
    assert!(!dispatcher.interrupt());
    pass_quick_lane(dispatcher, background);
    assert!(dispatcher.interrupt());
    assert!(!dispatcher.next_order(Lane::Slow, background).unwrap().is_last_try);
    drop(other);
    assert!(!dispatcher.interrupt());
    dispatcher.finish(Lane::Slow, vec![Verdict::stopped(Stop::Time).into()]);

    let again = dispatcher.next_order(Lane::Slow, background).unwrap();
    assert!(again.is_last_try && !again.files.is_empty() && !dispatcher.interrupt());
    drop(hard);
    assert!(dispatcher.interrupt() && dispatcher.next_order(Lane::Slow, background).is_none());
}

#[test]
fn a_crash_is_blamed_on_its_own_puzzle_alone() {
    let (dispatcher, background) = (&mut Dispatcher::default(), &mut background());
    let live = pairs(&["AB", "CD", "EF"], background);
    let (mut searcher, mut blamed) = (Searcher::new(testing::host()), Vec::new());
    while let Some(order) = dispatcher.next_order(Lane::Quick, background) {
        if order.questions.iter().any(|&(puzzle, _)| puzzle == 1) {
            blamed.push(dispatcher.crash(Lane::Quick));
            searcher = Searcher::new(testing::host());
        } else {
            dispatcher.finish(Lane::Quick, searcher.run(order).unwrap());
        }
    }
    background.finish_searches();
    assert_eq!((blamed, stops(&live)), (vec![false, true], vec![None, Some(Stop::Fault), None]));
}
