//! A puzzle's moves and goals, as the script's `games.js` reads them.
//!
//! The stamp of a sequence, a sliding puzzle, a crossing or a route is computed from this JSON, so a change to it loses readers' scores: see `stamp.rs`.

use serde::Serialize;

use super::endings;
use super::stage::Stage;
use crate::model::play::{Pattern, Play, Site, State, Tray};
use crate::model::presentation::{Instructions, ShownMove};
use crate::model::scene::Scene;
use crate::picture::figure::Point;
use crate::picture::grid::{Effect, GridPicture, Legend, rounded};
use crate::picture::subject::{Phase, Subject};
use crate::search::Cost;
use crate::syntax::Text;

/// A [`Play`] in the form that the page stores.
#[derive(Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub(super) enum GameRecord {
    Turns {
        moves: Vec<TurnRecord>,
        goals: Vec<GoalRecord>,
        #[serde(rename = "upTo")]
        up_to: Vec<Vec<Site>>,
    },
    Queues {
        rows: Vec<Vec<Site>>,
    },
    Slides(Tray),
    States {
        states: Vec<StateRecord>,
    },
    /// `ways` has, for each site, the sites that it leads to and their costs. With `directions`, as in a maze, the
    /// player chooses a direction instead of a name.
    Walk {
        start: Site,
        targets: Vec<Site>,
        ways: Vec<Vec<(Site, String)>>,
        directions: bool,
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        diagonals: bool,
    },
}

#[derive(Serialize)]
pub(super) struct StateRecord {
    #[serde(flatten)]
    state: State,
    /// The state's ending in words.
    #[serde(skip_serializing_if = "Option::is_none")]
    says: Option<String>,
}

/// A [`Pattern`] whose tiles are given by the numbers of their looks.
#[derive(Serialize)]
pub(super) struct GoalRecord {
    tiles: Vec<(Site, usize)>,
    groups: Vec<Vec<Site>>,
}

/// A move that permutes tiles, with the way in which they travel. `script/data.d.ts` explains the fields.
#[derive(Default, Serialize)]
pub(super) struct TurnRecord {
    name: Text,
    sends: Vec<(Site, Site)>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    bends: Vec<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    slide: Option<Point>,
    #[serde(skip_serializing_if = "Option::is_none")]
    spin: Option<(i32, i32, i32)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    repeats: Option<(usize, usize)>,
}

impl TurnRecord {
    fn new(ShownMove { name, sends }: ShownMove, effect: &Effect, picture: &GridPicture) -> Self {
        let record = Self { name, sends, ..Self::default() };
        match effect {
            &Effect::Power { base, times } => Self { repeats: Some((base, times)), ..record },
            Effect::Motion(motion) => Self {
                bends: Some(motion.bends())
                    .filter(|bends| bends.iter().any(|&bend| bend != 0))
                    .unwrap_or_default(),
                slide: motion.slide().map(rounded),
                spin: motion
                    .spin
                    .map(|(hub, degrees)| (picture.locate(hub), degrees))
                    .map(|((x, y), degrees)| (x, y, degrees)),
                ..record
            },
        }
    }
}

impl GameRecord {
    /// `None` if the puzzle cannot be played on the page.
    pub(super) fn new(
        subject: Subject,
        scene: &Scene,
        instructions: &Instructions,
        legend: &Legend,
        stage: &Stage,
    ) -> Option<Self> {
        Some(match subject.model.play(subject.outcome)? {
            Play::States(states) => {
                let worded = |state: State| StateRecord {
                    says: state.ending.map(|ending| endings::in_words(ending, subject.words)),
                    state,
                };
                Self::States { states: states.into_iter().map(worded).collect() }
            }
            Play::Slides(tray) => Self::Slides(tray),
            Play::Queues => Self::Queues { rows: stage.rows() },
            Play::Walk { start, targets, ways, directions } => {
                let in_digits = |ways: Vec<(Site, Cost)>| {
                    ways.into_iter().map(|(to, cost)| (to, cost.to_string())).collect()
                };
                let diagonals = matches!(scene, Scene::Maze(maze, _) if maze.diagonals.is_some());
                Self::Walk {
                    start,
                    targets,
                    ways: ways.into_iter().map(in_digits).collect(),
                    directions,
                    diagonals,
                }
            }
            Play::Turns { goals, up_to, .. } => {
                let Scene::Grid(grid) = scene else { return None };
                let picture = GridPicture::new(grid).with_moves(legend);
                let turn = |(turn, effect)| TurnRecord::new(turn, effect, &picture);
                let goal = |Pattern { tiles, groups }| GoalRecord {
                    tiles: tiles.iter().map(|(site, tile)| (*site, stage.look_of(tile))).collect(),
                    groups,
                };
                Self::Turns {
                    moves: instructions.moves.iter().cloned().zip(&legend.effects).map(turn).collect(),
                    goals: goals.into_iter().filter(|_| subject.phase != Phase::Sandbox).map(goal).collect(),
                    up_to,
                }
            }
        })
    }
}
