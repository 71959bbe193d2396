//! Puzzles of every kind as one JSON document, for a game to load. docs/game-data.md is its schema.

use std::collections::BTreeMap;
use std::sync::Arc;

use foldhash::HashMap;
use serde::Serialize;

use super::unfit;
use crate::kinds::checkers::Crossing;
use crate::kinds::draughts::{Composition, Goal as Stipulation, Side};
use crate::kinds::rotation::Rotation;
use crate::kinds::rotation::layout::moves::Moves;
use crate::kinds::rotation::layout::{Goal, Goals, Layout};
use crate::kinds::sequence::Sequence;
use crate::model::scene::{Content, Coordinates, Grid, Map, Scene, Spot};
use crate::model::{Maze, Model, Terrain};
use crate::report::{AnswerRecord, Exact, json};
use crate::search::Cost;
use crate::session::Entry;
use crate::syntax::Text;
use crate::text::diagnostic::Diagnostic;
use crate::text::source::Source;

/// It rises only if a field goes or changes its meaning.
const VERSION: u32 = 1;

/// The layouts that the puzzles so far are played on, each as a line of JSON.
#[derive(Default)]
pub struct Layouts {
    numbers: HashMap<LayoutKey, usize>,
    lines: Vec<String>,
}

/// The address of the declared layout, and all that a puzzle can change about its rules.
type LayoutKey = (*const Layout, Arc<Moves>, Arc<Goals>);

#[derive(Serialize)]
struct LayoutRecord<'a> {
    name: &'a str,
    cells: Vec<CellRecord<'a>>,
    moves: Vec<MoveRecord<'a>>,
    goals: Vec<GoalRecord<'a>>,
}

#[derive(Serialize)]
struct CellRecord<'a> {
    name: &'a str,
    row: usize,
    column: usize,
}

#[derive(Serialize)]
struct MoveRecord<'a> {
    name: &'a str,
    sends: &'a [u8],
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum GoalRecord<'a> {
    Same(&'a [Vec<u8>]),
    Tiles(&'a [Option<Text>]),
}

#[derive(Serialize)]
struct PuzzleRecord<'a> {
    file: &'a str,
    name: &'a str,
    kind: &'a str,
    title: Option<&'a str>,
    author: Option<&'a str>,
    notes: &'a [Text],
    #[serde(flatten)]
    position: Position<'a>,
    expected: Expected<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    answer: Option<AnswerRecord<'a>>,
}

#[derive(Serialize)]
struct Expected<'a> {
    cost: Option<Exact>,
    solution: Option<&'a [Text]>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Position<'a> {
    Rotation {
        layout: usize,
        board: Vec<&'a Text>,
        colours: BTreeMap<&'a Text, String>,
    },
    Crossing {
        board: Vec<String>,
        turn: &'a str,
        goal: &'a str,
        piece: Option<String>,
    },
    Composition {
        board: Vec<String>,
        turn: &'a str,
        goal: String,
        within: Option<u16>,
        rules: &'a str,
        fen: String,
    },
    Graph {
        nodes: Vec<Text>,
        edges: Vec<EdgeRecord>,
        from: Text,
        to: Vec<Text>,
        #[serde(skip_serializing_if = "BTreeMap::is_empty")]
        estimates: BTreeMap<&'a Text, Exact>,
        #[serde(skip_serializing_if = "BTreeMap::is_empty")]
        places: BTreeMap<&'a Text, [f64; 2]>,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        maze: Vec<String>,
    },
    Sequence {
        strands: Vec<Text>,
    },
}

#[derive(Serialize)]
struct EdgeRecord {
    from: Text,
    to: Text,
    cost: Exact,
}

/// One puzzle, as a line.
pub fn export(source: &Source, entry: &Entry, layouts: &mut Layouts) -> Result<String, Diagnostic> {
    let (puzzle, credits) = (entry.puzzle, entry.puzzle.credits());
    let position = puzzle.model.as_deref().and_then(|model| position(model, layouts));
    Ok(line(&PuzzleRecord {
        file: &source.name,
        name: &puzzle.name,
        kind: puzzle.kind.keyword,
        title: credits.title.as_deref(),
        author: credits.author.as_deref(),
        notes: &credits.notes,
        position: position.ok_or_else(|| unfit(puzzle, "the schema has no fields for its kind"))?,
        expected: Expected { cost: puzzle.expected_cost().map(Exact), solution: puzzle.expected_steps() },
        answer: entry.outcome.as_ref().map(|_| AnswerRecord::new(entry, None)),
    }))
}

/// With a line for each layout and puzzle, so that changes make short diffs.
pub fn document_of(layouts: &Layouts, puzzles: &[String]) -> String {
    let (layouts, puzzles) = (layouts.lines.join(",\n"), puzzles.join(",\n"));
    format!(
        "{{\"schema\":\"puz\",\"version\":{VERSION},\"layouts\":[\n{layouts}\n],\"puzzles\":[\n{puzzles}\n]}}\n"
    )
}

fn line(record: &impl Serialize) -> String {
    let mut line = String::new();
    json::line(record, &mut line);
    line.pop();
    line
}

fn position<'a>(model: &'a dyn Model, layouts: &mut Layouts) -> Option<Position<'a>> {
    if let Some(rotation) = model.downcast::<Rotation>() {
        let tiles = rotation.tiles.iter().chain(rotation.layout.goals.written().iter().flat_map(Goal::tiles));
        let colours =
            tiles.filter_map(|tile| Some((tile, rotation.layout.colour_of(tile)?.to_string()))).collect();
        let board = rotation.tiles_on_cells().collect();
        return Some(Position::Rotation { layout: layouts.number(rotation), board, colours });
    }
    if let Some(sequence) = model.downcast::<Sequence>() {
        return Some(Position::Sequence { strands: sequence.strands().collect() });
    }
    match model.draw(&[]) {
        Scene::Grid(grid) => checkers(model, &grid),
        Scene::Graph(map) => Some(graph(&map)),
        Scene::Maze(squares, _) => Some(maze(squares)),
    }
}

fn graph<'a>(map: &Map<'a>) -> Position<'a> {
    let name = |node: usize| map.nodes[node].clone();
    let edge = |(from, to, cost)| EdgeRecord { from: name(from), to: name(to), cost: Exact(cost) };
    let estimates = map.estimates.iter().map(|&estimate| Exact(Cost::from_millionths(estimate.into())));
    let place =
        |(node, place): (_, &Option<Coordinates>)| Some((node, (*place)?.map(|along| along as f64 / 1e6)));
    Position::Graph {
        nodes: map.nodes.into(),
        edges: (map.arcs)().into_iter().map(edge).collect(),
        from: name(map.start as usize),
        to: (0..map.nodes.len()).filter(|&node| map.is_target[node]).map(name).collect(),
        estimates: map.nodes.iter().zip(estimates).collect(),
        places: map.nodes.iter().zip(map.places).filter_map(place).collect(),
        maze: Vec::new(),
    }
}

/// With its edges too, so that a program that knows only graphs can load it.
fn maze(maze: &Maze) -> Position<'_> {
    let (open, name) =
        (|| maze.squares_where(|terrain| terrain != Terrain::Wall), |square| maze.name(square));
    let gap = if maze.highest_price() > 9 { " " } else { "" };
    let row_in_letters =
        |row: &[Terrain]| Vec::from_iter(row.iter().map(|terrain| terrain.written())).join(gap);
    let edges_from = |from| {
        let edge = move |(to, cost): (u32, u32)| EdgeRecord {
            from: name(from),
            to: name(to),
            cost: Exact(Cost::whole(cost.into())),
        };
        maze.steps_from(from).map(edge)
    };
    Position::Graph {
        nodes: open().map(name).collect(),
        edges: open().flat_map(edges_from).collect(),
        from: name(maze.start()),
        to: maze.squares_where(|terrain| terrain == Terrain::Target).map(name).collect(),
        estimates: BTreeMap::new(),
        places: BTreeMap::new(),
        maze: maze.rows().map(row_in_letters).collect(),
    }
}

fn checkers<'a>(model: &'a dyn Model, grid: &Grid) -> Option<Position<'a>> {
    let letter = |spot: &Spot| match spot.content {
        Content::Piece { white, king } => Content::piece_letter(white, king),
        _ => ".",
    };
    let board = grid.rows.iter().map(|row| row.iter().map(letter).collect()).collect();
    if let Some(Crossing { side, piece, .. }) = model.downcast() {
        let (turn, piece) = (Side::NAMES[*side as usize], piece.map(|square| square.to_string()));
        return Some(Position::Crossing { board, turn, goal: "cross", piece });
    }
    let composition: &Composition = model.downcast()?;
    let (goal, within) = match composition.goal {
        Stipulation::QuickestWin(within) => ("win".into(), within),
        Stipulation::Win(side) => (format!("{} wins", Side::NAMES[side as usize]), None),
        Stipulation::Draw => ("draw".into(), None),
    };
    let (turn, rules) = (Side::NAMES[composition.side() as usize], composition.game.rules().name);
    Some(Position::Composition { board, turn, goal, within, rules, fen: composition.fen() })
}

impl Layouts {
    fn number(&mut self, rotation: &Rotation) -> usize {
        let Layout { name, shape, moves, goals, .. } = &*rotation.layout;
        *self.numbers.entry((Arc::as_ptr(&rotation.declared), moves.clone(), goals.clone())).or_insert_with(
            || {
                let cells = shape.names.iter().zip(shape.places()).map(|(name, (row, column))| CellRecord {
                    name,
                    row,
                    column,
                });
                let moves =
                    moves.names.iter().zip(&moves.sends).map(|(name, sends)| MoveRecord { name, sends });
                let goals = goals.iter().map(|goal| match goal {
                    Goal::Same(groups) => GoalRecord::Same(groups),
                    Goal::Tiles(tiles) => GoalRecord::Tiles(tiles),
                });
                self.lines.push(line(&LayoutRecord {
                    name,
                    cells: cells.collect(),
                    moves: moves.collect(),
                    goals: goals.collect(),
                }));
                self.lines.len() - 1
            },
        )
    }
}
