//! A board as its author has written it, which can be changed in a picture.

use serde::Serialize;

use super::maze::Terrain;
use super::scene::{Content, Place, Scene};
use crate::syntax::Text;
use crate::text::source::Span;

/// A board that can be painted. Unlike a model it need not be a valid puzzle, and it knows where it is written.
pub trait Canvas {
    /// The board, as a grid or a maze.
    fn scene(&self) -> Scene<'_>;

    /// The squares or cells that can be changed, in reading order.
    fn sites(&self) -> Vec<Site>;

    /// What a site can be given. They include whatever a site holds now.
    fn brushes(&self) -> Vec<Brush>;

    /// Carries what the site `from` holds to the site `to`. An error is a sentence that says why that cannot be done.
    fn swap(&self, held: &mut [Text], from: usize, to: usize) -> Result<(), String> {
        held.swap(from, to);
        Ok(())
    }

    /// Writes the board with `held` on its sites, which has the name of a brush for each.
    fn write(&self, held: &[Text]) -> Vec<Rewrite>;

    fn choices(&self) -> Vec<Choice> {
        Vec::new()
    }

    /// Gives one of the choices another of its options. An error is a sentence that says why that cannot be done.
    fn choose(&self, _name: &str, _value: &str) -> Result<Vec<Rewrite>, String> {
        Ok(Vec::new())
    }
}

pub struct Site {
    pub place: Place,
    pub label: Text,
    /// The name of the brush that paints what the site holds.
    pub brush: Text,
}

pub struct Brush {
    pub name: Text,
    pub label: String,
    pub paint: Paint,
}

pub enum Paint {
    Content(Content),
    Terrain(Terrain),
}

impl Brush {
    /// Whether the brush leaves a site empty.
    pub fn is_eraser(&self) -> bool {
        matches!(self.paint, Paint::Content(Content::Empty) | Paint::Terrain(Terrain::Floor))
    }

    /// Whether only one site may hold this, so that painting it moves it.
    pub fn is_unique(&self) -> bool {
        matches!(self.paint, Paint::Terrain(Terrain::Start))
    }
}

/// Something other than the board that can be chosen, such as the side to move.
#[derive(Serialize)]
pub struct Choice {
    pub name: &'static str,
    pub label: &'static str,
    pub value: String,
    pub options: Vec<ChoiceOption>,
}

#[derive(Serialize)]
pub struct ChoiceOption {
    pub value: String,
    pub label: String,
}

/// A square, a tile or a gap in a row: its standard spelling, and where it is written. The items of a row in quotes
/// share one span.
pub type Item = (Text, Span);

/// A change to the text of a block. It leaves spacing, indentation and comments to whoever carries it out.
pub enum Rewrite {
    /// Replaces a span within one line.
    Text(Span, String),
    /// Gives the items of a grid's rows new spellings, which are in reading order.
    Items { old: Vec<Vec<Item>>, new: Vec<Text> },
    /// Writes a statement in place of the `old` one, or else at the end of the block. It has braces if it has rows.
    Statement { old: Option<Span>, head: String, rows: Vec<Vec<Text>> },
    /// Removes a statement.
    Removal(Span),
}

impl Rewrite {
    /// Writes a statement that has no rows.
    pub fn line(old: Option<Span>, head: String) -> Self {
        Self::Statement { old, head, rows: Vec::new() }
    }
}
