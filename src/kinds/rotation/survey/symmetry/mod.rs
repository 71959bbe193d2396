//! A layout's symmetries: the permutations of its cells, perhaps with a recolouring of its tiles, that
//! preserve its moves and its goals.

mod cells;
mod recolouring;

use std::cell::Cell;

use foldhash::HashSet;
use recolouring::{DrawnGoals, Recolouring};

use crate::kinds::rotation::Rotation;
use crate::kinds::rotation::layout::moves::{Cells, inverse};
use crate::kinds::rotation::layout::{Goal, Layout};
use crate::model::scene::Place;
use crate::runtime::{Budget, Meter, Stop};

/// The most symmetries that are used, counting each recolouring. [`Symmetries::key`] applies every one to a
/// board.
pub const MAX_SYMMETRIES: usize = 50_000;
/// The most steps of backtracking, which take a few seconds.
const MAX_STEPS: u64 = 100_000_000;

pub struct Symmetries {
    /// The cells that can tell boards apart.
    cells: Vec<usize>,
    drawn: DrawnGoals,
    all: Vec<Symmetry>,
}

struct Symmetry {
    /// For each cell, the cell that its tile comes from.
    from: Cells,
    /// The recolourings with which this permutation preserves the goals. There is at least one.
    recolourings: Vec<Recolouring>,
}

impl Symmetries {
    /// Returns `None` if the symmetries are too many, or too hard to find.
    pub fn of(layout: &Layout, budget: Budget) -> Result<Option<Self>, Stop> {
        let cells: Vec<usize> =
            (0..layout.moves.cell_count).filter(|&cell| !is_irrelevant(layout, cell)).collect();
        let drawn = DrawnGoals::new(&layout.goals, &cells);
        let groups: HashSet<&Goal> =
            layout.goals.iter().filter(|goal| matches!(goal, Goal::Same(_))).collect();
        let (steps, meter) = (Cell::new(0), &mut Meter::new(budget));
        let step = || {
            steps.set(steps.get() + 1);
            match steps.get() {
                MAX_STEPS => Err(Stop::Depth),
                steps if steps % 1024 == 0 => budget.check(),
                _ => Ok(()),
            }
        };
        let (mut all, mut count) = (Vec::new(), 0);
        let searched = cells::AutomorphismSearch::new(layout, &cells, meter)?.run(&step, &mut |sends| {
            let keeps_groups = groups.iter().all(|goal| groups.contains(&goal.turned(sends)));
            let recolourings = if keeps_groups { drawn.recolourings(sends, &step)? } else { Vec::new() };
            count += recolourings.len();
            meter.spend_entry(recolourings.len() * (sends.len() + size_of::<u16>() * drawn.tiles.len()))?;
            all.extend((!recolourings.is_empty()).then(|| Symmetry { from: inverse(sends), recolourings }));
            if count > MAX_SYMMETRIES { Err(Stop::Depth) } else { Ok(()) }
        });
        match searched {
            Ok(()) => Ok(Some(Self { cells, drawn, all })),
            Err(Stop::Depth) => Ok(None),
            Err(stop) => Err(stop),
        }
    }

    /// How many permutations of the cells are symmetries, including the identity.
    pub fn count(&self) -> usize {
        self.all.len()
    }

    /// The names of the symmetries that are mirrors or turns of the layout's picture.
    pub fn names(&self, layout: &Layout) -> Vec<&'static str> {
        let places: Vec<Place> = layout.shape.places().collect();
        let ends = |along: fn(&Place) -> usize| {
            let all = || self.cells.iter().map(|&cell| along(&places[cell]) as isize);
            all().min().unwrap_or(0) + all().max().unwrap_or(0)
        };
        let middle = (ends(|place| place.0), ends(|place| place.1));
        // A cell's row and column, measured in half cells from the middle.
        let offset =
            |cell: usize| (2 * places[cell].0 as isize - middle.0, 2 * places[cell].1 as isize - middle.1);
        let mut seen = vec![self.cells.clone()];
        let is_new_symmetry = |(_, map): &(&str, Isometry)| {
            let image =
                |&cell: &usize| self.cells.iter().copied().find(|&other| offset(other) == map(offset(cell)));
            let Some(images) = self.cells.iter().map(image).collect::<Option<Vec<usize>>>() else {
                return false;
            };
            let is_it = |symmetry: &Symmetry| {
                self.cells
                    .iter()
                    .zip(&images)
                    .all(|(&cell, &image)| usize::from(symmetry.from[image]) == cell)
            };
            let is_new = !seen.contains(&images);
            let is_symmetry = self.all.iter().any(is_it);
            seen.push(images);
            is_new && is_symmetry
        };
        ISOMETRIES.into_iter().filter(is_new_symmetry).map(|(name, _)| name).collect()
    }

    /// A canonical form of a board: the least of its images. Two boards of this layout have equal keys
    /// exactly when a symmetry maps one to the other.
    pub fn key(&self, rotation: &Rotation) -> Vec<u16> {
        let drawn =
            &Vec::from_iter(rotation.tiles.iter().map(|tile| self.drawn.tiles.binary_search(tile).ok()));
        let mut least = vec![u16::MAX; self.cells.len()];
        for Symmetry { from, recolourings } in &self.all {
            for recolouring in recolourings {
                // Tiles that no goal draws are interchangeable, so they are numbered in order of appearance.
                let mut others = Cells::new();
                let number = move |&cell: &usize| {
                    let tile = rotation.board[usize::from(from[cell])];
                    let place = others.iter().position(|&other| other == tile);
                    match drawn[usize::from(tile)] {
                        Some(drawn) => recolouring[drawn],
                        None => {
                            others.extend(place.is_none().then_some(tile));
                            u16::MAX - 1 - place.unwrap_or(others.len() - 1) as u16
                        }
                    }
                };
                let image = self.cells.iter().map(number);
                if image.clone().lt(least.iter().copied()) {
                    least = image.collect();
                }
            }
        }
        least
    }
}

/// Maps a row and a column, both measured from the middle of the layout.
type Isometry = fn((isize, isize)) -> (isize, isize);

const ISOMETRIES: [(&str, Isometry); 6] = [
    ("left-right mirror", |(row, column)| (row, -column)),
    ("top-bottom mirror", |(row, column)| (-row, column)),
    ("falling-diagonal mirror", |(row, column)| (column, row)),
    ("rising-diagonal mirror", |(row, column)| (-column, -row)),
    ("half turn", |(row, column)| (-row, -column)),
    ("quarter turn", |(row, column)| (column, -row)),
];

/// Whether no move turns `cell` and every goal asks the same of it. Swapping two such cells would be a
/// symmetry of no interest.
fn is_irrelevant<'a>(layout: &'a Layout, cell: usize) -> bool {
    let wanted = |goal: &'a Goal| match goal {
        Goal::Same(groups) => groups.iter().all(|group| !group.contains(&(cell as u8))).then_some(None),
        Goal::Tiles(wanted) => Some(wanted[cell].as_ref()),
    };
    let first = layout.goals.first().and_then(wanted);
    !(0..layout.moves.len()).any(|number| layout.moves.turns(number, cell))
        && first.is_some()
        && layout.goals.iter().all(|goal| wanted(goal) == first)
}
