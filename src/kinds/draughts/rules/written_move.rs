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

pub struct WrittenMove {
    /// At least two.
    waypoints: Vec<Waypoint>,
    /// It is written as a capture. Captures are compulsory, so this never tells two legal moves apart.
    pub is_capture: bool,
}

impl WrittenMove {
    /// Reads squares with any dash, any capture mark or nothing between them. Spaces and marks of strength are ignored.
    pub fn read(game: Game, text: &str) -> Option<Self> {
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

    /// Its squares, unless it gives only the file of some.
    pub fn path(&self) -> Option<Vec<Square>> {
        let square =
            |waypoint: &Waypoint| if let Waypoint::Square(square) = *waypoint { Some(square) } else { None };
        self.waypoints.iter().map(square).collect()
    }

    /// Whether it has the ends of `path`, and between them only squares of it, in order.
    pub fn abbreviates(&self, path: &[Square]) -> bool {
        let ([first, written @ .., last], [from, between @ .., to]) = (&self.waypoints[..], path) else {
            return false;
        };
        let mut between = between.iter();
        first.is(*from)
            && last.is(*to)
            && written.iter().all(|waypoint| between.any(|&square| waypoint.is(square)))
    }

    /// Whether it names every square of `path`.
    pub fn spells_out(&self, path: &[Square]) -> bool {
        self.path().is_some_and(|own| own == path)
    }
}

/// Russian texts often have the Cyrillic letters that look the same.
fn latin(letter: char) -> char {
    match letter {
        'а' => 'a',
        'с' => 'c',
        'е' => 'e',
        other => other,
    }
}
