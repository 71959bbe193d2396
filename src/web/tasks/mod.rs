//! What the subcommands do, for files in memory. `editors/web/src/core/task.ts` describes the tasks and their results.

mod explore;
mod export;
mod gallery;
mod generate;
mod import;
mod input;
mod result;
mod searches;

use serde::Deserialize;
use wasm_bindgen::prelude::*;

use result::TaskResult;

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
enum Task {
    Generate(generate::Generate),
    Explore(explore::Explore),
    Compare(searches::Compare),
    Record(searches::Record),
    Export(export::Export),
    Import(import::Import),
    Gallery(gallery::Gallery),
}

/// Takes a task as JSON, and returns its result as JSON. The bytes of an import's files are given apart from it.
#[wasm_bindgen(js_name = runTask)]
pub fn run_task(task: &str, file: &[u8], scrambles: &[u8]) -> Result<String, JsError> {
    let result = serde_json::from_str(task).map_err(|error| error.to_string()).and_then(|task| match task {
        Task::Generate(task) => task.run(),
        Task::Explore(task) => task.run(),
        Task::Compare(task) => task.run(),
        Task::Record(task) => task.run(),
        Task::Export(task) => task.run(),
        Task::Import(task) => task.run(file, scrambles),
        Task::Gallery(task) => task.run(),
    });
    Ok(serde_json::to_string(&result.unwrap_or_else(TaskResult::refusal).reworded())?)
}
