//! The limits that an editor's settings ask for.

use std::time::Duration;

use serde_json::Value;

use crate::session::Limits;

/// Less than the command's, since an editor is open all day.
pub const DEFAULT_LIMITS: Limits =
    Limits { timeout: Duration::from_secs(10), memory_bytes: 512 << 20, jobs: None };

/// `settings` holds `timeout` and `memory`, bare or under `puz`. What is missing or senseless stays as it is.
pub fn limits(settings: &Value, current: Limits) -> Limits {
    let number =
        |name: &str| settings.get("puz").unwrap_or(settings)[name].as_f64().filter(|&number| number > 0.0);
    Limits {
        timeout: number("timeout")
            .map_or(current.timeout, |seconds| Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)),
        memory_bytes: number("memory")
            .map_or(current.memory_bytes, |mebibytes| (mebibytes * f64::from(1 << 20)) as usize),
        jobs: current.jobs,
    }
}
