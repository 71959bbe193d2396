//! What a rotation board must come to look like.

use super::Shape;
use crate::prose::{counted, listed, quoted};
use crate::syntax::Text;

#[derive(Debug, PartialEq, Eq, Hash)]
pub enum Goal {
    Same(Vec<u8>),
    /// For each cell, its tile, or `None` for any.
    Tiles(Vec<Option<Text>>),
}

impl Goal {
    pub fn holds(&self, board: &[u8], tiles: &[Text]) -> bool {
        match self {
            Goal::Same(_) => self.common_tile(board).is_some(),
            Goal::Tiles(wanted) => wrong_cells(wanted, board, tiles).next().is_none(),
        }
    }

    /// The tile on all the cells of a `goal same`, if it holds.
    pub fn common_tile(&self, board: &[u8]) -> Option<u8> {
        let Goal::Same(cells) = self else { return None };
        let first = board[usize::from(cells[0])];
        cells.iter().all(|&cell| board[usize::from(cell)] == first).then_some(first)
    }

    /// Why a board does not meet this goal.
    pub fn shortfall(&self, board: &[u8], tiles: &[Text], shape: &Shape) -> String {
        let tile_on = |cell: usize| quoted(&tiles[usize::from(board[cell])]);
        match self {
            Goal::Same(cells) => {
                let mut found: Vec<String> = cells.iter().map(|&cell| tile_on(cell.into())).collect();
                found.sort();
                found.dedup();
                format!("the goal's cells then hold a mix of {}", listed(found, "and"))
            }
            Goal::Tiles(wanted) => {
                let wrong: Vec<_> = wrong_cells(wanted, board, tiles).collect();
                let first = wrong.first().map_or(String::new(), |&(cell, tile)| {
                    format!(": {} holds {}, not {}", quoted(&shape.names[cell]), tile_on(cell), quoted(tile))
                });
                format!("the board then differs from the goal in {}{first}", counted(wrong.len(), "cell"))
            }
        }
    }

    /// Which tiles a board lacks for this goal, wherever they are moved.
    pub fn lack(&self, board: &[u8], tiles: &[Text]) -> Option<String> {
        let mut supplies = [0u8; 256];
        board.iter().for_each(|&tile| supplies[usize::from(tile)] += 1);
        let supply = |tile: usize| usize::from(supplies[tile]);
        match self {
            Goal::Same(cells) => {
                let commonest = (0..tiles.len()).rev().max_by_key(|&tile| supply(tile))?;
                (supply(commonest) < cells.len()).then(|| {
                    let (name, has) = (quoted(&tiles[commonest]), supply(commonest));
                    format!(
                        "the goal needs {} of one tile, but the board's commonest, {name}, has {has}",
                        cells.len()
                    )
                })
            }
            Goal::Tiles(wanted) => {
                let mut needed: Vec<&Text> = wanted.iter().flatten().collect();
                needed.sort_unstable();
                let short = needed.chunk_by(|a, b| a == b).filter_map(|same| {
                    let has = tiles.binary_search(same[0]).map_or(0, supply);
                    (has < same.len())
                        .then(|| format!("{} of {} (the board has {has})", same.len(), quoted(same[0])))
                });
                Some(listed(short, "and"))
                    .filter(|short| !short.is_empty())
                    .map(|short| format!("the goal needs {short}"))
            }
        }
    }
}

fn wrong_cells<'a>(
    wanted: &'a [Option<Text>],
    board: &[u8],
    tiles: &[Text],
) -> impl Iterator<Item = (usize, &'a Text)> {
    let named = wanted.iter().enumerate().filter_map(|(cell, tile)| Some((cell, tile.as_ref()?)));
    named.filter(move |&(cell, tile)| tiles[usize::from(board[cell])] != *tile)
}
