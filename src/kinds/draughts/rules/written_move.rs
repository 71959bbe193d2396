//! A move as people write it, before it is matched with a position.

use super::board::Square;
use super::game::Game;
use crate::model::{CAPTURE_MARKS, is_joint};

/// A square, or only its file, as in the Russian short forms `cd4` and `d:b6`.
#[derive(Clone, Copy)]
enum Waypoint {
    Square(Square),
    File(i8),
}

impl Waypoint {
    fn is(self, square: Square) -> bool {
        match self {
            Waypoint::Square(own) => own == square,
            Waypoint::File(file) => file == square.file,
        }
    }
}

pub(super) struct WrittenMove {
    /// The squares that are written, of which there are at least two.
    waypoints: Vec<Waypoint>,
    /// Whether the move is written as a capture. Captures are compulsory, so this never tells two legal moves apart.
    pub is_capture: bool,
}

impl WrittenMove {
    /// Parses squares that are separated by any dash, any capture mark or nothing. Spaces, and annotations such as
    /// `!` and `?`, are ignored.
    pub(super) fn read(game: Game, text: &str) -> Option<Self> {
        let text = text.trim_end_matches(['!', '?', '*', '+']).replace(char::is_whitespace, "");
        let mut waypoints = Vec::new();
        for part in text.split(is_joint) {
            let letters = Vec::from_iter(part.to_lowercase().chars().map(latin));
            if letters.is_empty() {
                return None;
            }
            for name in letters.chunk_by(|_, next| next.is_ascii_digit()) {
                waypoints.push(match *name {
                    [file @ 'a'..='j'] => Waypoint::File((file as u8 - b'a') as i8),
                    _ => Waypoint::Square(game.read_square(&String::from_iter(name))?),
                });
            }
        }
        (waypoints.len() > 1).then(|| Self { waypoints, is_capture: text.contains(CAPTURE_MARKS) })
    }

    /// The square that is all of `text`, if it is just a square.
    pub(super) fn only_square(game: Game, text: &str) -> Option<Square> {
        game.read_square(&String::from_iter(text.to_lowercase().chars().map(latin)))
    }

    /// The written squares, or `None` if only the file of one of them is given.
    pub(super) fn path(&self) -> Option<Vec<Square>> {
        let square =
            |waypoint: &Waypoint| if let Waypoint::Square(square) = *waypoint { Some(square) } else { None };
        self.waypoints.iter().map(square).collect()
    }

    /// Whether this move is a way to write `path`: it has the same ends, and any squares between them are on the
    /// path, in order.
    pub(crate) fn abbreviates(&self, path: &[Square]) -> bool {
        let ([first, written @ .., last], [from, between @ .., to]) = (&self.waypoints[..], path) else {
            return false;
        };
        let mut between = between.iter();
        first.is(*from)
            && last.is(*to)
            && written.iter().all(|waypoint| between.any(|&square| waypoint.is(square)))
    }

    /// Whether this move names every square of `path`.
    pub(crate) fn spells_out(&self, path: &[Square]) -> bool {
        self.path().is_some_and(|own| own == path)
    }
}

/// Replaces a Cyrillic letter with the Latin one that looks the same. Russian texts often name files with such
/// letters.
fn latin(letter: char) -> char {
    match letter {
        'а' => 'a',
        'с' => 'c',
        'е' => 'e',
        other => other,
    }
}
