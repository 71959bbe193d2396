//! Why a rotation has no solution, and how that is put into words.

use std::fmt;

use crate::model::{Exhausted, Refutation};
use crate::syntax::Text;
use crate::text::prose::{listed, quoted};
use crate::text::words::{Words, say};

/// How the solver proved that there is no solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Proof {
    /// The orbit of a goal's cell does not hold the tile that the cell needs.
    LacksTiles,
    WrongParity,
    /// No element of the group that the moves generate takes the board to a goal.
    OutsideGroup,
    Exhausted,
}

/// What is wrong with a board whose tiles are joined into pieces. Each piece is given by the names of its cells.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(super) enum PieceDefect {
    /// The goal has no place for this piece.
    Stray(Vec<Text>),
    /// The goal has only one place for these two.
    Twins(Vec<Text>, Vec<Text>),
    /// Exchanging these two would make the board solvable.
    Swapped(Vec<Text>, Vec<Text>),
    /// Turning this piece where it stands would make the board solvable.
    Twisted(Vec<Text>),
    /// No single twist or exchange was found that makes the board solvable.
    Several,
}

impl Refutation for Proof {
    fn for_readers(&self, words: &Words) -> String {
        match self {
            Self::LacksTiles => say!(words, "reason-lacks-tiles"),
            Self::WrongParity => say!(words, "reason-odd-board"),
            Self::OutsideGroup => say!(words, "reason-no-combination"),
            Self::Exhausted => Exhausted.for_readers(words),
        }
    }
}

impl Refutation for PieceDefect {
    /// Readers do not see the names of cells.
    fn for_readers(&self, words: &Words) -> String {
        match self {
            Self::Stray(_) => say!(words, "reason-stray-piece"),
            Self::Twins(..) => say!(words, "reason-twin-pieces"),
            Self::Swapped(..) => say!(words, "reason-swapped-pieces"),
            Self::Twisted(_) => say!(words, "reason-turned-piece"),
            Self::Several => say!(words, "reason-several-pieces"),
        }
    }
}

impl fmt::Display for Proof {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::WrongParity => "every move is an even permutation, and the board is an odd one",
            Self::OutsideGroup => "no combination of the moves makes this permutation",
            Self::LacksTiles | Self::Exhausted => return out.write_str(&self.for_readers(Words::english())),
        })
    }
}

impl fmt::Display for PieceDefect {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let at = |cells: &[Text]| listed(cells.iter().map(|cell| quoted(cell)), "and");
        match self {
            Self::Stray(piece) => {
                write!(
                    out,
                    "the piece at {} fits nowhere in the goal; check its tiles and their order",
                    at(piece)
                )
            }
            Self::Twins(first, second) => write!(
                out,
                "the piece at {} is like the one at {}, and the goal has only one such",
                at(second),
                at(first)
            ),
            Self::Swapped(first, second) => write!(
                out,
                "two pieces are swapped, which no moves can undo; exchanging the one at {} with the one at {} \
                 would mend it",
                at(first),
                at(second)
            ),
            Self::Twisted(piece) => {
                let (is, mend) =
                    if piece.len() == 2 { ("flipped", "flipping") } else { ("twisted", "turning") };
                write!(
                    out,
                    "a piece is {is}, which no moves can undo; {mend} the one at {} would mend it",
                    at(piece)
                )
            }
            Self::Several => out.write_str(&self.for_readers(Words::english())),
        }
    }
}
