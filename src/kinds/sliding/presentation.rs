//! A sliding puzzle as readers and other programs are given it.

use serde::Serialize;

use super::frame::{Direction, each, first};
use super::puzzle::{Names, Sliding};
use super::rules::Piece;
use crate::model::play::{Metric, Play, SlidingPiece, Tray};
use crate::model::presentation::{Instructions, Presentation};
use crate::model::{GameData, Outcome};
use crate::syntax::Text;
use crate::text::words::{Words, say};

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
    fn instructions(&self, words: &Words) -> Instructions {
        let rules = &self.rules;
        let has_exit = self.has_exit();
        let task = match self.key_piece() {
            Some(piece) => {
                let key = match (rules.are_cars, has_exit) {
                    (true, true) => "task-car-to-exit",
                    (true, false) => "task-car-to-place",
                    (false, true) => "task-piece-to-exit",
                    (false, false) => "task-piece-to-place",
                };
                say!(words, key, piece = rules.pieces[piece].name)
            }
            None if rules.homes().count() == rules.pieces.len() => say!(words, "task-goal"),
            None => say!(words, "task-pieces-to-places"),
        };
        let rule = match (rules.are_cars, rules.metric) {
            _ if rules.is_of_tiles() => "rule-tiles",
            (true, Metric::Steps) => "rule-car-steps",
            (true, _) => "rule-car-slides",
            (false, Metric::Steps) => "rule-steps",
            (false, Metric::Slides) => "rule-slides",
            (false, Metric::Routes) => "rule-routes",
        };
        Instructions {
            task: say!(words, "task-fewest-moves", task),
            rules: say!(words, rule),
            unit: Some("count-moves"),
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
