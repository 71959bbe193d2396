//! Finds the few of many names that a word could be a misspelling of, without comparing it to them all.

use crate::syntax::Text;

/// How many names before the word, and how many after it, are taken from each of the two sorted orders.
const NEIGHBOURS: usize = 32;

/// A set of names, sorted both forward and by their reversed spelling. A typing mistake leaves either the start or the
/// end of a word intact, so the intended name is near the word in one of the two orders.
pub struct Dictionary {
    names: Vec<Text>,
    /// For each order, the sorted keys, each with the index of its name in `names`.
    orders: [Vec<(Text, u32)>; 2],
}

fn keys(name: &str) -> [Text; 2] {
    let lower = name.to_lowercase();
    [Text::from(&*lower), lower.chars().rev().collect()]
}

impl Dictionary {
    pub fn new<'a>(names: impl IntoIterator<Item = &'a Text>) -> Self {
        let (names, mut orders) = (Vec::from_iter(names.into_iter().cloned()), [Vec::new(), Vec::new()]);
        for (name, place) in names.iter().zip(0..) {
            orders.iter_mut().zip(keys(name)).for_each(|(order, key)| order.push((key, place)));
        }
        orders.iter_mut().for_each(|order| order.sort_unstable());
        Self { names, orders }
    }

    /// The names that are near `word` in either order, in the order in which they were given. A small dictionary
    /// returns all its names.
    pub fn near(&self, word: &str) -> impl Iterator<Item = &Text> + use<'_> {
        let reach = if self.names.len() <= 8 * NEIGHBOURS { self.names.len() } else { NEIGHBOURS };
        let mut places = Vec::new();
        for (order, key) in self.orders.iter().zip(keys(word)) {
            let at = order.partition_point(|(other, _)| *other < key);
            places.extend(
                order[at.saturating_sub(reach)..order.len().min(at + reach)].iter().map(|entry| entry.1),
            );
        }
        places.sort_unstable();
        places.dedup();
        places.into_iter().map(|place| &self.names[place as usize])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slip_anywhere_in_a_name_is_traced_among_thousands() {
        let names: Vec<Text> = (10_000..15_000).map(|number| format!("Level{number}").into()).collect();
        let dictionary = Dictionary::new(&names);
        for word in ["xevel12345", "levl12345", "Leve1l2345", "Level12345x", "Level123x5"] {
            let near: Vec<&Text> = dictionary.near(word).collect();
            let distance = |name: &&Text| strsim::osa_distance(&word.to_lowercase(), &name.to_lowercase());
            assert!(near.len() <= 4 * NEIGHBOURS && near.iter().map(distance).min() == Some(1), "{word}");
        }
    }
}
