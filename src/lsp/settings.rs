//! What an editor's settings ask for.

use std::time::Duration;

use serde_json::Value;

use crate::session::Limits;

/// Half of the address space. In WebAssembly that is 2 GiB, and the rest is room for a heap that has gaps.
const MAX_MEMORY_BYTES: usize = usize::MAX / 2;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Settings {
    pub limits: Limits,
    /// Has the meaning of the option `--any`.
    pub any: bool,
}

impl Settings {
    /// The limits are lower than the command's, since an editor is open all day.
    pub const DEFAULT: Self = Self {
        limits: Limits { timeout: Duration::from_secs(10), memory_bytes: 512 << 20, jobs: None },
        any: false,
    };

    /// Applies `timeout`, `memory` and `any`, which `settings` holds directly or under the key `puz`. A setting that is
    /// missing or invalid keeps its value.
    pub fn changed_by(self, settings: &Value) -> Self {
        let settings = settings.get("puz").unwrap_or(settings);
        let number = |name: &str| settings[name].as_f64().filter(|&number| number > 0.0);
        let limits = Limits {
            timeout: number("timeout").map_or(self.limits.timeout, |seconds| {
                Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)
            }),
            memory_bytes: number("memory").map_or(self.limits.memory_bytes, |mebibytes| {
                ((mebibytes * f64::from(1 << 20)) as usize).min(MAX_MEMORY_BYTES)
            }),
            ..self.limits
        };
        Self { limits, any: settings["any"].as_bool().unwrap_or(self.any) }
    }
}
