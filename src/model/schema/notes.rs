//! What checks learn about a text beyond its meaning, for the formatter and for editors.

use std::collections::BTreeMap;
use std::sync::Arc;

use foldhash::HashMap;

use super::form::Slot;
use crate::model::Model;
use crate::model::maze::Terrain;
use crate::model::scene::{Content, Grid};
use crate::syntax::{Power, Text};
use crate::text::source::{Source, Span};

/// One row of a grid as it should be written, and where its first item stands now.
pub type GridRow = (u32, Vec<Text>);

#[derive(Default)]
pub struct Notes {
    /// By the start of their statement.
    pub grids: HashMap<u32, Vec<GridRow>>,
    /// In file order, once the document is whole.
    pub mentions: Vec<Mention>,
    /// The names that a slot's statements may use, by the start of their block.
    pub offers: HashMap<(u32, Slot), Offer>,
    /// By the start of their block; also those of puzzles with errors that do not touch them.
    pub models: HashMap<u32, Arc<dyn Model>>,
    /// Where each possible step of the puzzle being checked is declared.
    pub step_homes: BTreeMap<Text, Home>,
}

impl Notes {
    pub fn append(&mut self, other: Notes) {
        self.grids.extend(other.grids);
        self.mentions.extend(other.mentions);
        self.offers.extend(other.offers);
        self.models.extend(other.models);
    }

    pub fn mention(&mut self, span: Span, name: impl Into<Text>, role: Role, home: Option<Home>) {
        self.mentions.push(Mention { span, name: name.into(), role, home });
    }

    /// The mention at or just before a cursor.
    pub fn mention_at(&self, offset: u32) -> Option<&Mention> {
        let after = self.mentions.partition_point(|mention| mention.span.start <= offset);
        self.mentions[..after].last().filter(|mention| offset <= mention.span.end)
    }

    pub fn mentions_within(&self, span: Span) -> &[Mention] {
        let place = |offset| self.mentions.partition_point(|mention| mention.span.start < offset);
        &self.mentions[place(span.start)..place(span.end)]
    }
}

pub enum Offer {
    Names(Vec<Text>),
    /// All that the file knows, which are too many to copy for each puzzle.
    Layouts,
}

/// A name or an item in the text.
pub struct Mention {
    pub span: Span,
    pub name: Text,
    pub role: Role,
    pub home: Option<Home>,
}

pub enum Role {
    Layout,
    Cell,
    /// Where it is declared, with the cells that it turns.
    Move(Box<Grid>),
    /// A move that another statement names.
    MoveName,
    Node,
    /// In `expect solution`.
    Step,
    Tile,
    /// A gap or a wildcard.
    Blank,
    /// The mention's name is the square's.
    Square(Content),
    /// The same in a maze.
    Terrain(Terrain),
}

/// Where a name is declared.
#[derive(Clone)]
pub struct Home {
    pub source: Arc<Source>,
    pub span: Span,
    /// Names with the same source and family must differ from one another.
    pub family: u32,
    /// For a name that is made from the one at `span`.
    pub power: Option<Power>,
}

impl Home {
    pub fn new(source: &Arc<Source>, span: Span, family: u32) -> Self {
        Self { source: source.clone(), span, family, power: None }
    }
}
