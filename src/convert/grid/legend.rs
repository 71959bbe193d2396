//! Works out which characters of a grid are walls, floor, the start and the targets.

use std::collections::BTreeMap;

use super::Options;
use super::rows::{Row, fault};
use crate::model::scene::Place;
use crate::model::{Terrain, name_at};
use crate::text::diagnostic::Diagnostic;
use crate::text::prose::{listed, quoted};

const WALLS: &str = "#Xx%@█■";
const FLOOR: &str = " .·";
const STARTS: &str = "SsAP";
const TARGETS: &str = "GgEeFfBT";

/// The characters of a grid, apart from those on the squares that `--from` and `--to` name.
pub(super) struct Legend<'a> {
    rows: &'a [Row],
    options: &'a Options,
    /// Where each character first stands, and how often it occurs.
    census: BTreeMap<char, (Place, usize)>,
}

impl<'a> Legend<'a> {
    pub(super) fn new(rows: &'a [Row], options: &'a Options) -> Self {
        let mut census = BTreeMap::new();
        for (row, Row { squares, .. }) in rows.iter().enumerate() {
            for (column, &square) in squares.iter().enumerate() {
                if ![options.from, options.to].contains(&Some((row, column))) {
                    census.entry(square).or_insert(((row, column), 0)).1 += 1;
                }
            }
        }
        // An `@` or an `X` that only an end stands on marks that end, unless the maze has no other walls.
        let has_walls = WALLS.chars().any(|wall| census.contains_key(&wall));
        for (row, column) in [options.from, options.to].into_iter().flatten() {
            let square = rows[row].squares[column];
            if "01".contains(square) || WALLS.contains(square) && !has_walls {
                census.entry(square).or_insert(((row, column), 1));
            }
        }
        Self { rows, options, census }
    }

    /// What each character stands for. The start and the targets are among them unless the options place those.
    pub(super) fn meanings(&self) -> Result<BTreeMap<char, Terrain>, Diagnostic> {
        let walls = self.walls()?;
        let among = |characters: &str| {
            Vec::from_iter(
                self.census.keys().copied().filter(|&one| characters.contains(one) && !walls.contains(one)),
            )
        };
        let (starts, mut targets) = (among(STARTS), among(TARGETS));
        // In the mazes of Berkeley's Pac-Man projects, the floor is spaces, and a dot is food.
        let has_food = starts == ['P'] && [' ', '.'].iter().all(|one| self.census.contains_key(one));
        targets.extend(has_food.then_some('.'));
        self.check_others(&walls)?;
        let terrain = |one: char| if walls.contains(one) { Terrain::Wall } else { Terrain::Floor };
        let mut meanings = BTreeMap::from_iter(self.census.keys().map(|&one| (one, terrain(one))));
        if self.options.from.is_none() {
            meanings.insert(self.only(&starts, "start", "--from")?, Terrain::Start);
        }
        if self.options.to.is_none() {
            meanings.insert(self.only(&targets, "goal", "--to")?, Terrain::Target);
        }
        Ok(meanings)
    }

    /// Fails unless every character that is no wall is clearly floor or an end. Once `--walls` is given, any sign is
    /// floor, and so is one letter. Other letters and digits are more likely a title, a ruler or costs.
    fn check_others(&self, walls: &str) -> Result<(), Diagnostic> {
        let is_matrix = walls.contains(['0', '1']);
        let is_known = |one: char, count: usize| {
            [walls, FLOOR, STARTS, "Gg"].iter().any(|known| known.contains(one))
                || TARGETS.contains(one) && count == 1
                || is_matrix && "01".contains(one)
        };
        let mut others = self.census.iter().filter(|&(&one, &(_, count))| !is_known(one, count));
        let mut has_floor_letter = false;
        let mut may_be_floor = |one: char| {
            !one.is_alphanumeric() || one.is_alphabetic() && !std::mem::replace(&mut has_floor_letter, true)
        };
        let Some((&one, &(place, _))) =
            others.find(|&(&one, _)| self.options.walls.is_none() || !may_be_floor(one))
        else {
            return Ok(());
        };
        let help = if one.is_numeric() {
            "delete any title or ruler, and place the ends with `--from` and `--to`; a maze with costs is written as a `maze` directly"
        } else {
            "delete any title; `--walls` names the characters of the walls, and `--from` and `--to` place the ends"
        };
        Err(fault(
            self.rows[place.0].span,
            format!("it is not clear what {} at {} is", shown(one), name_at(place)),
        )
        .help(help))
    }

    fn walls(&self) -> Result<String, Diagnostic> {
        if let Some(walls) = &self.options.walls {
            return Ok(walls.clone());
        }
        let has_any = |characters: &str| characters.chars().any(|one| self.census.contains_key(&one));
        if has_any(WALLS) || !has_any("01") {
            return Ok(WALLS.into());
        }
        // Programs disagree on whether 1 is a wall or the floor.
        let ends = [self.options.from, self.options.to]
            .into_iter()
            .flatten()
            .map(|(row, column)| self.rows[row].squares[column]);
        let under_the_ends = String::from_iter(ends);
        let wall = match &*under_the_ends {
            // The ends may have been placed on the wall round the maze.
            "11" => (!self.has_border_of_ones()).then_some('0'),
            ends if ends.contains('0') || self.has_border_of_ones() || has_any(FLOOR) && !has_any("0") => {
                Some('1')
            }
            _ => None,
        };
        wall.map(String::from).ok_or_else(|| {
            fault(self.rows[0].span, "it is not clear whether the walls are the ones or the zeros")
                .help("say `--walls 1` or `--walls 0`")
        })
    }

    /// Whether the outermost squares have no zero among them.
    fn has_border_of_ones(&self) -> bool {
        let (top, bottom) = (&self.rows[0].squares, &self.rows[self.rows.len() - 1].squares);
        let sides = self.rows.iter().flat_map(|row| [row.squares.first(), row.squares.last()]).flatten();
        top.iter().chain(bottom).chain(sides).all(|&square| square != '0')
    }

    /// The one character among `found` that marks an `end`. Only a `G` may occur more than once.
    fn only(&self, found: &[char], end: &str, option: &str) -> Result<char, Diagnostic> {
        let at = |one: &char| format!("{} at {}", shown(*one), name_at(self.census[one].0));
        let message = match found {
            [only] if self.census[only].1 == 1 || only.eq_ignore_ascii_case(&'G') => return Ok(*only),
            [only] => format!("the {end} could be {} or another {}", at(only), shown(*only)),
            [] => {
                let is_rare = |one: &&char| {
                    self.census[one].1 == 1 && ![FLOOR, STARTS, TARGETS].concat().contains(**one)
                };
                let rare = self.census.keys().filter(is_rare).map(at);
                match listed(rare, "or") {
                    none if none.is_empty() => format!("this maze has no {end}"),
                    some => format!("this maze has no usual letter for its {end}, which could be {some}"),
                }
            }
            several => format!("the {end} could be {}", listed(several.iter().map(at), "or")),
        };
        let row = found.first().map_or(0, |first| self.census[first].0.0);
        Err(fault(self.rows[row].span, message)
            .help(format!("place it by row and column, as in `{option} r2c3`")))
    }
}

fn shown(character: char) -> String {
    quoted(character.encode_utf8(&mut [0; 4]))
}
