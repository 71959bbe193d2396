//! Finds the captures in all the positions of a block at once.
//!
//! The rows of the block are the mover's placings, and its lanes the opponent's. A capture needs certain squares to
//! be occupied or free, and each side meets its part of that condition independently. So the positions that allow a
//! given capture are a set of rows times a set of lanes, an [`Area`]. The search is that of the move generator, with
//! an area that shrinks at each jump in place of one position.

use std::ops::Range;

use smallvec::SmallVec;

use super::lanes::Lanes;
use super::strip::Strip;
use crate::kinds::draughts::rules::{Capture, Move, Rules};
use crate::kinds::draughts::tables::placings::Placing;

#[derive(Clone, Copy)]
pub(super) struct Area {
    pub rows: Lanes,
    pub lanes: Lanes,
}

/// A capture, as the mover sees it, with the positions that allow it.
pub(super) struct AreaCapture {
    pub area: Area,
    /// The part of [`Captures::continuations`] in which the piece must go on, so that this capture is not legal.
    pub continued: Range<usize>,
    /// Where several captures are possible, only those of the greatest rank are legal.
    pub rank: u64,
    /// What the capture changes in the mover's placing.
    pub change: Placing,
    pub victims: Placing,
}

pub(super) struct Captures {
    pub found: Vec<AreaCapture>,
    pub continuations: Vec<Area>,
}

/// A capture in progress.
#[derive(Clone, Copy)]
struct Path {
    capture: Capture,
    /// The victims that are kings.
    kings: u64,
    area: Area,
}

/// The areas in which a piece can make another jump.
type Onward = SmallVec<[Area; 8]>;

struct Search<'a> {
    rules: &'a Rules,
    moving: &'a Strip,
    waiting: &'a Strip,
    captures: Captures,
}

impl Area {
    fn is_empty(&self) -> bool {
        self.rows.is_empty() || self.lanes.is_empty()
    }
}

impl Captures {
    /// Finds the captures in the given `rows` of the block of two strips.
    pub(super) fn find(rules: &Rules, moving: &Strip, waiting: &Strip, rows: Lanes) -> Self {
        let captures = Captures { found: Vec::new(), continuations: Vec::new() };
        let mut search = Search { rules, moving, waiting, captures };
        for (square, occupants) in moving.occupants.iter().enumerate() {
            for (is_by_king, &movers) in [false, true].into_iter().zip(occupants) {
                if !(movers & rows).is_empty() {
                    let played = Move { from: 1 << square, to: 1 << square, victims: 0, crowns: false };
                    let area =
                        Area { rows: movers & rows, lanes: waiting.vacant[search.opposite(played.from)] };
                    let capture = Capture { played, is_by_king, kings_taken: 0 };
                    search.jump(&Path { capture, kings: 0, area }, &mut Onward::new());
                }
            }
        }
        search.captures
    }
}

impl Search<'_> {
    /// The index of a square as the waiting side sees it.
    fn opposite(&self, square: u64) -> usize {
        (square.leading_zeros() - self.rules.geometry.squares.leading_zeros()) as usize % 64
    }

    /// The part of `area` in which `square` is on the board and free for the piece that started on `from`.
    fn through(&self, area: Area, square: u64, from: u64) -> Option<Area> {
        if square & self.rules.geometry.squares == 0 {
            return None;
        }
        let rows = if square == from {
            Lanes::ALL
        } else {
            self.moving.vacant[square.trailing_zeros() as usize % 64]
        };
        let lanes = self.waiting.vacant[self.opposite(square)];
        Some(Area { rows: area.rows & rows, lanes: area.lanes & lanes }).filter(|area| !area.is_empty())
    }

    fn flies(&self, Capture { played, is_by_king, .. }: Capture) -> bool {
        self.rules.kings_fly && (is_by_king || played.crowns && self.rules.crowns_in_passing)
    }

    /// Searches every next jump of `path`, and adds the areas in which there is one to `onward`.
    fn jump(&mut self, path: &Path, onward: &mut Onward) {
        let (rules, Capture { played, is_by_king, .. }) = (self.rules, path.capture);
        let directions = if is_by_king || rules.men_capture_backward { 4 } else { 2 };
        let kinds = if is_by_king || rules.men_capture_kings { 2 } else { 1 };
        for &direction in &rules.geometry.directions(true)[..directions] {
            let (mut run_up, mut victim) = (Some(path.area), played.to.rotate_left(direction));
            while let Some(area) = run_up
                && victim & rules.geometry.squares & !played.victims != 0
            {
                let rows = area.rows & self.moving.vacant[victim.trailing_zeros() as usize % 64];
                for kind in 0..kinds {
                    let lanes = area.lanes & self.waiting.occupants[self.opposite(victim)][kind];
                    if let Some(area) =
                        self.through(Area { rows, lanes }, victim.rotate_left(direction), played.from)
                    {
                        onward.push(area);
                        self.land(path, direction, victim, kind == 1, area);
                    }
                }
                run_up = self.through(area, victim, played.from).filter(|_| self.flies(path.capture));
                victim = victim.rotate_left(direction);
            }
        }
    }

    /// Searches every landing behind `victim`, the first of which is free throughout `area`. Where the piece can go
    /// on from any of them, the capture ends on none.
    fn land(&mut self, path: &Path, direction: u32, victim: u64, is_king: bool, area: Area) {
        let (mut next, mut onward, mut ends) = (*path, Onward::new(), SmallVec::<[Path; 4]>::new());
        let Capture { played, is_by_king, kings_taken } = path.capture;
        next.capture.kings_taken = kings_taken << 1 | u32::from(is_king);
        next.kings |= if is_king { victim } else { 0 };
        let (mut free, mut to) = (Some(area), victim.rotate_left(direction));
        while let Some(area) = free {
            let is_crowned = played.crowns && self.rules.crowns_in_passing;
            let crowns = is_crowned || !is_by_king && to & self.rules.geometry.crowning_row(true) != 0;
            (next.area, next.capture.played) =
                (area, Move { to, victims: played.victims | victim, crowns, ..played });
            self.jump(&next, &mut onward);
            ends.push(next);
            to = to.rotate_left(direction);
            free = self.through(area, to, played.from).filter(|_| self.flies(path.capture));
        }
        let Captures { found, continuations } = &mut self.captures;
        let first = continuations.len();
        // Where most pieces must be taken, a capture that goes on outranks one that stops.
        if !self.rules.must_take_most() {
            continuations.extend(onward);
        }
        found.extend(ends.into_iter().map(|Path { capture, kings, area }| {
            let Move { from, to, victims, crowns } = capture.played;
            AreaCapture {
                area,
                continued: first..continuations.len(),
                rank: capture.rank(self.rules.priority),
                change: Placing::change(from, is_by_king, to, is_by_king || crowns),
                victims: Placing { men: victims ^ kings, kings },
            }
        }));
    }
}
