//! Writes a collection as an HTML file to print: its rules, its numbered puzzles, and their answers at the back.

mod answers;
mod captions;
mod page_grid;
mod rules;
mod section;
mod typesetting;

use std::io::{self, Write};

use captions::Captions;
use maud::{Markup, html};
use page_grid::PageGrid;
use rules::Rules;
use section::Section;

use super::TooLarge;
use super::diagram::diagram;
use super::figure::{Figure, Point, UserText, translation};
use super::graph::GraphPicture;
use super::grid::{GridPicture, Legend, check_size};
use super::html::{document, map_in_batches};
use super::maze::MazePicture;
use super::page::Chapter;
use super::position::with_goals;
use super::subject::Subject;
use crate::model::presentation::Instructions;
use crate::model::scene::{Place, Scene};
use crate::text::words::{Words, say};

const STYLE: &str = include_str!("booklet.css");
/// The width and height for which a board with its goals is laid out. The browser then scales it to the space that it
/// gets.
const ROOM: Point = (440, 360);
const MAZE_ROOM: Point = (640, 520);
/// The side of a maze's square at which its digit is as legible as the names in a graph.
const MAZE_PITCH: i32 = 26;

#[derive(Clone, Copy)]
pub struct Style {
    pub per_page: usize,
    /// Whether the squares of draughts diagrams show their numbers.
    pub has_numbers: bool,
}

impl Default for Style {
    fn default() -> Self {
        Self { per_page: 6, has_numbers: false }
    }
}

/// The facts about the whole collection that decide how each puzzle is printed.
struct Collection {
    rules: Rules,
    page_grid: PageGrid,
    has_authors: bool,
    has_games: bool,
}

impl Collection {
    fn of(subjects: &[Subject], style: Style) -> Self {
        Self {
            rules: Rules::of(subjects),
            page_grid: PageGrid::new(style.per_page),
            has_authors: subjects.iter().any(|subject| subject.author().is_some()),
            has_games: subjects.iter().any(|subject| subject.has_two_sides()),
        }
    }

    /// The measures that the style needs. Every row leaves room for the usual lines above and below a picture, so that
    /// boards keep their size from page to page unless a caption is unusually long.
    fn css_properties(&self) -> String {
        let PageGrid { columns, rows, .. } = self.page_grid;
        let (above, below) = (1 + usize::from(self.has_authors), 1 + usize::from(self.has_games));
        format!("--columns:{columns};--most-rows:{rows};--lines-above:{above};--lines-below:{below}")
    }
}

struct PrintedPuzzle {
    number: usize,
    has_two_sides: bool,
    header: Markup,
    picture: Result<Figure, TooLarge>,
    /// The pictures of a page that have the same shape are drawn at the same scale.
    shape: Option<Shape>,
    caption: Markup,
    footnote: Markup,
    footnote_height: usize,
    /// The rows of the page that the puzzle takes for itself, if one cell is too small: see [`PageGrid::rows_for`].
    rows: Option<usize>,
}

#[derive(PartialEq, Eq)]
enum Shape {
    /// A chequered board, whose frame has one size however many squares it holds.
    Diagram,
    /// A board of tiles, with the places of its cells.
    Tiles(Vec<Place>),
}

/// Writes the booklet. Returns the puzzles that are too large to draw, by their indices among the puzzles of all
/// `chapters`.
pub fn write(
    title: &str,
    chapters: &[Chapter],
    style: Style,
    words: &Words,
    out: &mut dyn Write,
) -> io::Result<Vec<(usize, TooLarge)>> {
    let subjects = &Vec::from_iter(chapters.iter().flat_map(|chapter| chapter.subjects).copied());
    let collection @ Collection { rules, page_grid, .. } = &Collection::of(subjects, style);
    let mut sections = Section::all(title, chapters);
    let mut front = Markup::default();
    if !rules.is_empty() {
        // The introduction to the whole booklet comes before its rules.
        let mut introduction = Markup::default();
        if let [only @ Section { title: None, .. }] = &mut sections[..] {
            (introduction, only.notes) = (only.opening(), &[]);
        }
        front = html! { section.front { h1 { (UserText(title)) } (introduction) (rules.markup(words)) } };
    }
    let mut faults = Vec::new();
    document(title, STYLE, words, out, |out| {
        write!(out, r#"<main style="{}">{}"#, collection.css_properties(), front.0)?;
        for section @ Section { puzzles, game, .. } in &sections {
            let print = |index, &subject| entry(puzzles.start + index, subject, section, collection, style);
            let mut entries = map_in_batches(&subjects[puzzles.clone()], print).peekable();
            let mut is_first = true;
            while entries.peek().is_some() {
                let opening_height = if is_first { section.opening_height() } else { 0 };
                let (page, rows) = page_grid.below(opening_height).fill(&mut entries, |entry| entry.rows);
                let prose_height =
                    opening_height + page.iter().map(|entry| entry.footnote_height).sum::<usize>();
                let parts = [Some(title), section.title.filter(|_| !is_first), game.as_deref()];
                let heading = Vec::from_iter(parts.into_iter().flatten()).join(" · ");
                let has_title = is_first && puzzles.start == 0 && rules.is_empty();
                let markup = html! {
                    section.page style=(format!("--rows:{rows};--prose:{prose_height}mm")) {
                        @if has_title { h1 { (UserText(&heading)) } } @else { p.running { (UserText(&heading)) } }
                        @if is_first { (section.opening()) }
                        @if !page.is_empty() { div.puzzles { @for entry in &page { (entry.markup(&page, words)) "\n" } } }
                        @for entry in &page { (entry.footnote) }
                    }
                };
                out.write_all(markup.0.as_bytes())?;
                faults.extend(
                    page.into_iter().filter_map(|entry| Some((entry.number - 1, entry.picture.err()?))),
                );
                is_first = false;
            }
        }
        if subjects.iter().any(|subject| !subject.is_exercise()) {
            answers::write(&sections, subjects, *page_grid, words, out)?;
        }
        write!(out, "</main>")
    })?;
    Ok(faults)
}

fn entry(
    index: usize,
    subject: Subject,
    section: &Section,
    collection: &Collection,
    style: Style,
) -> PrintedPuzzle {
    let (instructions, number, words) = (subject.instructions(), index + 1, subject.words);
    let start = subject.scene(0);
    let picture = picture(&start, &instructions, style, words);
    // Boards can be read when they are small, but names and a maze's digits cannot.
    let size = match (&start, &picture) {
        (Scene::Graph(_), Ok(figure)) => (figure.width, figure.height),
        (Scene::Maze(maze, _), Ok(_)) => (maze.width as i32 * MAZE_PITCH, maze.height() as i32 * MAZE_PITCH),
        _ => (0, 0),
    };
    let rows = collection.page_grid.rows_for(size);
    let best = subject.least_cost().zip(instructions.unit);
    let mut remarks = Vec::from_iter(
        instructions.game.iter().filter(|_| section.game.is_none()).map(|game| format!("{game}.")),
    );
    remarks.extend(collection.rules.reference(index, words));
    if !instructions.locked.is_empty() {
        let moves = words.listed(instructions.locked.iter().map(|turn| &turn.name), "list-or");
        remarks.push(say!(words, "booklet-without", moves));
    }
    if section.has_impossible && !subject.has_two_sides() {
        remarks.push(say!(words, "booklet-may-be-impossible"));
    } else if let Some((least, unit)) = best {
        remarks.push(say!(words, "booklet-best", length = words.counted(least, unit)));
    }
    let captions = Captions::of(subject, collection.page_grid);
    let header = html! {
        h2 { (number) @if let Some(title) = subject.given_title() { ". " (UserText(title)) } }
        @if let Some(author) = subject.author() { p { (UserText(author)) } }
    };
    let caption = html! {
        @if !collection.rules.include_task_of(index) { p.task { (UserText(&instructions.task)) } }
        @if !remarks.is_empty() { p.remark { (UserText(&remarks.join(" "))) } }
        (captions.under_the_picture())
    };
    let shape = match &start {
        Scene::Grid(grid) if grid.is_chequered => Some(Shape::Diagram),
        Scene::Grid(grid) => Some(Shape::Tiles(grid.sites().map(|(place, _)| place).collect())),
        Scene::Graph(_) | Scene::Maze(..) => None,
    };
    PrintedPuzzle {
        number,
        has_two_sides: subject.has_two_sides(),
        header,
        picture,
        shape,
        caption,
        footnote: captions.at_the_foot(number),
        footnote_height: captions.footnote_height(),
        rows,
    }
}

impl PrintedPuzzle {
    /// `page` has all the puzzles of the page that this one is on.
    fn markup(&self, page: &[Self], words: &Words) -> Markup {
        html! {
            article.duel[self.has_two_sides] style=[self.rows.map(|rows| format!("--span:{rows};grid-column:1/-1"))] {
                header { (self.header) }
                @match &self.picture {
                    Ok(figure) => {
                        @let figure = self.padded(figure, page);
                        div.picture style=(format!("--width:{}px", figure.width)) { (figure.svg(&say!(words, "spoken-puzzle", n = self.number), 0)) }
                    }
                    Err(reason) => p.picture { (reason.for_readers(words)) },
                }
                footer { (self.caption) }
            }
        }
    }

    /// Pads this puzzle's `figure` to the size of the largest of its shape on the `page`. The browser fits each picture
    /// to its cell, and a board would otherwise be smaller for having coordinates, arrows or a goal beside it.
    fn padded(&self, figure: &Figure, page: &[Self]) -> Figure {
        let alike = page.iter().filter(|other| other.shape.is_some() && other.shape == self.shape);
        let (width, height) = alike
            .flat_map(|other| &other.picture)
            .fold((figure.width, figure.height), |(width, height), other| {
                (width.max(other.width), height.max(other.height))
            });
        let markup = html! { g transform=(translation(((width - figure.width) / 2, 0))) { (figure.markup) } };
        Figure { width, height, markup }
    }
}

fn picture(
    start: &Scene,
    instructions: &Instructions,
    style: Style,
    words: &Words,
) -> Result<Figure, TooLarge> {
    Ok(match start {
        Scene::Graph(map) => GraphPicture::new(map)?.figure(),
        Scene::Maze(maze, route) => MazePicture::new(maze, route, MAZE_ROOM)?.figure(),
        Scene::Grid(grid) if grid.is_chequered => diagram(grid, style.has_numbers),
        Scene::Grid(grid) => {
            check_size(grid)?;
            let legend = Legend::new(&instructions.moves, grid);
            with_goals(
                GridPicture::new(grid).with_moves(&legend).figure(),
                &instructions.goals,
                &legend,
                ROOM,
                words,
            )
        }
    })
}
