//! Imports a maze that is drawn as text, a matrix of 0 and 1, or a MovingAI map.

mod legend;
mod moving_ai;
mod rows;

use std::collections::BTreeMap;

use legend::Legend;
use rows::{Row, fault};

use super::{Imported, block_head};
use crate::kinds::graph;
use crate::model::scene::Place;
use crate::model::{Maze, Terrain, name_at, place_called};
use crate::text::diagnostic::Diagnostic;
use crate::text::source::{Source, Span};

/// What the user says of a grid. Rows and columns are counted from 0.
pub struct Options {
    pub from: Option<Place>,
    pub to: Option<Place>,
    /// The characters of the walls, in place of the usual ones.
    pub walls: Option<String>,
}

/// Reads the value of `--from` or `--to`.
pub fn place(name: &str) -> Result<Place, &'static str> {
    place_called(&name.trim().to_ascii_lowercase())
        .ok_or("expected a row and a column, counted from 1, as in r2c3")
}

pub fn import(source: &Source, options: &Options) -> Imported {
    Imported::until_a_fault(source, |imported| {
        let is_map = moving_ai::is_map(source);
        let rows = if is_map { moving_ai::read(source) } else { rows::read(source) }?;
        let Some(width) = rows.first().map(|row| row.squares.len()).filter(|&width| width > 0) else {
            return Ok(());
        };
        check_ends(&rows, options, is_map)?;
        let meanings = if is_map { moving_ai::meanings() } else { Legend::new(&rows, options).meanings()? };
        let squares = squares(&rows, &meanings, options)?;
        let maze = Maze { width, squares, diagonals: is_map.then_some(moving_ai::DIAGONALS) };
        let digit = ['0', '1'].into_iter().find(|digit| meanings.get(digit) == Some(&Terrain::Wall));
        imported
            .remarks
            .extend(digit.filter(|_| options.walls.is_none()).map(|digit| format!("with {digit} as a wall")));
        imported.puzzles = 1;
        imported.draft.block(block_head(&graph::KIND, source), |draft| {
            draft.block("maze", |draft| maze.written_rows(" ").for_each(|row| draft.line(row)));
            maze.diagonals.iter().for_each(|factor| draft.line(format_args!("diagonals {factor}")));
        });
        Ok(())
    })
}

fn check_ends(rows: &[Row], Options { from, to, .. }: &Options, is_map: bool) -> Result<(), Diagnostic> {
    let last = (rows.len() - 1, rows[0].squares.len() - 1);
    let outside = [from, to].into_iter().flatten().find(|(row, column)| *row > last.0 || *column > last.1);
    let message = match outside {
        Some(&place) => format!("there is no square {}: the last is {}", name_at(place), name_at(last)),
        None if from.is_some() && from == to => "`--from` and `--to` name the same square".into(),
        None if is_map && from.and(*to).is_none() => {
            return Err(fault(Span::default(), "a map has no start and no goal").help(
                "place them with `--from` and `--to`; a scenario's x and y are the square r(y+1)c(x+1)",
            ));
        }
        None => return Ok(()),
    };
    Err(fault(rows[0].span, message))
}

/// The terrain of each square, with the ends that the options place. A character without a meaning stands only there.
fn squares(
    rows: &[Row],
    meanings: &BTreeMap<char, Terrain>,
    options: &Options,
) -> Result<Vec<Terrain>, Diagnostic> {
    let terrain = |character| meanings.get(character).copied().unwrap_or(Terrain::Floor);
    let mut squares = Vec::from_iter(rows.iter().flat_map(|row| &row.squares).map(terrain));
    for (place, end, option) in
        [(options.from, Terrain::Start, "--from"), (options.to, Terrain::Target, "--to")]
    {
        let Some((row, column)) = place else { continue };
        if std::mem::replace(&mut squares[row * rows[0].squares.len() + column], end) == Terrain::Wall {
            let message = format!("`{option} {}` is on a wall", name_at((row, column)));
            return Err(
                fault(rows[row].span, message).help("rows and columns are counted from 1, from the top left")
            );
        }
    }
    Ok(squares)
}
