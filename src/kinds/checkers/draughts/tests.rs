//! Holds the rules to published counts, and the search to a plain minimax.

use fastrand::Rng;
use proptest::prelude::*;

use super::notation::Choices;
use super::rules::{Game, Position};
use super::{Win, perft};
use crate::document::Request;
use crate::model::Verdict;
use crate::search::Count;
use crate::session::{Limits, Session};
use crate::syntax::Text;
use crate::testing::samples;

#[test]
fn move_sequences_have_their_published_counts() {
    for case in perft::cases() {
        for (depth, &count) in (1..).zip(case.counts).filter(|&(_, &count)| count < 10_000_000) {
            assert_eq!(
                perft::perft(case.game, &case.position, depth, &mut Vec::new()),
                count,
                "{:?} at depth {depth}",
                case.game
            );
        }
    }
}

/// The main line after each move that wins within `moves`, shortest first and then in dictionary order.
fn winning_lines(game: Game, position: &Position, moves: usize) -> Vec<Vec<Text>> {
    let line = |(name, played)| {
        let after = game.play(position, played);
        let mut longest = Vec::new();
        for (defence, played) in Choices::new(game, &after).named {
            let rest = (moves > 1)
                .then(|| winning_lines(game, &game.play(&after, played), moves - 1))?
                .into_iter()
                .next()?;
            if rest.len() >= longest.len() {
                longest = [vec![defence], rest].concat();
            }
        }
        Some([vec![name], longest].concat())
    };
    let mut lines: Vec<Vec<Text>> = Choices::new(game, position).named.into_iter().filter_map(line).collect();
    lines.sort_by_key(Vec::len);
    lines
}

proptest! {
    #![proptest_config(crate::testing::seeded(600))]

    #[test]
    fn the_search_agrees_with_minimax(seed: u64) {
        let text = samples::win(&mut Rng::with_seed(seed));
        let documents = [samples::document(&text)];
        let win: &Win = documents[0].puzzles[0].model.as_ref().unwrap().downcast().unwrap();
        let mut lines = winning_lines(win.game, &win.position, win.within.unwrap().into());
        let shortest = lines.first().map(Vec::len);
        lines.retain(|line| Some(line.len()) == shortest);

        let session = Session::new(Limits { jobs: Some(1), ..Limits::default() }).unwrap();
        let files = session.solve_documents(&documents, &|_| true, &Request { all: Some(100), ..Request::default() }, &|| {});
        match files[0].entries[0].verdict().unwrap() {
            Verdict::Solved(answer) => {
                prop_assert_eq!((&answer.solutions, answer.count), (&lines, Some(Count::Known(lines.len() as u64))), "{}", text);
                for step in (2..lines[0].len()).step_by(2) {
                    let left = (lines[0].len() - step).div_ceil(2);
                    let others = winning_lines(win.game, &win.follow(&lines[0][..step]).ok().unwrap().0, left).len() - 1;
                    let dual = answer.soundness.as_ref().unwrap().duals.iter().find(|dual| dual.step == step);
                    prop_assert_eq!(dual.map_or(0, |dual| dual.moves.len()), others, "{}", text);
                }
            }
            verdict => prop_assert!(lines.is_empty() && matches!(verdict, Verdict::Unsolvable(_)), "{}", text),
        }
    }

    #[test]
    fn every_move_is_read_back_from_its_name(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let game = [Game::English, Game::International][rng.usize(..2)];
        let mut some = |odds| (1..=game.square_count()).filter(|_| rng.u8(..odds) == 0).map(|number| game.bit(number)).sum::<u64>();
        let (own, enemy) = (some(12), some(3));
        let choices = Choices::new(game, &Position { own, enemy: enemy & !own, kings: own, white_to_move: true });
        for named in &choices.named {
            prop_assert_eq!(choices.read(&named.0, 0).ok(), Some(named));
        }
    }
}
