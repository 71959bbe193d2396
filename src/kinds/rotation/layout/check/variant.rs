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

/// Goals as written, and the moves that may turn them.
type GoalsUpTo = (Vec<Goal>, Vec<Text>);

/// A few words can stand for many moves or goals, so puzzles that ask for the same share them.
#[derive(Default)]
pub struct Variants {
    /// By the moves that are locked.
    moves: Shared<Vec<Text>, Arc<Moves>>,
    /// By a puzzle's own goals, if it has any, and the moves of `up to`.
    goals: Shared<GoalsUpTo, Option<Arc<Goals>>>,
}

type Shared<K, V> = Mutex<HashMap<K, V>>;

fn shared<K: Eq + Hash, V: Clone>(known: &Shared<K, V>, key: K, make: impl FnOnce(&K) -> V) -> V {
    known.lock().entry(key).or_insert_with_key(make).clone()
}

impl DeclaredLayout {
    /// `tiles` are those of the puzzle's `board`, if that could be read or it has none.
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
        let is_whole = tiles.is_ok() && goals.is_ok();
        let colours = self.colours(statements, tiles.into_iter().flatten().chain(named), is_whole, cx);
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
        up_to.sort_unstable();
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

    /// `is_whole` says that the puzzle has no other `tiles`.
    fn colours<'t>(
        &self,
        statements: &Statements,
        tiles: impl Iterator<Item = &'t Text>,
        is_whole: bool,
        cx: &mut Context,
    ) -> Checked<Arc<Colours>> {
        if matches!(statements.optional(COLOURS.slot), Ok(None)) {
            return Ok(self.layout.colours.clone());
        }
        let mut tiles: Vec<&Text> = tiles.collect();
        tiles.sort_unstable();
        tiles.dedup();
        statements.offer(COLOURS.slot, tiles.iter().copied(), cx);
        let inherited =
            tiles.iter().filter_map(|&tile| Some((tile.clone(), *self.layout.colours.get(tile)?)));
        let mut colours: Colours = inherited.collect();
        for colouring in read_colours(statements, cx)? {
            if is_whole && tiles.binary_search(&&colouring.tile).is_err() {
                let meant = cx.respell(&colouring.tile, tiles.iter().copied());
                let message = format!("this puzzle has no tile called {}", quoted(&colouring.tile));
                cx.report(Diagnostic::new(Code::UnknownTile, colouring.tile_span, message).suggest(meant));
            }
            colours.insert(colouring.tile, colouring.colour);
        }
        Ok(Arc::new(colours))
    }
}
