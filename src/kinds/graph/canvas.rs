//! A maze as a canvas. It need not have its start or a target yet.

use std::collections::BTreeSet;

use super::{Keyword, maze_rows};
use crate::kinds::rotation::layout::Layouts;
use crate::model::canvas::{Brush, Canvas, Item, Paint, Rewrite, Site};
use crate::model::scene::{Route, Scene};
use crate::model::schema::{Checked, Context, Slot, Statements};
use crate::model::{Maze, Terrain};
use crate::syntax::Text;

/// The costs that are offered beside those that the maze has.
const USUAL_COSTS: [u32; 4] = [2, 3, 5, 9];

struct WrittenMaze {
    maze: Maze,
    rows: Vec<Vec<Item>>,
}

pub(super) fn read(
    statements: &Statements,
    _: &Layouts,
    cx: &mut Context,
) -> Checked<Option<Box<dyn Canvas>>> {
    let Some(statement) = statements.optional(Slot::EDGES)?.filter(|given| given.is(Keyword::Maze)) else {
        return Ok(None);
    };
    let (maze, rows) = maze_rows::read_items(statement, cx)?;
    Ok((maze.width > 0).then(|| Box::new(WrittenMaze { maze, rows }) as _))
}

impl Canvas for WrittenMaze {
    fn scene(&self) -> Scene<'_> {
        Scene::Maze(&self.maze, Route::new())
    }

    fn sites(&self) -> Vec<Site> {
        let site = |(square, terrain): (u32, &Terrain)| Site {
            place: self.maze.place(square),
            label: self.maze.name(square),
            brush: terrain.written(),
        };
        (0..).zip(&self.maze.squares).map(site).collect()
    }

    fn brushes(&self) -> Vec<Brush> {
        let price = |terrain: &Terrain| if let Terrain::Priced(cost) = *terrain { Some(cost) } else { None };
        let costs = BTreeSet::from_iter(self.maze.squares.iter().filter_map(price).chain(USUAL_COSTS));
        let brush = |terrain: Terrain| {
            let label = match terrain {
                Terrain::Wall => "Wall".into(),
                Terrain::Floor => "Floor".into(),
                Terrain::Start => "Start".into(),
                Terrain::Target => "Target".into(),
                Terrain::Priced(cost) => format!("Cost {cost}"),
            };
            Brush { name: terrain.written(), label, paint: Paint::Terrain(terrain) }
        };
        let plain = [Terrain::Wall, Terrain::Floor, Terrain::Start, Terrain::Target];
        plain.into_iter().chain(costs.into_iter().map(Terrain::Priced)).map(brush).collect()
    }

    fn write(&self, held: &[Text]) -> Vec<Rewrite> {
        vec![Rewrite::Items { old: self.rows.clone(), new: held.into() }]
    }
}
