//! Identifies a table of either kind.

use std::fmt;

use super::pairing::Pairing;
use super::sides::{Material, leads_to};
use super::slice::Slice;
use crate::kinds::draughts::rules::Rules;

/// What a table says about its positions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Outcomes,
    Distances,
}

impl Kind {
    pub const ALL: [Kind; 2] = [Kind::Outcomes, Kind::Distances];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Table {
    Distances(Slice),
    Outcomes(Pairing),
}

impl Table {
    /// Every table of this `kind` with at most `max_pieces` pieces, and at most `per_side` on each side, in build
    /// order: each comes after all the tables that play can reach from it.
    pub fn all(kind: Kind, rules: &Rules, max_pieces: u8, per_side: u8) -> Vec<Table> {
        let mut all: Vec<Table> = match kind {
            Kind::Outcomes => Pairing::all(rules, max_pieces).into_iter().map(Table::Outcomes).collect(),
            Kind::Distances => Slice::all(rules, max_pieces).into_iter().map(Table::Distances).collect(),
        };
        all.retain(|table| table.per_side() <= per_side);
        all
    }

    pub fn kind(self) -> Kind {
        match self {
            Table::Distances(_) => Kind::Distances,
            Table::Outcomes(_) => Kind::Outcomes,
        }
    }

    /// How many pieces each side has.
    fn sides(self) -> [u8; 2] {
        match self {
            Table::Distances(slice) => slice.forces().map(Material::pieces),
            Table::Outcomes(pairing) => pairing.stages().map(Material::pieces),
        }
    }

    pub fn pieces(self) -> u8 {
        self.sides().iter().sum()
    }

    /// How many pieces the more numerous side has.
    pub fn per_side(self) -> u8 {
        let [one, other] = self.sides();
        one.max(other)
    }

    /// Whether building this table might need `later`, or `later` is this table.
    pub(crate) fn leads_to(self, later: Table, rules: &Rules) -> bool {
        match (self, later) {
            (Table::Distances(slice), Table::Distances(later)) => {
                leads_to(slice.forces(), later.forces(), rules)
            }
            (Table::Outcomes(pairing), Table::Outcomes(later)) => {
                leads_to(pairing.stages(), later.stages(), rules)
            }
            _ => false,
        }
    }
}

/// The name of the table's file.
impl fmt::Display for Table {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Table::Distances(slice) => slice.fmt(out),
            Table::Outcomes(pairing) => pairing.fmt(out),
        }
    }
}
