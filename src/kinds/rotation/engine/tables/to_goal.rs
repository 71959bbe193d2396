//! The entry that the perimeter stores for a state.

/// A state's distance from the goal, and the first move of its dictionary-first shortest solution.
///
/// ```text
/// bits 31..8   distance
/// bits  7..0   first move; at the goal it is 255, which is no move's number
/// ```
///
/// Values are therefore ordered by distance, and then by the dictionary order of the move.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct ToGoal(u32);

pub(crate) const MAX_RADIUS: usize = (1 << 24) - 2;

impl ToGoal {
    pub(crate) const GOAL: ToGoal = ToGoal(u8::MAX as u32);

    pub(crate) fn new(distance: usize, first_move: u8) -> Self {
        debug_assert!(distance <= MAX_RADIUS);
        Self((distance as u32) << 8 | u32::from(first_move))
    }

    pub(crate) fn distance(self) -> usize {
        (self.0 >> 8) as usize
    }

    pub(crate) fn first_move(self) -> u8 {
        self.0 as u8
    }
}
