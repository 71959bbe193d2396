//! Compares every method of surveying, and the symmetries, with brute force.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use proptest::prelude::*;

use super::layers::Boards;
use super::space::Space;
use super::surveyor::{Method, Surveyor};
use super::symmetry::Symmetries;
use crate::kinds::rotation::Rotation;
use crate::kinds::rotation::layout::Goal;
use crate::kinds::rotation::layout::moves::{Cells, composed, identity, inverse, permuted};
use crate::kinds::rotation::target::next_arrangement;
use crate::model::rearrange::SeededRng;
use crate::runtime::Stop;
use crate::testing::{samples, seeded, with_budget};

fn rotation(text: &str) -> Rotation {
    let document = samples::document(text);
    document.puzzles[0].model.as_ref().expect(text).downcast::<Rotation>().unwrap().clone()
}

/// A random puzzle without the padding cells that only make a board wide.
fn small(rng: &mut Rng) -> String {
    std::iter::repeat_with(|| samples::rotation(rng)).find(|text| !text.contains("pad")).unwrap()
}

/// A random puzzle with a `goal same` and colours of several sizes, some of them too small to meet it.
fn any_colour_wins(rng: &mut Rng) -> String {
    let mut cells = ["a", "b", "c", "d", "e", "f", "g", "h"];
    let mut cycle = |length: std::ops::Range<usize>| {
        rng.shuffle(&mut cells);
        cells[..rng.usize(length)].join(" ")
    };
    let (first, second, goal) = (cycle(3..8), cycle(2..6), cycle(2..4));
    let tiles = ["11122233", "11112222", "11122345", "11223344", "11111222"][rng.usize(..5)];
    format!(
        "layout l {{ cells {{ a b c d e f g h }}; move R/L ({first}); move S ({second}); goal same {goal} }}
         rotation p {{ layout l; board {{ {tiles} }} }}"
    )
}

fn every_order(items: &[u8]) -> Vec<Cells> {
    let (mut order, places) = (Cells::from_slice(items), Vec::from_iter(0..items.len()));
    order.sort_unstable();
    let mut all = vec![order.clone()];
    while next_arrangement(&mut order, &places) {
        all.push(order.clone());
    }
    all
}

/// The boards of each cost, each with its number of shortest solutions.
fn plain_layers(rotation: &Rotation) -> Vec<BTreeMap<Cells, u64>> {
    let (layout, mut left) = (&rotation.layout, every_order(&rotation.board));
    let mut layers: Vec<BTreeMap<Cells, u64>> = Vec::new();
    loop {
        let solutions = |board: &Cells| match layers.last() {
            None => layout.goals.iter().any(|goal| goal.holds(board, &rotation.tiles)).into(),
            Some(nearer) => {
                layout.moves.sends.iter().filter_map(|sends| nearer.get(&permuted(sends, board))).sum()
            }
        };
        let layer: BTreeMap<_, u64> = left
            .iter()
            .map(|board| (board.clone(), solutions(board)))
            .filter(|&(_, count)| count > 0)
            .collect();
        if layer.is_empty() {
            return layers;
        }
        left.retain(|board| !layer.contains_key(board));
        layers.push(layer);
    }
}

fn check_method(text: &str, method: Method, rng: &mut Rng) {
    let rotation = rotation(text);
    let (plain, space) = (plain_layers(&rotation), Space::new(&rotation));
    let wanted = if rng.bool() { Boards::Unique } else { Boards::All };
    with_budget(|budget| {
        let mut surveyor = Surveyor::by(&[method], &space, wanted, budget);
        if matches!(method, Method::Cosets(_)) && surveyor.seek(0) == Err(Stop::Memory) {
            return assert!(plain[0].len() > 256, "only many orbits are too much for it: {text}");
        }
        assert_eq!(surveyor.reach(200).unwrap().layers, plain.len(), "{text}");
        for (cost, layer) in plain.iter().enumerate() {
            assert_eq!(surveyor.seek(cost), Ok(true), "{text}");
            for boards in [Boards::All, wanted] {
                let is_meant = |&(_, &count): &(&Cells, &u64)| boards == Boards::All || count == 1;
                let expected: Vec<Cells> =
                    layer.iter().filter(is_meant).map(|(board, _)| board.clone()).collect();
                assert_eq!(surveyor.count(boards), Ok(expected.len().into()), "{text}");
                let mut sample = surveyor.sample(boards, &mut SeededRng::new(rng.u64(..))).unwrap();
                let mut found = Vec::from_iter(std::iter::from_fn(|| Some(sample.next().unwrap()?.board)));
                found.sort();
                assert_eq!(found, expected, "{text}");
            }
        }
        assert_eq!(surveyor.seek(plain.len()), Ok(false), "{text}");
    });
}

/// Every pair of a permutation of the cells and a permutation of the tiles that preserves the moves and the
/// goals.
fn plain_symmetries(rotation: &Rotation) -> Vec<(Cells, Cells)> {
    let (layout, mut found) = (&rotation.layout, Vec::new());
    for sends in every_order(&identity(rotation.board.len())) {
        let seen_through = |other: &Cells| composed(&composed(&inverse(&sends), other), &sends);
        let moves = |each: &dyn Fn(&Cells) -> Cells| {
            let mut all = Vec::from_iter(layout.moves.sends.iter().map(each));
            all.sort();
            all
        };
        if moves(&seen_through) != moves(&Cells::clone) {
            continue;
        }
        for exchange in every_order(&identity(rotation.tiles.len())) {
            let changed = |goal: &Goal| {
                let mut goal = goal.turned(&sends);
                if let Goal::Tiles(wanted) = &mut goal {
                    for tile in wanted.iter_mut().flatten() {
                        let number = rotation.tile_number(tile).unwrap();
                        tile.clone_from(&rotation.tiles[usize::from(exchange[usize::from(number)])]);
                    }
                }
                goal
            };
            if layout.goals.iter().all(|goal| layout.goals.contains(&changed(goal))) {
                found.push((sends.clone(), exchange));
            }
        }
    }
    found
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn keeping_every_board_finds_the_plain_layers(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        check_method(&small(rng), Method::Hashed(usize::MAX), rng);
    }

    #[test]
    fn cosets_find_the_plain_layers(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        check_method(&small(rng), Method::Cosets(1 << 24), rng);
    }

    #[test]
    fn partitions_find_the_plain_layers(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        check_method(&any_colour_wins(rng), Method::Partitions, rng);
    }

    #[test]
    fn boards_share_a_key_exactly_when_they_are_symmetric(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let moves_all = |rotation: &Rotation| rotation.layout.moves.orbits.iter().all(|orbit| orbit.len() > 1);
        let (text, rotation) = std::iter::repeat_with(|| small(rng))
            .map(|text| (text.clone(), self::rotation(&text)))
            .find(|(_, rotation)| rotation.board.len() < 7 && moves_all(rotation))
            .unwrap();
        let plain = plain_symmetries(&rotation);
        let symmetries = with_budget(|budget| Symmetries::of(&rotation.layout, budget)).unwrap().unwrap();
        prop_assert_eq!(symmetries.count(), BTreeSet::from_iter(plain.iter().map(|(sends, _)| sends)).len(), "{}", text);
        let keys = every_order(&rotation.board).into_iter().map(|board| {
            let plain_key = plain.iter().map(|(sends, exchange)| composed(&permuted(sends, &board), exchange)).min();
            (plain_key, symmetries.key(&Rotation { board, ..rotation.clone() }))
        });
        let pairs = BTreeSet::from_iter(keys);
        let (plain_keys, keys): (BTreeSet<_>, BTreeSet<_>) = pairs.iter().cloned().unzip();
        prop_assert_eq!([plain_keys.len(), keys.len()], [pairs.len(); 2], "{}", text);
    }
}

/// Neither space fits in one block, and the second needs its coset representatives to be chosen by order.
#[test]
fn cosets_of_many_blocks_agree_with_keeping_every_board() {
    for (cells, moves, tiles) in [
        ("a b c d e f g h", "move R/L (a b c d e f g h); move S (a d)(b c)", "1 2 3 4 5 6 7 8"),
        (
            "a b c d e f g h i j k l m",
            "move R/L (a b c d e f g h); move S/T (f i j k c l m)",
            "1111222223333",
        ),
    ] {
        let layout = format!("layout l {{ cells {{ {cells} }}; {moves}; goal {{ {tiles} }} }}");
        let rotation = rotation(&format!("{layout}\nrotation p {{ layout l; scramble R }}"));
        let space = Space::new(&rotation);
        let [hashed, cosets] = [Method::Hashed(usize::MAX), Method::Cosets(1 << 24)].map(|method| {
            with_budget(|budget| {
                let mut surveyor = Surveyor::by(&[method], &space, Boards::Unique, budget);
                let layer = |cost| {
                    surveyor.seek(cost).unwrap().then_some(())?;
                    let mut sample = surveyor.sample(Boards::Unique, &mut SeededRng::new(1)).unwrap();
                    let unique =
                        BTreeSet::from_iter(std::iter::from_fn(|| Some(sample.next().unwrap()?.board)));
                    drop(sample);
                    Some((surveyor.count(Boards::All).unwrap(), unique))
                };
                Vec::from_iter((0..).map_while(layer))
            })
        });
        assert!(hashed.len() > 10 && hashed == cosets, "{layout}");
    }
}
