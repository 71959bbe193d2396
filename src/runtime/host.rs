//! The one interface between the core and the machine, and its two implementations.

use std::io;
use std::sync::Arc;

use super::clock::Clock;
use super::disk::CacheFolder;
use super::table_store::TableStore;

/// Depth-first searches recurse, so threads get a large stack. Only the pages that they touch take memory.
const STACK_BYTES: usize = 64 << 20;

/// What the machine provides to the core.
pub trait Host: Send + Sync {
    fn clock(&self) -> Clock;

    /// How many threads can run at once, or `None` if the host cannot start threads. All work is then done on the
    /// thread that asks for it.
    fn cores(&self) -> Option<usize>;

    /// Runs `work` on a new thread.
    fn spawn(&self, name: &str, work: Box<dyn FnOnce() + Send>) -> io::Result<()>;

    /// Where tables are kept from one run to the next. Without a store, tables last only as long as the runtime.
    fn table_store(&self) -> Option<Arc<dyn TableStore>>;
}

/// The host for a process of an operating system, which has threads and a disk.
pub struct Native {
    pub clock: Clock,
    /// The folder for stored tables. With `None`, no table is written to the disk.
    pub cache: Option<Arc<CacheFolder>>,
}

#[expect(clippy::disallowed_methods, reason = "this is where the core gets its threads")]
impl Host for Native {
    fn clock(&self) -> Clock {
        self.clock
    }

    fn cores(&self) -> Option<usize> {
        Some(std::thread::available_parallelism().map_or(1, usize::from))
    }

    fn spawn(&self, name: &str, work: Box<dyn FnOnce() + Send>) -> io::Result<()> {
        std::thread::Builder::new().name(name.into()).stack_size(STACK_BYTES).spawn(work).map(drop)
    }

    fn table_store(&self) -> Option<Arc<dyn TableStore>> {
        self.cache.clone().map(|cache| cache as _)
    }
}

/// A host with a single thread and no disk, such as a worker in a browser.
pub struct Embedded {
    pub clock: Clock,
    pub tables: Option<Arc<dyn TableStore>>,
}

impl Host for Embedded {
    fn clock(&self) -> Clock {
        self.clock
    }

    fn cores(&self) -> Option<usize> {
        None
    }

    fn spawn(&self, _: &str, _: Box<dyn FnOnce() + Send>) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }

    fn table_store(&self) -> Option<Arc<dyn TableStore>> {
        self.tables.clone()
    }
}
