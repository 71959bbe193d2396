//! The puzzle definitions and scramble files of ksolve and twsearch.

mod definition;
mod moves;
mod reader;
mod scrambles;
mod sets;
mod stickers;

use std::sync::Arc;

use definition::Definition;
use reader::Reader;
use scrambles::{MoveNames, Start, read_start};

use super::{Imported, fault};
use crate::document::formatter::{Draft, format_new};
use crate::document::{Document, Library};
use crate::kinds::rotation::{self, layout};
use crate::syntax::{Names, Text, normalized, spell, spell_all};
use crate::text::diagnostic::{Code, Diagnostic};
use crate::text::inert::on_one_line;
use crate::text::prose::{counted, listed, quoted};
use crate::text::sorting::SharedSort;
use crate::text::source::Source;

/// The most scrambles in one import. The result is formatted as a whole, which takes many times its size in memory.
const MAX_SCRAMBLES: usize = 50_000;

/// A ksolve definition, with the name and the text of the `layout` block that it becomes.
pub struct ImportedLayout {
    name: Text,
    text: String,
    definition: Definition,
}

/// Imports a definition as a layout and one puzzle that is already solved. Also returns the layout, for
/// [`import_scrambles`].
pub fn import(source: &Source) -> (Imported, Option<ImportedLayout>) {
    let mut layout = None;
    let imported = Imported::until_a_fault(source, |imported| {
        let Some(definition) = Definition::read(source)? else { return Ok(()) };
        let layout = layout.insert(ImportedLayout::new(normalized(&on_one_line(&source.stem())), definition));
        layout.write(imported);
        layout.write_puzzle("solved", &Start::Scramble(Vec::new()), &[], imported);
        finish(imported)
    });
    (imported, layout)
}

/// Imports a scramble file as the `layout` and a puzzle for each scramble.
pub fn import_scrambles(layout: &ImportedLayout, source: &Source) -> Imported {
    Imported::until_a_fault(source, |imported| {
        let (reader, moves, mut names) = (&mut Reader::new(source), layout.move_names(), Names::default());
        let half_turns = layout.half_turns(&moves);
        let (mut locked, mut random_scrambles) = (&[][..], 0);
        layout.write(imported);
        while let Some(head) = reader.command()?.filter(|_| !imported.is_full()) {
            if let "QTM" | "HTM" = head.first {
                locked = if head.first == "QTM" { &half_turns[..] } else { &[] };
                continue;
            } else if head.first == "RandomScramble" {
                reader.skip_block(&head)?;
                random_scrambles += 1;
                continue;
            }
            if imported.puzzles == MAX_SCRAMBLES {
                let message = format!("at most {MAX_SCRAMBLES} scrambles are imported at once");
                return Err(Diagnostic::new(Code::OverLimit, head.span, message).help("import them in parts"));
            }
            let start = read_start(reader, &head, &layout.definition, &moves)?;
            let name = head
                .fields
                .get(1)
                .map_or("scramble".into(), |first| on_one_line(source.slice(first.to(head.span))));
            layout.write_puzzle(&names.claim(&name), &start, locked, imported);
        }
        if random_scrambles > 0 {
            imported.omissions.push(counted(random_scrambles, "random scramble") + " skipped");
        }
        finish(imported)
    })
}

/// Formats the imported text.
fn finish(imported: &mut Imported) -> Result<(), Diagnostic> {
    if !imported.is_full() {
        let refusal = |_| fault(Default::default(), "this file has a name that a .puz file cannot hold");
        imported.draft.text = format_new(std::mem::take(&mut imported.draft.text)).map_err(refusal)?;
    }
    Ok(())
}

impl ImportedLayout {
    fn new(name: Text, definition: Definition) -> Self {
        let (Definition { sets, stickers, moves, goal, .. }, mut draft) = (&definition, Draft::default());
        draft.comment(&on_one_line(definition.name.as_deref().unwrap_or_default()));
        draft.comment("Each piece is a column of cells, with one for each of its orientations.");
        let legend = stickers
            .prefixes
            .iter()
            .zip(sets)
            .map(|(prefix, set)| format!("{prefix}: {}", on_one_line(&set.name)));
        draft.comment(&Vec::from_iter(legend).join(", "));
        draft.block(format!("{} {}", layout::KEYWORD, spell(&name)), |draft| {
            let cells = stickers.cell_names();
            draft.grid("cells", definition.on_places(&cells));
            for name in &moves.playable {
                let powers = moves.powers(name);
                draft.permutation(
                    &spell(name),
                    &powers[0],
                    &cells,
                    if powers.len() > 1 { "powers" } else { "" },
                );
            }
            draft.grid("goal", definition.on_places(goal));
        });
        Self { name, text: draft.text, definition }
    }

    /// The layout's moves, with the names that `puz` gives them and their powers. They are found by reading the
    /// block's text.
    fn move_names(&self) -> MoveNames {
        let document =
            Document::new(Arc::new(Source::new("new", None, self.text.as_str())), &Library::without_files());
        let mut names = MoveNames::default();
        if let Some(moves) = document.layouts.get(&self.name).map(|declared| &declared.layout.moves) {
            for (sends, name) in moves.sends.iter().zip(&moves.names) {
                names.entry(sends.clone()).or_default().push(name.clone());
            }
        }
        names
    }

    /// The moves that the quarter-turn metric (`QTM`) counts as several turns. With these locked, every solution
    /// costs what it does in that metric.
    fn half_turns(&self, names: &MoveNames) -> Vec<Text> {
        let longer =
            names.iter().filter(|(effect, _)| !self.definition.moves.quarter_turns.contains(*effect));
        let mut longer = Vec::from_iter(longer.flat_map(|(_, names)| names).cloned());
        longer.sort_ascending();
        longer
    }

    fn write(&self, imported: &mut Imported) {
        let rotations = &self.definition.moves.rotations;
        if !rotations.is_empty() {
            let names = listed(rotations.iter().map(|name| quoted(name)), "and");
            imported.omissions.push(format!("{names} left out for turning the whole puzzle"));
        }
        imported.draft.line(&self.text);
    }

    fn write_puzzle(&self, name: &str, start: &Start, locked: &[Text], imported: &mut Imported) {
        imported.puzzles += 1;
        imported.draft.block(format!("{} {}", rotation::KIND.keyword, spell(name)), |draft| {
            draft.line(format_args!("layout {}", spell(&self.name)));
            match start {
                Start::Scramble(steps) if steps.is_empty() => draft.line("scramble { }"),
                Start::Scramble(steps) => draft.line(format_args!("scramble {}", spell_all(steps))),
                Start::Board(tiles) => draft.grid("board", self.definition.on_places(tiles)),
            }
            if !locked.is_empty() {
                draft.line(format_args!("without {}", spell_all(locked)));
            }
        });
    }
}
