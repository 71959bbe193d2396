//! A grid of walls and floors, as a graph. Its squares are numbered in reading order.

use compact_str::format_compact;

use crate::search::Cost;
use crate::syntax::Text;

/// The cost of a step up, down, left or right onto a plain square, in millionths.
const STRAIGHT: u64 = 1_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Terrain {
    Wall,
    Start,
    Target,
    Floor,
    /// A square that is written as a number, which is the cost of entering it.
    Priced(u32),
}

impl Terrain {
    pub fn of(letter: char) -> Option<Self> {
        Some(match letter.to_ascii_uppercase() {
            'X' => Self::Wall,
            'S' => Self::Start,
            'G' => Self::Target,
            '.' => Self::Floor,
            digit => Self::Priced(digit.to_digit(10)?),
        })
    }

    /// The square as a `maze` writes it: a letter, a dot, or its cost in digits.
    pub fn written(self) -> Text {
        match self {
            Self::Wall => "X".into(),
            Self::Start => "S".into(),
            Self::Target => "G".into(),
            Self::Floor => ".".into(),
            Self::Priced(cost) => format_compact!("{cost}"),
        }
    }

    /// The cost of entering the square, or `None` for a wall.
    pub fn cost(self) -> Option<u32> {
        match self {
            Self::Wall => None,
            Self::Priced(cost) => Some(cost),
            Self::Start | Self::Target | Self::Floor => Some(1),
        }
    }
}

#[derive(PartialEq, Eq, Hash)]
pub struct Maze {
    pub width: usize,
    pub squares: Vec<Terrain>,
    /// The factor on the cost of a diagonal step, if those are allowed. It is at least 1.
    pub diagonals: Option<Cost>,
}

impl Maze {
    /// The most squares in a maze that can be played on a page, which must list the edges from every square.
    pub const MAX_PLAYABLE_SQUARES: usize = 10_000;

    pub fn height(&self) -> usize {
        self.squares.len() / self.width
    }

    pub fn rows(&self) -> impl Iterator<Item = &[Terrain]> {
        self.squares.chunks(self.width)
    }

    /// The rows as a `maze` writes them, with a `gap` between the squares.
    pub fn written_rows(&self, gap: &str) -> impl Iterator<Item = String> {
        self.rows().map(move |row| Vec::from_iter(row.iter().map(|terrain| terrain.written())).join(gap))
    }

    /// The highest cost that is written as a number, or 0.
    pub fn highest_price(&self) -> u32 {
        let price = |terrain: &Terrain| if let Terrain::Priced(cost) = *terrain { cost } else { 0 };
        self.squares.iter().map(price).max().unwrap_or(0)
    }

    /// The row and the column of `square`, counted from 0.
    pub fn place(&self, square: u32) -> (usize, usize) {
        (square as usize / self.width, square as usize % self.width)
    }

    pub fn name(&self, square: u32) -> Text {
        name_at(self.place(square))
    }

    /// The square whose name is exactly `name`, such as `r2c5`. It may be a wall.
    pub fn square_called(&self, name: &str) -> Option<u32> {
        let (row, column) =
            place_called(name).filter(|&(row, column)| row < self.height() && column < self.width)?;
        Some((row * self.width + column) as u32)
    }

    pub fn squares_where(&self, wanted: impl Fn(Terrain) -> bool) -> impl Iterator<Item = u32> {
        (0..).zip(&self.squares).filter_map(move |(square, &terrain)| wanted(terrain).then_some(square))
    }

    pub fn start(&self) -> u32 {
        self.squares_where(|terrain| terrain == Terrain::Start).next().unwrap_or(0)
    }

    /// The squares above, below, left and right of `square`, as far as the maze has them.
    pub fn beside(&self, square: u32) -> [Option<u32>; 4] {
        let (width, column) = (self.width as u32, square % self.width as u32);
        let below = Some(square + width).filter(|&below| (below as usize) < self.squares.len());
        [
            square.checked_sub(width),
            below,
            (column > 0).then(|| square - 1),
            (column + 1 < width).then_some(square + 1),
        ]
    }

    /// The squares that one step from `square` can enter, each with the cost of that in millionths: up, down, left and
    /// right, and then the diagonals in reading order. No step starts or ends on a wall, or passes the corner of one.
    pub fn steps_from(&self, square: u32) -> impl Iterator<Item = (u32, u64)> {
        let cost = |square: u32| self.squares[square as usize].cost().map(u64::from);
        let straight @ [up, down, left, right] = self
            .beside(square)
            .map(|next| cost(square).and(next).and_then(|next| Some((next, cost(next)? * STRAIGHT))));
        let diagonal = move |[vertical, horizontal]: [Option<(u32, u64)>; 2]| {
            let next = vertical?.0 + horizontal?.0 - square;
            Some((next, cost(next)? * self.diagonals?.millionths() as u64))
        };
        let corners = self.diagonals.map(|_| [[up, left], [up, right], [down, left], [down, right]]);
        straight.into_iter().flatten().chain(corners.into_iter().flatten().filter_map(diagonal))
    }

    /// The cost in millionths from each square to the nearest target, if every square were plain floor. That is the
    /// Manhattan distance, or with diagonal steps the octile distance.
    pub fn distances_over_floor(&self) -> Vec<u64> {
        let known = |&terrain: &Terrain| if terrain == Terrain::Target { 0 } else { u64::MAX / 2 };
        let mut distances = Vec::from_iter(self.squares.iter().map(known));
        // A two-pass distance transform. Each pass looks up and to the left, and the reversal makes the second look
        // down and to the right.
        for _ in 0..2 {
            for here in 0..distances.len() {
                let [up, _, left, right] = self.beside(here as u32);
                let mut relax = |other: u32, cost: u64| {
                    distances[here] = distances[here].min(distances[other as usize] + cost)
                };
                [up, left].into_iter().flatten().for_each(|other| relax(other, STRAIGHT));
                if let Some((up, factor)) = up.zip(self.diagonals) {
                    for side in [left, right].into_iter().flatten() {
                        relax(up + side - here as u32, factor.millionths() as u64);
                    }
                }
            }
            distances.reverse();
        }
        distances
    }
}

/// The row and the column, counted from 0, of the square whose name is exactly `name`.
pub fn place_called(name: &str) -> Option<(usize, usize)> {
    let (row, column) = name.strip_prefix('r')?.split_once('c')?;
    let index = |digits: &str| digits.parse::<usize>().ok()?.checked_sub(1);
    Some((index(row)?, index(column)?)).filter(|&place| name_at(place) == name)
}

pub fn name_at((row, column): (usize, usize)) -> Text {
    format_compact!("r{}c{}", row + 1, column + 1)
}
