//! Retrograde analysis of one cell: all positions that have the men on given squares, and the kings anywhere.
//!
//! A man's move or a capture can never be undone, and leads to a cell that is already solved. The best such move from
//! a position is called its *exit*. Only the kings' non-capturing moves stay in the cell and can form cycles. They
//! are solved by value iteration: values start as draws, and each side's are recomputed from the other's until none
//! changes. This examines more moves than the usual method of un-making moves from solved positions, but it handles
//! 32 entries at once with vector instructions.

use super::kings::KingMoves;
use super::matrix::{chunk, chunk_starts, transpose};
use super::reader::Reader;
use crate::kinds::draughts::rules::{Move, Position, Rules, bits};
use crate::kinds::draughts::tables::failure::{BuildError, Miss};
use crate::kinds::draughts::tables::index::{HalfIndex, Index, SideRanks};
use crate::kinds::draughts::tables::slice::Force;
use crate::kinds::draughts::tables::value::{DRAW, NO_POSITION, Value, before, loss};
use crate::runtime::{Meter, Stop};

/// How many entries are computed at once. The smallest board has this many playable squares, so a row of a cell has
/// at least this many entries if the side that is not to move has a king.
const LANES: usize = 32;

/// One side's pieces, and the entries of the cell in which that side is to move. Each matrix has a row for each
/// placing of this side's kings, and a column for each placing of the other side's.
struct Half {
    force: Force,
    kings: KingMoves,
    /// This side's men: first as this side sees them, then as the other side does.
    men: [u64; 2],
    /// For each entry, the value of the best move that leaves the cell.
    exits: Vec<Value>,
    /// For each entry, a mask: all ones if a king may make a non-capturing move, and 0 if a capture is compulsory or
    /// the entry is not a position.
    may_step: Vec<u8>,
    values: Vec<Value>,
}

/// The working storage for solving a cell. It is reused for all the cells of one *slice*, or table: the
/// positions in which each side has a given [`Force`].
pub(super) struct Cell<'a> {
    rules: &'static Rules,
    index: &'a Index,
    halves: [Half; 2],
    /// Scratch space for one half's entries in the other half's order.
    transposed: Vec<Value>,
    moves: Vec<Move>,
}

/// Access to the cells that are already solved, to which the exits lead.
pub(super) struct SolvedCells<'a, 'm> {
    pub reader: &'a mut Reader<'m>,
    /// The values of the table that is being built, if any, which `reader` cannot see yet. With them comes, for each
    /// side of the cell, the layout of the entries in which that side is to move.
    pub unfinished: Option<(&'a [Value], [HalfIndex; 2])>,
}

impl<'a> Cell<'a> {
    /// The memory that a cell takes: three matrices for each half, one for scratch space, and the kings' moves.
    pub(super) fn bytes(rules: &Rules, index: &Index, forces @ [one, other]: [Force; 2]) -> usize {
        let kings = forces.map(|force| KingMoves::bytes(rules, index, force));
        7 * index.king_sets(one) * index.king_sets(other) + kings[0] + kings[1]
    }

    pub(super) fn new(rules: &'static Rules, index: &'a Index, forces: [Force; 2]) -> Self {
        let entries = || vec![NO_POSITION; index.king_sets(forces[0]) * index.king_sets(forces[1])];
        let halves = forces.map(|force| Half {
            force,
            kings: KingMoves::new(rules, index, force),
            men: [0; 2],
            exits: entries(),
            may_step: entries(),
            values: entries(),
        });
        Self { rules, index, halves, transposed: entries(), moves: Vec::new() }
    }

    /// Solves the cell with these `men`, each set given as its own side sees it. `avoided` may name an entry of the
    /// first half, which then counts as a draw. That shows which wins do not need to pass through its position.
    pub(super) fn solve(
        &mut self,
        men: [u64; 2],
        avoided: Option<usize>,
        solved: &mut SolvedCells,
        meter: &mut Meter,
    ) -> Result<(), BuildError> {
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

    /// The values with `mover` to move, in the order in which a table stores them.
    pub(super) fn values(&self, mover: usize) -> &[Value] {
        &self.halves[mover].values
    }

    pub(super) fn into_values(self) -> [Vec<Value>; 2] {
        self.halves.map(|half| half.values)
    }

    /// The ranks that locate this cell in its table: the mover's, then the waiting side's. A *rank* is the number that
    /// [`Index`] gives to a set of squares, and not a row of the board. The ranks of the kings are 0.
    pub(super) fn ranks(&self, mover: usize) -> [SideRanks; 2] {
        [mover, 1 - mover].map(|side| self.side_ranks(side, self.halves[side].men[0]))
    }

    fn side_ranks(&self, side: usize, men: u64) -> SideRanks {
        let mut side_ranks = self.index.side_ranks(men, 0);
        side_ranks.force.kings = self.halves[side].force.kings;
        side_ranks
    }

    /// Sets each exit to the value of the best man's move that neither captures nor crowns, or to a loss if there is
    /// none. A move onto a king's square yields [`NO_POSITION`], which is less than every real value and so is never
    /// chosen.
    fn step_men(&mut self, mover: usize, solved: &mut SolvedCells) -> Result<(), Miss> {
        let (geometry, [moving, waiting]) = (&self.rules.geometry, self.ranks(mover));
        let men = self.halves[mover].men[0];
        let free = geometry.squares & !(men | self.halves[1 - mover].men[1] | geometry.crowning_row(true));
        self.transposed.fill(loss(0));
        for &direction in &geometry.directions(true)[..2] {
            for to in bits(men.rotate_left(direction) & free) {
                let moved = self.side_ranks(mover, men ^ to ^ to.rotate_right(direction));
                let mut improve = |offset: usize, values_after: &[Value]| {
                    for (value, &after) in self.transposed[offset..].iter_mut().zip(values_after) {
                        *value = before(after).max(*value);
                    }
                };
                match &solved.unfinished {
                    Some((table, half_indices)) if moved.force == moving.force => {
                        improve(0, &table[half_indices[1 - mover].cell([waiting, moved])]);
                    }
                    _ => solved.reader.cell([waiting, moved], improve)?,
                }
            }
        }
        let half = &mut self.halves[mover];
        transpose(&self.transposed, half.kings.sets.len(), &mut half.exits);
        Ok(())
    }

    /// Improves the exits with the non-capturing moves that crown a man.
    fn crown_men(&mut self, mover: usize, reader: &mut Reader, meter: &mut Meter) -> Result<(), BuildError> {
        let (geometry, [_, waiting]) = (&self.rules.geometry, self.ranks(mover));
        let half = &mut self.halves[mover];
        let (men, columns) = (half.men[0], half.exits.len() / half.kings.sets.len());
        for &direction in &geometry.directions(true)[..2] {
            for to in bits(men.rotate_left(direction) & geometry.crowning_row(true)) {
                let rows = half.kings.sets.iter().zip(half.exits.chunks_mut(columns));
                for (&[kings, _], exits) in rows.filter(|([kings, _], _)| kings & (men | to) == 0) {
                    meter.tick()?;
                    let crowned = self.index.side_ranks(men ^ to.rotate_right(direction), kings | to);
                    reader
                        .column([waiting, crowned], exits, |exit, after| *exit = before(after).max(*exit))?;
                }
            }
        }
        Ok(())
    }

    /// Where a capture is compulsory, replaces the exit with the best capture and forbids king moves. Also marks the
    /// entries in which two pieces share a square.
    fn capture(&mut self, mover: usize, reader: &mut Reader, meter: &mut Meter) -> Result<(), BuildError> {
        let (rules, moves, [moving, waiting]) =
            (self.rules, &mut self.moves, mover_first(&mut self.halves, mover));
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

    /// Runs value iteration over the kings' moves until neither half changes. This terminates, because a draw can
    /// only become a win or a loss, and those can only get shorter.
    fn step_kings(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        for half in &mut self.halves {
            let unknown = if half.force.kings > 0 { DRAW } else { NO_POSITION };
            for ((value, &exit), &may_step) in half.values.iter_mut().zip(&half.exits).zip(&half.may_step) {
                *value = exit.max(unknown & may_step);
            }
        }
        let (mut is_stale, mut mover) = ([true; 2], 0);
        while is_stale != [false; 2] {
            let [moving, waiting] = mover_first(&mut self.halves, mover);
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
    /// Recomputes every value of this half, and returns whether any has changed. `values_after` holds the other
    /// half's values, transposed into this half's order.
    fn update<const LANES: usize, const FLY: bool>(
        &mut self,
        values_after: &[Value],
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        let (rows, mut changes) = (self.kings.sets.len(), [0; LANES]);
        let columns = values_after.len() / rows;
        for row in 0..rows {
            meter.tick()?;
            for column in chunk_starts(columns, LANES) {
                let start = row * columns + column;
                let steps =
                    self.kings.best_steps::<LANES, FLY>(row, |to| chunk(values_after, to * columns + column));
                let (exits, may_step) =
                    (chunk::<LANES>(&self.exits, start), chunk::<LANES>(&self.may_step, start));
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

/// Returns the mover's half and the waiting side's, in that order.
fn mover_first([first, second]: &mut [Half; 2], mover: usize) -> [&mut Half; 2] {
    if mover == 0 { [first, second] } else { [second, first] }
}
