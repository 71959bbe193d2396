//! `puz new`

use clap::builder::PossibleValue;
use clap::{Args, ValueEnum};

use super::console::Console;
use super::status::{Failure, Run, Status};
use crate::generate::starter::{Family, Size};

/// Print a commented file to start from
#[derive(Args)]
#[command(after_help = "\
Examples:
  puz new loopover --size 4x3 > game.puz
  puz new cube --size 3 > cube.puz")]
pub(super) struct Arguments {
    #[arg(ignore_case = true)]
    family: Family,
    /// The size of the board: a number, or a grid's width and height, such as 4x3
    #[arg(long, value_name = "N|WxH", value_parser = size)]
    size: Option<Size>,
}

impl ValueEnum for Family {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        let (name, summary) = self.name_and_summary();
        let alias = match self {
            Self::Classic => Some("rotation"),
            Self::OrientedTwiddle => Some("twiddle-oriented"),
            Self::Pancakes => Some("pancake"),
            Self::Fifteen => Some("sliding"),
            Self::Checkers => Some("crossing"),
            _ => None,
        };
        Some(PossibleValue::new(name).help(summary).aliases(alias))
    }
}

fn size(text: &str) -> Result<Size, &'static str> {
    let numbers: Result<Vec<usize>, _> =
        text.split(['x', 'X', '×']).map(|number| number.trim().parse()).collect();
    match numbers.as_deref() {
        Ok(&[number]) => Ok(Size::Number(number)),
        Ok(&[width, height]) => Ok(Size::Grid { width, height }),
        Ok(&[side, second, third]) if second == side && third == side => Ok(Size::Number(side)),
        _ => Err("expected a whole number, or a width and a height such as 4x3"),
    }
}

pub(super) fn run(Arguments { family, size }: &Arguments, console: &Console) -> Run {
    console.print(family.file(*size).map_err(Failure)?).map(|()| Status::Fine)
}
