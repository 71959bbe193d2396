//! One goal of a rotation board.

use super::moves::{composed, inverse};
use super::shape::Shape;
use crate::syntax::Text;
use crate::text::prose::{counted, listed, quoted};
use crate::text::sorting::SharedSort;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Goal {
    /// Disjoint groups of cells. All the cells of a group must hold equal tiles.
    Same(Vec<Vec<u8>>),
    /// For each cell, the tile that it must hold, or `None` if any will do.
    Tiles(Vec<Option<Text>>),
}

impl Goal {
    /// Sorts the groups and their cells, so that goals which differ only in those orders are equal.
    pub fn same(mut groups: Vec<Vec<u8>>) -> Self {
        groups.iter_mut().for_each(|group| group.sort_unstable());
        groups.sort_ascending();
        Goal::Same(groups)
    }

    /// The goal that a board meets after the permutation `sends`, if it met this goal before.
    pub fn turned(&self, sends: &[u8]) -> Self {
        match self {
            Goal::Same(groups) => {
                Self::same(groups.iter().map(|group| composed(group, sends).to_vec()).collect())
            }
            Goal::Tiles(wanted) => {
                Goal::Tiles(inverse(sends).iter().map(|&from| wanted[usize::from(from)].clone()).collect())
            }
        }
    }

    /// The tiles that the goal names, once for each cell that wants them.
    pub fn tiles(&self) -> impl Iterator<Item = &Text> {
        let wanted = if let Goal::Tiles(wanted) = self { &wanted[..] } else { &[] };
        wanted.iter().flatten()
    }

    /// The tile on each cell, if the goal names one for every cell.
    pub(crate) fn whole_board(&self) -> Option<Vec<Text>> {
        let Goal::Tiles(wanted) = self else { return None };
        wanted.iter().cloned().collect()
    }

    /// The cells of a `goal same` with one group.
    pub(crate) fn only_group(&self) -> Option<&[u8]> {
        match self {
            Goal::Same(groups) if groups.len() == 1 => Some(&groups[0]),
            _ => None,
        }
    }

    pub fn holds(&self, board: &[u8], tiles: &[Text]) -> bool {
        match self {
            Goal::Same(groups) => groups.iter().all(|group| common_tile(group, board).is_some()),
            Goal::Tiles(wanted) => wrong_cells(wanted, board, tiles).next().is_none(),
        }
    }

    /// The tile on all the cells of a `goal same` with one group, if `board` meets that goal.
    pub(crate) fn common_tile(&self, board: &[u8]) -> Option<u8> {
        common_tile(self.only_group()?, board)
    }

    /// Says why a board does not meet this goal.
    pub fn shortfall(&self, board: &[u8], tiles: &[Text], shape: &Shape) -> String {
        let tile_on = |cell: usize| quoted(&tiles[usize::from(board[cell])]);
        match self {
            Goal::Same(groups) => {
                let mixed =
                    groups.iter().find(|group| common_tile(group, board).is_none()).unwrap_or(&groups[0]);
                let mut found: Vec<String> = mixed.iter().map(|&cell| tile_on(cell.into())).collect();
                found.sort_ascending();
                found.dedup();
                let cells = match groups.len() {
                    1 => "the goal's cells".into(),
                    _ => {
                        format!("the cells of the group with {}", quoted(&shape.names[usize::from(mixed[0])]))
                    }
                };
                format!("{cells} then hold a mix of {}", listed(found, "and"))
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

    /// Says which tiles a board lacks for this goal, however they are arranged. Returns `None` if it lacks
    /// none.
    pub fn lack(&self, board: &[u8], tiles: &[Text]) -> Option<String> {
        let mut supplies = [0u8; 256];
        board.iter().for_each(|&tile| supplies[usize::from(tile)] += 1);
        let supply = |tile: usize| usize::from(supplies[tile]);
        match self {
            Goal::Same(groups) => groups.iter().map(Vec::len).find_map(|size| {
                let needed = groups.iter().filter(|group| group.len() >= size).count();
                let enough: usize = (0..tiles.len()).map(|tile| supply(tile) / size).sum();
                let commonest = (0..tiles.len()).rev().max_by_key(|&tile| supply(tile))?;
                (enough < needed).then(|| match enough {
                    0 => {
                        let (name, has) = (quoted(&tiles[commonest]), supply(commonest));
                        format!(
                            "the goal needs {size} of one tile, but the board's commonest, {name}, has {has}"
                        )
                    }
                    _ => format!(
                        "the goal needs {needed} sets of {size} like tiles, but the board has {enough}"
                    ),
                })
            }),
            Goal::Tiles(wanted) => {
                let mut needed: Vec<&Text> = wanted.iter().flatten().collect();
                needed.sort_ascending();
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

fn common_tile(cells: &[u8], board: &[u8]) -> Option<u8> {
    let first = board[usize::from(cells[0])];
    cells.iter().all(|&cell| board[usize::from(cell)] == first).then_some(first)
}

fn wrong_cells<'a>(
    wanted: &'a [Option<Text>],
    board: &[u8],
    tiles: &[Text],
) -> impl Iterator<Item = (usize, &'a Text)> {
    let named = wanted.iter().enumerate().filter_map(|(cell, tile)| Some((cell, tile.as_ref()?)));
    named.filter(move |&(cell, tile)| tiles[usize::from(board[cell])] != *tile)
}
