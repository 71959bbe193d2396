//! The range of difficulties that an order allows.

use std::fmt;
use std::str::FromStr;

use super::range::parse_range;
use crate::model::difficulty::Difficulty;

/// A range that includes both ends. It is written as `4..7.5`, `4..`, `..7.5` or `4`.
#[derive(Clone, Copy)]
pub struct Difficulties {
    pub(super) least: Difficulty,
    pub(super) most: Difficulty,
}

impl Difficulties {
    pub(super) fn only(difficulty: Difficulty) -> Self {
        Self { least: difficulty, most: difficulty }
    }

    /// Widens the range, so that it includes `difficulty`.
    pub(super) fn include(&mut self, difficulty: Difficulty) {
        (self.least, self.most) = (self.least.min(difficulty), self.most.max(difficulty));
    }

    /// How far `difficulty` lies outside the range, in tenths of a bit.
    pub(super) fn gap_to(self, difficulty: Difficulty) -> u32 {
        difficulty.tenths.abs_diff(difficulty.clamp(self.least, self.most).tenths)
    }
}

impl fmt::Display for Difficulties {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self { least, most: Difficulty::MAX } => write!(out, "{least} or more"),
            Self { least, most } if least == most => write!(out, "{least}"),
            Self { least, most } => write!(out, "{least} to {most}"),
        }
    }
}

impl FromStr for Difficulties {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let end = |text: &str, is_upper| match text {
            "" => Some(if is_upper { Difficulty::MAX } else { Difficulty::default() }),
            _ => text.parse().ok(),
        };
        let expected = "a range such as 4..7.5, 4.. or ..7.5, with at most one decimal place";
        let (least, most) = parse_range(text, expected, end)?.into_inner();
        Ok(Self { least, most })
    }
}
