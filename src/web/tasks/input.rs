//! The file that a task is about.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

use super::result::TaskResult;
use crate::document::{Document, Library, Puzzle};
use crate::generate::Template;
use crate::lsp::{FileSystem, Settings};
use crate::model::{Algorithm, Estimate};
use crate::runtime::UsedFiles;
use crate::session::Session;
use crate::text::prose::quoted;
use crate::web::files::Files;
use crate::web::host::host;

#[derive(Deserialize)]
pub(super) struct Input {
    uri: String,
    /// The text of the file and of those that it may use, by their URIs.
    texts: BTreeMap<String, String>,
    settings: Value,
}

impl Input {
    pub(super) fn open(self) -> Result<(Document, Session), String> {
        let limits = Settings::DEFAULT.changed_by(&self.settings).limits;
        let session = Session::new(host(), limits).map_err(|error| error.to_string())?;
        let files = Files::default();
        self.texts.into_iter().for_each(|(uri, text)| files.set(&uri, Some(text.into())));
        let source = files.read(&files.path_of(&self.uri).unwrap_or_default())?;
        Ok((Document::new(source, &Library::new(&files)), session))
    }
}

/// A block of the file, by its name.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Block {
    Puzzle(String),
    Layout(String),
}

impl Block {
    /// Returns `None` if the block has errors.
    pub(super) fn template<'a>(&self, document: &'a Document) -> Result<Option<Template<'a>>, String> {
        match self {
            Block::Puzzle(name) => puzzle(document, name).map(Template::of_puzzle),
            Block::Layout(name) => Template::of_layout(Some(document), name),
        }
    }
}

/// A plain search, by the values of `--algorithm`, `--estimate` and `--weight`.
#[derive(Deserialize)]
pub(super) struct Search {
    algorithm: String,
    estimate: Option<String>,
    weight: Option<String>,
}

impl Search {
    pub(super) fn read(&self) -> Result<(Algorithm, Option<Estimate>), String> {
        let weight = self.weight.as_deref().map(str::parse).transpose();
        let weight = weight.map_err(|reason| format!("the weight cannot be read: {reason}"))?;
        let algorithm = Algorithm::PLAIN.into_iter().find(|one| one.name() == self.algorithm);
        let estimate = Estimate::ALL.into_iter().find(|one| Some(one.name()) == self.estimate.as_deref());
        Ok((algorithm.and_then(|one| one.weighted(weight)).ok_or("there is no such search")?, estimate))
    }
}

pub(super) fn puzzle<'a>(document: &'a Document, name: &str) -> Result<&'a Puzzle, String> {
    let puzzle = document.puzzles.iter().find(|puzzle| puzzle.name == name);
    puzzle.ok_or_else(|| format!("there is no puzzle called {}", quoted(name)))
}

/// The result of a task whose block has errors.
pub(super) fn invalid(document: &Document) -> TaskResult {
    TaskResult::refusal("its errors must be mended first".into())
        .with(&document.source, &document.diagnostics)
}
