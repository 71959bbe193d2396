//! The complete distance table of the classic board, for online-judge inputs of millions of boards.

use crate::kinds::rotation::engine::tables::{DenseTable, Packed, State, StateTable, ToGoal};
use crate::kinds::rotation::{Rotation, target};
use crate::runtime::{Budget, Stop};
use crate::syntax::Text;

/// How many boards are solved side by side.
const BATCH: usize = 128;
/// The most moves that any colour needs to reach the centre.
const LONGEST: usize = 14;

pub struct ClassicTable(Packed<DenseTable, 1>);

impl ClassicTable {
    /// Builds the table, which serves boards with eight tiles of each of three colours.
    pub fn new(budget: Budget) -> Result<Self, Stop> {
        let model = Rotation::classic(&std::array::from_fn(|cell| Text::from(["1", "2", "3"][cell % 3])));
        let (moves, (target, _)) =
            (&model.layout.moves, &target::reduce(&model).next().expect("every colour is a target"));
        DenseTable::new(moves, target, budget).map(Self)
    }

    /// Solves boards that are given as a bit mask of cells for each colour. For each board in turn, `answer`
    /// is called with the numbers of the moves and the colour that they bring to the centre.
    pub fn solve(&self, boards: impl Iterator<Item = [u32; 3]>, mut answer: impl FnMut(&[u8], usize)) {
        let (mut boards, mut walkers) = (boards.peekable(), Vec::new());
        while boards.peek().is_some() {
            for (board, colours) in boards.by_ref().take(BATCH).enumerate() {
                // The colour sought is class 0, so its cells are the clear bits.
                let states = colours.map(|cells| [u64::from(!cells & 0xFF_FFFF)]);
                let by_colour = states.map(|state| self.to_goal(&state));
                let best = by_colour[0].min(by_colour[1]).min(by_colour[2]);
                let walker = |colour: usize| Walker {
                    board,
                    colour,
                    state: states[colour],
                    to_goal: best,
                    distance: best.distance(),
                    path: [0; LONGEST],
                };
                walkers.extend((0..3).filter(|&colour| by_colour[colour] == best).map(walker));
            }
            // All walkers move in step, so that their cache misses overlap. To save a branch, one that has reached
            // the goal goes on moving; only the first `distance` moves of its path are read.
            for step in 0..walkers.iter().map(|walker| walker.distance).max().unwrap_or(0) {
                for walker in &mut walkers {
                    walker.path[step] = walker.to_goal.first_move();
                    walker.state =
                        self.0.packing.forward.apply(walker.to_goal.first_move().into(), &walker.state);
                }
                walkers.iter_mut().for_each(|walker| walker.to_goal = self.to_goal(&walker.state));
            }
            for tied in walkers.chunk_by(|a, b| a.board == b.board) {
                let paths = tied.iter().map(|walker| (&walker.path[..walker.distance], walker.colour));
                paths.min().into_iter().for_each(|(path, colour)| answer(path, colour));
            }
            walkers.clear();
        }
    }

    #[inline]
    fn to_goal(&self, state: &State<1>) -> ToGoal {
        self.0.table.get(state).expect("eight tiles can reach the centre from anywhere")
    }
}

/// One colour of one board, on its way to the centre.
struct Walker {
    board: usize,
    colour: usize,
    state: State<1>,
    to_goal: ToGoal,
    distance: usize,
    path: [u8; LONGEST],
}
