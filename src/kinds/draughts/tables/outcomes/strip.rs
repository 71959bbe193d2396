//! What the analysis needs to know about the placings of one strip, whoever the opponent is: which squares they
//! occupy, where their steps lead, and what is left of them after a capture.

use foldhash::HashMap;

use super::lanes::Lanes;
use crate::kinds::draughts::rules::bits;
use crate::kinds::draughts::tables::placings::{Placing, StripId, WIDTH};
use crate::kinds::draughts::tables::tablebase::Tablebase;
use crate::text::sorting::SharedSort;

/// Stands for no square in [`Step::over`]. No board uses this bit.
pub(super) const NO_SQUARE: u8 = 63;
/// Each placing's list of steps is padded to a multiple of this length, so that the loop over it is predictable.
pub(super) const STEPS_AT_ONCE: usize = 4;

/// Squares are given as indices of bits, as the strip's own side sees them unless a comment says otherwise.
pub(super) struct Strip {
    pub id: StripId,
    /// The placing of each lane that is used.
    pub placings: Vec<Placing>,
    /// For each square, the placings that have a man there, and those that have a king.
    pub occupants: [[Lanes; 2]; 64],
    /// For each square, the placings that have no piece there.
    pub vacant: [Lanes; 64],
    /// The steps that stay in the band: those of the first placing, then those of the second, and so on.
    steps: Vec<[Step; STEPS_AT_ONCE]>,
    /// Where each placing's part of `steps` starts.
    starts: [u16; WIDTH + 1],
    /// The steps that lead to the next stage, in order: the number of the placing after the step, and the lane of the
    /// placing before.
    pub exits: Vec<(u32, u8)>,
    /// For each set of pieces that can be captured, the map from the placings that remain to those that had it.
    pub removals: HashMap<Placing, Vec<Shift>>,
}

/// A move that captures nothing.
#[derive(Clone, Copy)]
pub(super) struct Step {
    /// The placing after the move, counted from the start of the band.
    pub to: u32,
    /// If a flying king goes one square further than in the previous step of the list, the square on which that step
    /// ends, as the opponent sees it.
    pub over: u8,
}

/// Maps some bits of one word of a strip with fewer pieces to bits of this strip, by one rotation.
#[derive(Clone, Copy)]
pub(super) struct Shift {
    /// The bits that it fills in `word`.
    pub mask: u64,
    pub word: u8,
    pub source_strip: u32,
    pub source_word: u8,
    pub rotation: u8,
}

impl Strip {
    #[inline(always)]
    pub(super) fn new(tablebase: &Tablebase, id: StripId) -> Self {
        let (all, first) = (tablebase.layout.placings(id.pieces), id.strip * WIDTH as u32);
        let mut strip = Strip {
            id,
            placings: (first..first + WIDTH as u32).map_while(|number| all.placing(number)).collect(),
            occupants: [[Lanes::NONE; 2]; 64],
            vacant: [Lanes::NONE; 64],
            steps: Vec::new(),
            starts: [0; WIDTH + 1],
            exits: Vec::new(),
            removals: HashMap::default(),
        };
        let (mut steps, mut used) = (Vec::new(), Lanes::NONE);
        for lane in 0..strip.placings.len() {
            let Placing { men, kings } = strip.placings[lane];
            used.toggle(lane);
            for piece in bits(men | kings) {
                strip.occupants[piece.trailing_zeros() as usize][usize::from(piece & kings != 0)]
                    .toggle(lane);
            }
            strip.add_steps(tablebase, lane, &mut steps);
            strip.starts[lane + 1] = (steps.len() / STEPS_AT_ONCE) as u16;
            strip.add_removals(tablebase, lane);
        }
        strip.steps = steps.as_chunks().0.into();
        strip.vacant = strip.occupants.map(|[men, kings]| used & !(men | kings));
        strip.exits.sort_ascending();
        strip
    }

    #[inline(always)]
    fn add_steps(&mut self, tablebase: &Tablebase, lane: usize, steps: &mut Vec<Step>) {
        let (rules, all, placing) =
            (tablebase.game.rules(), tablebase.layout.placings(self.id.pieces), self.placings[lane]);
        let (geometry, band) = (&rules.geometry, all.band(self.id.strip));
        let (free, band) =
            (geometry.squares ^ placing.squares(), band.start * WIDTH as u32..band.end * WIDTH as u32);
        for from in bits(placing.squares()) {
            let is_king = from & placing.kings != 0;
            for &direction in &geometry.directions(true)[..if is_king { 4 } else { 2 }] {
                let (mut to, mut over) = (from.rotate_left(direction), NO_SQUARE);
                while to & free != 0 && (over == NO_SQUARE || is_king && rules.kings_fly) {
                    let change =
                        Placing::change(from, is_king, to, is_king || to & geometry.crowning_row(true) != 0);
                    let number = all.number(tablebase.index(), placing.toggled(change));
                    if band.contains(&number) {
                        steps.push(Step { to: number - band.start, over });
                    } else {
                        self.exits.push((number, lane as u8));
                    }
                    (to, over) = (to.rotate_left(direction), geometry.turned(to).trailing_zeros() as u8);
                }
            }
        }
        if let Some(&last) = steps.last() {
            steps.resize(steps.len().next_multiple_of(STEPS_AT_ONCE), last);
        }
    }

    /// Maps the placing in `lane` from what each capture leaves of it. No piece is captured on an edge.
    #[inline(always)]
    fn add_removals(&mut self, tablebase: &Tablebase, lane: usize) {
        let (geometry, placing) = (tablebase.index().geometry, self.placings[lane]);
        let neighbours = geometry.directions(true).map(|direction| geometry.squares.rotate_left(direction));
        let exposed = neighbours.iter().fold(placing.squares(), |exposed, neighbours| exposed & neighbours);
        let subsets = std::iter::successors(Some(exposed), |subset| Some(subset.wrapping_sub(1) & exposed));
        for squares in subsets.take_while(|&subset| subset != 0).filter(|&subset| subset != placing.squares())
        {
            let victims = Placing { men: placing.men & squares, kings: placing.kings & squares };
            let remaining = tablebase.layout.placings(self.id.pieces - squares.count_ones() as u8);
            let source = remaining.number(tablebase.index(), placing.toggled(victims)) as usize;
            let shift = Shift {
                mask: 1 << (lane % 64),
                word: (lane / 64) as u8,
                source_strip: (source / WIDTH) as u32,
                source_word: (source % WIDTH / 64) as u8,
                rotation: (lane.wrapping_sub(source) % 64) as u8,
            };
            let route = |shift: &Shift| (shift.word, shift.source_strip, shift.source_word, shift.rotation);
            let shifts = self.removals.entry(victims).or_default();
            match shifts.last_mut() {
                Some(last) if route(last) == route(&shift) => last.mask |= shift.mask,
                _ => shifts.push(shift),
            }
        }
    }

    /// The steps of the placing in `lane` that stay in the band.
    #[inline(always)]
    pub(super) fn steps(&self, lane: usize) -> &[[Step; STEPS_AT_ONCE]] {
        &self.steps[self.starts[lane].into()..self.starts[lane + 1].into()]
    }

    pub(super) fn bytes(&self) -> usize {
        let shifts: usize = self.removals.values().map(Vec::capacity).sum();
        size_of::<Self>()
            + self.placings.capacity() * size_of::<Placing>()
            + size_of_val(&self.steps[..])
            + self.exits.capacity() * size_of::<(u32, u8)>()
            + self.removals.capacity() * 2 * size_of::<(Placing, Vec<Shift>)>()
            + shifts * size_of::<Shift>()
    }
}
