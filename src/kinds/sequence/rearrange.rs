//! Generates new strands that have the lengths and the letters of an existing puzzle's.

use std::cmp::Reverse;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::Sequence;
use crate::model::Model;
use crate::model::rearrange::{Aim, Rearrange, SeededRng};
use crate::search::Label;
use crate::syntax::spell;
use crate::text::sorting::SharedSort;

impl Sequence {
    fn longest_first(&self) -> Vec<usize> {
        let mut strands = Vec::from_iter(0..self.strands.len());
        strands.sort_on(|&strand| Reverse(self.strands[strand].len()));
        strands
    }

    fn with_strands(&self, strands: Vec<Vec<Label>>) -> Arc<dyn Model> {
        Arc::new(Self { letters: self.letters.clone(), strands })
    }

    /// A random string that uses every letter, of the given `length` if the strands have room. It also returns the
    /// *owner* of each letter: a strand that has room for all the copies of the letters that it owns.
    fn random_answer(&self, length: usize, rng: &mut SeededRng) -> (Vec<Label>, Vec<usize>) {
        let mut letters = Vec::from_iter(0..self.letters.len() as Label);
        rng.shuffle(&mut letters);
        let (mut room, mut owners) =
            (Vec::from_iter(self.strands.iter().map(Vec::len)), vec![0; letters.len()]);
        let mut longest = self.longest_first().into_iter().filter(|&strand| !self.strands[strand].is_empty());
        for &letter in &letters {
            let with_room = Vec::from_iter((0..room.len()).filter(|&strand| room[strand] > 0));
            let owner = longest.next().or_else(|| rng.pick(&with_room).copied());
            owners[letter as usize] = owner.expect("each letter stands somewhere in the model");
            room[owners[letter as usize]] -= 1;
        }
        let mut answer = letters.clone();
        while answer.len() < length {
            letters.retain(|&letter| room[owners[letter as usize]] > 0);
            let Some(&letter) = rng.pick(&letters) else { break };
            room[owners[letter as usize]] -= 1;
            answer.push(letter);
        }
        rng.shuffle(&mut answer);
        (answer, owners)
    }
}

impl Rearrange for Sequence {
    /// Makes every strand a subsequence of one random answer. No shorter answer exists, since each letter's owner needs
    /// every copy of that letter.
    fn random_start(&self, aim: Aim, rng: &mut SeededRng) -> Arc<dyn Model> {
        let (answer, owners) = self.random_answer(aim.cost as usize, rng);
        let strand = |(number, model): (usize, &Vec<Label>)| {
            let mut places = Vec::from_iter(0..answer.len());
            rng.shuffle(&mut places);
            places.sort_on(|&place| owners[answer[place] as usize] != number);
            places.truncate(model.len());
            places.sort_unstable();
            places.into_iter().map(|place| answer[place]).collect()
        };
        self.with_strands(self.strands.iter().enumerate().map(strand).collect())
    }

    fn neighbour(&self, _: Aim, rng: &mut SeededRng) -> Arc<dyn Model> {
        let mut strands = self.strands.clone();
        let mut places: Vec<&mut Label> = strands.iter_mut().flatten().collect();
        let (first, second) = (rng.below(places.len()), rng.below(places.len()));
        let old = *places[first];
        // The last copy of a letter only changes places, so that no letter is lost.
        if places.iter().filter(|letter| ***letter == old).count() == 1 {
            *places[first] = std::mem::replace(places[second], old);
        } else {
            *places[first] = rng.below(self.letters.len()) as Label;
        }
        self.with_strands(strands)
    }

    /// The cost is greatest when the longest strands each repeat a letter of their own.
    fn costs(&self) -> RangeInclusive<u32> {
        let lengths =
            Vec::from_iter(self.longest_first().into_iter().map(|strand| self.strands[strand].len() as u32));
        lengths[0].max(self.letters.len() as u32)..=lengths.iter().take(self.letters.len()).sum()
    }

    fn greatest_cost(&self) -> Option<u32> {
        Some(*self.costs().end())
    }

    fn min_changes_after_start(&self) -> u32 {
        12
    }

    fn statements(&self) -> Vec<String> {
        let strands: Vec<String> = self.strands().map(|strand| spell(&strand).into_owned()).collect();
        vec![format!("strands {{ {} }}", strands.join(" "))]
    }
}
