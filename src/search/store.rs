//! The way to tables that outlast the process.

use std::io;

/// Files, by names such as `english/1k-2k`, that other processes may write, replace or remove at any time.
pub trait Store: Send + Sync {
    /// Fills all of `buffer`, from `offset` on.
    fn read(&self, name: &str, offset: u64, buffer: &mut [u8]) -> io::Result<()>;

    /// Makes or replaces a file, whole or not at all.
    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()>;
}
