//! The table of all the words that readers see, which a publisher can replace. `english.txt` explains its form.

mod reading;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::fmt::Display;
use std::sync::LazyLock;

use serde::Serialize;

use super::prose::{grouped, listed_with};
use super::source::Source;

pub const ENGLISH: &str = include_str!("english.txt");

/// Looks up an entry and fills its blanks, which are named as in `format!`: `say!(words, "count-moves", n = 3)`.
macro_rules! say {
    ($words:expr, $key:expr $(, $blank:ident $(= $value:expr)?)* $(,)?) => {
        $words.fill($key, &[$((stringify!($blank), &$crate::text::words::say!(@value $blank $($value)?))),*])
    };
    (@value $blank:ident) => { $blank };
    (@value $blank:ident $value:expr) => { $value };
}
pub(crate) use say;

/// The forms of each entry, from the most particular to the one that fits every value.
#[derive(Clone, Default)]
pub struct Words(BTreeMap<String, Vec<Form>>);

/// The value for which a text is meant, where a leading `*` stands for any beginning; and that text.
#[derive(Clone, Serialize)]
pub struct Form(String, String);

impl Form {
    fn fits(&self, value: &str) -> bool {
        self.0.strip_prefix('*').map_or(value == self.0, |end| value.ends_with(end))
    }
}

impl Words {
    pub fn english() -> &'static Self {
        static TABLE: LazyLock<Words> =
            LazyLock::new(|| reading::entries(&Source::new("english.txt", None, ENGLISH), None).0);
        &TABLE
    }

    /// See [`say`].
    pub fn fill(&self, key: &str, blanks: &[(&str, &dyn Display)]) -> String {
        let value = |name: &str| blanks.iter().find(|blank| blank.0 == name).map(|blank| blank.1.to_string());
        let [n, side] = ["n", "side"].map(|name| value(name).unwrap_or_default());
        let form =
            self.0[key].iter().find(|form| form.fits(&n) || form.0 == side).expect("the last form fits");
        let filled = |(text, blank): (&str, Option<&str>)| {
            text.to_string() + &blank.and_then(value).unwrap_or_default()
        };
        pieces(&form.1).map(filled).collect()
    }

    /// A count with its noun. `unit` is the key of an entry such as `count-moves`.
    pub fn counted(&self, n: impl Display, unit: &str) -> String {
        say!(self, unit, n)
    }

    /// A whole number with its thousands set apart.
    pub fn grouped(&self, number: impl Display) -> String {
        let groups = Vec::from_iter(grouped(number).split(',').map(String::from));
        groups.into_iter().reduce(|high, low| say!(self, "thousands", high, low)).unwrap_or_default()
    }

    /// Joins `items` by the entry `list-and` or `list-or`, and shortens a long list.
    pub fn listed(&self, items: impl IntoIterator<Item = impl Display>, conjunction: &str) -> String {
        let items = items.into_iter().map(|item| item.to_string());
        listed_with(items, &say!(self, "list-more"), |first, last| say!(self, conjunction, first, last))
    }

    /// The entries whose keys begin with one of the `prefixes`.
    pub fn part(&self, prefixes: &[&str]) -> BTreeMap<&str, &[Form]> {
        let entries = self.0.iter().map(|(key, forms)| (&key[..], &forms[..]));
        entries.filter(|(key, _)| prefixes.iter().any(|prefix| key.starts_with(prefix))).collect()
    }
}

/// Splits a text into stretches of plain text, each with the name of the blank that follows it.
fn pieces(text: &str) -> impl Iterator<Item = (&str, Option<&str>)> {
    text.split_inclusive('}').map(|piece| {
        let split = piece.strip_suffix('}').and_then(|piece| piece.rsplit_once('{'));
        split.map_or((piece, None), |(text, blank)| (text, Some(blank)))
    })
}
