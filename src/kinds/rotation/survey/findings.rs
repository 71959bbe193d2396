//! Everything that `puz explore` reports about a rotation.

use num_bigint::BigUint;

use super::layers::Boards;
use super::space::{Space, arrangements};
use super::surveyor::{Effort, Surveyor};
use super::symmetry::Symmetries;
use crate::kinds::rotation::Rotation;
use crate::model::rearrange::SeededRng;
use crate::runtime::{Budget, Stop};

/// How many of the farthest boards are shown.
const FARTHEST_SHOWN: usize = 3;
/// How many of the farthest boards are examined to find some that are not symmetric to one another.
const FARTHEST_EXAMINED: usize = 24;

#[derive(Default)]
pub struct Findings {
    /// The number of ways to arrange the tiles, solvable or not.
    pub arrangements: BigUint,
    /// How many boards have each cost.
    pub by_cost: Vec<BigUint>,
    /// How many boards of each cost have exactly one shortest solution, if that was asked for.
    pub unique_by_cost: Option<Vec<BigUint>>,
    /// Why the survey ended early, if it did. There may then be boards of higher costs.
    pub stop: Option<Stop>,
    /// A few boards of the greatest cost, no two of them known to be symmetric. It is empty if the survey
    /// ended early.
    pub farthest: Vec<Rotation>,
    /// `None` if the symmetries are too many, or could not be found within the budget.
    pub symmetries: Option<SymmetriesFound>,
}

pub struct SymmetriesFound {
    pub count: usize,
    pub names: Vec<&'static str>,
}

impl Findings {
    /// `show` is given the findings so far, after each cost has been counted.
    pub fn of(rotation: &Rotation, wanted: Boards, budget: Budget, show: fn(&Self)) -> Self {
        let symmetries = Symmetries::of(&rotation.layout, budget).ok().flatten();
        let found =
            |all: &Symmetries| SymmetriesFound { count: all.count(), names: all.names(&rotation.layout) };
        let mut findings = Self {
            arrangements: arrangements(&rotation.board),
            unique_by_cost: (wanted == Boards::Unique).then(Vec::new),
            symmetries: symmetries.as_ref().map(found),
            ..Self::default()
        };
        let space = Space::new(rotation);
        let surveyor = &mut Surveyor::new(&space, wanted, Effort::ANY, budget);
        findings.stop = findings.count_layers(surveyor, show).err();
        if findings.stop.is_none() {
            // The counts are complete even if no time is left to pick examples.
            let _ = findings.pick_farthest(surveyor, symmetries.as_ref());
        }
        findings
    }

    pub fn boards(&self) -> BigUint {
        self.by_cost.iter().sum()
    }

    pub fn greatest_cost(&self) -> Option<usize> {
        self.by_cost.len().checked_sub(1).filter(|_| self.stop.is_none())
    }

    fn count_layers(&mut self, surveyor: &mut Surveyor, show: fn(&Self)) -> Result<(), Stop> {
        while surveyor.seek(self.by_cost.len())? {
            let all = surveyor.count(Boards::All)?;
            if let Some(unique) = &mut self.unique_by_cost {
                unique.push(surveyor.count(Boards::Unique)?);
            }
            self.by_cost.push(all);
            show(self);
        }
        Ok(())
    }

    fn pick_farthest(
        &mut self,
        surveyor: &mut Surveyor,
        symmetries: Option<&Symmetries>,
    ) -> Result<(), Stop> {
        let Some(cost) = self.greatest_cost() else { return Ok(()) };
        surveyor.seek(cost)?;
        let (mut sample, mut keys) = (surveyor.sample(Boards::All, &mut SeededRng::new(0))?, Vec::new());
        for _ in 0..FARTHEST_EXAMINED {
            let Some(board) = sample.next()? else { break };
            let key = symmetries.map(|symmetries| symmetries.key(&board));
            if key.is_none() || !keys.contains(&key) {
                keys.push(key);
                self.farthest.push(board);
            }
            if self.farthest.len() == FARTHEST_SHOWN {
                break;
            }
        }
        Ok(())
    }
}
