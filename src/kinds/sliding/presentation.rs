//! A sliding puzzle as readers and other programs are given it.

use serde::Serialize;

use super::frame::{Direction, each, first};
use super::puzzle::{Names, Sliding};
use super::rules::Piece;
use crate::model::play::{Metric, Play, SlidingPiece, Tray};
use crate::model::presentation::{Instructions, Presentation};
use crate::model::{GameData, Outcome};
use crate::syntax::Text;

impl Sliding {
    /// Whether the goal is to bring one rectangle to the rim. The board's marks then show the goal in full.
    fn has_exit(&self) -> bool {
        let frame = self.rules.frame.without_walls();
        self.key_piece().map(|piece| &self.rules.pieces[piece]).is_some_and(
            |&Piece { shape, home, .. }| {
                let is_at_rim =
                    |home| Direction::ALL.iter().any(|&way| frame.slid(shape.at(home), way).is_none());
                shape.area() == u32::from(shape.width * shape.height) && home.is_some_and(is_at_rim)
            },
        )
    }
}

impl Presentation for Sliding {
    fn instructions(&self) -> Instructions {
        let rules = &self.rules;
        let has_exit = self.has_exit();
        let task = match self.key_piece() {
            Some(piece) => {
                let noun = if rules.are_cars { "car" } else { "piece" };
                let place = if has_exit { "the exit" } else { "its place in the goal" };
                format!("Bring the red {noun}, {}, to {place}", rules.pieces[piece].name)
            }
            None if rules.homes().count() == rules.pieces.len() => "Make the board look like the goal".into(),
            None => "Bring the pieces that the goal shows to their places".into(),
        };
        let how = match (rules.are_cars, rules.metric) {
            _ if rules.is_of_tiles() => "A move slides one tile into the empty square.",
            (true, Metric::Steps) => "A move slides one car along its length, by one square.",
            (true, _) => "A move slides one car along its length, by any distance.",
            (false, Metric::Steps) => "A move slides one piece by one square.",
            (false, Metric::Slides) => "A move slides one piece in a straight line, by any distance.",
            (false, Metric::Routes) => "A move slides one piece by any distance, and may turn corners.",
        };
        Instructions {
            task: task + ", in as few moves as you can.",
            rules: how,
            unit: Some("move"),
            goals: (!has_exit).then(|| self.goal_grid()).into_iter().collect(),
            ..Instructions::default()
        }
    }

    fn play(&self, _: Option<&Outcome>) -> Option<Play<'_>> {
        let (rules, frame) = (&self.rules, self.rules.frame);
        let piece = |Piece { name, shape, home }: &Piece| SlidingPiece {
            name: name.clone(),
            offsets: each(shape.at(0)).map(|square| usize::from(square - first(shape.at(0)))).collect(),
            directions: rules.directions(*shape).map(|direction| direction.letter()).collect(),
            goal: home.map(|home| first(shape.at(home)).into()),
        };
        Some(Play::Slides(Tray {
            width: frame.width.into(),
            height: frame.height.into(),
            walls: each(frame.without_walls().floor & !frame.floor).map(usize::from).collect(),
            pieces: rules.pieces.iter().map(piece).collect(),
            metric: rules.metric,
        }))
    }

    fn game_data(&self) -> GameData<'_> {
        #[derive(Serialize)]
        struct Fields<'a> {
            board: Vec<Names<'a>>,
            goal: Vec<Names<'a>>,
            fixed: Vec<&'a Text>,
            cars: bool,
            metric: Metric,
        }
        let rules = &*self.rules;
        let [board, goal] = [self.board(&self.start), self.goal(false)]
            .map(|names| names.chunks(rules.frame.width.into()).map(Vec::from).collect());
        let fixed = rules.walls.iter().map(|(name, _)| name).collect();
        GameData::new(Fields { board, goal, fixed, cars: rules.are_cars, metric: rules.metric })
    }
}
