//! The quick proofs that a sliding puzzle has no solution.

use std::fmt;
use std::sync::Arc;

use super::frame::{Square, Squares, only};
use super::puzzle::Sliding;
use super::rules::Rules;
use super::{blocks, tiles};
use crate::model::{Refutation, Verdict};
use crate::runtime::Budget;
use crate::search::Wanted;
use crate::syntax::Text;
use crate::text::prose::quoted;
use crate::text::words::{Words, say};

/// The most positions that are searched for a proof that a few cars block the way by themselves.
const FEW_POSITIONS: usize = 2000;

#[derive(Debug, PartialEq, Eq, Hash)]
pub(super) enum Proof {
    /// The piece could not reach its place even if it were alone on the board.
    OutOfReach(Text),
    /// The goal could not be reached even if these cars were the only others.
    Jam(Vec<Text>),
    Parity,
}

impl Proof {
    fn in_words(&self, words: &Words, spell: fn(&str) -> String) -> String {
        match self {
            Self::OutOfReach(name) => say!(words, "reason-out-of-reach", piece = spell(name)),
            Self::Jam(names) => say!(
                words,
                "reason-jam",
                cars = words.listed(names.iter().map(|name| spell(name)), "list-and")
            ),
            Self::Parity => say!(words, "reason-parity"),
        }
    }
}

impl fmt::Display for Proof {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.in_words(Words::english(), quoted))
    }
}

impl Refutation for Proof {
    fn for_readers(&self, words: &Words) -> String {
        self.in_words(words, str::to_string)
    }
}

impl Sliding {
    pub(super) fn refute(&self, budget: Budget) -> Option<Proof> {
        let has_wrong_parity =
            || self.rules.is_of_tiles() && tiles::completed(&self.tiles(&self.start)).is_none();
        let jam = || self.rules.are_cars.then(|| self.jam(budget)).flatten();
        self.refute_placement().or_else(jam).or_else(|| has_wrong_parity().then_some(Proof::Parity))
    }

    /// A proof that holds wherever the pieces that the goal leaves out are placed.
    pub(super) fn refute_placement(&self) -> Option<Proof> {
        let rules = &*self.rules;
        let is_out_of_reach = |&(piece, home): &(usize, Square)| {
            let corners = rules.corners(&self.start, piece).map(only).sum();
            rules.frame.without_walls().region(self.start[piece], corners) & only(home) == 0
        };
        let (piece, _) = rules.misplaced(&self.start).find(is_out_of_reach)?;
        Some(Proof::OutOfReach(rules.pieces[piece].name.clone()))
    }

    /// Solves the puzzle without the cars whose lanes keep clear of the way to the goal. If that has no solution, there is
    /// no need to try all the places that those cars can take.
    fn jam(&self, budget: Budget) -> Option<Proof> {
        let rules = &*self.rules;
        let swept = |piece: usize, from: Square, to: Square| {
            let corners = rules
                .corners(&self.start, piece)
                .filter(|corner| (from.min(to)..=from.max(to)).contains(corner));
            corners.fold(0, |all: Squares, corner| all | rules.pieces[piece].shape.at(corner))
        };
        let way = rules.homes().fold(0, |all, (piece, home)| all | swept(piece, self.start[piece], home));
        let kept = (0..self.start.len()).filter(|&piece| swept(piece, 0, Square::MAX) & way != 0);
        let (pieces, start): (Vec<_>, _) =
            kept.map(|piece| (rules.pieces[piece].clone(), self.start[piece])).unzip();
        let others = Vec::from_iter(
            pieces.iter().filter(|piece| piece.home.is_none()).map(|piece| piece.name.clone()),
        );
        if others.is_empty() || pieces.len() == rules.pieces.len() {
            return None;
        }
        let fewer = Self { rules: Arc::new(Rules { pieces, ..rules.clone() }), start };
        let outcome = blocks::solve(&fewer, Wanted::FIRST, &|layers| layers.len() > FEW_POSITIONS, budget)?;
        matches!(outcome.verdict, Verdict::Unsolvable(_)).then_some(Proof::Jam(others))
    }
}
