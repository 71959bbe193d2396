//! The colours that authors name.

use std::fmt;

use color::Srgb;

/// The colour names that messages and editors suggest. Every other CSS colour name is understood too.
pub const COMMON_NAMES: [&str; 12] =
    ["black", "blue", "brown", "cyan", "green", "grey", "orange", "pink", "purple", "red", "white", "yellow"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rgb(pub [u8; 3]);

impl Rgb {
    /// Parses any opaque colour in CSS syntax.
    pub fn parse(text: &str) -> Option<Self> {
        let colour = color::parse_color(text).ok()?.to_alpha_color::<Srgb>().to_rgba8();
        (colour.a == u8::MAX).then_some(Self([colour.r, colour.g, colour.b]))
    }

    pub fn named(name: &str) -> Option<Self> {
        let is_a_word = name.len() > 2 && name.bytes().all(|byte| byte.is_ascii_alphabetic());
        is_a_word.then(|| Self::parse(name)).flatten()
    }

    /// Whether white has more contrast with this colour than black has.
    pub fn is_dark(self) -> bool {
        let [red, green, blue] = self.0;
        color::OpaqueColor::<Srgb>::from_rgb8(red, green, blue).relative_luminance() < 0.2
    }
}

impl fmt::Display for Rgb {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(out, "#{red:02x}{green:02x}{blue:02x}")
    }
}
