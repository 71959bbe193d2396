//! A traced search as data, through which the playground steps. `editors/web/src/playground/search/recording.ts`
//! explains the fields.

use foldhash::HashMap;
use serde::Serialize;

use super::figure::{Figure, Point};
use super::graph::GraphPicture;
use super::maze::MazePicture;
use super::palette::Palette;
use super::thumbnail::analysis_board;
use crate::model::scene::Scene;
use crate::model::{Model, Run, Verdict};
use crate::search::{Fate, Label, Node, Taken};
use crate::syntax::Text;

const MARGIN: i32 = 8;
const MAZE_ROOM: Point = (560, 420);
/// The recording ends with the step at which it has more nodes than this, so that its tree stays quick to draw.
const MAX_NODES: usize = 4000;

#[derive(Serialize)]
pub struct Recording<'a> {
    title: String,
    ending: String,
    taken: u64,
    nodes: Vec<NodeRecord<'a>>,
    steps: Vec<StepRecord>,
    map: Option<MapRecord>,
    start: Option<String>,
}

#[derive(Serialize)]
struct NodeRecord<'a> {
    name: &'a Text,
    values: String,
    entry: String,
    parent: Option<usize>,
    iteration: usize,
    site: Option<Label>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct StepRecord {
    node: usize,
    says: String,
    is_leaf: bool,
    goal: Option<usize>,
    discarded: Vec<usize>,
    frontier: Vec<usize>,
    frontier_size: usize,
    board: Option<String>,
}

#[derive(Serialize)]
struct MapRecord {
    svg: String,
    size: Point,
    boxes: Vec<(Point, Point)>,
    route: Vec<u32>,
    #[serde(skip)]
    start: u32,
}

/// What tells a node from all others: its iteration, and its [`Node::from`] and [`Node::goal`].
type Key = (usize, Option<(usize, Label)>, Option<Label>);

impl<'a> Recording<'a> {
    /// How many nodes are worth tracing. Each step on a board has a picture of its own.
    pub fn length(model: &dyn Model) -> usize {
        if has_boards(model) { 300 } else { 1000 }
    }

    pub fn new(model: &dyn Model, run: &'a Run, proved: &Verdict) -> Self {
        let (palette, has_boards) = (Palette::new([model].into_iter()), has_boards(model));
        let board = |steps: &[Text]| has_boards.then(|| analysis_board(model, steps, &palette))?;
        let map = MapRecord::new(model, run);
        let (mut nodes, mut steps, mut indices) = (Vec::new(), Vec::new(), HashMap::<Key, usize>::default());
        let mut iterations =
            run.iterations.iter().enumerate().flat_map(|(index, one)| (0..one.taken).map(move |_| index));
        for taken @ Taken { node, fate, children, frontier, .. } in &run.traced {
            let iteration = iterations.next().unwrap_or(0);
            let key = |node: &Node| (iteration, node.from, node.goal);
            for node in [node].into_iter().chain(children).chain(frontier) {
                if !indices.contains_key(&key(node)) {
                    nodes.push(NodeRecord {
                        name: run.short_name(node),
                        values: run.brief_values(node),
                        entry: run.frontier_entry(node),
                        parent: run.parent(node).map(|parent| indices[&key(parent)]),
                        iteration,
                        site: map.as_ref().map(|map| node.label().unwrap_or(map.start)),
                    });
                    indices.insert(key(node), nodes.len() - 1);
                }
            }
            let bound = run
                .iterations
                .get(iteration)
                .map(|one| format!("{} {}: ", run.algorithm.name_of_bound(), one.bound));
            // A node has the goal of its parent.
            let discarded =
                taken.discarded.iter().map(|&from| (iteration, Some(from), run.traced[from.0].node.goal));
            steps.push(StepRecord {
                node: indices[&key(node)],
                says: bound.unwrap_or_default() + &run.account_of(taken),
                is_leaf: matches!(fate, Fate::CutOff | Fate::Cycle),
                goal: taken.goal().map(|goal| indices[&key(goal)]),
                discarded: discarded.map(|key| indices[&key]).collect(),
                frontier: frontier.iter().map(|node| indices[&key(node)]).collect(),
                frontier_size: taken.frontier_size,
                board: run.steps_to(node).and_then(|steps| board(&steps)),
            });
            if nodes.len() > MAX_NODES {
                break;
            }
        }
        Self {
            title: run.title(),
            ending: run.ending(proved),
            taken: run.effort.taken,
            nodes,
            steps,
            map,
            start: board(&[]),
        }
    }
}

fn has_boards(model: &dyn Model) -> bool {
    matches!(model.draw(&[]), Scene::Grid(_))
}

impl MapRecord {
    /// `None` for a board, or a graph that is too large to draw.
    fn new(model: &dyn Model, run: &Run) -> Option<Self> {
        let (figure, boxes, start): (Figure, Vec<_>, _) = match model.draw(&[]) {
            Scene::Grid(_) => return None,
            Scene::Graph(map) => {
                let picture = GraphPicture::new(&map).ok()?;
                (picture.figure(), picture.centres().into_iter().zip(picture.sizes()).collect(), map.start)
            }
            Scene::Maze(maze, route) => {
                let picture = MazePicture::new(maze, &route, MAZE_ROOM).ok()?;
                let with_size = |centre| (centre, (picture.pitch, picture.pitch));
                (picture.figure(), picture.centres().into_iter().map(with_size).collect(), maze.start())
            }
        };
        let route = match model.draw(run.steps().unwrap_or_default()) {
            Scene::Graph(map) => map.route,
            Scene::Maze(_, route) => route,
            Scene::Grid(_) => return None,
        };
        Some(Self {
            svg: figure.svg("The map", MARGIN).0,
            size: (figure.width + 2 * MARGIN, figure.height + 2 * MARGIN),
            boxes: boxes.into_iter().map(|((x, y), size)| ((x + MARGIN, y + MARGIN), size)).collect(),
            route: route.into_iter().map(|(site, _)| site).collect(),
            start,
        })
    }
}
