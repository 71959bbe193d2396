//! POJ 2286, The Rotation Game: boards of 24 numbers, up to a closing 0.

use rayon::prelude::*;

use super::fields::fields;
use super::{Imported, model_of, unfit};
use crate::document::Puzzle;
use crate::kinds::rotation::{self, ClassicTable, Rotation};
use crate::model::{PathQuery, Query, Task, Verdict};
use crate::runtime::{Cancel, Stop};
use crate::session::Session;
use crate::syntax::Text;
use crate::text::diagnostic::{Code, Diagnostic};
use crate::text::prose::{counted, quoted};
use crate::text::source::{Source, Span};

pub(crate) const CELLS: usize = 24;
/// The most cases that the judge allows in one input. More are still read and exported.
pub(crate) const JUDGED_CASES: usize = 30;
pub const NO_MOVES: &str = "No moves needed";
const TILES: [&str; 3] = ["1", "2", "3"];
/// From this many boards on, building the complete table of the classic board is cheaper than searching for each.
const MIN_BOARDS_FOR_TABLE: usize = 2000;

/// For each of the three tiles, a bit for each cell that holds it.
#[derive(Clone, Copy, Default)]
pub struct JudgeBoard([u32; 3]);

impl JudgeBoard {
    fn tile_count(self) -> usize {
        (self.0[0] | self.0[1] | self.0[2]).count_ones() as usize
    }

    fn has_eight_of_each(self) -> bool {
        self.0.iter().all(|cells| cells.count_ones() == 8)
    }

    pub fn rotation(self) -> Rotation {
        let tile = |cell| TILES[self.0.iter().position(|cells| cells >> cell & 1 == 1).unwrap_or(0)].into();
        Rotation::classic(&std::array::from_fn::<Text, CELLS, _>(tile))
    }

    /// A fast path that skips the grammar, for inputs of a million boards. It reads a valid board that is written as
    /// the judges write it, as 24 digits with single spaces, and returns `None` for any other line.
    fn from_usual_line(line: &[u8]) -> Option<Self> {
        let line: &[u8; 2 * CELLS - 1] = line.trim_ascii_end().try_into().ok()?;
        let (mut low, mut high, mut usual) = (0, 0, true);
        for cell in 0..CELLS {
            let digit = line[2 * cell];
            usual &= (digit & !3 == b'0') & (cell == 0 || line[2 * cell - 1] == b' ');
            low |= u32::from(digit & 1) << cell;
            high |= u32::from(digit >> 1 & 1) << cell;
        }
        Some(Self([low & !high, high & !low, low & high])).filter(|board| usual && board.has_eight_of_each())
    }
}

/// Returns the boards before the first malformed one, and the first fault, if there is one.
pub fn read(source: &Source) -> (Vec<JudgeBoard>, Option<Diagnostic>) {
    let mut boards = Vec::new();
    let fault = source
        .flaw
        .map(|flaw| Diagnostic::of_flaw(source, flaw))
        .or_else(|| read_into(source, &mut boards).err());
    (boards, fault)
}

fn read_into(source: &Source, boards: &mut Vec<JudgeBoard>) -> Result<(), Diagnostic> {
    // A board may run over several lines, if no other board shares them. `open` is the board that is being read.
    let (mut open, mut first_line) = (JudgeBoard::default(), Span::default());
    let miscounted = |line: Span, tiles: usize| {
        let message = format!("this case has {}, not {CELLS}", counted(tiles, "number"));
        Diagnostic::new(Code::BadCase, line, message)
    };
    let mut lines = super::lines(source);
    while let Some(line) = lines.next() {
        let mut carried = open.tile_count();
        if carried == 0 {
            if let Some(board) = JudgeBoard::from_usual_line(source.slice(line).as_bytes()) {
                boards.push(board);
                continue;
            }
            first_line = line;
        }
        let numbers: Vec<Span> = fields(source, line).collect();
        let closing = numbers.last().filter(|&&last| source.slice(last) == "0");
        let tiles = &numbers[..numbers.len() - usize::from(closing.is_some())];
        let tile = |&span: &Span| {
            let not_a_tile = || {
                Diagnostic::new(
                    Code::BadCase,
                    span,
                    format!("a tile is 1, 2 or 3, not {}", quoted(source.slice(span))),
                )
            };
            TILES.iter().position(|&tile| tile == source.slice(span)).ok_or_else(not_a_tile)
        };
        let tiles: Vec<usize> = tiles.iter().map(tile).collect::<Result<_, _>>()?;
        if carried + tiles.len() > CELLS && (carried > 0 || !tiles.len().is_multiple_of(CELLS)) {
            return Err(miscounted(first_line, if carried > 0 { carried } else { tiles.len() }));
        }
        for tile in tiles {
            open.0[tile] |= 1 << carried;
            carried = (carried + 1) % CELLS;
            if carried == 0 && !open.has_eight_of_each() {
                let message = format!(
                    "this case has {}",
                    wrong_counts(open.0.map(|cells| cells.count_ones() as usize))
                );
                return Err(Diagnostic::new(Code::BadCase, first_line, message));
            } else if carried == 0 {
                boards.push(std::mem::take(&mut open));
            }
        }
        if closing.is_some() {
            if let Some(after) = lines.find_map(|line| fields(source, line).next()).filter(|_| carried == 0) {
                return Err(Diagnostic::new(
                    Code::SkippedInput,
                    after,
                    "the input goes on after its closing 0, and is ignored from here",
                ));
            }
            break;
        }
    }
    if open.tile_count() > 0 { Err(miscounted(first_line, open.tile_count())) } else { Ok(()) }
}

/// Solves the boards. Returns exactly the output that the judge expects, as chunks to be written in order.
pub fn answer(boards: &[JudgeBoard], session: &Session) -> Result<Vec<Vec<u8>>, Stop> {
    let cancel = &Cancel::default();
    if let Some(Ok(table)) =
        (boards.len() >= MIN_BOARDS_FOR_TABLE).then(|| ClassicTable::new(session.budget(cancel)))
    {
        let answer_some = |boards: &[JudgeBoard]| {
            let mut out = Vec::with_capacity(boards.len() * 14);
            table.solve(boards.iter().map(|board| board.0), |path, tile| {
                write_answer(path.iter().map(|number| b'A' + number), TILES[tile], &mut out);
            });
            out
        };
        return Ok(session.install(|| boards.par_chunks(4096).map(answer_some).collect()));
    }
    let models: Vec<Rotation> = boards.iter().map(|board| board.rotation()).collect();
    let tasks: Vec<Task> =
        models.iter().map(|model| Task { model, query: &Query::Path(PathQuery::FIRST), cancel }).collect();
    let mut out = Vec::new();
    for outcome in session.solve_all(&tasks, &|| {}) {
        match outcome.verdict {
            Verdict::Solved(answer) => {
                write_answer(
                    answer.steps().iter().flat_map(|step| step.bytes()),
                    answer.tile().map_or("", |tile| tile),
                    &mut out,
                );
            }
            Verdict::GaveUp(bound) => return Err(bound.stop),
            Verdict::Unsolvable(_) => unreachable!("every board with eight of a tile can be solved"),
        }
    }
    Ok(vec![out])
}

fn write_answer(moves: impl Iterator<Item = u8>, tile: &str, out: &mut Vec<u8>) {
    let before = out.len();
    out.extend(moves);
    if out.len() == before {
        out.extend(NO_MOVES.as_bytes());
    }
    out.extend([b'\n', tile.as_bytes()[0], b'\n']);
}

pub fn import(source: &Source) -> Imported {
    Imported::of_cases(source, rotation::KIND.keyword, read, |board, draft| {
        let rows = board.rotation().board_rows();
        draft.block("board", |draft| rows.iter().for_each(|row| draft.line(row)));
    })
}

/// Writes a puzzle as one case of the judge's input.
pub fn export(puzzle: &Puzzle) -> Result<String, Diagnostic> {
    let rotation: &Rotation = model_of(puzzle, "`rotation` puzzles")?;
    let tiles = rotation.classic_tiles().ok_or_else(|| {
        unfit(puzzle, "the judge knows only the classic board, with its own moves and goal")
    })?;
    if let Some(other) = tiles.iter().find(|tile| !TILES.contains(&tile.as_str())) {
        return Err(unfit(puzzle, &format!("the judge's tiles are 1, 2 and 3, not {}", quoted(other))));
    }
    match TILES.map(|wanted| tiles.iter().filter(|tile| *tile == wanted).count()) {
        [8, 8, 8] => Ok(tiles.join(" ") + "\n"),
        counts => Err(unfit(puzzle, &format!("it has {}", wrong_counts(counts)))),
    }
}

/// A warning if `puzzle`, which is exported after `earlier` others, is the first beyond the judge's limit on cases.
pub fn one_too_many(puzzle: &Puzzle, earlier: usize) -> Option<Diagnostic> {
    let message =
        || format!("{} is case {}, and the judge allows {JUDGED_CASES}", quoted(&puzzle.name), earlier + 1);
    let warning = (earlier == JUDGED_CASES)
        .then(|| Diagnostic::new(Code::TooManyCases, puzzle.name_span, message()))?;
    Some(warning.help("all are exported; split them over several tests"))
}

pub fn input_of(cases: &[String]) -> String {
    cases.concat() + "0\n"
}

fn wrong_counts([ones, twos, threes]: [usize; 3]) -> String {
    format!("{ones}, {twos} and {threes} of the tiles 1, 2 and 3, not eight each")
}
