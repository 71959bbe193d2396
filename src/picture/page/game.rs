//! A puzzle's moves, as the script's `games.js` reads them.

use foldhash::HashMap;
use serde::Serialize;

use super::stage::Stage;
use crate::model::play::{Pattern, Play, Site, State};
use crate::model::presentation::{Instructions, ShownMove};
use crate::model::scene::Scene;
use crate::picture::figure::Point;
use crate::picture::moves::Legend;
use crate::picture::subject::Subject;
use crate::search::Cost;
use crate::syntax::Text;

/// The most bits of choice along the solution, for each level of difficulty but the last.
const LEVELS: [f64; 4] = [6.0, 12.0, 21.0, 32.0];

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum Game {
    Turns {
        moves: Vec<Turn>,
        goals: Vec<Goal>,
        #[serde(rename = "upTo")]
        up_to: Vec<Vec<Site>>,
    },
    Queues {
        rows: Vec<Vec<Site>>,
    },
    States {
        states: Vec<State>,
    },
    /// For each site, where its ways lead and what they cost. Those of a maze have `directions` instead of names.
    Walk {
        start: Site,
        targets: Vec<Site>,
        ways: Vec<Vec<(Site, String)>>,
        directions: bool,
    },
}

/// A [`Pattern`] with looks for its tiles.
#[derive(Serialize)]
pub struct Goal {
    tiles: Vec<(Site, usize)>,
    groups: Vec<Vec<Site>>,
}

#[derive(Serialize)]
pub struct Turn {
    name: Text,
    sends: Vec<(Site, Site)>,
    /// The way that its line moves, if it has an arrow.
    #[serde(skip_serializing_if = "Option::is_none")]
    slide: Option<Point>,
}

impl Game {
    /// `None` if it cannot be played.
    pub fn new(
        subject: Subject,
        start: &Scene,
        instructions: &Instructions,
        legend: &Legend,
        stage: &Stage,
    ) -> Option<Self> {
        Some(match subject.model.play(subject.outcome)? {
            Play::States(states) => Self::States { states },
            Play::Queues => Self::Queues { rows: stage.rows() },
            Play::Walk { start, targets, ways, directions } => {
                let in_digits = |ways: Vec<(Site, Cost)>| {
                    ways.into_iter().map(|(to, cost)| (to, cost.to_string())).collect()
                };
                Self::Walk { start, targets, ways: ways.into_iter().map(in_digits).collect(), directions }
            }
            Play::Turns { goals, up_to, .. } => {
                let Scene::Grid(grid) = start else { return None };
                let sites: HashMap<_, Site> = grid.sites().map(|(place, _)| place).zip(0..).collect();
                let turn = |(number, turn): (usize, &ShownMove)| Turn {
                    name: turn.name.clone(),
                    sends: turn.sends.iter().map(|(from, to)| (sites[from], sites[to])).collect(),
                    slide: legend
                        .slides
                        .iter()
                        .find(|slide| slide.number == number)
                        .map(|slide| slide.direction),
                };
                let goal = |Pattern { tiles, groups }| Goal {
                    tiles: tiles.iter().map(|(site, tile)| (*site, stage.look_of(tile))).collect(),
                    groups,
                };
                Self::Turns {
                    moves: instructions.moves.iter().enumerate().map(turn).collect(),
                    goals: goals.into_iter().map(goal).collect(),
                    up_to,
                }
            }
        })
    }

    /// From 1 to 5, by how many ways there are to go wrong along the `line`.
    pub fn level(&self, line: &[Text]) -> Option<usize> {
        let bits = |choices: usize| (choices.max(2) as f64).log2();
        let total = match self {
            _ if line.is_empty() => return None,
            Self::Turns { moves, .. } => bits(moves.len() - 1) * line.len() as f64,
            Self::Queues { rows } => bits(rows.len().min(4)) * line.len() as f64,
            Self::Walk { .. } => line.len() as f64,
            Self::States { states } => {
                let passed = line.iter().scan(&states[0], |state, name| {
                    let next = state.moves.iter().find(|step| step.name == *name)?.next;
                    Some(std::mem::replace(state, &states[next]))
                });
                passed.filter(|state| state.moves.len() > 1).map(|state| bits(state.moves.len())).sum()
            }
        };
        Some(1 + LEVELS.iter().filter(|&&most| total > most).count())
    }
}
