//! Checks the rules against published perft counts, and the search against a naive minimax.

use fastrand::Rng;
use proptest::prelude::*;

use super::composition::Composition;
use super::goal::Goal;
use super::rules::{Game, NamedMoves, Piece, Position, children, perft, plain_moves, random_position};
use crate::document::Request;
use crate::model::{Side, Verdict};
use crate::session::{Limits, Session};
use crate::syntax::Text;
use crate::testing::{self, samples};

#[test]
fn move_sequences_have_their_published_counts() {
    for (number, case) in perft::cases().iter().enumerate() {
        for (depth, &count) in
            (1..=case.depth).rev().zip(case.counts.iter().rev()).filter(|&(_, &count)| count < 10_000_000)
        {
            assert_eq!(case.perft(depth), count, "case {number} at depth {depth}");
        }
    }
}

#[test]
fn the_move_generator_agrees_with_the_rules_square_by_square() {
    let rng = &mut Rng::with_seed(1);
    for game in Game::ALL {
        for position in std::iter::repeat_with(|| random_position(game, 16, rng)).take(4_000) {
            let (board, side) = (game.board(&position), Side::of(position.white_to_move));
            let found = children(game, &position).iter().map(|next| game.board(next)).collect();
            assert!(plain_moves::boards_after(game, &board, side) == found, "{game:?} {position:?}");
        }
    }
}

#[test]
fn squares_lie_where_pdn_has_them() {
    for game in Game::ALL {
        for number in 1..=game.square_count() {
            let square = game.square(number);
            assert!(game.is_dark(square) && game.number(square) == number, "{game:?} {number}");
            assert_eq!(
                [Some(game.square_at(game.bit(square))), game.read_square(&game.name(square))],
                [Some(square); 2]
            );
        }
    }
    let first_squares = |game: Game| [1, 2, 5].map(|number| game.square(number).to_string()).join(" ");
    assert_eq!(
        [Game::English, Game::Italian, Game::Spanish].map(first_squares),
        ["b8 d8 a7", "a8 c8 b7", "h1 f1 g2"]
    );
}

#[test]
fn a_move_says_whether_it_crowns() {
    let crowning = |rules: &str, fen: &str| {
        let document = samples::document(&format!("checkers p {{ rules {rules}; fen \"{fen}\"; goal win }}"));
        let win: &Composition = document.puzzles[0].model.as_ref().unwrap().downcast().unwrap();
        let moves = NamedMoves::new(win.game, &win.position).named;
        Vec::from_iter(moves.iter().map(|(name, played)| format!("{name} {}", played.crowns))).join(", ")
    };
    assert_eq!(crowning("english", "W:W5,K8:B20"), "5-1 true, 8-11 false, 8-12 false, 8-3 false, 8-4 false");
    assert_eq!(crowning("english", "W:W9:B6,7"), "9x2 true");
    // An international man that only passes over the far row stays a man.
    assert_eq!(crowning("international", "W:W11:B7,8"), "11x13 false");
    assert_eq!(crowning("international", "W:W11:B7"), "11x2 true");
}

/// By how much material the side to move is ahead, counted square by square.
fn plain_lead(game: Game, position: &Position) -> i32 {
    let (board, king) = (game.board(position), if game.rules().kings_fly { 3 } else { 2 });
    let value = |piece: Piece| if piece.king { king } else { 1 };
    let sign = |piece: Piece| if piece.side == Side::of(position.white_to_move) { 1 } else { -1 };
    board.squares().filter_map(|square| board.at(square)).map(|piece| sign(piece) * value(piece)).sum()
}

/// The main line after each move that wins within `moves`, shortest first and then in dictionary order. A `lead` that
/// leaves nothing to capture wins too.
fn winning_lines(game: Game, position: &Position, lead: i32, moves: usize) -> Vec<Vec<Text>> {
    let line = |(name, played)| {
        let after = position.after(played);
        let mut longest = Vec::new();
        let defences = NamedMoves::new(game, &after).named;
        if -plain_lead(game, &after) >= lead && defences.iter().all(|(_, played)| played.victims == 0) {
            return Some(vec![name]);
        }
        for (defence, played) in defences {
            let rest = (moves > 1)
                .then(|| winning_lines(game, &after.after(played), lead, moves - 1))?
                .into_iter()
                .next()?;
            if rest.len() >= longest.len() {
                longest = [vec![defence], rest].concat();
            }
        }
        Some([vec![name], longest].concat())
    };
    let mut lines: Vec<Vec<Text>> =
        NamedMoves::new(game, position).named.into_iter().filter_map(line).collect();
    lines.sort_by_key(Vec::len);
    lines
}

proptest! {
    #![proptest_config(crate::testing::seeded(900))]

    #[test]
    fn the_search_agrees_with_minimax(seed: u64) {
        let text = [samples::win, samples::gain][seed as usize % 2](&mut Rng::with_seed(seed));
        let documents = [samples::document(&text)];
        let win: &Composition = documents[0].puzzles[0].model.as_ref().unwrap().downcast().unwrap();
        let lead = match win.goal {
            Goal::Gain { men, .. } => plain_lead(win.game, &win.position) + i32::from(men),
            _ => i32::MAX,
        };
        let mut lines = winning_lines(win.game, &win.position, lead, win.goal.limit().unwrap().into());
        let shortest = lines.first().map(Vec::len);
        lines.retain(|line| Some(line.len()) == shortest);

        let session = Session::new(testing::host(), Limits { jobs: Some(1), ..Limits::default() }).unwrap();
        let files = session.solve_documents(&documents, &|_| true, &Request { all: Some(100), ..Request::default() }, &|| {});
        match files[0].entries[0].verdict().unwrap() {
            Verdict::Solved(answer) => {
                prop_assert_eq!((&Vec::from_iter(answer.solutions()), answer.known_count()), (&lines, Some(lines.len() as u64)), "{}", text);
                for step in (2..lines[0].len()).step_by(2) {
                    let left = (lines[0].len() - step).div_ceil(2);
                    let others = winning_lines(win.game, &win.follow(&lines[0][..step]).ok().unwrap().0, lead, left).len() - 1;
                    let dual = answer.duals().unwrap().iter().find(|dual| dual.step == step);
                    prop_assert_eq!(dual.map_or(0, |dual| dual.moves.len()), others, "{}", text);
                }
            }
            verdict => prop_assert!(lines.is_empty() && matches!(verdict, Verdict::Unsolvable(_)), "{}", text),
        }
    }

    #[test]
    fn every_move_is_read_back_from_its_name(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let game = rng.choice(Game::ALL).unwrap();
        let mut some = |odds| (1..=game.square_count()).filter(|_| rng.u8(..odds) == 0).map(|number| game.geometry().bit(number)).sum::<u64>();
        let (own, enemy) = (some(12), some(3));
        let named_moves = NamedMoves::new(game, &Position { own, enemy: enemy & !own, kings: own, white_to_move: true });
        for named in &named_moves.named {
            prop_assert_eq!(named_moves.read(&named.0, 0).ok(), Some(named));
        }
    }
}
