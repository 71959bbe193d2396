//! The solutions that `--all` lists.

use foldhash::HashMap;

use crate::runtime::Stop;
use crate::search::{Label, Listing};
use crate::syntax::Text;

/// The listed solutions of a puzzle; never empty. They are in dictionary order, except that a study's example comes
/// first.
#[derive(Debug)]
pub enum List {
    /// Solutions that are stored in full, and the reason if the list was cut short of the length that was asked for.
    Lines(Vec<Vec<Text>>, Option<Stop>),
    /// Solutions that are stored as paths through a shared graph, and are named only when they are read.
    Routes {
        listing: Listing,
        /// A step that every solution starts with, and that has no label.
        start: Option<Text>,
        names: HashMap<Label, Text>,
    },
}

impl List {
    pub(crate) fn of_routes(listing: Listing, start: Option<&Text>, name: impl Fn(Label) -> Text) -> Self {
        let mut names = HashMap::default();
        listing.labels().for_each(|label| _ = names.entry(label).or_insert_with(|| name(label)));
        List::Routes { listing, start: start.cloned(), names }
    }

    pub fn iter(&self) -> Box<dyn Iterator<Item = Vec<Text>> + '_> {
        match self {
            List::Lines(lines, _) => Box::new(lines.iter().cloned()),
            List::Routes { listing, start, names } => Box::new(listing.paths().map(move |path| {
                start.iter().chain(path.iter().map(|label| &names[label])).cloned().collect()
            })),
        }
    }

    pub fn length(&self) -> usize {
        match self {
            List::Lines(lines, _) => lines.len(),
            List::Routes { listing, .. } => listing.length,
        }
    }

    pub fn stop(&self) -> Option<Stop> {
        match self {
            List::Lines(_, stop) => *stop,
            List::Routes { listing, .. } => listing.stop,
        }
    }

    /// Shortens the list to its first `length` solutions, and records `stop` as the reason. The list must be longer.
    pub fn cut(&mut self, length: usize, stop: Stop) {
        match self {
            List::Lines(lines, own) => {
                lines.truncate(length);
                *own = Some(stop);
            }
            List::Routes { listing, .. } => (listing.length, listing.stop) = (length, Some(stop)),
        }
    }

    pub fn bytes(&self) -> usize {
        match self {
            List::Lines(lines, _) => lines.iter().map(|line| size_of_val(&line[..])).sum(),
            List::Routes { listing, names, .. } => {
                listing.bytes() + names.capacity() * size_of::<(Label, Text)>()
            }
        }
    }
}

impl PartialEq for List {
    fn eq(&self, other: &Self) -> bool {
        self.stop() == other.stop() && self.iter().eq(other.iter())
    }
}

impl Eq for List {}
