//! What a save has done to a file's answers.

use std::sync::Arc;

use foldhash::HashMap;

use super::paint::{BAD, DOUBTFUL, FAINT, GOOD, Paint};
use super::results::{count_in_words, steps_in_words};
use crate::model::{GameOutcome, Outcome, Value, Verdict};
use crate::session::{Entry, Solved};
use crate::syntax::{Text, spell};
use crate::text::inert::inert;
use crate::text::sorting::SharedSort;

/// Each puzzle's state before a save.
#[derive(Default)]
pub struct Baseline(HashMap<Text, PreviousState>);

#[derive(Clone)]
struct PreviousState {
    /// The puzzle's most recent outcome. It is kept while the puzzle is invalid or is being searched.
    outcome: Option<Arc<Outcome>>,
    invalid: bool,
}

impl Baseline {
    /// The baseline against which to compare the next save, once `file` has been reported.
    pub fn after(&self, file: &Solved) -> Self {
        let state = |entry: &Entry| {
            let outcome = entry.outcome.clone().or_else(|| self.0.get(&entry.puzzle.name)?.outcome.clone());
            (entry.puzzle.name.clone(), PreviousState { outcome, invalid: entry.puzzle.model.is_none() })
        };
        Self(file.entries.iter().map(state).collect())
    }

    /// A line of text for each of `entries` whose verdict differs from the baseline.
    pub fn changes<'a>(
        &self,
        entries: impl Iterator<Item = &'a Entry<'a>>,
        paint: Paint,
    ) -> Vec<(&'a Entry<'a>, String)> {
        entries
            .filter_map(|entry| Some((entry, line(&entry.puzzle.name, &self.change(entry, paint)?))))
            .collect()
    }

    /// A line for each puzzle that `file` no longer has.
    pub fn removals(&self, file: &Solved, paint: Paint) -> Vec<String> {
        let present: foldhash::HashSet<&Text> = file.entries.iter().map(|entry| &entry.puzzle.name).collect();
        let mut gone: Vec<&Text> = self.0.keys().filter(|name| !present.contains(name)).collect();
        gone.sort_ascending();
        gone.into_iter().map(|name| line(name, &paint.with(FAINT, "removed").to_string())).collect()
    }

    fn change(&self, entry: &Entry, paint: Paint) -> Option<String> {
        let earlier = self.0.get(&entry.puzzle.name);
        let was_invalid = earlier.is_some_and(|earlier| earlier.invalid);
        let old = earlier.and_then(|earlier| earlier.outcome.as_ref()).map(|outcome| &outcome.verdict);
        let (style, text) = match (old, entry.verdict()) {
            (_, None) if entry.is_pending() => (FAINT, "solving…".into()),
            (_, None) if was_invalid => return None,
            (_, None) => (BAD, "now invalid".into()),
            (old, new) if old == new && !was_invalid => return None,
            (Some(Verdict::Unsolvable(_)), Some(Verdict::Unsolvable(_))) => {
                (DOUBTFUL, "still unsolvable".into())
            }
            (_, Some(Verdict::Unsolvable(proof))) => {
                (DOUBTFUL, format!("now unsolvable: {}", inert(&proof.to_string())))
            }
            (_, Some(Verdict::GaveUp(_))) => {
                (DOUBTFUL, format!("gave up: {}", entry.puzzle.shortfall(entry.outcome.as_ref()?)))
            }
            (old, Some(Verdict::Solved(new))) => {
                let value = match (old.map(|old| old.answer().map(|old| old.value())), new.value()) {
                    (Some(Some(old)), new) if old == new => with_adverb("still", new),
                    (Some(Some(Value::Cost(old))), Value::Cost(new)) => format!("cost {old} → {new}"),
                    (Some(_), new) => with_adverb("now", new),
                    (None, new) => new.to_string(),
                };
                let count = count_in_words(new).map_or(String::new(), |count| format!("  ({count})"));
                return Some(format!(
                    "{}  {}{count}",
                    paint.with(GOOD, value),
                    inert(&steps_in_words(new.steps()))
                ));
            }
        };
        Some(paint.with(style, text).to_string())
    }
}

fn with_adverb(adverb: &str, value: Value) -> String {
    match value {
        Value::Outcome(GameOutcome::White) => format!("White {adverb} wins"),
        Value::Outcome(GameOutcome::Black) => format!("Black {adverb} wins"),
        Value::Outcome(GameOutcome::Draw) | Value::Cost(_) => format!("{adverb} {value}"),
    }
}

fn line(name: &str, change: &str) -> String {
    format!("  {}: {change}", inert(&spell(name)))
}
