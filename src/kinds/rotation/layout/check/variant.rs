//! A layout as one puzzle changes it, with `without`, `goal`, `up to` and `colours`.

use parking_lot::Mutex;
use std::hash::Hash;
use std::sync::Arc;

use foldhash::HashMap;

use super::colours::read_colours;
use super::forms::{COLOURS, UP_TO, WITHOUT};
use super::{DeclaredLayout, goals};
use crate::kinds::rotation::layout::goal::Goal;
use crate::kinds::rotation::layout::goals::Goals;
use crate::kinds::rotation::layout::moves::Moves;
use crate::kinds::rotation::layout::{Colours, Layout};
use crate::model::schema::{Checked, Context, Slot, Statements};
use crate::syntax::Text;
use crate::text::diagnostic::{Code, Diagnostic};
use crate::text::prose::quoted;
use crate::text::sorting::SharedSort;

/// A puzzle's own written goals, if it has any, and the moves of `up to`.
type GoalsUpTo = (Vec<Goal>, Vec<Text>);

/// Caches the moves and goals that puzzles derive from a layout. A short statement can stand for many moves
/// or goals, so puzzles that ask for the same ones share them.
#[derive(Default)]
pub(super) struct Variants {
    /// The moves that remain, for each set of locked moves.
    moves: Shared<Vec<Text>, Arc<Moves>>,
    /// The goals with their images under `up to`, or `None` if those are too many.
    goals: Shared<GoalsUpTo, Option<Arc<Goals>>>,
}

type Shared<K, V> = Mutex<HashMap<K, V>>;

fn shared<K: Eq + Hash, V: Clone>(known: &Shared<K, V>, key: K, make: impl FnOnce(&K) -> V) -> V {
    known.lock().entry(key).or_insert_with_key(make).clone()
}

impl DeclaredLayout {
    /// Returns the layout as a puzzle's `statements` change it. `tiles` are those of the puzzle's `board`:
    /// empty if it has none, and an error if it could not be read.
    pub fn variant(
        &self,
        statements: &Statements,
        tiles: Checked<&[Text]>,
        cx: &mut Context,
    ) -> Checked<Arc<Layout>> {
        let declared = &self.layout;
        let locked = self.move_names.read(statements, WITHOUT.slot, cx);
        let goals = self.goals(statements, cx);
        let named = goals.iter().flat_map(|goals| goals.written()).flat_map(Goal::tiles);
        let knows_all_tiles = tiles.is_ok() && goals.is_ok();
        let colours = self.colours(statements, tiles.into_iter().flatten().chain(named), knows_all_tiles, cx);
        let (locked, goals, colours) = (locked?, goals?, colours?);
        if locked.is_empty()
            && Arc::ptr_eq(&goals, &declared.goals)
            && Arc::ptr_eq(&colours, &declared.colours)
        {
            return Ok(declared.clone());
        }
        let moves = match locked.is_empty() {
            true => declared.moves.clone(),
            false => shared(&self.variants.moves, locked, |locked| Arc::new(declared.moves.without(locked))),
        };
        Ok(Arc::new(Layout { moves, goals, colours, ..Layout::clone(declared) }))
    }

    fn goals(&self, statements: &Statements, cx: &mut Context) -> Checked<Arc<Goals>> {
        let declared = &self.layout;
        let own = goals::read_written(statements, &self.cells, cx);
        let (mut up_to, own) = (self.move_names.read(statements, UP_TO.slot, cx)?, own?);
        if own.is_empty() && declared.goals.is_empty() {
            let why = format!(", and nor has its layout {}", quoted(&declared.name));
            return Err(statements.missing(Slot::GOAL, &why, cx));
        } else if own.is_empty() && up_to.is_empty() {
            return Ok(declared.goals.clone());
        }
        up_to.extend_from_slice(&declared.goals.up_to);
        up_to.sort_ascending();
        up_to.dedup();
        let turned = |(own, up_to): &(Vec<Goal>, Vec<Text>)| {
            let written = if own.is_empty() { declared.goals.written() } else { own };
            Goals::new(written.to_vec(), up_to.clone(), &declared.moves).map(Arc::new)
        };
        let goals = if up_to.is_empty() {
            turned(&(own, up_to))
        } else {
            shared(&self.variants.goals, (own, up_to), turned)
        };
        goals.ok_or_else(|| goals::too_many_turned(statements, cx))
    }

    /// Reads the puzzle's `colours`, and adds the layout's colours for its `tiles`. A colour for any other
    /// tile is reported only if `knows_all_tiles`.
    fn colours<'t>(
        &self,
        statements: &Statements,
        tiles: impl Iterator<Item = &'t Text>,
        knows_all_tiles: bool,
        cx: &mut Context,
    ) -> Checked<Arc<Colours>> {
        if matches!(statements.optional(COLOURS.slot), Ok(None)) {
            return Ok(self.layout.colours.clone());
        }
        let mut tiles: Vec<&Text> = tiles.collect();
        tiles.sort_ascending();
        tiles.dedup();
        statements.offer(COLOURS.slot, tiles.iter().copied(), cx);
        let inherited =
            tiles.iter().filter_map(|&tile| Some((tile.clone(), self.layout.colours.get(tile)?.clone())));
        let mut colours: Colours = inherited.collect();
        for entry in read_colours(statements, cx)? {
            if knows_all_tiles && tiles.binary_search(&&entry.tile).is_err() {
                let meant = cx.respell(&entry.tile, tiles.iter().copied());
                let message = format!("this puzzle has no tile called {}", quoted(&entry.tile));
                cx.report(Diagnostic::new(Code::UnknownTile, entry.tile_span, message).suggest(meant));
            }
            colours.insert(entry.tile, entry.colour);
        }
        Ok(Arc::new(colours))
    }
}
