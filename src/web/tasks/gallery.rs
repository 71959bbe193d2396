//! Describes the examples of the playground's gallery. This runs when the playground is built.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::result::TaskResult;
use crate::document::{Document, Library};
use crate::generate::Template;
use crate::generate::starter::Family;
use crate::picture::{Palette, thumbnail};
use crate::runtime::InMemory;
use crate::text::prose::{capitalized, counted};
use crate::text::source::Source;

#[derive(Deserialize)]
pub(super) struct Gallery {
    /// The texts of the shipped files, by their names.
    collections: BTreeMap<String, String>,
}

#[derive(Serialize)]
struct Example {
    name: String,
    group: &'static str,
    title: String,
    summary: String,
    text: String,
    thumbnail: String,
}

impl Gallery {
    pub(super) fn run(self) -> Result<TaskResult, String> {
        let source = |name: &str, text: &str| Arc::new(Source::new(name, Some(name.into()), text));
        let shipped =
            InMemory(self.collections.iter().map(|(name, text)| (name.into(), source(name, text))).collect());
        let (library, mut examples) = (Library::new(&shipped), Vec::new());
        for family in Family::ALL.into_iter().filter(|family| !matches!(family, Family::Words)) {
            let (name, summary) = family.name_and_summary();
            let document = Document::new(source(&format!("my-{name}.puz"), &family.file(None)?), &library);
            // The sizes that the command offers are left out.
            let summary = summary.split(" [").next().unwrap_or(summary);
            examples.push(Example::new(&document, "starter", name, summary.into())?);
        }
        for source in shipped.0.values() {
            let document = Document::new(source.clone(), &library);
            examples.push(Example::new(&document, "collection", &source.stem(), summary_of(&document))?);
        }
        let output = serde_json::to_string(&examples).map_err(|error| error.to_string())?;
        let summary = counted(examples.len(), "example");
        Ok(TaskResult { output: Some(output), summary, is_complete: true, diagnostics: String::new() })
    }
}

impl Example {
    fn new(document: &Document, group: &'static str, name: &str, summary: String) -> Result<Self, String> {
        let Source { name: file, text, .. } = &*document.source;
        let layout = || Template::of_layout(Some(document), document.layouts.names(1).first()?).ok()?;
        let first = document.puzzles.iter().find_map(Template::of_puzzle).or_else(layout);
        let model = first.map(|first| first.model).ok_or_else(|| format!("{file} has no valid block"))?;
        let thumbnail = thumbnail(&*model, &Palette::new([&*model].into_iter()));
        let thumbnail = thumbnail.ok_or_else(|| format!("{file} cannot be drawn"))?;
        let title = capitalized(&name.replace('-', " "));
        Ok(Self { name: file.clone(), group, title, summary, text: text.clone(), thumbnail })
    }
}

/// The comment that the file opens with, up to the first line that ends a sentence. Advice on commands is left out.
fn summary_of(document: &Document) -> String {
    let mut lines = Vec::new();
    for line in document.source.text.lines().map_while(|line| line.strip_prefix("# ")) {
        lines.push(line);
        if line.ends_with('.') {
            break;
        }
    }
    let comment = lines.join(" ");
    comment
        .split_inclusive(". ")
        .filter(|sentence| !sentence.contains("`puz "))
        .collect::<String>()
        .trim_end()
        .into()
}
