//! One way to the goal in stages. Each stage has a pool of boards with the cells so far filled, and a pool of words
//! that keep them filled. The next stage's pools are the shortest pairs from these that fill more.

use super::aim::Aim;
use super::meeting::Keys;
use super::mixer::{MAX_LENGTH, Mixer};
use super::pool::{NO_MOVES, Pool};
use super::reserve::Reserve;
use super::stage::Stages;
use super::words::Words;
use crate::kinds::rotation::layout::moves::Cells;
use crate::runtime::Stop;

/// The `ball` holds the shortest words of all. `None` if some stage finds no way on.
pub fn solve(
    aim: &Aim,
    ball: &mut Words,
    mut stages: Stages,
    mut reserve: Reserve,
    mixer: &mut Mixer,
) -> Result<Option<Vec<u8>>, Stop> {
    let mut start = Pool::new(aim.start.len(), 1);
    start.push(&aim.start, 0, NO_MOVES);
    let mut boards = mixer.refilled(&start, &ball.all)?.unwrap_or(start);
    let (mut earlier, mut own, mut best) = (None::<Words>, None::<Words>, None);
    loop {
        let (words, before) = (&own.as_ref().unwrap_or(ball).all, stages.filled.len());
        let open = Cells::from_iter(aim.wanted.iter().copied().filter(|cell| !stages.filled.contains(cell)));
        let solved = mixer.boards((&boards, words), aim, &aim.wanted, &open, 1)?;
        let found = solved.lengths.first().map(|&length| (length, solved.recipes[0]));
        best = best.into_iter().chain(found).min();
        stages.fill_more(&boards, words, mixer.budget)?;
        let (filled, newest) = (&stages.filled[..], &stages.filled[before..]);
        if filled.len() == aim.wanted.len() && best.is_some() {
            break;
        }
        let mut next = mixer.boards((&boards, words), aim, filled, newest, mixer.size)?;
        if next.len() == 0 && best.is_none() {
            let words = own.as_mut().unwrap_or(ball);
            let longer = reserve.words_for(newest[0], &filled[..before], words, mixer)?;
            next = mixer.boards((&boards, &longer), aim, filled, newest, mixer.size)?;
            words.add(&longer);
        }
        if next.lengths.first().is_none_or(|&length| length >= best.map_or(MAX_LENGTH, |(length, _)| length))
        {
            break;
        }
        let sources = Vec::from_iter([Some(&*ball), earlier.as_ref(), own.as_ref()].into_iter().flatten());
        let words = Words::next(&sources, &Keys::new(&aim.goal, filled), mixer)?;
        boards = mixer.refilled(&next, &words.all)?.unwrap_or(next);
        earlier = own.replace(words);
    }
    Ok(best.map(|(_, recipe)| mixer.recipes.moves(recipe)))
}
