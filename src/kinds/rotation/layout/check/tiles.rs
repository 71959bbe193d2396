//! Reads the rows of a `board` or a `goal`, and fits them to a layout's cells.

use super::cells::DeclaredCells;
use crate::kinds::rotation::layout::shape::{Row, Shape};
use crate::model::canvas;
use crate::model::schema::items::{Item, ItemRow, Placed, read_item_rows};
use crate::model::schema::notes::{GridRow, Role};
use crate::model::schema::{Checked, Context, Statement};
use crate::syntax::{Text, spell};
use crate::text::diagnostic::{Code, Diagnostic};
use crate::text::prose::counted;
use crate::text::source::Span;

/// Reads a `board`, and returns the tile on each cell.
pub(crate) fn read_board(board: &Statement, cells: &DeclaredCells, cx: &mut Context) -> Checked<Vec<Text>> {
    if cx.notes.is_none()
        && let Some(tiles) = read_plain_board(board.rows(), &cells.shape, cx.text)
    {
        return Ok(tiles);
    }
    let items = read_tiles(board, cells, cx)?;
    cx.each(items, |cx, (item, span)| match item {
        Item::Word(tile) => Ok(tile),
        _ => cx.fail(
            Diagnostic::new(Code::BadItem, span, "a board cannot hold `?`")
                .help("`?` stands for any tile in a `goal`; a tile of that name needs quotes"),
        ),
    })
}

/// The tiles and gaps of each row of a `board`, as they are written.
pub(crate) fn board_items(
    board: &Statement,
    cells: &DeclaredCells,
    cx: &mut Context,
) -> Checked<Vec<Vec<canvas::Item>>> {
    let TileRows { items, rows, .. } = TileRows::read(board, cells.shape.len(), cx)?;
    let spelt = |(item, span): &Placed| match item {
        Item::Word(tile) => (spell(tile).into(), *span),
        Item::Gap => (".".into(), *span),
        Item::Any => ("?".into(), *span),
    };
    Ok(rows.into_iter().map(|(range, _)| items[range].iter().map(spelt).collect()).collect())
}

/// A fast path for a board as the formatter writes it: in the layout's own rows, with every gap drawn and with tiles of
/// ASCII letters and digits. It returns `None` for any other board, valid or not.
fn read_plain_board(rows: &[Span], shape: &Shape, text: &str) -> Option<Vec<Text>> {
    // With only one column, the characters of a row could be separate tiles.
    if rows.len() != shape.rows.len() || shape.rows.iter().all(|row| row.width == 1) {
        return None;
    }
    let mut tiles = Vec::with_capacity(shape.len());
    for (span, row) in rows.iter().zip(&shape.rows) {
        let mut words =
            text.as_bytes()[span.range()].split(|&byte| byte == b' ').filter(|word| !word.is_empty());
        let mut cells = row.columns.iter().peekable();
        for column in 0..row.width {
            match (words.next()?, cells.next_if_eq(&&column)) {
                (b".", None) => {}
                (word, Some(_)) if word.iter().all(u8::is_ascii_alphanumeric) => {
                    tiles.push(Text::from_utf8(word).ok()?)
                }
                _ => return None,
            }
        }
        if words.next().is_some() {
            return None;
        }
    }
    #[cfg(test)]
    cov_mark::hit!(plain_board);
    Some(tiles)
}

/// Reads a `board` or a `goal`, and returns a tile or a `?` for each cell.
pub(crate) fn read_tiles(
    statement: &Statement,
    cells: &DeclaredCells,
    cx: &mut Context,
) -> Checked<Vec<Placed>> {
    TileRows::read(statement, cells.shape.len(), cx)?.fit(cells, cx)
}

/// The items of a `board` or `goal`, and which of them each row holds.
struct TileRows {
    items: Vec<Placed>,
    rows: Vec<ItemRow>,
    keyword: Span,
}

impl TileRows {
    fn read(statement: &Statement, cell_count: usize, cx: &mut Context) -> Checked<Self> {
        let (items, rows) = read_item_rows(statement, statement.rows().len() < cell_count, cx)?;
        if let Some(notes) = &mut cx.notes {
            for (item, span) in &items {
                let (name, role) =
                    if let Item::Word(tile) = item { (&**tile, Role::Tile) } else { ("", Role::Blank) };
                notes.mention(*span, name, role, None);
            }
        }
        Ok(Self { items, rows, keyword: statement.keyword })
    }

    fn fit(mut self, cells: &DeclaredCells, cx: &mut Context) -> Checked<Vec<Placed>> {
        let shape = &*cells.shape;
        if self.rows.len() == shape.rows.len() {
            let widest = shape.rows.iter().map(|row| row.width).max().unwrap_or(0);
            cx.each(self.rows.iter().enumerate(), |cx, (number, (range, span))| {
                fit_row(&self.items[range.clone()], *span, number, widest, cells, cx)
            })?;
        } else {
            self.check_total(cells, cx)?;
            self.check_inner_gaps(cells, cx)?;
        }
        self.items.retain(|(item, _)| *item != Item::Gap);
        if let Some(notes) = &mut cx.notes {
            notes.grids.insert(self.keyword.start, self.in_layout_rows(shape, cx.text));
        }
        Ok(self.items)
    }

    /// The tiles in the layout's own rows, with its gaps drawn in.
    fn in_layout_rows(&self, shape: &Shape, text: &str) -> Vec<GridRow> {
        let (mut tiles, mut at) = (self.items.iter(), self.keyword.start);
        let row = |(index, row): (usize, &Row)| {
            let mut items = vec![Text::const_new("."); row.width];
            for (&column, (item, span)) in row.columns.iter().zip(&mut tiles) {
                let written = &text[span.range()];
                items[column] = match item {
                    Item::Word(tile) if !written.starts_with('"') => spell(tile).into(),
                    Item::Any => "?".into(),
                    _ => written.into(),
                };
                if column == row.columns[0] {
                    at = span.start;
                }
            }
            (if self.rows.len() == shape.rows.len() { self.rows[index].1.start } else { at }, items)
        };
        shape.rows.iter().enumerate().map(row).collect()
    }

    fn check_total(&self, cells: &DeclaredCells, cx: &mut Context) -> Checked<()> {
        let (shape, found) = (&cells.shape, tiles(&self.items).count());
        if found == shape.len() {
            return Ok(());
        }
        let keyword = &cx.text[self.keyword.range()];
        let message = format!(
            "this `{keyword}` has {}, but the layout has {}",
            counted(found, "tile"),
            counted(shape.len(), "cell")
        );
        let (span, label) = match tiles(&self.items).nth(shape.len()) {
            Some((_, extra)) => (extra, "no cell is left for this".into()),
            None => (self.keyword, format!("{} short", counted(shape.len() - found, "tile"))),
        };
        let diagnostic = Diagnostic::new(Code::WrongTileCount, span, message).label(label);
        let diagnostic = diagnostic
            .help(format!("draw it in {}, and each will be checked", counted(shape.rows.len(), "row")));
        cx.fail(cells.point_at(diagnostic, cells.keyword, "the layout's cells", cx))
    }

    /// Checks the gaps of a drawing whose rows differ from the layout's. That is possible only between two tiles which
    /// belong to the same row of the layout.
    fn check_inner_gaps(&self, cells: &DeclaredCells, cx: &mut Context) -> Checked<()> {
        let rows = cells.shape.rows.iter().zip(&cells.row_spans);
        let mut places = rows.flat_map(|(row, &span)| row.columns.iter().map(move |&column| (span, column)));
        cx.each(&self.rows, |cx, (range, _)| {
            let items = &self.items[range.clone()];
            let placed: Vec<_> = tiles(items).zip(&mut places).collect();
            let astray = placed.windows(2).filter(|_| placed.len() < items.len()).find(|pair| {
                let [((before, _), (row, left)), ((after, _), (same_row, right))] = pair else {
                    return false;
                };
                row == same_row && after - before != right - left
            });
            astray.map_or(Ok(()), |pair| {
                cx.fail(misplaced(
                    pair[1].0.1,
                    "this tile is not where the layout has a cell",
                    pair[1].1.0,
                    cells,
                    cx,
                ))
            })
        })
        .map(drop)
    }
}

/// The items that are not gaps, each with its column.
fn tiles(items: &[Placed]) -> impl Iterator<Item = (usize, Span)> {
    items
        .iter()
        .enumerate()
        .filter(|(_, (item, _))| *item != Item::Gap)
        .map(|(column, &(_, span))| (column, span))
}

fn fit_row(
    items: &[Placed],
    span: Span,
    number: usize,
    widest: usize,
    cells: &DeclaredCells,
    cx: &mut Context,
) -> Checked<()> {
    let (row, row_span) = (&cells.shape.rows[number], cells.row_spans[number]);
    let (found, wanted) = (tiles(items).count(), row.columns.len());
    if found != wanted {
        let message = format!(
            "this row has {}, but the layout's row has {}",
            counted(found, "tile"),
            counted(wanted, "cell")
        );
        let label = match found.checked_sub(wanted) {
            Some(extra) => format!("{extra} too many"),
            None => format!("{} short", counted(wanted - found, "tile")),
        };
        let diagnostic = Diagnostic::new(Code::WrongRowLength, span, message).label(label);
        return cx.fail(cells.point_at(diagnostic, row_span, counted(wanted, "cell"), cx));
    }
    if found == items.len() {
        return Ok(());
    }
    let astray = tiles(items).zip(&row.columns).find(|((column, _), wanted)| column != *wanted);
    let (place, message) = match (astray, items.get(widest)) {
        (Some(((column, tile), &wanted)), _) if column < wanted => {
            (tile, "the layout has a gap where this tile is")
        }
        (Some((_, &wanted)), _) => (items[wanted].1, "the layout has a cell where this gap is"),
        (None, Some(&(_, gap))) => (gap, "this gap lies beyond the layout's edge"),
        (None, None) => return Ok(()),
    };
    cx.fail(misplaced(place, message, row_span, cells, cx))
}

fn misplaced(place: Span, message: &str, row: Span, cells: &DeclaredCells, cx: &Context) -> Diagnostic {
    let diagnostic = Diagnostic::new(Code::MisplacedGap, place, message)
        .help("draw the row's gaps as the layout does, or leave them all out");
    cells.point_at(diagnostic, row, "the layout's row", cx)
}
