//! The page's data for one puzzle, as an editor shows it beside the text.

use std::sync::Arc;

use serde_json::value::RawValue;

use super::data::write_data;
use super::stage::Stage;
use super::{Chapter, record};
use crate::model::Model;
use crate::model::scene::Scene;
use crate::picture::TooLarge;
use crate::picture::subject::Subject;

/// A larger maze could not be drawn again at every keystroke.
pub(super) const MAX_SQUARES: usize = 20_000;

/// Makes one preview after another. It keeps the picture of the last graph, which is slow to lay out.
#[derive(Default)]
pub struct PreviewPages {
    last_graph: Option<(Arc<dyn Model>, Stage)>,
}

impl PreviewPages {
    /// The data of a page that has only `subject`, in a chapter of this `name`.
    pub fn data(&mut self, name: &str, subject: Subject) -> Box<RawValue> {
        let record = record::with_stage(subject, |start, draw| match start {
            Scene::Graph(_) => self.graph_stage(subject.puzzle.model.as_ref(), draw),
            Scene::Maze(maze, _) => {
                TooLarge::if_over(maze.squares.len(), "squares", MAX_SQUARES).and_then(|()| draw())
            }
            Scene::Grid(_) => draw(),
        });
        let mut json = Vec::new();
        let chapter = Chapter { name: name.into(), ..Chapter::default() };
        write_data([(&chapter, std::iter::once(record))], subject.words, &mut json)
            .expect("writing to memory cannot fail");
        serde_json::from_slice(&json).expect("the page's data is JSON")
    }

    fn graph_stage(
        &mut self,
        model: Option<&Arc<dyn Model>>,
        draw: &dyn Fn() -> Result<Stage, TooLarge>,
    ) -> Result<Stage, TooLarge> {
        if let Some((_, stage)) = self.last_graph.as_ref().filter(|(last, _)| Some(last) == model) {
            #[cfg(test)]
            cov_mark::hit!(graph_is_not_laid_out_again);
            return Ok(stage.clone());
        }
        let stage = draw()?;
        self.last_graph = model.map(|model| (model.clone(), stage.clone()));
        Ok(stage)
    }
}
