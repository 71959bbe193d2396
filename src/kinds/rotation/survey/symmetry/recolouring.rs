//! Finds the permutations of tiles that, together with a given permutation of the cells, map the drawn goals
//! to one another.

use foldhash::HashSet;

use crate::kinds::rotation::layout::Goal;
use crate::kinds::rotation::layout::moves::inverse;
use crate::runtime::Stop;
use crate::syntax::Text;

/// A drawn goal: for each cell, the number of its tile, or `None` if any tile will do or the cell is ignored.
type Drawing = Vec<Option<u16>>;

/// For each tile that the goals draw, the number of the tile that it becomes.
pub(super) type Recolouring = Vec<u16>;

pub(super) struct DrawnGoals {
    /// The tiles that the goals draw, in dictionary order.
    pub tiles: Vec<Text>,
    drawings: Vec<Drawing>,
    known: HashSet<Drawing>,
}

impl DrawnGoals {
    /// Collects the drawn goals among `goals`, ignoring all but the given `cells`.
    pub(super) fn new(goals: &[Goal], cells: &[usize]) -> Self {
        let drawn = || {
            goals.iter().filter_map(|goal| if let Goal::Tiles(wanted) = goal { Some(wanted) } else { None })
        };
        let tiles: HashSet<&Text> =
            drawn().flat_map(|wanted| cells.iter().flat_map(|&cell| &wanted[cell])).collect();
        let mut tiles: Vec<Text> = tiles.into_iter().cloned().collect();
        tiles.sort_unstable();
        let (mut drawings, mut known) = (Vec::new(), HashSet::default());
        for wanted in drawn() {
            let mut drawing = vec![None; wanted.len()];
            for &cell in cells {
                drawing[cell] =
                    wanted[cell].as_ref().and_then(|tile| Some(tiles.binary_search(tile).ok()? as u16));
            }
            drawings.extend(known.insert(drawing.clone()).then_some(drawing));
        }
        Self { tiles, drawings, known }
    }

    /// Every recolouring that turns each goal, once `sends` has permuted it, into a goal. `step` is called
    /// for each comparison of two goals.
    pub(crate) fn recolourings(
        &self,
        sends: &[u8],
        step: &impl Fn() -> Result<(), Stop>,
    ) -> Result<Vec<Recolouring>, Stop> {
        let from = inverse(sends);
        let turned =
            |drawing: &Drawing| Drawing::from_iter(from.iter().map(|&cell| drawing[usize::from(cell)]));
        let mut partial = vec![vec![None; self.tiles.len()]];
        for drawing in self.drawings.iter().map(turned) {
            let mut extended = Vec::new();
            for so_far in partial {
                step()?;
                let recoloured = drawing
                    .iter()
                    .map(|tile| tile.map_or(Some(None), |tile| so_far[usize::from(tile)].map(Some)));
                if let Some(recoloured) = recoloured.collect::<Option<Drawing>>() {
                    extended.extend(self.known.contains(&recoloured).then_some(so_far));
                    continue;
                }
                for target in &self.drawings {
                    step()?;
                    extended.extend(matching(&drawing, target, so_far.clone()));
                }
            }
            partial = extended;
        }
        Ok(partial.into_iter().map(|whole| whole.into_iter().flatten().collect()).collect())
    }
}

/// Extends the partial recolouring `so_far` so that it turns `drawing` into `target`, if that can be done.
fn matching(drawing: &Drawing, target: &Drawing, mut so_far: Vec<Option<u16>>) -> Option<Vec<Option<u16>>> {
    for (&tile, &wanted) in drawing.iter().zip(target) {
        let image = tile.and_then(|tile| so_far[usize::from(tile)]);
        match tile {
            Some(tile) if image.is_none() && wanted.is_some() && !so_far.contains(&wanted) => {
                so_far[usize::from(tile)] = wanted
            }
            _ if image == wanted && tile.is_some() == wanted.is_some() => {}
            _ => return None,
        }
    }
    Some(so_far)
}
