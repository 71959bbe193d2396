//! Writes the page's data: the JSON that `script/data.d.ts` describes.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Write};

use foldhash::HashMap;
use serde::{Deserialize, Serialize};
use serde_json::Map;
use serde_json::value::RawValue;

use super::Chapter;
use super::json::json;
use super::record::{Parts, Record};
use crate::picture::TooLarge;
use crate::syntax::Text;
use crate::text::words::Words;

/// The entries of the table of words that the script uses have keys that begin like this.
const SCRIPT_ENTRIES: [&str; 3] = ["play-", "count-", "side-"];

#[derive(Serialize)]
struct File<'a> {
    name: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    title: Option<&'a str>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    notes: &'a [Text],
    puzzles: BTreeMap<String, Box<RawValue>>,
}

/// A puzzle's record, with the index of each of its [`Parts`] in the page's list of parts.
#[derive(Serialize)]
struct Puzzle<'a> {
    #[serde(flatten)]
    record: Record<'a>,
    words: usize,
    picture: Option<usize>,
    game: Option<usize>,
    answer: usize,
}

/// A file's puzzles as one list for each field, since the names of the fields would be a third of a large pack. Each
/// list is JSON without its brackets.
#[derive(Default)]
struct Columns(BTreeMap<String, String>);

impl Columns {
    fn push(&mut self, puzzle: &Puzzle) -> serde_json::Result<()> {
        for (field, value) in Map::deserialize(serde_json::to_value(puzzle)?)? {
            let column = self.0.entry(field).or_default();
            column.extend([if column.is_empty() { "" } else { "," }, &json(&value)]);
        }
        Ok(())
    }

    /// Leaves out the fields that no puzzle has.
    fn finish(self) -> serde_json::Result<BTreeMap<String, Box<RawValue>>> {
        let used = self.0.into_iter().filter(|(_, column)| column.split(',').any(|value| value != "null"));
        used.map(|(field, column)| Ok((field, RawValue::from_string(format!("[{column}]"))?))).collect()
    }
}

/// Writes the page's list of parts: the pieces of JSON that puzzles may share, each only once.
struct PartWriter<'a> {
    out: &'a mut dyn Write,
    /// The index of each piece that has been written. The key is a 128-bit hash, so that the pieces need not be kept.
    indices: HashMap<[u64; 2], usize>,
}

impl PartWriter<'_> {
    /// Returns the index of `json` in the list, and writes it if it is new.
    fn index_of(&mut self, json: &str) -> io::Result<usize> {
        let hash = [0_u8, 1].map(|salt| {
            let mut hasher = DefaultHasher::new();
            (salt, json).hash(&mut hasher);
            hasher.finish()
        });
        let next = self.indices.len();
        let index = *self.indices.entry(hash).or_insert(next);
        if index == next {
            write!(self.out, "{}{}", if index == 0 { "" } else { "," }, within_script(json))?;
        }
        Ok(index)
    }
}

/// Writes the data of `chapters`, each of which comes with its puzzles' records. Returns the puzzles that are too
/// large to draw, by their indices among those of all chapters.
pub(super) fn write_data<'a>(
    chapters: impl IntoIterator<Item = (&'a Chapter<'a>, impl Iterator<Item = (Record<'a>, Parts)>)>,
    table: &Words,
    out: &mut dyn Write,
) -> io::Result<Vec<(usize, TooLarge)>> {
    write!(out, r#"{{"phrases":{},"parts":["#, within_script(&json(&table.part(&SCRIPT_ENTRIES))))?;
    let (mut parts, mut files, mut faults) =
        (PartWriter { out, indices: HashMap::default() }, Vec::new(), Vec::new());
    let mut index = 0;
    for (Chapter { name, title, notes, .. }, records) in chapters {
        let mut columns = Columns::default();
        for (record, Parts { words, picture, game, answer }) in records {
            let picture = picture.map_err(|reason| faults.push((index, reason))).ok();
            columns.push(&Puzzle {
                record,
                words: parts.index_of(&words)?,
                picture: picture.map(|json| parts.index_of(&json)).transpose()?,
                game: game.map(|json| parts.index_of(&json)).transpose()?,
                answer: parts.index_of(&answer)?,
            })?;
            index += 1;
        }
        files.push(File { name, title: *title, notes, puzzles: columns.finish()? });
    }
    write!(parts.out, r#"],"files":{}}}"#, within_script(&json(&files)))?;
    Ok(faults)
}

/// Escapes every `<` in `json`, so that no user's text can end the `script` element that holds it.
fn within_script(json: &str) -> String {
    json.replace('<', "\\u003c")
}
