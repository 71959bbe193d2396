//! The priority rules, which decide which of several possible captures is compulsory.

use super::position::Move;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Criterion {
    MostPieces,
    ByKing,
    MostKings,
    /// The capture that takes a king earliest. This compares only captures of equally many pieces.
    EarliestKing,
}

/// One way of making a capture, with everything that the criteria need to compare it with others.
#[derive(Clone, Copy)]
pub struct Capture {
    pub played: Move,
    pub is_by_king: bool,
    /// One bit for each victim, set if the victim is a king, with the first victim's bit the highest. It may be left
    /// 0 in a game whose criteria do not use it.
    pub kings_taken: u32,
}

impl Criterion {
    /// Measures `capture` by this criterion. The capture with the greater measure has priority.
    #[inline(always)]
    pub fn measure(self, capture: &Capture) -> u16 {
        match self {
            Criterion::MostPieces => capture.played.victims.count_ones() as u16,
            Criterion::ByKing => capture.is_by_king.into(),
            Criterion::MostKings => capture.kings_taken.count_ones() as u16,
            // A short king takes at most nine pieces, so the bits fit.
            Criterion::EarliestKing => capture.kings_taken as u16,
        }
    }

    /// Describes, for an error message, the capture that this criterion requires. `best` is such a capture.
    pub(crate) fn demand(self, best: &Capture) -> String {
        match self {
            Criterion::MostPieces => format!("the capture of most pieces, here {},", self.measure(best)),
            Criterion::ByKing => "a capture by a king, before one by a man,".into(),
            Criterion::MostKings => format!("the capture of most kings, here {},", self.measure(best)),
            Criterion::EarliestKing => "the capture that takes a king first".into(),
        }
    }
}

impl Capture {
    /// Combines the measures of up to four criteria, the first being the most significant. Only the captures of the
    /// greatest rank are legal.
    #[inline(always)]
    pub fn rank(&self, priority: &[Criterion]) -> u64 {
        priority.iter().fold(0, |rank, criterion| rank << 16 | u64::from(criterion.measure(self)))
    }
}
