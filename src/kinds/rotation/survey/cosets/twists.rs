//! The boards of one block, and how each twist renumbers them.

use crate::kinds::rotation::layout::moves::{composed, permuted};
use crate::kinds::rotation::survey::board_set::BoardSet;
use crate::runtime::{Budget, Meter, Stop};

pub const MAX_BLOCK: usize = 4096;
const MAX_ENTRIES: usize = 1 << 24;
/// So many twists are tried as factors of the others.
const FACTORS: usize = 8;

pub struct TwistTables<'a> {
    pub members: BoardSet<'a>,
    /// For each twist and board, the board's number after it, and the number of the board that gets this one.
    forward: Vec<u16>,
    backward: Vec<u16>,
    _memory_for_tables: Meter<'a>,
}

impl<'a> TwistTables<'a> {
    /// For all that the `twists` make of `root`. `None` if that is too much.
    pub fn new(twists: &BoardSet, root: &[u8], budget: Budget<'a>) -> Result<Option<Self>, Stop> {
        let (basic, products) = factorised(twists);
        let (mut members, mut meter) = (BoardSet::new(root.len(), usize::MAX, budget), Meter::new(budget));
        members.insert(root)?;
        let (mut images, mut done) = (Vec::new(), 0);
        while done < members.len() {
            meter.spend(2 * size_of::<u16>() * (basic.len() + twists.len()))?;
            for &twist in &basic {
                images.push(members.insert(&permuted(twists.get(twist), members.get(done)))?.0 as u16);
                if members.len() > MAX_BLOCK || members.len() * twists.len() > MAX_ENTRIES {
                    return Ok(None);
                }
            }
            done += 1;
        }
        let size = members.len();
        let (mut forward, mut backward) = (vec![0; size * twists.len()], vec![0; size * twists.len()]);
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

    pub fn forward(&self, twist: u32) -> &[u16] {
        &self.forward[twist as usize * self.members.len()..][..self.members.len()]
    }

    pub fn backward(&self, twist: u32) -> &[u16] {
        &self.backward[twist as usize * self.members.len()..][..self.members.len()]
    }
}

/// Some twists, and each of the others with two earlier ones whose product it is. A product's table needs no hashing.
fn factorised(twists: &BoardSet) -> (Vec<usize>, Vec<[usize; 3]>) {
    let (mut basic, mut products, mut is_known) = (Vec::new(), Vec::new(), vec![false; twists.len()]);
    for twist in 0..twists.len() {
        let mut waiting = Vec::from_iter((!std::mem::replace(&mut is_known[twist], true)).then_some(twist));
        basic.extend(&waiting);
        while let Some(first) = waiting.pop() {
            for &second in basic.iter().take(FACTORS) {
                let product = twists.number(&composed(twists.get(first), twists.get(second)));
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
