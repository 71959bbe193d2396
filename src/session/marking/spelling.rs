//! Recognises the names of a puzzle's steps in words that are not spelt exactly so.

use foldhash::HashMap;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::model::{Model, Notation};
use crate::syntax::{Text, is_number};

/// Words that may stand in a route without being nodes.
const REMARKS: [&str; 8] = ["to", "then", "path", "route", "order", "cost", "total", "km"];

pub(super) struct Spelling {
    /// The names and the words in them, by their [`folded`] form. It is `None` for those that are then alike.
    known: HashMap<String, Option<Text>>,
    /// The names, if each is one character. A word may then be a run of them.
    short_names: Vec<Text>,
    /// The attempts are routes through nodes that have names, none of which has a number as a word.
    allows_remarks: bool,
}

impl Spelling {
    /// `parts` are the words of the names that have several.
    pub(super) fn new<'a>(model: &'a dyn Model, parts: impl Iterator<Item = &'a str>) -> Self {
        let (names, mut known) = (model.step_names(), HashMap::<_, Option<Text>>::default());
        for word in names.iter().map(Text::as_str).chain(parts).filter(|word| !word.is_empty()) {
            known.entry(folded(word)).or_insert_with(|| Some(word.into())).take_if(|other| other != word);
        }
        Self {
            short_names: if Notation::of(names) == Notation::Characters { names.into() } else { Vec::new() },
            allows_remarks: model.opening_step().is_some()
                && !known.is_empty()
                && !known.keys().any(|word| is_number(word)),
            known,
        }
    }

    /// `word` as the puzzle spells it, if it differs only in case or accents from just one name or word in a name.
    pub(super) fn mended(&self, word: &str) -> Text {
        self.known.get(&folded(word)).cloned().flatten().unwrap_or_else(|| word.into())
    }

    /// The names of one character each that `word` consists of, if it does.
    pub(super) fn run_of_names(&self, word: &str) -> Option<Vec<Text>> {
        let name = |letter: char| {
            Some(self.mended(letter.encode_utf8(&mut [0; 4]))).filter(|name| self.short_names.contains(name))
        };
        word.chars().map(name).collect()
    }

    /// Whether `word` only comments on a route, as its cost, a node's `f=7` or the number of a step does.
    pub(super) fn is_remark(&self, word: &str) -> bool {
        let word = folded(word);
        let value = word
            .split_once('=')
            .filter(|(name, _)| ["", "f", "g", "h", "cost"].contains(name))
            .map_or(&*word, |(_, value)| value);
        let bare = value.trim_matches(['.', ':', '|']);
        let is_figure = bare.chars().all(|c| c.is_ascii_digit() || ".+=".contains(c));
        self.allows_remarks && !self.known.contains_key(&word) && (is_figure || REMARKS.contains(&bare))
    }
}

/// `word` in lower case and without accents.
fn folded(word: &str) -> String {
    word.nfd().filter(|&letter| !is_combining_mark(letter)).flat_map(char::to_lowercase).collect()
}
