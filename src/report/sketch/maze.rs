//! A maze and its route in characters.

use std::fmt::Write;
use std::ops::Range;

use anstyle::{AnsiColor, Style};
use foldhash::HashSet;

use super::PAGE_WIDTH;
use crate::model::scene::Route;
use crate::model::{Maze, Terrain};
use crate::report::paint::{FAINT, Paint, STRONG};

/// The side, in squares, of the part of a maze that is shown round the end of a route. It fits in an editor's hover.
const WINDOW_SIDE: usize = 21;
const ROUTE: Style = AnsiColor::Cyan.on_default().bold();

/// Text, and its width on screen.
type Line = (String, usize);

pub(super) fn whole<'a>(maze: &'a Maze, route: &Route, paint: Paint) -> impl Iterator<Item = Line> + use<'a> {
    part(maze, route, [0..maze.height(), 0..maze.width], paint)
}

pub(crate) fn near_the_end<'a>(
    maze: &'a Maze,
    route: &Route,
    paint: Paint,
) -> impl Iterator<Item = Line> + use<'a> {
    let (row, column) = route.last().map_or((0, 0), |&(square, _)| maze.place(square));
    let window = |middle: usize, count: usize| {
        let end = (middle + WINDOW_SIDE / 2 + 1).max(WINDOW_SIDE).min(count);
        end.saturating_sub(WINDOW_SIDE)..end
    };
    part(maze, route, [window(row, maze.height()), window(column, maze.width)], paint)
}

/// Draws these rows and columns of the maze. The squares of the route are in brackets, or are stars if the maze is too
/// wide for brackets.
fn part<'a>(
    maze: &'a Maze,
    route: &Route,
    [rows, columns]: [Range<usize>; 2],
    paint: Paint,
) -> impl Iterator<Item = Line> + use<'a> {
    let visited: HashSet<usize> = route.iter().map(|&(square, _)| square as usize).collect();
    let margin = rows.end.to_string().len() + 2;
    let digits = maze.highest_price().to_string().len();
    // Costs of several digits cannot be told apart unless they have room between them.
    let pitch = if digits > 1 || margin + 3 * columns.len() <= PAGE_WIDTH { digits + 2 } else { 1 };
    let numbers = column_numbers(columns.clone(), margin, pitch);
    let heading = (paint.with(FAINT, &numbers).to_string(), numbers.len());
    let line = move |row: usize| {
        let mut line = paint.with(FAINT, format_args!("{:>1$} ", row + 1, margin - 1)).to_string();
        for square in columns.clone().map(|column| row * maze.width + column) {
            let (terrain, is_visited) = (maze.squares[square], visited.contains(&square));
            let is_end = matches!(terrain, Terrain::Start | Terrain::Target);
            let style = match terrain {
                _ if is_visited => ROUTE,
                Terrain::Floor => FAINT,
                _ if is_end => STRONG,
                _ => Style::new(),
            };
            let letter = if pitch == 1 && is_visited && !is_end { "*".into() } else { terrain.written() };
            let [open, close] = if pitch == 1 {
                [""; 2]
            } else if is_visited {
                ["[", "]"]
            } else {
                [" "; 2]
            };
            let _ = write!(
                line,
                "{open}{}{close}",
                paint.with(style, format_args!("{:>digits$}", letter.as_str()))
            );
        }
        (line, margin + pitch * columns.len())
    };
    [heading].into_iter().chain(rows.map(line))
}

/// The heading line of column numbers, each right-aligned above its column. If they would touch, only every tenth is
/// given.
fn column_numbers(columns: Range<usize>, margin: usize, pitch: usize) -> String {
    let every = if columns.end.to_string().len() < pitch { 1 } else { 10 };
    let mut line = String::new();
    for (place, number) in
        (columns.start + 1..=columns.end).enumerate().filter(|(_, number)| number % every == 0)
    {
        let room = (margin + place * pitch + (pitch - 1).max(1)).saturating_sub(line.len());
        let _ = write!(line, "{number:>room$}");
    }
    line
}
