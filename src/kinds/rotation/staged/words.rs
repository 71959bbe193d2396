//! The words of one stage, which keep the cells so far filled.

use super::meeting::Keys;
use super::mixer::Mixer;
use super::pool::Pool;
use crate::runtime::Stop;

/// Each covering word is tried after at least this many others.
const LEAST_PARTNERS: usize = 4;

pub struct Words {
    /// The shortest, with all of `covering`.
    pub all: Pool,
    /// For two cells, the shortest word known that takes a tile from the one to the other. The shortest words of
    /// all are too much alike to do that.
    pub covering: Pool,
}

impl Words {
    /// Of the first stage.
    pub fn first(mixer: &mut Mixer) -> Result<Self, Stop> {
        let all = mixer.ball()?;
        Ok(Self { covering: Cover::new(&all).take_from(&all), all })
    }

    /// For the cells of `keys`, from the words of earlier `stages`. A short word may move filled cells and bring
    /// them back, so not only the last stage has its say.
    pub fn next(stages: &[&Words], keys: &Keys, mixer: &mut Mixer) -> Result<Self, Stop> {
        let mut all = mixer.meet(
            &Vec::from_iter(stages.iter().map(|words| (&words.all, &words.all))),
            keys,
            mixer.size,
        )?;
        while let Some(more) = mixer.refilled(&all, &all)? {
            all = more;
        }
        let mut cover = Cover::new(&all);
        let mut words = Self { covering: cover.take_from(&all), all };
        let sources = Vec::from_iter(stages.iter().map(|words| (&words.all, &words.covering)));
        let seconds: usize = stages.iter().map(|words| words.covering.len()).sum();
        let partners = (mixer.size / seconds).max(LEAST_PARTNERS);
        let pairs = mixer.pairs(&sources, keys, |meeting| Ok(meeting.shortest_for_each(partners)))?;
        words.add(&mixer.results(&sources, pairs, keys, usize::MAX, |word| cover.add(word))?);
        Ok(words)
    }

    /// They are handed on to later stages as covering words are.
    pub fn add(&mut self, words: &Pool) {
        self.all.merge(words);
        self.covering.merge(words);
    }
}

/// For each cell, those from which some word so far brings the tile.
struct Cover(Vec<[bool; 256]>);

impl Cover {
    fn new(words: &Pool) -> Self {
        Self(vec![[false; 256]; words.cells(0).len()])
    }

    /// Whether the word brings anything new.
    fn add(&mut self, word: &[u8]) -> bool {
        let is_new =
            |(row, &from): (&mut [bool; 256], &u8)| !std::mem::replace(&mut row[usize::from(from)], true);
        self.0.iter_mut().zip(word).map(is_new).fold(false, |any, new| any | new)
    }

    fn take_from(&mut self, words: &Pool) -> Pool {
        words.subset((0..words.len()).filter(|&word| self.add(words.cells(word))))
    }
}
