//! Packs a position into a few words, in which like pieces are interchangeable.
//!
//! Pieces are *alike* if the goal names neither, and they have one shape and, as cars, one lane. A piece that is like no
//! other is stored as the number of its place. Pieces that are alike are stored together, as one bit for each place.
//! Either way, a move changes the key by two exclusive ors.

use smallvec::{SmallVec, smallvec};

use super::frame::{Direction, Square, Squares};
use super::puzzle::Sliding;
use super::rules::Position;
use crate::model::play::Metric;
use crate::search::ones;

pub(super) type Key = SmallVec<[u64; 2]>;

/// Stands for a place at which a piece would leave the floor or its lane.
const NOWHERE: u16 = u16::MAX;

/// One place in which a piece of some class can stand.
pub(super) struct Place {
    pub squares: Squares,
    pub corner: Square,
    /// The index of the place that is one square on in each direction.
    next: [u16; 4],
    /// The fewest steps from here to the piece's place in the goal, if it has one.
    steps_home: u8,
    /// The word of the key that shows a piece here, and the bits that it then has.
    word: u16,
    bits: u64,
}

/// Pieces that are alike.
pub(super) struct Class {
    pub pieces: Vec<usize>,
    pub places: std::ops::Range<usize>,
}

/// Some bits of one word of a key. They stand for places from `first_place` on.
struct Field {
    word: usize,
    shift: u32,
    mask: u64,
    first_place: usize,
    /// Whether it has a bit for each place, and not the number of one.
    is_set: bool,
}

pub(super) struct Packing {
    pub words: usize,
    pub classes: Vec<Class>,
    pub places: Vec<Place>,
    fields: Vec<Field>,
    /// For each word, the bits that the goal decides and their values. It is `None` if a piece has no place there.
    goal: Option<Vec<(u64, u64)>>,
    metric: Metric,
}

impl Packing {
    pub(super) fn new(puzzle: &Sliding) -> Self {
        let (rules, mut kinds) = (&*puzzle.rules, Vec::<(_, Vec<usize>)>::new());
        for (index, piece) in rules.pieces.iter().enumerate() {
            let kind = (piece.shape, piece.home, Vec::from_iter(rules.corners(&puzzle.start, index)));
            match kinds.iter_mut().find(|(other, _)| *other == kind) {
                Some((_, pieces)) => pieces.push(index),
                None => kinds.push((kind, vec![index])),
            }
        }
        let (classes, places, fields) = Default::default();
        let mut packing = Self { words: 1, classes, places, fields, goal: None, metric: rules.metric };
        let mut goal = Some(Vec::new());
        for ((shape, home, corners), pieces) in kinds {
            let first = packing.places.len();
            for &corner in &corners {
                let next = Direction::ALL.map(|direction| {
                    let is_allowed = rules.directions(shape).any(|way| way == direction);
                    let next =
                        rules.nudged(shape, corner, direction, rules.frame.floor).filter(|_| is_allowed);
                    next.and_then(|next| corners.binary_search(&next).ok())
                        .map_or(NOWHERE, |at| (first + at) as u16)
                });
                let steps_home = home.map_or(0, |home| rules.fewest_steps(corner, home));
                packing.places.push(Place {
                    squares: shape.at(corner),
                    corner,
                    next,
                    steps_home,
                    word: 0,
                    bits: 0,
                });
            }
            packing.add_fields(first, pieces.len() > 1);
            if let Some(home) = home {
                let found =
                    corners.binary_search(&home).ok().map(|at| (packing.fields.len() - 1, first + at));
                goal = goal.zip(found).map(|(goal, found)| [goal, vec![found]].concat());
            }
            packing.classes.push(Class { pieces, places: first..packing.places.len() });
        }
        packing.goal = goal.map(|homes| {
            let mut words = vec![(0, 0); packing.words];
            for (field, place) in homes {
                let Field { word, shift, mask, .. } = packing.fields[field];
                words[word] = (words[word].0 | mask << shift, words[word].1 | packing.places[place].bits);
            }
            words
        });
        packing
    }

    /// Finds room in the key for the places from `first` on.
    fn add_fields(&mut self, first: usize, is_set: bool) {
        let per_field = if is_set { 64 } else { usize::MAX };
        for (index, places) in self.places[first..].chunks_mut(per_field).enumerate() {
            let width =
                if is_set { places.len() as u32 } else { places.len().next_power_of_two().ilog2().max(1) };
            let mut shift = self.fields.last().map_or(0, |last| last.shift + last.mask.count_ones());
            if shift + width > 64 {
                (self.words, shift) = (self.words + 1, 0);
            }
            let word = self.words - 1;
            for (number, place) in (0..).zip(places) {
                (place.word, place.bits) = (word as u16, if is_set { 1 << number } else { number } << shift);
            }
            let mask = u64::MAX >> (64 - width);
            self.fields.push(Field { word, shift, mask, first_place: first + 64 * index, is_set });
        }
    }

    pub(super) fn pack(&self, position: &Position) -> Key {
        let mut key = smallvec![0; self.words];
        for class in &self.classes {
            let places = &self.places[class.places.clone()];
            for &piece in &class.pieces {
                toggle(&mut key, &places[places.partition_point(|place| place.corner < position[piece])]);
            }
        }
        key
    }

    /// A position that has this key.
    pub(super) fn unpack(&self, key: &[u64]) -> Position {
        let (mut places, pieces) = (Vec::new(), self.classes.iter().flat_map(|class| &class.pieces));
        self.list_places(key, &mut places);
        let mut position = smallvec![0; places.len()];
        pieces
            .zip(places)
            .for_each(|(&piece, place)| position[piece] = self.places[usize::from(place)].corner);
        position
    }

    #[inline]
    pub(super) fn is_goal(&self, key: &[u64]) -> bool {
        self.goal
            .as_ref()
            .is_some_and(|goal| goal.iter().zip(key).all(|((mask, bits), word)| word & mask == *bits))
    }

    /// The steps that the pieces would need if they could pass through one another. `places` is a buffer.
    pub(super) fn estimate(&self, key: &[u64], places: &mut Vec<u16>) -> u32 {
        self.list_places(key, places);
        places.iter().map(|&place| u32::from(self.places[usize::from(place)].steps_home)).sum()
    }

    /// Fills `places` with those that the pieces have, class by class.
    #[inline]
    fn list_places(&self, key: &[u64], places: &mut Vec<u16>) {
        places.clear();
        for field in &self.fields {
            let bits = key[field.word] >> field.shift & field.mask;
            if field.is_set {
                ones(bits).for_each(|bit| places.push((field.first_place + bit) as u16));
            } else {
                places.push((field.first_place + bits as usize) as u16);
            }
        }
    }

    /// Appends to `keys` the key of each position that is one step from `key`. `places` is a buffer.
    #[inline]
    pub(super) fn add_neighbours(&self, key: &[u64], places: &mut Vec<u16>, keys: &mut Vec<u64>) {
        self.list_places(key, places);
        let (pieces, place) = (places.len(), |index: u16| &self.places[usize::from(index)]);
        let covered = places.iter().fold(0, |all, &index| all | place(index).squares);
        for piece in 0..pieces {
            let (origin, from) = (places[piece], place(places[piece]));
            let others = covered ^ from.squares;
            let free = |index: u16| self.places.get(usize::from(index)).filter(|to| to.squares & others == 0);
            let mut add = |to: &Place| {
                let start = keys.len();
                key.iter().for_each(|&word| keys.push(word));
                toggle(&mut keys[start..], from);
                toggle(&mut keys[start..], to);
            };
            if self.metric == Metric::Routes {
                // The end of `places` serves as the queue of a flood fill.
                places.push(origin);
                let mut expanded = pieces;
                while let Some(&here) = places.get(expanded) {
                    for next in place(here).next {
                        if let Some(to) = free(next).filter(|_| !places[pieces..].contains(&next)) {
                            places.push(next);
                            add(to);
                        }
                    }
                    expanded += 1;
                }
                places.truncate(pieces);
                continue;
            }
            for direction in 0..4 {
                let mut next = from.next[direction];
                while let Some(to) = free(next) {
                    add(to);
                    next = if self.metric == Metric::Slides { to.next[direction] } else { NOWHERE };
                }
            }
        }
    }
}

/// Puts a piece on `place`, or takes it off.
#[inline]
pub(super) fn toggle(key: &mut [u64], place: &Place) {
    key[usize::from(place.word)] ^= place.bits;
}
