//! Decides how each move of a board is shown: by a track and a handle, or else by a small diagram.

use std::cmp::Reverse;

use foldhash::HashMap;

use super::arrows::diagram;
use super::cells::Cells;
use super::handle::Handle;
use super::handles::Planner;
use super::motion::Motion;
use super::tracks::Tracks;
use crate::model::play::Site;
use crate::model::presentation::{Instructions, ShownMove};
use crate::model::scene::Grid;
use crate::picture::figure::Figure;
use crate::text::sorting::SharedSort;
use crate::text::words::{Words, say};

/// If the diagrams of a puzzle would have more arrows than this in all, they would help nobody, and none is drawn.
const MAX_ARROWS: usize = 2000;

pub(crate) enum Effect {
    Motion(Motion),
    /// The move equals `times` repetitions of the move whose index is `base`.
    Power {
        base: usize,
        times: usize,
    },
}

#[derive(Default)]
pub(crate) struct Legend<'a> {
    moves: &'a [ShownMove],
    /// The effect of each of the moves.
    pub effects: Vec<Effect>,
    pub(super) tracks: Tracks,
    pub(super) handles: Vec<Handle<'a>>,
    /// The moves that a reader could not make from their handles and tracks alone, and that are not powers.
    pub others: Vec<Explained<'a>>,
    /// A move whose inverse is shown only by the rule that a prime undoes a move.
    primed: Option<&'a str>,
}

/// A move that needs a diagram, which serves its inverse too.
pub(crate) struct Explained<'a> {
    turn: &'a ShownMove,
    /// The name of its inverse, unless that only adds a prime.
    inverse: Option<&'a str>,
}

impl Explained<'_> {
    pub(crate) fn caption(&self, words: &Words) -> String {
        let step = &self.turn.name;
        self.inverse
            .map_or(step.to_string(), |inverse| say!(words, "picture-move-and-inverse", step, inverse))
    }
}

impl<'a> Legend<'a> {
    pub(crate) fn new(moves: &'a [ShownMove], grid: &Grid) -> Self {
        if moves.is_empty() {
            return Self::default();
        }
        let cells = &Cells::of(grid);
        let numbers = HashMap::from_iter(
            moves.iter().enumerate().rev().map(|(number, turn)| (&turn.sends[..], number)),
        );
        let inverse_of = |number: usize| {
            let mut sends = Vec::from_iter(moves[number].sends.iter().map(|&(from, to)| (to, from)));
            sends.sort_ascending();
            numbers.get(&sends[..]).copied()
        };
        let effects = effects(moves, &numbers, inverse_of, cells);
        let motions =
            &Vec::from_iter(effects.iter().enumerate().filter_map(|(number, effect)| match effect {
                Effect::Motion(motion) => Some((number, motion)),
                Effect::Power { .. } => None,
            }));
        let tracks = Tracks::new(motions, cells);
        let handles =
            Planner { moves, motions, cells, tracks: &tracks, handles: Vec::new() }.plan(inverse_of);
        let is_named = |number: usize| {
            handles
                .iter()
                .filter_map(|handle| handle.printed())
                .any(|handle| handle.number == number && handle.shows_name())
        };
        let (mut others, mut primed) = (Vec::new(), None);
        for &(number, motion) in
            motions.iter().filter(|&&(number, _)| inverse_of(number).is_none_or(|inverse| number <= inverse))
        {
            let (turn, inverse) = (&moves[number], inverse_of(number).filter(|&inverse| inverse != number));
            let named = [is_named(number), is_named(inverse.unwrap_or(number))];
            if motion.is_simple() && named == [true; 2] {
                continue;
            }
            let is_primed = inverse.is_some_and(|inverse| moves[inverse].name == format!("{}'", turn.name));
            primed = primed.or(is_primed.then_some(turn.name.as_str()));
            if !(is_primed && motion.is_simple() && named.contains(&true)) {
                let inverse = inverse.filter(|_| !is_primed).map(|inverse| moves[inverse].name.as_str());
                others.push(Explained { turn, inverse });
            }
        }
        Self { moves, effects, tracks, handles, others, primed }
    }

    pub(crate) fn has_handles(&self) -> bool {
        !self.handles.is_empty()
    }

    /// The diagram and the caption of each of the [`Self::others`]. There are none if they would exceed [`MAX_ARROWS`].
    pub(crate) fn diagrams(&self, grid: &Grid, words: &Words) -> impl Iterator<Item = (Figure, String)> {
        let are_few = self.others.iter().map(|other| other.turn.sends.len()).sum::<usize>() <= MAX_ARROWS;
        let cells = Cells::of(grid);
        self.others
            .iter()
            .filter(move |_| are_few)
            .map(move |other| (diagram(other.turn, &cells), other.caption(words)))
    }

    /// The rules in words for a player, which may be empty.
    pub(crate) fn rules(&self, instructions: &Instructions, words: &Words) -> String {
        if self.moves.is_empty() {
            return instructions.rules.clone();
        }
        let mut sentences = Vec::from_iter(self.handles.iter().map(|handle| say!(words, handle.sort.rule())));
        sentences.sort_ascending();
        sentences.dedup();
        if !self.others.is_empty() {
            sentences.push(say!(
                words,
                if self.has_handles() { "rule-some-diagrams" } else { "rule-all-diagrams" }
            ));
        }
        sentences.extend(self.primed.map(|step| say!(words, "rule-prime", step)));
        sentences.extend(self.effects.iter().zip(self.moves).find_map(|(effect, power)| {
            let &Effect::Power { base, times: 2 } = effect else { return None };
            Some(say!(words, "rule-twice", step = power.name, base = self.moves[base].name))
        }));
        sentences.join(" ")
    }
}

/// Finds which moves are powers of others, and the motions of the rest. Of the moves that are powers of each other,
/// the one with the longest cycle and the shortest steps is the base, together with its inverse.
fn effects(
    moves: &[ShownMove],
    numbers: &HashMap<&[(Site, Site)], usize>,
    inverse_of: impl Fn(usize) -> Option<usize>,
    cells: &Cells,
) -> Vec<Effect> {
    let mut by_simplicity = Vec::from_iter(0..moves.len());
    by_simplicity.sort_on(|&number| {
        let ShownMove { name, sends } = &moves[number];
        let travel: f64 =
            sends.iter().map(|&(from, to)| (cells.centres[to] - cells.centres[from]).length()).sum();
        (Reverse(powers(sends, numbers).count()), travel.round() as u64, name.len())
    });
    let mut effects = Vec::from_iter(moves.iter().map(|_| None));
    for number in by_simplicity {
        if effects[number].is_some() {
            continue;
        }
        let bases = Vec::from_iter([number].into_iter().chain(inverse_of(number)));
        bases
            .iter()
            .for_each(|&base| effects[base] = Some(Effect::Motion(Motion::of(&moves[base].sends, cells))));
        let of_base = |&base: &usize| {
            (2..).zip(powers(&moves[base].sends, numbers)).map(move |(times, power)| (times, base, power))
        };
        let mut found = Vec::from_iter(bases.iter().flat_map(of_base));
        found.sort_on(|&(times, ..)| times);
        for (times, base, power) in found {
            effects[power].get_or_insert(Effect::Power { base, times });
        }
    }
    effects.into_iter().flatten().collect()
}

/// The indices of the moves that do what `sends` does twice, three times and so on, until there is no such move.
fn powers(sends: &[(Site, Site)], numbers: &HashMap<&[(Site, Site)], usize>) -> impl Iterator<Item = usize> {
    let next =
        |site: Site| sends.binary_search_by_key(&site, |send| send.0).map_or(site, |index| sends[index].1);
    let mut power = sends.to_vec();
    std::iter::from_fn(move || {
        power.iter_mut().for_each(|send| send.1 = next(send.1));
        let moved = Vec::from_iter(power.iter().copied().filter(|(from, to)| from != to));
        numbers.get(&moved[..]).copied().filter(|_| !moved.is_empty())
    })
}
