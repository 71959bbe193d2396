//! Tells an *inversion*, which makes the author's moves in another order, from a true dual.

use foldhash::HashSet;

use super::analyst::Step;
use crate::kinds::draughts::rules::{Move, Position, Rules};

/// An inversion must rejoin the author's line within this many plies.
const MAX_PLIES: usize = 16;

/// Whether `first`, a move from `fork` in place of the first of `line`, begins a reordering of the line's moves that
/// rejoins it. The defence makes its own moves of the line, or whatever captures the new order forces.
pub(super) fn is_inversion(rules: &Rules, fork: &Position, first: Move, line: &[Step]) -> bool {
    let line = &line[..line.len().min(MAX_PLIES)];
    // Each entry has a position, the number of plies that led to it, and the set of the line's moves among those.
    let (mut waiting, mut seen) = (vec![(*fork, 0, 0_u32)], HashSet::default());
    while let Some((position, plies, used)) = waiting.pop() {
        if plies > 0 && line[plies - 1].next == position {
            return true;
        } else if plies == line.len() || !seen.insert((position, plies, used)) {
            continue;
        }
        for played in if plies == 0 { vec![first] } else { rules.legal_moves(&position) } {
            let is_same = |&index: &usize| {
                used & 1 << index == 0
                    && (line[index].played.from, line[index].played.to) == (played.from, played.to)
            };
            let in_line = (plies % 2..line.len()).step_by(2).find(is_same);
            if in_line.is_some() || (plies % 2 == 1 && played.victims != 0) {
                waiting.push((
                    position.after(played),
                    plies + 1,
                    used | in_line.map_or(0, |index| 1 << index),
                ));
            }
        }
    }
    false
}
