//! The names of a move's powers.

use super::word::Text;

/// A move made several times, or undone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Power {
    pub times: usize,
    pub is_inverse: bool,
}

impl Power {
    /// Names this power of the move `base` as cubers do: `U2`, `U'` or `U2'`. An underscore separates the exponent from
    /// a name that ends in a digit, and more underscores are added for as long as the result `is_taken`.
    pub fn name(self, base: &str, is_taken: impl Fn(&str) -> bool) -> Text {
        let stem = base.trim_end_matches('\'');
        let times = if self.times > 1 { self.times.to_string() } else { String::new() };
        let primes = "'".repeat(base.len() - stem.len() + usize::from(self.is_inverse));
        let mut gap = "_".repeat(usize::from(self.times > 1 && stem.ends_with(char::is_numeric)));
        loop {
            let name = format!("{stem}{gap}{times}{primes}");
            if !is_taken(&name) {
                return name.into();
            }
            gap.push('_');
        }
    }
}
