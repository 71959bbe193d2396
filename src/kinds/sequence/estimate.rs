//! Lower bounds on the letters that a sequence still needs.

use crate::runtime::{Budget, Lease, Stop};
use crate::search::Label;

/// How many letters are counted separately. In a larger alphabet several share a count, which only lowers the bound.
const COUNTED_LETTERS: usize = 32;
/// The most pattern databases that are used at once.
const MAX_TABLES: usize = 12;
/// Stands for the next letter of a strand that is matched completely.
const NO_LETTER: Label = Label::MAX;

/// The bound that adds up, over the letters, the most copies of the letter that any one strand still needs.
pub(super) struct LetterCounts {
    /// For each strand and each position in it, how many of each letter stand from there to the end.
    left: Vec<Vec<[u8; COUNTED_LETTERS]>>,
}

impl LetterCounts {
    pub(super) fn new(strands: &[&[Label]]) -> Self {
        let counts = |strand: &&[Label]| {
            let mut left = vec![[0; COUNTED_LETTERS]; strand.len() + 1];
            for (place, &letter) in strand.iter().enumerate().rev() {
                left[place] = left[place + 1];
                left[place][letter as usize % COUNTED_LETTERS] += 1;
            }
            left
        };
        Self { left: strands.iter().map(counts).collect() }
    }

    pub(super) fn estimate(&self, state: &[u8]) -> u32 {
        let mut most = [0u8; COUNTED_LETTERS];
        for (left, &done) in self.left.iter().zip(state) {
            most.iter_mut().zip(&left[usize::from(done)]).for_each(|(most, &count)| *most = count.max(*most));
        }
        most.iter().map(|&count| u32::from(count)).sum()
    }
}

/// The exact number of letters still needed by a group of a few strands, for every state of those strands.
pub(super) struct PatternDatabase {
    /// The number of each strand in the group, and its stride in the mixed-radix index of `needed`.
    members: Vec<(usize, usize)>,
    needed: Vec<u16>,
    _lease: Lease,
}

impl PatternDatabase {
    /// Builds databases of at most `size` entries each. Their groups overlap: each starts at another strand, and takes
    /// as many of the following strands as fit.
    pub(crate) fn cover(strands: &[&[Label]], size: usize, budget: Budget) -> Result<Vec<Self>, Stop> {
        let mut groups: Vec<Vec<usize>> = Vec::new();
        for first in 0..strands.len().min(MAX_TABLES) {
            let mut entries: usize = 1;
            let fits = |&member: &usize| {
                entries = entries.saturating_mul(strands[member].len() + 1);
                entries <= size
            };
            let mut group: Vec<usize> = (first..strands.len()).chain(0..first).take_while(fits).collect();
            group.sort_unstable();
            if !groups.contains(&group) {
                groups.push(group);
            }
        }
        groups.iter().map(|group| Self::new(strands, group, budget)).collect()
    }

    /// Fills the table by dynamic programming, from the state in which every strand is matched back to the start.
    fn new(strands: &[&[Label]], group: &[usize], budget: Budget) -> Result<Self, Stop> {
        let mut entries = 1;
        let mut members = Vec::new();
        for &member in group {
            members.push((member, entries));
            entries *= strands[member].len() + 1;
        }
        let _lease = Lease::new(budget.memory(), entries * size_of::<u16>())?;
        let mut needed = vec![0u16; entries];
        // For each strand of the group, how many letters are matched at `index`, and the letter that it needs next.
        let mut done = Vec::from_iter(group.iter().map(|&member| strands[member].len()));
        let mut waiting = vec![NO_LETTER; group.len()];
        for index in (0..entries - 1).rev() {
            if index % 4096 == 0 {
                budget.check()?;
            }
            // Counts `done` down like an odometer, in step with `index`.
            for (place, &member) in group.iter().enumerate() {
                let borrows = done[place] == 0;
                done[place] = if borrows { strands[member].len() } else { done[place] - 1 };
                waiting[place] = strands[member].get(done[place]).copied().unwrap_or(NO_LETTER);
                if !borrows {
                    break;
                }
            }
            // Plain loops, since this is most of a small puzzle's time and iterator chains are not always inlined.
            let mut least = u16::MAX;
            for &letter in &waiting {
                if letter != NO_LETTER {
                    let mut after = index;
                    for (&(_, stride), &next) in members.iter().zip(&waiting) {
                        after += if next == letter { stride } else { 0 };
                    }
                    least = least.min(needed[after]);
                }
            }
            needed[index] = least + 1;
        }
        Ok(Self { members, needed, _lease })
    }

    pub(crate) fn strand_count(&self) -> usize {
        self.members.len()
    }

    pub(super) fn estimate(&self, state: &[u8]) -> u32 {
        let index: usize =
            self.members.iter().map(|&(member, stride)| usize::from(state[member]) * stride).sum();
        self.needed[index].into()
    }
}
