//! Sets up the runtime's host for the command: the clock and the user's cache folder.

use std::sync::Arc;

use super::workspace;
use crate::runtime::{Clock, Native};

pub(super) fn native() -> Arc<Native> {
    Arc::new(Native { clock: clock(), cache: workspace::user_cache() })
}

/// With `PUZ_SIMULATED_CLOCK` set, timeouts count work instead of time. The tests rely on that.
pub(super) fn clock() -> Clock {
    std::env::var_os("PUZ_SIMULATED_CLOCK").map_or(Clock::SYSTEM, |_| Clock::SIMULATED)
}
