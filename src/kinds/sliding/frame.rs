//! The squares of a sliding board, and sets of them as bitboards.

/// The most squares that a board may have, which is the width of a bitboard.
pub const MAX_SQUARES: usize = Squares::BITS as usize;

/// A square's number, counted from 0 in reading order.
pub(crate) type Square = u8;
/// A set of squares, with one bit for each.
pub(crate) type Squares = u128;

#[inline]
pub(super) fn only(square: Square) -> Squares {
    1 << square
}

/// The first square in reading order. The set must not be empty.
#[inline]
pub(super) fn first(squares: Squares) -> Square {
    squares.trailing_zeros() as Square
}

/// The squares of the set, in reading order.
pub(super) fn each(mut squares: Squares) -> impl Iterator<Item = Square> + Clone {
    std::iter::from_fn(move || {
        let square = (squares != 0).then(|| first(squares));
        squares &= squares.wrapping_sub(1);
        square
    })
}

/// The directions are in the dictionary order of their letters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Direction {
    Down,
    Left,
    Right,
    Up,
}

impl Direction {
    pub(super) const ALL: [Self; 4] = [Self::Down, Self::Left, Self::Right, Self::Up];

    /// The direction for which `letter` stands, in either case.
    pub(super) fn of_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|direction| direction.letter() == letter.to_ascii_lowercase())
    }

    pub(super) fn letter(self) -> char {
        ['d', 'l', 'r', 'u'][self as usize]
    }

    pub(super) fn word(self) -> &'static str {
        ["down", "left", "right", "up"][self as usize]
    }

    pub(super) fn opposite(self) -> Self {
        Self::ALL[3 - self as usize]
    }

    pub(super) fn is_horizontal(self) -> bool {
        matches!(self, Self::Left | Self::Right)
    }
}

/// A rectangle of squares, of which some may be walls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Frame {
    pub width: u8,
    pub height: u8,
    /// The squares that are not walls.
    pub floor: Squares,
    /// The squares that have another to their right.
    before_last_column: Squares,
}

impl Frame {
    /// A frame without walls. It must have from 1 to [`MAX_SQUARES`] squares.
    pub(super) fn new(width: usize, height: usize) -> Self {
        let floor = Squares::MAX >> (MAX_SQUARES - width * height);
        let inner = each(floor).filter(|&square| usize::from(square) % width + 1 < width);
        Self { width: width as u8, height: height as u8, floor, before_last_column: inner.map(only).sum() }
    }

    pub(super) fn with_walls(self, walls: Squares) -> Self {
        Self { floor: self.floor & !walls, ..self }
    }

    pub(super) fn without_walls(self) -> Self {
        Self { floor: Squares::MAX >> (MAX_SQUARES - self.len()), ..self }
    }

    /// The number of squares, walls included.
    pub(super) fn len(&self) -> usize {
        usize::from(self.width) * usize::from(self.height)
    }

    pub(super) fn has_walls(&self) -> bool {
        self.floor.count_ones() as usize != self.len()
    }

    /// The row and the column of `square`, counted from 0.
    pub(super) fn place(&self, square: Square) -> (u8, u8) {
        (square / self.width, square % self.width)
    }

    pub(super) fn square(&self, (row, column): (u8, u8)) -> Square {
        row * self.width + column
    }

    /// How many rows and how many columns lie from one square to the other.
    pub(super) fn offsets(&self, from: Square, to: Square) -> [u8; 2] {
        let (from, to) = (self.place(from), self.place(to));
        [from.0.abs_diff(to.0), from.1.abs_diff(to.1)]
    }

    /// The Manhattan distance, which ignores walls.
    pub(super) fn distance(&self, from: Square, to: Square) -> u8 {
        self.offsets(from, to).iter().sum()
    }

    /// Moves each of `squares` one square on. Those that would leave the floor are dropped.
    #[inline]
    pub(super) fn shifted(&self, squares: Squares, direction: Direction) -> Squares {
        self.floor
            & match direction {
                Direction::Down => squares.unbounded_shl(self.width.into()),
                Direction::Left => (squares >> 1) & self.before_last_column,
                Direction::Right => (squares & self.before_last_column) << 1,
                Direction::Up => squares.unbounded_shr(self.width.into()),
            }
    }

    /// Moves a whole piece one square on, unless a part of it would leave the floor.
    #[inline]
    pub(super) fn slid(&self, piece: Squares, direction: Direction) -> Option<Squares> {
        let moved = self.shifted(piece, direction);
        (self.shifted(moved, direction.opposite()) == piece).then_some(moved)
    }

    pub(super) fn beside(&self, square: Square, direction: Direction) -> Option<Square> {
        Some(self.shifted(only(square), direction)).filter(|&moved| moved != 0).map(first)
    }

    /// The direction in which `to` lies beside `from`, if it does.
    pub(super) fn direction(&self, from: Square, to: Square) -> Option<Direction> {
        Direction::ALL.into_iter().find(|&way| self.beside(from, way) == Some(to))
    }

    /// The squares of the floor that lie beside any of `squares`.
    #[inline]
    pub(super) fn around(&self, squares: Squares) -> Squares {
        Direction::ALL.iter().fold(0, |all, &way| all | self.shifted(squares, way))
    }

    /// The squares of `within` that are connected to `seed`, which is one of them.
    #[inline]
    pub(super) fn region(&self, seed: Square, within: Squares) -> Squares {
        let mut region = only(seed);
        loop {
            let around = region | self.around(region);
            if around & within == region {
                return region;
            }
            region = around & within;
        }
    }

    /// The reflections and turns that map the floor onto itself, from the identity on. Each lists the image of every
    /// square.
    pub(super) fn symmetries(&self) -> impl Iterator<Item = Vec<Square>> {
        let image = |number: u8, square: Square| {
            let (row, column) = self.place(square);
            let row = if number & 1 == 0 { row } else { self.height - 1 - row };
            let column = if number & 2 == 0 { column } else { self.width - 1 - column };
            self.square(if number & 4 == 0 { (row, column) } else { (column, row) })
        };
        (0..if self.width == self.height { 8 } else { 4 })
            .map(move |number| Vec::from_iter((0..self.len()).map(|square| image(number, square as Square))))
            .filter(|symmetry| mapped(self.floor, symmetry) == self.floor)
    }
}

/// The image of `squares` under one of [`Frame::symmetries`].
pub(super) fn mapped(squares: Squares, symmetry: &[Square]) -> Squares {
    each(squares).map(|square| only(symmetry[usize::from(square)])).sum()
}
