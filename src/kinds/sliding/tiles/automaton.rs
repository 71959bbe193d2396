//! Move pruning by a finite-state automaton over the *walks* of the gap, after Taylor and Korf (1993).
//!
//! A walk is rejected if it contains one for which a shorter walk has the same effect. Of two equally long walks with
//! the same effect, the one to keep is the one whose first tile comes first in the dictionary. That depends on the
//! board, so the search keeps a [`History`], and each edge of the automaton says which histories it rejects.

use foldhash::HashMap;
use smallvec::SmallVec;

use crate::kinds::sliding::frame::{Direction, Frame, Square, each};
use crate::runtime::{Budget, Lease, Meter, Stop};

/// Four bits for each of the last sixteen moves, the latest lowest. They are the directions in which the gap could have
/// gone instead, to move a tile that comes earlier in the dictionary.
pub(super) type History = u64;

#[derive(Clone, Copy)]
pub(super) struct Edge {
    /// The move is rejected if the history before it, shifted by one move, has any of these bits. The lowest bit
    /// rejects it always.
    rejected: History,
    pub state: u32,
    /// Where the gap goes.
    pub square: Square,
}

impl Edge {
    const NONE: Self = Self { rejected: 1, state: 0, square: 0 };

    #[inline(always)]
    pub(super) fn allows(&self, history: History) -> bool {
        (history << 4 | 1) & self.rejected == 0
    }
}

pub(super) struct Automaton {
    /// The edge for each state and each direction of the gap. The state for a walk that has yet to begin has the number of the gap's square.
    edges: Vec<[Edge; 4]>,
    lease: Lease,
}

/// A shortest walk, as a node of a trie.
#[derive(Clone, Default)]
struct Walk {
    end: Square,
    parent: Option<usize>,
    /// The same walk without its first move.
    suffix: usize,
    children: [Option<usize>; 4],
    /// The direction of its first move, and those with which all the shortest walks of the same effect begin, as bits.
    first_move: u8,
    first_moves: u8,
    rejected: History,
    /// Whether some longer walk is rejected that would not be without this one's first move.
    is_state: bool,
}

/// For each square, the square from which its tile has come.
type Effect = SmallVec<[Square; 32]>;

impl Automaton {
    /// An automaton that compares the walks of up to `length` moves, which is from 2 to 16.
    pub(super) fn new(frame: &Frame, length: usize, budget: Budget) -> Result<Self, Stop> {
        let walks = shortest_walks(frame, length, &mut Meter::new(budget))?;
        let (mut states, mut count) = (vec![0; walks.len()], 0);
        for (index, walk) in walks.iter().enumerate() {
            states[index] = if walk.is_state { count } else { states[walk.suffix] };
            count += u32::from(walk.is_state);
        }
        let edge = |child: usize| Edge {
            rejected: walks[child].rejected,
            state: states[child],
            square: walks[child].end,
        };
        let edges = |walk: &Walk| walk.children.map(|child| child.map_or(Edge::NONE, edge));
        let edges = Vec::from_iter(walks.iter().filter(|walk| walk.is_state).map(edges));
        Ok(Self { lease: Lease::new(budget.memory(), size_of_val(&edges[..]))?, edges })
    }

    pub(super) fn bytes(&self) -> usize {
        self.lease.bytes()
    }

    #[inline(always)]
    pub(super) fn edges(&self, state: u32) -> &[Edge; 4] {
        &self.edges[state as usize]
    }
}

/// The shortest walks from every square, in the order of their lengths.
fn shortest_walks(frame: &Frame, length: usize, meter: &mut Meter) -> Result<Vec<Walk>, Stop> {
    let identity = Effect::from_iter((0..frame.len()).map(|square| square as Square));
    let mut walks =
        Vec::from_iter(identity.iter().map(|&end| Walk { end, is_state: true, ..Walk::default() }));
    let mut layer = Vec::from_iter(each(frame.floor).map(|square| (usize::from(square), identity.clone())));
    // The effects of the walks of each length, with the squares on which they end and their first moves.
    let mut effects =
        vec![HashMap::from_iter(layer.iter().map(|(walk, effect)| ((*walk as Square, effect.clone()), 0)))];
    for moves in 0..length {
        let (mut longer, mut found) = (Vec::new(), HashMap::<_, u8>::default());
        for (parent, effect) in layer {
            for direction in Direction::ALL {
                meter.tick()?;
                let Walk { end: gap, suffix, first_move, .. } = walks[parent];
                let Some(end) = frame.beside(gap, direction) else { continue };
                let suffix =
                    if moves == 0 { Some(end.into()) } else { walks[suffix].children[direction as usize] };
                let Some(suffix) = suffix else { continue };
                let mut key = (end, effect.clone());
                key.1.swap(gap.into(), end.into());
                if moves > 0 && effects[moves - 1].contains_key(&key) {
                    make_states(&mut walks, parent);
                    continue;
                }
                meter.spend_entry(size_of::<Walk>() + 2 * (size_of::<Effect>() + effect.len()))?;
                let first_move = if moves == 0 { 1 << direction as u8 } else { first_move };
                *found.entry(key.clone()).or_default() |= first_move;
                walks[parent].children[direction as usize] = Some(walks.len());
                longer.push((walks.len(), key.1));
                walks.push(Walk { end, parent: Some(parent), suffix, first_move, ..Walk::default() });
            }
        }
        for (index, effect) in &longer {
            let Walk { end, parent, suffix, first_move, .. } = walks[*index];
            let (parent, first_moves) = (parent.expect("it has a move"), found[&(end, effect.clone())]);
            let rivals = first_moves & !first_move & !walks[parent].first_moves;
            walks[*index].first_moves = first_moves;
            walks[*index].rejected = walks[suffix].rejected | History::from(rivals) << (4 * moves);
            if rivals != 0 {
                make_states(&mut walks, parent);
            }
        }
        layer = longer;
        effects.push(found);
    }
    Ok(walks)
}

/// Makes states of a walk and of all its prefixes.
fn make_states(walks: &mut [Walk], walk: usize) {
    let mut next = Some(walk);
    while let Some(walk) = next.filter(|&walk| !walks[walk].is_state) {
        walks[walk].is_state = true;
        next = walks[walk].parent;
    }
}
