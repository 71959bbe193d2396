//! A sliding board as a canvas. Its pieces need not be whole, so that they can be painted square by square.

use std::sync::Arc;

use super::drawing::{KEY_COLOUR, block, calm_colour, tray};
use super::forms::Keyword;
use super::frame::{Square, Squares, each, only};
use super::rows::{Drawing, pieces};
use super::rules::Shape;
use crate::kinds::rotation::layout::Layouts;
use crate::model::canvas::{Brush, Canvas, Choice, ChoiceOption, Item, Paint, Rewrite, Site};
use crate::model::name_at;
use crate::model::play::Metric;
use crate::model::presentation::natural_key;
use crate::model::scene::{Colour, Content, Scene};
use crate::model::schema::{Checked, Context, Statements};
use crate::syntax::{Text, is_number, spell, spell_all};
use crate::text::sorting::SharedSort;
use crate::text::source::Span;

const EMPTY: Text = Text::const_new(".");

struct WrittenBoard {
    board: Drawing,
    rows: Vec<Vec<Item>>,
    /// The names that the goal draws, other than those of walls.
    named: Vec<Text>,
    /// The squares that the goal gives to the key piece, if it draws only one.
    target: Squares,
    fixed: Vec<Text>,
    metric: Metric,
    /// The spans of the `fixed`, `cars` and `metric` statements.
    fixed_span: Option<Span>,
    cars_span: Option<Span>,
    metric_span: Option<Span>,
}

pub(super) fn read(
    statements: &Statements,
    _: &Layouts,
    cx: &mut Context,
) -> Checked<Option<Box<dyn Canvas>>> {
    let board = Drawing::read(statements.required(Keyword::Board, cx)?, cx)?;
    let [fixed, cars, metric] =
        [Keyword::Fixed, Keyword::Cars, Keyword::Metric].map(|slot| statements.optional(slot));
    let [fixed_span, cars_span, metric_span] =
        [fixed?, cars?, metric?].map(|given| given.map(|given| given.span));
    let fixed =
        Vec::from_iter(fixed?.iter().flat_map(|fixed| &fixed.arguments).map(|&token| cx.value(token)));
    let goal = statements.all(Keyword::Goal).next().and_then(|goal| Drawing::read(goal, cx).ok());
    let drawn = goal.iter().flat_map(|goal| pieces(&goal.names())).filter(|(name, _)| !fixed.contains(name));
    let (named, places): (Vec<_>, Vec<_>) = drawn.map(|(name, squares)| (name.clone(), squares)).unzip();
    let target = if let [only] = places[..] { only } else { 0 };
    let (rows, metric) =
        (board.written(cx.text), metric?.map_or(Metric::Steps, |metric| metric.choice(&Metric::ALL, cx)));
    Ok(Some(Box::new(WrittenBoard {
        board,
        rows,
        named,
        target,
        fixed,
        metric,
        fixed_span,
        cars_span,
        metric_span,
    })))
}

impl WrittenBoard {
    /// The names of the pieces that can move, on the board or in the goal, in natural order.
    fn moving(&self) -> Vec<Text> {
        let drawn = self.board.names().into_iter().flatten().chain(&self.named);
        let mut names = Vec::from_iter(drawn.filter(|name| !self.fixed.contains(name)).cloned());
        names.sort_on(|name| natural_key(name));
        names.dedup();
        names
    }

    /// The first of the `candidates` that the puzzle does not use.
    fn unused(&self, mut candidates: impl Iterator<Item = String>) -> Option<Text> {
        let used = [self.moving(), self.fixed.clone()].concat();
        candidates.find(|name| !used.iter().any(|other| other == name)).map(Text::from)
    }

    /// The name for the next piece: a number among numbered tiles, and otherwise a capital letter.
    fn new_name(&self) -> Option<Text> {
        let are_numbered = self.moving().iter().any(|name| is_number(name));
        let letters = ('A'..='Z').map(String::from).filter(|_| !are_numbered);
        self.unused(letters.chain((1..).map(|number: u32| number.to_string())))
    }

    fn wall_name(&self) -> Option<Text> {
        self.fixed.first().cloned().or_else(|| self.unused(('a'..='x').rev().map(String::from)))
    }

    /// A colour that depends on the name alone, so that painting one piece does not change the others.
    fn colour(&self, name: &Text) -> Option<Colour> {
        let colour = if self.named == [name.clone()] {
            KEY_COLOUR
        } else {
            calm_colour(name.bytes().map(usize::from).sum())
        };
        (!self.fixed.contains(name)).then_some(colour)
    }
}

impl Canvas for WrittenBoard {
    fn scene(&self) -> Scene<'_> {
        Scene::Grid(tray(&self.board.frame, &self.board.names(), self.target, |name| self.colour(name)))
    }

    fn sites(&self) -> Vec<Site> {
        let site = |square: Square| {
            let (row, column) = self.board.frame.place(square);
            let place = (row.into(), column.into());
            Site { place, label: name_at(place), brush: self.board.name(square).cloned().unwrap_or(EMPTY) }
        };
        each(self.board.frame.floor).map(site).collect()
    }

    fn brushes(&self) -> Vec<Brush> {
        let brush =
            |name: Text, label: String, content| Brush { name, label, paint: Paint::Content(content) };
        let piece = |name: Text, noun: &str| {
            let block = Arc::new(block(&self.board.frame, &name, 1, self.colour(&name)?));
            Some(brush(name.clone(), format!("{noun} {name}"), Content::Block { block, is_first: true }))
        };
        let new_piece = self.new_name().and_then(|name| piece(name, "New piece"));
        let walls = self.wall_name().into_iter().chain(self.fixed.iter().skip(1).cloned());
        let walls = walls.map(|name| brush(name.clone(), format!("Wall {name}"), Content::Wall(name)));
        let empty = brush(EMPTY, "Empty".into(), Content::Empty);
        // The pieces are last, so that adding one moves no other brush.
        let pieces = self.moving().into_iter().filter_map(|name| piece(name, "Piece"));
        new_piece.into_iter().chain(walls).chain([empty]).chain(pieces).collect()
    }

    /// A piece of several squares goes as a whole, if there is room for it.
    fn swap(&self, held: &mut [Text], from: usize, to: usize) -> Result<(), String> {
        let squares_of = |name: &Text| {
            (0..).zip(&*held).filter(|(_, other)| *other == name).map(|(at, _)| only(at)).sum::<Squares>()
        };
        let is_single = |site: usize| {
            held[site] == EMPTY
                || self.fixed.contains(&held[site])
                || squares_of(&held[site]).is_power_of_two()
        };
        if is_single(from) && is_single(to) {
            held.swap(from, to);
            return Ok(());
        }
        let (from, to) = if held[from] == EMPTY { (to, from) } else { (from, to) };
        let (frame, name) = (&self.board.frame, held[from].clone());
        let (old, room) = (squares_of(&name), squares_of(&name) | squares_of(&EMPTY));
        let (shape, corner) = Shape::of(old, frame);
        let is_meant = |&new: &Square| {
            let [old, new, from, to] =
                [corner, new, from as Square, to as Square].map(|square| frame.place(square));
            (old.0 + to.0, old.1 + to.1) == (new.0 + from.0, new.1 + from.1)
        };
        let new =
            shape.corners(frame).find(is_meant).map(|corner| shape.at(corner)).filter(|new| new & !room == 0);
        let new = new
            .filter(|_| !self.fixed.contains(&name))
            .ok_or_else(|| format!("There is no room for {name} there."))?;
        each(old).for_each(|square| held[usize::from(square)] = EMPTY);
        each(new).for_each(|square| held[usize::from(square)] = name.clone());
        Ok(())
    }

    fn write(&self, held: &[Text]) -> Vec<Rewrite> {
        let old = self.rows.iter().flatten().map(|(text, _)| text);
        // An empty square keeps the author's spelling.
        let gap = old.clone().zip(self.board.names()).find(|(text, name)| name.is_none() && *text != "?");
        let spelt = |((old, site), new): ((&Text, Site), &Text)| match gap {
            _ if site.brush == new => old.clone(),
            _ if *new != EMPTY => spell(new).into(),
            gap => gap.map_or(EMPTY, |(text, _)| text.clone()),
        };
        let items = Rewrite::Items {
            old: self.rows.clone(),
            new: old.zip(self.sites()).zip(held).map(spelt).collect(),
        };
        let new_wall = self.wall_name().filter(|_| self.fixed.is_empty());
        let walls =
            Vec::from_iter(self.fixed.iter().cloned().chain(new_wall).filter(|name| held.contains(name)));
        let fixed = match &walls[..] {
            _ if walls == self.fixed => None,
            [] => self.fixed_span.map(Rewrite::Removal),
            _ => Some(Rewrite::line(self.fixed_span, format!("fixed {}", spell_all(&walls)))),
        };
        [items].into_iter().chain(fixed).collect()
    }

    fn choices(&self) -> Vec<Choice> {
        let choice = |name, label, value: &str, options: &[(&str, &str)]| {
            let options = options
                .iter()
                .map(|&(value, label)| ChoiceOption { value: value.into(), label: label.into() });
            Choice { name, label, value: value.into(), options: options.collect() }
        };
        let moves = [("blocks", "Any way"), ("cars", "Along their length")];
        let metrics =
            Vec::from_iter(Metric::NAMES.into_iter().zip(["One square", "A straight line", "Any route"]));
        vec![
            choice("cars", "Pieces move", moves[usize::from(self.cars_span.is_some())].0, &moves),
            choice("metric", "A move is", self.metric.name(), &metrics),
        ]
    }

    fn choose(&self, name: &str, value: &str) -> Result<Vec<Rewrite>, String> {
        Ok(vec![match name {
            "cars" => self.cars_span.map_or(Rewrite::line(None, "cars".into()), Rewrite::Removal),
            _ => Rewrite::line(self.metric_span, format!("metric {value}")),
        }])
    }
}
