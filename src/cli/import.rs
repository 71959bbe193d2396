//! `puz import`

use std::path::PathBuf;
use std::sync::Arc;

use clap::{Args, Subcommand, ValueHint};

use super::console::Console;
use super::options::{Decoding, Messages, Resources};
use super::progress;
use super::status::{Failure, Run, Status};
use crate::convert::{
    Moment, Reading, ShotSearch, USUAL_SHOT_LENGTH, Wins, dimacs, edges, grid, hdu, ksolve, pdn, poj,
    rush_hour,
};
use crate::kinds::draughts::Game;
use crate::model::scene::Place;
use crate::model::soundness::MAX_WIN_LENGTH;
use crate::report::summary;
use crate::session::Tally;

/// Print a file of another format as .puz
#[derive(Args)]
#[command(
    subcommand_value_name = "FORMAT",
    subcommand_help_heading = "Formats",
    after_help = "\
Examples:
  puz import judge-rotation tests.in > tests.puz
  puz import pdn problems.pdn --rules english --within 8 > problems.puz
  puz import pdn endings.pdn --study > endings.puz
  puz import pdn games.pdn --rules russian --at end > endings.puz
  puz import pdn games.pdn --rules russian --shots > shots.puz
  puz import ksolve 3x3x3.tws --scrambles cases.scr > cube.puz
  head -100 rush.txt | puz import rush-hour - > hardest.puz
  puz import grid maze.txt > maze.puz
  puz import grid arena.map --from r12c2 --to r13c5 > arena.puz
  puz import edges roads.csv --from Arad --to Bucharest > roads.puz
  puz import dimacs rome.gr --from 1 --to 42 > rome.puz"
)]
pub(super) struct Arguments {
    #[command(subcommand)]
    format: ImportFormat,
}

#[derive(Subcommand)]
enum ImportFormat {
    /// The input of POJ 2286, The Rotation Game
    JudgeRotation(Input),
    /// The input of HDU 1560, DNA sequence
    JudgeSequence(Input),
    /// Draughts problems or games in Portable Draughts Notation
    Pdn {
        #[command(flatten)]
        input: Input,
        /// The game of the records that have no GameType tag
        #[arg(long, ignore_case = true)]
        rules: Option<Game>,
        /// Import each win for the side to move as `goal win in N`; with --shots, the most moves in a shot [default: 6]
        #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=i64::from(MAX_WIN_LENGTH)))]
        within: Option<u16>,
        /// Import every win as a study, such as `goal white wins`, whose line need not be the quickest
        #[arg(long, conflicts_with = "within")]
        study: bool,
        /// Take each game's position after N moves by each side, or at its end, and make it a study whose goal is the
        /// game's result
        #[arg(long, value_name = "N|end")]
        at: Option<Moment>,
        /// Search every position of every game, and make a `goal gain` puzzle of each shot
        #[arg(long, conflicts_with_all = ["study", "at"])]
        shots: bool,
        #[command(flatten)]
        resources: Resources,
    },
    /// A puzzle definition of ksolve or twsearch (.def, .tws)
    Ksolve {
        #[command(flatten)]
        input: Input,
        /// A scramble file, each of whose scrambles becomes a puzzle
        #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
        scrambles: Option<PathBuf>,
    },
    /// The one-line boards of Michael Fogleman's Rush Hour database
    RushHour(Input),
    /// A maze drawn as text, a matrix of 0 and 1, or a MovingAI map (.map)
    Grid {
        #[command(flatten)]
        input: Input,
        /// The start, by its row and column from 1, as in r1c1 [default: the letter S, A or P]
        #[arg(long, value_name = "SQUARE", value_parser = grid::place)]
        from: Option<Place>,
        /// The goal [default: the letter G, E, F, B or T]
        #[arg(long, value_name = "SQUARE", value_parser = grid::place)]
        to: Option<Place>,
        /// The characters of the walls [default: the usual signs, or in a matrix the digit that the ends are not on]
        #[arg(long, value_name = "CHARACTERS", allow_hyphen_values = true)]
        walls: Option<String>,
    },
    /// A CSV file or a plain list with an edge on each line: two nodes, and perhaps a cost
    Edges {
        #[command(flatten)]
        input: Input,
        /// Where the route starts
        #[arg(long, value_name = "NODE")]
        from: String,
        /// Where the route ends
        #[arg(long, value_name = "NODE")]
        to: String,
        /// The edges are one-way [default: if some edge is listed in both directions]
        #[arg(long)]
        directed: bool,
        /// The edges go both ways
        #[arg(long, conflicts_with = "directed")]
        undirected: bool,
    },
    /// A shortest-path graph of the DIMACS challenge (.gr)
    Dimacs {
        #[command(flatten)]
        input: Input,
        /// Where the route starts [default: the first node]
        #[arg(long, value_name = "NODE")]
        from: Option<u64>,
        /// Where the route ends [default: the last node]
        #[arg(long, value_name = "NODE")]
        to: Option<u64>,
    },
}

#[derive(Args)]
struct Input {
    /// The file, or - for standard input
    #[arg(value_hint = ValueHint::FilePath)]
    file: PathBuf,
    #[command(flatten)]
    decoding: Decoding,
    #[command(flatten)]
    messages: Messages,
}

pub(super) fn run(Arguments { format }: &Arguments, console: &Console) -> Run {
    let (ImportFormat::JudgeRotation(input)
    | ImportFormat::JudgeSequence(input)
    | ImportFormat::RushHour(input)
    | ImportFormat::Pdn { input, .. }
    | ImportFormat::Ksolve { input, .. }
    | ImportFormat::Grid { input, .. }
    | ImportFormat::Edges { input, .. }
    | ImportFormat::Dimacs { input, .. }) = format;
    let read = |path| input.decoding.read(path).map(Arc::new);
    let mut source = read(&input.file)?;
    let imported = match *format {
        ImportFormat::JudgeRotation(_) => poj::import(&source),
        ImportFormat::JudgeSequence(_) => hdu::import(&source),
        ImportFormat::RushHour(_) => rush_hour::import(&source),
        ImportFormat::Pdn { rules, within, shots: true, resources, .. } => {
            let (within, session) = (within.unwrap_or(USUAL_SHOT_LENGTH), &resources.session()?);
            progress::track("searching games", 1, |bar| {
                pdn::import_shots(
                    &source,
                    &ShotSearch { rules, within, session, tick: &|games| bar.tick_toward(games) },
                )
            })
            .map_err(Failure)?
        }
        ImportFormat::Pdn { rules, within, study, at, .. } => {
            let unlimited = if study || at.is_some() { Wins::Studies } else { Wins::AsStipulated };
            let wins = within.map_or(unlimited, Wins::Within);
            pdn::import(&source, Reading { rules, wins, at }).map_err(Failure)?
        }
        ImportFormat::Ksolve { ref scrambles, .. } => match (ksolve::import(&source), scrambles) {
            ((imported, Some(layout)), Some(scrambles)) if !imported.has_failed() => {
                source = read(scrambles)?;
                ksolve::import_scrambles(&layout, &source)
            }
            ((imported, _), _) => imported,
        },
        ImportFormat::Grid { from, to, ref walls, .. } => {
            grid::import(&source, &grid::Options { from, to, walls: walls.clone() })
        }
        ImportFormat::Edges { ref from, ref to, directed, undirected, .. } => {
            let is_directed = (directed || undirected).then_some(directed);
            edges::import(&source, &edges::Options { from, to, is_directed }).map_err(Failure)?
        }
        ImportFormat::Dimacs { from, to, .. } => {
            dimacs::import(&source, dimacs::Ends { from, to }).map_err(Failure)?
        }
    };
    let tally = Tally {
        gave_up: imported.gave_up,
        ..console.diagnose(input.messages.format, &source, &imported.diagnostics)?
    };
    let puzzles = if imported.has_failed() { 0 } else { imported.puzzles };
    if puzzles > 0 {
        console.print_file(&imported.draft.text)?;
    }
    let clauses = [imported.left_out(), imported.remarks].concat();
    console.tell(summary::imported(puzzles, &clauses, &tally, console.message_paint) + "\n");
    Ok(Status::of(&tally, input.messages.deny_warnings))
}
