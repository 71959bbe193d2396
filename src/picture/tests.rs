//! Every puzzle gets a well-formed picture, and the data that a page plays agrees with the solver.

use fastrand::Rng;
use proptest::prelude::*;

use super::{Subject, page, sheet, slides};
use crate::document::Request;
use crate::model::{Algorithm, TraceLength};
use crate::scene::{Content, Grid, Scene};
use crate::session::{Limits, Session};
use crate::testing::samples;

fn contents(grid: &Grid) -> Vec<Vec<Content>> {
    grid.rows.iter().map(|row| row.iter().map(|spot| spot.content.clone()).collect()).collect()
}

proptest! {
    #![proptest_config(crate::testing::seeded(300))]

    #[test]
    fn every_puzzle_is_drawn_as_well_formed_xml(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let documents = [samples::document(&samples::any(rng).replace(" p {", " p {\ntitle \"<&\x01\u{FFFF}]]>\""))];
        let session = Session::new(Limits::default(), None).unwrap();
        let algorithm = rng.choice(Algorithm::PLAIN).filter(|_| !documents[0].source.text.contains("layout")).unwrap_or_default();
        let request = Request { algorithm, trace: Some(TraceLength::Nodes(rng.usize(1..60))).filter(|_| algorithm != Algorithm::Auto), ..Request::default() };
        let solved = session.solve_documents(&documents, &|_| true, &request, &|| {});
        let entry = &solved[0].entries[0];
        let subject = Subject { puzzle: entry.puzzle, model: entry.puzzle.model.as_deref().unwrap(), outcome: entry.outcome.as_deref() };
        for svg in [Some(sheet(subject)), slides::tree(subject).map(Ok), slides::order(subject)].into_iter().flatten() {
            let svg = svg.ok().unwrap();
            prop_assert!(roxmltree::Document::parse(&svg).is_ok() && !svg.contains("NaN"), "{}", svg);
        }
        prop_assert!(page::article(subject, (1, 1), true).too_large.is_none());
    }

    #[test]
    fn playing_by_the_data_is_playing_by_the_rules(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let text = [samples::classic, samples::rotation, samples::crossing][rng.usize(..3)](rng);
        let model = samples::document(&text).puzzles[0].model.clone().unwrap();
        let board_after = |steps: &[_]| match model.draw(steps) {
            Scene::Grid(grid) => contents(&grid),
            _ => unreachable!(),
        };
        let play = model.presentation().play().unwrap();
        let (mut board, mut state, mut steps) = (board_after(&[]), &play.states[0], Vec::new());
        while steps.len() < 12 {
            prop_assert!(board == board_after(&steps));
            let stands = |((row, column), tile): &((usize, usize), _)| matches!(&board[*row][*column], Content::Tile { text, .. } if text == tile);
            let solved = state.solved || play.patterns.iter().any(|pattern| pattern.iter().all(stands));
            prop_assert_eq!(solved, model.replay(&steps).ok().unwrap().shortfall.is_none());
            prop_assert_eq!(Vec::from_iter(state.moves.iter().map(|turn| turn.name.clone())), model.next_steps(&steps));
            let Some(turn) = rng.choice(&state.moves) else { break };
            let lift = |(from, _): &((usize, usize), _)| std::mem::replace(&mut board[from.0][from.1], Content::Empty);
            let lifted: Vec<Content> = turn.sends.iter().map(lift).collect();
            turn.sends.iter().zip(lifted).for_each(|((_, to), item)| board[to.0][to.1] = item);
            steps.push(turn.name.clone());
            state = &play.states[turn.next];
        }
    }
}
