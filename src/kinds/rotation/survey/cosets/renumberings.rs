//! The boards of one block, and a table of how each renumbering permutes them.

use crate::kinds::rotation::layout::moves::{composed, permuted};
use crate::kinds::rotation::survey::board_set::BoardSet;
use crate::runtime::{Budget, Meter, Stop};

/// The most boards that a block may have.
pub(crate) const MAX_BLOCK: usize = 4096;
/// The limit on renumberings times the boards of a block.
const MAX_ENTRIES: usize = 1 << 24;
/// How many of the basic renumberings are tried as factors of the others.
const FACTORS: usize = 8;

pub(super) struct RenumberingTables<'a> {
    pub members: BoardSet<'a>,
    /// For each renumbering and board, the board's new number.
    forward: Vec<u16>,
    /// The inverse of each table in `forward`.
    backward: Vec<u16>,
    _memory_for_tables: Meter<'a>,
}

impl<'a> RenumberingTables<'a> {
    /// Builds the tables for the orbit of `root` under `renumberings`. Returns `None` if the orbit or the
    /// tables would be too large.
    pub(super) fn new(
        renumberings: &BoardSet,
        root: &[u8],
        budget: Budget<'a>,
    ) -> Result<Option<Self>, Stop> {
        let (basic, products) = factorised(renumberings);
        let (mut members, mut meter) = (BoardSet::new(root.len(), usize::MAX, budget), Meter::new(budget));
        members.insert(root)?;
        let (mut images, mut done) = (Vec::new(), 0);
        while done < members.len() {
            meter.spend(2 * size_of::<u16>() * (basic.len() + renumberings.len()))?;
            for &renumbering in &basic {
                images.push(
                    members.insert(&permuted(renumberings.get(renumbering), members.get(done)))?.0 as u16,
                );
                if members.len() > MAX_BLOCK || members.len() * renumberings.len() > MAX_ENTRIES {
                    return Ok(None);
                }
            }
            done += 1;
        }
        let size = members.len();
        let (mut forward, mut backward) =
            (vec![0; size * renumberings.len()], vec![0; size * renumberings.len()]);
        for (place, &image) in images.iter().enumerate() {
            forward[basic[place % basic.len()] * size + place / basic.len()] = image;
        }
        for [product, first, second] in products {
            for member in 0..size {
                forward[product * size + member] =
                    forward[second * size + usize::from(forward[first * size + member])];
            }
        }
        for (forward, backward) in forward.chunks(size).zip(backward.chunks_mut(size)) {
            forward.iter().zip(0..).for_each(|(&image, member)| backward[usize::from(image)] = member);
        }
        Ok(Some(Self { members, forward, backward, _memory_for_tables: meter }))
    }

    pub(super) fn forward(&self, renumbering: u32) -> &[u16] {
        &self.forward[renumbering as usize * self.members.len()..][..self.members.len()]
    }

    pub(super) fn backward(&self, renumbering: u32) -> &[u16] {
        &self.backward[renumbering as usize * self.members.len()..][..self.members.len()]
    }
}

/// Splits the renumberings into basic ones and products. Each product is given as `[product, first, second]`,
/// after both its factors. A product's table is composed from its factors' tables, which needs no hashing.
fn factorised(renumberings: &BoardSet) -> (Vec<usize>, Vec<[usize; 3]>) {
    let (mut basic, mut products, mut is_known) = (Vec::new(), Vec::new(), vec![false; renumberings.len()]);
    for renumbering in 0..renumberings.len() {
        let mut waiting =
            Vec::from_iter((!std::mem::replace(&mut is_known[renumbering], true)).then_some(renumbering));
        basic.extend(&waiting);
        while let Some(first) = waiting.pop() {
            for &second in basic.iter().take(FACTORS) {
                let product =
                    renumberings.number(&composed(renumberings.get(first), renumberings.get(second)));
                if let Some(product) = product.filter(|&product| !is_known[product]) {
                    is_known[product] = true;
                    products.push([product, first, second]);
                    waiting.push(product);
                }
            }
        }
    }
    (basic, products)
}
