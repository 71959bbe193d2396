//! One pass from the start to the goal, in stages.
//!
//! Each stage has a pool of boards on which the cells chosen so far are filled, and a pool of words that keep
//! those cells filled. The next stage's boards are the shortest products of a board and a word that fill more
//! cells, and its words are the shortest products of two words that keep those cells filled too.

use super::fallback::Fallback;
use super::instance::Instance;
use super::join::JoinKeys;
use super::pool::{NO_MOVES, Pool};
use super::pool_builder::{MAX_LENGTH, PoolBuilder};
use super::stage::Stages;
use super::words::Words;
use crate::kinds::rotation::layout::moves::Cells;
use crate::runtime::Stop;

/// Returns the moves of the shortest solution found, or `None` if some stage cannot fill its cells before any
/// solution is found.
pub(super) fn solve(
    instance: &Instance,
    ball: &mut Words,
    mut stages: Stages,
    mut fallback: Fallback,
    builder: &mut PoolBuilder,
) -> Result<Option<Vec<u8>>, Stop> {
    let mut start = Pool::new(instance.start.len(), 1);
    start.push(&instance.start, 0, NO_MOVES);
    let mut boards = builder.refilled(&start, &ball.all)?.unwrap_or(start);
    let (mut previous_words, mut current_words, mut best) = (None::<Words>, None::<Words>, None);
    loop {
        let (words, before) = (&current_words.as_ref().unwrap_or(ball).all, stages.filled.len());
        let open =
            Cells::from_iter(instance.wanted.iter().copied().filter(|cell| !stages.filled.contains(cell)));
        // At any stage, a single word may happen to complete the solution.
        let solved = builder.boards((&boards, words), instance, &instance.wanted, &open, 1)?;
        let found = solved.lengths.first().map(|&length| (length, solved.sequences[0]));
        best = best.into_iter().chain(found).min();
        stages.fill_more(&boards, words, builder.budget)?;
        let (filled, newest) = (&stages.filled[..], &stages.filled[before..]);
        if filled.len() == instance.wanted.len() && best.is_some() {
            break;
        }
        let mut next = builder.boards((&boards, words), instance, filled, newest, builder.size)?;
        if next.len() == 0 && best.is_none() {
            let words = current_words.as_mut().unwrap_or(ball);
            let longer = fallback.words_for(newest[0], &filled[..before], words, builder)?;
            next = builder.boards((&boards, &longer), instance, filled, newest, builder.size)?;
            words.add(&longer);
        }
        if next.lengths.first().is_none_or(|&length| length >= best.map_or(MAX_LENGTH, |(length, _)| length))
        {
            break;
        }
        let sources = Vec::from_iter(
            [Some(&*ball), previous_words.as_ref(), current_words.as_ref()].into_iter().flatten(),
        );
        let words = Words::next(&sources, &JoinKeys::new(&instance.goal, filled), builder)?;
        boards = builder.refilled(&next, &words.all)?.unwrap_or(next);
        previous_words = current_words.replace(words);
    }
    Ok(best.map(|(_, sequence)| builder.sequences.moves(sequence)))
}
