//! The search tree of one board, and how its nodes are expanded.
//!
//! Nodes are expanded many at a time, in passes without branches, so that their waits for memory overlap. Their
//! children keep the dictionary order of their paths.

use std::ops::Range;

use super::automaton::{Automaton, History};
use super::board::Board;
use super::pattern_database::{Entry, PatternDatabase, Pending, Probe, UNREACHABLE};
use crate::kinds::sliding::frame::{Direction, Frame, Square, each};
use crate::runtime::{Meter, Stop};

/// A board is looked up as it is, and in a mirror if the goal has one.
const MAX_VIEWS: usize = 2;
/// The most nodes that are expanded at once.
pub(super) const MAX_BATCH: usize = MAX_MOVES / 4;
const MAX_MOVES: usize = 1024;

/// How one view sees a tile.
#[derive(Clone, Copy)]
struct Member<'a> {
    probe: Probe<'a>,
    /// The index of its group among a node's entries.
    group: usize,
    number: u8,
    /// For each direction of the gap, the direction in which the view sees the tile move.
    directions: [Direction; 4],
}

#[derive(Clone, Copy, Default)]
pub(super) struct Node {
    history: History,
    state: u32,
    /// The index of its parent in the level above.
    pub parent: u32,
    estimates: [u16; MAX_VIEWS],
    pub gap: Square,
}

impl Node {
    pub(super) fn estimate(&self) -> u32 {
        self.estimates[0].max(self.estimates[1]).into()
    }
}

/// Nodes of one depth. Each has a tile for every square, and an entry for every group in every view.
#[derive(Default)]
pub(super) struct Level {
    pub nodes: Vec<Node>,
    tiles: Vec<u8>,
    entries: Vec<Entry>,
}

/// A move that has yet to be judged.
#[derive(Clone, Copy, Default)]
struct Move {
    entries: [Entry; MAX_VIEWS],
    estimates: [u16; MAX_VIEWS],
    parent: u32,
    state: u32,
    square: Square,
    direction: u8,
    tile: u8,
}

/// The buffers of [`Tree::expand`].
pub(super) struct Scratch {
    moves: [Move; MAX_MOVES],
    pending: [Pending; MAX_MOVES],
    /// The indices of the moves that are not cut off.
    kept: [u16; MAX_MOVES],
}

impl Scratch {
    pub(super) fn new() -> Box<Self> {
        Box::new(Self { moves: [<_>::default(); _], pending: [<_>::default(); _], kept: [0; _] })
    }
}

pub(super) struct Tree<'a> {
    automaton: &'a Automaton,
    /// For each square, the square in each direction, or itself if there is none.
    around: Vec<[Square; 4]>,
    /// For each view, how it sees each tile.
    views: Vec<Vec<Member<'a>>>,
    pub root: Level,
}

impl<'a> Tree<'a> {
    /// Returns `None` if a database shows that the board has no solution.
    pub(super) fn new(
        board: &Board,
        databases: &[&'a PatternDatabase],
        automaton: &'a Automaton,
    ) -> Option<Self> {
        let (Board { frame, gap, .. }, squares) = (board, board.squares());
        let (mut views, mut estimates) = (Vec::new(), [0; MAX_VIEWS]);
        let mut entries = Vec::from_iter(board.homes.contains(&None).then(Entry::default));
        for (symmetry, estimate) in board.symmetries().zip(&mut estimates) {
            let seen = |square: Square| symmetry[usize::from(square)];
            let directions = turned(frame, &symmetry).map(Direction::opposite);
            let mut members =
                vec![Member { probe: Probe::FREE, group: 0, number: 0, directions }; squares.len()];
            for database in databases {
                let tile_for = |home| board.homes.iter().position(|own| own.map(seen) == Some(home));
                let tiles = Vec::from_iter(each(database.homes).filter_map(tile_for));
                for (number, &tile) in (0..).zip(&tiles) {
                    members[tile] =
                        Member { probe: database.probe(), group: entries.len(), number, directions };
                }
                let on = Vec::from_iter(tiles.iter().map(|&tile| seen(squares[tile])));
                let entry = Some(database.entry(frame, &on, seen(*gap)))
                    .filter(|entry| entry.cost() != UNREACHABLE)?;
                *estimate += u16::from(entry.cost());
                entries.push(entry);
            }
            views.push(members);
        }
        let around = |square| Direction::ALL.map(|way| frame.beside(square, way).unwrap_or(square));
        let around = (0..frame.len()).map(|square| around(square as Square)).collect();
        let nodes = vec![Node { gap: *gap, state: (*gap).into(), estimates, ..Node::default() }];
        Some(Self { automaton, around, views, root: Level { nodes, tiles: board.tiles.clone(), entries } })
    }

    pub(super) fn node_bytes(&self) -> usize {
        size_of::<Node>() + self.root.tiles.len() + size_of_val(&self.root.entries[..])
    }

    /// Adds to `children` the children of the `parents` of `level` whose estimates are at most `bound`. There may be
    /// [`MAX_BATCH`] parents.
    pub(super) fn expand(
        &self,
        (level, parents): (&Level, Range<usize>),
        bound: u32,
        children: &mut Level,
        scratch: &mut Scratch,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let mut count = self.list_moves(level, parents, scratch);
        for view in 0..self.views.len() {
            count = self.look_up(view, level, bound, scratch, count);
        }
        let (moves, kept) = (&scratch.moves, &mut scratch.kept[..count]);
        sort_siblings(moves, kept);
        let (squares, groups, total) =
            (self.root.tiles.len(), self.root.entries.len(), children.nodes.len() + count);
        if total * squares > children.tiles.len() {
            meter.spend(2 * (total - children.tiles.len() / squares) * self.node_bytes())?;
            children.tiles.resize(total * squares, 0);
            children.entries.resize(total * groups, Entry::default());
        }
        // The 15-puzzle gets code of its own, in which the copies have fixed lengths.
        match (squares, groups) {
            (16, 6) => self.make_moves(level, moves, kept, children, (16, 6)),
            sizes => self.make_moves(level, moves, kept, children, sizes),
        }
        Ok(())
    }

    /// Lists and keeps the moves that the automaton allows, and returns their number.
    #[inline(never)]
    fn list_moves(&self, level: &Level, parents: Range<usize>, scratch: &mut Scratch) -> usize {
        let mut count = 0;
        for (parent, node) in (parents.start as u32..).zip(&level.nodes[parents]) {
            for (direction, edge) in (0..).zip(self.automaton.edges(node.state)) {
                let next = &mut scratch.moves[count % MAX_MOVES];
                (next.parent, next.estimates) = (parent, node.estimates);
                (next.state, next.square, next.direction) = (edge.state, edge.square, direction);
                count += usize::from(edge.allows(node.history));
            }
        }
        let squares = self.root.tiles.len();
        for (index, (next, kept)) in (0..).zip(scratch.moves[..count].iter_mut().zip(&mut scratch.kept)) {
            (next.tile, *kept) =
                (level.tiles[next.parent as usize * squares + usize::from(next.square)], index);
        }
        count
    }

    /// Works out the estimates of the `count` kept moves in one view. It keeps those that are at most `bound`, and
    /// returns their number.
    #[inline(never)]
    fn look_up(&self, view: usize, level: &Level, bound: u32, scratch: &mut Scratch, count: usize) -> usize {
        let (Scratch { moves, pending, kept }, view) = (scratch, view % MAX_VIEWS);
        let (groups, members, kept) = (self.root.entries.len(), &self.views[view][..], &mut kept[..count]);
        for (&index, pending) in kept.iter().zip(pending.iter_mut()) {
            let next = &mut moves[usize::from(index) % MAX_MOVES];
            let member = &members[usize::from(next.tile)];
            let before = level.entries[next.parent as usize * groups + member.group];
            *pending = member.probe.begin_move(
                before,
                member.number,
                member.directions[usize::from(next.direction % 4)],
            );
            next.estimates[view] -= u16::from(before.cost());
        }
        for (&index, &pending) in kept.iter().zip(pending.iter()) {
            let next = &mut moves[usize::from(index) % MAX_MOVES];
            next.entries[view] = members[usize::from(next.tile)].probe.end_move(pending);
        }
        for &index in kept.iter() {
            let next = &mut moves[usize::from(index) % MAX_MOVES];
            next.entries[view] = members[usize::from(next.tile)].probe.with_cost(next.entries[view]);
            next.estimates[view] += u16::from(next.entries[view].cost());
        }
        let mut left = 0;
        for place in 0..count {
            let index = kept[place];
            kept[left] = index;
            left += usize::from(u32::from(moves[usize::from(index) % MAX_MOVES].estimates[view]) <= bound);
        }
        left
    }

    #[inline(always)]
    fn make_moves(
        &self,
        level: &Level,
        moves: &[Move; MAX_MOVES],
        kept: &[u16],
        children: &mut Level,
        (squares, groups): (usize, usize),
    ) {
        let done = children.nodes.len();
        let tiles = children.tiles[done * squares..].chunks_exact_mut(squares);
        let rows = tiles.zip(children.entries[done * groups..].chunks_exact_mut(groups));
        children.nodes.extend(kept.iter().zip(rows).map(|(&index, (new_tiles, new_entries))| {
            let Move { entries, estimates, parent, state, square, tile, .. } =
                moves[usize::from(index) % MAX_MOVES];
            let (node, tiles) =
                (&level.nodes[parent as usize], &level.tiles[parent as usize * squares..][..squares]);
            let mut history = node.history << 4;
            for (direction, &other) in self.around[usize::from(node.gap)].iter().enumerate() {
                history |= History::from(tiles[usize::from(other)] < tile) << direction;
            }
            new_tiles.copy_from_slice(tiles);
            new_entries.copy_from_slice(&level.entries[parent as usize * groups..][..groups]);
            new_tiles[usize::from(node.gap)] = tile;
            for (members, entry) in self.views.iter().zip(entries) {
                new_entries[members[usize::from(tile)].group] = entry;
            }
            Node { history, state, parent, estimates, gap: square }
        }));
    }
}

/// Puts the `kept` moves of each parent in the order of their tiles, by an insertion sort.
fn sort_siblings(moves: &[Move; MAX_MOVES], kept: &mut [u16]) {
    let key = |index: u16| {
        let Move { parent, tile, .. } = moves[usize::from(index) % MAX_MOVES];
        u64::from(parent) << 8 | u64::from(tile)
    };
    for mut place in 1..kept.len() {
        while place > 0 && key(kept[place - 1]) > key(kept[place]) {
            kept.swap(place - 1, place);
            place -= 1;
        }
    }
}

/// The image of each direction under one of the frame's symmetries.
fn turned(frame: &Frame, symmetry: &[Square]) -> [Direction; 4] {
    let seen = |square: Square| symmetry[usize::from(square)];
    Direction::ALL.map(|direction| {
        let step =
            each(frame.floor).find_map(|from| Some((seen(from), seen(frame.beside(from, direction)?))));
        step.and_then(|(from, to)| frame.direction(from, to)).unwrap_or(direction)
    })
}
