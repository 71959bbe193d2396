//! Finds *shots*: sacrifices that force a gain in material, and make good puzzles.

use super::analyst::{Analyst, Step, end_of, names};
use crate::kinds::draughts::goal::Goal;
use crate::kinds::draughts::rules::{Game, Position, Target};
use crate::runtime::{Budget, Stop};
use crate::syntax::Text;

/// How many nodes an estimate gets, to tell whether a gain lasts.
const ESTIMATE_NODES: u64 = 150_000;

/// The shot of at most `within` moves in `start`, if there is one, as its goal and its main line. The goal's limit is
/// the length of the shot. Its gain is the most that can be forced in that time, and that seems to last.
///
/// No table is used, and each estimate has a fixed number of nodes, so the result is the same on every machine.
pub(crate) fn find(
    game: Game,
    start: &Position,
    within: u16,
    budget: Budget,
) -> Result<Option<(Goal, Vec<Text>)>, Stop> {
    let rules = game.rules();
    let gaining = |men| Analyst::new(game, Some(Target::of_gain(rules, start, men)), budget);
    if rules.capturers(start) != 0 {
        return Ok(None);
    }
    let mut analyst = gaining(1)?;
    let Some((key, moves)) = analyst.only_quickest_sacrifice(start, within)? else { return Ok(None) };
    let lead = rules.lead(start);
    let to_be_had = rules.lead(&Position { own: 0, ..*start }).abs();
    let most = (analyst.lasting_lead(&key.next)? - lead).min(to_be_had);
    for men in ((1 - lead).max(1)..=most).rev().map(|men| men as u16) {
        let mut analyst = gaining(men)?;
        if analyst.engine.loses_within(&key.next, moves - 1)? {
            let line = analyst.main_line(key.clone(), moves)?;
            if analyst.lasting_lead(&end_of(start, &line))? >= lead + i32::from(men) {
                return Ok(Some((Goal::Gain { men, within: moves }, names(&line))));
            }
        }
    }
    Ok(None)
}

impl Analyst<'_> {
    /// The key and the length of the quickest win, if it has just one key and that gives a piece away. Few moves do, so
    /// those are searched first.
    fn only_quickest_sacrifice(
        &mut self,
        start: &Position,
        within: u16,
    ) -> Result<Option<(Step, u16)>, Stop> {
        let mut sacrifices = self.steps(start);
        sacrifices.retain(|step| self.game.rules().capturers(&step.next) != 0);
        for moves in 1..=within {
            for key in &sacrifices {
                if self.engine.loses_within(&key.next, moves - 1)? {
                    let is_only_key = self.winning_moves(start, moves, 2)?.len() == 1;
                    return Ok(is_only_key.then(|| (key.clone(), moves)));
                }
            }
        }
        Ok(None)
    }

    /// By how many whole men the side that has just moved stays ahead, according to the estimate.
    fn lasting_lead(&mut self, position: &Position) -> Result<i32, Stop> {
        let replies = self.game.rules().legal_moves(position);
        if replies.is_empty() {
            return Ok(i32::from(u16::MAX));
        }
        let estimate = self.engine.estimate(position, &replies, ESTIMATE_NODES)?;
        self.engine.check_budget()?;
        Ok((50 - estimate.lead).div_euclid(100))
    }
}
