//! A graph or a maze in `export json`. A maze is exported with its nodes and edges too, so that a program which knows
//! only graphs can load it.

use std::collections::BTreeMap;

use serde::Serialize;

use super::digraph::Graph;
use crate::model::scene::{Coordinates, Route, Scene};
use crate::model::{Exact, GameData, Terrain};
use crate::search::Cost;
use crate::syntax::Text;

#[derive(Default, Serialize)]
struct Fields<'a> {
    nodes: Vec<Text>,
    edges: Vec<Edge>,
    from: Text,
    to: Vec<Text>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    estimates: BTreeMap<&'a Text, Exact>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    places: BTreeMap<&'a Text, [f64; 2]>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    maze: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    diagonals: Option<Exact>,
}

#[derive(Serialize)]
struct Edge {
    from: Text,
    to: Text,
    cost: Exact,
}

pub(super) fn of(graph: &impl Graph) -> GameData<'_> {
    let (mut fields, mut nodes) = (Fields::default(), Vec::from_iter(graph.nodes()));
    let exact = |millionths: u64| Exact(Cost::from_millionths(millionths.into()));
    match graph.scene(Route::new()) {
        Scene::Graph(map) => {
            let place = |(node, place): (_, &Option<Coordinates>)| {
                Some((node, (*place)?.map(|along| along as f64 / 1e6)))
            };
            fields.estimates = map.nodes.iter().zip(map.estimates.iter().copied().map(exact)).collect();
            fields.places = map.nodes.iter().zip(map.places).filter_map(place).collect();
        }
        Scene::Maze(maze, _) => {
            nodes.retain(|&square| maze.squares[square as usize] != Terrain::Wall);
            fields.maze = maze.written_rows(if maze.highest_price() > 9 { " " } else { "" }).collect();
            fields.diagonals = maze.diagonals.map(Exact);
        }
        Scene::Grid(_) => {}
    }
    let edges_from = |&from: &u32| {
        graph.arcs_from(from).map(move |(to, cost)| Edge {
            from: graph.name(from),
            to: graph.name(to),
            cost: exact(cost),
        })
    };
    GameData::new(Fields {
        nodes: nodes.iter().map(|&node| graph.name(node)).collect(),
        edges: nodes.iter().flat_map(edges_from).collect(),
        from: graph.name(graph.start()),
        to: graph.targets().map(|node| graph.name(node)).collect(),
        ..fields
    })
}
