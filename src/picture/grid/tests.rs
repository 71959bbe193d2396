//! A board shows each of its moves in the way that the toy would.

use std::collections::BTreeSet;

use super::handle::{Sort, Turning};
use super::{Effect, GridPicture, Legend};
use crate::model::Model;
use crate::model::scene::{Grid, Scene};
use crate::testing::samples;
use crate::text::words::Words;

const RINGS: &str = "cells { . a b . c d .; e . . f . . g; h . . i . . j; . k l . m n . }
    move L/L' (a b f i l k h e); move R/R' (c d g j n m i f); circle L R";

fn with_legend<T>(statements: &str, test: impl FnOnce(&Legend, &Grid) -> T) -> T {
    let count = samples::document(&format!("layout l {{ {statements} }}"))
        .layouts
        .meant_by("l")
        .unwrap()
        .layout
        .as_ref()
        .unwrap()
        .layout
        .shape
        .len();
    let tiles = String::from_iter((0..count).map(|tile| format!("t{tile} ")));
    let text =
        format!("layout l {{ {statements}; goal {{ {tiles} }} }}\nrotation p {{ layout l; scramble {{ }} }}");
    let model: &dyn Model = &samples::first_rotation(&text);
    let (Scene::Grid(grid), moves) = (model.draw(&[]), model.instructions(Words::english()).moves) else {
        unreachable!()
    };
    test(&Legend::new(&moves, &grid), &grid)
}

/// Each handle's name and sort, in order of their names.
fn handles(statements: &str) -> String {
    with_legend(statements, |legend, _| {
        let described = legend.handles.iter().map(|handle| {
            let sort = match handle.sort {
                Sort::Tab { direction, .. } => format!("{:?}", super::rounded(direction)),
                Sort::Knob { turning: Turning::Clockwise, .. } => "↻".into(),
                Sort::Knob { turning: Turning::Anticlockwise, .. } => "↺".into(),
                Sort::Knob { turning: Turning::Over, .. } => "over".into(),
                Sort::Knob { turning: Turning::StackOver, .. } => "stack".into(),
                Sort::HalfKnob { is_clockwise, .. } => {
                    format!("half {}", if is_clockwise { "↻" } else { "↺" })
                }
            };
            format!("{} {sort}", handle.name)
        });
        Vec::from_iter(BTreeSet::from_iter(described)).join(", ")
    })
}

#[test]
fn a_handle_shows_the_direction_of_its_move() {
    assert_eq!(handles(RINGS), "L ↻, L' ↺, R ↻, R' ↺");
    assert_eq!(handles("cells { a b c }; move E/W (a b c)"), "E (1, 0), W (-1, 0)");
    assert_eq!(handles("cells { a b; c d }; move A/B (a c d b)"), "A half ↺, B half ↻");
    assert_eq!(handles("cells { a; b; c }; move F2 (a b); move F3 (a c); tiles bars"), "F2 stack, F3 stack");
    let topspin = "cells { a b c d e f g h i j }; move S (a b c d e f g h i j); move T (a d) (b c); oval S";
    assert_eq!(handles(topspin), "S ↻, T over");
}

#[test]
fn a_move_needs_a_diagram_only_if_its_handle_does_not_tell_all() {
    let captions = |statements| {
        with_legend(statements, |legend, _| {
            Vec::from_iter(legend.others.iter().map(|other| other.caption(Words::english())))
        })
    };
    assert!(captions(RINGS).is_empty());
    assert!(captions("cells { a b; c d }; move A/A' (a b d c)").is_empty());
    assert_eq!(captions("cells { a b; c d }; move A/B (a b d c)"), ["A (back: B)"]);
    assert_eq!(captions("cells { a b c d }; move S (a d)"), ["S"]);
    assert_eq!(captions(&format!("{RINGS}; move G/H = L R'")), ["G (back: H)"]);
}

#[test]
fn a_power_repeats_the_nearer_of_its_base_and_the_inverse() {
    with_legend("cells { a b c d e }; move R/L (a b c d e) powers", |legend, _| {
        let powers = legend.effects.iter().map(|effect| match *effect {
            Effect::Power { base, times } => Some((base, times)),
            Effect::Motion(_) => None,
        });
        // The moves are L, L2, R and R2.
        assert_eq!(Vec::from_iter(powers), [None, Some((0, 2)), None, Some((2, 2))]);
    });
}

#[test]
fn tiles_on_a_circle_travel_arcs_and_a_block_spins() {
    let first_motion = |statements| {
        with_legend(statements, |legend, _| match &legend.effects[0] {
            Effect::Motion(motion) => (motion.bends(), motion.spin.map(|(_, degrees)| degrees)),
            Effect::Power { .. } => unreachable!(),
        })
    };
    assert_eq!(first_motion(RINGS), (vec![45; 8], Some(45)));
    assert_eq!(first_motion("cells { a b; c d }; move A (a c d b)"), (vec![-90; 4], Some(-90)));
}

#[test]
fn the_stickers_of_one_piece_share_an_outline() {
    let dominoes = "cells { a b; c d; e f }; move A (a c) (b d); move B (c f) (d e)";
    let outlines = |statements| {
        with_legend(statements, |_, grid| {
            GridPicture::new(grid).ground().markup.0.matches("data-piece").count()
        })
    };
    assert_eq!([dominoes, RINGS].map(outlines), [3, 0]);
}

#[test]
fn tiles_without_labels_differ_without_their_colours() {
    for (count, labels) in [(12, 0), (13, 13)] {
        let cells = String::from_iter((0..count).map(|cell| format!("c{cell} ")));
        with_legend(&format!("cells {{ {cells} }}; move A ({cells}); labels hidden"), |_, grid| {
            let picture = GridPicture::new(grid);
            let items = format!("<g>{}</g>", picture.items().0);
            let items = roxmltree::Document::parse(&items).unwrap();
            let faces = items.root_element().children().filter_map(|item| item.last_child());
            assert_eq!(
                BTreeSet::from_iter(faces.map(|face| face.text().or(face.attribute("d")))).len(),
                count
            );
            assert_eq!(picture.items().0.matches("<text").count(), labels);
        });
    }
}
