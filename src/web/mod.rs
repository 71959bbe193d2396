//! What a worker in a browser runs: the language server, a searcher for that server, or one task.
//!
//! wasm-bindgen exports these to JavaScript, where `editors/web/src/core` passes the messages between the workers.

mod files;
mod host;
mod searcher;
mod server;
mod tasks;

pub use searcher::Searcher;
pub use server::LanguageServer;
pub use tasks::run_task;
