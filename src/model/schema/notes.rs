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

/// One row of a grid: the offset of its first item in the source, and its items as they should be written.
pub type GridRow = (u32, Vec<Text>);

#[derive(Default)]
pub struct Notes {
    /// The rows of each grid, keyed by the offset at which its statement starts.
    pub grids: HashMap<u32, Vec<GridRow>>,
    /// The mentions of names and items. They are sorted into file order once the whole document is checked.
    pub mentions: Vec<Mention>,
    /// The names that the statements of a slot may use, keyed by the offset of their block and by the slot.
    pub offers: HashMap<(u32, Slot), Offer>,
    /// Each puzzle's model, keyed by the offset of its block. A puzzle with errors has one too, if they do not affect
    /// it.
    pub models: HashMap<u32, Arc<dyn Model>>,
    /// Where each possible step of the puzzle being checked is declared.
    pub step_homes: BTreeMap<Text, DeclarationSite>,
}

impl Notes {
    pub fn append(&mut self, other: Notes) {
        self.grids.extend(other.grids);
        self.mentions.extend(other.mentions);
        self.offers.extend(other.offers);
        self.models.extend(other.models);
    }

    pub fn mention(&mut self, span: Span, name: impl Into<Text>, role: Role, home: Option<DeclarationSite>) {
        self.mentions.push(Mention { span, name: name.into(), role, home });
    }

    /// The mention that contains `offset` or ends there.
    pub fn mention_at(&self, offset: u32) -> Option<&Mention> {
        let after = self.mentions.partition_point(|mention| mention.span.start <= offset);
        self.mentions[..after].last().filter(|mention| offset <= mention.span.end)
    }

    pub fn mentions_within(&self, span: Span) -> &[Mention] {
        let place = |offset| self.mentions.partition_point(|mention| mention.span.start < offset);
        &self.mentions[place(span.start)..place(span.end)]
    }
}

/// The names that an editor may offer as completions.
pub enum Offer {
    Names(Vec<Text>),
    /// All the layouts that the file knows. There may be too many to copy for each puzzle.
    Layouts,
}

/// One occurrence of a name or a grid item in the text.
pub struct Mention {
    pub span: Span,
    pub name: Text,
    pub role: Role,
    pub home: Option<DeclarationSite>,
}

pub enum Role {
    Layout,
    Cell,
    /// The declaration of a move, with a grid on which the cells that it moves are marked.
    Move(Box<Grid>),
    /// A reference to a move in another statement.
    MoveName,
    Node,
    /// A step of an `expect solution`.
    Step,
    Tile,
    /// A gap or a wildcard.
    Blank,
    /// A square of a checkers board. The mention's name is the name of the square.
    Square(Content),
    /// A square of a maze. The mention's name is the name of the square.
    Terrain(Terrain),
}

/// Where a name is declared.
#[derive(Clone)]
pub struct DeclarationSite {
    pub source: Arc<Source>,
    pub span: Span,
    /// Identifies the scope of the name. Names with the same source and family must differ from one another.
    pub family: u32,
    /// For the name of a move's power, which power it is. `span` is then the declaration of the base move.
    pub power: Option<Power>,
}

impl DeclarationSite {
    pub fn new(source: &Arc<Source>, span: Span, family: u32) -> Self {
        Self { source: source.clone(), span, family, power: None }
    }
}
