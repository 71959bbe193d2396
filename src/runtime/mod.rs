//! What the core needs from the machine that it runs on: a clock, threads, memory and files.
//!
//! A [`Host`] provides all but the [`UsedFiles`], and a [`Runtime`] shares them out among searches. Each search gets a [`Budget`], which
//! says when it must stop. No other part of the core reads the clock, starts a thread or opens a file.

mod budget;
mod clock;
pub mod disk;
mod host;
mod memory;
mod pages;
mod stop;
mod table_cache;
mod table_store;
mod used_files;
mod workers;

use std::io;
use std::sync::Arc;
use std::time::Duration;

pub use budget::{Budget, Cancel, Meter};
pub use clock::{Clock, FOREVER, Instant};
pub use host::{Embedded, Host, Native};
pub use memory::{Lease, Memory};
pub use pages::Pages;
pub use stop::{Asked, Stop};
pub use table_cache::TableCache;
pub use table_store::{TABLE_SIGNATURE, TableStore};
pub use used_files::{InMemory, OnDisk, UsedFiles};
pub use workers::{Helpers, Workers};

/// The resources that all the searches of one command share.
pub struct Runtime {
    pub host: Arc<dyn Host>,
    pub clock: Clock,
    pub workers: Workers,
    pub memory: Arc<Memory>,
    pub tables: Arc<TableCache>,
}

impl Runtime {
    /// Starts `threads` workers, or one for each of the host's cores if that is `None`.
    pub fn new(host: Arc<dyn Host>, memory_bytes: usize, threads: Option<usize>) -> io::Result<Self> {
        let (workers, tables) = (Workers::start(&*host, threads)?, Arc::<TableCache>::default());
        let memory = Arc::new(Memory::evicting(memory_bytes, tables.clone()));
        Ok(Self { clock: host.clock(), host, workers, memory, tables })
    }

    /// A runtime that shares this one's memory and tables, and has one worker of its own.
    pub fn with_own_worker(&self) -> io::Result<Self> {
        let (host, memory, tables) = (self.host.clone(), self.memory.clone(), self.tables.clone());
        Ok(Self { workers: Workers::start(&*host, Some(1))?, clock: self.clock, host, memory, tables })
    }

    /// A budget that ends once `time` has passed from now.
    pub fn budget<'a>(&'a self, time: Duration, cancel: &'a Cancel) -> Budget<'a> {
        Budget { runtime: self, deadline: self.clock.now() + time, cancel }
    }
}
