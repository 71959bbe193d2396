//! Numbers the distinct targets of a batch. Layouts with equal moves share them, whatever their file or names.

use parking_lot::Mutex;
use std::sync::Arc;

use foldhash::HashMap;

use crate::kinds::rotation::layout::moves::{Cells, Moves};
use crate::kinds::rotation::target::Target;

const RECENT: usize = 8;

/// A target with its moves, which together determine its tables.
pub(crate) struct KnownTarget<'a> {
    pub moves: &'a Arc<Moves>,
    pub target: Target,
}

impl KnownTarget<'_> {
    /// The key of this target's tables in the table cache.
    pub(crate) fn key(&self) -> Vec<u8> {
        let mut key = vec![self.moves.cell_count as u8];
        for part in [&self.target.wanted, &self.target.first].into_iter().chain(&self.moves.sends) {
            key.extend_from_slice(part);
        }
        key
    }
}

#[derive(Default)]
pub(super) struct Targets<'a>(Mutex<Numbering<'a>>);

#[derive(Default)]
struct Numbering<'a> {
    known: Vec<KnownTarget<'a>>,
    /// Sets of moves are numbered too, so that each is hashed only once.
    moves_by_address: HashMap<usize, usize>,
    moves_by_value: HashMap<&'a [Cells], usize>,
    targets: HashMap<(usize, Target), usize>,
}

/// One thread's cache of the targets that it has numbered last, so that most puzzles need not take the lock.
#[derive(Default)]
pub(super) struct RecentTargets(Vec<(usize, Target, usize)>);

impl<'a> Targets<'a> {
    pub(super) fn number(&self, moves: &'a Arc<Moves>, target: Target, recent: &mut RecentTargets) -> usize {
        let address = Arc::as_ptr(moves).addr();
        if let Some(&(.., number)) = recent.0.iter().find(|other| other.0 == address && other.1 == target) {
            return number;
        }
        let Numbering { known, moves_by_address, moves_by_value, targets } = &mut *self.0.lock();
        let moves_number = *moves_by_address.entry(address).or_insert_with(|| {
            let next = moves_by_value.len();
            *moves_by_value.entry(&moves.sends).or_insert(next)
        });
        let number = *targets.entry((moves_number, target.clone())).or_insert_with(|| {
            known.push(KnownTarget { moves, target: target.clone() });
            known.len() - 1
        });
        recent.0.truncate(RECENT - 1);
        recent.0.insert(0, (address, target, number));
        number
    }

    pub(crate) fn into_numbered(self) -> Vec<KnownTarget<'a>> {
        self.0.into_inner().known
    }
}
