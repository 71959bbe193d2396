//! Every puzzle gets well-formed pictures, and the data that a page plays agrees with the solver.

use std::collections::BTreeSet;

use fastrand::Rng;
use proptest::prelude::*;

use super::booklet::{self, Style};
use super::page::{self, Chapter};
use super::palette::Palette;
use super::subject::Subject;
use super::{sheet, slides};
use crate::document::Request;
use crate::model::play::{Ending, Pattern, Play};
use crate::model::scene::{Content, Scene};
use crate::model::soundness::winners_moves;
use crate::model::{Algorithm, Model, Publication, TraceLength};
use crate::session::marking::{Grade, Marker};
use crate::session::{Limits, Session};
use crate::syntax::Text;
use crate::testing::{self, samples};

fn with_subject<T>(text: &str, request: Request, test: impl FnOnce(Subject, &Session) -> T) -> T {
    let (documents, session) =
        ([samples::document(text)], Session::new(testing::host(), Limits::default()).unwrap());
    let request = Request { publication: Some(Publication::Play), ..request };
    let solved = session.solve_documents(&documents, &|_| true, &request, &|| {});
    let entry = &solved[0].entries[0];
    let model = entry.puzzle.model.as_deref().unwrap();
    let palette = &Palette::new([model].into_iter());
    test(Subject::of(entry, palette).unwrap(), &session)
}

/// What stands on each site.
fn board_after(model: &dyn Model, steps: &[Text]) -> Vec<Content> {
    let Scene::Grid(grid) = model.draw(steps) else { unreachable!() };
    grid.sites().map(|(_, spot)| spot.content.clone()).collect()
}

fn meets(board: &[Content], Pattern { tiles, groups }: &Pattern) -> bool {
    tiles.iter().all(|(site, tile)| matches!(&board[*site], Content::Tile { text, .. } if text == tile))
        && groups.iter().all(|group| group.iter().all(|&site| board[site] == board[group[0]]))
}

/// A board meets a turned goal if one of these meets the goal as it is written.
fn turned_boards(board: &[Content], up_to: &[Vec<usize>]) -> Vec<Vec<Content>> {
    let turned = |board: &Vec<Content>| {
        Vec::from_iter(up_to.iter().map(|sends| Vec::from_iter(sends.iter().map(|&to| board[to].clone()))))
    };
    let (mut all, mut next) = (vec![board.to_vec()], 0);
    while let Some(boards) = all.get(next).map(turned) {
        for board in boards {
            if !all.contains(&board) {
                all.push(board);
            }
        }
        next += 1;
    }
    all
}

proptest! {
    #![proptest_config(crate::testing::seeded(200))]

    #[test]
    fn every_puzzle_is_drawn_as_well_formed_xml_on_one_page(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let text = samples::any(rng).replace(" p {", " p {\ntitle \"<&\x01\u{FFFF}]]>\"");
        let algorithm = rng.choice(Algorithm::PLAIN).filter(|_| !text.contains("layout"));
        let trace = algorithm.map(|_| TraceLength::Nodes(rng.usize(1..60)));
        with_subject(&text, Request { algorithm: algorithm.unwrap_or_default(), trace, ..Request::default() }, |subject, _| {
            for svg in [Some(sheet(subject)), slides::tree(subject), slides::order(subject)].into_iter().flatten() {
                let svg = svg.ok().unwrap();
                let height = roxmltree::Document::parse(&svg).unwrap().root_element().attribute("height").unwrap().parse::<u32>();
                prop_assert!(height.unwrap() <= 950 && !svg.contains("NaN"), "{}", text);
            }
            let (subjects, style, out) = (&[subject], Style { per_page: 6, has_numbers: true }, &mut std::io::sink());
            let made = [page::write("", &[Chapter { name: String::new(), subjects }], out), booklet::write("", subjects, style, out)];
            prop_assert!(made.iter().all(|too_large| too_large.as_ref().unwrap().is_empty()));
            Ok(())
        })?;
    }

    #[test]
    fn a_rotations_moves_and_patterns_are_its_rules(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let text = [samples::classic, samples::rotation][rng.usize(..2)](rng);
        let model = samples::document(&text).puzzles[0].model.clone().unwrap();
        let (Some(Play::Turns { goals, up_to, .. }), Scene::Grid(grid)) = (model.play(None), model.draw(&[])) else { unreachable!() };
        let site = |place| grid.sites().position(|(other, _)| other == place).unwrap();
        let (moves, mut board, mut steps) = (model.instructions().moves, board_after(&*model, &[]), Vec::new());
        prop_assert_eq!(BTreeSet::from_iter(moves.iter().map(|turn| turn.name.clone())), model.next_steps(&[]).into_iter().collect());
        while steps.len() < 12 {
            prop_assert!(board == board_after(&*model, &steps));
            let is_solved = turned_boards(&board, &up_to).iter().any(|board| goals.iter().any(|goal| meets(board, goal)));
            prop_assert_eq!(is_solved, model.replay(&steps).ok().unwrap().shortfall.is_none());
            let (Some(turn), before) = (rng.choice(&moves), board.clone()) else { break };
            turn.sends.iter().for_each(|&(from, to)| board[site(to)] = before[site(from)].clone());
            steps.push(turn.name.clone());
        }
    }

    #[test]
    fn states_have_the_legal_moves_and_end_as_a_marker_would(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let text = [samples::crossing, samples::win, samples::win, samples::study][rng.usize(..4)](rng);
        with_subject(&text, Request::default(), |subject, session| {
            let model = subject.model;
            let states = match model.play(subject.outcome) {
                Some(Play::States(states)) => states,
                _ => Vec::new(),
            };
            prop_assert_eq!(states.is_empty(), subject.has_two_sides() && subject.steps().is_empty());
            let marker = Marker::new(model, session);
            for _ in 0..states.len().min(8) {
                let (mut state, mut board, mut steps) = (&states[0], board_after(model, &[]), Vec::new());
                while let Some(step) = rng.choice(&state.moves).filter(|_| !state.is_solved) {
                    let names = BTreeSet::from_iter(state.moves.iter().map(|step| step.name.clone()));
                    prop_assert!(state.is_reply || names == model.next_steps(&steps).into_iter().collect(), "{}", text);
                    let Content::Piece { white, king } = std::mem::replace(&mut board[step.path[0]], Content::Empty) else { unreachable!() };
                    step.takes.iter().for_each(|&site| board[site] = Content::Empty);
                    board[*step.path.last().unwrap()] = Content::Piece { white, king: king || step.crowns };
                    steps.push(step.name.clone());
                    prop_assert!(board == board_after(model, &steps), "{:?}\n{}", steps, text);
                    state = &states[step.next];
                }
                let grade = marker.for_attempts([steps.join(" ")].into_iter())(&steps.join(" ")).grade;
                // A slower win is good enough within the limit, and in a study it is no fault.
                let is_right = match grade {
                    Grade::Dearer => !subject.has_two_sides() || (state.is_solved && winners_moves(&steps) <= 3),
                    grade => grade == Grade::Cheapest && (state.is_solved || !model.solver().is_study()),
                };
                prop_assert_eq!(state.is_solved, is_right, "{:?} {:?}\n{}", steps, state.ending, text);
                prop_assert!(!matches!(state.ending, Some(Ending::Loses | Ending::OnlyDraws)) || grade != Grade::Cheapest);
            }
            Ok(())
        })?;
    }
}
