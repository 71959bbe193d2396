//! Which of several captures must be made.

use super::position::Move;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Criterion {
    MostPieces,
    ByKing,
    MostKings,
    /// Among captures of as many pieces.
    EarliestKing,
}

/// One way of making a capture, with all that a criterion can ask.
#[derive(Clone, Copy)]
pub struct Capture {
    pub played: Move,
    pub is_by_king: bool,
    /// A bit for each victim, set for a king. The first victim's is the highest. It is 0 where no criterion asks.
    pub kings_taken: u32,
}

impl Criterion {
    /// The greater has priority.
    #[inline(always)]
    pub fn measure(self, capture: &Capture) -> u16 {
        match self {
            Criterion::MostPieces => capture.played.victims.count_ones() as u16,
            Criterion::ByKing => capture.is_by_king.into(),
            Criterion::MostKings => capture.kings_taken.count_ones() as u16,
            // A short king takes at most nine pieces.
            Criterion::EarliestKing => capture.kings_taken as u16,
        }
    }

    /// What it demands, where `best` meets it.
    pub fn demand(self, best: &Capture) -> String {
        match self {
            Criterion::MostPieces => format!("the capture of most pieces, here {},", self.measure(best)),
            Criterion::ByKing => "a capture by a king, before one by a man,".into(),
            Criterion::MostKings => format!("the capture of most kings, here {},", self.measure(best)),
            Criterion::EarliestKing => "the capture that takes a king first".into(),
        }
    }
}

impl Capture {
    /// By up to four criteria. Only the greatest is legal.
    #[inline(always)]
    pub fn rank(&self, priority: &[Criterion]) -> u64 {
        priority.iter().fold(0, |rank, criterion| rank << 16 | u64::from(criterion.measure(self)))
    }
}
