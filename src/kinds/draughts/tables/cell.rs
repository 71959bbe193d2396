//! Retrograde analysis of one cell: the positions with the same men, and every placing of the kings.
//!
//! A man's move and a capture leave the cell for good, for one that is solved already. So only the kings' steps go
//! round in circles. Their values start as draws, and are worked out again from the other side's until none changes.
//! That does more steps than taking moves back one by one, but does 32 at once.

use super::index::{Index, Layout, Place};
use super::kings::Kings;
use super::matrix::{piece, pieces, transpose};
use super::reader::{Miss, Reader};
use super::slice::Force;
use super::value::{DRAW, NO_POSITION, Value, before, loss};
use crate::kinds::draughts::rules::{Move, Position, Rules, bits};
use crate::runtime::{Meter, Stop};

/// Entries that are worked out at once: as many as one king has squares on the smallest board.
const LANES: usize = 32;

/// Why a cell could not be solved.
pub enum Setback {
    Stop(Stop),
    Miss(Miss),
}

impl From<Stop> for Setback {
    fn from(stop: Stop) -> Self {
        Setback::Stop(stop)
    }
}

impl From<Miss> for Setback {
    fn from(miss: Miss) -> Self {
        Setback::Miss(miss)
    }
}

/// One side, and the entries in which it is to move: a row for each set of its kings.
struct Half {
    force: Force,
    kings: Kings,
    /// As this side sees them, and as the other does.
    men: [u64; 2],
    /// The value of the best move that leaves the cell.
    exits: Vec<Value>,
    /// All ones where a king may step, and 0 where a capture must be made.
    may_step: Vec<u8>,
    values: Vec<Value>,
}

pub struct Cell<'a> {
    rules: &'static Rules,
    index: &'a Index,
    halves: [Half; 2],
    /// A half's entries, with a row for each set of the waiting side's kings.
    transposed: Vec<Value>,
    moves: Vec<Move>,
}

/// Where the cells before this one are.
pub struct Solved<'a, 'm> {
    pub reader: &'a mut Reader<'m>,
    /// The table that is being built, if one is, and its layouts with each of the cell's forces to move.
    pub unfinished: Option<(&'a [Value], [Layout; 2])>,
}

impl<'a> Cell<'a> {
    pub fn bytes(rules: &Rules, index: &Index, forces @ [one, other]: [Force; 2]) -> usize {
        let kings = forces.map(|force| Kings::bytes(rules, index, force));
        7 * index.king_sets(one) * index.king_sets(other) + kings[0] + kings[1]
    }

    pub fn new(rules: &'static Rules, index: &'a Index, forces: [Force; 2]) -> Self {
        let entries = || vec![NO_POSITION; index.king_sets(forces[0]) * index.king_sets(forces[1])];
        let halves = forces.map(|force| Half {
            force,
            kings: Kings::new(rules, index, force),
            men: [0; 2],
            exits: entries(),
            may_step: entries(),
            values: entries(),
        });
        Self { rules, index, halves, transposed: entries(), moves: Vec::new() }
    }

    /// Solves the cell with these `men`, each as its side sees them. To come to the `avoided` entry of the first half
    /// is a draw.
    pub fn solve(
        &mut self,
        men: [u64; 2],
        avoided: Option<usize>,
        solved: &mut Solved,
        meter: &mut Meter,
    ) -> Result<(), Setback> {
        for (half, men) in self.halves.iter_mut().zip(men) {
            half.men = [men, self.rules.geometry.turned(men)];
        }
        for mover in 0..2 {
            self.step_men(mover, solved)?;
            self.crown_men(mover, solved.reader, meter)?;
            self.capture(mover, solved.reader, meter)?;
        }
        if let Some(entry) = avoided {
            (self.halves[0].exits[entry], self.halves[0].may_step[entry]) = (DRAW, 0);
        }
        Ok(self.step_kings(meter)?)
    }

    /// As a table stores them.
    pub fn values(&self, mover: usize) -> &[Value] {
        &self.halves[mover].values
    }

    pub fn into_values(self) -> [Vec<Value>; 2] {
        self.halves.map(|half| half.values)
    }

    /// Of the men alone: the mover's, and the other's.
    pub fn places(&self, mover: usize) -> [Place; 2] {
        [mover, 1 - mover].map(|side| self.place(side, self.halves[side].men[0]))
    }

    fn place(&self, side: usize, men: u64) -> Place {
        let mut place = self.index.place(men, 0);
        place.force.kings = self.halves[side].force.kings;
        place
    }

    /// Gives every entry the best of the men's steps that crown nobody. A step that a king blocks leads to no position,
    /// which is worse than any other value.
    fn step_men(&mut self, mover: usize, solved: &mut Solved) -> Result<(), Miss> {
        let (geometry, [moving, waiting]) = (&self.rules.geometry, self.places(mover));
        let men = self.halves[mover].men[0];
        let free = geometry.squares & !(men | self.halves[1 - mover].men[1] | geometry.crowning_row(true));
        self.transposed.fill(loss(0));
        for &direction in &geometry.directions(true)[..2] {
            for to in bits(men.rotate_left(direction) & free) {
                let moved = self.place(mover, men ^ to ^ to.rotate_right(direction));
                let mut improve = |offset: usize, afters: &[Value]| {
                    for (value, &after) in self.transposed[offset..].iter_mut().zip(afters) {
                        *value = before(after).max(*value);
                    }
                };
                match &solved.unfinished {
                    Some((table, layouts)) if moved.force == moving.force => {
                        improve(0, &table[layouts[1 - mover].cell([waiting, moved])]);
                    }
                    _ => solved.reader.cell([waiting, moved], improve)?,
                }
            }
        }
        let half = &mut self.halves[mover];
        transpose(&self.transposed, half.kings.sets.len(), &mut half.exits);
        Ok(())
    }

    /// Adds the steps that crown a man.
    fn crown_men(&mut self, mover: usize, reader: &mut Reader, meter: &mut Meter) -> Result<(), Setback> {
        let (geometry, [_, waiting]) = (&self.rules.geometry, self.places(mover));
        let half = &mut self.halves[mover];
        let (men, columns) = (half.men[0], half.exits.len() / half.kings.sets.len());
        for &direction in &geometry.directions(true)[..2] {
            for to in bits(men.rotate_left(direction) & geometry.crowning_row(true)) {
                let rows = half.kings.sets.iter().zip(half.exits.chunks_mut(columns));
                for (&[kings, _], exits) in rows.filter(|([kings, _], _)| kings & (men | to) == 0) {
                    meter.tick()?;
                    let crowned = self.index.place(men ^ to.rotate_right(direction), kings | to);
                    reader
                        .column([waiting, crowned], exits, |exit, after| *exit = before(after).max(*exit))?;
                }
            }
        }
        Ok(())
    }

    /// Where a capture must be made, it replaces all other moves.
    fn capture(&mut self, mover: usize, reader: &mut Reader, meter: &mut Meter) -> Result<(), Setback> {
        let (rules, moves, [moving, waiting]) = (self.rules, &mut self.moves, both(&mut self.halves, mover));
        let (men, enemy_men, columns) = (moving.men[0], waiting.men[1], waiting.kings.sets.len());
        moving.may_step.fill(0);
        let rows = moving.exits.chunks_mut(columns).zip(moving.may_step.chunks_mut(columns));
        for (&[kings, _], (exits, may_step)) in moving.kings.sets.iter().zip(rows) {
            meter.tick()?;
            if kings & (men | enemy_men) != 0 {
                exits.fill(NO_POSITION);
                continue;
            }
            let own = men | kings;
            for ((&[_, enemy_kings], exit), may_step) in waiting.kings.sets.iter().zip(exits).zip(may_step) {
                let enemy = enemy_men | enemy_kings;
                let position = Position { own, enemy, kings: kings | enemy_kings, white_to_move: true };
                if enemy_kings & (own | enemy_men) != 0 {
                    *exit = NO_POSITION;
                } else if rules.capturers(&position) == 0 {
                    *may_step = u8::MAX;
                } else {
                    *exit = NO_POSITION;
                    moves.clear();
                    rules.moves(&position, moves);
                    for &capture in moves.iter() {
                        *exit = before(reader.value(&position.after(capture))?).max(*exit);
                    }
                }
            }
        }
        Ok(())
    }

    /// A draw can become a win or a loss, and those can only get shorter, so this ends.
    fn step_kings(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        for half in &mut self.halves {
            let unknown = if half.force.kings > 0 { DRAW } else { NO_POSITION };
            for ((value, &exit), &may_step) in half.values.iter_mut().zip(&half.exits).zip(&half.may_step) {
                *value = exit.max(unknown & may_step);
            }
        }
        let (mut is_stale, mut mover) = ([true; 2], 0);
        while is_stale != [false; 2] {
            let [moving, waiting] = both(&mut self.halves, mover);
            if std::mem::take(&mut is_stale[mover]) && moving.force.kings > 0 {
                transpose(&waiting.values, moving.kings.sets.len(), &mut self.transposed);
                let update = match (waiting.force.kings, self.rules.kings_fly) {
                    (0, false) => Half::update::<1, false>,
                    (0, true) => Half::update::<1, true>,
                    (_, false) => Half::update::<LANES, false>,
                    (_, true) => Half::update::<LANES, true>,
                };
                is_stale[1 - mover] |= update(moving, &self.transposed, meter)?;
            }
            mover = 1 - mover;
        }
        Ok(())
    }
}

impl Half {
    /// Works out every value from `afters`, the other half's in this one's order, and tells whether any has changed.
    fn update<const LANES: usize, const FLY: bool>(
        &mut self,
        afters: &[Value],
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        let (rows, mut changes) = (self.kings.sets.len(), [0; LANES]);
        let columns = afters.len() / rows;
        for row in 0..rows {
            meter.tick()?;
            for column in pieces(columns, LANES) {
                let start = row * columns + column;
                let steps =
                    self.kings.best_steps::<LANES, FLY>(row, |to| piece(afters, to * columns + column));
                let (exits, may_step) =
                    (piece::<LANES>(&self.exits, start), piece::<LANES>(&self.may_step, start));
                for (lane, value) in self.values[start..][..LANES].iter_mut().enumerate() {
                    let best = exits[lane].max(steps[lane] & may_step[lane]);
                    changes[lane] |= *value ^ best;
                    *value = best;
                }
            }
        }
        Ok(changes != [0; LANES])
    }
}

/// The mover's half, and the other.
fn both([first, second]: &mut [Half; 2], mover: usize) -> [&mut Half; 2] {
    if mover == 0 { [first, second] } else { [second, first] }
}
