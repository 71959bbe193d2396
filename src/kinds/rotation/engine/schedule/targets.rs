//! Numbers the distinct targets of a batch. Layouts with equal moves share them, whatever their file or names.

use std::sync::{Arc, Mutex, PoisonError};

use foldhash::HashMap;

use crate::kinds::rotation::target::Target;
use crate::layout::moves::Moves;

/// All that a target's tables are made from.
pub struct KnownTarget {
    /// Its key in the table cache.
    pub key: Vec<u8>,
    pub moves: Arc<Moves>,
    pub target: Target,
}

#[derive(Default)]
pub struct Targets(Mutex<Numbering>);

#[derive(Default)]
struct Numbering {
    known: Vec<KnownTarget>,
    by_key: HashMap<Vec<u8>, usize>,
}

/// The numbers that one thread has asked for, which spare most puzzles the lock and the making of a key.
#[derive(Default)]
pub struct RecentTargets(Vec<(*const Moves, Target, usize)>);

impl Targets {
    pub fn number(&self, moves: &Arc<Moves>, target: Target, recent: &mut RecentTargets) -> usize {
        let mut latest = recent.0.iter().rev().take(8);
        if let Some(&(.., number)) =
            latest.find(|(address, other, _)| *address == Arc::as_ptr(moves) && *other == target)
        {
            return number;
        }
        let parts = [&target.wanted, &target.first].into_iter().chain(&moves.sends);
        let key = [moves.cell_count as u8].into_iter().chain(parts.flatten().copied()).collect();
        let Numbering { known, by_key } = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let number = *by_key.entry(key).or_insert_with_key(|key| {
            known.push(KnownTarget { key: key.clone(), moves: moves.clone(), target: target.clone() });
            known.len() - 1
        });
        recent.0.push((Arc::as_ptr(moves), target, number));
        number
    }

    pub fn into_numbered(self) -> Vec<KnownTarget> {
        self.0.into_inner().unwrap_or_else(PoisonError::into_inner).known
    }
}
