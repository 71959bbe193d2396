//! Generates mazes that have the size, the ends, the walls and the costs of an existing one.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::digraph::Graph;
use super::route::CheapestRoute;
use super::squares::Squares;
use crate::model::rearrange::{Aim, Rearrange, SeededRng, with_rows};
use crate::model::{Maze, Model, Terrain};
use crate::search::Cost;

impl Squares {
    /// The squares whose terrain may change places: all but the ends, and but a wall that goes all the way round.
    fn movable(&self) -> Vec<u32> {
        let terrain = |square: u32| self.maze.squares[square as usize];
        let is_on_edge = |square: u32| self.maze.beside(square).contains(&None);
        let mut squares =
            Vec::from_iter(self.maze.squares_where(|one| !matches!(one, Terrain::Start | Terrain::Target)));
        if squares.iter().all(|&square| !is_on_edge(square) || terrain(square) == Terrain::Wall) {
            squares.retain(|&square| !is_on_edge(square));
        }
        squares
    }

    fn with_squares(&self, squares: Vec<Terrain>) -> Arc<dyn Model> {
        let is_consistent = !squares.contains(&Terrain::Priced(0));
        Arc::new(CheapestRoute { graph: Squares::new(Maze { squares, ..self.maze }), is_consistent })
    }

    /// Puts the `movable` squares in an order in which to open them. It starts with corridors that branch out from the
    /// start and never meet (the growing tree algorithm), because walls placed at random soon block every route.
    fn order_of_opening(&self, mut movable: Vec<u32>, rng: &mut SeededRng) -> Vec<u32> {
        let (mut is_closed, mut is_open) = (vec![false; self.node_count()], vec![false; self.node_count()]);
        movable.iter().for_each(|&square| is_closed[square as usize] = true);
        is_open[self.start() as usize] = true;
        let beside = |square: u32| self.maze.beside(square).into_iter().flatten();
        // The rarer a branch is, the longer the corridors wind.
        let (mut opened, mut tips, branch_rarity) = (Vec::new(), vec![self.start()], 1 << rng.below(7));
        while !tips.is_empty() {
            let tip = if rng.one_in(branch_rarity) { rng.below(tips.len()) } else { tips.len() - 1 };
            let extends = |&next: &u32| {
                is_closed[next as usize] && beside(next).filter(|&other| is_open[other as usize]).count() == 1
            };
            match rng.pick(&Vec::from_iter(beside(tips[tip]).filter(extends))) {
                Some(&next) => {
                    (is_closed[next as usize], is_open[next as usize]) = (false, true);
                    opened.push(next);
                    tips.push(next);
                }
                None => _ = tips.swap_remove(tip),
            }
        }
        movable.retain(|&square| is_closed[square as usize]);
        rng.shuffle(&mut movable);
        [opened, movable].concat()
    }
}

impl Rearrange for Squares {
    fn random_start(&self, _: Aim, rng: &mut SeededRng) -> Arc<dyn Model> {
        let (movable, mut squares) = (self.movable(), self.maze.squares.clone());
        let mut terrains = Vec::from_iter(movable.iter().map(|&square| squares[square as usize]));
        rng.shuffle(&mut terrains);
        let (walls, floor): (Vec<_>, Vec<_>) = terrains.into_iter().partition(|&one| one == Terrain::Wall);
        for (square, terrain) in self.order_of_opening(movable, rng).into_iter().zip([floor, walls].concat())
        {
            squares[square as usize] = terrain;
        }
        self.with_squares(squares)
    }

    fn neighbour(&self, aim: Aim, rng: &mut SeededRng) -> Arc<dyn Model> {
        // Moving one wall rarely makes a route much longer without blocking it.
        if aim.room > 2 && rng.one_in(2) {
            return self.random_start(aim, rng);
        }
        let (mut movable, mut squares) = (self.movable(), self.maze.squares.clone());
        if let Some(&first) = rng.pick(&movable) {
            movable.retain(|&square| squares[square as usize] != squares[first as usize]);
            squares.swap(first as usize, *rng.pick(&movable).unwrap_or(&first) as usize);
        }
        self.with_squares(squares)
    }

    fn objection(&self) -> Option<&'static str> {
        let terrains =
            Vec::from_iter(self.movable().into_iter().map(|square| self.maze.squares[square as usize]));
        let are_alike = terrains.windows(2).all(|two| two[0] == two[1]);
        self.excess_as_a_model().or(are_alike.then_some("it has no walls or costs to rearrange"))
    }

    fn costs(&self) -> RangeInclusive<u32> {
        let least =
            if self.maze.squares.contains(&Terrain::Priced(0)) { 0 } else { self.estimate(self.start()) };
        Cost::from_millionths(least.into()).whole_part() as u32..=u32::MAX
    }

    fn statements(&self) -> Vec<String> {
        let diagonals = self.maze.diagonals.map(|factor| format!("diagonals {factor}"));
        with_rows("maze", self.maze.written_rows(" ").collect()).chain(diagonals).collect()
    }
}
