//! Reads a definition: sets of pieces, their solved position, and moves.

use super::moves::{NamedMoves, steps};
use super::reader::{Line, Reader};
use super::sets::{Arrangement, Set, read_block};
use super::stickers::Stickers;
use crate::convert::fault;
use crate::kinds::rotation::layout::moves::{Cells, MAX_CELLS, composed, identity};
use crate::model::scene::Place;
use crate::text::diagnostic::{Code, Diagnostic};
use crate::text::prose::quoted;
use crate::text::source::{Source, Span};

/// The most moves, aliases and rotations that a definition may name, all together.
const MAX_NAMES: usize = 1000;

pub(super) struct Definition {
    pub name: Option<String>,
    pub sets: Vec<Set>,
    pub stickers: Stickers,
    pub solved: Vec<Arrangement>,
    /// The tile on each cell in the solved position.
    pub goal: Vec<String>,
    pub moves: NamedMoves,
}

/// A `MoveSequence` or `MoveAlias`: a move that is made of others, which may be defined later in the file.
struct Sequence {
    name: Span,
    is_alias: bool,
    /// The steps that are not yet part of `sends`, in reverse order.
    steps_left: Vec<Span>,
    /// The permutation that the steps so far make.
    sends: Cells,
}

impl Definition {
    /// `None` for a file with nothing in it.
    pub(super) fn read(source: &Source) -> Result<Option<Self>, Diagnostic> {
        refuse_bandaging(source)?;
        let (reader, mut name, mut sets) = (&mut Reader::new(source), None, Vec::new());
        let head = loop {
            let Some(line) = reader.command()? else {
                return if sets.is_empty() {
                    Ok(None)
                } else {
                    Err(fault(Span::default(), "this definition has no `Solved` position"))
                };
            };
            match line.first {
                "Name" => name = line.fields.get(1).map(|first| source.slice(first.to(line.span)).into()),
                "Set" => sets.push(read_set(reader, &line, &sets)?),
                "Solved" | "StartState" if !sets.is_empty() => break line,
                _ => {
                    return Err(line.unknown(if sets.is_empty() {
                        "`Name` or `Set`"
                    } else {
                        "`Set` or `Solved`"
                    }));
                }
            }
        };
        head.arguments::<0>(head.first)?;
        let (stickers, solved) = (Stickers::new(&sets), read_in_order(reader, &head, &sets)?);
        let goal = stickers.tiles(&solved, &solved)?;
        let mut definition = Self { name, sets, stickers, solved, goal, moves: NamedMoves::default() };
        definition.read_moves(reader)?;
        match definition.moves.playable.is_empty() {
            true => Err(fault(head.span, "no `Move` that does anything follows this position")),
            false => Ok(Some(definition)),
        }
    }

    /// Pairs each of the `words`, which are in the order of the cells, with its cell's place in the grid.
    pub(crate) fn on_places<'a>(&'a self, words: &'a [String]) -> impl Iterator<Item = (Place, &'a String)> {
        self.stickers.all.iter().map(|sticker| sticker.place).zip(words)
    }

    fn read_moves(&mut self, reader: &mut Reader) -> Result<(), Diagnostic> {
        let (source, mut waiting, mut count) = (reader.source, Vec::new(), 0);
        while let Some(line) = reader.command()? {
            match (line.first, &line.fields[1..]) {
                ("Move" | "MoveTransformation", _) => {
                    let [name] = line.arguments(&format!("{} NAME", line.first))?;
                    let sends = self.read_move(reader, &line)?;
                    self.moves.add(source, name, &sends, false)?;
                }
                ("MoveAlias" | "MoveSequence", &[name, _, ..]) => {
                    let steps_left = steps(source, &line.fields[2..]).into_iter().rev().collect();
                    let (is_alias, sends) = (line.first == "MoveAlias", identity(self.goal.len()));
                    waiting.push(Sequence { name, is_alias, steps_left, sends });
                }
                ("MoveAlias" | "MoveSequence", _) => {
                    return Err(fault(
                        line.span,
                        format!("this line is written `{} NAME MOVE…`", line.first),
                    ));
                }
                _ => return Err(line.unknown("`Move`, `MoveTransformation`, `MoveAlias` or `MoveSequence`")),
            }
            count += 1;
            if count > MAX_NAMES {
                return Err(Diagnostic::new(
                    Code::OverLimit,
                    line.span,
                    format!("a definition names at most {MAX_NAMES} moves"),
                ));
            }
        }
        while !waiting.is_empty() {
            let ready = waiting.iter_mut().position(|sequence| sequence.follow(source, &self.moves));
            let Some(Sequence { name, is_alias, sends, .. }) = ready.map(|place| waiting.remove(place))
            else {
                let error =
                    NamedMoves::unknown(source, waiting[0].steps_left[waiting[0].steps_left.len() - 1]);
                return Err(error.help("a move cannot be made of itself, or of one that is missing"));
            };
            self.moves.add(source, name, &sends, is_alias)?;
        }
        self.moves.settle_rotations(source)
    }

    fn read_move(&self, reader: &mut Reader, head: &Line) -> Result<Cells, Diagnostic> {
        let mut block = read_in_order(reader, head, &self.sets)?;
        for (arrangement, set) in block.iter_mut().zip(&self.sets) {
            if !arrangement.has_the_pieces_of(&Arrangement::in_order(set, head.span)) {
                let first = usize::from(head.first == "Move");
                let message = format!(
                    "a `{}` lists each piece once, from {first} to {}",
                    head.first,
                    first + set.size - 1
                );
                return Err(fault(arrangement.span, message));
            }
            if arrangement.turns.contains(&None) {
                return Err(fault(arrangement.span, "a move cannot turn a piece by `?`"));
            }
            // `Move` lists each change of orientation under the place that the piece leaves, but `Stickers::sends`
            // wants it under the place where the piece arrives.
            if head.first == "Move" {
                arrangement.turns = arrangement.pieces.iter().map(|&from| arrangement.turns[from]).collect();
            }
        }
        Ok(self.stickers.sends(&block))
    }
}

impl Sequence {
    /// Applies the remaining steps until one names a move that is not yet known. Returns whether all have been
    /// applied.
    fn follow(&mut self, source: &Source, moves: &NamedMoves) -> bool {
        while let Some(step) = self.steps_left.last().and_then(|&step| moves.effect(source.slice(step))) {
            self.sends = composed(&self.sends, step);
            self.steps_left.pop();
        }
        self.steps_left.is_empty()
    }
}

/// Fails if the definition has bandaging. This is reported before any other error, since no small edit gets round it.
fn refuse_bandaging(source: &Source) -> Result<(), Diagnostic> {
    let mut reader = Reader::new(source);
    let mut lines = std::iter::from_fn(|| reader.line());
    let Some(block) = lines.find(|line| line.first == "Block") else { return Ok(()) };
    let message = "a .puz file cannot express `Block`, which bandages pieces together";
    Err(Diagnostic::new(Code::CannotImport, block.fields[0], message)
        .help("every move of a layout can be made in every position"))
}

fn read_set(reader: &Reader, line: &Line, earlier: &[Set]) -> Result<Set, Diagnostic> {
    let [name, size, orientations] = line.arguments("Set NAME PIECES ORIENTATIONS")?;
    let set = Set {
        name: reader.source.slice(name).into(),
        size: reader.number(size, "a number of pieces", 1..=u16::MAX.into())?,
        orientations: reader.number(orientations, "a number of orientations", 1..=u16::MAX.into())?,
    };
    if earlier.iter().any(|other| other.name == set.name) {
        return Err(fault(name, format!("two sets are called {}", quoted(&set.name))));
    }
    let cells: usize = earlier.iter().chain([&set]).map(|set| set.size * set.orientations).sum();
    if cells > MAX_CELLS {
        let message = format!(
            "with the set {} this puzzle needs {cells} cells, and the most is {MAX_CELLS}",
            quoted(&set.name)
        );
        return Err(Diagnostic::new(Code::OverLimit, line.span, message)
            .help("each orientation of each piece is a cell"));
    }
    Ok(set)
}

/// Reads the block that `head` opens. A set that the block leaves out has its pieces in order, and unturned.
fn read_in_order(reader: &mut Reader, head: &Line, sets: &[Set]) -> Result<Vec<Arrangement>, Diagnostic> {
    let block = read_block(reader, head, sets)?.into_iter().zip(sets);
    Ok(block.map(|(given, set)| given.unwrap_or_else(|| Arrangement::in_order(set, head.span))).collect())
}
