//! `puz tables`

mod build;
mod checking;
mod inventory;

use std::sync::Arc;

use clap::{Args, Subcommand};

use super::console::Console;
use super::status::{Failure, Run};
use super::workspace;
use crate::kinds::draughts::Game;

/// Build, list, verify or clear the tables of draughts endings
#[derive(Args)]
#[command(after_help = "\
Small tables are built when a puzzle needs them. All are kept in your cache folder, or in $PUZ_CACHE.

Examples:
  puz tables build english --pieces 8    who wins, up to four against four
  puz tables build english --pieces 6    who wins and in how many moves, up to six pieces
  puz tables list")]
pub(super) struct Arguments {
    #[command(subcommand)]
    action: Action,
}

#[derive(Subcommand)]
enum Action {
    Build(build::Arguments),
    /// Show which tables there are, and their size
    List(Games),
    /// Check every table, and name those that are damaged or outdated
    Verify(Games),
    /// Remove the tables
    Clear(Games),
}

#[derive(Args)]
struct Games {
    /// Only the tables of this game [default: all games]
    rules: Option<Game>,
}

impl Games {
    fn chosen(&self) -> Vec<Game> {
        self.rules.map_or(Game::ALL.into(), |game| vec![game])
    }
}

pub(super) fn run(arguments: &Arguments, console: &Console) -> Run {
    let cache =
        workspace::user_cache().ok_or(Failure("there is no cache folder; name one in PUZ_CACHE".into()))?;
    let cache = &Arc::new(cache);
    match &arguments.action {
        Action::Build(arguments) => build::run(arguments, cache, console),
        Action::List(games) => inventory::list(&games.chosen(), cache, console),
        Action::Verify(games) => inventory::verify(&games.chosen(), cache, console),
        Action::Clear(games) => inventory::clear(&games.chosen(), cache, console),
    }
}
