//! The `.map` files of the MovingAI benchmarks: `type octile`, `height N`, `width N`, `map`, and then the rows.

use std::collections::BTreeMap;

use super::rows::{Row, fault};
use crate::convert::lines;
use crate::model::Terrain;
use crate::search::Cost;
use crate::text::diagnostic::Diagnostic;
use crate::text::prose::{counted, quoted};
use crate::text::source::{Source, Span};

/// The square root of 2, to the six places that a cost has.
pub(super) const DIAGONALS: Cost = Cost::from_millionths(1_414_214);
/// Plain ground and swamp.
const FLOOR: &str = ".GS";
/// Out of bounds, trees, and water, which cannot be entered from land.
const WALLS: &str = "@OTW";

pub(super) fn is_map(source: &Source) -> bool {
    source.text.trim_start().get(..5).is_some_and(|start| start.eq_ignore_ascii_case("type "))
}

pub(super) fn meanings() -> BTreeMap<char, Terrain> {
    FLOOR
        .chars()
        .map(|floor| (floor, Terrain::Floor))
        .chain(WALLS.chars().map(|wall| (wall, Terrain::Wall)))
        .collect()
}

pub(super) fn read(source: &Source) -> Result<Vec<Row>, Diagnostic> {
    let mut lines = lines(source).filter(|&line| !source.slice(line).trim().is_empty());
    let mut sizes: [Option<(Span, usize)>; 2] = [None; 2];
    for line in lines.by_ref() {
        let text = source.slice(line).to_ascii_lowercase();
        match Vec::from_iter(text.split_whitespace())[..] {
            ["map"] => break,
            ["type", "octile"] => {}
            [side @ ("height" | "width"), number] if number.parse::<usize>().is_ok() => {
                sizes[usize::from(side == "width")] = number.parse().ok().map(|size| (line, size));
            }
            _ => {
                return Err(fault(
                    line,
                    "a map starts with the lines `type octile`, `height N`, `width N` and `map`",
                ));
            }
        }
    }
    let [Some(height), Some(width)] = sizes else {
        return Err(fault(Span::default(), "this map does not give its `height` and its `width`"));
    };
    let row = |span: Span| {
        let squares = Vec::from_iter(source.slice(span).trim().chars());
        match squares.iter().find(|&&square| !FLOOR.contains(square) && !WALLS.contains(square)) {
            Some(unknown) => {
                Err(fault(span, format!("{} is no terrain of a map", quoted(&unknown.to_string()))))
            }
            None if squares.len() == width.1 => Ok(Row { span, squares }),
            None => Err(fault(span, format!("this row has {}", counted(squares.len(), "square")))
                .related(width.0, "the width is given here")),
        }
    };
    let rows = lines.map(row).collect::<Result<Vec<_>, _>>()?;
    if rows.len() != height.1 {
        return Err(fault(height.0, format!("the map has {}", counted(rows.len(), "row")))
            .help("see whether the file is whole"));
    }
    Ok(rows)
}
