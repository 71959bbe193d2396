//! Makes new boards from a puzzle's pieces.
//!
//! Tiles are scrambled from the goal. Cars and blocks are also placed afresh, and the new board is then taken from its
//! *cluster*, the positions that it can reach: one that is as far from a goal as is wanted, or else a farthest one.

use std::sync::Arc;

use super::frame::{Square, Squares, each};
use super::layers::Layers;
use super::packing::Packing;
use super::puzzle::{Names, Sliding};
use super::rules::{Position, Rules};
use crate::model::play::Metric;
use crate::model::rearrange::{Aim, Rearrange, SeededRng, with_rows};
use crate::model::{DynEq, Model};
use crate::syntax::{Text, spell, spell_all};
use crate::text::sorting::SharedSort;

/// A larger cluster is not searched. It is mostly open space, and seldom has a hard position.
const MAX_CLUSTER: usize = 30_000;
/// The most steps of a scramble, so that none takes long. Higher costs are left to hill climbing.
const LONGEST_SCRAMBLE: u32 = 1000;
/// How many times a random placement is tried, since the pieces may not all fit.
const PLACEMENT_TRIES: usize = 50;

impl Rearrange for Sliding {
    fn random_start(&self, aim: Aim, rng: &mut SeededRng) -> Arc<dyn Model> {
        let solved = self.with_start(
            self.rules.pieces.iter().zip(&self.start).map(|(piece, &at)| piece.home.unwrap_or(at)).collect(),
        );
        let Some(solved) = solved.with_placed_anew(&self.unnamed(), rng) else {
            return Arc::new(self.clone());
        };
        let far = self.is_placed_anew().then(|| solved.far_position(aim, rng)).flatten();
        Arc::new(far.unwrap_or_else(|| solved.scrambled(aim.cost.min(LONGEST_SCRAMBLE), rng)))
    }

    fn neighbour(&self, aim: Aim, rng: &mut SeededRng) -> Arc<dyn Model> {
        let mut lifted = self.unnamed();
        rng.shuffle(&mut lifted);
        lifted.truncate(1 + rng.below(3));
        let changed = self.is_placed_anew().then(|| self.with_placed_anew(&lifted, rng)).flatten();
        let far = changed.and_then(|changed| changed.far_position(aim, rng));
        Arc::new(
            far.unwrap_or_else(|| self.scrambled(1 + rng.below(aim.room.clamp(1, 4) as usize) as u32, rng)),
        )
    }

    fn symmetry_class(&self) -> Option<Box<dyn DynEq>> {
        Some(Box::new((self.outline(), self.rules.frame, self.rules.are_cars, self.rules.metric)))
    }

    fn statements(&self) -> Vec<String> {
        let Rules { frame, walls, are_cars, metric, .. } = &*self.rules;
        let rows = |names: Names, empty: &str| {
            let row = |row: &[Option<&Text>]| {
                Vec::from_iter(row.iter().map(|name| name.map_or(empty.into(), |name| spell(name)))).join(" ")
            };
            names.chunks(frame.width.into()).map(row).collect()
        };
        let mut lines = Vec::from_iter(with_rows("board", rows(self.board(&self.start), ".")));
        if !self.has_numbered_goal() {
            lines.extend(with_rows(
                "goal",
                rows(self.goal(false), if self.unnamed().is_empty() { "." } else { "?" }),
            ));
        }
        let fixed = Vec::from_iter(walls.iter().map(|(name, _)| name.clone()));
        lines.extend((!fixed.is_empty()).then(|| format!("fixed {}", spell_all(&fixed))));
        lines.extend(are_cars.then(|| "cars".into()));
        lines.extend((*metric != Metric::Steps).then(|| format!("metric {}", metric.name())));
        lines
    }
}

impl Sliding {
    /// The pieces that the goal leaves out.
    fn unnamed(&self) -> Vec<usize> {
        (0..self.start.len()).filter(|&piece| self.rules.pieces[piece].home.is_none()).collect()
    }

    fn is_placed_anew(&self) -> bool {
        !self.rules.is_of_tiles() && !self.unnamed().is_empty()
    }

    /// Whether the goal is the one that a block without a `goal` has.
    fn has_numbered_goal(&self) -> bool {
        self.rules.pieces.iter().all(|piece| {
            let home =
                piece.name.parse::<usize>().ok().filter(|number| (1..=self.start.len()).contains(number));
            let home = home.and_then(|number| each(self.rules.frame.floor).nth(number - 1));
            piece.shape.is_tile() && home.is_some() && home == piece.home
        })
    }

    /// Takes the pieces `lifted` off the board, and puts them back at random, the largest first. A car may be turned.
    fn with_placed_anew(&self, lifted: &[usize], rng: &mut SeededRng) -> Option<Self> {
        let (frame, mut lifted) = (&self.rules.frame, lifted.to_vec());
        lifted.sort_on(|&piece| std::cmp::Reverse(self.rules.pieces[piece].shape.area()));
        let staying = (0..self.start.len()).filter(|piece| !lifted.contains(piece));
        let staying: Squares = staying.fold(0, |all, piece| all | self.rules.squares(&self.start, piece));
        let place_all = |_| {
            let (mut rules, mut start, mut covered) = ((*self.rules).clone(), self.start.clone(), staying);
            for &piece in &lifted {
                let own = rules.pieces[piece].shape;
                let shapes = [own].into_iter().chain(own.transposed(frame).filter(|_| rules.are_cars));
                let places =
                    shapes.flat_map(|shape| shape.corners(frame).map(move |corner: Square| (shape, corner)));
                let &(shape, corner) = rng.pick(&Vec::from_iter(
                    places.filter(|(shape, corner)| shape.at(*corner) & covered == 0),
                ))?;
                (rules.pieces[piece].shape, start[piece], covered) =
                    (shape, corner, covered | shape.at(corner));
            }
            Some(Self { rules: Arc::new(rules), start })
        };
        (0..PLACEMENT_TRIES).find_map(place_all)
    }

    /// A position of this one's cluster whose cost is the aim's, or else the greatest. It is this position itself if the
    /// cluster has no goal, and `None` if the cluster is too large.
    fn far_position(&self, aim: Aim, rng: &mut SeededRng) -> Option<Self> {
        let packing = &Packing::new(self);
        let (mut cluster, mut from_goals) =
            (Layers::new(packing, aim.budget), Layers::new(packing, aim.budget));
        cluster.add(&packing.pack(&self.start)).ok()?;
        while cluster.grow().ok()? {
            (cluster.len() <= MAX_CLUSTER).then_some(())?;
        }
        cluster.goals(0..cluster.len()).try_for_each(|goal| from_goals.add(cluster.key(goal))).ok()?;
        while from_goals.depth() < aim.cost as usize && from_goals.grow().ok()? {}
        let last = from_goals.layer(from_goals.depth());
        let far =
            (!last.is_empty()).then(|| packing.unpack(from_goals.key(last.start + rng.below(last.len()))));
        Some(self.with_start(far.unwrap_or_else(|| self.start.clone())))
    }

    /// The puzzle after `length` random steps, none of which moves the piece that has just moved if another can.
    fn scrambled(&self, length: u32, rng: &mut SeededRng) -> Self {
        let (mut position, mut last): (Position, _) = (self.start.clone(), None);
        for _ in 0..length {
            let (again, others): (Vec<_>, Vec<_>) =
                self.rules.slides(&position).into_iter().partition(|slide| Some(slide.piece) == last);
            let Some(slide) = rng.pick(&others).or(again.first()) else { break };
            (position, last) = (slide.after(&position), Some(slide.piece));
        }
        self.with_start(position)
    }
}
