//! Exact decimal costs.

use std::fmt;

use crate::syntax::is_number;

const PLACES: usize = 6;
const ONE: u128 = 1_000_000;

/// The cost of a solution: an exact decimal with up to six places. It is displayed without trailing zeros.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "web", derive(borsh::BorshSerialize, borsh::BorshDeserialize))]
pub struct Cost(u128);

impl Cost {
    /// The cost in millionths.
    pub fn millionths(self) -> u128 {
        self.0
    }

    pub(crate) const fn from_millionths(millionths: u128) -> Self {
        Self(millionths)
    }

    pub(crate) const fn whole(units: u128) -> Self {
        Self(units * ONE)
    }

    pub(crate) fn as_whole(self) -> Option<u128> {
        self.0.is_multiple_of(ONE).then_some(self.0 / ONE)
    }

    pub(crate) fn whole_part(self) -> u128 {
        self.0 / ONE
    }

    pub(crate) fn plus(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }

    pub(crate) fn minus(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }

    /// Reads `digits[.digits]`, or says what is wrong with the number.
    pub(crate) fn parse(digits: &str) -> Result<Self, &'static str> {
        if !digits.splitn(2, '.').all(is_number) {
            return Err("is not a number");
        }
        let (units, places) = digits.split_once('.').unwrap_or((digits, ""));
        let places = places.trim_end_matches('0');
        if places.len() > PLACES {
            return Err("has more than six decimal places");
        }
        let padding = std::iter::repeat_n(b'0', PLACES - places.len());
        let mut all = units.bytes().chain(places.bytes()).chain(padding);
        all.try_fold(0u128, |value, digit| value.checked_mul(10)?.checked_add((digit - b'0').into()))
            .map(Self)
            .ok_or("is too large")
    }
}

impl fmt::Display for Cost {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.as_whole() {
            Some(units) => fmt::Display::fmt(&units, out),
            None => out.pad(format!("{}.{:06}", self.0 / ONE, self.0 % ONE).trim_end_matches('0')),
        }
    }
}
