//! Chooses the colour and the rank with which each tile of a rotation is drawn.

use super::Rotation;
use super::layout::Goal;
use crate::model::Rgb;
use crate::model::design::{Rank, TileShape};
use crate::model::presentation::natural_key;
use crate::model::scene::{Colour, Content};
use crate::syntax::Text;
use crate::text::sorting::SharedSort;

/// The most colours that readers can tell apart. With more tiles than this, a colour stands for a tile's place in the
/// goal.
pub(super) const MAX_COLOURS: usize = 8;
/// The colours of the first and the last tile, where colour shows the tiles' order.
const RAMP: [Rgb; 2] = [Rgb::from_code(0xfdeeb0), Rgb::from_code(0xdb8b3a)];

pub(super) struct Looks<'a> {
    rotation: &'a Rotation,
    /// The tiles of the board and the goals, in natural order. It is empty if the design has no use for ranks.
    ranked: Vec<&'a Text>,
}

impl<'a> Looks<'a> {
    pub(super) fn of(rotation: &'a Rotation) -> Self {
        let (design, mut ranked) = (&rotation.layout.design, Vec::new());
        if design.hides_labels || matches!(design.tiles, TileShape::Round | TileShape::Bars) {
            let goals = [&rotation.declared, &rotation.layout].map(|layout| layout.goals.written());
            ranked.extend(goals.into_iter().flatten().flat_map(Goal::tiles).chain(&rotation.tiles));
            ranked.sort_on(|tile| natural_key(tile));
            ranked.dedup();
        }
        Self { rotation, ranked }
    }

    pub(super) fn tile(&self, text: &Text) -> Content {
        let index = self.ranked.iter().position(|&other| other == text).unwrap_or(0);
        let rank = Rank { index, last: self.ranked.len().saturating_sub(1) };
        Content::Tile { text: text.clone(), colour: self.colour(text, rank), rank }
    }

    /// The author's colour for a tile. Failing that, bars and many beads are shaded by their order, many tiles of
    /// another shape by their rows in the goal, and a few tiles each get a colour of their own.
    fn colour(&self, text: &Text, rank: Rank) -> Colour {
        let Rotation { layout, tiles, .. } = self.rotation;
        let are_many = tiles.len() > MAX_COLOURS;
        let numbered = || Colour::Numbered(self.rotation.tile_number(text).map_or(tiles.len(), usize::from));
        match (layout.colour_of(text), layout.design.tiles) {
            (Some(colour), _) => Colour::Chosen(colour.shade()),
            _ if text == Content::BLANK => Colour::Chosen(Rgb::WHITE),
            (_, TileShape::Bars) => Colour::Chosen(RAMP[0].mixed(RAMP[1], 0.25 + rank.share() * 0.75)),
            (_, TileShape::Round) if are_many => Colour::Chosen(RAMP[0].mixed(RAMP[1], rank.share())),
            _ if are_many && layout.shape.rows.len() > 1 => {
                self.row_in_goal(text).map_or_else(numbered, Colour::Fixed)
            }
            _ => numbered(),
        }
    }

    /// The declared layout's goal is tried before the puzzle's, so that all the puzzles of a layout agree.
    fn row_in_goal(&self, text: &Text) -> Option<usize> {
        let Rotation { declared, layout, .. } = self.rotation;
        [declared, layout].into_iter().find_map(|layout| {
            let Goal::Tiles(wanted) = layout.goals.first()? else { return None };
            let cell = wanted.iter().position(|tile| tile.as_ref() == Some(text))?;
            layout.shape.places().nth(cell).map(|(row, _)| row)
        })
    }
}
