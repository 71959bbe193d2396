//! Reads an attempt, as a person has typed it, as a list of steps.
//!
//! The name of a step may have several words, and people leave out the quotes. A *reading* is one way to cut an
//! attempt's words into names. The reader replays each reading on the puzzle, and takes the one that gets furthest.

use foldhash::{HashMap, HashSet};
use smallvec::SmallVec;

use super::spelling::Spelling;
use super::words::{Word, words};
use crate::model::{DASHES, Model, Notation, OrderJudge, moves_in};
use crate::syntax::{Text, is_word_character};
use crate::text::sorting::SharedSort;
use crate::text::source::Span;

/// A name of more words than this is recognised only in quotes.
const MAX_NAME_WORDS: usize = 12;
/// An attempt with more readings than this is refused as ambiguous.
const MAX_READINGS: usize = 64;
/// How many bytes at the start of a cell are read to judge whether it is an attempt.
const SAMPLED_BYTES: usize = 4 << 10;

pub(super) struct Reader<'a> {
    pub model: &'a dyn Model,
    /// If there is this, an attempt is an order of nodes, and not a solution.
    pub order_judge: Option<OrderJudge<'a>>,
    names: HashSet<&'a str>,
    /// The names that are not one word, by the [`phrase`] of their words.
    phrases: HashMap<String, SmallVec<[&'a Text; 1]>>,
    max_name_words: usize,
    spelling: Spelling,
}

/// Two readings of an attempt, between which the reader cannot choose.
pub(super) struct Ambiguous(pub [Vec<Text>; 2]);

/// How far a text gets when it is replayed as an attempt.
#[derive(Clone, Copy, Default)]
pub(super) struct ReplayProgress {
    pub steps: usize,
    /// The number of steps before the first that is illegal.
    pub legal: usize,
    /// The steps reach the goal. In a game, any legal line does.
    pub is_finished: bool,
}

/// How far a reading gets when it is replayed, ordered from worst to best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    IllegalAt(usize),
    Legal,
    Finished,
}

impl<'a> Reader<'a> {
    pub(super) fn new(model: &'a dyn Model) -> Self {
        let names: HashSet<&str> = model.step_names().iter().map(Text::as_str).collect();
        let (mut phrases, mut max_name_words) = (HashMap::<_, SmallVec<_>>::default(), 0);
        for name in model.step_names().iter().filter(|name| !name.chars().all(is_word_character)) {
            let words = words(name, |mark| names.contains(mark));
            let is_one_word = matches!(&words[..], [only] if only.text == name);
            if !is_one_word && (1..=MAX_NAME_WORDS).contains(&words.len()) {
                max_name_words = max_name_words.max(words.len());
                phrases.entry(phrase(&words)).or_default().push(name);
            }
        }
        let spelling = Spelling::new(model, phrases.keys().flat_map(|phrase| phrase.split([' ', ','])));
        Self { model, order_judge: None, names, phrases, max_name_words, spelling }
    }

    /// Reads `attempt`, and supplies the start of a route that leaves it out.
    pub(super) fn steps(&self, attempt: &str) -> Result<Vec<Text>, Ambiguous> {
        let with_opening = |mut steps: Vec<Text>| {
            steps.splice(..0, self.missing_opening(&steps));
            steps
        };
        self.typed_steps(attempt).map(with_opening).map_err(|Ambiguous(two)| Ambiguous(two.map(with_opening)))
    }

    /// Reads `attempt` as it is written if that is legal. Otherwise it tries again without common typing habits, such
    /// as quotes round the whole, and in the kind's shorthand, and keeps whichever reading gets furthest.
    pub(super) fn typed_steps(&self, attempt: &str) -> Result<Vec<Text>, Ambiguous> {
        // In draughts, a dash between spaces is part of a move.
        let is_in_a_move = |mark: &str| {
            self.model.notation() == Notation::NumberedMoves && mark.trim_matches(DASHES).is_empty()
        };
        let written = words(attempt, |mark| self.names.contains(mark) || is_in_a_move(mark));
        let steps = self.read(&written)?;
        if self.fit(&steps) >= Fit::Legal && !steps.is_empty() {
            return Ok(steps);
        } else if attempt.trim_end_matches('.').eq_ignore_ascii_case("no moves needed") {
            return Ok(Vec::new());
        }
        let unquoted = attempt
            .strip_prefix('"')
            .and_then(|rest| rest.strip_suffix('"'))
            .filter(|rest| !rest.contains('"'));
        let meant =
            unquoted.map_or_else(|| self.read(&self.tidied(written)), |inside| self.typed_steps(inside))?;
        let shorthand = match <[_; 2]>::try_from(self.model.shorthand_readings(attempt)) {
            Ok(two) => return Err(Ambiguous(two)),
            Err(readings) => readings.into_iter(),
        };
        // `max_by_key` takes the last of equals, so the steps as they are written are preferred.
        let mut readings = Vec::from_iter(shorthand.chain([meant, steps]).filter(|steps| !steps.is_empty()));
        if self.model.opening_step().is_some() && readings.len() > 2 {
            // A route in shorthand has been understood, and so has the better message if it is wrong from its start.
            readings.rotate_left(1);
        }
        Ok(readings.into_iter().max_by_key(|steps| self.fit(steps)).unwrap_or_default())
    }

    /// A route's start, if `steps` leave it out and their first can follow it.
    fn missing_opening(&self, steps: &[Text]) -> Option<Text> {
        let (opening, first) = (self.model.opening_step()?, steps.first()?);
        let is_missing = opening != *first
            && self.replay(&steps[..1]) < Fit::Legal
            && self.replay(&[opening.clone(), first.clone()]) >= Fit::Legal;
        is_missing.then_some(opening)
    }

    /// Replays the start of `text` as an attempt. The result tells a column of answers from a column of names.
    pub(super) fn progress(&self, text: &str) -> ReplayProgress {
        let text = &text[..text.floor_char_boundary(SAMPLED_BYTES)];
        let steps = self.steps(text).unwrap_or_else(|Ambiguous([one, _])| one);
        let fit = self.fit(&steps);
        let legal = if let Fit::IllegalAt(index) = fit { index } else { steps.len() };
        ReplayProgress { steps: steps.len(), legal, is_finished: fit == Fit::Finished && legal > 0 }
    }

    pub(super) fn is_for_a_game(&self) -> bool {
        self.model.notation().has_two_sides()
    }

    /// Whether `attempt` looks like a line of CSV with a label: its first field is not legal steps, but the rest is.
    pub(crate) fn starts_with_a_label(&self, attempt: &str) -> bool {
        let steps = |text: &str| self.steps(text.trim().trim_matches('"')).unwrap_or_default();
        attempt.split_once([',', ';', ':']).is_some_and(|(first, rest)| {
            let rest = steps(rest);
            let is_a_step = self.names.contains(first.trim()) || self.fit(&steps(first)) >= Fit::Legal;
            !is_a_step && !rest.is_empty() && self.fit(&rest) >= Fit::Legal
        })
    }

    /// How far `steps` get, after their [`Self::missing_opening`].
    fn fit(&self, steps: &[Text]) -> Fit {
        match self.missing_opening(steps) {
            Some(opening) => self.replay(&[&[opening], steps].concat()),
            None => self.replay(steps),
        }
    }

    fn replay(&self, steps: &[Text]) -> Fit {
        let replay = || Ok(self.model.replay(steps)?.shortfall);
        match self.order_judge.as_ref().map_or_else(replay, |judge| judge(steps)) {
            Ok(None) => Fit::Finished,
            Ok(_) => Fit::Legal,
            Err(illegal) => Fit::IllegalAt(illegal.index),
        }
    }

    /// Straightens a word processor's apostrophes, drops a closing full stop, splits words at dashes between steps, and
    /// mends the case of letters. It drops remarks such as a cost, and never splits a quoted word or a name.
    fn tidied(&self, mut words: Vec<Word>) -> Vec<Word> {
        let is_unknown = |word: &Word| !word.is_quoted && !self.names.contains(&*word.text);
        if let Some(last) = words.last_mut().filter(|last| is_unknown(last)) {
            last.text = last.text.trim_end_matches('.').into();
        }
        let notation = self.model.notation();
        let mut tidy = Vec::new();
        for mut word in words.into_iter().filter(|word| !self.spelling.is_remark(&word.text)) {
            if is_unknown(&word) {
                word.text = word.text.replace(['’', '′'], "'").replace(DASHES, "-").into();
            }
            word.text = self.spelling.mended(&word.text);
            if let Some(letters) = self.spelling.run_of_names(&word.text).filter(|_| is_unknown(&word)) {
                tidy.extend(letters.into_iter().map(|text| Word { text, ..word }));
                continue;
            }
            if !(notation.has_dashes_between_steps(&word.text) && is_unknown(&word))
                || word.text.split('-').any(str::is_empty)
            {
                tidy.push(word);
                continue;
            }
            let part = |(index, part): (usize, &str)| Word {
                text: self.spelling.mended(part),
                is_set_apart: index > 0 || word.is_set_apart,
                ..word
            };
            tidy.extend(word.text.split('-').enumerate().map(part));
        }
        tidy
    }

    fn read(&self, words: &[Word]) -> Result<Vec<Text>, Ambiguous> {
        let texts = words.iter().map(|word| &word.text);
        Ok(match self.model.notation() {
            notation @ (Notation::Characters | Notation::Slides { .. }) => {
                let letters = |text: &Text| text.chars().map(|step| Text::from_iter([step])).collect();
                texts
                    .flat_map(|text| if notation.splits(text) { letters(text) } else { vec![text.clone()] })
                    .collect()
            }
            Notation::NumberedMoves => {
                let moves = moves_in(texts.map(|text| (text.clone(), Span::default())));
                moves.into_iter().map(|step| step.text).collect()
            }
            Notation::Words if self.phrases.is_empty() => texts.cloned().collect(),
            Notation::Words => self.read_names(words)?,
        })
    }

    /// The names that `words`, taken as one step, can stand for.
    fn names_of<'w>(&'w self, words: &'w [Word]) -> impl Iterator<Item = &'w Text> + use<'w, 'a> {
        let as_it_is = matches!(words, [only] if only.is_quoted || self.names.contains(&*only.text));
        let is_phrase = words.iter().all(|word| !word.is_quoted);
        let phrases = is_phrase.then(|| self.phrases.get(&phrase(words))).flatten();
        as_it_is
            .then_some(&words[0].text)
            .into_iter()
            .chain(phrases.into_iter().flatten().map(|name| -> &'w Text { name }))
    }

    fn read_names(&self, words: &[Word]) -> Result<Vec<Text>, Ambiguous> {
        let pieces = Vec::from_iter(words.chunk_by(|_, next| !next.is_set_apart));
        let only_name =
            |piece| Some(self.names_of(piece).next()?.clone()).filter(|_| self.names_of(piece).count() == 1);
        if let Some(steps) =
            pieces.iter().copied().map(only_name).collect::<Option<_>>().filter(|_| pieces.len() > 1)
        {
            return Ok(steps);
        }
        let mut readings =
            Vec::from_iter(self.readings(words).into_iter().map(|steps| (self.fit(&steps), steps)));
        let are_too_many = readings.len() > MAX_READINGS;
        readings.sort_on(|&(fit, _)| std::cmp::Reverse(fit));
        let mut best = readings.into_iter();
        match (best.next(), best.next()) {
            (Some((fit, one)), Some((other_fit, other)))
                if are_too_many || (fit == other_fit && fit >= Fit::Legal) =>
            {
                Err(Ambiguous([one, other]))
            }
            (Some((_, steps)), _) => Ok(steps),
            (None, _) => Ok(pieces.iter().flat_map(|piece| self.guess(piece, pieces.len() > 1)).collect()),
        }
    }

    /// The ways to cut all of `words` into names. It stops at one more than [`MAX_READINGS`].
    fn readings(&self, words: &[Word]) -> Vec<Vec<Text>> {
        // Dynamic programming from the end. For each word, `onward` lists the names that start there and leave a
        // remainder that can also be read, each with the index at which that remainder starts.
        let mut onward = vec![SmallVec::<[(&Text, usize); 1]>::new(); words.len()];
        for start in (0..words.len()).rev() {
            let ends = (start + 1..=words.len()).take(self.max_name_words);
            let open = ends.filter(|&end| onward.get(end).is_none_or(|names| !names.is_empty()));
            onward[start] =
                open.flat_map(|end| self.names_of(&words[start..end]).map(move |name| (name, end))).collect();
        }
        let (mut readings, mut steps, mut choices) = (Vec::new(), Vec::<Text>::new(), Vec::new());
        choices.extend(onward.first().into_iter().flatten().map(|&choice| (0, choice)));
        while let Some((done, (name, end))) = choices.pop().filter(|_| readings.len() <= MAX_READINGS) {
            steps.truncate(done);
            steps.push(name.clone());
            match onward.get(end) {
                Some(names) => choices.extend(names.iter().map(|&choice| (done + 1, choice))),
                None => readings.push(steps.clone()),
            }
        }
        readings
    }

    /// Cuts `words` into steps when they have no reading, because some word is in no name. The error for the illegal
    /// step can then quote what was probably meant as one step.
    fn guess(&self, mut words: &[Word], is_one_step: bool) -> Vec<Text> {
        if is_one_step {
            return vec![self.names_of(words).next().cloned().unwrap_or_else(|| phrase(words).into())];
        }
        let mut steps = Vec::new();
        while let [first, ..] = words {
            let named = |count| Some((self.names_of(&words[..count]).next()?, count));
            let (name, count) =
                (1..=words.len().min(self.max_name_words)).rev().find_map(named).unwrap_or((&first.text, 1));
            steps.push(name.clone());
            words = &words[count..];
        }
        steps
    }
}

/// Joins `words` into a key for looking up a name. Of their separators, it keeps only whether each was more than a
/// space.
fn phrase(words: &[Word]) -> String {
    let joint = |word: &Word| if word.is_set_apart { ", " } else { " " };
    let rest = words.iter().skip(1).flat_map(|word| [joint(word), &word.text]);
    words.first().map(|first| &*first.text).into_iter().chain(rest).collect()
}
