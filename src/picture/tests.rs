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
use crate::kinds::draughts::{Composition, Goal};
use crate::model::play::{Ending, Pattern, Play};
use crate::model::scene::{Content, Scene};
use crate::model::{Algorithm, Model, Publication, TraceLength};
use crate::session::marking::{Exercise, Grade, Marker, Roster, Row};
use crate::session::{Limits, Session};
use crate::syntax::Text;
use crate::testing::{self, samples};
use crate::text::words::Words;

fn with_subject<T>(text: &str, request: Request, test: impl FnOnce(Subject, &Session) -> T) -> T {
    let (documents, session) =
        ([samples::document(text)], Session::new(testing::host(), Limits::default()).unwrap());
    let request = Request { publication: Some(Publication::Play), ..request };
    let solved = session.solve_documents(&documents, &|_| true, &request, &|| {});
    let entry = &solved[0].entries[0];
    let model = entry.puzzle.model.as_deref().unwrap();
    let palette = &Palette::new([model].into_iter());
    test(Subject::of(entry, palette, Words::english()).unwrap(), &session)
}

/// The content of each site after `steps`, as the model draws it.
fn board_after(model: &dyn Model, steps: &[Text]) -> Vec<Content> {
    let Scene::Grid(grid) = model.draw(steps) else { unreachable!() };
    grid.sites().map(|(_, spot)| spot.content.clone()).collect()
}

fn meets(board: &[Content], Pattern { tiles, groups }: &Pattern) -> bool {
    tiles.iter().all(|(site, tile)| matches!(&board[*site], Content::Tile { text, .. } if text == tile))
        && groups.iter().all(|group| group.iter().all(|&site| board[site] == board[group[0]]))
}

/// The orbit of `board` under the permutations `up_to`. The board meets a permuted goal exactly if some board of its
/// orbit meets the goal as it is written.
fn orbit(board: &[Content], up_to: &[Vec<usize>]) -> Vec<Vec<Content>> {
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

fn grade(model: &dyn Model, steps: &[Text], session: &Session) -> Grade {
    let (roster, row) = (Roster::new(&[Exercise { name: "p", title: None, model }], None).unwrap(), || Row {
        attempt: steps.join(" "),
        ..Row::default()
    });
    Marker::new(&roster, [row()].into_iter(), session).mark(&row()).grade
}

/// Whether the side that the page plays is to move after `plies` steps.
fn is_defenders_turn(model: &dyn Model, plies: usize) -> bool {
    model.downcast::<Composition>().is_some_and(|problem| {
        let defender_starts = problem.goal == Goal::Win(problem.side().other());
        plies.is_multiple_of(2) == defender_starts
    })
}

/// Plain minimax: whether the side to move after `steps` is left without a move after at most `moves` more of its
/// opponent's, however it defends.
fn loses_within(model: &dyn Model, steps: &[Text], moves: usize) -> bool {
    let continuations =
        |line: Vec<Text>| model.next_steps(&line).into_iter().map(move |step| [&line[..], &[step]].concat());
    continuations(steps.to_vec())
        .all(|line| moves > 0 && continuations(line).any(|line| loses_within(model, &line, moves - 1)))
}

/// Whether a line that has been played to its end on the page ought to count as solved. This is decided without the
/// page's states.
fn is_right(model: &dyn Model, steps: &[Text], session: &Session) -> bool {
    let Some(problem) = model.downcast::<Composition>() else {
        // Any route across solves a crossing, however long it is.
        return matches!(grade(model, steps, session), Grade::Cheapest | Grade::Dearer);
    };
    match problem.goal {
        // Each of the reader's moves must keep a win within the limit, though not the quickest one.
        Goal::QuickestWin(limit) => (1..=steps.len()).step_by(2).zip(1..).all(|(plies, made)| {
            let left = usize::from(limit.unwrap()).checked_sub(made);
            left.is_some_and(|left| loses_within(model, &steps[..plies], left))
        }),
        Goal::Gain { .. } => matches!(grade(model, steps, session), Grade::Cheapest | Grade::Dearer),
        Goal::Draw => grade(model, steps, session) == Grade::Cheapest,
        // The published line of so small a study is a quickest win, and the page accepts no slower move. So the line is
        // marked as an answer to `goal win`, from the winner's first turn.
        Goal::Win(_) => {
            let mut quickest = Composition { goal: Goal::QuickestWin(None), ..problem.clone() };
            let (defence, rest) = steps.split_at(usize::from(is_defenders_turn(model, 0)));
            defence.iter().for_each(|step| drop(quickest.make_move(step, 0).ok().unwrap()));
            grade(&quickest, rest, session) == Grade::Cheapest
        }
    }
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
            let chapters = &[Chapter { subjects: std::slice::from_ref(&subject), ..Chapter::default() }];
            let (style, out) = (Style { per_page: 6, has_numbers: true }, &mut std::io::sink());
            let made = [page::write("", chapters, subject.words, out), booklet::write("", chapters, style, subject.words, out)];
            prop_assert!(made.iter().all(|too_large| too_large.as_ref().unwrap().is_empty()));
            Ok(())
        })?;
    }

    #[test]
    fn a_rotations_moves_and_patterns_are_its_rules(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let text = [samples::classic, samples::rotation][rng.usize(..2)](rng);
        let model = samples::document(&text).puzzles[0].model.clone().unwrap();
        let Some(Play::Turns { goals, up_to, .. }) = model.play(None) else { unreachable!() };
        let (moves, mut board, mut steps) = (model.instructions(Words::english()).moves, board_after(&*model, &[]), Vec::new());
        prop_assert_eq!(BTreeSet::from_iter(moves.iter().map(|turn| turn.name.clone())), model.next_steps(&[]).into_iter().collect());
        while steps.len() < 12 {
            prop_assert!(board == board_after(&*model, &steps));
            let is_solved = orbit(&board, &up_to).iter().any(|board| goals.iter().any(|goal| meets(board, goal)));
            prop_assert_eq!(is_solved, model.replay(&steps).ok().unwrap().shortfall.is_none());
            let (Some(turn), before) = (rng.choice(&moves), board.clone()) else { break };
            turn.sends.iter().for_each(|&(from, to)| board[to] = before[from].clone());
            steps.push(turn.name.clone());
        }
    }

    #[test]
    fn states_have_the_legal_moves_and_only_right_lines_end_solved(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let text = [samples::crossing, samples::win, samples::win, samples::study][rng.usize(..4)](rng);
        with_subject(&text, Request::default(), |subject, session| {
            let model = subject.model;
            let states = match model.play(subject.outcome) {
                Some(Play::States(states)) => states,
                _ => Vec::new(),
            };
            prop_assert_eq!(states.is_empty(), subject.has_two_sides() && subject.steps().is_empty());
            for _ in 0..states.len().min(8) {
                let (mut state, mut board, mut steps) = (&states[0], board_after(model, &[]), Vec::new());
                while let Some(step) = rng.choice(&state.moves).filter(|_| !state.is_solved) {
                    let names = BTreeSet::from_iter(state.moves.iter().map(|step| step.name.clone()));
                    if is_defenders_turn(model, steps.len()) {
                        prop_assert!(state.is_reply, "{:?}\n{}", steps, text);
                    } else {
                        // A refutation also plays the reader's moves, but only those that are forced.
                        prop_assert!(!state.is_reply || names.len() == 1, "{:?}\n{}", steps, text);
                        prop_assert_eq!(names, BTreeSet::from_iter(model.next_steps(&steps)), "{:?}\n{}", steps, text);
                    }
                    let Content::Piece { white, king } = std::mem::replace(&mut board[step.path[0]], Content::Empty) else { unreachable!() };
                    step.takes.iter().for_each(|&site| board[site] = Content::Empty);
                    board[*step.path.last().unwrap()] = Content::Piece { white, king: king || step.crowns };
                    steps.push(step.name.clone());
                    prop_assert!(board == board_after(model, &steps), "{:?}\n{}", steps, text);
                    state = &states[step.next];
                }
                prop_assert_eq!(state.is_solved, is_right(model, &steps, session), "{:?} {:?}\n{}", steps, state.ending, text);
                let is_called_spoiled = matches!(state.ending, Some(Ending::Loses | Ending::OnlyDraws));
                prop_assert!(!is_called_spoiled || grade(model, &steps, session) != Grade::Cheapest, "{:?}\n{}", steps, text);
            }
            Ok(())
        })?;
    }
}
