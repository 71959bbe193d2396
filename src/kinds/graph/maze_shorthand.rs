//! Reads a route through a maze as students write it: as `(2,1)` or `R2C1` for each square, or as directions such as
//! `D D R`, `DDR`, `down, right`, `SSE` or `↓↓→`.

use compact_str::format_compact;

use crate::model::scene::Place;
use crate::syntax::{Text, is_number};

/// How many rows down and how many columns to the right a step goes.
type Way = (i64, i64);

const WAYS: [Way; 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];
/// The words for those ways. The first letter of each word stands for it too.
const VOCABULARIES: [[&str; 4]; 2] = [["up", "down", "left", "right"], ["north", "south", "west", "east"]];
const ARROWS: [(char, Way); 12] = [
    ('↑', (-1, 0)),
    ('↓', (1, 0)),
    ('←', (0, -1)),
    ('→', (0, 1)),
    ('⬆', (-1, 0)),
    ('⬇', (1, 0)),
    ('⬅', (0, -1)),
    ('➡', (0, 1)),
    ('↖', (-1, -1)),
    ('↗', (-1, 1)),
    ('↙', (1, -1)),
    ('↘', (1, 1)),
];

/// The routes that `typed` can stand for. There are two if it is not clear which of its directions make diagonal steps.
pub(super) fn readings(typed: &str, start: Place, has_diagonals: bool) -> Vec<Vec<Text>> {
    let typed = typed.to_lowercase();
    if let Some(squares) = squares(&typed) {
        return vec![squares];
    }
    let mut readings = match (arrows(&typed), groups(&typed)) {
        (Some(ways), _) => vec![ways],
        (_, Some(groups)) if !has_diagonals => vec![groups.concat()],
        (_, Some(groups)) if groups.iter().all(|group| joined(group).len() == 1) => {
            vec![groups.iter().flat_map(|group| joined(group)).collect()]
        }
        (_, Some(groups)) => vec![groups.concat(), groups.iter().flat_map(|group| joined(group)).collect()],
        _ => Vec::new(),
    };
    readings.dedup();
    readings.into_iter().map(|ways| walk(start, ways)).collect()
}

/// Reads a row and a column for each square.
fn squares(typed: &str) -> Option<Vec<Text>> {
    let numbers = Vec::from_iter(
        typed.split(|c: char| !c.is_alphanumeric() || "rc".contains(c)).filter(|word| !word.is_empty()),
    );
    let are_pairs =
        !numbers.is_empty() && numbers.len().is_multiple_of(2) && numbers.iter().all(|word| is_number(word));
    // A negative number, or a column before its row, would be misread.
    let letters = String::from_iter(typed.matches(['r', 'c']));
    let is_plain = !typed.contains("(-")
        && !typed.contains(",-")
        && (letters.is_empty() || letters == "rc".repeat(numbers.len() / 2));
    (are_pairs && is_plain)
        .then(|| numbers.chunks(2).map(|pair| format_compact!("r{}c{}", pair[0], pair[1])).collect())
}

/// Reads arrows, unless they stand between words.
fn arrows(typed: &str) -> Option<Vec<Way>> {
    let ways = Vec::from_iter(
        typed.chars().filter_map(|one| Some(ARROWS.iter().find(|(arrow, _)| *arrow == one)?.1)),
    );
    (!ways.is_empty() && !typed.contains(char::is_alphanumeric)).then_some(ways)
}

/// Reads directions, in the groups that are set apart by commas or arrows, or else by spaces.
fn groups(typed: &str) -> Option<Vec<Vec<Way>>> {
    let marks = [',', ';', '>', '→'];
    let has_marks = typed.contains(marks);
    let written = typed.split(|c: char| if has_marks { marks.contains(&c) } else { c.is_whitespace() });
    let mut written = Vec::from_iter(
        written
            .map(|group| group.replace(|c: char| !c.is_alphanumeric(), ""))
            .filter(|group| !group.is_empty()),
    );
    let read = |written: &[String], words| {
        written.iter().map(|group| ways(group, words)).collect::<Option<Vec<_>>>()
    };
    // The letters of the ends may stand round the directions. Among points of the compass, an `s` is south.
    written.pop_if(|last| last == "g");
    let without_start = &written[usize::from(written.first()? == "s")..];
    read(without_start, VOCABULARIES[0])
        .filter(|groups| !groups.is_empty())
        .or_else(|| read(&written, VOCABULARIES[1]))
}

/// Reads a run of whole `words`, or else of their first letters.
fn ways(group: &str, words: [&str; 4]) -> Option<Vec<Way>> {
    let read = |length: usize| {
        let (mut rest, mut ways) = (group, Vec::new());
        while !rest.is_empty() {
            let (after, way) = words
                .iter()
                .zip(WAYS)
                .find_map(|(word, way)| Some((rest.strip_prefix(&word[..word.len().min(length)])?, way)))?;
            rest = after;
            ways.push(way);
        }
        Some(ways)
    };
    read(usize::MAX).or_else(|| read(1))
}

/// `ways` with each two in a row that are at right angles joined into a diagonal step.
fn joined(ways: &[Way]) -> Vec<Way> {
    let mut steps: Vec<Way> = Vec::new();
    for &(down, right) in ways {
        match steps.last_mut() {
            Some(last) if last.0 * down == 0 && last.1 * right == 0 => {
                *last = (last.0 + down, last.1 + right)
            }
            _ => steps.push((down, right)),
        }
    }
    steps
}

/// The names of the squares along `ways`, even of those that the maze does not have.
fn walk(start: Place, ways: Vec<Way>) -> Vec<Text> {
    let places = [(0, 0)].into_iter().chain(ways).scan(
        (start.0 as i64 + 1, start.1 as i64 + 1),
        |here, (down, right)| {
            *here = (here.0 + down, here.1 + right);
            Some(*here)
        },
    );
    places.map(|(row, column)| format_compact!("r{row}c{column}")).collect()
}
