//! Gathers everything that `puz explore` reports about a rotation.

use std::sync::Arc;

use super::layers::Boards;
use super::space::{Space, arrangements};
use super::surveyor::{Effort, Surveyor};
use super::symmetry::Symmetries;
use crate::kinds::rotation::Rotation;
use crate::model::DynEq;
use crate::model::rearrange::SeededRng;
use crate::model::survey::{FARTHEST_EXAMINED, FARTHEST_SHOWN, Findings, Survey, SymmetriesFound};
use crate::runtime::{Budget, Stop};

impl Survey for Rotation {
    fn space(&self) -> Box<dyn DynEq> {
        let mut sorted = self.clone();
        sorted.board.sort_unstable();
        Box::new(sorted)
    }

    fn survey(&self, counts_unique: bool, budget: Budget, show: fn(&Findings)) -> Findings {
        let symmetries = Symmetries::of(&self.layout, budget).ok().flatten();
        let found = |all: &Symmetries| SymmetriesFound { count: all.count(), names: all.names(&self.layout) };
        let mut findings = Findings {
            arrangements: arrangements(&self.board),
            unique_by_cost: counts_unique.then(Vec::new),
            symmetries: symmetries.as_ref().map(found),
            ..Findings::default()
        };
        let (space, wanted) = (Space::new(self), if counts_unique { Boards::Unique } else { Boards::All });
        let surveyor = &mut Surveyor::new(&space, wanted, Effort::ANY, budget);
        findings.stop = count_layers(&mut findings, surveyor, show).err();
        if findings.stop.is_none() {
            // The counts are complete even if no time is left to pick examples.
            let _ = pick_farthest(&mut findings, surveyor, symmetries.as_ref());
        }
        findings
    }
}

fn count_layers(findings: &mut Findings, surveyor: &mut Surveyor, show: fn(&Findings)) -> Result<(), Stop> {
    while surveyor.seek(findings.by_cost.len())? {
        let all = surveyor.count(Boards::All)?;
        if let Some(unique) = &mut findings.unique_by_cost {
            unique.push(surveyor.count(Boards::Unique)?);
        }
        findings.by_cost.push(all);
        show(findings);
    }
    Ok(())
}

fn pick_farthest(
    findings: &mut Findings,
    surveyor: &mut Surveyor,
    symmetries: Option<&Symmetries>,
) -> Result<(), Stop> {
    let Some(cost) = findings.greatest_cost() else { return Ok(()) };
    surveyor.seek(cost)?;
    let (mut sample, mut keys) = (surveyor.sample(Boards::All, &mut SeededRng::new(0))?, Vec::new());
    for _ in 0..FARTHEST_EXAMINED {
        let Some(board) = sample.next()? else { break };
        let key = symmetries.map(|symmetries| symmetries.key(&board));
        if key.is_none() || !keys.contains(&key) {
            keys.push(key);
            findings.farthest.push(Arc::new(board));
        }
        if findings.farthest.len() == FARTHEST_SHOWN {
            break;
        }
    }
    Ok(())
}
