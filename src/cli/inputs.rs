//! The files that a subcommand works on.

use std::path::PathBuf;
use std::sync::Arc;

use clap::Args;
use rayon::prelude::*;

use super::console::Console;
use super::status::{Failure, Run, Status};
use super::workspace;
use crate::document::{Document, Library};
use crate::runtime::disk;
use crate::text::prose::listed;
use crate::text::source::Source;

#[derive(Args)]
pub(super) struct Inputs {
    /// Files, folders to search for *.puz, or - for standard input
    #[arg(value_name = "PATH", default_value = ".", value_hint = clap::ValueHint::AnyPath)]
    pub paths: Vec<PathBuf>,
}

impl Inputs {
    /// Finds and reads the files in parallel, and calls `prepare` on each. A path that cannot be read is reported and
    /// makes the status `Unusable`. The call fails only if no file at all could be read.
    pub(super) fn read<T: Send>(
        &self,
        console: &Console,
        prepare: impl Fn(Source) -> T + Sync,
    ) -> Run<(Vec<T>, Status)> {
        let (files, mut errors) = workspace::find(&self.paths);
        if files.is_empty() && errors.is_empty() {
            let places = listed(self.paths.iter().map(|path| disk::display(path)), "or");
            return Err(Failure(format!("no .puz file found in {places}")));
        }
        let results: Vec<_> = files.par_iter().map(|path| workspace::read(path).map(&prepare)).collect();
        let read: Vec<T> = results
            .into_iter()
            .filter_map(|result| result.map_err(|error| errors.push(error)).ok())
            .collect();
        let last = errors.pop_if(|_| read.is_empty());
        errors.iter().for_each(|error| console.error(&error.message));
        last.map_or(Ok((read, if errors.is_empty() { Status::Fine } else { Status::Unusable })), |error| {
            Err(error.into())
        })
    }

    pub(super) fn documents(&self, console: &Console) -> Run<(Vec<Document>, Status)> {
        let library = Library::on_disk();
        self.read(console, |source| Document::new(Arc::new(source), &library))
    }
}
