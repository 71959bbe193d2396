//! Scenes drawn in characters.

mod maze;

use std::fmt::Write;

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

use super::paint::{FAINT, Paint, STRONG, padding};
use crate::model::scene::{Colour, Content, Grid, Map, Scene, Spot};
use crate::model::{Model, Rgb};
use crate::syntax::{Text, spell, spell_step};
use crate::text::inert::inert;

const COLOURS: [AnsiColor; 6] = [
    AnsiColor::Cyan,
    AnsiColor::Yellow,
    AnsiColor::Magenta,
    AnsiColor::Green,
    AnsiColor::Blue,
    AnsiColor::Red,
];
/// Boards stand side by side while they fit in this many columns.
pub(crate) const PAGE_WIDTH: usize = 74;
const GUTTER: usize = 3;
/// A long solution is laid out in pages of about this many bytes.
const PAGE_BYTES: usize = 256 << 10;

/// Lines of text, each with its width on screen.
type Panel = Vec<(String, usize)>;

/// Draws the position at the start and after each step, page by page. A route through a graph or a maze is drawn only
/// once.
pub fn solution<'a>(
    model: &'a dyn Model,
    steps: &'a [Text],
    paint: Paint,
) -> Box<dyn Iterator<Item = String> + 'a> {
    match model.draw(steps) {
        Scene::Graph(map) => return Box::new([joined(&route(&map))].into_iter()),
        Scene::Maze(maze, route) => {
            let lines = maze::whole(maze, &route, paint).map(|(line, _)| format!("{}\n", line.trim_end()));
            return Box::new(["\n".into()].into_iter().chain(lines).chain(["\n".into()]));
        }
        Scene::Grid(_) => {}
    }
    let captioned = move |(done, scene): (usize, Scene)| {
        let caption = done
            .checked_sub(1)
            .map_or("start".into(), |last| format!("{done}. {}", inert(&spell_step(&steps[last]))));
        let mut panel = vec![(format!(" {}", paint.with(STRONG, &caption)), caption.width() + 1)];
        panel.extend(self::panel(&scene, paint));
        panel
    };
    let (mut panels, mut page) = (model.draw_each(steps).enumerate().map(captioned), "\n".to_string());
    Box::new(std::iter::from_fn(move || {
        let (mut on_page, mut bytes, mut width) = (Vec::new(), 0, 1);
        while (bytes < PAGE_BYTES || !on_page.len().is_multiple_of((PAGE_WIDTH / width).max(1)))
            && let Some(panel) = panels.next()
        {
            bytes += panel.iter().map(|(line, _)| line.len()).sum::<usize>();
            width = width.max(width_with_gutter(&panel));
            on_page.push(panel);
        }
        write_in_strips(&on_page, width, &mut page);
        (!on_page.is_empty()).then(|| std::mem::take(&mut page))
    }))
}

/// Draws `scenes` side by side. They must all have the same height.
pub(crate) fn side_by_side<'a>(scenes: impl Iterator<Item = Scene<'a>>, paint: Paint) -> String {
    let (panels, mut page) = (Vec::from_iter(scenes.map(|scene| panel(&scene, paint))), "\n".to_string());
    write_in_strips(&panels, panels.iter().map(width_with_gutter).fold(1, usize::max), &mut page);
    page
}

fn width_with_gutter(panel: &Panel) -> usize {
    panel.iter().map(|(_, width)| width + GUTTER).fold(1, usize::max)
}

fn write_in_strips(panels: &[Panel], width: usize, page: &mut String) {
    for strip in panels.chunks((PAGE_WIDTH / width).max(1)) {
        for row in 0..strip[0].len() {
            let cells =
                strip.iter().map(|panel| format!("{}{}", panel[row].0, padding("", width - panel[row].1)));
            let _ = writeln!(page, "{}", cells.collect::<String>().trim_end());
        }
        page.push('\n');
    }
}

/// Draws one scene without colour.
pub fn plain(scene: &Scene) -> String {
    joined(&panel(scene, Paint(false)))
}

/// Draws one position, and in a maze all of it.
pub fn position(scene: &Scene, paint: Paint) -> String {
    match scene {
        Scene::Maze(maze, route) => joined(&maze::whole(maze, route, paint).collect()),
        _ => joined(&panel(scene, paint)),
    }
}

fn joined(panel: &Panel) -> String {
    panel.iter().map(|(line, _)| format!("{}\n", line.trim_end())).collect()
}

fn panel(scene: &Scene, paint: Paint) -> Panel {
    match scene {
        Scene::Grid(grid) => board(grid, paint),
        Scene::Graph(map) => route(map),
        Scene::Maze(maze, route) => maze::near_the_end(maze, route, paint).collect(),
    }
}

fn route(map: &Map) -> Panel {
    let name = |node: u32| inert(&spell(&map.nodes[node as usize])).into_owned();
    let width = map.route.iter().map(|&(node, _)| name(node).width()).max().unwrap_or(0);
    let line = |(index, &(node, cost))| {
        let line = format!(
            "{} {}{}  {cost}",
            if index == 0 { "  " } else { "->" },
            name(node),
            padding(&name(node), width)
        );
        (line.clone(), line.width())
    };
    map.route.iter().enumerate().map(line).collect()
}

/// Draws a grid. The spots that the last step changed are in brackets, so that they stand out even without colour.
fn board(grid: &Grid, paint: Paint) -> Panel {
    let names = grid.column_names.iter().map(|name| inert(name).width());
    let width =
        grid.rows.iter().flatten().map(|spot| text_and_style(spot).0.width()).chain(names).max().unwrap_or(1);
    let margin = grid.row_names.iter().map(|name| name.width() + 1).max().unwrap_or(0);
    let mut panel = Panel::new();
    for (index, row) in grid.rows.iter().enumerate() {
        let name = grid.row_names.get(index).map_or(String::new(), |name| format!(" {name}"));
        let mut line = format!("{}{}", padding(&name, margin), paint.with(FAINT, &name));
        for spot in row {
            let ((text, style), [open, close]) =
                (text_and_style(spot), if spot.moved { ['[', ']'] } else { [' '; 2] });
            let _ = write!(line, "{open}{}{close}{}", paint.with(style, &text), padding(&text, width));
        }
        panel.push((line, margin + row.len() * (width + 2)));
    }
    let names: String = grid
        .column_names
        .iter()
        .map(|name| format!(" {} {}", inert(name), padding(&inert(name), width)))
        .collect();
    if grid.rows.iter().flatten().next().is_some() && (margin > 0 || !names.is_empty()) {
        panel.push((format!("{}{}", padding("", margin), paint.with(FAINT, &names)), margin + names.width()));
    }
    panel
}

fn text_and_style(spot: &Spot) -> (String, Style) {
    let (text, style) = match &spot.content {
        Content::Gap => (" ".into(), Style::new()),
        Content::Empty => (spot.number.map_or(".".into(), |number| number.to_string()), FAINT),
        Content::Tile { text, colour, .. } => (inert(&spell(text)).into_owned(), tile_style(*colour)),
        Content::Block { block, .. } => (inert(&spell(&block.text)).into_owned(), tile_style(block.colour)),
        Content::Wall(text) => (inert(&spell(text)).into_owned(), FAINT),
        Content::Piece { white, king } => {
            let letter = Content::piece_letter(*white, *king);
            (letter.into(), if *white { AnsiColor::Cyan } else { AnsiColor::Red }.on_default())
        }
    };
    (text, if spot.moved { style.bold() } else { style })
}

/// The style of a tile. An author's colour becomes the nearest of the basic terminal colours. A grey keeps the
/// terminal's default colour, which is sure to be legible.
fn tile_style(colour: Colour) -> Style {
    let Rgb(channels) = match colour {
        Colour::Numbered(number) | Colour::Fixed(number) => {
            return COLOURS[number % COLOURS.len()].on_default();
        }
        Colour::Chosen(rgb) => rgb,
    };
    let strongest = channels.into_iter().fold(0, u8::max);
    match channels.map(|channel| channel > strongest / 3 * 2) {
        [true, false, false] => AnsiColor::Red.on_default(),
        [false, true, false] => AnsiColor::Green.on_default(),
        [false, false, true] => AnsiColor::Blue.on_default(),
        [true, true, false] => AnsiColor::Yellow.on_default(),
        [true, false, true] => AnsiColor::Magenta.on_default(),
        [false, true, true] => AnsiColor::Cyan.on_default(),
        _ => Style::new(),
    }
}
