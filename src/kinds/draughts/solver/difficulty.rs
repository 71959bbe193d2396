//! The difficulty of a problem or a study, from one line of it. The engine is not asked, so no table or limit can
//! change the figure.

use super::lines::MAX_DRAWN_PLIES;
use crate::kinds::draughts::goal::{Aim, Goal};
use crate::kinds::draughts::rules::{Game, Move, Position, Rules, Target, bits};
use crate::model::difficulty::{Choice, Difficulty, Tries, tries_to_find};
use crate::runtime::{Meter, Stop};

/// In this many moves at the end of a win, every move that wins as quickly as the line's is found, and is right too.
const SEARCHED_MOVES: usize = 3;
/// By how much a sacrifice multiplies the tries, besides its bad look.
const SACRIFICE: f64 = 2.0;

/// How a move looks. The fields are compared in order, and the least looks best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Look {
    leaves_a_reply: bool,
    /// The material that the mover is down, if the reply is the greediest capture.
    loss: i32,
    keeps_away: bool,
}

/// The difficulty of reaching `goal` from `start`, where `line` has the moves of both sides. The whole line is one
/// stretch, since nothing before its end shows that it works.
pub(crate) fn rate(
    game: Game,
    start: &Position,
    goal: Goal,
    line: &[Move],
    meter: &mut Meter,
) -> Result<Difficulty, Stop> {
    let (rules, aim, positions) = (game.rules(), goal.aim(start), positions(start, line));
    let (target, mut tries) = (goal.target(game, start), Tries::START);
    for ply in (aim.first_step(start)..line.len()).step_by(2) {
        let (position, is_a_win) = (&positions[ply], matches!(aim, Aim::Win(_)));
        if !is_a_win && ply > 0 && (lead(position) >= 0 || ply >= MAX_DRAWN_PLIES) {
            break;
        }
        let moves_left = (line.len() - ply).div_ceil(2);
        let mut choices = Vec::new();
        for played in rules.legal_moves(position) {
            meter.tick()?;
            let is_right = played == line[ply]
                || (is_a_win
                    && moves_left <= SEARCHED_MOVES
                    && loses_within(rules, target, &position.after(played), moves_left - 1, meter)?);
            choices.push(Choice { look: look(game, position, played, is_a_win), is_right });
        }
        tries = tries.times(tries_to_find(&choices));
        let keeps_material = |choice: &Choice<Look>| choice.look.loss <= 0;
        if choices.iter().any(keeps_material)
            && !choices.iter().filter(|choice| choice.is_right).any(keeps_material)
        {
            tries = tries.times(SACRIFICE);
        }
    }
    Ok(tries.into())
}

/// Whether `line` goes as far as the solver's own line of a study would.
pub(crate) fn is_played_out(game: Game, start: &Position, goal: Goal, line: &[Move]) -> bool {
    let positions = positions(start, line);
    let (end, earlier) = (&positions[line.len()], &positions[..line.len()]);
    match goal {
        Goal::Draw => line.len() >= MAX_DRAWN_PLIES || earlier.contains(end),
        _ => !game.rules().can_move(end),
    }
}

/// The position at the start and after each move of `line`.
fn positions(start: &Position, line: &[Move]) -> Vec<Position> {
    let mut positions = vec![*start];
    for (ply, &played) in line.iter().enumerate() {
        positions.push(positions[ply].after(played));
    }
    positions
}

fn look(game: Game, position: &Position, played: Move, is_a_win: bool) -> Look {
    let next = position.after(played);
    let replies = game.rules().legal_moves(&next);
    let captures = replies.iter().filter(|reply| reply.victims != 0);
    let lead_left = captures.map(|&capture| lead(&next.after(capture))).min().unwrap_or(-lead(&next));
    let gap = |own| {
        let from = game.square_at(own);
        let enemies = bits(position.enemy).map(|enemy| game.square_at(enemy));
        enemies.map(|to| (to.file - from.file).abs().max((to.rank - from.rank).abs())).min()
    };
    Look {
        leaves_a_reply: !replies.is_empty(),
        loss: lead(position) - lead_left,
        keeps_away: is_a_win && gap(played.to) >= gap(played.from),
    }
}

/// By how much material the side to move is ahead. A man is worth 2, and a king 3.
fn lead(position: &Position) -> i32 {
    let material = |pieces: u64| (2 * pieces.count_ones() + (pieces & position.kings).count_ones()) as i32;
    material(position.own) - material(position.enemy)
}

/// Whether the opponent of the side to move can force a win in at most `moves` moves, by plain minimax.
fn loses_within(
    rules: &Rules,
    target: Option<Target>,
    position: &Position,
    moves: usize,
    meter: &mut Meter,
) -> Result<bool, Stop> {
    meter.tick()?;
    let is_lost = rules.is_lost(position, target);
    if is_lost || moves == 0 {
        return Ok(is_lost);
    }
    'defences: for defence in rules.legal_moves(position) {
        let next = position.after(defence);
        for attack in rules.legal_moves(&next) {
            if loses_within(rules, target, &next.after(attack), moves - 1, meter)? {
                continue 'defences;
            }
        }
        return Ok(false);
    }
    Ok(true)
}
