//! The starter files that `puz new` prints.

mod cube;
mod grids;
mod layout;
mod loops;
mod tiles;

use std::ops::RangeInclusive;

use crate::text::words;

#[derive(Clone, Copy)]
pub enum Family {
    Classic,
    Loopover,
    Twiddle,
    OrientedTwiddle,
    Rings,
    Topspin,
    Pancakes,
    Cube,
    Fifteen,
    RushHour,
    Klotski,
    Checkers,
    Draughts,
    Graph,
    Sequence,
    /// Not a puzzle, but the table of words for readers.
    Words,
}

#[derive(Clone, Copy)]
pub enum Size {
    Number(usize),
    Grid { width: usize, height: usize },
}

impl Family {
    pub const ALL: [Self; 16] = [
        Self::Classic,
        Self::Loopover,
        Self::Twiddle,
        Self::OrientedTwiddle,
        Self::Rings,
        Self::Topspin,
        Self::Pancakes,
        Self::Cube,
        Self::Fifteen,
        Self::RushHour,
        Self::Klotski,
        Self::Checkers,
        Self::Draughts,
        Self::Graph,
        Self::Sequence,
        Self::Words,
    ];

    /// The family's name, and a line that describes it and gives its default size.
    pub fn name_and_summary(self) -> (&'static str, &'static str) {
        match self {
            Self::Classic => ("classic", "The Rotation Game"),
            Self::Loopover => ("loopover", "Rows and columns slide, and wrap round [size: 4x4]"),
            Self::Twiddle => ("twiddle", "Blocks of four tiles turn [size: 3x3]"),
            Self::OrientedTwiddle => {
                ("oriented-twiddle", "Twiddle, where each tile must also end upright [size: 3x2]")
            }
            Self::Rings => {
                ("rings", "Two rings that cross; the Hungarian rings have 20 balls each [size: 8]")
            }
            Self::Topspin => {
                ("topspin", "A ring in which four tiles can be turned over; the toy has 20 [size: 10]")
            }
            Self::Pancakes => ("pancakes", "The top of a stack is turned over [size: 7]"),
            Self::Cube => ("cube", "A twisty cube, as its stickers [size: 2]"),
            Self::Fifteen => ("fifteen", "Numbered tiles slide into one empty square [size: 4x4]"),
            Self::RushHour => ("rush-hour", "Cars slide along their lanes, to let one out"),
            Self::Klotski => ("klotski", "Blocks slide, to let the largest out"),
            Self::Checkers => ("checkers", "A piece that crosses a board"),
            Self::Draughts => ("draughts", "A problem: to play and win"),
            Self::Graph => ("graph", "The cheapest route on a map"),
            Self::Sequence => ("sequence", "The shortest string that holds several others"),
            Self::Words => ("words", "The words that readers see, to translate for `puz render --words`"),
        }
    }

    /// The text of this family's starter file. Fails with the reason if `size` does not suit the family.
    pub fn file(self, size: Option<Size>) -> Result<String, String> {
        let (name, _) = self.name_and_summary();
        let refusal = |what: &str, range: &RangeInclusive<usize>| {
            format!("the size of `{name}` is {what} from {} to {}", range.start(), range.end())
        };
        let fixed = |text: &str| size.map_or(Ok(text.into()), |_| Err(format!("`{name}` has no `--size`")));
        let number = |default, range: RangeInclusive<usize>| match size.unwrap_or(Size::Number(default)) {
            Size::Number(number) if range.contains(&number) => Ok(number),
            _ => Err(refusal("a number", &range)),
        };
        let grid = |default, range: RangeInclusive<usize>| {
            let (width, height) = size.map_or(default, |size| match size {
                Size::Number(side) => (side, side),
                Size::Grid { width, height } => (width, height),
            });
            let fits = range.contains(&width) && range.contains(&height);
            fits.then_some((width, height)).ok_or_else(|| refusal("a width and a height, each", &range))
        };
        let layout = match self {
            Family::Classic => return fixed(include_str!("classic.puz")),
            Family::Fifteen => return grid((4, 4), 2..=11).map(tiles::numbered),
            Family::RushHour => return fixed(include_str!("rush-hour.puz")),
            Family::Klotski => return fixed(include_str!("klotski.puz")),
            Family::Checkers => return fixed(include_str!("checkers.puz")),
            Family::Draughts => return fixed(include_str!("draughts.puz")),
            Family::Words => return fixed(words::ENGLISH),
            Family::Graph => return fixed(include_str!("graph.puz")),
            Family::Sequence => return fixed(include_str!("sequence.puz")),
            Family::Loopover => grids::loopover(grid((4, 4), 2..=15)?),
            Family::Twiddle => grids::twiddle(grid((3, 3), 2..=12)?, 1),
            Family::OrientedTwiddle => grids::twiddle(grid((3, 2), 2..=7)?, 2),
            Family::Rings => {
                let balls = number(8, 8..=128).ok().filter(|balls| balls % 2 == 0);
                loops::rings(balls.ok_or_else(|| refusal("an even number", &(8..=128)))?)
            }
            Family::Topspin => loops::topspin(number(10, 5..=100)?),
            Family::Pancakes => loops::pancakes(number(7, 3..=100)?),
            Family::Cube => cube::cube(number(2, 2..=6)?),
        };
        Ok(layout.file(name))
    }
}
