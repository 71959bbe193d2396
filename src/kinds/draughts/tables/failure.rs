//! Why a table could not be read or built.

use std::io;

use super::table::Table;
use crate::runtime::Stop;

/// Why a probe has no answer.
#[derive(Clone, Copy, Debug)]
pub enum Miss {
    /// This table is missing or damaged.
    Table(Table),
    /// There is not enough memory to open the table.
    Memory,
}

#[derive(Debug)]
pub enum BuildError {
    Stop(Stop),
    /// A table that the build depends on has disappeared or is damaged.
    Lost(Table),
    /// The table was built, but the store could not save it.
    Unsaved(Table, io::Error),
}

impl From<Stop> for BuildError {
    fn from(stop: Stop) -> Self {
        BuildError::Stop(stop)
    }
}

impl From<Miss> for BuildError {
    fn from(miss: Miss) -> Self {
        match miss {
            Miss::Memory => BuildError::Stop(Stop::Memory),
            Miss::Table(table) => BuildError::Lost(table),
        }
    }
}
