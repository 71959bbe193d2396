//! The interface to tables that are kept from one run to the next.

use std::io;

/// The first bytes of every stored table, by which a store can tell its own files from a user's.
pub const TABLE_SIGNATURE: &str = "puz endgame table";

/// Stored tables, by names such as `english/1k-2k`. Other processes may write, replace or remove them at any time.
pub trait TableStore: Send + Sync {
    /// Fills all of `buffer` with the table's bytes from `offset` on.
    fn read(&self, name: &str, offset: u64, buffer: &mut [u8]) -> io::Result<()>;

    /// Creates or replaces a table atomically.
    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()>;
}
