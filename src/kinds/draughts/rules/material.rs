//! Material, counted in men, and the lead that `goal gain` asks for.

use super::game::Rules;
use super::position::Position;

/// A lead in material that one side has to reach.
#[derive(Clone, Copy)]
pub(crate) struct Target {
    is_whites: bool,
    lead: i32,
}

impl Rules {
    /// What a king is worth, where a man is worth 1.
    #[inline(always)]
    fn king_value(&self) -> i32 {
        if self.kings_fly { 3 } else { 2 }
    }

    /// By how much material the side to move is ahead.
    #[inline(always)]
    pub(crate) fn lead(&self, position: &Position) -> i32 {
        let material = |pieces: u64| {
            pieces.count_ones() as i32
                + (self.king_value() - 1) * (pieces & position.kings).count_ones() as i32
        };
        material(position.own) - material(position.enemy)
    }

    /// Whether the side to move has no move, or the other side has reached its `target`.
    #[inline(always)]
    pub(crate) fn is_lost(&self, position: &Position, target: Option<Target>) -> bool {
        !self.can_move(position) || target.is_some_and(|target| target.is_reached(self, position))
    }
}

impl Target {
    /// The target of the side to move in `start`, if it is to gain this many `men`.
    pub(crate) fn of_gain(rules: &Rules, start: &Position, men: u16) -> Self {
        Self { is_whites: start.white_to_move, lead: rules.lead(start) + i32::from(men) }
    }

    /// Whether the target's side has just moved, has its lead, and has left nothing to be captured.
    #[inline(always)]
    pub(crate) fn is_reached(self, rules: &Rules, position: &Position) -> bool {
        position.white_to_move != self.is_whites
            && -rules.lead(position) >= self.lead
            && rules.capturers(position) == 0
    }

    /// Whether the target's side, which is to move, would still be short of its lead after crowning a man.
    #[inline(always)]
    pub(crate) fn needs_a_capture(self, rules: &Rules, position: &Position) -> bool {
        rules.lead(position) + rules.king_value() - 1 < self.lead
    }
}
